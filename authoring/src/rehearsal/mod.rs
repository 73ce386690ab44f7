//! A debugger for one story: it steps, rewinds, branches, and replays after each edit.
//!
//! A [`Rehearsal`]'s methods only queue a job. [`Rehearsal::work`] then does it in slices, so
//! a story that runs away can always be stopped, and [`Rehearsal::snapshot`] shows how things stand.

mod difference;
mod plot;
mod recording;
mod runner;
mod set_up;
mod snapshot;
mod what_if;

use std::sync::Arc;

use greenroom_engine::grammar::quoted;
use greenroom_engine::world::{Scenario, WordKind};
use greenroom_engine::{NamedChoice, Program, StandIn};

use crate::explanation::number;
use difference::IdMap;

pub use difference::Difference;
pub use plot::{Plot, Point, Series};
pub use recording::{Bookmark, Recording, Until};
pub use runner::{Runner, RunnerStep, StopReason, after_staging};
pub use set_up::{set_up_mistakes, tweaked_cell};
pub use snapshot::Snapshot;
pub use what_if::WhatIfResult;

pub struct Rehearsal {
    branches: Vec<Branch>,
    current: usize,
    recording: Arc<Recording>,
    position: usize,
    job: Option<Job>,
    /// The author's latest step size. Going back, and going on after a choice, use it too.
    step_size: Until,
    /// The recording from before the latest edit.
    unedited: Option<Arc<Recording>>,
    /// The name of the Trait to plot.
    plotted: Option<String>,
}

#[derive(Clone)]
struct Branch {
    name: String,
    scenario: Arc<Scenario>,
    /// How far it has been played, and the selected point in it.
    reach: Bookmark,
    cursor: Bookmark,
}

#[derive(Clone, Copy)]
enum Job {
    /// Play the branch as far as its bookmarks.
    Replay,
    /// Play on. Positions up to this one have been checked already.
    Advance(Until, usize),
}

impl Rehearsal {
    /// Starts on a scenario, which is to be played as far as `reach` and shown at `cursor`.
    pub fn new(
        program: Arc<Program>,
        scenario: Scenario,
        reach: Bookmark,
        cursor: Bookmark,
    ) -> Self {
        let scenario = Arc::new(scenario);
        Self {
            recording: Recording::new(program, scenario.clone(), None).into(),
            branches: vec![Branch { name: "First take".into(), scenario, reach, cursor }],
            current: 0,
            position: 0,
            job: Some(Job::Replay),
            step_size: Until::Event,
            unedited: None,
            plotted: None,
        }
    }

    /// Does what was asked for as long as `may_go_on` allows, and says whether it is done.
    pub fn work(&mut self, mut may_go_on: impl FnMut() -> bool) -> bool {
        while let Some(job) = self.job {
            match job {
                Job::Replay => self.continue_replay(),
                Job::Advance(until, position) => self.continue_advance(until, position + 1),
            }
            if !may_go_on() {
                break;
            }
        }
        self.job.is_none()
    }

    pub fn program(&self) -> &Arc<Program> {
        self.recording.story().program()
    }

    /// Moves the cursor forward, playing more of the story if need be.
    pub fn advance(&mut self, until: Until) {
        (self.step_size, self.job) = (until, Some(Job::Advance(until, self.position)));
    }

    /// Goes back by a turn or a minute if that is how the author last went on, or else by an Event.
    pub fn back(&mut self) {
        self.stop();
        let is_fine = matches!(self.step_size, Until::Turn | Until::Minute);
        let until = if is_fine { self.step_size } else { Until::Event };
        let stops = (0..self.position).rev().filter(|&it| self.recording.stops_at(it, until));
        let earlier = stops.map(|it| self.rounded(it)).find(|&it| it < self.position);
        self.set_cursor(earlier.unwrap_or(0));
    }

    pub fn go_to(&mut self, mark: Bookmark) {
        if matches!(self.job, Some(Job::Advance(..))) {
            self.stop();
        }
        self.branch().cursor = mark;
        self.job = Some(Job::Replay);
    }

    /// Stops wherever playing has got to.
    pub fn stop(&mut self) {
        if self.job.is_some() {
            self.branch().reach = self.recording.reach();
            self.set_cursor(self.recording.end());
        }
    }

