//! Cards, headings, labelled rows and folds.

use std::ops::RangeInclusive;

use egui::containers::panel::PanelState;
use egui::{
    Align, Button, CursorIcon, Frame, Id, IdSalt, InnerResponse, Label, Layout, Margin, Panel,
    Rect, Response, RichText, ScrollArea, Stroke, TextEdit, Ui, Vec2, vec2,
};

use super::buttons::make_room;
use crate::ui::icons::Icon;
use crate::ui::theme::{self, CONTROL_HEIGHT, Theme};

const LABEL_WIDTH: f32 = 92.0;
const WIDE_LABEL_WIDTH: f32 = 170.0;
/// In less space than this, a row's label goes above its field.
const NARROW_ROW: f32 = 400.0;

/// Ends a list that shows only so many of its entries.
pub fn and_more(ui: &mut Ui, count: usize, shown: usize) {
    if count > shown {
        ui.weak(format!("and {} more", count - shown));
    }
}

pub fn card_frame(theme: &Theme, highlighted: bool) -> Frame {
    let outline = if highlighted { theme.accent.gamma_multiply(0.7) } else { theme.border };
    Frame::new()
        .fill(theme.card)
        .stroke(Stroke::new(1.0, outline))
        .corner_radius(7)
        .inner_margin(Margin::symmetric(10, 5))
}

/// A rounded box as wide as the space allows.
pub fn card<R>(ui: &mut Ui, highlighted: bool, add: impl FnOnce(&mut Ui) -> R) -> InnerResponse<R> {
    card_frame(Theme::of(ui), highlighted).show(ui, |ui| {
        ui.take_available_width();
        add(ui)
    })
}

/// A row with left and right parts. `right` is drawn first, and `left` gets the remaining width.
pub fn header<S>(
    ui: &mut Ui,
    state: &mut S,
    left: impl FnOnce(&mut Ui, &mut S),
    right: impl FnOnce(&mut Ui, &mut S),
) {
    let size = vec2(ui.available_width(), CONTROL_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        right(ui, state);
        let rest =
            egui::UiBuilder::new().id_salt("left").layout(Layout::left_to_right(Align::Center));
        ui.scope_builder(rest, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            left(ui, state);
        });
    });
}

/// Lays out controls from the top down, in exactly this width.
pub fn column(ui: &mut Ui, width: f32, add: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| {
        ui.set_width(width);
        add(ui);
    });
}

/// A scrolling list of rows, each as tall as a control. Only those in sight are drawn.
pub fn rows(ui: &mut Ui, area: ScrollArea, count: usize, mut add: impl FnMut(&mut Ui, usize)) {
    ui.spacing_mut().item_spacing.y = 0.0;
    area.show_rows(ui, CONTROL_HEIGHT, count, |ui, visible| visible.for_each(|at| add(ui, at)));
}

/// A heading within a form, with a few words on what it means.
pub fn section(ui: &mut Ui, title: &str, gloss: &str) {
    ui.add_space(10.0);
    ui.horizontal_wrapped(|ui| {
        ui.label(theme::strong(title));
        ui.weak(gloss);
    });
}

/// A small heading in capitals, over a group in a list.
pub fn caption(text: &str) -> RichText {
    RichText::new(text.to_uppercase()).size(11.0).extra_letter_spacing(0.6).weak()
}

/// A label with its explanation as a tooltip.
pub fn term(ui: &mut Ui, text: &str, help: &str) -> Response {
    let label = ui.add(Label::new(RichText::new(text).weak()).wrap());
    if help.is_empty() {
        label
    } else {
        label.on_hover_cursor(CursorIcon::Help).on_hover_text(help)
    }
}

/// A label, and beside it a column of controls. Those without a name of their own take the label's.
pub fn row<R>(
    ui: &mut Ui,
    label: &str,
    help: &str,
    add: impl FnOnce(&mut Ui) -> R,
) -> InnerResponse<R> {
    labelled(ui, LABEL_WIDTH, label, help, add)
}

/// A [`row`] whose label is one of the author's names, which may be long.
pub fn wide_row<R>(
    ui: &mut Ui,
    label: &str,
    help: &str,
    add: impl FnOnce(&mut Ui) -> R,
) -> InnerResponse<R> {
    labelled(ui, WIDE_LABEL_WIDTH, label, help, add)
}

fn labelled<R>(
    ui: &mut Ui,
    width: f32,
    label: &str,
    help: &str,
    add: impl FnOnce(&mut Ui) -> R,
) -> InnerResponse<R> {
    let controls = |ui: &mut Ui| ui.vertical(|ui| ui.name_inputs(label, add)).inner;
    if ui.available_width() < NARROW_ROW {
        return ui.vertical(|ui| {
            term(ui, label, help);
            controls(ui)
        });
    }
    ui.horizontal_top(|ui| {
        column(ui, width, |ui| {
            ui.add_space(5.0);
            term(ui, label, help);
        });
        controls(ui)
    })
}

