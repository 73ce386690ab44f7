//! Claims: accounts that may never have happened, and the table that gives each one an id.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Event, Origin, Sentence, Words};
use crate::clock::Minute;
use crate::ids::{ActorId, EventId, StageId, VerbId};
use crate::value::{Failure, Outcome, Value};

/// The different claims that can be told in one story.
pub const MAX_CLAIMS: usize = 100_000;
/// The claims that scripts can make between two sweeps, kept or not.
const MAX_DRAFTS: usize = 500_000;
/// The claims that one claim can hold, one inside another, counting itself.
const MAX_NESTED: usize = 16;

/// What an account says. A part that it leaves out is none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Claim {
    /// It says that the rest is not so.
    pub is_denial: bool,
    /// Who did it, or who was there.
    pub subject: Option<ActorId>,
    /// What was done. With none, it says only where the Subject was.
    pub verb: Option<VerbId>,
    /// One for each of the Verb's sockets.
    pub words: Words,
    /// Where.
    pub stage: Option<StageId>,
    /// When.
    pub minute: Option<Minute>,
}

impl Hash for Claim {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.is_denial, self.subject, self.verb, self.stage, self.minute).hash(hasher);
        self.words.iter().for_each(|word| word.position().hash(hasher));
    }
}

impl Claim {
    /// The claim that an Actor was on a Stage in a minute.
    pub fn whereabouts(actor: ActorId, stage: StageId, minute: Minute) -> Self {
        Self { subject: Some(actor), stage: Some(stage), minute: Some(minute), ..Self::default() }
    }

    /// All that there is to say of an Event.
    pub fn of_event(Event { sentence, stage, .. }: &Event) -> Self {
        Self {
            is_denial: false,
            subject: Some(sentence.subject),
            verb: Some(sentence.verb),
            words: sentence.words.clone(),
            stage: Some(*stage).filter(|&stage| stage != StageId::NOWHERE),
            minute: Some(sentence.minute),
        }
    }

    /// Its denial, or if it is one, what it denies.
    pub fn opposite(&self) -> Self {
        Self { is_denial: !self.is_denial, ..self.clone() }
    }

    /// The Actors that it names, the Subject first.
    pub fn actors(&self) -> impl Iterator<Item = ActorId> {
        self.subject.into_iter().chain(self.words.iter().filter_map(|word| word.actor().ok()))
    }

    /// Its id, unless another claim has taken that. Since it is a hash, a choice that names a claim
    /// means the same when the story is played again, whatever scripts have run meanwhile.
    pub(crate) fn first_id(&self) -> EventId {
        EventId::of_claim(FxBuildHasher.hash_one(self) as u32)
    }

    /// What scripts and texts read in place of an Event.
    fn to_event(&self) -> Event {
        let verb = self.verb.filter(|_| !self.is_denial);
        let sentence = Sentence {
            subject: self.subject.unwrap_or(ActorId::FATE),
            verb: verb.unwrap_or(VerbId::NONE),
            words: if verb.is_some() { self.words.clone() } else { Words::new() },
            minute: self.minute.unwrap_or_default(),
            cause: None,
        };
        let stage = self.stage.unwrap_or(StageId::NOWHERE);
        Event { sentence, stage, origin: Origin::Staged, hijacked: false }
    }
}

#[derive(Debug)]
pub(super) struct Interned {
    pub claim: Claim,
    pub event: Event,
    /// How many claims it is made of.
    pub size: usize,
}

impl Interned {
    fn new(claim: Claim, size: usize) -> Self {
        Self { event: claim.to_event(), claim, size }
    }
}

/// A hash trie that grows through a shared reference, and never moves what it holds.
#[derive(Default)]
pub(crate) struct Drafts {
    root: OnceLock<Box<TrieNode>>,
    len: AtomicUsize,
}

struct TrieNode {
    id: EventId,
    interned: Interned,
    /// By the next two bits of an id.
    children: [OnceLock<Box<TrieNode>>; 4],
}

