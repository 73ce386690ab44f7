//! Drop-down lists that are searched by typing and steered by the arrow keys.

use egui::{
    Button, Key, Modifiers, Popup, PopupCloseBehavior, Response, RichText, ScrollArea, Sense,
    TextEdit, Ui, vec2,
};

use super::ListRow;
use crate::icons::Icon;
use crate::theme::{CONTROL_HEIGHT, Theme};

/// A list longer than this has a search field.
const SHORT_LIST: usize = 8;
const LIST_HEIGHT: f32 = 300.0;

pub enum Picked {
    /// The entry at this position.
    Entry(usize),
    /// A new thing of this name.
    New(String),
}

#[derive(Clone, Default)]
struct Search {
    text: String,
    highlight: usize,
}

#[must_use]
pub struct Picker<'a> {
    name: &'a str,
    current: &'a str,
    creates: Option<&'a str>,
}

impl<'a> Picker<'a> {
    /// `name` is the control's accessible name, and `current` is what it shows.
    pub fn new(name: &'a str, current: &'a str) -> Self {
        Self { name, current, creates: None }
    }

    /// Offers to make a new thing of this kind from a name that matches none.
    pub fn creates(self, noun: &'a str) -> Self {
        Self { creates: Some(noun), ..self }
    }

    /// `entries` is asked only while the list is open.
    pub fn show<S: AsRef<str>>(
        self,
        ui: &mut Ui,
        entries: impl FnOnce() -> Vec<S>,
    ) -> Option<Picked> {
        let theme = Theme::of(ui);
        let button = Button::new(RichText::new(self.current))
            .right_text(Icon::Down.image(13.0, theme.weak))
            .fill(theme.field);
        let fits = ui.layout().main_wrap() && self.current.len() < 30;
        let button =
            ui.add(if fits { button } else { button.truncate() }).accessible_name(self.name);
        ui.accesskit_node_builder(button.id, |node| {
            node.set_role(egui::Role::ComboBox);
            node.set_value(self.current);
        });
        self.show_under(&button, entries)
    }

    /// Hangs the list on a button of the caller's own.
    pub fn show_under<S: AsRef<str>>(
        self,
        button: &Response,
        entries: impl FnOnce() -> Vec<S>,
    ) -> Option<Picked> {
        let popup = Popup::from_toggle_button_response(button)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .gap(3.0);
        popup.show(|ui| self.list(ui, button, &entries()))?.inner
    }

    fn list(&self, ui: &mut Ui, button: &Response, entries: &[impl AsRef<str>]) -> Option<Picked> {
        let entries: Vec<&str> = entries.iter().map(AsRef::as_ref).collect();
        let id = button.id.with("search");
        let opening = button.clicked();
        let mut search = ui.data(|data| data.get_temp::<Search>(id)).unwrap_or_default();
        if opening {
            let highlight = entries.iter().position(|entry| *entry == self.current).unwrap_or(0);
            search = Search { text: String::new(), highlight };
        }
        let longest = entries.iter().map(|entry| entry.chars().count()).max().unwrap_or(0);
        ui.set_width((longest as f32 * 7.2 + 30.0).clamp(200.0, 400.0).max(button.rect.width()));
        ui.spacing_mut().item_spacing.y = 0.0;

        if entries.len() > SHORT_LIST || self.creates.is_some() {
            let hint = if self.creates.is_some() { "Search, or name a new one" } else { "Search" };
            let field = TextEdit::singleline(&mut search.text).hint_text(hint).return_key(None);
            let field = ui.add(field.desired_width(f32::INFINITY)).accessible_name("Search");
            if !field.has_focus() {
                field.request_focus();
            }
            if field.changed() {
                search.highlight = 0;
            }
            ui.add_space(5.0);
        } else {
            // The arrows steer the list, and must not also move the focus.
            let holder = ui.interact(
                ui.cursor().with_max_y(ui.cursor().top()),
                id,
                Sense::focusable_noninteractive(),
            );
            if !holder.has_focus() {
                holder.request_focus();
            }
            ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        }

        let typed = search.text.trim();
        let wanted = typed.to_lowercase();
        let mut matches: Vec<usize> =
            (0..entries.len()).filter(|&at| entries[at].to_lowercase().contains(&wanted)).collect();
        matches.sort_by_key(|&at| entries[at] != typed);
        let creation = self.creates.filter(|_| !typed.is_empty() && !entries.contains(&typed));
        let count = matches.len() + usize::from(creation.is_some());
        let moved = move_highlight(ui, &mut search.highlight, count) || opening;
        let entered =
            !opening && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        let mut chosen = (entered && count > 0).then_some(search.highlight);

        let height =
            (count as f32 * CONTROL_HEIGHT).min(LIST_HEIGHT).min(ui.content_rect().height() / 2.0);
        let mut area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        if moved {
            area = area.vertical_scroll_offset(
                (search.highlight as f32 * CONTROL_HEIGHT - height / 2.0).max(0.0),
            );
        }
        area.show_rows(ui, CONTROL_HEIGHT, count, |ui, visible| {
            for line in visible {
                let label = match matches.get(line) {
                    Some(&at) => entries[at].to_owned(),
                    None => format!("Create the {} “{typed}”", creation.unwrap_or_default()),
                };
                let row = ListRow::new(&label).selected(line == search.highlight);
                if row.sense(Sense::CLICK).show(ui).clicked() {
                    chosen = Some(line);
                }
            }
        });
        if count == 0 {
            ui.add_sized(
                vec2(ui.available_width(), CONTROL_HEIGHT),
                egui::Label::new("Nothing to choose"),
            );
        }

        let picked = chosen.map(|line| {
            matches.get(line).map_or_else(|| Picked::New(typed.into()), |&at| Picked::Entry(at))
        });
        if picked.is_some()
            || ui.input(|input| input.key_pressed(Key::Escape) || input.key_pressed(Key::Tab))
        {
            ui.close();
            button.request_focus();
        }
        ui.data_mut(|data| data.insert_temp(id, search));
        picked
    }
}

/// Moves a list's highlight by the arrow keys, and says whether it moved.
pub fn move_highlight(ui: &Ui, highlight: &mut usize, count: usize) -> bool {
    let (down, up) =
        ui.input(|input| (input.num_presses(Key::ArrowDown), input.num_presses(Key::ArrowUp)));
    *highlight = (*highlight + down).saturating_sub(up).min(count.saturating_sub(1));
    down + up > 0
}

/// A drop-down list of fixed values. Says whether another was chosen.
pub fn choice<T: Clone + PartialEq>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    choices: &[(T, &str)],
) -> bool {
    let current = choices.iter().find(|(choice, _)| choice == value).map_or("", |(_, label)| label);
    let labels = || choices.iter().map(|(_, label)| *label).collect();
    match Picker::new(name, current).show(ui, labels) {
        Some(Picked::Entry(at)) => std::mem::replace(value, choices[at].0.clone()) != *value,
        _ => false,
    }
}
