//! A NaN-boxed value in one machine word, as registers hold it.

use std::hint::cold_path;
use std::ops::Range;

use crate::ids::{ActorId, EventId, PropId, QuantifierId, StageId, TraitId, VerbId};
use crate::value::{Failure, Outcome, PlanRef, Value};
use crate::world::WordKind;

/// A number is its `f32` bits. Anything else has a NaN tag in the low half and its payload in the
/// high half. Apart from the two zeros, equal values have equal bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Packed(u64);

const TAGGED: u32 = 0xffff_ffe0;

macro_rules! packing {
    ($($tag:literal: $variant:ident $(($inner:ident) as $bits:expr, from $unpack:expr)?;)*) => {
        impl Packed {
            pub const fn new(value: Value) -> Self {
                if let Value::Number(number) = value {
                    return Self(number.to_bits() as u64);
                }
                let bits = match value {
                    Value::Number(_) => 0,
                    $(Value::$variant $(($inner))? => 0 $(| $bits as u32)?,)*
                };
                Self::halves(TAGGED | Self::tag(&value), bits)
            }

            const fn tag(value: &Value) -> u32 {
                match value {
                    Value::Number(_) => 2,
                    $(Value::$variant { .. } => $tag,)*
                }
            }

            fn unpack(low: u32, high: u32) -> Value {
                match low.wrapping_sub(TAGGED) {
                    $($tag => Value::$variant $(($unpack(high)))?,)*
                    // Adding 0 turns a negative zero into the other one.
                    _ => Value::Number(f32::from_bits(low) + 0.0),
                }
            }
        }
    };
}

// The tags match `Value`'s discriminants, which makes conversion nearly free.
packing! {
    1: None;
    3: Bool(truth) as truth, from |bits| bits != 0;
    4: Actor(id) as id.index(), from |bits| ActorId::new(bits as usize);
    5: Prop(id) as id.index(), from |bits| PropId::new(bits as usize);
    6: Stage(id) as id.index(), from |bits| StageId::new(bits as usize);
    7: Verb(id) as id.index(), from |bits| VerbId::new(bits as usize);
    8: Trait(id) as id.index(), from |bits| TraitId::new(bits as usize);
    9: Quantifier(id) as id.index(), from |bits| QuantifierId::new(bits as usize);
    10: Event(id) as id.index(), from |bits| EventId::new(bits as usize);
    11: Plan(plan) as plan.0, from PlanRef;
    12: Draft;
    13: List(id) as id, from u32::from;
    14: Text(id) as id, from u32::from;
}

/// The same conversions as a value has, each at the cost of one comparison. Failing is marked
/// cold to keep it a branch: a conditional move would delay every step that waits for the value.
macro_rules! conversions {
    ($($method:ident: $type:ty,)*) => {$(
        #[inline]
        pub fn $method(self) -> Outcome<$type> {
            let Some(index) = self.position_after(<$type>::default().into()) else {
                cold_path();
                return Value::None.$method();
            };
            Ok(<$type>::new(index))
        }
    )*};
}

impl Packed {
    pub const NONE: Self = Self::new(Value::None);
    pub const TRUE: Self = Self::new(Value::Bool(true));
    pub const FALSE: Self = Self::new(Value::Bool(false));
    pub const DRAFT: Self = Self::new(Value::Draft);
    /// A sentinel: a search has no more items, or a cache is empty.
    pub(super) const UNKNOWN: Self = Self::halves(TAGGED, 0);
    /// The tags of words follow on from this one's, in the order of [`WordKind`].
    const FIRST_WORD: Self = Self::new(Value::Actor(ActorId::FATE));
    pub const FAILED: Self = Self(u64::MAX);

    conversions! {
        actor: ActorId,
        prop: PropId,
        stage: StageId,
        verb: VerbId,
        trait_id: TraitId,
        quantifier: QuantifierId,
        event: EventId,
    }

    pub fn plan(self) -> Option<PlanRef> {
        let Value::Plan(plan) = self.value_like(Value::Plan(PlanRef(0))) else { return None };
        Some(plan)
    }

    #[inline]
    pub fn number(self) -> Outcome<f32> {
        let number = self.number_or_nan();
        if number.is_nan() {
            cold_path();
            return Err(Failure::NoValue);
        }
        Ok(number)
    }

    pub fn number_or_nan(self) -> f32 {
        f32::from_bits(self.low())
    }

    pub fn value(self) -> Value {
        Self::unpack(self.low(), self.high())
    }

    /// A quicker [`Self::new`] for words. Anything else becomes none.
    pub fn word(value: Value) -> Self {
        value
            .position()
            .map_or(Self::NONE, |it| Self::halves(TAGGED | Self::tag(&value), it as u32))
    }

    pub fn is_word(self) -> bool {
        (self.low().wrapping_sub(Self::FIRST_WORD.low()) as usize) < WordKind::ALL.len()
    }

    /// Its value if that can fill a socket.
    pub fn as_word(self) -> Option<Value> {
        self.is_word().then(|| self.value())
    }

    /// Its value if it is the same variant as `sample`, which must not be a number. Otherwise none.
    pub fn value_like(self, sample: Value) -> Value {
        let tag = Self::new(sample).low();
        if self.low() == tag { Self::unpack(tag, self.high()) } else { Value::None }
    }

    /// Its index, if it is the same kind of word as `first`.
    pub(super) fn position_after(self, first: Self) -> Option<usize> {
        (self.low() == first.low()).then_some(self.position())
    }

    /// A word's index.
    pub(super) fn position(self) -> usize {
        self.high() as usize
    }

    pub(super) fn to_bits(self) -> u64 {
        self.0
    }

    pub(super) fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The first word of its kind.
    pub(super) fn first_of_kind(self) -> Self {
        Self::halves(self.low(), 0)
    }

    /// The word of the same kind whose index is greater by `places`.
    pub fn later(self, places: usize) -> Self {
        Self::halves(self.low(), self.high() + places as u32)
    }

    /// Not a value: a range that a loop keeps in a register.
    pub(super) fn span(positions: Range<usize>) -> Self {
        Self::halves(positions.start as u32, positions.end as u32)
    }

    pub(super) fn count(count: u32) -> Self {
        Self::halves(0, count)
    }

    pub(super) fn positions(self) -> Range<usize> {
        self.low() as usize..self.high() as usize
    }

    const fn halves(low: u32, high: u32) -> Self {
        Self(low as u64 | (high as u64) << 32)
    }

    fn low(self) -> u32 {
        self.0 as u32
    }

    fn high(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

impl<T: Into<Value>> From<T> for Packed {
    fn from(value: T) -> Self {
        Self::new(value.into())
    }
}
