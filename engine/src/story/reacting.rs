//! The Reaction Cycle: who has a turn, and which Roles she assumes.

use educe::Educe;

use super::deciding::Decision;
use super::{Pace, Step, Telling};
use crate::ids::{ActorId, EventId, RoleId};
use crate::in_place::push_in_place;
use crate::perception::Grasp;
use crate::program::{Program, RoleRule};
use crate::record::{Fit, NoTurn, Note, Reaction};
use crate::script::Machine;
use crate::state::{Deed, Learnt, State};
use crate::world::{Onlookers, PlayedBy};

/// Whose turn it is, and how she learnt of the Event.
pub(super) type Turn = (ActorId, Learnt);

#[derive(Educe, Debug, Default)]
#[educe(Clone)]
pub(super) struct Cycle {
    pub is_running: bool,
    pub event: EventId,
    turns: Vec<Turn>,
    /// The position of the turn in progress.
    turn: usize,
    /// Those whose turns may come to anything.
    concerned: Suspects,
    /// How many of the Verb's Roles she has dealt with, once her turn has begun.
    roles_tried: Option<usize>,
    /// Whose reply to a Hijackable Event keeps the rest from planning.
    hijacker: Option<ActorId>,
    /// Who chose an Option that ends the cycle.
    ended_by: Option<ActorId>,
}

/// A set of Actors in one word. In a large cast it may hold some who were not put in.
#[derive(Clone, Copy, Debug, Default)]
struct Suspects(u64);

impl Suspects {
    const EVERYONE: Self = Self(u64::MAX);

    #[inline(always)]
    fn with(self, actor: ActorId) -> Self {
        Self(self.0 | 1 << (actor.index() % 64))
    }

    #[inline(always)]
    fn may_hold(self, actor: ActorId) -> bool {
        self.0 >> (actor.index() % 64) & 1 == 1
    }
}

/// Puts turns that are in order of Priority into this: Fate, the bystanders, the object, the Subject.
#[inline(always)]
fn arrange(turns: &mut [Turn], object: Option<ActorId>, subject: ActorId) {
    let (mut kept, mut last) = (0, [None; 2]);
    for position in 0..turns.len() {
        match turns[position] {
            turn @ (actor, _) if actor != ActorId::FATE && actor == subject => last[1] = Some(turn),
            turn @ (actor, _) if actor != ActorId::FATE && Some(actor) == object => {
                last[0] = Some(turn)
            }
            turn => (turns[kept], kept) = (turn, kept + 1),
        }
    }
    last.into_iter().flatten().for_each(|turn| (turns[kept], kept) = (turn, kept + 1));
}

