//! The list of a world's earlier versions.

use std::sync::Arc;
use std::time::Duration;

use egui::Ui;
use greenroom_engine::{World, file};

use crate::Cx;
use crate::context::dialogs::Dialog;
use crate::document::versions::Version;
use crate::task::Task;
use crate::ui::widgets::{self, ListRow};
use crate::ui::{Icon, Tone, dialog};

/// A version's world and how it differs from the open one, or why it cannot be read.
type Preview = Result<(Arc<World>, String), file::FileError>;

#[derive(Default)]
struct EarlierVersions {
    versions: Vec<Version>,
    selected: Option<(usize, Task<Preview>)>,
    preview: Option<Preview>,
}

pub(crate) fn show_versions(cx: &mut Cx) {
    let versions = cx.document.path().and_then(|path| cx.persistence.versions(path));
    let versions = versions.map(|versions| versions.list()).unwrap_or_default();
    cx.open_dialog(EarlierVersions { versions, ..EarlierVersions::default() });
}

impl Dialog for EarlierVersions {
    fn width(&self) -> f32 {
        520.0
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        dialog::title(ui, &format!("Earlier versions of {}", cx.document.name()));
        ui.weak("One is kept each time you save. Restoring one is a step that you can undo.");
        widgets::card_frame(cx.theme, false).inner_margin(4).show(ui, |ui| self.list(ui, cx));
        let reading = self.selected.as_ref().filter(|_| self.preview.is_none());
        match reading.and_then(|(_, task)| task.take(Duration::ZERO)) {
            Some(Ok(preview)) => self.preview = Some(preview),
            Some(Err(_)) => self.selected = None,
            None => {}
        }
        match &self.preview {
            Some(Ok((_, differences))) => ui.label(differences),
            Some(Err(error)) => ui.colored_label(cx.theme.bad.text, error.to_string()),
            None if self.selected.is_some() => ui.weak("Reading it…"),
            None => ui.weak("Choose a version to see how it differs from what you have now."),
        };
        let world = self.preview.iter().flatten().next().map(|(world, _)| world.clone());
        dialog::buttons(ui, |ui| {
            if dialog::accept_if(ui, world.is_some(), "Restore")
                && let Some(world) = world
            {
                cx.later(|cx| {
                    super::external_changes::adopt(cx, "Restore an earlier version", world);
                    cx.notify(Tone::Good, "Restored. Save to keep it, or undo to go back");
                });
            }
            dialog::dismiss(ui, "Close");
        });
    }
}

impl EarlierVersions {
    fn list(&mut self, ui: &mut Ui, cx: &Cx) {
        ui.take_available_width();
        let count = self.versions.len();
        widgets::rows(ui, dialog::list_area(ui, 220.0), count, |ui, index| {
            let version = &self.versions[index];
            let (name, time) = (format!("Version {}", count - index), super::ago(version.time));
            let row = ListRow::new(&name)
                .icon(Icon::File)
                .detail(&time)
                .badge(version.is_set_aside.then_some(("set aside", cx.theme.warning)))
                .selected(self.selected.as_ref().is_some_and(|it| it.0 == index));
            if row.show(ui).clicked() {
                let (path, now) = (version.path.clone(), cx.world());
                let task = Task::spawn(&cx.egui, move || {
                    let then = file::load(&path)?;
                    let differences = crate::document::diff::describe(&then, &now);
                    Ok((then.into(), differences))
                });
                (self.selected, self.preview) = (Some((index, task)), None);
            }
        });
    }
}
