//! Grids of numbers that are edited in place: Traits by their bearers, and who thinks what of whom.

mod sheet;
mod spreadsheet;
mod table;

use egui::Ui;
use greenroom_engine::world::Bearer;

use self::sheet::{Sheet, Subject};
use self::table::Table;
use super::Page;
use crate::Cx;
use crate::document::{Cached, Revision};
use crate::ui::widgets::{self, Picker, toolbar};
use crate::ui::{Icon, Tone};

#[derive(Default)]
struct Grid {
    table: Table,
    sheet: Cached<(Revision, Subject), Sheet>,
}

impl Grid {
    fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx,
        title: &str,
        subject: Subject,
        controls: impl FnOnce(&mut Ui),
    ) {
        let program = cx.program();
        let sheet = self
            .sheet
            .get((cx.document.program_revision(), subject), || Sheet::new(program, subject));
        toolbar(ui, title, |ui| {
            controls(ui);
            let copy = ui.button("Copy table");
            if copy.on_hover_text("With its names, ready for a spreadsheet").clicked() {
                ui.copy_text(spreadsheet::whole(sheet));
                cx.notify(Tone::Neutral, "Copied. Paste it back here when you have changed it.");
            }
            let help = "By names if the table has them, else from the selected cell";
            if ui.button("Paste").on_hover_text(help).clicked() {
                self.table.request_paste(ui);
            }
        });
        self.table.show(ui, cx, sheet);
    }
}

/// Every Actor's, Prop's or Stage's Traits.
#[derive(Default)]
pub struct TraitGrid {
    bearer: Bearer,
    grid: Grid,
}

impl Page for TraitGrid {
    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        self.grid.show(ui, cx, "Trait grid", Subject::Traits(self.bearer), |ui| {
            let choices =
                [(Bearer::Actor, "Actors"), (Bearer::Prop, "Props"), (Bearer::Stage, "Stages")];
            widgets::choice(ui, "Whose Traits", &mut self.bearer, &choices);
        });
    }
}

/// Each Actor's starting view of each other, for one Trait.
#[derive(Default)]
pub struct ViewGrid {
    trait_name: String,
    grid: Grid,
}

impl Page for ViewGrid {
    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let program = cx.program();
        let traits: Vec<_> = sheet::number_traits(&program, Bearer::Actor).collect();
        let Some(&(trait_id, name)) =
            traits.iter().find(|(_, name)| *name == self.trait_name).or(traits.first())
        else {
            let advice = "Actors have views of each other's Traits. Add a Trait first.";
            return widgets::empty_state(ui, Icon::Grid, "No Traits yet", advice, |_| {});
        };
        if self.trait_name != name {
            (self.trait_name, self.grid.table) = (name.into(), Table::default());
        }
        self.grid.show(ui, cx, "Who thinks what", Subject::Views(trait_id), |ui| {
            if let Some((_, name)) = Picker::new("Trait", name).pick(ui, &traits, |it| it.1) {
                self.trait_name = name.to_string();
            }
        });
    }
}
