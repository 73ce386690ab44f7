//! Lowering checked nodes to instructions.

use std::sync::Arc;

use super::assemble::{Instruction, Label, assemble};
use super::optimize::{Available, Dependencies, ExprKey};
use super::{
    Arguments, Code, Lowered, Packed, Presets, Register, StepFn, step, step_with,
    step_with_arguments,
};
use crate::script::Environment;
use crate::script::builtins::{LIST_COST, Varies};
use crate::script::node::Op;
use crate::script::work::Summary;
use crate::script::{Context, MAX_WORK, Node, Script};
use crate::value::Failure;

pub(crate) fn lower(env: &Environment, script: &Script) -> Lowered {
    let (mut lowerer, work) = (Lowerer::new(env), Summary::of(&script.root, env).work());
    if work >= MAX_WORK {
        lowerer.charge(MAX_WORK);
        return lowerer.finish(&Node::BROKEN);
    }
    // Its candidates are the outermost loop.
    (lowerer.socket, lowerer.loops) = (script.socket, usize::from(script.socket.is_some()));
    for word in Context::ALL {
        let dependencies = match (word, script.socket) {
            (Context::Candidate, Some(_)) => Dependencies::of_loop(0),
            (Context::Plan, Some(_)) => Dependencies::of_loop(0) | Dependencies::STORY,
            _ => Dependencies::STORY,
        };
        lowerer.locals.push(Local::Operand(Operand::Register(word.into()), dependencies));
    }
    Lowered { work, ..lowerer.finish(&script.root) }
}

/// Where an expression's value is, once its steps have run.
#[derive(Clone, PartialEq)]
pub(super) enum Operand {
    Constant(Packed),
    ConstantList(Arc<[Packed]>),
    Register(Register),
}

impl Operand {
    pub const NONE: Self = Self::Constant(Packed::NONE);

    pub fn constant(&self) -> Option<Packed> {
        if let Self::Constant(value) = *self { Some(value) } else { None }
    }
}

/// What a context word, a parameter or a search's item stands for.
#[derive(Clone)]
pub(super) enum Local {
    Operand(Operand, Dependencies),
    /// A position in the argument list of outlined code.
    Argument(usize),
}

pub(super) struct Lowerer<'p> {
    pub env: &'p Environment,
    /// The socket whose candidates the script is run for, if any.
    pub socket: Option<usize>,
    pub locals: Vec<Local>,
    /// The loop depth of the current expression.
    pub loops: usize,
    pub instructions: Vec<Instruction>,
    /// By label, how many steps had been written at the first jump to it.
    pub first_jumps: Vec<Option<usize>>,
    /// Where to continue if the current expression fails.
    pub on_failure: Label,
    pub next_free: Register,
    pub presets: Vec<Packed>,
    /// The values that every path to the current instruction has computed.
    pub available: Vec<Available>,
    /// The dependencies and estimated cost of the current expression so far.
    pub dependencies: Dependencies,
    pub cost: usize,
    pub steps_written: usize,
    pub expr_count: usize,
    /// How many steps so far may count toward the work limit.
    pub metered: usize,
    pub is_time_dependent: bool,
    pub reads_draft: bool,
}

impl<'p> Lowerer<'p> {
    pub fn new(env: &'p Environment) -> Self {
        Self {
            env,
            socket: None,
            locals: Vec::new(),
            loops: 0,
            instructions: Vec::new(),
            first_jumps: vec![None],
            on_failure: Label::OUT,
            next_free: Register::FIRST_FREE,
            presets: Vec::new(),
            available: Vec::new(),
            dependencies: Dependencies::NOTHING,
            cost: 0,
            steps_written: 0,
            expr_count: 0,
            metered: 0,
            is_time_dependent: false,
            reads_draft: false,
        }
    }

