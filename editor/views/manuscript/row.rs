//! One text of the Manuscript: its headings, its field, its flags, and how it reads.

use std::ops::Range;

use egui::text::LayoutJob;
use egui::{Align, Button, Color32, Label, Layout, Popup, RichText, Stroke, TextFormat, Ui};
use greenroom_authoring::manuscript::{
    FlagKind, Gap, Query, Reading, Text, TextAddress, set_texts,
};
use greenroom_engine::grammar::plural;
use greenroom_engine::world::Item;

use super::contents::{Contents, Row};
use crate::Cx;
use crate::fields::prose_edit::{ProseEdit, flag_menu, flags_of};
use crate::fields::show_problems_at;
use crate::ui::theme::{self, SMALL_SIZE};
use crate::ui::typesetting::Type;
use crate::ui::widgets::{self, column};

/// In less room than this, the readings go under the text.
const ROOM_FOR_TWO_COLUMNS: f32 = 640.0;
const READER_WIDTH: f32 = 62.0;
const MAX_FLAGS: usize = 12;

/// Draws a row, and returns its address if it has the focus.
pub fn show(
    ui: &mut Ui,
    cx: &mut Cx,
    contents: &Contents,
    row: &Row,
    readings: &[Reading],
    replacement: Option<&str>,
) -> Option<TextAddress> {
    let text = contents.text(row);
    ui.spacing_mut().item_spacing.y = 2.0;
    headings(ui, cx, contents, row);
    let before = current_text(cx, contents, text)?;
    let (mut draft, query) = (before.clone(), &contents.options.query);
    let (found, mut has_focus) = (query.find(&draft, text.markup), false);

    let width = ui.available_width();
    let is_wide = width >= ROOM_FOR_TWO_COLUMNS;
    let [left, right] = if is_wide { [0.5 * width - 10.0; 2] } else { [width; 2] };
    let layout =
        if is_wide { Layout::left_to_right(Align::Min) } else { Layout::top_down(Align::Min) };
    ui.with_layout(layout, |ui| {
        let has_margin = text.has_readings() || replacement.is_some();
        column(ui, if has_margin { left } else { width.min(left.max(680.0)) }, |ui| {
            has_focus = field(ui, cx, contents, row, &found, &mut draft);
        });
        match replacement.filter(|_| !found.is_empty()) {
            Some(replacement) => column(ui, right, |ui| {
                ui.add(Label::new(preview(cx, &before, query, &found, replacement)).wrap());
                let button = widgets::quiet_button(ui, "Replace here");
                if button.accessible_name(format!("Replace in {}", text.describe())).clicked() {
                    draft = query.replace(&before, text.markup, replacement).unwrap_or_default();
                }
            }),
            None if readings.is_empty() => {}
            None => column(ui, right, |ui| show_readings(ui, cx, readings)),
        }
    });
    ui.add_space(6.0);
    if draft != before {
        let change = [(text.address.clone(), draft)];
        cx.document.edit(format!("Change {}", text.describe()), |world| set_texts(world, change));
    }
    has_focus.then(|| text.address.clone())
}

/// The page can be a few edits behind the world.
fn current_text(cx: &Cx, contents: &Contents, text: &Text) -> Option<String> {
    let (world, item) = (cx.document.world(), text.address.place.item);
    let is_current = contents.proofread.key.0 == cx.document.revision()
        || (item != Item::WORLD && world.shares(&contents.proofread.world, item));
    if is_current { Some(text.text.clone()) } else { text.address.get(world).map(String::from) }
}

fn small(text: &str, colour: Color32) -> RichText {
    RichText::new(text).size(SMALL_SIZE).color(colour)
}

fn headings(ui: &mut Ui, cx: &mut Cx, contents: &Contents, row: &Row) {
    if let Some(chapter) = row.begins.map(|chapter| &contents.chapters[chapter]) {
        ui.add_space(if chapter.first_row == 0 { 10.0 } else { 26.0 });
        let heading = ui.horizontal(|ui| {
            ui.add_space(6.0);
            ui.label(RichText::new(&chapter.title).font(theme::serif(21.0, false, true)));
            if chapter.words > 0 {
                ui.weak(plural(chapter.words, "word"));
            }
        });
        let below = heading.response.rect.bottom() + 3.0;
        ui.painter().hline(ui.max_rect().x_range(), below, cx.theme.outline());
        ui.add_space(8.0);
    }
    let text = contents.text(row);
    ui.add_space(if row.names_owner && row.begins.is_none() { 10.0 } else { 0.0 });
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        ui.horizontal(|ui| {
            ui.add_space(6.0);
            if row.names_owner {
                let name = Button::new(theme::strong(&text.owner)).frame(false).small().truncate();
                if ui.add(name).on_hover_text("Open its form").clicked() {
                    cx.go_to_moved(&contents.proofread.world, text.address.place);
                }
            }
            ui.label(small(&text.title, cx.theme.weak));
        });
    });
}

