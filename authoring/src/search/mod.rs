//! Searching the player's choices, and seeds, for a story in which something comes about.
//!
//! Each thread makes attempts of its own (`attempt`), guided by what is new (`novelty`). The first
//! thread stays with one seed. The others go from seed to seed, mostly briefly and now and then at
//! length, and between attempts they play plain stories as a survey would.

mod attempt;
mod blocked_lines;
mod gauges;
mod near_miss;
mod novelty;
mod obstacles;
mod target;
mod way;

use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use greenroom_engine::value::Failure;
use greenroom_engine::{Detail, Luck, Program, StandIn, Story};
use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::attempt::{Attempt, AttemptEnd};
use self::gauges::{Gauges, Range};
use self::novelty::Milestone;
use self::target::{Pause, Watcher};
use crate::explanation::Goal;

pub use near_miss::{Diagnosis, Sighting, why_never};
pub use target::Target;
pub use way::{Walkthrough, Way};

/// What all the threads of a search may hold, by an estimate that errs on the high side.
const MEMORY: usize = 640 << 20;
/// How many choices the shortest attempts try.
const SHORT_ATTEMPT: u64 = 1_500;
/// The most time that is spent on shortening a way.
const SHORTENING: Duration = Duration::from_millis(400);

/// Tells a search when to stop.
type StopTest<'t> = &'t (dyn Fn() -> bool + Sync);

/// Lets another thread watch a search, and stop it.
#[derive(Debug, Default)]
pub struct SearchProgress {
    choices: AtomicU64,
    depth: AtomicU32,
    is_cancelled: AtomicBool,
}

impl SearchProgress {
    /// How many choices have been tried.
    pub fn choices(&self) -> u64 {
        self.choices.load(Relaxed)
    }

    /// The most choices in a row that have been gone on from.
    pub fn depth(&self) -> u32 {
        self.depth.load(Relaxed)
    }

    /// "12000 choices tried, up to 17 deep"
    pub fn summary(&self) -> String {
        format!("{} choices tried, up to {} deep", self.choices(), self.depth())
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }

    fn count(&self, choices: u64) {
        self.choices.fetch_add(choices, Relaxed);
    }

    fn note_depth(&self, depth: u32) {
        self.depth.fetch_max(depth, Relaxed);
    }

    /// A test of whether to stop, which is true once some time has passed.
    fn limited_to(&self, time: Duration) -> impl Fn() -> bool + Sync {
        let started = Instant::now();
        move || self.is_cancelled() || started.elapsed() >= time
    }
}

/// A search that came to nothing.
#[derive(Clone, Debug)]
pub struct NoWay {
    /// Whether every story was played: with the seed that was given, or else with any.
    pub is_impossible: bool,
    /// How far it got, in a sentence.
    pub extent: String,
    /// What stood in the way.
    pub diagnosis: Diagnosis,
}

/// Looks for a way on rayon's current thread pool, with one seed or with any.
pub fn find(
    program: &Arc<Program>,
    target: &Target,
    seed: Option<u64>,
    time: Duration,
    progress: &SearchProgress,
) -> Result<Way, NoWay> {
    // The last of the time is for shortening the way, or for saying why there is none.
    let (is_over, closing) = (progress.limited_to(time), SHORTENING.min(time / 10));
    let (is_late, end) = (progress.limited_to(time - closing), OnceLock::new());
    let is_stopped = || end.get().is_some() || is_late();
    let search = SharedSearch::new(program, target, progress, &is_stopped);
    // With one core too, a long attempt and the short ones must take turns.
    std::thread::scope(|scope| {
        let (search, end) = (&search, &end);
        for thread in 0..threads() {
            scope.spawn(move || search.work(thread == 0, seed).map(|it| end.set(it)));
        }
    });
    if let Some(Some(mut way)) = end.get().cloned() {
        let is_enough = progress.limited_to(SHORTENING);
        way.shorten(program, &mut Watcher::new(target, &|| is_enough() || is_over()));
        return Ok(way);
    }
    let is_impossible = end.get().is_some();
    let (extent, diagnosis) = (search.extent(seed, is_impossible), search.obstacles(seed, closing));
    Err(NoWay { is_impossible, extent, diagnosis })
}

/// What came of searching one seed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SeedResult {
    Found(Way),
    Impossible,
    NotFound,
}

