//! The menu bar, with the palette, Export and Play buttons.

use egui::{Align, Button, Layout, MenuBar, Rect, RichText, ScrollArea, Ui, vec2};

use crate::player::PlayerWindow;
use crate::ui::Icon;
use crate::ui::theme::CONTROL_HEIGHT;
use crate::{Command, Cx};

const ROOM_FOR_BUTTONS: f32 = 290.0;
const MIN_PALETTE_WIDTH: f32 = 56.0;

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, player: &mut PlayerWindow) {
    let bar = ui.max_rect();
    let style = ui.style().clone();
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        ui.spacing_mut().item_spacing.x = 0.0;
        for groups in Command::GROUPS.chunk_by(|a, b| a.0 == b.0) {
            ui.menu_button(groups[0].0, |ui| menu(ui, cx, groups));
        }
        ui.set_style(style);
        let left = ui.cursor().left();
        // All that these buttons do is in the menus too.
        let has_room = bar.right() - left > ROOM_FOR_BUTTONS;
        let buttons = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            Command::SidePanel.icon_button(ui, cx, Icon::Panel);
            if has_room {
                player.button(ui, cx);
                if ui.button(Command::Export.label()).clicked() {
                    cx.send(Command::Export);
                }
            }
            ui.cursor().right()
        });
        let room = bar.with_min_x(left + 12.0).with_max_x(buttons.inner - 4.0);
        palette_button(ui, cx, room, bar.center().x);
    });
}

fn menu(ui: &mut Ui, cx: &mut Cx, groups: &[(&str, &[Command])]) {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().button_padding.x = 8.0;
    ui.set_min_width(230.0);
    ScrollArea::vertical().max_height(ui.content_rect().height() - 60.0).show(ui, |ui| {
        for (index, (_, commands)) in groups.iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            for command in *commands {
                command.menu_item(ui, cx);
            }
        }
    });
}

fn palette_button(ui: &mut Ui, cx: &mut Cx, room: Rect, middle: f32) {
    if room.width() < MIN_PALETTE_WIDTH {
        return;
    }
    let width = room.width().min(380.0);
    let left = (middle - width / 2.0).min(room.right() - width).max(room.left());
    let rect =
        Rect::from_min_size(egui::pos2(left, ui.min_rect().top()), vec2(width, CONTROL_HEIGHT));
    let text = if width > 300.0 { "Go to anything, or run a command" } else { "Go to…" };
    let mut button = Button::new(RichText::new(text).weak()).fill(cx.theme.card).truncate();
    if width > 140.0 {
        button = button.shortcut_text(Command::Palette.shortcut_text(ui));
    }
    if ui.place(rect, button).accessible_name("Go to anything").clicked() {
        cx.send(Command::Palette);
    }
}
