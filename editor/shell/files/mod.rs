//! New, open, save and recover, with their dialogs. Nothing here drops unsaved work without asking.

mod external_changes;
mod recover;
mod restore;
mod save;

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, SystemTime};

use greenroom_authoring::disk;
use greenroom_engine::World;
use greenroom_engine::file::{self, Assets, FileError};
use greenroom_engine::import::Report;

pub(crate) use external_changes::banner;
pub(crate) use recover::{offer_recovery, show_recovery};
pub(crate) use restore::show_versions;
pub(crate) use save::{AfterSave, finish_saving, start_saving};

use super::dialogs::import_report;
use crate::Cx;
use crate::context::blocking_tasks;
use crate::context::dialogs::{self, PathRequest, Question};
use crate::document::persistence::Fingerprint;
use crate::document::samples::Sample;
use crate::document::{Document, problems};
use crate::ui::widgets;

/// Does something that drops the open world, after offering to save it if it has changed.
pub fn after_saving(cx: &mut Cx, proceed: impl FnOnce(&mut Cx) + 'static) {
    finish_saving(cx, Duration::MAX);
    if !cx.document.is_modified() {
        return proceed(cx);
    }
    let title = format!("Save the changes to {}?", cx.document.name());
    let then: AfterSave = Some(Box::new(proceed));
    let then = Rc::new(Cell::new(then));
    let at_once = then.clone();
    let question = Question::new(title, "They are lost if you do not.")
        .answer("Don't save", move |cx| at_once.take().into_iter().for_each(|proceed| proceed(cx)))
        .answer("Save", move |cx| save_then(cx, then.take()));
    cx.open_dialog(question);
}

pub fn open_sample(cx: &mut Cx, sample: Sample) {
    open_unsaved(cx, sample.world(), sample.assets());
}

pub fn open_unsaved(cx: &mut Cx, world: World, assets: Assets) {
    after_saving(cx, |cx| cx.replace_document(Document::new(world, None, assets)));
}

pub fn open(cx: &mut Cx) {
    let extensions = &["greenroom", "ron", "stw", "storyworld"];
    let request = PathRequest::open("Open a storyworld", "Storyworlds", extensions);
    dialogs::ask_path(cx, request, open_path);
}

pub fn open_path(cx: &mut Cx, path: PathBuf) {
    let path = std::path::absolute(&path).unwrap_or(path);
    let title = format!("Opening {}", path.file_name().unwrap_or_default().to_string_lossy());
    let read = move || read(path);
    open_in_place(cx, title, read, |cx, read| match read {
        Ok((document, report)) => {
            cx.replace_document(document);
            if let Some(report) = report {
                import_report::show(cx, report);
            }
        }
        Err(error) => dialogs::report(cx, "The world cannot be opened", error),
    });
}

/// Runs `read` on another thread, then `adopt`, which may replace the document.
pub fn open_in_place<T: Send + 'static>(
    cx: &mut Cx,
    title: String,
    read: impl FnOnce() -> T + Send + 'static,
    adopt: impl FnOnce(&mut Cx, T) + 'static,
) {
    after_saving(cx, |cx| {
        let given_up = cx.document.revision();
        blocking_tasks::run(cx, title, read, move |cx, read| {
            match cx.document.revision() == given_up {
                true => adopt(cx, read),
                false => after_saving(cx, |cx| adopt(cx, read)),
            }
        });
    });
}

/// Only a source file keeps its path: imports and exports are never saved over.
fn read(path: PathBuf) -> Result<(Document, Option<Report>), FileError> {
    let file::Opened { world, assets, source, report, .. } = file::open(&path)?;
    let mut document = Document::new(world, source.is_some().then_some(path), assets);
    document.fingerprint = source.map(|text| Fingerprint::of(text.as_bytes()));
    Ok((document, report))
}

pub fn save(cx: &mut Cx) {
    save_then(cx, None);
}

pub fn save_as(cx: &mut Cx) {
    save_as_then(cx, None);
}

fn save_then(cx: &mut Cx, then: AfterSave) {
    finish_saving(cx, Duration::MAX);
    match cx.document.path() {
        Some(path) => start_saving(cx, path.into(), then),
        None => save_as_then(cx, then),
    }
}

fn save_as_then(cx: &mut Cx, then: AfterSave) {
    let request =
        PathRequest::save("Save the storyworld", "Storyworlds", &["greenroom", "ron"], &stem(cx));
    dialogs::ask_path(cx, request, |cx, path| start_saving(cx, path, then));
}

/// A file name for the world, without an extension.
pub fn stem(cx: &Cx) -> String {
    match cx.document.path().and_then(Path::file_stem) {
        Some(stem) => stem.to_string_lossy().into(),
        None => disk::file_stem_for(&cx.document.world().title),
    }
}

/// Runs at the end of each frame.
pub(crate) fn update(cx: &mut Cx) {
    if let Some(limit) = cx.document.refusal.take() {
        dialogs::report(cx, "There is no room for more", problems::sentences(&limit, None));
    }
    finish_saving(cx, cx.time_left());
    if cx.persistence.saving.is_none() && !cx.blocking_tasks.is_busy() {
        external_changes::watch_file(cx);
    }
    recover::autosave(cx);
}

/// How long ago something was, in words.
pub(crate) fn ago(time: SystemTime) -> String {
    let seconds = time.elapsed().unwrap_or_default().as_secs() as usize;
    let units = [(86_400, "day"), (3_600, "hour"), (60, "minute")];
    match units.into_iter().find(|&(length, _)| seconds >= length) {
        Some((length, unit)) => format!("{} ago", widgets::plural(seconds / length, unit)),
        None => "a moment ago".into(),
    }
}
