//! The button that carries out a problem's suggestion.

use egui::Ui;
use greenroom_authoring::edit;
use greenroom_engine::Problem;

use crate::Cx;
use crate::document::describe;
use crate::ui::widgets;

/// A click does nothing if the world has changed since the problem was found.
pub(crate) fn fix_button(ui: &mut Ui, cx: &mut Cx, problem: &Problem) {
    let Some(label) = problem.fix_label() else { return };
    if widgets::chip_button(ui, &label, cx.theme.good).clicked() {
        let (problem, found_in) = (problem.clone(), cx.document.program_revision());
        cx.later(move |cx| {
            if cx.document.revision() == found_in {
                let step = format!("Mend {}", describe(cx.document.world(), problem.place));
                cx.document.edit(step, |world| edit::apply_fix(world, &problem));
                cx.navigation.reveal(problem.place);
            }
        });
    }
}
