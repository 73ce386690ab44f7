//! Asking for a file: with the system's dialog or, where there is none, inside the window.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use egui::{Key, ScrollArea, TextEdit, Ui};

use super::{Dialog, Question};
use crate::Cx;
use crate::document::Cached;
use crate::ui::widgets::{self, ListRow};
use crate::ui::{Icon, Theme, dialog, focus};

/// Where Linux has no dialog to show, rfd answers as if cancelled, but sooner than a person could.
const QUICKER_THAN_A_PERSON: Duration = Duration::from_millis(800);

type Then = Box<dyn FnOnce(&mut Cx, PathBuf)>;

#[derive(Clone)]
pub struct PathRequest {
    title: &'static str,
    kind: &'static str,
    extensions: &'static [&'static str],
    /// The name to suggest, if the file is to be written.
    save_as: Option<String>,
}

impl PathRequest {
    pub fn open(
        title: &'static str,
        kind: &'static str,
        extensions: &'static [&'static str],
    ) -> Self {
        Self { title, kind, extensions, save_as: None }
    }

    /// A name that has none of the extensions is given the first.
    pub fn save(
        title: &'static str,
        kind: &'static str,
        extensions: &'static [&'static str],
        stem: &str,
    ) -> Self {
        Self { title, kind, extensions, save_as: Some(format!("{stem}.{}", extensions[0])) }
    }

    fn accepts(&self, path: &Path) -> bool {
        path.extension()
            .is_some_and(|end| self.extensions.iter().any(|known| end.eq_ignore_ascii_case(known)))
    }

    fn complete(&self, path: &Path) -> PathBuf {
        match self.save_as.is_none() || self.accepts(path) {
            true => path.into(),
            false => path.with_added_extension(self.extensions[0]),
        }
    }

    fn ask_the_system(&self, folder: &Path) -> Option<PathBuf> {
        let dialog = rfd::FileDialog::new()
            .set_title(self.title)
            .set_directory(folder)
            .add_filter(self.kind, &Vec::from_iter(self.extensions.iter().map(|it| filter(it))));
        match &self.save_as {
            Some(name) => dialog.set_file_name(name).save_file(),
            None => dialog.pick_file(),
        }
    }
}

/// On Linux a filter is a case-sensitive glob, so `jpg` is written `[jJ][pP][gG]`.
fn filter(extension: &str) -> String {
    match cfg!(target_os = "linux") {
        true => extension.chars().map(|c| format!("[{c}{}]", c.to_ascii_uppercase())).collect(),
        false => extension.into(),
    }
}

/// Asks for a path, and calls `then` unless the author cancels. Replacing a file is confirmed
/// first.
pub fn ask_path(cx: &mut Cx, request: PathRequest, then: impl FnOnce(&mut Cx, PathBuf) + 'static) {
    let known = cx.document.path().or(cx.preferences.recent.first().map(AsRef::as_ref));
    let folder = known.and_then(|path| Some(std::path::absolute(path).ok()?.parent()?.to_owned()));
    let folder = folder
        .filter(|folder| folder.is_dir())
        // The Finder starts programs in the root folder.
        .or_else(|| std::env::current_dir().ok().filter(|folder| folder.parent().is_some()))
        .or_else(std::env::home_dir)
        .unwrap_or_default();
    let system = (!cx.preferences.own_file_dialog).then(|| {
        let (sender, receiver) = mpsc::channel();
        let (request, folder, ctx) = (request.clone(), folder.clone(), cx.egui.clone());
        std::thread::spawn(move || {
            let started = Instant::now();
            let path = request.ask_the_system(&folder);
            if sender.send((path, started.elapsed())).is_ok() {
                ctx.request_repaint();
            }
        });
        receiver
    });
    let typed = request.save_as.clone().unwrap_or_default();
    let (then, listing) = (Some(Box::new(then) as Then), Cached::default());
    cx.open_dialog(PathDialog { request, folder, typed, was_shown: false, system, then, listing });
}

struct PathDialog {
    request: PathRequest,
    folder: PathBuf,
    typed: String,
    /// The suggested name starts out selected, so that typing replaces it.
    was_shown: bool,
    /// The answer of the system's dialog, and how long it took, while that is awaited.
    system: Option<mpsc::Receiver<(Option<PathBuf>, Duration)>>,
    then: Option<Then>,
    listing: Cached<PathBuf, std::io::Result<Vec<(bool, String)>>>,
}

