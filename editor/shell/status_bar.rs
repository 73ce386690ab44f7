//! The status bar: problems, the latest message, and whether the world is saved.

use egui::{Label, RichText, Sense, Ui};

use crate::document::{describe, sentences};
use crate::ui::{Tone, widgets};
use crate::{Command, Cx};

const TEXT_SIZE: f32 = 12.5;

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, hint: Option<&str>) {
    widgets::header(ui, cx, |ui, cx| news(ui, cx, hint), file_state);
}

fn file_state(ui: &mut Ui, cx: &mut Cx) {
    let state = match (cx.document.is_modified(), cx.document.path()) {
        (true, _) => "not saved",
        (false, Some(_)) => "saved",
        (false, None) => "no file yet",
    };
    let name: String = cx.document.name().chars().take(40).collect();
    let label = ui.label(RichText::new(format!("{name} · {state}")).size(TEXT_SIZE).weak());
    if let Some(path) = cx.document.path() {
        label.on_hover_text(path.to_string_lossy());
    }
    ui.add_space(12.0);
}

fn news(ui: &mut Ui, cx: &mut Cx, hint: Option<&str>) {
    let problems = cx.document.problems().clone();
    for (count, noun, tint) in [
        (problems.errors(), "error", cx.theme.bad),
        (problems.warnings(), "warning", cx.theme.warning),
    ] {
        if count > 0 && widgets::chip_button(ui, &widgets::plural(count, noun), tint).clicked() {
            cx.send(Command::Problems);
        }
    }
    let line = |text: &str| RichText::new(text).size(TEXT_SIZE);
    if let Some((tone, message, _)) = &cx.status.notice {
        let colour = if *tone == Tone::Neutral { cx.theme.text } else { cx.theme.tone(*tone).text };
        ui.label(line(message).color(colour));
    } else if let Some(hint) = hint {
        ui.label(line(hint).weak());
    } else if let Some(first) = problems.all().first().filter(|_| problems.errors() > 0) {
        let place = describe(cx.document.program().world(), first.place);
        let message = sentences(&first.message, first.hint.as_deref());
        let text = format!("First error, in {place}: {message}");
        if ui.add(Label::new(line(&text).weak()).sense(Sense::CLICK)).clicked() {
            cx.go_to_moved(cx.program().world(), first.place);
        }
    }
}
