//! The author's own questions: in how many stories a condition is ever true, and what goes with that.

use greenroom_engine::grammar::quoted;
use greenroom_engine::ids::{ActorId, LineId, VerbId};
use greenroom_engine::story::Prober;
use greenroom_engine::value::word_for;
use greenroom_engine::world::Item;
use greenroom_engine::{Program, Step, Story};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Example, Method, Progress, Tally};

/// How many standard errors apart two shares must be, for the difference to be more than luck.
const SIGNIFICANT: f64 = 3.0;
/// How many influences are listed each way.
const MAX_LISTED: usize = 5;

/// Something that a story has or lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum StoryFeature {
    /// A deed, with its first word if that is one of the world's things.
    Deed(ActorId, VerbId, Option<Item>),
    Line(LineId),
}

/// The answer to one question.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    /// The stories in which it was ever true, and the moment at which it first was.
    pub tally: Tally,
    stories: u64,
    /// The stories that had each factor before it came true, and those that had it in vain.
    factors: FxHashMap<StoryFeature, [u64; 2]>,
}

/// A choice or an Event, and the shares of stories with and without it in which a condition comes true.
#[derive(Clone, Debug, PartialEq)]
pub struct Influence {
    pub what: String,
    /// Whether it is the player's doing.
    pub is_choice: bool,
    pub with: f64,
    pub without: f64,
}

impl Answer {
    /// Counts a story as the condition comes true, or else at its end.
    fn count(&mut self, factors: &FxHashSet<StoryFeature>, example: Option<Example>) {
        self.stories += 1;
        example.into_iter().for_each(|moment| self.tally.count(moment));
        for &factor in factors {
            self.factors.entry(factor).or_default()[usize::from(example.is_none())] += 1;
        }
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.tally.merge(other.tally);
        self.stories += other.stories;
        for (factor, [hits, misses]) in other.factors {
            let mine = self.factors.entry(factor).or_default();
            *mine = [mine[0] + hits, mine[1] + misses];
        }
    }

    /// What makes it likelier, and what less likely, each with the clearest first.
    pub fn influences(&self, program: &Program) -> [Vec<Influence>; 2] {
        let (all, hits) = (self.stories as f64, self.tally.stories as f64);
        let scored = self.factors.iter().filter_map(|(&factor, &[with_hits, with_misses])| {
            let (with_hits, had) = (with_hits as f64, (with_hits + with_misses) as f64);
            let (with, without) = (with_hits / had, (hits - with_hits) / (all - had));
            let variance = hits / all * (1.0 - hits / all) * (1.0 / had + 1.0 / (all - had));
            let score = (with - without) / variance.sqrt();
            (score.abs() >= SIGNIFICANT).then_some((score, factor, with, without))
        });
        let mut scored: Vec<_> = scored.collect();
        scored.sort_by(|a, b| b.0.abs().total_cmp(&a.0.abs()).then(a.1.cmp(&b.1)));
        [true, false].map(|helps| {
            let listed = scored.iter().filter(|it| (it.0 > 0.0) == helps).take(MAX_LISTED);
            let influences = listed.map(|&(_, factor, with, without)| {
                let (what, is_choice) = describe(program, factor);
                Influence { what, is_choice, with, without }
            });
            influences.collect()
        })
    }
}

fn describe(program: &Program, factor: StoryFeature) -> (String, bool) {
    match factor {
        StoryFeature::Line(line) => (quoted(&program.line_title(line)), true),
        StoryFeature::Deed(subject, verb, word) => {
            let word =
                word.map(|it| format!(" ({})", program.name(word_for(it)))).unwrap_or_default();
            let what = format!("{}: {}{word}", program.name(subject), program.name(verb));
            (what, program.start().protagonist == Some(subject))
        }
    }
}

/// The factors that a story has had so far.
fn factors_of(story: &Story) -> FxHashSet<StoryFeature> {
    let (history, program) = (story.history(), story.program());
    let sentences = history.events().iter().map(|event| &event.sentence);
    let deeds = sentences.map(|it| StoryFeature::Deed(it.subject, it.verb, it.word(0).item()));
    let choices = history.lines_reached().filter(|&line| program.is_choice(line));
    deeds.chain(choices.map(StoryFeature::Line)).collect()
}

/// Puts the questions to one story, after each of its steps.
pub(super) struct Asker<'a> {
    method: &'a Method,
    seed: u64,
    prober: Prober,
    /// By question, when it came true and what had happened by then.
    hits: Vec<Option<(Example, FxHashSet<StoryFeature>)>>,
}

impl<'a> Asker<'a> {
    pub fn new(method: &'a Method, seed: u64) -> Self {
        let hits = method.questions.iter().map(|_| None).collect();
        Self { method, seed, prober: Prober::default(), hits }
    }

    /// Says whether the story reached its end. Only then is it counted.
    pub fn play(mut self, story: &mut Story, answers: &mut [Answer], progress: &Progress) -> bool {
        self.ask(story, Step::Choice);
        loop {
            let step = story.step();
            self.ask(story, step);
            match step {
                _ if progress.is_cancelled() => return false,
                Step::Over => break,
                Step::Choice => {
                    story.let_stand_in_choose(self.method.stand_in);
                    self.ask(story, step);
                }
                _ => {}
            }
        }
        let whole = std::cell::LazyCell::new(|| factors_of(story));
        for (answer, hit) in answers.iter_mut().zip(self.hits) {
            match hit {
                Some((moment, factors)) => answer.count(&factors, Some(moment)),
                None => answer.count(&whole, None),
            }
        }
        true
    }

    fn ask(&mut self, story: &Story, step: Step) {
        for (question, hit) in self.method.questions.iter().zip(&mut self.hits) {
            if hit.is_none() && question.holds_after(step, story, &mut self.prober) {
                let event = story.history().len().saturating_sub(1);
                *hit = Some((Example { seed: self.seed, event }, factors_of(story)));
            }
        }
    }
}
