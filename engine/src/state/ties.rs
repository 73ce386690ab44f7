//! Who is tied to what, and who has which status.

use std::collections::BTreeSet;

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
        Self::until(link, holds, definition, until)
    }

    /// The same for a link whose last minute is known already.
    pub(super) fn until(
        link: Link,
        holds: bool,
        definition: &Trait,
        until: Option<Minute>,
    ) -> Self {
        Self { link, holds, mutual: definition.is_mutual(), many: definition.many, until }
    }
}

/// A link, and the minute at which it ends if it does.
type TimedLink = (Link, Option<Minute>);

/// The Ties and statuses that hold.
#[derive(Debug, Default, PartialEq)]
pub struct Ties {
    /// Sorted rows, as far as the last holder that has had a link.
    by_holder: Vec<Vec<TimedLink>>,
    count: usize,
    /// Those that end, soonest first.
    expiries: BTreeSet<(Minute, Link)>,
}

clone_in_place!(Ties { count; by_holder, expiries });

impl Ties {
    /// Whether a link holds.
    pub fn holds(&self, link: Link) -> bool {
        self.get(link).is_some()
    }

    /// The minute at which a link ends, if it holds and does.
    pub fn until(&self, link: Link) -> Option<Minute> {
        self.get(link)?.1
    }

    /// Every link, by holder and then by Trait.
    pub fn all(&self) -> impl Iterator<Item = Link> {
        self.by_holder.iter().flatten().map(|it| it.0)
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// The links of one holder, by Trait.
    pub fn of(&self, holder: Thing) -> impl Iterator<Item = Link> {
        self.row(holder).iter().map(|it| it.0)
    }

    /// What one Tie holds, in the world's order.
    #[inline]
    pub fn held(&self, holder: Thing, trait_id: TraitId) -> impl Iterator<Item = Thing> {
        let row = self.row(holder);
        let rest = &row[row.partition_point(|it| it.0.trait_id < trait_id)..];
        rest.iter().take_while(move |it| it.0.trait_id == trait_id).map(|it| it.0.to)
    }

    #[inline]
    fn row(&self, holder: Thing) -> &[TimedLink] {
        self.by_holder.get(holder.index()).map_or(&[], |row| row)
    }

    /// Where a link is in its holder's row, or where it would go.
    #[inline]
    fn position(&self, link: Link) -> Result<usize, usize> {
        let key = |link: Link| (link.trait_id, link.to);
        self.row(link.holder).binary_search_by_key(&key(link), |it| key(it.0))
    }

    #[inline]
    pub(super) fn get(&self, link: Link) -> Option<TimedLink> {
        Some(self.row(link.holder)[self.position(link).ok()?])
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

    fn insert(&mut self, link: Link, until: Option<Minute>) {
        let Err(at) = self.position(link) else { return };
        let holder = link.holder.index();
        self.by_holder.resize(self.by_holder.len().max(holder + 1), Vec::new());
        self.by_holder[holder].insert(at, (link, until));
        self.count += 1;
        self.expiries.extend(until.map(|minute| (minute, link)));
    }

    /// Says whether it held.
    fn remove(&mut self, link: Link) -> bool {
        let Ok(at) = self.position(link) else { return false };
        if let (_, Some(minute)) = self.by_holder[link.holder.index()].remove(at) {
            self.expiries.remove(&(minute, link));
        }
        self.count -= 1;
        true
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
