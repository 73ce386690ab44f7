//! Input that arrives while the editor is busy, kept to be played back in order.

use std::collections::VecDeque;

use egui::{Event, Key, RawInput, ViewportId};

/// How many frames a key or a click may take to move the focus, as when it opens a form.
const FRAMES_TO_SETTLE: u8 = 4;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Gate {
    #[default]
    Open,
    /// The busy indicator is not showing yet, so all input is queued.
    Holding,
    /// The indicator is showing. Keys are queued, but clicks are dropped, as their targets may
    /// move.
    HoldingKeys,
}

/// Sets how the next frame's input is handled.
pub fn set_gate(ctx: &egui::Context, gate: Gate) {
    let plugin = ctx.plugin_or_default::<HeldInput>();
    let has_backlog = {
        let mut held = plugin.lock();
        held.gate = gate;
        !held.events.is_empty()
    };
    if has_backlog && gate == Gate::Open {
        ctx.request_repaint();
    }
}

/// Queues the next frame's input, for a control that has yet to act on the last key.
pub fn hold_next_frame(ctx: &egui::Context) {
    let plugin = ctx.plugin_or_default::<HeldInput>();
    plugin.lock().holds_next_frame = true;
}

#[derive(Default)]
struct HeldInput {
    gate: Gate,
    holds_next_frame: bool,
    events: VecDeque<Event>,
    /// How many frames must pass before more is played back.
    pause: u8,
}

impl egui::Plugin for HeldInput {
    fn debug_name(&self) -> &'static str {
        "held input"
    }

    fn input_hook(&mut self, _: &egui::Context, input: &mut RawInput) {
        if input.viewport_id != ViewportId::ROOT {
            return;
        }
        let is_open = !std::mem::take(&mut self.holds_next_frame) && self.gate == Gate::Open;
        if is_open && self.events.is_empty() {
            return;
        }
        let counts = |event: &Event| self.gate != Gate::HoldingKeys || !is_pointer_action(event);
        self.events.extend(input.events.drain(..).filter(counts));
        if is_open {
            input.events = self.next_batch();
        }
    }
}

impl HeldInput {
    /// egui moves the focus once a frame, before any field sees its text. So an event that may move
    /// it gets a frame of its own.
    fn next_batch(&mut self) -> Vec<Event> {
        if self.pause > 0 {
            self.pause -= 1;
            return Vec::new();
        }
        let count = self.events.iter().position(may_move_focus).unwrap_or(self.events.len());
        self.pause = if count == 0 && self.events.len() > 1 { FRAMES_TO_SETTLE } else { 0 };
        self.events.drain(..count.max(1)).collect()
    }
}

/// A release is let through, or its button would seem to stay down.
fn is_pointer_action(event: &Event) -> bool {
    matches!(
        event,
        Event::PointerButton { pressed: true, .. }
            | Event::MouseWheel { .. }
            | Event::Zoom(_)
            | Event::Touch { .. }
    )
}

fn may_move_focus(event: &Event) -> bool {
    match *event {
        Event::Key { key, pressed: true, modifiers, .. } => {
            let is_character = key.name().len() == 1;
            let types = is_character || matches!(key, Key::Space | Key::Backspace);
            !types || modifiers.command || modifiers.alt
        }
        Event::PointerButton { pressed: false, .. } => true,
        _ => false,
    }
}
