//! Filled-in Verbs, before they are performed.

use smallvec::SmallVec;

use crate::clock::Minute;
use crate::ids::{ActorId, AppointmentId, EventId, LineId, OptionId, PlanId, VerbId};
use crate::value::Value;
use crate::world::Motive;

/// What fills each socket after the Subject, in order.
pub type Words = SmallVec<[Value; 4]>;

/// A filled-in Verb: what a Plan and the Event that it becomes have in common.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sentence {
    /// Who does it.
    pub subject: ActorId,
    /// What she does.
    pub verb: VerbId,
    /// The words in the Verb's sockets.
    pub words: Words,
    /// When it is due, or when it happened.
    pub minute: Minute,
    /// The Event that led to it.
    pub cause: Option<EventId>,
}

impl Sentence {
    /// Its Verb. A claim of whereabouts, or a denial, has none.
    #[inline]
    pub fn verb(&self) -> Option<VerbId> {
        Some(self.verb).filter(|&verb| verb != VerbId::NONE)
    }

    /// The word in a socket, or none if it is not filled.
    #[inline]
    pub fn word(&self, socket: usize) -> Value {
        self.words.get(socket).copied().unwrap_or(Value::None)
    }

    /// Whether two have the same Subject, Verb and words, as far as both are filled in.
    #[inline]
    pub fn repeats(&self, other: &Self) -> bool {
        (self.subject, self.verb) == (other.subject, other.verb)
            && self.words.iter().zip(&other.words).all(|(mine, theirs)| mine == theirs)
    }
}

/// A Verb that an Actor means to perform.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// Later Plans have greater ids.
    pub id: PlanId,
    /// Who is to do what, and when it is due.
    pub sentence: Sentence,
    /// What gave rise to it.
    pub origin: Origin,
}

/// What gave rise to a Plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The story's start.
    Opening,
    /// The story's end.
    Ending,
    /// An alarm that rang.
    Alarm,
    /// An Option of a Role or a Habit.
    Option(OptionId),
    /// The effect `intend`.
    Intended,
    /// It is no Plan's Event, but the lines of a conversation from this one on.
    Line(LineId),
    /// A row of the Timetable.
    Appointment(AppointmentId),
    /// The Travel Cycle sent her off.
    Travel(Motive),
    /// A departure planned this arrival.
    Journey,
    /// It was put there from outside the story, as when an author sets up a scene.
    Staged,
}

/// What the player did with a turn: a Verb and its words, or with no Verb, nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choice {
    /// The Verb that she picked.
    pub verb: Option<VerbId>,
    /// The words for its sockets.
    pub words: Words,
    /// The choice that she made in that Verb's conversation. It has no words.
    pub line: Option<LineId>,
}
