//! A form for each kind of thing in a world.

mod actor;
mod audience;
mod card;
mod containment;
mod first_cause;
mod form;
mod habit;
mod logic;
mod material;
mod name_field;
mod opinions;
mod option;
pub mod pickers;
mod picture;
mod prop;
mod role;
mod senses;
mod sentence;
mod stage;
mod title;
mod traits;
mod verb;
mod wording;
mod words;
mod world;

use egui::Ui;
use greenroom_engine::world::{Field, Item, ItemKind};

pub(crate) use containment::essentials as prop_essentials;
pub use form::{Form, Row, changed_draft, edit_thing, store};
pub use name_field::NameField;
pub(crate) use stage::distances;
pub use title::item_menu;

use crate::Cx;

/// The whole form of one thing.
pub fn show(ui: &mut Ui, cx: &mut Cx, item: Item) {
    title::show(ui, cx, item);
    let form = &mut Form::new(ui, cx, item.field(Field::Name));
    match item.kind {
        ItemKind::World => world::show(form),
        ItemKind::Verb => edit_thing(form, verb::show),
        ItemKind::Habit => edit_thing(form, habit::show),
        ItemKind::Fate => actor::show_fate(form),
        ItemKind::Actor => edit_thing(form, actor::show),
        ItemKind::Trait => edit_thing(form, traits::show),
        ItemKind::Quantifier => edit_thing(form, logic::show_quantifier),
        ItemKind::Stage => edit_thing(form, stage::show),
        ItemKind::Prop => edit_thing(form, prop::show),
        ItemKind::Sense => edit_thing(form, material::show_sense),
        ItemKind::Material => edit_thing(form, material::show),
        ItemKind::Audience => edit_thing(form, audience::show),
        ItemKind::Variable => edit_thing(form, logic::show_variable),
        ItemKind::Function => edit_thing(form, logic::show_function),
    }
}

/// What a kind of thing is, for an author who has not met it.
pub fn explain(kind: ItemKind) -> &'static str {
    match kind {
        ItemKind::World => "The title, the player's part, and how stories start and end.",
        ItemKind::Verb => "A kind of deed. Its Roles say who reacts to it, and how.",
        ItemKind::Habit => {
            "What Actors do when nothing is going on. A Habit of Fate's that happens once is a plot point."
        }
        ItemKind::Fate => {
            "The Actor who stands nowhere and sees everything. Fate opens the story and springs its surprises."
        }
        ItemKind::Actor => {
            "A character. Those higher in the list have Priority: they take their turns first."
        }
        ItemKind::Trait => {
            "A quality that every Actor, Prop or Stage has, named for its two ends: Timid_Bold."
        }
        ItemKind::Quantifier => "A word for an amount, such as “a little”, that can fill a socket.",
        ItemKind::Stage => "A place where Actors meet.",
        ItemKind::Prop => "A thing that can be carried, owned and fought over.",
        ItemKind::Sense => "A way of perceiving beyond the usual five, such as telepathy.",
        ItemKind::Material => "What a closed container, a window or a wall lets through.",
        ItemKind::Audience => "When a Plan may be performed, and who then witnesses it.",
        ItemKind::Variable => "A value that the story remembers, such as who has been accused.",
        ItemKind::Function => "A script with a name, which other scripts can call.",
    }
}
