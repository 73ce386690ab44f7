//! Threaded code: each step computes one value into a register, and calls the step after it.

use super::{Arguments, Packed, Register};
use crate::script::Machine;
use crate::value::Outcome;

/// The position of a block in its [`Code`](super::Code), or one of the exits past the last.
pub(super) type BlockIndex = u32;

pub(crate) type StepFn = Box<dyn Step>;

pub(crate) trait Step: Send + Sync {
    /// Runs the block from this step on, and returns the block to continue with.
    fn run(&self, machine: &mut Machine<'_>) -> BlockIndex;

    fn link(&mut self) -> &mut Link;
}

/// Where a step's value goes, and what runs after it.
pub(crate) struct Link {
    pub(super) to: Register,
    /// Whether it jumps to `target` when its value's equality with `against` is `if_equal`.
    pub(super) jumps: bool,
    pub(super) if_equal: bool,
    pub(super) against: Register,
    pub(super) target: BlockIndex,
    pub(super) on_failure: BlockIndex,
    /// The last step of a block has none, and goes on to `next_block`.
    pub(super) next: Option<StepFn>,
    pub(super) next_block: BlockIndex,
}

impl Link {
    #[inline]
    fn follow(&self, machine: &mut Machine<'_>, value: Packed) -> BlockIndex {
        let registers = &mut machine.scratch.registers;
        registers[self.to] = value;
        if self.jumps && (value == registers[self.against]) == self.if_equal {
            return self.target;
        }
        match &self.next {
            Some(next) => next.run(machine),
            None => self.next_block,
        }
    }
}

struct Linked<F> {
    body: F,
    link: Link,
}

impl<F: Fn(&mut Machine<'_>) -> Outcome<Packed> + Send + Sync> Step for Linked<F> {
    fn run(&self, machine: &mut Machine<'_>) -> BlockIndex {
        match (self.body)(machine) {
            Ok(value) => self.link.follow(machine, value),
            Err(failure) => {
                std::hint::cold_path();
                machine.fail(failure);
                self.link.on_failure
            }
        }
    }

    fn link(&mut self) -> &mut Link {
        &mut self.link
    }
}

/// Boxes a step's body. It is generic so that the body is inlined, and a step is one indirect jump.
pub(crate) fn step(
    body: impl Fn(&mut Machine<'_>) -> Outcome<Packed> + Send + Sync + 'static,
) -> StepFn {
    let link = Link {
        to: Register::DISCARD,
        jumps: false,
        if_equal: false,
        against: Register::NONE,
        target: 0,
        on_failure: 0,
        next: None,
        next_block: 0,
    };
    Box::new(Linked { body, link })
}

/// A step whose body takes the values of some registers.
pub(super) fn step_with<const N: usize>(
    arguments: [Register; N],
    body: impl Fn(&mut Machine<'_>, [Packed; N]) -> Outcome<Packed> + Send + Sync + 'static,
) -> StepFn {
    step(move |machine| body(machine, std::array::from_fn(|at| machine.register(arguments[at]))))
}

/// Like [`step_with`], for a body that takes the first `N` of a step's arguments.
pub(super) fn step_with_arguments<const N: usize>(
    arguments: Arguments,
    body: impl Fn(&mut Machine<'_>, [Packed; N]) -> Outcome<Packed> + Send + Sync + 'static,
) -> StepFn {
    step_with(std::array::from_fn(|index| arguments[index]), body)
}

pub(super) fn copy_step(from: Register) -> StepFn {
    step_with([from], |_, [value]| Ok(value))
}
