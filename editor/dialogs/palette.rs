//! The palette, which finds any thing, command or piece of text.

use std::cmp::Reverse;

use egui::{Key, ScrollArea, Sense, TextEdit, Ui};
use greenroom_engine::world::{Item, ItemKind, Place};
use greenroom_engine::{World, edit};
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Matcher, Utf32Str};

use super::Dialog;
use crate::document::Cached;
use crate::icons::Icon;
use crate::problems::describe;
use crate::theme::CONTROL_HEIGHT;
use crate::views::View;
use crate::widgets::{self, ListRow};
use crate::{Command, Cx, items};

#[derive(Clone, Copy)]
enum Action {
    Open(Item),
    Go(Place),
    Show(View),
    Run(Command),
    Add(ItemKind),
}

#[derive(Clone)]
struct Entry {
    text: String,
    detail: String,
    icon: Icon,
    action: Action,
}

struct Palette {
    query: String,
    highlight: usize,
    /// Matched loosely, by their letters in order.
    names: Vec<Entry>,
    /// Scripts, text and notes, matched by the very words typed.
    passages: Vec<(Place, String)>,
    found: Cached<String, Vec<Entry>>,
}

pub fn show(cx: &mut Cx) {
    let (names, passages) = (names(cx), passages(cx.document.world()));
    cx.open_dialog(Palette {
        query: String::new(),
        highlight: 0,
        names,
        passages,
        found: Cached::default(),
    });
}

fn names(cx: &Cx) -> Vec<Entry> {
    let world = cx.document.world();
    let entry = |text: &str, detail: &str, icon, action| Entry {
        text: text.into(),
        detail: detail.into(),
        icon,
        action,
    };
    let mut entries = Vec::new();
    for &kind in edit::LISTED_KINDS.iter().chain(&[ItemKind::Fate]) {
        let icon = View::listing(kind).icon();
        entries.extend(
            world
                .names(kind)
                .enumerate()
                .map(|(at, name)| entry(name, kind.label(), icon, Action::Open(kind.at(at)))),
        );
    }
    entries.extend(
        View::ALL.iter().map(|&view| entry(view.title(), "View", view.icon(), Action::Show(view))),
    );
    let commands =
        Command::all().filter(|command| command.is_enabled(cx) && *command != Command::Palette);
    entries
        .extend(commands.map(|it| {
            entry(it.label(), &it.shortcut_text(&cx.egui), Icon::Right, Action::Run(it))
        }));
    entries.extend(
        edit::LISTED_KINDS
            .iter()
            .map(|&kind| entry(&format!("New {}", kind.label()), "", Icon::Add, Action::Add(kind))),
    );
    for (place, role) in edit::roles(world).filter(|(place, _)| place.item.kind == ItemKind::Verb) {
        let detail = format!("Role in {}", world.name_of(place.item).unwrap_or_default());
        entries.push(entry(&role.name, &detail, Icon::Actor, Action::Go(place)));
    }
    entries
}

fn passages(world: &World) -> Vec<(Place, String)> {
    let mut passages = Vec::new();
    edit::for_each_text(world, |place, text| passages.push((place, text.to_owned())));
    passages
}

fn search(world: &World, query: &str, names: &[Entry], passages: &[(Place, String)]) -> Vec<Entry> {
    const MAX_PASSAGES: usize = 200;
    if query.is_empty() {
        return names.to_vec();
    }
    let pattern = Pattern::new(query, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
    let (mut matcher, mut letters) = (Matcher::default(), Vec::new());
    let mut scored: Vec<_> = names
        .iter()
        .filter_map(|entry| {
            Some((pattern.score(Utf32Str::new(&entry.text, &mut letters), &mut matcher)?, entry))
        })
        .collect();
    scored.sort_by_key(|(score, entry)| (Reverse(*score), entry.text.len()));

    let wanted = query.to_lowercase();
    let quoted = passages.iter().filter_map(|(place, text)| {
        let text = edit::excerpt(text, text.to_lowercase().find(&wanted)?);
        Some(Entry {
            text,
            detail: describe(world, *place),
            icon: Icon::Search,
            action: Action::Go(*place),
        })
    });
    scored.into_iter().map(|(_, entry)| entry.clone()).chain(quoted.take(MAX_PASSAGES)).collect()
}

impl Dialog for Palette {
    fn width(&self) -> f32 {
        600.0
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let field = TextEdit::singleline(&mut self.query)
            .hint_text("A name, a command, or words from any text");
        let field = ui
            .add(field.desired_width(f32::INFINITY).return_key(None))
            .accessible_name("Search everything");
        super::keep_focus(ui, &field);
        if field.changed() {
            self.highlight = 0;
        }
        let query = self.query.trim();
        let found = self
            .found
            .get(query.into(), || search(cx.document.world(), query, &self.names, &self.passages));
        let moved =
            widgets::move_highlight(ui, &mut self.highlight, found.len()) || field.changed();
        let mut chosen =
            found.get(self.highlight).filter(|_| ui.input(|input| input.key_pressed(Key::Enter)));

        ui.spacing_mut().item_spacing.y = 0.0;
        let height = super::list_height(ui, 70.0);
        let mut scroll = ScrollArea::vertical().max_height(height);
        if moved {
            scroll = scroll.vertical_scroll_offset(
                (self.highlight as f32 * CONTROL_HEIGHT - height / 2.0).max(0.0),
            );
        }
        scroll.show_rows(ui, CONTROL_HEIGHT, found.len(), |ui, visible| {
            for at in visible {
                let entry = &found[at];
                let row = ListRow::new(&entry.text).icon(entry.icon).detail(&entry.detail);
                if row.selected(at == self.highlight).sense(Sense::CLICK).show(ui).clicked() {
                    chosen = Some(entry);
                }
            }
        });
        if found.is_empty() {
            ui.weak("Nothing matches.");
        }
        match chosen.map(|entry| entry.action) {
            Some(Action::Open(item)) => cx.navigation.open(item),
            Some(Action::Go(place)) => cx.navigation.go(place),
            Some(Action::Show(view)) => cx.navigation.show(view),
            Some(Action::Run(command)) => cx.send(command),
            Some(Action::Add(kind)) => cx.later(move |cx| items::add(cx, kind)),
            None => return,
        }
        ui.close();
    }
}
