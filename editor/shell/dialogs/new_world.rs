//! Choosing a premise for a new world, and naming its cast.

use egui::{Key, Ui};
use greenroom_engine::World;
use greenroom_engine::file::Assets;

use crate::Cx;
use crate::context::dialogs::Dialog;
use crate::document::new_world::{CastError, EXAMPLE_CAST, new_world};
use crate::document::samples::PREMISES;
use crate::shell::files;
use crate::ui::widgets::{self, ListRow};
use crate::ui::{Icon, dialog};

const BLANK_BLURB: &str = "One room, and nothing happening in it yet. Write your own Verbs, or add ready-made ones from a pack.";
/// Room for the longest blurb, so that the buttons stay where they are.
const BLURB_HEIGHT: f32 = 64.0;

struct NewWorld {
    /// Each with its kind, such as "a secret".
    premises: Vec<(World, String)>,
    chosen: Option<usize>,
    cast: String,
    /// Why the last try failed, until something changes.
    error: Option<CastError>,
}

pub fn show(cx: &mut Cx) {
    let premises = PREMISES.iter().map(|it| (it.world(), format!("a {}", it.name))).collect();
    cx.open_dialog(NewWorld { premises, chosen: None, cast: String::new(), error: None });
}

impl Dialog for NewWorld {
    fn width(&self) -> f32 {
        560.0
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        dialog::title(ui, "New world");
        ui.scope(|ui| self.list(ui));
        let premise = self.chosen.map(|index| &self.premises[index].0);
        ui.add_space(6.0);
        ui.vertical(|ui| {
            ui.set_min_height(BLURB_HEIGHT);
            ui.label(premise.map_or(BLANK_BLURB, |world| &world.blurb));
        });
        let help = "Names, with commas between. Whoever has no pronoun in brackets is “they”.";
        let mut is_entered = false;
        widgets::row(ui, "Cast", help, |ui| {
            let field =
                widgets::text_line(ui, &mut self.cast, EXAMPLE_CAST).accessible_name("Cast");
            is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            dialog::keep_focus(ui, &field);
            if field.changed() {
                self.error = None;
            }
            field
        });
        match (&self.error, premise) {
            (Some(error), _) => ui.colored_label(cx.theme.bad.text, error.to_string()),
            (None, Some(_)) => ui.weak(
                "Name two or more. The player plays the first, and luck deals the other parts.",
            ),
            (None, None) => {
                ui.weak("The player plays the first. You can also leave this for later.")
            }
        };
        dialog::buttons(ui, |ui| {
            if widgets::primary_button(ui, "Create").clicked() || is_entered {
                match new_world(premise, &self.cast) {
                    Ok(world) => {
                        cx.later(|cx| files::open_unsaved(cx, world, Assets::default()));
                        ui.close();
                    }
                    Err(error) => self.error = Some(error),
                }
            }
            if ui.button("Cancel").clicked() {
                ui.close();
            }
        });
    }
}

impl NewWorld {
    fn list(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 2.0;
        let blank = (None, ListRow::new("A blank world").icon(Icon::File));
        let premises = self.premises.iter().enumerate().map(|(index, (world, kind))| {
            (Some(index), ListRow::new(&world.title).icon(Icon::Book).detail(kind))
        });
        for (choice, row) in [blank].into_iter().chain(premises) {
            if row.selected(choice == self.chosen).show(ui).clicked() {
                (self.chosen, self.error) = (choice, None);
            }
        }
    }
}
