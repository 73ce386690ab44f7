//! A Verb's sentence: its Subject, itself, and its sockets.

use egui::{Popup, PopupCloseBehavior, TextStyle, Ui};
use greenroom_authoring::edit;
use greenroom_engine::world::{FieldPath, Socket, Verb, WordKind};

use crate::Cx;
use crate::context::dialogs;
use crate::document::List;
use crate::fields::{Form, NameField, show_problems_at};
use crate::ui::theme::{CONTROL_HEIGHT, RADIUS};
use crate::ui::{Icon, Tint, widgets};

const HELP: &str = "Sockets are the blanks that an Event fills: whom, with what, where. \
    The first Actor after the Subject is the object.";

pub(super) fn show(form: &mut Form, verb: &mut Verb) {
    let owner = form.place;
    let mut sockets = verb.sockets.clone();
    form.row(Verb::sockets, "Sentence", HELP).edit(&mut sockets, |ui, cx, sockets| {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            fixed_word(ui, "subject: Actor", cx.theme.actor)
                .on_hover_text("The Subject does the deed.");
            fixed_word(ui, &verb.name, cx.theme.good);
            for index in 0..sockets.len() {
                socket(ui, cx, owner.with(Verb::sockets.at(index)), sockets, index);
            }
            Popup::menu(&widgets::add_button(ui, "Socket")).show(|ui| {
                for kind in WordKind::ALL {
                    if widgets::menu_item(ui, true, kind.label()) {
                        sockets.push(edit::new_socket(verb, kind));
                        cx.name_step("Add Socket");
                    }
                }
            });
        });
        for index in 0..sockets.len() {
            show_problems_at(ui, cx, owner.with(Verb::sockets.at(index)));
        }
    });
    verb.sockets = sockets;
}

fn fixed_word(ui: &mut Ui, text: &str, tint: Tint) -> egui::Response {
    let room = ui.max_rect().width() - 20.0;
    let galley = egui::WidgetText::from(text).into_galley(
        ui,
        Some(egui::TextWrapMode::Truncate),
        room,
        TextStyle::Body,
    );
    let size = egui::vec2(galley.size().x + 18.0, CONTROL_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, egui::Sense::hover());
    ui.painter().rect_filled(rect, RADIUS, tint.fill);
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, tint.text);
    response
}

fn socket(ui: &mut Ui, cx: &mut Cx, place: FieldPath, sockets: &mut [Socket], index: usize) {
    let (kind, name) = (sockets[index].kind(), sockets[index].name().to_owned());
    cx.navigation.receive_jump(ui, place);
    let (id, text) =
        (cx.document.entry_id(place, List::Sockets, index), format!("{name}: {}", kind.label()));
    widgets::make_room(ui, &text, 20.0);
    let scope = egui::UiBuilder::new().scope_id(id);
    let button =
        ui.scope_builder(scope, |ui| widgets::tinted_button(ui, &text, cx.theme.word(kind))).inner;
    if name == "object" && widgets::icon_button(ui, Icon::Close, "Remove the object").clicked() {
        let target = edit::Target::Socket(place.item, index);
        cx.later(move |cx| dialogs::uses::delete_if_harmless(cx, target));
    }
    let popup = Popup::from_toggle_button_response(&button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.gap(3.0).show(|ui| {
        ui.set_width(270.0);
        let verb = place.item;
        let field = NameField::plain(ui, "Socket name", &name);
        let check = |cx: &Cx, name: &str| {
            edit::check_socket_name(cx.document.world(), verb, index, name)
                .map_err(|why| why.to_string())
        };
        if let Some(new) = field.in_popup(ui, cx, &button, check) {
            let step = format!("Rename socket {name} to {new}");
            cx.later_but_first(move |cx| {
                cx.rename(step, move |program| edit::rename_socket(program, verb, index, &new))
            });
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(2.0, 2.0);
            for other in WordKind::ALL {
                if ui.selectable_label(other == kind, other.label()).clicked() {
                    sockets[index] = Socket::new(other, &name);
                }
            }
        });
        ui.separator();
        ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), |ui| {
            egui::menu::menu_style(ui.style_mut());
            let later = Some(index + 1).filter(|&to| to < sockets.len());
            for (label, to) in [("Move earlier", index.checked_sub(1)), ("Move later", later)] {
                if widgets::menu_item(ui, to.is_some(), label)
                    && let Some(to) = to
                {
                    cx.rewrite_later("Move socket", move |it| {
                        edit::move_socket(it, verb, index, to)
                    });
                }
            }
            if widgets::menu_item(ui, true, "Where is this used?") {
                cx.later(move |cx| dialogs::uses::show(cx, edit::Target::Socket(verb, index)));
            }
            if widgets::menu_item(ui, true, "Delete socket") {
                cx.later(move |cx| dialogs::uses::delete(cx, edit::Target::Socket(verb, index)));
            }
        });
    });
}
