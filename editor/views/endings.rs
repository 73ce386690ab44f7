//! All the Endings on one page, each with its share of the survey.

use egui::{Label, RichText, ScrollArea, Ui};
use greenroom_engine::world::{Ending, Field, FieldPath, Item, ItemKind, Settings};

use super::{Page, opening_words};
use crate::Cx;
use crate::context::{dialogs, items};
use crate::fields::text_field::sample_reading;
use crate::fields::{script_field, show_marks, show_problems_at};
use crate::ui::theme;
use crate::ui::widgets::{self, toolbar};

/// A card shows this many words of its Ending's text.
const MAX_WORDS: usize = 40;

pub struct AllEndings;

impl Page for AllEndings {
    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        toolbar(ui, "All Endings", |ui| {
            if widgets::add_button(ui, "Ending").clicked() {
                cx.later(|cx| items::add(cx, ItemKind::Ending));
            }
        });
        let world = cx.world();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            egui::Frame::new().inner_margin(16).show(ui, |ui| {
                ui.weak(
                    "The first that holds ends the story. The shares are from the latest survey.",
                );
                ui.spacing_mut().item_spacing.y = 8.0;
                ui.add_space(4.0);
                for (item, ending) in world.items(ItemKind::Ending).zip(&world.endings) {
                    let id = ui.make_persistent_id(cx.document.ids().item(item));
                    widgets::virtualized(ui, id, false, |ui| {
                        widgets::card(ui, false, |ui| card(ui, cx, item, ending));
                    });
                }
                let has_own = cx.program().find(ItemKind::Ending, "timeout").is_some();
                if let Some(minutes) = world.settings.timeout.filter(|_| !has_own) {
                    widgets::card(ui, false, |ui| {
                        heading(ui, cx, "None of these", Item::WORLD.field(Settings::timeout));
                        ui.label(format!("The story times out after {minutes} quiet minutes."));
                    });
                }
            });
        });
    }
}

fn heading(ui: &mut Ui, cx: &mut Cx, name: &str, place: FieldPath) {
    let title = |ui: &mut Ui, cx: &mut Cx| {
        if widgets::name_link(ui, name) {
            cx.navigation.reveal(place);
        }
    };
    widgets::header(ui, cx, title, |ui, cx| {
        if place.item.kind == ItemKind::Ending {
            dialogs::find::button(ui, cx, place, name);
        }
        show_marks(ui, cx, place);
    });
}

fn card(ui: &mut Ui, cx: &mut Cx, item: Item, ending: &Ending) {
    heading(ui, cx, &ending.name, item.field(Field::Name));
    let clock = cx.world().settings.clock();
    let time = ending.at.as_ref().map(|at| {
        clock.minute_of(at, ending.day).map_or_else(|_| at.clone(), |minute| clock.word(minute))
    });
    let has_condition = !ending.when.trim().is_empty();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.label(match (time, has_condition) {
            (Some(time), true) => format!("From {time}, when"),
            (Some(time), false) => format!("At {time}"),
            (None, true) => "When".into(),
            (None, false) if ending.name == "timeout" => "When the story times out".into(),
            (None, false) => "When an effect ends the story under this name".into(),
        });
        if has_condition {
            ui.label(script_field::summary(cx, item.field(Ending::when), &ending.when));
        }
    });
    if !ending.text.is_empty() {
        let reading = sample_reading(cx, ui.scope_id(), item.field(Ending::text));
        let text =
            RichText::new(opening_words(&reading, MAX_WORDS)).font(theme::serif(14.0, true, false));
        ui.add(Label::new(text.weak()).wrap());
    }
    for field in [Field::Name, Ending::at, Ending::when, Ending::text] {
        show_problems_at(ui, cx, item.field(field));
    }
}
