//! Playing many stories, and counting what happens in them.
//!
//! A survey holds counts and one example of each thing, so it does not grow with the number of
//! stories, and it comes out the same however they are shared among threads.

mod continuity;
mod counting;
mod findings;
mod lies;
mod questions;
mod tally;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use greenroom_engine::ids::{LineId, ScriptId, VerbId};
use greenroom_engine::names::normal_form;
use greenroom_engine::state::Ending;
use greenroom_engine::story::CommonStart;
use greenroom_engine::value::Failure;
use greenroom_engine::{Luck, Program, StandIn, Step, Story};
use rayon::prelude::*;

use self::questions::Asker;
use crate::condition::Condition;
use crate::explanation::Goal;

pub use continuity::Continuity;
pub use findings::{Finding, FindingKind};
pub use lies::{LieTally, MAX_LIES};
pub use questions::{Answer, Influence};
pub use tally::{Example, Tally};

/// Stories are handed to threads in runs of at most this many.
const MAX_BATCH: u64 = 16;

/// Which stories to play: those with the seeds that count up from `first_seed`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    pub stories: u64,
    pub first_seed: u64,
}

/// How a survey is taken, and what it asks besides its counts.
#[derive(Clone, Debug, Default)]
pub struct Method {
    pub stand_in: StandIn,
    pub questions: Vec<Condition>,
    /// How many of the first stories are also read as the player would read them.
    pub stories_to_read: u64,
}

/// Lets another thread watch a survey, and cancel it.
#[derive(Debug, Default)]
pub struct Progress {
    stories: AtomicU64,
    is_cancelled: AtomicBool,
}

