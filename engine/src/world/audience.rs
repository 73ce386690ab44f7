//! Audience Definitions: when a Plan may be performed, and who then witnesses it.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

form! {
    /// An Audience Definition. Who is there never holds back a deed by Fate or to Fate.
    pub struct Audience {
        name: String,
        notes: String,
        venue: Venue,
        object: Presence,
        /// The Actors named after the object.
        others_named: Presence,
        /// Rules for particular Actor sockets, by name, in place of the two above.
        sockets: IndexMap<String, Presence>,
        /// How many must be there besides the Subject and those whom a rule requires.
        at_least: u32,
        at_most: Option<u32>,
        /// The inactive, the unconscious and spies count as there too.
        counts_everyone: bool,
        /// A further condition on `this`, the Plan, and `there`, the Stage.
        only_if: String,
        witnesses: Witnesses,
        /// A further condition on `me`, a would-be witness.
        witness_if: String,
        /// Those in Nowhere notice what happens there.
        noticed_in_nowhere: bool,
    }
}

/// Where a deed can be done.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Venue {
    #[default]
    Anywhere,
    /// Anywhere but Nowhere.
    AnyStage,
    /// The Stage of this name.
    Stage(String),
    /// The Stage in the Verb's first Stage socket.
    StageNamed,
}

/// Where an Actor whom the Plan names must be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    #[default]
    Anywhere,
    There,
    Absent,
    WithinEarshot,
}

/// Who witnesses an Event. Its Subject always knows of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Witnesses {
    #[default]
    WhoeverNotices,
    /// The object, and spies on that Stage.
    ObjectAndSpies,
    /// The Actors named, wherever they are.
    ActorsNamed,
    /// The Actors in the sockets of these names, wherever they are.
    Sockets(Vec<String>),
    Everyone,
    Subject,
    /// Not even the Subject has a turn.
    Nobody,
}
