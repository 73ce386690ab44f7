//! What has happened, and who knows of it.

mod saved;
mod saved_accounts;

use std::borrow::Cow;
use std::ops::{Index, IndexMut};
use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::knowledge::Knowledge;
use super::{
    Claim, Claims, Grasp, Key, Origin, Percept, Sentence, Telling, Tellings, Whereabouts, index,
};
use crate::clock::Minute;
use crate::ids::{ActorId, EventId, LineId, StageId, VerbId};
use crate::in_place::{clone_in_place, push_in_place};
use crate::world::World;

/// A Plan that has been performed.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// Who did what, and when.
    pub sentence: Sentence,
    /// Where it happened.
    pub stage: StageId,
    /// What gave rise to its Plan.
    pub origin: Origin,
    /// Whether a reply kept others from replying.
    pub hijacked: bool,
}

impl Event {
    /// Where it begins in its Verb's conversation, if it is some lines of one.
    #[inline]
    pub fn line(&self) -> Option<LineId> {
        if let Origin::Line(line) = self.origin { Some(line) } else { None }
    }
}

/// A Subject, her object, and a choice or a label that their conversation has come to.
pub(crate) type Reached = (ActorId, Option<ActorId>, LineId);

/// How an Actor came to know of an Event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Learnt {
    /// She perceived it.
    Sensed(Percept),
    /// Without perceiving it: she did it, or its Audience Definition says that she knows.
    Known,
    /// By whom, and how much the teller knew.
    Told(ActorId, Grasp),
}

impl Learnt {
    /// A sense's name, `told` or `known`.
    pub fn label(self, world: &World) -> &str {
        match self {
            Self::Sensed(percept) => percept.sense.name(world),
            Self::Known => "known",
            Self::Told(..) => "told",
        }
    }

    /// How much of the Event she knows.
    #[inline]
    pub fn grasp(self) -> Grasp {
        match self {
            Self::Sensed(Percept { grasp, .. }) | Self::Told(_, grasp) => grasp,
            Self::Known => Grasp::Whole,
        }
    }
}

/// The Events so far, and who knows of each.
#[derive(Debug, Default)]
pub struct History {
    events: Vec<Event>,
    index: index::Index,
    knowledge: Knowledge,
    /// The Events that are not lines of a conversation, once any is.
    deeds: Option<Vec<EventId>>,
    pub(crate) reached: FxHashSet<Reached>,
    claims: Claims,
    /// Kept only if the story is narrated, or its world uses belief.
    track: Option<Box<Track>>,
}

clone_in_place!(History { events, index, knowledge, deeds, claims, track; reached });

/// What belief and the player's journal are worked out from, besides the Events.
#[derive(Clone, Debug, Default)]
struct Track {
    tellings: Tellings,
    whereabouts: Whereabouts,
}

impl History {
    pub(crate) fn new(actors: usize) -> Self {
        Self { knowledge: Knowledge::new(actors), ..Self::default() }
    }

    /// The number of Events.
    pub fn len(&self) -> usize {
        self.events.len()
    }

