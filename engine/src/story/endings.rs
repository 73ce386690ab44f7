//! How a story begins, and the ways in which it ends.

use super::clock::{ActionTurn, Phase};
use super::moods::fade;
use super::{Story, StoryState};
use crate::clock::Minute;
use crate::ids::{ActorId, VerbId};
use crate::program::Program;
use crate::record::Note;
use crate::state::{Ending, Origin, Sentence};
use crate::value::Value;
use crate::world::{Item, ItemKind};

/// A story that has no timeout stops here, after nearly two years.
pub const MAX_MINUTES: Minute = 1_000_000;
/// How many more Plans one Actor may have waiting than there have been Events.
const SPARE_PLANS: usize = 1_000;
/// The same for alarms.
const SPARE_ALARMS: usize = 10_000;
/// No backlog may pass this, since a script holds a Plan's position in 16 bits.
const MAX_BACKLOG: usize = 60_000;

/// What can pile up with no Event to show for it. Too much stops the story.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backlog {
    /// This Actor's waiting Plans.
    Plans(ActorId),
    /// Alarms that have not rung.
    Alarms,
}

impl Story {
    /// The listed Ending that the story has come to, once it is over.
    pub fn listed_ending(&self) -> Option<Item> {
        self.program.find(ItemKind::Ending, self.ending()?.name())
    }

    /// What piled up, and to how many, if that is why the story reached its limit.
    pub fn backlog(&self) -> Option<(Backlog, usize)> {
        self.run.agenda.backlog
    }

    /// If the story ran into its limit on Events because deeds kept causing each other, those
    /// deeds, in order.
    pub fn runaway_loop(&self) -> Option<Vec<(ActorId, VerbId)>> {
        let history = self.history();
        let last = history.ids().next_back().filter(|_| {
            self.ending() == Some(&Ending::Limit) && self.run.is_past_limit(&self.program)
        });
        let chain = std::iter::successors(last, |&id| history[id].sentence.cause);
        let mut sentences = Vec::new();
        for sentence in chain.map(|id| (history[id].sentence.subject, history[id].sentence.verb)) {
            if let Some(start) = sentences.iter().position(|&later| later == sentence) {
                return Some(sentences.drain(start..).rev().collect());
            }
            sentences.push(sentence);
        }
        None
    }
}

impl StoryState {
    /// Gives the variables their first values, and Fate her first Plan.
    pub(super) fn begin(&mut self, program: &Program) {
        for (index, script) in program.initial_values.iter().enumerate() {
            if let Some(script) = script
                && let Ok(value) =
                    self.run_as(program, ActorId::FATE, Value::None, |agent| agent.run(script))
                && value.lasts()
            {
                self.state.facts.variables[index] = value;
            }
        }
        if self.state.facts.layout.is_some() {
            self.begin_with_senses(program);
        }
        if let Some(verb) = program.rules.opening {
            let sentence = self.sentence(program, ActorId::FATE, verb, [ActorId::FATE.into()]);
            self.add_plan(program, sentence, Origin::Opening);
        }
        self.turn_back_clock(program);
    }

    /// Ends the story with the first listed Ending whose time has come and whose condition holds.
    #[inline(never)]
    pub(super) fn try_endings(&mut self, program: &Program) {
        let now = self.now();
        if self.state.ending.is_some() || now < 0 {
            return;
        }
        for (index, rule) in program.endings.iter().enumerate() {
            if rule.from.is_some_and(|from| from <= now)
                && self.run_as(program, ActorId::FATE, Value::None, |it| it.holds(&rule.when))
            {
                self.record.note(|| Note::EndingReached(ItemKind::Ending.at(index)));
                self.state.ending = Some(Ending::Named(rule.name.clone()));
                return;
            }
        }
    }

    /// Ends the story if an Ending, the timeout or the limit is due. Call it as a minute starts.
    pub(super) fn end_if_due(&mut self, program: &Program) {
        // The opening always gets its turn, since it may set the scene that the conditions are about.
        if !program.endings.is_empty() && (self.now() > 0 || program.rules.opening.is_none()) {
            self.try_endings(program);
            if self.state.ending.is_some() {
                return;
            }
        }
        if self.has_timed_out(program) {
            self.state.ending = Some(Ending::Timeout);
        } else if self.now() >= MAX_MINUTES {
            self.state.ending = Some(Ending::Limit);
        }
    }

    /// Gives Fate her last turn, if the ending calls for one and she has not had it.
    pub(super) fn begin_last_turn(&mut self, program: &Program) {
        let is_closing = matches!(self.phase, Phase::LastTurn(_) | Phase::Over);
        if is_closing || !self.state.ending.as_ref().is_some_and(Ending::has_last_turn) {
            return;
        }
        self.agenda.at_once.clear();
        self.agenda.conversations.clear();
        self.update_spying(ActorId::FATE);
        fade(&mut self.state.facts, program, ActorId::FATE, 1);
        self.phase = Phase::LastTurn(ActionTurn::new(ActorId::FATE));
        if let Some(verb) = program.rules.ending {
            let sentence =
                self.sentence(program, ActorId::FATE, verb, [self.state.facts.protagonist.into()]);
            self.add_plan(program, sentence, Origin::Ending);
        }
    }

    pub(super) fn is_past_limit(&self, program: &Program) -> bool {
        self.state.history.len() >= program.world().settings.most_events() as usize
    }

    /// Past the limit on Events a turn may finish, but not by doing again what it has done.
    pub(super) fn runs_away(&self, program: &Program, sentence: &Sentence) -> bool {
        if !self.is_past_limit(program) {
            return false;
        }
        let history = &self.state.history;
        let earlier = history.of_verb(sentence.verb).map(|id| &history[id].sentence);
        let mut this_minute = earlier.take_while(|done| done.minute == self.now());
        this_minute.any(|done| done.subject == sentence.subject)
    }

    pub(super) fn stop_at_limit(&mut self) {
        self.state.ending.get_or_insert(Ending::Limit);
        self.phase = Phase::Over;
    }

    /// Stops the story if a backlog has outgrown the history.
    pub(super) fn limit_backlog(&mut self, backlog: Backlog, length: usize) {
        let spare = if backlog == Backlog::Alarms { SPARE_ALARMS } else { SPARE_PLANS };
        let limit = (spare + self.state.history.len()).min(MAX_BACKLOG);
        if length >= limit && self.state.ending.is_none() {
            self.state.ending = Some(Ending::Limit);
            self.agenda.backlog = Some((backlog, length));
        }
    }
}
