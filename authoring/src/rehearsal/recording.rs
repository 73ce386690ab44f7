//! A recording of a scenario so far, with checkpoints for rewinding to any point in it.
//!
//! A position counts the runner's steps: position `n` is the point just after step `n`.

use std::sync::Arc;

use greenroom_engine::clock::Minute;
use greenroom_engine::ids::{ActorId, EventId, RoleId, VerbId};
use greenroom_engine::state::{Change, Event, Origin};
use greenroom_engine::world::{Moment, Scenario};
use greenroom_engine::{Detail, NamedChoice, Program, Story};

use super::plot::Plot;
use super::{Runner, RunnerStep, StopReason};
use crate::explanation::{Explanation, ExplanationBuilder};

/// When there would be more checkpoints than this, every other one is dropped.
const MAX_CHECKPOINTS: usize = 8;
/// Only the last this many steps between two Events are explained.
const MAX_IDLE_STEPS: usize = 200;

/// A point in a story that can be found again after an edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bookmark {
    At(Moment),
    /// This many Events have had their reactions.
    Reacted(usize),
    /// The player is asked, having answered this many times.
    Asked(usize),
    End,
}

/// Where playing on, or going back, stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Until {
    Turn,
    Event,
    Minute,
    End,
    Verb(VerbId),
    Role(RoleId),
    /// A script fails in a way that it has not before.
    Failure,
}

#[derive(Clone, Debug)]
pub struct Recording {
    pub(super) front: Runner,
    pub(super) halt: Option<StopReason>,
    /// The position of each step other than a minute passing. Those fill the gaps.
    steps: Vec<(usize, RunnerStep)>,
    /// The position at which each Event was performed, and at which all had reacted to it.
    performed: Vec<usize>,
    settled: Vec<usize>,
    /// The position of each question to the player, and of each reaction, change and failure on record.
    questions: Vec<usize>,
    reactions: Vec<usize>,
    changes: Vec<usize>,
    failures: Vec<usize>,
    checkpoints: Vec<Arc<Runner>>,
    steps_between_checkpoints: usize,
    plot: Option<Plot>,
}

impl Recording {
    pub(super) fn new(
        program: Arc<Program>,
        scenario: Arc<Scenario>,
        plotted: Option<&str>,
    ) -> Self {
        let mut front = Runner::new(program, scenario, Detail::Narrated);
        Self {
            checkpoints: vec![front.checkpoint().into()],
            plot: plotted.and_then(|name| Plot::new(&front.story, name)),
            changes: vec![0; front.story.record().changes.len()],
            failures: vec![0; front.story.record().failures.len()],
            front,
            halt: None,
            steps: Vec::new(),
            performed: Vec::new(),
            settled: Vec::new(),
            questions: Vec::new(),
            reactions: Vec::new(),
            steps_between_checkpoints: 512,
        }
    }

