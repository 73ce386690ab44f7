//! The main column: the title, the story and the ending.

use egui::{Align, Frame, Layout, Rect, ScrollArea, Ui, UiBuilder, vec2};
use greenroom_engine::player::{Cover, EndingView, Surroundings, View};
use greenroom_engine::world::Label;

use super::cards::CardRenderer;
use super::saves::Notice;
use super::{PlayerState, UiAction, endings, menu};
use crate::ui::story_style::StoryStyle;
use crate::ui::widgets;

const MAX_TEXT_WIDTH: f32 = 600.0;
const MARGIN: f32 = 28.0;
const PICTURE_HEIGHT: f32 = 300.0;
const BODY: f32 = 18.0;

/// What to bring into view.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ScrollTarget {
    Title,
    Unread,
    Menu,
}

pub(super) fn show(
    ui: &mut Ui,
    PlayerState { cover, view, endings_found, .. }: &PlayerState,
    notices: &[Notice],
    cards: &CardRenderer,
    strip: Option<&Surroundings>,
    target: Option<ScrollTarget>,
    filter: &mut String,
) -> Option<UiAction> {
    let mut ui_action = None;
    if !notices.is_empty() {
        Frame::new().fill(StoryStyle::of(ui).wash).inner_margin(10).show(ui, |ui| {
            ui.take_available_width();
            ui_action = notices.iter().filter_map(|it| notice(ui, cover, it)).last();
        });
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let (room, width) =
            (ui.max_rect(), (ui.available_width() - 2.0 * MARGIN).clamp(60.0, MAX_TEXT_WIDTH));
        let column = Rect::from_center_size(room.center(), vec2(width, room.height()));
        ui.scope_builder(UiBuilder::new().max_rect(column), |ui| {
            let top = ui.cursor().top();
            title(ui, cards, cover);
            let unread = story(ui, cards, view, target.is_some());
            let choices = ui.cursor().top();
            if let Some(scene) = strip {
                ui.add_space(16.0);
                ui_action = ui_action.take().or(cards.strip(ui, cover, scene));
            }
            ui.add_space(18.0);
            let action = view.menu.as_ref().and_then(|it| menu::show(ui, cover, it, filter));
            ui_action = ui_action.take().or(action.map(UiAction::Act));
            if let Some(reached) = &view.ending {
                ui_action = ui_action.take().or(ending(ui, cards, cover, reached));
                endings::show(ui, cover, endings_found);
            }
            // Scroll towards the menu, but not past the start of the unread text.
            let start = target.map(|target| match target {
                ScrollTarget::Title => top,
                ScrollTarget::Unread => unread.unwrap_or(choices),
                ScrollTarget::Menu => choices,
            });
            if let Some(start) = start.map(|start| start - MARGIN) {
                let end = (ui.cursor().top() + MARGIN).min(start + ui.clip_rect().height());
                ui.scroll_to_rect(Rect::from_x_y_ranges(column.x_range(), start..=end), None);
            }
            credits(ui, cover);
        });
    });
    ui_action
}

fn notice(ui: &mut Ui, cover: &Cover, notice: &Notice) -> Option<UiAction> {
    let row = ui.horizontal_wrapped(|ui| {
        ui.add(egui::Label::new(&notice.text).selectable(true));
        notice.kept_save.as_ref().filter(|_| ui.link(cover.label(Label::SaveCopy)).clicked())
    });
    row.inner.map(|save| UiAction::Copy(Some(save.clone())))
}

fn ornament(ui: &mut Ui) {
    let rect = ui.allocate_space(vec2(64.0, 44.0)).1;
    ui.painter().hline(rect.x_range(), rect.center().y, (1.0, StoryStyle::of(ui).accent));
}

fn title(ui: &mut Ui, cards: &CardRenderer, cover: &Cover) {
    let style = StoryStyle::of(ui);
    ui.add_space(48.0);
    ui.with_layout(Layout::top_down(style.align), |ui| {
        cards.picture(ui, &cover.picture, &cover.title, PICTURE_HEIGHT);
        style.text(44.0, style.title).label(ui, &cover.title);
        if let Some(byline) = &cover.byline {
            ui.label(widgets::caption(byline));
        }
        ui.add_space(10.0);
        style.text(16.5, style.read).italic().paragraphs(ui, &cover.blurb);
        if let Some(playing) = &cover.playing {
            style.text(16.5, style.accent).label(ui, playing);
        }
        ornament(ui);
    });
}

/// Returns the y position of the first unread text.
fn story(ui: &mut Ui, cards: &CardRenderer, view: &View, is_changed: bool) -> Option<f32> {
    let (style, mut unread) = (StoryStyle::of(ui), None);
    for (position, block) in view.story.iter().enumerate() {
        let is_new = block.turn == view.turn;
        if is_new && unread.is_none() {
            ui.add_space(if position > 0 { 12.0 } else { 0.0 });
            unread = Some(ui.cursor().top());
        }
        widgets::virtualized(ui, ui.make_persistent_id(position), is_changed && is_new, |ui| {
            if let Some(heading) = &block.heading {
                ui.add_space(18.0);
                ui.with_layout(Layout::top_down(style.align), |ui| {
                    ui.label(widgets::caption(heading))
                });
                ui.add_space(8.0);
            }
            if let Some(time) = &block.time {
                style.text(12.5, style.faint).label(ui, time);
            }
            if block.picture.is_some() {
                ui.vertical_centered(|ui| cards.picture(ui, &block.picture, "", PICTURE_HEIGHT));
            }
            let colour = if is_new { style.ink } else { style.read };
            style.text(BODY, colour).paragraphs(ui, &block.prose);
            ui.add_space(BODY / 2.0);
        });
    }
    unread
}

fn ending(
    ui: &mut Ui,
    cards: &CardRenderer,
    cover: &Cover,
    ending: &EndingView,
) -> Option<UiAction> {
    let style = StoryStyle::of(ui);
    let finale = ui.with_layout(Layout::top_down(Align::Center), |ui| {
        ornament(ui);
        cards.picture(ui, &ending.picture, "", PICTURE_HEIGHT);
        ui.label(widgets::caption(cover.label(Label::TheEnd)));
        if let Some(name) = &ending.name {
            style.text(30.0, style.ink).italic().label(ui, name);
        }
        if !ending.text.is_empty() {
            ui.add_space(12.0);
            ui.vertical(|ui| style.text(18.0, style.ink).paragraphs(ui, &ending.text));
        }
        ui.add_space(12.0);
        let restart = ui.button(cover.label(Label::Restart)).clicked().then_some(UiAction::Restart);
        restart.or(ui.button(cover.label(Label::KeepStory)).clicked().then_some(UiAction::KeepText))
    });
    finale.inner
}

fn credits(ui: &mut Ui, cover: &Cover) {
    let style = StoryStyle::of(ui);
    ui.add_space(48.0);
    if !cover.credits.is_empty() {
        ui.vertical_centered(|ui| {
            ui.label(widgets::caption(cover.label(Label::Credits)));
            style.text(14.5, style.faint).paragraphs(ui, &cover.credits);
        });
        ui.add_space(MARGIN);
    }
}