/// Returns whether the field has the focus.
fn field(
    ui: &mut Ui,
    cx: &mut Cx,
    contents: &Contents,
    row: &Row,
    found: &[Range<usize>],
    draft: &mut String,
) -> bool {
    let (entry, id) = (contents.entry(row), row.id.with("text"));
    let (place, markup) = (entry.text.address.place, entry.text.markup);
    let problems = cx.document.problems_at(place).filter_map(|it| it.span);
    let mistakes: Vec<_> = problems.map(|span| span.range()).collect();
    let hint = match entry.gap {
        Some(Gap::NoText) => "Write what happens",
        Some(Gap::MadeUpMenuEntry) => "Write the player’s choice",
        None => "",
    };
    let edit = ProseEdit::new(id, markup, hint).mistakes(&mistakes).in_manuscript(found);
    let response = edit.show(ui, cx, draft).accessible_name(entry.text.describe());
    if markup.has_scripts() {
        show_problems_at(ui, cx, place);
    }

    let is_stock = entry.text.is_stock && *draft == entry.text.text;
    let flags = if is_stock { Vec::new() } else { flags_of(cx, id, draft, markup) };
    let gap = entry.gap.filter(|_| draft.is_empty());
    if gap.is_some() || !flags.is_empty() {
        let text = draft.clone();
        ui.horizontal_wrapped(|ui| {
            ui.add_space(6.0);
            if let Some(gap) = gap {
                match gap {
                    Gap::NoText => widgets::chip(ui, "Comes up, but has no text", cx.theme.warning),
                    Gap::MadeUpMenuEntry => widgets::chip(ui, "Made up for you", cx.theme.neutral),
                };
            }
            for flag in flags.iter().take(MAX_FLAGS) {
                let kind = match flag.kind {
                    FlagKind::Misspelt => "Spelling",
                    FlagKind::Doubled => "Doubled",
                    FlagKind::RawMarkup => "Raw markup",
                };
                let words: String = text[flag.range.clone()].trim().chars().take(30).collect();
                let chip = widgets::chip_button(ui, &format!("{kind}: {words}"), cx.theme.warning);
                Popup::menu(&chip).show(|ui| flag_menu(ui, cx, flag, draft));
            }
            widgets::and_more(ui, flags.len(), MAX_FLAGS);
        });
    }
    response.has_focus()
}

fn show_readings(ui: &mut Ui, cx: &Cx, readings: &[Reading]) {
    let set = Type::new(13.5, cx.theme.weak);
    ui.spacing_mut().interact_size.y = 0.0;
    ui.add_space(2.0);
    for Reading { reader, prose } in readings {
        ui.horizontal_top(|ui| {
            column(ui, READER_WIDTH, |ui| {
                ui.add_space(2.0);
                ui.add(Label::new(small(reader, cx.theme.actor.text)).truncate());
            });
            let mut job = LayoutJob::default();
            set.append_prose(&mut job, prose);
            let job = if prose.is_empty() { set.italic().plain("Nothing is shown.") } else { job };
            ui.add(Label::new(job).wrap());
        });
    }
}

/// A text with each match struck out, and its replacement after it.
fn preview(
    cx: &Cx,
    text: &str,
    query: &Query,
    found: &[Range<usize>],
    replacement: &str,
) -> LayoutJob {
    let font = theme::serif(14.0, false, false);
    let kept = TextFormat { line_height: Some(23.0), ..TextFormat::simple(font, cx.theme.weak) };
    let (bad, good) = (cx.theme.bad, cx.theme.good);
    let old =
        TextFormat { color: bad.text, strikethrough: Stroke::new(1.0, bad.text), ..kept.clone() };
    let new = TextFormat { color: good.text, background: good.fill, ..kept.clone() };
    let (mut job, mut from) = (LayoutJob::default(), 0);
    for range in found {
        job.append(&text[from..range.start], 0.0, kept.clone());
        job.append(&text[range.clone()], 0.0, old.clone());
        job.append(&query.replacement_for(&text[range.clone()], replacement), 0.0, new.clone());
        from = range.end;
    }
    job.append(&text[from..], 0.0, kept);
    job
}
