//! The field for a Verb's text.

use egui::text::LayoutJob;
use egui::{Response, TextBuffer, TextEdit, TextFormat, TextStyle, Ui};
use greenroom_engine::world::Place;

use crate::Cx;
use crate::problems::show_problems_at;

/// Edits the template at a place, in all the width that there is, with its problems under it.
pub fn text_field(ui: &mut Ui, cx: &mut Cx, place: Place, template: &mut String) -> Response {
    let theme = cx.theme;
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
        let font = TextStyle::Monospace.resolve(ui.style());
        let mut job = LayoutJob::default();
        for piece in text.as_str().split_inclusive('}') {
            let (words, slot) = piece.split_at(piece.find('{').unwrap_or(piece.len()));
            job.append(words, 0.0, TextFormat::simple(font.clone(), theme.text));
            job.append(slot, 0.0, TextFormat::simple(font.clone(), theme.actor.text));
        }
        job.wrap.max_width = width;
        ui.fonts_mut(|fonts| fonts.layout_job(job))
    };
    let field = TextEdit::multiline(template).font(TextStyle::Monospace).desired_rows(1);
    let response = ui.add(field.desired_width(f32::INFINITY).layouter(&mut layouter));
    show_problems_at(ui, cx, place);
    response.accessible_name("Text")
}