    /// Goes back to before the first Event. Choices that were made are kept as a branch.
    pub fn restart(&mut self) {
        let scenario =
            Scenario { choices: Vec::new(), ..Scenario::clone(self.recording.scenario()) };
        let start = Bookmark::Reacted(0);
        if self.recording.scenario().choices.is_empty() {
            (self.branch().reach, self.branch().cursor) = (start, start);
            self.play_again();
        } else {
            self.open(format!("Take {}", self.branches.len() + 1), scenario, start, start);
        }
    }

    /// Plays another scenario as a new branch.
    pub fn open(&mut self, name: String, scenario: Scenario, reach: Bookmark, cursor: Bookmark) {
        let twin = self.branches.iter().position(|it| it.name == name && *it.scenario == scenario);
        let branch = Branch { name, scenario: scenario.into(), reach, cursor };
        match twin {
            Some(twin) => self.branches[twin] = branch,
            None => self.branches.push(branch),
        }
        self.switch_to(twin.unwrap_or(self.branches.len() - 1));
    }

    pub fn switch_to(&mut self, branch: usize) {
        self.current = branch.min(self.branches.len() - 1);
        self.play_again();
    }

    /// Forgets the branch that is being played, unless it is the only one.
    pub fn drop_branch(&mut self) {
        if self.branches.len() > 1 {
            self.branches.remove(self.current);
            self.switch_to(self.current.saturating_sub(1));
        }
    }

    /// Changes this branch's set-up or luck, and plays it again.
    pub fn revise(&mut self, change: impl FnOnce(&mut Scenario)) {
        change(Arc::make_mut(&mut self.branch().scenario));
        self.play_again();
    }

    /// Sets who makes the player's choices after the cursor: a stand-in, or with none, the author.
    pub fn hand_over(&mut self, stand_in: Option<StandIn>) {
        let (old, made) =
            (self.recording.scenario(), self.recording.questions_before(self.position));
        let is_beyond = made > old.choices.len();
        let choices = if is_beyond { self.recording.choices(made) } else { old.choices.clone() };
        self.revise(|scenario| (scenario.choices, scenario.stand_in) = (choices, stand_in));
    }

    /// Makes the player's choice at the cursor. A choice that differs from the last time starts a branch.
    pub fn choose(&mut self, choice: NamedChoice) {
        let Bookmark::Asked(answers) = self.recording.mark(self.position) else { return };
        let mut scenario = Scenario::clone(self.recording.scenario());
        let is_open = self.position == self.recording.end() && scenario.choices.len() <= answers;
        let mut choices = self.recording.choices(answers + 1);
        if choices.get(answers) == Some(&choice) {
            return self.go_on_from_a_choice();
        }
        let events = self.recording.moment(self.position).events;
        let pass = if choice.words.is_empty() { "do nothing" } else { "" };
        let deed = [choice.verb.as_deref().unwrap_or(pass), &choice.words.join(", ")].join(" ");
        let name = choice.line.as_deref().map_or(deed, quoted);
        let name = format!("{}, after Event {events}", name.trim());
        choices.truncate(answers);
        choices.push(choice);
        scenario.choices = choices;
        if is_open {
            let scenario = Arc::new(scenario);
            (self.branch().scenario, self.unedited) = (scenario.clone(), None);
            Arc::make_mut(&mut self.recording).continue_as(scenario);
            self.go_on_from_a_choice();
        } else {
            let (reach, next) = (self.branch().reach, Bookmark::Reacted(events + 1));
            let reach = if scenario.stand_in.is_some() { reach } else { next };
            self.open(name, scenario, reach, next);
        }
    }

    /// Makes a branch in which a value is changed just before the turn whose outcome it alters.
    pub fn try_out(&mut self, WhatIfResult { tweak, position, .. }: WhatIfResult) {
        let mut scenario = Scenario::clone(self.recording.scenario());
        scenario.choices.truncate(self.recording.questions_before(position + 1));
        let viewer = tweak.viewer.as_ref().map(|it| format!("{it}'s view of ")).unwrap_or_default();
        let name =
            format!("{viewer}{}'s {} at {}", tweak.of, tweak.trait_name, number(tweak.value));
        scenario.set_up.values.push(tweak);
        let (Branch { reach, cursor, .. }, before) =
            (self.branch().clone(), self.recording.clone());
        self.open(name, scenario, reach, cursor);
        self.unedited = Some(before);
    }

