//! The Reaction Cycle: who has a turn, and which Roles she assumes.

use std::collections::VecDeque;

use super::deciding::Decision;
use super::{Pace, Step, Telling};
use crate::ids::{ActorId, EventId, RoleId};
use crate::perception::Grasp;
use crate::program::{Program, RoleRule, Watchers};
use crate::record::{Fit, NoTurn, Note, Reaction};
use crate::script::Machine;
use crate::state::{Deed, Learnt, State};
use crate::world::{Onlookers, PlayedBy};

#[derive(Clone, Debug, Default)]
pub(super) struct Cycle {
    pub is_running: bool,
    pub event: EventId,
    /// The first is the turn in progress.
    turns: VecDeque<(ActorId, Learnt)>,
    /// How many of the Verb's Roles she has dealt with, once her turn has begun.
    roles_tried: Option<usize>,
    /// Whose reply to a Hijackable Event keeps the rest from planning.
    hijacker: Option<ActorId>,
    /// Who chose an Option that ends the cycle.
    ended_by: Option<ActorId>,
}

/// Puts turns that are in order of Priority into this: Fate, the bystanders, the object, the Subject.
fn arrange(turns: &mut [(ActorId, Learnt)], program: &Program, deed: &Deed) {
    for actor in [program.object(deed), Some(deed.subject)].into_iter().flatten() {
        if let Some(at) = turns.iter().position(|turn| turn.0 == actor && actor != ActorId::FATE) {
            (at + 1..turns.len()).for_each(|next| turns.swap(next - 1, next));
        }
    }
}

impl Telling {
    /// Lets an Event's witnesses learn of it, and lines up their turns.
    pub(super) fn begin_cycle(&mut self, program: &Program, event: EventId) {
        let mut turns = self.open_cycle(event);
        let deed = &self.state.history[event].deed;
        let (subject, verb) = (deed.subject, &program.verbs[deed.verb]);
        let subject_reacts = program.audiences[verb.audience.rule].watchers != Watchers::Nobody;
        let as_subject = if subject_reacts { Ok(Learnt::Known) } else { Err(NoTurn::LeftOut) };
        turns.push_back((ActorId::FATE, Learnt::Known));
        self.think(program, subject, event.into(), |machine| {
            for actor in machine.facts.cast() {
                let learnt =
                    if actor == subject { as_subject } else { machine.witnessing(event, actor) };
                match learnt {
                    Ok(learnt) => turns.push_back((actor, learnt)),
                    Err(why) => machine.record.note(|| Note::NoTurn(actor, why)),
                }
            }
        });
        self.line_up(program, turns);
    }

    /// Begins a cycle for all who have just been told of one Event, and to whom it is news.
    pub(super) fn begin_cycle_for_news(&mut self, program: &Program) {
        let Some(event) = self.news.front().map(|news| news.event) else { return };
        let mut turns = self.open_cycle(event);
        while let Some(news) = self.news.pop_front_if(|news| news.event == event) {
            let (listener, state) = (news.listener, &self.state.facts.actors[news.listener]);
            let told = self.state.history.grasp(event, news.teller).unwrap_or(Grasp::Whole);
            turns.retain(|it| it.0 != listener || it.1.grasp() >= told);
            let is_old = self.state.history.grasp(event, listener) >= Some(told)
                || turns.iter().any(|it| it.0 == listener);
            match (state.active, state.conscious, is_old) {
                (false, ..) => self.record.note(|| Note::NoTurn(listener, NoTurn::Inactive)),
                (_, false, _) => self.record.note(|| Note::NoTurn(listener, NoTurn::Unconscious)),
                (.., true) => self.record.note(|| Note::NoTurn(listener, NoTurn::OldNews)),
                _ => turns.push_back((listener, Learnt::Told(news.teller, told))),
            }
        }
        turns.make_contiguous().sort_unstable_by_key(|turn| turn.0);
        self.line_up(program, turns);
    }

    /// Starts a cycle, and lends out the last one's empty queue.
    fn open_cycle(&mut self, event: EventId) -> VecDeque<(ActorId, Learnt)> {
        self.record.note(|| Note::CycleBegan(event));
        let mut turns = std::mem::replace(
            &mut self.cycle,
            Cycle { is_running: true, event, ..Cycle::default() },
        )
        .turns;
        turns.clear();
        turns
    }

    fn line_up(&mut self, program: &Program, mut turns: VecDeque<(ActorId, Learnt)>) {
        let event = self.cycle.event;
        arrange(turns.make_contiguous(), program, &self.state.history[event].deed);
        let is_own_deed = self.is_player(self.state.history[event].deed.subject);
        for &(actor, learnt) in &turns {
            self.state.history.learn(event, actor, learnt);
            if self.is_player(actor) && !is_own_deed {
                self.player_rests_until = 0;
            }
        }
        self.cycle.turns = turns;
    }

