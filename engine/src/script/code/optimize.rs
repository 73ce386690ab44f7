//! Constant folding, common subexpressions, loop-invariant caching and freeing of registers.

use std::ops::{BitOr, BitOrAssign};

use super::affine::Affine;
use super::assemble::{Instruction, Jump, Label, assemble};
use super::lower::{Lowerer, Operand};
use super::{Arguments, Packed, Presets, Register, StepFn, copy_step, step, step_with};
use crate::ids::{TraitId, VariableId};
use crate::script::{Builtin, Machine, Shown};
use crate::state::{ActorField, Cell};
use crate::syntax::BinaryOp;
use crate::value::Failure;

/// An expression of fewer steps is cheaper to recompute than to cache.
const MIN_COST_TO_CACHE: usize = 3;

/// What an expression depends on: one bit for each enclosing loop, one for the story and one for
/// side effects.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Dependencies(u64);

impl Dependencies {
    pub const NOTHING: Self = Self(0);
    pub const STORY: Self = Self(1 << 62);
    /// It draws luck or has an effect, and must run each time that it is reached.
    pub const EVERY_TIME: Self = Self(1 << 63);

    pub fn of_loop(depth: usize) -> Self {
        if depth < 62 { Self(1 << depth) } else { Self::EVERY_TIME }
    }

    /// The dependencies as seen from outside a loop.
    pub fn outside_loop(self, depth: usize) -> Self {
        Self(self.0 & !Self::of_loop(depth).0 | self.0 & Self::EVERY_TIME.0)
    }

    pub fn is_pure(self) -> bool {
        self.0 & Self::EVERY_TIME.0 == 0
    }

    /// One more than the depth of the innermost loop that it depends on.
    fn depth(self) -> usize {
        (u64::BITS - (self.0 & !Self::STORY.0).leading_zeros()) as usize
    }
}

impl BitOr for Dependencies {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Dependencies {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

/// Identifies an operation. Two steps with the same key and arguments give the same value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ExprKey {
    /// Never reused.
    Unique,
    Builtin(*const Builtin),
    Binary(BinaryOp),
    Chain(Option<BinaryOp>, [Affine; 2]),
    Not,
    Negate,
    Abs,
    Subject,
    Verb,
    Cause,
    Word(usize),
    Named(*const [Option<u8>]),
    Cell(Cell),
    Trait(Option<TraitId>),
    View(Option<TraitId>),
    Confidence(Option<TraitId>),
    Variable(VariableId),
    Actor(ActorField),
    Argument(usize),
}

pub(super) struct Available {
    key: ExprKey,
    arguments: Arguments,
    pub register: Register,
    dependencies: Dependencies,
    /// The number of steps up to and including the one that computes it.
    steps_written: usize,
}

/// The lowerer's state at the start of an expression.
pub(super) struct ExprStart {
    instruction: usize,
    steps_written: usize,
    pub next_free: Register,
    presets: usize,
    metered: usize,
    dependencies: Dependencies,
    cost: usize,
}

impl Lowerer<'_> {
    /// Emits a step, unless an equal one has run on every path to here.
    pub(super) fn step_or_reuse(
        &mut self,
        key: ExprKey,
        arguments: Arguments,
        work: &dyn Fn(Arguments) -> StepFn,
    ) -> Operand {
        if key == ExprKey::Unique || !self.dependencies.is_pure() {
            return self.step(work(arguments));
        }
        let is_it =
            |available: &&Available| (available.key, available.arguments) == (key, arguments);
        if let Some(available) = self.available.iter().find(is_it) {
            self.dependencies |= available.dependencies;
            return Operand::Register(available.register);
        }
        let register = self.fresh();
        self.write(register, work(arguments));
        let (dependencies, steps_written) = (self.dependencies, self.steps_written);
        self.available.push(Available { key, arguments, register, dependencies, steps_written });
        Operand::Register(register)
    }

    pub(super) fn forget_since(&mut self, steps_written: usize) {
        self.available.retain(|available| available.steps_written <= steps_written);
    }

    pub(super) fn begin_expr(&mut self) -> ExprStart {
        self.expr_count += 1;
        ExprStart {
            instruction: self.instructions.len(),
            steps_written: self.steps_written,
            next_free: self.next_free,
            presets: self.presets.len(),
            metered: self.metered,
            dependencies: std::mem::replace(&mut self.dependencies, Dependencies::NOTHING),
            cost: std::mem::take(&mut self.cost),
        }
    }

    /// Optimises the expression just lowered, and merges its dependencies and cost into its
    /// parent's.
    pub(super) fn end_expr(&mut self, part: ExprStart, mut operand: Operand) -> Operand {
        if self.dependencies == Dependencies::NOTHING && self.instructions.len() > part.instruction
        {
            operand = self.fold(&part, operand);
        }
        if self.next_free >= Register::START_FREEING {
            operand = self.free_registers(&part, operand);
        }
        if let Operand::Register(result) = operand
            && result >= part.next_free
            && self.is_worth_caching()
        {
            self.cache(&part, result);
        }
        self.dependencies |= part.dependencies;
        self.cost += part.cost;
        operand
    }

    /// Like [`Self::end_expr`], for a condition that jumps to `target` if it equals `jumps_if`.
    pub(super) fn end_test(&mut self, part: ExprStart, jumps_if: bool, target: Label) {
        if self.is_worth_caching() {
            let [decided] = self.labels();
            self.first_jumps[decided.0] = Some(part.steps_written);
            let targets = self.instructions[part.instruction..]
                .iter_mut()
                .filter_map(Instruction::target_mut);
            targets.filter(|it| **it == target).for_each(|it| *it = decided);
            let truth = self.truth_by_label(decided, jumps_if);
            self.cache(&part, truth);
            self.branch_on(Operand::Register(truth), jumps_if, target);
        }
        self.end_statement(part);
    }

