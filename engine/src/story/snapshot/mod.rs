//! A story's whole state by name, from which it can go on even in an edited world.

mod names;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::names::Loss;
use super::clock::{ActionTurn, Phase};
use super::rest::Rest;
use super::story_state::{ActorMemory, Agenda};
use super::telling::News;
use super::timetable::{Booking, BookingStatus, Schedule};
use super::waiting::LongWait;
use super::{Backlog, Story, StoryState};
use crate::ids::ActorId;
use crate::luck::Luck;
use crate::program::Program;
use crate::record::{Detail, Due};
use crate::saving::{
    By, InTable, Json, Loaded, OrFresh, Pruned, Reader, Restore, RestoreError, Saved, Table, Writer,
};
use crate::state::Ending;
use crate::world::{Item, ItemKind};

/// A story at one moment, as JSON. It holds what the player has read, but no explanations.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Snapshot(pub(crate) Json);

impl Snapshot {
    /// How many Events had happened.
    pub(crate) fn events(&self) -> usize {
        self.0["story"]["state"]["history"]["by_hand"]["events"].as_array().map_or(0, Vec::len)
    }
}

struct Habits;

impl InTable for Habits {
    const TABLE: Table = Table::Habit;
}

saved_state!(StoryState {
    luck,
    state,
    agenda,
    record,
    variants,
    phase,
    cycle,
    question,
    long_wait: OrFresh,
    draws: By<ActorId>;
    by_hand(StoryState::save_backstory, StoryState::restore_backstory): backstory;
    rebuilt: scratch, plan_indexes, busy, fading, idle_until
});
saved_state!(Agenda {
    news: Pruned,
    announcements: Pruned,
    at_once: Pruned,
    conversations,
    schedule,
    rest,
    alarms: Pruned,
    actors: By<ActorId>,
    spent_habits: By<Habits>,
    spent_by: Pruned,
    plans_made,
    decisions_made,
    activity,
    backlog: OrFresh,
    last_choice_minute,
    player_waits_until,
});
saved_state!(ActorMemory { last_sentence_minute, last_role_minute, pursuit: OrFresh });
saved_state!(Rest { sleepers: Pruned, settlers: Pruned });
saved_state!(Schedule { booked_until, unsettled: Pruned, bookings: Pruned });
saved_struct!(Booking { due, has_stage, progress, arrived, plan });
saved_struct!(Due { row, actor, at, until, stage });
saved_enum!(BookingStatus { ToCome, Excused, UnderWay, Kept });
saved_enum!(LongWait { ForNews(options), ForATime });
saved_struct!(News { teller, listener, event, was_believed });
saved_struct!(ActionTurn { actor, next, is_idle });
saved_enum!(Backlog { Plans(actor), Alarms });

/// The next Actor may be one past the end of the cast, so the one before her is saved.
impl Saved for Phase {
    fn save(&self, to: &mut Writer) -> Json {
        let before = |next: &ActorId| next.index().checked_sub(1).map(ActorId::new);
        let (name, part) = match self {
            Self::Backstory => ("Backstory", Json::Null),
            Self::MinuteStart => ("MinuteStart", Json::Null),
            Self::Action(next) => ("Action", before(next).save(to)),
            Self::Acting(turn) => ("Acting", turn.save(to)),
            Self::LastTurn(turn) => ("LastTurn", turn.save(to)),
            Self::Travel(next) => ("Travel", before(next).save(to)),
            Self::Over => ("Over", Json::Null),
        };
        vec![name.into(), part].into()
    }

    fn load(json: &Json, from: &Reader) -> Loaded<Self> {
        let next = || {
            let before = Option::<ActorId>::load(&json[1], from)?;
            Ok(ActorId::new(before.map_or(0, |actor| actor.index() + 1)))
        };
        Ok(match json[0].as_str() {
            Some("Backstory") => Self::Backstory,
            Some("MinuteStart") => Self::MinuteStart,
            Some("Action") => Self::Action(next()?),
            Some("Acting") => Self::Acting(Saved::load(&json[1], from)?),
            Some("LastTurn") => Self::LastTurn(Saved::load(&json[1], from)?),
            Some("Travel") => Self::Travel(next()?),
            Some("Over") => Self::Over,
            _ => return Err(RestoreError::Damaged),
        })
    }
}

impl Story {
    /// The story as it stands, for [`Self::restore`]. `version` names this version of the world.
    pub fn snapshot(&self, version: &str) -> Snapshot {
        let (mut writer, world) = (Writer::default(), self.program.world());
        let saved_name = |item: Item| Some(world.saved_name(item.kind, world.name_of(item)?));
        let parts = [
            ("version", version.into()),
            ("ending", self.listed_ending().and_then(saved_name).into()),
            ("story", self.run.store(&mut writer)),
            ("changes", self.facts().save_changes(self.program.start(), &mut writer)),
            ("claims", self.history().save_claims(&mut writer)),
            ("sockets", names::save_sockets(&self.program, &writer)),
            ("names", names::save(&self.program, &writer)),
        ];
        Snapshot(parts.into_iter().collect())
    }

    /// Goes on from a snapshot that [`Self::snapshot`] made, in the same world or an edited one.
    /// What the author has added is as at the start. The story is narrated from here on.
    pub fn restore(
        program: Arc<Program>,
        version: &str,
        Snapshot(json): &Snapshot,
    ) -> Result<Self, RestoreError> {
        let mut reader = names::reader(&program, &json["names"], &json["sockets"])?;
        let luck = Luck::load(&json["story"]["luck"], &reader)?;
        let is_edited = json["version"] != version;
        let mut run = StoryState::new(&program, luck, Detail::Narrated);
        if is_edited {
            run.take_first_values(&program);
        }
        run.state.history.restore_claims(&json["claims"], &mut reader)?;
        run.restore(&json["story"], &reader)?;
        run.state.facts.restore_changes(&json["changes"], &reader, program.world())?;
        let had_layout = !json["story"]["state"]["facts"]["layout"].is_null();
        run.state.facts.reconcile(program.start(), had_layout);
        run.rebuild_cycle(&program);
        if is_edited {
            if let Some(name) = json["ending"].as_str() {
                let name = program.world().present_name(ItemKind::Ending, name);
                run.state.ending = Some(Ending::Named(name.into()));
            }
            // The cast may be in a new order.
            run.agenda.schedule.bookings.sort_by_key(Booking::key);
            run.update_question(&program);
        }
        Ok(Self { program, run })
    }
}

impl StoryState {
    /// Gives the variables and Props what their scripts would at the start, in case any is new.
    fn take_first_values(&mut self, program: &Program) {
        let mut begun = self.clone();
        begun.begin(program);
        let (facts, first) = (&mut self.state.facts, &begun.state.facts);
        facts.variables.clone_from(&first.variables);
        if let (Some(layout), Some(first)) = (&mut facts.layout, &first.layout) {
            layout.places.clone_from(&first.places);
        }
        self.state.history.claims_mut().clone_from(begun.state.history.claims());
    }
}
