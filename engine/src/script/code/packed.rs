//! A value as one machine word, which is how compiled code hands it on.

use std::num::NonZeroU64;

use crate::ids::{ActorId, EventId, PropId, QuantifierId, StageId, TraitId, VerbId};
use crate::script::{Outcome, PlanRef, Value};

/// A tag in the low half, and what the value holds in the high. Two are equal exactly when their values are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Packed(NonZeroU64);

macro_rules! packing {
    ($($tag:literal: $variant:ident $(($inner:ident) as $bits:expr, from $unpack:expr)?;)*) => {
        impl Packed {
            #[inline(always)]
            pub const fn new(value: Value) -> Self {
                let word = match value {
                    $(Value::$variant $(($inner))? => $tag $(| ($bits as u64) << 32)?,)*
                };
                Self(NonZeroU64::new(word).expect("no tag is 0"))
            }

            #[inline(always)]
            fn unpack(tag: u32, bits: u32) -> Value {
                match tag {
                    $($tag => Value::$variant $(($unpack(bits)))?,)*
                    _ => Value::None,
                }
            }
        }
    };
}

// The tags are `Value`'s own, which leaves the compiler little to do.
packing! {
    1: None;
    // Adding 0 turns a negative zero into the other one.
    2: Number(number) as (number + 0.0).to_bits(), from f32::from_bits;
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

/// The same conversions as a value has, each at the cost of one comparison.
macro_rules! conversions {
    ($($method:ident: $type:ty,)*) => {$(
        #[inline(always)]
        pub fn $method(self) -> Outcome<$type> {
            self.value_like(<$type>::default().into()).$method()
        }
    )*};
}

impl Packed {
    pub const NONE: Self = Self::new(Value::None);
    pub const TRUE: Self = Self::new(Value::Bool(true));
    pub const FALSE: Self = Self::new(Value::Bool(false));
    pub const DRAFT: Self = Self::new(Value::Draft);

    conversions! {
        number: f32,
        truth: bool,
        actor: ActorId,
        prop: PropId,
        stage: StageId,
        verb: VerbId,
        quantifier: QuantifierId,
        event: EventId,
    }

    #[inline(always)]
    pub fn value(self) -> Value {
        Self::unpack(self.tag(), self.bits())
    }

    /// Its value if that is of the same kind as a sample, and otherwise none.
    #[inline(always)]
    pub fn value_like(self, sample: Value) -> Value {
        let tag = Self::new(sample).tag();
        if self.tag() == tag { Self::unpack(tag, self.bits()) } else { Value::None }
    }

    /// How far it comes after the first word of its kind, if it is of that kind.
    #[inline(always)]
    pub fn position_after(self, first: Self) -> Option<usize> {
        (self.tag() == first.tag()).then_some(self.bits() as usize)
    }

    #[inline(always)]
    fn tag(self) -> u32 {
        self.0.get() as u32
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        (self.0.get() >> 32) as u32
    }
}

impl From<Packed> for Value {
    #[inline(always)]
    fn from(packed: Packed) -> Self {
        packed.value()
    }
}
