//! Everything needed to repeat one story of a world: a set-up, luck and choices.
//!
//! Everything goes by name, so a scenario can be saved, and outlasts edits to its world.

use serde::{Deserialize, Serialize};

use crate::luck::Luck;
use crate::world::{Bearer, TraitKind, WordKind, World};

/// Everything that decides which story a world tells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scenario {
    /// How the start differs from the world's own.
    #[serde(skip_serializing_if = "SetUp::is_empty")]
    pub set_up: SetUp,
    /// Where random draws come from.
    pub luck: Luck,
    /// The player's first choices.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<NamedChoice>,
    /// Who chooses once those have run out. With none, the story waits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stand_in: Option<StandIn>,
}

impl Default for Scenario {
    fn default() -> Self {
        Self { set_up: SetUp::default(), luck: Luck::Seed(0), choices: Vec::new(), stand_in: None }
    }
}

/// A choice by names, as files keep it, so that it outlasts edits to the world.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NamedChoice {
    /// The Verb. With none, the choice is to do nothing.
    pub verb: Option<String>,
    /// The word in each of its sockets.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub words: Vec<String>,
    /// In the Verb's conversation, a choice's label or its text in the menu. It has no words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<String>,
}

/// Who chooses for the player when nobody is playing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum StandIn {
    /// Any Option and any words, or nothing, with equal chances.
    #[default]
    Random,
    /// What the Protagonist's own scripts would choose.
    Scripts,
    /// At random, but mostly what she has not tried yet.
    Curious,
}

/// How a story differs from the world's own start.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SetUp {
    /// Whom the player plays in place of the Protagonist.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub play_as: Option<String>,
    /// Actors who start elsewhere.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<Placement>,
    /// Values that are changed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<Tweak>,
    /// Ties and statuses that are made or broken, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ties: Vec<TieChange>,
    /// Happens straight after the opening, whatever its audience.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub event: Option<StagedEvent>,
}

/// A different starting Stage for an Actor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    /// The Actor's name.
    pub actor: String,
    /// The Stage's name.
    pub stage: String,
}

/// A value for a Trait or a Mood, or for someone's view of one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tweak {
    /// Whose view it is. With none, it is the truth.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub viewer: Option<String>,
    /// What kind of thing has the Trait.
    #[serde(skip_serializing_if = "is_default")]
    pub bearer: Bearer,
    /// That thing's name.
    pub of: String,
    /// The Trait's name.
    #[serde(rename = "trait")]
    pub trait_name: String,
    /// The new value.
    pub value: f32,
    /// When it is set.
    #[serde(skip_serializing_if = "is_default")]
    pub at: Moment,
}

/// A Tie or a status that a set-up makes or breaks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TieChange {
    /// Whose it is.
    pub of: String,
    /// The name of the Tie or the status.
    #[serde(rename = "trait")]
    pub trait_name: String,
    /// What the Tie holds. A status leaves it blank.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub to: String,
    /// Whether it is made, and not broken.
    pub holds: bool,
}

/// An Event that a set-up forces.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StagedEvent {
    /// Who does it.
    pub subject: String,
    /// What she does.
    pub verb: String,
    /// The word in each socket.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub words: Vec<String>,
}

/// A point in a story: so many Events have been performed, and so many steps taken since the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Moment {
    /// Events performed.
    pub events: usize,
    /// Steps since the last of them.
    pub steps: usize,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl SetUp {
    /// Whether it changes nothing.
    pub fn is_empty(&self) -> bool {
        is_default(self)
    }
}

impl Scenario {
    /// The story of a seed, in which a stand-in makes all the choices.
    pub fn played_by(stand_in: StandIn, seed: u64) -> Self {
        Self { luck: Luck::Seed(seed), stand_in: Some(stand_in), ..Self::default() }
    }

    /// Visits every name, with the kind of thing that it names in a world.
    pub fn for_each_name(&mut self, world: &World, mut visit: impl FnMut(WordKind, &mut String)) {
        let SetUp { play_as, places, values, ties, event } = &mut self.set_up;
        let viewers = values.iter_mut().filter_map(|tweak| tweak.viewer.as_mut());
        let subject = event.as_mut().map(|event| &mut event.subject);
        viewers.chain(play_as).chain(subject).for_each(|actor| visit(WordKind::Actor, actor));
        for Placement { actor, stage } in places {
            visit(WordKind::Actor, actor);
            visit(WordKind::Stage, stage);
        }
        for tweak in values {
            visit(tweak.bearer.into(), &mut tweak.of);
            visit(WordKind::Trait, &mut tweak.trait_name);
        }
        for TieChange { of, trait_name, to, .. } in ties {
            if let Some(tie) = world.traits.iter().find(|it| it.name == *trait_name) {
                visit(tie.of.into(), of);
                if let TraitKind::Tie(held) = tie.kind {
                    visit(held.into(), to);
                }
            }
            visit(WordKind::Trait, trait_name);
        }
        let staged = event.as_mut().map(|event| (&mut event.verb, &mut event.words));
        let chosen =
            self.choices.iter_mut().filter_map(|it| Some((it.verb.as_mut()?, &mut it.words)));
        for (verb, words) in staged.into_iter().chain(chosen) {
            visit_sentence(world, verb, words, &mut visit);
        }
    }
}

pub(crate) fn visit_sentence(
    world: &World,
    verb: &mut String,
    words: &mut [String],
    mut visit: impl FnMut(WordKind, &mut String),
) {
    let sockets = world.verb(verb).map_or(&[][..], |verb| &verb.sockets);
    for (socket, word) in sockets.iter().zip(words) {
        world.visit_word(socket.kind(), word, &mut visit);
    }
    visit(WordKind::Verb, verb);
}
