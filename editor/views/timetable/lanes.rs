//! Which bars go in which lane.

use greenroom_authoring::edit::EVERYONE;
use greenroom_engine::clock::{DAY, Minute};
use greenroom_engine::ids::{ActorId, AppointmentId, StageId};
use greenroom_engine::{Detail, Luck, Program, Story};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum LaneOwner {
    Everyone,
    Actor(ActorId),
    /// Rows whose script names nobody at the start.
    Undecided,
}

pub(super) struct Lane {
    pub owner: LaneOwner,
    pub name: String,
    pub bars: Vec<Bar>,
}

/// One occurrence of a row, in one lane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bar {
    pub row: usize,
    pub at: Minute,
    pub until: Minute,
    pub daily: bool,
    /// The Stage, as things stand at the start.
    pub stage: Option<StageId>,
}

impl Lane {
    /// The bars that overlap some minutes, daily repeats included, in order of time.
    pub fn bars_between(&self, (first, last): (Minute, Minute)) -> Vec<Bar> {
        let mut bars = Vec::new();
        for &bar in &self.bars {
            let skipped = if bar.daily { ((first - bar.until) / DAY).max(0) } else { 0 };
            let days = (skipped..).take(if bar.daily { usize::MAX } else { 1 });
            let repeats =
                days.map(|day| Bar { at: bar.at + day * DAY, until: bar.until + day * DAY, ..bar });
            bars.extend(repeats.take_while(|it| it.at <= last).filter(|it| it.until >= first));
        }
        bars.sort_by_key(|bar| bar.at);
        bars
    }
}

/// A lane for everyone, one for each Actor, and those for Fate and for the undecided if they have rows.
pub(super) fn lanes(program: &Arc<Program>) -> Vec<Lane> {
    let story = Story::new(program.clone(), Luck::Seed(0), Detail::Bare);
    let lane = |owner, name: &str| Lane { owner, name: name.into(), bars: Vec::new() };
    let actors = ActorId::up_to(story.facts().actors.len());
    let mut lanes: Vec<_> =
        actors.map(|it| lane(LaneOwner::Actor(it), &program.name(it))).collect();
    let (mut everyone, mut undecided) =
        (lane(LaneOwner::Everyone, "Everyone"), lane(LaneOwner::Undecided, "By script"));
    for (index, row) in program.world().timetable.iter().enumerate() {
        // A row whose time cannot be read must still be within reach, to be mended.
        let (at, until) = row.span(program.clock()).unwrap_or_default();
        let bar = |stage| Bar { row: index, at, until, daily: row.daily, stage };
        let expected = story.expected_at(AppointmentId::new(index));
        if row.who.trim() == EVERYONE {
            let first = expected.first().and_then(|it| it.1);
            everyone.bars.push(bar(first.filter(|_| expected.iter().all(|it| it.1 == first))));
        } else if expected.is_empty() {
            undecided.bars.push(bar(None));
        }
        expected.into_iter().for_each(|(actor, stage)| lanes[actor].bars.push(bar(stage)));
    }
    let rare = [lanes.remove(0), undecided].into_iter().filter(|lane| !lane.bars.is_empty());
    [everyone].into_iter().chain(lanes).chain(rare).collect()
}
