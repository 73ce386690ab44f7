//! What importing a Storytron world changed.

use egui::{Id, Label, Ui};
use greenroom_engine::grammar::{capitalised, first_few};
use greenroom_engine::import::{RemarkKind, Report};
use indexmap::IndexMap;

use crate::Cx;
use crate::context::dialogs::Dialog;
use crate::shell::files;
use crate::ui::{dialog, widgets};

/// How many of the places that share a remark are spelt out.
const MAX_PLACES: usize = 8;

struct ImportReport {
    title: String,
    report: Report,
    /// Each distinct remark, with the places to which it applies.
    groups: Vec<(RemarkKind, String, String)>,
}

pub fn show(cx: &mut Cx, report: Report) {
    let mut places: IndexMap<_, Vec<&str>> = IndexMap::new();
    for remark in report.remarks() {
        places.entry((remark.kind, &remark.message)).or_default().push(&remark.place);
    }
    let groups = places.into_iter().map(|((kind, message), places)| {
        (kind, capitalised(message), first_few(&places, MAX_PLACES))
    });
    let (title, groups) = (format!("Imported {}", cx.document.world().title), groups.collect());
    cx.open_dialog(ImportReport { title, report, groups });
}

impl Dialog for ImportReport {
    fn width(&self) -> f32 {
        if self.groups.is_empty() { 440.0 } else { 640.0 }
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        dialog::title(ui, &self.title);
        ui.label("Your Storytron file stays as it is. Saving makes a new world file.");
        if self.groups.is_empty() {
            ui.weak("Everything came across.");
        } else {
            ui.separator();
            dialog::list_area(ui, 140.0).show(ui, |ui| self.list(ui, cx));
        }
        dialog::buttons(ui, |ui| {
            dialog::accept(ui, "Close");
            if dialog::dismiss(ui, "Save as…") {
                cx.later(files::save_as);
            }
            if !self.groups.is_empty() && ui.button("Copy the report").clicked() {
                ui.copy_text(self.report.to_string());
            }
        });
    }
}

impl ImportReport {
    fn list(&self, ui: &mut Ui, cx: &Cx) {
        ui.spacing_mut().item_spacing.y = 12.0;
        for (index, (kind, message, places)) in self.groups.iter().enumerate() {
            let tint = match kind {
                RemarkKind::Problem => cx.theme.bad,
                RemarkKind::Changed => cx.theme.warning,
                RemarkKind::Dropped => cx.theme.neutral,
            };
            widgets::virtualized(ui, Id::unique(("remark", index)), false, |ui| {
                ui.horizontal_top(|ui| {
                    widgets::chip(ui, kind.label(), tint);
                    ui.vertical(|ui| {
                        ui.spacing_mut().item_spacing.y = 2.0;
                        ui.add(Label::new(message).wrap());
                        ui.add(Label::new(egui::RichText::new(places).weak()).wrap());
                    });
                });
            });
        }
    }
}
