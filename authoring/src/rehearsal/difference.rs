//! What an edit changed in a story.

use greenroom_engine::ids::{EventId, VariableId};
use greenroom_engine::state::{Cell, Change, Event, Link};
use greenroom_engine::value::Value;
use greenroom_engine::world::{ItemKind, Scenario, WordKind};
use greenroom_engine::{NamedChoice, Program, Story};
use indexmap::IndexMap;

use super::{Recording, StopReason};
use crate::explanation::{Voice, apart_from, conclusion};

/// The first Event that differs between two recordings. One of them may have no Event there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub event: EventId,
    pub before: String,
    pub after: String,
    /// The Events are all the same, and this is the first to leave a feeling or another value different.
    pub is_of_values: bool,
}

/// Maps ids from before an edit to those after it, allowing for renaming and reordering.
pub(super) struct IdMap<'p> {
    pub old: &'p Program,
    pub new: &'p Program,
}

impl IdMap<'_> {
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
        for choice in &mut scenario.choices {
            if let Some(line) = self.reworded_line(choice) {
                choice.line = Some(line.into());
            }
        }
        scenario.for_each_name(self.old.world(), |kind, name| self.rename(kind, name));
    }

    /// The new name of a conversation's choice, if a new text stands where its own did.
    fn reworded_line(&self, choice: &NamedChoice) -> Option<&str> {
        let (name, verb) =
            (choice.line.as_ref()?, self.old.word(WordKind::Verb, choice.verb.as_ref()?)?);
        let (old, new) = (verb.verb().ok()?, self.word(verb)?.verb().ok()?);
        let line = self.old.find_line(old, name)?;
        let position = self.old.choices_of(old).position(|it| it == line)?;
        let reworded = self.new.line_name(self.new.choices_of(new).nth(position)?);
        let is_reworded = self.old.choices_of(old).count() == self.new.choices_of(new).count()
            && self.new.find_line(new, name).is_none()
            && self.old.find_line(old, reworded).is_none();
        is_reworded.then_some(reworded)
    }

    fn variable(&self, old: VariableId) -> Option<VariableId> {
        let (before, after) = (&self.old.world().variables, &self.new.world().variables);
        let namesake = self.new.find(ItemKind::Variable, &before[old].name);
        let renamed = (before.len() == after.len()).then_some(old);
        namesake.map(|item| VariableId::new(item.index)).or(renamed)
    }

    fn cell(&self, old: Cell) -> Option<Cell> {
        let actor = |it| self.word(Value::Actor(it))?.actor().ok();
        let prop = |it| self.word(Value::Prop(it))?.prop().ok();
        let stage = |it| self.word(Value::Stage(it))?.stage().ok();
        let trait_id = |it| self.word(Value::Trait(it))?.trait_id().ok();
        let thing = |it| self.new.start().thing(self.word(self.old.start().word(it))?).ok();
        Some(match old {
            Cell::Trait(of, it) => Cell::Trait(thing(of)?, trait_id(it)?),
            Cell::View(who, of, it) => Cell::View(actor(who)?, thing(of)?, trait_id(it)?),
            Cell::Confidence(who, of, it) => {
                Cell::Confidence(actor(who)?, thing(of)?, trait_id(it)?)
            }
            Cell::Knows(who, of) => Cell::Knows(actor(who)?, thing(of)?),
            Cell::Homey(who, at) => Cell::Homey(actor(who)?, stage(at)?),
            Cell::Variable(it) => Cell::Variable(self.variable(it)?),
            Cell::Actor(who, field) => Cell::Actor(actor(who)?, field),
            Cell::Prop(it, field) => Cell::Prop(prop(it)?, field),
            Cell::IsIn(it, place) => Cell::IsIn(prop(it)?, thing(place)?),
            Cell::Door(of) => Cell::Door(stage(of)?),
            Cell::StageOwner(of) => Cell::StageOwner(stage(of)?),
            Cell::Tie(it) => Cell::Tie(Link {
                holder: thing(it.holder)?,
                trait_id: trait_id(it.trait_id)?,
                to: thing(it.to)?,
            }),
        })
    }

    /// The first cell that two sets of changes leave different, and what each did to it.
    fn first_difference(&self, old: &Changes, new: &Changes) -> Option<[Option<Change>; 2]> {
        let mut unmatched = new.clone();
        for change in old.values() {
            let now = self.cell(change.cell).and_then(|cell| unmatched.swap_remove(&cell));
            let afters = self.word(change.after).zip(now.map(|it| it.after));
            if !afters.is_some_and(|(was, now)| look_alike(was, now)) {
                return Some([Some(*change), now]);
            }
        }
        let added = new.values().find(|change| unmatched.contains_key(&change.cell))?;
        Some([None, Some(*added)])
    }

    fn is_same_sentence(&self, stories: [&Story; 2], old: &Event, new: &Event) -> bool {
        let words = |Event { sentence: it, .. }: &Event| {
            [it.subject.into(), it.verb.into()].into_iter().chain(it.words.clone())
        };
        // A claim's id changes with the positions of its words, so claims go by name.
        let is_same = |(was, is): (Value, Value)| match was {
            Value::Event(claim) if claim.is_claim() => {
                let (mut name, world) = (stories[0].name(was).into_owned(), self.old.world());
                world.visit_word(WordKind::Event, &mut name, &mut |kind, it| self.rename(kind, it));
                name == stories[1].name(is)
            }
            _ => self.word(was) == Some(is),
        };
        // A choice that is being reworded keeps its step, and one that is moved keeps its name.
        let is_same_line = match (old.line(), new.line()) {
            (Some(was), Some(is)) => {
                let (before, after) = (self.old.line_name(was), self.new.line_name(is));
                let is_reworded = || {
                    was.step() == is.step()
                        && self.new.find_line(is.verb(), before).is_none()
                        && self.old.find_line(was.verb(), after).is_none()
                };
                before == after || is_reworded()
            }
            (was, is) => was.is_none() && is.is_none(),
        };
        is_same_line
            && words(old).count() == words(new).count()
            && words(old).zip(words(new)).all(is_same)
    }
}

