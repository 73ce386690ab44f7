//! The list of keys.

use egui::{Grid, Ui};

use crate::ui::dialog;
use crate::{Command, Cx};

pub fn dialog(ui: &mut Ui, _: &mut Cx) {
    dialog::title(ui, "Keyboard shortcuts");
    let general = [
        ("Next or previous control", "Tab, Shift+Tab"),
        ("Press a button", "Enter or Space"),
        ("Leave a field or a dialog", "Escape"),
    ];
    let general = general.map(|(label, keys)| (label, keys.to_owned()));
    let commands = Command::all().map(|command| (command.label(), command.shortcut_text(ui)));
    let lines: Vec<_> =
        general.into_iter().chain(commands).filter(|(_, keys)| !keys.is_empty()).collect();
    dialog::list_area(ui, 110.0).auto_shrink([false, true]).show(ui, |ui| {
        Grid::new("shortcuts").min_row_height(18.0).spacing([40.0, 4.0]).show(ui, |ui| {
            for (label, keys) in lines {
                ui.label(label.trim_end_matches('…'));
                ui.weak(keys);
                ui.end_row();
            }
        });
    });
    dialog::close_button(ui);
}