impl Telling {
    /// Lets an Event's witnesses learn of it, and lines up their turns.
    #[inline(always)]
    pub(super) fn begin_cycle(&mut self, program: &Program, event: EventId) {
        let mut turns = self.open_cycle(event);
        turns.push((ActorId::FATE, Learnt::Known));
        let subject = self.state.history[event].deed.subject;
        self.think(program, subject, event, |machine| machine.find_witnesses(event, &mut turns));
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
                _ => turns.push((listener, Learnt::Told(news.teller, told))),
            }
        }
        turns.sort_unstable_by_key(|turn| turn.0);
        self.line_up(program, turns);
    }

    /// Starts a cycle, and lends out the last one's list of turns, emptied.
    #[inline(always)]
    fn open_cycle(&mut self, event: EventId) -> Vec<Turn> {
        self.record.note(|| Note::CycleBegan(event));
        let fresh = Cycle { is_running: true, event, ..Cycle::default() };
        let mut turns = std::mem::replace(&mut self.cycle, fresh).turns;
        turns.clear();
        turns
    }

    #[inline(always)]
    fn line_up(&mut self, program: &Program, mut turns: Vec<Turn>) {
        let event = self.cycle.event;
        self.state.history.learn(event, &turns);
        let deed = &self.state.history[event].deed;
        let object = program.object(deed);
        arrange(&mut turns, object, deed.subject);
        if self.player_rests_until > 0
            && !self.is_player(deed.subject)
            && turns.iter().any(|turn| self.is_player(turn.0))
        {
            self.player_rests_until = 0;
        }
        let mut concerned = Suspects::default().with(object.unwrap_or_default());
        for &role in &program.verbs[deed.verb].roles {
            let role = &program.roles[role];
            concerned = match role.gate.only_actor(deed) {
                Some(actor) => concerned.with(actor),
                None if role.played_by == PlayedBy::Fate => concerned.with(ActorId::FATE),
                None => Suspects::EVERYONE,
            };
        }
        (self.cycle.turns, self.cycle.concerned) = (turns, concerned);
    }

    /// Goes on with the turns, until one is to be reported or the player must choose.
    #[inline(always)]
    pub(super) fn continue_cycle(&mut self, program: &Program, pace: Pace) -> Option<Step> {
        let event = self.cycle.event;
        let roles = &program.verbs[self.state.history[event].deed.verb].roles;
        let is_hurried = pace == Pace::Stride && !self.record.explains();
        let concerned = if is_hurried { self.cycle.concerned } else { Suspects::EVERYONE };
        while let Some(&turn @ (actor, _)) = self.cycle.turns.get(self.cycle.turn) {
            let step = match concerned.may_hold(actor) {
                true => self.continue_reacting(program, roles, turn),
                false => None,
            };
            if step == Some(Step::Choice) {
                return step;
            }
            self.cycle.turn += 1;
            if step.is_some() && pace == Pace::Step {
                return step;
            }
        }
        self.cycle.is_running = false;
        self.record.note(|| Note::CycleEnded(event));
        pace.reports(Step::Reacted(event))
    }

    /// Goes on with one turn, until it is over or the player must choose.
    #[inline(always)]
    fn continue_reacting(
        &mut self,
        program: &Program,
        roles: &[RoleId],
        (actor, learnt): Turn,
    ) -> Option<Step> {
        let (event, resumed) = (self.cycle.event, self.cycle.roles_tried.take());
        if resumed.is_none() {
            self.occupy_if_object(program, actor, learnt);
            if let Some(hijacker) = self.cycle.ended_by {
                self.record.note(|| Note::NoTurn(actor, NoTurn::Hijacked(hijacker)));
                return None;
            }
            self.record.note(|| Note::Turn(actor, learnt));
        }
        let mut tried = resumed.unwrap_or(0);
        while tried < roles.len() && self.cycle.ended_by.is_none() {
            let (role, rule) = (roles[tried], &program.roles[roles[tried]]);
            tried += 1;
            if !self.fits(program, (role, rule), actor, Some((event, learnt))) {
                continue;
            }
            if !rule.non_exclusive {
                tried = roles.len();
            }
            self.assume(program, actor, role, learnt);
            if self.question.is_open {
                self.cycle.roles_tried = Some(tried);
                return Some(Step::Choice);
            }
        }
        Some(Step::Turn(event, actor))
    }

    /// Whether an Actor can assume a Role, in reply to an Event or as a Habit.
    #[inline(always)]
    pub(super) fn fits(
        &mut self,
        program: &Program,
        (id, role): (RoleId, &RoleRule),
        actor: ActorId,
        to: Option<(EventId, Learnt)>,
    ) -> bool {
        let (event, learnt) = (to.map(|it| it.0), to.map_or(Learnt::Known, |it| it.1));
        // An explanation gives the reason for every Role.
        if !self.record.explains() {
            let deed = event.map(|event| &self.state.history[event].deed);
            if !role.may_fit(actor, deed, &self.state) {
                return false;
            }
            if role.gate.is_all && learnt.grasp() == Grasp::Whole {
                return role.open_to.admits(learnt);
            }
        }
        self.think(program, actor, event, |machine| machine.fits((id, role), learnt))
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
        let events = self.state.history.len();
        push_in_place(&mut self.record.reactions, || Reaction {
            actor,
            role,
            to: Some((event, learnt)),
            events,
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
                self.think(program, actor, event, |machine| machine.decide(&rule.options));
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
    #[inline(always)]
    fn fits(&mut self, (id, role): (RoleId, &RoleRule), learnt: Learnt) -> bool {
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
    pub(super) fn may_fit(&self, actor: ActorId, this: Option<&Deed>, state: &State) -> bool {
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
