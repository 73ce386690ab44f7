//! The dialog that lists a thing's uses, which also confirms deleting it.

use egui::Ui;
use greenroom_authoring::edit::{self, Target, Use, UseKind};
use greenroom_engine::world::{Field, FieldPath};
use greenroom_engine::{Program, World};

use super::Dialog;
use crate::context::blocking_tasks;
use crate::document::describe;
use crate::ui::widgets::{self, ListRow, plural};
use crate::ui::{Tone, dialog};
use crate::{Command, Cx};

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

fn find(cx: &mut Cx, target: Target, then: impl FnOnce(&mut Cx, Vec<Use>) + 'static) {
    blocking_tasks::with_program(cx, "Finding its uses", move |it| edit::uses(it, target), then);
}

pub fn show(cx: &mut Cx, target: Target) {
    let title = format!("Where “{}” is used", name(cx, target));
    find(cx, target, |cx, uses| cx.open_dialog(Uses { title, uses, offer: None }));
}

pub fn show_places(cx: &mut Cx, title: String, places: Vec<FieldPath>) {
    let uses =
        places.into_iter().map(|place| Use { place, kind: UseKind::Breaks, text: None }).collect();
    cx.open_dialog(Uses { title, uses, offer: None });
}

/// Shows what uses something, and offers to delete it.
pub fn delete(cx: &mut Cx, target: Target) {
    let title = format!("Delete “{}”?", name(cx, target));
    find(cx, target, move |cx, mut uses| {
        uses.retain(|found| Target::Item(found.place.item) != target);
        cx.open_dialog(Uses { title, uses, offer: Some(Offer::Delete(target)) });
    });
}

/// Deletes something at once, unless that would leave scripts or texts to mend.
pub fn delete_if_harmless(cx: &mut Cx, target: Target) {
    find(cx, target, move |cx, uses| match uses.iter().all(|it| it.kind == UseKind::Cleared) {
        true => delete_now(cx, target),
        false => delete(cx, target),
    });
}

/// After a renaming, offers to change the old name where it is written out in prose too.
pub fn offer_rewriting(cx: &mut Cx, old: String, new: String) {
    let (world, names) = (cx.world(), [old.clone(), new.clone()]);
    let find = move || {
        let [old, new] = &names;
        let namesakes = edit::named_after(&world, old, new).into_iter().map(|(item, name)| Use {
            place: item.field(Field::Name),
            kind: UseKind::Breaks,
            text: Some(format!("would be “{name}”")),
        });
        namesakes.chain(edit::uses_in_prose(&world, old)).collect::<Vec<_>>()
    };
    blocking_tasks::run(cx, "Renaming", find, |cx, uses| {
        if !uses.is_empty() {
            let title = format!("Write “{new}” for “{old}” in these too?");
            cx.open_dialog(Uses { title, uses, offer: Some(Offer::Rewrite { old, new }) });
        }
    });
}

fn rewrite(cx: &mut Cx, old: String, new: String) {
    let step = format!("Write {new} for {old}");
    let rewrite = move |program: &Program, world: &mut World| {
        *world = edit::rename_in_prose(program, &old, &new);
        edit::rename_in_names(world, &old, &new);
    };
    blocking_tasks::edit(cx, "Renaming", step, rewrite, |_, ()| {});
}

fn delete_now(cx: &mut Cx, target: Target) {
    let name = name(cx, target);
    let delete = move |program: &Program, world: &mut World| *world = edit::delete(program, target);
    blocking_tasks::edit(cx, "Deleting", format!("Delete {name}"), delete, move |cx, ()| {
        let undo = Command::Undo.shortcut_text(&cx.egui);
        cx.notify(Tone::Neutral, format!("Deleted {name}. {undo} brings it back."));
    });
}

impl Dialog for Uses {
    fn width(&self) -> f32 {
        if self.uses.is_empty() { 440.0 } else { 680.0 }
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        dialog::title(ui, &self.title);
        ui.weak(match self.uses.len() {
            0 => "Nothing uses it.".into(),
            count => format!("It is used in {}. Choose one to go there.", plural(count, "place")),
        });
        ui.scope(|ui| self.list(ui, cx));
        let Some(offer) = &self.offer else { return dialog::close_button(ui) };
        dialog::buttons(ui, |ui| {
            let (accept, tint, decline) = match offer {
                Offer::Delete(_) => ("Delete", cx.theme.bad, "Cancel"),
                Offer::Rewrite { .. } => ("Change them", cx.theme.primary, "Leave them"),
            };
            let accept = widgets::tinted_button(ui, accept, tint);
            dialog::keep_focus(ui, &accept);
            let is_accepted = dialog::closes(ui, accept);
            dialog::dismiss(ui, decline);
            match offer {
                _ if !is_accepted => {}
                &Offer::Delete(target) => cx.later(move |cx| delete_now(cx, target)),
                Offer::Rewrite { old, new } => {
                    let (old, new) = (old.clone(), new.clone());
                    cx.later(|cx| rewrite(cx, old, new));
                }
            }
        });
    }
}

impl Uses {
    fn list(&self, ui: &mut Ui, cx: &mut Cx) {
        let is_deleting = matches!(self.offer, Some(Offer::Delete(_)));
        widgets::rows(ui, dialog::list_area(ui, 130.0), self.uses.len(), |ui, at| {
            let found = &self.uses[at];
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
        });
    }
}
