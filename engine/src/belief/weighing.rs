//! Setting an Actor's sources for an account against those for its rivals.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::{Certainty, Mind, Past};
use crate::clock::Minute;
use crate::ids::{ActorId, EventId, StageId};
use crate::state::{Claim, Grasp, Learnt, Telling, Topic};

/// Whether an Actor believes an account, and why.
#[derive(Clone, Debug, PartialEq)]
pub struct Weighing {
    /// What it comes to.
    pub verdict: Verdict,
    /// Each source for it, unless she is certain either way.
    pub support: Vec<Support>,
    /// What she has been told that clashes with it.
    pub rivals: Vec<Rival>,
}

/// Whether an Actor believes an account.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// She needs nobody's word, for it or against it.
    Certain(Certainty),
    /// Its weight is above 0, and above each rival's.
    Believed,
    /// It is not.
    Doubted,
    /// Nobody has told her of it.
    Unheard,
}

impl Verdict {
    /// Whether she believes it.
    pub fn is_belief(self) -> bool {
        match self {
            Self::Certain(certainty) => certainty.affirms(),
            other => other == Self::Believed,
        }
    }
}

/// One source's word for an account.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Support {
    /// The witness or inventor.
    pub source: ActorId,
    /// The position, among the history's tellings, of one by which it reached her.
    pub telling: usize,
    /// Her credence in the source, or why it counts for nothing.
    pub weight: Result<f32, Discounted>,
}

/// Why a source counts for nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Discounted {
    /// She is the source herself.
    Herself,
    /// The source also gave her this account, which clashes with it.
    Inconsistent(EventId),
    /// The source said more, and she knows better than that.
    Refuted,
}

/// Something that clashes with an account.
#[derive(Clone, Debug, PartialEq)]
pub struct Rival {
    /// The part that clashes.
    pub claim: Claim,
    /// Each source for it.
    pub support: Vec<Support>,
}

impl Support {
    /// The weight of some sources together.
    pub fn total(all: &[Self]) -> f32 {
        all.iter().filter_map(|support| support.weight.ok()).sum()
    }
}

/// Gives her credence in a source.
type Credence<'c> = &'c mut dyn FnMut(ActorId) -> f32;

impl<'a> Mind<'a> {
    /// Her tellings that could support an account or clash with it, oldest first.
    fn related(self, account: &Claim) -> impl Iterator<Item = (usize, &'a Telling)> + use<'a> {
        let Past { rules, history, .. } = self.past;
        let by_verb = account.verb.map(|verb| {
            let is_about_anyone = account.subject.is_none() || rules.verbs[verb].once_per.is_some();
            if is_about_anyone { Topic::Verb(verb) } else { Topic::Unattributed(verb) }
        });
        let mut positions = SmallVec::<[u32; 32]>::new();
        for topic in account.actor_topics().chain(by_verb) {
            positions.extend_from_slice(history.told().on(self.me, topic));
        }
        positions.sort_unstable();
        positions.dedup();
        positions.into_iter().map(move |at| (at as usize, &history.tellings()[at as usize]))
    }

    fn said(self, telling: &Telling) -> Cow<'a, Claim> {
        self.past.history.account(telling.account, telling.grasp)
    }

    fn discount(self, telling: &Telling, said: &Claim) -> Option<Discounted> {
        if telling.source == self.me {
            return Some(Discounted::Herself);
        }
        let mut same_source = self.related(said).filter(|(_, it)| it.source == telling.source);
        let clash = same_source.find(|(_, other)| self.past.clash(said, &self.said(other)));
        clash.map(|(_, other)| Discounted::Inconsistent(other.account)).or_else(|| {
            let certainty = self.certainty(said, !telling.account.is_claim())?;
            (!certainty.affirms()).then_some(Discounted::Refuted)
        })
    }

    /// Each distinct source for an account, or for one that says more.
    fn support(self, account: &Claim, credence: Credence<'_>) -> Vec<Support> {
        let mut all: Vec<Support> = Vec::new();
        for (position, telling @ &Telling { source, .. }) in self.related(account) {
            let (said, known) = (self.said(telling), all.iter().position(|it| it.source == source));
            if known.is_some_and(|at| all[at].weight.is_ok())
                || !self.past.rules.implies(&said, account)
            {
                continue;
            }
            let weight = self.discount(telling, &said).map_or_else(|| Ok(credence(source)), Err);
            let support = Support { source, telling: position, weight };
            match known {
                Some(at) if weight.is_ok() => all[at] = support,
                Some(_) => {}
                None => all.push(support),
            }
        }
        all
    }

