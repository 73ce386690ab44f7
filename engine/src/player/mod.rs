//! What a player is shown and can do, worked out once for the window and the browser.
//!
//! A host draws a [`Cover`] and a [`View`], and hands each [`Action`] to the [`Playthrough`]. Neither
//! holds anything that the Protagonist does not know.

mod accounts;
mod answer;
mod digest;
mod knowledge;
mod media;
mod menu;
mod resume;
mod save;
mod secrets;
mod ties;
mod time;
mod undo;
mod view;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use accounts::{AccountEntry, Accounts};
pub(crate) use answer::word_repeats;
pub(crate) use digest::digest;
#[doc(hidden)]
pub use knowledge::unknown_to_player;
pub use knowledge::{Card, CardGroup, Impression, Surroundings};
pub(crate) use menu::choose;
pub use menu::{Menu, MenuEntry};
pub use resume::Resumed;
pub(crate) use save::has_had_identity;
pub use save::{Save, SaveError, fingerprint, identity};
pub(crate) use secrets::reveal;
#[doc(hidden)]
pub use time::{timed_waits, waits_on_offer};
pub use view::{Block, Cover, EndingView, View};

use self::undo::UndoLog;
use crate::ids::ActorId;
use crate::{Choice, Detail, Luck, Program, Story};

/// What the player asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Picks the menu's entry at a position.
    Pick(usize),
    /// Takes back the last word of a sentence that is being built.
    Back,
    /// Takes back her last choice, if the world allows that.
    Undo,
    /// Begins a new story with this seed.
    Restart(u32),
}

/// One player's story, which always stands at a choice or at its end.
#[derive(Clone, Debug)]
pub struct Playthrough {
    story: Story,
    /// The version of the world: see [`fingerprint`].
    version: String,
    /// Whom she plays at the start. Scripts may change that later.
    protagonist: Option<ActorId>,
    seed: u32,
    /// Each unfinished sentence on the way to the present menu.
    building: Vec<Choice>,
    log: UndoLog,
    resumed: Resumed,
}

impl Playthrough {
    /// Starts a story with the world's Protagonist, and plays it to her first choice.
    /// `version` is written into saves: see [`fingerprint`].
    pub fn new(program: Arc<Program>, version: String, seed: u32) -> Self {
        let protagonist = program.start.protagonist;
        Self::as_actor(program, version, seed, protagonist)
    }

    /// Plays someone other than the world's Protagonist. With nobody, the player only watches.
    pub fn as_actor(
        program: Arc<Program>,
        version: String,
        seed: u32,
        protagonist: Option<ActorId>,
    ) -> Self {
        let story = opening(program, seed, protagonist);
        let (log, resumed) = (UndoLog::new(story.snapshot(&version)), Resumed::Whole);
        Self { story, version, protagonist, seed, building: Vec::new(), log, resumed }
    }

    /// The whole story, including what the player does not know.
    pub fn story(&self) -> &Story {
        &self.story
    }

    /// The version of the world that it was given.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// Does what the player asked, if it is on offer.
    pub fn act(&mut self, action: Action) {
        match action {
            Action::Pick(position) => {
                match self.menu().and_then(|menu| menu.entries.into_iter().nth(position)) {
                    Some(entry) if entry.has_more => self.building.push(entry.choice),
                    Some(entry) => self.choose(&entry.choice),
                    None => {}
                }
            }
            Action::Back => _ = self.building.pop(),
            Action::Undo if self.can_undo() => self.undo(),
            Action::Undo => {}
            Action::Restart(seed) => self.restart(seed),
        }
    }

    fn restart(&mut self, seed: u32) {
        let (program, version) = (self.story.program().clone(), self.version.clone());
        *self = Self::as_actor(program, version, seed, self.protagonist);
    }

    fn choose(&mut self, choice: &Choice) {
        self.building.clear();
        if answer::play_turn(&mut self.story, choice).is_ok() {
            self.log.push(self.story.snapshot(&self.version));
        }
    }

    fn can_undo(&self) -> bool {
        self.story.program().world().presentation.undo && self.log.has_earlier()
    }

    fn menu(&self) -> Option<Menu> {
        menu(&self.story, self.building.last())
    }
}

/// The player's menu, if she is being asked. `building` is the sentence that she has begun.
pub(crate) fn menu(story: &Story, building: Option<&Choice>) -> Option<Menu> {
    Menu::new(&knowledge::Knowledge::of(story)?, building)
}

fn opening(program: Arc<Program>, seed: u32, protagonist: Option<ActorId>) -> Story {
    let mut story = Story::new(program, Luck::Seed(seed.into()), Detail::Narrated);
    story.play_as(protagonist);
    story.advance();
    secrets::reveal(&mut story, 0);
    word_repeats(&mut story);
    story
}
