//! Who and what is in the world: Actors, Props, Stages and their Traits.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::Sees::There;
use super::Type::Condition;
use super::content::*;
use super::{
    Appearance, DEFAULT_MATERIAL, Edit, Holder, ItemKind, Model, Motive, PropKind, Site, Size,
    StructDoc, Type, Visitor, WordKind,
};

plain_data!(Bearer, TraitKind);

model_struct! {
    /// A quality that every Actor, every Prop or every Stage has.
    pub struct Trait {
        /// Usually its two ends: `Timid_Bold`.
        name: String => NAME,
        /// Who or what has it.
        of: Bearer => PLAIN,
        /// What sort of value it is.
        kind: TraitKind => PLAIN,
        /// What it means, for the author.
        description: String => PROSE.private(),
        /// The author's own notes.
        notes: String => NOTES,
        /// Others see its true value when they meet. The player sees others' Ties and statuses.
        visible: bool => PLAIN,
        /// For a value that nobody has seen: the share of the truth that others guess at the start.
        hunch: f32 => PLAIN,
        /// Whether the player is shown what the Protagonist thinks of others' values.
        shown_to_player: bool = true => PLAIN,
        /// For a Mood: the free minutes in which it fades by half.
        half_life: f32 = 60.0 => PLAIN,
        /// For a text: that of whoever has none. It is a template, in which `subject` is its owner.
        default_text: String => TEMPLATE.titled("Default text"),
        /// For a text: its values are printed exactly as written, and are not templates.
        verbatim: bool => PLAIN,
        /// For a Tie: whoever is tied to another has that one tied to her.
        mutual: bool => PLAIN,
        /// For a Tie: it holds any number, and not just one.
        many: bool => PLAIN,
        /// For a Tie or a status: the minutes after it was last set at which it ends.
        lasts: Option<u32> => PLAIN,
    }
}

impl Trait {
    /// What a script gets by reading it.
    pub fn gives(&self) -> Type {
        match self.kind {
            TraitKind::Number | TraitKind::Mood => Type::Number,
            TraitKind::Text => Type::Text,
            TraitKind::Status => Type::Condition,
            TraitKind::Tie(held) if self.many => Type::List(held.into()),
            TraitKind::Tie(held) => WordKind::from(held).into(),
        }
    }

    /// Whether it is a Tie that holds both ways. Only one between things of one kind can.
    pub fn is_mutual(&self) -> bool {
        self.mutual && self.kind == TraitKind::Tie(self.of)
    }
}

/// What can have Traits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Bearer {
    /// Actors and Fate.
    #[default]
    Actor,
    /// Props.
    Prop,
    /// Stages.
    Stage,
}

/// What sort of value a Trait has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum TraitKind {
    /// Between -1 and 1.
    #[default]
    Number,
    /// An Actor's number that fades toward 0.
    Mood,
    /// A text, which does not change.
    Text,
    /// An Actor, a Prop or a Stage, such as a spouse or a cabin.
    Tie(Bearer),
    /// True or false, such as being drunk.
    Status,
}

impl TraitKind {
    /// Whether it is a number, of which Actors have views. A Mood is one.
    pub fn is_number(self) -> bool {
        matches!(self, Self::Number | Self::Mood)
    }

    /// Whether it is a Tie or a status.
    pub fn is_tie_or_status(self) -> bool {
        matches!(self, Self::Tie(_) | Self::Status)
    }

    /// Whether the values given for a Trait of one kind would serve for the other.
    pub fn shares_values_with(self, other: Self) -> bool {
        self == other || (self.is_number() && other.is_number())
    }

    /// What messages call a Trait of this kind.
    pub fn label(self) -> &'static str {
        match self {
            Self::Number | Self::Mood => "number Trait",
            Self::Text => "text Trait",
            Self::Tie(_) => "Tie",
            Self::Status => "status",
        }
    }
}

impl Bearer {
    /// The kind of thing that it is.
    pub fn item_kind(self) -> ItemKind {
        match self {
            Self::Actor => ItemKind::Actor,
            Self::Prop => ItemKind::Prop,
            Self::Stage => ItemKind::Stage,
        }
    }
}

model_struct! {
    /// A word for an amount, such as "a little", that can fill a socket.
    pub struct Quantifier {
        /// The word.
        name: String => NAME,
        /// The author's own notes.
        notes: String => NOTES,
        /// The number that it stands for, from -1 to 1.
        value: f32 => PLAIN,
    }
}

