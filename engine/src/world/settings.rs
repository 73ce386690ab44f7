//! Rules that a whole world shares.

use serde::{Deserialize, Serialize};

use super::content::*;
use super::{ItemKind, Type};
use crate::clock::Clock;
use crate::numbers::Precision;

plain_data!(Motive);

model_struct! {
    /// How a world's stories start, move and end.
    pub struct Settings {
        /// The time of day at which stories start, such as `22:00`. With one, moments are shown as times.
        starts_at: Option<String> => PLAIN.titled("Starts at"),
        /// The Verb that Fate performs first.
        opening: Option<String> => optional(ItemKind::Verb),
        /// The Verb that Fate performs when the story ends, with the Protagonist as its object.
        ending: Option<String> => optional(ItemKind::Verb),
        /// The Verb by which the Travel Cycle sends Actors off.
        departure: String = "depart for".into() => required(ItemKind::Verb),
        /// The Verb that a departure plans.
        arrival: String = "arrive at".into() => required(ItemKind::Verb),
        /// Quiet minutes after which the story ends.
        timeout: Option<u32> = Some(120) => PLAIN,
        /// The story ends when the player has had no choice for more minutes than this.
        player_timeout: Option<u32> => PLAIN,
        /// The number of Events at which the story stops.
        event_limit: u32 = 10_000 => PLAIN,
        /// Reasons to travel that move nobody.
        ignored_motives: Vec<Motive> => PLAIN,
        /// The greater it is, the longer Actors stay before they are bored.
        patience: f32 = 30.0 => PLAIN,
        /// The Trait that makes an Actor quick to be bored, if the world has it.
        volatility: String = "Cool_Volatile".into() => optional(ItemKind::Trait),
        /// What the word of `candidate`, a source, weighs with `me`. Left blank, it is 1.
        credence: String => script(Type::Number, &[Sees::Me, Sees::Source]).titled("Credence"),
        /// Arriving at a Stage makes an Actor know of it.
        visits_reveal_stages: bool = true => PLAIN,
        /// Whether the player knows from the start of Props that are carried, hidden or out of play.
        knows_hidden_props: bool => PLAIN,
        /// Making a Plan occupies an Actor until it is due.
        preparing_occupies: bool => PLAIN,
        /// A new deed or Plan replaces an Actor's occupation even if it ends sooner.
        cuts_occupation_short: bool => PLAIN,
        /// An Actor who becomes inactive or unconscious on her own turn still finishes it, and
        /// reacts to her own deed.
        always_finishes_turn: bool => PLAIN,
        /// The very same Plan may be waiting twice.
        duplicate_plans: bool => PLAIN,
        /// The player must pick one of a Role's Options, and cannot do nothing.
        demands_answer: bool => PLAIN,
        /// Numbers that differ only by rounding error are not equal.
        exact_numbers: bool => PLAIN,
    }
}

impl Settings {
    /// The most that `event_limit` can ask for.
    pub const MAX_EVENTS: u32 = 1_000_000;

    /// The world's clock. A start time that cannot be read counts as none, and is a problem.
    pub fn clock(&self) -> Clock {
        Clock { start: self.starts_at.as_ref().and_then(|time| time.parse().ok()) }
    }

    pub(crate) fn precision(&self) -> Precision {
        if self.exact_numbers { Precision::Exact } else { Precision::Tolerant }
    }

    /// The number of Events at which a story stops.
    #[inline]
    pub fn most_events(&self) -> u32 {
        self.event_limit.min(Self::MAX_EVENTS)
    }
}

/// A reason to leave a Stage, in the order in which they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Motive {
    /// To follow someone whom she is spying on.
    Spying,
    /// To reach her Target Stage.
    Target,
    /// To find the audience for a Plan.
    Plan,
    /// She has stayed too long.
    Boredom,
}

impl Motive {
    /// Every motive, in order.
    pub const ALL: [Self; 4] = [Self::Spying, Self::Target, Self::Plan, Self::Boredom];
}
