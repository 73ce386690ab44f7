//! A bottom-up chart parser, which finds the scripts that each run of typed words may mean.
//!
//! The rules know little of types. Each script that they make is checked, and kept only if it has
//! no mistakes.

use greenroom_engine::clock::{Minute, TimeOfDay};
use greenroom_engine::script::{Scope, Shape};
use greenroom_engine::syntax::{BinaryOp, ExprKind, UnaryOp, parse, quote_text};
use greenroom_engine::world::{Type, WordKind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::grammar::{Part, Rule};
use super::words::words_of;
use crate::script_forms::blocks::CONDITION;
use crate::script_forms::factors::NUMBER;
use crate::script_forms::moments;
use crate::script_forms::snippets::Snippets;
use crate::script_forms::splice::{bare, compose};

/// Only the cheapest readings of each run of words are checked, and fewer are kept.
const MAX_CHECKED: usize = 60;
const MAX_KEPT: usize = 16;
/// What it costs to guess a part that has not been typed yet.
const GUESS: usize = 3;
const PAST: [&str; 4] = ["in the backstory", "last night", "yesterday", "the night before"];

#[derive(Clone)]
pub(super) struct Reading {
    pub script: String,
    /// None for `none`, which fits any word.
    pub gives: Option<Type>,
    cost: usize,
}

impl Reading {
    pub fn fits(&self, shape: Shape) -> bool {
        match self.gives {
            Some(gives) => shape.admits(gives),
            None => WordKind::ALL.into_iter().any(|kind| shape.admits(kind.into())),
        }
    }
}

/// The readings of all the words, the likeliest first.
pub(super) fn read(snippets: &Snippets, rules: &[Rule], words: &[String]) -> Vec<Reading> {
    let scope = Scope { gives: None, ..snippets.scope.clone() };
    let mut chart = Chart { snippets, scope, words, runs: FxHashMap::default() };
    for end in 1..=words.len() {
        for start in (0..end).rev() {
            let mut found = chart.literals(start, end);
            if words[start..end] == ["they"] {
                found.extend(chart.actors_before(start));
            }
            for rule in rules {
                let begun =
                    Match { rule, end, arguments: Vec::new(), cost: rule.cost, is_negated: false };
                chart.extend(begun, 0, start, &mut found);
            }
            let mut readings = chart.check(found);
            // A claim, where a condition is wanted, asks whether it is so.
            let claims =
                readings.iter().filter(|it| is_claim(&it.script) && it.gives == Some(Type::Event));
            let asked = claims.map(|it| (it.cost + 1, format!("{}.is_true", it.script))).collect();
            readings.extend(chart.check(asked));
            let effects = readings.iter().filter(|it| it.gives == Some(Type::Condition));
            let effects = effects.map(|it| (it.cost + 1, making_true(&it.script))).collect();
            readings.extend(chart.check(effects));
            readings.sort_by_key(|it| it.cost);
            chart.runs.insert((start, end), readings);
        }
    }
    chart.runs.remove(&(0, words.len())).unwrap_or_default()
}

struct Chart<'c> {
    snippets: &'c Snippets<'c>,
    scope: Scope,
    words: &'c [String],
    runs: FxHashMap<(usize, usize), Vec<Reading>>,
}

/// A rule that has been matched so far.
#[derive(Clone)]
struct Match<'r> {
    rule: &'r Rule,
    /// The word before which it must end.
    end: usize,
    arguments: Vec<(usize, Reading)>,
    cost: usize,
    is_negated: bool,
}

impl Match<'_> {
    fn with(&self, index: usize, argument: Reading) -> Self {
        let mut longer = Self { cost: self.cost + argument.cost, ..self.clone() };
        longer.arguments.push((index, argument));
        longer
    }

    /// In "A and not B", the "not" is B's.
    fn may_be_negated(&self) -> bool {
        let joins = |part: &Part| matches!(part, Part::Blank(_, CONDITION));
        !self.is_negated && !self.rule.parts.iter().any(joins)
    }

    fn script(mut self) -> (usize, String) {
        self.arguments.sort_by_key(|(index, _)| *index);
        let arguments: Vec<_> = self.arguments.iter().map(|(_, it)| &*it.script).collect();
        let script = (self.rule.script)(&arguments);
        (self.cost, if self.is_negated { negated(&script) } else { script })
    }
}

