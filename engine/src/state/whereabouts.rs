//! Where everyone has been, and whom she noticed there.

use std::ops::RangeInclusive;

use crate::clock::Minute;
use crate::ids::{ActorId, EventId, StageId};

/// A stretch of time in which nothing changed about where an Actor was or what she could notice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stay {
    /// Its first minute.
    pub from: Minute,
    /// Its last minute, which may be the first of the next. The present one has no end.
    pub until: Minute,
    /// How she was placed.
    pub position: Position,
    /// Counts the changes to anyone's position, which orders Stays within a minute.
    pub(crate) began: u32,
    pub(crate) ended: u32,
}

/// How an Actor is placed at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// Where she is.
    pub stage: StageId,
    pub(crate) is_awake: bool,
    pub(crate) is_noticeable: bool,
    /// Whether sights and sounds from the open floor reach her unhindered.
    pub(crate) sees_floor: bool,
    pub(crate) hears_floor: bool,
    /// Whom she notices, in a world with senses. Otherwise that follows from the rest.
    pub(crate) notices: Option<Vec<ActorId>>,
}

/// Each Actor's Stays, oldest first.
#[derive(Clone, Debug, Default)]
pub struct Whereabouts {
    pub(crate) stays: Vec<Vec<Stay>>,
    /// By Actor, the Events that put her on a Stage.
    pub(crate) placings: Vec<Vec<EventId>>,
    pub(crate) changes: u32,
    /// When positions were last noted.
    pub(crate) observed: Minute,
    /// By Actor, her last Position's Stage and flags, side by side so that a scan for moves is quick.
    pub(crate) latest: Vec<Option<(StageId, bool, bool)>>,
    /// The layout's count of changes at that time.
    pub(crate) layout_changes: Option<u64>,
}

impl Whereabouts {
    pub(super) fn new(actors: usize) -> Self {
        let (stays, placings) = (vec![Vec::new(); actors], vec![Vec::new(); actors]);
        Self { stays, placings, latest: vec![None; actors], ..Self::default() }
    }

    /// An Actor's Stays. They are kept if the story is narrated, or its world uses belief.
    pub fn stays(&self, actor: ActorId) -> &[Stay] {
        self.stays.get(actor.index()).map_or(&[], |stays| stays)
    }

    /// Those of her Stays that include any of some minutes.
    pub fn during(&self, actor: ActorId, minutes: RangeInclusive<Minute>) -> &[Stay] {
        let stays = self.stays(actor);
        let stays = &stays[stays.partition_point(|stay| stay.until < *minutes.start())..];
        &stays[..stays.partition_point(|stay| stay.from <= *minutes.end())]
    }

    pub(crate) fn placings(&self, actor: ActorId) -> &[EventId] {
        self.placings.get(actor.index()).map_or(&[], |events| events)
    }

    /// Begins a Stay if an Actor's position has changed. Moves made at one moment share a `change`.
    pub(crate) fn note(&mut self, actor: ActorId, position: Position, now: Minute, change: u32) {
        self.latest[actor] = Some((position.stage, position.is_awake, position.is_noticeable));
        let stays = &mut self.stays[actor];
        if stays.last().is_some_and(|stay| stay.position == position) {
            return;
        }
        self.changes = change;
        if let Some(last) = stays.last_mut() {
            (last.until, last.ended) = (self.observed.max(now - 1), self.changes);
        }
        let (began, until, ended) = (self.changes, Minute::MAX, u32::MAX);
        stays.push(Stay { from: now, until, position, began, ended });
    }

    /// Each Stage on which one Actor noticed another within some minutes, and from when until when.
    pub(crate) fn sightings(
        &self,
        viewer: ActorId,
        other: ActorId,
        minutes: RangeInclusive<Minute>,
    ) -> impl Iterator<Item = (StageId, RangeInclusive<Minute>)> {
        let (first, last) = minutes.clone().into_inner();
        self.during(other, minutes).iter().flat_map(move |theirs| {
            let (from, until) = (first.max(theirs.from), last.min(theirs.until));
            let hers = self.during(viewer, from..=until).iter();
            let noticed = hers.filter(move |hers| {
                let is_together = hers.began < theirs.ended && theirs.began < hers.ended;
                is_together && (viewer == other || hers.position.notices(other, &theirs.position))
            });
            noticed.map(move |hers| {
                (theirs.position.stage, from.max(hers.from)..=until.min(hers.until))
            })
        })
    }
}

impl Position {
    fn notices(&self, other: ActorId, theirs: &Self) -> bool {
        self.is_awake
            && theirs.stage != StageId::NOWHERE
            && match &self.notices {
                Some(noticed) => noticed.contains(&other),
                None => self.stage == theirs.stage && theirs.is_noticeable,
            }
    }
}
