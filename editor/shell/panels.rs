//! How the window is divided.

use egui::{CentralPanel, Frame, Margin, Panel, ScrollArea, Ui};
use greenroom_engine::world::ItemKind;

use super::{Editor, Views, files, menu_bar, rail, status_bar};
use crate::Cx;
use crate::context::{View, ViewLocation, items};
use crate::ui::widgets::{self, resizable_panel};
use crate::views::{Page, forms};

/// In a window narrower than this, the side panel covers the form instead of standing beside it.
const ROOM_FOR_ALL: f32 = 1120.0;
/// The least space that dragging a panel's edge leaves for the middle.
const MIN_FORM_WIDTH: f32 = 600.0;
/// In less space than this, a view scrolls as a whole.
const MIN_PAGE_SIZE: egui::Vec2 = egui::vec2(270.0, 320.0);
/// Longer lines are hard to follow.
const MAX_FORM_WIDTH: f32 = 1000.0;

fn is_narrow(ctx: &egui::Context) -> bool {
    ctx.content_rect().width() < ROOM_FOR_ALL
}

pub(super) fn toggle_side_panel(cx: &mut Cx) {
    let navigation = &mut cx.navigation;
    *if is_narrow(&cx.egui) || navigation.view().takes_the_room() {
        &mut navigation.side_in_front
    } else {
        &mut navigation.side_open
    } ^= true;
}

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    let Editor { cx, views, guide, manual, player, .. } = editor;
    let narrow = is_narrow(ui);
    let chrome = Frame::new().fill(cx.theme.chrome);
    let page = Frame::new().fill(cx.theme.page);
    Panel::top("menu bar")
        .frame(chrome.inner_margin(Margin::symmetric(8, 4)))
        .show(ui, |ui| menu_bar::show(ui, cx, player));
    files::banner(ui, cx);
    let hint = cx.status.hint.take();
    Panel::bottom("status bar")
        .frame(chrome.inner_margin(Margin::symmetric(12, 1)))
        .show(ui, |ui| status_bar::show(ui, cx, hint.as_deref()));
    guide.bar(ui, cx, manual);
    Panel::left("rail")
        .frame(chrome)
        .resizable(false)
        .exact_size(if narrow { 44.0 } else { 76.0 })
        .show(ui, |ui| rail::show(ui, cx, narrow));

    let side_frame = page.inner_margin(Margin { left: 14, right: 12, top: 4, bottom: 4 });
    if narrow && cx.navigation.side_in_front {
        CentralPanel::default().frame(side_frame).show(ui, |ui| side_panel(ui, cx, views));
        return;
    }
    let view = cx.navigation.view();
    let is_page_over_form = views.pages.contains_key(&view) && !view.kinds().is_empty();
    if !view.takes_the_room()
        && view.on_rail().kinds().iter().any(|kind| *kind != ItemKind::World)
        && !is_page_over_form
    {
        let (name, width) = if narrow { ("narrow list", 160.0) } else { ("list", 196.0) };
        let widths = 140.0..=(ui.available_width() / 3.0).clamp(140.0, 360.0);
        let style = |list: Panel| list.default_size(width).frame(page.inner_margin(8));
        resizable_panel(ui, Panel::left, name, widths, style, |ui| views.list.ui(ui, cx));
    }
    let is_side_shown =
        if view.takes_the_room() { cx.navigation.side_in_front } else { cx.navigation.side_open };
    if !narrow && is_side_shown {
        let widths = 300.0..=(ui.available_width() - MIN_FORM_WIDTH).max(360.0);
        let width = ui.content_rect().width() * 0.31;
        let style = |side: Panel| side.default_size(width).frame(side_frame);
        resizable_panel(ui, Panel::right, "side", widths, style, |ui| side_panel(ui, cx, views));
    }
    CentralPanel::default().frame(page).show(ui, |ui| match views.pages.get_mut(&view) {
        Some(page) if is_page_over_form => page_over_form(ui, cx, view, &mut **page),
        Some(page) => page_ui(ui, cx, view, &mut **page),
        None => form(ui, cx, view),
    });
    if cx.status.hint != hint {
        ui.request_repaint();
    }
}

fn page_ui(ui: &mut Ui, cx: &mut Cx, view: View, page: &mut dyn Page) {
    ui.push_id((view, cx.document.identity()), |ui| {
        widgets::with_least_room(ui, MIN_PAGE_SIZE, |ui| page.ui(ui, cx));
    });
}

fn page_over_form(ui: &mut Ui, cx: &mut Cx, view: View, page: &mut dyn Page) {
    let room = ui.available_height();
    let style = |panel: Panel| panel.default_size(room * 0.54).frame(Frame::new());
    let heights = 120.0..=(room - 80.0).max(120.0);
    resizable_panel(ui, Panel::top, "page over form", heights, style, |ui| {
        ui.push_id((view, cx.document.identity()), |ui| page.ui(ui, cx));
    });
    form(ui, cx, view);
}

fn form(ui: &mut Ui, cx: &mut Cx, view: View) {
    let Some(item) = cx.navigation.item() else {
        let Some(&kind) = view.kinds().first() else { return };
        let things = if view == View::Timetable { "appointments" } else { view.title() };
        let title = format!("No {things} yet");
        return widgets::empty_state(ui, view.icon(), &title, items::explain(kind), |ui| {
            if widgets::primary_button(ui, &format!("Add the first {}", kind.label())).clicked() {
                cx.later(move |cx| items::add(cx, kind));
            }
        });
    };
    let id = cx.document.ids().item(item).with("form");
    let area = ScrollArea::new([ui.available_width() < MIN_PAGE_SIZE.x + 40.0, true]);
    area.id_salt(id).auto_shrink(false).show(ui, |ui| {
        let margin = Margin { left: 20, right: 20, top: 6, bottom: 40 };
        Frame::new().inner_margin(margin).show(ui, |ui| {
            ui.set_max_width(ui.available_width().clamp(MIN_PAGE_SIZE.x, MAX_FORM_WIDTH));
            ui.scope_builder(egui::UiBuilder::new().scope_id(id), |ui| {
                forms::show(ui, cx, item);
                crate::ui::focus::keep_in_view(ui);
            });
        });
    });
}

fn side_panel(ui: &mut Ui, cx: &mut Cx, views: &mut Views) {
    let tabs = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(16.0, 0.0);
        for tab in View::located(ViewLocation::Side) {
            if widgets::tab(ui, cx.navigation.tab == tab, tab.title()).clicked() {
                cx.navigation.show(tab);
            }
            if let Some(alerts @ 1..) = views.pages.get(&tab).map(|page| page.alerts()) {
                ui.add_space(-12.0);
                widgets::chip(ui, &alerts.to_string(), cx.theme.bad);
            }
        }
    });
    ui.painter().hline(ui.max_rect().x_range(), tabs.response.rect.bottom(), cx.theme.outline());
    ui.add_space(4.0);
    let tab = cx.navigation.tab;
    if let Some(page) = views.pages.get_mut(&tab) {
        page_ui(ui, cx, tab, &mut **page);
    }
    ui.take_available_space();
}
