//! Drop-down lists that are searched by typing and steered by the arrow keys.

use egui::text::LayoutJob;
use egui::text_edit::TextEditState;
use egui::{
    Button, Event, FontId, Id, Key, Modifiers, Popup, PopupCloseBehavior, Response, RichText,
    ScrollArea, Sense, TextEdit, Ui, UiBuilder, vec2,
};

use super::buttons::make_room;
use super::{ListRow, rows};
use crate::ui::icons::Icon;
use crate::ui::theme::{CONTROL_HEIGHT, SMALL_SIZE, Theme};

/// A list longer than this has a search field from the start. A shorter one gets it with the first letter.
const SHORT_LIST: usize = 8;
const LIST_ROWS: usize = 11;

pub enum Picked {
    /// The entry at this position.
    Entry(usize),
    /// A new thing of this name.
    New(String),
}

/// One line of a list, with what sort of thing it is, and help to show while it is highlighted.
#[derive(Clone, Copy, Default)]
pub struct PickerEntry<'e> {
    pub label: &'e str,
    pub detail: &'e str,
    pub help: &'e str,
    /// Further words by which a search finds it.
    pub keywords: &'e str,
}

#[derive(Clone, Default)]
struct Search {
    text: String,
    highlight: usize,
    /// What is highlighted, which is followed if the entries change under the open list.
    label: Option<String>,
    is_begun: bool,
    /// Whether an arrow key has been pressed since the last letter.
    is_steered: bool,
    /// Whether Enter was pressed before the entries for the text had been found.
    is_entered: bool,
}

impl Search {
    fn id(button: &Response) -> Id {
        button.id.with("search")
    }
}

#[must_use]
pub struct Picker<'a> {
    name: &'a str,
    current: &'a str,
    creates: Option<&'a str>,
    found: usize,
    /// Whether the entries that were found are those of an earlier text.
    is_finding: bool,
    /// Whether a search that matches nothing shows what matches some of its words.
    is_forgiving: bool,
}

impl<'a> Picker<'a> {
    /// `name` is the control's accessible name, and `current` is what it shows.
    pub fn new(name: &'a str, current: &'a str) -> Self {
        Self { name, current, creates: None, found: 0, is_finding: false, is_forgiving: false }
    }

    /// Offers to make a new thing of this kind from a name that matches none.
    pub fn creates(self, noun: &'a str) -> Self {
        Self { creates: Some(noun), ..self }
    }

    /// The last `count` entries were found for what is [typed](Self::typed), and match it whatever
    /// their words. If nothing matches, the nearest entries are shown. While `is_finding`, they
    /// are out of date, and Enter waits.
    pub fn with_found(self, count: usize, is_finding: bool) -> Self {
        Self { found: count, is_finding, is_forgiving: true, ..self }
    }

    /// What is in the search field of the list under a button.
    pub fn typed(button: &Response) -> String {
        let search = button.ctx.data(|data| data.get_temp::<Search>(Search::id(button)));
        search.filter(|_| !button.clicked()).map(|it| it.text).unwrap_or_default()
    }

    /// Whether Enter has been pressed in the list under a button, and waits for what is being found.
    pub fn is_waiting(button: &Response) -> bool {
        let search = button.ctx.data(|data| data.get_temp::<Search>(Search::id(button)));
        search.is_some_and(|it| it.is_entered)
    }

    /// `entries` is asked only while the list is open.
    pub fn show<S: AsRef<str>>(
        self,
        ui: &mut Ui,
        entries: impl FnOnce() -> Vec<S>,
    ) -> Option<Picked> {
        let button = self.button(ui);
        self.show_under(&button, entries)
    }

    fn button(&self, ui: &mut Ui) -> Response {
        let theme = Theme::of(ui);
        let button = Button::new(RichText::new(self.current))
            .right_text(Icon::Down.image(13.0, theme.weak))
            .fill(theme.field);
        make_room(ui, self.current, 48.0);
        let button = ui.add(button.truncate()).accessible_name(self.name);
        ui.accesskit_node_builder(button.id, |node| {
            node.set_role(egui::Role::ComboBox);
            node.set_value(self.current);
        });
        button
    }

    /// Shows the list under the caller's own button.
    pub fn show_under<S: AsRef<str>>(
        self,
        button: &Response,
        entries: impl FnOnce() -> Vec<S>,
    ) -> Option<Picked> {
        let list = |ui: &mut Ui| {
            let labels = entries();
            let plain = labels
                .iter()
                .map(|it| PickerEntry { label: it.as_ref(), ..PickerEntry::default() });
            self.list(ui, button, &plain.collect::<Vec<_>>())
        };
        popup_under(button).show(list)?.inner
    }

    /// Lists some values by their labels, and gives the one that is picked.
    pub fn pick<T, S: AsRef<str>>(
        self,
        ui: &mut Ui,
        values: impl IntoIterator<Item = T>,
        label: impl Fn(&T) -> S,
    ) -> Option<T> {
        let button = self.button(ui);
        self.pick_under(&button, values, label)
    }