    pub fn finish(mut self, root: &Node) -> Lowered {
        let result = if self.is_test(root) {
            self.branch(root, false, Label::OUT);
            Register::TRUE
        } else {
            self.register_of(root)
        };
        self.close_loop(0, 0);
        Lowered {
            code: assemble(self.instructions, self.first_jumps.len(), result),
            presets: Presets::new(&self.presets),
            work: 0,
            is_time_dependent: self.is_time_dependent,
            reads_draft: self.reads_draft,
            candidate_cache: (self.socket.is_some()
                && self.dependencies.outside_loop(0) == Dependencies::NOTHING)
                .then(Box::default),
        }
    }

    /// Emits the steps that evaluate a node.
    pub fn value(&mut self, node: &Node) -> Operand {
        if self.next_free >= Register::START_OUTLINING {
            return self.outline(node);
        }
        let part = self.begin_expr();
        let operand = self.operation(node);
        self.end_expr(part, operand)
    }

    pub fn register_of(&mut self, node: &Node) -> Register {
        let operand = self.value(node);
        self.register(operand)
    }

    /// Evaluates nodes in order, into registers.
    pub fn arguments<'n>(&mut self, nodes: impl IntoIterator<Item = &'n Node>) -> Arguments {
        let operands: Vec<_> = nodes.into_iter().map(|node| self.value(node)).collect();
        self.registers(operands)
    }

    /// Emits one step on the values of some nodes.
    pub fn step_on_nodes<'n>(
        &mut self,
        key: ExprKey,
        nodes: impl IntoIterator<Item = &'n Node>,
        work: &dyn Fn(Arguments) -> StepFn,
    ) -> Operand {
        let arguments = self.arguments(nodes);
        self.step_or_reuse(key, arguments, work)
    }

    fn operation(&mut self, node: &Node) -> Operand {
        if let Some(value) = self.fused_arithmetic(node) {
            return value;
        }
        self.metered += usize::from(is_metered(&node.op));
        match &node.op {
            Op::Constant(value) => Operand::Constant(Packed::new(*value)),
            Op::Broken => self.failing(Failure::Broken),
            Op::Local(slot) => self.local(*slot),
            Op::Text(text) => {
                let text = text.clone();
                self.depend_on(Varies::WithTheStory);
                self.step(step_with([], move |machine, []| machine.new_text(&text)))
            }
            Op::EventField(event, part) => self.part(event, part),
            Op::Read(cell) => self.read(cell),
            Op::Adjust(how, cell, value) => self.adjust(*how, cell, value),
            Op::Not(inner) => self.step_on_nodes(ExprKey::Not, [&**inner], &|arguments| {
                step_with_arguments(arguments, |_, [it]| Ok((it != Packed::TRUE).into()))
            }),
            Op::Negate(inner) => self.step_on_nodes(ExprKey::Negate, [&**inner], &|arguments| {
                step_with_arguments(arguments, |_, [it]| Ok((-it.number()?).into()))
            }),
            Op::Abs(inner) => self.step_on_nodes(ExprKey::Abs, [&**inner], &|arguments| {
                step_with_arguments(arguments, |_, [it]| Ok(it.number()?.abs().into()))
            }),
            Op::And(_) | Op::Or(_) => self.truth_of(node),
            Op::Binary(op, sides) => self.binary(*op, sides),
            Op::If(_) => self.choice(node),
            Op::List(items) => self.list_of(items.len(), |it, index| it.value(&items[index])),
            Op::Effects(effects) => {
                effects.iter().for_each(|effect| self.statement(|it| _ = it.value(effect)));
                Operand::NONE
            }
            Op::Events => {
                self.depend_on(Varies::WithTheStory);
                self.step_on_nodes(ExprKey::Unique, [], &|arguments| {
                    step_with_arguments(arguments, |machine, []| {
                        machine.new_list(machine.state.history.deeds())
                    })
                })
            }
            Op::Plans(actor) => {
                self.depend_on(Varies::WithTheStory);
                self.step_on_nodes(ExprKey::Unique, [&**actor], &|arguments| {
                    step_with_arguments(arguments, |machine, [actor]| {
                        machine.new_list(machine.state.plan_words(actor.actor()?))
                    })
                })
            }
            Op::Causes(event) => self.causes(event, None),
            Op::Search(search) => self.search(node, search),
            Op::Builtin(builtin, compute, arguments) => {
                self.depend_on(compute.varies);
                // A step that counts toward the work limit does so each time that it is written.
                let (key, cost) = match builtin.is_metered() {
                    true => (ExprKey::Unique, LIST_COST),
                    false => (ExprKey::Builtin(std::ptr::from_ref(*builtin)), 1),
                };
                self.cost += cost;
                self.step_on_nodes(key, arguments, &compute.lower)
            }
            Op::Call(function, arguments) => {
                self.call(*function, arguments, Self::value).unwrap_or_else(|outlined| outlined)
            }
            Op::Otherwise(sides) => self.otherwise(sides),
            Op::WouldBe(inner) => {
                // Its facts are others, and the expected effects can ask anything.
                let available = std::mem::take(&mut self.available);
                let reads_history = inner.reads_history(&self.env.functions);
                let inner = self.nested(inner);
                (self.available, self.reads_draft) = (available, true);
                self.depend_on(Varies::ByLuck);
                self.step(step(move |machine| {
                    machine
                        .run_in_forecast(
                            reads_history,
                            |it, effect| it.run_nested(effect),
                            |it| inner.run(it),
                        )
                        .ok_or(machine.failure)
                }))
            }
            Op::Can(effects) => {
                let effects = self.nested(effects);
                self.depend_on(Varies::WithTheStory);
                self.step(step(move |machine| Ok(machine.is_possible(|it| effects.run(it)).into())))
            }
        }
    }

    pub fn local(&mut self, slot: usize) -> Operand {
        match self.locals[slot].clone() {
            Local::Operand(operand, dependencies) => {
                self.dependencies |= dependencies;
                self.reads_draft |= operand == Operand::Register(Context::Plan.into());
                operand
            }
            Local::Argument(position) => self.argument(position),
        }
    }

    /// Lowers a node as separate code that shares this code's registers.
    fn nested(&mut self, node: &Node) -> Code {
        let (first_instruction, available, [start]) =
            (self.instructions.len(), self.available.len(), self.labels());
        // The label keeps its jumps from being fused into the step before.
        self.instructions.push(Instruction::Label(start));
        let result = self.catching(Label::OUT, |it| it.register_of(node));
        self.available.truncate(available);
        assemble(self.instructions.split_off(first_instruction), self.first_jumps.len(), result)
    }

    pub fn depend_on(&mut self, varies: Varies) {
        self.is_time_dependent |= matches!(varies, Varies::WithTheClock | Varies::ByLuck);
        self.dependencies |= match varies {
            Varies::Never => Dependencies::NOTHING,
            Varies::WithTheStory | Varies::WithTheClock => Dependencies::STORY,
            Varies::ByLuck | Varies::EveryTime => Dependencies::EVERY_TIME,
        };
    }

    pub fn failing(&mut self, failure: Failure) -> Operand {
        self.dependencies |= Dependencies::STORY;
        self.write_failure(failure);
        Operand::NONE
    }

    /// Emits a step that charges the work limit for work that was optimised away.
    pub fn charge(&mut self, work: usize) {
        if work > 0 {
            self.metered += 1;
            let pay = step_with([], move |machine, []| machine.spend(work).map(|()| Packed::NONE));
            self.write(Register::DISCARD, pay);
        }
    }

    pub fn write_failure(&mut self, failure: Failure) {
        self.write(Register::DISCARD, step_with([], move |_, []| Err(failure)));
    }
}

/// Whether an operation's own step counts toward the work limit.
fn is_metered(op: &Op) -> bool {
    match op {
        Op::Builtin(builtin, ..) => builtin.is_metered(),
        Op::Text(_) | Op::Events | Op::Plans(_) | Op::Search(_) => true,
        _ => false,
    }
}
