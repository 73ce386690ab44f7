//! The endings that the player has found, in this story and her earlier ones.

use std::fs;
use std::path::PathBuf;

use egui::Ui;
use greenroom_authoring::disk;
use greenroom_engine::disk::folder_of;
use greenroom_engine::player::{Cover, View};
use greenroom_engine::world::Label;
use indexmap::IndexSet;

use crate::ui::story_style::StoryStyle;
use crate::ui::widgets;

/// Adds the story's ending, if it has reached one, to those in the file, and returns them all.
pub(super) fn note(file: Option<PathBuf>, view: &View) -> IndexSet<String> {
    let Some(ending) = &view.ending else { return IndexSet::new() };
    let Some(path) = file else { return IndexSet::from_iter(ending.name.clone()) };
    let stored = fs::read(&path).ok().and_then(|json| serde_json::from_slice(&json).ok());
    let mut found: IndexSet<String> = stored.unwrap_or_default();
    if ending.name.clone().is_some_and(|name| found.insert(name)) {
        // She is told when her save, in the same folder, cannot be written.
        _ = fs::create_dir_all(folder_of(&path));
        _ = disk::write_atomically(&path, serde_json::json!(found).to_string().as_bytes());
    }
    found
}

/// A finished story as plain text, for her to keep.
pub(super) fn story_as_text(cover: &Cover, view: &View) -> String {
    let title = [Some(&*cover.title), cover.byline.as_deref(), Some(cover.blurb.as_str())];
    let blocks = view.story.iter();
    let story =
        blocks.map(|it| [it.heading.as_deref(), it.time.as_deref(), Some(it.prose.as_str())]);
    let the_end = Some(cover.label(Label::TheEnd));
    let ending = view.ending.iter().map(|it| [the_end, it.name.as_deref(), Some(it.text.as_str())]);
    let parts = [title].into_iter().chain(story).chain(ending).flatten().flatten();
    Vec::from_iter(parts.filter(|part| !part.is_empty())).join("\n\n") + "\n"
}

/// The names of those that she has not found would give them away.
pub(super) fn show(ui: &mut Ui, cover: &Cover, found: &IndexSet<String>) {
    let names = match cover.endings.is_empty() {
        true => Vec::from_iter(found),
        false => Vec::from_iter(&cover.endings),
    };
    if names.len() < 2 {
        return;
    }
    let count = match names.iter().filter(|&&name| found.contains(name)).count() {
        count if cover.endings.is_empty() => count.to_string(),
        count => format!("{count} / {}", names.len()),
    };
    let style = StoryStyle::of(ui);
    ui.add_space(24.0);
    ui.vertical_centered(|ui| {
        ui.label(widgets::caption(&cover.label(Label::EndingsFound).replace("{}", &count)));
        for name in names {
            match found.contains(name) {
                true => style.text(16.0, style.ink).label(ui, name),
                false => {
                    style.text(16.0, style.faint).italic().label(ui, cover.label(Label::NotFound))
                }
            };
        }
    });
}
