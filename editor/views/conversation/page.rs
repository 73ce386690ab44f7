//! The text box in which a conversation is written.

use egui::text::{CCursor, CCursorRange};
use egui::{Align, Frame, Id, Margin, RichText, ScrollArea, TextBuffer, TextEdit, Ui};
use greenroom_authoring::conversation::complete;
use greenroom_engine::world::{Item, Verb};

use super::highlight::TEXT_SIZE;
use super::keys::OutlineKeys;
use super::layout::PageLayout;
use super::sentences::Sentences;
use super::{margins, spelling};
use crate::Cx;
use crate::fields::script_field::Completer;
use crate::ui::{focus, theme};

const HINT: &str = "Write what is said, a paragraph to a line.\n\
    Press Tab to make a line a choice, and Enter to write what follows it.\n\
    Enter on an empty line starts the next choice, and Enter again goes out a level.";

/// A place on the page to put the cursor.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    pub at: usize,
    pub takes_focus: bool,
}

impl Cursor {
    pub fn focused(at: usize) -> Self {
        Self { at, takes_focus: true }
    }
}

#[derive(Default)]
pub(super) struct PageEditor {
    /// In bytes.
    cursor: usize,
    next_cursor: Option<Cursor>,
    keys: OutlineKeys,
    layout: PageLayout,
    sentences: Sentences,
}

impl PageEditor {
    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn go_to(&mut self, cursor: Cursor) {
        self.next_cursor = Some(cursor);
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx, (verb, id): (Item, Id), page: &mut String) {
        if let Some((field, takes_focus)) = cx.navigation.take_jump_into(verb) {
            let problem = || cx.document.problems_at(verb.field(Verb::conversation)).next()?.span;
            let at = field.conversation_offset().or_else(|| Some(problem()?.range().start));
            self.go_to(Cursor { at: at.unwrap_or(page.len()), takes_focus });
        }
        let moved = self.next_cursor.take();
        if let Some(Cursor { at, takes_focus }) = moved {
            let at = page.floor_char_boundary(at);
            select(ui, id, page, at..at);
            if takes_focus {
                focus::request_next_frame(ui, id);
            }
        }
        let mut completer = Completer::load(ui, id, page);
        let has_outlined = self.keys.apply(ui, id, page, &mut completer);
        let height = ui.available_height();
        ScrollArea::vertical().id_salt(id).auto_shrink(false).show(ui, |ui| {
            let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
                self.layout.layout(ui, text.as_str(), width)
            };
            let font = theme::serif(TEXT_SIZE, false, false);
            let margin = Margin { left: 28, right: margins::RIGHT, top: 14, bottom: 60 };
            let edit = TextEdit::multiline(page)
                .id(id)
                .font(font.clone())
                .frame(Frame::new().inner_margin(margin))
                .hint_text(RichText::new(HINT).font(font))
                .desired_width(f32::INFINITY)
                .min_size(egui::vec2(0.0, height));
            let filter =
                egui::EventFilter { tab: true, ..completer.filter(edit.get_event_filter()) };
            let output = edit.event_filter(filter).layouter(&mut layouter).show(ui);
            output.response.response.clone().accessible_name("Conversation page");
            if let Some(range) = output.state.cursor.char_range() {
                self.cursor = page.byte_index_from_char_index(range.primary.index).0;
                if moved.is_some() || has_outlined || output.response.response.changed() {
                    let caret = output.galley.pos_from_cursor(range.primary);
                    let align = moved.map(|_| Align::Center);
                    let caret =
                        caret.translate(output.galley_pos.to_vec2()).expand2(egui::vec2(0.0, 40.0));
                    if !ui.clip_rect().contains_rect(caret) {
                        ui.scroll_to_rect(caret, align);
                    }
                    ui.request_repaint();
                }
            }
            let sight = ui.clip_rect().translate(-output.galley_pos.to_vec2());
            let visible = self.layout.bytes_within(sight.y_range());
            let drawn = margins::DrawnPage { verb, output: &output, visible, cursor: self.cursor };
            self.sentences.paint(ui, cx, &drawn);
            margins::paint(ui, cx, &drawn);
            spelling::show(ui, cx, &drawn, page);
            let program = cx.document.program();
            let is_compiled = verb.index < program.world().verbs.len();
            completer.follow(ui, &output, page, |cursor| {
                is_compiled.then(|| complete(program, verb, page, cursor))?
            });
            completer.show(ui, &output, page);
        });
    }
}

/// Selects some bytes of the page.
pub(super) fn select(ui: &Ui, id: Id, page: &str, range: std::ops::Range<usize>) {
    let mut state = TextEdit::load_state(ui, id).unwrap_or_default();
    let [start, end] = [range.start, range.end].map(|at| CCursor::end_of_str(&page[..at]));
    state.cursor.set_char_range(Some(CCursorRange::two(start, end)));
    state.store(ui, id);
}
