//! The list of saved stories, where the player names, loads and deletes them.

use std::path::PathBuf;

use egui::{Align, Key, Layout, Ui};
use greenroom_engine::player::Cover;
use greenroom_engine::world::Label;

use super::UiAction;
use super::saves::SaveEntry;
use crate::ui::{Theme, widgets};

pub(super) struct SaveList {
    entries: Vec<SaveEntry>,
    /// The name being typed for a new save.
    name: String,
    /// The save whose Delete has been clicked once.
    to_delete: Option<PathBuf>,
}

impl SaveList {
    pub fn new(entries: Vec<SaveEntry>) -> Self {
        Self { entries, name: String::new(), to_delete: None }
    }

    pub fn show(&mut self, ui: &mut Ui, cover: &Cover) -> Option<UiAction> {
        let mut ui_action = None;
        row(ui, |ui| {
            let has_name = !self.name.trim().is_empty();
            let button = ui.add_enabled(has_name, egui::Button::new(cover.label(Label::SaveAs)));
            let hint = cover.label(Label::SaveName);
            let field = widgets::text_line(ui, &mut self.name, hint).accessible_name(hint);
            let is_entered = field.lost_focus() && ui.input(|it| it.key_pressed(Key::Enter));
            if button.clicked() || (is_entered && has_name) {
                ui_action = Some(UiAction::SaveAs(self.name.trim().into()));
            }
        });
        for entry in &self.entries {
            ui.separator();
            row(ui, |ui| {
                ui_action = ui_action.take().or(buttons(ui, cover, entry, &mut self.to_delete));
                ui.with_layout(Layout::top_down(Align::Min), |ui| {
                    ui.add(egui::Label::new(&entry.title).truncate());
                    let count = entry.choices.to_string();
                    ui.weak(cover.label(Label::ChoicesMade).replace("{}", &count));
                });
            });
        }
        ui_action
    }
}

fn row(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Min), add));
}

fn buttons(
    ui: &mut Ui,
    cover: &Cover,
    entry: &SaveEntry,
    to_delete: &mut Option<PathBuf>,
) -> Option<UiAction> {
    let named = |label| format!("{}: {}", cover.label(label), entry.title);
    if entry.is_present {
        return None;
    }
    if to_delete.as_ref() == Some(&entry.path) {
        to_delete.take_if(|_| ui.button(cover.label(Label::Cancel)).clicked());
        let delete = widgets::tinted_button(ui, cover.label(Label::Delete), Theme::of(ui).bad);
        return delete.clicked().then(|| UiAction::Delete(entry.path.clone()));
    }
    let load = ui.button(cover.label(Label::Load)).accessible_name(named(Label::Load));
    if !entry.is_copy {
        let delete = widgets::quiet_button(ui, cover.label(Label::Delete));
        if delete.accessible_name(named(Label::Delete)).clicked() {
            *to_delete = Some(entry.path.clone());
        }
    }
    load.clicked().then(|| UiAction::Load(entry.path.clone()))
}
