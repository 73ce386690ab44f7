//! Texts that belong to someone: a Verb's voices, an Actor's lines, and the values of text Traits.

use std::sync::Arc;

use egui::Ui;
use greenroom_authoring::edit;
use greenroom_engine::World;
use greenroom_engine::ids::VerbId;
use greenroom_engine::world::{Actor, Bearer, FieldPath, Item, ItemKind, Prop, Stage, Trait, Verb};
use indexmap::IndexMap;

use super::traits::set_or_drop;
use crate::Cx;
use crate::fields::text_field::text_field;
use crate::fields::{Form, orphaned_entries, show_problems_at};
use crate::ui::focus;
use crate::ui::widgets::{self, Picked, Picker};

/// In a larger cast only those with a voice have tabs, and the rest are in a list.
const MAX_TABS: usize = 8;

/// A Verb's text, with a tab for each Actor once any has a voice.
pub(super) fn text(form: &mut Form, verb: &mut Verb, (label, help): (&str, &str), hint: &str) {
    let (place, tab_id) = (form.place, form.ui.make_persistent_id("voice"));
    let mut tab: Option<String> = form.ui.data(|data| data.get_temp(tab_id)).flatten();
    let is_sought = |field| form.cx.navigation.is_jumping_to(place.with(field));
    let sought = (0..verb.voices.len()).find(|&at| is_sought(Verb::voices.at(at)));
    tab = sought
        .and_then(|at| verb.voices.keys().nth(at).cloned())
        .or(tab.filter(|_| !is_sought(Verb::text)));
    tab.take_if(|name| form.cx.program().find(ItemKind::Actor, name).is_none());

    let mut texts = (std::mem::take(&mut verb.text), std::mem::take(&mut verb.voices));
    form.row(Verb::text, label, help).bare(&mut texts, |ui, cx, (text, voices)| {
        if !voices.is_empty() || tab.is_some() {
            ui.push_id("tabs", |ui| ui.horizontal_wrapped(|ui| tabs(ui, cx, voices, &mut tab)));
        }
        ui.scope_builder(egui::UiBuilder::new().scope_id(tab_id.with(&tab)), |ui| match &tab {
            None => drop(text_field(ui, cx, place.with(Verb::text), label, hint, text)),
            Some(name) => {
                let hint =
                    format!("How it reads when {name} does it. Left blank, it is everyone's text.");
                edit_entry(
                    ui,
                    cx,
                    place.with(Verb::voices),
                    (name, &format!("Voice of {name}")),
                    &hint,
                    voices,
                );
            }
        });
        cx.navigation.receive_jump(ui, place.with(Verb::voices));
        show_problems_at(ui, cx, place.with(Verb::voices));
        let program = cx.program();
        orphaned_entries(ui, cx, voices, |name| program.find(ItemKind::Actor, name).is_some());
    });
    (verb.text, verb.voices) = texts;
    form.ui.data_mut(|data| data.insert_temp(tab_id, tab));
}

fn tabs(ui: &mut Ui, cx: &Cx, voices: &IndexMap<String, String>, tab: &mut Option<String>) {
    let world = cx.document.world();
    ui.spacing_mut().item_spacing = egui::vec2(14.0, 0.0);
    if widgets::tab(ui, tab.is_none(), "Everyone").clicked() {
        *tab = None;
    }
    for (actor, is_cast) in world.actors.iter().map(|it| (it, true)).chain([(&world.fate, false)]) {
        let (name, has_voice) = (&actor.name, voices.contains_key(&actor.name));
        let is_open = tab.as_ref() == Some(name);
        if has_voice || is_open || (is_cast && world.actors.len() <= MAX_TABS) {
            widgets::make_room(ui, name, 16.0);
            let button = widgets::tab(
                ui,
                is_open,
                &if has_voice { format!("{name} •") } else { name.clone() },
            );
            if button.accessible_name(format!("Tab of {name}")).clicked() {
                *tab = Some(name.clone());
            }
        }
    }
    if world.actors.len() > MAX_TABS {
        *tab = pick_actor(ui, world).or(tab.take());
    }
}

