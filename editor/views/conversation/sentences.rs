//! Shows the scripts in view as sentences, except the one that is being edited.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use egui::text::LayoutJob;
use egui::text_edit::TextEditOutput;
use egui::{Align, FontId, Galley, Rect, Sense, TextFormat, Ui, pos2};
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
            if !text.contains(['~', '{', '@', '?']) {
                continue;
            }
            for (kind, span) in PageLine::at(page, range.start).scripts(page) {
                // The cursor counts as in a script from its mark or its brace onward.
                let reach = match kind {
                    ScriptKind::Condition => span.start - 1..=span.end + 1,
                    _ => range.start..=range.end,
                };
                if output.response.response.has_focus() && reach.contains(&cursor) {
                    continue;
                }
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

/// Paints a sentence over its script, if there is room.
fn cover(
    ui: &Ui,
    cx: &Cx,
    output: &TextEditOutput,
    (kind, span): (ScriptKind, Range<usize>),
    sentence: &str,
) {
    // A condition's brace closes up to the sentence, which is seldom as long as the script.
    let brace = if output.galley.text()[span.end..].starts_with('}') { "}" } else { "" };
    let (first, last) = (caret(output, span.start), caret(output, span.end + brace.len()));
    let page = output.response.response.rect;
    let (left, margin) = (output.galley_pos.x, page.right() - f32::from(RIGHT));
    let right = if kind == ScriptKind::Condition { last.left() } else { margin.max(last.left()) };
    let areas = match first.top() == last.top() {
        true => vec![first.with_max_x(right)],
        false => vec![
            first.with_max_x(margin),
            Rect::from_x_y_ranges(left..=margin, first.bottom()..=last.top()),
            last.with_min_x(left).with_max_x(right),
        ],
    };
    let rows = ((last.bottom() - first.top()) / first.height()).round() as usize;
    let lay_out = |size| {
        let format = TextFormat {
            line_height: Some(first.height()),
            valign: Align::Center,
            ..TextFormat::simple(FontId::proportional(size), cx.theme.actor.text)
        };
        let mut job = LayoutJob::default();
        job.append(&format!("{sentence}{brace}"), first.left() - left, format);
        (job.wrap.max_width, job.wrap.max_rows) = (areas[0].right() - left, rows);
        ui.painter().layout_job(job)
    };
    let fits = |words: &Arc<Galley>| {
        let end = words.rows.last().map_or(0.0, |row| row.rect().right());
        !words.elided && (words.rows.len() < rows || left + end <= right)
    };
    let Some(words) = SIZES.into_iter().map(lay_out).find(fits) else { return };
    for &area in &areas {
        let painter = ui.painter().with_clip_rect(area);
        painter.rect_filled(area, 0, cx.theme.field);
        painter.galley(pos2(left, first.top()), words.clone(), cx.theme.text);
    }
    let id = ui.make_persistent_id(("sentence", span.start));
    hotspot(ui, areas[0], id, Sense::hover(), sentence);
}
