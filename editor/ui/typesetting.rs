//! Lays out story text in the serif font.

use egui::text::LayoutJob;
use egui::{Color32, Label, Response, TextFormat, Ui};
use greenroom_engine::prose::{Prose, Run};
use greenroom_engine::template::Style;

use super::theme;

#[derive(Clone, Copy)]
pub(crate) struct Type {
    size: f32,
    colour: Color32,
    is_italic: bool,
}

impl Type {
    pub fn new(size: f32, colour: Color32) -> Self {
        Self { size, colour, is_italic: false }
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
            let font = theme::serif(self.size, style.emphasis != self.is_italic, style.strong);
            let line_height = Some((self.size * 1.5).round());
            let format = TextFormat { line_height, ..TextFormat::simple(font, self.colour) };
            job.append(text, 0.0, format);
        }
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
