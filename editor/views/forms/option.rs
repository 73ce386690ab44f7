//! The Options of a Role.

use std::sync::Arc;

use egui::{Label, Popup, Sense, Ui};
use greenroom_authoring::edit;
use greenroom_engine::World;
use greenroom_engine::let_scripts;
use greenroom_engine::world::{FieldPath, ItemKind, Reply, Role};

use super::card::{Card, SharedTable, edit_body};
use super::{how_often, words};
use crate::Cx;
use crate::context::clipboard;
use crate::context::items::SYSTEM;
use crate::fields::{Form, pickers, script_field, show_problems_at};
use crate::ui::Icon;
use crate::ui::widgets::{self, Picked, Picker, Reorder};

const SHARED: SharedTable<Reply> =
    SharedTable { get: |world| &world.shared_options, get_mut: |world| &mut world.shared_options };
const DO_NOTHING: &str = "do nothing";
const HELP: &str = "What she might plan in reply. She picks the Option with the greatest Inclination; the player picks freely.";
const HIJACKS: &str = "Once this Option is chosen, nobody else gets a turn to react.";
/// A Role with more Options than this shows them folded.
const MANY: usize = 4;
/// In less space than this, the cards go under their label instead of beside it.
const NARROW: f32 = 700.0;
/// The width of the arrow and the chip in a card's header.
const ROOM_AFTER_VERB: f32 = 112.0;

pub(super) fn list(form: &mut Form, role: &mut Role) {
    let Form { ui, cx, place } = form;
    let mut cards = |ui: &mut Ui| {
        let count = role.options.len();
        let context = Role {
            assume_if: role.assume_if.clone(),
            played_by: role.played_by,
            ..Role::default()
        };
        let mut list = Reorder::new(ui.make_persistent_id("options"), count);
        for (index, option) in role.options.iter_mut().enumerate() {
            let place = place.in_option(index).with(Reply::verb);
            list.entry(
                ui,
                index,
                cx.document.id_at(place),
                cx.navigation.is_jumping(),
                |ui, list| {
                    let (key, world) = (option.shared.clone(), cx.world());
                    let verb = world.option_body(option).and_then(|body| body.verb.as_deref());
                    let title = format!("Option {}", verb.unwrap_or(DO_NOTHING));
                    let card = Card::new(ui, cx, place, title, key.as_deref(), count <= MANY);
                    edit_body(cx, option, card.shared, SHARED, |cx, body| {
                        show_card(ui, cx, &card, list, &context, body)
                    });
                },
            );
        }
        if let Some(change) = list.finish(ui) {
            change.apply(&mut role.options);
            cx.name_step(format!("{} Option", change.verb()));
        }
        ui.horizontal_wrapped(|ui| adders(ui, cx, *place, role));
    };
    if ui.available_width() < NARROW {
        widgets::term(ui, "Options", HELP);
        cards(ui);
    } else {
        widgets::row(ui, "Options", HELP, cards);
    }
}

fn adders(ui: &mut Ui, cx: &mut Cx, place: FieldPath, role: &mut Role) {
    let button = widgets::add_button(ui, "Option");
    let mut added = pick_verb(cx, &button, "", place, role);
    let world = cx.world();
    if !world.shared_options.is_empty() {
        let button = widgets::add_button(ui, "shared Option");
        let picked = Picker::new("Shared Option", "")
            .show_under(&button, || world.shared_options.keys().collect());
        if let Some(Picked::Entry(at)) = picked {
            added = world.shared_options.get_index(at).map(|(key, _)| edit::option_link(key));
        }
    }
    Popup::menu(&widgets::icon_button(ui, Icon::More, "More ways to add an Option")).show(|ui| {
        if widgets::menu_item(ui, true, "Paste an Option") {
            clipboard::request_paste(cx, place);
        }
    });
    if let Some(option) = added {
        cx.navigation.reveal(place.in_option(role.options.len()).with(Reply::verb));
        role.options.push(option);
        cx.name_step("Add Option");
    }
}

/// Offers the Verbs under a button, and returns an Option for the one chosen or newly named.
fn pick_verb(
    cx: &mut Cx,
    button: &egui::Response,
    current: &str,
    place: FieldPath,
    role: &Role,
) -> Option<Reply> {
    let world = cx.world();
    let answered = world.verbs.get(place.item.index).filter(|_| place.item.kind == ItemKind::Verb);
    let mut offered = Vec::new();
    let entries = || {
        let name = |at: usize| Some(&*world.verbs[at].name);
        let [own, built_in] = pickers::replies(&world).map(|verbs| verbs.into_iter().map(name));
        offered = own.chain([None]).chain(built_in).collect();
        offered.iter().map(|verb| verb.unwrap_or(DO_NOTHING)).collect()
    };
    let planned = match Picker::new("Verb", current).creates("Verb").show_under(button, entries)? {
        Picked::Entry(at) => offered[at].map(Into::into),
        Picked::New(name) => {
            let category = category_near(&world, place).into();
            pickers::create(cx, ItemKind::Verb, &name, |world, item| {
                let verb = Arc::make_mut(&mut world.verbs[item.index]);
                verb.category = category;
                edit::fit_object_to_name(verb);
            })
        }
    };
    let fill = |planned: String| {
        edit::new_option(cx.document.world(), answered.map(AsRef::as_ref), role, &planned)
    };
    Some(planned.map(fill).unwrap_or_default())
}

