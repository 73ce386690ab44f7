//! Who and what is in the world: Actors, Props, Stages and their Traits.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Appearance, DEFAULT_MATERIAL, Holder, Motive, PropKind, Size};

form! {
    /// A quality that every Actor, every Prop or every Stage has.
    pub struct Trait {
        name: String,
        of: Bearer,
        kind: TraitKind,
        description: String,
        notes: String,
        /// Others see its true value when they meet.
        visible: bool,
        /// For a value that nobody has seen: the share of the truth that others guess at the start.
        hunch: f32,
        /// Whether the player is shown what the Protagonist thinks of others' values.
        shown_to_player: bool = true,
        /// For a Mood: the free minutes in which it fades by half.
        half_life: f32 = 60.0,
    }
}

/// What can have Traits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Bearer {
    #[default]
    Actor,
    Prop,
    Stage,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum TraitKind {
    /// Between -1 and 1.
    #[default]
    Number,
    /// An Actor's number that fades toward 0.
    Mood,
    Text,
}

form! {
    /// A word for an amount, such as "a little", that can fill a socket.
    pub struct Quantifier {
        name: String,
        notes: String,
        value: f32,
    }
}

form! {
    /// A character.
    pub struct Actor {
        name: String,
        pronouns: Pronouns,
        description: String,
        /// A path inside the world's folder.
        picture: Option<String>,
        notes: String,
        /// Where she starts. With none, she starts in Nowhere.
        stage: Option<String>,
        /// The Prop that she starts in or on, in place of a Stage.
        inside: Option<String>,
        /// Whether those who have seen her know her by it.
        distinctive_voice: bool = true,
        distinctive_scent: bool,
        active: bool = true,
        conscious: bool = true,
        stays_put: bool,
        occupied_until: u32,
        /// Her Target Stage.
        target: Option<String>,
        spying_on: Option<String>,
        /// Reasons to travel that do not move her.
        ignored_motives: Vec<Motive>,
        /// The Actors who do not know of her at the start.
        unknown_to: Vec<String>,
        /// Values by Trait. One left out is 0.
        traits: IndexMap<String, f32>,
        /// Values of text Traits.
        texts: IndexMap<String, String>,
        /// What she thinks of other Actors, by their names.
        views: IndexMap<String, View>,
        prop_views: IndexMap<String, View>,
        stage_views: IndexMap<String, View>,
        /// How much at home she feels, by Stage.
        homey: IndexMap<String, f32>,
    }
}

impl Actor {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

form! {
    /// One Actor's starting opinion of someone or something, by Trait.
    ///
    /// What is left out is the truth if the Trait is visible and she knows its bearer, and otherwise
    /// the Trait's hunch.
    pub struct View {
        traits: IndexMap<String, f32>,
        confidence: IndexMap<String, f32>,
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Pronouns {
    She,
    He,
    #[default]
    They,
    It,
    Own(Box<PronounForms>),
}

impl Pronouns {
    /// Its forms of "they", "them", "their", "theirs" and "themself".
    pub fn forms(&self) -> [&str; 5] {
        match self {
            Self::She => ["she", "her", "her", "hers", "herself"],
            Self::He => ["he", "him", "his", "his", "himself"],
            Self::They => ["they", "them", "their", "theirs", "themself"],
            Self::It => ["it", "it", "its", "its", "itself"],
            Self::Own(it) => [&it.they, &it.them, &it.their, &it.theirs, &it.themself],
        }
    }

    /// The form that stands as a sentence's subject.
    pub fn subject(&self) -> &str {
        self.forms()[0]
    }

    /// Whether verbs agree with it as with "they".
    pub fn is_plural(&self) -> bool {
        match self {
            Self::They => true,
            Self::Own(forms) => forms.plural,
            Self::She | Self::He | Self::It => false,
        }
    }
}

form! {
    /// Pronouns spelt out by the author, each named for its form in "they".
    pub struct PronounForms {
        they: String,
        them: String,
        their: String,
        theirs: String,
        themself: String,
        /// Whether verbs agree as with "they".
        plural: bool,
    }
}

form! {
    /// A place.
    pub struct Stage {
        name: String,
        /// How prose names it, where that is not "the" and its name.
        called: String,
        description: String,
        picture: Option<String>,
        notes: String,
        /// Its position on the map, in minutes of travel.
        x: f32,
        y: f32,
        /// Whether its Door is open.
        open: bool = true,
        /// It is reached only through passages.
        inner: bool,
        owner: Option<String>,
        /// Minutes to other Stages, either way, in place of what the map says.
        distances: IndexMap<String, u32>,
        unknown_to: Vec<String>,
        traits: IndexMap<String, f32>,
        texts: IndexMap<String, String>,
    }
}

impl Stage {
    /// Whole minutes of travel between two Stages.
    pub fn minutes_to(&self, other: &Self) -> u32 {
        let typed = self.distances.get(&other.name).or_else(|| other.distances.get(&self.name));
        typed.copied().unwrap_or_else(|| {
            let across = f64::from(self.x) - f64::from(other.x);
            let down = f64::from(self.y) - f64::from(other.y);
            (across * across + down * down).sqrt() as u32
        })
    }
}

form! {
    /// A thing.
    pub struct Prop {
        name: String,
        /// How prose names it, where that is not "the" and its name.
        called: String,
        /// Whether it is "they" in prose.
        plural: bool,
        description: String,
        picture: Option<String>,
        notes: String,
        /// Its short description: what is made out of it without detail.
        brief: String,
        kind: PropKind,
        /// Where it lies, unless it is carried or inside something.
        stage: Option<String>,
        carrier: Option<String>,
        /// The Prop that it is in, on or part of, unless it is carried.
        inside: Option<String>,
        also_in: Vec<Holder>,
        /// A condition on `there`. It is on every Stage that meets it.
        wherever: String,
        /// Whether that condition is asked again at the start of each minute.
        floats: bool,
        /// The Stage at a passage's far end.
        leads_to: Option<String>,
        /// The door that is this one's other side.
        other_side: Option<String>,
        /// The connector that opens and closes with a door.
        connector: Option<String>,
        material: String = DEFAULT_MATERIAL.into(),
        open: bool = true,
        openable: bool,
        locked: bool,
        lockable: bool,
        /// The Props that lock and unlock it. With none, it needs no key.
        keys: Vec<String>,
        /// Whether an Actor can hide in it.
        fits_actors: bool,
        /// It cannot be taken.
        fixed: bool,
        size: Size,
        bulk: u32 = 1,
        /// A sound or odour that gives its source away to those who have seen it.
        distinctive: bool,
        /// A connector that nobody notices or can name.
        nameless: bool,
        appearances: Vec<Appearance>,
        owner: Option<String>,
        /// Whether those on its Stage notice it.
        visible: bool = true,
        in_play: bool = true,
        unknown_to: Vec<String>,
        traits: IndexMap<String, f32>,
        texts: IndexMap<String, String>,
    }
}
