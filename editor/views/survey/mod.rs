//! The Survey tab: many stories played in the background, and what they show.

mod charts;
mod findings;
mod lies;
mod questions;
mod report;
mod shares;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{ProgressBar, ScrollArea, Ui};
use greenroom_authoring::rehearsal::Bookmark;
use greenroom_authoring::survey::{Example, Progress, Sample};
use greenroom_engine::StandIn;
use greenroom_engine::world::{FieldPath, Scenario};

pub use report::extent;

use self::report::SurveyReport;
use super::Page;
use crate::Cx;
use crate::context::{marks, rehearsal};
use crate::document::Revision;
use crate::task::{Task, drop_in_background};
use crate::ui::{Icon, widgets};

const MAX_STORIES: u64 = 10_000_000;
/// How long the author must have stopped editing before the survey is taken again.
const PAUSE: Duration = Duration::from_millis(800);
/// How long a survey that nobody asked for may keep the cores busy.
const ALLOWANCE: Duration = Duration::from_secs(3);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

pub(crate) struct SurveyPanel {
    stories: u64,
    stand_in: StandIn,
    /// Whether the last survey stopped before any story had ended.
    came_to_nothing: bool,
    running: Option<Running>,
    report: Option<Arc<SurveyReport>>,
    /// The task that computes the report's chips for the newest Program.
    marking: Option<Task<HashMap<FieldPath, marks::FieldMark>>>,
    /// What the report is compared with.
    before: Option<Arc<SurveyReport>>,
    holds_before: bool,
    /// The revision of the world that was last seen.
    revision: Option<Revision>,
    /// When to survey again after an edit.
    due: Option<Instant>,
    /// The author has asked for a survey, which starts once her edits are compiled.
    is_requested: bool,
    part: Part,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Findings,
    Verbs,
    Endings,
    Questions,
    Lies,
}

struct Running {
    task: Task<SurveyReport>,
    progress: Arc<Progress>,
    stories: u64,
    deadline: Option<Instant>,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl Default for SurveyPanel {
    fn default() -> Self {
        Self {
            stories: 2_000,
            stand_in: StandIn::Random,
            came_to_nothing: false,
            running: None,
            report: None,
            marking: None,
            before: None,
            holds_before: false,
            revision: None,
            due: None,
            is_requested: false,
            part: Part::Findings,
        }
    }
}

impl Page for SurveyPanel {
    fn update(&mut self, cx: &mut Cx) {
        let (revision, now) = (Some(cx.document.program_revision()), Instant::now());
        if std::mem::replace(&mut self.revision, revision) != revision {
            self.mark(cx);
            self.running.take_if(|running| running.deadline.is_some());
            self.due = Some(now + PAUSE);
        }
        let has_come = |egui: &egui::Context, time: Instant| {
            egui.request_repaint_after(time.saturating_duration_since(now));
            time <= now
        };
        match &self.running {
            Some(Running { deadline: Some(time), progress, .. })
                if !progress.is_cancelled() && has_come(&cx.egui, *time) =>
            {
                progress.cancel();
            }
            None if !cx.document.is_compiled() => {}
            None if self.is_requested => self.start(cx, None),
            None if !cx.preferences.surveys_on_request
                && self.due.is_some_and(|time| has_come(&cx.egui, time)) =>
            {
                self.start(cx, Some(now + ALLOWANCE));
            }
            _ => {}
        }
        if let Some(report) = self.running.as_ref().and_then(|it| it.task.take(Duration::ZERO)) {
            self.running = None;
            report.into_iter().for_each(|report| self.receive(cx, report));
            cx.egui.request_repaint();
        }
        if let Some(Ok(marks)) = Task::take_from(&mut self.marking, cx.time_left()) {
            cx.marks.set("survey", marks);
        }
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        self.controls(ui, cx);
        if self.came_to_nothing && self.running.is_none() {
            let warning = "The last survey stopped before any story had ended.";
            ui.colored_label(cx.theme.warning.text, warning);
        }
        let Some(report) = &self.report else {
            let advice = "Play thousands of stories, with the player choosing at random, and see \
                what never happens, what always wins and how it all ends.";
            return widgets::empty_state(ui, Icon::Search, "What tends to happen?", advice, |_| {});
        };
        ui.weak(report.headline(&cx.program()));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 14.0;
            let parts = [
                (Part::Findings, "Findings"),
                (Part::Verbs, "How often"),
                (Part::Endings, "Endings"),
                (Part::Questions, "Questions"),
            ];
            let lies = (!report.survey.lies.is_empty()).then_some((Part::Lies, "Lies"));
            for (part, title) in parts.into_iter().chain(lies) {
                if widgets::tab(ui, self.part == part, title).clicked() {
                    self.part = part;
                }
            }
        });
        // Against another way of choosing, a difference would say nothing about the edit.
        let before =
            self.before.as_deref().filter(|it| it.survey.stand_in == report.survey.stand_in);
        if before.is_some() && self.part != Part::Findings {
            let help = "The changes shown are from the survey before the last edit. Hold it to \
                compare further edits with it too.";
            widgets::check(ui, &mut self.holds_before, "Hold the survey before")
                .on_hover_text(help);
        }
        ScrollArea::vertical().id_salt(self.part as u8).auto_shrink(false).show(ui, |ui| {
            ui.set_width(ui.available_width() - 9.0);
            match self.part {
                Part::Findings => findings::show(ui, cx, report),
                Part::Lies => lies::show(ui, cx, report, before),
                Part::Questions => questions::show(ui, cx, report, before),
                Part::Verbs => shares::show(ui, cx, report, before),
                Part::Endings => charts::show(ui, cx, report, before),
            }
        });
    }
}