impl Progress {
    pub fn stories(&self) -> u64 {
        self.stories.load(Ordering::Relaxed)
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

/// What happened in many stories, with a stand-in for the player.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Survey {
    pub stand_in: StandIn,
    /// By question.
    pub answers: Vec<Answer>,
    pub continuity: Continuity,
    pub stories: u64,
    pub events: u64,
    /// By Verb.
    pub verbs: Vec<VerbTally>,
    /// By Role.
    pub roles: Vec<RoleTally>,
    /// By Option.
    pub options: Vec<OptionTally>,
    /// By row of the Timetable.
    pub appointments: Vec<AppointmentTally>,
    /// The choices of conversations that were ever made.
    pub choices: BTreeMap<LineId, Tally>,
    pub endings: BTreeMap<Ending, Tally>,
    /// Stories by their number of Events.
    pub lengths: BTreeMap<usize, Tally>,
    /// Verbs that kept causing each other, in order from the first listed.
    pub loops: BTreeMap<Vec<VerbId>, Tally>,
    pub failures: BTreeMap<(ScriptId, Failure), Tally>,
    /// By their wording.
    pub lies: BTreeMap<String, LieTally>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct VerbTally {
    pub performed: Tally,
    /// Events to which nobody planned a reply.
    pub unanswered: Tally,
    /// Plans that had long been due when their story ended.
    pub left_waiting: Tally,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RoleTally {
    pub assumed: Tally,
    /// The times that scripts, rather than the player, chose one of its Options.
    pub decided: Tally,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct OptionTally {
    pub chosen: Tally,
    /// The times that scripts, rather than the player, chose it.
    pub won: u64,
}

/// Each Actor whom a row names counts once each time that it comes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AppointmentTally {
    pub on_time: Tally,
    /// She kept it, but came late.
    pub late: Tally,
    /// She never came, or did not do its deed.
    pub broken: Tally,
    /// Its condition was false.
    pub excused: Tally,
}

impl AppointmentTally {
    /// The share of the times on which it was kept, unless no story reached it.
    pub fn kept(&self) -> Option<f64> {
        let kept = self.on_time.times + self.late.times;
        let all = kept + self.broken.times + self.excused.times;
        (all > 0).then(|| kept as f64 / all as f64)
    }
}

impl Survey {
    /// Plays stories on rayon's current thread pool. A cancelled survey holds those that were finished.
    pub fn run(program: &Arc<Program>, sample: Sample, progress: &Progress) -> Self {
        Self::run_with(program, sample, &Method::default(), progress)
    }

    /// The same, with as many of the stories as there is time for.
    pub fn run_for(program: &Arc<Program>, sample: Sample, time: Duration) -> Self {
        let progress = &Progress::default();
        std::thread::scope(|scope| {
            let (_running, finished) = mpsc::channel::<()>();
            scope.spawn(move || finished.recv_timeout(time).map_err(|_| progress.cancel()));
            Self::run(program, sample, progress)
        })
    }

    /// The same, with another stand-in, with questions or with a close reading.
    pub fn run_with(
        program: &Arc<Program>,
        sample: Sample,
        method: &Method,
        progress: &Progress,
    ) -> Self {
        let first = Sample { stories: sample.stories.min(method.stories_to_read), ..sample };
        let (continuity, survey) = rayon::join(
            || Continuity::read(program, first, method.stand_in, progress),
            || Self::count(program, sample, method, progress),
        );
        Self { continuity, stand_in: method.stand_in, ..survey }
    }

    fn count(program: &Arc<Program>, sample: Sample, method: &Method, progress: &Progress) -> Self {
        let blank = || Self {
            answers: vec![Answer::default(); method.questions.len()],
            verbs: vec![VerbTally::default(); program.world().verbs.len()],
            roles: vec![RoleTally::default(); program.role_ids().count()],
            appointments: vec![AppointmentTally::default(); program.world().timetable.len()],
            options: vec![OptionTally::default(); program.option_ids().count()],
            ..Self::default()
        };
        // A few long stories must be shared out too.
        let length = (sample.stories / 64).clamp(1, MAX_BATCH);
        let batches = (0..sample.stories.div_ceil(length)).into_par_iter();
        // A question must see the common start too.
        let opening =
            CommonStart::of(program, || method.questions.is_empty() && !progress.is_cancelled());
        let surveys = batches.take_any_while(|_| !progress.is_cancelled()).fold(
            || (blank(), opening.copy()),
            |(mut survey, mut story), batch| {
                let numbers =
                    batch * length..(batch * length).saturating_add(length).min(sample.stories);
                let before = survey.stories;
                for seed in numbers.map(|number| sample.first_seed.wrapping_add(number)) {
                    opening.restart(&mut story, Luck::Seed(seed));
                    let is_finished = match method.questions.is_empty() {
                        true => play(&mut story, method.stand_in, progress),
                        false => {
                            Asker::new(method, seed).play(&mut story, &mut survey.answers, progress)
                        }
                    };
                    if is_finished {
                        survey.read(&story, seed);
                    }
                }
                progress.stories.fetch_add(survey.stories - before, Ordering::Relaxed);
                (survey, story)
            },
        );
        let surveys = surveys.map(|(survey, _)| survey);
        surveys.reduce_with(Self::merge).unwrap_or_else(blank)
    }

    /// The share of the stories that a tally counts, from 0 to 1.
    pub fn share(&self, tally: &Tally) -> f64 {
        tally.stories as f64 / self.stories.max(1) as f64
    }

    /// How often a Verb was performed, a Role assumed or an Option chosen.
    pub fn tally(&self, goal: Goal) -> &Tally {
        match goal {
            Goal::Verb(verb) => &self.verbs[verb].performed,
            Goal::Role(role) => &self.roles[role].assumed,
            Goal::Option(option) => &self.options[option].chosen,
        }
    }

    /// The stories that ended under a name, if any did.
    pub fn ending(&self, name: &str) -> Option<&Tally> {
        let is_it = |ending: &Ending| normal_form(ending.name()) == normal_form(name);
        self.endings.iter().find(|(ending, _)| is_it(ending)).map(|(_, tally)| tally)
    }

    /// The number of Events that a share of the stories do not exceed: at 0.5, the median.
    pub fn length_at(&self, share: f64) -> usize {
        let mut stories = 0;
        let reaches = |(_, tally): &(_, &Tally)| {
            stories += tally.stories;
            stories as f64 >= share * self.stories as f64
        };
        self.lengths.iter().find(reaches).map_or(0, |(&events, _)| events)
    }

    fn merge(mut self, other: Self) -> Self {
        self.stories += other.stories;
        self.events += other.events;
        self.answers.iter_mut().zip(other.answers).for_each(|(mine, theirs)| mine.merge(theirs));
        for (mine, theirs) in self.verbs.iter_mut().zip(other.verbs) {
            mine.performed.merge(theirs.performed);
            mine.unanswered.merge(theirs.unanswered);
            mine.left_waiting.merge(theirs.left_waiting);
        }
        for (mine, theirs) in self.roles.iter_mut().zip(other.roles) {
            mine.assumed.merge(theirs.assumed);
            mine.decided.merge(theirs.decided);
        }
        for (mine, theirs) in self.options.iter_mut().zip(other.options) {
            mine.chosen.merge(theirs.chosen);
            mine.won += theirs.won;
        }
        for (mine, theirs) in self.appointments.iter_mut().zip(other.appointments) {
            mine.on_time.merge(theirs.on_time);
            mine.late.merge(theirs.late);
            mine.broken.merge(theirs.broken);
            mine.excused.merge(theirs.excused);
        }
        merge_maps(&mut self.choices, other.choices);
        merge_maps(&mut self.endings, other.endings);
        merge_maps(&mut self.lengths, other.lengths);
        merge_maps(&mut self.loops, other.loops);
        merge_maps(&mut self.failures, other.failures);
        self.merge_lies(other.lies);
        self
    }
}

fn merge_maps<K: Ord>(mine: &mut BTreeMap<K, Tally>, theirs: BTreeMap<K, Tally>) {
    for (key, tally) in theirs {
        mine.entry(key).or_default().merge(tally);
    }
}

/// Says whether the story reached its end.
fn play(story: &mut Story, stand_in: StandIn, progress: &Progress) -> bool {
    while !progress.is_cancelled() {
        match story.stride() {
            Step::Choice => story.let_stand_in_choose(stand_in),
            Step::Over => return true,
            _ => {}
        }
    }
    false
}
