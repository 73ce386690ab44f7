//! Shows the scripts in view as sentences, except on the line that is being edited.

use std::collections::HashMap;
use std::ops::Range;

use egui::text_edit::TextEditOutput;
use egui::{Align2, FontId, Rect, Sense, Ui};
use greenroom_authoring::conversation::PageLine;
use greenroom_authoring::script_forms::Form;
use greenroom_engine::weave::ScriptKind;
use greenroom_engine::world::Field;

use super::margins::{DrawnPage, RIGHT, caret};
use crate::Cx;
use crate::context::preferences::ScriptMode;
use crate::ui::widgets::hotspot;

/// The sizes of type to try, until a sentence fits where its script is.
const SIZES: [f32; 4] = [13.5, 12.5, 11.5, 10.5];
const MAX_REMEMBERED: usize = 2_000;

/// Each script's sentence, by its text. Reading a script is too slow to do at every keystroke.
#[derive(Default)]
pub(super) struct Sentences(HashMap<String, Option<String>>);

impl Sentences {
    pub fn paint(&mut self, ui: &Ui, cx: &Cx, drawn: &DrawnPage) {
        let DrawnPage { verb, output, ref visible, cursor } = *drawn;
        let (page, program) = (output.galley.text(), cx.document.program());
        let has_selection = output.state.cursor.char_range().is_some_and(|it| !it.is_empty());
        if cx.preferences.script_mode == ScriptMode::Text || has_selection {
            return;
        }
        if self.0.len() > MAX_REMEMBERED {
            self.0.clear();
        }
        let is_compiled =
            program.world().verbs.get(verb.index).is_some_and(|it| it.conversation == page);
        let mut start = visible.start;
        for text in page.get(visible.clone()).unwrap_or_default().split('\n') {
            let range = start..start + text.len();
            start = range.end + 1;
            if !text.contains(['~', '{', '@', '?']) || (range.start..=range.end).contains(&cursor) {
                continue;
            }
            for (kind, span) in PageLine::at(page, range.start).scripts(page) {
                let script = &page[span.clone()];
                // A script with a mistake may be mended from elsewhere, so it is not remembered.
                if is_compiled && !self.0.contains_key(script) {
                    let place = verb.field(Field::in_conversation(kind, span.start));
                    let form = Form::read(program, place, script);
                    if form.analysis.diagnostics.is_empty() {
                        let is_plain = form.is_whole() && !script.is_empty();
                        self.0.insert(script.into(), is_plain.then(|| form.summary()));
                    }
                }
                if let Some(Some(sentence)) = self.0.get(script) {
                    cover(ui, cx, output, (kind, span), sentence);
                }
            }
        }
    }
}

/// Paints a sentence over its script, if that is on one row and there is room.
fn cover(
    ui: &Ui,
    cx: &Cx,
    output: &TextEditOutput,
    (kind, span): (ScriptKind, Range<usize>),
    sentence: &str,
) {
    let (first, last) = (caret(output, span.start), caret(output, span.end));
    let is_inline = kind == ScriptKind::Condition;
    let margin = output.response.response.rect.right() - f32::from(RIGHT);
    let right = if is_inline { last.right() } else { margin.max(last.right()) };
    let area = Rect::from_x_y_ranges(first.left()..=right, first.y_range());
    let colour = cx.theme.actor.text;
    let lay_out = |font| ui.painter().layout_no_wrap(sentence.into(), font, colour);
    let fonts = SIZES.into_iter().map(FontId::proportional);
    let words = fonts.map(lay_out).find(|it| it.size().x <= area.width());
    let Some(words) = words.filter(|_| first.top() == last.top()) else { return };
    let align = if is_inline { Align2::CENTER_CENTER } else { Align2::LEFT_CENTER };
    ui.painter().rect_filled(area, 0, cx.theme.field);
    ui.painter().galley(align.align_size_within_rect(words.size(), area).min, words, cx.theme.text);
    hotspot(ui, area, ui.make_persistent_id(("sentence", span.start)), Sense::hover(), sentence);
}