    fn rivals(self, account: &Claim, credence: Credence<'_>) -> Vec<Rival> {
        let mut rivals: Vec<Rival> = Vec::new();
        for (_, telling) in self.related(account) {
            let said = self.said(telling);
            // Only the part that clashes is weighed, so that all who vouch for it count together.
            for claim in self.past.rules.contradictions(account, &said) {
                if rivals.iter().all(|rival| rival.claim != claim)
                    && !self.past.are_both_true(account, &said)
                {
                    rivals.push(Rival { support: self.support(&claim, credence), claim });
                }
            }
        }
        rivals
    }

    /// Whether she knows better than what a denial denies, and has no good word for any of it.
    fn denies_falsehood(self, denial: &Claim) -> bool {
        let denied = denial.opposite();
        self.objection(&denied).is_some()
            && self.support(&denied, &mut |_| 1.0).iter().all(|it| it.weight.is_err())
    }

    /// What she is sure of without anybody's word.
    fn first_hand(self, account: &Claim, is_event: bool) -> Option<Certainty> {
        self.certainty(account, is_event).or_else(|| {
            let is_sure = account.is_denial && self.denies_falsehood(account);
            is_sure.then_some(Certainty::DeniesFalsehood)
        })
    }

    /// Weighs an Event or a claim, as much of it as she has.
    pub fn weigh(self, account: EventId, credence: Credence<'_>) -> Weighing {
        let grasp = self.grasp(account).filter(|&it| it > Grasp::Vague).unwrap_or(Grasp::Whole);
        self.weigh_part(account, grasp, credence)
    }

    /// Weighs so much of an Event or a claim.
    pub fn weigh_part(self, account: EventId, grasp: Grasp, credence: Credence<'_>) -> Weighing {
        let said = self.past.history.account(account, grasp);
        self.weigh_claim(&said, !account.is_claim(), credence)
    }

    fn weigh_claim(self, account: &Claim, is_event: bool, credence: Credence<'_>) -> Weighing {
        let bare = |verdict| Weighing { verdict, support: Vec::new(), rivals: Vec::new() };
        if let Some(certainty) = self.first_hand(account, is_event) {
            return bare(Verdict::Certain(certainty));
        }
        let support = self.support(account, credence);
        if support.is_empty() {
            return bare(Verdict::Unheard);
        }
        let (rivals, weight) = (self.rivals(account, credence), Support::total(&support));
        let against = rivals.iter().map(|rival| Support::total(&rival.support)).fold(0.0, f32::max);
        let wins = self.past.rules.precision.exceeds(weight, against);
        let verdict = if wins { Verdict::Believed } else { Verdict::Doubted };
        Weighing { verdict, support, rivals }
    }

    /// The account of where an Actor was in a minute that she believes, if any.
    pub fn recall(self, actor: ActorId, minute: Minute, credence: Credence<'_>) -> Option<Claim> {
        let Past { rules, history, now } = self.past;
        let stays = history.whereabouts().during(actor, minute..=minute.min(now));
        let about = Claim { subject: Some(actor), ..Claim::default() };
        let told = self.related(&about).filter_map(|(_, telling)| {
            let said = self.said(telling);
            rules.placings(&said).find(|it| (it.0, it.2) == (actor, minute)).map(|it| it.1)
        });
        // Where he really was is only a candidate, which she must believe like any other.
        let stages = stays.iter().rev().map(|stay| stay.position.stage).chain(told);
        let mut accounts = stages
            .filter(|&stage| stage != StageId::NOWHERE)
            .map(|stage| Claim::whereabouts(actor, stage, minute));
        accounts.find(|account| self.weigh_claim(account, false, credence).verdict.is_belief())
    }

    /// The first telling by which she had an account or one that says more, unless she knows it at
    /// first hand.
    pub fn first_telling(self, account: EventId, grasp: Grasp) -> Option<usize> {
        let said = self.past.history.account(account, grasp);
        let is_her_own = self.past.history.learnt(account, self.me) == Some(Learnt::Known);
        let mut tellings = self.related(&said).filter(|_| !is_her_own);
        let (first, _) = tellings.find(|(_, it)| self.past.rules.implies(&self.said(it), &said))?;
        let certainty = self.first_hand(&said, !account.is_claim());
        (!certainty.is_some_and(Certainty::affirms)).then_some(first)
    }

    /// The witness or inventor from whom she first had an account, who may be herself.
    pub fn source(self, account: EventId) -> Option<ActorId> {
        let (history, grasp) = (self.past.history, self.grasp(account));
        let part = grasp.unwrap_or(Grasp::Whole).max(Grasp::Anonymous);
        if let Some(position) = self.first_telling(account, part) {
            return Some(history.tellings()[position].source);
        }
        let certainty = self.first_hand(&history.account(account, part), !account.is_claim());
        let is_hers = grasp > Some(Grasp::Vague) || certainty.is_some_and(Certainty::affirms);
        is_hers.then_some(self.me)
    }
}
