//! Code that calls the author's functions.

use super::lower::{Local, Lowerer, Operand};
use super::optimize::{Dependencies, ExprKey};
use super::{Lowered, Packed, Register, step_with};
use crate::ids::FunctionId;
use crate::script::Environment;
use crate::script::builtins::Varies;
use crate::script::{Machine, Node};
use crate::value::Outcome;

/// Inlining stops once a script has this many expressions.
const MAX_INLINED_EXPRS: usize = 2_000;
/// The register in which outlined code finds its argument list.
const ARGUMENTS: Register = Register::FIRST_FREE;

impl Lowerer<'_> {
    /// Inlines a function. If the script is too large for that, calls the function's shared code
    /// instead, and returns its result as `Err`.
    pub(super) fn call<T>(
        &mut self,
        function: FunctionId,
        arguments: &[Node],
        lower_body: impl FnOnce(&mut Self, &Node) -> T,
    ) -> Result<T, Operand> {
        let has_room =
            self.expr_count <= MAX_INLINED_EXPRS && arguments.len() < self.next_free.room();
        if !has_room {
            return Err(self.call_outlined(function, arguments));
        }
        let parameters = arguments.iter().map(|argument| self.parameter(argument)).collect();
        let callers = std::mem::replace(&mut self.locals, parameters);
        let body = &self.env.functions[function].root;
        let result = lower_body(self, body);
        self.locals = callers;
        Ok(result)
    }

    fn parameter(&mut self, argument: &Node) -> Local {
        let around = std::mem::replace(&mut self.dependencies, Dependencies::NOTHING);
        let operand = self.value(argument);
        let dependencies = if matches!(operand, Operand::Register(_)) {
            self.dependencies
        } else {
            Dependencies::NOTHING
        };
        self.dependencies |= around;
        Local::Operand(operand, dependencies)
    }

    fn call_outlined(&mut self, function: FunctionId, arguments: &[Node]) -> Operand {
        let count = arguments.len();
        let list = self.list_of(count, |lowerer, index| lowerer.value(&arguments[index]));
        self.outlined(list, move |machine, list| {
            let (env, body) = (machine.env, &machine.env.functions[function]);
            let lower = || Lowerer::new(env).finish_outlined(count, &body.root);
            machine.call(body.lowered.get_or_init(lower), list)
        })
    }

    /// When registers run short, outlines an expression as a function of all the locals.
    pub(super) fn outline(&mut self, node: &Node) -> Operand {
        let (env, count): (&Environment, _) = (self.env, self.locals.len());
        let mut inner = Lowerer::new(env);
        inner.expr_count = self.expr_count;
        let lowered = inner.finish_outlined(count, node);
        self.expr_count += lowered.code.steps;
        let part = self.begin_expr();
        let list = self.list_of(count, Self::local);
        let value = self.outlined(list, move |machine, list| machine.call(&lowered, list));
        self.end_expr(part, value)
    }

    fn outlined(
        &mut self,
        arguments: Operand,
        call: impl Fn(&mut Machine<'_>, Packed) -> Outcome<Packed> + Send + Sync + 'static,
    ) -> Operand {
        let arguments = self.register(arguments);
        // Outlined code is opaque, so assume the worst.
        self.depend_on(Varies::ByLuck);
        self.reads_draft = true;
        self.step(step_with([arguments], move |machine, [arguments]| call(machine, arguments)))
    }

    fn finish_outlined(mut self, arguments: usize, root: &Node) -> Lowered {
        self.next_free = ARGUMENTS.after(1);
        self.locals = (0..arguments).map(Local::Argument).collect();
        self.finish(root)
    }

    pub(super) fn argument(&mut self, position: usize) -> Operand {
        self.dependencies |= Dependencies::STORY;
        self.step_or_reuse(ExprKey::Argument(position), [ARGUMENTS; _], &|_| {
            step_with([ARGUMENTS], move |machine, [list]| Ok(machine.list(list)?[position]))
        })
    }
}

impl Machine<'_> {
    /// Calls outlined code, saving and restoring the caller's registers.
    fn call(&mut self, lowered: &Lowered, arguments: Packed) -> Outcome<Packed> {
        let callers = self.scratch.registers.clone();
        self.scratch.registers[ARGUMENTS] = arguments;
        self.scratch.registers.load(&lowered.presets);
        let answer = lowered.code.run(self);
        self.scratch.registers = callers;
        answer.ok_or(self.failure)
    }
}
