//! How new a moment of a story is to a search.
//!
//! A moment has *features*: each a key, such as a variable, and its value. A key's first value has
//! rank 0, its next rank 1, and so on, and a moment is worth as much as its lowest new rank. So keys
//! take turns, and a Mood that never has the same value twice cannot drown a lock's 25 positions.

use std::collections::hash_map::Entry;
use std::hash::{BuildHasher, Hash};

use greenroom_engine::ids::{EventId, LineId, VerbId};
use greenroom_engine::state::{Cell, Sentence};
use greenroom_engine::story::Prober;
use greenroom_engine::value::Value;
use greenroom_engine::world::TraitKind;
use greenroom_engine::{Choice, Story};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::gauges::{Gauges, Range};
use crate::explanation::Goal;

/// The cost of a moment that has nothing new.
pub(super) const STALE: u32 = u32::MAX / 2;
/// Of more changes than this in one turn, none is tried in pairs.
const MAX_PAIRED: usize = 8;
/// How many of the gauges, and of the variables, each change is paired with.
const PARTNERS: usize = 12;

/// How much dearer each rank of a key is. What is cheap is explored further.
#[derive(Clone, Copy)]
enum Weight {
    Plain = 1,
    Combined = 3,
    Drifting = 8,
}

/// Something that a search keeps a way to, once it has come about.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Milestone {
    Goal(Goal),
    /// A gauge that is a condition is true.
    Gauge(usize),
}

#[derive(Hash)]
enum FeatureKey {
    Cell(Cell),
    Gauge(usize),
    /// How many of a conjunction's clauses hold, and which.
    Clauses(usize),
    ClauseSet(usize),
    Happened(Goal),
    Deed(VerbId),
    Line(LineId),
    Lines,
    Minute,
    Menu,
    /// All that is not a matter of degree, taken together.
    Situation,
    /// The same, where the player is and with what she has just been asked.
    Position,
    LatestChoices(usize),
    Pair(u64, usize),
}

pub(super) fn hash(value: impl Hash) -> u64 {
    // Sums of these must not collide, which Fx alone does not ensure.
    let bits = FxBuildHasher.hash_one(value);
    (bits ^ bits >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(31)
}

fn bits(value: Value) -> u64 {
    match value {
        Value::Number(number) => hash(number.to_bits()),
        Value::Bool(truth) => hash((1, truth)),
        Value::Event(event) => hash((2, event)),
        _ => hash((3, value.item())),
    }
}

fn words_bits(words: &[Value]) -> u64 {
    let things = words.iter().filter(|word| word.event().ok().is_none_or(|it| it.is_claim()));
    things.fold(0, |sum, &word| hash((sum, bits(word))))
}

/// The hashes of some keys, and of their new values.
type Changes = Vec<(u64, u64)>;

/// What is kept of a moment, to tell what the next one adds.
#[derive(Clone, Default)]
pub(super) struct MomentSummary {
    pub depth: u32,
    /// A sum over the cells that are not a matter of degree, and the Verbs that have happened.
    situation: u64,
    latest_choices: [u64; 3],
    gauges: Vec<f32>,
}

pub(super) struct Novelty<'n> {
    gauges: &'n Gauges,
    prober: Prober,
    /// By feature, its cost and the fewest choices in which it has been reached.
    features: FxHashMap<u64, (u32, u32)>,
    /// By key, how many values it has had.
    values: FxHashMap<u64, u32>,
    /// Of the moment in hand.
    depth: u32,
    cost: u32,
    /// By gauge.
    pub ranges: Vec<Range>,
    /// What has happened for the first time, until it is taken.
    pub firsts: Vec<Milestone>,
}

impl<'n> Novelty<'n> {
    pub fn new(gauges: &'n Gauges) -> Self {
        let (prober, features, values, firsts) = Default::default();
        let ranges = vec![Range::EMPTY; gauges.all.len()];
        Self { gauges, prober, features, values, depth: 0, cost: 0, ranges, firsts }
    }

    pub fn bytes(&self) -> usize {
        // A table that grows holds its old entries and twice as many new ones.
        (self.features.capacity() + self.values.capacity()) * 20 * 3
    }

    /// Takes in the moment that a choice has led to. The lower its cost, the sooner to go on from it.
    pub fn rate(
        &mut self,
        story: &Story,
        (earlier, before): (&Story, &MomentSummary),
        choice: &Choice,
    ) -> (u32, MomentSummary) {
        (self.depth, self.cost) = (before.depth + 1, STALE);
        let [_, older, old] = before.latest_choices;
        let latest = hash((choice.verb, choice.line, words_bits(&choice.words)));
        let mut now = MomentSummary {
            depth: self.depth,
            situation: before.situation,
            latest_choices: [older, old, latest],
            gauges: self.read_gauges(story),
        };
        let mut changes = self.note_cells(story, earlier, &mut now.situation);
        changes.extend(self.note_gauges(&now.gauges, &before.gauges));
        self.note_history(story, earlier, &mut now.situation);

        let facts = story.facts();
        let stage = facts.protagonist.map(|player| facts.actors[player].stage);
        let asked = story.record().reactions.last().filter(|_| !story.is_asking_idle());
        let menu = hash((stage, asked.map(|it| it.role), story.lines_on_offer()));
        self.note(FeatureKey::Menu, menu, Weight::Plain);
        self.note(FeatureKey::Minute, hash(facts.minute / 10), Weight::Combined);
        self.note(FeatureKey::Situation, now.situation, Weight::Plain);
        self.note(FeatureKey::Position, hash((now.situation, menu)), Weight::Plain);
        for length in 1..=3 {
            let latest = hash(&now.latest_choices[3 - length..]);
            self.note(FeatureKey::LatestChoices(length), latest, Weight::Drifting);
        }
        for &(key, value) in changes.iter().filter(|_| changes.len() <= MAX_PAIRED) {
            let gauges = now.gauges.iter().take(PARTNERS).map(|it| hash(it.to_bits()));
            let variables = facts.variables.iter().take(PARTNERS).map(|&it| bits(it));
            for (nth, partner) in gauges.chain(variables).enumerate() {
                self.note(FeatureKey::Pair(key, nth), hash((value, partner)), Weight::Drifting);
            }
        }
        (self.cost, now)
    }

