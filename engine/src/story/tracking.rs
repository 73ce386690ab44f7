//! Noting where everyone is, so that it can later be asked where she was and who saw her.

use super::StoryState;
use crate::ids::{ActorId, EventId};
use crate::perception::{SenseId, Space, Spot};
use crate::program::Program;
use crate::state::{Claim, Position, State, Whereabouts};
use crate::world::Level;

impl StoryState {
    /// Notes everyone's position. It is done before and after each Event, and as each minute ends.
    #[inline]
    pub(super) fn observe(&mut self, program: &Program) {
        if self.state.history.keeps_track() {
            self.note_positions(program);
        }
    }

    #[inline(never)]
    fn note_positions(&mut self, program: &Program) {
        let State { facts, history, .. } = self.state.untracked();
        let whereabouts = history.whereabouts_mut();
        let plain = |actor: ActorId| {
            let state = &facts.actors[actor];
            Position {
                stage: state.stage,
                is_awake: state.is_able(),
                is_noticeable: state.is_noticeable(),
                sees_floor: true,
                hears_floor: true,
                notices: None,
            }
        };
        let has_moved = |whereabouts: &Whereabouts, actor: ActorId| {
            let state = &facts.actors[actor];
            whereabouts.latest[actor] != Some((state.stage, state.is_able(), state.is_noticeable()))
        };
        // Only belief asks whom she noticed.
        let space = facts.space().filter(|_| program.belief.in_use);
        let layout_changes = space.map(|space| space.layout.changes);
        // With senses, one Actor's move can change what each of the others notices.
        let notes_everyone = layout_changes != whereabouts.layout_changes
            || space.is_some() && facts.cast().any(|actor| has_moved(whereabouts, actor));
        let change = whereabouts.changes + 1;
        for actor in facts.cast() {
            if notes_everyone || has_moved(whereabouts, actor) {
                let position =
                    space.map_or_else(|| plain(actor), |it| with_senses(it, actor, plain(actor)));
                whereabouts.note(actor, position, facts.minute, change);
            }
        }
        whereabouts.layout_changes = layout_changes;
        whereabouts.observed = facts.minute;
    }

    /// Notes whom a new Event puts on its Stage, and where it leaves everyone.
    #[inline(never)]
    pub(super) fn track_event(&mut self, program: &Program, event: EventId) {
        self.note_positions(program);
        if program.belief.in_use {
            let history = &mut self.state.history;
            for actor in program.belief.placed_actors(&Claim::of_event(&history[event])) {
                history.whereabouts_mut().placings[actor].push(event);
            }
        }
        if !self.agenda.announcements.is_empty() {
            self.make_announcements(program, event);
        }
    }
}

fn with_senses(space: Space<'_>, actor: ActorId, plain: Position) -> Position {
    let outlook = space.outlook(actor);
    let noticed =
        space.facts.cast().filter(|&other| other != actor && outlook.notices(other.into()));
    let from_floor = space.layout.seats[actor]
        .map(|_| space.spread_senses(Spot::Stage(plain.stage)).at(Spot::Actor(actor)));
    let is_clear = |sense| from_floor.is_none_or(|it| it.level(sense) == Level::Transparent);
    Position {
        sees_floor: is_clear(SenseId::SIGHT),
        hears_floor: is_clear(SenseId::SOUND),
        notices: Some(noticed.collect()),
        ..plain
    }
}
