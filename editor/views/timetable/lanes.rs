//! Which bars go in which lane.

use std::cmp::Reverse;
use std::sync::Arc;

use greenroom_authoring::edit::EVERYONE;
use greenroom_engine::clock::{DAY, Minute};
use greenroom_engine::ids::{ActorId, AppointmentId, StageId};
use greenroom_engine::{Detail, Luck, Program, Story};

/// A lane grows to this many levels, so that appointments which overlap do not hide each other.
const MAX_LEVELS: usize = 4;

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
    pub levels: usize,
}

/// One occurrence of a row, in one lane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bar {
    pub row: usize,
    pub at: Minute,
    pub until: Minute,
    pub daily: bool,
    /// How far down its lane it is drawn.
    pub level: usize,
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
        bars.sort_by_key(|bar| (bar.at, Reverse(bar.until)));
        bars
    }

    /// Puts each bar on the first level that is free, or else on the one that is free soonest.
    fn stack(mut self) -> Self {
        let mut free_from = [Minute::MIN; MAX_LEVELS];
        self.bars.sort_by_key(|bar| (bar.at, Reverse(bar.until)));
        for bar in &mut self.bars {
            bar.level = (0..MAX_LEVELS).min_by_key(|&it| free_from[it].max(bar.at)).unwrap_or(0);
            free_from[bar.level] = free_from[bar.level].max(bar.until).max(bar.at + 1);
            self.levels = self.levels.max(bar.level + 1);
        }
        self
    }
}

/// A lane for everyone, one for each Actor, and those for Fate and for the undecided if they have rows.
pub(super) fn lanes(program: &Arc<Program>) -> Vec<Lane> {
    let story = Story::new(program.clone(), Luck::Seed(0), Detail::Bare);
    let lane = |owner, name: &str| Lane { owner, name: name.into(), bars: Vec::new(), levels: 1 };
    let actors = ActorId::up_to(story.facts().actors.len());
    let mut lanes: Vec<_> =
        actors.map(|it| lane(LaneOwner::Actor(it), &program.name(it))).collect();
    let (mut everyone, mut undecided) =
        (lane(LaneOwner::Everyone, "Everyone"), lane(LaneOwner::Undecided, "By script"));
    for (index, row) in program.world().timetable.iter().enumerate() {
        // A row whose time cannot be read must still be within reach, to be mended.
        let (at, until) = row.span(program.clock()).unwrap_or_default();
        let bar = |stage| Bar { row: index, at, until, daily: row.daily, level: 0, stage };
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
    [everyone].into_iter().chain(lanes).chain(rare).map(Lane::stack).collect()
}
