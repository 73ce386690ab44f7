//! The author's own questions, each with its answer from the latest survey.

use egui::{Label, RichText, Ui};
use greenroom_authoring::edit;
use greenroom_authoring::survey::Influence;
use greenroom_engine::world::{Field, FieldPath, Item, ItemKind, Question};

use super::report::{SurveyReport, percent};
use super::shares::Share;
use crate::Cx;
use crate::context::dialogs::find;
use crate::fields::script_field::script_field;
use crate::fields::{Form, edit_thing};
use crate::ui::{Icon, theme, widgets};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, report: &SurveyReport, before: Option<&SurveyReport>) {
    let world = cx.world();
    if world.questions.is_empty() {
        ui.weak("Is the thief ever caught? Ask, and see in how many stories it comes true, and what makes it likely. Questions are kept with the world.");
    }
    for (item, question) in world.items(ItemKind::Question).zip(&world.questions) {
        let id = ui.make_persistent_id(cx.document.ids().item(item));
        widgets::virtualized(ui, id, false, |ui| {
            widgets::card(ui, false, |ui| {
                heading(ui, cx, item, &question.name);
                let place = item.field(Question::condition);
                edit_thing(&mut Form::new(ui, cx, place), |form, draft: &mut Question| {
                    let old = draft.condition.clone();
                    script_field(form.ui, form.cx, place, &mut draft.condition);
                    if draft.condition != old {
                        form.cx.name_step("Change a question");
                    }
                });
                answer(ui, cx, report, before, place, question);
            });
        });
    }
    if widgets::add_button(ui, "question").clicked() {
        cx.edit_later("Add question", |world| {
            let name = format!("Question {}", world.questions.len() + 1);
            edit::add(world, ItemKind::Question, Some(&name))
        });
    }
}

fn heading(ui: &mut Ui, cx: &mut Cx, item: Item, name: &str) {
    let place = item.field(Field::Name);
    let title = |ui: &mut Ui, cx: &mut Cx| {
        if ui.link(theme::strong(name)).on_hover_text("Opens its form, to rename it.").clicked() {
            cx.navigation.go(place);
        }
    };
    widgets::header(ui, cx, title, |ui, cx| {
        if widgets::icon_button(ui, Icon::Close, &format!("Delete {name}")).clicked() {
            cx.edit_later("Delete question", move |world| world.questions.remove(item.index));
        }
        find::button(ui, cx, place, name);
    });
}

fn answer(
    ui: &mut Ui,
    cx: &mut Cx,
    report: &SurveyReport,
    before: Option<&SurveyReport>,
    place: FieldPath,
    question: &Question,
) {
    let Some((tally, influences)) = report.answer(&question.condition) else {
        let has_mistake = cx.document.problems_at(place).next().is_some();
        ui.weak(match question.condition.trim() {
            "" => "Give it a condition, and the next survey will answer it.",
            _ if has_mistake => "It is not asked until its mistake is mended.",
            _ => "The next survey will answer it.",
        });
        return;
    };
    let before = before.and_then(|old| Some(old.survey.share(old.answer(&question.condition)?.0)));
    let name = format!("True in {} of {} stories", tally.stories, report.survey.stories);
    Share { name: &name, tally, before, place: None, depth: 0 }.show(ui, cx, report);
    for (heading, influences) in ["Likelier after", "Less likely after"].iter().zip(influences) {
        if !influences.is_empty() {
            ui.label(widgets::caption(heading));
        }
        for Influence { what, with, without, .. } in influences {
            let shares = format!("{} against {}", percent(*with), percent(*without));
            let what = |ui: &mut Ui, (): &mut ()| drop(ui.add(Label::new(what).truncate()));
            widgets::header(ui, &mut (), what, |ui, ()| {
                let help = "In how many stories it comes true: of those that have this, and of those that do not.";
                ui.label(RichText::new(shares).small().weak()).on_hover_text(help);
            });
        }
    }
}
