//! What an Actor thinks at the start: of others, of Props, and of Stages.

use egui::Ui;
use greenroom_engine::World;
use greenroom_engine::world::{Actor, Bearer, Field, ItemKind, Trait, Type, View, WordKind};
use indexmap::IndexMap;

use super::traits::{set_or_drop, slider_row};
use crate::Cx;
use crate::fields::{Form, orphaned_entries, show_problems_at};
use crate::ui::Icon;
use crate::ui::widgets::{self, Picked, Picker};

pub(super) fn show(form: &mut Form, actor: &mut Actor) {
    form.section(
        "Views",
        "first opinions of others, where they are not what would be seen or guessed",
    );
    views(form, Actor::views, Bearer::Actor, &mut actor.views);
    let world = form.cx.world();
    for (field, title, of, table) in [
        (Actor::prop_views, "Views of Props", Bearer::Prop, &mut actor.prop_views),
        (Actor::stage_views, "Views of Stages", Bearer::Stage, &mut actor.stage_views),
    ] {
        if numbers_of(&world, of).next().is_some() || !table.is_empty() {
            form.fold(field.info().name, title, |form| views(form, field, of, table));
        }
    }
    form.fold("homey", "Feels at home in", |form| {
        let Form { ui, cx, place } = form;
        cx.navigation.receive_jump(ui, place.with(Actor::homey));
        for stage in world.names(ItemKind::Stage) {
            let mut value = actor.homey.get(stage).copied().unwrap_or_default();
            if slider_row(
                ui,
                stage,
                "A bored Actor is likelier to go where she feels at home.",
                &mut value,
            ) {
                set_or_drop(&mut actor.homey, stage, value);
                cx.name_step(format!("Change how homey {stage} is"));
            }
        }
        show_problems_at(ui, cx, place.with(Actor::homey));
        orphaned_entries(ui, cx, &mut actor.homey, |name| {
            world.names(ItemKind::Stage).any(|stage| stage == name)
        });
    });
}

fn numbers_of(world: &World, of: Bearer) -> impl Iterator<Item = &Trait> {
    world
        .traits
        .iter()
        .map(AsRef::as_ref)
        .filter(move |definition: &&Trait| definition.of == of && definition.kind.is_number())
}

fn views(form: &mut Form, field: Field, of: Bearer, views: &mut IndexMap<String, View>) {
    let Form { ui, cx, place } = form;
    let world = cx.world();
    cx.navigation.receive_jump(ui, place.with(field));
    show_problems_at(ui, cx, place.with(field));
    let count = views.len();
    views.retain(|name, view| {
        let id = ui.make_persistent_id((field, name));
        let mut kept = true;
        widgets::virtualized(ui, id, false, |ui| {
            let summary: Vec<_> =
                view.traits.iter().map(|(name, value)| format!("{name} {value}")).collect();
            let title = if summary.is_empty() {
                name.clone()
            } else {
                format!("{name}: {}", summary.join(", "))
            };
            widgets::card(ui, false, |ui| {
                widgets::fold(ui, id, &title, false, |ui| {
                    opinion(ui, cx, &world, of, name, view);
                    kept = !ui.button(format!("Remove the view of {name}")).clicked();
                });
            });
        });
        kept
    });
    if views.len() < count {
        cx.name_step("Remove a view");
    }
    let button = widgets::add_button(ui, &format!("View of {}", Type::from(WordKind::from(of))));
    let own_name = world.name_of(place.item).filter(|_| of == Bearer::Actor);
    let others = || {
        world
            .names(of.item_kind())
            .filter(|name| !views.contains_key(*name) && Some(*name) != own_name)
            .collect::<Vec<_>>()
    };
    if let Some(Picked::Entry(at)) = Picker::new("View", "").show_under(&button, others) {
        let name = others()[at].to_owned();
        ui.data_mut(|data| data.insert_temp(ui.make_persistent_id((field, &name)), true));
        cx.name_step(format!("Add a view of {name}"));
        views.insert(name, View::default());
    }
}

fn opinion(ui: &mut Ui, cx: &mut Cx, world: &World, of: Bearer, name: &str, view: &mut View) {
    let before = view.clone();
    for definition in numbers_of(world, of) {
        let key = &definition.name;
        let label = format!("{key} of {name}");
        ui.push_id(key, |ui| {
            widgets::wide_row(ui, key, &definition.description, |ui| {
                let Some(value) = view.traits.get_mut(key) else {
                    let usual = if definition.visible { "as seen" } else { "as guessed" };
                    if widgets::quiet_button(ui, &format!("{usual}…"))
                        .accessible_name(format!("Set {label}"))
                        .clicked()
                    {
                        view.traits.insert(key.clone(), 0.0);
                    }
                    return;
                };
                let mut forgotten = false;
                ui.horizontal_wrapped(|ui| {
                    ui.allocate_ui(egui::vec2(ui.available_width().min(240.0), 0.0), |ui| {
                        widgets::bounded_slider(ui, &label, value)
                    });
                    widgets::term(ui, "sure", "Her confidence in this view, from -1 to 1.");
                    let mut confidence = view.confidence.get(key).copied().unwrap_or_default();
                    let field = widgets::number(ui, &mut confidence, -1.0..=1.0, "");
                    if field.accessible_name(format!("Confidence in {label}")).changed() {
                        view.confidence.insert(key.clone(), confidence);
                    }
                    forgotten =
                        widgets::icon_button(ui, Icon::Close, &format!("Unset {label}")).clicked();
                });
                if forgotten {
                    view.traits.shift_remove(key);
                    view.confidence.shift_remove(key);
                }
            });
        });
    }
    for table in [&mut view.traits, &mut view.confidence] {
        orphaned_entries(ui, cx, table, |name| {
            numbers_of(world, of).any(|definition| definition.name == name)
        });
    }
    if *view != before {
        cx.name_step(format!("Change the view of {name}"));
    }
}