    /// Goes on with the present turn, until it is over or the player must choose.
    #[inline]
    pub(super) fn continue_cycle(&mut self, program: &Program, pace: Pace) -> Option<Step> {
        let event = self.cycle.event;
        if pace == Pace::Stride && self.cycle.roles_tried.is_none() {
            self.skip_empty_turns(program);
        }
        let Some(&(actor, learnt)) = self.cycle.turns.front() else {
            self.cycle.is_running = false;
            self.record.note(|| Note::CycleEnded(event));
            return Some(Step::Reacted(event));
        };
        if self.cycle.roles_tried.is_none() {
            self.occupy_if_object(program, actor, learnt);
            if let Some(hijacker) = self.cycle.ended_by {
                self.record.note(|| Note::NoTurn(actor, NoTurn::Hijacked(hijacker)));
                self.cycle.turns.pop_front();
                return None;
            }
            self.record.note(|| Note::Turn(actor, learnt));
        }
        let roles = &program.verbs[self.state.history[event].deed.verb].roles;
        let mut tried = self.cycle.roles_tried.unwrap_or(0);
        while tried < roles.len() && self.cycle.ended_by.is_none() {
            let role = roles[tried];
            tried += 1;
            if !self.fits(program, role, actor, Some((event, learnt))) {
                continue;
            }
            if !program.roles[role].non_exclusive {
                tried = roles.len();
            }
            self.assume(program, actor, role, learnt);
            if self.question.is_open {
                self.cycle.roles_tried = Some(tried);
                return Some(Step::Choice);
            }
        }
        self.cycle.roles_tried = None;
        self.cycle.turns.pop_front();
        Some(Step::Turn(event, actor))
    }

    /// Passes over the next turns for as long as they plainly come to nothing.
    #[inline]
    fn skip_empty_turns(&mut self, program: &Program) {
        if self.record.explains() {
            return;
        }
        let deed = &self.state.history[self.cycle.event].deed;
        let (roles, object) = (&program.verbs[deed.verb].roles, program.object(deed));
        let comes_to_something = |&(actor, _): &(ActorId, Learnt)| {
            Some(actor) == object
                || roles
                    .iter()
                    .any(|&role| program.roles[role].may_fit(actor, Some(deed), &self.state))
        };
        while self.cycle.turns.pop_front_if(|turn| !comes_to_something(turn)).is_some() {}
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
        self.may_fit(&program.roles[role], actor, event)
            && self.think(program, actor, event.into(), |machine| machine.fits(role, learnt))
    }

    /// Whether a Role is worth trying. An explanation gives the reason for every one.
    #[inline(always)]
    pub(super) fn may_fit(&self, role: &RoleRule, actor: ActorId, event: Option<EventId>) -> bool {
        let deed = event.map(|event| &self.state.history[event].deed);
        role.may_fit(actor, deed, &self.state) || self.record.explains()
    }

    #[inline]
    fn occupy_if_object(&mut self, program: &Program, actor: ActorId, learnt: Learnt) {
        let deed = &self.state.history[self.cycle.event].deed;
        let verb = &program.verbs[deed.verb];
        let is_object = || actor != ActorId::FATE && program.object(deed) == Some(actor);
        if verb.occupies_object && is_object() && !matches!(learnt, Learnt::Told(..)) {
            self.occupy(program, actor, self.now().saturating_add(verb.takes));
        }
    }

    fn assume(&mut self, program: &Program, actor: ActorId, role: RoleId, learnt: Learnt) {
        let (event, rule) = (self.cycle.event, &program.roles[role]);
        self.tallies[actor].last_role_minute = Some(self.now());
        self.record.reactions.push(Reaction {
            actor,
            role,
            to: Some((event, learnt)),
            events: self.state.history.len(),
            option: None,
            plan: None,
        });
        self.run_effects(program, actor, Some(event), &rule.feels);
        if rule.options.is_empty() {
            return;
        }
        if let Some(hijacker) = self.cycle.hijacker {
            self.record.note(|| Note::CannotPlan(hijacker));
        } else if self.is_player(actor) {
            self.ask_for_reply(program, actor, role);
        } else {
            let decision =
                self.think(program, actor, event.into(), |machine| machine.decide(&rule.options));
            self.record.note(|| Note::Chose {
                option: decision.as_ref().map(|it| it.option),
                by_player: false,
            });
            if let Some(decision) = decision {
                self.reply(program, actor, decision);
            }
        }
    }

    /// Carries out the choice of the Actor whose turn it is.
    pub(super) fn reply(&mut self, program: &Program, actor: ActorId, decision: Decision) {
        let (event, option) = (self.cycle.event, &program.options[decision.option]);
        let is_hijackable = program.verbs[self.state.history[event].deed.verb].hijackable;
        self.cycle.ended_by = option.hijacks.then_some(actor);
        self.cycle.hijacker = (is_hijackable && option.verb.is_some()).then_some(actor);
        self.state.history[event].hijacked |= self.cycle.ended_by.or(self.cycle.hijacker).is_some();
        self.commit(program, actor, Some(event), decision);
    }
}

impl Machine<'_> {
    /// Whether `me` can assume a Role.
    #[inline]
    pub(super) fn fits(&mut self, id: RoleId, learnt: Learnt) -> bool {
        let role = &self.program.roles[id];
        let fit = if !role.played_by.admits(self.me()) {
            Fit::WrongPlayer
        } else if !role.open_to.admits(learnt) {
            Fit::WrongOnlooker
        } else if self.holds(&role.assume_if) {
            Fit::Assumed
        } else {
            Fit::ConditionUnmet
        };
        self.record.note(|| Note::RoleTried(id, fit));
        fit == Fit::Assumed
    }
}

impl RoleRule {
    #[inline(always)]
    fn may_fit(&self, actor: ActorId, this: Option<&Deed>, state: &State) -> bool {
        self.gate.admits(actor, this, state) && self.played_by.admits(actor)
    }
}

impl PlayedBy {
    pub(super) fn admits(self, actor: ActorId) -> bool {
        self == Self::Anyone || (self == Self::Fate) == (actor == ActorId::FATE)
    }
}

impl Onlookers {
    fn admits(self, learnt: Learnt) -> bool {
        let onlooker = match learnt {
            _ if learnt.grasp() == Grasp::Vague => Self::HalfNoticed,
            Learnt::Told(..) => Self::Told,
            Learnt::Sensed(_) | Learnt::Known => Self::Witnesses,
        };
        self == Self::Any || self == onlooker
    }
}
