//! What the player is told of time: her appointments, and the ways to wait.

use super::knowledge::Knowledge;
use super::{Menu, MenuEntry};
use crate::clock::Minute;
use crate::prose::{Prose, fill_place};
use crate::record::Due;
use crate::world::Label;
use crate::{Choice, Story};

/// She can wait until this many of the next times that are a multiple of each interval. That
/// spans a day, and a second wait reaches any five minutes of it.
const MENU_TIMES: [(Minute, usize); 3] = [(5, 12), (30, 6), (60, 20)];
/// Those of them that a search tries.
const SEARCHED_TIMES: [(Minute, usize); 3] = [(15, 2), (60, 3), (180, 4)];

/// The waits until some round times, if the world has a clock.
fn waits_until(story: &Story, times: [(Minute, usize); 3]) -> impl Iterator<Item = Choice> {
    let clock = story.program().clock();
    let intervals =
        times.into_iter().flat_map(|(interval, count)| std::iter::repeat_n(interval, count));
    intervals.scan(story.facts().minute, move |last, interval| {
        *last += interval - clock.time_at(*last).minutes() % interval;
        clock.start.map(|_| Choice::wait(Some(*last)))
    })
}

/// The waits under "Wait until" in her menu, each with its time of day.
#[doc(hidden)]
pub fn timed_waits(story: &Story) -> impl Iterator<Item = (Choice, String)> {
    waits_until(story, MENU_TIMES).filter_map(|choice| {
        let time = story.program().time_of_day(choice.as_wait()??);
        Some((choice, time))
    })
}

/// A few of the long waits that her menu has, if she is idle and may do nothing.
#[doc(hidden)]
pub fn waits_on_offer(story: &Story) -> Vec<Choice> {
    let waits = [Choice::wait(None)].into_iter().chain(waits_until(story, SEARCHED_TIMES));
    waits.take_while(|_| story.is_asking_idle()).collect()
}

impl Knowledge<'_> {
    /// The time of day, if the world has a clock.
    pub(super) fn time(&self) -> Option<String> {
        let program = self.story.program();
        program.clock().start.map(|_| program.time_of_day(self.story.facts().minute))
    }

    /// The entries with which an idle player lets time pass.
    pub(super) fn waiting_entries(&self) -> impl Iterator<Item = MenuEntry> {
        let entry = |label, has_more| {
            let wait = MenuEntry::new(self.label(label), Choice::wait(None));
            MenuEntry { has_more, is_pass: true, ..wait }
        };
        let until = self.time().map(|_| entry(Label::WaitUntil, true));
        [entry(Label::Wait, false)].into_iter().chain(until)
    }

    /// The times that she can wait until: the sooner, the closer together.
    pub(super) fn times_menu(&self) -> Menu {
        let entries = timed_waits(self.story).map(|(choice, time)| {
            let text = Prose::from_marked(&time);
            MenuEntry { word: Some(time), ..MenuEntry::new(text, choice) }
        });
        let (prompt, reminders) = (self.label(Label::WaitUntil), self.reminders());
        Menu { prompt, can_go_back: true, entries: entries.collect(), reminders }
    }

    /// "You are due in the saloon at 12:00 am.", for each appointment that she has yet to come to.
    pub(super) fn appointment_reminders(&self) -> impl Iterator<Item = String> {
        let (program, facts) = (self.story.program(), self.story.facts());
        self.story.appointments(self.me).filter_map(move |Due { stage, at, .. }| {
            let stage =
                stage.filter(|&stage| at > facts.minute || stage != facts.actors[self.me].stage)?;
            Some(fill_place(program, Label::Due, stage).replace("{time}", &program.time_of_day(at)))
        })
    }
}