impl Difference {
    /// Compares two recordings as far as both have been played.
    pub fn between(before: &Recording, after: &Recording) -> Option<Self> {
        let (old, new) = (before.story(), after.story());
        let ids = IdMap { old: old.program(), new: new.program() };
        let stories = [old, new];
        let differs = |(old, new): (&Event, &Event)| {
            old.sentence.minute != new.sentence.minute
                || ids.word(old.stage.into()) != Some(new.stage.into())
                || !ids.is_same_sentence(stories, old, new)
        };
        let (old_events, new_events) = (old.history().events(), new.history().events());
        let shared = old_events.len().min(new_events.len());
        let first = old_events.iter().zip(new_events).position(differs);
        let event = EventId::new(first.unwrap_or(shared));
        let is_same_sentence =
            first.is_some_and(|at| ids.is_same_sentence(stories, &old_events[at], &new_events[at]));
        let descriptions =
            [before, after].map(|recording| describe_event(recording, event, is_same_sentence));
        match descriptions {
            [Some(before), Some(after)] if first.is_some() || before != after => {
                Some(Self { event, before, after, is_of_values: false })
            }
            _ => Self::of_values(&ids, [before, after], shared),
        }
    }

    /// Compares what two recordings with the same Events did to feelings and other values.
    fn of_values(ids: &IdMap, [old, new]: [&Recording; 2], events: usize) -> Option<Self> {
        let end = |recording: &Recording, other: &Recording| {
            recording.find(other.reach()).unwrap_or(recording.end())
        };
        let (old_end, new_end) = (end(old, new), end(new, old));
        (0..events.max(1)).find_map(|event| {
            let was = net_changes(old.changes_from(event, old_end));
            let [was, now] =
                ids.first_difference(&was, &net_changes(new.changes_from(event, new_end)))?;
            let (before, after) = match (was, now) {
                (Some(was), Some(now)) => {
                    (outcome(old, was, Some(now)), outcome(new, now, Some(was)))
                }
                (Some(was), None) => (outcome(old, was, None), no_change(old, was)),
                (None, Some(now)) => (no_change(new, now), outcome(new, now, None)),
                (None, None) => return None,
            };
            Some(Self { event: EventId::new(event), before, after, is_of_values: true })
        })
    }
}

/// "Edith's Fearful_Angry becomes 0.45", with enough decimals to tell it from another outcome.
fn outcome(recording: &Recording, change: Change, other: Option<Change>) -> String {
    let (voice, Change { cell, before, after }) = (Voice::new(recording.story()), change);
    match (after, other.map_or(before, |it| it.after)) {
        (Value::Number(value), Value::Number(other)) => {
            format!("{} becomes {}.", voice.cell(cell), apart_from(value, other))
        }
        _ => format!("{}.", voice.change(change)),
    }
}

fn no_change(recording: &Recording, change: Change) -> String {
    format!("{} does not change.", Voice::new(recording.story()).cell(change.cell))
}

/// Whether two values are equal, or are numbers so close that they print the same.
fn look_alike(one: Value, other: Value) -> bool {
    match (one, other) {
        (Value::Number(one), Value::Number(other)) if one != other => {
            (one - other).abs() < 0.001 && apart_from(one, other) == apart_from(other, one)
        }
        _ => one == other,
    }
}

type Changes = IndexMap<Cell, Change>;

/// The net change to each cell, so that the order of the Actors' turns does not matter.
fn net_changes(changes: impl Iterator<Item = Change>) -> Changes {
    let mut sums = Changes::new();
    for change in changes {
        sums.entry(change.cell).or_insert(change).after = change.after;
    }
    sums.retain(|_, sum| !look_alike(sum.before, sum.after));
    sums
}

/// Describes a recording's Event, or why it stopped short of it. None if it is not played that far.
fn describe_event(recording: &Recording, event: EventId, with_setting: bool) -> Option<String> {
    let story = recording.story();
    let Some(Event { sentence, stage, .. }) = story.history().events().get(event.index()) else {
        return match recording.halt()? {
            StopReason::Over => conclusion(story).map(|line| line.to_string()),
            StopReason::Asking => Some("The player is asked to choose.".into()),
            StopReason::Refused => Some("The player's choice is not on offer.".into()),
        };
    };
    let voice = Voice::new(story);
    let setting = format!(", at {} in {}", voice.time(sentence.minute), story.name(*stage));
    let setting = if with_setting { &setting } else { "" };
    let line = story.history()[event].line().map(|line| story.program().line_title(line));
    let line = line.map(|line| format!(": “{line}”")).unwrap_or_default();
    Some(format!("{}{line}{setting}.", voice.sentence(sentence)))
}
