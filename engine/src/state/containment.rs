//! Walking outward from a place, through whatever holds it.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Space, Spot};
use crate::ids::PropId;

impl Space<'_> {
    /// Visits a place and all that are around it, nearest first, each with the way there.
    #[inline]
    pub(crate) fn climb<W: Clone + PartialEq>(
        self,
        from: (Spot, W),
        leave: impl Fn(PropId, W) -> W,
        mut visit: impl FnMut(Spot, &W),
    ) {
        if let Some(fork) = self.climb_to_fork(from, &leave, &mut visit) {
            self.climb_forks(fork, &leave, &mut visit);
        }
    }

    /// Climbs to the ground, or until it has left a Prop that is in several places.
    #[inline(always)]
    fn climb_to_fork<W>(
        self,
        (mut spot, mut way): (Spot, W),
        leave: &impl Fn(PropId, W) -> W,
        visit: &mut impl FnMut(Spot, &W),
    ) -> Option<(PropId, W)> {
        loop {
            visit(spot, &way);
            spot = match spot {
                Spot::Stage(_) | Spot::Outside(_) => return None,
                Spot::Actor(actor) => self.spot_of(actor),
                Spot::Prop(prop) => {
                    way = leave(prop, way);
                    match *self.places(prop) {
                        [] => Spot::NOWHERE,
                        [only] => only,
                        _ => return Some((prop, way)),
                    }
                }
            };
        }
    }

    #[inline(never)]
    fn climb_forks<W: Clone + PartialEq>(
        self,
        first: (PropId, W),
        leave: &impl Fn(PropId, W) -> W,
        visit: &mut impl FnMut(Spot, &W),
    ) {
        // Things in several places can lead to one place by very many ways, which are walked once.
        let mut walked = FxHashMap::<PropId, Vec<W>>::default();
        let places_of = |(prop, way): (PropId, W)| {
            self.places(prop).iter().rev().map(move |&place| (place, way.clone()))
        };
        let mut pending: SmallVec<[_; 4]> = places_of(first).collect();
        while let Some(next) = pending.pop() {
            if let Some((prop, way)) = self.climb_to_fork(next, leave, visit) {
                let ways = walked.entry(prop).or_default();
                if !ways.contains(&way) {
                    ways.push(way.clone());
                    pending.extend(places_of((prop, way)));
                }
            }
        }
    }

    #[inline]
    pub(crate) fn for_each_around(self, spot: Spot, mut visit: impl FnMut(Spot)) {
        self.climb((spot, ()), |_, ()| (), |spot, ()| visit(spot));
    }

    /// Whether a place is another, or lies anywhere within it.
    pub fn is_within(self, inner: Spot, outer: Spot) -> bool {
        let mut found = false;
        self.for_each_around(inner, |spot| found |= spot == outer);
        found
    }
}