    /// Replays the same luck and choices in an edited world. What a `continued` edit changes is
    /// measured from before its first part.
    pub fn edit(&mut self, program: Arc<Program>, is_continued: bool) {
        let (before, old) = (self.recording.clone(), self.program().clone());
        let is_whole = !matches!(self.job, Some(Job::Replay));
        if is_whole {
            self.stop();
        }
        let ids = IdMap { old: &old, new: &program };
        for branch in &mut self.branches {
            ids.follow(Arc::make_mut(&mut branch.scenario));
        }
        self.plotted.iter_mut().for_each(|name| ids.rename(WordKind::Trait, name));
        if is_whole && !(is_continued && self.unedited.is_some()) {
            self.unedited = Some(before);
        }
        self.replay(program);
    }

    /// Stops marking what the latest edit changed.
    pub fn forget_difference(&mut self) {
        self.unedited = None;
    }

    /// Follows the Trait of this name through the story.
    pub fn plot(&mut self, name: Option<String>) {
        self.plotted = name;
        self.replay(self.program().clone());
    }

    fn branch(&mut self) -> &mut Branch {
        &mut self.branches[self.current]
    }

    fn play_again(&mut self) {
        self.unedited = None;
        self.replay(self.program().clone());
    }

    fn replay(&mut self, program: Arc<Program>) {
        let scenario = self.branch().scenario.clone();
        self.recording = Recording::new(program, scenario, self.plotted.as_deref()).into();
        (self.position, self.job) = (0, Some(Job::Replay));
    }

    fn go_on_from_a_choice(&mut self) {
        if self.step_size == Until::Event {
            self.go_to(Bookmark::Reacted(self.recording.moment(self.position).events + 1));
        } else {
            self.advance(self.step_size);
        }
    }

    fn extend(&mut self) -> bool {
        self.recording.halt.is_none() && Arc::make_mut(&mut self.recording).extend()
    }

    fn continue_replay(&mut self) {
        let Branch { reach, cursor, .. } = self.branches[self.current];
        let (far, near) = (self.recording.find(reach), self.recording.find(cursor));
        if (far.is_none() || near.is_none()) && self.extend() {
            return;
        }
        if far.is_some_and(|far| far < self.recording.end()) {
            self.branch().reach = self.recording.reach();
        }
        // The bookmarks stay as they are, so that undoing an edit that cut the story short restores all.
        (self.position, self.job) = (near.unwrap_or(self.recording.final_position()), None);
        self.look_for_a_halt();
    }

    fn continue_advance(&mut self, until: Until, next: usize) {
        let played = self.recording.end();
        if next > played && !self.extend() {
            let rest =
                if until == Until::Minute { played } else { self.recording.final_position() };
            self.set_cursor(rest.max(self.position));
        } else if self.recording.stops_at(next, until) {
            if next == self.recording.end() && self.recording.story().is_reacting() {
                self.extend();
            }
            self.set_cursor(self.rounded(next));
        } else {
            self.job = Some(Job::Advance(until, next));
        }
        if self.recording.end() > played {
            self.branch().reach = self.recording.reach();
        }
    }

    /// Finds out whether a question at the end of what has been played can be answered.
    fn look_for_a_halt(&mut self) {
        let is_stuck = self.recording.scenario().stand_in.is_none()
            || self.recording.front.next_choice().is_some();
        if is_stuck && self.recording.story().is_asking() {
            self.extend();
        }
    }

    /// Moves a position at the last turn of a Reaction Cycle to the cycle's end.
    fn rounded(&self, position: usize) -> usize {
        position + usize::from(self.recording.step_at(position + 1) == Some(RunnerStep::Settled))
    }

    fn set_cursor(&mut self, position: usize) {
        self.branch().cursor = self.recording.mark(position);
        (self.position, self.job) = (position, None);
    }
}
