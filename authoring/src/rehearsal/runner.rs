//! Plays a scenario, one step at a time.

use std::sync::Arc;

use greenroom_engine::ids::{ActorId, EventId};
use greenroom_engine::world::{Moment, Scenario};
use greenroom_engine::{Detail, NamedChoice, Program, Step, Story};

use super::Bookmark;
use super::set_up::{apply_tweaks, arrange, staged_sentence};

/// What one step of a scenario did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunnerStep {
    /// An Event was performed. Nobody has reacted yet.
    Event(EventId),
    Turn(ActorId),
    /// A Reaction Cycle ended, and one for news follows.
    Reacted,
    /// All have reacted, to news too.
    Settled,
    Minute,
    /// The player was asked.
    Asked,
    Answered,
    Over,
}

/// Why a scenario can go no further.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopReason {
    Over,
    /// Its choices have run out, and nobody stands in.
    Asking,
    /// Its next choice is not on offer.
    Refused,
}

#[derive(Clone, Debug)]
pub struct Runner {
    pub story: Story,
    pub(super) scenario: Arc<Scenario>,
    pub(super) progress: RunnerState,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RunnerState {
    /// How many steps there have been.
    pub position: usize,
    pub moment: Moment,
    pub answers: usize,
    has_staged: bool,
    is_over: bool,
}

impl Runner {
    pub fn new(program: Arc<Program>, scenario: impl Into<Arc<Scenario>>, detail: Detail) -> Self {
        let scenario = scenario.into();
        let mut story = Story::new(program, scenario.luck, detail);
        arrange(&scenario.set_up, &mut story);
        Self { story, scenario, progress: RunnerState::default() }
    }

    pub fn step(&mut self) -> Result<RunnerStep, StopReason> {
        let step = self.next_step()?;
        let (before, progress) = (self.progress.moment, &mut self.progress);
        progress.position += 1;
        progress.is_over = step == RunnerStep::Over;
        progress.moment = match step {
            RunnerStep::Event(event) => Moment { events: event.index() + 1, steps: 0 },
            _ => Moment { steps: before.steps + 1, ..before },
        };
        apply_tweaks(&self.scenario.set_up, &mut self.story, |at| {
            before < at && at <= progress.moment
        });
        Ok(step)
    }

    /// How many times the player has answered.
    pub fn answers(&self) -> usize {
        self.progress.answers
    }

    /// The scenario's choice for the next time that the player is asked.
    pub(crate) fn next_choice(&self) -> Option<&NamedChoice> {
        self.scenario.choices.get(self.progress.answers)
    }

    /// A copy to rewind to, whose record starts afresh and is bare.
    pub(super) fn checkpoint(&mut self) -> Self {
        Self { story: self.story.checkpoint(), scenario: self.scenario.clone(), ..*self }
    }

    fn next_step(&mut self) -> Result<RunnerStep, StopReason> {
        if self.progress.is_over {
            return Err(StopReason::Over);
        }
        if self.story.is_asking() {
            return self.answer();
        }
        if let Some(event) = self.stage() {
            return Ok(RunnerStep::Event(event));
        }
        Ok(match self.story.step() {
            Step::Event(event) => RunnerStep::Event(event),
            Step::Turn(_, actor) => RunnerStep::Turn(actor),
            Step::Reacted(_) if self.story.is_reacting() => RunnerStep::Reacted,
            Step::Reacted(_) => RunnerStep::Settled,
            Step::Minute(_) => RunnerStep::Minute,
            Step::Choice => RunnerStep::Asked,
            Step::Over => RunnerStep::Over,
        })
    }

    fn answer(&mut self) -> Result<RunnerStep, StopReason> {
        match (self.scenario.choices.get(self.progress.answers), self.scenario.stand_in) {
            (Some(choice), _) => {
                self.story.choose_named(choice).map_err(|_| StopReason::Refused)?
            }
            (None, Some(stand_in)) => self.story.let_stand_in_choose(stand_in),
            (None, None) => return Err(StopReason::Asking),
        }
        self.progress.answers += 1;
        Ok(RunnerStep::Answered)
    }

    /// Performs the set-up's Event, once the opening has had its reactions.
    fn stage(&mut self) -> Option<EventId> {
        let staged = self.scenario.set_up.event.as_ref().filter(|_| !self.progress.has_staged)?;
        let (story, last) = (&self.story, self.story.history().events().last());
        let has_opened = last.is_some_and(|event| event.sentence.minute >= 0)
            || (story.program().opening().is_none() && story.facts().minute >= 0);
        self.progress.has_staged = has_opened && !self.story.is_reacting();
        let sentence = staged_sentence(staged, &self.story).filter(|_| self.progress.has_staged)?;
        Some(self.story.stage_event(sentence))
    }
}

/// The point at which all have reacted to a set-up's Event, which follows the backstory and the opening.
pub fn after_staging(program: &Arc<Program>, scenario: &Scenario) -> Bookmark {
    let mut runner = Runner::new(program.clone(), scenario.clone(), Detail::Bare);
    while !runner.progress.has_staged && runner.story.facts().minute <= 0 && runner.step().is_ok() {
    }
    Bookmark::Reacted(runner.story.history().len())
}
