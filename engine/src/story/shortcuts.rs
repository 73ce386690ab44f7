//! Fast paths past Actors and Roles for whom nothing can happen.
//!
//! None skips a script that could fail or draw luck, so the story is the same without them. An
//! explanation accounts for everyone, so each is off while the story is being explained.

use educe::Educe;

use super::{Agent, Pace, StoryState};
use crate::clock::Minute;
use crate::ids::{ActorId, EventId};
use crate::perception::Grasp;
use crate::program::{HabitRule, Program, RoleRule, WitnessRule};
use crate::state::{ActorState, Event, Learnt, Sentence, State};
use crate::world::PlayedBy;

/// A set of Actors in one word. In a cast of more than 64 it may hold some who were not put in.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ActorMask(u64);

impl ActorMask {
    const EVERYONE: Self = Self(u64::MAX);

    fn only(actor: ActorId) -> Self {
        Self(1 << (actor.index() % 64))
    }

    fn with(self, actor: ActorId) -> Self {
        Self(self.0 | Self::only(actor).0)
    }

    pub fn may_contain(self, actor: ActorId) -> bool {
        self.0 & Self::only(actor).0 != 0
    }
}

/// Who could fit the Roles of the Event being reacted to. Most Roles are for one Actor.
#[derive(Educe, Debug, Default)]
#[educe(Clone)]
pub(super) struct RoleFilter {
    by_role: Vec<ActorMask>,
    /// Those whose turns may come to anything.
    concerned: ActorMask,
}

impl RoleFilter {
    #[inline(always)]
    pub fn reset(&mut self, program: &Program, sentence: &Sentence) {
        let verb = &program.verbs[sentence.verb];
        let occupied = program.object(sentence).filter(|_| verb.occupies_object);
        self.concerned = occupied.map(ActorMask::only).unwrap_or_default();
        self.by_role.clear();
        for &role in &verb.roles {
            let role = &program.roles[role];
            let eligible = match role.precondition.only_actor(sentence) {
                Some(actor) => ActorMask::only(actor),
                None if role.played_by == PlayedBy::Fate => ActorMask::only(ActorId::FATE),
                None => ActorMask::EVERYONE,
            };
            self.concerned.0 |= eligible.0;
            self.by_role.push(eligible);
        }
    }
}

impl RoleRule {
    #[inline]
    fn may_fit(&self, actor: ActorId, this: Option<&Sentence>, state: &State) -> bool {
        self.precondition.admits(actor, this, state) && self.played_by.admits(actor)
    }
}

impl<'a> Agent<'a> {
    /// Those of the cast who could witness an Event. Mostly that is only those who are named, or there.
    pub(super) fn possible_witnesses(
        &self,
        event: &Event,
        rule: WitnessRule,
    ) -> impl Iterator<Item = (ActorId, &'a ActorState)> + use<'a> {
        let Event { sentence, stage, .. } = event;
        let subject = ActorMask::only(sentence.subject);
        let anywhere = match rule {
            _ if self.explains => ActorMask::EVERYONE,
            WitnessRule::Everyone => ActorMask::EVERYONE,
            WitnessRule::WhoeverNotices if self.facts.layout.is_some() => ActorMask::EVERYONE,
            WitnessRule::Named => {
                sentence.words.iter().flat_map(|word| word.actor()).fold(subject, ActorMask::with)
            }
            _ => subject,
        };
        let is_local = matches!(rule, WitnessRule::WhoeverNotices | WitnessRule::ObjectAndSpies);
        let (stage, cast) = (is_local.then_some(*stage), self.facts.actors[1..].iter().enumerate());
        let states = cast.map(|(at, state)| (ActorId::new(at + 1), state));
        states.filter(move |&(actor, state)| {
            Some(state.stage) == stage || anywhere.may_contain(actor)
        })
    }
}

impl StoryState {
    /// The Habits that could fit an Actor, with their positions.
    pub(super) fn possible_habits<'p>(
        &self,
        program: &'p Program,
        actor: ActorId,
    ) -> impl Iterator<Item = (usize, &'p HabitRule)> + use<'p> {
        let (habits, takes_all) = (program.habits.iter().enumerate(), self.record.explains());
        habits.filter(move |(_, habit)| takes_all || habit.only_actor.is_none_or(|it| it == actor))
    }

    /// Those whose turns in the present Reaction Cycle cannot be skipped.
    pub(super) fn actors_concerned(&self, pace: Pace) -> ActorMask {
        let may_skip = pace == Pace::Stride && !self.record.explains();
        if may_skip { self.cycle.filter.concerned } else { ActorMask::EVERYONE }
    }

    /// Whether an Actor could fit the Role at a position among those of the Event's Verb.
    pub(super) fn is_worth_trying(&self, position: usize, actor: ActorId) -> bool {
        self.cycle.filter.by_role[position].may_contain(actor) || self.record.explains()
    }

    /// Whether an Actor fits a Role, if that can be told without running its condition.
    #[inline(always)]
    pub(super) fn fits_without_script(
        &self,
        role: &RoleRule,
        actor: ActorId,
        event: Option<EventId>,
        learnt: Learnt,
    ) -> Option<bool> {
        let sentence = event.map(|event| &self.state.history[event].sentence);
        if self.record.explains() {
            None
        } else if role.may_fit(actor, sentence, &self.state) {
            (role.precondition.is_sufficient && learnt.grasp() == Grasp::Whole)
                .then(|| role.open_to.admits(learnt))
        } else {
            Some(false)
        }
    }

    /// The first Actor from one on who has anything to do. Time passes for those before her too.
    #[inline(never)]
    pub(super) fn next_to_act(&mut self, program: &Program, first: ActorId) -> Option<ActorId> {
        let mut next = first.index();
        let found = loop {
            let Some(actor) = self.busy.first_from(next) else { break None };
            next = actor.index() + 1;
            if !self.state.facts.is_free(actor) {
                if !self.state.facts.actors[actor].is_able() {
                    self.busy.remove(actor);
                }
                continue;
            }
            let is_spying = self.update_spying(actor);
            let is_on_the_timetable = || {
                !self.agenda.schedule.bookings.is_empty()
                    && (self.is_opening_turn(actor)
                        || self.is_player(actor)
                            && self.deeds_on_offer(program, actor).next().is_some())
            };
            if !self.state.plans[actor].is_empty() || is_on_the_timetable() {
                break Some(actor);
            }
            match self.first_minute_for_a_habit(program, actor) {
                Some(minute) if minute <= self.now() => break Some(actor),
                None if !is_spying => self.busy.remove(actor),
                _ => {}
            }
        };
        self.fade_moods(program, first.index()..found.map_or(usize::MAX, |_| next), 1);
        found
    }

    /// The earliest minute of any Habit that may fit an Actor as she is.
    #[inline]
    fn first_minute_for_a_habit(&self, program: &Program, actor: ActorId) -> Option<Minute> {
        let mut first = None;
        for (index, habit) in self.possible_habits(program, actor) {
            let role = &program.roles[habit.role];
            let may_fit = match self.record.explains() {
                true => role.played_by.admits(actor),
                false => {
                    !self.is_habit_spent(program, index, actor)
                        && role.may_fit(actor, None, &self.state)
                }
            };
            if may_fit && habit.from_minute <= self.now() {
                return Some(habit.from_minute);
            }
            first = first.into_iter().chain(may_fit.then_some(habit.from_minute)).min();
        }
        first
    }
}
