//! What a survey found, each with a way to its form and to a story that shows it.

use std::time::Duration;

use egui::{Label, RichText, Ui};
use greenroom_authoring::search::{SearchProgress, Target, why_never};
use greenroom_authoring::survey::{Example, Finding, FindingKind};
use greenroom_engine::Program;

use super::example_button;
use super::report::SurveyReport;
use crate::Cx;
use crate::context::blocking_tasks;
use crate::context::dialogs::find;
use crate::ui::{Icon, widgets};
use crate::views::UniqueIds;

const NEAREST_MISS_TIME: Duration = Duration::from_millis(250);

/// A kind with more findings than this starts folded after them.
const FIRST_FEW: usize = 4;

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, report: &SurveyReport) {
    if report.findings.is_empty() {
        ui.weak("Nothing to look into: everything comes up, and no script fails.");
    }
    for findings in report.findings.chunk_by(|one, next| one.kind == next.kind) {
        let kind = findings[0].kind;
        let tint = match kind {
            _ if kind <= FindingKind::Loop => cx.theme.bad,
            _ if kind <= FindingKind::OptionNeverChosen => cx.theme.warning,
            _ => cx.theme.neutral,
        };
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            ui.label(crate::ui::theme::strong(kind.heading()));
            widgets::chip(ui, &findings.len().to_string(), tint);
        });
        let (first, rest) = findings.split_at(findings.len().min(FIRST_FEW));
        let mut ids = UniqueIds::within(ui);
        let mut rows = |ui: &mut Ui, findings: &[Finding]| {
            for finding in findings {
                let id = ids.of((kind as u8, &finding.subject));
                widgets::virtualized(ui, id, false, |ui| entry(ui, cx, report, finding));
            }
        };
        rows(ui, first);
        if !rest.is_empty() {
            let (id, title) = (ui.scope_id().with(kind as u8), format!("{} more", rest.len()));
            widgets::fold(ui, id, &title, false, |ui| rows(ui, rest));
        }
    }
}

fn entry(ui: &mut Ui, cx: &mut Cx, report: &SurveyReport, finding: &Finding) {
    let Finding { subject, detail, place, example, kind, .. } = finding;
    let subject = &subject.replace(" > ", " › ");
    let words = |ui: &mut Ui, cx: &mut Cx| {
        if super::shares::link(ui, subject) {
            report.go(cx, *place);
        }
    };
    ui.spacing_mut().item_spacing.y = 0.0;
    widgets::header(ui, cx, words, |ui, cx| {
        use FindingKind::*;
        let lacks = [EndingNeverReached, VerbNeverHappens, RoleNeverAssumed, OptionNeverChosen];
        if !lacks.contains(kind) {
            return example_button(ui, cx, report, subject, *example);
        }
        let target = || Target::at(&report.program, *place);
        match example {
            Some(moment) => {
                let name = format!("Rehearse {subject} (seed {})", moment.seed);
                if widgets::icon_button(ui, Icon::Play, &name).clicked() {
                    open_nearest_miss(cx, report, target(), *moment);
                }
            }
            None => example_button(ui, cx, report, subject, None),
        }
        let why = widgets::chip_button(ui, "Why?", cx.theme.neutral);
        if why.accessible_name(format!("Why does {subject} never happen?")).clicked()
            && let Some(target) = target()
        {
            find::open(cx, report.program.clone(), target, Some(report.survey.clone()));
        }
    });
    if !detail.is_empty() {
        ui.add_space(-4.0);
        ui.add(Label::new(RichText::new(detail).weak().small()).wrap());
    }
}

/// Opens the moment at which something came nearest to happening, or else any at which it had the chance.
fn open_nearest_miss(cx: &mut Cx, report: &SurveyReport, target: Option<Target>, chance: Example) {
    let (program, survey) = (report.program.clone(), report.survey.clone());
    let stand_in = survey.stand_in;
    let look = move |_: &Program| {
        let &Some(Target::Goal(goal)) = &target else { return None };
        why_never(&program, &survey, goal, NEAREST_MISS_TIME, &SearchProgress::default())
            .nearest_miss
    };
    blocking_tasks::with_program(cx, "Looking for the nearest miss", look, move |cx, miss| {
        match miss {
            Some(miss) => find::open_sighting(cx, *miss),
            None => super::rehearse(cx, stand_in, chance),
        }
    });
}
