//! What the Protagonist knows and notices. Everything shown to the player is filtered through it.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::Story;
use crate::grammar::capitalised;
use crate::ids::{ActorId, PropId, StageId};
use crate::perception::{Grasp, Outlook, SenseId};
use crate::prose::{Prose, called};
use crate::state::{Cell, Thing};
use crate::value::Value;
use crate::world::{Label, PropKind};

/// A card shows this many of her strongest opinions.
const MAX_IMPRESSIONS: usize = 5;
/// An opinion weaker than this is as good as none.
const FAINT: f32 = 0.1;

/// Someone, somewhere or something, as she knows it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Card {
    /// Its name, with a capital.
    pub name: String,
    /// What stands in for a missing picture.
    pub initial: String,
    /// The author's description, or as much of it as she can make out.
    pub description: Prose,
    /// By the name that the world gives it.
    pub picture: Option<String>,
    /// Her strongest opinions of it.
    pub impressions: Vec<Impression>,
    /// The Ties and statuses that she sees: "Spouse: Piet", "Drunk".
    pub facts: Vec<String>,
}

/// What she thinks of one Trait, between the words for its two ends.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Impression {
    /// The word for the Trait's low end. It may be empty.
    pub low: String,
    /// The word for its high end.
    pub high: String,
    /// From -10 to 10.
    pub tenths: i8,
}

/// Some cards under a heading. It is never empty.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CardGroup {
    /// Such as "People" or "Things".
    pub heading: String,
    /// In the world's order.
    pub cards: Vec<Card>,
}

/// Where she is.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Surroundings {
    /// Her Stage, or where she is on her way to.
    pub place: Card,
    /// The Stage's sound, by the name that the world gives it.
    pub sound: Option<String>,
    /// The time of day, if the world has a clock.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<String>,
    /// The others whom she notices.
    pub people: Vec<Card>,
    /// The things here, and those that she carries.
    pub things: Vec<CardGroup>,
}

/// Those of some words that the Protagonist has neither met nor heard of.
#[doc(hidden)]
pub fn unknown_to_player(story: &Story, mut words: Vec<Value>) -> Vec<Value> {
    let knowledge = std::cell::LazyCell::new(|| Knowledge::of(story));
    words.retain(|&word| {
        knowledge.as_ref().is_some_and(|it| {
            !it.knows(word) && !word.prop().is_ok_and(|prop| it.has_come_upon(prop, 0))
        })
    });
    words
}

pub(super) struct Knowledge<'s> {
    pub story: &'s Story,
    pub me: ActorId,
    /// Those named in the Events that she knows of.
    heard_of: OnceCell<FxHashSet<Thing>>,
    /// Each spelling of a Prop that she has not heard of, and what to show in its place.
    pub secret_names: OnceCell<Vec<(String, String)>>,
    /// In a world that uses senses.
    outlook: Option<Outlook<'s>>,
}

impl<'s> Knowledge<'s> {
    /// With no Protagonist there is none.
    pub fn of(story: &'s Story) -> Option<Self> {
        let me = story.facts().protagonist?;
        let outlook = story.facts().space().map(|space| space.outlook(me));
        Some(Self { story, me, heard_of: OnceCell::new(), secret_names: OnceCell::new(), outlook })
    }

    fn has_heard_of(&self, thing: Thing) -> bool {
        self.heard_of.get_or_init(|| self.named_in_known_events()).contains(&thing)
    }

    fn named_in_known_events(&self) -> FxHashSet<Thing> {
        let (facts, history, me) = (self.story.facts(), self.story.history(), self.me);
        let mut heard_of = FxHashSet::default();
        for event in history.ids().chain(history.heard(me).iter().copied()) {
            let grasp = history.grasp(event, me).filter(|&it| it > Grasp::Vague);
            let said = grasp.map(|grasp| history.account(event, grasp));
            // Fate's Events are often only plot machinery, so what they name stays unknown.
            if let Some(said) = said.filter(|it| it.subject != Some(ActorId::FATE)) {
                let words = said.words.iter().copied().chain([said.subject.into()]);
                heard_of.extend(words.filter_map(|word| facts.thing(word).ok()));
            }
        }
        heard_of
    }

