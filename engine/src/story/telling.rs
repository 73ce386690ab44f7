//! Telling: noting who told what to whom, and whether the listener then has a turn.

use std::borrow::Cow;

use serde::Serialize;

use super::{Agent, Bindings, Choice, Story, StoryState};
use crate::belief::Weighing;
use crate::ids::{ActorId, EventId};
use crate::luck::Purpose;
use crate::program::Program;
use crate::record::{Detail, NoTurn, Note};
use crate::script::EventAccess;
use crate::state::{Claim, Grasp, Learnt, Telling};
use crate::value::Value;
use crate::world::NamedChoice;

/// Claims that nothing holds are dropped once there are more than this, or than there are Events.
const MIN_DRAFTS_TO_SWEEP: usize = 4_096;
/// An explanation names the claims that were only considered, so they are kept for longer.
const MIN_DRAFTS_TO_SWEEP_EXPLAINED: usize = 100_000;

/// A telling whose listener has yet to react.
#[derive(Clone, Copy, Debug)]
pub(super) struct News {
    pub teller: ActorId,
    pub listener: ActorId,
    pub event: EventId,
    /// Whether she believed it before she was told.
    pub was_believed: bool,
}

/// How a telling stands to the truth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Honesty {
    /// It happened.
    True,
    /// It did not, but the teller believed it.
    Mistaken,
    /// It did not, and the teller did not believe it.
    Lie,
}

impl Agent<'_> {
    fn weigh_account(
        &mut self,
        actor: ActorId,
        account: EventId,
        grasp: Option<Grasp>,
    ) -> Weighing {
        let mind = self.program.past(self.state).mind(actor);
        let credence = &mut |source| self.credence(actor, source);
        match grasp {
            Some(grasp) => mind.weigh_part(account, grasp, credence),
            None => mind.weigh(account, credence),
        }
    }
}

impl StoryState {
    fn believes(
        &mut self,
        program: &Program,
        actor: ActorId,
        account: EventId,
        grasp: Grasp,
    ) -> bool {
        let weigh = |agent: &mut Agent<'_>| agent.weigh_account(actor, account, Some(grasp));
        self.run_as(program, actor, None::<EventId>, weigh).verdict.is_belief()
    }

    /// Has an Actor tell others of an account. They react once the present turns are over.
    pub(super) fn tell(
        &mut self,
        program: &Program,
        (teller, account): (ActorId, EventId),
        listeners: &[ActorId],
        during: Option<EventId>,
    ) {
        let news = |listener, was_believed| News { teller, listener, event: account, was_believed };
        if !self.state.history.keeps_track() {
            return self.agenda.news.extend(listeners.iter().map(|&it| news(it, false)));
        }
        let mut telling = program.past(&self.state).telling((teller, account), during);
        let grasp = telling.grasp;
        let is_weighed = program.belief.in_use && grasp > Grasp::Vague;
        telling.is_sincere = !is_weighed || self.believes(program, teller, account, grasp);
        for &listener in listeners {
            let was_believed = is_weighed
                && !self.has_reacted(listener, account, grasp)
                && self.believes(program, listener, account, grasp);
            self.agenda.news.push_back(news(listener, was_believed));
            if listener != teller && self.state.facts.actors[listener].is_able() {
                self.state.history.add_telling(Telling { listener, ..telling });
            }
        }
    }

    /// Tells all who witness an Event in detail. During its Consequences they are not yet known.
    pub(super) fn tell_all(&mut self, program: &Program, told: (ActorId, EventId), event: EventId) {
        if matches!(self.scratch.event_access, EventAccess::All) {
            return self.agenda.announcements.push(told);
        }
        let is_witness = |&actor: &ActorId| {
            actor != told.0 && self.state.history.perceived(event, actor) > Some(Grasp::Vague)
        };
        let witnesses: Vec<_> = self.state.facts.cast().filter(is_witness).collect();
        self.tell(program, told, &witnesses, Some(event));
    }

    /// Carries out the `tell_all`s of an Event's Consequences, now that it has its witnesses.
    #[cold]
    pub(super) fn make_announcements(&mut self, program: &Program, event: EventId) {
        for told in std::mem::take(&mut self.agenda.announcements) {
            self.tell_all(program, told, event);
        }
    }

    fn has_reacted(&self, listener: ActorId, account: EventId, grasp: Grasp) -> bool {
        self.state.history.told().reacted.get(&(account, listener)) >= Some(&grasp)
    }

