//! Instructions with symbolic labels, and their assembly into [`Code`].

use super::step::Link;
use super::{BlockIndex, Code, EXIT_FAILED, EXIT_FALSE, Register, StepFn, copy_step};

/// Tail calls are not guaranteed, so this bounds the stack that a block takes.
const MAX_BLOCK_LENGTH: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Label(pub usize);

impl Label {
    /// Never placed. A jump to it makes the result false, and a failure that goes to it fails the
    /// code.
    pub const OUT: Self = Self(0);
}

#[derive(Clone, Copy)]
pub(super) struct Jump {
    pub target: Label,
    /// Whether to jump when the step's value equals `against`, or when it differs.
    pub if_equal: bool,
    pub against: Register,
}

pub(super) enum Instruction {
    Step {
        work: StepFn,
        to: Register,
        jump: Option<Jump>,
        on_failure: Label,
    },
    Goto(Label),
    Label(Label),
    /// The code from here to the next `CacheStore` is invariant in the loop at this depth. Both
    /// become steps if that loop gives them a register, and are otherwise dropped.
    CacheLoad {
        depth: usize,
        result: Register,
        end: Label,
    },
    CacheStore {
        depth: usize,
        result: Register,
    },
}

impl Instruction {
    pub fn target_mut(&mut self) -> Option<&mut Label> {
        match self {
            Self::Step { jump: Some(Jump { target, .. }), .. } | Self::Goto(target) => Some(target),
            _ => None,
        }
    }
}

pub(super) fn assemble(instructions: Vec<Instruction>, labels: usize, result: Register) -> Code {
    let mut steps: Vec<(StepFn, Register, Option<Jump>, Label)> = Vec::new();
    let mut positions = vec![None; labels];
    // Jump threading: a label just before a `Goto` is an alias of its target.
    let mut aliases: Vec<_> = (0..labels).map(Label).collect();
    let mut labels_here: Vec<Label> = Vec::new();
    for instruction in instructions {
        match instruction {
            Instruction::Step { work, to, jump, on_failure } => {
                labels_here.clear();
                steps.push((work, to, jump, on_failure));
            }
            Instruction::Goto(target) => {
                // A failure handler must not alias `OUT`, which would turn false into a failure.
                let is_passed = target != Label::OUT || labels_here.is_empty();
                if !(is_passed && matches!(steps.last(), Some((_, _, None, _)))) {
                    let nothing = copy_step(Register::NONE);
                    steps.push((nothing, Register::DISCARD, None, Label::OUT));
                }
                for label in labels_here.drain(..).filter(|_| is_passed) {
                    aliases[label.0] = target;
                }
                if let Some((_, to, jump, _)) = steps.last_mut() {
                    *jump = Some(Jump { target, if_equal: true, against: *to });
                }
            }
            Instruction::Label(label) => {
                positions[label.0] = Some(steps.len());
                labels_here.push(label);
            }
            Instruction::CacheLoad { .. } | Instruction::CacheStore { .. } => {}
        }
    }
    let position = |mut label: Label| {
        while aliases[label.0] != label {
            label = aliases[label.0];
        }
        positions[label.0]
    };
    // A block starts wherever a jump or a failure can land.
    let count = steps.len();
    let mut starts: Vec<_> = (steps.iter())
        .flat_map(|&(.., jump, on_failure)| [jump.map(|it| it.target), Some(on_failure)])
        .filter_map(|label| position(label?))
        .chain((0..count).step_by(MAX_BLOCK_LENGTH))
        .filter(|&start| start < count)
        .collect();
    starts.sort_unstable();
    starts.dedup();
    let block_from = |step: usize| starts.partition_point(|&start| start < step) as BlockIndex;
    let (mut blocks, mut next) = (Vec::with_capacity(starts.len()), None);
    for (at, (mut step, to, jump, on_failure)) in steps.into_iter().enumerate().rev() {
        *step.link() = Link {
            to,
            jumps: jump.is_some(),
            if_equal: jump.is_some_and(|jump| jump.if_equal),
            against: jump.map_or(to, |jump| jump.against),
            target: jump.and_then(|jump| position(jump.target)).map_or(EXIT_FALSE, block_from),
            on_failure: position(on_failure).map_or(EXIT_FAILED, block_from),
            next: next.take(),
            next_block: block_from(at + 1),
        };
        match starts.binary_search(&at) {
            Ok(_) => blocks.push(step),
            Err(_) => next = Some(step),
        }
    }
    blocks.reverse();
    Code { blocks: blocks.into(), steps: count, result }
}
