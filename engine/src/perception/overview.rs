//! A whole world's containment and joins, as lists for an author's views.

use super::Spot;
use crate::ids::{PropId, StageId};
use crate::state::{Facts, Passage};

/// One line of the tree of what is in what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Nested {
    /// The Stage, Prop or Actor on this line.
    pub thing: Spot,
    /// What holds it here. A Stage has nothing around it.
    pub holder: Option<Spot>,
    /// How many holders it lies within.
    pub depth: usize,
}

/// A passage or a connector, where it joins two Stages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    /// The passage or connector.
    pub prop: PropId,
    /// The Stages that it joins.
    pub stages: [StageId; 2],
}

impl Facts {
    /// Where a Prop is, whether or not the world uses senses.
    fn places_of(&self, prop: PropId) -> Vec<Spot> {
        let state = &self.props[prop];
        match self.space().map(|space| space.places(prop)) {
            None => vec![state.carrier.map_or(Spot::Stage(state.stage), Spot::Actor)],
            Some([]) => vec![Spot::NOWHERE],
            Some(places) => places.to_vec(),
        }
    }

    /// Each Stage and then Nowhere, each followed by all that it holds. A thing that is in several
    /// places is listed in each, and what it holds in the first.
    pub fn containment(&self) -> Vec<Nested> {
        let position = |spot: Spot| self.thing(spot.word()).map_or(0, |thing| thing.index());
        let mut contents =
            vec![Vec::new(); self.actors.len() + self.props.len() + self.stages.len()];
        for actor in self.cast() {
            let seat = self.space().and_then(|space| space.layout.seats[actor]);
            let place = seat.map_or(Spot::Stage(self.actors[actor].stage), Spot::Prop);
            contents[position(place)].push(Spot::Actor(actor));
        }
        for prop in PropId::up_to(self.props.len()) {
            let mut places = self.places_of(prop);
            if places.len() > 1 {
                places.retain(|place| !matches!(place, Spot::Outside(_)));
            }
            places.into_iter().for_each(|place| contents[position(place)].push(Spot::Prop(prop)));
        }
        let stages = self.places().chain([StageId::NOWHERE]);
        let mut pending: Vec<_> = stages
            .map(|stage| Nested { thing: Spot::Stage(stage), holder: None, depth: 0 })
            .collect();
        pending.reverse();
        let mut lines = Vec::new();
        while let Some(line) = pending.pop() {
            let (holder, depth) = (Some(line.thing), line.depth + 1);
            let inner = std::mem::take(&mut contents[position(line.thing)]).into_iter().rev();
            pending.extend(inner.map(|thing| Nested { thing, holder, depth }));
            lines.push(line);
        }
        lines
    }

    /// The passages, and then the connectors that are not part of one.
    pub fn links(&self) -> Vec<Link> {
        let Some(space) = self.space() else { return Vec::new() };
        let fixtures = &space.layout.fixtures;
        let mut links = Vec::new();
        for from in self.places() {
            let passages = fixtures.passages[from].iter().filter(|it| from < it.to);
            let link =
                |it: &Passage| Link { prop: space.fixture(it.side).latch, stages: [from, it.to] };
            links.extend(passages.map(link));
        }
        for &prop in fixtures.connectors.iter().filter(|&&it| space.fixture(it).latch == it) {
            let ends =
                space.layout.links.iter().filter(|it| it.1 == prop && it.0 != StageId::NOWHERE);
            let mut stages: Vec<_> = ends.map(|it| it.0).collect();
            stages.dedup();
            links.extend(stages.iter().skip(1).map(|&far| Link { prop, stages: [stages[0], far] }));
        }
        links
    }
}