impl Drop for SurveyPanel {
    fn drop(&mut self) {
        drop_in_background((self.report.take(), self.before.take()));
    }
}

impl SurveyPanel {
    fn start(&mut self, cx: &mut Cx, deadline: Option<Instant>) {
        let (program, progress) = (cx.program(), Arc::new(Progress::default()));
        let (sample, watched) = (Sample { stories: self.stories, first_seed: 0 }, progress.clone());
        let stand_in = self.stand_in;
        let task =
            Task::spawn(&cx.egui, move || SurveyReport::take(program, sample, stand_in, &watched));
        self.running = Some(Running { task, progress, stories: self.stories, deadline });
        (self.due, self.is_requested) = (None, false);
    }

    fn mark(&mut self, cx: &Cx) {
        let Some(report) = self.report.clone() else { return };
        let program = cx.program();
        self.marking = Some(Task::spawn(&cx.egui, move || report.marks(&program)));
    }

    fn receive(&mut self, cx: &mut Cx, report: SurveyReport) {
        self.came_to_nothing = report.survey.stories == 0;
        if self.came_to_nothing {
            return;
        }
        let is_after_edit = |old: &Arc<SurveyReport>| {
            !Arc::ptr_eq(&old.program, &report.program) && old.survey != report.survey
        };
        if self.report.as_ref().is_some_and(is_after_edit) && !self.holds_before {
            std::mem::swap(&mut self.report, &mut self.before);
        }
        drop_in_background(self.report.replace(report.into()));
        self.mark(cx);
    }

    fn controls(&mut self, ui: &mut Ui, cx: &mut Cx) {
        ui.horizontal_wrapped(|ui| {
            let Some(Running { progress, stories, .. }) = &self.running else {
                if widgets::primary_button(ui, "Run the survey").clicked() {
                    self.is_requested = true;
                    ui.request_repaint();
                }
                let count = widgets::number(ui, &mut self.stories, 1..=MAX_STORIES, " stories");
                count.accessible_name("Stories to play");
                let players = [
                    (StandIn::Random, "at random"),
                    (StandIn::Curious, "with curiosity"),
                    (StandIn::Scripts, "by scripts"),
                ];
                self.is_requested |=
                    widgets::choice(ui, "How the player chooses", &mut self.stand_in, &players);
                let mut is_kept = !cx.preferences.surveys_on_request;
                let help = "Surveys again whenever you pause after an edit.";
                widgets::check(ui, &mut is_kept, "Keep it current").on_hover_text(help);
                cx.preferences.surveys_on_request = !is_kept;
                return;
            };
            if ui.button("Stop").on_hover_text("Shows the stories played so far.").clicked() {
                progress.cancel();
            }
            let played = progress.stories();
            // The count lies over both the filled part and the rest, so the fill must be pale.
            let bar = ProgressBar::new(played as f32 / *stories as f32).fill(cx.theme.good.fill);
            ui.add(bar.text(format!("{played} of {stories}")));
            ui.request_repaint_after(PROGRESS_INTERVAL);
        });
    }
}

/// Opens one of the survey's stories in rehearsal, at one of its Events.
fn rehearse(cx: &mut Cx, stand_in: StandIn, Example { seed, event }: Example) {
    let scenario = Scenario::played_by(stand_in, seed);
    let cursor = Bookmark::Reacted(event + 1);
    rehearsal::open(cx, "From the survey", scenario, Bookmark::End, cursor);
}

/// A button that opens an example story, or a gap of the same width.
fn example_button(
    ui: &mut Ui,
    cx: &mut Cx,
    report: &SurveyReport,
    about: &str,
    example: Option<Example>,
) {
    let Some(moment) = example else { return ui.add_space(22.0 + ui.spacing().item_spacing.x) };
    let name = format!("Rehearse {about} (seed {})", moment.seed);
    if widgets::icon_button(ui, Icon::Play, &name).clicked() {
        rehearse(cx, report.survey.stand_in, moment);
    }
}
