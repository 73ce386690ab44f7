//! A distinct type for each kind of position, so that an Actor's cannot be taken for a Stage's.

macro_rules! ids {
    ($($(#[$meta:meta])* $name:ident,)*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(u32);

        impl $name {
            /// The id at a position in its list.
            pub const fn new(index: usize) -> Self {
                Self(index as u32)
            }

            /// Its position in its list.
            pub const fn index(self) -> usize {
                self.0 as usize
            }

            /// The ids of a list of this length.
            pub fn up_to(count: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
                (0..count as u32).map(Self)
            }
        }

        impl<T> std::ops::Index<$name> for Vec<T> {
            type Output = T;

            fn index(&self, id: $name) -> &T {
                &self[id.index()]
            }
        }

        impl<T> std::ops::IndexMut<$name> for Vec<T> {
            fn index_mut(&mut self, id: $name) -> &mut T {
                &mut self[id.index()]
            }
        }
    )*};
}

ids! {
    /// Fate, and then the cast in order of Priority.
    ActorId,
    /// A position among the world's Props.
    PropId,
    /// Nowhere, and then the world's Stages.
    StageId,
    /// A position among the world's Verbs.
    VerbId,
    /// A position among the world's Traits.
    TraitId,
    /// A position among the world's Quantifiers.
    QuantifierId,
    /// A position among the world's variables.
    VariableId,
    /// A position among the world's functions.
    FunctionId,
    /// A position in the history, or a claim: see [`EventId::is_claim`].
    EventId,
    /// One use of a Role, in a Verb or a Habit. A shared Role has an id for each use.
    RoleId,
    /// One use of an Option.
    OptionId,
    /// A position in the Timetable.
    AppointmentId,
    /// One script or template of a Program.
    ScriptId,
    /// Counts a story's Plans in the order in which they were made.
    PlanId,
}

impl ActorId {
    /// Fate, who comes before the cast.
    pub const FATE: Self = Self(0);
}

impl EventId {
    const CLAIM: u32 = 1 << 31;

    pub(crate) const fn of_claim(hash: u32) -> Self {
        Self(hash | Self::CLAIM)
    }

    /// Whether it stands for a claim, which has no position in the history.
    pub const fn is_claim(self) -> bool {
        self.0 >= Self::CLAIM
    }
}

impl VerbId {
    /// The Verb of a claim that has none. See [`Sentence::verb`](crate::state::Sentence::verb).
    pub(crate) const NONE: Self = Self(u32::MAX);
}

impl StageId {
    /// Nowhere, which comes before the author's Stages.
    pub const NOWHERE: Self = Self(0);
}

/// One step of one Verb's conversation: a choice, a label, or where some lines begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LineId(u32);

impl LineId {
    /// Both fit in one number, which keeps Events small. A world has at most 10,000 Verbs, and a
    /// page at most five steps for each of 20,000 lines.
    const STEP_BITS: u32 = 17;

    #[doc(hidden)]
    pub const fn new(verb: VerbId, step: usize) -> Self {
        Self(verb.0 << Self::STEP_BITS | step as u32)
    }

    pub(crate) const fn packed(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn from_packed(packed: usize) -> Self {
        Self(packed as u32)
    }

    /// The Verb whose conversation it is in.
    pub const fn verb(self) -> VerbId {
        VerbId(self.0 >> Self::STEP_BITS)
    }

    /// Its position among that conversation's steps.
    pub const fn step(self) -> usize {
        (self.0 & ((1 << Self::STEP_BITS) - 1)) as usize
    }
}