model_struct! {
    /// A character in the story.
    pub struct Actor {
        /// What scripts and prose call her.
        name: String => NAME,
        /// How prose refers to her.
        pronouns: Pronouns => ROW,
        /// Shown to the player.
        description: String => PROSE,
        /// A path inside the world's folder.
        picture: Option<String> => PICTURE,
        /// The author's own notes.
        notes: String => NOTES,
        /// Where she starts. With none, she starts in Nowhere.
        stage: Option<String> => optional(ItemKind::Stage),
        /// The Prop that she starts in or on, in place of a Stage.
        inside: Option<String> => optional(ItemKind::Prop),
        /// Whether those who have seen her know her by her voice.
        distinctive_voice: bool = true => PLAIN,
        /// Whether they know her by her scent.
        distinctive_scent: bool => PLAIN,
        /// Whether she takes part in the story from the start.
        active: bool = true => PLAIN,
        /// Whether she starts conscious.
        conscious: bool = true => PLAIN,
        /// She does not travel until a script lets her.
        stays_put: bool => PLAIN,
        /// The first minute at which she is free.
        occupied_until: u32 => PLAIN,
        /// Her Target Stage, for which she sets out as soon as she can.
        target: Option<String> => optional(ItemKind::Stage),
        /// The Actor on whom she is spying at the start.
        spying_on: Option<String> => optional(ItemKind::Actor),
        /// Reasons to travel that do not move her.
        ignored_motives: Vec<Motive> => PLAIN,
        /// The Actors who do not know of her at the start.
        unknown_to: Vec<String> => key(ItemKind::Actor),
        /// Values by Trait. One left out is 0.
        traits: IndexMap<String, f32> => map(&key(ItemKind::Trait), &PLAIN),
        /// Values of text Traits. Each is a template, in which `subject` is its owner.
        texts: IndexMap<String, String> => map(&key(ItemKind::Trait), &TEMPLATE),
        /// By Tie, the names of the Actors, Props or Stages that it holds at the start.
        ties: IndexMap<String, Vec<String>> => TIES,
        /// The statuses that are true at the start.
        statuses: Vec<String> => key(ItemKind::Trait),
        /// What she thinks of other Actors, by their names.
        views: IndexMap<String, View> => map(&key(ItemKind::Actor), &ROW),
        /// What she thinks of Props.
        prop_views: IndexMap<String, View> => map(&key(ItemKind::Prop), &ROW),
        /// What she thinks of Stages.
        stage_views: IndexMap<String, View> => map(&key(ItemKind::Stage), &ROW),
        /// How much at home she feels, by Stage.
        homey: IndexMap<String, f32> => map(&key(ItemKind::Stage), &PLAIN),
    }
}

impl Actor {
    /// An Actor with this name and every other field at its default.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

model_struct! {
    /// One Actor's starting opinion of someone or something, by Trait.
    ///
    /// What is left out is the truth if the Trait is visible and she knows its bearer, and otherwise
    /// the Trait's hunch.
    pub struct View {
        /// What she takes each value to be.
        traits: IndexMap<String, f32> => map(&key(ItemKind::Trait), &PLAIN),
        /// How sure she is of each, from -1 to 1.
        confidence: IndexMap<String, f32> => map(&key(ItemKind::Trait), &PLAIN),
    }
}

/// How prose refers to an Actor.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Pronouns {
    /// She, her, hers.
    She,
    /// He, him, his.
    He,
    /// They, them, theirs.
    #[default]
    They,
    /// It, its.
    It,
    /// Forms that the author gives.
    Own(Box<PronounForms>),
}

impl Model for Pronouns {
    fn visit<'w>(&'w self, site: &Site<'w>, visitor: &mut Visitor<'w, '_>) -> Edit<Self> {
        let Self::Own(forms) = self else { return Edit::Keep };
        forms.visit(site, visitor).map(|forms| Self::Own(forms.into()))
    }

    fn document(docs: &mut Vec<StructDoc>) {
        PronounForms::document(docs);
    }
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

model_struct! {
    /// Pronouns spelt out by the author, each named for its form in "they".
    pub struct PronounForms {
        /// In place of "they".
        they: String => LABEL,
        /// In place of "them".
        them: String => LABEL,
        /// In place of "their".
        their: String => LABEL,
        /// In place of "theirs".
        theirs: String => LABEL,
        /// In place of "themself".
        themself: String => LABEL,
        /// Whether verbs agree as with "they".
        plural: bool => PLAIN,
    }
}

