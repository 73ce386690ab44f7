//! Describes a story's values, changes and effects, with pronouns for one Actor.

use greenroom_engine::clock::Minute;
use greenroom_engine::grammar::quoted;
use greenroom_engine::ids::{ActorId, EventId, OptionId, RoleId, ScriptId, StageId};
use greenroom_engine::prose::{called, located};
use greenroom_engine::script::{Run, Shown};
use greenroom_engine::state::{
    ActorField, Cell, Change, Effect, Ending, PropField, Sentence, Trigger,
};
use greenroom_engine::value::Value;
use greenroom_engine::world::{Field, FieldPath, ItemKind, Pronouns, Role, TraitKind};
use greenroom_engine::{Program, Story};

use super::line::{SpanStyle, StyledLine, apart_from, number, say};
use crate::english::{Person, conjugate};

#[derive(Clone, Copy)]
pub struct Voice<'s> {
    pub(crate) story: &'s Story,
    /// Whom pronouns stand for. Fate is always named.
    me: Option<ActorId>,
}

impl<'s> Voice<'s> {
    /// A voice that names everyone.
    pub fn new(story: &'s Story) -> Self {
        Self { story, me: None }
    }

    pub fn about(self, actor: ActorId) -> Self {
        Self { me: Some(actor).filter(|&actor| actor != ActorId::FATE), ..self }
    }

