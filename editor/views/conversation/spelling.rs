//! Spelling and curled quotes on a page. Only the lines in view are checked, since a page can be long.

use std::ops::Range;

use egui::{Event, Popup, TextBuffer, Ui};
use greenroom_authoring::conversation::PageLine;
use greenroom_authoring::manuscript::{Flag, Markup, flags};

use super::margins::{DrawnPage, caret};
use crate::Cx;
use crate::fields::prose_edit::{curl_typed_quotes, flag_menu};

pub(super) fn show(ui: &Ui, cx: &mut Cx, drawn: &DrawnPage, page: &mut String) {
    let DrawnPage { output, cursor, .. } = *drawn;
    let response = &output.response.response;
    let found = flags_within(cx, page, drawn.visible.clone());
    for flag in found.iter().filter(|flag| flag.range.end != cursor) {
        let [start, end] = [flag.range.start, flag.range.end].map(|at| caret(output, at));
        let across = start.left()..=end.left().max(start.left());
        ui.painter().hline(across, start.bottom() - 4.0, (1.0, cx.theme.warning.text));
    }

    let clicked_at = response.id.with("clicked at");
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.secondary_clicked())
    {
        let cursor = output.galley.cursor_from_pos(pointer - output.galley_pos);
        ui.data_mut(|data| {
            data.insert_temp(clicked_at, page.byte_index_from_char_index(cursor.index).0)
        });
    }
    let at = ui.data(|data| data.get_temp::<usize>(clicked_at));
    if let Some(flag) =
        at.and_then(|at| found.iter().find(|it| (it.range.start..=it.range.end).contains(&at)))
    {
        Popup::context_menu(response).show(|ui| flag_menu(ui, cx, flag, page));
    }

    let is_quote = |event: &Event| matches!(event, Event::Text(text) if text.contains(['"', '\'']));
    if response.changed() && ui.input(|input| input.events.iter().any(is_quote)) {
        curl_typed_quotes(cx, response.id, page, Markup::Conversation);
    }
}

fn flags_within(cx: &mut Cx, page: &str, bytes: Range<usize>) -> Vec<Flag> {
    let (start, end) =
        (PageLine::at(page, bytes.start).range.start, PageLine::at(page, bytes.end).range.end);
    let found =
        flags(&page[start..end], Markup::Conversation, |word| cx.fields.spelling.is_right(word));
    let in_page = |it: Flag| Flag { range: start + it.range.start..start + it.range.end, ..it };
    found.into_iter().map(in_page).collect()
}
