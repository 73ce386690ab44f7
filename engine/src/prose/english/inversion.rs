//! Verbs that come before their subject: in questions, in tags, and after speech.

use super::{PAUSES, STOPS, Text};
use crate::prose::atom::Atom;
use crate::prose::inflection::{Tense, is_auxiliary};
use crate::prose::lexicon::{
    Entry, JOINERS, PARTICLES, QUESTION_WORDS, Words, is_one_of, is_participle,
};
use crate::prose::naming::Mention;
use crate::template::Form;

static NEGATIVES: Words = Words::new("never only not no rarely seldom hardly scarcely little");

impl Text<'_> {
    /// `“No,” says you` becomes `“No,” you say`, and "In walks you" becomes "In you walk".
    pub(super) fn put_pronoun_first(&mut self, at: usize) {
        if let Atom::Mention(it) = *self.atom(at + 1)
            && (it.form == Form::They || (it.form == Form::Who && it.is_reader))
            && self.clitic(at + 1).is_none()
            && self.is_fronted(at)
            && !(is_auxiliary(self.word(at)) && self.is_question(at))
            && !self.is_one_of(at, &["has", "does"])
        {
            self.atoms.swap(self.solid[at], self.solid[at + 1]);
            self.conjugate(at + 1, &it, self.tense);
        }
    }

    /// Whether it is a verb after speech, or after a "here" or an "in" that begins the sentence.
    fn is_fronted(&self, at: usize) -> bool {
        let follows_place = self.is_in(at.wrapping_sub(1), &PARTICLES)
            && (self.begins_clause(at - 1) || self.is_one_of(at.wrapping_sub(2), &["then", "and"]));
        (follows_place || matches!(self.before(at), Atom::Quote { opens: false, .. }))
            && self.could_be_verb(at)
    }

    fn begins_clause(&self, at: usize) -> bool {
        let before = self.before(at);
        before.is_mark(STOPS) || before.is_mark(PAUSES) || matches!(before, Atom::Quote { .. })
    }

    fn is_question(&self, at: usize) -> bool {
        let end = (at..).take(60).find(|&it| self.atom(it).is_mark(STOPS));
        end.is_some_and(|it| self.atom(it).is_mark("?"))
    }

    /// The position of a mention's verb, if that comes just before it.
    pub(super) fn inverted_verb(&self, at: usize) -> Option<usize> {
        let verb = at.checked_sub(1 + usize::from(self.before(at).is_word("not")))?;
        let (word, before) = (self.word(verb).to_lowercase(), verb.wrapping_sub(1));
        if self.is_finite[verb] {
            return None;
        }
        if self.is_fronted(verb) || self.contracted_is(verb).is_some() {
            return Some(verb);
        }
        if !is_auxiliary(&word) {
            return None;
        }
        // In "Who has {item}?" the slot is the object.
        let next = self.word(self.past_adverbs(at + 1));
        let is_complete = match word.get(..2) {
            Some("ha") => is_participle(next),
            Some("do") => Entry::of(next).is_verb() && !PARTICLES.has(next),
            _ => true,
        };
        let mut opening = (0..verb).rev().take(4).take_while(|&it| self.atom(it).word().is_some());
        let is_inverted = self.before(verb).is_mark(STOPS)
            || matches!(self.before(verb), Atom::Quote { opens: true, .. })
            || self.is_one_of(before, &["so", "nor", "neither", "as", "than", "there"])
            || matches!(self.atom(at), Atom::Mention(it) if it.form == Form::They)
            || (self.is_question(at) && (self.begins_clause(verb) || self.is_in(before, &JOINERS)))
            || (is_complete
                && opening.any(|it| {
                    (self.is_in(it, &QUESTION_WORDS) && self.is_question(at))
                        || (self.is_in(it, &NEGATIVES)
                            && self.begins_clause(it)
                            && !self.is_one_of(verb, &["is", "was"]))
                        || (self.is_one_of(it, &["never", "not"]) && self.begins_clause(it))
                }));
        is_inverted.then_some(verb)
    }

    /// The "where" of "where's".
    fn contracted_is(&self, at: usize) -> Option<&str> {
        let (word, suffix) = self.word(at).split_once(['\'', '’'])?;
        let hosts = ["where", "how", "why", "when", "here", "there"];
        let is_host = is_one_of(&hosts, word)
            || (is_one_of(&["what", "who"], word)
                && self.is_question(at)
                && !is_participle(self.word(at + 2)));
        (suffix == "s" && is_host).then_some(word)
    }

    pub(super) fn conjugate_inverted(&mut self, at: usize, subject: &Mention, tense: Tense) {
        match self.contracted_is(at).filter(|_| subject.is_plural(self.program)) {
            Some(word) => *self.atom_mut(at) = Atom::Word(format!("{word} are")),
            None => self.conjugate(at, subject, tense),
        }
    }
}
