//! Saying how far a search got, and what stood in its way.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use greenroom_engine::StandIn;
use greenroom_engine::grammar::{plural, shortened};
use greenroom_engine::value::word_for;

use super::gauges::{Gauge, Range};
use super::near_miss::{Diagnosis, diagnose};
use super::novelty::Milestone;
use super::target::Target;
use super::{SharedSearch, Way, blocked_lines, lock};
use crate::chain::Chain;
use crate::english::one_line;
use crate::explanation::{Goal, SpanStyle, StyledLine, number, say};

/// How many conditions that were never true are listed.
const MAX_LISTED: usize = 3;
/// How many characters of each are quoted.
const MAX_QUOTE: usize = 70;
/// For how many choices the story with the nearest miss is played on.
const FURTHER_CHOICES: u64 = 200;
/// How many stories are read to see what kept a conversation from a choice.
const MAX_REPLAYED: usize = 24;

impl SharedSearch<'_> {
    pub(super) fn extent(&self, seed: Option<u64>, is_impossible: bool) -> String {
        let (choices, depth) = (self.progress.choices(), self.progress.depth());
        let seeds = (1 + self.attempts.load(Relaxed)).max(self.stories.load(Relaxed));
        match (is_impossible, seed) {
            (true, Some(seed)) => {
                format!("It is impossible with seed {seed}: every choice was tried.")
            }
            (true, None) => {
                "It is impossible: every choice was tried, and luck plays no part.".into()
            }
            (false, _) => {
                let seeds =
                    seed.map_or(plural(seeds as usize, "seed"), |seed| format!("seed {seed}"));
                format!(
                    "No way was found, though there may be one. The search tried {choices} choices \
                     with {seeds}, and went up to {depth} choices deep."
                )
            }
        }
    }

    pub(super) fn obstacles(&self, seed: Option<u64>, time: Duration) -> Diagnosis {
        let firsts = lock(&self.firsts);
        let seen = lock(&self.seen_at_random);
        let way_to = |goal: Goal| {
            let at_random = seen.get(&goal).map(|&seed| Way { seed, choices: Vec::new() });
            at_random.or_else(|| firsts.get(&Milestone::Goal(goal)).cloned())
        };
        let missing = match *self.target {
            Target::Goal(goal) => Some(goal),
            Target::Line(line) => Some(Goal::Verb(line.verb())),
            Target::Condition(_) => {
                // The Verbs that the condition names, or that bring about its Ending, come first.
                let verbs = self.gauges.related.iter().filter_map(|&it| word_for(it).verb().ok());
                verbs.take(MAX_LISTED).map(Goal::Verb).find(|&it| way_to(it).is_none())
            }
        };
        let missing = missing.filter(|&goal| way_to(goal).is_none());
        let mut diagnosis = missing.map_or_else(Diagnosis::default, |goal| {
            let chain = Chain::of(self.program, goal, |it| way_to(it).is_some());
            let way = chain.last_met.and_then(way_to);
            let way = way.or_else(|| firsts.values().max_by_key(|it| it.choices.len()).cloned());
            // It is played on, since a Plan may only be waiting for its time.
            let is_stopped = self.progress.limited_to(time);
            let way = way.unwrap_or(Way { seed: seed.unwrap_or_default(), choices: Vec::new() });
            let way = self.continued(way, StandIn::Random, FURTHER_CHOICES, &is_stopped);
            diagnose(self.program, &chain, std::iter::once(way.scenario()), &is_stopped)
        });
        if let (&Target::Line(line), None) = (self.target, missing) {
            // The latest ways got furthest.
            let ways =
                way_to(Goal::Verb(line.verb())).into_iter().chain(firsts.values().rev().cloned());
            let is_stopped = self.progress.limited_to(time);
            let scenarios = ways.take(MAX_REPLAYED).map(|way| {
                self.continued(way, StandIn::Curious, FURTHER_CHOICES, &is_stopped).scenario()
            });
            diagnosis = blocked_lines::diagnose(self.program, line, scenarios, &is_stopped);
        }
        let failed = |it| format!("Where the condition failed, it counted as false: {it}.").into();
        let failure = self.failure.get().map(failed);
        diagnosis.lines.splice(0..0, failure.into_iter().chain(self.never_true()));
        if diagnosis.lines.is_empty() {
            diagnosis.lines.push(match self.target {
                Target::Line(_) => "Its conversation took place, but never came to it.".into(),
                _ => {
                    "No single Verb or condition that stands in its way could be picked out.".into()
                }
            });
        }
        diagnosis
    }

    /// The nearest conditions that held at none of the player's turns, and how near they came.
    fn never_true(&self) -> Vec<StyledLine> {
        let (ranges, all) = (lock(&self.ranges), &self.gauges.all);
        let script = |text: &str| SpanStyle::Script.write(shortened(&one_line(text), MAX_QUOTE));
        let is_obstacle = |(text, gauge): &(&String, &Gauge), range: &Range| {
            // That the target itself was never true goes without saying.
            let is_news = !matches!(self.target, Target::Condition(it) if it.source.trim() == *text)
                || gauge.sides.iter().any(|&side| all[side].is_number);
            is_news && gauge.is_required && gauge.is_exact && gauge.is_related && range.most < 1.0
        };
        let obstacles = all.iter().zip(ranges.iter()).filter(|(it, range)| is_obstacle(it, range));
        let never = match self.program.start().protagonist {
            Some(_) => " was never true at the player's turns",
            None => " was never true at the end of a story",
        };
        let lines = obstacles.take(MAX_LISTED).map(|((text, gauge), _)| {
            let sides = gauge.sides.iter().filter_map(|&side| {
                let ((text, gauge), Range { least, most }) = (all.get_index(side)?, ranges[side]);
                let values = match least == most {
                    true => format!(" stayed at {}", number(most)),
                    false => format!(" ranged from {} to {}", number(least), number(most)),
                };
                (gauge.is_number && least <= most).then(|| say![script(text), values])
            });
            let sides = StyledLine::listing(sides);
            let sides = (!sides.is_empty()).then(|| say![": ", sides]);
            let place = gauge.place.map(|place| {
                let name = self.program.world().describe(place);
                say![", in ", SpanStyle::Name.link(name, place), ","]
            });
            say![script(text), place, never, sides, "."]
        });
        lines.collect()
    }
}
