//! Follows each slot that is a subject through its clause, and conjugates its verbs.

use super::noun_or_verb::Verdict;
use super::{Interpretation, PAUSES, STOPS, Text};
use crate::grammar::capitalised;
use crate::prose::atom::Atom;
use crate::prose::inflection::{Tense, conjugate, is_auxiliary, reconjugate};
use crate::prose::lexicon::{
    ASKING, JOINERS, MODALS, PARTICLES, PREPOSITIONS, PRONOUNS, REPORTING, SUBORDINATORS,
    is_adjective, is_adverb, is_determiner, is_gerund, is_one_of, is_participle,
};
use crate::prose::naming::Mention;
use crate::template::Form;
use crate::value::Value;
use crate::world::WordKind;

/// A clause whose subject is a slot.
#[derive(Clone, Copy)]
pub(super) struct Clause {
    subject: Mention,
    tense: Tense,
    /// The position of its latest verb.
    verb: Option<usize>,
    /// Something else is being spoken of, until the next comma.
    is_interrupted: bool,
    is_relative: bool,
}

/// The clause at hand, and the one that it is part of.
#[derive(Clone, Copy, Default)]
struct Clauses {
    inner: Option<Clause>,
    outer: Option<Clause>,
}

impl Text<'_> {
    pub(super) fn agree(&mut self) {
        // Quoted speech has its own subjects. The outer ones resume after it.
        let (mut clauses, mut suspended) = (Clauses::default(), Vec::new());
        for at in 0..self.solid.len() {
            if let Some(subject) = self.given_agreement(at) {
                match subject {
                    Some(it) => self.conjugate(at, &it, self.tense_for(it.is_subject)),
                    None => self.is_finite[at] = true,
                }
            }
            match *self.atom(at) {
                Atom::Quote { opens: true, .. } => suspended.push(std::mem::take(&mut clauses)),
                Atom::Quote { opens: false, .. } => clauses = suspended.pop().unwrap_or_default(),
                Atom::Mention(mention) => self.mention(at, mention, &mut clauses),
                _ if self.ends_sentence(at) => clauses = Clauses::default(),
                _ => self.carry_on(at, &mut clauses),
            }
        }
    }

    /// Whether the author gave this word's forms, and for whom it has still to be conjugated.
    pub(super) fn given_agreement(&self, at: usize) -> Option<Option<Mention>> {
        self.gap(at)
            .iter()
            .find_map(|it| if let Atom::Agreement(it) = it { Some(*it) } else { None })
    }

    /// Only the main clause of a command is one: "Ask Tom where he is".
    fn tense_for(&self, is_main: bool) -> Tense {
        if self.tense == Tense::Command && !is_main { Tense::Present } else { self.tense }
    }

    fn mention(&mut self, at: usize, mention: Mention, clauses: &mut Clauses) {
        let is_agent_again = clauses.inner.is_some_and(|it| {
            it.subject.is_subject && it.subject.word == mention.word && !it.is_interrupted
        }) && !mention.is_subject
            && mention.word != Value::None;
        if !matches!(mention.form, Form::Who | Form::Name | Form::Noun | Form::They) {
            return;
        }
        let start = at - usize::from(is_determiner(self.word(at.wrapping_sub(1))));
        let could_lead =
            mention.form == Form::They || mention.ends_list || self.could_begin_clause(start);
        let tense = self.tense_for(at == 0);
        let clause = |verb, is_relative| Clause {
            subject: mention,
            tense,
            verb,
            is_interrupted: false,
            is_relative,
        };
        if self.clitic(at).is_some() {
            if could_lead && self.fit_contraction(at, &mention) {
                self.enter(start, clause(Some(at + 1), false), clauses);
            } else {
                self.fit_possessive(at, mention, is_agent_again);
            }
            return;
        }
        if mention.is_reader && self.is_one_of(at + 1, &["herself", "himself", "themself"]) {
            let own = Mention { form: Form::Themself, ..mention }.spelling(self.program);
            *self.atom_mut(at + 1) = Atom::Word(own.into());
        }
        if let Some(verb) = self.inverted_verb(at) {
            self.conjugate_inverted(verb, &mention, tense);
            return self.enter(verb, clause(Some(verb), false), clauses);
        }
        let relative = self.relative_pronoun(at, &mention);
        let verb = self.past_adverbs(relative.unwrap_or(at) + 1);
        let is_verb = self.could_be_verb(verb) || self.is_in(verb, &MODALS);
        if is_verb && relative.is_some() {
            self.conjugate(verb, &mention, self.tense_for(false));
            // "Tom, who is pale, sits" has its own verb still to come.
            if could_lead {
                self.enter(start, clause(None, false), clauses);
            }
            let inner = Clause { tense: self.tense_for(false), ..clause(Some(verb), true) };
            *clauses = Clauses { inner: Some(inner), outer: clauses.inner };
        } else if is_verb && self.is_subject_of(at, verb, could_lead, clauses) {
            self.conjugate(verb, &mention, tense);
            self.enter(start, clause(Some(verb), false), clauses);
        } else {
            if is_agent_again && mention.form == Form::Who {
                *self.atom_mut(at) = Atom::Mention(Mention { form: Form::Themself, ..mention });
            }
            let has_aside = self.atom(at + 1).is_mark(PAUSES);
            let is_first = self.before(at).is_mark(STOPS)
                || (could_lead && has_aside && clauses.inner.is_none());
            if is_first || mention.form == Form::They {
                self.enter(start, clause((!has_aside).then_some(at + 1), false), clauses);
            }
        }
    }

    /// Begins a clause. One that is subordinate leaves the main one open.
    fn enter(&self, start: usize, clause: Clause, clauses: &mut Clauses) {
        let before = start.wrapping_sub(1);
        let is_subordinate = self.atom(before).word().is_some() && !self.is_in(before, &JOINERS);
        let outer = clauses.outer.or(clauses.inner).filter(|_| is_subordinate);
        *clauses = Clauses { inner: Some(clause), outer };
    }

    /// The "who" or "which" that stands for a mention. In "asks Tom who is there" it does not.
    fn relative_pronoun(&self, at: usize, mention: &Mention) -> Option<usize> {
        let has_comma = self.atom(at + 1).is_mark(",");
        let pronoun = at + 1 + usize::from(has_comma);
        let is_thing = mention.kind != WordKind::Actor;
        let fits = self.is_one_of(pronoun, if is_thing { &["which", "that"] } else { &["who"] });
        let is_told = self.is_in(at.wrapping_sub(1), &ASKING)
            || self.is_one_of(at.wrapping_sub(2), &["explains", "reveals", "whispers", "says"]);
        (fits && (has_comma || is_thing || !is_told)).then_some(pronoun)
    }

    fn is_subject_of(&self, at: usize, verb: usize, could_lead: bool, clauses: &Clauses) -> bool {
        let is_plain_verb = self.is_plainly_verb(verb);
        if could_lead {
            // "gives Tom and Ann flowers", "finds Tom towels"
            let could_be_object = clauses.inner.is_some()
                && (self.is_in(at.wrapping_sub(1), &REPORTING)
                    || (self.before(at).is_word("and") && self.is_slot(at.wrapping_sub(2))));
            return is_plain_verb
                || !could_be_object
                || self.entry(verb).is_intransitive() && !self.entry(verb).is_concrete();
        }
        self.is_finite[verb]
            || is_plain_verb && (self.follows_opening_phrase(at) || self.follows_noun(at))
    }

    fn could_begin_clause(&self, at: usize) -> bool {
        if self.is_exception(at.wrapping_sub(1)) {
            return false;
        }
        let from = (at.saturating_sub(3)..at).rev();
        let mut earlier = from.skip_while(|&at| is_adverb(self.word(at)));
        earlier.next().is_none_or(|at| {
            let atom = self.atom(at);
            atom.is_mark(STOPS)
                || atom.is_mark(PAUSES)
                || atom.is_mark("…)[")
                || matches!(atom, Atom::Quote { .. })
                || [&JOINERS, &SUBORDINATORS, &REPORTING].iter().any(|list| self.is_in(at, list))
        }) || self.is_one_of(at.wrapping_sub(1), &["then", "now", "once"])
            // "how well {subject} sleeps"
            || self.is_one_of(at.wrapping_sub(2), &["how", "however"]) && !self.is_in(at - 1, &PREPOSITIONS)
    }

    /// "Later that night {subject} wakes": there has been no verb yet, and no preposition claims it.
    fn follows_opening_phrase(&self, at: usize) -> bool {
        let is_part =
            |at: usize| matches!(self.atom(at), Atom::Word(_) | Atom::Mention(_) | Atom::Boundary);
        let mut phrase = (0..at).rev().take(12).take_while(|&at| is_part(at));
        let is_verb = |at: usize| {
            self.is_plainly_verb(at) || (self.could_be_verb(at) && self.is_slot(at.wrapping_sub(1)))
        };
        let before = at.wrapping_sub(1);
        !self.is_in(before, &PREPOSITIONS)
            && !self.is_exception(before)
            && !is_participle(self.word(before))
            && !is_gerund(self.word(before))
            && !matches!(self.before(at), Atom::Exact(_))
            && !phrase.any(|at| is_verb(at) && !self.is_determiner(at.wrapping_sub(1)))
    }

    /// "the cup {object} offers": a relative clause with no "that".
    fn follows_noun(&self, at: usize) -> bool {
        let [noun, before, earlier] = [1, 2, 3].map(|back| at.wrapping_sub(back));
        let is_determined = self.is_determiner(before)
            || (is_adjective(self.word(before)) && self.is_determiner(earlier));
        let is_noun = self.atom(noun).word().is_some()
            && !self.is_in(noun, &PREPOSITIONS)
            && !self.is_in(noun, &PARTICLES)
            && (self.is_determiner(before) || !is_gerund(self.word(noun)));
        (is_noun && is_determined)
            || self.is_one_of(noun, &["all", "everything", "anything", "something", "nothing"])
    }

    /// Whether what begins here could be the subject of another clause.
    fn could_be_subject(&self, at: usize) -> bool {
        let word = self.word(at);
        self.is_slot(at)
            || is_determiner(word)
            || PRONOUNS.has(word)
            || word.starts_with(char::is_uppercase)
            || self.is_bare_subject(at)
    }

    /// Looks for another verb with the same subject, after a conjunction or a comma.
    fn carry_on(&mut self, at: usize, clauses: &mut Clauses) {
        let is_pause = self.atom(at).is_mark(PAUSES) || self.atom(at).is_mark(")");
        let Some(clause) = &mut clauses.inner else { return };
        clause.is_interrupted &= !is_pause;
        let is_joiner = self.is_in(at, &JOINERS);
        if (is_pause || is_joiner) && !clause.is_interrupted && self.join_verb(at, clauses) {
            return;
        }
        let Some(clause) = &mut clauses.inner else { return };
        let is_list = self.is_one_of(at, &["and", "or"]) && !self.before(at).is_mark(PAUSES);
        let is_preposition =
            self.is_one_of(at, &["before", "after", "as", "than", "since", "until"]);
        let rest = || {
            (at + 2..at + 5)
                .take_while(|&it| self.atom(it).word().is_some() && !self.is_in(it, &JOINERS))
        };
        let has_own_verb = match (is_list, is_preposition) {
            (true, _) => rest().any(|it| self.is_plainly_verb(it) && !self.is_determiner(it - 1)),
            (_, true) => rest().any(|it| self.could_be_verb(it)),
            _ => true,
        };
        let breaks = is_pause || is_joiner || self.is_in(at, &SUBORDINATORS);
        clause.is_interrupted |= breaks && self.could_be_subject(at + 1) && has_own_verb;
        let is_own_relative = clause.is_relative && clause.verb.is_some_and(|verb| verb > at);
        clause.is_interrupted |= self.is_one_of(at, &["who", "which", "that"])
            && !is_own_relative
            && (!self.atom(at).is_word("that") || self.is_plainly_verb(at + 1));
    }

    /// Conjugates the word after a conjunction or a pause, if it is a verb, and says whether it was.
    fn join_verb(&mut self, joiner: usize, clauses: &mut Clauses) -> bool {
        let verb = self.past_adverbs(joiner + 1);
        let Some(inner) = clauses.inner.filter(|_| self.could_be_verb(verb)) else { return false };
        let is_inverted = self.is_slot(verb + 1)
            && self.clitic(verb + 1).is_none()
            && !self.is_determiner(verb + 1)
            && self.inverted_verb(verb + 1).is_some();
        if is_inverted || self.is_finite[verb] || self.given_agreement(verb).is_some() {
            return true;
        }
        let is_pause = self.atom(joiner).word().is_none();
        let awaits_verb = clauses.outer.unwrap_or(inner).verb.is_none();
        let verdict = match awaits_verb && is_pause && !self.is_slot(joiner - 1) {
            true => Verdict::Verb,
            false => self.noun_or_verb(joiner, verb),
        };
        let is_set_off = is_pause
            || self.before(joiner).is_mark(PAUSES)
            || (joiner..verb).any(|it| self.atom(it).is_word("then"));
        // "sees that Tom is tired and leaves" is more likely of the one who sees.
        let is_state = inner.verb.is_some_and(|it| is_auxiliary(self.word(it)));
        let resumes = is_set_off || (is_state && !inner.is_relative);
        let (clause, rival) = match clauses.outer {
            Some(outer) if resumes => (outer, Some(inner)),
            outer => (inner, outer),
        };
        let rival = rival.filter(|it| {
            !is_set_off && !inner.is_relative && it.subject.word != clause.subject.word
        });
        let done_by = |clause: Clause| {
            let plural = reconjugate(self.word(verb), Tense::Present, true).unwrap_or_default();
            Interpretation::Verb(clause.subject.word, plural)
        };
        let readings = match verdict {
            Verdict::Noun => None,
            Verdict::LikelyNoun => Some([Interpretation::Noun, done_by(clause)]),
            Verdict::LikelyVerb => Some([done_by(clause), Interpretation::Noun]),
            Verdict::Verb => rival.map(|rival| [done_by(clause), done_by(rival)]),
        };
        if let Some(readings) = readings {
            self.note_ambiguity(verb, readings);
        }
        let is_verb = matches!(verdict, Verdict::Verb | Verdict::LikelyVerb);
        if is_verb {
            self.conjugate(verb, &clause.subject, clause.tense);
            let outer = clauses.outer.filter(|_| !resumes);
            let inner = Some(Clause { verb: Some(verb), is_interrupted: false, ..clause });
            *clauses = Clauses { inner, outer };
        }
        is_verb
    }

    /// A verb is conjugated once, and is then left alone.
    pub(super) fn conjugate(&mut self, at: usize, subject: &Mention, tense: Tense) {
        if std::mem::replace(&mut self.is_finite[at], true)
            || matches!(self.given_agreement(at), Some(None))
        {
            return;
        }
        let is_plural = subject.is_plural(self.program);
        let reclines = self.atom(at).is_word("lies")
            && self.is_one_of(at + 1, &["down", "awake", "asleep", "still", "back"]);
        let form = match self.atom(at) {
            _ if reclines && tense == Tense::Past => Some("lay".to_owned()),
            Atom::Verb(plain) => Some(conjugate(plain, tense, is_plural)),
            Atom::Word(word) => {
                // "Tom and Edith are" was written in the plural on purpose.
                let is_written_plural = subject.form != Form::They
                    && is_one_of(
                        &["are", "were", "have", "do", "aren't", "weren't", "haven't", "don't"],
                        &word.replace('’', "'"),
                    );
                let form = reconjugate(&word.to_lowercase(), tense, is_plural || is_written_plural);
                form.map(
                    |it| if word.starts_with(char::is_uppercase) { capitalised(&it) } else { it },
                )
            }
            _ => None,
        };
        if let Some(form) = form {
            *self.atom_mut(at) = Atom::Word(form);
        }
    }
}
