//! The list of things beside a form.

use std::sync::Arc;

use egui::{Key, Margin, Popup, ScrollArea, Sense, TextEdit, Ui, vec2};
use greenroom_engine::World;
use greenroom_engine::world::{Field, Item, ItemKind};
use indexmap::IndexMap;

use crate::context::items::{self, SYSTEM, group_of};
use crate::context::{View, ViewLocation, command};
use crate::document::{Cached, Revision};
use crate::fields::NameField;
use crate::ui::theme::{CONTROL_HEIGHT, tone_of};
use crate::ui::widgets::{self, ListChange, ListRow, Reorder};
use crate::ui::{Icon, Tone};
use crate::{Command, Cx};

#[derive(Clone, Debug, Hash, PartialEq)]
enum ListLine {
    Page(View),
    Heading(String),
    Thing(Item),
    /// The button for Verb packs, at the end of the Verbs.
    Packs,
}

impl ListLine {
    fn item(&self) -> Option<Item> {
        match self {
            Self::Thing(item) => Some(*item),
            _ => None,
        }
    }
}

/// Whether a page is listed. Those about a concept stay out of sight until the world uses it.
fn is_listed(cx: &Cx, page: View) -> bool {
    match page {
        _ if page == cx.navigation.view() => true,
        View::Beliefs => cx.program().scripts_that_tell().next().is_some(),
        View::CastWeb => cx.document.world().traits.iter().any(|it| it.kind.is_tie_or_status()),
        _ => true,
    }
}

fn lines(world: &World, view: View, filter: &str, pages: &[View]) -> Vec<ListLine> {
    let wanted = filter.trim().to_lowercase();
    let mut groups: IndexMap<&str, Vec<ListLine>> = IndexMap::new();
    let fits = |name: &str| name.to_lowercase().contains(&wanted);
    let items = (view.kinds().iter())
        .flat_map(|&kind| world.items(kind))
        .filter(|&item| wanted.is_empty() || world.name_of(item).is_some_and(fits));
    let items: Vec<_> = items.map(|item| (group_of(world, item), item)).collect();
    for run in items.chunk_by(|one, next| one.0 == next.0) {
        let things = run.iter().map(|&(_, item)| ListLine::Thing(item));
        groups.entry(run[0].0).or_default().extend(things);
    }
    groups.sort_by_cached_key(|name, _| (!name.is_empty(), *name == SYSTEM));
    let mut lines: Vec<_> = pages.iter().copied().map(ListLine::Page).collect();
    for (name, things) in groups {
        lines.extend((!name.is_empty()).then(|| ListLine::Heading(name.into())));
        lines.extend(things);
    }
    lines.extend((view == View::Verbs).then_some(ListLine::Packs));
    lines
}

#[derive(Default)]
pub struct ItemList {
    filter: String,
    lines: Cached<(Revision, View, String, Vec<View>), Vec<ListLine>>,
    /// What was showing in the last frame, so that a change can be scrolled to.
    last: Option<(View, Option<Item>)>,
}

impl ItemList {
    pub fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let (view, shown) = (cx.navigation.view().on_rail(), cx.navigation.item());
        let last = self.last.replace((view, shown));
        if last.is_some_and(|(last, _)| last != view) || cx.navigation.is_jumping() {
            self.filter.clear();
        }
        self.tools(ui, cx, view);

        let world = cx.world();
        let pages: Vec<_> =
            View::located(ViewLocation::Under(view)).filter(|&it| is_listed(cx, it)).collect();
        let key = (cx.document.revision(), view, self.filter.clone(), pages.clone());
        let lines = self.lines.get(key, || lines(&world, view, &self.filter, &pages));
        ui.spacing_mut().item_spacing.y = 0.0;
        let scroll = ScrollArea::vertical().id_salt(view).auto_shrink(false);
        scroll.show_rows(ui, CONTROL_HEIGHT, lines.len(), |ui, visible| {
            let position = lines.iter().position(|line| shown.is_some() && line.item() == shown);
            if let Some(at) = position.filter(|_| last != Some((view, shown))) {
                let offset = (at as f32 - visible.start as f32) * CONTROL_HEIGHT;
                let corner = ui.cursor().min + vec2(0.0, offset);
                let line = egui::Rect::from_min_size(corner, vec2(1.0, CONTROL_HEIGHT));
                ui.scroll_to_rect(line.expand2(vec2(0.0, CONTROL_HEIGHT)), None);
            }
            let mut order = Reorder::new(ui.make_persistent_id(view), lines.len());
            for at in visible {
                let id = match &lines[at] {
                    ListLine::Thing(item) => ui.make_persistent_id(cx.document.ids().item(*item)),
                    other => ui.make_persistent_id(other),
                };
                let scope = egui::UiBuilder::new().scope_id(id);
                let line = ui.scope_builder(scope, |ui| match &lines[at] {
                    ListLine::Page(page) => page_line(ui, cx, *page),
                    ListLine::Heading(name) if view == View::Verbs => category_line(ui, cx, name),
                    ListLine::Heading(name) => drop(heading_line(ui, name, Sense::hover())),
                    ListLine::Packs => packs_line(ui, cx),
                    ListLine::Thing(item) => order.drag_by(&thing_line(ui, cx, *item), at),
                });
                order.place(at, line.response.rect);
            }
            if let Some(ListChange::Move { from, to }) = order.finish(ui) {
                drop_line(cx, lines, from, to);
            }
        });
    }

    fn tools(&mut self, ui: &mut Ui, cx: &mut Cx, view: View) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            let size = vec2(ui.available_width() - CONTROL_HEIGHT - 8.0, CONTROL_HEIGHT);
            let filter =
                ui.add_sized(size, TextEdit::singleline(&mut self.filter).hint_text("Filter"));
            if filter.accessible_name("Filter").lost_focus()
                && ui.input(|input| input.key_pressed(Key::Enter))
            {
                let first = lines(cx.document.world(), view, &self.filter, &[])
                    .iter()
                    .find_map(ListLine::item);
                first.into_iter().for_each(|item| cx.navigation.open(item));
            }
            ui.spacing_mut().button_padding.x = 7.0;
            let button = ui.add(egui::Button::new(Icon::Add.image(14.0, cx.theme.text)));
            let mut kinds = view.kinds().to_vec();
            kinds.retain(|kind| ItemKind::LISTED.contains(kind));
            let label = |kind: ItemKind| format!("New {}", kind.label());
            if let [kind] = kinds[..] {
                if button.accessible_name(label(kind)).on_hover_text(label(kind)).clicked() {
                    cx.later(move |cx| items::add(cx, kind));
                }
                return;
            }
            Popup::menu(&button.accessible_name("New")).show(|ui| {
                for kind in kinds {
                    if widgets::menu_item(ui, true, &label(kind)) {
                        cx.later(move |cx| items::add(cx, kind));
                    }
                }
            });
        });
        ui.add_space(2.0);
    }
}