    pub(crate) fn program(self) -> &'s Program {
        self.story.program()
    }

    /// The pronouns that stand for a word, if it is the Actor whom this voice is about.
    fn pronouns(self, word: Value) -> Option<&'s Pronouns> {
        Some(&self.program().actor(self.me.filter(|&me| word == me.into())?).pronouns)
    }

    /// "she", or "Tom".
    pub(crate) fn subject(self, word: impl Into<Value>) -> StyledLine {
        let word = word.into();
        self.pronouns(word).map_or_else(|| self.value(word), |it| it.subject().into())
    }

    /// "her", or "Tom".
    pub(crate) fn object(self, word: impl Into<Value>) -> StyledLine {
        let word = word.into();
        self.pronouns(word).map_or_else(|| self.value(word), |it| it.forms()[1].into())
    }

    /// "her", or "Tom's".
    pub(crate) fn possessive(self, word: impl Into<Value>) -> StyledLine {
        let word = word.into();
        self.pronouns(word).map_or_else(|| say![self.value(word), "'s"], |it| it.forms()[2].into())
    }

    pub(crate) fn person(self, word: impl Into<Value>) -> Person {
        let is_plural = self.pronouns(word.into()).is_some_and(Pronouns::is_plural);
        if is_plural { Person::Plural } else { Person::Third }
    }

    /// "she is", "they are": `verb` is given as it would follow "she".
    pub(crate) fn does(self, word: impl Into<Value>, verb: &str) -> StyledLine {
        let word = word.into();
        say![self.subject(word), " ", conjugate(verb, self.person(word), false)]
    }

    /// "she is inactive"
    pub(crate) fn is(self, actor: ActorId, words: &str) -> StyledLine {
        say![self.does(actor, "is"), " ", words]
    }

    /// A number, a truth, or a word by its name.
    pub fn value(self, value: impl Into<Value>) -> StyledLine {
        match value.into() {
            Value::Number(value) => SpanStyle::Number.write(number(value)),
            Value::Bool(truth) => truth.to_string().into(),
            Value::Event(claim) if claim.is_claim() => {
                format!("“{}”", self.story.account_text(claim)).into()
            }
            word @ Value::Event(event) => SpanStyle::Name.link(self.program().name(word), event),
            word @ (Value::Verb(_) | Value::Trait(_)) if let Some(item) = word.item() => {
                SpanStyle::Name.link(self.program().name(word), item.field(Field::Name))
            }
            word => SpanStyle::Plain.write(self.program().name(word)),
        }
    }

    /// A moment: "11:50 pm", or "minute 5" in a world with no clock.
    pub fn time(self, minute: Minute) -> String {
        self.program().clock().word(minute)
    }

    /// A Stage as prose calls it: "the study".
    pub(crate) fn stage(self, stage: StageId) -> StyledLine {
        (*called(self.program(), stage.into())).into()
    }

    /// "in the study", "on the deck".
    pub(crate) fn located(self, stage: StageId) -> StyledLine {
        located(self.program(), stage).into()
    }

    pub fn shown(self, shown: &Shown) -> StyledLine {
        match shown {
            Shown::Value(value) => self.value(*value),
            Shown::Text(text) => format!("“{text}”").into(),
            Shown::List(words) if words.is_empty() => "an empty list".into(),
            Shown::List(words) => StyledLine::listing(words.iter().map(|&word| self.value(word))),
            Shown::Failed(failure) => SpanStyle::Failure.write(format!("failed: {failure}")),
        }
    }

    /// "Victor threatens Tom"
    pub fn sentence(self, sentence: &Sentence) -> String {
        self.story.summary(sentence)
    }

    /// An Event's text in the third person, or where it has none, its deed.
    pub fn text(self, event: EventId) -> String {
        match self.story.text(event).filter(|text| !text.overview.is_empty()) {
            Some(text) => text.overview.to_string(),
            None => self.sentence(&self.story.history()[event].sentence) + ".",
        }
    }

    /// "Event 4 (Nora accuses Tom)", or for a claim, what it says.
    pub fn event(self, event: EventId) -> StyledLine {
        if event.is_claim() {
            return say!["the claim ", self.value(event)];
        }
        let deed = &self.story.history()[event];
        let line = deed
            .line()
            .map(|line| format!(": {}", quoted(&self.program().line_title(line))).into());
        say![self.value(event), " (", self.sentence(&deed.sentence), line, ")"]
    }

    /// "she insulted him at Event 12". `named` is a word that the line has just mentioned.
    pub(crate) fn deed(self, event: EventId, named: Option<Value>) -> StyledLine {
        let subject = self.story.history()[event].sentence.subject;
        let mut clause = self.story.past_summary(event);
        let name = |actor: ActorId| called(self.program(), actor.into());
        // "They" would not agree with a clause that has "was".
        if let Some(pronouns) = self.pronouns(subject.into()).filter(|it| !it.is_plural())
            && let Some(rest) = clause.strip_prefix(&format!("{} ", name(subject)))
        {
            clause = format!("{} {rest}", pronouns.subject());
        }
        if let Some(Value::Actor(object)) = named
            && let Some(start) = clause.strip_suffix(&format!(" {}", name(object)))
        {
            clause = format!("{start} {}", self.program().actor(object).pronouns.forms()[1]);
        }
        say![clause, " at ", self.value(event)]
    }

    /// What follows "tells her": " of Event 4 (…)", or " that Ilse was on deck".
    fn news(self, account: EventId) -> StyledLine {
        match account.is_claim() {
            true => say![" that ", self.story.account_text(account)],
            false => say![" of ", self.event(account)],
        }
    }

    pub(crate) fn role(self, role: RoleId) -> StyledLine {
        let place = self.program().role_path(role).with(Role::assume_if);
        SpanStyle::Name.link(self.program().role_name(role), place)
    }

    /// "defend Tom": an Option's Verb, and those of its words that are known.
    pub fn option(self, option: OptionId, words: &[Value]) -> StyledLine {
        let place = self.program().option_path(option);
        let written = self.program().world().planned_at(place);
        let words = StyledLine::joined(words.iter().map(|&word| self.value(word)), ", ");
        let gap = if words.is_empty() { "" } else { " " };
        say![SpanStyle::Strong.write(written.unwrap_or("do nothing")), gap, words].leading_to(place)
    }

    pub(crate) fn place_of(self, script: ScriptId) -> FieldPath {
        self.program().script_path(script)
    }

    /// "her view of Tom's False_Honest"
    pub fn cell(self, cell: Cell) -> StyledLine {
        let word = |thing| self.story.facts().word(thing);
        let of = |owner: Value, what: &str| say![self.possessive(owner), " ", what];
        let opinion = |actor: ActorId, what: &str, thing, trait_id| {
            let own = if self.pronouns(word(thing)).is_some() { " own " } else { " " };
            say![of(actor.into(), what), self.possessive(word(thing)), own, self.value(trait_id)]
        };
        match cell {
            Cell::Trait(thing, trait_id) => of(word(thing), "").then(self.value(trait_id)),
            Cell::View(actor, thing, trait_id) => opinion(actor, "view of ", thing, trait_id),
            Cell::Confidence(actor, thing, trait_id) => {
                opinion(actor, "confidence in ", thing, trait_id)
            }
            Cell::Knows(actor, thing) => {
                of(actor.into(), "knowing of ").then(self.object(word(thing)))
            }
            Cell::Homey(actor, stage) => {
                of(actor.into(), "feeling of home on ").then(self.value(stage))
            }
            Cell::Variable(variable) => SpanStyle::Name.link(
                &self.program().world().variables[variable].name,
                ItemKind::Variable.at(variable.index()).field(Field::Name),
            ),
            Cell::Actor(actor, field) => of(actor.into(), actor_field_noun(field)),
            Cell::Prop(prop, field) => of(prop.into(), prop_field_noun(field)),
            Cell::IsIn(prop, place) => of(prop.into(), "being in ").then(self.object(word(place))),
            Cell::Door(stage) => of(stage.into(), "Door"),
            Cell::StageOwner(stage) => of(stage.into(), "owner"),
            Cell::Tie(link) => of(word(link.to), "being ").then(self.being(link)),
        }
    }

    /// "0.05 → 0.42"
    pub fn shift(self, Change { cell, before, after }: Change) -> StyledLine {
        let side = |value: Value, other: Value| match (cell, value, other) {
            (Cell::Door(_) | Cell::Prop(_, PropField::Open), Value::Bool(open), _) => {
                if open { "open" } else { "closed" }.into()
            }
            (Cell::Tie(link), Value::Bool(holds), _)
                if self.program().world().traits[link.trait_id].kind != TraitKind::Status =>
            {
                if holds { "tied" } else { "untied" }.into()
            }
            (Cell::Prop(_, PropField::Locked), Value::Bool(locked), _) => {
                if locked { "locked" } else { "unlocked" }.into()
            }
            (_, Value::Number(value), Value::Number(other)) => {
                SpanStyle::Number.write(apart_from(value, other))
            }
            _ => self.value(value),
        };
        let (was, is) = (side(before, after), side(after, before));
        if was == is { say!["stays ", is] } else { say![was, " → ", is] }
    }

    pub(crate) fn change(self, change: Change) -> StyledLine {
        if let Cell::Tie(link) = change.cell {
            return self.tie_change(link, change);
        }
        if let (Cell::Knows(actor, thing), true) = (change.cell, change.before != change.after) {
            let knows = if change.after == true.into() { " now " } else { " no longer " };
            let (verb, thing) =
                (conjugate("knows of ", self.person(actor), false), self.story.facts().word(thing));
            return say![self.subject(actor), knows, verb, self.object(thing)];
        }
        if let (Cell::Actor(actor, field), true) = (change.cell, change.before != change.after) {
            let is = self.does(actor, "is");
            match (field, change.after) {
                (ActorField::Conscious, Value::Bool(true)) => return say![is, " awake again"],
                (ActorField::Conscious, _) => return say![is, " now asleep or unconscious"],
                (ActorField::Active, Value::Bool(true)) => return say![is, " now active"],
                (ActorField::Active, _) => return say![is, " now inactive"],
                (ActorField::StaysPut, Value::Bool(true)) => return say![is, " now to stay put"],
                (ActorField::StaysPut, _) => return say![is, " now free to travel"],
                (ActorField::OccupiedUntil, Value::Number(minute)) => {
                    return say![is, " now occupied until ", self.time(minute as Minute)];
                }
                _ => {}
            }
        }
        let reads_on = change.before == change.after || change.after.number().is_ok();
        let colon = if reads_on { " " } else { ": " };
        let what = match change.cell {
            Cell::Prop(prop, PropField::Open | PropField::Locked) => self.value(prop),
            cell => self.cell(cell),
        };
        say![what, colon, self.shift(change)]
    }

    /// Describes an effect, unless it is one whose result has a note of its own.
    pub(crate) fn effect(self, effect: &Effect) -> Option<StyledLine> {
        Some(match effect {
            Effect::Adjust(..) | Effect::Spy { .. } | Effect::Handle(_) => return None,
            Effect::Tie(_) | Effect::Cancel(..) => return None,
            &Effect::Tell { teller, listener, event } => {
                say![self.does(teller, "tells"), " ", self.object(listener), self.news(event)]
            }
            Effect::Intend(sentence) => say!["“", self.sentence(sentence), "” is intended"],
            &Effect::TellAll { teller, event } => {
                say![self.does(teller, "tells"), " everyone there", self.news(event)]
            }
            Effect::Alarm(alarm) => {
                let when = match alarm.trigger {
                    Trigger::Minute(minute) => format!("at {}", self.time(minute)).into(),
                    Trigger::Finds(word) => {
                        say!["when ", self.does(alarm.actor, "finds"), " ", self.object(word)]
                    }
                };
                say!["an alarm is set: Fate will plan ", self.value(alarm.verb), " ", when]
            }
            &Effect::WakeAt(actor, minute) => {
                say![self.does(actor, "is"), " to wake at ", self.time(minute)]
            }
            &Effect::Settle(actor, stage) => {
                say![self.does(actor, "is"), " to stay put ", self.located(stage)]
            }
            Effect::End(Ending::Named(name)) => format!("the story is to end: {name}").into(),
            Effect::End(_) => "the story is to stop".into(),
        })
    }

    /// "her Timid_Bold is 0.6 and her Fearful_Angry is 0.42": the numbers that counted most.
    pub(crate) fn factors(self, run: &Run) -> StyledLine {
        StyledLine::listing(run.reads.iter().map(|read| {
            let is = if read.is_expected { " would be " } else { " is " };
            say![self.cell(read.cell), is, self.value(read.value)]
        }))
    }
}

fn actor_field_noun(field: ActorField) -> &'static str {
    match field {
        ActorField::Stage => "Stage",
        ActorField::Target => "Target Stage",
        ActorField::Active => "being active",
        ActorField::Conscious => "being conscious",
        ActorField::StaysPut => "staying put",
        ActorField::OccupiedUntil => "next free minute",
        ActorField::SpyingOn => "quarry",
        ActorField::Inside => "hiding place",
    }
}

fn prop_field_noun(field: PropField) -> &'static str {
    match field {
        PropField::Stage => "Stage",
        PropField::Carrier => "carrier",
        PropField::Owner => "owner",
        PropField::Visible => "being visible",
        PropField::InPlay => "being in play",
        PropField::Inside => "container",
        PropField::Open => "being open",
        PropField::Locked => "being locked",
    }
}
