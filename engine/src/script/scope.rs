//! What a script can see from the field in which it stands.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::ids::VerbId;
use crate::world::Type;

/// The words that a script may use, and the type that it must give.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scope {
    /// What the script must give, unless anything will do.
    pub gives: Option<Type>,
    /// Whether one word will do where it must give a list.
    pub or_one: bool,
    /// Whether it has a `me`.
    pub me: bool,
    /// Whether it has a `this`, and of which Verb.
    pub this: This,
    /// The Verb being planned, and how many of its sockets are filled so far.
    pub plan: Option<(VerbId, usize)>,
    /// The type of `candidate`, if it has one.
    pub candidate: Option<Type>,
    /// Whether it has a `there`.
    pub there: bool,
    /// Whether it may ask what a value would be after the Plan.
    pub anticipates: bool,
    /// In a template, `subject` and the sockets need no `this.` in front.
    pub in_template: bool,
    /// In a conversation, the step that each label names. The sockets need no `this.` there either.
    pub labels: Option<Arc<FxHashMap<String, usize>>>,
    /// In a text Trait, the type of its owner, whom `subject` means. The register of `candidate` holds her.
    pub owner: Option<Type>,
    /// A function's parameters, which take the place of the context words.
    pub parameters: Option<Vec<(String, Type)>>,
    /// For checking a part of a script alone: the items of the searches around it.
    pub items: Vec<(String, Type)>,
}

/// What is known about the Event called `this`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum This {
    /// There is none.
    #[default]
    Absent,
    /// Its Verb is known only when the script runs.
    OfAnyVerb,
    /// It is always of this Verb.
    Of(VerbId),
}

/// The words whose meaning depends on where a script stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    /// The Actor whose turn it is.
    Me,
    /// The Event at hand.
    This,
    /// The word being tried for a socket.
    Candidate,
    /// The Stage of the deed.
    There,
    /// The Plan that an Option is making.
    Plan,
}

impl Context {
    /// All of them, in the order of their registers.
    pub const ALL: [Self; 5] = [Self::Me, Self::This, Self::Candidate, Self::There, Self::Plan];

    /// How a script writes it.
    pub fn word(self) -> &'static str {
        self.declaration().0
    }

    /// What it means, for the reference and for tooltips.
    pub fn help(self) -> &'static str {
        self.declaration().1
    }

    /// What to try where the word has no meaning.
    pub(super) fn hint(self) -> &'static str {
        self.declaration().2
    }

    fn declaration(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Me => (
                "me",
                "The Actor whose turn it is.",
                "Nobody is reacting yet. Name someone, such as `this.subject`.",
            ),
            Self::This => (
                "this",
                "The Event at hand, or the Plan that is about to become one.",
                "No Event is at hand. Look one up, as in `latest(e in events where …)`.",
            ),
            Self::Candidate => (
                "candidate",
                "The word being tried for this socket.",
                "Only Acceptable and Desirable scripts have a candidate.",
            ),
            Self::There => (
                "there",
                "The Stage on which the deed is done, or would be.",
                "Only an Audience Definition, and a Prop's places, have it. Try `this.stage` or `me.stage`.",
            ),
            Self::Plan => (
                "plan",
                "The Plan that this Option is making, with the words chosen so far.",
                "Only an Option with a Verb makes a Plan.",
            ),
        }
    }
}

impl Scope {
    /// The type of a context word, if it can be used here.
    pub fn type_of(&self, word: Context) -> Option<Type> {
        match word {
            Context::Me => self.me.then_some(Type::Actor),
            Context::This => (self.this != This::Absent).then_some(Type::Event),
            Context::Candidate => self.candidate,
            Context::There => self.there.then_some(Type::Stage),
            Context::Plan => self.plan.map(|_| Type::Event),
        }
    }
}
