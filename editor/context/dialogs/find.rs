//! "Find a way": the button, and the dialog that shows a search and its answer.

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Label, ProgressBar, RichText, Ui};
use greenroom_authoring::edit::fresh_name;
use greenroom_authoring::explanation::Link;
use greenroom_authoring::rehearsal::Bookmark;
use greenroom_authoring::search::{
    self, Diagnosis, NoWay, SearchProgress, SeedResult, Sighting, Target, Walkthrough, Way,
};
use greenroom_authoring::survey::{Sample, Survey};
use greenroom_engine::world::{FieldPath, ItemKind, Scene};
use greenroom_engine::{Luck, Program};

use super::Dialog;
use crate::Cx;
use crate::context::{blocking_tasks, rehearsal};
use crate::task::Task;
use crate::ui::widgets::{self, plural};
use crate::ui::{Icon, Tone, dialog, theme};

const FIRST_TIME: Duration = Duration::from_secs(5);
/// "Search for longer" takes this many times as long.
const LONGER: u32 = 6;
const SEEDS: u64 = 100;
const MAX_SEEDS_LISTED: usize = 30;
/// The stories that "Why does this never happen?" goes by when there is no survey, and its time.
const STORIES: u64 = 200;
const WHY_TIME: Duration = Duration::from_secs(1);

/// The button beside the Ending, question, Verb, Habit, Role or Option at a place.
pub fn button(ui: &mut Ui, cx: &mut Cx, place: FieldPath, name: &str) {
    // The headers of Verbs, Roles and Options have no room for words.
    let button = match place.item.kind {
        ItemKind::Ending | ItemKind::Question => {
            widgets::chip_button(ui, "Find a way", cx.theme.good)
        }
        _ => widgets::icon_button(ui, Icon::Route, "Find a way, or why it never happens"),
    };
    if button.accessible_name(format!("Find a way to {name}")).clicked() {
        open_for(cx, move |program| Target::at(program, place));
    }
}

/// Searches once the latest edit is compiled.
pub fn open_for(cx: &mut Cx, target: impl Fn(&Program) -> Option<Target> + Send + Sync + 'static) {
    cx.later(move |cx| {
        blocking_tasks::with_program(cx, "Compiling", target, |cx, target| match target {
            Some(target) => open(cx, cx.program(), target, None),
            None => cx
                .notify(Tone::Bad, "There is nothing to search for until its problems are mended."),
        });
    });
}

/// With a survey, it also says why that survey's stories lack the target.
pub fn open(cx: &mut Cx, program: Arc<Program>, target: Target, survey: Option<Arc<Survey>>) {
    let (title, explaining) = (target.title(&program), explain(cx, &program, &target, survey));
    let (running, answer, why) = Default::default();
    let mut dialog = FindDialog { program, target, title, running, answer, why, explaining };
    dialog.start(cx, Job::Way(None), FIRST_TIME);
    cx.open_dialog(dialog);
}

/// Starts working out why a Verb, Role or Option is in no story of a survey.
fn explain(
    cx: &Cx,
    program: &Arc<Program>,
    target: &Target,
    survey: Option<Arc<Survey>>,
) -> Option<Task<Option<Diagnosis>>> {
    let (program, &Target::Goal(goal)) = (program.clone(), target) else { return None };
    Some(Task::spawn(&cx.egui, move || {
        let sample = Sample { stories: STORIES, first_seed: 0 };
        let survey = survey.unwrap_or_else(|| Survey::run_for(&program, sample, WHY_TIME).into());
        let why = || search::why_never(&program, &survey, goal, WHY_TIME, &Default::default());
        (survey.stories > 0 && survey.tally(goal).times == 0).then(why)
    }))
}

pub fn open_sighting(cx: &mut Cx, Sighting { scenario, events }: Sighting) {
    let name = match scenario.luck {
        Luck::Seed(_) if scenario.choices.is_empty() => "From the survey",
        _ => "Nearest miss",
    };
    rehearsal::open(cx, name, scenario, Bookmark::End, Bookmark::Reacted(events));
}

#[derive(Clone, Copy)]
enum Job {
    /// With this seed, or with any.
    Way(Option<u64>),
    EachSeed,
}

enum Answer {
    Found(Way, Walkthrough, Box<Scene>),
    NotFound(NoWay),
    Seeds(Vec<SeedResult>),
}

