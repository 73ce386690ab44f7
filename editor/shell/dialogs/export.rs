//! Exporting for players. A world's errors are shown before it can go out with them.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{RichText, Ui};
use greenroom_authoring::compatibility;
use greenroom_authoring::export::{self, LeftOut};
use greenroom_engine::{Program, World};

use crate::Cx;
use crate::context::dialogs::{Dialog, PathRequest, Question, ask_path, report};
use crate::context::{View, blocking_tasks};
use crate::fields::changed_draft;
use crate::shell::files;
use crate::ui::{Tone, dialog, widgets};

const MAX_LISTED: usize = 20;

struct Export {
    as_page: bool,
    /// The world in another language, to export in place of the open one.
    translation: Option<Arc<World>>,
}

pub(crate) fn show(cx: &mut Cx) {
    show_for(cx, None);
}

pub(super) fn show_for(cx: &mut Cx, translation: Option<Arc<World>>) {
    blocking_tasks::when_compiled(cx, |cx| cx.open_dialog(Export { as_page: true, translation }));
}

impl Dialog for Export {
    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        dialog::title(ui, "Export for players");
        if self.translation.is_none() {
            title(ui, cx);
        }
        let gloss = "One .html file that plays offline in any browser, or on itch.io.";
        widgets::radio(ui, &mut self.as_page, true, "A web page", gloss);
        let gloss = "A smaller file, for players who have Greenroom.";
        widgets::radio(ui, &mut self.as_page, false, "A .storyworld", gloss);
        ui.add_space(4.0);
        ui.weak("Your notes, comments, scenes and file names are left out.");
        if cx.document.world().protagonist.is_none() {
            ui.label("Nobody is the Protagonist, so players will only watch.");
        }
        ui.add_space(4.0);
        if ui.link("Check an earlier export or a player's save…").clicked() {
            let translation = self.translation.clone();
            cx.later(|cx| check_saves(cx, translation));
            ui.close();
        }
        let has_errors = errors(ui, cx);
        dialog::buttons(ui, |ui| {
            if has_errors && dialog::accept(ui, "Go to the problems") {
                cx.navigation.show(View::Problems);
            }
            let exports = match has_errors {
                true => dialog::dismiss(ui, "Export with errors…"),
                false => dialog::accept(ui, "Export…"),
            };
            if exports {
                let (as_page, translation) = (self.as_page, self.translation.clone());
                cx.later(move |cx| ask_where(cx, as_page, translation));
            }
            dialog::dismiss(ui, "Cancel");
        });
    }

    fn width(&self) -> f32 {
        480.0
    }
}

/// The title heads the page, and an author may get this far without having opened the World form.
fn title(ui: &mut Ui, cx: &mut Cx) {
    let draft = changed_draft(&cx.world().title, |title| {
        widgets::row(ui, "Title", "The first thing that players read.", |ui| {
            widgets::text_line(ui, title, "").accessible_name("Story's title")
        });
    });
    if let Some(title) = draft {
        cx.document.edit("Change Title", |world| world.title = title);
    }
}

/// Lists the world's errors, and returns whether it has any.
fn errors(ui: &mut Ui, cx: &Cx) -> bool {
    let (problems, program) = (cx.document.problems(), cx.document.program());
    if problems.errors() == 0 {
        return false;
    }
    ui.separator();
    let count = widgets::plural(problems.errors(), "error");
    let warning = format!("This world has {count}. What is broken will fail as it is played.");
    ui.colored_label(cx.theme.bad.text, warning);
    dialog::list_area(ui, 320.0).show(ui, |ui| {
        for problem in &problems.all()[..problems.errors().min(MAX_LISTED)] {
            let place = program.world().describe(problem.place);
            ui.label(RichText::new(format!("{place}: {}", problem.message)).size(12.5));
        }
        widgets::and_more(ui, problems.errors(), MAX_LISTED);
    });
    true
}

/// Tells the author what this version would do to players' stories, and then offers to go on.
fn check_saves(cx: &mut Cx, translation: Option<Arc<World>>) {
    let kinds = &["html", "htm", "storyworld", "json", "greenroom", "ron"];
    let request =
        PathRequest::open("Check an earlier export or a save", "Exports and saves", kinds);
    ask_path(cx, request, |cx, path| {
        let (program, translated) = (cx.program(), translation.clone());
        let check = move || compatibility::check(&translated.map_or(program, Program::new), &path);
        blocking_tasks::try_run(cx, "Checking", "It cannot be checked", check, |cx, found| {
            let title = match found.breaks.is_empty() {
                true => "Saved stories will go on",
                false => "This version would break saved stories",
            };
            let report = found.to_string();
            let mut lines: Vec<_> = report.lines().take(MAX_LISTED + 1).collect();
            lines.iter_mut().skip(MAX_LISTED).for_each(|line| *line = "And more.");
            let go_on = |cx: &mut Cx| show_for(cx, translation);
            cx.open_dialog(Question::new(title, lines.join("\n")).answer("Go on to export", go_on));
        });
    });
}

fn ask_where(cx: &mut Cx, as_page: bool, translation: Option<Arc<World>>) {
    let (kind, extensions): (_, &[_]) = match as_page {
        true => ("Web pages", &["html", "htm"]),
        false => ("Storyworlds for players", &["storyworld"]),
    };
    let language = translation.as_ref().map(|it| format!("-{}", it.presentation.language));
    let stem = files::stem(cx) + &language.unwrap_or_default();
    let request = PathRequest::save("Export for players", kind, extensions, &stem);
    ask_path(cx, request, |cx, path| {
        let (world, assets) =
            (translation.unwrap_or_else(|| cx.world()), cx.document.assets.clone());
        let write = move || export::export(&world, &assets, &path).map(|it| (path, it));
        blocking_tasks::try_run(cx, "Exporting", "Nothing was exported", write, finish);
    });
}

fn finish(cx: &mut Cx, (path, left_out): (PathBuf, Vec<LeftOut>)) {
    cx.document.milestones.was_exported = true;
    cx.notify(Tone::Good, format!("Exported {}", path.display()));
    if !left_out.is_empty() {
        let lines = Vec::from_iter(left_out.iter().map(LeftOut::to_string));
        report(cx, "Not everything was exported", lines.join("\n"));
    }
}
