//! Changing Ties and statuses as a story runs, and ending those whose time is up.

use super::{Story, StoryState};
use crate::ids::EventId;
use crate::record::Note;
use crate::state::{Link, State, Tying};

impl Story {
    /// Makes or breaks a Tie or a status as an effect would. It lasts as if from the story's start at the earliest.
    pub fn set_tie(&mut self, link: Link, holds: bool) {
        let definition = &self.program.world().traits[link.trait_id];
        self.run.apply_tying(Tying::new(link, holds, definition, self.run.now().max(0)), None);
    }
}

impl StoryState {
    pub(super) fn apply_tying(&mut self, tying: Tying, during: Option<EventId>) {
        let (State { facts, history, .. }, record) = (&mut *self.state, &mut self.record);
        facts.ties.apply(tying, |change| {
            if record.narrates() {
                record.changed(during, change, history);
            }
        });
    }

    #[inline]
    pub(super) fn expire_ties(&mut self) {
        while self.state.facts.ties.next_expiry().is_some_and(|minute| minute <= self.now())
            && let Some(change) = self.state.facts.ties.expire_next()
        {
            self.record.note(|| Note::RanOut(change));
            if self.record.narrates() {
                self.record.add_change(None, change, &self.state.history);
            }
        }
    }
}
