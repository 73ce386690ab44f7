//! Each Actor's list of Plans: adding to it, searching it, and dropping from it.

use super::plan_index::{MIN_INDEXED_PLANS, PlanIndex};
use super::{Backlog, StoryState};
use crate::clock::Minute;
use crate::ids::{ActorId, PlanId, VerbId};
use crate::in_place::push_in_place;
use crate::program::Program;
use crate::record::{Dropped, Note};
use crate::state::{Origin, Plan, Sentence, State, Words};
use crate::value::Value;
use crate::world::Travel;

impl StoryState {
    /// A deed that is due now. Each word goes into the first empty socket of its kind.
    pub(super) fn sentence(
        &self,
        program: &Program,
        subject: ActorId,
        verb: VerbId,
        given: impl IntoIterator<Item = Value>,
    ) -> Sentence {
        let sockets = &program.verbs[verb].sockets;
        let mut words = Words::from_elem(Value::None, sockets.len());
        for word in given {
            let mut pairs = words.iter_mut().zip(sockets);
            if let Some((empty, _)) =
                pairs.find(|(it, kind)| **it == Value::None && word.word_kind() == Some(**kind))
            {
                *empty = word;
            }
        }
        Sentence { subject, verb, words, minute: self.now(), cause: None }
    }

    /// When a deed that is planned now would be due.
    pub(super) fn due(&self, program: &Program, sentence: &Sentence) -> Minute {
        let verb = &program.verbs[sentence.verb];
        let stage_in = |socket: Option<usize>| sentence.word(socket?).stage().ok();
        let from =
            || stage_in(verb.origin).unwrap_or(self.state.facts.actors[sentence.subject].stage);
        let to = stage_in(verb.destination.filter(|_| verb.travel == Travel::Arrives));
        let journey = to.map_or(0, |to| program.distance(from(), to));
        self.now().saturating_add_unsigned(verb.prepare).saturating_add_unsigned(journey)
    }

    /// Adds a Plan, unless the very same is waiting and its Verb allows no duplicates.
    #[inline(always)]
    pub(super) fn add_plan(
        &mut self,
        program: &Program,
        sentence: Sentence,
        origin: Origin,
    ) -> PlanId {
        let (verb, subject) = (&program.verbs[sentence.verb], sentence.subject);
        if !verb.duplicate_plans
            && matches!(origin, Origin::Option(_) | Origin::Alarm | Origin::Intended)
            && let Some(duplicate) = self.find_duplicate(&sentence)
        {
            self.record.note(|| Note::AlreadyPlanned(sentence));
            return duplicate;
        }
        if verb.preparing_occupies && subject != ActorId::FATE {
            self.occupy(program, subject, sentence.minute);
        }
        let id = self.new_plan_id(subject);
        if verb.at_once && !matches!(origin, Origin::Opening | Origin::Ending) {
            self.agenda.at_once.push_back((subject, id));
        }
        self.push_plan(program, Plan { id, sentence, origin });
        if let Some(plan) = self.state.plans[subject].last() {
            self.agenda.activity.add_plan(program, plan, self.state.facts.minute);
            self.record.note(|| Note::Planned(plan.clone()));
        }
        id
    }

    #[inline]
    fn find_duplicate(&self, sentence: &Sentence) -> Option<PlanId> {
        let plans = &self.state.plans[sentence.subject];
        match &self.plan_indexes[sentence.subject] {
            None => plans.iter().find(|plan| plan.sentence.repeats(sentence)).map(|plan| plan.id),
            Some(index) => index.possible_duplicates(sentence).find(|&id| {
                self.position_of(sentence.subject, id)
                    .is_some_and(|at| plans[at].sentence.repeats(sentence))
            }),
        }
    }

    #[inline(always)]
    pub(super) fn push_plan(&mut self, program: &Program, plan: Plan) {
        let actor = plan.sentence.subject;
        let plans = &mut self.state.plans[actor];
        push_in_place(plans, || plan);
        if plans.len() > MIN_INDEXED_PLANS || self.plan_indexes[actor].is_some() {
            self.index_newest_plan(program, actor);
        }
    }

    #[cold]
    fn index_newest_plan(&mut self, program: &Program, actor: ActorId) {
        let Some((newest, older)) = self.state.plans[actor].split_last() else { return };
        let index = &mut self.plan_indexes[actor];
        index.get_or_insert_with(|| PlanIndex::new(program, older).into()).insert(program, newest);
        self.limit_backlog(Backlog::Plans(actor), self.state.plans[actor].len());
    }

    #[inline(always)]
    pub(super) fn remove_plan(
        &mut self,
        program: &Program,
        actor: ActorId,
        position: usize,
    ) -> Plan {
        let plans = &mut self.state.plans[actor];
        // Fast path for the newest Plan, which is the usual one.
        let is_last = position + 1 == plans.len();
        let plan = plans.pop_if(|_| is_last).unwrap_or_else(|| plans.remove(position));
        if let Some(index) = &mut self.plan_indexes[actor] {
            index.remove(program, &plan);
        }
        plan
    }

    /// The position of an Actor's oldest Plan, from `first` on, that may pass a test. Where the test
    /// fails for a Plan, it must also fail for later ones of the same Verb, Actors and Stages.
    pub(super) fn next_plan(
        &self,
        actor: ActorId,
        first: PlanId,
        may_pass: impl Fn(&Sentence) -> bool,
    ) -> Option<usize> {
        let plans = &self.state.plans[actor];
        let position = if plans.first()?.id < first {
            plans.partition_point(|plan| plan.id < first)
        } else {
            0
        };
        let plan = plans.get(position)?;
        match &self.plan_indexes[actor] {
            Some(index) if !may_pass(&plan.sentence) => {
                let heads = index.group_heads(first).filter_map(|id| self.position_of(actor, id));
                heads.filter(|&head| may_pass(&plans[head].sentence)).min()
            }
            _ => Some(position),
        }
    }

    pub(super) fn new_plan_id(&mut self, subject: ActorId) -> PlanId {
        self.busy.insert(subject);
        self.agenda.plans_made += 1;
        PlanId::new(self.agenda.plans_made - 1)
    }

    pub(super) fn position_of(&self, actor: ActorId, plan: PlanId) -> Option<usize> {
        self.state.plans[actor].binary_search_by_key(&plan, |plan| plan.id).ok()
    }

    pub(super) fn cancel_plan(&mut self, program: &Program, actor: ActorId, position: usize) {
        let State { facts, plans, .. } = &mut *self.state;
        let sentence = &plans[actor][position].sentence;
        let occupied_until = &mut facts.actors[actor].occupied_until;
        if program.verbs[sentence.verb].preparing_occupies && *occupied_until == sentence.minute {
            *occupied_until = sentence.minute.min(facts.minute);
        }
        self.drop_plan(program, actor, position, Dropped::Cancelled);
    }

    pub(super) fn drop_plan(
        &mut self,
        program: &Program,
        actor: ActorId,
        position: usize,
        why: Dropped,
    ) {
        let plan = self.remove_plan(program, actor, position);
        self.record.note(|| Note::PlanDropped(plan, why));
    }

    pub(super) fn occupy(&mut self, program: &Program, actor: ActorId, until: Minute) {
        let occupied = &mut self.state.facts.actors[actor].occupied_until;
        *occupied = if program.world().settings.cuts_occupation_short {
            until
        } else {
            until.max(*occupied)
        };
    }
}
