//! The table of materials and senses, which is the form of each.

use std::sync::Arc;

use egui::{Grid, RichText, ScrollArea, Ui};
use greenroom_authoring::edit::{add_stock_verbs, lacks_stock_verbs};
use greenroom_engine::perception::SenseId;
use greenroom_engine::world::{
    Field, Item, ItemKind, Level, MAX_SENSES, Material, STOCK_SENSES, Sense,
};

use crate::Cx;
use crate::context::items;
use crate::fields::{Form, show_problems_at};
use crate::ui::Tone;
use crate::ui::theme::{self, CONTROL_HEIGHT};
use crate::ui::widgets::{self, Picked, Picker};

const ROOM_FOR_TABLE: f32 = 540.0;
const GAP: &str = "The greatest bulk that can be handed through it.";

pub(super) fn show(form: &mut Form, material: &mut Material) {
    overview(form, Material::notes, &mut material.notes);
}

pub(super) fn show_sense(form: &mut Form, sense: &mut Sense) {
    overview(form, Sense::notes, &mut sense.notes);
}

fn overview(form: &mut Form, field: Field, notes: &mut String) {
    form.section("Materials", "say what a closed container, a window or a wall lets through");
    let Form { ui, cx, place } = form;
    cx.navigation.receive_jump(ui, place.with(Material::passes));
    if ui.available_width() < ROOM_FOR_TABLE {
        one_line_of_table(ui, cx, place.item);
    } else {
        ScrollArea::horizontal().show(ui, |ui| {
            table(ui, cx, place.item);
            ui.add_space(4.0);
        });
    }
    show_problems_at(ui, cx, place.with(Material::passes));
    ui.horizontal(|ui| {
        let has_room = cx.world().sense_names().count() < MAX_SENSES;
        for kind in
            [Some(ItemKind::Material), has_room.then_some(ItemKind::Sense)].into_iter().flatten()
        {
            if widgets::add_button(ui, kind.label())
                .accessible_name(format!("Add a {}", kind.label()))
                .clicked()
            {
                cx.later(move |cx| items::add(cx, kind));
            }
        }
    });
    ui.weak(
        "Through what is distant or obscured, a large or loud thing is perceived in full, a medium \
         one is only noticed, and a small or quiet one is missed. Two such in a row make opaque.",
    );
    form.notes(field, notes);
    form.section("Stock Verbs", "open, lock, take, give, hide in, enter, look at and the like");
    stock_verbs(form.ui, form.cx);
}

fn table(ui: &mut Ui, cx: &mut Cx, shown: Item) {
    let world = cx.world();
    let title =
        |name: &str, is_shown| if is_shown { theme::strong(name) } else { RichText::new(name) };
    Grid::new("materials").spacing([5.0, 2.0]).min_row_height(CONTROL_HEIGHT).show(ui, |ui| {
        ui.label("");
        for (position, (_, name)) in SenseId::all(&world).enumerate() {
            let own = position.checked_sub(STOCK_SENSES.len()).map(|at| ItemKind::Sense.at(at));
            ui.label(if own == Some(shown) {
                theme::strong(name)
            } else {
                RichText::new(name).weak()
            });
        }
        widgets::term(ui, "bulk", GAP);
        ui.end_row();
        for (index, material) in world.materials.iter().enumerate() {
            let item = ItemKind::Material.at(index);
            let name = egui::Button::new(title(&material.name, item == shown)).frame(false);
            if ui.add(name).accessible_name(format!("Open {}", material.name)).clicked() {
                cx.navigation.open(item);
            }
            if ui.clip_rect().y_range().expand(2.0 * CONTROL_HEIGHT).contains(ui.cursor().top()) {
                SenseId::all(&world).for_each(|(sense, _)| level(ui, cx, index, sense));
                gap(ui, cx, index);
            }
            ui.end_row();
        }
    });
}

/// The row of a material or the column of a sense, from top to bottom.
fn one_line_of_table(ui: &mut Ui, cx: &mut Cx, shown: Item) {
    let world = cx.world();
    if shown.kind == ItemKind::Material {
        for (sense, name) in SenseId::all(&world) {
            widgets::row(ui, name, "", |ui| level(ui, cx, shown.index, sense));
        }
        widgets::row(ui, "bulk", GAP, |ui| gap(ui, cx, shown.index));
    } else if let Some((sense, _)) = SenseId::all(&world).nth(STOCK_SENSES.len() + shown.index) {
        for (index, material) in world.materials.iter().enumerate() {
            widgets::row(ui, &material.name, "", |ui| level(ui, cx, index, sense));
        }
    }
}

fn level(ui: &mut Ui, cx: &mut Cx, index: usize, sense: SenseId) {
    let world = cx.world();
    let (material, name) = (&world.materials[index], sense.name(&world));
    let (level, label) = (material.level(name), format!("{name} through {}", material.name));
    let tint = match level {
        Level::Transparent => cx.theme.good,
        Level::Distant | Level::Obscured => cx.theme.warning,
        Level::Opaque => cx.theme.neutral,
    };
    let button = widgets::chip_button(ui, level.label(), tint).accessible_name(&label);
    let levels: &[Level] =
        if sense.needs_contact() { &[Level::Transparent, Level::Opaque] } else { &Level::ALL };
    let names = || levels.iter().map(|level| level.label()).collect();
    if let Some(Picked::Entry(at)) = Picker::new(&label, level.label()).show_under(&button, names) {
        cx.document.edit(format!("Change {label}"), |world| {
            Arc::make_mut(&mut world.materials[index]).set_level(name, levels[at]);
        });
    }
}

fn gap(ui: &mut Ui, cx: &mut Cx, index: usize) {
    let material = cx.world().materials[index].clone();
    let (mut gap, name) = (material.gap, &material.name);
    widgets::number(ui, &mut gap, 0..=1000, "").accessible_name(format!("Bulk through {name}"));
    if gap != material.gap {
        let step = format!("Change what passes through {name}");
        cx.document.edit(step, |world| Arc::make_mut(&mut world.materials[index]).gap = gap);
    }
}

fn stock_verbs(ui: &mut Ui, cx: &mut Cx) {
    if !lacks_stock_verbs(cx.document.world()) {
        ui.weak("This world has them all. They are ordinary Verbs, for you to edit.");
    } else if widgets::primary_button(ui, "Add the stock Verbs").clicked() {
        let added = cx.document.edit("Add the stock Verbs", add_stock_verbs);
        let verbs = widgets::plural(added, "Verb");
        cx.notify(
            Tone::Neutral,
            format!("Added {verbs}, and a Habit that offers them to the player."),
        );
    }
}
