//! Writes one Event or Plan for one reader, from its Verb's template or a default.

mod accounts;
mod filling;
mod voices;

use super::atom::Atom;
use super::inflection::Tense;
use super::naming::Mention;
use super::quotes::Quotes;
use super::{Ambiguity, Prose, Variants, english, verb_names};
use crate::grammar::capitalised;
use crate::ids::{ActorId, EventId};
use crate::luck::Dice;
use crate::perception::Grasp;
use crate::program::Program;
use crate::state::{Sentence, State};
use crate::template::{Form, Template};
use crate::value::{Failure, Value};
use crate::world::{Label, WordKind, Wording};

/// What a text is about.
#[derive(Clone, Copy)]
pub(crate) enum Topic<'m> {
    Event(EventId),
    /// Its later words may be missing.
    Plan(&'m Sentence),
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
    /// Whether to leave out where and when the deed that it is about was done.
    pub omits_setting: bool,
    /// With none, the first variant always comes.
    pub variants: Option<&'w mut Variants>,
    /// The Events that the text has told as clauses.
    pub clauses: Vec<EventId>,
    /// A limit that the text has run into.
    pub limit_reached: Option<Failure>,
    /// How many text Traits it has filled in as templates.
    trait_templates: usize,
    /// The words of the last text that English could read in two ways.
    pub ambiguities: Vec<Ambiguity>,
}

/// The state of filling in one template.
struct Draft<'d> {
    topic: Topic<'d>,
    sentence: &'d Sentence,
    grasp: Grasp,
    atoms: Vec<Atom>,
    dice: Dice,
    /// The whole of it is part of a speech.
    in_speech: bool,
    /// Who gives it, if it is an account inside another text.
    speaker: Option<accounts::Speaker>,
    /// Whose text Trait is being filled in, if any.
    owner: Value,
    quotes: Quotes,
    /// Leave out whatever depends on the story's current state.
    is_brief: bool,
    /// The position of the first atom that depends on the story's current state.
    unsteady_at: Option<usize>,
}

