//! How often each lie is told, believed at the end, and found out, and why it is not.

use egui::Ui;
use greenroom_authoring::survey::{LieTally, Tally};
use greenroom_engine::grammar::capitalised;

use super::report::SurveyReport;
use super::shares::{Share, visible_rows};
use crate::Cx;
use crate::ui::{theme, widgets};

const ADVICE: &str = "A lie is found out when someone who was told it knows better, or has more word \
    against it than for it. One word against another settles nothing: add a second witness, have the liar \
    take it back, or make some people's word weigh more, under Belief in the world's form.";

type Part = fn(&LieTally) -> &Tally;

/// Each row under a lie: its name, its depth and its count.
const PARTS: [(&str, u8, Part); 5] = [
    ("told", 1, |it| &it.told),
    ("believed at the end", 1, |it| &it.believed),
    ("found out", 1, |it| &it.found_out),
    ("not: never contradicted", 2, |it| &it.unopposed),
    ("not: word against word", 2, |it| &it.disputed),
];

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, report: &SurveyReport, before: Option<&SurveyReport>) {
    let (lies, height) = (report.survey.commonest_lies(), 1 + PARTS.len());
    widgets::section(ui, "Lies", "by their share of all stories, commonest first");
    ui.add(egui::Label::new(egui::RichText::new(ADVICE).size(theme::SMALL_SIZE).weak()).wrap());
    let key = |row: usize| (lies[row / height].0, row % height);
    visible_rows(ui, height * lies.len(), key, |ui, row| {
        let (lie, tally) = lies[row / height];
        let Some((name, depth, part)) = (row % height).checked_sub(1).map(|at| PARTS[at]) else {
            let title = egui::Label::new(theme::strong(capitalised(lie))).truncate();
            return drop(ui.horizontal(|ui| {
                ui.set_min_height(theme::CONTROL_HEIGHT);
                ui.add(title)
            }));
        };
        let before =
            before.map(|old| old.survey.lies.get(lie).map_or(0.0, |it| old.survey.share(part(it))));
        Share { name, tally: part(tally), before, place: None, depth }.show(ui, cx, report);
    });
}
