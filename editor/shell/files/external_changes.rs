//! What happens when the open world's file is changed by another editor, by git, or by hand.

use std::sync::Arc;

use egui::{Frame, Label, Margin, Panel, RichText, Ui};
use greenroom_engine::{World, file};

use super::{AfterSave, start_saving};
use crate::context::blocking_tasks;
use crate::context::dialogs::Question;
use crate::document::versions::Versions;
use crate::document::watch::{ExternalChange, FileState, FileWatcher};
use crate::ui::{Tone, widgets};
use crate::{Command, Cx};

/// How to resolve a conflict between unsaved work and the file.
#[derive(Clone, Copy)]
enum Resolution {
    Theirs,
    Mine,
    Both,
}

impl Resolution {
    fn label(self) -> &'static str {
        match self {
            Self::Theirs => "Use the file's",
            Self::Mine => "Keep mine",
            Self::Both => "Combine both",
        }
    }

    fn all_for(change: &ExternalChange) -> &'static [Self] {
        if change.world.is_ok() { &[Self::Theirs, Self::Mine, Self::Both] } else { &[Self::Mine] }
    }
}

/// Watches the document's file, and reloads it if there is no unsaved work.
pub(crate) fn watch_file(cx: &mut Cx) {
    let Some((path, expected)) = cx.document.path().zip(cx.document.fingerprint) else {
        cx.persistence.watch = None;
        return;
    };
    let key = (cx.document.identity(), path.to_owned(), expected);
    if cx.persistence.watch.as_ref().is_none_or(|watch| watch.key != key) {
        cx.persistence.watch =
            Some(FileWatcher::start(&cx.egui, key, cx.persistence.versions(path)));
    }
    let Some(watch) = &mut cx.persistence.watch else { return };
    if watch.poll() {
        cx.egui.request_repaint();
    }
    cx.document.is_file_unreadable = matches!(
        watch.latest,
        FileState::Gone | FileState::Changed(ExternalChange { world: Err(_), .. })
    );
    watch.has_conflict = match watch.latest {
        FileState::Changed(ExternalChange { world: Ok(_), .. }) => {
            watch.has_conflict || cx.document.is_modified()
        }
        _ => false,
    };
    // An open dialog may be about a thing that the new text has moved.
    if let FileState::Changed(change @ ExternalChange { world: Ok(world), .. }) = &watch.latest
        && !watch.has_conflict
        && cx.dialogs.is_empty()
    {
        let (change, world) = (change.clone(), world.clone());
        adopt(cx, "Reload from disk", world.clone());
        mark_change_seen(cx, &change, world);
        cx.notify(Tone::Neutral, format!("Reloaded {}, which changed on disk", cx.document.name()));
    }
}

/// Replaces the world, as an undo step.
pub(crate) fn adopt(cx: &mut Cx, step: &str, world: Arc<World>) {
    cx.navigation.follow(&cx.document);
    cx.document.replace_world(step, world);
}

/// Makes the changed file the baseline for "modified" and for later changes.
fn mark_change_seen(cx: &mut Cx, change: &ExternalChange, in_file: Arc<World>) {
    if let Some(path) = cx.document.path() {
        cx.document.mark_saved(in_file, path.to_owned(), change.fingerprint);
    }
    cx.persistence.watch = None;
    cx.egui.request_repaint();
}

fn describe_change(cx: &Cx, change: &ExternalChange) -> String {
    let name = cx.document.name();
    match &change.world {
        Ok(_) => format!("{name} was changed outside this window, and you have unsaved work."),
        Err(cause) => {
            format!("{name} was changed outside this window and cannot be read: {cause}.")
        }
    }
}

