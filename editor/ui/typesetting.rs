//! Lays out story text in the serif font, or in a world's own.

use egui::text::LayoutJob;
use egui::{Color32, FontId, Id, Label, Response, Stroke, TextFormat, Ui};
use greenroom_engine::prose::{Prose, Run};
use greenroom_engine::template::Style;

use super::{own_font, theme};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Typeface {
    Serif,
    Sans,
    Mono,
}

#[derive(Clone, Copy)]
pub(crate) struct Type {
    size: f32,
    colour: Color32,
    is_italic: bool,
    typeface: Typeface,
    own_font: Option<Id>,
}

impl Type {
    pub fn new(size: f32, colour: Color32) -> Self {
        Self { size, colour, is_italic: false, typeface: Typeface::Serif, own_font: None }
    }

    pub fn set_in(self, typeface: Typeface, own_font: Option<Id>) -> Self {
        Self { typeface, own_font, ..self }
    }

    pub fn italic(self) -> Self {
        Self { is_italic: true, ..self }
    }

    pub fn job(self, runs: &[Run<'_>]) -> LayoutJob {
        let mut job = LayoutJob::default();
        self.append(&mut job, "", runs);
        job
    }

    pub fn append(self, job: &mut LayoutJob, lead: &str, runs: &[Run<'_>]) {
        let lead = Some(Run { text: lead, style: Style::default() }).filter(|_| !lead.is_empty());
        for Run { text, style } in lead.iter().chain(runs) {
            job.append(text, 0.0, self.format(*style));
        }
    }

    /// Appends whole paragraphs, and indents each after the first, as a book does.
    pub fn append_prose(self, job: &mut LayoutJob, prose: &Prose) {
        for (position, runs) in prose.paragraphs().iter().enumerate() {
            let (lead, mut indent) = if position > 0 { ("\n", self.size) } else { ("", 0.0) };
            self.append(job, lead, &[]);
            for Run { text, style } in runs {
                job.append(text, std::mem::take(&mut indent), self.format(*style));
            }
        }
    }

    /// A font with no italic is slanted, and one with no bold is underlined.
    fn format(self, Style { emphasis, strong }: Style) -> TextFormat {
        let (size, italic) = (self.size, emphasis != self.is_italic);
        let (font, italics, is_underlined) = match (self.own_font, self.typeface) {
            (Some(own), _) => (FontId::new(size, own_font::family(own)), italic, strong),
            (_, Typeface::Serif) => (theme::serif(size, italic, strong), false, false),
            (_, Typeface::Sans) if strong => (theme::semibold(0.92 * size), italic, false),
            (_, Typeface::Sans) if italic => (theme::italic(0.92 * size), false, false),
            (_, Typeface::Sans) => (FontId::proportional(0.92 * size), false, false),
            (_, Typeface::Mono) => (FontId::monospace(0.85 * size), italic, strong),
        };
        let underline = if is_underlined { Stroke::new(1.0, self.colour) } else { Stroke::NONE };
        let line_height = Some((size * 1.5).round());
        TextFormat { line_height, italics, underline, ..TextFormat::simple(font, self.colour) }
    }

    pub fn plain(self, text: &str) -> LayoutJob {
        self.job(&[Run { text, style: Style::default() }])
    }

    pub fn label(self, ui: &mut Ui, text: &str) -> Response {
        ui.add(Label::new(self.plain(text)).wrap())
    }

    pub fn paragraphs(self, ui: &mut Ui, prose: &Prose) {
        for (position, runs) in prose.paragraphs().iter().enumerate() {
            ui.add_space(if position > 0 { self.size / 2.0 } else { 0.0 });
            ui.add(Label::new(self.job(runs)).wrap());
        }
    }
}
