//! The field for one of a Verb's texts, with a preview on the real cast.

use std::sync::Arc;

use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::{Id, Response, TextBuffer, TextEdit, TextFormat, TextStyle, Ui};
use greenroom_authoring::manuscript::Markup;
use greenroom_engine::ids::ActorId;
use greenroom_engine::preview::{Question, Reading, preview_ending, preview_field};
use greenroom_engine::syntax::Name;
use greenroom_engine::world::{FieldPath, ItemKind};

use super::form::show_problems_at;
use super::prose_edit::ProseEdit;
use crate::Cx;
use crate::ui::typesetting::Type;
use crate::ui::{Icon, focus, widgets};

/// A sample of up to this many bytes fits on a line.
const SHORT: usize = 80;

/// What the Insert menu offers after the sockets, and what each is for.
const SNIPPETS: [(&str, &str); 8] = [
    ("{they}", "she, he, they or you"),
    ("{them}", "her, him, them or you"),
    ("{their}", "her, his, their or your"),
    ("{themself}", "herself, yourself…"),
    ("[one way|another way]", "variants"),
    ("{if me == subject: this|that}", "a passage on a condition"),
    ("{random: low|middling|high}", "words that follow a number"),
    ("*softly*", "emphasis"),
];

/// An Ending tells of no deed, so it has no Subject.
const ENDING_SNIPPETS: [(&str, &str); 4] = [
    ("{protagonist}", "whom the player plays"),
    ("[one way|another way]", "variants"),
    ("{if protagonist.conscious: this|that}", "a passage on a condition"),
    ("*softly*", "emphasis"),
];

/// Edits the template at a place, in all the width that there is. Under it go its problems, and how
/// it reads.
pub fn text_field(
    ui: &mut Ui,
    cx: &mut Cx,
    place: FieldPath,
    name: &str,
    hint: &str,
    template: &mut String,
) -> Response {
    let id = ui.make_persistent_id("template");
    let mistakes: Vec<_> =
        cx.document.problems_at(place).filter_map(|it| Some(it.span?.range())).collect();
    let response =
        ProseEdit::new(id, Markup::Template, hint).mistakes(&mistakes).show(ui, cx, template);
    show_problems_at(ui, cx, place);

    // A text Trait with no marks reads as it is written.
    let is_of_trait = place.item.kind.bearer().is_some() || place.item.kind == ItemKind::Trait;
    if is_of_trait && !template.contains(['{', '[', '*']) {
        return response.accessible_name(name);
    }
    let mut take = ui.data(|data| data.get_temp(id.with("take"))).unwrap_or(0_usize);
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.vertical(|ui| {
            ui.set_width((ui.available_width() - 52.0).max(0.0));
            ui.spacing_mut().item_spacing.y = 2.0;
            let readings = readings(cx, id, place, take);
            show_readings(ui, cx, id, &readings.0);
            ask(ui, cx, &readings.1, template);
        });
        let another = widgets::icon_button(ui, Icon::Habit, &format!("Another example of {name}"));
        take += usize::from(another.clicked());
        let plus = widgets::icon_button(ui, Icon::Add, &format!("Insert into {name}"));
        if let Some(snippet) =
            egui::Popup::menu(&plus).show(|ui| snippets(ui, cx, place)).and_then(|it| it.inner)
        {
            insert(ui, id, template, &snippet);
        }
    });
    ui.data_mut(|data| data.insert_temp(id.with("take"), take));
    response.accessible_name(name)
}

/// One way in which the template at a place reads. It is blank until that has been worked out.
pub fn sample_reading(cx: &mut Cx, id: Id, place: FieldPath) -> String {
    readings(cx, id, place, 0).0.first().map(|it| it.prose.as_str().into()).unwrap_or_default()
}

fn readings(
    cx: &mut Cx,
    id: Id,
    place: FieldPath,
    take: usize,
) -> Arc<(Vec<Reading>, Vec<Question>)> {
    let (program, key) = (cx.program(), (cx.document.program_revision(), take));
    let is_compiled = cx.document.is_compiled_at(place);
    let preview = move || {
        if place.item.kind == ItemKind::Ending {
            return (preview_ending(&program, place.item.index, take), Vec::new()).into();
        }
        is_compiled
            .then(|| preview_field(&program, place, take))
            .flatten()
            .unwrap_or_default()
            .into()
    };
    let timeout = cx.time_left();
    let previews = cx.fields.text_previews.entry(id).or_default();
    previews.get(&cx.egui, timeout, key, preview).cloned().unwrap_or_default()
}

