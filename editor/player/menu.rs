//! Her choices. In a long menu each shows only the word that differs, and there is a filter.

use egui::{Button, Event, Key, Response, RichText, Ui, vec2};
use greenroom_engine::player::{Action, Cover, Menu, MenuEntry, View};
use greenroom_engine::world::Label;

use crate::ui::story_style::StoryStyle;
use crate::ui::widgets;

/// A menu with more entries has a filter.
const LONG_MENU: usize = 12;
/// Words of up to this many letters stand side by side.
const SHORT_WORD: usize = 24;
const DIGITS: [Key; 9] = {
    use Key::*;
    [Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9]
};

/// The entries that have every word of the filter, with their positions in the whole menu.
fn matching<'m>(menu: &'m Menu, filter: &str) -> Vec<(usize, &'m MenuEntry)> {
    let filter = filter.to_lowercase();
    let matches = |(_, entry): &(_, &MenuEntry)| {
        let text = entry.word.as_deref().unwrap_or(entry.text.as_str());
        filter.split_whitespace().all(|word| text.to_lowercase().contains(word))
    };
    menu.entries.iter().enumerate().filter(matches).collect()
}

pub(super) fn show(ui: &mut Ui, cover: &Cover, menu: &Menu, filter: &mut String) -> Option<Action> {
    let (style, mut action) = (StoryStyle::of(ui), None);
    style.text(18.0, style.faint).italic().paragraphs(ui, &menu.prompt);
    let hint = cover.label(Label::Filter);
    let field = (menu.entries.len() > LONG_MENU)
        .then(|| widgets::text_line(ui, filter, hint).accessible_name(hint));
    let shown = matching(menu, filter);
    if let [(only, _)] = shown[..]
        && field.is_some_and(|it| it.lost_focus())
        && ui.input(|input| input.key_pressed(Key::Enter))
    {
        action = Some(Action::Pick(only));
    }
    ui.spacing_mut().button_padding = vec2(14.0, 7.0);
    let is_short = |word: &String| word.chars().count() <= SHORT_WORD;
    let are_words = menu.entries.iter().all(|entry| entry.word.as_ref().is_some_and(is_short));
    let width = if are_words { 0.0 } else { ui.available_width() };
    let entries = |ui: &mut Ui| {
        for (row, &(position, entry)) in shown.iter().enumerate() {
            let response = button(ui, &style, entry, DIGITS.get(row), width);
            // The second click was meant for the menu that was there before.
            if response.clicked() && !response.double_clicked() {
                action = Some(Action::Pick(position));
            }
        }
    };
    match are_words {
        true => ui.horizontal_wrapped(entries),
        false => ui.vertical(entries),
    };
    if menu.can_go_back && widgets::quiet_button(ui, cover.label(Label::Back)).clicked() {
        action = Some(Action::Back);
    }
    for reminder in &menu.reminders {
        style.text(15.0, style.faint).italic().label(ui, reminder);
    }
    action
}

fn button(
    ui: &mut Ui,
    style: &StoryStyle,
    entry: &MenuEntry,
    digit: Option<&Key>,
    width: f32,
) -> Response {
    let set = style.text(16.5, if entry.is_pass { style.faint } else { style.ink });
    let text = match &entry.word {
        Some(word) => set.plain(word),
        None => set.job(&entry.text.paragraphs().concat()),
    };
    let mut button = match digit {
        Some(digit) => Button::new((RichText::new(digit.name()).small().weak(), text)),
        None => Button::new(text),
    };
    if entry.has_more || width > 0.0 {
        button = button.right_text(if entry.has_more { "›" } else { "" });
    }
    let button = button.gap(12.0).min_size(vec2(width, 0.0)).corner_radius(style.radius);
    ui.add(if width > 0.0 { button.wrap() } else { button }).accessible_name(entry.text.as_str())
}

/// A digit picks an entry, Escape takes back a word, and U or Ctrl+Z a choice.
pub(super) fn handle_keys(ui: &Ui, view: &View, filter: &str) -> Option<Action> {
    let action = |event: &Event| {
        // A key that is held down must not race through the story.
        let Event::Key { key, pressed: true, repeat: false, modifiers, .. } = event else {
            return None;
        };
        match (key, modifiers.command) {
            (Key::U, false) | (Key::Z, true) => view.can_undo.then_some(Action::Undo),
            (Key::Escape, _) => view.menu.as_ref()?.can_go_back.then_some(Action::Back),
            (_, false) => {
                let row = DIGITS.iter().position(|digit| digit == key)?;
                Some(Action::Pick(matching(view.menu.as_ref()?, filter).get(row)?.0))
            }
            _ => None,
        }
    };
    ui.input(|input| input.events.iter().find_map(action)).filter(|_| !ui.text_edit_focused())
}
