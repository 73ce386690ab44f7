//! A value as one machine word, which is how compiled code hands it on.

use std::num::NonZeroU64;

use crate::ids::{ActorId, EventId, PropId, QuantifierId, StageId, TraitId, VerbId};
use crate::script::{PlanRef, Value};

/// Two are equal exactly when their values are.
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
            pub fn value(self) -> Value {
                let bits = (self.0.get() >> 32) as u32;
                match self.0.get() as u32 {
                    $($tag => Value::$variant $(($unpack(bits)))?,)*
                    _ => Value::None,
                }
            }
        }
    };
}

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

impl Packed {
    pub const NONE: Self = Self::new(Value::None);
    pub const TRUE: Self = Self::new(Value::Bool(true));
    pub const FALSE: Self = Self::new(Value::Bool(false));
}
