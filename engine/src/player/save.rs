//! A player's save: the story's state by name, what she has read, and the way back to each choice.

use std::hash::{BuildHasher, RandomState};

use serde::{Deserialize, Serialize};

use super::Playthrough;
use super::digest::digest;
use super::undo::UndoLog;
use crate::world::Label;
use crate::{NamedChoice, World};

/// The version of the save format that this build writes.
const FORMAT: u32 = 2;

/// A story in progress, in a form that can be stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Save {
    #[serde(default = "first_format")]
    format: u32,
    /// The [`identity`] of its world. A save of format 1 has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub world: Option<String>,
    /// What the player called it, if she has named it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The world's title.
    pub title: String,
    /// The [`fingerprint`] of the world that it was last played in.
    pub version: String,
    /// The name of the Actor whom she started as.
    pub protagonist: Option<String>,
    /// The seed of the story's luck.
    pub seed: u32,
    /// Her choices, in order.
    pub choices: Vec<NamedChoice>,
    /// A digest of the Events, to tell whether making her choices again gives the same story.
    pub events: String,
    /// A save of format 1 has only the choices.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) state: Option<UndoLog>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    checksum: Option<String>,
}

fn first_format() -> u32 {
    1
}

/// Why a save cannot be resumed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SaveError {
    /// It cannot be parsed, or has been altered.
    #[error("it is damaged, or is not a player's save")]
    Damaged,
    /// It is of format 1, and not even its first choice is on offer any more.
    #[error("it is from a different version of the world, and none of its choices can be made")]
    OtherVersion,
    /// It was played in an unrelated world.
    #[error("it belongs to another world")]
    Foreign,
    /// It has more than [`Save::LIMIT`] bytes.
    #[error("it is larger than the {} MB that a save may be", Save::LIMIT / 1_000_000)]
    Oversized,
    /// It is in a later format.
    #[error("it was written by a newer Greenroom")]
    Newer,
}

impl SaveError {
    /// What to tell the player.
    pub fn label(self) -> Label {
        match self {
            Self::Damaged => Label::DamagedSave,
            Self::OtherVersion => Label::OtherVersion,
            Self::Foreign => Label::ForeignSave,
            Self::Oversized => Label::OversizedSave,
            Self::Newer => Label::NewerSave,
        }
    }
}

impl Save {
    /// The most bytes that a save's file may have.
    pub const LIMIT: usize = 50_000_000;

    /// Parses a save, with or without a byte order mark.
    pub fn from_json(bytes: &[u8]) -> Result<Self, SaveError> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }
        if bytes.len() > Self::LIMIT {
            return Err(SaveError::Oversized);
        }
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        serde_json::from_slice(bytes).ok().filter(Self::is_intact).ok_or_else(|| {
            match serde_json::from_slice(bytes) {
                Ok(Header { format }) if format > FORMAT => SaveError::Newer,
                _ => SaveError::Damaged,
            }
        })
    }

    fn is_intact(&self) -> bool {
        self.format == if self.state.is_some() { FORMAT } else { 1 }
            && self.checksum == self.state.as_ref().map(UndoLog::checksum)
    }

    /// The text to store.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a save is only text and whole numbers")
    }

    /// Whether it was played in some version of a world. Format 1 can only go by the title.
    pub fn belongs_to(&self, world: &World) -> bool {
        match &self.world {
            Some(id) => has_had_identity(world, id),
            None => {
                self.title == world.title || world.id == title_digest(&self.title, &world.author)
            }
        }
    }
}

impl Playthrough {
    /// The story so far, for [`Self::resume`].
    pub fn save(&self) -> Save {
        let program = self.story.program();
        Save {
            format: FORMAT,
            world: Some(identity(program.world())),
            name: None,
            title: program.world().title.clone(),
            version: self.version.clone(),
            protagonist: self.protagonist.map(|actor| program.name(actor).into()),
            seed: self.seed,
            choices: self.story.record().choices.iter().map(|it| self.story.named(it)).collect(),
            events: self.digest_of_events(),
            checksum: Some(self.log.checksum()),
            state: Some(self.log.clone()),
        }
    }

    pub(super) fn digest_of_events(&self) -> String {
        let program = self.story.program();
        let sentences = self.story.history().events().iter().map(|event| &event.sentence);
        let words = sentences.flat_map(|sentence| {
            let start = [sentence.subject.into(), sentence.verb.into()];
            start.into_iter().chain(sentence.words.iter().copied())
        });
        let names =
            words.map(|word: crate::value::Value| match (self.story.name(word), word.item()) {
                (std::borrow::Cow::Borrowed(name), Some(item)) => {
                    program.world().saved_name(item.kind, name)
                }
                (name, _) => name,
            });
        digest(names.collect::<Vec<_>>().join("\n"))
    }
}

impl World {
    /// The same world, with an `id` that no other has.
    pub fn with_new_identity(self) -> Self {
        let id = format!("{:016x}", RandomState::new().hash_one(&self.title));
        Self { id, ..self }
    }

    /// Keeps the [`identity`] that a world had before an edit, even if that went by its title.
    pub fn keep_identity_of(&mut self, before: &Self) {
        if self.id.is_empty() && (&self.title, &self.author) != (&before.title, &before.author) {
            self.id = identity(before);
        }
    }
}

/// Names a world, whatever its version: by its `id`, or else by its title and author. It is sixteen
/// hexadecimal digits, unless the author has typed an `id` of her own.
pub fn identity(world: &World) -> String {
    if world.id.is_empty() { identity_by_title(world) } else { world.id.clone() }
}

/// Whether a save's world is this one, which may have been given its `id` since.
pub(crate) fn has_had_identity(world: &World, id: &str) -> bool {
    id == identity(world) || id == identity_by_title(world)
}

fn identity_by_title(world: &World) -> String {
    title_digest(&world.title, &world.author)
}

fn title_digest(title: &str, author: &str) -> String {
    digest(format!("{}\n{}", title.trim(), author.trim()))
}

/// Names a version of a world. Notes, comments and pictures make no difference, so a world and all
/// its exports have the same.
pub fn fingerprint(world: &World) -> String {
    let world = world.for_players(|_, _| None);
    // Not the file's own text, so that a change in its layout makes no new version.
    let plain = serde_json::to_string(&world);
    digest(plain.expect("a world's maps have texts for keys"))
}
