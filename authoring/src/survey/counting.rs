//! Counting what happened in one finished story.

use greenroom_engine::Story;
use greenroom_engine::clock::Minute;
use greenroom_engine::ids::{EventId, VerbId};
use greenroom_engine::record::Attended;
use greenroom_engine::state::{Event, Origin};
use smallvec::SmallVec;

use super::{Example, Survey};

/// A Plan that has been due this long when its story ends counts as waiting for ever.
const LONG_WAIT: Minute = 30;
/// The most Events that one round of a loop can have.
const MAX_LOOP_LENGTH: usize = 4;
/// A chain of causes is a loop once this many Events in a row have each repeated the round before.
const REPEATS: u16 = 8;

impl Survey {
    pub(super) fn read(&mut self, story: &Story, seed: u64) {
        let (events, program) = (story.history().events(), story.program());
        let at = |event: usize| Example { seed, event };
        let end = at(events.len().saturating_sub(1));
        self.stories += 1;
        self.events += events.len() as u64;
        self.lengths.entry(events.len()).or_default().count(end);
        if let Some(ending) = story.ending() {
            self.endings.entry(ending.clone()).or_default().count(end);
        }

        let mut is_answered = SmallVec::<[bool; 64]>::from_elem(false, events.len());
        for reaction in &story.record().reactions {
            let to = reaction.to.map(|(event, _)| event).filter(|event| !event.is_claim());
            let latest = reaction.events.saturating_sub(usize::from(reaction.to.is_some()));
            let moment = at(to.map_or(latest.min(end.event), EventId::index));
            let times = u64::from(reaction.times);
            self.roles[reaction.role].assumed.add(moment, times);
            let Some(option) = reaction.option else { continue };
            self.options[option].chosen.add(moment, times);
            if story.facts().protagonist != Some(reaction.actor) {
                self.roles[reaction.role].decided.add(moment, times);
                self.options[option].won += times;
            }
            if let Some(event) = to {
                is_answered[event.index()] |= program.verb_of(option).is_some();
            }
        }
        for (index, event) in events.iter().enumerate() {
            if let Some(line) = event.line() {
                if program.is_choice(line) {
                    self.choices.entry(line).or_default().count(at(index));
                }
                continue;
            }
            let tally = &mut self.verbs[event.sentence.verb];
            tally.performed.count(at(index));
            if !is_answered[index] {
                tally.unanswered.count(at(index));
            }
        }
        for plan in story.state().plans.iter().flatten() {
            if story.facts().minute.saturating_sub(plan.sentence.minute) >= LONG_WAIT {
                self.verbs[plan.sentence.verb].left_waiting.count(end);
            }
        }
        for attendance in &story.record().attendance {
            let tally = &mut self.appointments[attendance.due.row];
            let tally = match attendance.result {
                Attended::Kept if attendance.lateness() > 0 => &mut tally.late,
                Attended::Kept => &mut tally.on_time,
                Attended::Excused => &mut tally.excused,
                Attended::Undone | Attended::Missed | Attended::NoStage => &mut tally.broken,
            };
            tally.count(at(attendance.events.min(end.event)));
        }
        for failed in &story.record().failures {
            let moment = at(failed.events.saturating_sub(1));
            self.failures.entry((failed.script, failed.failure)).or_default().count(moment);
        }
        if program.uses_belief() {
            self.read_lies(story, end);
        }
        if let Some((event, verbs)) = first_loop(story) {
            self.loops.entry(verbs).or_default().count(at(event));
        }
    }
}

/// The first Event at which a chain of causes has gone round and round, and the Verbs of one round.
fn first_loop(story: &Story) -> Option<(usize, Vec<VerbId>)> {
    let history = story.history();
    let causes = |event: &Event| {
        std::iter::successors(event.sentence.cause, |&id| history[id].sentence.cause)
    };
    let events = if history.len() > REPEATS.into() { history.events() } else { &[] };
    let mut repeats = SmallVec::<[u16; 64]>::from_elem(0, events.len());
    let found = history.ids().zip(events).find_map(|(id, event)| {
        let cause = event.sentence.cause.filter(|_| matches!(event.origin, Origin::Option(_)))?;
        let cause = Some(cause).filter(|cause| !cause.is_claim())?;
        let round = causes(event)
            .take(MAX_LOOP_LENGTH)
            .position(|it| history[it].sentence.repeats(&event.sentence))?;
        repeats[id.index()] = repeats[cause.index()] + 1;
        let verbs = || causes(event).take(round + 1).map(|it: EventId| history[it].sentence.verb);
        (repeats[id.index()] >= REPEATS)
            .then(|| (id.index(), verbs().collect::<Vec<_>>().into_iter().rev().collect()))
    });
    let runaway = || {
        Some((history.len() - 1, story.runaway_loop()?.into_iter().map(|(_, verb)| verb).collect()))
    };
    let (event, mut verbs): (usize, Vec<VerbId>) =
        found.or_else(|| history.ids().next().and_then(|_| runaway()))?;
    // The same loop must have one name wherever it was entered, and however many Actors take turns in it.
    let period = (1..=verbs.len())
        .find(|&length| verbs.chunks(length).all(|round| *round == verbs[..length]))?;
    verbs.truncate(period);
    let first = (0..period).min_by_key(|&start| verbs[start])?;
    verbs.rotate_left(first);
    Some((event, verbs))
}