    /// Whether it is a Prop whose very existence is news to her.
    pub fn is_unheard_of(&self, word: Value) -> bool {
        word.prop().is_ok_and(|prop| self.is_secret(prop))
            && !self.story.facts().thing(word).is_ok_and(|thing| self.has_heard_of(thing))
    }

    fn notices(&self, word: Value) -> bool {
        self.perceives(word) && !self.is_unheard_of(word)
    }

    pub fn perceives(&self, word: Value) -> bool {
        match &self.outlook {
            Some(outlook) if word.stage().is_err() => outlook.notices(word),
            _ => self.story.facts().notices(self.me, word),
        }
    }

    /// The vague description of something that she notices, but not in detail.
    fn glimpse(&self, word: Value) -> Option<&str> {
        let outlook = self.outlook.as_ref()?;
        let mut senses = [SenseId::SIGHT, SenseId::SOUND, SenseId::SMELL].into_iter();
        let (sense, best) = senses.find_map(|it| Some((it, outlook.perceives(word, it)?)))?;
        outlook.describe(self.story.program().world(), word, sense).filter(|_| !best.in_detail)
    }

    pub fn knows(&self, word: Value) -> bool {
        let facts = self.story.facts();
        match (word, facts.thing(word)) {
            (Value::Event(event), _) => match self.story.history().claim(event) {
                Some(claim) => {
                    let named = [claim.subject.into(), claim.stage.into()];
                    self.story.history().learnt(event, self.me).is_some()
                        || named.iter().chain(&claim.words).all(|&word| self.knows(word))
                }
                None => self.story.history().learnt(event, self.me).is_some(),
            },
            _ if self.is_unheard_of(word) => false,
            (Value::Prop(prop), _) if self.story.record().revealed.contains(&prop) => true,
            (_, Ok(thing)) => {
                word == self.me.into()
                    || facts.knows(self.me, word)
                    || self.notices(word)
                    || self.has_heard_of(thing)
            }
            (_, Err(_)) => true,
        }
    }

    pub fn label(&self, label: Label) -> Prose {
        Prose::from_marked(self.story.program().world().presentation.label(label))
    }

    fn fill(&self, label: Label, word: impl Into<Value>) -> String {
        let (program, word) = (self.story.program(), word.into());
        let presentation = &program.world().presentation;
        let unknown = presentation.label(Label::Somewhere).into();
        presentation.fill(label, &if self.knows(word) { called(program, word) } else { unknown })
    }

    pub fn surroundings(&self) -> Option<Surroundings> {
        let facts = self.story.facts();
        let state = &facts.actors[self.me];
        let between = |name| Card { name, ..Card::default() };
        let place = match (facts.shut_out_of(self.me), state.journey) {
            _ if state.stage != StageId::NOWHERE => self.card(state.stage.into()),
            (Some(stage), _) => between(self.fill(Label::Outside, stage)),
            (None, journey) => between(self.fill(Label::OnTheWay, journey?.to)),
        };
        let notices = |word: Value| state.is_able() && self.notices(word);
        let people = facts.cast().filter(|&actor| actor != self.me && notices(actor.into()));
        let (carried, here): (Vec<PropId>, _) = (facts.props_in_play())
            .filter(|&prop| notices(prop.into()))
            .partition(|&prop| facts.props[prop].carrier == Some(self.me));
        let things =
            [self.card_group(Label::Here, here), self.card_group(Label::Carrying, carried)];
        Some(Surroundings {
            time: self.time(),
            place,
            sound: self.story.program().stage(state.stage).and_then(|it| it.sound.clone()),
            people: people.map(|actor| self.card(actor.into())).collect(),
            things: things.into_iter().flatten().collect(),
        })
    }