impl Drafts {
    /// The place that an id has, or would be given.
    fn slot(&self, id: EventId) -> &OnceLock<Box<TrieNode>> {
        let (mut slot, mut bits) = (&self.root, id.index());
        while let Some(node) = slot.get().filter(|node| node.id != id) {
            (slot, bits) = (&node.children[bits % 4], bits / 4);
        }
        slot
    }

    /// Adds a claim, unless another thread has just taken its place.
    fn try_insert(&self, id: EventId, interned: Interned) {
        if self.slot(id).set(TrieNode { id, interned, children: Default::default() }.into()).is_ok()
        {
            self.len.fetch_add(1, Ordering::Relaxed);
        }
    }
}

/// Interns claims. Scripts cannot change a story, so what they make is a draft, which is dropped at
/// the next sweep unless the story has come to hold it.
#[derive(educe::Educe, Default)]
#[educe(Clone)]
pub(crate) struct Claims {
    kept: FxHashMap<EventId, Arc<Interned>>,
    /// Those of the kept whose first id was taken.
    displaced: Vec<EventId>,
    /// Copies of a story share these, so a claim that is made inside `would_be` outlives it.
    drafts: OnceLock<Arc<Drafts>>,
}

impl std::fmt::Debug for Claims {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_map().entries(&self.kept).finish()
    }
}

impl Claims {
    fn find(&self, id: EventId) -> Option<&Interned> {
        let draft = || self.drafts.get()?.slot(id).get().filter(|node| node.id == id);
        self.kept.get(&id).map(|kept| &**kept).or_else(|| Some(&draft()?.interned))
    }

    /// An id from outside the story, or of a draft that has been dropped, says nothing at all.
    pub(super) fn get(&self, id: EventId) -> &Interned {
        static BLANK: LazyLock<Interned> = LazyLock::new(|| Interned::new(Claim::default(), 1));
        self.find(id).unwrap_or(&BLANK)
    }

    /// The id of a claim, which is the same each time that it is made.
    pub fn intern(&self, claim: Claim) -> Outcome<EventId> {
        if let Some(&id) = self.displaced.iter().find(|&&id| self.get(id).claim == claim) {
            return Ok(id);
        }
        let mut id = claim.first_id();
        loop {
            match self.find(id) {
                Some(found) if found.claim == claim => return Ok(id),
                Some(_) => id = EventId::of_claim((id.index() as u32).wrapping_add(1)),
                None => {
                    let inner = claims_in(&claim.words).map(|inner| self.get(inner).size);
                    let size = 1 + inner.sum::<usize>();
                    if size > MAX_NESTED || self.drafts() >= MAX_DRAFTS {
                        return Err(Failure::TooManyClaims);
                    }
                    self.share_drafts().try_insert(id, Interned::new(claim.clone(), size));
                }
            }
        }
    }

    /// Makes sure that copies made from now on share their drafts with this one.
    pub(crate) fn share_drafts(&self) -> &Drafts {
        self.drafts.get_or_init(Arc::default)
    }

    #[inline]
    pub fn drafts(&self) -> usize {
        self.drafts.get().map_or(0, |drafts| drafts.len.load(Ordering::Relaxed))
    }

    /// Keeps a claim, and those inside it, for the rest of the story.
    pub fn keep(&mut self, id: EventId) {
        if !id.is_claim() || self.kept.contains_key(&id) {
            return;
        }
        let Some(draft) = self.find(id) else { return };
        let kept = Arc::new(Interned::new(draft.claim.clone(), draft.size));
        claims_in(&kept.claim.words).for_each(|inner| self.keep(inner));
        if id != kept.claim.first_id() {
            self.displaced.push(id);
        }
        self.kept.insert(id, kept);
    }

    /// Drops every draft that is not among some words.
    pub fn sweep(&mut self, held: &[Value]) {
        claims_in(held).for_each(|id| self.keep(id));
        self.drafts = OnceLock::new();
    }

    /// The claims that are stored, kept or not.
    pub fn len(&self) -> usize {
        self.kept.len() + self.drafts()
    }
}

fn claims_in(words: &[Value]) -> impl Iterator<Item = EventId> {
    words.iter().filter_map(|word| word.event().ok()).filter(|id| id.is_claim())
}