    /// Whether nothing has happened yet.
    pub fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    /// The Events, oldest first.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Their ids, oldest first.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = EventId> + use<> {
        EventId::up_to(self.len())
    }

    /// The Events that scripts search, oldest first. Lines of a conversation are left out, since
    /// they do not count as doing its Verb again.
    pub(crate) fn deeds(&self) -> impl Iterator<Item = EventId> {
        (0..self.deed_count()).map(|position| self.deed(position))
    }

    #[inline]
    pub(crate) fn deed_count(&self) -> usize {
        self.deeds.as_ref().map_or(self.len(), Vec::len)
    }

    #[inline]
    pub(crate) fn deed(&self, position: usize) -> EventId {
        self.deeds.as_ref().map_or(EventId::new(position), |deeds| deeds[position])
    }

    /// The choices and labels that conversations have come to, in no order, once for each pair of speakers.
    pub fn lines_reached(&self) -> impl ExactSizeIterator<Item = LineId> {
        self.reached.iter().map(|reached| reached.2)
    }

    /// The Events of one Verb, latest first.
    pub fn of_verb(&self, verb: VerbId) -> impl Iterator<Item = EventId> {
        self.index.latest_first(self.index.having(Key::Head, verb.into()).unwrap_or_default())
    }

    /// The last time that an Actor performed a Verb. It reads her Events or the Verb's, whichever are fewer.
    #[inline]
    pub(crate) fn last_sentence(&self, actor: ActorId, verb: VerbId) -> Option<&Sentence> {
        let of_verb = self.index.having(Key::Head, verb.into())?;
        let hers = self.index.having(Key::Head, actor.into())?;
        let fewer =
            self.index.latest_first(if hers.length < of_verb.length { hers } else { of_verb });
        fewer
            .map(|id| &self[id].sentence)
            .find(|sentence| (sentence.subject, sentence.verb) == (actor, verb))
    }

    #[inline]
    pub(crate) fn index(&self) -> &index::Index {
        &self.index
    }

    /// How an Actor came to know of an Event, if she does.
    pub fn learnt(&self, event: EventId, actor: ActorId) -> Option<Learnt> {
        if event.is_claim() {
            return self.claim_learnt(event, actor);
        }
        self.knowledge.rows_from(event)[actor.index()]
    }

    /// How much an Actor did or witnessed of an Event, whatever she has been told of it since.
    pub fn perceived(&self, event: EventId, actor: ActorId) -> Option<Grasp> {
        match self.learnt(event, actor).filter(|_| !event.is_claim())? {
            Learnt::Told(..) => self.told().perceived.get(&(event, actor)).copied(),
            learnt => Some(learnt.grasp()),
        }
    }

    /// How much an Actor knows of an Event, if anything.
    pub fn grasp(&self, event: EventId, actor: ActorId) -> Option<Grasp> {
        self.learnt(event, actor).map(Learnt::grasp)
    }

    /// How much of an Event an Actor's scripts and texts may read. If `this`, the Event being dealt
    /// with, names it, they can read as much as the Subject of `this` knows. Only partial knowledge
    /// holds anything back: of an Event that she missed altogether, a script reads the truth.
    pub(crate) fn readable(&self, event: EventId, actor: ActorId, this: Option<EventId>) -> Grasp {
        let mention = this.filter(|&it| {
            self[it].sentence.words.contains(&event.into())
                && self.grasp(it, actor) != Some(Grasp::Vague)
        });
        let hearsay = mention.and_then(|it| self.grasp(event, self[it].sentence.subject));
        self.grasp(event, actor).max(hearsay).unwrap_or(Grasp::Whole)
    }

    #[inline]
    pub(crate) fn learn(&mut self, event: EventId, learners: &[(ActorId, Learnt)]) {
        let row = self.knowledge.rows_from_mut(event);
        for &(actor, how) in learners {
            row[actor.index()] = Some(how);
        }
    }

    /// Has an Actor learn of an Event or a claim by being told.
    pub(crate) fn learn_by_telling(&mut self, account: EventId, actor: ActorId, how: Learnt) {
        if account.is_claim() {
            self.claims.keep(account);
            self.told_mut().claims_learnt.entry((account, actor)).or_insert(how);
            return;
        }
        if let Some(grasp) = self.perceived(account, actor).filter(|_| self.keeps_track()) {
            self.told_mut().perceived.insert((account, actor), grasp);
        }
        self.learn(account, &[(actor, how)]);
    }

    /// Enters an Event that only Fate and its Subject know of so far.
    #[inline(always)]
    pub(crate) fn enter(&mut self, sentence: Sentence, stage: StageId, origin: Origin) -> EventId {
        let (id, subject) = (EventId::new(self.len()), sentence.subject);
        if let Origin::Line(_) = origin {
            self.deeds.get_or_insert_with(|| EventId::up_to(id.index()).collect());
        } else {
            self.index.add(id, &sentence);
            self.deeds.iter_mut().for_each(|deeds| deeds.push(id));
        }
        push_in_place(&mut self.events, || Event { sentence, stage, origin, hijacked: false });
        let row = self.knowledge.push_row();
        (row[ActorId::FATE.index()], row[subject.index()]) =
            (Some(Learnt::Known), Some(Learnt::Known));
        id
    }
}

/// Claims, tellings and whereabouts.
impl History {
    /// What a claim says, or none if this is a real Event.
    pub fn claim(&self, id: EventId) -> Option<&Claim> {
        id.is_claim().then(|| &self.claims.get(id).claim)
    }

