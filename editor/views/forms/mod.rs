//! A form for each kind of thing in a world.

mod actor;
mod appointment;
mod asset;
mod audience;
mod card;
mod ending;
mod habit;
mod how_often;
mod logic;
mod look;
mod material;
mod opinions;
mod option;
mod prop;
mod role;
mod senses;
mod sentence;
mod stage;
mod ties;
mod title;
mod traits;
mod unreachable_verb;
mod verb;
mod voices;
mod wording;
mod words;
mod world;

use egui::Ui;
use greenroom_engine::let_scripts;
use greenroom_engine::world::{Field, Item, ItemKind, World};

use crate::Cx;
use crate::fields::{Form, edit_thing};

/// The whole form of one thing.
pub fn show(ui: &mut Ui, cx: &mut Cx, item: Item) {
    // The form of each of these shows its scripts, and checks in turn that it has missed none.
    let_scripts! { World {
        settings: _, verbs: _, endings: _, habits: _, props: _, audiences: _, variables: _, functions: _, shared_roles: _,
        shared_options: _, fate: _, actors: _, stages: _, timetable: _, questions: _, traits: _,
    } = **cx.document.world() }
    title::show(ui, cx, item);
    let form = &mut Form::new(ui, cx, item.field(Field::Name));
    match item.kind {
        ItemKind::World => world::show(form),
        ItemKind::Verb => edit_thing(form, verb::show),
        ItemKind::Habit => edit_thing(form, habit::show),
        ItemKind::Appointment => edit_thing(form, appointment::show),
        ItemKind::Fate => actor::show_fate(form),
        ItemKind::Actor => edit_thing(form, actor::show),
        ItemKind::Trait => edit_thing(form, traits::show),
        ItemKind::Quantifier => edit_thing(form, logic::show_quantifier),
        ItemKind::Stage => edit_thing(form, stage::show),
        ItemKind::Prop => edit_thing(form, prop::show),
        ItemKind::Sense => edit_thing(form, material::show_sense),
        ItemKind::Material => edit_thing(form, material::show),
        ItemKind::Audience => edit_thing(form, audience::show),
        ItemKind::Ending => edit_thing(form, ending::show),
        ItemKind::Variable => edit_thing(form, logic::show_variable),
        ItemKind::Question => edit_thing(form, logic::show_question),
        ItemKind::Function => edit_thing(form, logic::show_function),
    }
}
