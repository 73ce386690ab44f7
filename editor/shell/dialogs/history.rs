//! The undo history as a list, to go back or forward by many steps at once.

use egui::Ui;

use crate::Cx;
use crate::context::items;
use crate::ui::dialog;
use crate::ui::widgets::{self, ListRow};

pub fn dialog(ui: &mut Ui, cx: &mut Cx) {
    dialog::title(ui, "History");
    ui.weak("Choose a step to see the world as it left it.");
    let (history, mut chosen) = (cx.document.history(), None);
    let (names, current) = (Vec::from_iter(history.names()), history.position());
    widgets::rows(ui, dialog::list_area(ui, 130.0), names.len(), |ui, row| {
        let position = names.len() - 1 - row;
        let row = ListRow::new(names[position]).selected(position == current);
        if row.detail(if position > current { "undone" } else { "" }).show(ui).clicked() {
            chosen = Some(position);
        }
    });
    if let Some(position) = chosen {
        cx.later(move |cx| items::travel(cx, position));
    }
    dialog::close_button(ui);
}
