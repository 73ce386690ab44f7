//! What is painted over and beside the lines in view: problems, shares, and what cannot be reached.

use std::ops::Range;

use egui::text::CCursor;
use egui::text_edit::TextEditOutput;
use egui::{Align2, FontId, Rect, Sense, Stroke, Ui, pos2, vec2};
use greenroom_authoring::conversation::PageLine;
use greenroom_engine::ids::VerbId;
use greenroom_engine::syntax::Span;
use greenroom_engine::weave::{ScriptKind, StepKind};
use greenroom_engine::world::{Field, Item, Verb};

use crate::Cx;
use crate::document::sentences;
use crate::ui::theme::{SMALL_SIZE, tone_of};
use crate::ui::widgets::{fitted, hotspot};

/// The width of the margin for shares.
pub(super) const RIGHT: i8 = 64;

/// A Verb's page as its text box has just drawn it.
pub(super) struct DrawnPage<'a> {
    pub verb: Item,
    pub output: &'a TextEditOutput,
    /// The bytes in view.
    pub visible: Range<usize>,
    pub cursor: usize,
}

/// Where a byte is on the screen. It may come from a page that is a frame older than the text.
pub(super) fn caret(output: &TextEditOutput, at: usize) -> Rect {
    let page = output.galley.text();
    let cursor = CCursor::end_of_str(&page[..page.floor_char_boundary(at)]);
    let cursor = CCursor { prefer_next_row: true, ..cursor };
    output.galley.pos_from_cursor(cursor).translate(output.galley_pos.to_vec2())
}

pub(super) fn paint(ui: &Ui, cx: &Cx, drawn: &DrawnPage) {
    let DrawnPage { verb, output, ref visible, cursor } = *drawn;
    let (page, sight) = (output.galley.text(), ui.clip_rect());
    let caret = |at| caret(output, at);
    let is_visible =
        |span: Span| span.range().start <= visible.end && span.range().end >= visible.start;
    let (painter, small) = (ui.painter(), FontId::proportional(SMALL_SIZE));
    let right = output.response.response.rect.right() - 14.0;
    let note = |at: usize, text: &str, help: &str| {
        let corner = pos2(right, caret(at).center().y);
        let rect = painter.text(corner, Align2::RIGHT_CENTER, text, small.clone(), cx.theme.weak);
        let id = ui.make_persistent_id(("margin", at));
        hotspot(ui, rect, id, Sense::hover(), help).on_hover_text(help);
    };

    let program = cx.document.program();
    let compiled = (verb.index < program.world().verbs.len()).then(|| VerbId::new(verb.index));
    if let Some(conversation) = compiled.and_then(|verb| program.conversation(verb)) {
        for steps in conversation.flow.steps.chunk_by(|one, next| one.line == next.line) {
            let span = conversation.lines[steps[0].line].span;
            if !is_visible(span) {
                continue;
            }
            let (start, end) = (span.range().start, span.range().end);
            let mark = || {
                cx.marks.at(verb.field(Field::in_conversation(ScriptKind::Condition, start))).next()
            };
            if steps.iter().all(|step| !step.is_reachable) {
                let rows = caret(start).top()..=caret(end).bottom();
                let veil = cx.theme.field.gamma_multiply(0.55);
                painter.rect_filled(Rect::from_x_y_ranges(sight.x_range(), rows), 0, veil);
                note(start, "never", "This line can never be reached.");
            } else if steps.iter().any(|step| matches!(step.kind, StepKind::Choice { .. }))
                && let Some(mark) = mark()
            {
                note(start, mark.share.as_deref().unwrap_or_default(), &mark.text);
            }
        }
    }

    let mut last_row = None;
    for problem in cx.document.problems_at(verb.field(Verb::conversation)) {
        let Some(span) = problem.span.filter(|&span| is_visible(span)) else { continue };
        let colour = cx.theme.tone(tone_of(problem.severity)).text;
        let (start, end) = (caret(span.range().start), caret(span.range().end));
        let last = if end.top() > start.top() { right - f32::from(RIGHT) } else { end.left() };
        let across = start.left()..=last.max(start.left() + 8.0);
        painter.hline(across.clone(), start.bottom() - 3.0, Stroke::new(1.5, colour));
        painter.circle_filled(pos2(sight.left() + 13.0, start.center().y), 3.0, colour);
        let area = Rect::from_x_y_ranges(across, start.y_range());
        let id = ui.make_persistent_id(("problem", span, &problem.message));
        let tip = sentences(&problem.message, problem.hint.as_deref());
        ui.interact(area, id, Sense::hover()).on_hover_text(tip);

        // The line that is being typed has its problems in the tools below.
        let line = PageLine::at(page, span.range().start).range;
        let row = caret(line.end);
        let room = right - f32::from(RIGHT) - row.right();
        if !(line.start..=line.end).contains(&cursor)
            && room > 80.0
            && last_row.replace(line.end) != Some(line.end)
        {
            let message = problem.message.split_once(": ").map_or("", |(_, message)| message);
            let words = fitted(ui, message, small.clone(), room);
            painter.galley(row.right_center() + vec2(16.0, -words.size().y / 2.0), words, colour);
        }
    }
}
