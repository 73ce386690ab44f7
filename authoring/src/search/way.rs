//! A way to a target: shortening it, and telling it.

use std::fmt;
use std::sync::Arc;

use greenroom_engine::world::{Scenario, Scene};
use greenroom_engine::{Choice, Detail, Luck, NamedChoice, Program, Story};

use super::Target;
use super::target::{Pause, Watcher};
use crate::rehearsal::Runner;
use crate::scenes;

/// A seed, and the player's choices.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Way {
    pub seed: u64,
    pub choices: Vec<NamedChoice>,
}

/// A way in the player's words.
#[derive(Clone, Debug, Default)]
pub struct Walkthrough {
    /// Each choice as her menu has it, after its time if the world has a clock.
    pub steps: Vec<String>,
    /// How many Events have happened when the target is reached.
    pub events: usize,
    /// The last that she reads by then.
    pub outcome: String,
}

impl fmt::Display for Walkthrough {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (nth, step) in (1..).zip(&self.steps) {
            writeln!(out, "{nth:>3}. {step}")?;
        }
        write!(out, "{}{}", if self.steps.is_empty() { "" } else { "\n" }, self.outcome)
    }
}

impl Way {
    pub fn scenario(&self) -> Scenario {
        let choices = self.choices.clone();
        Scenario { luck: Luck::Seed(self.seed), choices, ..Scenario::default() }
    }

    /// A scene of all that happens until the choices run out.
    pub fn scene(&self, name: String, program: &Arc<Program>) -> Scene {
        let mut runner = Runner::new(program.clone(), self.scenario(), Detail::Narrated);
        let halt = std::iter::repeat_with(|| runner.step()).find_map(Result::err);
        Scene { name, ..scenes::scene_of_run(&runner.story, &self.scenario(), halt) }
    }

    pub fn walkthrough(&self, program: &Arc<Program>, target: &Target) -> Walkthrough {
        let mut story = Story::new(program.clone(), Luck::Seed(self.seed), Detail::Narrated);
        let (mut watcher, mut steps) = (Watcher::new(target, &|| false), Vec::new());
        let mut choices = self.choices.iter();
        while watcher.play_on(&mut story) == Pause::Asking
            && let Some(named) = choices.next()
        {
            let entry =
                named.resolve(program).map(|it| menu_entry(&story, &it)).unwrap_or_default();
            let time = program.clock().start.map(|_| format!("{}: ", story.time()));
            steps.push(time.unwrap_or_default() + &entry);
            if story.choose_named(named).is_err() {
                break;
            }
        }
        let events = story.history().len();
        if story.state().ending.is_some() {
            story.advance();
        }
        let ending = story.ending_text(story.facts().protagonist);
        let last = ending.as_ref().or(story.record().passages.last().map(|it| &it.prose));
        let outcome = last.map(ToString::to_string).unwrap_or_default();
        Walkthrough { steps, events, outcome }
    }

    /// Plays some choices from the start, passing over any that is not on offer. Gives those that it took.
    pub(super) fn follow<'c>(
        story: &mut Story,
        watcher: &mut Watcher,
        mut choices: impl Iterator<Item = &'c NamedChoice>,
    ) -> (Pause, Vec<&'c NamedChoice>) {
        let mut taken = Vec::new();
        loop {
            let pause = watcher.play_on(story);
            let is_taken = |choice: &&NamedChoice| story.choose_named(choice).is_ok();
            match (pause == Pause::Asking).then(|| choices.find(is_taken)).flatten() {
                Some(choice) => taken.push(choice),
                None => return (pause, taken),
            }
        }
    }

    /// The way that some choices make, if they reach the target.
    pub(super) fn replay<'c>(
        program: &Arc<Program>,
        watcher: &mut Watcher,
        seed: u64,
        choices: impl Iterator<Item = &'c NamedChoice>,
    ) -> Option<Self> {
        let mut story = Story::new(program.clone(), Luck::Seed(seed), Detail::Bare);
        let (pause, taken) = Self::follow(&mut story, watcher, choices);
        (pause == Pause::Reached)
            .then(|| Self { seed, choices: taken.into_iter().cloned().collect() })
    }

    /// Drops runs of choices, or waits in their place, until none can go or the watcher is stopped.
    pub(super) fn shorten(&mut self, program: &Arc<Program>, watcher: &mut Watcher) {
        let halves = std::iter::successors(Some(self.choices.len()), |it| Some(it / 2));
        for length in halves.take_while(|&length| length > 0) {
            self.drop_runs(program, watcher, length, length);
        }
        let mut before = usize::MAX;
        while self.choices.len() < before {
            before = self.choices.len();
            (1..before).for_each(|length| self.drop_runs(program, watcher, length, 1));
        }
    }

    fn drop_runs(
        &mut self,
        program: &Arc<Program>,
        watcher: &mut Watcher,
        length: usize,
        stride: usize,
    ) {
        let (wait, mut start) = (Choice::wait(None).named(program), 0);
        while start + length <= self.choices.len() && !watcher.is_stopped() {
            let (head, tail) = (&self.choices[..start], &self.choices[start + length..]);
            let shorter = [None, Some(&wait)].into_iter().take(length).find_map(|filler| {
                Self::replay(program, watcher, self.seed, head.iter().chain(filler).chain(tail))
            });
            match shorter {
                Some(shorter) => *self = shorter,
                None => start += stride,
            }
        }
    }
}

fn menu_entry(story: &Story, choice: &Choice) -> String {
    match (choice.line, choice.verb, choice.as_wait()) {
        (Some(line), ..) => story.line_entry(line).to_string(),
        (_, Some(verb), _) => story.menu_entry(verb, &choice.words).to_string(),
        (.., Some(Some(minute))) => format!("Wait until {}", story.program().clock().word(minute)),
        (.., Some(None)) => "Wait".into(),
        (.., None) => "Do nothing".into(),
    }
}