/// A strip across the window while the file needs a decision. Unlike a dialog, it cannot be
/// answered by the next key that the author happens to type.
pub(crate) fn banner(ui: &mut Ui, cx: &mut Cx) {
    let change = match &cx.persistence.watch {
        Some(FileWatcher { latest: FileState::Changed(change), has_conflict, .. })
            if *has_conflict || change.world.is_err() =>
        {
            Some(change)
        }
        Some(FileWatcher { latest: FileState::Gone, .. }) => None,
        // The panels that follow keep their ids, and so the keyboard stays where it is.
        _ => return ui.skip_ahead_auto_ids(1),
    };
    let gone = || format!("{} is no longer on disk. It is still whole here.", cx.document.name());
    let text = change.map_or_else(gone, |change| describe_change(cx, change));
    let choices = change.map(Resolution::all_for);
    let tint = cx.theme.warning;
    let frame = Frame::new().fill(tint.fill).inner_margin(Margin::symmetric(12, 5));
    let message =
        |ui: &mut Ui, _: &mut Cx| drop(ui.add(Label::new(RichText::new(&text).color(tint.text))));
    let buttons = |ui: &mut Ui, cx: &mut Cx| {
        if choices.is_none() && ui.button("Save it again").clicked() {
            cx.send(Command::Save);
        }
        for &choice in choices.unwrap_or_default().iter().rev() {
            if ui.button(choice.label()).on_hover_text(NOTHING_IS_LOST).clicked() {
                cx.later(move |cx| resolve_latest(cx, choice));
            }
        }
    };
    Panel::top("changed on disk")
        .frame(frame)
        .show(ui, |ui| widgets::header(ui, cx, message, buttons));
}

const NOTHING_IS_LOST: &str = "Whatever you leave out stays under File › Earlier versions.";

fn resolve_latest(cx: &mut Cx, choice: Resolution) {
    if let Some(FileWatcher { latest: FileState::Changed(change), .. }) = &cx.persistence.watch {
        resolve(cx, change.clone(), choice, None);
    }
}

/// Asks how to resolve a conflict that a save has found.
pub(crate) fn ask_before_saving(cx: &mut Cx, change: ExternalChange, then: AfterSave) {
    let body = format!("{}\n\n{NOTHING_IS_LOST}", describe_change(cx, &change));
    let mut question = Question::new("Which version should be saved?", body);
    let then = std::rc::Rc::new(std::cell::Cell::new(then));
    for &choice in Resolution::all_for(&change) {
        let (change, then) = (change.clone(), then.clone());
        question = question
            .answer(choice.label(), move |cx| resolve(cx, change, choice, Some(then.take())));
    }
    cx.open_dialog(question);
}

/// Resolves a conflict, and resumes the save that found it, if any.
fn resolve(cx: &mut Cx, change: ExternalChange, choice: Resolution, save: Option<AfterSave>) {
    let Some(path) = cx.document.path().map(ToOwned::to_owned) else { return };
    let (base, mine) = (cx.document.saved().clone(), cx.world());
    let theirs = change.world.clone().unwrap_or_else(|_| World::clone(&base).into());
    let (text, in_file, versions) =
        (change.text.clone(), theirs.clone(), cx.persistence.versions(&path));
    // It gives the undo step and the world to go on with, unless that is hers as it stands.
    let work = move || match choice {
        Resolution::Theirs => set_aside(versions, file::to_ron(&mine).as_bytes())
            .map(|()| Some(("Reload from disk", theirs))),
        Resolution::Mine => set_aside(versions, &text).map(|()| None),
        Resolution::Both => {
            merge(&base, &mine, &theirs).map(|both| Some(("Combine with the file", both.into())))
        }
    };
    let failure = match choice {
        Resolution::Both => "The two cannot be combined",
        Resolution::Theirs | Resolution::Mine => "The other version could not be kept",
    };
    blocking_tasks::try_run(cx, "Resolving the conflict", failure, work, move |cx, chosen| {
        if let Some((step, world)) = chosen {
            adopt(cx, step, world);
        }
        mark_change_seen(cx, &change, in_file);
        if let Some(then) = save {
            start_saving(cx, path, then);
        }
    });
}

fn set_aside(versions: Option<Versions>, text: &[u8]) -> Result<(), String> {
    versions.map_or(Ok(()), |versions| versions.set_aside(text).map_err(|error| error.to_string()))
}

/// Merges line by line, as git would.
fn merge(base: &World, mine: &World, theirs: &World) -> Result<World, String> {
    let [base, mine, theirs] = [base, mine, theirs].map(file::to_ron);
    let advice = "Choose one of them, or use “Save as”.";
    let text = diffy::merge(&base, &mine, &theirs)
        .map_err(|_| format!("Both changed the same lines. {advice}"))?;
    file::from_ron(&text)
        .map_err(|error| format!("Together they could not be read: {}. {advice}", error.message))
}