impl Draft<'_> {
    fn is_in_speech(&self) -> bool {
        self.in_speech || self.quotes.is_open()
    }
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
            omits_setting: false,
            variants: None,
            clauses: Vec::new(),
            limit_reached: None,
            trait_templates: 0,
            ambiguities: Vec::new(),
        }
    }

    /// Tells a deed in one of its Verb's wordings, or in what stands in for a blank one.
    pub fn write<'m>(&mut self, topic: Topic<'m>, wording: Wording) -> Prose
    where
        'w: 'm,
    {
        let mut draft = self.draft(topic);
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
                let label =
                    if self.program.uses_belief() { Label::Hearsay } else { Label::HeardOf };
                self.labelled(&mut draft, label, |writer, draft| {
                    let clause = writer.clause(writer.draft(topic));
                    draft.atoms.push(Atom::Computed(clause.to_string()));
                })
            }
        }
        self.finish(draft, tense, true)
    }

    /// Fills a template that tells of no deed: an Ending's, or with its owner, a text Trait's.
    pub fn write_alone(&mut self, owner: Value, template: &Template) -> Prose {
        let no_deed = Sentence::default();
        let mut draft = Draft { owner, ..self.draft(Topic::Plan(&no_deed)) };
        self.pieces(&mut draft, template);
        self.finish(draft, Tense::Present, true)
    }

    /// A deed in a few words, with no full stop: "Victor threatens Tom".
    pub fn summary(&mut self, sentence: &Sentence) -> Prose {
        let mut draft = self.draft(Topic::Plan(sentence));
        self.brief(&mut draft);
        self.finish(draft, Tense::Present, true)
    }

    fn draft<'d>(&self, topic: Topic<'d>) -> Draft<'d>
    where
        'w: 'd,
    {
        let sentence = match topic {
            Topic::Event(event) => &self.state.history[event].sentence,
            Topic::Plan(sentence) => sentence,
        };
        let (atoms, dice) = (Vec::new(), self.dice);
        let grasp = match topic {
            Topic::Event(event) => self.grasp.unwrap_or(self.readable(event, None)),
            Topic::Plan(_) => Grasp::Whole,
        };
        Draft {
            topic,
            sentence,
            grasp,
            atoms,
            dice,
            in_speech: false,
            speaker: None,
            owner: Value::None,
            quotes: Quotes::default(),
            is_brief: false,
            unsteady_at: None,
        }
    }

    fn readable(&self, event: EventId, at_hand: Option<EventId>) -> Grasp {
        self.state.history.readable(event, self.reader.unwrap_or(ActorId::FATE), at_hand)
    }

    fn template(&self, draft: &Draft<'_>, wording: Wording) -> Option<&'w Template> {
        let template = self.program.templates[draft.sentence.verb()?][wording as usize].as_ref();
        self.voice(draft).filter(|_| wording == Wording::Text).or(template)
    }

    fn is_english(&self) -> bool {
        self.program.world().presentation.english
    }

    fn finish(
        &mut self,
        Draft { mut atoms, .. }: Draft<'_>,
        tense: Tense,
        is_whole: bool,
    ) -> Prose {
        if self.is_english() {
            self.ambiguities = english::apply(self.program, &mut atoms, tense, is_whole);
        }
        if tense == Tense::Command {
            // A command has no subject, and begins with its verb.
            atoms.drain(..=atoms.iter().position(|it| !it.is_blank()).unwrap_or(0));
            atoms.retain(|it| !matches!(it, Atom::Exact(colon) if colon == ": "));
            if let Some(Atom::Word(verb) | Atom::Verb(verb) | Atom::Computed(verb)) =
                atoms.iter_mut().find(|it| !it.is_blank())
            {
                *verb = capitalised(verb);
            }
        }
        Prose::from_atoms(self.program, &atoms)
    }

    fn clause(&mut self, mut draft: Draft<'_>) -> Prose {
        if let Some(account) = self.account_in(&draft) {
            return self.account(draft, &account);
        }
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
        draft.is_brief = true;
        if let Some(text) = self.template(draft, Wording::Text).filter(|_| self.is_english()) {
            self.pieces(draft, text);
        }
        draft.atoms.truncate(english::first_sentence(&draft.atoms));
        draft.quotes = Quotes::default();
        let mut solid = draft.atoms.iter().skip_while(|it| it.is_blank());
        let is_fit = matches!(solid.next(), Some(Atom::Mention(it)) if it.is_subject && it.form == Form::Who)
            && english::begins_with_action(solid.clone())
            && !solid.any(|it| matches!(it, Atom::Quote { .. }))
            && draft.unsteady_at.is_none_or(|at| at > draft.atoms.len());
        if !is_fit {
            draft.atoms.clear();
            self.plain(draft);
        }
    }

    /// The Subject, the Verb's name and its words: "Nora accuses Tom (the letter)".
    fn plain(&mut self, draft: &mut Draft<'_>) {
        let verb = self.program.verb(draft.sentence.verb);
        let subject = self.mention(draft, draft.sentence.subject.into(), WordKind::Actor);
        let (head, tail) = verb.name.split_at(verb.name.find(' ').unwrap_or(verb.name.len()));
        let head = if self.is_english() { verb_names::plain_verb(head) } else { head.into() };
        let is_verb = !self.is_english() || verb_names::begins_with_verb(&verb.name);
        // The first word follows the name only where English allows it: "makes excuses (Tom)".
        let has_person = verb.sockets.first().is_some_and(|it| it.kind() == WordKind::Actor);
        let preposition =
            verb_names::preposition_after(&verb.name).filter(|_| has_person && self.is_english());
        let tail = preposition.unwrap_or(tail);
        let unbracketed = usize::from(
            !self.is_english() || preposition.is_some() || verb_names::takes_object(&verb.name),
        );
        draft.atoms.extend([
            Atom::Mention(Mention { is_subject: true, ..subject }),
            if is_verb { Atom::Mark(' ') } else { Atom::Exact(": ".into()) },
            if is_verb { Atom::Verb(head) } else { Atom::Computed(head) },
            Atom::Exact(tail.into()),
        ]);
        // The brackets hold only words that have been chosen.
        let listed = verb.sockets.len().min(draft.sentence.words.len().max(unbracketed));
        for (position, socket) in verb.sockets[..listed].iter().enumerate() {
            let lead = [" ", " ("].get(position + 1 - unbracketed).unwrap_or(&", ");
            draft.atoms.push(Atom::Exact((*lead).into()));
            self.word(draft, draft.sentence.word(position), socket.kind(), |mention| mention);
        }
        draft.atoms.extend((listed > unbracketed).then(|| Atom::Exact(")".into())));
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
        let stage = match draft.topic {
            Topic::Event(event) => self.state.history[event].stage,
            Topic::Plan(sentence) => self.program.venue(&self.state.facts, sentence),
        };
        self.word(draft, stage.into(), WordKind::Stage, |mention| mention);
    }
}
