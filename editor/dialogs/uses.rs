//! Where something is used, and the same list as a last look before deleting it.

use egui::{ScrollArea, Ui};
use greenroom_engine::edit::{self, Target, Use, UseKind};
use greenroom_engine::world::Place;

use super::Dialog;
use crate::problems::describe;
use crate::theme::{CONTROL_HEIGHT, Tone};
use crate::widgets::{self, ListRow};
use crate::{Command, Cx, items};

/// What the author can do about the uses.
enum Offer {
    Delete(Target),
    Rewrite { old: String, new: String },
}

struct Uses {
    title: String,
    uses: Vec<Use>,
    offer: Option<Offer>,
}

fn name(cx: &Cx, target: Target) -> String {
    target.name(cx.document.world()).unwrap_or_default().into()
}

pub fn show(cx: &mut Cx, target: Target) {
    let uses = edit::uses(&cx.current_program(), target);
    cx.open_dialog(Uses {
        title: format!("Where “{}” is used", name(cx, target)),
        uses,
        offer: None,
    });
}

pub fn show_places(cx: &mut Cx, title: String, places: Vec<Place>) {
    let uses =
        places.into_iter().map(|place| Use { place, kind: UseKind::Breaks, text: None }).collect();
    cx.open_dialog(Uses { title, uses, offer: None });
}

/// Shows what uses something, and offers to delete it.
pub fn delete(cx: &mut Cx, target: Target) {
    let mut uses = edit::uses(&cx.current_program(), target);
    uses.retain(|found| Target::Item(found.place.item) != target);
    cx.open_dialog(Uses {
        title: format!("Delete “{}”?", name(cx, target)),
        uses,
        offer: Some(Offer::Delete(target)),
    });
}

/// After a renaming, offers to change the old name where it is written out in prose too.
pub fn offer_rewriting(cx: &mut Cx, old: String, new: String) {
    let uses = edit::written_uses(cx.document.world(), &old);
    if !uses.is_empty() {
        let title = format!("Write “{new}” for “{old}” in these texts too?");
        cx.open_dialog(Uses { title, uses, offer: Some(Offer::Rewrite { old, new }) });
    }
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
        let Some(offer) = &self.offer else { return super::close_button(ui) };
        super::buttons(ui, |ui| {
            let (accept, tint, decline) = match offer {
                Offer::Delete(_) => ("Delete", cx.theme.bad, "Cancel"),
                Offer::Rewrite { .. } => ("Change them", cx.theme.primary, "Leave them"),
            };
            let accept = widgets::tinted_button(ui, accept, tint);
            super::keep_focus(ui, &accept);
            if ui.button(decline).clicked() || accept.clicked() {
                ui.close();
            }
            match offer {
                _ if !accept.clicked() => {}
                &Offer::Delete(target) => cx.later(move |cx| delete_now(cx, target)),
                Offer::Rewrite { old, new } => {
                    cx.document.edit(format!("Write {new} for {old}"), |world| {
                        edit::rewrite_name(world, old, new)
                    });
                }
            }
        });
    }
}

impl Uses {
    fn list(&self, ui: &mut Ui, cx: &mut Cx) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let is_deleting = matches!(self.offer, Some(Offer::Delete(_)));
        let scroll = ScrollArea::vertical().max_height(super::list_height(ui, 130.0));
        scroll.show_rows(ui, CONTROL_HEIGHT, self.uses.len(), |ui, visible| {
            for found in &self.uses[visible] {
                let fate = is_deleting.then_some(match found.kind {
                    UseKind::Breaks => ("will need mending", cx.theme.bad),
                    UseKind::Option => ("Option goes too", cx.theme.warning),
                    UseKind::Cleared => ("will be cleared", cx.theme.neutral),
                });
                let place = describe(cx.document.world(), found.place);
                let text = edit::excerpt(found.text.as_deref().unwrap_or_default(), 0);
                if ListRow::new(&place).detail(&text).badge(fate).show(ui).clicked() {
                    cx.navigation.go(found.place);
                    ui.close();
                }
            }
        });
    }
}
