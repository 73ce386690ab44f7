//! Where a running script keeps its values.

use std::ops::{Index, IndexMut};

use super::Packed;
use crate::script::{Context, Value};

/// There are as many registers as a byte can count, so reaching one needs no check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Register(u8);

/// The values that are always at hand, in the registers after those of the context words.
const FIXED: [Packed; 6] = [
    Packed::NONE,
    Packed::TRUE,
    Packed::UNKNOWN,
    Packed::FALSE,
    Packed::new(Value::Number(0.0)),
    Packed::new(Value::Number(1.0)),
];
const FIRST_FIXED: usize = Context::ALL.len();
/// The registers from here up hold a script's constants and what it remembers.
const FIRST_PRESET: usize = 176;

impl Register {
    pub(super) const NONE: Self = Self(FIRST_FIXED as u8);
    pub(super) const TRUE: Self = Self::NONE.after(1);
    pub(super) const UNKNOWN: Self = Self::NONE.after(2);
    /// For values that nothing reads.
    pub(super) const DISCARD: Self = Self::NONE.after(FIXED.len());
    pub(super) const FIRST_FREE: Self = Self::DISCARD.after(1);
    /// From here on, a part gives back all the registers that it can as soon as it is done.
    pub(super) const THRIFTY: Self = Self(100);
    /// From here on, there may be too few for one more part.
    pub(super) const CRAMPED: Self = Self(FIRST_PRESET as u8 - 24);

    pub(super) const fn after(self, count: usize) -> Self {
        Self(self.0 + count as u8)
    }

    /// The register for a constant or a memory, if there is one. A constant is added to a script's
    /// presets only if it is not at hand already.
    pub(super) fn preset(presets: &mut Vec<Packed>, value: Packed) -> Option<Self> {
        let among = |values: &[Packed], first: usize| {
            let position = values.iter().position(|&it| it == value && it != Packed::UNKNOWN)?;
            Some(Self((first + position) as u8))
        };
        among(&FIXED, FIRST_FIXED).or_else(|| among(presets, FIRST_PRESET)).or_else(|| {
            let register = u8::try_from(FIRST_PRESET + presets.len()).ok()?;
            presets.push(value);
            Some(Self(register))
        })
    }
}

impl From<Context> for Register {
    fn from(word: Context) -> Self {
        Self(word as u8)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Registers([Packed; 256]);

impl Default for Registers {
    fn default() -> Self {
        let mut registers = Self([Packed::NONE; _]);
        registers[Context::Plan.into()] = Packed::DRAFT;
        registers.0[FIRST_FIXED..][..FIXED.len()].copy_from_slice(&FIXED);
        registers
    }
}

impl Registers {
    #[inline(always)]
    pub fn load(&mut self, presets: &[Packed]) {
        // Most scripts have one or none, which is not worth a call to copy.
        match presets {
            [] => {}
            [only] => self.0[FIRST_PRESET] = *only,
            _ => self.0[FIRST_PRESET..][..presets.len()].copy_from_slice(presets),
        }
    }
}

impl Index<Register> for Registers {
    type Output = Packed;

    #[inline(always)]
    fn index(&self, register: Register) -> &Packed {
        &self.0[usize::from(register.0)]
    }
}

impl IndexMut<Register> for Registers {
    #[inline(always)]
    fn index_mut(&mut self, register: Register) -> &mut Packed {
        &mut self.0[usize::from(register.0)]
    }
}