/// Looks for a way with each of the seeds from 0, giving more and more to those that are left.
pub fn find_for_each_seed(
    program: &Arc<Program>,
    target: &Target,
    seeds: u64,
    time: Duration,
    progress: &SearchProgress,
) -> Vec<SeedResult> {
    let is_stopped = progress.limited_to(time);
    let search = SharedSearch::new(program, target, progress, &is_stopped);
    let (mut results, mut round) = (vec![SeedResult::NotFound; seeds as usize], 0);
    let latest = Mutex::new(Way::default());
    while results.contains(&SeedResult::NotFound) && !is_stopped() {
        let open = results.par_iter_mut().enumerate().filter(|it| *it.1 == SeedResult::NotFound);
        open.take_any_while(|_| !is_stopped()).for_each(|(seed, result)| {
            // What won with another seed often wins again.
            let (seed, known) = (seed as u64, lock(&latest).clone());
            let again = Way::replay(program, &mut search.watcher(), seed, known.choices.iter());
            let attempt = || Attempt::new(&search, seed, round).run(SHORT_ATTEMPT << round.min(32));
            *result = match again.map_or_else(attempt, AttemptEnd::Found) {
                AttemptEnd::Found(way) => {
                    lock(&latest).clone_from(&way);
                    SeedResult::Found(way)
                }
                AttemptEnd::Exhausted { .. } => SeedResult::Impossible,
                AttemptEnd::GaveUp => SeedResult::NotFound,
            };
        });
        round += 1;
    }
    results
}

/// The seeds that had one result.
pub fn seeds_with(results: &[SeedResult], wanted: &SeedResult) -> Vec<u64> {
    (0..).zip(results).filter(|it| it.1 == wanted).map(|it| it.0).collect()
}

/// Answers "Can it always be won?" in a sentence.
pub fn verdict(results: &[SeedResult]) -> String {
    let (won, all) =
        (results.iter().filter(|it| matches!(it, SeedResult::Found(_))).count(), results.len());
    match results.contains(&SeedResult::Impossible) {
        _ if won == all => {
            format!("Yes: there is a way with each of the {all} seeds that were tried.")
        }
        true => format!("No: a way was found with {won} of {all} seeds."),
        false => format!("Perhaps not: a way was found with {won} of {all} seeds."),
    }
}

fn threads() -> usize {
    rayon::current_num_threads().max(2)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What the threads of one search share.
struct SharedSearch<'s> {
    program: &'s Arc<Program>,
    target: &'s Target,
    progress: &'s SearchProgress,
    is_stopped: StopTest<'s>,
    gauges: Gauges,
    memory_per_thread: usize,
    attempts: AtomicU64,
    stories: AtomicU64,
    /// How the condition failed, if it ever did.
    failure: OnceLock<Failure>,
    /// For each Verb, Role and Option, a seed with which the random stand-in came upon it.
    seen_at_random: Mutex<FxHashMap<Goal, u64>>,
    /// By gauge.
    ranges: Mutex<Vec<Range>>,
    /// A way to each milestone, in the order in which they were first reached.
    firsts: Mutex<IndexMap<Milestone, Way>>,
}

impl<'s> SharedSearch<'s> {
    fn new(
        program: &'s Arc<Program>,
        target: &'s Target,
        progress: &'s SearchProgress,
        is_stopped: StopTest<'s>,
    ) -> Self {
        let gauges = Gauges::of(program, target);
        Self {
            program,
            target,
            progress,
            is_stopped,
            ranges: vec![Range::EMPTY; gauges.all.len()].into(),
            gauges,
            memory_per_thread: MEMORY / threads(),
            attempts: AtomicU64::default(),
            stories: AtomicU64::default(),
            failure: OnceLock::new(),
            seen_at_random: Mutex::default(),
            firsts: Mutex::default(),
        }
    }

