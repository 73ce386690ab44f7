//! Optimised code: blocks of steps, each a closure that computes one value into a register.
//!
//! Lowering inlines the author's functions and applies the passes in [`optimize`]. Each fast path
//! here saves about 2% or more of the instructions of a survey in some world, or changes how its cost
//! grows.

mod affine;
mod assemble;
mod calls;
mod candidate_cache;
mod cells;
mod conditions;
mod emit;
mod event_fields;
mod lists;
mod lower;
mod operators;
mod optimize;
mod packed;
mod registers;
mod search;
mod sources;
mod step;

use std::fmt;

use super::Machine;

pub(crate) use cells::{Access, ThingRange};
pub(crate) use lower::lower;
pub(crate) use packed::Packed;
pub(crate) use registers::{Presets, Register, Registers};
use step::{BlockIndex, copy_step, step_with, step_with_arguments};
pub(crate) use step::{StepFn, step};

/// The result of running code. On `None`, the machine holds the failure.
pub(crate) type Answer = Option<Packed>;

/// Where a step finds its arguments. Those that were left out are `none`.
pub(crate) type Arguments = [Register; 4];

/// The exits that make the result false, and that fail the code.
const EXIT_FALSE: BlockIndex = BlockIndex::MAX - 1;
const EXIT_FAILED: BlockIndex = BlockIndex::MAX;

pub(crate) struct Code {
    /// The first step of each block. Only those can be jumped to.
    blocks: Box<[StepFn]>,
    steps: usize,
    result: Register,
}

/// A whole script's code.
pub(crate) struct Lowered {
    pub code: Code,
    pub presets: Presets,
    /// What a run pays toward the work limit as it starts.
    pub work: usize,
    /// Whether its result can change when nothing but the clock has.
    pub is_time_dependent: bool,
    /// Whether it needs the candidate in the draft, as well as in its register.
    pub reads_draft: bool,
    pub candidate_cache: Option<Box<candidate_cache::CandidateCache>>,
}

impl fmt::Debug for Lowered {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Lowered").finish_non_exhaustive()
    }
}

impl Code {
    #[inline]
    pub fn run(&self, machine: &mut Machine<'_>) -> Answer {
        let mut next = 0;
        while let Some(block) = self.blocks.get(next as usize) {
            next = block.run(machine);
        }
        match next {
            EXIT_FAILED => None,
            EXIT_FALSE => Some(Packed::FALSE),
            _ => Some(machine.scratch.registers[self.result]),
        }
    }
}
