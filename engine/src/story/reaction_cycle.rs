//! The Reaction Cycle: who has a turn, and which Roles she assumes.

use educe::Educe;

use super::decisions::Decision;
use super::shortcuts::RoleFilter;
use super::turn_order::{Turn, TurnOrder};
use super::{Agent, Pace, Step, StoryState};
use crate::ids::{ActorId, EventId, RoleId};
use crate::perception::Grasp;
use crate::program::Program;
use crate::record::{Fit, NoTurn, Note, Reaction};
use crate::saving::{Codec, Json, Loaded, OrFresh, Pruned, Reader, Saved, Writer};
use crate::state::Learnt;
use crate::world::{Onlookers, PlayedBy};

/// The Reaction Cycle in progress, or the last one.
#[derive(Educe, Debug, Default)]
#[educe(Clone)]
pub(super) struct Cycle {
    pub is_running: bool,
    pub event: EventId,
    pub filter: RoleFilter,
    turns: Vec<Turn>,
    /// The position of the turn in progress.
    turn: usize,
    /// How many of the Verb's Roles she has dealt with, once her turn has begun.
    roles_tried: Option<usize>,
    /// Whose reply to a Hijackable Event keeps the rest from planning.
    hijacker: Option<ActorId>,
    /// Who chose an Option that ends the cycle.
    ended_by: Option<ActorId>,
}

saved_state!(Cycle {
    is_running, event, roles_tried, hijacker: OrFresh, ended_by: OrFresh;
    by_hand(save_turns, restore_turns): turns, turn;
    rebuilt: filter
});

/// Only the turns still to come, so that deleting an Actor cannot move the one in progress.
fn save_turns(cycle: &Cycle, to: &mut Writer) -> Json {
    let left = cycle.turns.iter().skip(cycle.turn).filter(|_| cycle.is_running);
    left.map(|turn| turn.save(to)).collect()
}

fn restore_turns(cycle: &mut Cycle, json: &Json, from: &Reader) -> Loaded<()> {
    Pruned::restore(&mut cycle.turns, json, from)
}

impl StoryState {
    /// Works out again what a snapshot leaves out of the cycle in progress.
    pub(super) fn rebuild_cycle(&mut self, program: &Program) {
        if self.cycle.is_running && !self.cycle.turns.is_empty() {
            self.cycle.filter.reset(program, &self.state.history[self.cycle.event].sentence);
        }
    }

    /// Lets an Event's witnesses learn of it, and orders their turns. `exposed` is what
    /// [`Self::update_exposure`] returned, if it has already been called for the Event.
    #[inline(always)]
    pub(super) fn begin_cycle(&mut self, program: &Program, event: EventId, exposed: Option<u64>) {
        if self.state.facts.layout.is_some() {
            self.update_exposure(program, event, exposed);
        }
        self.record.note(|| Note::CycleBegan(event));
        let mut order = self.open_cycle(program, event);
        order.add(ActorId::FATE, Learnt::Known);
        let subject = self.state.history[event].sentence.subject;
        self.run_as(program, subject, event, |agent| agent.find_witnesses(event, &mut order));
        let turns = order.finish();
        self.state.history.learn(event, &turns);
        self.start_turns(program, turns);
        if self.state.history.keeps_track() {
            self.track_event(program, event);
        }
    }

    /// Begins a cycle for all who have just been told of one Event, and to whom it is news.
    pub(super) fn begin_cycle_for_news(&mut self, program: &Program) {
        let Some(event) = self.agenda.news.front().map(|news| news.event) else { return };
        self.record.note(|| Note::CycleBegan(event));
        let mut turns: Vec<Turn> = Vec::new();
        while let Some(news) = self.agenda.news.pop_front_if(|news| news.event == event) {
            match self.hear(program, news) {
                Ok(learnt) => {
                    turns.retain(|turn| turn.0 != news.listener);
                    turns.push((news.listener, learnt));
                }
                Err(why) => self.record.note(|| Note::NoTurn(news.listener, why)),
            }
        }
        // Whereabouts and denials have no Verb, and so no Roles.
        if self.state.history[event].sentence.verb().is_none() {
            if turns.iter().any(|turn| self.is_player(turn.0)) {
                self.agenda.player_waits_until = 0;
            }
            self.cycle.turns.clear();
            (self.cycle.is_running, self.cycle.event, self.cycle.turn) = (true, event, 0);
            return;
        }
        turns.sort_unstable_by_key(|turn| turn.0);
        let mut order = self.open_cycle(program, event);
        turns.into_iter().for_each(|(actor, learnt)| order.add(actor, learnt));
        self.start_turns(program, order.finish());
    }

