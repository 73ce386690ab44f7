//! English grammar: agreement, possessives, reflexives, articles and capitals.
//!
//! Text is written as for "she", so the work is to find the verbs that belong to each slot, and to
//! leave every other word as it was typed.

mod agreement;
mod articles;
mod contractions;
mod inversion;
mod noun_or_verb;
mod sentences;

pub(super) use sentences::first_sentence;

use super::atom::Atom;
use super::inflection::{Tense, is_auxiliary, plain_form};
use super::lexicon::{
    Entry, MODALS, NOT_VERBS, OBJECT_PRONOUNS, Words, is_adverb, is_adverbial, is_determiner,
    is_one_of,
};
use crate::program::Program;
use crate::template::Form;
use crate::value::Value;

const STOPS: &str = ".!?\n";
const PAUSES: &str = ",;:—–(";

/// A word that can be read in two ways, which only the author can choose between.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ambiguity {
    /// The two words or marks before it, the nearest first. A slot is blank.
    pub before: [String; 2],
    pub word: String,
    /// The one that was taken comes first.
    pub readings: [Interpretation; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Interpretation {
    Noun,
    /// A verb, with its subject and its plural.
    Verb(Value, String),
    /// A contraction of this word.
    Contraction(&'static str),
}

/// Applies English to a text. If it is part of a sentence, it gets no opening capital.
pub(super) fn apply(
    program: &Program,
    atoms: &mut [Atom],
    tense: Tense,
    begins_sentence: bool,
) -> Vec<Ambiguity> {
    let solid: Vec<_> = (0..atoms.len()).filter(|&at| !atoms[at].is_blank()).collect();
    let is_finite = vec![false; solid.len()];
    let mut text = Text { program, atoms, solid, tense, is_finite, ambiguities: Vec::new() };
    for at in 0..text.solid.len() {
        text.put_pronoun_first(at);
    }
    text.agree();
    for at in 0..text.solid.len() {
        text.fit_article(at);
        text.fit_preposition(at);
        text.capitalise(at, begins_sentence);
    }
    text.ambiguities
}

/// Whether the words after a subject begin with a verb that a command can be made from.
pub(super) fn begins_with_action<'a>(atoms: impl Iterator<Item = &'a Atom>) -> bool {
    let mut solid = atoms.filter(|it| !it.is_blank()).map(Atom::word);
    let verb = solid.find(|it| !it.is_some_and(is_adverb)).flatten().unwrap_or_default();
    !MODALS.has(verb)
        && !is_one_of(&["was", "wasn't", "wasn’t"], verb)
        && (is_auxiliary(verb) || (plain_form(verb).is_some() && !NOT_VERBS.has(verb)))
}

/// Positions count only the atoms that are not blank.
struct Text<'t> {
    program: &'t Program,
    atoms: &'t mut [Atom],
    solid: Vec<usize>,
    tense: Tense,
    /// The words that have been taken for a slot's verbs.
    is_finite: Vec<bool>,
    ambiguities: Vec<Ambiguity>,
}

impl Text<'_> {
    fn atom(&self, at: usize) -> &Atom {
        self.solid.get(at).map_or(&Atom::Mark('\n'), |&index| &self.atoms[index])
    }

    fn atom_mut(&mut self, at: usize) -> &mut Atom {
        &mut self.atoms[self.solid[at]]
    }

    fn before(&self, at: usize) -> &Atom {
        self.atom(at.wrapping_sub(1))
    }

    /// Empty if it is no word of the author's.
    fn word(&self, at: usize) -> &str {
        self.atom(at).word().unwrap_or_default()
    }

    /// The blank atoms just before a position.
    fn gap(&self, at: usize) -> &[Atom] {
        let start = self.solid.get(at.wrapping_sub(1)).map_or(0, |index| index + 1);
        self.solid.get(at).map_or(&[], |&end| &self.atoms[start..end])
    }

    fn is_in(&self, at: usize, list: &Words) -> bool {
        self.atom(at).word().is_some_and(|word| list.has(word))
    }

    fn is_one_of(&self, at: usize, few: &[&str]) -> bool {
        self.atom(at).word().is_some_and(|word| is_one_of(few, word))
    }

    fn is_slot(&self, at: usize) -> bool {
        matches!(self.atom(at), Atom::Mention(_) | Atom::Computed(_))
    }

    /// Whether it is "the", "her", "Tom's" or the like.
    fn is_determiner(&self, at: usize) -> bool {
        match self.atom(at) {
            Atom::Word(word) => is_determiner(word) || word.ends_with("'s") || word.ends_with("’s"),
            Atom::Mention(owner) => owner.form == Form::Their,
            // All that is left of a possessive that became "your".
            atom => matches!(atom, Atom::Boundary),
        }
    }

    /// Whether a noun phrase, which could be the object of the word before, plainly begins here.
    fn begins_object(&self, at: usize) -> bool {
        let is_time = self.is_one_of(at + 1, &["day", "night", "morning", "evening", "time"]);
        self.is_slot(at)
            || self.is_in(at, &OBJECT_PRONOUNS)
            || (is_determiner(self.word(at)) && !is_time)
    }

    /// The suffix after a mention's apostrophe: `s` or `re`.
    fn clitic(&self, at: usize) -> Option<&str> {
        let is_joined = !self.gap(at.wrapping_add(1)).iter().any(|it| matches!(it, Atom::Mark(_)));
        self.atom(at.wrapping_add(1)).word()?.strip_prefix(['\'', '’']).filter(|_| is_joined)
    }

    fn past_adverbs(&self, mut at: usize) -> usize {
        for _ in 0..6 {
            match self.word(at) {
                word if is_adverbial(word, self.word(at + 1)) => at += 2,
                word if is_adverb(word) => at += 1,
                // "slowly and sadly"
                "and" | "but"
                    if is_adverb(self.word(at.wrapping_sub(1))) && is_adverb(self.word(at + 1)) =>
                {
                    at += 2
                }
                _ => break,
            }
        }
        at
    }

    fn could_be_verb(&self, at: usize) -> bool {
        match self.atom(at) {
            Atom::Word(word) if is_auxiliary(word) || self.is_finite[at] => true,
            Atom::Word(word) => !NOT_VERBS.has(word) && plain_form(word).is_some(),
            atom => matches!(atom, Atom::Verb(_)),
        }
    }

    /// The lexicon's entry for a word, without any "s" at its end.
    fn entry(&self, at: usize) -> Entry {
        let word = self.word(at);
        Entry::of(plain_form(word).as_deref().unwrap_or(word))
    }

    fn note_ambiguity(&mut self, at: usize, readings: [Interpretation; 2]) {
        let before = [at, at.wrapping_sub(1)].map(|at| match self.before(at) {
            Atom::Mark(mark) => mark.to_string(),
            atom => atom.word().unwrap_or_default().into(),
        });
        self.ambiguities.push(Ambiguity { before, word: self.word(at).into(), readings });
    }
}