struct Running {
    task: Task<Answer>,
    progress: Arc<SearchProgress>,
    job: Job,
    started: Instant,
    time: Duration,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

struct FindDialog {
    program: Arc<Program>,
    target: Target,
    title: String,
    running: Option<Running>,
    /// With what was asked, and how long it was given.
    answer: Option<(Answer, Job, Duration)>,
    /// Why no story of a survey has it, if none does.
    why: Option<Diagnosis>,
    explaining: Option<Task<Option<Diagnosis>>>,
}

impl FindDialog {
    fn start(&mut self, cx: &Cx, job: Job, time: Duration) {
        let (program, target, title) =
            (self.program.clone(), self.target.clone(), self.title.clone());
        let progress = Arc::new(SearchProgress::default());
        let watched = progress.clone();
        let task = Task::spawn(&cx.egui, move || match job {
            Job::EachSeed => {
                Answer::Seeds(search::find_for_each_seed(&program, &target, SEEDS, time, &watched))
            }
            Job::Way(seed) => match search::find(&program, &target, seed, time, &watched) {
                Ok(way) => {
                    let scene = way.scene(format!("A way to {title}"), &program);
                    Answer::Found(way.clone(), way.walkthrough(&program, &target), scene.into())
                }
                Err(no_way) => Answer::NotFound(no_way),
            },
        });
        self.running = Some(Running { task, progress, job, started: Instant::now(), time });
        self.answer = None;
    }

    fn receive(&mut self, ui: &Ui) {
        if let Some(why) = Task::take_from(&mut self.explaining, Duration::ZERO) {
            self.why = why.ok().flatten();
        }
        let Some(running) = &self.running else { return };
        match running.task.take(Duration::ZERO) {
            Some(Ok(answer)) => self.answer = Some((answer, running.job, running.time)),
            Some(Err(_)) => ui.close(),
            None => return ui.request_repaint_after(Duration::from_millis(100)),
        }
        self.running = None;
    }

    /// Returns the next search that the author asks for, if she does.
    fn show_answer(&self, ui: &mut Ui, cx: &mut Cx) -> Option<(Job, Duration)> {
        let (answer, job, time) = self.answer.as_ref()?;
        let mut next = None;
        match answer {
            Answer::Found(way, walkthrough, _) => show_way(ui, cx, way, walkthrough),
            Answer::NotFound(no_way) => {
                ui.colored_label(cx.theme.warning.text, &no_way.extent);
                if self.why.is_none() {
                    self.show_diagnosis(ui, cx, "What stood in the way", &no_way.diagnosis);
                }
            }
            Answer::Seeds(results) => {
                next = show_seeds(ui, results).map(|seed| (Job::Way(Some(seed)), *time))
            }
        }
        self.show_why(ui, cx);
        dialog::buttons(ui, |ui| {
            if let Answer::Found(way, walkthrough, scene) = answer {
                way_buttons(ui, cx, way, walkthrough, scene);
                let help = "Looks for a way with each of 100 seeds.";
                if ui.button("Can it always be won?").on_hover_text(help).clicked() {
                    next = Some((Job::EachSeed, FIRST_TIME));
                }
                dialog::dismiss(ui, "Close");
                return;
            }
            dialog::accept(ui, "Close");
            let is_open = match answer {
                Answer::Seeds(results) => results.contains(&SeedResult::NotFound),
                _ => !matches!(answer, Answer::NotFound(NoWay { is_impossible: true, .. })),
            };
            if is_open && ui.button("Search for longer").clicked() {
                next = Some((*job, time.saturating_mul(LONGER)));
            }
        });
        next
    }

    fn show_why(&self, ui: &mut Ui, cx: &mut Cx) {
        let heading = match self.answer {
            Some((Answer::Found(..) | Answer::Seeds(_), ..)) => "Why the survey never sees it",
            _ => "Why does this never happen?",
        };
        self.why.iter().for_each(|why| self.show_diagnosis(ui, cx, heading, why));
    }

