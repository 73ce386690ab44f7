//! What someone or something is called, in each form that a sentence may need.

use std::borrow::Cow;

use super::lexicon::{PARTICLES, PREPOSITIONS, SURFACES, is_determiner};
use crate::ids::StageId;
use crate::program::Program;
use crate::template::Form;
use crate::value::Value;
use crate::world::{Label, Pronouns, WordKind};

/// A reference to someone or something in a text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mention {
    /// None if it is missing, not yet chosen, or unknown to the reader.
    pub word: Value,
    pub kind: WordKind,
    pub form: Form,
    pub capital: bool,
    pub is_reader: bool,
    /// It was written as the deed's Subject.
    pub is_subject: bool,
    /// It ends a list of several.
    pub ends_list: bool,
}

impl Mention {
    /// Whether a verb after it goes as with "they".
    pub fn is_plural(&self, program: &Program) -> bool {
        let is_pronoun = self.form.is_pronoun();
        match self.word {
            _ if self.ends_list || self.is_addressed() => true,
            Value::Prop(prop) => program.world().props[prop].plural,
            Value::Actor(actor) => is_pronoun && program.actor(actor).pronouns.is_plural(),
            Value::None => is_pronoun && self.kind == WordKind::Actor,
            _ => false,
        }
    }

    /// Whether it comes out as "you", in some form.
    pub fn is_addressed(&self) -> bool {
        self.is_reader && !matches!(self.form, Form::Name | Form::Noun)
    }

    pub fn spelling<'p>(&self, program: &'p Program) -> Cow<'p, str> {
        let label = |label| program.world().presentation.label(label).into();
        match self.form {
            Form::Who if self.is_reader && self.is_subject => label(Label::You),
            Form::They if self.is_reader => label(Label::You),
            Form::Who | Form::Them if self.is_reader => label(Label::YouAsObject),
            Form::Their if self.is_reader => label(Label::Your),
            Form::Theirs if self.is_reader => label(Label::Yours),
            Form::Themself if self.is_reader => label(Label::Yourself),
            _ if self.form.is_pronoun() && !self.has_pronouns(program) => {
                Self { form: Form::Who, ..*self }.spelling(program)
            }
            Form::They => self.pronouns(program)[0].into(),
            Form::Them => self.pronouns(program)[1].into(),
            Form::Their => self.pronouns(program)[2].into(),
            Form::Theirs => self.pronouns(program)[3].into(),
            Form::Themself => self.pronouns(program)[4].into(),
            _ if self.word == Value::None => label(match self.kind {
                WordKind::Actor => Label::Someone,
                WordKind::Stage => Label::Somewhere,
                WordKind::Quantifier => Label::SomeAmount,
                _ => Label::Something,
            }),
            Form::Name => program.name(self.word),
            Form::Noun => without_article(&called(program, self.word)).to_owned().into(),
            Form::Who => called(program, self.word),
        }
    }

    /// In another language, only an Actor whose pronouns are written out has any.
    fn has_pronouns(&self, program: &Program) -> bool {
        let is_own = |actor| matches!(program.actor(actor).pronouns, Pronouns::Own(_));
        program.world().presentation.is_in_english() || self.word.actor().is_ok_and(is_own)
    }

    fn pronouns<'p>(&self, program: &'p Program) -> [&'p str; 5] {
        let pronouns = match self.word {
            Value::Actor(actor) => &program.actor(actor).pronouns,
            Value::Prop(prop) if program.world().props[prop].plural => {
                return ["they", "them", "their", "theirs", "themselves"];
            }
            _ if self.kind == WordKind::Actor => &Pronouns::They,
            _ => &Pronouns::It,
        };
        pronouns.forms()
    }
}

/// What prose calls a word: "Tom", "the letter", "bold".
pub fn called(program: &Program, word: Value) -> Cow<'_, str> {
    let (name, english) = (program.name(word), program.world().presentation.english);
    let own = match word {
        Value::Prop(prop) => &program.world().props[prop].called,
        Value::Stage(StageId::NOWHERE) => {
            return program.world().presentation.label(Label::Nowhere).into();
        }
        Value::Stage(stage) => program.stage(stage).map_or("", |stage| &stage.called),
        Value::Trait(_) if english => {
            return name.rsplit('_').next().unwrap_or_default().to_lowercase().into();
        }
        _ => return name,
    };
    let first = name.split(' ').next().unwrap_or_default();
    // "8-day clock" begins as a common noun does, and "221B" does not.
    let is_measure = first.contains('-')
        && first.starts_with(char::is_numeric)
        && first.ends_with(char::is_lowercase);
    let is_bare = (first.starts_with(char::is_lowercase) || is_measure)
        && !is_determiner(first)
        && !first.contains(['\'', '’'])
        && without_number(&name).is_none();
    match own {
        "" if english && is_bare => format!("the {name}").into(),
        "" => name,
        own => own.into(),
    }
}

/// "cabin" for "cabin 2" or "cabin B". Such a name takes no article, but "the will of 1911" does.
fn without_number(name: &str) -> Option<&str> {
    let (noun, number) = name.rsplit_once(' ')?;
    let is_letter = number.len() == 1 && number.starts_with(char::is_uppercase);
    let is_number = is_letter || number.trim_start_matches('#').starts_with(char::is_numeric);
    (is_number && !noun.split(' ').skip(1).any(|word| PREPOSITIONS.has(word))).then_some(noun)
}

/// The word that English usually puts before a place: "in", "on" for a deck, none for "upstairs".
pub(super) fn usual_preposition(place: &str) -> &'static str {
    let noun = without_number(place).map_or(place.into(), str::to_lowercase);
    let head = noun.split(" of ").next().and_then(|it| it.rsplit(' ').next()).unwrap_or_default();
    match place {
        _ if PARTICLES.has(place) || place == "nowhere" => "",
        _ if SURFACES.has(head) => "on",
        _ => "in",
    }
}

/// Where someone on a Stage is: "in the hall", "on the deck", "upstairs", or as the author says.
pub fn located(program: &Program, stage: StageId) -> String {
    let name = called(program, stage.into());
    let presentation = &program.world().presentation;
    match program.stage(stage).map_or("", |it| it.being_there.trim()) {
        "" if !presentation.is_in_english() => {
            match presentation.labels.get(Label::InPlace.key()) {
                Some(label) => label.replace("{}", &name),
                None => name.into(),
            }
        }
        "" => format!("{} {name}", usual_preposition(&name)).trim_start().into(),
        own => own.into(),
    }
}

/// A label with a Stage in its `{}`, and in English the Stage's own preposition for an "in" before that.
pub(crate) fn fill_place(program: &Program, label: Label, stage: StageId) -> String {
    let presentation = &program.world().presentation;
    match presentation.label(label).split_once(" in {}").filter(|_| presentation.english) {
        Some((before, after)) => format!("{before} {}{after}", located(program, stage)),
        None => presentation.fill(label, &called(program, stage.into())),
    }
}

fn without_article(name: &str) -> &str {
    let is_article = |word: &str| matches!(&*word.to_lowercase(), "the" | "a" | "an" | "some");
    name.split_once(' ').filter(|(first, _)| is_article(first)).map_or(name, |(_, rest)| rest)
}