impl Chart<'_> {
    /// Matches the rule's parts from `part` on with the words from `at` on, in every way.
    fn extend(&self, matched: Match, part: usize, at: usize, found: &mut Vec<(usize, String)>) {
        if at == matched.end {
            return found.extend(self.completed(matched, part).map(Match::script));
        }
        let Some(next) = matched.rule.parts.get(part) else { return };
        if self.words[at] == "not" && matched.may_be_negated() {
            self.extend(Match { is_negated: true, ..matched.clone() }, part, at + 1, found);
        }
        let (index, shape) = match *next {
            Part::Word(ref word) => {
                let is_whole = *word == self.words[at];
                if is_whole || (at + 1 == self.words.len() && word.starts_with(&self.words[at])) {
                    let cost = matched.cost + usize::from(!is_whole);
                    self.extend(Match { cost, ..matched }, part + 1, at + 1, found);
                }
                return;
            }
            Part::Blank(index, shape) => (index, shape),
            Part::Moment(index) => (index, NUMBER),
        };
        for until in at + 1..=matched.end {
            let mut fitting = Vec::new();
            if matches!(next, Part::Moment(_)) {
                fitting.extend(self.times(at, until).into_iter().enumerate().map(|(cost, it)| {
                    let script = moments::script(self.snippets.program.clock(), it);
                    Reading { script, gives: Some(Type::Number), cost }
                }));
            }
            let readings = self.runs.get(&(at, until)).into_iter().flatten();
            fitting.extend(readings.filter(|it| it.fits(shape)).cloned());
            for argument in fitting {
                self.extend(matched.with(index, argument), part + 1, until, found);
            }
        }
    }

    /// Where the typing stops short of a rule's end, its other parts are guessed.
    fn completed<'r>(&self, mut matched: Match<'r>, part: usize) -> Option<Match<'r>> {
        let (done, left) = matched.rule.parts.split_at(part);
        let is_begun = done.iter().any(|part| matches!(part, Part::Word(_)));
        if !left.is_empty() && (matched.end < self.words.len() || !is_begun) {
            return None;
        }
        for part in left {
            let (index, script) = match *part {
                Part::Word(_) => {
                    matched.cost += GUESS - 1;
                    continue;
                }
                Part::Moment(index) => (index, self.snippets.likely_moment()),
                Part::Blank(index, shape) => {
                    let first = matched.arguments.first().and_then(|(_, it)| it.gives);
                    let shape = first.filter(|_| shape == Shape::Same).map_or(shape, Shape::Is);
                    let taken: Vec<_> =
                        matched.arguments.iter().map(|(_, it)| it.script.clone()).collect();
                    (index, self.snippets.likely(shape, &taken)?)
                }
            };
            matched = matched.with(index, Reading { script, gives: None, cost: GUESS });
        }
        Some(matched)
    }

    /// The minutes that some words may mean, the likeliest time for an account first.
    fn times(&self, start: usize, end: usize) -> Vec<Minute> {
        let words = &self.words[start..end];
        let past = PAST.iter().find_map(|suffix| words.strip_suffix(&*words_of(suffix)));
        let time = past.unwrap_or(words).join(" ");
        if time.parse::<TimeOfDay>().is_err() {
            return Vec::new();
        }
        let mut minutes = moments::meanings(self.snippets.program, &time);
        minutes.retain(|&minute| past.is_none() || minute < 0);
        minutes
    }

    /// Whom a pronoun may mean, the first to be named first.
    fn actors_before(&self, pronoun: usize) -> Vec<(usize, String)> {
        let runs =
            (0..pronoun).flat_map(|start| (start + 1..=pronoun).map(move |end| (start, end)));
        let readings = runs.filter_map(|run| self.runs.get(&run)).flatten();
        let actors = readings.filter(|it| it.gives == Some(Type::Actor));
        actors.enumerate().map(|(rank, it)| (1 + rank, it.script.clone())).collect()
    }

    /// Numbers and times.
    fn literals(&self, start: usize, end: usize) -> Vec<(usize, String)> {
        let text = self.words[start..end].join(" ");
        let is_number = text.ends_with(|it: char| it.is_ascii_digit());
        let number = text.parse::<f32>().ok().filter(|it| is_number && it.is_finite());
        let time = text.parse::<TimeOfDay>().ok().map(|it| quote_text(&it.to_string()));
        let clock = self.snippets.program.clock();
        // Outside an account, a time is in the past only if it is said to be.
        let minutes = self.times(start, end).into_iter().max();
        let minutes = minutes.map(|it| (2, moments::script(clock, it)));
        let plain = [number.map(|it| (1, it.to_string())), time.map(|it| (GUESS + 1, it))];
        plain.into_iter().flatten().chain(minutes).collect()
    }

    fn check(&self, mut found: Vec<(usize, String)>) -> Vec<Reading> {
        found.sort_by_key(|(cost, script)| (*cost, script.contains('(').then_some(script.len())));
        let mut seen = FxHashSet::default();
        found.retain(|(_, script)| seen.insert(script.clone()));
        let checked = found.into_iter().take(MAX_CHECKED).filter_map(|(cost, script)| {
            let analysis = self.snippets.program.analyse_in(&self.scope, &script);
            let gives = analysis.types.last().map(|(_, gives)| *gives);
            analysis.diagnostics.is_empty().then_some(Reading { script, gives, cost })
        });
        checked.take(MAX_KEPT).collect()
    }
}

/// The two sides of an `==` or a `!=`, or else the condition without its `not`; and whether it affirms them.
fn affirmed(script: &str) -> (Vec<&str>, bool) {
    let part = |span| bare(script, span);
    match parse(script).0.expr.map(|expr| expr.kind) {
        Some(ExprKind::Binary(op @ (BinaryOp::Equal | BinaryOp::NotEqual), left, right)) => {
            (vec![part(left.span), part(right.span)], op == BinaryOp::Equal)
        }
        Some(ExprKind::Unary(UnaryOp::Not, inner)) => (vec![part(inner.span)], false),
        _ => (vec![script], true),
    }
}

fn is_claim(script: &str) -> bool {
    ["claim(", "was_at(", "placed(", "denial("].iter().any(|it| script.starts_with(it))
}

/// The opposite of a condition, or the denial of a claim.
fn negated(condition: &str) -> String {
    if is_claim(condition) {
        return format!("denial({condition})");
    }
    let (parts, is_affirmed) = affirmed(condition);
    match parts[..] {
        [left, right] => compose(&["", left, if is_affirmed { " != " } else { " == " }, right]),
        _ => compose(&[if is_affirmed { "not " } else { "" }, parts[0]]),
    }
}

/// A statement as an effect: "Tom is drunk" makes him so. What cannot be set fails its check.
fn making_true(condition: &str) -> String {
    match affirmed(condition) {
        (parts, true) if parts.len() == 2 => format!("set({})", parts.join(", ")),
        (parts, truth) => format!("set({}, {truth})", parts.join(" != ")),
    }
}