    fn show_diagnosis(&self, ui: &mut Ui, cx: &mut Cx, heading: &str, diagnosis: &Diagnosis) {
        widgets::section(ui, heading, "");
        for line in &diagnosis.lines {
            let last = line.pieces.iter().rev().filter_map(|piece| piece.link);
            let place = line.link.into_iter().chain(last).find_map(|link| match link {
                Link::Field(place) => Some(place),
                Link::Event(_) => None,
            });
            let mut job = crate::context::styled_line::job(ui, cx.theme, line, cx.theme.text);
            job.wrap.max_width = ui.available_width();
            let label = ui.add(Label::new(job).selectable(false).sense(egui::Sense::click()));
            if let Some(place) = place
                && label.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
            {
                cx.go_to_moved(self.program.world(), place);
                ui.close();
            }
        }
        if let Some(miss) = &diagnosis.nearest_miss
            && widgets::chip_button(ui, "Open the nearest miss", cx.theme.good).clicked()
        {
            open_sighting(cx, Sighting::clone(miss));
            ui.close();
        }
    }
}

impl Dialog for FindDialog {
    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        self.receive(ui);
        dialog::title(ui, &format!("Find a way to {}", self.title));
        if let Some(Running { progress, started, time, .. }) = &self.running {
            let bar = ProgressBar::new(started.elapsed().div_duration_f32(*time));
            ui.add(bar.fill(cx.theme.good.fill).text(progress.summary()));
            self.show_why(ui, cx);
            dialog::buttons(ui, |ui| {
                if dialog::default_button(ui, "Stop").clicked() {
                    progress.cancel();
                }
            });
        } else if let Some((job, time)) = self.show_answer(ui, cx) {
            self.start(cx, job, time);
        }
    }

    fn width(&self) -> f32 {
        640.0
    }
}

fn show_way(ui: &mut Ui, cx: &Cx, way: &Way, walkthrough: &Walkthrough) {
    let found = match way.choices.len() {
        0 => format!("It happens by itself with seed {}.", way.seed),
        count => format!("Found with seed {}, in {}.", way.seed, plural(count, "choice")),
    };
    ui.colored_label(cx.theme.good.text, found);
    let (steps, row) = (&walkthrough.steps, ui.text_style_height(&egui::TextStyle::Body));
    let list = dialog::list_area(ui, 380.0).auto_shrink([false, true]);
    list.id_salt("steps").show_rows(ui, row, steps.len(), |ui, rows| {
        for nth in rows {
            ui.add(Label::new(format!("{}.  {}", nth + 1, steps[nth])).truncate());
        }
    });
    if !walkthrough.outcome.is_empty() {
        ui.label(RichText::new(&walkthrough.outcome).font(theme::serif(14.0, true, false)).weak());
    }
}

fn way_buttons(ui: &mut Ui, cx: &mut Cx, way: &Way, walkthrough: &Walkthrough, scene: &Scene) {
    if dialog::accept(ui, "Open in rehearsal") {
        let cursor = Bookmark::Reacted(walkthrough.events);
        rehearsal::open(cx, &scene.name, way.scenario(), Bookmark::End, cursor);
    }
    let help = "It is then replayed after each edit, and you are told if it stops working.";
    if ui.button("Keep as a scene").on_hover_text(help).clicked() {
        let scene = scene.clone();
        cx.later(move |cx| {
            cx.document.edit("Keep a scene", |world| {
                let name =
                    fresh_name(&scene.name, |name| world.scenes.iter().any(|it| it.name == name));
                world.scenes.insert(0, Scene { name, ..scene }.into());
            });
            cx.navigation.show(crate::context::View::Scenes);
        });
        ui.close();
    }
    if ui.button("Copy").on_hover_text("Copies the walkthrough.").clicked() {
        ui.copy_text(walkthrough.to_string());
    }
}

/// Returns a seed that the author wants to look into.
fn show_seeds(ui: &mut Ui, results: &[SeedResult]) -> Option<u64> {
    ui.label(search::verdict(results));
    let mut clicked = None;
    for (heading, result) in [
        ("Seeds with which it is impossible", SeedResult::Impossible),
        ("Seeds with no way found in the time", SeedResult::NotFound),
    ] {
        let seeds = search::seeds_with(results, &result);
        if seeds.is_empty() {
            continue;
        }
        widgets::section(ui, heading, "click one to see why");
        ui.horizontal_wrapped(|ui| {
            for &seed in seeds.iter().take(MAX_SEEDS_LISTED) {
                let button = ui.button(seed.to_string()).accessible_name(format!("Seed {seed}"));
                clicked = clicked.or(button.clicked().then_some(seed));
            }
            widgets::and_more(ui, seeds.len(), MAX_SEEDS_LISTED);
        });
    }
    clicked
}
