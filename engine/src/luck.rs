//! Repeatable luck. A draw depends only on where in the story it is made, so nothing that is
//! drawn elsewhere can reshuffle it.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::clock::Minute;
use crate::ids::ActorId;

/// Where a story's chances come from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Luck {
    /// Draws follow from this seed.
    Seed(u64),
    /// Every draw is this number, from 0 up to but not including 1.
    Pinned(f32),
}

/// What a draw is for. Each purpose has draws of its own.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Purpose {
    Story,
    /// Working out what the player is offered.
    Menu,
    StandIn,
    /// Showing things, which never changes the story.
    Display,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Dice {
    pub luck: Luck,
    pub purpose: Purpose,
    pub minute: Minute,
    pub actor: ActorId,
    pub draws: u32,
}

impl Dice {
    #[inline]
    pub fn new(luck: Luck, purpose: Purpose, minute: Minute, actor: ActorId) -> Self {
        Self { luck, purpose, minute, actor, draws: 0 }
    }

    /// A number from 0 up to but not including 1.
    #[inline]
    pub fn draw(&mut self) -> f32 {
        let seed = match self.luck {
            Luck::Seed(seed) => seed,
            Luck::Pinned(value) => return value,
        };
        let when = u64::from(self.minute.cast_unsigned()) << 32 | u64::from(self.draws);
        let whose = (self.purpose as u64) << 32 | self.actor.index() as u64;
        self.draws = self.draws.wrapping_add(1);
        let mix = |bits: u64| SplitMix64::seed_from_u64(bits).next_u64();
        (mix(mix(mix(seed) ^ whose) ^ when) >> 40) as f32 / (1 << 24) as f32
    }

    /// A position in a list that is not empty.
    pub fn pick(&mut self, count: usize) -> usize {
        ((self.draw() * count as f32) as usize).min(count - 1)
    }
}