    /// The story as far as it has been played, with its whole record.
    pub fn story(&self) -> &Story {
        &self.front.story
    }

    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.front.scenario
    }

    pub fn halt(&self) -> Option<StopReason> {
        self.halt
    }

    pub fn plot(&self) -> Option<&Plot> {
        self.plot.as_ref()
    }

    /// The position that it has been played to.
    pub fn end(&self) -> usize {
        self.front.progress.position
    }

    /// The player's first choices, whoever made them.
    pub fn choices(&self, count: usize) -> Vec<NamedChoice> {
        let made = self.story().record().choices.iter().take(count);
        made.map(|choice| self.story().named(choice)).collect()
    }

    /// How many times the player had been asked before a position.
    pub fn questions_before(&self, position: usize) -> usize {
        self.questions.partition_point(|&asked| asked < position)
    }

    /// The point at which the player chose to do an Event, if she did.
    pub fn choice_behind(&self, event: EventId) -> Option<Bookmark> {
        let (story, asked) = (self.story(), self.questions_before(self.performed[event]));
        let Event { sentence, origin, .. } = &story.history()[event];
        let is_hers = story.facts().protagonist == Some(sentence.subject)
            && matches!(origin, Origin::Option(_) | Origin::Appointment(_));
        let mut made = story.record().choices.get(..asked).filter(|_| is_hers)?.iter();
        made.rposition(|it| it.verb == Some(sentence.verb) && it.words == sentence.words)
            .map(Bookmark::Asked)
    }

    /// The Event that was last performed by a position.
    pub fn event_at(&self, position: usize) -> Option<EventId> {
        self.moment(position).events.checked_sub(1).map(EventId::new)
    }

    /// The point at which a minute's Events are over or, if it has none, at which it begins.
    pub fn mark_of_minute(&self, minute: Minute) -> Bookmark {
        let events = self.story().history().events();
        let count = events.partition_point(|event| event.sentence.minute <= minute);
        let last =
            count.checked_sub(1).map(|last| (events[last].sentence.minute, self.performed[last]));
        let Some((from, start)) = last.filter(|it| minute >= 0 && it.0 != minute) else {
            return Bookmark::Reacted(count);
        };
        // Each position that is not in `steps` is one minute. The backstory skips minutes, so count from its end.
        let mut position = start + minute.abs_diff(from.max(-1)) as usize;
        for &(at, _) in &self.steps[self.steps.partition_point(|&(at, _)| at <= start)..] {
            if at > position {
                break;
            }
            position += 1;
        }
        self.mark(position.min(self.end()))
    }

    /// The point at which a failure on record had just happened.
    pub fn mark_of_failure(&self, index: usize) -> Bookmark {
        self.mark(self.failures[index])
    }

    /// What effects changed from one Event until the next, as far as a position. Whatever came
    /// before the first Event counts as its own.
    pub(super) fn changes_from(&self, event: usize, end: usize) -> impl Iterator<Item = Change> {
        let count_before = |event: usize| {
            let position = self.performed.get(event).map_or(usize::MAX, |&at| at);
            self.changes.partition_point(|&at| at < position && at <= end)
        };
        let range = if event == 0 { 0 } else { count_before(event) }..count_before(event + 1);
        self.story().record().changes[range].iter().map(|&(_, change)| change)
    }

    /// Plays one more step, and says whether it could.
    pub(super) fn extend(&mut self) -> bool {
        let step = match self.front.step() {
            Ok(step) => step,
            Err(halt) => {
                self.halt = Some(halt);
                return false;
            }
        };
        let (position, record) = (self.end(), self.front.story.record());
        if step != RunnerStep::Minute {
            self.steps.push((position, step));
        }
        match step {
            RunnerStep::Event(_) => self.performed.push(position),
            RunnerStep::Settled => self.settled.resize(self.performed.len(), position),
            RunnerStep::Asked => self.questions.push(position),
            RunnerStep::Over => self.halt = Some(StopReason::Over),
            _ => {}
        }
        self.reactions.resize(record.reactions.len(), position);
        self.changes.resize(record.changes.len(), position);
        self.failures.resize(record.failures.len(), position);
        if let Some(plot) = &mut self.plot {
            plot.follow(&self.front.story);
        }
        self.keep_checkpoint();
        true
    }

    fn keep_checkpoint(&mut self) {
        let last = self.checkpoints.last().map_or(0, |last| last.progress.position);
        if self.end() - last < self.steps_between_checkpoints {
            return;
        }
        if self.checkpoints.len() == MAX_CHECKPOINTS {
            self.checkpoints = self.checkpoints.drain(..).step_by(2).collect();
            self.steps_between_checkpoints *= 2;
        }
        self.checkpoints.push(self.front.checkpoint().into());
    }

    /// Goes on with a scenario that is the same as its own as far as it has been played.
    pub(super) fn continue_as(&mut self, scenario: Arc<Scenario>) {
        self.front.scenario = scenario;
        self.halt.take_if(|halt| *halt != StopReason::Over);
    }

    /// The story as it stood at a position, with a record that starts there.
    pub fn rewind(&self, position: usize) -> Runner {
        let after = self.checkpoints.partition_point(|it| it.progress.position <= position);
        let mut runner = Runner::clone(&self.checkpoints[after - 1]);
        runner.scenario = self.scenario().clone();
        while runner.progress.position < position && runner.step().is_ok() {}
        runner.checkpoint()
    }

    /// The story at a position, and the explanation of the Event or the idle stretch that it lies in.
    pub fn explain(&self, position: usize) -> (Story, Explanation) {
        let earlier = self.settled.partition_point(|&settled| settled < position);
        let idle_until = self.performed.get(earlier).map_or(position, |&at| at.min(position));
        let start = earlier.checked_sub(1).map_or(0, |last| self.settled[last]);
        let mut runner = self.rewind(start.max(idle_until.saturating_sub(MAX_IDLE_STEPS)));
        let omitted = (runner.progress.position > start).then(|| {
            let now = runner.story.time();
            format!("To see what went on before {now}, go back to then").into()
        });
        let mut builder = ExplanationBuilder::default();
        runner.story.set_detail(Detail::Explained);
        while runner.progress.position < position && runner.step().is_ok() {
            builder.read(&mut runner.story, runner.progress.position - 1);
        }
        let mut explanation = builder.finish(&runner.story);
        explanation.meanwhile.splice(..0, omitted);
        (runner.story, explanation)
    }

    pub fn moment(&self, position: usize) -> Moment {
        let events = self.performed.partition_point(|&at| at <= position);
        let start = events.checked_sub(1).map_or(0, |it| self.performed[it]);
        Moment { events, steps: position - start }
    }

    pub fn mark(&self, position: usize) -> Bookmark {
        match (self.settled.binary_search(&position), self.questions.binary_search(&position)) {
            (Ok(event), _) => Bookmark::Reacted(event + 1),
            (_, Ok(answers)) => Bookmark::Asked(answers),
            _ => Bookmark::At(self.moment(position)),
        }
    }

    /// How far it has been played.
    pub fn reach(&self) -> Bookmark {
        if self.halt == Some(StopReason::Over) { Bookmark::End } else { self.mark(self.end()) }
    }

    /// A bookmark's position, if it has been played that far.
    pub(super) fn find(&self, mark: Bookmark) -> Option<usize> {
        match mark {
            Bookmark::At(Moment { events, steps }) => {
                let start = events.checked_sub(1).map_or(Some(&0), |it| self.performed.get(it))?;
                let last = self.performed.get(events).map_or(usize::MAX, |next| next - 1);
                Some(start.saturating_add(steps).min(last)).filter(|&it| it <= self.end())
            }
            Bookmark::Reacted(events) => {
                events.checked_sub(1).map_or(Some(0), |it| self.settled.get(it).copied())
            }
            Bookmark::Asked(answers) => self.questions.get(answers).copied(),
            Bookmark::End => None,
        }
    }

    /// Where to put the cursor once it has stopped: its last Event, or the open question.
    pub(crate) fn final_position(&self) -> usize {
        let last_event = self.settled.last().filter(|_| self.halt == Some(StopReason::Over));
        last_event.copied().unwrap_or(self.end())
    }

    pub(super) fn step_at(&self, position: usize) -> Option<RunnerStep> {
        match self.steps.binary_search_by_key(&position, |&(at, _)| at) {
            Ok(found) => Some(self.steps[found].1),
            Err(_) => (1..=self.end()).contains(&position).then_some(RunnerStep::Minute),
        }
    }

    pub(super) fn stops_at(&self, position: usize, until: Until) -> bool {
        let first = self.reactions.partition_point(|&at| at < position);
        let mut reactions = (first..self.reactions.partition_point(|&at| at <= position))
            .map(|index| &self.story().record().reactions[index]);
        let settles = || self.settled.binary_search(&position).ok().map(EventId::new);
        match (until, self.step_at(position)) {
            (Until::Turn, Some(RunnerStep::Turn(ActorId::FATE))) => reactions.next().is_some(),
            (Until::Turn, step) => matches!(step, Some(RunnerStep::Turn(_) | RunnerStep::Event(_))),
            (Until::Event, _) => settles().is_some(),
            (Until::Minute, step) => step == Some(RunnerStep::Minute),
            (Until::End, _) => false,
            (Until::Verb(verb), _) => {
                settles().is_some_and(|it| self.story().history()[it].sentence.verb == verb)
            }
            (Until::Role(role), _) => reactions.any(|reaction| reaction.role == role),
            (Until::Failure, _) => self.failures.binary_search(&position).is_ok(),
        }
    }
}
