//! A question with a few answers, and the report of something that failed.

use std::fmt::Display;

use egui::Ui;

use super::Dialog;
use crate::Cx;
use crate::ui::dialog;

type Action = Box<dyn FnOnce(&mut Cx)>;

#[must_use]
pub struct Question {
    title: String,
    body: String,
    answers: Vec<(String, Action)>,
}

impl Question {
    pub fn new(title: impl Into<String>, body: impl Into<String>) -> Self {
        Self { title: title.into(), body: body.into(), answers: Vec::new() }
    }

    /// Adds a button. The last one added is the one that Enter presses. Cancel is always offered.
    pub fn answer(mut self, label: &str, action: impl FnOnce(&mut Cx) + 'static) -> Self {
        self.answers.push((label.into(), Box::new(action)));
        self
    }
}

/// Tells the author what failed, and why.
pub fn report(cx: &mut Cx, title: &str, cause: impl Display) {
    cx.open_dialog(Question::new(title, cause.to_string()));
}

impl Dialog for Question {
    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        dialog::title(ui, &self.title);
        ui.add(egui::Label::new(&self.body).selectable(true));
        dialog::buttons(ui, |ui| {
            let (mut chosen, count) = (None, self.answers.len());
            for (index, (label, _)) in self.answers.iter().enumerate().rev() {
                let button = if index + 1 == count { dialog::accept } else { dialog::dismiss };
                chosen = chosen.or(button(ui, label).then_some(index));
            }
            match count {
                0 => dialog::accept(ui, "Close"),
                _ => dialog::dismiss(ui, "Cancel"),
            };
            if let Some(index) = chosen {
                cx.later(self.answers.remove(index).1);
            }
        });
    }
}
