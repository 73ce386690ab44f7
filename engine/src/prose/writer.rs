//! Runs a template's scripts for one deed and one reader.

use super::atom::{self, Atom};
use super::inflection::Tense;
use super::naming::{Form, Mention};
use super::template::{Piece, Slot};
use super::{Prose, Template, Variants, capitalised, english};
use crate::ids::{ActorId, EventId};
use crate::luck::Dice;
use crate::perception::Grasp;
use crate::program::Program;
use crate::record::Record;
use crate::script::{Context, Insight, Machine, Scratch, Shown, Value};
use crate::state::{Deed, State};
use crate::world::{Label, Type, WordKind, Wording};

/// Gossip about gossip is followed this far, and is then "something".
const MAX_CLAUSES: usize = 8;

/// What a text is about.
#[derive(Clone, Copy)]
pub(crate) enum Matter<'m> {
    Event(EventId),
    /// Its later words may be missing.
    Plan(&'m Deed),
}

pub(crate) struct Writer<'w> {
    pub program: &'w Program,
    pub state: &'w State,
    pub dice: Dice,
    pub reader: Option<ActorId>,
    /// Words to leave unnamed.
    pub veiled: Vec<Value>,
    /// How much of the Event to tell, where that is not what the reader knows of it.
    pub grasp: Option<Grasp>,
    /// With none, the first variant always comes.
    pub variants: Option<&'w mut Variants>,
    /// The Events that the text has told as clauses.
    pub clauses: Vec<EventId>,
}

/// One template on its way to being atoms.
struct Draft<'d> {
    matter: Matter<'d>,
    deed: &'d Deed,
    grasp: Grasp,
    atoms: Vec<Atom>,
    dice: Dice,
    in_speech: bool,
    /// Only what holds at any time is wanted.
    is_brief: bool,
    /// Where the first thing stands that does not hold at any time.
    unsteady_at: Option<usize>,
}

impl<'w> Writer<'w> {
    pub fn new(
        program: &'w Program,
        state: &'w State,
        dice: Dice,
        reader: Option<ActorId>,
    ) -> Self {
        Self {
            program,
            state,
            dice,
            reader,
            veiled: Vec::new(),
            grasp: None,
            variants: None,
            clauses: Vec::new(),
        }
    }

