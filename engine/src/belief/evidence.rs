//! Holding an account against what happened, and against what one Actor perceived of it.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::logic::Placing;
use super::{Mind, NoticedBy, Past};
use crate::clock::Minute;
use crate::ids::{ActorId, EventId, StageId};
use crate::state::{Claim, Grasp, Learnt};

/// Why an Actor needs nobody's word about an account.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Certainty {
    /// She did it, or witnessed it in detail, in this Event.
    Witnessed(EventId),
    /// It says where she was herself, or someone whom she noticed.
    Noticed,
    /// It denies what she knows better than.
    DeniesFalsehood,
    /// It clashes with this Event, which she did or witnessed.
    WitnessedOtherwise(EventId),
    /// It clashes with where this Actor was in this minute, as she noticed.
    NoticedElsewhere(ActorId, StageId, Minute),
    /// It has her do what she did not, or be where she was not.
    DidNot,
    /// She was there, and would have noticed.
    WouldHaveNoticed,
}

impl Certainty {
    /// Whether she is sure that it is so, rather than that it is not.
    pub fn affirms(self) -> bool {
        matches!(self, Self::Witnessed(_) | Self::Noticed | Self::DeniesFalsehood)
    }
}

impl<'a> Past<'a> {
    /// Whether what an account says really happened.
    pub fn is_true(self, account: &Claim) -> bool {
        let happened = match (account.verb, account.subject) {
            (Some(_), _) => self
                .events_like(account)
                .any(|event| self.rules.covers(&Claim::of_event(&self.history[event]), account)),
            (None, Some(actor)) => {
                let stays = self.history.whereabouts().during(actor, self.minutes_of(account));
                account.minute <= Some(self.now)
                    && stays.iter().any(|it| account.stage.is_none_or(|at| at == it.position.stage))
            }
            (None, None) => false,
        };
        happened != account.is_denial
    }

    /// Whether two accounts cannot both be so.
    pub fn clash(self, one: &Claim, other: &Claim) -> bool {
        !self.rules.contradictions(one, other).is_empty() && !self.are_both_true(one, other)
    }

    /// An effect or a Timetable row can move someone faster than she could walk.
    pub(super) fn are_both_true(self, one: &Claim, other: &Claim) -> bool {
        self.is_true(one) && self.is_true(other)
    }

    fn minutes_of(self, account: &Claim) -> RangeInclusive<Minute> {
        account.minute.map_or(Minute::MIN..=self.now, |minute| minute..=minute.min(self.now))
    }

    /// A few Events that include all of which a deed's account could be true.
    fn events_like(self, account: &Claim) -> impl Iterator<Item = EventId> + use<'a> {
        let in_minute = account.minute.map(|minute| self.history.in_minute(minute));
        let verb = account.verb.filter(|_| in_minute.is_none());
        let (history, subject) = (self.history, account.subject);
        let indexed = verb.map(|verb| history.of_verb_or_subject(verb, subject));
        let (wanted, events) = (account.verb, in_minute.into_iter().flatten());
        events
            .chain(indexed.into_iter().flatten())
            .filter(move |&event| Some(history[event].sentence.verb) == wanted)
            .filter(move |&event| history[event].line().is_none())
    }
}