fn pick_actor(ui: &mut Ui, world: &World) -> Option<String> {
    let button = widgets::add_button(ui, "Voice")
        .on_hover_text("Gives one Actor her own text, for when she is the Subject.");
    match Picker::new("Voice", "").show_under(&button, || world.names(ItemKind::Actor).collect())? {
        Picked::Entry(at) => Some(world.actors[at].name.clone()),
        Picked::New(_) => None,
    }
}

/// The buttons under a Verb's text that lead to its voices and its conversation.
pub(super) fn offers(form: &mut Form, verb: &mut Verb) {
    let (program, item) = (form.cx.program(), form.place.item);
    let tab_id = form.ui.make_persistent_id("voice");
    let has_tabs = !verb.voices.is_empty()
        || form.ui.data(|data| data.get_temp::<Option<String>>(tab_id)).flatten().is_some();
    let Form { ui, cx, .. } = form;
    let has_page = !verb.conversation.trim().is_empty();
    let help = "Lines and choices that follow this deed, on one page.";
    let could_be_voiced = verb.text.contains("subject");
    let voiced = could_be_voiced.then(|| edit::with_voices_from_text(&program, verb)).flatten();
    let (mut opens_page, mut turns_into_voices) = (false, false);
    let buttons = |ui: &mut Ui| {
        opens_page =
            !has_page && widgets::add_button(ui, "Conversation").on_hover_text(help).clicked();
        if !has_tabs && let Some(name) = pick_actor(ui, cx.document.world()) {
            ui.data_mut(|data| data.insert_temp(tab_id, Some(name)));
            cx.fields.just_added = Some(item.field(Verb::voices));
        }
        let help = "Gives each Actor whom this text singles out as the Subject a tab of her own.";
        turns_into_voices = voiced.is_some()
            && widgets::chip_button(ui, "Turn into voices", cx.theme.good)
                .on_hover_text(help)
                .clicked();
    };
    if !has_page || !has_tabs || voiced.is_some() {
        widgets::row(ui, "", "", |ui| ui.horizontal_wrapped(buttons));
    }
    let summary = |ui: &mut Ui| {
        opens_page |= ui.button("Open the page").clicked();
        let id = (item.index < program.world().verbs.len()).then(|| VerbId::new(item.index));
        if let Some((id, page)) = id.and_then(|id| Some((id, program.conversation(id)?))) {
            let choices = widgets::plural(program.choices_of(id).count(), "choice");
            ui.weak(format!("{}, {choices}", widgets::plural(page.lines.len(), "line")));
        }
        if let count @ 1.. = cx.document.problems_at(item.field(Verb::conversation)).count() {
            widgets::chip(ui, &widgets::plural(count, "problem"), cx.theme.bad);
        }
    };
    if has_page {
        widgets::row(ui, "Conversation", help, |ui| ui.horizontal_wrapped(summary));
    }
    if opens_page {
        cx.navigation.go(item.field(Verb::conversation));
    }
    if let Some(voiced) = voiced.filter(|_| turns_into_voices) {
        *verb = voiced;
        cx.name_step("Turn into voices");
    }
}

/// Edits one template of the map at a place. It is in the map only while it has any text.
fn edit_entry(
    ui: &mut Ui,
    cx: &mut Cx,
    map: FieldPath,
    (key, name): (&str, &str),
    hint: &str,
    texts: &mut IndexMap<String, String>,
) -> bool {
    let place = map.with(map.field.at(texts.get_index_of(key).unwrap_or(texts.len())));
    let mut text = texts.get(key).cloned().unwrap_or_default();
    cx.navigation.receive_jump(ui, place);
    let field = text_field(ui, cx, place, name, hint, &mut text);
    if cx.fields.just_added.take_if(|added| *added == map).is_some() {
        focus::request_next_frame(ui, field.id);
    }
    let is_changed = text != texts.get(key).map_or("", String::as_str);
    if is_changed {
        set_or_drop(texts, key, text);
    }
    is_changed
}