/// Draws one entry of a long column under its own id, and returns its rectangle. While it is far
/// off screen and not `needed`, only its height is reserved.
pub fn virtualized(ui: &mut Ui, id: Id, needed: bool, add: impl FnOnce(&mut Ui)) -> Rect {
    /// This many screens down, an entry that was never drawn is assumed to be as tall as the last
    /// one.
    const GUESSED_FROM: f32 = 4.0;
    let (sight, last) = (ui.clip_rect(), ui.scope_id().with("last height"));
    let is_far_down = ui.cursor().top() > sight.bottom() + GUESSED_FROM * sight.height();
    let height = ui.data(|data| {
        data.get_temp::<f32>(id).or_else(|| data.get_temp(last).filter(|_| is_far_down))
    });
    let (height, near) = (height.filter(|_| !needed), sight.expand(sight.height()));
    let room = height.map(|height| Rect::from_min_size(ui.cursor().min, vec2(1.0, height)));
    if let Some(room) = room.filter(|room| !near.intersects(*room)) {
        return ui.allocate_space(room.size()).1;
    }
    let rect = ui.scope_builder(egui::UiBuilder::new().scope_id(id), add).response.rect;
    ui.data_mut(|data| [id, last].map(|id| data.insert_temp(id, rect.height())));
    rect
}

/// A collapsible section, whose state is stored under `id`.
pub fn fold(ui: &mut Ui, id: Id, title: &str, force_open: bool, add: impl FnOnce(&mut Ui)) {
    let mut open = force_open || is_unfolded(ui, id);
    let arrow = if open { Icon::Down } else { Icon::Right }.image(14.0, Theme::of(ui).weak);
    let button = Button::new((arrow, RichText::new(title).weak())).frame(false).gap(3.0);
    open ^= ui.add(button.truncate()).clicked();
    ui.data_mut(|data| data.insert_temp(id, open));
    if open {
        add(ui);
    }
}

pub fn is_unfolded(ui: &Ui, fold: Id) -> bool {
    ui.data(|data| data.get_temp(fold).unwrap_or(false))
}

/// A check box that moves whole to the next line of a wrapping row.
pub fn check(ui: &mut Ui, value: &mut bool, text: &str) -> Response {
    make_room(ui, text, 24.0);
    ui.checkbox(value, text)
}

/// One of some alternatives, with a line under it that explains it.
pub fn radio<T: PartialEq>(ui: &mut Ui, chosen: &mut T, value: T, name: &str, gloss: &str) {
    ui.radio_value(chosen, value, name);
    ui.indent(name, |ui| ui.weak(gloss));
}

/// A field for one line of plain text, as wide as the space allows.
pub fn text_line(ui: &mut Ui, text: &mut String, hint: &str) -> Response {
    ui.add(TextEdit::singleline(text).hint_text(hint).desired_width(f32::INFINITY))
}

/// A field for plain text that grows with it.
pub fn text_box(ui: &mut Ui, text: &mut String, hint: &str) -> Response {
    ui.add(TextEdit::multiline(text).hint_text(hint).desired_rows(1).desired_width(f32::INFINITY))
}

/// What a view shows when it has nothing else to: an icon, a title, advice and perhaps a button.
pub fn empty_state(ui: &mut Ui, icon: Icon, title: &str, advice: &str, add: impl FnOnce(&mut Ui)) {
    ui.vertical_centered(|ui| {
        ui.add_space((ui.clip_rect().height() * 0.2).min(140.0));
        ui.set_max_width(ui.available_width().min(380.0));
        ui.add(icon.image(36.0, Theme::of(ui).weak));
        ui.label(RichText::new(title).font(theme::semibold(16.0)));
        ui.weak(advice);
        ui.add_space(8.0);
        add(ui);
    });
}

/// Shows a resizable panel, which gets its size back after a small window has squeezed it.
pub fn resizable_panel(
    ui: &mut Ui,
    side: fn(&'static str) -> Panel,
    name: &'static str,
    sizes: RangeInclusive<f32>,
    style: impl FnOnce(Panel) -> Panel,
    add: impl FnOnce(&mut Ui),
) {
    let id = ui.scope_id().with_salt(IdSalt::new(name));
    let (before, most) = (PanelState::load(ui, id), *sizes.end());
    style(side(name).resizable(true)).size_range(sizes).show(ui, add);
    let Some((before, after)) = before.zip(PanelState::load(ui, id)) else { return };
    // Along the axis that was squeezed, the panel is now as large as it may be.
    if (0..2).any(|axis| before.size()[axis] > most && (after.size()[axis] - most).abs() < 1.0) {
        ui.data_mut(|data| data.insert_persisted(id, before));
    }
}

/// Lays out something that fills its space as if that were at least `least`, and scrolls if not.
pub fn with_least_room(ui: &mut Ui, least: Vec2, add: impl FnOnce(&mut Ui)) {
    let room = ui.available_size();
    let area = ScrollArea::new([room.x < least.x, room.y < least.y]).auto_shrink(false);
    area.show(ui, |ui| {
        ui.set_max_size(room.max(least));
        add(ui);
    });
}

/// The strip of controls above a canvas or a grid.
pub fn toolbar(ui: &mut Ui, title: &str, add: impl FnOnce(&mut Ui)) {
    Frame::new().inner_margin(Margin::symmetric(16, 8)).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.heading(title);
            ui.add_space(6.0);
            add(ui);
        });
    });
}
