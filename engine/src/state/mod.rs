//! A running story's data, which scripts read and effects change. None of the rules are here.

mod claims;
mod containment;
mod differences;
mod effect;
mod facts;
mod fixtures;
mod handling;
mod history;
mod index;
mod knowledge;
mod layout;
mod opinions;
mod plan;
mod reconcile;
mod saved;
mod senses;
mod shared;
mod tellings;
mod ties;
mod whereabouts;

use crate::ids::{ActorId, EventId};
use crate::in_place::clone_in_place;
use crate::value::{PlanRef, Value};

pub(crate) use claims::Claims;
pub use claims::{Claim, MAX_CLAIMS};
pub use effect::{ActorField, Adjustment, Alarm, Cell, Change, Effect, Ending, PropField, Trigger};
pub use facts::{ActorState, Facts, Journey, PropState, StageState, Thing};
pub(crate) use fixtures::{Fixture, Fixtures, Passage, Showing};
pub use handling::{Act, Handling, Refusal};
pub(crate) use history::Reached;
pub use history::{Event, History, Learnt};
pub(crate) use index::Key;
pub(crate) use layout::{Latch, Layout};
pub use layout::{Space, Spot};
pub(crate) use opinions::Opinions;
pub use plan::{Choice, Origin, Plan, Sentence, Words};
pub(crate) use senses::Passes;
pub use senses::{Grasp, Percept, SenseId};
pub(crate) use shared::SharedRows;
pub use tellings::Telling;
pub(crate) use tellings::{Tellings, Topic};
pub use ties::{Link, MAX_TIES, Ties, Tying};
pub use whereabouts::{Position, Stay, Whereabouts};

/// All that a script can ask about.
#[derive(Debug, Default)]
pub struct State {
    /// How things stand.
    pub facts: Facts,
    /// What has happened.
    pub history: History,
    /// Each Actor's waiting Plans, oldest first. Those that are due are her opportunity list.
    pub plans: Vec<Vec<Plan>>,
    /// Each Event that kept a player from repeating it, and that player. She knows only that it was done.
    pub(crate) found_done: Vec<(ActorId, EventId)>,
    /// How the story ends, from the moment that this is settled.
    pub ending: Option<Ending>,
}

clone_in_place!(State { facts, history, plans, ending; found_done });

impl State {
    /// The words by which a script knows an Actor's Plans.
    pub(crate) fn plan_words(
        &self,
        actor: ActorId,
    ) -> impl DoubleEndedIterator<Item = Value> + use<> {
        (0..self.plans[actor].len()).map(move |position| Value::Plan(PlanRef::new(actor, position)))
    }
}
