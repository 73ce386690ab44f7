//! Who is tied to what, and who has which status.

use std::collections::{BTreeMap, BTreeSet};

use super::{Cell, Change, Thing};
use crate::clock::Minute;
use crate::ids::TraitId;
use crate::in_place::clone_in_place;
use crate::world::Trait;

/// How many Ties and statuses can hold at once. A mutual Tie counts twice.
pub const MAX_TIES: usize = 100_000;

/// One thing that a Tie holds. A status is kept as a link from its bearer to herself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Link {
    /// Whose Tie it is.
    pub holder: Thing,
    /// The Tie or the status.
    pub trait_id: TraitId,
    /// What it holds.
    pub to: Thing,
}

impl Link {
    /// The same Tie, the other way.
    pub fn reversed(self) -> Self {
        Self { holder: self.to, to: self.holder, ..self }
    }

    fn change(self, before: bool, after: bool) -> Change {
        Change { cell: Cell::Tie(self), before: before.into(), after: after.into() }
    }
}

/// An effect on a Tie or a status, with what its Trait says of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tying {
    link: Link,
    holds: bool,
    mutual: bool,
    many: bool,
    until: Option<Minute>,
}

impl Tying {
    /// Makes or breaks a link at a minute.
    pub(crate) fn new(link: Link, holds: bool, definition: &Trait, now: Minute) -> Self {
        let until = definition.lasts.map(|minutes| now.saturating_add_unsigned(minutes));
        Self { link, holds, mutual: definition.is_mutual(), many: definition.many, until }
    }
}

/// The Ties and statuses that hold.
#[derive(Debug, Default, PartialEq)]
pub struct Ties {
    /// With the minute at which each ends, if it does.
    pub(crate) links: BTreeMap<Link, Option<Minute>>,
    /// Those that end, soonest first.
    expiries: BTreeSet<(Minute, Link)>,
}

clone_in_place!(Ties { ; links, expiries });

impl Ties {
    /// Whether a link holds.
    pub fn holds(&self, link: Link) -> bool {
        self.links.contains_key(&link)
    }

    /// The minute at which a link ends, if it holds and does.
    pub fn until(&self, link: Link) -> Option<Minute> {
        *self.links.get(&link)?
    }

    /// Every link, by holder and then by Trait.
    pub fn all(&self) -> impl ExactSizeIterator<Item = Link> {
        self.links.keys().copied()
    }

    /// The links of one holder, by Trait.
    pub fn of(&self, holder: Thing) -> impl Iterator<Item = Link> {
        self.starting_at(holder, TraitId::default()).take_while(move |it| it.holder == holder)
    }

    /// What one Tie holds, in the world's order.
    pub fn held(&self, holder: Thing, trait_id: TraitId) -> impl Iterator<Item = Thing> {
        let links = self.starting_at(holder, trait_id);
        links.take_while(move |it| (it.holder, it.trait_id) == (holder, trait_id)).map(|it| it.to)
    }

    fn starting_at(&self, holder: Thing, trait_id: TraitId) -> impl Iterator<Item = Link> {
        self.links.range(Link { holder, trait_id, to: Thing::new(0) }..).map(|(&link, _)| link)
    }

    /// Makes or breaks a link, and those that go with it or must give way to it.
    pub(crate) fn apply(&mut self, tying: Tying, mut report: impl FnMut(Change)) {
        let Tying { link, holds, mutual, many, until } = tying;
        let with_reverse = |link: Link| {
            let reverse = (mutual && link.holder != link.to).then(|| link.reversed());
            std::iter::once(link).chain(reverse)
        };
        for link in with_reverse(link).filter(|_| holds && !many) {
            let former = self.held(link.holder, link.trait_id).find(|&to| to != link.to);
            for former in former.into_iter().flat_map(|to| with_reverse(Link { to, ..link })) {
                report(former.change(self.remove(former), false));
            }
        }
        for link in with_reverse(link) {
            report(link.change(self.remove(link), holds));
            if holds {
                self.insert(link, until);
            }
        }
    }

    pub(crate) fn insert(&mut self, link: Link, until: Option<Minute>) {
        self.links.insert(link, until);
        self.expiries.extend(until.map(|minute| (minute, link)));
    }

    /// Says whether it held.
    pub(super) fn remove(&mut self, link: Link) -> bool {
        let until = self.links.remove(&link);
        if let Some(Some(minute)) = until {
            self.expiries.remove(&(minute, link));
        }
        until.is_some()
    }

    /// The next minute at which a link ends.
    #[inline]
    pub(crate) fn next_expiry(&self) -> Option<Minute> {
        // `first` is a call even on an empty set, and this is asked in every minute.
        if self.expiries.is_empty() { None } else { self.expiries.first().map(|it| it.0) }
    }

    /// Ends the link that ends soonest.
    pub(crate) fn expire_next(&mut self) -> Option<Change> {
        let &(_, link) = self.expiries.first()?;
        Some(link.change(self.remove(link), false))
    }
}
