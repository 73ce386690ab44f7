//! The Actors for whom a minute may hold anything. The clock passes over the rest.
//!
//! An Actor dozes once her turn finds her with no Plan, no Mood, nobody to spy on and no Habit in
//! reach. Whatever changes one of those wakes her.

use educe::Educe;

use crate::ids::ActorId;

const BITS: usize = u64::BITS as usize;

#[derive(Educe, Debug)]
#[educe(Clone)]
pub(super) struct Wakeful(Vec<u64>);

impl Wakeful {
    pub fn everyone(actors: usize) -> Self {
        let mut all = Self(vec![0; actors.div_ceil(BITS)]);
        ActorId::up_to(actors).for_each(|actor| all.wake(actor));
        all
    }

    #[inline(always)]
    pub fn wake(&mut self, actor: ActorId) {
        self.0[actor.index() / BITS] |= 1 << (actor.index() % BITS);
    }

    #[inline(always)]
    pub fn let_doze(&mut self, actor: ActorId) {
        self.0[actor.index() / BITS] &= !(1 << (actor.index() % BITS));
    }

    /// The first who is awake, from a position in the cast on.
    #[inline(always)]
    pub fn first_from(&self, mut position: usize) -> Option<ActorId> {
        loop {
            match self.0.get(position / BITS)? >> (position % BITS) {
                0 => position = (position / BITS + 1) * BITS,
                bits => return Some(ActorId::new(position + bits.trailing_zeros() as usize)),
            }
        }
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = ActorId> {
        std::iter::successors(self.first_from(0), |actor| self.first_from(actor.index() + 1))
    }
}