/// Each of an Actor's voices.
pub(super) fn lines_of(form: &mut Form, actor: &str) {
    let world = form.cx.world();
    let verbs = edit::verbs_voiced_by(&world, actor);
    if !verbs.is_empty() {
        form.section("Lines", "the voice of each Verb that has one");
    }
    let Form { ui, cx, .. } = form;
    for index in verbs {
        let (item, verb) = (ItemKind::Verb.at(index), &world.verbs[index]);
        let id = ui.make_persistent_id(cx.document.ids().item(item));
        widgets::virtualized(ui, id, false, |ui| {
            widgets::wide_row(ui, &verb.name, "", |ui| {
                let (mut voices, name) = (verb.voices.clone(), format!("Voice in {}", verb.name));
                if edit_entry(ui, cx, item.field(Verb::voices), (actor, &name), "", &mut voices) {
                    // A line that is being retyped stays in the list.
                    voices.entry(actor.into()).or_default();
                    cx.document.edit(format!("Change {name}"), |world| {
                        Arc::make_mut(&mut world.verbs[index]).voices = voices;
                    });
                }
            });
        });
    }
}

/// The row for one thing's value of a text Trait. Returns whether it was changed.
pub(super) fn trait_text(
    (ui, cx): (&mut Ui, &mut Cx),
    (owner, definition): (Item, &Trait),
    label: &str,
    texts: &mut IndexMap<String, String>,
) -> bool {
    let field = match definition.of {
        Bearer::Actor => Actor::texts,
        Bearer::Prop => Prop::texts,
        Bearer::Stage => Stage::texts,
    };
    let (key, mut is_changed) = (&*definition.name, false);
    let id = ui.make_persistent_id((cx.document.ids().item(owner), key));
    widgets::virtualized(ui, id, cx.navigation.is_jumping(), |ui| {
        widgets::wide_row(ui, label, &definition.description, |ui| {
            let hint = if definition.default_text.is_empty() { "" } else { "The default text" };
            if !definition.verbatim {
                return is_changed =
                    edit_entry(ui, cx, owner.field(field), (key, label), hint, texts);
            }
            let mut text = texts.get(key).cloned().unwrap_or_default();
            is_changed = widgets::text_box(ui, &mut text, hint).accessible_name(label).changed();
            if is_changed {
                set_or_drop(texts, key, text);
            }
        });
    });
    is_changed
}

/// Everyone's value of one text Trait.
pub(super) fn trait_texts(form: &mut Form, definition: &mut Trait) {
    let help = "Otherwise each is a template, in which {subject} is its owner.";
    form.row(Trait::verbatim, "As written", help)
        .flag(&mut definition.verbatim, "braces, brackets and stars are printed as they are");
    let (label, place) = ("Default text", form.place.with(Trait::default_text));
    let hint = format!("For each {} whose own is left blank", definition.of.item_kind().label());
    let row = form.row(Trait::default_text, label, "The text of whoever has none below.");
    row.bare(&mut definition.default_text, |ui, cx, text| match definition.verbatim {
        true => drop(widgets::text_box(ui, text, &hint).accessible_name(label)),
        false => drop(text_field(ui, cx, place, label, &hint, text)),
    });
    let world = form.cx.world();
    let owners: Vec<_> = match definition.of {
        Bearer::Actor => world.actors.iter().map(|it| (&it.name, &it.texts)).collect(),
        Bearer::Prop => world.props.iter().map(|it| (&it.name, &it.texts)).collect(),
        Bearer::Stage => world.stages.iter().map(|it| (&it.name, &it.texts)).collect(),
    };
    if !owners.is_empty() {
        let socket = match definition.of {
            Bearer::Actor => "subject",
            Bearer::Prop => "item",
            Bearer::Stage => "place",
        };
        let name = greenroom_engine::script::quote_name(&definition.name);
        form.section("Texts", &format!("a Verb's text prints one with {{{socket}.{name}}}"));
    }
    for (index, (name, texts)) in owners.into_iter().enumerate() {
        let (owner, mut texts) = (definition.of.item_kind().at(index), texts.clone());
        if trait_text((form.ui, form.cx), (owner, definition), name, &mut texts) {
            form.cx.document.edit(format!("Change {} of {name}", definition.name), |world| {
                *match definition.of {
                    Bearer::Actor => &mut Arc::make_mut(&mut world.actors[index]).texts,
                    Bearer::Prop => &mut Arc::make_mut(&mut world.props[index]).texts,
                    Bearer::Stage => &mut Arc::make_mut(&mut world.stages[index]).texts,
                } = texts;
            });
        }
    }
}
