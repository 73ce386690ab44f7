//! New, open, save and export. Nothing here drops unsaved work without asking.

use std::path::{Path, PathBuf};

use greenroom_engine::World;
use greenroom_engine::file::{self, FileError, Pictures, Release};

use crate::Cx;
use crate::dialogs::{self, PathRequest, Question};
use crate::document::Document;
use crate::theme::Tone;

/// Does something that drops the open world, after offering to save it if it has changed.
pub fn after_saving(cx: &mut Cx, proceed: impl FnOnce(&mut Cx) + Clone + 'static) {
    if !cx.document.is_modified() {
        return proceed(cx);
    }
    let title = format!("Save the changes to {}?", cx.document.name());
    let question =
        Question::new(title, "They are lost if you do not.").answer("Don't save", proceed.clone());
    cx.open_dialog(question.answer("Save", |cx| save_then(cx, proceed)));
}

pub fn new_world(cx: &mut Cx) {
    after_saving(cx, |cx| {
        cx.replace_document(Document::new(World::starter(), None, Pictures::default()))
    });
}

pub fn open(cx: &mut Cx) {
    let request =
        PathRequest::open("Open a storyworld", "Storyworlds", &["ron", "stw", "storyworld"]);
    dialogs::ask_path(cx, request, open_path);
}

pub fn open_path(cx: &mut Cx, path: PathBuf) {
    after_saving(cx, move |cx| match read(&path) {
        Ok(document) => cx.replace_document(document),
        Err(error) => dialogs::report(cx, "The world cannot be opened", error),
    });
}

/// A world from any kind of file. Only a source is saved back to where it came from.
pub fn read(path: &Path) -> Result<Document, FileError> {
    let opened = file::open(path)?;
    Ok(Document::new(opened.world, opened.source.map(|_| path.into()), opened.pictures))
}

pub fn save(cx: &mut Cx) {
    save_then(cx, |_| {});
}

pub fn save_as(cx: &mut Cx) {
    save_as_then(cx, |_| {});
}

fn save_then(cx: &mut Cx, proceed: impl FnOnce(&mut Cx) + 'static) {
    match cx.document.path() {
        Some(path) => write(cx, path.into(), proceed),
        None => save_as_then(cx, proceed),
    }
}

fn save_as_then(cx: &mut Cx, proceed: impl FnOnce(&mut Cx) + 'static) {
    let request = PathRequest::save("Save the storyworld", "Storyworlds", &["ron"], &stem(cx));
    dialogs::ask_path(cx, request, |cx, path| write(cx, path, proceed));
}

/// A file name for the world, without an extension.
pub fn stem(cx: &Cx) -> String {
    match cx.document.path().and_then(Path::file_stem) {
        Some(stem) => stem.to_string_lossy().into(),
        None => file::file_stem_for(&cx.document.world().title),
    }
}

fn write(cx: &mut Cx, path: PathBuf, proceed: impl FnOnce(&mut Cx)) {
    let world = cx.world();
    let is_moving = cx.document.pictures != Pictures::beside(&path);
    let copied = if is_moving { cx.document.pictures.copy_beside(&world, &path) } else { Ok(()) };
    match copied.and_then(|()| file::save(&world, &path)) {
        Ok(()) => {
            cx.preferences.remember(&path);
            cx.document.mark_saved(path);
            proceed(cx);
        }
        Err(error) => dialogs::report(cx, "The world was not saved", error),
    }
}

pub fn export(cx: &mut Cx) {
    let request = PathRequest::save(
        "Export for players",
        "Storyworlds for players",
        &["storyworld"],
        &stem(cx),
    );
    dialogs::ask_path(cx, request, |cx, path| {
        let written = Release::new(cx.document.world(), &cx.document.pictures)
            .to_storyworld()
            .map_err(|cause| FileError::Storyworld { path: path.clone(), cause })
            .and_then(|bytes| file::write_export(&path, &bytes));
        match written {
            Ok(()) => cx.notify(Tone::Good, format!("Exported {}", path.display())),
            Err(error) => dialogs::report(cx, "Nothing was exported", error),
        }
    });
}
