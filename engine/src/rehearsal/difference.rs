//! What an edit changed in a story.

use super::{Halt, Take};
use crate::Program;
use crate::account::{Voice, conclusion};
use crate::ids::EventId;
use crate::scenario::Scenario;
use crate::script::Value;
use crate::state::Event;
use crate::world::WordKind;

/// The first Event that differs between two tellings. One of them may have no Event there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub event: EventId,
    pub before: String,
    pub after: String,
}

/// Finds the things of a world again after an edit, which may have renamed or reordered them.
pub(super) struct Kinship<'p> {
    pub old: &'p Program,
    pub new: &'p Program,
}

impl Kinship<'_> {
    pub fn word(&self, old: Value) -> Option<Value> {
        let (Some(kind), Some(item)) = (old.word_kind(), old.item()) else { return Some(old) };
        let (before, after) = (self.old.world(), self.new.world());
        if before.name_of(item) == after.name_of(item) {
            return Some(old);
        }
        self.new.word(kind, &self.old.name(old)).or_else(|| {
            let is_new_name = self.old.word(kind, after.name_of(item)?).is_none();
            (is_new_name && before.count(item.kind) == after.count(item.kind)).then_some(old)
        })
    }

    pub fn rename(&self, kind: WordKind, name: &mut String) {
        if let Some(word) = self.old.word(kind, name).and_then(|old| self.word(old)) {
            *name = self.new.name(word).into();
        }
    }

    pub fn follow(&self, scenario: &mut Scenario) {
        scenario.for_each_name(self.old.world(), |kind, name| self.rename(kind, name));
    }

    fn is_same_deed(&self, old: &Event, new: &Event) -> bool {
        let words = |Event { deed, .. }: &Event| {
            [deed.subject.into(), deed.verb.into()].into_iter().chain(deed.words.clone())
        };
        words(old).map(|word| self.word(word)).eq(words(new).map(Some))
    }
}

impl Difference {
    /// Compares two takes as far as both have been played.
    pub fn between(before: &Take, after: &Take) -> Option<Self> {
        let (old, new) = (before.story(), after.story());
        let kinship = Kinship { old: old.program(), new: new.program() };
        let differs = |(old, new): (&Event, &Event)| {
            old.deed.minute != new.deed.minute
                || kinship.word(old.stage.into()) != Some(new.stage.into())
                || !kinship.is_same_deed(old, new)
        };
        let (old_events, new_events) = (old.history().events(), new.history().events());
        let shared = old_events.len().min(new_events.len());
        let first = old_events.iter().zip(new_events).position(differs);
        let event = EventId::new(first.unwrap_or(shared));
        let is_same_deed =
            first.is_some_and(|at| kinship.is_same_deed(&old_events[at], &new_events[at]));
        let [before, after] = [before, after].map(|take| tell(take, event, is_same_deed));
        Some(Self { event, before: before?, after: after? })
            .filter(|it| first.is_some() || it.before != it.after)
    }
}

/// What a take has in an Event's place, if it has been played that far.
fn tell(take: &Take, event: EventId, with_setting: bool) -> Option<String> {
    let story = take.story();
    let Some(Event { deed, stage, .. }) = story.history().events().get(event.index()) else {
        return match take.halt()? {
            Halt::Over => conclusion(story).map(|line| line.to_string()),
            Halt::Asking => Some("The player is asked to choose.".into()),
            Halt::Refused => Some("The player's choice is not on offer.".into()),
        };
    };
    let setting = format!(", at minute {} in {}", deed.minute, story.program().name(*stage));
    Some(format!("{}{}.", Voice::new(story).deed(deed), if with_setting { &setting } else { "" }))
}
