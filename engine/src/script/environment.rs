//! The part of a compiled world that scripts can see.

use std::borrow::Cow;
use std::sync::Arc;

use super::{FunctionBody, Script, ThingRange};
use crate::belief::BeliefRules;
use crate::clock::{Clock, Minute};
use crate::ids::{ActorId, StageId, TraitId, VerbId};
use crate::names::normal_form;
use crate::numbers::Precision;
use crate::state::{Facts, Sentence};
use crate::value::{Failure, Outcome, Value};
use crate::world::{Actor, NOWHERE, Stage, Trait, Travel, Verb, World};

/// A world's things by id, and all else that is the same in each of its stories.
/// A [`Program`](crate::Program) dereferences to one.
#[derive(Debug)]
pub struct Environment {
    pub(crate) world: Arc<World>,
    pub(crate) start: Arc<Facts>,
    pub(crate) clock: Clock,
    /// Minutes of travel, as a square matrix of Stages.
    pub(crate) distances: Arc<[u32]>,
    pub(crate) functions: Vec<FunctionBody>,
    /// By Trait.
    pub(crate) trait_bearers: Vec<ThingRange>,
    pub(crate) verb_table: Vec<VerbInfo>,
    /// The minutes that arriving takes beyond the distance, if anyone can travel.
    pub(crate) arrival_minutes: Option<u32>,
    pub(crate) belief: BeliefRules,
    pub(crate) credence: Option<Script>,
}

/// What it takes to place a Verb's deeds, and to look ahead to one.
#[derive(Debug)]
pub(crate) struct VerbInfo {
    /// The first Actor socket, and the first Stage socket.
    pub object: Option<usize>,
    pub destination: Option<usize>,
    pub travel: Travel,
    /// Its expected effects if it has any, and otherwise its Consequences.
    pub expected: Arc<[Script]>,
}

impl Environment {
    /// The world as the author wrote it.
    pub fn world(&self) -> &Arc<World> {
        &self.world
    }

    /// Converts between minutes and times of day.
    pub fn clock(&self) -> Clock {
        self.clock
    }

    /// A moment's time of day as the player reads it: `11:50 pm`, or outside English, `23:50`.
    pub fn time_of_day(&self, minute: Minute) -> String {
        let time = self.clock.time_at(minute);
        if self.world.presentation.english { time.to_string() } else { time.digital() }
    }

    /// A moment with its day, where that must be given: `9:00 am on day 2`, or outside English,
    /// `09:00 (+2)`.
    pub(crate) fn moment(&self, minute: Minute) -> String {
        match self.clock.explicit_day(minute) {
            _ if self.world.presentation.is_in_english() => self.clock.word(minute),
            _ if self.clock.start.is_none() => format!("{minute} min"),
            None => self.time_of_day(minute),
            Some(day) => format!("{} ({day:+})", self.time_of_day(minute)),
        }
    }

    /// Whether it has a credence, or any script that makes a claim or asks about belief.
    pub fn uses_belief(&self) -> bool {
        self.belief.in_use
    }

    pub(crate) fn precision(&self) -> Precision {
        self.world.settings.precision()
    }

    /// The facts before the first minute, apart from the variables' first values.
    pub fn start(&self) -> &Facts {
        &self.start
    }

    /// An Actor as the author wrote her.
    pub fn actor(&self, actor: ActorId) -> &Actor {
        actor.index().checked_sub(1).map_or(&self.world.fate, |index| &self.world.actors[index])
    }

    /// A Stage other than Nowhere.
    pub fn stage(&self, stage: StageId) -> Option<&Stage> {
        Some(&self.world.stages[stage.index().checked_sub(1)?])
    }

    /// A Verb as the author wrote it.
    pub fn verb(&self, verb: VerbId) -> &Verb {
        &self.world.verbs[verb]
    }

    /// All the Traits, with their ids.
    pub fn traits(&self) -> impl Iterator<Item = (TraitId, &Trait)> {
        self.world.traits.iter().enumerate().map(|(index, it)| (TraitId::new(index), &**it))
    }

    /// Minutes of travel.
    pub fn distance(&self, from: StageId, to: StageId) -> u32 {
        self.distances[from.index() * self.start.stages.len() + to.index()]
    }

    /// What a word is called. An Event goes by its place in the history: `Event 3`.
    /// Only a story can spell out a claim: see [`Story::name`](crate::Story::name).
    pub fn name(&self, word: impl Into<Value>) -> Cow<'_, str> {
        match word.into() {
            Value::Stage(StageId::NOWHERE) => NOWHERE.into(),
            Value::Event(claim) if claim.is_claim() => "a claim".into(),
            Value::Event(event) => format!("Event {}", event.index() + 1).into(),
            Value::Plan(_) | Value::Draft => "the Plan".into(),
            word => word.item().and_then(|item| self.world.name_of(item)).unwrap_or("none").into(),
        }
    }

    /// A deed's object: the word in its first Actor socket.
    #[inline]
    pub fn object(&self, sentence: &Sentence) -> Option<ActorId> {
        sentence.word(self.verb_table[sentence.verb].object?).actor().ok()
    }

    /// The word in a deed's first Stage socket.
    pub fn destination(&self, sentence: &Sentence) -> Option<StageId> {
        sentence.word(self.verb_table[sentence.verb].destination?).stage().ok()
    }

    /// Where a deed would happen now. Fate's happen where their object is.
    #[inline(always)]
    pub fn venue(&self, facts: &Facts, sentence: &Sentence) -> StageId {
        let host = if sentence.subject == ActorId::FATE { self.object(sentence) } else { None };
        let arrives = self.verb_table[sentence.verb].travel == Travel::Arrives;
        let destination = arrives.then(|| self.destination(sentence)).flatten();
        destination.unwrap_or(facts.actors[host.unwrap_or(sentence.subject)].stage)
    }

    pub(crate) fn text_trait(&self, bearer: Value, trait_id: TraitId) -> Outcome<&str> {
        Ok(self.own_text(bearer, trait_id)?.unwrap_or(&self.world.traits[trait_id].default_text))
    }

    /// The value that a thing is given for a text Trait, unless it is blank.
    pub(crate) fn own_text(&self, bearer: Value, trait_id: TraitId) -> Outcome<Option<&str>> {
        let texts = match bearer {
            Value::Actor(actor) => Some(&self.actor(actor).texts),
            Value::Prop(prop) => Some(&self.world.props[prop].texts),
            Value::Stage(stage) => self.stage(stage).map(|stage| &stage.texts),
            _ => return Err(Failure::NoValue),
        };
        let name = normal_form(&self.world.traits[trait_id].name);
        let mut texts = texts.into_iter().flatten();
        let own = texts.find(|(key, _)| normal_form(key) == name);
        Ok(own.map(|(_, text)| text.as_str()).filter(|text| !text.is_empty()))
    }
}