    /// What an Event or a claim says to someone who has so much of it.
    pub fn account(&self, id: EventId, grasp: Grasp) -> Cow<'_, Claim> {
        self.claim(id).map(Cow::Borrowed).unwrap_or_else(|| {
            let whole = Claim::of_event(&self.events[id]);
            Cow::Owned(Claim { subject: whole.subject.filter(|_| grasp == Grasp::Whole), ..whole })
        })
    }

    /// How many claims the story stores at present.
    pub fn claims_stored(&self) -> usize {
        self.claims.len()
    }

    /// Every telling so far, if the story is narrated or its world uses belief.
    pub fn tellings(&self) -> &[Telling] {
        &self.told().all
    }

    /// The Events and claims that an Actor has been told, oldest first.
    pub fn heard(&self, actor: ActorId) -> &[EventId] {
        self.told().heard(actor)
    }

    /// Where everyone has been.
    pub fn whereabouts(&self) -> &Whereabouts {
        &self.track().whereabouts
    }

    #[inline]
    pub(crate) fn keeps_track(&self) -> bool {
        self.track.is_some()
    }

    /// Starts keeping tellings and whereabouts.
    pub(crate) fn keep_track(&mut self) {
        self.track_mut();
    }

    fn track(&self) -> &Track {
        static NONE: LazyLock<Track> = LazyLock::new(Track::default);
        self.track.as_deref().unwrap_or_else(|| &NONE)
    }

    fn track_mut(&mut self) -> &mut Track {
        self.track.get_or_insert_with(|| {
            let whereabouts = Whereabouts::new(self.knowledge.actors());
            Track { tellings: Tellings::default(), whereabouts }.into()
        })
    }

    pub(crate) fn told(&self) -> &Tellings {
        &self.track().tellings
    }

    pub(crate) fn told_mut(&mut self) -> &mut Tellings {
        &mut self.track_mut().tellings
    }

    pub(crate) fn whereabouts_mut(&mut self) -> &mut Whereabouts {
        &mut self.track_mut().whereabouts
    }

    pub(crate) fn claims(&self) -> &Claims {
        &self.claims
    }

    pub(crate) fn claims_mut(&mut self) -> &mut Claims {
        &mut self.claims
    }

    pub(crate) fn add_telling(&mut self, telling: Telling) {
        if telling.account.is_claim() && telling.parent.is_none() {
            self.learn_by_telling(telling.account, telling.teller, Learnt::Known);
        }
        self.claims.keep(telling.account);
        let said = self.account(telling.account, telling.grasp).into_owned();
        self.told_mut().add(telling, &said);
    }

    /// The Events of one minute.
    pub(crate) fn in_minute(&self, minute: Minute) -> impl Iterator<Item = EventId> + use<> {
        let first = self.events.partition_point(|event| event.sentence.minute < minute);
        let end = self.events.partition_point(|event| event.sentence.minute <= minute);
        (first..end).map(EventId::new)
    }

    /// The Events of a Verb, or those of an Actor if they are fewer.
    pub(crate) fn of_verb_or_subject(
        &self,
        verb: VerbId,
        subject: Option<ActorId>,
    ) -> impl Iterator<Item = EventId> {
        let chains = [verb.into(), subject.into()].map(|word| self.index.having(Key::Head, word));
        let shortest = chains.into_iter().flatten().min_by_key(|chain| chain.length);
        self.index.latest_first(shortest.unwrap_or_default())
    }

    #[cold]
    fn claim_learnt(&self, claim: EventId, actor: ActorId) -> Option<Learnt> {
        self.told().claims_learnt.get(&(claim, actor)).copied()
    }

    #[cold]
    fn claim_as_event(&self, id: EventId) -> &Event {
        assert!(id.is_claim(), "the history has no Event {}", id.index() + 1);
        &self.claims.get(id).event
    }
}

/// A claim reads as an Event too, by Fate, in Nowhere or at minute 0 if it leaves those out.
impl Index<EventId> for History {
    type Output = Event;

    #[inline]
    fn index(&self, id: EventId) -> &Event {
        self.events.get(id.index()).unwrap_or_else(|| self.claim_as_event(id))
    }
}

impl IndexMut<EventId> for History {
    fn index_mut(&mut self, id: EventId) -> &mut Event {
        &mut self.events[id]
    }
}
