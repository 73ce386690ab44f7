//! The search for the clearest path from one place to every other.
//!
//! A path rises out of whatever holds its start, may cross connectors, and sinks into whatever holds
//! its end. It never rises again after sinking, unless it has crossed a connector in between, and so
//! a thing that is in two places does not join them. Only the rising and crossing is searched.
//! Sinking is looked up from the far end, so the things that nobody asks about cost nothing.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{SenseId, Space, Spot};
use crate::ids::{PropId, StageId};
use crate::state::Passes;
use crate::world::{Level, PropKind};

/// What is to get along a path.
#[derive(Clone, Copy)]
pub(crate) enum Probe {
    Sense(SenseId),
    /// A thing of this bulk.
    Bulk(u32),
}

/// What a search keeps of the paths to a place.
pub(crate) trait PathValue: Clone + PartialEq {
    fn none() -> Self;
    fn clear() -> Self;
    fn through(prop: PropId, passes: Passes, probe: Probe) -> Self;
    fn then(&self, next: &Self) -> Self;
    /// Takes in another path to the same place, and says whether that was any gain.
    fn improve(&mut self, other: &Self) -> bool;
}

impl PathValue for Passes {
    fn none() -> Self {
        Self::default()
    }

    fn clear() -> Self {
        Self { transparent: u32::MAX, ..Self::default() }
    }

    fn through(_: PropId, passes: Passes, _: Probe) -> Self {
        passes
    }

    #[inline]
    fn then(&self, next: &Self) -> Self {
        Self {
            transparent: self.transparent & next.transparent,
            distant: self.transparent & next.distant | self.distant & next.transparent,
            obscured: self.transparent & next.obscured | self.obscured & next.transparent,
        }
    }

    #[inline]
    fn improve(&mut self, other: &Self) -> bool {
        let before = *self;
        self.transparent |= other.transparent;
        self.distant = (self.distant | other.distant) & !self.transparent;
        self.obscured = (self.obscured | other.obscured) & !(self.transparent | self.distant);
        *self != before
    }
}

/// One sense's best path, even if that is opaque, and what it goes through. It serves to explain.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct TracedPath {
    pub exists: bool,
    pub level: Level,
    pub through: SmallVec<[(PropId, Level); 4]>,
}

impl TracedPath {
    /// The less, the better.
    pub fn rank(&self) -> (bool, Level, usize, usize) {
        let hindrances = self.through.iter().filter(|(_, level)| *level != Level::Transparent);
        (!self.exists, self.level, hindrances.count(), self.through.len())
    }

    /// What hinders it most, and how much.
    pub fn worst_obstacle(&self) -> Option<(PropId, Level)> {
        self.through.iter().copied().max_by_key(|&(_, level)| level)
    }
}

impl PathValue for TracedPath {
    fn none() -> Self {
        Self { exists: false, level: Level::Opaque, through: SmallVec::new() }
    }

    fn clear() -> Self {
        Self { exists: true, level: Level::Transparent, through: SmallVec::new() }
    }

    fn through(prop: PropId, passes: Passes, probe: Probe) -> Self {
        let level =
            passes.level(if let Probe::Sense(sense) = probe { sense } else { SenseId::TOUCH });
        Self { exists: true, level, through: [(prop, level)].into_iter().collect() }
    }

    fn then(&self, next: &Self) -> Self {
        let level = match (self.level, next.level) {
            _ if !(self.exists && next.exists) => return Self::none(),
            (Level::Transparent, level) | (level, Level::Transparent) => level,
            _ => Level::Opaque,
        };
        let through = self.through.iter().chain(&next.through).copied().collect();
        Self { exists: true, level, through }
    }

    fn improve(&mut self, other: &Self) -> bool {
        let is_better = other.rank() < self.rank();
        if is_better {
            self.clone_from(other);
        }
        is_better
    }
}

/// The paths from one place.
pub(crate) struct Spread<'a, W> {
    space: Space<'a>,
    probe: Probe,
    /// By Stage, Door and Actor, the paths that end by rising or crossing.
    reached: Vec<W>,
    /// The same for Props, of which a search reaches few.
    reached_props: FxHashMap<PropId, W>,
}

impl<'a> Space<'a> {
    /// What a container's walls, or a connector, let through.
    #[inline]
    fn crossing<W: PathValue>(self, prop: PropId, probe: Probe) -> W {
        let fixture = self.fixture(prop);
        let passes = match probe {
            _ if !self.facts.props[prop].in_play => Passes::none(),
            Probe::Bulk(_) if fixture.kind == PropKind::Connector => Passes::none(),
            _ if self.is_open(prop) => Passes::clear(),
            Probe::Sense(_) => fixture.passes,
            Probe::Bulk(bulk) if bulk.max(1) <= fixture.gap => Passes::clear(),
            Probe::Bulk(_) => Passes::none(),
        };
        W::through(prop, passes, probe)
    }

