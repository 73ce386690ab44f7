//! Keyboard focus: its outline, scrolling to it, and remembering where it was.

use egui::text::{CCursor, CCursorRange};
use egui::{Context, Event, Id, Key, Painter, Response, StrokeKind, TextEdit};

use super::theme::{RADIUS, Theme};

/// Focuses a control in the next frame. In this one, the click being handled would take the focus away.
pub fn request_next_frame(ctx: &Context, control: Id) {
    ctx.data_mut(|data| data.insert_temp(Id::NULL, NextFocus(Some(control))));
    ctx.request_repaint();
}

/// Selects all that a text field holds.
pub fn select_all(ctx: &Context, field: Id, text: &str) {
    let mut state = TextEdit::load_state(ctx, field).unwrap_or_default();
    let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
    state.cursor.set_char_range(Some(all));
    state.store(ctx, field);
}

/// The control that has the focus.
pub fn focused(ctx: &Context) -> Option<Response> {
    ctx.read_response(ctx.memory(|memory| memory.focused())?)
}

#[derive(Clone, Default)]
struct NextFocus(Option<Id>);

/// The control that last had the focus, until the author clicks.
#[derive(Default)]
pub(crate) struct FocusMemory {
    last: Option<Id>,
    /// The author was typing, and has not pressed Enter or Escape since. Her field may have gone.
    was_typing: bool,
}

impl FocusMemory {
    /// Enter and Escape leave a field. Tab then goes on from it, and not from the top of the window.
    pub fn begin_frame(&mut self, ctx: &Context) {
        if let Some(NextFocus(Some(control))) = ctx.data_mut(|data| data.remove_temp(Id::NULL)) {
            ctx.memory_mut(|memory| memory.request_focus(control));
        }
        let pressed = |key| ctx.input(|input| input.key_pressed(key));
        if ctx.input(|input| input.pointer.any_pressed()) {
            *self = Self::default();
        }
        self.was_typing &= !pressed(Key::Enter) && !pressed(Key::Escape);
        let is_adrift =
            ctx.memory(|it| it.focused().or(it.top_modal_layer().map(|it| it.id)).is_none());
        if let Some(last) = self.last.filter(|_| is_adrift && pressed(Key::Tab))
            && ctx.read_response(last).is_some()
        {
            ctx.memory_mut(|memory| memory.request_focus(last));
        }
    }

    pub fn end_frame(&mut self, ctx: &Context) {
        if let Some(control) =
            focused(ctx).filter(|it| it.layer_id.order == egui::Order::Background)
        {
            (self.last, self.was_typing) = (Some(control.id), ctx.text_edit_focused());
        }
    }

    /// Whether Delete is meant for text, even in a field that a reload has just taken away.
    pub fn is_typing(&self, ctx: &Context) -> bool {
        ctx.text_edit_focused() || self.was_typing
    }

    /// The author has gone elsewhere by a command.
    pub fn stop_typing(&mut self) {
        self.was_typing = false;
    }
}

/// Outlines the focused control while the author is navigating by keyboard.
pub(crate) fn show(ctx: &Context, theme: &Theme) {
    let id = Id::unique("steering by keyboard");
    let latest = ctx.input(|input| {
        input.events.iter().rev().find_map(|event| match event {
            Event::Key {
                key: Key::Tab | Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight,
                ..
            } => Some(true),
            Event::PointerButton { .. } => Some(false),
            _ => None,
        })
    });
    let steering = latest.or(ctx.data(|data| data.get_temp(id))).unwrap_or(false);
    ctx.data_mut(|data| data.insert_temp(id, steering));
    if let Some(control) = focused(ctx).filter(|control| steering && control.rect.is_positive()) {
        let painter =
            Painter::new(ctx.clone(), control.layer_id, control.interact_rect.expand(2.0));
        painter.rect_stroke(control.rect, RADIUS, (2.0, theme.accent), StrokeKind::Middle);
    }
}

/// Scrolls to a control of this area that the keyboard has just moved to.
pub(crate) fn keep_in_view(ui: &egui::Ui) {
    let focused = ui.memory(|memory| memory.focused());
    let last = ui.data_mut(|data| {
        std::mem::replace(data.get_temp_mut_or_default(Id::unique("last focus")), focused)
    });
    let Some(control) = focused.filter(|_| focused != last).and_then(|id| ui.read_response(id))
    else {
        return;
    };
    let is_ours =
        control.layer_id == ui.layer_id() && ui.min_rect().contains(control.rect.center());
    if is_ours && !ui.clip_rect().contains_rect(control.rect) {
        ui.scroll_to_rect(control.rect, Some(egui::Align::Center));
    }
}
