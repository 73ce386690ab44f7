//! What decides who perceives what: senses, materials, and the kinds of Prop that they act through.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::content::*;
use super::{Edit, Item, ItemKind, Model, Prop, Site, Visitor, World};

plain_data!(Level, Size, PropKind);

/// The senses that every world has. The author's own follow them.
pub const STOCK_SENSES: [&str; 5] = ["sight", "sound", "smell", "touch", "taste"];

/// How many senses a world can have, with the stock ones. Path searches use one bit for each.
pub const MAX_SENSES: usize = u32::BITS as usize;

/// What things are made of unless the author says otherwise. A world need not have it.
pub const DEFAULT_MATERIAL: &str = "Adventium";

model_struct! {
    /// A sense that the author has added, such as telepathy.
    pub struct Sense {
        /// What scripts and other things call it.
        name: String => NAME,
        /// The author's own notes.
        notes: String => NOTES,
    }
}

model_struct! {
    /// What a closed container or connector lets through.
    pub struct Material {
        /// What Props call it.
        name: String => NAME,
        /// The author's own notes.
        notes: String => NOTES,
        /// How clearly each sense gets through. One that is left out is opaque.
        passes: IndexMap<String, Level> => map(&key(ItemKind::Sense), &PLAIN),
        /// The greatest bulk that can be handed through it. With 0, nothing can.
        gap: u32 => PLAIN,
    }
}

impl Material {
    /// How clearly a sense gets through it.
    pub fn level(&self, sense: &str) -> Level {
        self.passes.get(sense).copied().unwrap_or_default()
    }

    /// Sets that level. Opaque is stored by leaving the sense out.
    pub fn set_level(&mut self, sense: &str, level: Level) {
        match level {
            _ if level == self.level(sense) => {}
            Level::Opaque => drop(self.passes.shift_remove(sense)),
            _ => drop(self.passes.insert(sense.into(), level)),
        }
    }
}

labelled_enum! {
    /// How clearly a sense gets through, clearest first.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Hash)]
    pub enum Level {
        /// In full detail.
        Transparent = "transparent",
        /// As if from far away.
        Distant = "distant",
        /// Blurred or muffled.
        Obscured = "obscured",
        /// Not at all.
        #[default]
        Opaque = "opaque",
    }
    /// What an author calls it.
    fn label;
}

/// How big, loud or strong something is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Size {
    /// Perceived in detail even when distant or obscured.
    #[serde(alias = "Loud", alias = "Strong")]
    Large,
    /// Only noticed when distant or obscured.
    #[default]
    Medium,
    /// Missed when distant or obscured.
    #[serde(alias = "Quiet", alias = "Weak")]
    Small,
}

impl Size {
    /// Every size, largest first.
    pub const ALL: [Self; 3] = [Self::Large, Self::Medium, Self::Small];

    /// The word for it that suits a sense.
    pub fn label(self, sense: &str) -> &'static str {
        let words = match sense {
            "sight" => ["large", "medium", "small"],
            "sound" => ["loud", "medium", "quiet"],
            _ => ["strong", "medium", "weak"],
        };
        words[self as usize]
    }
}

labelled_enum! {
    /// What a Prop is to the senses.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub enum PropKind {
        /// What it holds are its parts.
        #[default]
        Plain = "plain thing",
        /// What it holds is on it.
        Surface = "surface",
        /// What it holds is in it, and it may be closed.
        Container = "container",
        /// Joins the places that it is in, for the senses only.
        Connector = "connector",
        /// A passage that is always open.
        Doorway = "doorway",
        /// A passage that can be closed and locked.
        Door = "door",
        /// A passage that stands on one Stage only, such as a building.
        Enterable = "enterable thing",
        /// The sound of whatever holds it.
        Sound = "sound",
        /// The smell of whatever holds it.
        Odour = "odour",
    }
    /// What an author calls it.
    fn label;
}

impl PropKind {
    /// The word for where its contents are: "on", "in" or "part of".
    pub fn preposition(self) -> &'static str {
        match self {
            Self::Surface => "on",
            Self::Container => "in",
            _ => "part of",
        }
    }

    /// Whether Actors can go through it to another Stage.
    pub fn is_passage(self) -> bool {
        matches!(self, Self::Doorway | Self::Door | Self::Enterable)
    }

    /// Whether it is a sound or an odour.
    pub fn is_emanation(self) -> bool {
        matches!(self, Self::Sound | Self::Odour)
    }

    /// Whether it has an open and a closed state.
    pub fn closes(self) -> bool {
        matches!(self, Self::Container | Self::Connector | Self::Door)
    }
}

