//! Autosaves unsaved work, and offers to recover it after a crash.

use std::path::Path;
use std::time::SystemTime;

use egui::Ui;
use greenroom_engine::World;
use greenroom_engine::file::{self, Assets, FileError, limits};
use greenroom_engine::world::AssetRef;

use crate::Cx;
use crate::context::dialogs::{self, Dialog, Question};
use crate::document::Document;
use crate::document::persistence::Fingerprint;
use crate::document::recovery::{AutosaveWorker, CopyOrigin, RecoveryCopy, RecoveryDir};
use crate::document::versions::Versions;
use crate::shell::files;
use crate::ui::{Tone, dialog, theme, widgets};

pub(crate) fn autosave(cx: &mut Cx) {
    queue_autosave(cx, None);
    let failure = cx.persistence.autosave.as_ref().and_then(|it| it.failures.try_iter().last());
    if let Some(error) = failure {
        cx.notify(Tone::Warning, format!("Unsaved work would not survive a crash. {error}"));
    }
}

/// `source`, the directory that the work was recovered from, is deleted after the next autosave.
fn queue_autosave(cx: &mut Cx, source: Option<RecoveryDir>) {
    let (Some(folder), document) = (&cx.persistence.data_dir, &cx.document) else { return };
    let start = || AutosaveWorker::start(&cx.egui, folder.clone());
    let autosave = cx.persistence.autosave.get_or_insert_with(start);
    let unsaved = (document.is_modified() && !cx.persistence.is_closing).then(|| {
        // JSON cannot hold every path. Such work is offered back as a world with no file.
        let file = document.path().and_then(Path::to_str).map(Into::into);
        let origin = CopyOrigin { name: document.name(), file, fingerprint: document.fingerprint };
        (document.revision(), origin)
    });
    if autosave.last_sent != unsaved {
        autosave.last_sent.clone_from(&unsaved);
        let work = unsaved.map(|(_, origin)| RecoveryCopy {
            document: document.identity(),
            origin,
            world: document.world().clone(),
            assets: document.assets.clone(),
        });
        autosave.send((work, source));
    }
}

struct RecoveryDialog(Vec<(RecoveryDir, CopyOrigin, SystemTime)>);

/// Offers any work that a crash left unsaved, and says whether there was some.
pub(crate) fn offer_recovery(cx: &mut Cx) -> bool {
    let dirs = cx.persistence.data_dir.as_deref().map(RecoveryDir::abandoned).unwrap_or_default();
    let describe = |dir: RecoveryDir| {
        let (origin, time) = (dir.origin(), dir.time());
        (dir, origin, time)
    };
    let has_any = !dirs.is_empty();
    if has_any {
        cx.open_dialog(RecoveryDialog(dirs.into_iter().map(describe).collect()));
    }
    has_any
}

pub(crate) fn show_recovery(cx: &mut Cx) {
    if !offer_recovery(cx) {
        dialogs::report(cx, "There is nothing to recover", "No crash has left any work unsaved.");
    }
}

impl Dialog for RecoveryDialog {
    fn width(&self) -> f32 {
        540.0
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        dialog::title(ui, "Recover unsaved work");
        ui.weak(
            "Greenroom ended before this was saved. It is kept until you recover or discard it.",
        );
        ui.add_space(4.0);
        let mut chosen: Option<(usize, RecoveryAction)> = None;
        dialog::list_area(ui, 150.0).show(ui, |ui| {
            for (index, (_, origin, time)) in self.0.iter().enumerate() {
                let choice =
                    widgets::card(ui, false, |ui| recovery_card(ui, origin, *time, index == 0));
                chosen = chosen.or(choice.inner.map(|choice| (index, choice)));
            }
        });
        dialog::buttons(ui, |ui| _ = dialog::dismiss(ui, "Decide later"));
        if let Some((index, choice)) = chosen {
            let (dir, origin, _) = self.0.remove(index);
            cx.later(move |cx| choice(cx, dir, origin));
            ui.close();
        }
    }
}

type RecoveryAction = fn(&mut Cx, RecoveryDir, CopyOrigin);

fn recovery_card(
    ui: &mut Ui,
    origin: &CopyOrigin,
    time: SystemTime,
    is_first: bool,
) -> Option<RecoveryAction> {
    let mut choice: Option<RecoveryAction> = None;
    let name = if origin.name.trim().is_empty() { "A world" } else { &origin.name };
    let title = |ui: &mut Ui, _: &mut _| drop(ui.label(theme::strong(name)));
    widgets::header(ui, &mut choice, title, |ui, choice| {
        let button = if is_first { dialog::default_button } else { widgets::primary_button };
        if button(ui, "Recover").clicked() {
            *choice = Some(recover);
        }
        if ui.button("Discard…").clicked() {
            *choice = Some(discard);
        }
    });
    let folder = origin.file.as_deref().and_then(Path::parent);
    let place = folder.map_or("never saved".into(), |folder| format!("in {}", folder.display()));
    ui.weak(format!("Last changed {}, {place}", super::ago(time)));
    choice
}

fn discard(cx: &mut Cx, dir: RecoveryDir, origin: CopyOrigin) {
    let title = format!("Discard the unsaved work on {}?", origin.name);
    cx.open_dialog(Question::new(title, "It cannot be brought back.").answer("Discard", |cx| {
        dir.remove();
        offer_recovery(cx);
    }));
}

fn recover(cx: &mut Cx, dir: RecoveryDir, origin: CopyOrigin) {
    let title = format!("Recovering {}", origin.name);
    let versions = origin.file.as_ref().and_then(|path| cx.persistence.versions(path));
    let read = move || (recovered(&dir, origin, versions), dir);
    files::open_in_place(cx, title, read, |cx, (document, dir)| match document {
        Ok(document) => {
            cx.dialogs.clear();
            cx.replace_document(document);
            queue_autosave(cx, Some(dir));
            cx.notify(Tone::Good, "Recovered. Save to keep it");
        }
        Err(error) => dialogs::report(cx, "The work cannot be recovered", error),
    });
}

/// Loads the text that the work began from, and applies the work as an unsaved step. Undo then
/// shows what was last saved, and a later change to the file is detected as usual.
fn recovered(
    dir: &RecoveryDir,
    origin: CopyOrigin,
    versions: Option<Versions>,
) -> Result<Document, FileError> {
    let work = file::load(&dir.world_file())?;
    let copies = Assets::beside(&dir.world_file());
    let read = |it: AssetRef| Some((it.name.into(), copies.get(it.kind, it.name).ok()?));
    let assets = Assets::packed(work.assets().filter_map(read).collect());
    let mut document = match origin.file {
        Some(path) => {
            let versions = versions.into_iter().flat_map(|it| it.list());
            let files = [path.clone()].into_iter().chain(versions.map(|version| version.path));
            let base = files
                .filter_map(|file| file::read(&file, limits::WORLD_BYTES).ok())
                .find(|text| Some(Fingerprint::of(text)) == origin.fingerprint)
                .and_then(|text| file::from_bytes(&text).ok());
            let assets = Assets { in_memory: assets.in_memory, ..Assets::beside(&path) };
            Document::new(base.unwrap_or_default(), Some(path), assets)
        }
        None => Document::new(World::starter(), None, assets),
    };
    document.fingerprint = origin.fingerprint;
    document.replace_world("Recover unsaved work", work.into());
    Ok(document)
}
