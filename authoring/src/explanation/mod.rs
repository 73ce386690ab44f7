//! Explains why things happened, by turning a story's notes into lines that link to the author's fields.
//!
//! The rehearsal panel draws an [`Explanation`], and the command line prints the same one.

mod appointments;
mod beliefs;
mod builder;
mod conversation;
mod line;
mod option;
mod print;
mod reasons;
mod script_run;
mod ties;
mod turn;
mod voice;
mod why_not;

pub use appointments::attendance;
pub use beliefs::{Belief, SpreadNode, accounts_told, honesty_label, spread};
pub use builder::ExplanationBuilder;
pub(crate) use conversation::closed_choices;
pub use conversation::line_path;
pub use line::{Link, SpanStyle, StyledLine, StyledSpan, number};
pub(crate) use line::{apart_from, say};
pub(crate) use option::is_true;
pub use reasons::{conclusion, learning, runaway, waiting_plan, whereabouts};
pub use voice::Voice;
pub(crate) use why_not::verb_of_role;
pub use why_not::{Goal, refusal};

use greenroom_engine::ids::{ActorId, EventId, OptionId, RoleId};
use greenroom_engine::record::{Fit, NoTurn, Weighed};
use greenroom_engine::script::Run;
use greenroom_engine::state::{Change, Learnt};
use greenroom_engine::world::FieldPath;

/// Covers one Event: the idle minutes before it, its Consequences, and the reactions to it.
#[derive(Clone, Debug, Default)]
pub struct Explanation {
    /// None if no Event has been performed in this stretch.
    pub event: Option<EventId>,
    /// The idle turns before the Event: those that made a Plan, and each Actor's latest.
    pub idle: Vec<Turn>,
    /// Plans that were dropped beforehand, and alarms that rang.
    pub meanwhile: Vec<StyledLine>,
    /// Where the Event's Plan came from, or why its traveller left.
    pub why: StyledLine,
    pub consequences: Vec<StyledLine>,
    /// The scripts that ran for the Event itself.
    pub workings: ScriptTrace,
    /// Its own Reaction Cycle, and one for each piece of news that was told.
    pub cycles: Vec<Cycle>,
    pub waiting: Vec<WaitingPlan>,
    /// How many more Plans wait than are listed.
    pub more_waiting: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Cycle {
    pub event: EventId,
    /// Whether it is for those who were told of the Event.
    pub is_news: bool,
    /// How each of them weighed it, in a world that uses belief.
    pub hearings: Vec<Belief>,
    pub turns: Vec<Turn>,
    pub absences: Vec<MissedTurn>,
}

/// Why an Actor had no turn.
#[derive(Clone, Debug)]
pub struct MissedTurn {
    pub actor: ActorId,
    pub kind: NoTurn,
    pub why: StyledLine,
}

impl MissedTurn {
    /// The text to follow her name: `no_turn` and the reason, or the reason alone if it implies that.
    pub fn after(&self, no_turn: &str) -> StyledLine {
        let lead = if matches!(self.kind, NoTurn::Unnoticed(_)) { "" } else { no_turn };
        StyledLine::from(lead).then(self.why.clone())
    }
}

#[derive(Clone, Debug, Default)]
pub struct Turn {
    pub actor: ActorId,
    /// The Event that she reacts to and how she learnt of it, unless she is idle.
    pub to: Option<(EventId, Learnt)>,
    /// The position that was passed to the builder with the turn's first note.
    pub position: usize,
    /// "saw it", "passes: no Role fits".
    pub summary: StyledLine,
    /// The Roles or Habits that she tried, in order.
    pub roles: Vec<RoleAttempt>,
    /// Whether the choice was the player's.
    pub is_played: bool,
    /// Whether the story waits for her to make it.
    pub is_asked: bool,
    pub workings: ScriptTrace,
}

#[derive(Clone, Debug)]
pub struct RoleAttempt {
    pub role: RoleId,
    pub fit: Fit,
    /// "accused: she is not the object (Tom is)"
    pub why: StyledLine,
    pub feelings: Vec<StyledLine>,
    pub options: Vec<WeighedOption>,
    /// The Option that she took.
    pub chosen: Option<OptionId>,
    /// Who had hijacked the Event, so that she could not plan.
    pub hijacker: Option<ActorId>,
    /// What she planned, or why she planned nothing.
    pub outcome: Vec<StyledLine>,
}

#[derive(Clone, Debug)]
pub struct WeighedOption {
    pub option: OptionId,
    /// "defend Tom"
    pub sentence: StyledLine,
    pub weighed: Weighed,
    /// Why it was not valid, or what its Inclination rests on.
    pub why: StyledLine,
    /// How the words for its sockets were chosen, or why each was not Acceptable.
    pub words: Vec<StyledLine>,
}

#[derive(Clone, Debug)]
pub struct WaitingPlan {
    pub actor: ActorId,
    /// "Victor threatens Tom"
    pub sentence: StyledLine,
    pub why: StyledLine,
}

/// The runs of scripts and the changes that they made, by field.
#[derive(Clone, Debug, Default)]
pub struct ScriptTrace {
    pub runs: Vec<(FieldPath, Run)>,
    pub changes: Vec<(FieldPath, Change)>,
}

impl Explanation {
    /// Every turn, in the order in which they were taken.
    pub fn turns(&self) -> impl DoubleEndedIterator<Item = &Turn> {
        self.idle.iter().chain(self.cycles.iter().flat_map(|cycle| &cycle.turns))
    }
}

impl Turn {
    pub fn assumed(&self) -> impl Iterator<Item = &RoleAttempt> {
        self.roles.iter().filter(|attempt| attempt.fit == Fit::Assumed)
    }

    pub fn has_chosen(&self) -> bool {
        self.roles.iter().any(|attempt| attempt.chosen.is_some())
    }

    pub fn weighings(&self) -> impl Iterator<Item = &WeighedOption> {
        self.roles.iter().flat_map(|attempt| &attempt.options)
    }
}

impl WeighedOption {
    pub fn inclination(&self) -> Option<f32> {
        if let Weighed::Inclination(inclination) = self.weighed { Some(inclination) } else { None }
    }
}