    /// Says whether the feature is new.
    fn note(&mut self, key: FeatureKey, value: u64, weight: Weight) -> bool {
        let key = hash(key);
        match self.features.entry(hash((key, value))) {
            Entry::Vacant(feature) => {
                let rank = self.values.entry(key).or_default();
                let cost = (*rank).saturating_mul(weight as u32).min(STALE - 1);
                feature.insert((cost, self.depth));
                (*rank, self.cost) = (*rank + 1, self.cost.min(cost));
                true
            }
            Entry::Occupied(mut feature) => {
                // A shorter way there may leave time for what the longer one did not.
                let (cost, depth) = feature.get_mut();
                if self.depth < *depth {
                    (*depth, self.cost) = (self.depth, self.cost.min(*cost + 1));
                }
                false
            }
        }
    }

    /// Returns the changes that are worth pairing.
    fn note_cells(&mut self, story: &Story, earlier: &Story, situation: &mut u64) -> Changes {
        let (facts, traits) = (story.facts(), &story.program().world().traits);
        let mut changes = Vec::new();
        facts.for_each_difference(earlier.facts(), |cell| {
            let [value, old] = [facts, earlier.facts()].map(|facts| bits(facts.get(cell)));
            let weight = match cell {
                Cell::Trait(_, it) if traits[it].kind == TraitKind::Mood => Weight::Drifting,
                Cell::View(..) => Weight::Drifting,
                Cell::Trait(..) => Weight::Combined,
                Cell::Actor(actor, _) if facts.protagonist != Some(actor) => Weight::Combined,
                _ => Weight::Plain,
            };
            if matches!(weight, Weight::Plain) {
                *situation ^= hash((cell, value)) ^ hash((cell, old));
                changes.push((hash(cell), value));
            }
            self.note(FeatureKey::Cell(cell), value, weight);
        });
        changes
    }

    fn read_gauges(&mut self, story: &Story) -> Vec<f32> {
        let readings = self.gauges.all.values().zip(&mut self.ranges).map(|(gauge, range)| {
            let reading = match self.prober.read(story, &gauge.probe) {
                Ok(Value::Number(number)) => number,
                Ok(Value::Bool(truth)) => f32::from(truth),
                _ => return f32::MIN,
            };
            range.include(Range { least: reading, most: reading });
            reading
        });
        readings.collect()
    }

    /// Returns the changes of the first few.
    fn note_gauges(&mut self, now: &[f32], before: &[f32]) -> Changes {
        let mut changes = Vec::new();
        for (gauge, reading) in now.iter().enumerate().filter(|it| before.get(it.0) != Some(it.1)) {
            let value = hash(reading.to_bits());
            if self.note(FeatureKey::Gauge(gauge), value, Weight::Plain)
                && *reading == 1.0
                && self.gauges.all[gauge].is_required
            {
                self.firsts.push(Milestone::Gauge(gauge));
            }
            changes.extend((gauge < PARTNERS).then(|| (hash(FeatureKey::Gauge(gauge)), value)));
        }
        for (nth, clauses) in self.gauges.conjunctions.iter().enumerate() {
            let holding = || clauses.iter().filter(|&&it| now[it] == 1.0);
            self.note(FeatureKey::Clauses(nth), hash(holding().count()), Weight::Plain);
            let which = holding().fold(0, |all, it| hash((all, it)));
            self.note(FeatureKey::ClauseSet(nth), which, Weight::Combined);
        }
        changes
    }

    fn note_history(&mut self, story: &Story, earlier: &Story, situation: &mut u64) {
        let history = story.history();
        for event in history.ids().skip(earlier.history().len()) {
            let Sentence { subject, verb, ref words, .. } = history[event].sentence;
            self.note_goal(Goal::Verb(verb));
            self.note(FeatureKey::Deed(verb), hash((subject, words_bits(words))), Weight::Combined);
            if self.is_first(story, event) {
                *situation ^= hash(verb);
            }
        }
        let seen = earlier.record().reactions.len().saturating_sub(1);
        for reaction in &story.record().reactions[seen..] {
            self.note_goal(Goal::Role(reaction.role));
            reaction.option.into_iter().for_each(|option| self.note_goal(Goal::Option(option)));
        }
        if history.lines_reached().len() > earlier.history().lines_reached().len() {
            let mut all = 0;
            for line in history.lines_reached() {
                self.note(FeatureKey::Line(line), 0, Weight::Plain);
                all ^= hash(line);
            }
            self.note(FeatureKey::Lines, all, Weight::Combined);
        }
    }

    /// Whether an Event is the first of a Verb that some script asks about.
    fn is_first(&self, story: &Story, event: EventId) -> bool {
        let verb = story.history()[event].sentence.verb;
        self.gauges.named_verbs.contains(&verb)
            && story.history().of_verb(verb).skip_while(|&it| it > event).take(2).eq([event])
    }

    fn note_goal(&mut self, goal: Goal) {
        if self.note(FeatureKey::Happened(goal), 0, Weight::Plain) {
            self.firsts.push(Milestone::Goal(goal));
        }
    }
}
