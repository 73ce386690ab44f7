//! A storyworld as its author wrote it: plain data, mistakes included.
//!
//! Things refer to each other by name and scripts are text, so any half-finished state can be saved.
//! The large items sit behind [`Arc`], which makes a whole [`World`] cheap to clone.
//!
//! Each struct is declared with `model_struct!`, which states what each field holds ([`Content`]),
//! and each kind of thing has a row in `item_kinds!` below. Renaming, finding uses, copying, limits,
//! line numbers and what an export leaves out all follow from those, mostly by way of
//! [`World::for_each_site`] and [`World::rewrite`].

#[macro_use]
mod model_struct;
#[macro_use]
mod item;
mod audience;
mod cast;
pub(crate) mod claim_name;
mod comments;
mod content;
mod conversation;
mod ending;
mod field;
mod field_path;
mod identity;
mod logic;
mod look;
mod model;
mod presentation;
mod question;
mod reference;
mod scenario;
mod scene;
mod senses;
mod settings;
mod starter;
mod timetable;
mod upgrade;
mod verb;
mod visit;

use std::sync::Arc;

use indexmap::IndexMap;

use self::content::*;

pub use audience::{Audience, Presence, Venue, Witnesses};
pub use cast::{
    Actor, Bearer, PronounForms, Pronouns, Prop, Quantifier, Stage, Trait, TraitKind, View,
};
pub use comments::Comments;
pub use content::{Address, Content, Gives, OnDelete, Sees, Spec};
pub use ending::Ending;
pub use field::{Field, FieldInfo, assert_scripts_are_named};
pub use field_path::FieldPath;
pub use identity::Renamed;
pub use item::{Item, Namespace, OnCopy, Thing, ThingList};
pub use logic::{Function, Parameter, Type, Variable, WordKind};
pub(crate) use look::tagged_asset;
pub use look::{AssetKind, AssetRef, Look, Theme};
pub use model::Model;
pub use model_struct::same;
pub use presentation::{Label, Presentation, Wording};
pub use question::Question;
pub use reference::{FieldDoc, StructDoc};
pub use scenario::{
    Moment, NamedChoice, Placement, Scenario, SetUp, StagedEvent, StandIn, TieChange, Tweak,
};
pub use scene::{Scene, SceneLine};
pub use senses::{
    Appearance, DEFAULT_MATERIAL, Holder, Level, MAX_SENSES, Material, PropKind, STOCK_SENSES,
    Sense, Size, default_shows,
};
pub use settings::{Motive, Settings};
pub use timetable::Appointment;
pub(crate) use upgrade::has_template_marks;
pub use verb::{
    Habit, Once, Onlookers, PlayedBy, Reply, Role, Socket, Travel, Verb, Wait, WordChoice,
};
pub use visit::{Edit, Site, Visitor};

/// The version of the world file that this build writes.
pub const FORMAT: u32 = 2;

/// What the place that holds travellers is called in a story.
pub const NOWHERE: &str = "nowhere";

/// How many Roles a world may have.
const MAX_ROLES: usize = 50_000;

/// How many Options a world may have, counting each use of a shared one.
pub const MAX_OPTIONS: usize = 200_000;