impl Dialog for PathDialog {
    fn width(&self) -> f32 {
        560.0
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        dialog::title(ui, self.request.title);
        match self.system.as_ref().map(mpsc::Receiver::try_recv) {
            None => self.browse(ui, cx),
            Some(Ok((Some(path), _))) => {
                let is_confirmed = self.request.complete(&path) == path;
                self.finish(ui, cx, &path, is_confirmed);
            }
            Some(Ok((None, took)))
                if took > QUICKER_THAN_A_PERSON || !cfg!(target_os = "linux") =>
            {
                ui.close()
            }
            Some(Err(mpsc::TryRecvError::Empty)) => {
                ui.weak("Choose a file in the system's dialog.");
                if ui.button("Choose it here instead").clicked() {
                    self.system = None;
                }
            }
            Some(_) => {
                self.system = None;
                ui.request_repaint();
            }
        }
    }
}

impl PathDialog {
    fn browse(&mut self, ui: &mut Ui, cx: &mut Cx) {
        ui.horizontal(|ui| {
            if widgets::icon_button(ui, Icon::Up, "Parent folder").clicked() {
                self.folder.pop();
            }
            ui.add(egui::Label::new(self.folder.to_string_lossy()).truncate());
        });
        let mut accepted = self.entries(ui);
        let field = TextEdit::singleline(&mut self.typed).hint_text("A name, or a whole path");
        let field = ui.add(field.desired_width(f32::INFINITY)).accessible_name("File name");
        accepted |= field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if !std::mem::replace(&mut self.was_shown, true) {
            focus::select_all(ui, field.id, &self.typed);
        }
        dialog::keep_focus(ui, &field);
        dialog::buttons(ui, |ui| {
            let label = if self.request.save_as.is_some() { "Save here" } else { "Open this" };
            accepted |= widgets::primary_button(ui, label).clicked();
            dialog::dismiss(ui, "Cancel");
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.checkbox(&mut cx.preferences.own_file_dialog, "Always choose files here");
            });
        });
        let typed = self.typed.trim().trim_matches('"');
        if !accepted || typed.is_empty() {
            return;
        }
        let from_home = Path::new(typed).strip_prefix("~").ok().zip(std::env::home_dir());
        let path =
            from_home.map_or_else(|| self.folder.join(typed), |(rest, home)| home.join(rest));
        if path.is_dir() {
            self.folder = path.canonicalize().unwrap_or(path);
            self.typed = self.request.save_as.clone().unwrap_or_default();
        } else {
            self.finish(ui, cx, &path, false);
        }
    }

    /// The folder's contents. Returns whether a file was double-clicked.
    fn entries(&mut self, ui: &mut Ui) -> bool {
        let listing = self.listing.get(self.folder.clone(), || list(&self.folder, &self.request));
        let mut accepted = false;
        widgets::card_frame(Theme::of(ui), false).inner_margin(4).show(ui, |ui| {
            let height = dialog::list_height(ui, 190.0).min(286.0);
            ui.set_min_size(egui::vec2(ui.available_width(), height));
            let entries = match listing {
                Ok(entries) => entries,
                Err(error) => return drop(ui.weak(format!("This folder cannot be read: {error}"))),
            };
            let scroll = ScrollArea::vertical().id_salt(&self.folder).max_height(height);
            widgets::rows(ui, scroll, entries.len(), |ui, at| {
                let (is_file, name) = &entries[at];
                let icon = if *is_file { Icon::File } else { Icon::Folder };
                let row = ListRow::new(name).icon(icon).selected(*name == self.typed).show(ui);
                if row.clicked() && *is_file {
                    self.typed.clone_from(name);
                    accepted = row.double_clicked();
                } else if row.clicked() && !row.double_clicked() {
                    self.folder.push(name);
                }
            });
        });
        accepted
    }

    fn finish(&mut self, ui: &Ui, cx: &mut Cx, path: &Path, may_replace: bool) {
        ui.close();
        let Some(then) = self.then.take() else { return };
        let path = self.request.complete(path);
        if self.request.save_as.is_some() && !may_replace && path.exists() {
            let title = format!("Replace {}?", path.file_name().unwrap_or_default().display());
            let question = Question::new(title, "A file of that name is there already.");
            cx.open_dialog(question.answer("Replace", |cx| then(cx, path)));
        } else {
            cx.later(|cx| then(cx, path));
        }
    }
}

/// The folders and then the wanted files in a folder, each with whether it is a file.
fn list(folder: &Path, request: &PathRequest) -> std::io::Result<Vec<(bool, String)>> {
    let mut entries: Vec<_> = std::fs::read_dir(folder)?
        .filter_map(|entry| {
            let path = entry.ok()?.path();
            let name = path.file_name()?.to_str().filter(|name| !name.starts_with('.'))?;
            (path.is_dir() || request.accepts(&path)).then(|| (!path.is_dir(), name.to_owned()))
        })
        .collect();
    entries.sort_by_cached_key(|(is_file, name)| (*is_file, name.to_lowercase()));
    Ok(entries)
}
