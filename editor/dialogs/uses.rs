//! Where something is used, and the same list as a last look before deleting it.

use egui::{ScrollArea, Ui};
use greenroom_engine::edit::{self, Target, Use, UseKind};
use greenroom_engine::world::Place;

use super::Dialog;
use crate::problems::describe;
use crate::theme::{CONTROL_HEIGHT, Tone};
use crate::widgets::{self, ListRow};
use crate::{Command, Cx, items};

struct Uses {
    title: String,
    uses: Vec<Use>,
    deleting: Option<Target>,
}

fn name(cx: &Cx, target: Target) -> String {
    target.name(cx.document.world()).unwrap_or_default().into()
}

pub fn show(cx: &mut Cx, target: Target) {
    let uses = edit::uses(&cx.current_program(), target);
    cx.open_dialog(Uses {
        title: format!("Where “{}” is used", name(cx, target)),
        uses,
        deleting: None,
    });
}

pub fn show_places(cx: &mut Cx, title: String, places: Vec<Place>) {
    let uses =
        places.into_iter().map(|place| Use { place, kind: UseKind::Breaks, text: None }).collect();
    cx.open_dialog(Uses { title, uses, deleting: None });
}

/// Shows what uses something, and offers to delete it.
pub fn delete(cx: &mut Cx, target: Target) {
    let mut uses = edit::uses(&cx.current_program(), target);
    uses.retain(|found| Target::Item(found.place.item) != target);
    cx.open_dialog(Uses {
        title: format!("Delete “{}”?", name(cx, target)),
        uses,
        deleting: Some(target),
    });
}

fn delete_now(cx: &mut Cx, target: Target) {
    let (program, name) = (cx.current_program(), name(cx, target));
    cx.document.edit(format!("Delete {name}"), |world| *world = edit::delete(&program, target));
    items::follow_things(cx, program.world());
    cx.notify(
        Tone::Neutral,
        format!("Deleted {name}. {} brings it back.", Command::Undo.shortcut_text(&cx.egui)),
    );
}

impl Dialog for Uses {
    fn width(&self) -> f32 {
        if self.uses.is_empty() { 440.0 } else { 680.0 }
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        super::title(ui, &self.title);
        ui.weak(match self.uses.len() {
            0 => "Nothing uses it.".into(),
            count => format!(
                "It is used in {}. Choose one to go there.",
                widgets::plural(count, "place")
            ),
        });
        ui.scope(|ui| self.list(ui, cx));
        super::buttons(ui, |ui| {
            if let Some(target) = self.deleting {
                let button = widgets::tinted_button(ui, "Delete", cx.theme.bad);
                super::keep_focus(ui, &button);
                if button.clicked() {
                    cx.later(move |cx| delete_now(cx, target));
                    ui.close();
                }
            }
            let dismiss = if self.deleting.is_some() {
                ui.button("Cancel")
            } else {
                super::default_button(ui, "Close")
            };
            if dismiss.clicked() {
                ui.close();
            }
        });
    }
}

impl Uses {
    fn list(&self, ui: &mut Ui, cx: &mut Cx) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let scroll = ScrollArea::vertical().max_height(super::list_height(ui, 130.0));
        scroll.show_rows(ui, CONTROL_HEIGHT, self.uses.len(), |ui, visible| {
            for found in &self.uses[visible] {
                let fate = self.deleting.map(|_| match found.kind {
                    UseKind::Breaks => ("will need mending", cx.theme.bad),
                    UseKind::Option => ("Option goes too", cx.theme.warning),
                    UseKind::Cleared => ("will be cleared", cx.theme.neutral),
                });
                let place = describe(cx.document.world(), found.place);
                let text = found.text.as_deref().unwrap_or_default().replace('\n', " ");
                if ListRow::new(&place).detail(&text).badge(fate).show(ui).clicked() {
                    cx.navigation.go(found.place);
                    ui.close();
                }
            }
        });
    }
}
