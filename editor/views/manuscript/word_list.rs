//! The words that the author has declared right.

use egui::Ui;

use crate::Cx;
use crate::ui::{dialog, widgets};

pub fn open(cx: &mut Cx) {
    let mut draft = cx.world().word_list.join("\n");
    cx.open_dialog(move |ui: &mut Ui, cx: &mut Cx| {
        dialog::title(ui, "Word list");
        ui.weak(
            "These count as well spelt, as do the world’s names. They are kept with the world.",
        );
        let field = widgets::text_box(ui, &mut draft, "One word on each line");
        if field.accessible_name("Words").changed() {
            let words = draft.split_whitespace().map(String::from).collect();
            cx.document.edit("Change the word list", |world| world.word_list = words);
        }
        dialog::close_button(ui);
    });
}
