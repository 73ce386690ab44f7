//! Scripts as they run: each node becomes a closure that calls those of its parts.
//!
//! Functions are written out in place, what a loop would work out again and again is remembered,
//! and searches of the history use its index. To explain a script, the same nodes are lowered
//! without these shortcuts, and with a probe on each part.

mod cells;
mod lower;
mod operators;
mod packed;
mod parts;
mod search;

use std::fmt;

pub(crate) use cells::{Access, Bearers};
pub(crate) use lower::lower;
pub(crate) use packed::Packed;

use super::{Machine, Outcome};

/// The context words, parameters, search items and remembered values of the running script.
pub(crate) type Registers = [Option<Packed>; 256];

/// What code gives. If it fails, the machine holds the reason.
pub(crate) type Answer = Option<Packed>;

type Closure = Box<dyn Fn(&mut Machine<'_>) -> Answer + Send + Sync>;

/// A part of a script, ready to run. The two commonest kinds need no call.
pub(crate) enum Code {
    Constant(Packed),
    Register(u8),
    Closure(Closure),
}

/// A whole script's code.
pub(crate) struct Lowered {
    pub code: Code,
    /// The registers that keep what is the same for every candidate of a socket.
    pub remembered: Vec<u8>,
    /// Whether it can give another answer when nothing has happened but the passing of time.
    pub is_restless: bool,
}

impl fmt::Debug for Lowered {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Lowered").finish_non_exhaustive()
    }
}

impl Code {
    fn new(closure: impl Fn(&mut Machine<'_>) -> Answer + Send + Sync + 'static) -> Self {
        Self::Closure(Box::new(closure))
    }

    #[inline(always)]
    pub fn run(&self, machine: &mut Machine<'_>) -> Answer {
        match self {
            Self::Closure(closure) => closure(machine),
            Self::Constant(value) => Some(*value),
            Self::Register(register) => machine.register(*register),
        }
    }

    /// Code that runs its parts in order, and gives what `body` makes of their values. Each caller
    /// gets a copy of this with its own body written in, and so without a second call.
    pub fn applying<const N: usize>(
        parts: Vec<Self>,
        body: impl Fn(&mut Machine<'_>, [Packed; N]) -> Outcome + Send + Sync + 'static,
    ) -> Self {
        let mut parts = parts.into_iter();
        let parts: [Self; N] =
            std::array::from_fn(|_| parts.next().unwrap_or(Self::Constant(Packed::NONE)));
        Self::new(move |machine| {
            let mut values = [Packed::NONE; N];
            for index in 0..N {
                values[index] = parts[index].run(machine)?;
            }
            let outcome = body(machine, values);
            machine.answer(outcome)
        })
    }
}

impl Machine<'_> {
    #[inline(always)]
    fn register(&self, register: u8) -> Answer {
        self.scratch.registers[usize::from(register)]
    }

    /// An outcome's value. If there is none, the machine keeps the reason.
    #[inline(always)]
    fn check<T>(&mut self, outcome: Outcome<T>) -> Option<T> {
        outcome.map_err(|failure| self.failure = failure).ok()
    }

    #[inline(always)]
    fn answer(&mut self, outcome: Outcome) -> Answer {
        self.check(outcome).map(Packed::new)
    }
}
