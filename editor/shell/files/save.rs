//! Starting a save, and telling the author how it went.

use std::path::PathBuf;
use std::time::Duration;

use greenroom_engine::file::{Assets, FileError};

use super::external_changes;
use crate::Cx;
use crate::context::{blocking_tasks, dialogs};
use crate::document::problems;
use crate::document::save::{PendingSave, SaveOutcome, after_folder_rename, save};
use crate::shell::files;
use crate::task::Task;
use crate::ui::Tone;
use crate::ui::widgets::plural;

/// What to do once the world is safely saved.
pub(crate) type AfterSave = Option<Box<dyn FnOnce(&mut Cx)>>;

pub(crate) fn start_saving(cx: &mut Cx, path: PathBuf, then: AfterSave) {
    finish_saving(cx, Duration::MAX);
    let path = std::path::absolute(&path).unwrap_or(path);
    let expected = cx.document.fingerprint.filter(|_| cx.document.path() == Some(&path));
    let (world, mut assets) = (cx.world(), cx.document.assets.clone());
    let versions = cx.persistence.versions(&path);
    let saving =
        PendingSave { document: cx.document.identity(), world: world.clone(), path: path.clone() };
    let history: Vec<_> = cx.document.history().worlds().cloned().collect();
    let old = cx
        .document
        .path()
        .filter(|&old| old != path)
        .map(PathBuf::from)
        .zip(cx.document.fingerprint);
    let write = move || {
        if let Some(file) = old.and_then(|(file, text)| after_folder_rename(&file, text)) {
            assets.folder = Assets::beside(&file).folder;
        }
        save(&world, &history, &assets, &path, expected, versions)
    };
    if then.is_some() {
        blocking_tasks::run(cx, "Saving", write, |cx, result| conclude(cx, saving, result, then));
    } else {
        cx.persistence.saving = Some((saving, Task::spawn(&cx.egui, write)));
    }
}

/// Handles the result of a pending save, if it arrives within `timeout`.
pub(crate) fn finish_saving(cx: &mut Cx, timeout: Duration) {
    let saving = &mut cx.persistence.saving;
    let Some(result) = saving.as_ref().and_then(|(_, task)| task.take(timeout)) else { return };
    match (saving.take(), result) {
        (Some((saving, _)), Ok(result)) => conclude(cx, saving, result, None),
        _ => dialogs::report(cx, "The world was not saved", "Your work is still here. Try again."),
    }
}

fn conclude(
    cx: &mut Cx,
    saving: PendingSave,
    result: Result<SaveOutcome, FileError>,
    then: AfterSave,
) {
    let PendingSave { document, world, path } = saving;
    cx.egui.request_repaint();
    match result {
        Err(error) => {
            let advice =
                "Your work is still here. Try again, or use “Save as” to put it elsewhere.";
            dialogs::report(cx, "The world was not saved", format!("{error}.\n\n{advice}"));
        }
        Ok(_) if document != cx.document.identity() => {}
        Ok(SaveOutcome::Changed(change)) => external_changes::ask_before_saving(cx, change, then),
        Ok(SaveOutcome::Saved { fingerprint, kept, assets, not_copied }) => {
            let old_folder = std::mem::replace(&mut cx.document.assets, assets).folder;
            cx.preferences.remember(&path);
            cx.document.mark_saved(world, path, fingerprint);
            cx.persistence.watch = None;
            if let Err(error) = kept {
                let warning = format!("Saved, but no earlier version was kept. {error}");
                cx.notify(Tone::Warning, warning);
            }
            if let Some((first, folder)) = not_copied.first().zip(old_folder) {
                let title = format!("Saved, but without {}", plural(not_copied.len(), "picture"));
                let body = format!(
                    "{}\n\nThe pictures and sounds were looked for in {}. If that folder has moved, copy \
                     them from it to the world's new folder, or use “Save as” to save there.",
                    problems::sentences(first, None),
                    folder.display(),
                );
                dialogs::report(cx, &title, body);
            } else if let Some(then) = then {
                // `then` discards the document, so ask about any edit made during the save.
                files::after_saving(cx, then);
            }
        }
    }
}
