//! The field through which every script is edited.

use egui::text::LayoutJob;
use egui::{Response, Stroke, TextBuffer, TextEdit, TextFormat, TextStyle, Ui};
use greenroom_engine::syntax::{self, Span, TokenKind};
use greenroom_engine::world::Place;

use crate::problems::{describe, show_problems_at};
use crate::theme::Theme;
use crate::{Cx, widgets};

/// Edits the script at a place, in all the width that there is, with its problems under it and its
/// marks beside it. Its accessible name is the place: `accuse › victim › Assume if`.
pub fn script_field(ui: &mut Ui, cx: &mut Cx, place: Place, script: &mut String) -> Response {
    let mistakes: Vec<Span> =
        cx.document.problems().at(place).filter_map(|problem| problem.span).collect();
    let theme = cx.theme;
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
        let mut job = highlight(ui, theme, text.as_str(), &mistakes);
        job.wrap.max_width = width;
        ui.fonts_mut(|fonts| fonts.layout_job(job))
    };
    let line = ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
        for mark in cx.marks.at(place) {
            widgets::chip(ui, &mark.text, theme.tone(mark.tone));
        }
        let field =
            TextEdit::multiline(script).id_salt(place).font(TextStyle::Monospace).desired_rows(1);
        ui.add(field.desired_width(f32::INFINITY).layouter(&mut layouter))
    });
    show_problems_at(ui, cx, place);
    line.inner.accessible_name(describe(cx.document.world(), place))
}

fn highlight(ui: &Ui, theme: &Theme, script: &str, mistakes: &[Span]) -> LayoutJob {
    let plain = TextFormat::simple(TextStyle::Monospace.resolve(ui.style()), theme.text);
    let mut job = LayoutJob::default();
    let mut end = 0;
    for token in syntax::tokens(script) {
        let range = token.span.range();
        job.append(&script[end..range.start], 0.0, plain.clone());
        let is_call = script[range.end..].starts_with('(');
        let color = match token.kind {
            TokenKind::Keyword => theme.keyword,
            TokenKind::Number => theme.number,
            TokenKind::Text | TokenKind::Unclosed => theme.quotation,
            TokenKind::Comment => theme.weak,
            TokenKind::Quoted => theme.name,
            TokenKind::Word if is_call || script[range.clone()].starts_with(char::is_uppercase) => {
                theme.name
            }
            TokenKind::Word | TokenKind::Symbol => theme.text,
        };
        let is_wrong =
            mistakes.iter().any(|span| span.start < token.span.end && token.span.start < span.end);
        let underline = if is_wrong { Stroke::new(1.5, theme.bad.text) } else { Stroke::NONE };
        end = range.end;
        job.append(&script[range], 0.0, TextFormat { color, underline, ..plain.clone() });
    }
    job.append(&script[end..], 0.0, plain);
    job
}