fn page_line(ui: &mut Ui, cx: &mut Cx, page: View) {
    let row = ListRow::new(page.title()).icon(page.icon());
    if row.selected(cx.navigation.view() == page).show(ui).clicked() {
        cx.navigation.show(page);
    }
}

fn packs_line(ui: &mut Ui, cx: &mut Cx) {
    if ListRow::new(Command::AddPack.label()).icon(Icon::Book).show(ui).clicked() {
        cx.send(Command::AddPack);
    }
}

/// The heading of a category of Verbs, which a click renames.
fn category_line(ui: &mut Ui, cx: &mut Cx, name: &str) {
    let label = format!("Rename the category {name}");
    let heading =
        heading_line(ui, name, Sense::click()).accessible_name(&label).on_hover_text(label);
    let popup = Popup::from_toggle_button_response(&heading)
        .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    popup.show(|ui| {
        ui.set_width(200.0);
        let Some(new) =
            NameField::plain(ui, "Category name", name).in_popup(ui, cx, &heading, |_, _| Ok(()))
        else {
            return;
        };
        cx.document.edit(format!("Rename category {name}"), |world| {
            for verb in world.verbs.iter_mut().filter(|verb| verb.category == name) {
                Arc::make_mut(verb).category.clone_from(&new);
            }
        });
    });
}

fn heading_line(ui: &mut Ui, name: &str, sense: Sense) -> egui::Response {
    let size = vec2(ui.available_width(), CONTROL_HEIGHT);
    ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Max), |ui| {
        ui.set_min_size(size);
        let frame = egui::Frame::new().inner_margin(Margin { left: 6, bottom: 3, ..Margin::ZERO });
        let heading = egui::Button::new(widgets::caption(name)).frame(false).small().sense(sense);
        frame.show(ui, |ui| ui.add(heading.truncate())).inner
    })
    .inner
}

fn thing_line(ui: &mut Ui, cx: &mut Cx, item: Item) -> egui::Response {
    let world = cx.world();
    let name = world.name_of(item).unwrap_or_default();
    let place = item.field(Field::Name);
    let problems = cx.document.problems_within(place);
    let problems = problems.map(|(count, worst)| (count.to_string(), tone_of(worst)));
    let warning = cx.marks.at(place).find(|mark| matches!(mark.tone, Tone::Warning | Tone::Bad));
    let is_player = item.kind == ItemKind::Actor && world.protagonist.as_deref() == Some(name);
    let badge = problems.or(warning.map(|mark| (mark.text.clone(), mark.tone)));
    let response = ListRow::new(name)
        .selected(cx.navigation.item() == Some(item))
        .detail(if is_player { "player" } else { cx.marks.share_at(place).unwrap_or("") })
        .badge(badge.as_ref().map(|(text, tone)| (&**text, cx.theme.tone(*tone))))
        .sense(Sense::click_and_drag())
        .show(ui);
    let stepped_to = response.gained_focus()
        && ui.input(|input| input.key_pressed(Key::ArrowDown) || input.key_pressed(Key::ArrowUp));
    if response.clicked() || response.secondary_clicked() || stepped_to {
        cx.navigation.open(item);
    }
    if response.clicked() {
        response.request_focus();
    }
    if response.double_clicked() {
        cx.navigation.go(place);
    }
    response.context_menu(|ui| command::item_menu(ui, cx));
    response
}

/// Moves the thing on one line to beside the thing of its kind that it was dropped next to.
fn drop_line(cx: &mut Cx, lines: &[ListLine], from: usize, to: usize) {
    let Some(item) = lines[from].item().filter(|_| from != to) else { return };
    let mut others = lines.to_vec();
    others.remove(from);
    let alike = |at: Option<usize>| others.get(at?)?.item().filter(|other| other.kind == item.kind);
    let (neighbour, gap) = match (alike(to.checked_sub(1)), alike(Some(to))) {
        (Some(above), _) => (above, above.index + 1),
        (None, Some(below)) => (below, below.index),
        (None, None) => return,
    };
    cx.later(move |cx| items::move_to(cx, item, gap - usize::from(gap > item.index), neighbour));
}
