//! The views that show a whole world at once, on a canvas that pans and zooms.

mod camera;
mod joints;
mod stage_map;
mod verb_web;

pub use stage_map::StageMap;
pub use verb_web::VerbWeb;

use egui::{Color32, FontId, Frame, Galley, Margin, Ui};

/// The strip of controls above a canvas or a grid.
pub fn toolbar(ui: &mut Ui, title: &str, add: impl FnOnce(&mut Ui)) {
    Frame::new().inner_margin(Margin::symmetric(16, 8)).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.heading(title);
            ui.add_space(6.0);
            add(ui);
        });
    });
}

/// One line of text, cut short if it is wider than its room.
pub fn fitted(ui: &Ui, text: &str, font: FontId, width: f32) -> std::sync::Arc<Galley> {
    let mut job = egui::text::LayoutJob::simple_singleline(text.into(), font, Color32::PLACEHOLDER);
    job.wrap = egui::text::TextWrapping::truncate_at_width(width.round());
    ui.painter().layout_job(job)
}
