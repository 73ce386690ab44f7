//! Modal dialogs. They stack, so one can ask a question over another.

pub(crate) mod find;
pub(crate) mod lie;
mod path;
mod question;
pub(crate) mod uses;

use egui::{Id, Ui};

pub use path::{PathRequest, ask_path};
pub use question::{Question, report};

use crate::Cx;
use crate::ui::dialog::modal;

pub trait Dialog {
    /// Draws it. `ui.close()` closes it, as Escape does.
    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx);

    fn width(&self) -> f32 {
        440.0
    }
}

/// A dialog of the usual width can be just the closure that draws it.
impl<F: FnMut(&mut Ui, &mut Cx)> Dialog for F {
    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        self(ui, cx);
    }
}

pub(crate) fn show_dialogs(ctx: &egui::Context, cx: &mut Cx) {
    let mut open = std::mem::take(&mut cx.dialogs);
    let mut depth = 0;
    open.retain_mut(|dialog| {
        depth += 1;
        let width = dialog.width().min(ctx.content_rect().width() - 56.0);
        let id = Id::unique(("dialog", depth, width as u32));
        let top = ctx.content_rect().height() * 0.1 + (depth - 1) as f32 * 24.0;
        let modal = modal(ctx, id, top, |ui| {
            ui.set_width(width);
            let height = ctx.content_rect().height() - top - 40.0;
            ui.set_max_height(height);
            egui::ScrollArea::vertical().max_height(height).show(ui, |ui| {
                ui.set_max_height(ctx.content_rect().height());
                dialog.ui(ui, cx);
            });
        });
        !modal.should_close()
    });
    open.append(&mut cx.dialogs);
    cx.dialogs = open;
}
