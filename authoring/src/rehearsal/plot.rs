//! One Trait over time, for everyone and everything that has it.

use greenroom_engine::Story;
use greenroom_engine::clock::Minute;
use greenroom_engine::ids::{EventId, PropId, TraitId};
use greenroom_engine::state::{Cell, Thing};
use greenroom_engine::value::Value;
use greenroom_engine::world::{Bearer, WordKind};

/// A fading Mood gets a new point each time that it has moved this far.
const FINEST_FADE: f32 = 0.005;
/// Between Events, points lie at least this share of the time since the last Event apart.
const FINEST_SHARE: f32 = 0.01;

#[derive(Clone, Debug)]
pub struct Plot {
    pub trait_id: TraitId,
    pub series: Vec<Series>,
    changes_seen: usize,
}

#[derive(Clone, Debug)]
pub struct Series {
    pub bearer: Value,
    /// The first is how the story starts.
    pub points: Vec<Point>,
    pub thing: Thing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub minute: Minute,
    pub value: f32,
    /// The Event whose Consequences or reactions made the change.
    pub event: Option<EventId>,
}

impl Plot {
    pub(super) fn new(story: &Story, name: &str) -> Option<Self> {
        let (trait_id, facts) =
            (story.program().word(WordKind::Trait, name)?.trait_id().ok()?, story.facts());
        let bearers: Vec<Value> = match story.program().world().traits[trait_id].of {
            Bearer::Actor => facts.cast().map(Value::from).collect(),
            Bearer::Prop => PropId::up_to(facts.props.len()).map(Value::from).collect(),
            Bearer::Stage => facts.places().map(Value::from).collect(),
        };
        let series = bearers.into_iter().filter_map(|bearer| {
            let thing = facts.thing(bearer).ok()?;
            let start =
                Point { minute: facts.minute, value: facts.number(thing, trait_id), event: None };
            Some(Series { bearer, points: vec![start], thing })
        });
        let changes_seen = story.record().changes.len();
        Some(Self { trait_id, series: series.collect(), changes_seen })
    }

    /// Adds points for the step that a story has just made.
    pub(super) fn follow(&mut self, story: &Story) {
        let (facts, changes) = (story.facts(), &story.record().changes[self.changes_seen..]);
        self.changes_seen += changes.len();
        let latest = story.history().ids().next_back();
        let last_event_minute = latest.map_or(0, |event| story.history()[event].sentence.minute);
        let finest_gap = ((facts.minute - last_event_minute) as f32 * FINEST_SHARE) as Minute;
        for Series { points, thing, .. } in &mut self.series {
            let point = |value, event| Point { minute: facts.minute, value, event };
            for (during, change) in changes {
                if change.cell == Cell::Trait(*thing, self.trait_id)
                    && let (Value::Number(before), Value::Number(after)) =
                        (change.before, change.after)
                    && before != after
                {
                    // News of an old Event is reacted to under the Event that told it.
                    points.extend([point(before, None), point(after, during.and(latest))]);
                }
            }
            let value = facts.number(*thing, self.trait_id);
            if points.last().is_some_and(|last| (last.value - value).abs() >= FINEST_FADE) {
                if let [.., earlier, last] = points[..]
                    && last.minute - earlier.minute < finest_gap
                    && last.minute > last_event_minute
                {
                    points.pop();
                }
                points.push(point(value, None));
            }
        }
    }
}