/// The category of the Verb that a Role answers, or else of another of its replies, or else of the
/// author's latest Verb.
fn category_near(world: &World, role: FieldPath) -> &str {
    let answered = world.verbs.get(role.item.index).filter(|_| role.item.kind == ItemKind::Verb);
    let options = world.role_at(role).and_then(|it| world.role_body(it)).map(|it| &it.options);
    let replies = (options.into_iter().flatten())
        .filter_map(|option| world.verb(world.option_body(option)?.verb.as_ref()?));
    let latest = world.verbs.iter().rev().map(Arc::as_ref);
    let verbs = answered.map(Arc::as_ref).into_iter().chain(replies).chain(latest);
    verbs.map(|verb| &*verb.category).find(|&category| category != SYSTEM).unwrap_or_default()
}

fn show_card(
    ui: &mut Ui,
    cx: &mut Cx,
    card: &Card,
    list: &mut Reorder,
    role: &Role,
    mut body: Option<&mut Reply>,
) {
    let frame = widgets::card_frame(cx.theme, card.is_highlighted(cx)).fill(cx.theme.page);
    frame.show(ui, |ui| {
        widgets::header(
            ui,
            &mut (&mut *cx, list),
            |ui, (cx, list)| {
                card.handles(ui, list);
                cx.navigation.receive_jump(ui, card.place);
                if let Some(option) = &mut body {
                    heading(ui, cx, card, role, option);
                }
            },
            |ui, (cx, list)| card.menu_and_chips(ui, cx, list),
        );
        if card.open {
            show_problems_at(ui, cx, card.place);
            show_problems_at(ui, cx, card.place.with(Reply::shared));
            if let Some(option) = body {
                show(&mut Form::new(ui, cx, card.place), option);
            }
        }
    });
}

fn heading(ui: &mut Ui, cx: &mut Cx, card: &Card, role: &Role, option: &mut Reply) {
    let name = option.verb.clone().unwrap_or_else(|| DO_NOTHING.into());
    let tint = if option.verb.is_some() { cx.theme.good } else { cx.theme.neutral };
    let room =
        egui::vec2((ui.available_width() - ROOM_AFTER_VERB).max(48.0), ui.available_height());
    let button = ui.allocate_ui(room, |ui| widgets::tinted_button(ui, &name, tint)).inner;
    let button = button.accessible_name(format!("Verb of {}", card.title));
    if let Some(chosen) = pick_verb(cx, &button, &name, card.place, role) {
        edit::replan(cx.document.world(), option, chosen);
        cx.name_step("Change the Verb of an Option");
    }
    if let Some(verb) = &option.verb {
        pickers::open_button(ui, cx, ItemKind::Verb, verb);
    }
    if option.hijacks {
        widgets::chip(ui, "hijacks", cx.theme.warning).on_hover_text(HIJACKS);
    }
    if !card.open && !option.only_if.is_empty() && ui.available_width() > 40.0 {
        ui.weak("if");
        let condition = script_field::summary(cx, card.place.with(Reply::only_if), &option.only_if);
        if ui.add(Label::new(condition.weak()).sense(Sense::CLICK)).clicked() {
            card.toggle(ui);
        }
    }
}

fn show(form: &mut Form, option: &mut Reply) {
    let_scripts!(Reply { inclination, words: _, only_if, cause: _ } = option);
    form.row(
        Reply::inclination,
        "Inclination",
        "How much she wants to. The greatest wins, and -1 never does. Left blank, it is 0.",
    )
    .script(inclination);
    words::show(form, option.verb.as_deref(), Reply::words, &mut option.words);
    let help = "Unless this is true, the Option is not open, even to the player.";
    form.row(Reply::only_if, "Only if", help).script(only_if);
    let is_limited = option.once.is_some();
    if is_limited {
        how_often::of_option(form, option);
    }
    form.more(&[("cause", !option.cause.is_empty())], |form| {
        if !is_limited {
            how_often::of_option(form, option);
        }
        form.row(Reply::hijacks, "Hijacks", HIJACKS)
            .flag(&mut option.hijacks, "nobody else gets a turn");
        form.row(
            Reply::cause,
            "Cause",
            "The Event to record as the Plan's cause. Left blank, it is the one replied to.",
        )
        .script(&mut option.cause);
        form.notes(Reply::notes, &mut option.notes);
    });
    form.note_if_any(&option.notes);
}
