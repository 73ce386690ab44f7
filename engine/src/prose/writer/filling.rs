//! Runs a template's scripts, and fills a draft with the atoms that they come to.

use super::{Draft, Topic, Writer};
use crate::ids::ActorId;
use crate::numbers::{self, Precision};
use crate::perception::Grasp;
use crate::prose::atom::{self, Atom};
use crate::prose::naming::Mention;
use crate::script::{Context, EventAccess, Machine, Scratch, Shown};
use crate::template::{Form, Piece, Slot, Template};
use crate::value::{Failure, Value};
use crate::world::{Label, Type, WordKind};

/// Gossip about gossip is followed this far, and is then "something".
const MAX_CLAUSES: usize = 8;

impl Writer<'_> {
    pub(super) fn pieces(&mut self, draft: &mut Draft<'_>, template: &Template) {
        for piece in template {
            match piece {
                Piece::Text(text) => self.text(draft, text),
                Piece::Exact(text) => draft.atoms.push(Atom::Exact(text.to_string())),
                Piece::Style(style) => draft.atoms.push(Atom::Style(*style)),
                Piece::Value(slot, form, capital) => self.value(draft, slot, *form, *capital),
                Piece::TextTrait(owner, id) => match self.run(draft, owner) {
                    Shown::Value(owner) => self.text_trait(draft, owner, *id),
                    _ => draft.atoms.push(Atom::Boundary),
                },
                Piece::Variants(id, branches) => {
                    let variants = self.variants.as_mut().filter(|_| !draft.is_brief);
                    let pick = variants.map_or(0, |it| it.pick(*id, branches.len(), self.dice));
                    self.branch(draft, branches.get(pick));
                }
                // In brief, an aside is left out and a graded word is the middle one.
                Piece::Condition(slot, only)
                    if draft.is_brief && !slot.is_steady && only.len() == 1 =>
                {
                    self.branch(draft, None);
                }
                Piece::Condition(slot, branches) => {
                    let holds = self.run(draft, slot) == Shown::Value(true.into());
                    self.branch(draft, branches.get(usize::from(!holds)));
                }
                Piece::Graded(slot, branches) => {
                    let is_known = slot.is_steady || !draft.is_brief;
                    let amount = if is_known { self.amount(draft, slot) } else { None };
                    let is_unfinished = (self.program.verbs.get(draft.sentence.verb.index()))
                        .is_some_and(|verb| draft.sentence.words.len() < verb.sockets.len());
                    match amount {
                        None if is_known && is_unfinished => {
                            self.word(draft, Value::None, WordKind::Quantifier, |blank| blank);
                        }
                        _ => {
                            let (amount, precision) =
                                (amount.unwrap_or(0.0), self.program.precision());
                            self.branch(
                                draft,
                                branches.get(grade(amount, branches.len(), precision)),
                            );
                        }
                    }
                }
                Piece::Agreeing(slot, branches) => {
                    let (form, subject) = self.agreement(draft, slot);
                    draft.atoms.push(Atom::Agreement(subject));
                    let form = form.min(branches.len() - 1);
                    self.branch(draft, branches.get(form));
                }
            }
        }
    }

    fn branch(&mut self, draft: &mut Draft<'_>, branch: Option<&Template>) {
        draft.atoms.push(Atom::Boundary);
        if let Some(branch) = branch {
            self.pieces(draft, branch);
            draft.atoms.push(Atom::Boundary);
        }
    }

    fn text(&self, draft: &mut Draft<'_>, text: &str) {
        if !self.is_english() {
            return draft.atoms.extend(atom::split(text));
        }
        let mut atoms = atom::split(text).peekable();
        while let Some(atom) = atoms.next() {
            draft.quotes.push(&mut draft.atoms, atom, atoms.peek());
        }
    }

    fn run(&mut self, draft: &mut Draft<'_>, slot: &Slot) -> Shown {
        if !slot.is_steady {
            draft.unsteady_at.get_or_insert(draft.atoms.len());
        }
        let mut scratch = Scratch::default();
        scratch.draft = draft.sentence.clone();
        if let Topic::Event(event) = draft.topic {
            scratch.event_access = EventAccess::Of(event, draft.grasp);
        }
        let mut machine = Machine::new(self.program, self.state, &mut scratch, draft.dice);
        machine.bind(Context::Me, self.reader.unwrap_or(ActorId::FATE));
        machine.bind(Context::Candidate, draft.owner);
        match draft.topic {
            Topic::Event(event) => machine.bind(Context::This, event),
            Topic::Plan(_) => machine.bind(Context::This, Value::Draft),
        }
        let outcome = machine.run(&slot.script);
        draft.dice = machine.dice;
        if outcome == Err(Failure::TooMuchWork) {
            self.limit_reached = Some(Failure::TooMuchWork);
        }
        machine.show(outcome)
    }

    fn amount(&mut self, draft: &mut Draft<'_>, slot: &Slot) -> Option<f32> {
        match self.run(draft, slot) {
            Shown::Value(Value::Quantifier(it)) => Some(self.program.world().quantifiers[it].value),
            Shown::Value(value) => value.number().ok(),
            _ => None,
        }
    }

    /// 0 for the singular, 1 for the plural and 2 for the reader, going by how it was last named.
    /// A brief sentence takes the singular, and is conjugated afterwards for the subject given.
    fn agreement(&mut self, draft: &mut Draft<'_>, slot: &Slot) -> (usize, Option<Mention>) {
        let word = match self.run(draft, slot) {
            Shown::List(words) if words.len() == 1 => words[0],
            Shown::List(_) => return (1, None),
            Shown::Value(word) => word,
            _ => return (0, None),
        };
        let mention = self.mention(draft, word, WordKind::Actor);
        let last_form = draft.atoms.iter().rev().take(64).find_map(|atom| match atom {
            Atom::Mention(it) if it.word == word && matches!(it.form, Form::Who | Form::They) => {
                Some(it.form)
            }
            _ => None,
        });
        let mention = Mention { form: last_form.unwrap_or(Form::Who), ..mention };
        if draft.is_brief {
            return (0, Some(Mention { is_subject: slot.is_subject, ..mention }));
        }
        (usize::from(mention.is_reader) + usize::from(mention.is_plural(self.program)), None)
    }

    fn value(&mut self, draft: &mut Draft<'_>, slot: &Slot, form: Form, capital: bool) {
        let as_written = |it| Mention { form, capital, is_subject: slot.is_subject, ..it };
        match (self.run(draft, slot), slot.gives) {
            (Shown::Text(text), _) => draft.atoms.extend([Atom::Boundary, Atom::Computed(text)]),
            (Shown::Value(Value::Number(number)), _) => {
                draft.atoms.push(Atom::Computed(numbers::to_text(number)));
            }
            (Shown::List(words), Type::List(kind)) => self.list(draft, &words, kind),
            (shown, gives) => {
                let word = if let Shown::Value(word) = shown { word } else { Value::None };
                match gives.word_kind() {
                    Some(kind) => self.word(draft, word, kind, as_written),
                    None => draft.atoms.push(Atom::Boundary),
                }
            }
        }
    }

    fn list(&mut self, draft: &mut Draft<'_>, words: &[Value], kind: WordKind) {
        let and = format!(" {} ", self.program.world().presentation.label(Label::And));
        for (position, &word) in words.iter().enumerate() {
            let ends_list = position > 0 && position + 1 == words.len();
            if position > 0 {
                draft.atoms.push(Atom::Exact(if ends_list { and.clone() } else { ", ".into() }));
            }
            self.word(draft, word, kind, |mention| Mention { ends_list, ..mention });
        }
    }

    pub(super) fn word(
        &mut self,
        draft: &mut Draft<'_>,
        word: Value,
        kind: WordKind,
        adjust: impl Fn(Mention) -> Mention,
    ) {
        let mention = adjust(self.mention(draft, word, kind));
        let is_clause = mention.word.event().is_ok() && !mention.form.is_pronoun();
        let atom = match mention.word {
            _ if is_clause && self.clauses.len() == MAX_CLAUSES => {
                self.limit_reached = Some(Failure::TooManyClauses);
                Atom::Mention(Mention { word: Value::None, ..mention })
            }
            Value::Event(event) if is_clause => {
                self.clauses.push(event);
                let outer = if let Topic::Event(outer) = draft.topic { Some(outer) } else { None };
                let (grasp, in_speech) = (self.readable(event, outer), draft.is_in_speech());
                let speaker = self.speaker(draft, event);
                let inner = Draft { grasp, in_speech, speaker, ..self.draft(Topic::Event(event)) };
                Atom::Computed(self.clause(inner).to_string())
            }
            _ if kind == WordKind::Event => Atom::Mention(Mention { word: Value::None, ..mention }),
            _ => Atom::Mention(mention),
        };
        draft.atoms.push(atom);
    }

    pub(super) fn mention(&self, draft: &Draft<'_>, word: Value, kind: WordKind) -> Mention {
        let is_veiled = match draft.grasp {
            Grasp::Whole => false,
            _ if word == draft.sentence.subject.into() => true,
            Grasp::Anonymous => false,
            Grasp::Vague => kind != WordKind::Stage && draft.sentence.words.contains(&word),
        };
        let word = if is_veiled || self.veiled.contains(&word) { Value::None } else { word };
        let is_reader = !draft.is_in_speech() && self.reader.is_some_and(|it| word == it.into());
        let form = Form::Who;
        Mention { word, kind, form, is_reader, capital: false, is_subject: false, ends_list: false }
    }
}

/// Which of some equal bands from -1 to 1 a number lies in. A boundary belongs to the band below it.
fn grade(amount: f32, bands: usize, precision: Precision) -> usize {
    let width = 2.0 * (1.0 / bands as f32);
    let floors = std::iter::successors(Some(1.0 - width), |floor| Some(floor - width));
    (0..bands)
        .rev()
        .zip(floors)
        .find(|&(_, floor)| precision.exceeds(amount, floor))
        .map_or(0, |(band, _)| band)
}
