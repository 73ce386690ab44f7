//! Prints an explanation as indented text.

use std::fmt::{self, Write};

use greenroom_engine::Story;
use greenroom_engine::ids::ActorId;
use greenroom_engine::record::Fit;
use indexmap::IndexMap;

use super::{Explanation, StyledLine, Turn, Voice, number};

impl Explanation {
    /// What led up to the Event.
    pub fn print_before(&self, story: &Story, out: &mut impl Write) -> fmt::Result {
        let (busy, quiet): (Vec<_>, Vec<_>) = self.idle.iter().partition(|turn| turn.has_chosen());
        if !quiet.is_empty() {
            let names = quiet.iter().map(|turn| Voice::new(story).value(turn.actor));
            writeln!(out, "Idle, with nothing planned: {}", StyledLine::joined(names, ", "))?;
        }
        busy.into_iter().try_for_each(|turn| print_turn(story, turn, out))?;
        self.meanwhile.iter().try_for_each(|line| writeln!(out, "{line}"))
    }

    /// Why the Event happened, what came of it, and what is left waiting.
    pub fn print_after(&self, story: &Story, out: &mut impl Write) -> fmt::Result {
        if !self.why.is_empty() {
            writeln!(out, "{}", self.why)?;
        }
        let is_lines = self.event.is_some_and(|event| story.history()[event].line().is_some());
        let lead = if is_lines { "Then" } else { "Consequence" };
        self.consequences.iter().try_for_each(|line| writeln!(out, "{lead}: {line}"))?;
        for cycle in &self.cycles {
            for belief in &cycle.hearings {
                writeln!(out, "{}", belief.headline)?;
                belief.reasons.iter().try_for_each(|line| writeln!(out, "  {line}"))?;
            }
            if cycle.is_news && cycle.hearings.is_empty() {
                writeln!(out, "News of {}", Voice::new(story).event(cycle.event))?;
            }
            if is_lines && !cycle.is_news {
                print_witnesses(story, &cycle.turns, out)?;
            } else {
                cycle.turns.iter().try_for_each(|turn| print_turn(story, turn, out))?;
            }
            for absence in &cycle.absences {
                let name = story.program().name(absence.actor);
                writeln!(out, "{name} {}", absence.after("has no turn: "))?;
            }
        }
        for plan in &self.waiting {
            writeln!(out, "Plan waiting: {}: {}", plan.sentence, plan.why)?;
        }
        if self.more_waiting > 0 {
            writeln!(out, "Plans waiting: {} more", self.more_waiting)?;
        }
        Ok(())
    }
}

/// Lines of a conversation have no Roles, so those who learnt of them alike are listed together.
fn print_witnesses(story: &Story, turns: &[Turn], out: &mut impl Write) -> fmt::Result {
    let mut by_summary = IndexMap::<_, Vec<_>>::new();
    for turn in turns.iter().filter(|turn| turn.actor != ActorId::FATE) {
        let names = by_summary.entry(turn.summary.to_string()).or_default();
        names.push(story.program().name(turn.actor));
    }
    by_summary
        .iter()
        .try_for_each(|(summary, names)| writeln!(out, "{} {summary}", names.join(", ")))
}

fn print_turn(story: &Story, turn: &Turn, out: &mut impl Write) -> fmt::Result {
    writeln!(out, "{} {}", story.program().name(turn.actor), turn.summary)?;
    for attempt in turn.roles.iter().filter(|attempt| attempt.fit != Fit::WrongPlayer) {
        writeln!(out, "  {} {}", if attempt.fit == Fit::Assumed { '✓' } else { '✗' }, attempt.why)?;
        attempt.feelings.iter().try_for_each(|line| writeln!(out, "    {line}"))?;
        for weighing in &attempt.options {
            let (sentence, why) = (&weighing.sentence, &weighing.why);
            match weighing.inclination().map(number) {
                Some(score) if why.is_empty() => {
                    writeln!(out, "    {sentence}: Inclination {score}")?
                }
                Some(score) => writeln!(out, "    {sentence}: Inclination {score} ({why})")?,
                None => writeln!(out, "    {sentence}: {why}")?,
            }
            weighing.words.iter().try_for_each(|line| writeln!(out, "      {line}"))?;
        }
        attempt.outcome.iter().try_for_each(|line| writeln!(out, "    {line}"))?;
    }
    Ok(())
}
