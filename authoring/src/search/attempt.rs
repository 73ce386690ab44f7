//! A best-first search of the player's choices, with one seed and on one thread.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use greenroom_engine::player::waits_on_offer;
use greenroom_engine::{Choice, Detail, Luck, NamedChoice, StandIn, Story};
use rustc_hash::FxHashSet;

use super::novelty::{MomentSummary, Novelty, STALE, hash};
use super::target::{Pause, Watcher};
use super::{SharedSearch, Way};

/// Of an Option with more sentences than this, some are picked at random.
const MAX_SENTENCES: usize = 512;
/// So many choices of one menu are tried at a time. The rest wait their turn.
const BATCH: usize = 24;
/// For each choice that a stand-in makes, playing on at random, the search makes this many.
const CHOICES_PER_RANDOM_CHOICE: u64 = 4;

pub(super) enum AttemptEnd {
    Found(Way),
    /// Every story of its seed was played.
    Exhausted {
        drew_luck: bool,
    },
    GaveUp,
}

/// A moment at which the player is asked.
struct ChoicePoint {
    story: Story,
    summary: MomentSummary,
    /// Its entry in the trail, unless it is the first.
    step: Option<usize>,
}

/// Choices that are yet to be tried, or gone on from.
enum Work {
    /// The moment after a choice is played again when its turn comes, since most never get one.
    GoOn(Choice, MomentSummary),
    Try(Vec<Choice>, u32),
}

/// An error ends the attempt, with or without a way.
type AttemptResult<T = ()> = Result<T, AttemptEnd>;

type Queue = VecDeque<(Rc<ChoicePoint>, Work)>;

pub(super) struct Attempt<'a> {
    search: &'a SharedSearch<'a>,
    seed: u64,
    watcher: Watcher<'a>,
    novelty: Novelty<'a>,
    /// By cost, and then by the number of choices made.
    frontier: BTreeMap<(u32, u32), Queue>,
    /// Each choice that was gone on from, after the entry of the one before it.
    trail: Vec<(Option<usize>, NamedChoice)>,
    /// Whether it prefers more choices made to fewer, at the same cost. A wide world needs that.
    goes_deep: bool,
    random: u64,
    choices: u64,
    random_choices: u64,
    /// At least what the frontier holds.
    bytes: usize,
    is_complete: bool,
    drew_luck: bool,
}

impl<'a> Attempt<'a> {
    /// Attempts with different `number`s try things in different orders.
    pub fn new(search: &'a SharedSearch<'a>, seed: u64, number: u64) -> Self {
        Self {
            search,
            seed,
            watcher: search.watcher(),
            novelty: Novelty::new(&search.gauges),
            frontier: BTreeMap::new(),
            trail: Vec::new(),
            goes_deep: number % 2 == 1,
            random: number,
            choices: 0,
            random_choices: 0,
            bytes: 0,
            is_complete: true,
            drew_luck: false,
        }
    }

    /// Searches until it has tried about so many choices.
    pub fn run(mut self, most_choices: u64) -> AttemptEnd {
        let end = match self.explore(most_choices) {
            Err(end) => end,
            Ok(()) if self.is_complete => AttemptEnd::Exhausted {
                drew_luck: self.drew_luck || self.watcher.prober.has_drawn_luck(),
            },
            Ok(()) => AttemptEnd::GaveUp,
        };
        self.watcher.prober.failure().into_iter().for_each(|it| _ = self.search.failure.set(it));
        self.search.add_ranges(&self.novelty.ranges);
        end
    }

    fn explore(&mut self, most_choices: u64) -> AttemptResult {
        let start = Story::new(self.search.program.clone(), Luck::Seed(self.seed), Detail::Bare);
        let (mut story, before) = (start.clone(), MomentSummary::default());
        let pause = self.play_on(&mut story, |attempt| attempt.way(None, None))?;
        let (_, summary) = self.novelty.rate(&story, (&start, &before), &Choice::default());
        self.report_firsts(|attempt| attempt.way(None, None));
        if pause == Pause::Asking {
            self.expand(ChoicePoint { story, summary, step: None }, 0)?;
        }
        while let Some(mut cheapest) = self.frontier.first_entry() {
            let cost = cheapest.key().0;
            let Some((node, work)) = cheapest.get_mut().pop_front() else {
                cheapest.remove();
                continue;
            };
            match work {
                Work::GoOn(choice, summary) => self.go_on(&node, &choice, summary, cost)?,
                Work::Try(choices, cost) => self.try_choices(node, choices, cost)?,
            }
            if self.bytes > self.search.memory_per_thread / 2 {
                self.prune_frontier();
            }
            let fixed = self.novelty.bytes() + self.trail.capacity() * 256;
            if self.choices >= most_choices || fixed > self.search.memory_per_thread / 2 {
                return Err(AttemptEnd::GaveUp);
            }
        }
        Ok(())
    }

    fn go_on(
        &mut self,
        from: &ChoicePoint,
        choice: &Choice,
        summary: MomentSummary,
        cost: u32,
    ) -> AttemptResult {
        let mut story = from.story.clone();
        if story.choose(choice).is_ok() {
            self.play_on(&mut story, |it| it.way(from.step, Some((&from.story, choice))))?;
            self.trail.push((from.step, from.story.named(choice)));
            self.expand(ChoicePoint { story, summary, step: Some(self.trail.len() - 1) }, cost)?;
        }
        Ok(())
    }