/// Short readings are shown together, and long ones one at a time.
fn show_readings(ui: &mut Ui, cx: &Cx, id: Id, mut readings: &[Reading]) {
    let program = cx.document.program();
    let tag = |reader: ActorId| format!("{} reads", program.name(reader));
    if readings.len() > 1 && readings.iter().any(|it| it.prose.as_str().len() > SHORT) {
        let mut shown =
            ui.data(|data| data.get_temp(id.with("reader"))).unwrap_or(0).min(readings.len() - 1);
        ui.horizontal_wrapped(|ui| {
            for (position, reading) in readings.iter().enumerate() {
                let name = reading.reader.map_or("An onlooker reads".into(), tag);
                let tint = if position == shown { cx.theme.actor } else { cx.theme.neutral };
                if widgets::chip_button(ui, &name, tint).clicked() {
                    shown = position;
                }
            }
        });
        ui.data_mut(|data| data.insert_temp(id.with("reader"), shown));
        readings = &readings[shown..=shown];
    }
    for Reading { reader, prose } in readings {
        let mut job = LayoutJob::default();
        if let Some(reader) = reader.filter(|_| readings.len() > 1) {
            let small =
                TextFormat::simple(TextStyle::Small.resolve(ui.style()), cx.theme.actor.text);
            job.append(
                &(tag(reader) + "   "),
                0.0,
                TextFormat { valign: egui::Align::Center, ..small },
            );
        }
        Type::new(14.0, cx.theme.weak).append_prose(&mut job, prose);
        match prose.is_empty() {
            true => ui.weak("Nothing is shown."),
            false => ui.add(egui::Label::new(job).wrap()),
        };
    }
}

/// Asks about each word that English can read in two ways. An answer is written into the text.
fn ask(ui: &mut Ui, cx: &mut Cx, questions: &[Question], template: &mut String) {
    for question in questions {
        if question.find(template).is_none() {
            continue;
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            let word = &question.word;
            ui.colored_label(cx.theme.warning.text, format!("Does “{word}” mean"));
            for (answer, after) in question.answers.iter().zip(["or", "?"]) {
                let button = widgets::chip_button(ui, &answer.meaning, cx.theme.warning);
                if button.accessible_name(format!("“{word}” means {}", answer.meaning)).clicked()
                {
                    question.settle(template, answer);
                    cx.name_step(format!("Say what “{word}” means"));
                }
                ui.colored_label(cx.theme.warning.text, after);
            }
        });
    }
}

fn snippets(ui: &mut Ui, cx: &Cx, place: FieldPath) -> Option<String> {
    if place.item.kind == ItemKind::Ending {
        return snippet_menu(ui, ENDING_SNIPPETS.map(|(snippet, gloss)| (snippet.into(), gloss)));
    }
    let sockets = match place.item.kind {
        ItemKind::Verb => &cx.document.world().verbs.get(place.item.index)?.sockets[..],
        _ => &[],
    };
    let subject = if place.item.kind == ItemKind::Verb { "who does it" } else { "its owner" };
    let named = sockets.iter().map(|socket| (socket.name(), socket.kind().label()));
    let slots = std::iter::once(("subject", subject)).chain(named).map(|(name, kind)| {
        (format!("{{{}}}", Name { quoted: !Name::is_plain(name), ..Name::bare(name) }), kind)
    });
    snippet_menu(ui, slots.chain(SNIPPETS.map(|(snippet, gloss)| (snippet.into(), gloss))))
}

fn snippet_menu(
    ui: &mut Ui,
    offered: impl IntoIterator<Item = (String, &'static str)>,
) -> Option<String> {
    let chosen = offered.into_iter().filter(|(snippet, gloss)| {
        let button =
            egui::Button::new(egui::RichText::new(snippet).monospace()).shortcut_text(*gloss);
        ui.add(button).accessible_name(snippet).clicked()
    });
    chosen.last().map(|(snippet, _)| snippet)
}

/// Puts a snippet where the cursor last was, and focuses the field again.
fn insert(ui: &Ui, id: Id, template: &mut String, snippet: &str) {
    let mut state = TextEdit::load_state(ui, id).unwrap_or_default();
    let end = CCursor::new(template.chars().count());
    let mut cursor = state.cursor.char_range().map_or(end, |range| range.primary);
    template.insert_text_at(&mut cursor, snippet, usize::MAX);
    state.cursor.set_char_range(Some(CCursorRange::one(cursor)));
    state.store(ui, id);
    focus::request_next_frame(ui, id);
}
