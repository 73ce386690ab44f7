//! Shared drawing for controls that paint themselves.

use std::fmt::Display;
use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, FontId, Galley, Id, Pos2, Rect, Response, Role, Sense, Ui, WidgetInfo,
};

use crate::ui::theme::SMALL_SIZE;

/// Makes a painted area a button, or a label if it senses no click or drag, with an accessible name.
pub fn hotspot(ui: &Ui, rect: Rect, id: Id, sense: Sense, name: impl Display) -> Response {
    let role = if sense == Sense::hover() { Role::Label } else { Role::Button };
    let response = ui.interact(rect, id, sense);
    response.widget_info(|| WidgetInfo::labeled(role, true, &name));
    response
}

/// Paints one line of small text.
pub fn small_text(ui: &Ui, at: Pos2, anchor: Align2, text: impl ToString, colour: Color32) {
    ui.painter().text(at, anchor, text, FontId::proportional(SMALL_SIZE), colour);
}

/// Paints text that is already laid out, with one of its corners or sides at a point.
pub fn paint_galley(ui: &Ui, at: Pos2, anchor: Align2, text: Arc<Galley>, colour: Color32) {
    ui.painter().galley(anchor.anchor_size(at, text.size()).min, text, colour);
}

/// One line of text, truncated if it is wider than its space.
pub fn fitted(ui: &Ui, text: &str, font: FontId, width: f32) -> Arc<Galley> {
    let mut job = LayoutJob::simple_singleline(text.into(), font, Color32::PLACEHOLDER);
    job.wrap = TextWrapping::truncate_at_width(width.round());
    ui.painter().layout_job(job)
}
