//! The way to an inner Stage, or out of one.

use super::handling::Steps;
use super::{Passage, Refusal, Scene, SenseId, Spot};
use crate::ids::{ActorId, PropId, StageId};
use crate::program::Program;

/// A way from where an Actor is to a Stage.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Route {
    /// Where its first leg ends, and by which passage.
    pub next: StageId,
    pub by: Option<PropId>,
    /// The doors along it that would stop her.
    pub barriers: u32,
    pub minutes: u32,
    legs: u32,
}

impl Route {
    fn cost(&self) -> (u32, u32, u32) {
        (self.barriers, self.minutes, self.legs)
    }
}

impl Scene<'_> {
    fn passages(self, from: StageId) -> impl Iterator<Item = Passage> {
        let all = self.layout.fixtures.passages[from].iter().copied();
        all.filter(move |it| self.facts.props[it.side].in_play)
    }

    /// Where a passage would take an Actor, if she notices it and can get through.
    pub(crate) fn beyond(self, actor: ActorId, side: PropId) -> Option<StageId> {
        let passage = self.passages(self.facts.actors[actor].stage).find(|it| it.side == side)?;
        self.get_past(actor, side).ok()?;
        let is_at_hand = self.outlook(actor).perceives(side.into(), SenseId::TOUCH).is_some();
        (is_at_hand || !self.places(side).contains(&Spot::Stage(self.facts.actors[actor].stage)))
            .then_some(passage.to)
    }

    /// The route with the fewest doors that would stop an Actor, and of those the shortest.
    pub(crate) fn route(self, program: &Program, actor: ActorId, to: StageId) -> Option<Route> {
        let (facts, inner) = (self.facts, &self.layout.fixtures.inner);
        let journey = facts.actors[actor].journey;
        let from = journey.map_or(facts.actors[actor].stage, |journey| journey.to);
        let direct = |next: StageId, by: Option<PropId>| Route {
            next,
            by,
            barriers: 0,
            minutes: program.distance(from, next),
            legs: 1,
        };
        // Shut out, she is on the wrong side of the Stage's passages, and can only turn back.
        let passages =
            |stage| self.passages(stage).filter(move |_| journey.is_none() || stage != from);
        if journey.is_some() && inner[from] && to != from {
            return Some(direct(self.layout.came_from[actor], None));
        }
        let stops = |side| self.get_past(actor, side).is_err();
        if to == from || !(inner[from] || inner[to]) {
            let passage = passages(from).find(|it| it.to == to && !stops(it.side));
            return Some(direct(to, passage.map(|it| it.side)));
        }

        let mut best: Vec<Option<Route>> = vec![None; facts.stages.len()];
        let mut is_done = vec![false; facts.stages.len()];
        best[from] = Some(Route { minutes: 0, legs: 0, ..direct(from, None) });
        loop {
            let open = StageId::up_to(best.len()).filter(|&stage| !is_done[stage]);
            let (stage, so_far) = open
                .filter_map(|it| Some((it, best[it]?)))
                .min_by_key(|(_, route)| route.cost())?;
            if stage == to {
                return Some(so_far);
            }
            is_done[stage] = true;
            let outdoors = facts.places().filter(|&next| !inner[stage] && !inner[next]);
            let ways = passages(stage).map(|it| (it.to, Some(it.side)));
            for (next, by) in ways.chain(outdoors.map(|next| (next, None))) {
                let is_shut = next != to && !facts.stages[next].open;
                let route = Route {
                    barriers: so_far.barriers + u32::from(by.is_some_and(stops) || is_shut),
                    minutes: so_far.minutes.saturating_add(program.distance(stage, next)),
                    legs: so_far.legs + 1,
                    ..if stage == from { direct(next, by) } else { so_far }
                };
                if best[next].is_none_or(|known| route.cost() < known.cost()) {
                    best[next] = Some(route);
                }
            }
        }
    }

    /// Where the first leg toward a Stage ends, and what an Actor must open to set out on it.
    pub(crate) fn first_leg(
        self,
        program: &Program,
        actor: ActorId,
        to: StageId,
    ) -> Result<(StageId, Steps), Refusal> {
        let route = self.route(program, actor, to).ok_or(Refusal::NoWay(to))?;
        let mut in_the_way = Vec::new();
        self.for_each_around(Spot::Actor(actor), |spot| in_the_way.extend(spot.word().prop()));
        let mut steps = Steps::new();
        for prop in in_the_way.into_iter().chain(route.by) {
            steps.extend(self.get_past(actor, prop)?);
        }
        Ok((route.next, steps))
    }
}