    fn watcher(&self) -> Watcher<'s> {
        Watcher::new(self.target, self.is_stopped)
    }

    /// Gives a way, or `Some(None)` if there can be none, or `None` once it is stopped.
    fn work(&self, is_patient: bool, seed: Option<u64>) -> Option<Option<Way>> {
        let mut own_attempts = 0;
        while !(self.is_stopped)() {
            let is_first = is_patient && own_attempts == 0;
            let number = if is_first { 0 } else { 1 + self.attempts.fetch_add(1, Relaxed) };
            own_attempts += 1;
            let most_choices =
                if is_patient { u64::MAX } else { SHORT_ATTEMPT * luby(own_attempts) };
            if !is_patient
                && seed.is_none()
                && let Some(way) = self.play_stories(most_choices * 2)
            {
                return Some(Some(way));
            }
            match Attempt::new(self, seed.unwrap_or(number), number).run(most_choices) {
                AttemptEnd::Found(way) => return Some(Some(way)),
                AttemptEnd::Exhausted { drew_luck } if seed.is_some() || !drew_luck => {
                    return Some(None);
                }
                AttemptEnd::Exhausted { .. } | AttemptEnd::GaveUp => {}
            }
        }
        None
    }

    /// Plays new seeds at random, for about so many choices. Each is played from its start, as a
    /// survey would, and then from one of the latest milestones, where only luck may have been lacking.
    fn play_stories(&self, mut choices_left: u64) -> Option<Way> {
        const LATEST: usize = 4;
        let mut watcher = self.watcher();
        while choices_left > 0 && !watcher.is_stopped() {
            let seed = self.stories.fetch_add(1, Relaxed);
            let milestone = lock(&self.firsts).values().nth_back(seed as usize % LATEST).cloned();
            for start in [Way::default()].into_iter().chain(milestone) {
                let mut story = Story::new(self.program.clone(), Luck::Seed(seed), Detail::Bare);
                let (pause, taken) = Way::follow(&mut story, &mut watcher, start.choices.iter());
                let (pause, choices) = match pause {
                    Pause::Asking => self.play_out(&mut watcher, &mut story, StandIn::Random),
                    pause => (pause, 0),
                };
                if pause == Pause::Reached {
                    let way = Way { seed, choices: taken.into_iter().cloned().collect() };
                    return Some(self.continued(way, StandIn::Random, choices, &|| false));
                }
                if start.choices.is_empty() {
                    self.note_seen(&story, seed);
                }
                choices_left =
                    choices_left.saturating_sub(1 + choices.max(story.history().len() as u64 / 8));
            }
        }
        None
    }

    /// Lets a stand-in play on from a question. Also gives how many choices she made.
    fn play_out(&self, watcher: &mut Watcher, story: &mut Story, player: StandIn) -> (Pause, u64) {
        /// A story that never ends is left after this many.
        const MAX_CHOICES: u64 = 500;
        let (mut pause, mut choices) = (Pause::Asking, 0);
        while pause == Pause::Asking && choices < MAX_CHOICES {
            story.let_stand_in_choose(player);
            (pause, choices) = (watcher.play_on(story), choices + 1);
        }
        self.progress.count(choices);
        (pause, choices)
    }

    /// A way with up to so many more choices, as a stand-in goes on to make them.
    fn continued(&self, mut way: Way, stand_in: StandIn, count: u64, stop: StopTest) -> Way {
        let mut story = Story::new(self.program.clone(), Luck::Seed(way.seed), Detail::Bare);
        let mut watcher = Watcher::new(self.target, stop);
        Way::follow(&mut story, &mut watcher, way.choices.iter());
        for _ in 0..count {
            if watcher.play_on(&mut story) != Pause::Asking {
                break;
            }
            story.set_detail(Detail::Narrated);
            story.let_stand_in_choose(stand_in);
            story.set_detail(Detail::Bare);
            way.choices.extend(story.record().choices.last().map(|choice| story.named(choice)));
        }
        way
    }

    fn note_seen(&self, story: &Story, seed: u64) {
        let verbs = story.history().events().iter().map(|event| Goal::Verb(event.sentence.verb));
        let reactions = story.record().reactions.iter();
        let replies = reactions
            .flat_map(|it| it.option.map(Goal::Option).into_iter().chain([Goal::Role(it.role)]));
        let mut seen = lock(&self.seen_at_random);
        verbs.chain(replies).for_each(|goal| _ = seen.entry(goal).or_insert(seed));
    }

    fn add_first(&self, milestone: Milestone, way: impl FnOnce() -> Way) {
        lock(&self.firsts).entry(milestone).or_insert_with(way);
    }

    fn add_ranges(&self, ranges: &[Range]) {
        lock(&self.ranges).iter_mut().zip(ranges).for_each(|(all, one)| all.include(*one));
    }
}

/// 1, 1, 2, 1, 1, 2, 4, 1…: lengths for restarts that suit any difficulty (Luby, Sinclair and
/// Zuckerman, 1993). `nth` counts from 1.
fn luby(nth: u64) -> u64 {
    let power = 1 << nth.ilog2();
    if nth == 2 * power - 1 { power } else { luby(nth - power + 1) }
}
