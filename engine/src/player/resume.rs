//! Going on from a save, in the world that it was played in or a later version.

use std::sync::Arc;

use super::answer::play_turn;
use super::undo::UndoLog;
use super::{Playthrough, Save, SaveError};
use crate::ids::ActorId;
use crate::story::{NotOnOffer, Snapshot};
use crate::world::{ItemKind, Label, WordKind};
use crate::{NamedChoice, Program, Story};

/// How much of a save went on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Resumed {
    /// All of it, or there was no save.
    Whole,
    /// The story needed something that has been deleted, so it went back.
    WentBack {
        /// How many choices were taken back.
        lost: usize,
        /// What was deleted, such as `Verb “accuse”`.
        needs: String,
    },
    /// Her choices were made again, and told a different story.
    Retold {
        /// How many of the last were no longer on offer.
        lost: usize,
    },
}

impl Playthrough {
    /// Goes on from a save, as far as it can stand in this version of the world. Show her the
    /// [`Self::notice`], and if there is one, keep the old save.
    pub fn resume(program: Arc<Program>, version: String, save: &Save) -> Result<Self, SaveError> {
        if !save.belongs_to(program.world()) {
            return Err(SaveError::Foreign);
        }
        let Some(mut log) = save.state.clone() else { return Self::replay(program, version, save) };
        let reaches_the_start = log.len() >= save.choices.len();
        let (story, deleted) = log.restore(&program, &version).or(Err(SaveError::Damaged))?;
        let protagonist = save.protagonist_in(&program);
        let mut game = match story {
            Some(story) => Self::restored(story, log, version, protagonist, save.seed),
            None if reaches_the_start => Self::as_actor(program, version, save.seed, protagonist),
            None => return Self::replay(program, version, save),
        };
        if let Some(needs) = deleted {
            let lost = save.choices.len().saturating_sub(game.story.record().choices.len());
            game.resumed = Resumed::WentBack { lost, needs };
        }
        Ok(game)
    }

    fn restored(
        mut story: Story,
        log: UndoLog,
        version: String,
        protagonist: Option<ActorId>,
        seed: u32,
    ) -> Self {
        // An edit may have left her nothing to choose at this moment.
        story.advance();
        super::secrets::reveal(&mut story, 0);
        super::word_repeats(&mut story);
        let (building, resumed) = (Vec::new(), Resumed::Whole);
        Self { story, version, protagonist, seed, building, log, resumed }
    }

    /// Makes her choices again, for as long as they are on offer.
    fn replay(program: Arc<Program>, version: String, save: &Save) -> Result<Self, SaveError> {
        /// Each step that Undo can take back costs a snapshot, so only the latest get one.
        const UNDO_STEPS: usize = 20;
        let (protagonist, choices) = (save.protagonist_in(&program), save.choices_in(&program));
        let mut game = Self::as_actor(program, version, save.seed, protagonist);
        let mut ahead = game.story.clone();
        let make = |story: &mut Story, choice: &NamedChoice| {
            let choice = story.resolve(choice).ok_or(NotOnOffer)?;
            play_turn(story, &choice)
        };
        let made = choices.iter().take_while(|choice| make(&mut ahead, choice).is_ok()).count();
        if made == 0 && !choices.is_empty() {
            return Err(SaveError::OtherVersion);
        }
        for (turn, choice) in choices[..made].iter().enumerate() {
            _ = make(&mut game.story, choice);
            match (made - 1 - turn).cmp(&UNDO_STEPS) {
                std::cmp::Ordering::Greater => {}
                std::cmp::Ordering::Equal => game.log = UndoLog::new(game.snapshot()),
                std::cmp::Ordering::Less => game.log.push(game.snapshot()),
            }
        }
        if made < choices.len() || game.digest_of_events() != save.events {
            game.resumed = Resumed::Retold { lost: choices.len() - made };
        }
        Ok(game)
    }

    fn snapshot(&self) -> Snapshot {
        self.story.snapshot(&self.version)
    }

    /// Goes back to the latest earlier choice that can stand.
    pub(super) fn undo(&mut self) {
        let mut log = self.log.clone();
        let restored = log.pop().and_then(|_| log.restore(self.story.program(), &self.version));
        match restored {
            Ok((Some(story), _)) => {
                *self =
                    Self::restored(story, log, self.version.clone(), self.protagonist, self.seed)
            }
            _ => self.log = UndoLog::new(self.snapshot()),
        }
    }

    /// How much of its save went on.
    pub fn resumed(&self) -> &Resumed {
        &self.resumed
    }

    /// What to tell her, if her save could not go on as it was.
    pub fn notice(&self) -> Option<String> {
        let presentation = &self.story.program().world().presentation;
        match self.resumed {
            Resumed::Whole => None,
            Resumed::Retold { lost: 0 } => Some(presentation.label(Label::Retold).into()),
            Resumed::WentBack { lost, .. } | Resumed::Retold { lost } => {
                Some(presentation.fill(Label::WentBack, &lost.to_string()))
            }
        }
    }
}

impl Save {
    /// Whom she started as. If that Actor is gone, it is the world's Protagonist.
    pub fn protagonist_in(&self, program: &Program) -> Option<ActorId> {
        let name = name_in(program, ItemKind::Actor, self.protagonist.as_ref()?);
        let actor = program.word(WordKind::Actor, &name).and_then(|word| word.actor().ok());
        actor.or(program.start().protagonist)
    }

    /// Her choices, under the names that things have now.
    pub fn choices_in(&self, program: &Program) -> Vec<NamedChoice> {
        let mut choices = self.choices.clone();
        for choice in &mut choices {
            let Some(verb) = &mut choice.verb else { continue };
            *verb = name_in(program, ItemKind::Verb, verb);
            let sockets = program.world().verb(verb).into_iter().flat_map(|verb| &verb.sockets);
            for (word, socket) in choice.words.iter_mut().zip(sockets) {
                if let Some(kind) = socket.kind().item_kind() {
                    *word = name_in(program, kind, word);
                }
            }
        }
        choices
    }
}

/// A name that still means something stands. Any other may be what a thing was first called.
fn name_in(program: &Program, kind: ItemKind, name: &str) -> String {
    let is_present = program.find(kind, name).is_some();
    if is_present { name } else { program.world().present_name(kind, name) }.into()
}