    pub fn journal(&self) -> Vec<CardGroup> {
        let facts = self.story.facts();
        // Someone who is kept out of the story until later would give the plot away.
        let is_in_story =
            |&actor: &ActorId| facts.actors[actor].active || self.has_heard_of(actor.into());
        let others = facts.cast().filter(|&actor| actor != self.me).filter(is_in_story);
        let is_thing = |&prop: &PropId| {
            let prop = &self.story.program().world().props[prop];
            !prop.nameless && !matches!(prop.kind, PropKind::Sound | PropKind::Odour)
        };
        let groups = [
            self.card_group(Label::People, std::iter::once(self.me).chain(others)),
            self.card_group(Label::Places, facts.places()),
            self.card_group(Label::Things, facts.props_in_play().filter(is_thing)),
        ];
        groups.into_iter().flatten().collect()
    }

    fn card_group(
        &self,
        heading: Label,
        words: impl IntoIterator<Item: Into<Value>>,
    ) -> Option<CardGroup> {
        let known = words.into_iter().map(Into::into).filter(|&word| self.knows(word));
        let cards: Vec<_> = known.map(|word| self.card(word)).collect();
        let heading = self.story.program().world().presentation.label(heading).into();
        (!cards.is_empty()).then_some(CardGroup { heading, cards })
    }

    fn card(&self, word: Value) -> Card {
        let (program, facts) = (self.story.program(), self.story.facts());
        let name = capitalised(&called(program, word));
        let last_word = name.split_whitespace().next_back().unwrap_or_default();
        let initial = last_word.chars().take(1).flat_map(char::to_uppercase).collect();
        let looks = match word {
            Value::Actor(actor) => {
                Some(program.actor(actor)).map(|it| (&it.description, &it.picture))
            }
            Value::Prop(prop) => {
                Some(&program.world().props[prop]).map(|it| (&it.description, &it.picture))
            }
            Value::Stage(stage) => program.stage(stage).map(|it| (&it.description, &it.picture)),
            _ => None,
        };
        // If she has only heard it mentioned, its card shows just the name.
        let is_familiar = word == self.me.into()
            || (facts.knows(self.me, word) && !word.prop().is_ok_and(|it| self.is_secret(it)))
            || self.notices(word);
        let bare = Card { name, initial, ..Card::default() };
        if let Some(glimpse) = self.glimpse(word).filter(|_| word.stage().is_err()) {
            return Card { description: Prose::from_marked(glimpse), ..bare };
        }
        let Some((description, picture)) = looks.filter(|_| is_familiar) else { return bare };
        Card {
            description: Prose::from_marked(description),
            picture: picture.clone(),
            impressions: self.impressions(word),
            facts: self.tie_lines(word),
            ..bare
        }
    }

    fn impressions(&self, word: Value) -> Vec<Impression> {
        let (program, facts) = (self.story.program(), self.story.facts());
        let Some(thing) = facts.thing(word).ok().filter(|_| word != self.me.into()) else {
            return Vec::new();
        };
        let shown = program.traits().filter(|(_, it)| {
            it.shown_to_player && it.kind.is_number() && word.word_kind() == Some(it.of.into())
        });
        let held = shown.filter_map(|(id, it)| {
            let view = facts.get(Cell::View(self.me, thing, id)).number().ok()?;
            let (low, high) = it.name.split_once('_').unwrap_or(("", &it.name));
            let tenths = (view * 10.0).round() as i8;
            (view.abs() >= FAINT).then(|| Impression { low: low.into(), high: high.into(), tenths })
        });
        let mut ranked: Vec<_> = held.enumerate().collect();
        ranked.sort_by_key(|(_, it)| -it.tenths.abs());
        ranked.truncate(MAX_IMPRESSIONS);
        ranked.sort_by_key(|&(position, _)| position);
        ranked.into_iter().map(|(_, impression)| impression).collect()
    }
}
