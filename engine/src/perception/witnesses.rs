//! Who perceives an Event, how much of it, and through what.

use std::cmp::Reverse;

use super::paths::{PathValue, Probe, TracedPath};
use super::{Grasp, Percept, SenseId, Space, Spot, detail};
use crate::ids::{ActorId, PropId, StageId, VerbId};
use crate::state::{Facts, Passes, Sentence};
use crate::world::{Level, Size};

/// Beyond this many walls and windows, the reason that she noticed nothing is that she was elsewhere.
const NEARBY: usize = 3;

/// What kept an Event from someone who was near it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barrier {
    /// A closed container, door or connector.
    Closed(PropId),
    /// It was too small, or too much hindered, to get through this.
    Faint(PropId),
}

impl Space<'_> {
    /// Where a deed that is done on a Stage comes from. Fate's come from their object.
    pub(crate) fn origin(
        self,
        sentence: &Sentence,
        object: Option<ActorId>,
        stage: StageId,
    ) -> Spot {
        let host = object.filter(|_| sentence.subject == ActorId::FATE);
        self.spot_on(host.unwrap_or(sentence.subject), stage)
    }

    /// The most that an Actor gets of a deed by any one sense.
    pub(crate) fn percept(
        self,
        sentence: &Sentence,
        object: Option<ActorId>,
        actor: ActorId,
        passes: Passes,
    ) -> Option<Percept> {
        let fixtures = &self.layout.fixtures;
        let knows_who = |sense: SenseId| {
            !matches!(sense, SenseId::SOUND | SenseId::SMELL)
                || sentence.subject == ActorId::FATE
                || passes.level(SenseId::SIGHT) == Level::Transparent
                || (fixtures.signatures[sentence.subject].contains(&sense)
                    && self.has_seen(actor, sentence.subject.into()))
        };
        let percepts = fixtures.showings[sentence.verb].iter().filter_map(|&(sense, size)| {
            let level = passes.level(sense);
            let grasp = match detail(size, level)? {
                _ if sense.needs_contact() && object != Some(actor) => return None,
                false => Grasp::Vague,
                true if knows_who(sense) => Grasp::Whole,
                true => Grasp::Anonymous,
            };
            Some(Percept { sense, level, grasp })
        });
        percepts.min_by_key(|it| (Reverse(it.grasp), it.level))
    }

    /// Whether an Actor would hear a Verb's words, if its Subject stood on a Stage.
    pub(crate) fn is_within_earshot(
        self,
        sentence: &Sentence,
        stage: StageId,
        hearer: ActorId,
    ) -> bool {
        let mut showing = self.layout.fixtures.showings[sentence.verb].iter();
        let size = showing.find(|it| it.0 == SenseId::SOUND).map_or(Size::Medium, |it| it.1);
        let state = &self.facts.actors[hearer];
        state.is_able() && state.spying.is_none() && {
            let passes =
                self.spread_senses(self.spot_on(sentence.subject, stage)).at(Spot::Actor(hearer));
            detail(size, passes.level(SenseId::SOUND)) == Some(true)
        }
    }

    fn trace_path(self, origin: Spot, actor: ActorId, sense: SenseId) -> TracedPath {
        self.spread::<TracedPath>(origin, Probe::Sense(sense)).at(Spot::Actor(actor))
    }

    /// What a sense goes through on its way to an Actor, if it gets there.
    pub(crate) fn path(self, origin: Spot, actor: ActorId, sense: SenseId) -> Vec<PropId> {
        let path = self.trace_path(origin, actor, sense);
        let through = path.through.iter().filter(|_| path.level != Level::Opaque);
        through.map(|&(prop, _)| self.named_for(prop)).collect()
    }

    /// What keeps a Verb that is done on a Stage from an Actor, if it is anything but distance.
    pub(crate) fn barrier(
        self,
        (origin, stage): (Spot, StageId),
        verb: VerbId,
        actor: ActorId,
    ) -> Option<Barrier> {
        let fixtures = &self.layout.fixtures;
        let paths = fixtures.showings[verb].iter().map(|it| self.trace_path(origin, actor, it.0));
        let nearby = paths.filter(|it| it.through.len() <= NEARBY).min_by_key(TracedPath::rank);
        match nearby.and_then(|path| path.worst_obstacle()) {
            Some((_, Level::Transparent)) => None,
            Some((prop, Level::Opaque)) => Some(Barrier::Closed(self.named_for(prop))),
            Some((prop, _)) => Some(Barrier::Faint(self.named_for(prop))),
            None => {
                let is_outside = self.spot_of(actor) == Spot::Outside(stage);
                let passages = fixtures.passages[self.facts.actors[actor].stage].iter();
                let doors = passages.filter(|it| it.to == stage).map(|it| it.side);
                let mut doors = doors.chain(fixtures.own_doors[stage].filter(|_| is_outside));
                doors.find(|&door| !self.is_open(door)).map(Barrier::Closed)
            }
        }
    }
}

impl Facts {
    /// Works out how the senses carry from a place to each Actor. With `again`, those who are
    /// still where they were keep what reached them before.
    pub(crate) fn update_exposure(&mut self, origin: Spot, again: bool) {
        let Some(layout) = &mut self.layout else { return };
        let mut exposure = std::mem::take(&mut layout.exposure);
        exposure.resize(self.actors.len(), Default::default());
        if let Some(space) = self.space() {
            let spread = space.spread_senses(origin);
            for actor in self.cast() {
                let (stage, mut passes) = (self.actors[actor].stage, spread.at(Spot::Actor(actor)));
                if again && exposure[actor].0 == stage {
                    passes.improve(&exposure[actor].1);
                }
                exposure[actor] = (stage, passes);
            }
        }
        if let Some(layout) = &mut self.layout {
            layout.exposure = exposure;
        }
    }
}
