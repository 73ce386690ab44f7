//! Where the author is, where she has been, and the field that she is being taken to.

use std::collections::HashMap;

use egui::{Align, FocusDirection, Ui};
use greenroom_engine::World;
use greenroom_engine::world::{Field, Item, Place};

use crate::views::{Seat, View};

/// How many frames a jump looks for its field: one as things are, and more with folds opened.
const JUMP_FRAMES: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Location {
    view: View,
    item: Option<Item>,
}

#[derive(Clone, Copy)]
struct Jump {
    place: Place,
    takes_focus: bool,
    age: u8,
}

/// Moves take effect in the next frame, so the form being left can first finish its edit.
pub struct Navigation {
    trail: Vec<Location>,
    position: usize,
    shown: Location,
    last_item: HashMap<View, Item>,
    next_jump: Option<Jump>,
    jump: Option<Jump>,
    /// The side panel's tab, and whether the panel is open.
    pub(crate) tab: View,
    pub(crate) side_open: bool,
    /// In a narrow window the side panel covers the form, so it shows only when asked for.
    pub(crate) side_in_front: bool,
}

impl Default for Navigation {
    fn default() -> Self {
        let start = Location { view: View::Verbs, item: None };
        Self {
            trail: vec![start],
            position: 0,
            shown: start,
            last_item: HashMap::new(),
            next_jump: None,
            jump: None,
            tab: View::seated(Seat::Side).next().unwrap_or(View::Problems),
            side_open: true,
            side_in_front: false,
        }
    }
}

impl Navigation {
    /// The view in the middle of the window.
    pub fn view(&self) -> View {
        self.shown.view
    }

    /// The thing whose form is showing.
    pub fn item(&self) -> Option<Item> {
        self.shown.item
    }

    /// The thing that a view showed last.
    pub fn last_item(&self, view: View) -> Option<Item> {
        self.last_item.get(&view).copied()
    }

    /// Shows a view, in the middle or as the side panel's tab.
    pub fn show(&mut self, view: View) {
        if view.seat() == Seat::Side {
            (self.tab, self.side_open, self.side_in_front) = (view, true, true);
        } else {
            self.visit(Location { view, item: self.last_item(view) });
        }
    }

    /// Shows a thing's form.
    pub fn open(&mut self, item: Item) {
        self.visit(Location { view: View::listing(item.kind), item: Some(item) });
    }

    /// Shows a field, unfolding what hides it, and gives it the keyboard.
    pub fn go(&mut self, place: Place) {
        self.open(place.item);
        self.next_jump = Some(Jump { place, takes_focus: true, age: 0 });
    }

    /// Shows a field, and leaves the keyboard where it is.
    pub fn reveal(&mut self, place: Place) {
        self.open(place.item);
        self.next_jump = Some(Jump { place, takes_focus: false, age: 0 });
    }

    pub fn can_go_back(&self) -> bool {
        self.position > 0
    }

    pub fn can_go_forward(&self) -> bool {
        self.position + 1 < self.trail.len()
    }

    pub fn back(&mut self) {
        self.position -= usize::from(self.can_go_back());
    }

    pub fn forward(&mut self) {
        self.position += usize::from(self.can_go_forward());
    }

    /// Whether a jump is on its way into the Role or Option at a place, whose card must then open.
    pub fn is_entering(&self, card: Place) -> bool {
        self.jump.is_some_and(|Jump { place, .. }| {
            (place.item, place.role) == (card.item, card.role)
                && card.option.is_none_or(|option| place.option == Some(option))
        })
    }

    pub fn is_jumping(&self) -> bool {
        self.jump.is_some()
    }

    /// Whether a jump has missed its field in the form at a place, whose folds must then open.
    pub fn is_searching(&self, form: Place) -> bool {
        self.jump.is_some_and(|jump| jump.age > 0 && jump.place.with(form.field) == form)
    }

    /// Call just before drawing a field. If a jump is bound for it, it is scrolled to, and the next
    /// control drawn takes the keyboard. Says whether that happened.
    pub fn land(&mut self, ui: &Ui, place: Place) -> bool {
        let Some(jump) = self.jump.take_if(|jump| jump.place == place) else { return false };
        let is_title = place == place.item.field(Field::Name);
        let line = egui::Rect::from_min_size(ui.cursor().min, egui::vec2(1.0, 60.0));
        if is_title || !ui.clip_rect().contains_rect(line) {
            ui.scroll_to_rect(line, Some(Align::Center));
        }
        if jump.takes_focus {
            ui.memory_mut(|memory| {
                memory.stop_text_input();
                memory.move_focus(FocusDirection::Next);
            });
        }
        jump.takes_focus
    }

    /// Keeps the trail pointing at the same things after a list has changed.
    pub(crate) fn renumber(&mut self, new_item: impl Fn(Item) -> Item) {
        let visited = self.trail.iter_mut().filter_map(|location| location.item.as_mut());
        for item in visited.chain(self.last_item.values_mut()) {
            *item = new_item(*item);
        }
    }

    /// Starts afresh for another world, with the panels as they were.
    pub(crate) fn restart(&mut self) {
        *self = Self { tab: self.tab, side_open: self.side_open, ..Self::default() };
    }

    /// `is_blocked` is for the frame after a dialog closes, in which no control can take the focus.
    pub(crate) fn begin_frame(&mut self, world: &World, is_blocked: bool) {
        let location = &mut self.trail[self.position];
        let nearest =
            |Item { kind, index }| Some(kind.at(index.min(world.count(kind).checked_sub(1)?)));
        let first = || location.view.kinds().iter().find_map(|kind| nearest(kind.at(0)));
        location.item = location.item.and_then(nearest).or_else(first);
        self.shown = *location;
        self.last_item.extend(location.item.map(|item| (location.view, item)));
        let older = self.jump.map(|jump| Jump { age: jump.age + 1, ..jump });
        self.jump =
            self.next_jump.take_if(|_| !is_blocked).or(older.filter(|jump| jump.age < JUMP_FRAMES));
    }

    /// Whether another frame is needed to finish a move.
    pub(crate) fn is_moving(&self) -> bool {
        self.shown != self.trail[self.position] || self.next_jump.or(self.jump).is_some()
    }

    fn visit(&mut self, location: Location) {
        self.side_in_front = false;
        if self.trail[self.position] != location {
            self.position += 1;
            self.trail.truncate(self.position);
            self.trail.push(location);
        }
    }
}
