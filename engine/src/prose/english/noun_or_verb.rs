//! Tells "takes the cup and drinks" from "takes the cups and saucers".

use super::Text;
use crate::prose::atom::Atom;
use crate::prose::inflection::{is_auxiliary, plain_form};
use crate::prose::lexicon::{
    Entry, JOINERS, MODALS, OBJECT_PRONOUNS, PARTICLES, PREPOSITIONS, SUBORDINATORS, Verbhood,
    Words, is_adjective, is_adverb, is_participle,
};
use crate::world::WordKind;

/// Where it is only likely, the author is asked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Noun,
    LikelyNoun,
    LikelyVerb,
    Verb,
}

/// A noun that the word in question might be joined to.
#[derive(Clone, Copy)]
struct EarlierNoun {
    is_plural: bool,
    is_concrete: bool,
    /// It has no article, as in "offers hugs".
    is_bare: bool,
}

impl Text<'_> {
    /// Whether a word is a verb even where a plural noun could stand.
    pub(super) fn is_plainly_verb(&self, at: usize) -> bool {
        self.is_in(at, &MODALS)
            || self.could_be_verb(at)
                && (self.is_finite[at]
                    || is_auxiliary(self.word(at))
                    || self.begins_object(at + 1)
                    || match self.entry(at).verbhood() {
                        Verbhood::Always | Verbhood::Mostly => true,
                        Verbhood::Often => !self.entry(at).is_concrete(),
                        _ => self.entry(at).is_verb() && self.is_in(at + 1, &PARTICLES),
                    })
    }

    /// Whether it is a plural noun with a verb of its own: "and heads turn".
    pub(super) fn is_bare_subject(&self, at: usize) -> bool {
        let (own, next) = (self.entry(at).verbhood(), self.word(at + 1));
        let is_noun = own < Verbhood::Mostly || self.is_one_of(at, &["tears", "leaves", "rings"]);
        let verb = Entry::of(next);
        let is_plural_verb = verb.verbhood() >= Verbhood::Often
            && verb.is_intransitive()
            && !is_adjective(next)
            && !self.is_function_word(at + 1);
        plain_form(self.word(at)).is_some()
            && !is_auxiliary(self.word(at))
            && ((is_noun && is_plural_verb) || self.is_one_of(at + 1, &["are", "were", "have"]))
    }

    /// Whether it is a "but" that means "except".
    pub(super) fn is_exception(&self, at: usize) -> bool {
        static WHOLES: Words =
            Words::new("nothing anything everything all nobody anybody anyone everyone none");
        self.atom(at).is_word("but") && self.is_in(at.wrapping_sub(1), &WHOLES)
    }

    pub(super) fn is_function_word(&self, at: usize) -> bool {
        [&PARTICLES, &PREPOSITIONS, &JOINERS, &SUBORDINATORS].iter().any(|it| self.is_in(at, it))
            || is_adverb(self.word(at))
    }

    /// Weighs a word that ends in "s", and comes after a conjunction or a pause.
    pub(super) fn noun_or_verb(&self, joiner: usize, at: usize) -> Verdict {
        let (entry, next) = (self.entry(at), at + 1);
        let verbhood = entry.verbhood();
        if is_auxiliary(self.word(at)) || verbhood == Verbhood::Always || self.begins_object(next) {
            return Verdict::Verb;
        }
        if verbhood == Verbhood::Never || self.is_exception(joiner) || self.is_bare_subject(at) {
            return Verdict::Noun;
        }
        let is_pause = self.atom(joiner).word().is_none();
        // "waits, hands on hips", "sits, eyes closed"
        let is_posture = is_pause
            && (entry.is_concrete() || self.atom(at).is_word("tears"))
            && (self.is_one_of(next, &["on", "in", "at", "behind", "down", "high", "akimbo"])
                || self.word(next).ends_with("ing")
                || is_participle(self.word(next))
                || (is_adjective(self.word(next)) && !self.is_in(next, &PARTICLES)));
        if is_posture && at == joiner + 1 {
            return Verdict::Noun;
        }
        let has_comma = !is_pause && self.before(joiner).is_mark(",");
        let Some(noun) = self.earlier_noun(joiner - 1 - usize::from(has_comma)) else {
            return if is_pause && !entry.is_verb() { Verdict::LikelyNoun } else { Verdict::Verb };
        };
        if verbhood == Verbhood::Unknown {
            return if noun.is_plural { Verdict::Noun } else { Verdict::LikelyNoun };
        }
        let is_sequel = at > joiner + 1 || self.is_one_of(joiner, &["then", "but", "yet", "so"]);
        let usage = match verbhood {
            Verbhood::Mostly => 2,
            Verbhood::Often => 0,
            _ => -2,
        };
        let likeness = match (noun.is_plural, noun.is_concrete && entry.is_abstract()) {
            (false, false) if noun.is_bare && !entry.is_abstract() => 0,
            (false, false) => 3,
            (false, true) => 4,
            (true, true) => 2,
            (true, false) => -2 - i32::from(noun.is_bare),
        };
        let score = usage + likeness + self.weigh_sequel(at) - i32::from(entry.is_concrete())
            + 2 * i32::from(has_comma)
            + 4 * i32::from(is_sequel);
        match score {
            ..=-2 => Verdict::Noun,
            -1 => Verdict::LikelyNoun,
            0 | 1 if entry.is_intransitive() => Verdict::LikelyVerb,
            0 | 1 => Verdict::LikelyNoun,
            _ => Verdict::Verb,
        }
    }

    /// How much what follows a word speaks for its being a verb.
    fn weigh_sequel(&self, at: usize) -> i32 {
        let (next, stands_alone) = (at + 1, self.entry(at).is_intransitive());
        let takes_of =
            ["speaks", "talks", "dreams", "smells", "tastes", "boasts", "warns", "tires"];
        match self.atom(next) {
            Atom::Quote { opens: true, .. } => 4,
            Atom::Word(word) if word == "of" && self.is_one_of(at, &takes_of) => 3,
            Atom::Word(word) if word == "of" => -6,
            Atom::Word(_)
                if self.is_in(next, &PARTICLES)
                    && self.begins_object(next + 1)
                    && !self.is_in(next, &PREPOSITIONS) =>
            {
                4
            }
            Atom::Word(_) if !self.is_function_word(next) => 4,
            _ if !stands_alone => -4,
            Atom::Word(_) if self.is_in(next, &PREPOSITIONS) => 1,
            Atom::Word(_) if !self.is_in(next, &JOINERS) => 3,
            _ => 0,
        }
    }

    fn earlier_noun(&self, at: usize) -> Option<EarlierNoun> {
        let word = match self.atom(at) {
            Atom::Mention(it) if it.kind == WordKind::Prop && !it.form.is_pronoun() => {
                let is_plural = it.is_plural(self.program);
                return Some(EarlierNoun { is_plural, is_concrete: true, is_bare: false });
            }
            Atom::Word(word) if !self.is_finite[at] => word,
            _ => return None,
        };
        let is_determined = self.is_determiner(at.wrapping_sub(1));
        let is_other = self.is_function_word(at)
            || OBJECT_PRONOUNS.has(word)
            || is_adjective(word)
            || is_participle(word)
            || (self.before(at).is_word("to") && Entry::of(word).verbhood() >= Verbhood::Often);
        (is_determined || !is_other).then(|| EarlierNoun {
            is_plural: plain_form(word).is_some(),
            is_concrete: self.entry(at).is_concrete(),
            is_bare: self.is_finite.get(at.wrapping_sub(1)) == Some(&true),
        })
    }
}