    #[inline(always)]
    fn open_cycle(&mut self, program: &Program, event: EventId) -> TurnOrder {
        let (cycle, sentence) = (&mut self.cycle, &self.state.history[event].sentence);
        (cycle.is_running, cycle.event, cycle.turn) = (true, event, 0);
        (cycle.hijacker, cycle.ended_by) = (None, None);
        cycle.filter.reset(program, sentence);
        TurnOrder::new(std::mem::take(&mut cycle.turns), program.object(sentence), sentence.subject)
    }

    #[inline(always)]
    fn start_turns(&mut self, program: &Program, turns: Vec<Turn>) {
        let event = self.cycle.event;
        // Something new ends the player's wait.
        if self.agenda.player_waits_until > 0
            && turns.iter().any(|turn| self.is_player(turn.0))
            && !self.waits_through(program, event)
        {
            self.agenda.player_waits_until = 0;
        }
        self.cycle.turns = turns;
    }

    /// Goes on with the turns, until one is to be reported or the player must choose.
    pub(super) fn continue_cycle(&mut self, program: &Program, pace: Pace) -> Option<Step> {
        let (event, concerned) = (self.cycle.event, self.actors_concerned(pace));
        for position in self.cycle.turn..self.cycle.turns.len() {
            let turn @ (actor, _) = self.cycle.turns[position];
            if concerned.may_contain(actor) && self.take_turn(program, turn) {
                if self.question.is_open {
                    self.cycle.turn = position;
                    return Some(Step::Choice);
                } else if pace == Pace::Step {
                    self.cycle.turn = position + 1;
                    return Some(Step::Turn(event, actor));
                }
            }
        }
        self.cycle.is_running = false;
        self.record.note(|| Note::CycleEnded(event));
        if !program.endings.is_empty() && self.agenda.news.is_empty() && !self.is_in_the_past() {
            self.try_endings(program);
        }
        (pace == Pace::Step).then_some(Step::Reacted(event))
    }

    /// Goes on with one turn, until it is over or the player must choose. Says whether she had it.
    #[inline(never)]
    fn take_turn(&mut self, program: &Program, (actor, learnt): Turn) -> bool {
        let (event, resumed) = (self.cycle.event, self.cycle.roles_tried.take());
        let sentence = &self.state.history[event].sentence;
        let verb = &program.verbs[sentence.verb];
        // The lines of a conversation are witnessed, but have no Roles and take no time.
        if self.state.history[event].line().is_some() {
            self.record.note(|| Note::Turn(actor, learnt));
            return true;
        }
        if resumed.is_none() {
            let is_object = || actor != ActorId::FATE && program.object(sentence) == Some(actor);
            if verb.occupies_object && is_object() && !matches!(learnt, Learnt::Told(..)) {
                self.occupy(program, actor, self.now().saturating_add_unsigned(verb.takes));
            }
            if let Some(why) = self.lost_turn(program, actor) {
                self.record.note(|| Note::NoTurn(actor, why));
                return false;
            }
            self.record.note(|| Note::Turn(actor, learnt));
        } else if self.cycle.ended_by.is_some() {
            return true;
        }
        for (position, &role) in verb.roles.iter().enumerate().skip(resumed.unwrap_or(0)) {
            if self.is_worth_trying(position, actor)
                && self.fits(program, role, actor, Some((event, learnt)))
            {
                self.assume(program, actor, role, learnt);
                let goes_on = program.roles[role].non_exclusive && self.cycle.ended_by.is_none();
                if self.question.is_open {
                    self.cycle.roles_tried =
                        Some(if goes_on { position + 1 } else { verb.roles.len() });
                }
                if self.question.is_open || !goes_on {
                    break;
                }
            }
        }
        true
    }