    fn expand(&mut self, mut node: ChoicePoint, cost: u32) -> AttemptResult {
        let branches = node.story.branches(MAX_SENTENCES, |count| self.pick(count));
        self.is_complete &= !branches.is_sampled;
        self.drew_luck |= node.story.has_drawn_luck();
        // Each Option's first sentence comes before any Option's second.
        let lists = branches.by_option.into_iter().chain([waits_on_offer(&node.story)]);
        let ranked = lists.flat_map(|list| list.into_iter().enumerate());
        let mut ranked: Vec<_> = ranked.map(|(nth, it)| ((nth, self.pick(1 << 16)), it)).collect();
        ranked.sort_unstable_by_key(|it| Reverse(it.0));
        self.bytes += node.story.size_of_clone() + ranked.len() * self.size_of_work();
        self.search.progress.note_depth(node.summary.depth);
        if self.random_choices * CHOICES_PER_RANDOM_CHOICE < self.choices {
            self.play_at_random(&node)?;
        }
        self.try_choices(Rc::new(node), ranked.into_iter().map(|it| it.1).collect(), cost)
    }

    /// Tries the last few of some choices, and queues the rest.
    fn try_choices(
        &mut self,
        node: Rc<ChoicePoint>,
        mut choices: Vec<Choice>,
        cost: u32,
    ) -> AttemptResult {
        for choice in choices.split_off(choices.len().saturating_sub(BATCH)).into_iter().rev() {
            let mut story = node.story.clone();
            if story.choose(&choice).is_err() {
                continue;
            }
            self.choices += 1;
            self.search.progress.count(1);
            let way = |attempt: &Self| attempt.way(node.step, Some((&node.story, &choice)));
            let pause = self.play_on(&mut story, way)?;
            let (cost, summary) = self.novelty.rate(&story, (&node.story, &node.summary), &choice);
            self.report_firsts(way);
            if pause == Pause::Asking {
                self.queue((cost, summary.depth), &node, Work::GoOn(choice, summary));
            }
        }
        if !choices.is_empty() {
            let cost = (cost + 1 + cost / 8).min(STALE);
            self.queue((cost, node.summary.depth), &node, Work::Try(choices, cost));
        }
        Ok(())
    }

    /// Plays to the end with a stand-in, which is quick and goes deep.
    fn play_at_random(&mut self, node: &ChoicePoint) -> AttemptResult {
        // The Protagonist's own scripts go first, since they often know the way.
        let stand_in = match self.random_choices {
            0 => StandIn::Scripts,
            _ => [StandIn::Random, StandIn::Curious][self.pick(2)],
        };
        let mut story = node.story.clone();
        let (pause, choices) = self.search.play_out(&mut self.watcher, &mut story, stand_in);
        self.random_choices += choices;
        match pause {
            Pause::Reached => {
                let way =
                    self.search.continued(self.way(node.step, None), stand_in, choices, &|| false);
                Err(AttemptEnd::Found(way))
            }
            Pause::Interrupted => Err(AttemptEnd::GaveUp),
            Pause::Asking | Pause::Over => Ok(()),
        }
    }

    fn play_on(&mut self, story: &mut Story, way: impl Fn(&Self) -> Way) -> AttemptResult<Pause> {
        let pause = self.watcher.play_on(story);
        self.drew_luck |= story.has_drawn_luck();
        match pause {
            Pause::Reached => Err(AttemptEnd::Found(way(self))),
            Pause::Interrupted => Err(AttemptEnd::GaveUp),
            pause => Ok(pause),
        }
    }

    fn report_firsts(&mut self, way: impl Fn(&Self) -> Way) {
        for milestone in std::mem::take(&mut self.novelty.firsts) {
            self.search.add_first(milestone, || way(self));
        }
    }

    fn queue(&mut self, (cost, depth): (u32, u32), node: &Rc<ChoicePoint>, work: Work) {
        let priority = (cost, if self.goes_deep { u32::MAX - depth } else { depth });
        self.frontier.entry(priority).or_default().push_back((node.clone(), work));
    }

    fn size_of_work(&self) -> usize {
        2 * size_of::<(Rc<ChoicePoint>, Work)>() + self.search.gauges.all.len() * size_of::<f32>()
    }

    /// Keeps the cheapest of the frontier, up to half of the memory that it may have.
    fn prune_frontier(&mut self) {
        let (mut counted, mut bytes, each) = (FxHashSet::default(), 0, self.size_of_work());
        let most = self.search.memory_per_thread / 4;
        self.frontier.retain(|_, queue| {
            queue.retain(|(node, work)| {
                if bytes > most {
                    self.is_complete = false;
                    return false;
                }
                bytes += each * if let Work::Try(choices, _) = work { choices.len() } else { 1 };
                bytes +=
                    if counted.insert(Rc::as_ptr(node)) { node.story.size_of_clone() } else { 0 };
                true
            });
            queue.shrink_to_fit();
            !queue.is_empty()
        });
        self.bytes = bytes;
    }

    /// The choices up to an entry of the trail, and perhaps one more.
    fn way(&self, step: Option<usize>, last: Option<(&Story, &Choice)>) -> Way {
        let steps = std::iter::successors(step, |&step| self.trail[step].0);
        let mut choices: Vec<_> = steps.map(|step| self.trail[step].1.clone()).collect();
        choices.reverse();
        choices.extend(last.map(|(story, choice)| story.named(choice)));
        Way { seed: self.seed, choices }
    }

    fn pick(&mut self, count: usize) -> usize {
        self.random = hash(self.random.wrapping_add(0x9e37_79b9_7f4a_7c15));
        (self.random >> 16) as usize % count
    }
}