model_struct! {
    /// Everything that an author has written.
    pub struct World {
        /// The version of the file format.
        format: u32 = FORMAT => PLAIN,
        /// What players' saves know this world by. Left blank, they go by its title and author.
        id: String => PLAIN,
        /// Shown to the player.
        title: String => LABEL,
        /// Shown to the player under the title.
        author: String => LABEL,
        /// Shown to the player before the story starts.
        blurb: String => PROSE,
        /// Copyright and thanks, shown to the player.
        credits: String => PROSE,
        /// The author's own notes.
        notes: String => NOTES,
        /// The Actor whom the player plays.
        protagonist: Option<String> => optional(ItemKind::Actor),
        /// How stories start, move and end.
        settings: Settings => INLINE,
        /// How stories are put before the player.
        presentation: Presentation => INLINE,
        /// The Traits of Actors, Props and Stages.
        traits: Vec<Arc<Trait>> => item(ItemKind::Trait).at_most(1_000, "Traits"),
        /// Words for amounts. By default, five from "barely" to "utterly".
        quantifiers: Vec<Arc<Quantifier>> = starter::quantifiers()
            => item(ItemKind::Quantifier).at_most(1_000, "Quantifiers"),
        /// Values that the story remembers.
        variables: Vec<Arc<Variable>> => item(ItemKind::Variable).at_most(10_000, "variables"),
        /// Scripts that other scripts can call.
        functions: Vec<Arc<Function>> => item(ItemKind::Function).at_most(10_000, "functions"),
        /// The built-in Actor who stands nowhere and sees everything.
        fate: Arc<Actor> = Arc::new(Actor::named("Fate")) => item(ItemKind::Fate),
        /// The cast, in order of Priority.
        actors: Vec<Arc<Actor>> => item(ItemKind::Actor).at_most(1_000, "Actors"),
        /// The places.
        stages: Vec<Arc<Stage>> => item(ItemKind::Stage).at_most(1_000, "Stages"),
        /// The things.
        props: Vec<Arc<Prop>> => item(ItemKind::Prop).at_most(5_000, "Props"),
        /// Senses besides sight, sound, smell, touch and taste.
        senses: Vec<Arc<Sense>>
            => item(ItemKind::Sense).at_most(MAX_SENSES - STOCK_SENSES.len(), "senses of its own"),
        /// What closed things are made of. By default, the six stock ones.
        materials: Vec<Arc<Material>> = senses::stock_materials()
            => item(ItemKind::Material).at_most(1_000, "materials"),
        /// The Audience Definitions. By default, the eleven stock ones.
        audiences: Vec<Arc<Audience>> = starter::audiences()
            => item(ItemKind::Audience).at_most(10_000, "Audience Definitions"),
        /// What idle Actors do, and plot points.
        habits: Vec<Arc<Habit>> => item(ItemKind::Habit).at_most(10_000, "Habits"),
        /// Who is due where and when, and what happened before the start.
        timetable: Vec<Arc<Appointment>> => item(ItemKind::Appointment).at_most(10_000, "appointments"),
        /// The kinds of deed.
        verbs: Vec<Arc<Verb>> => item(ItemKind::Verb).at_most(10_000, "Verbs"),
        /// The ways in which a story can end. The first whose condition holds ends it.
        endings: Vec<Arc<Ending>> => item(ItemKind::Ending).at_most(1_000, "Endings"),
        /// Roles that several Verbs use, by the key in a Role's `shared`.
        shared_roles: IndexMap<String, Arc<Role>>
            => map(&PLAIN, &ROLE).at_most(MAX_ROLES, "shared Roles"),
        /// Options that several Roles use, by the key in an Option's `shared`.
        shared_options: IndexMap<String, Arc<Reply>>
            => map(&PLAIN, &OPTION).at_most(MAX_OPTIONS, "shared Options"),
        /// Words that the spelling check accepts, besides the dictionary's and the world's names.
        word_list: Vec<String> => PLAIN.private(),
        /// The things that have been renamed, so that players' saves still find them.
        renamed: Vec<Renamed> => ROW.at_most(50_000, "renamed things"),
        /// What each survey asks of its stories.
        questions: Vec<Arc<Question>> => item(ItemKind::Question).private().at_most(100, "questions"),
        /// Rehearsals that the author has kept.
        scenes: Vec<Arc<Scene>> => ROW.private().at_most(10_000, "scenes"),
        /// What was typed between the fields of its file.
        #[serde(skip)]
        comments: Comments => PLAIN.private(),
    }
}

item_kinds! {
    Verb in verbs by name: "Verb", Namespace::Scripts(5), OnCopy::Left;
    Habit in habits by role.name: "Habit", Namespace::Unreferenced, OnCopy::Left;
    Appointment in timetable by name: "appointment", Namespace::Unreferenced, OnCopy::Left;
    Actor in actors by name: "Actor", Namespace::Scripts(1), OnCopy::Left;
    Trait in traits by name: "Trait", Namespace::Scripts(6), OnCopy::Brought;
    Quantifier in quantifiers by name: "Quantifier", Namespace::Scripts(7), OnCopy::Brought;
    Stage in stages by name: "Stage", Namespace::Scripts(3), OnCopy::Left;
    Prop in props by name: "Prop", Namespace::Scripts(2), OnCopy::Left;
    Sense in senses by name: "sense", Namespace::Own, OnCopy::Brought;
    Material in materials by name: "material", Namespace::Own, OnCopy::Brought;
    Audience in audiences by name: "Audience Definition", Namespace::Own, OnCopy::Brought;
    Ending in endings by name: "Ending", Namespace::Own, OnCopy::Brought;
    Variable in variables by name: "variable", Namespace::Scripts(4), OnCopy::Brought;
    Function in functions by name: "function", Namespace::Own, OnCopy::Brought;
    Question in questions by name: "question", Namespace::Unreferenced, OnCopy::Left;
}

plain_data!(Comments);

impl World {
    /// A Role, or the shared one that it links to. A broken link gives `None`.
    pub fn role_body<'w>(&'w self, role: &'w Role) -> Option<&'w Role> {
        match &role.shared {
            Some(key) => self.shared_roles.get(key).map(Arc::as_ref),
            None => Some(role),
        }
    }

    /// An Option, or the shared one that it links to. A broken link gives `None`.
    pub fn option_body<'w>(&'w self, option: &'w Reply) -> Option<&'w Reply> {
        match &option.shared {
            Some(key) => self.shared_options.get(key).map(Arc::as_ref),
            None => Some(option),
        }
    }

    /// The first Verb of exactly this name.
    pub fn verb(&self, name: &str) -> Option<&Verb> {
        self.verbs.iter().map(Arc::as_ref).find(|verb| verb.name == name)
    }
}