    /// Why someone who has learnt of the Event cannot react to it, now that her turn has come.
    fn lost_turn(&self, program: &Program, actor: ActorId) -> Option<NoTurn> {
        if let Some(hijacker) = self.cycle.ended_by {
            return Some(NoTurn::Hijacked(hijacker));
        }
        let state = &self.state.facts.actors[actor];
        let subject = || self.state.history[self.cycle.event].sentence.subject;
        let keeps_it = state.is_able()
            || actor == ActorId::FATE
            || (actor == subject() && self.can_finish_turn(program, actor));
        (!keeps_it).then_some(if state.active { NoTurn::Unconscious } else { NoTurn::Inactive })
    }

    /// Whether an Actor can assume a Role, in reply to an Event or as a Habit.
    #[inline(always)]
    pub(super) fn fits(
        &mut self,
        program: &Program,
        role: RoleId,
        actor: ActorId,
        to: Option<(EventId, Learnt)>,
    ) -> bool {
        let (event, learnt) = (to.map(|it| it.0), to.map_or(Learnt::Known, |it| it.1));
        self.fits_without_script(&program.roles[role], actor, event, learnt)
            .unwrap_or_else(|| self.fits_by_script(program, role, actor, event, learnt))
    }

    #[inline(never)]
    fn fits_by_script(
        &mut self,
        program: &Program,
        role: RoleId,
        actor: ActorId,
        event: Option<EventId>,
        learnt: Learnt,
    ) -> bool {
        self.run_as(program, actor, event, |agent| agent.fits(role, learnt))
    }

    /// She feels what the Role says, and then picks an Option.
    #[inline(never)]
    fn assume(&mut self, program: &Program, actor: ActorId, role: RoleId, learnt: Learnt) {
        let (event, rule) = (self.cycle.event, &*program.roles[role]);
        self.agenda.actors[actor].last_role_minute = Some(self.now());
        let reaction = Reaction::new(actor, role, Some((event, learnt)), &self.state.history);
        self.record.reactions.push(reaction);
        self.run_effects(program, actor, Some(event), &rule.feels);
        if rule.options.is_empty() || self.is_in_the_past() {
            return;
        }
        if let Some(hijacker) = self.cycle.hijacker {
            self.record.note(|| Note::CannotPlan(hijacker));
        } else if self.is_player(actor) {
            self.ask_for_reply(program, actor, role);
        } else if let Some(decision) = self.decide(program, actor, Some(event), &rule.options) {
            self.reply(program, actor, decision);
        }
    }

    /// Carries out the choice of the Actor whose turn it is.
    pub(super) fn reply(&mut self, program: &Program, actor: ActorId, decision: Decision) {
        let (event, option) = (self.cycle.event, &program.options[decision.option]);
        let is_hijackable = program.verbs[self.state.history[event].sentence.verb].hijackable;
        self.cycle.ended_by = option.hijacks.then_some(actor);
        self.cycle.hijacker = (is_hijackable && option.verb.is_some()).then_some(actor);
        if self.cycle.ended_by.or(self.cycle.hijacker).is_some() && !event.is_claim() {
            self.state.history[event].hijacked = true;
        }
        let option = decision.option;
        let plan = self.plan_decision(program, actor, Some(event), decision);
        if let Some(reaction) = self.record.reactions.last_mut() {
            (reaction.option, reaction.plan) = (Some(option), plan);
        }
    }
}

impl Agent<'_> {
    /// Whether `me` can assume a Role.
    fn fits(&mut self, id: RoleId, learnt: Learnt) -> bool {
        let role = &*self.program.roles[id];
        let fit = if !role.played_by.admits(self.me()) {
            Fit::WrongPlayer
        } else if !role.open_to.admits(learnt) {
            Fit::WrongOnlooker
        } else if self.holds(&role.assume_if) {
            Fit::Assumed
        } else {
            Fit::ConditionUnmet
        };
        self.note(|_| Note::RoleTried(id, fit));
        fit == Fit::Assumed
    }
}

impl PlayedBy {
    pub(super) fn admits(self, actor: ActorId) -> bool {
        self == Self::Anyone || (self == Self::Fate) == (actor == ActorId::FATE)
    }
}

impl Onlookers {
    pub(super) fn admits(self, learnt: Learnt) -> bool {
        let onlooker = match learnt {
            _ if learnt.grasp() == Grasp::Vague => Self::HalfNoticed,
            Learnt::Told(..) => Self::Told,
            Learnt::Sensed(_) | Learnt::Known => Self::Witnesses,
        };
        self == Self::Any || self == onlooker
    }
}
