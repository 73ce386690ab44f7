//! A Verb's conversation: its page, the tools for the line at the cursor, and Try it.

mod highlight;
mod keys;
mod layout;
mod line_tools;
mod margins;
mod page;
mod sentences;
mod spelling;
mod try_it;

use std::sync::Arc;

use egui::{CentralPanel, Frame, Id, Margin, Panel, Ui};
use greenroom_engine::world::{Item, ItemKind, Verb};

use self::page::PageEditor;
use self::try_it::TryIt;
use super::Page;
use crate::Cx;
use crate::context::View;
use crate::ui::widgets;

/// In less width than this, Try it goes under the page.
const ROOM_FOR_BOTH: f32 = 720.0;

#[derive(Default)]
pub struct ConversationView {
    /// The stable id of the Verb that the rest are for.
    verb: Option<Id>,
    editor: PageEditor,
    try_it: TryIt,
    blank: Option<line_tools::BlankScript>,
}

impl Page for ConversationView {
    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let world = cx.world();
        let shown = cx.navigation.item().filter(|item| item.kind == ItemKind::Verb);
        let Some((item, verb)) = shown.and_then(|it| Some((it, world.verbs.get(it.index)?))) else {
            return cx.navigation.show(View::Verbs);
        };
        let id = cx.document.ids().item(item).with("conversation");
        if self.verb != Some(id) {
            *self = Self { verb: Some(id), ..Self::default() };
        }
        let mut page = verb.conversation.clone();
        widgets::toolbar(ui, &verb.name, |ui| self.controls(ui, cx, item, &page));

        let frame = Frame::new().fill(cx.theme.page).inner_margin(Margin::symmetric(16, 8));
        let panel = match ui.available_width() {
            width @ ROOM_FOR_BOTH.. => {
                Panel::right("try it").default_size(width * 0.36).size_range(240.0..=width - 400.0)
            }
            _ => Panel::bottom("try it below").default_size(ui.available_height() * 0.3),
        };
        panel.resizable(true).frame(frame).show(ui, |ui| {
            self.try_it.show(ui, cx, item);
            ui.take_available_space();
        });
        Panel::bottom("line tools").resizable(false).frame(frame).show(ui, |ui| {
            let cursor = self.editor.cursor();
            if let Some(cursor) = line_tools::show(ui, cx, item, &mut page, cursor, &mut self.blank)
            {
                self.editor.go_to(cursor);
            }
        });
        let paper = Frame::new().fill(cx.theme.field);
        CentralPanel::default()
            .frame(paper)
            .show(ui, |ui| self.editor.show(ui, cx, (item, id), &mut page));
        if page != verb.conversation {
            cx.document.edit("Change Conversation", |world| {
                Arc::make_mut(&mut world.verbs[item.index]).conversation = page;
            });
        }
    }
}

impl ConversationView {
    fn controls(&mut self, ui: &mut Ui, cx: &mut Cx, verb: Item, page: &str) {
        if ui.button("Back to the Verb").clicked() {
            cx.navigation.open(verb);
        }
        let problems = cx.document.problems_at(verb.field(Verb::conversation));
        let mut starts: Vec<_> = problems.filter_map(|it| Some(it.span?.range().start)).collect();
        starts.sort_unstable();
        let Some(&first) = starts.first() else { return };
        let button =
            widgets::chip_button(ui, &widgets::plural(starts.len(), "problem"), cx.theme.bad);
        if button.on_hover_text("Go to the next one").clicked() {
            let next = starts.into_iter().find(|&at| at > self.editor.cursor()).unwrap_or(first);
            self.editor.go_to(page::Cursor::focused(page.floor_char_boundary(next)));
        }
    }
}