    /// Like [`Self::end_expr`], for an expression with no value to cache.
    pub(super) fn end_statement(&mut self, part: ExprStart) {
        if self.next_free >= Register::START_FREEING {
            self.free_registers(&part, Operand::NONE);
        }
        self.dependencies |= part.dependencies;
        self.cost += part.cost;
    }

    /// Lowers a statement, whose registers can all be freed afterwards.
    pub(super) fn statement(&mut self, work: impl FnOnce(&mut Self)) {
        let part = self.begin_expr();
        work(self);
        self.end_statement(part);
    }

    /// Frees an expression's registers, except one for its value.
    fn free_registers(&mut self, part: &ExprStart, operand: Operand) -> Operand {
        self.forget_since(part.steps_written);
        let is_its_own = matches!(operand, Operand::Register(it) if (part.next_free..self.next_free).contains(&it));
        self.next_free = part.next_free;
        if !is_its_own {
            return operand;
        }
        let to = self.fresh();
        self.move_into(to, operand, to);
        Operand::Register(to)
    }

    /// Runs a constant expression now, and replaces its code with its value.
    fn fold(&mut self, part: &ExprStart, operand: Operand) -> Operand {
        let result = self.register(operand);
        let mut instructions = self.instructions.split_off(part.instruction);
        for instruction in &mut instructions {
            if let Instruction::Step { on_failure, .. } = instruction
                && *on_failure == self.on_failure
            {
                *on_failure = Label::OUT;
            }
        }
        let code = assemble(instructions, self.first_jumps.len(), result);
        self.forget_since(part.steps_written);
        let (shown, work) =
            Machine::evaluate_constant(self.env, &code, &Presets::new(&self.presets));
        if shown == Shown::Failed(Failure::TooMuchWork) {
            self.dependencies = Dependencies::STORY;
            return self.step(step(move |machine| code.run(machine).ok_or(machine.failure)));
        }
        self.presets.truncate(part.presets);
        (self.next_free, self.cost) = (part.next_free, 0);
        self.charge(work);
        match shown {
            Shown::Value(value) => Operand::Constant(Packed::new(value)),
            Shown::List(items) => {
                Operand::ConstantList(items.into_iter().map(Packed::new).collect())
            }
            Shown::Failed(failure) => self.failing(failure),
            // Unreachable: no built-in at the `Fixed` level can make a text.
            Shown::Text(_) => self.failing(Failure::Broken),
        }
    }

    fn is_worth_caching(&self) -> bool {
        self.dependencies.depth() < self.loops.min(62) && self.cost >= MIN_COST_TO_CACHE
    }

    fn cache(&mut self, part: &ExprStart, result: Register) {
        // A metered expression caches its work too, to charge it again on each hit.
        let mut cost = None;
        if self.metered > part.metered {
            cost = Register::preset(&mut self.presets, Packed::UNKNOWN);
            if cost.is_none() {
                return;
            }
        }
        let (depth, [end]) = (self.dependencies.depth(), self.labels());
        let mut instructions = self.instructions.split_off(part.instruction);
        // Once the whole is cached, its subexpressions need not be.
        instructions.retain(|instruction| match *instruction {
            Instruction::CacheLoad { depth: inner, .. }
            | Instruction::CacheStore { depth: inner, .. } => inner != depth,
            _ => true,
        });
        self.instructions.push(Instruction::CacheLoad { depth, result, end });
        if let Some(cost) = cost {
            self.write(
                cost,
                step_with([], |machine, []| Ok(Packed::count(machine.work_left as u32))),
            );
        }
        self.instructions.extend(instructions);
        if let Some(cost) = cost {
            let refund = step_with([cost], |machine, [before]| {
                let after = std::mem::replace(&mut machine.work_left, before.position());
                Ok(Packed::count((before.position() - after) as u32))
            });
            self.write(cost, refund);
        }
        self.instructions
            .extend([Instruction::CacheStore { depth, result }, Instruction::Label(end)]);
        if let Some(cost) = cost {
            let pay =
                step_with([cost], |machine, [cost]| machine.spend(cost.position()).map(|()| cost));
            self.write(Register::DISCARD, pay);
        }
        self.forget_since(part.steps_written);
        self.cost = MIN_COST_TO_CACHE - 1;
    }

    /// Allocates registers, while any are left, to the caches of a loop. The caller must clear them
    /// as the loop begins.
    pub(super) fn close_loop(
        &mut self,
        loop_depth: usize,
        first_instruction: usize,
    ) -> Vec<Register> {
        let (mut caches, mut open) = (Vec::new(), None);
        let copy = |from, to, jump| Instruction::Step {
            work: copy_step(from),
            to,
            jump,
            on_failure: Label::OUT,
        };
        for instruction in &mut self.instructions[first_instruction..] {
            match *instruction {
                Instruction::CacheLoad { depth, result, end } if depth == loop_depth => {
                    open = Register::preset(&mut self.presets, Packed::UNKNOWN);
                    let Some(slot) = open else { continue };
                    let if_known =
                        Jump { target: end, if_equal: false, against: Register::UNKNOWN };
                    *instruction = copy(slot, result, Some(if_known));
                    caches.push(slot);
                }
                Instruction::CacheStore { depth, result } if depth == loop_depth => {
                    if let Some(slot) = open.take() {
                        *instruction = copy(result, slot, None);
                    }
                }
                _ => {}
            }
        }
        caches
    }
}
