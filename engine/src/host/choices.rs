//! The player's choices. They are those of our own players, so they give away nothing that she does not know.

use serde::Serialize;

use super::{Error, Host};
use crate::world::WordKind;
use crate::{Choice, NamedChoice, player};

/// What the player can do next.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Menu {
    /// The question, or the sentence as far as she has built it.
    pub prompt: String,
    /// Whether [`Host::back`] has a word to take back.
    pub can_go_back: bool,
    /// What [`Host::pick`] picks from.
    pub entries: Vec<Entry>,
}

/// One line of a [`Menu`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Entry {
    /// What to show her.
    pub text: String,
    /// Whether it is only the start of a sentence, so that picking it leads to another menu.
    pub has_more: bool,
    /// Its Verb and words.
    pub choice: NamedChoice,
}

impl Host {
    /// Her menu, while the story waits for her.
    pub fn menu(&self) -> Result<Menu, Error> {
        let player::Menu { prompt, can_go_back, entries, .. } = self.players_menu()?;
        let entries = entries.iter().map(|entry| Entry {
            text: entry.text.to_string(),
            has_more: entry.has_more,
            choice: self.story.named(&entry.choice),
        });
        Ok(Menu { prompt: prompt.to_string(), can_go_back, entries: entries.collect() })
    }

    /// Picks an entry of the menu, counting from 0.
    pub fn pick(&mut self, position: usize) -> Result<(), Error> {
        let entry = self.players_menu()?.entries.into_iter().nth(position);
        let entry = entry.ok_or(Error::NotOnOffer)?;
        if entry.has_more {
            self.building.push(entry.choice);
            return Ok(());
        }
        self.make(&entry.choice)
    }

    /// Takes back the last word of a sentence that is being built.
    pub fn back(&mut self) -> Result<(), Error> {
        self.building.pop().map(drop).ok_or(Error::NotOnOffer)
    }

    /// Makes a whole choice by name.
    pub fn choose(&mut self, choice: &NamedChoice) -> Result<(), Error> {
        if !self.story.is_asking() {
            return Err(Error::NotAsked);
        }
        let Some(resolved) = self.story.resolve(choice) else {
            if let Some(verb) = &choice.verb {
                self.word(WordKind::Verb, verb)?;
                if choice.line.is_none() {
                    self.verb_and_words(verb, &choice.words)?;
                }
            }
            return Err(Error::NotOnOffer);
        };
        self.make(&resolved)
    }

    fn make(&mut self, choice: &Choice) -> Result<(), Error> {
        let record = self.story.record();
        let (first_change, notices) = (record.changes.len(), record.notices.len());
        player::choose(&mut self.story, choice).or(Err(Error::NotOnOffer))?;
        self.first_change = first_change;
        self.unread_notices += self.story.record().notices.len() - notices;
        self.building.clear();
        Ok(())
    }

    fn players_menu(&self) -> Result<player::Menu, Error> {
        player::menu(&self.story, self.building.last()).ok_or(Error::NotAsked)
    }
}