model_struct! {
    /// A place where Actors meet.
    pub struct Stage {
        /// What scripts and other things call it.
        name: String => NAME,
        /// How prose names it, where that is not "the" and its name.
        called: String => LABEL,
        /// How prose says that someone is there, where "in" or "on" and its name is wrong: "at home".
        being_there: String => LABEL,
        /// Shown to the player.
        description: String => PROSE,
        /// A path inside the world's folder.
        picture: Option<String> => PICTURE,
        /// Played over and over while the player is there: a path inside the world's folder.
        sound: Option<String> => SOUND,
        /// The author's own notes.
        notes: String => NOTES,
        /// Its position across the map, in minutes of travel.
        x: f32 => PLAIN,
        /// Its position down the map.
        y: f32 => PLAIN,
        /// Whether its Door is open.
        open: bool = true => PLAIN,
        /// It is reached only through passages.
        inner: bool => PLAIN,
        /// Whose it is, for scripts to ask.
        owner: Option<String> => optional(ItemKind::Actor),
        /// Minutes to other Stages, either way, in place of what the map says.
        distances: IndexMap<String, u32> => map(&key(ItemKind::Stage), &PLAIN),
        /// The Actors who do not know of it at the start.
        unknown_to: Vec<String> => key(ItemKind::Actor),
        /// Values by Trait. One left out is 0.
        traits: IndexMap<String, f32> => map(&key(ItemKind::Trait), &PLAIN),
        /// Values of text Traits. Each is a template, in which `subject` is its owner.
        texts: IndexMap<String, String> => map(&key(ItemKind::Trait), &TEMPLATE),
        /// By Tie, the names of the Actors, Props or Stages that it holds at the start.
        ties: IndexMap<String, Vec<String>> => TIES,
        /// The statuses that are true at the start.
        statuses: Vec<String> => key(ItemKind::Trait),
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

model_struct! {
    /// A thing that can be carried, owned or perceived.
    pub struct Prop {
        /// What scripts and other things call it.
        name: String => NAME,
        /// How prose names it, where that is not "the" and its name.
        called: String => LABEL,
        /// Whether it is "they" in prose.
        plural: bool => PLAIN,
        /// Shown to the player.
        description: String => PROSE,
        /// A path inside the world's folder.
        picture: Option<String> => PICTURE,
        /// The author's own notes.
        notes: String => NOTES,
        /// Its short description: what is made out of it without detail.
        brief: String => PROSE,
        /// What it is to the senses.
        kind: PropKind => PLAIN,
        /// Where it lies, unless it is carried or inside something.
        stage: Option<String> => optional(ItemKind::Stage),
        /// The Actor who carries it.
        carrier: Option<String> => optional(ItemKind::Actor),
        /// The Prop that it is in, on or part of, unless it is carried.
        inside: Option<String> => optional(ItemKind::Prop),
        /// Further places that it is in at the same time.
        also_in: Vec<Holder> => ROW.at_most(10_000, "further places"),
        /// A condition on `there`. It is on every Stage that meets it.
        wherever: String => script(Condition, &[There]),
        /// Whether that condition is asked again at the start of each minute.
        floats: bool => PLAIN,
        /// The Stage at a passage's far end. A door with none is its Stage's own Door.
        leads_to: Option<String> => required(ItemKind::Stage),
        /// The door that is this one's other side.
        other_side: Option<String> => optional(ItemKind::Prop),
        /// The connector that opens and closes with a door.
        connector: Option<String> => optional(ItemKind::Prop),
        /// What it is made of, which decides what passes while it is closed.
        material: String = DEFAULT_MATERIAL.into() => optional(ItemKind::Material),
        /// Whether it starts open.
        open: bool = true => PLAIN,
        /// Whether it can be opened and closed.
        openable: bool => PLAIN,
        /// Whether it starts locked.
        locked: bool => PLAIN,
        /// Whether it can be locked and unlocked.
        lockable: bool => PLAIN,
        /// The Props that lock and unlock it. With none, it needs no key.
        keys: Vec<String> => required(ItemKind::Prop),
        /// Whether an Actor can hide in it.
        fits_actors: bool => PLAIN,
        /// It cannot be taken.
        fixed: bool => PLAIN,
        /// How big, loud or strong it is.
        size: Size => PLAIN,
        /// It passes through a material only if that has a `gap` this large.
        bulk: u32 = 1 => PLAIN,
        /// A sound or odour that gives its source away to those who have seen it.
        distinctive: bool => PLAIN,
        /// A connector that nobody notices or can name.
        nameless: bool => PLAIN,
        /// How it comes across to particular senses at particular levels.
        appearances: Vec<Appearance> => ROW.at_most(100_000, "appearances"),
        /// Whose it is, whoever has it.
        owner: Option<String> => optional(ItemKind::Actor),
        /// Whether those on its Stage notice it.
        visible: bool = true => PLAIN,
        /// Whether it is in the story from the start.
        in_play: bool = true => PLAIN,
        /// The Actors who do not know of it at the start.
        unknown_to: Vec<String> => key(ItemKind::Actor),
        /// Values by Trait. One left out is 0.
        traits: IndexMap<String, f32> => map(&key(ItemKind::Trait), &PLAIN),
        /// Values of text Traits. Each is a template, in which `subject` is its owner.
        texts: IndexMap<String, String> => map(&key(ItemKind::Trait), &TEMPLATE),
        /// By Tie, the names of the Actors, Props or Stages that it holds at the start.
        ties: IndexMap<String, Vec<String>> => TIES,
        /// The statuses that are true at the start.
        statuses: Vec<String> => key(ItemKind::Trait),
    }
}
