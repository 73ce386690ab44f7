//! Code that reads or changes a cell.

use super::Code;
use crate::script::{Machine, Outcome, Value};
use crate::state::{Adjustment, Cell, Effect};

/// What to do with a cell once it is found.
pub(crate) enum Access {
    Read,
    /// Read it, and note that for an explanation.
    Probe,
    Adjust(Adjustment, Code),
}

impl Access {
    /// Code for the cell that `locate` finds from the values of some parts.
    pub fn to<const N: usize>(
        self,
        parts: Vec<Code>,
        locate: impl Fn(&Machine<'_>, [Value; N]) -> Outcome<Cell> + Copy + Send + Sync + 'static,
    ) -> Code {
        match self {
            Self::Read => Code::applying(
                parts,
                #[inline(always)]
                move |machine, values| Ok(machine.facts.get(locate(machine, values)?)),
            ),
            rare => rare.through_pointer(parts, Box::new(locate)),
        }
    }

    /// The same for what is done less often, without a copy of its own for each kind of cell.
    fn through_pointer<const N: usize>(self, parts: Vec<Code>, locate: Box<Locate<N>>) -> Code {
        Code::applying(parts, move |machine, values| {
            let cell = locate(machine, values)?;
            let Self::Adjust(how, value) = &self else {
                machine.note_read(cell);
                return Ok(machine.facts.get(cell));
            };
            let value = value.run(machine).ok_or(machine.failure)?.value();
            machine.effect(Effect::adjust(cell, *how, value)?)
        })
    }
}

type Locate<const N: usize> = dyn Fn(&Machine<'_>, [Value; N]) -> Outcome<Cell> + Send + Sync;