    #[inline]
    fn encloses(self, prop: PropId) -> bool {
        (self.fixture(prop).kind == PropKind::Container && !self.is_open(prop))
            || !self.facts.props[prop].in_play
    }

    /// Climbs through the walls of whatever is closed.
    #[inline]
    fn rise<W: PathValue>(self, from: (Spot, W), probe: Probe, visit: impl FnMut(Spot, &W)) {
        let leave = |prop, way: W| match self.encloses(prop) {
            true => way.then(&self.crossing(prop, probe)),
            false => way,
        };
        self.climb(from, leave, visit);
    }

    /// Where a search keeps its paths to a place, unless that is a Prop.
    #[inline]
    fn position(self, spot: Spot) -> Result<usize, PropId> {
        let stages = self.facts.stages.len();
        match spot {
            Spot::Stage(stage) => Ok(stage.index()),
            Spot::Outside(stage) => Ok(stages + stage.index()),
            Spot::Actor(actor) => Ok(2 * stages + actor.index()),
            Spot::Prop(prop) => Err(prop),
        }
    }

    pub(super) fn spread<W: PathValue>(self, from: Spot, probe: Probe) -> Spread<'a, W> {
        let reached = vec![W::none(); 2 * self.facts.stages.len() + self.facts.actors.len()];
        let mut spread =
            Spread { space: self, probe, reached, reached_props: FxHashMap::default() };
        let mut queue = StageQueue::default();
        spread.enter(from, W::clear(), &mut queue);
        let links = &self.layout.links;
        while let Some(stage) = queue.take_next() {
            let first = links.partition_point(|&(it, ..)| it < stage);
            for &(_, connector, end) in links[first..].iter().take_while(|it| it.0 == stage) {
                let way = spread.at(end).then(&self.crossing(connector, probe));
                for &other in self.places(connector).iter().filter(|&&other| other != end) {
                    spread.enter(other, way.clone(), &mut queue);
                }
            }
        }
        spread
    }

    /// The paths of all the senses at once.
    pub(crate) fn spread_senses(self, from: Spot) -> Spread<'a, Passes> {
        self.spread(from, Probe::Sense(SenseId::SIGHT))
    }
}

/// The Stages whose connectors must be crossed again, because a better path has reached them.
#[derive(Default)]
struct StageQueue {
    stages: SmallVec<[StageId; 32]>,
    taken: usize,
}

impl StageQueue {
    fn add(&mut self, stage: StageId) {
        if !self.stages[self.taken..].contains(&stage) {
            self.stages.push(stage);
        }
    }

    fn take_next(&mut self) -> Option<StageId> {
        let stage = *self.stages.get(self.taken)?;
        self.taken += 1;
        Some(stage)
    }
}

impl<W: PathValue> Spread<'_, W> {
    #[inline]
    fn reached(&self, spot: Spot) -> Option<&W> {
        match self.space.position(spot) {
            Ok(position) => Some(&self.reached[position]),
            Err(prop) => self.reached_props.get(&prop),
        }
    }

    #[inline]
    fn improve(&mut self, spot: Spot, way: &W) -> bool {
        match self.space.position(spot) {
            Ok(position) => self.reached[position].improve(way),
            Err(prop) => self.reached_props.entry(prop).or_insert_with(W::none).improve(way),
        }
    }

    #[inline]
    fn enter(&mut self, spot: Spot, way: W, queue: &mut StageQueue) {
        let space = self.space;
        if spot == Spot::NOWHERE || !self.improve(spot, &way) {
            return;
        }
        space.rise((spot, way), self.probe, |spot, way| {
            if spot != Spot::NOWHERE {
                self.improve(spot, way);
            }
            if let Some(stage) = spot.ground() {
                queue.add(stage);
            }
        });
    }

    /// The best path into a place.
    #[inline]
    pub fn at(&self, spot: Spot) -> W {
        let mut best = W::none();
        self.space.rise((spot, W::clear()), self.probe, |spot, inward| {
            if let Some(way) = self.reached(spot) {
                best.improve(&way.then(inward));
            }
        });
        best
    }

    /// The best path to a Prop itself, from around it or from within.
    pub fn to(&self, prop: PropId) -> W {
        if !self.space.facts.props[prop].in_play {
            return W::none();
        }
        let mut best = self.reached_props.get(&prop).cloned().unwrap_or_else(W::none);
        for &place in self.space.places(prop) {
            best.improve(&self.at(place));
        }
        best
    }
}
