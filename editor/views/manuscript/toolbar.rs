//! The controls above the Manuscript, and find and replace.

use std::collections::HashSet;

use egui::{Button, Frame, Key, Margin, Popup, ScrollArea, TextEdit, Ui};
use greenroom_authoring::manuscript::{Markup, Query, TextAddress, set_texts, texts};
use greenroom_engine::grammar::plural;

use super::{Manuscript, word_list};
use crate::context::blocking_tasks;
use crate::fields::prose_edit::curl_typed_quotes;
use crate::ui::{Icon, Tone, focus, widgets};
use crate::{Command, Cx};

const FIELD_WIDTH: f32 = 220.0;

pub fn show(ui: &mut Ui, cx: &mut Cx, view: &mut Manuscript) {
    let before = view.options.clone();
    let contents = view.shown.as_ref().map(|(contents, _)| contents.clone());
    widgets::toolbar(ui, "Manuscript", |ui| {
        let groupings = [(false, "By category"), (true, "By speaker")];
        widgets::choice(ui, "Grouping", &mut view.options.by_speaker, &groupings);
        let chapters = ui.button("Go to…").accessible_name("Go to a chapter");
        let flagged = contents.as_ref().map_or(0, |it| it.proofread.flagged);
        widgets::check(ui, &mut view.options.only_flagged, &format!("Only flagged ({flagged})"));
        Command::Find.icon_button(ui, cx, Icon::Search);
        Popup::menu(&widgets::icon_button(ui, Icon::More, "More for the manuscript"))
            .show(|ui| menu(ui, cx));
        let Some(contents) = &contents else { return drop(ui.weak("Reading…")) };
        let words = plural(contents.proofread.words, "word");
        widgets::make_room(ui, &words, 0.0);
        ui.weak(words);
        if let Some(why) = &contents.proofread.no_dictionary {
            ui.colored_label(cx.theme.warning.text, why);
        }
        Popup::menu(&chapters).show(|ui| {
            ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
                for chapter in &contents.chapters {
                    let entry =
                        Button::new(&chapter.title).shortcut_text(plural(chapter.words, "word"));
                    if ui.add(entry).accessible_name(&chapter.title).clicked() {
                        view.scroll_to = Some(chapter.first_row);
                    }
                }
            });
        });
    });
    let request = cx.navigation.find_request.take();
    view.is_finding |= request.is_some();
    if request == Some(Command::Replace) {
        view.replacement.get_or_insert_default();
    }
    if view.is_finding {
        let margin = Margin { left: 16, right: 16, top: 0, bottom: 8 };
        Frame::new().inner_margin(margin).show(ui, |ui| find_bar(ui, cx, view, request.is_some()));
    }
    if !view.options.lists_the_same(&before) {
        view.options.being_edited = None;
    }
}

fn menu(ui: &mut Ui, cx: &mut Cx) {
    use Command::{ApplyCorrections, ExportTranslation, Replace, WriteTexts};
    for command in [Replace, WriteTexts, ApplyCorrections, ExportTranslation] {
        command.menu_item(ui, cx);
    }
    ui.separator();
    if ui.button("Word list…").clicked() {
        word_list::open(cx);
    }
    let mut curls = !cx.preferences.straight_quotes;
    ui.checkbox(&mut curls, "Curl quotes as I type");
    cx.preferences.straight_quotes = !curls;
}

fn find_bar(ui: &mut Ui, cx: &mut Cx, view: &mut Manuscript, takes_focus: bool) {
    let (query, id) = (&mut view.options.query, ui.make_persistent_id("find"));
    let current = view.shown.as_ref().map(|(contents, _)| contents);
    let current = current.filter(|it| !it.options.query.words.is_empty());
    if takes_focus {
        focus::select_all(ui, id, &query.words);
        focus::request_next_frame(ui, id);
    }
    let escapes = |ui: &Ui, field: &egui::Response| {
        field.lost_focus() && ui.input(|it| it.key_pressed(Key::Escape))
    };
    let mut closes = false;
    ui.horizontal_wrapped(|ui| {
        let field = TextEdit::singleline(&mut query.words).id(id).hint_text("Find");
        let field =
            ui.add(field.desired_width(FIELD_WIDTH).return_key(None)).accessible_name("Find");
        closes |= escapes(ui, &field);
        if let Some(replacement) = &mut view.replacement {
            let field = TextEdit::singleline(replacement).hint_text("Replace with");
            let field = ui.add(field.desired_width(FIELD_WIDTH).return_key(None));
            if field.changed() {
                curl_typed_quotes(cx, field.id, replacement, Markup::Template);
            }
            closes |= escapes(ui, &field.accessible_name("Replace with"));
            // Only what the preview shows is replaced.
            let previewed = current.filter(|it| it.options.query == *query && it.matches > 0);
            if ui.add_enabled(previewed.is_some(), Button::new("Replace all")).clicked()
                && let Some(contents) = previewed
            {
                let (query, replacement, within) =
                    (query.clone(), replacement.clone(), contents.matching.clone());
                cx.later(move |cx| replace_all(cx, query, replacement, within));
            }
        } else if ui.button("Replace…").clicked() {
            view.replacement = Some(String::new());
        }
        widgets::check(ui, &mut query.matches_case, "Match case");
        widgets::check(ui, &mut query.whole_words, "Whole words");
        closes |= widgets::icon_button(ui, Icon::Close, "Stop finding").clicked();
        if let Some(contents) = current {
            let texts = plural(contents.matching.len(), "text");
            let found = format!("{} in {texts}", plural(contents.matches, "time"));
            widgets::make_room(ui, &found, 0.0);
            ui.weak(found);
        }
    });
    if closes {
        query.words.clear();
        (view.is_finding, view.replacement) = (false, None);
    }
}

fn replace_all(cx: &mut Cx, query: Query, replacement: String, within: Vec<TextAddress>) {
    let (step, within) = (format!("Replace “{}”", query.words), HashSet::<_>::from_iter(within));
    let replace = move |_: &_, world: &mut greenroom_engine::World| {
        let listed = texts(world).into_iter().filter(|it| within.contains(&it.address));
        let replaced = listed
            .filter_map(|it| Some((it.address, query.replace(&it.text, it.markup, &replacement)?)));
        let changes = Vec::from_iter(replaced);
        let count = changes.len();
        set_texts(world, changes);
        count
    };
    blocking_tasks::edit(cx, "Replacing", step, replace, |cx, count| {
        cx.notify(Tone::Good, format!("Replaced in {}.", plural(count, "text")));
    });
}