impl<'a> Mind<'a> {
    /// An Event as she did or witnessed it, if she did so in detail.
    fn witnessed(self, event: EventId) -> Option<Cow<'a, Claim>> {
        let grasp = self.past.history.perceived(event, self.me)?;
        (grasp > Grasp::Vague).then(|| self.past.history.account(event, grasp))
    }

    /// The Events that she witnessed, and that put an Actor on a Stage within some minutes.
    pub(super) fn witnessed_placings(
        self,
        actor: ActorId,
        minutes: RangeInclusive<Minute>,
    ) -> impl Iterator<Item = (EventId, Cow<'a, Claim>)> {
        let history = self.past.history;
        let (events, minute) =
            (history.whereabouts().placings(actor), move |event| history[event].sentence.minute);
        let first = events.partition_point(|&event| minute(event) < *minutes.start());
        let within = events[first..].iter().take_while(move |&&it| minute(it) <= *minutes.end());
        within.filter_map(move |&event| Some((event, self.witnessed(event)?)))
    }

    /// How she knows at first hand that an account is so, leaving aside whether it is a denial.
    fn perceived(self, account: &Claim) -> Option<Certainty> {
        let Past { rules, history, .. } = self.past;
        if account.verb.is_some() {
            let mut events = self.past.events_like(account);
            let shows =
                |&event: &_| self.witnessed(event).is_some_and(|it| rules.covers(&it, account));
            return events.find(shows).map(Certainty::Witnessed);
        }
        let (actor, minutes) = (account.subject?, self.past.minutes_of(account));
        if minutes.is_empty() {
            return None;
        }
        let mut sightings = history.whereabouts().sightings(self.me, actor, minutes.clone());
        if sightings.any(|(stage, _)| account.stage.is_none_or(|it| it == stage)) {
            return Some(Certainty::Noticed);
        }
        let mut events = self.witnessed_placings(actor, minutes);
        events.find(|(_, seen)| rules.covers(seen, account)).map(|it| Certainty::Witnessed(it.0))
    }

    /// What she knows of an account at first hand, for it or against it. `is_event` says that it is
    /// a real Event's.
    pub(super) fn certainty(self, account: &Claim, is_event: bool) -> Option<Certainty> {
        if self.me == ActorId::FATE {
            let is_true = self.past.is_true(account);
            return Some(if is_true { Certainty::Noticed } else { Certainty::WouldHaveNoticed });
        }
        match (self.perceived(account), account.is_denial) {
            (Some(Certainty::Witnessed(event)), true) => Some(Certainty::WitnessedOtherwise(event)),
            (Some(_), true) => {
                let (actor, stage, minute) = (account.subject?, account.stage, account.minute);
                let noticed = |(at, when)| Certainty::NoticedElsewhere(actor, at, when);
                Some(stage.zip(minute).map_or(Certainty::WouldHaveNoticed, noticed))
            }
            (certainty @ Some(_), false) => certainty,
            // For a real Event, the senses have already said that she would not have noticed.
            (None, false) if !is_event => self.objection(account),
            (None, _) => None,
        }
    }

    /// Why she knows better than a claim that she did not perceive, and that is no denial.
    pub(super) fn objection(self, account: &Claim) -> Option<Certainty> {
        let is_past = account.minute <= Some(self.past.now);
        let is_misplaced = |(actor, stage, minute): Placing| {
            actor == self.me && self.perceived(&Claim::whereabouts(actor, stage, minute)).is_none()
        };
        if is_past
            && (account.subject == Some(self.me)
                || self.past.rules.placings(account).any(is_misplaced))
        {
            return Some(Certainty::DidNot);
        }
        let clash = self.other_version(account).or_else(|| {
            self.past.rules.placings(account).find_map(|placing| self.seen_elsewhere(placing))
        });
        // She might have missed a whisper, but not the people in it.
        let is_unseen = |(actor, stage, minute): Placing| {
            let presence = Claim::whereabouts(actor, stage, minute);
            self.would_have_noticed(&presence) && self.perceived(&presence).is_none()
        };
        clash.filter(|_| !self.past.is_true(account)).or_else(|| {
            let is_missed = self.would_have_noticed(account)
                || self.past.rules.placings(account).any(is_unseen);
            is_missed.then_some(Certainty::WouldHaveNoticed)
        })
    }

    fn other_version(self, account: &Claim) -> Option<Certainty> {
        let Past { rules, history, .. } = self.past;
        let verb = account.verb.filter(|&verb| rules.verbs[verb].once_per.is_some())?;
        let differs = |seen: Cow<'_, Claim>| !rules.contradictions(account, &seen).is_empty();
        let mut events = history.of_verb(verb);
        events
            .find(|&it| self.witnessed(it).is_some_and(differs))
            .map(Certainty::WitnessedOtherwise)
    }

    fn seen_elsewhere(self, (actor, stage, minute): Placing) -> Option<Certainty> {
        let Past { rules, history, now } = self.past;
        let reach = rules.longest_journey;
        let minutes =
            minute.saturating_sub_unsigned(reach)..=minute.saturating_add_unsigned(reach).min(now);
        if minutes.is_empty() {
            return None;
        }
        let sightings = history.whereabouts().sightings(self.me, actor, minutes.clone());
        let nearest = sightings
            .map(|(at, span)| (at, minute.min(*span.end()).max(*span.start())))
            .filter(|&seen| rules.is_too_far((stage, minute), seen))
            .min_by_key(|&(_, when)| when.abs_diff(minute));
        nearest.map(|(at, when)| Certainty::NoticedElsewhere(actor, at, when)).or_else(|| {
            let is_too_far =
                |it: Placing| it.0 == actor && rules.is_too_far((stage, minute), (it.1, it.2));
            let mut events = self.witnessed_placings(actor, minutes);
            let (event, _) = events.find(|(_, seen)| rules.placings(seen).any(is_too_far))?;
            Some(Certainty::WitnessedOtherwise(event))
        })
    }

    /// Whether she was there for the whole of its minute, with nothing to keep it from her.
    fn would_have_noticed(self, account: &Claim) -> bool {
        let Past { rules, history, now } = self.past;
        let Some((stage, minute)) = account.stage.zip(account.minute) else { return false };
        let stays = history.whereabouts().during(self.me, minute..=minute);
        let is_exposed = stays.iter().map(|stay| &stay.position).all(|position| {
            let is_reached = match account.verb.map(|verb| &rules.verbs[verb].noticed_by) {
                None => position.sees_floor,
                Some(NoticedBy::Everyone) => true,
                Some(&NoticedBy::Senses { sight, sound }) => {
                    (sight && position.sees_floor) || (sound && position.hears_floor)
                }
                Some(NoticedBy::Named(sockets)) => {
                    sockets.iter().any(|&at| account.words.get(at) == Some(&self.me.into()))
                }
            };
            position.stage == stage && position.is_awake && is_reached
        });
        // What she only half noticed there may have been this.
        let may_be_it = |event: EventId| match history.perceived(event, self.me) {
            Some(Grasp::Vague | Grasp::Anonymous) => history[event].stage == stage,
            Some(Grasp::Whole) | None => false,
        };
        is_exposed
            && !stays.is_empty()
            && minute <= now
            && stage != StageId::NOWHERE
            && !history.in_minute(minute).any(may_be_it)
    }

    /// How much of an account she has, by her senses or by being told.
    pub fn grasp(self, account: EventId) -> Option<Grasp> {
        let history = self.past.history;
        let learnt = history.learnt(account, self.me).map(Learnt::grasp);
        learnt.max(history.told().grasp(account, self.me))
    }
}
