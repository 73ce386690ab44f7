//! What an Actor perceives of the things and people around her.

use super::paths::{Probe, Spread, TracedPath};
use super::{SenseId, Space, Spot, detail};
use crate::ids::{ActorId, PropId, StageId};
use crate::state::Passes;
use crate::value::Value;
use crate::world::{Appearance, Label, Level, PropKind, Size, World};

/// How something comes across to one sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Impression {
    /// How clear the best path to it is.
    pub level: Level,
    /// Whether she makes out more than that it is there.
    pub in_detail: bool,
}

impl Impression {
    /// Of something of a size, if it is noticed at all.
    pub fn of(size: Size, level: Level) -> Option<Self> {
        Some(Self { level, in_detail: detail(size, level)? })
    }
}

/// All that one Actor can perceive from one place.
pub struct Outlook<'a> {
    space: Space<'a>,
    viewer: ActorId,
    spread: Spread<'a, Passes>,
}

impl<'a> Space<'a> {
    /// What an Actor can perceive from where she is.
    pub fn outlook(self, viewer: ActorId) -> Outlook<'a> {
        Outlook { space: self, viewer, spread: self.spread_senses(Spot::Actor(viewer)) }
    }

    pub(crate) fn notices(self, viewer: ActorId, word: Value) -> bool {
        // Most often it is asked of someone in the same room, which needs no search.
        if let (Value::Actor(actor), here @ Spot::Stage(_)) = (word, self.spot_of(viewer))
            && here != Spot::NOWHERE
            && self.spot_of(actor) == here
        {
            return self.facts.actors[actor].is_noticeable();
        }
        self.outlook(viewer).notices(word)
    }

    /// Where an Actor is, if that is on a Stage, and otherwise the open floor of that Stage.
    pub(crate) fn spot_on(self, actor: ActorId, stage: StageId) -> Spot {
        if self.facts.actors[actor].stage == stage {
            Spot::Actor(actor)
        } else {
            Spot::Stage(stage)
        }
    }

    /// Whether an Actor on a Stage is an audience for another who stood on it. Hiding takes nobody
    /// out of the viewer's own audience.
    pub(crate) fn is_noticed_on(self, stage: StageId, viewer: ActorId, actor: ActorId) -> bool {
        let notices_from = |spot| {
            Outlook { space: self, viewer, spread: self.spread_senses(spot) }.notices(actor.into())
        };
        self.layout.seats[actor].is_none()
            || notices_from(self.spot_on(viewer, stage))
            || (self.layout.seats[viewer].is_some() && notices_from(Spot::Stage(stage)))
    }

    /// Those whose view may have changed with something on a Stage.
    pub(crate) fn onlookers(self, stage: StageId) -> Vec<ActorId> {
        let (spread, actors) = (self.spread_senses(Spot::Stage(stage)), &self.facts.actors);
        let sees = |actor| spread.at(Spot::Actor(actor)).level(SenseId::SIGHT) != Level::Opaque;
        let cast = self.facts.cast().filter(|&actor| actors[actor].is_able());
        cast.filter(|&actor| actors[actor].stage == stage || sees(actor)).collect()
    }

    /// Whether a Prop, or anything around it, is kept from someone's eyes and hands.
    pub(super) fn is_concealed_from(self, viewer: ActorId, prop: PropId) -> bool {
        let mut is_concealed = false;
        self.for_each_around(Spot::Prop(prop), |spot| {
            is_concealed |= match spot {
                Spot::Actor(actor) => actor != viewer && self.facts.actors[actor].spying.is_some(),
                Spot::Prop(prop) => {
                    let state = &self.facts.props[prop];
                    !(state.visible
                        || state.carrier == Some(viewer)
                        || self.is_within(Spot::Actor(viewer), spot))
                }
                Spot::Stage(_) | Spot::Outside(_) => false,
            };
        });
        is_concealed
    }

    /// The closed containers and the connectors on a sense's best path from an Actor to a thing,
    /// each with its level. A sound or an odour takes the path of its own sense.
    pub fn between(self, viewer: ActorId, word: Value, sense: SenseId) -> Vec<(PropId, Level)> {
        let sense = word.prop().ok().and_then(|it| self.fixture(it).kind.sense()).unwrap_or(sense);
        let spread = self.spread::<TracedPath>(Spot::Actor(viewer), Probe::Sense(sense));
        let path = match Spot::of(word).map(|spot| self.source_of(spot)) {
            Ok(Spot::Prop(prop)) => spread.to(prop),
            Ok(spot) => spread.at(spot),
            Err(_) => return Vec::new(),
        };
        path.through.iter().map(|&(prop, level)| (self.named_for(prop), level)).collect()
    }

    /// A sound comes from the thing that holds it, and not from inside that thing.
    fn source_of(self, spot: Spot) -> Spot {
        match spot {
            Spot::Prop(prop) if self.fixture(prop).kind.is_emanation() => match self.places(prop) {
                &[source] => source,
                _ => spot,
            },
            _ => spot,
        }
    }

    /// The Prop by which to speak of one: a door stands for its connector.
    pub(super) fn named_for(self, prop: PropId) -> PropId {
        let fixture = self.fixture(prop);
        if fixture.is_nameless() { fixture.latch } else { prop }
    }

    fn appearance(self, prop: PropId, sense: SenseId, level: Level) -> Option<&'a Appearance> {
        let fixture = self.fixture(prop);
        let mut all = fixture.prop.appearances.iter().zip(&fixture.appearances);
        all.find(|(it, of)| **of == Some(sense) && it.level == level).map(|(it, _)| it)
    }
}