/// A place that a thing can be in, by name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Holder {
    /// On a Stage.
    Stage(String),
    /// In, on or part of a Prop.
    Prop(String),
    /// Carried by an Actor.
    Actor(String),
}

impl Model for Holder {
    fn visit<'w>(&'w self, site: &Site<'w>, visitor: &mut Visitor<'w, '_>) -> Edit<Self> {
        let (kind, name) = self.parts();
        visitor.text(&site.holding(optional(kind).content), name).map(match self {
            Self::Stage(_) => Self::Stage as fn(String) -> Self,
            Self::Prop(_) => Self::Prop,
            Self::Actor(_) => Self::Actor,
        })
    }
}

impl Holder {
    /// A thing as a holder, if it is a Stage, a Prop or an Actor.
    pub fn of(world: &World, item: Item) -> Option<Self> {
        let name = world.name_of(item)?.to_owned();
        match item.kind {
            ItemKind::Stage => Some(Self::Stage(name)),
            ItemKind::Prop => Some(Self::Prop(name)),
            ItemKind::Actor => Some(Self::Actor(name)),
            _ => None,
        }
    }

    /// Its kind and name.
    pub fn parts(&self) -> (ItemKind, &str) {
        match self {
            Self::Stage(name) => (ItemKind::Stage, name),
            Self::Prop(name) => (ItemKind::Prop, name),
            Self::Actor(name) => (ItemKind::Actor, name),
        }
    }
}

model_struct! {
    /// How a Prop comes across to one sense at one level, where its size should not decide.
    pub struct Appearance {
        /// The sense.
        sense: String = "sight".into() => key(ItemKind::Sense),
        /// The level.
        level: Level = Level::Obscured => PLAIN,
        /// Takes the place of its description.
        text: String => PROSE,
        /// Whether it is noticed. With none, its size decides.
        noticed: Option<bool> => PLAIN,
    }
}

impl Prop {
    /// Whether it has a lock. Having keys implies one.
    pub fn is_lockable(&self) -> bool {
        self.kind.closes() && (self.lockable || !self.keys.is_empty())
    }

    /// Whether an Actor can open and close it. A door or a lock implies that.
    pub fn is_openable(&self) -> bool {
        self.kind == PropKind::Door || (self.kind.closes() && self.openable) || self.is_lockable()
    }

    /// Whether it is more than a plain thing that lies on a Stage or is carried.
    pub fn uses_senses(&self) -> bool {
        self.kind != PropKind::Plain
            || self.inside.is_some()
            || !self.also_in.is_empty()
            || !self.wherever.is_empty()
            || !self.appearances.is_empty()
            || self.size != Size::Medium
            || self.fixed
    }
}

impl World {
    /// The stock senses, and then the author's.
    pub fn sense_names(&self) -> impl Iterator<Item = &str> {
        STOCK_SENSES.into_iter().chain(self.senses.iter().map(|sense| &*sense.name))
    }

    /// Whether anything in it has been set up for the senses to act on.
    pub fn uses_senses(&self) -> bool {
        let usual = default_shows();
        self.props.iter().any(|prop| prop.uses_senses())
            || self.actors.iter().any(|actor| actor.inside.is_some())
            || self.stages.iter().any(|stage| stage.inner)
            || self.verbs.iter().any(|verb| verb.shows != usual)
    }
}

/// The default of a Verb's `shows`.
pub fn default_shows() -> IndexMap<String, Size> {
    [("sight".into(), Size::Medium), ("sound".into(), Size::Medium)].into()
}

pub(super) fn stock_materials() -> Vec<Arc<Material>> {
    let material = |name: &str, level: Level, senses: &[&str], gap: u32| {
        let passes = senses.iter().map(|&sense| (sense.into(), level)).collect();
        Arc::new(Material { name: name.into(), passes, gap, ..Material::default() })
    };
    vec![
        material(DEFAULT_MATERIAL, Level::Transparent, &[], 0),
        material("Paper", Level::Transparent, &["sound", "smell"], 0),
        material("Glass", Level::Transparent, &["sight"], 0),
        material("Fine mesh", Level::Transparent, &["sight", "sound", "smell", "taste"], 0),
        material("Coarse mesh", Level::Transparent, &STOCK_SENSES, 2),
        material("Open air", Level::Distant, &["sight", "sound", "smell"], 0),
    ]
}
