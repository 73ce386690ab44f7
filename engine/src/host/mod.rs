//! A story inside a game: Events as data, the player's choices, and what the game tells it.
//!
//! [`Host`] is the interface, and [`Session`] gives it as JSON to other languages. Everything goes
//! by name, and a wrong name or a call out of turn is an [`Error`].

mod choices;
mod deeds;
mod json;
mod progress;
mod save;
mod values;
mod why;

use std::collections::VecDeque;
use std::sync::Arc;

use serde::Deserialize;

pub use choices::{Entry, Menu};
pub use deeds::Deed;
pub use json::Session;
pub use progress::{Event, Passage, Progress, Status, Until};
pub use values::{Change, Data};
pub use why::{Alternative, Why};

use crate::names::suggestion;
use crate::player::SaveError;
use crate::state::Sentence;
use crate::story::RestoreError;
use crate::value::Value;
use crate::world::WordKind;
use crate::{Choice, Detail, Luck, Program, Story};

/// Why a call was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what its variant means")]
pub enum Error {
    #[error("There is no {kind} called “{name}”.{hint}")]
    NoSuch { kind: &'static str, name: String, hint: String },
    #[error("“{verb}” takes {wanted}, and was given {given}.")]
    WrongWords { verb: String, wanted: String, given: usize },
    #[error("There is no Event with the id {0}.")]
    NoEvent(usize),
    #[error("Cannot run “{script}”: {why}")]
    Script { script: String, why: String },
    #[error("Fate is on no Stage, and cannot move.")]
    FateMoved,
    #[error("The player is not being asked. Advance until the status is “choice”.")]
    NotAsked,
    #[error("That choice is not on offer.")]
    NotOnOffer,
    #[error("The story has come to its end.")]
    Over,
    #[error("Cannot restore the save: {0}.")]
    Save(#[from] SaveError),
    #[error("Cannot restore the save: {0}.")]
    Restore(#[from] RestoreError),
}

/// How to start a story.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Start {
    /// The same seed and calls tell the same story.
    pub seed: u64,
    /// Whom the player plays.
    pub player: Player,
    /// Whether [`Host::why`] also gives the Options that were weighed. It makes the story slower.
    pub explain: bool,
}

/// Whom the player plays.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Player {
    /// The world's Protagonist, if it has one.
    #[default]
    Protagonist,
    /// Every Actor goes by her scripts.
    Nobody,
    /// The Actor of this name.
    Actor(String),
}

/// A story that a game drives.
#[derive(Debug)]
pub struct Host {
    story: Story,
    version: String,
    /// What the game has reported, and the story has yet to take up.
    reports: VecDeque<Sentence>,
    /// Whether the player's menu is to come back once the cast has reacted to the game.
    is_question_suspended: bool,
    /// Each unfinished sentence on the way to the present menu.
    building: Vec<Choice>,
    /// Where the player's turn begins in the record's changes.
    first_change: usize,
    /// How many of the record's last notices came of her choice, and have yet to be reported.
    unread_notices: usize,
    watches: Vec<values::Watch>,
    decisions: why::Decisions,
}

impl Host {
    /// Starts a story. Nothing happens until it is advanced.
    /// `version` is written into saves: see [`fingerprint`](crate::player::fingerprint).
    pub fn start(program: Arc<Program>, version: String, start: &Start) -> Result<Self, Error> {
        let detail = if start.explain { Detail::Explained } else { Detail::Narrated };
        let mut host = Self::of(Story::new(program, Luck::Seed(start.seed), detail), version);
        match &start.player {
            Player::Protagonist => {}
            Player::Nobody => host.story.play_as(None),
            Player::Actor(name) => {
                let actor = host.word(WordKind::Actor, name)?;
                host.story.play_as(actor.actor().ok());
            }
        }
        Ok(host)
    }

    fn of(story: Story, version: String) -> Self {
        Self {
            story,
            version,
            reports: VecDeque::new(),
            is_question_suspended: false,
            building: Vec::new(),
            first_change: 0,
            unread_notices: 0,
            watches: Vec::new(),
            decisions: why::Decisions::default(),
        }
    }

    /// The story itself, to read.
    pub fn story(&self) -> &Story {
        &self.story
    }

    fn word(&self, kind: WordKind, name: &str) -> Result<Value, Error> {
        let program = self.story.program();
        let exists = |word: &Value| match word {
            Value::Event(id) => !id.is_claim() && id.index() < self.story.history().len(),
            _ => true,
        };
        program.word(kind, name).filter(exists).ok_or_else(|| {
            let names = kind.item_kind().into_iter().flat_map(|kind| program.world().names(kind));
            Error::NoSuch { kind: kind.label(), name: name.into(), hint: suggestion(name, names) }
        })
    }

    fn names(&self, words: &[Value]) -> Vec<String> {
        words.iter().map(|&word| self.story.name(word).into()).collect()
    }

    fn require_unfinished(&self) -> Result<(), Error> {
        self.story.state().ending.as_ref().map_or(Ok(()), |_| Err(Error::Over))
    }
}
