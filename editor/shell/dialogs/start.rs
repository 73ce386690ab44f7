//! The start screen: a new world, a recent one, or a sample.

use egui::{RichText, Ui};

use crate::context::dialogs::Dialog;
use crate::document::samples::{SAMPLES, Sample};
use crate::shell::files;
use crate::ui::widgets::{self, ListRow};
use crate::ui::{Icon, dialog, theme};
use crate::{Command, Cx};

struct Start {
    /// Each with its title and its size in words.
    samples: Vec<(Sample, String, String)>,
}

pub fn show(cx: &mut Cx) {
    cx.preferences.recent.retain(|path| path.is_file());
    let samples = SAMPLES.iter().map(|&sample| {
        let world = sample.world();
        let (actors, verbs) = (world.actors.len(), world.verbs.len());
        (sample, world.title, format!("{actors} Actors, {verbs} Verbs"))
    });
    cx.open_dialog(Start { samples: samples.collect() });
}

impl Dialog for Start {
    fn width(&self) -> f32 {
        620.0
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        ui.horizontal(|ui| {
            ui.add(Icon::Greenroom.image(48.0, egui::Color32::WHITE));
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.label(RichText::new("Greenroom").font(theme::semibold(21.0)));
                ui.weak("Design a drama, rehearse it, and see why it happened.");
            });
        });
        dialog::list_area(ui, 130.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            recent(ui, cx);
            heading(ui, "Learn");
            for (title, icon, command) in [
                ("Build a first scene, with a guide", Icon::Play, Command::FirstScene),
                ("Read the manual", Icon::Book, Command::Manual),
            ] {
                if ListRow::new(title).icon(icon).show(ui).clicked() {
                    cx.send(command);
                    ui.close();
                }
            }
            heading(ui, "Samples");
            for &(sample, ref title, ref size) in &self.samples {
                if ListRow::new(title).icon(Icon::Book).detail(size).show(ui).clicked() {
                    cx.later(move |cx| files::open_sample(cx, sample));
                    ui.close();
                }
            }
        });
        dialog::buttons(ui, |ui| {
            if dialog::accept(ui, "New world") {
                cx.send(Command::New);
            }
            if dialog::dismiss(ui, "Open…") {
                cx.send(Command::Open);
            }
        });
    }
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(12.0);
    ui.label(widgets::caption(text));
}

fn recent(ui: &mut Ui, cx: &mut Cx) {
    if !cx.preferences.recent.is_empty() {
        heading(ui, "Recent");
    }
    for path in cx.preferences.recent.clone() {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let folder = path.parent().unwrap_or(&path).to_string_lossy();
        if ListRow::new(&name).icon(Icon::File).detail(&folder).show(ui).clicked() {
            cx.later(|cx| files::open_path(cx, path));
            ui.close();
        }
    }
}
