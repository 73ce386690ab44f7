//! The palette, which finds any thing, command or piece of text.

use std::sync::Arc;
use std::time::Duration;

use egui::{Key, ScrollArea, Sense, TextEdit, Ui};

use super::search_index::{PaletteAction, PaletteEntry, SearchIndex};
use crate::Cx;
use crate::context::dialogs::Dialog;
use crate::context::items;
use crate::task::Background;
use crate::ui::dialog;
use crate::ui::theme::CONTROL_HEIGHT;
use crate::ui::widgets::{self, ListRow};

struct Palette {
    query: String,
    highlight: usize,
    index: Arc<SearchIndex>,
    found: Background<String, Vec<Arc<PaletteEntry>>>,
}

pub fn show(cx: &mut Cx) {
    let (index, found) = (SearchIndex::new(cx), Background::default());
    cx.open_dialog(Palette { query: String::new(), highlight: 0, index, found });
}

impl Dialog for Palette {
    fn width(&self) -> f32 {
        600.0
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let field = TextEdit::singleline(&mut self.query)
            .hint_text("A name, a command, or words from any text");
        let field = ui
            .add(field.desired_width(f32::INFINITY).return_key(None))
            .accessible_name("Search everything");
        dialog::keep_focus(ui, &field);
        if field.changed() {
            self.highlight = 0;
        }
        // Enter must choose among what was found for all that has been typed.
        let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
        let timeout = if is_entered { Duration::MAX } else { cx.time_left() };
        let (query, index) = (self.query.trim().to_owned(), self.index.clone());
        let found = self.found.get(ui, timeout, query.clone(), move || index.search(&query));
        let height = dialog::list_height(ui, 70.0);
        let Some(found) = found else { return ui.add_space(height) };
        let moved =
            widgets::move_highlight(ui, &mut self.highlight, found.len()) || field.changed();
        let mut chosen = found.get(self.highlight).filter(|_| is_entered);

        let mut scroll = ScrollArea::vertical().max_height(height);
        if moved {
            let offset = self.highlight as f32 * CONTROL_HEIGHT - height / 2.0;
            scroll = scroll.vertical_scroll_offset(offset.max(0.0));
        }
        widgets::rows(ui, scroll, found.len(), |ui, at| {
            let entry = &found[at];
            let row = ListRow::new(&entry.text).icon(entry.icon).detail(&entry.detail);
            if row.selected(at == self.highlight).sense(Sense::CLICK).show(ui).clicked() {
                chosen = Some(entry);
            }
        });
        if found.is_empty() {
            ui.weak("Nothing matches.");
        }
        match chosen.map(|entry| entry.action) {
            Some(PaletteAction::Open(item)) => cx.navigation.open(item),
            Some(PaletteAction::Go(place)) => cx.navigation.go(place),
            Some(PaletteAction::Show(view)) => cx.navigation.show(view),
            Some(PaletteAction::Run(command)) => cx.send(command),
            Some(PaletteAction::Add(kind)) => cx.later(move |cx| items::add(cx, kind)),
            None => return,
        }
        ui.close();
    }
}
