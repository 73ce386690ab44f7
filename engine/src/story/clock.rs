//! The order of one minute: alarms, the Action Cycle and the Travel Cycle.

use super::{Pace, Step, StoryState};
use crate::clock::Minute;
use crate::ids::{ActorId, EventId, PlanId};
use crate::program::Program;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    /// The Timetable's rows before minute 0 are being performed.
    Backstory,
    MinuteStart,
    /// This Actor's turn in the Action Cycle is next.
    Action(ActorId),
    Acting(ActionTurn),
    /// Fate is going through her Plans for the last time.
    LastTurn(ActionTurn),
    /// This Actor's turn in the Travel Cycle is next.
    Travel(ActorId),
    Over,
}

/// How far an Actor has gone through her Plans.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ActionTurn {
    pub actor: ActorId,
    pub next: PlanId,
    pub is_idle: bool,
}

impl ActionTurn {
    pub fn new(actor: ActorId) -> Self {
        Self { actor, next: PlanId::default(), is_idle: true }
    }
}

impl StoryState {
    /// Runs the minute until there is a step to report, or with `None`, news or a question to deal with.
    #[inline(never)]
    pub(super) fn continue_minute(&mut self, program: &Program, pace: Pace) -> Option<Step> {
        loop {
            if self.state.ending.is_some() {
                self.begin_last_turn(program);
            }
            if !self.agenda.at_once.is_empty() && self.phase != Phase::Over {
                return self.perform_at_once(program);
            }
            if !self.agenda.conversations.is_empty() && self.phase != Phase::Over {
                return self.continue_conversation(program);
            }
            let minute = match self.phase {
                Phase::Over => return Some(Step::Over),
                Phase::Acting(turn) | Phase::LastTurn(turn) => {
                    return self.continue_turn(program, turn);
                }
                _ if self.state.ending.is_some() => {
                    self.phase = Phase::Over;
                    continue;
                }
                Phase::Backstory => match self.continue_backstory(program) {
                    Step::Minute(minute) => minute,
                    event => return Some(event),
                },
                Phase::MinuteStart if self.is_idle_minute() => {
                    self.skip_idle_minutes(program, pace)
                }
                Phase::MinuteStart => {
                    self.begin_minute(program);
                    continue;
                }
                Phase::Action(next) => match self.next_to_act(program, next) {
                    Some(actor) => {
                        self.phase = Phase::Acting(ActionTurn::new(actor));
                        return self.continue_turn(program, ActionTurn::new(actor));
                    }
                    None if program.rules.anyone_travels || self.has_schedule(program) => {
                        self.prepare_for_travel(program);
                        self.phase = Phase::Travel(ActorId::new(1));
                        continue;
                    }
                    None => self.end_minute(program),
                },
                Phase::Travel(next) => match self.continue_travel_cycle(program, next) {
                    Some(event) => return Some(Step::Event(event)),
                    None => self.end_minute(program),
                },
            };
            if pace == Pace::Step {
                return Some(Step::Minute(minute));
            }
        }
    }

    fn begin_minute(&mut self, program: &Program) {
        self.reset_change_tracking();
        self.expire_ties();
        if self.now() > 0 && self.state.facts.layout.is_some() {
            self.place_conditional_props(program, true);
        }
        if !self.agenda.alarms.is_empty() {
            self.ring_clock_alarms(program);
        }
        if self.has_schedule(program) {
            self.wake_sleepers(program);
            self.begin_appointments(program);
        }
        self.end_if_due(program);
        self.phase = Phase::Action(ActorId::FATE);
    }

    /// Whether there is a Timetable, or anyone who is to wake or to settle somewhere.
    #[inline]
    fn has_schedule(&self, program: &Program) -> bool {
        !(program.timetable.rows.is_empty() && self.agenda.rest.is_empty())
    }

    #[inline]
    fn prepare_for_travel(&mut self, program: &Program) {
        if self.has_schedule(program) {
            self.settle_arrivals(program);
            self.continue_appointments(program);
        }
    }

    /// In a free minute, an Actor's spying may run out. Says whether she is still a spy.
    pub(super) fn update_spying(&mut self, actor: ActorId) -> bool {
        let Some((_, until)) = self.state.facts.actors[actor].spying else { return false };
        if until <= self.now() {
            self.state.facts.actors[actor].spying = None;
        }
        until > self.now()
    }

    #[inline(never)]
    fn continue_turn(&mut self, program: &Program, turn: ActionTurn) -> Option<Step> {
        let can_go_on = self.is_last_turn() || self.can_finish_turn(program, turn.actor);
        if can_go_on && let Some(event) = self.perform_next_plan(program, turn) {
            return Some(Step::Event(event));
        }
        if let Phase::Acting(_) = self.phase {
            self.phase = Phase::Action(ActorId::new(turn.actor.index() + 1));
            if can_go_on && turn.is_idle && self.state.ending.is_none() {
                self.try_habits(program, turn.actor);
            }
            if self.is_opening_turn(turn.actor) {
                self.hasten_opening_deeds();
            }
        } else {
            self.phase = Phase::Over;
        }
        None
    }

    #[inline(never)]
    fn continue_travel_cycle(&mut self, program: &Program, first: ActorId) -> Option<EventId> {
        (first.index()..self.state.facts.actors.len()).find_map(|index| {
            let event = self.consider_leaving(program, ActorId::new(index))?;
            self.phase = Phase::Travel(ActorId::new(index + 1));
            Some(event)
        })
    }

    /// Advances the clock, and returns the new minute.
    #[inline(always)]
    fn end_minute(&mut self, program: &Program) -> Minute {
        if self.state.history.keeps_track() {
            self.observe(program);
            self.sweep_claims();
        }
        self.find_idle_minutes(program);
        self.state.untracked().facts.minute += 1;
        self.draws.fill(0);
        let now = self.now();
        self.record.begin_minute(now, &self.state.history);
        self.phase = Phase::MinuteStart;
        now
    }

    /// Whether an Actor who has just done something can react to it and go on with her turn.
    pub(super) fn can_finish_turn(&self, program: &Program, actor: ActorId) -> bool {
        self.state.facts.actors[actor].is_able() || program.world().settings.always_finishes_turn
    }

    pub(super) fn is_last_turn(&self) -> bool {
        matches!(self.phase, Phase::LastTurn(_))
    }

    /// The turn in progress, if it is this Actor's.
    pub(super) fn action_turn_of(&mut self, actor: ActorId) -> Option<&mut ActionTurn> {
        match &mut self.phase {
            Phase::Acting(turn) | Phase::LastTurn(turn) if turn.actor == actor => Some(turn),
            _ => None,
        }
    }
}
