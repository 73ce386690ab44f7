//! One undo history of whole worlds. Snapshots share what did not change, so they are cheap.

use std::sync::Arc;

use egui::{Event, Id, Key};
use greenroom_engine::World;

use super::stable_ids::{NewName, StableIds};
use crate::task::drop_in_background;

const MAX_STEPS: usize = 10_000;
/// A pause in typing of this many seconds starts a new step.
const TYPING_PAUSE: f64 = 2.0;

/// Continuous input on one control, whose edits merge into one undo step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Drag(Id),
    Typing { field: Id, time: f64 },
}

impl Gesture {
    /// What the author is doing in this frame.
    pub fn current(ctx: &egui::Context) -> Option<Self> {
        if let Some(id) = ctx.dragged_id().or(ctx.drag_stopped_id()) {
            return Some(Self::Drag(id));
        }
        let field = ctx.memory(|memory| memory.focused())?;
        let in_text = ctx.text_edit_focused();
        let types = |event: &Event| match event {
            Event::Text(_) | Event::Ime(_) => in_text,
            Event::Key { key, pressed: true, .. } => match key {
                Key::Backspace | Key::Delete | Key::Enter => in_text,
                Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown => true,
                _ => false,
            },
            _ => false,
        };
        ctx.input(|input| {
            input.events.iter().any(types).then_some(Self::Typing { field, time: input.time })
        })
    }

    fn continues(self, earlier: Self) -> bool {
        match (earlier, self) {
            (Self::Typing { field: before, time: then }, Self::Typing { field, time }) => {
                field == before && time - then < TYPING_PAUSE
            }
            _ => self == earlier,
        }
    }
}

/// A snapshot of the world, with its ids.
#[derive(Clone)]
pub(crate) struct WorldState {
    pub world: Arc<World>,
    ids: StableIds,
}

impl WorldState {
    pub fn followed_by(&self, world: Arc<World>, new_name: NewName) -> Self {
        Self { ids: self.ids.after(&self.world, &world, new_name), world }
    }
}

struct UndoStep {
    name: String,
    state: WorldState,
}

pub struct History {
    /// The world as it was opened, then as each step left it.
    steps: Vec<UndoStep>,
    position: usize,
    gesture: Option<Gesture>,
    /// The gesture that made the latest step, while it may still add to it.
    unfinished: Option<Gesture>,
    /// Whether the rest of this frame's edits belong to the latest step.
    held_open: bool,
}

impl History {
    pub fn new(world: Arc<World>) -> Self {
        let state = WorldState { world, ids: StableIds::fresh() };
        let steps = vec![UndoStep { name: "Open".into(), state }];
        Self { steps, position: 0, gesture: None, unfinished: None, held_open: false }
    }

    pub(crate) fn state(&self) -> &WorldState {
        &self.steps[self.position].state
    }

    pub fn world(&self) -> &Arc<World> {
        &self.state().world
    }

    pub fn ids(&self) -> &StableIds {
        &self.state().ids
    }

    /// How many steps are done. Those after them have been undone.
    pub fn position(&self) -> usize {
        self.position
    }

    /// The name of the step that led to each position.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> + DoubleEndedIterator {
        self.steps.iter().map(|step| &*step.name)
    }

    /// Every state that undo or redo can reach.
    pub(crate) fn worlds(&self) -> impl Iterator<Item = &Arc<World>> {
        self.steps.iter().map(|step| &step.state.world)
    }

    pub fn undo_name(&self) -> Option<&str> {
        self.names().nth(self.position).filter(|_| self.position > 0)
    }

    pub fn redo_name(&self) -> Option<&str> {
        self.names().nth(self.position + 1)
    }

    pub(crate) fn set_gesture(&mut self, gesture: Option<Gesture>) {
        if matches!(self.unfinished, Some(Gesture::Drag(_))) && gesture != self.unfinished {
            self.finish_step();
        }
        self.gesture = gesture;
        self.held_open = false;
    }

    pub(crate) fn hold_step_open(&mut self) {
        self.held_open = true;
    }

    pub(crate) fn finish_step(&mut self) {
        (self.unfinished, self.held_open) = (None, false);
    }

    pub(crate) fn record(&mut self, name: String, state: WorldState) {
        let continues = self.gesture.zip(self.unfinished).is_some_and(|(a, b)| a.continues(b));
        let merges = self.held_open || (continues && self.undo_name() == Some(&name));
        let undone = self.steps.split_off(self.position + 1);
        if !undone.is_empty() {
            drop_in_background(undone);
        }
        self.steps.truncate(self.position + usize::from(!merges));
        self.steps.push(UndoStep { name, state });
        self.steps.drain(..self.steps.len().saturating_sub(MAX_STEPS));
        self.position = self.steps.len() - 1;
        self.unfinished = self.gesture;
    }

    pub(crate) fn go_to(&mut self, position: usize) {
        self.position = position.min(self.steps.len() - 1);
        self.finish_step();
    }
}