    /// Tells a deed in one of its Verb's wordings, or in what stands in for a blank one.
    pub fn write<'m>(&mut self, matter: Matter<'m>, wording: Wording) -> Prose
    where
        'w: 'm,
    {
        let mut draft = self.draft(matter);
        let mut tense = Tense::Present;
        let is_untellable = wording == Wording::HeardOf && draft.grasp == Grasp::Vague;
        match (self.template(&draft, wording).filter(|_| !is_untellable), wording) {
            (_, Wording::Clause) => return self.clause(draft),
            (Some(template), _) => self.pieces(&mut draft, template),
            (None, Wording::Text) => {
                self.plain(&mut draft);
                draft.atoms.push(Atom::Mark('.'));
            }
            (None, Wording::Menu) => {
                self.brief(&mut draft);
                tense = Tense::Command;
            }
            (None, Wording::HalfPerceived) => {
                self.labelled(&mut draft, Label::HalfPerceived, Self::place);
            }
            (None, Wording::HeardOf) => {
                self.labelled(&mut draft, Label::HeardOf, |writer, draft| {
                    let clause = writer.clause(writer.draft(matter));
                    draft.atoms.push(Atom::Given(clause.to_string()));
                })
            }
        }
        self.finish(draft, tense, true)
    }

    /// A deed in a few words, with no full stop: "Victor threatens Tom".
    pub fn summary(&mut self, deed: &Deed) -> Prose {
        let mut draft = self.draft(Matter::Plan(deed));
        self.brief(&mut draft);
        self.finish(draft, Tense::Present, true)
    }

    fn draft<'d>(&self, matter: Matter<'d>) -> Draft<'d>
    where
        'w: 'd,
    {
        let deed = match matter {
            Matter::Event(event) => &self.state.history[event].deed,
            Matter::Plan(deed) => deed,
        };
        let (atoms, dice) = (Vec::new(), self.dice);
        let grasp = match matter {
            Matter::Event(event) => self.grasp.unwrap_or(self.readable(event, None)),
            Matter::Plan(_) => Grasp::Whole,
        };
        Draft {
            matter,
            deed,
            grasp,
            atoms,
            dice,
            in_speech: false,
            is_brief: false,
            unsteady_at: None,
        }
    }

    fn readable(&self, event: EventId, at_hand: Option<EventId>) -> Grasp {
        self.state.history.readable(event, self.reader.unwrap_or(ActorId::FATE), at_hand)
    }

    fn template(&self, draft: &Draft<'_>, wording: Wording) -> Option<&'w Template> {
        self.program.templates[draft.deed.verb][wording as usize].as_ref()
    }

    fn is_english(&self) -> bool {
        self.program.world().presentation.english
    }

    fn finish(&self, Draft { mut atoms, .. }: Draft<'_>, tense: Tense, is_whole: bool) -> Prose {
        if self.is_english() {
            english::apply(self.program, &mut atoms, tense, is_whole);
        }
        if tense == Tense::Command {
            // A command has no subject, and begins with its verb.
            atoms.drain(..=atoms.iter().position(|it| !it.is_blank()).unwrap_or(0));
            if let Some(Atom::Word(verb) | Atom::Verb(verb)) =
                atoms.iter_mut().find(|it| !it.is_blank())
            {
                *verb = capitalised(verb);
            }
        }
        Prose::from_atoms(self.program, &atoms)
    }

    fn clause(&mut self, mut draft: Draft<'_>) -> Prose {
        if draft.grasp == Grasp::Vague {
            self.labelled(&mut draft, Label::HalfKnown, Self::place);
            return self.finish(draft, Tense::Present, false);
        }
        let template = self.template(&draft, Wording::Clause);
        match template {
            Some(template) => self.pieces(&mut draft, template),
            None => self.brief(&mut draft),
        }
        self.finish(draft, if template.is_some() { Tense::Present } else { Tense::Past }, false)
    }

    /// The first sentence of the text, if it is "{subject} does…" and would be true at any time.
    /// Otherwise the plain sentence.
    fn brief(&mut self, draft: &mut Draft<'_>) {
        let in_speech = draft.in_speech;
        draft.is_brief = true;
        if let Some(text) = self.template(draft, Wording::Text).filter(|_| self.is_english()) {
            self.pieces(draft, text);
        }
        draft.atoms.truncate(english::first_sentence(&draft.atoms));
        let mut solid = draft.atoms.iter().filter(|it| !it.is_blank());
        let is_fit = matches!(solid.next(), Some(Atom::Mention(it)) if it.is_subject && it.form == Form::Who)
            && solid.next().and_then(Atom::word).is_some_and(english::could_follow_subject)
            && !solid.any(|it| matches!(it, Atom::Quote { .. }))
            && draft.unsteady_at.is_none_or(|at| at > draft.atoms.len());
        if !is_fit {
            draft.atoms.clear();
            draft.in_speech = in_speech;
            self.plain(draft);
        }
    }

    /// The Subject, the Verb's name and its words: "Nora accuses Tom (the letter)".
    fn plain(&mut self, draft: &mut Draft<'_>) {
        let verb = self.program.verb(draft.deed.verb);
        let subject = self.mention(draft, draft.deed.subject.into(), WordKind::Actor);
        let (head, tail) = verb.name.split_at(verb.name.find(' ').unwrap_or(verb.name.len()));
        let head = if self.is_english() { head.to_lowercase() } else { head.into() };
        draft.atoms.extend([
            Atom::Mention(Mention { is_subject: true, ..subject }),
            Atom::Mark(' '),
            Atom::Verb(head),
            Atom::Exact(tail.into()),
        ]);
        for (position, socket) in verb.sockets.iter().enumerate() {
            let lead = [" ", " ("].get(position).unwrap_or(&", ");
            draft.atoms.push(Atom::Exact((*lead).into()));
            self.word(draft, draft.deed.word(position), socket.kind(), |mention| mention);
        }
        draft.atoms.extend((verb.sockets.len() > 1).then(|| Atom::Exact(")".into())));
    }

    /// A label, with something in place of its `{}`.
    fn labelled(
        &mut self,
        draft: &mut Draft<'_>,
        label: Label,
        fill: impl Fn(&mut Self, &mut Draft<'_>),
    ) {
        let text = self.program.world().presentation.label(label);
        for (position, words) in text.split("{}").enumerate() {
            if position > 0 {
                fill(self, draft);
            }
            draft.atoms.push(Atom::Exact(words.into()));
        }
    }

    fn place(&mut self, draft: &mut Draft<'_>) {
        let stage = match draft.matter {
            Matter::Event(event) => self.state.history[event].stage,
            Matter::Plan(deed) => self.program.venue(&self.state.facts, deed),
        };
        self.word(draft, stage.into(), WordKind::Stage, |mention| mention);
    }

    fn pieces(&mut self, draft: &mut Draft<'_>, template: &Template) {
        for piece in template {
            match piece {
                Piece::Text(text) => self.text(draft, text),
                Piece::Exact(text) => draft.atoms.push(Atom::Exact(text.to_string())),
                Piece::Style(style) => draft.atoms.push(Atom::Style(*style)),
                Piece::Value(slot, form, capital) => self.value(draft, slot, *form, *capital),
                Piece::Variants(id, branches) => {
                    let variants = self.variants.as_mut().filter(|_| !draft.is_brief);
                    let pick = variants.map_or(0, |it| it.deal(*id, branches.len(), self.dice));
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
                    let is_unfinished =
                        draft.deed.words.len() < self.program.verbs[draft.deed.verb].sockets.len();
                    match amount {
                        None if is_known && is_unfinished => {
                            self.word(draft, Value::None, WordKind::Quantifier, |blank| blank);
                        }
                        _ => self.branch(
                            draft,
                            branches.get(grade(amount.unwrap_or(0.0), branches.len())),
                        ),
                    }
                }
                Piece::Agreeing(slot, branches) => {
                    let form = self.agreement(draft, slot).min(branches.len() - 1);
                    self.branch(draft, branches.get(form));
                }
            }
        }
    }

    fn branch(&mut self, draft: &mut Draft<'_>, branch: Option<&Template>) {
        draft.atoms.push(Atom::Seam);
        if let Some(branch) = branch {
            self.pieces(draft, branch);
            draft.atoms.push(Atom::Seam);
        }
    }

    fn text(&self, draft: &mut Draft<'_>, text: &str) {
        for atom in atom::split(text) {
            draft.atoms.push(match atom {
                Atom::Mark(mark @ ('"' | '“' | '”')) if self.is_english() => {
                    draft.in_speech = mark == '“' || (mark == '"' && !draft.in_speech);
                    Atom::Quote { mark, opens: draft.in_speech }
                }
                _ => atom,
            });
        }
    }

    fn run(&self, draft: &mut Draft<'_>, slot: &Slot) -> Shown {
        if !slot.is_steady {
            draft.unsteady_at.get_or_insert(draft.atoms.len());
        }
        let (mut scratch, mut record) = (Scratch::default(), Record::default());
        scratch.draft = draft.deed.clone();
        if let Matter::Event(event) = draft.matter {
            scratch.insight = Insight::Of(event, draft.grasp);
        }
        let mut machine =
            Machine::new(self.program, self.state, &mut scratch, &mut record, draft.dice);
        machine.bind(Context::Me, self.reader.unwrap_or(ActorId::FATE));
        match draft.matter {
            Matter::Event(event) => machine.bind(Context::This, event),
            Matter::Plan(_) => machine.bind(Context::This, Value::Draft),
        }
        let outcome = machine.run(&slot.script);
        draft.dice = machine.dice;
        machine.show(outcome)
    }

    fn amount(&self, draft: &mut Draft<'_>, slot: &Slot) -> Option<f32> {
        match self.run(draft, slot) {
            Shown::Value(Value::Quantifier(it)) => Some(self.program.world().quantifiers[it].value),
            Shown::Value(value) => value.number().ok(),
            _ => None,
        }
    }

    /// 0 for the singular, 1 for the plural and 2 for the reader, going by how it was last named.
    fn agreement(&self, draft: &mut Draft<'_>, slot: &Slot) -> usize {
        let word = match self.run(draft, slot) {
            // A brief sentence is conjugated afterwards.
            _ if draft.is_brief => return 0,
            Shown::List(words) if words.len() == 1 => words[0],
            Shown::List(_) => return 1,
            Shown::Value(word) => word,
            _ => return 0,
        };
        let mention = self.mention(draft, word, WordKind::Actor);
        let last_form = draft.atoms.iter().rev().take(64).find_map(|atom| match atom {
            Atom::Mention(it) if it.word == word && matches!(it.form, Form::Who | Form::They) => {
                Some(it.form)
            }
            _ => None,
        });
        let mention = Mention { form: last_form.unwrap_or(Form::Who), ..mention };
        usize::from(mention.is_reader) + usize::from(mention.is_plural(self.program))
    }

    fn value(&mut self, draft: &mut Draft<'_>, slot: &Slot, form: Form, capital: bool) {
        let as_written = |it| Mention { form, capital, is_subject: slot.is_subject, ..it };
        match (self.run(draft, slot), slot.gives) {
            (Shown::Text(text), _) => draft.atoms.extend([Atom::Seam, Atom::Given(text)]),
            (Shown::Value(Value::Number(number)), _) => {
                let rounded = (f64::from(number) * 100.0).round() / 100.0 + 0.0;
                draft.atoms.push(Atom::Given(rounded.to_string()));
            }
            (Shown::List(words), Type::List(kind)) => self.list(draft, &words, kind),
            (shown, gives) => {
                let word = if let Shown::Value(word) = shown { word } else { Value::None };
                match gives.word_kind() {
                    Some(kind) => self.word(draft, word, kind, as_written),
                    None => draft.atoms.push(Atom::Seam),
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

    fn word(
        &mut self,
        draft: &mut Draft<'_>,
        word: Value,
        kind: WordKind,
        adjust: impl Fn(Mention) -> Mention,
    ) {
        let mention = adjust(self.mention(draft, word, kind));
        let atom = match mention.word {
            Value::Event(event)
                if self.clauses.len() < MAX_CLAUSES && !mention.form.is_pronoun() =>
            {
                self.clauses.push(event);
                let outer =
                    if let Matter::Event(outer) = draft.matter { Some(outer) } else { None };
                let (grasp, in_speech) = (self.readable(event, outer), draft.in_speech);
                let inner = Draft { grasp, in_speech, ..self.draft(Matter::Event(event)) };
                Atom::Given(self.clause(inner).to_string())
            }
            _ if kind == WordKind::Event => Atom::Mention(Mention { word: Value::None, ..mention }),
            _ => Atom::Mention(mention),
        };
        draft.atoms.push(atom);
    }

    fn mention(&self, draft: &Draft<'_>, word: Value, kind: WordKind) -> Mention {
        let is_veiled = match draft.grasp {
            Grasp::Whole => false,
            _ if word == draft.deed.subject.into() => true,
            Grasp::Anonymous => false,
            Grasp::Vague => kind != WordKind::Stage && draft.deed.words.contains(&word),
        };
        let word = if is_veiled || self.veiled.contains(&word) { Value::None } else { word };
        let is_reader = !draft.in_speech && self.reader.is_some_and(|it| word == it.into());
        let form = Form::Who;
        Mention { word, kind, form, is_reader, capital: false, is_subject: false, ends_list: false }
    }
}

/// Which of some equal bands from -1 to 1 a number lies in. A boundary belongs to the band below it.
fn grade(amount: f32, bands: usize) -> usize {
    let width = 2.0 * (1.0 / bands as f32);
    let floors = std::iter::successors(Some(1.0 - width), |floor| Some(floor - width));
    (0..bands).rev().zip(floors).find(|&(_, floor)| floor < amount).map_or(0, |(band, _)| band)
}
