//! What an author adds to the script language: variables and functions, and their types.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::content::*;
use super::{Bearer, ItemKind};
use crate::grammar::with_article;

plain_data!(Type);

model_struct! {
    /// A value that the story remembers.
    pub struct Variable {
        /// What scripts call it.
        name: String => NAME,
        /// The author's own notes.
        notes: String => NOTES,
        /// Its type: a number, a condition or one word.
        holds: Type => PLAIN,
        /// A script for its first value. Left blank, it starts as 0, false or none.
        initial: String => computed(Gives::Declared, &[]).titled("Starts as"),
    }
}

model_struct! {
    /// A script with a name, which other scripts can call.
    pub struct Function {
        /// What scripts call it.
        name: String => NAME,
        /// The author's own notes.
        notes: String => NOTES,
        /// How forms word a call, with a `_` for each parameter: `_ is lurking`.
        reads: String => PLAIN.private(),
        /// What a call must give it, in order.
        parameters: Vec<Parameter> => ROW,
        /// The type of its result.
        returns: Type => PLAIN,
        /// Its script.
        body: String => computed(Gives::Declared, &[Sees::Parameters]).titled("Script"),
    }
}

model_struct! {
    /// Something that a function is given.
    pub struct Parameter {
        /// What the function's script calls it.
        name: String => PLAIN,
        /// Its type.
        holds: Type => PLAIN,
    }
}

labelled_enum! {
    /// The kinds of word that can fill a socket.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
    pub enum WordKind {
        Actor = "Actor",
        Prop = "Prop",
        Stage = "Stage",
        Verb = "Verb",
        Trait = "Trait",
        Quantifier = "Quantifier",
        Event = "Event",
    }
    /// What an author calls it.
    fn label;
}

impl WordKind {
    /// The kind of thing that such a word stands for. An Event is not one of the author's things.
    pub fn item_kind(self) -> Option<ItemKind> {
        Some(match self {
            Self::Actor => ItemKind::Actor,
            Self::Prop => ItemKind::Prop,
            Self::Stage => ItemKind::Stage,
            Self::Verb => ItemKind::Verb,
            Self::Trait => ItemKind::Trait,
            Self::Quantifier => ItemKind::Quantifier,
            Self::Event => return None,
        })
    }
}

impl From<Bearer> for WordKind {
    fn from(bearer: Bearer) -> Self {
        match bearer {
            Bearer::Actor => Self::Actor,
            Bearer::Prop => Self::Prop,
            Bearer::Stage => Self::Stage,
        }
    }
}

/// What a script, or a part of one, gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Type {
    /// A number.
    #[default]
    Number,
    /// True or false.
    Condition,
    /// A text.
    Text,
    /// An Actor.
    Actor,
    /// A Prop.
    Prop,
    /// A Stage.
    Stage,
    /// A Verb.
    Verb,
    /// A Trait.
    Trait,
    /// A Quantifier.
    Quantifier,
    /// An Event, or a Plan for one.
    Event,
    /// A list of words of one kind.
    List(WordKind),
    /// A change to the story.
    Effect,
}

impl Type {
    /// The kind of word that it is, if it can fill a socket.
    pub fn word_kind(self) -> Option<WordKind> {
        WordKind::ALL.into_iter().find(|&kind| Self::from(kind) == self)
    }

    /// Whose Traits it has, if it has any.
    pub fn bearer(self) -> Option<Bearer> {
        match self {
            Self::Actor => Some(Bearer::Actor),
            Self::Prop => Some(Bearer::Prop),
            Self::Stage => Some(Bearer::Stage),
            _ => None,
        }
    }
}

impl From<WordKind> for Type {
    fn from(kind: WordKind) -> Self {
        match kind {
            WordKind::Actor => Self::Actor,
            WordKind::Prop => Self::Prop,
            WordKind::Stage => Self::Stage,
            WordKind::Verb => Self::Verb,
            WordKind::Trait => Self::Trait,
            WordKind::Quantifier => Self::Quantifier,
            WordKind::Event => Self::Event,
        }
    }
}

/// The type as it reads in a sentence: "an Actor", "a list of Props".
impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number => out.write_str("a number"),
            Self::Condition => out.write_str("a condition"),
            Self::Text => out.write_str("a text"),
            Self::Effect => out.write_str("an effect"),
            Self::List(kind) => write!(out, "a list of {}s", kind.label()),
            word => out.write_str(&with_article(word.word_kind().map_or("", WordKind::label))),
        }
    }
}
