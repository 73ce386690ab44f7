//! Sending the texts out to a proofreader or a translator, and taking them back.

use std::path::PathBuf;
use std::sync::Arc;

use egui::Ui;
use greenroom_authoring::manuscript::{read_corrections, read_translation, write_texts};
use greenroom_engine::grammar::plural;
use greenroom_engine::{Program, World};

use super::export;
use crate::Cx;
use crate::context::blocking_tasks;
use crate::context::dialogs::{PathRequest, Question, ask_path, report};
use crate::shell::files;
use crate::ui::{Tone, dialog, widgets};

const MAX_LISTED: usize = 100;

/// Each kind of file: its name, what it is for, and its extensions.
const KINDS: [(&str, &str, &[&str]); 3] = [
    ("A table for a proofreader", "A .csv to correct in a spreadsheet, and then apply.", &["csv"]),
    (
        "A file for a translator",
        "A .po, named for its language: de.po. Writing it again keeps its translations.",
        &["po", "pot"],
    ),
    ("A page to read", "An .html with every text and how it comes out.", &["html", "htm"]),
];

pub(crate) fn write(cx: &mut Cx) {
    let mut chosen = 0;
    cx.open_dialog(move |ui: &mut Ui, cx: &mut Cx| {
        dialog::title(ui, "Send the texts out");
        for (kind, (name, gloss, _)) in KINDS.into_iter().enumerate() {
            widgets::radio(ui, &mut chosen, kind, name, gloss);
        }
        dialog::buttons(ui, |ui| {
            if dialog::accept(ui, "Write…") {
                let (name, _, extensions) = KINDS[chosen];
                let stem = format!("{}-texts", files::stem(cx));
                let request = PathRequest::save("Send the texts out", name, extensions, &stem);
                cx.later(|cx| ask_path(cx, request, write_to));
            }
            dialog::dismiss(ui, "Cancel");
        });
    });
}

fn write_to(cx: &mut Cx, path: PathBuf) {
    blocking_tasks::when_compiled(cx, |cx| {
        let program = cx.program();
        let write = move || write_texts(&program, &path).map(|()| path);
        blocking_tasks::try_run(
            cx,
            "Writing the texts",
            "Nothing was written",
            write,
            |cx, path| {
                cx.notify(Tone::Good, format!("Wrote {}", path.display()));
            },
        );
    });
}

pub(crate) fn apply_corrections(cx: &mut Cx) {
    let request = PathRequest::open("Apply a corrected table", "Tables", &["csv", "tsv", "txt"]);
    ask_path(cx, request, |cx, path| {
        let apply = move |program: &Program, world: &mut World| {
            read_corrections(program, &path).inspect(|corrections| corrections.apply(world))
        };
        let step = "Apply corrections".into();
        blocking_tasks::edit(cx, "Reading the table", step, apply, |cx, read| match read {
            Ok(corrections) => {
                let done = format!("Corrected {}", plural(corrections.count(), "text"));
                match corrections.refusals.len() {
                    0 => cx.notify(Tone::Good, done + "."),
                    left => {
                        let left = format!("Not applied: {}.", plural(left, "row"));
                        report(cx, &done, with_reasons(left, &corrections.refusals));
                    }
                }
            }
            Err(error) => report(cx, "Nothing was corrected", error),
        });
    });
}

pub(crate) fn export_translation(cx: &mut Cx) {
    let request = PathRequest::open("Choose a translation", "Translations", &["po"]);
    ask_path(cx, request, |cx, path| {
        blocking_tasks::when_compiled(cx, |cx| {
            let program = cx.program();
            let read = move || read_translation(&program, &path);
            blocking_tasks::try_run(cx, "Translating", "Nothing was exported", read, |cx, read| {
                let body = with_reasons(read.to_string(), &read.refusals);
                let go_on = |cx: &mut Cx| export::show_for(cx, Some(Arc::new(read.world)));
                cx.open_dialog(Question::new("Export a translation", body).answer("Go on…", go_on));
            });
        });
    });
}

fn with_reasons(summary: String, reasons: &[String]) -> String {
    let more =
        reasons.len().checked_sub(MAX_LISTED + 1).map(|more| format!("And {} more.", more + 1));
    let listed = reasons.iter().take(MAX_LISTED).chain(&more);
    listed.fold(summary, |text, reason| text + "\n\n" + reason)
}