    /// Like [`Self::pick`], under the caller's own button.
    pub fn pick_under<T, S: AsRef<str>>(
        self,
        button: &Response,
        values: impl IntoIterator<Item = T>,
        label: impl Fn(&T) -> S,
    ) -> Option<T> {
        let mut listed = Vec::new();
        let picked = self.show_under(button, || {
            listed.extend(values);
            listed.iter().map(label).collect()
        });
        if let Picked::Entry(at) = picked? { Some(listed.swap_remove(at)) } else { None }
    }

    /// Like [`Self::show_under`], for entries that explain themselves.
    pub fn show_explained(self, button: &Response, entries: &[PickerEntry]) -> Option<Picked> {
        popup_under(button).show(|ui| self.list(ui, button, entries))?.inner
    }

    /// Opens the list under a button, as a click on it would.
    pub fn open_under(button: &Response) {
        button.ctx.data_mut(|data| data.remove::<Search>(Search::id(button)));
        Popup::open_id(&button.ctx, Popup::default_response_id(button));
    }

    fn list(&self, ui: &mut Ui, button: &Response, entries: &[PickerEntry]) -> Option<Picked> {
        let id = Search::id(button);
        let known = ui.data(|data| data.get_temp::<Search>(id));
        let opening = button.clicked() || known.is_none();
        let mut search = known.unwrap_or_default();
        if opening {
            let highlight = entries.iter().position(|it| it.label == self.current).unwrap_or(0);
            search = Search { highlight, ..Search::default() };
        }
        let length =
            |it: &PickerEntry| it.label.chars().count() + it.detail.len() + it.help.len().min(12);
        let longest = entries.iter().map(length).max().unwrap_or(0);
        let width = (longest as f32 * 7.2 + 30.0).clamp(200.0, 440.0).max(button.rect.width());
        ui.set_width(width.min(ui.content_rect().width() - 30.0));
        ui.spacing_mut().item_spacing.y = 0.0;

        let mut is_retyped = false;
        if entries.len() > SHORT_LIST || self.creates.is_some() || search.is_begun {
            let hint = if self.creates.is_some() { "Search, or name a new one" } else { "Search" };
            let field_id = ui.make_persistent_id("search field");
            if search.is_begun && !ui.memory(|memory| memory.has_focus(field_id)) {
                ui.memory_mut(|memory| memory.request_focus(field_id));
                ui.data_mut(|data| data.remove::<TextEditState>(field_id));
            }
            let field = TextEdit::singleline(&mut search.text).id(field_id);
            let field = field.hint_text(hint).return_key(None);
            let field = ui.add(field.desired_width(f32::INFINITY)).accessible_name("Search");
            if !field.has_focus() {
                field.request_focus();
            }
            if field.changed() {
                (search.highlight, search.label, search.is_steered) = (0, None, false);
                // What is found for the new text comes a frame later.
                is_retyped = true;
                ui.request_repaint();
            }
            ui.add_space(5.0);
        } else {
            // The arrows steer the list, and must not also move the focus.
            let line = ui.cursor().with_max_y(ui.cursor().top());
            let holder = ui.interact(line, id, Sense::focusable_noninteractive());
            if !holder.has_focus() {
                holder.request_focus();
            }
            ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
            let letters = ui.input(|input| {
                String::from_iter(input.events.iter().filter_map(|event| match event {
                    Event::Text(text) | Event::Paste(text) => Some(&**text),
                    _ => None,
                }))
            });
            if !letters.trim().is_empty() {
                search = Search { text: letters, is_begun: true, ..Search::default() };
                is_retyped = true;
                ui.request_repaint();
            }
        }

        let typed = search.text.trim();
        let wanted = typed.to_lowercase();
        let labels: Vec<_> = entries.iter().map(|entry| entry.label.to_lowercase()).collect();
        let is_keyword =
            |at: usize, word| entries[at].keywords.split(' ').any(|it| it.starts_with(word));
        let has_each_word = |&at: &usize| {
            wanted
                .split(' ')
                .all(|word| labels[at].contains(word) || (word.len() > 2 && is_keyword(at, word)))
        };
        let is_found = |at: usize| at + self.found >= entries.len();
        let mut matches: Vec<usize> =
            (0..entries.len()).filter(|at| is_found(*at) || has_each_word(at)).collect();
        matches.sort_by_key(|&at| {
            (entries[at].label != typed, !labels[at].contains(&wanted), !is_found(at))
        });
        let is_stale = self.is_finding || (is_retyped && self.is_forgiving);
        let is_nearest = matches.is_empty() && self.is_forgiving;
        if is_nearest {
            matches = nearest(&labels, &wanted);
            if !matches.is_empty() {
                ui.weak(if is_stale {
                    "Reading…"
                } else {
                    "Nothing says just that. The nearest:"
                });
            }
        }
        let is_new = !typed.is_empty() && entries.iter().all(|entry| entry.label != typed);
        let creation = self.creates.filter(|_| is_new);
        let count = matches.len() + usize::from(creation.is_some());
        let label_at = |line: usize| matches.get(line).map(|&at| entries[at].label);
        if let Some(label) =
            search.label.as_deref().filter(|&it| label_at(search.highlight) != Some(it))
        {
            search.highlight = (0..count).find(|&line| label_at(line) == Some(label)).unwrap_or(0);
        }
        let moved = move_highlight(ui, &mut search.highlight, count) || opening;
        // The nearest entry may say the opposite, so Enter takes none until an arrow has gone to it.
        if is_nearest && !search.is_steered {
            search.highlight = 0;
        }
        search.is_steered |= moved && !opening;
        let highlight = Some(search.highlight).filter(|_| !is_nearest || search.is_steered);
        search.label =
            label_at(search.highlight).filter(|_| !is_retyped && !is_stale).map(Into::into);
        search.is_entered |=
            !opening && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        let entered = !is_stale && std::mem::take(&mut search.is_entered);

        let creation = creation.map(|noun| format!("Create the {noun} “{typed}”"));
        let creation =
            creation.as_ref().map(|label| PickerEntry { label, ..PickerEntry::default() });
        let shown: Vec<_> = matches.iter().map(|&at| entries[at]).chain(creation).collect();
        let clicked = entry_list(ui, &shown, highlight.unwrap_or(count), moved, LIST_ROWS);
        let chosen = clicked.or(highlight.filter(|_| entered && count > 0));
        if count == 0 {
            let size = vec2(ui.available_width(), CONTROL_HEIGHT);
            ui.add_sized(
                size,
                egui::Label::new(if is_stale { "Reading…" } else { "Nothing to choose" }),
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

/// The labels that have any word of a search, those with its rarer words first.
fn nearest(labels: &[String], wanted: &str) -> Vec<usize> {
    let mut scores = vec![0.0_f32; labels.len()];
    for word in wanted.split(|it: char| !it.is_alphanumeric()).filter(|word| word.len() > 2) {
        let having: Vec<_> = (0..labels.len()).filter(|&at| labels[at].contains(word)).collect();
        having.iter().for_each(|&at| scores[at] += 1.0 / having.len() as f32);
    }
    let mut found: Vec<_> = (0..labels.len()).filter(|&at| scores[at] > 0.0).collect();
    found.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    found
}

fn popup_under(button: &Response) -> Popup<'static> {
    Popup::from_toggle_button_response(button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .gap(3.0)
}

/// Scrolling entries, and under them the help of the one that is pointed at or highlighted. Returns
/// the one that was clicked.
pub fn entry_list(
    ui: &mut Ui,
    entries: &[PickerEntry],
    highlight: usize,
    has_moved: bool,
    most_rows: usize,
) -> Option<usize> {
    const HELP_HEIGHT: f32 = 48.0;
    let has_help = entries.iter().any(|entry| !entry.help.is_empty());
    let room = ui.content_rect().height() / 2.0 - if has_help { HELP_HEIGHT } else { 0.0 };
    let height =
        (entries.len().min(most_rows) as f32 * CONTROL_HEIGHT).min(room.max(CONTROL_HEIGHT));
    let mut area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
    if has_moved {
        let middle = (highlight as f32 + 0.5) * CONTROL_HEIGHT;
        area = area.vertical_scroll_offset((middle - height / 2.0).max(0.0));
    }
    let (mut clicked, mut explained) = (None, highlight);
    rows(ui, area, entries.len(), |ui, line| {
        let row = ListRow::new(entries[line].label).detail(entries[line].detail);
        let row = row.selected(line == highlight).sense(Sense::CLICK).show(ui);
        clicked = clicked.or(row.clicked().then_some(line));
        if row.hovered() && !has_moved {
            explained = line;
        }
    });
    if has_help {
        // Its height is fixed, so that a list which opens upward does not jump.
        ui.separator();
        let rect =
            ui.allocate_space(vec2(ui.available_width(), HELP_HEIGHT)).1.shrink2(vec2(9.0, 0.0));
        let help = entries.get(explained).map_or("", |entry| entry.help);
        let (font, colour) = (FontId::proportional(SMALL_SIZE), Theme::of(ui).weak);
        let mut job = LayoutJob::simple(help.into(), font, colour, rect.width());
        job.wrap.max_rows = 3;
        let mut footer = ui.new_child(UiBuilder::new().max_rect(rect));
        footer.label(ui.fonts_mut(|fonts| fonts.layout_job(job)));
    }
    clicked
}

/// Moves a list's highlight by the arrow keys, and returns whether it moved.
pub fn move_highlight(ui: &Ui, highlight: &mut usize, count: usize) -> bool {
    let (down, up) =
        ui.input(|input| (input.num_presses(Key::ArrowDown), input.num_presses(Key::ArrowUp)));
    *highlight = (*highlight + down).saturating_sub(up).min(count.saturating_sub(1));
    down + up > 0
}

/// A drop-down list of fixed values. Returns whether another was chosen.
pub fn choice<T: Clone + PartialEq>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    choices: &[(T, &str)],
) -> bool {
    let current = choices.iter().find(|(choice, _)| choice == value).map_or("", |(_, label)| label);
    let picked = Picker::new(name, current).pick(ui, choices, |it| it.1);
    picked.is_some_and(|(picked, _)| std::mem::replace(value, picked.clone()) != *value)
}