    /// Has a listener learn of what she was told. Gives how, if she is to have a turn for it.
    pub(super) fn hear(&mut self, program: &Program, news: News) -> Result<Learnt, NoTurn> {
        let (News { teller, listener, event, .. }, history) = (news, &self.state.history);
        let state = &self.state.facts.actors[listener];
        if !state.is_able() {
            return Err(if state.active { NoTurn::Unconscious } else { NoTurn::Inactive });
        }
        let grasp = history.grasp(event, teller).unwrap_or(Grasp::Whole);
        let (learnt, is_news) =
            (Learnt::Told(teller, grasp), history.grasp(event, listener) < Some(grasp));
        if is_news && listener != teller {
            self.state.history.learn_by_telling(event, listener, learnt);
        }
        let is_weighed = program.belief.in_use && grasp > Grasp::Vague && listener != teller;
        if is_weighed && self.record.explains() {
            self.run_as(program, listener, None::<EventId>, |agent| {
                let weighing = agent.weigh_account(listener, event, Some(grasp));
                agent.note(|_| Note::Weighed(listener, event, weighing.into()));
            });
        }
        if !is_weighed || self.is_player(listener) {
            return (is_news && listener != teller).then_some(learnt).ok_or(NoTurn::OldNews);
        } else if news.was_believed || self.has_reacted(listener, event, grasp) {
            return Err(NoTurn::OldNews);
        } else if !self.believes(program, listener, event, grasp) {
            return Err(NoTurn::Doubts);
        }
        self.state.history.told_mut().reacted.insert((event, listener), grasp);
        Ok(learnt)
    }

    /// Drops the claims that scripts have made and that nothing holds, if there are many.
    pub(super) fn sweep_claims(&mut self) {
        let (state, record) = (&*self.state, &self.record);
        let least =
            if record.explains() { MIN_DRAFTS_TO_SWEEP_EXPLAINED } else { MIN_DRAFTS_TO_SWEEP };
        if state.history.claims().drafts()
            <= least.max(state.history.len().min(MIN_DRAFTS_TO_SWEEP_EXPLAINED))
        {
            return;
        }
        let sentences = (state.history.events().iter().map(|event| &event.sentence))
            .chain(state.plans.iter().flatten().map(|plan| &plan.sentence))
            .chain(record.reactions.iter().filter_map(|reaction| reaction.plan.as_deref()));
        let held: Vec<Value> = sentences
            .flat_map(|sentence| sentence.words.iter().copied().chain([sentence.cause.into()]))
            .chain(state.facts.variables.iter().copied())
            .chain(record.choices.iter().flat_map(|choice| choice.words.iter().copied()))
            .chain(record.changes.iter().flat_map(|(_, change)| [change.before, change.after]))
            .filter(|word| word.event().is_ok_and(EventId::is_claim))
            .collect();
        self.state.untracked().history.claims_mut().sweep(&held);
    }
}

impl Story {
    /// Whether an Actor believes an Event or a claim as things stand, and why.
    /// It needs a story that is narrated, or whose world uses belief.
    pub fn weigh_account(&self, actor: ActorId, account: EventId) -> Weighing {
        self.peek_as(actor, |agent| agent.weigh_account(actor, account, None))
    }

    /// Runs scripts as an Actor with no Event in hand, and leaves the story as it is.
    pub(super) fn peek_as<T>(&self, me: ActorId, work: impl FnOnce(&mut Agent<'_>) -> T) -> T {
        self.peek(&Bindings { me, ..Bindings::default() }, Purpose::Display, Detail::Bare, work).0
    }

    /// What a word is called, in files and on the command line. A claim is called by the script
    /// that makes it: `was_at(Vera, cabin, 120)`.
    pub fn name(&self, word: impl Into<Value>) -> Cow<'_, str> {
        self.program.name_in(self.history(), word.into())
    }

    /// A choice by names, as files keep it.
    pub fn named(&self, choice: &Choice) -> NamedChoice {
        let mut named = choice.named(&self.program);
        for (name, word) in named.words.iter_mut().zip(&choice.words) {
            if word.event().is_ok_and(EventId::is_claim) {
                *name = self.name(*word).into_owned();
            }
        }
        named
    }

    /// Whether an Event or a claim is true.
    pub fn is_true(&self, account: EventId) -> bool {
        let claim = self.history().claim(account);
        claim.is_none_or(|claim| self.program.past(self.state()).is_true(claim))
    }

    /// Whether a telling was true, mistaken or a lie.
    pub fn honesty(&self, telling: &Telling) -> Honesty {
        match (self.is_true(telling.account), telling.is_sincere) {
            (true, _) => Honesty::True,
            (false, true) => Honesty::Mistaken,
            (false, false) => Honesty::Lie,
        }
    }

    /// The id of a claim, for wording or weighing it. It lasts until the story next advances.
    pub fn intern(&self, claim: Claim) -> Option<EventId> {
        self.history().claims().intern(claim).ok()
    }
}
