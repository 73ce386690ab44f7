//! The top of every form: Back and Forward, the thing's name, and its actions.

use egui::{Popup, Ui};
use greenroom_authoring::edit;
use greenroom_engine::world::{Field, Item, ItemKind};

use crate::context::command::item_menu;
use crate::context::{View, dialogs};
use crate::fields::{NameField, show_marks, show_problems_at};
use crate::ui::{Icon, theme, widgets};
use crate::{Command, Cx};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, item: Item) {
    trail(ui, cx, item);
    let place = item.field(Field::Name);
    widgets::header(
        ui,
        cx,
        |ui, cx| {
            cx.navigation.receive_jump(ui, place);
            name(ui, cx, item);
        },
        |ui, cx| {
            if item != Item::WORLD {
                let menu = widgets::icon_button(ui, Icon::More, "Actions");
                Popup::menu(&menu).show(|ui| item_menu(ui, cx));
            }
            if Command::FindUses.is_enabled(cx) && ui.available_width() > 420.0 {
                uses_chip(ui, cx, item);
            }
            if matches!(
                item.kind,
                ItemKind::Verb | ItemKind::Habit | ItemKind::Ending | ItemKind::Question
            ) {
                let name = cx.world().name_of(item).unwrap_or_default().to_owned();
                dialogs::find::button(ui, cx, place, &name);
            }
            show_marks(ui, cx, place);
        },
    );
    show_problems_at(ui, cx, place);
    ui.add_space(4.0);
}

fn trail(ui: &mut Ui, cx: &mut Cx, item: Item) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        Command::Back.icon_button(ui, cx, Icon::Left);
        Command::Forward.icon_button(ui, cx, Icon::Right);
        ui.add_space(6.0);
        let list = View::listing(item.kind).title();
        let crumbs = match crate::context::items::group_of(cx.document.world(), item) {
            "" => list.to_owned(),
            group => format!("{list} / {group}"),
        };
        let crumbs = egui::Label::new(egui::RichText::new(crumbs).weak()).truncate();
        ui.add(crumbs).on_hover_text(crate::context::items::explain(item.kind));
    });
    ui.add_space(-6.0);
}

fn name(ui: &mut Ui, cx: &mut Cx, item: Item) {
    let world = cx.world();
    let font = theme::semibold(21.0);
    if item == Item::WORLD {
        let field = NameField { label: "Title", current: &world.title, font, framed: false };
        if let Some(title) = field.show(ui, cx, |_, _| Ok(())) {
            cx.later_but_first(|cx| cx.document.edit("Change Title", |world| world.title = title));
        }
        return;
    }
    let current = &*world.title_of(item).unwrap_or_default();
    let check =
        |_: &Cx, name: &str| edit::check_name(&world, item, name).map_err(|why| why.to_string());
    if let Some(name) =
        (NameField { label: "Name", current, font, framed: false }).show(ui, cx, check)
    {
        let step = format!("Rename {current} to {name}");
        let old = current.to_owned();
        cx.later_but_first(move |cx| {
            let new = name.clone();
            cx.rename(step, move |program| edit::rename(program, item, &name));
            // Verbs and the like are named with everyday words, which prose may use for other
            // things.
            if matches!(
                item.kind,
                ItemKind::Actor | ItemKind::Fate | ItemKind::Prop | ItemKind::Stage
            ) {
                cx.later_but_first(|cx| dialogs::uses::offer_rewriting(cx, old, new));
            }
        });
    }
}

fn uses_chip(ui: &mut Ui, cx: &mut Cx, item: Item) {
    let offers = cx.document.offers_of(item);
    let text = match item.kind {
        ItemKind::Verb if offers > 0 => format!("offered by {}", widgets::plural(offers, "Option")),
        _ => "where used".into(),
    };
    let chip = widgets::chip_button(ui, &text, cx.theme.neutral);
    if chip.on_hover_text(Command::FindUses.label()).clicked() {
        cx.send(Command::FindUses);
    }
}