impl PropKind {
    /// The only sense that perceives a sound or an odour.
    fn sense(self) -> Option<SenseId> {
        match self {
            Self::Sound => Some(SenseId::SOUND),
            Self::Odour => Some(SenseId::SMELL),
            _ => None,
        }
    }
}

impl<'a> Outlook<'a> {
    /// The level of a sense's best path to someone, something or somewhere.
    pub fn level(&self, word: Value, sense: SenseId) -> Level {
        let passes = match Spot::of(word).map(|spot| self.space.source_of(spot)) {
            Ok(Spot::Prop(prop)) => self.spread.to(prop),
            Ok(spot) => self.spread.at(spot),
            Err(_) => return Level::Opaque,
        };
        passes.level(sense)
    }

    /// Whether she is aware of it.
    pub fn notices(&self, word: Value) -> bool {
        let extra_senses = word.prop().into_iter().flat_map(|prop| {
            let fixture = self.space.fixture(prop);
            let all = fixture.prop.appearances.iter().zip(&fixture.appearances);
            all.filter_map(|(it, &sense)| {
                sense.filter(|&sense| {
                    it.noticed == Some(true) && self.level(word, sense) == it.level
                })
            })
        });
        let mut senses =
            [SenseId::SIGHT, SenseId::SOUND, SenseId::SMELL].into_iter().chain(extra_senses);
        senses.any(|sense| self.perceives(word, sense).is_some())
    }

    /// How someone, something or somewhere comes across to one sense, if it does.
    pub fn perceives(&self, word: Value, sense: SenseId) -> Option<Impression> {
        match word {
            Value::Prop(prop) => self.perceives_prop(prop, sense),
            Value::Actor(actor) if !self.space.facts.actors[actor].is_noticeable() => None,
            _ if matches!(sense, SenseId::SOUND | SenseId::SMELL) => self.recognises(word, sense),
            _ => Impression::of(Size::Medium, self.level(word, sense)),
        }
    }

    fn perceives_prop(&self, prop: PropId, sense: SenseId) -> Option<Impression> {
        let (space, fixture) = (self.space, self.space.fixture(prop));
        let level = self.level(prop.into(), sense);
        if level == Level::Opaque || fixture.is_nameless() || !space.facts.props[prop].in_play {
            return None;
        }
        let usual = match (fixture.kind.sense(), sense) {
            (Some(only), _) => Impression::of(fixture.size(), level).filter(|_| sense == only),
            (None, SenseId::SOUND | SenseId::SMELL) => self.recognises(prop.into(), sense),
            _ if space.is_concealed_from(self.viewer, prop) => return None,
            (None, SenseId::SIGHT) => Impression::of(fixture.size(), level),
            _ => Impression::of(Size::Medium, level),
        };
        match space.appearance(prop, sense, level).and_then(|it| it.noticed) {
            Some(true) => usual.or(Some(Impression { level, in_detail: false })),
            Some(false) => None,
            None => usual,
        }
    }

    /// The sounds or odours of something that she perceives.
    fn emanations(&self, of: Value, sense: SenseId) -> impl Iterator<Item = (PropId, Impression)> {
        let (space, source) = (self.space, Spot::of(of));
        let all = space.layout.fixtures.emanations.iter().copied();
        all.filter(move |&it| source.is_ok_and(|source| space.places(it).contains(&source)))
            .filter(move |&it| space.fixture(it).kind.sense() == Some(sense))
            .filter_map(move |it| Some((it, self.perceives_prop(it, sense)?)))
    }

    /// How she perceives something by a sound or odour that gives it away.
    fn recognises(&self, word: Value, sense: SenseId) -> Option<Impression> {
        let mut all = self.emanations(word, sense);
        let (_, impression) = all.find(|&(it, _)| self.space.fixture(it).prop.distinctive)?;
        self.space.has_seen(self.viewer, word).then_some(impression)
    }

    /// What she makes of something by a sense, or nothing if it does not reach her.
    pub fn describe(&self, world: &'a World, word: Value, sense: SenseId) -> Option<&'a str> {
        // Listening to a thing that she can see tells her of its sound, distinctive or not.
        let emanation = self.emanations(word, sense).next().filter(|_| self.notices(word));
        let (word, Impression { level, in_detail }) = match emanation {
            Some((emanation, impression)) => (emanation.into(), impression),
            None => (word, self.perceives(word, sense)?),
        };
        let texts = match (word, word.item()?.index) {
            (Value::Prop(prop), _) => {
                let it = &self.space.fixture(prop).prop;
                match self.space.appearance(prop, sense, level).filter(|it| !it.text.is_empty()) {
                    Some(own) => return Some(&own.text),
                    None if !in_detail && !it.brief.is_empty() => return Some(&it.brief),
                    None => [&it.description, &it.brief],
                }
            }
            (Value::Stage(_), index) => [&world.stages[index].description; 2],
            (_, index) => [&world.actors.get(index)?.description; 2],
        };
        let label = match (sense, level) {
            _ if in_detail => match texts.into_iter().find(|text| !text.is_empty()) {
                Some(text) => return Some(text),
                None => Label::Unremarkable,
            },
            (SenseId::SIGHT, Level::Distant) => Label::SeenDistant,
            (SenseId::SIGHT, _) => Label::SeenObscured,
            (SenseId::SOUND, Level::Distant) => Label::HeardDistant,
            (SenseId::SOUND, _) => Label::HeardObscured,
            (_, Level::Distant) => Label::SensedDistant,
            _ => Label::SensedObscured,
        };
        Some(world.presentation.label(label))
    }
}
