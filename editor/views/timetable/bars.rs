//! Drawing one lane's appointments, and noticing what is done to them.

use egui::emath::GuiRounding;
use egui::{
    Color32, CursorIcon, FontId, Key, Mesh, Rangef, Rect, Response, Role, Sense, Stroke,
    StrokeKind, Ui, WidgetInfo, pos2, vec2,
};
use greenroom_engine::Program;
use greenroom_engine::ids::StageId;
use greenroom_engine::world::{Field, ItemKind};

use super::LEVEL_HEIGHT;
use super::axis::Axis;
use super::gesture::{ChartPoint, Gesture, Grip};
use super::lanes::{Bar, Lane};
use crate::context::command::item_menu;
use crate::ui::Theme;
use crate::ui::camera::arrows;
use crate::ui::theme::{SMALL_SIZE, Tint, tone_of};
use crate::ui::widgets::{fitted, paint_galley};
use crate::{Command, Cx};

/// A bar is drawn at least this wide, so that it can be picked up.
const MIN_WIDTH: f32 = 7.0;
/// This much of each end stretches it.
const HANDLE: f32 = 5.0;
/// A label needs this much space.
const MIN_LABEL_WIDTH: f32 = 26.0;
/// In a lane with more bars in view than this, they are only painted.
const MAX_CONTROLS: usize = 60;

/// The colours of each Stage, starting with Nowhere. They are slow to work out for every bar.
pub(super) fn tints(theme: &Theme, program: &Program) -> Vec<Tint> {
    let stages = (0..program.world().stages.len()).map(|index| theme.nth_stage(index));
    [theme.neutral].into_iter().chain(stages).collect()
}

/// Plain rectangles, painted as one shape. A month's chart has tens of thousands.
pub(super) struct RectBatch {
    mesh: Mesh,
    pixels_per_point: f32,
}

impl RectBatch {
    pub fn paint(ui: &Ui, add: impl FnOnce(&mut Self)) {
        let mut batch = Self { mesh: Mesh::default(), pixels_per_point: ui.pixels_per_point() };
        add(&mut batch);
        ui.painter().add(batch.mesh);
    }

    pub fn add(&mut self, rect: Rect, colour: Color32) {
        self.mesh.add_colored_rect(rect.round_to_pixels(self.pixels_per_point), colour);
    }
}

pub(super) struct LaneBars<'a> {
    pub program: &'a Program,
    pub tints: &'a [Tint],
    pub lane: &'a Lane,
    pub position: usize,
    pub axis: Axis,
    /// The lane's first level.
    pub rect: Rect,
}

/// What was done to a bar.
pub(super) enum BarAction {
    /// A drag began.
    Grabbed(Grip),
    /// The arrow keys moved or stretched it.
    Nudged(Gesture),
}

impl LaneBars<'_> {
    pub fn show(&self, ui: &Ui, cx: &mut Cx) -> Option<BarAction> {
        let (axis, bars) = (self.axis, self.lane.bars_between(self.axis.limits()));
        let rect_of = |bar: Bar, min_width: f32| {
            let (left, right) = (axis.x(bar.at), axis.x(bar.until));
            Rect::from_x_y_ranges(left..=right.max(left + min_width), self.rect.y_range())
                .translate(vec2(0.0, bar.level as f32 * LEVEL_HEIGHT))
        };
        if bars.len() > MAX_CONTROLS {
            let mut painted_to = vec![f32::MIN; self.lane.levels];
            RectBatch::paint(ui, |batch| {
                for bar in bars {
                    let rect = rect_of(bar, 2.0);
                    if rect.left() >= painted_to[bar.level] {
                        batch.add(rect, self.tint(bar).fill);
                        painted_to[bar.level] = rect.right();
                    }
                }
            });
            return None;
        }
        let mut action = None;
        for (index, &bar) in bars.iter().enumerate() {
            let rect = rect_of(bar, MIN_WIDTH);
            let next = bars[index + 1..].iter().find(|next| next.level == bar.level);
            let next = next.map_or(self.rect.right(), |next| axis.x(next.at));
            self.paint(ui, cx, bar, rect, next.min(self.rect.right()));
            action = self.interact(ui, cx, bar, rect).or(action);
        }
        action
    }

    fn tint(&self, bar: Bar) -> Tint {
        self.tints[bar.stage.unwrap_or(StageId::NOWHERE).index()]
    }

    /// "deck: push"
    fn label(&self, bar: Bar) -> String {
        let row = &self.program.world().timetable[bar.row];
        let stage = bar
            .stage
            .map_or_else(|| row.stage.replace("me.", "own ").into(), |it| self.program.name(it));
        let parts = [&*stage, row.verb.as_deref().unwrap_or_default()];
        let plain = parts.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(": ");
        let label = if row.name.is_empty() { plain } else { row.name.clone() };
        if row.only_if.is_empty() { label } else { label + "?" }
    }

    /// The label stops at `limit`, where the next bar begins. That of a short bar runs on after it.
    fn paint(&self, ui: &Ui, cx: &Cx, bar: Bar, rect: Rect, limit: f32) {
        let (item, theme) = (ItemKind::Appointment.at(bar.row), cx.theme);
        let (place, tint) = (item.field(Field::Name), self.tint(bar));
        let problem =
            cx.document.problems_within(place).map(|(_, worst)| theme.tone(tone_of(worst)).text);
        let outline = match (cx.navigation.item() == Some(item), problem) {
            (true, _) => Stroke::new(2.0, problem.unwrap_or(theme.text)),
            (false, Some(colour)) => Stroke::new(1.5, colour),
            (false, None) => Stroke::new(1.0, tint.text.gamma_multiply(0.35)),
        };
        ui.painter().rect(rect, 4, tint.fill, outline, StrokeKind::Inside);
        let inside =
            Rangef::new(rect.left().max(self.rect.left()), rect.right().min(limit)).shrink(5.0);
        let after = Rangef::new(rect.right() + 4.0, limit - 3.0);
        if inside.span().max(after.span()) < MIN_LABEL_WIDTH {
            return;
        }
        // One that is always kept is left plain, so that the others stand out.
        let share = cx.marks.share_at(place).filter(|&share| share != "100%");
        let share = share.map(|share| format!("{share} kept: ")).unwrap_or_default();
        let (text, font) = (share + &self.label(bar), FontId::proportional(SMALL_SIZE));
        let width = fitted(ui, &text, font.clone(), 400.0).size().x;
        let room = if inside.span() >= width.min(after.span()) { inside } else { after };
        if room.span() >= MIN_LABEL_WIDTH {
            let galley =
                fitted(ui, &text, font, if width <= room.span() { 400.0 } else { room.span() });
            let start = pos2(room.min, rect.center().y);
            paint_galley(ui, start, egui::Align2::LEFT_CENTER, galley, tint.text);
        }
    }

    fn describe(&self, bar: Bar) -> String {
        let (from, to) = (self.axis.clock.word(bar.at), self.axis.clock.time_at(bar.until));
        format!("{}, {from} to {to}, {}", self.lane.name, self.label(bar))
    }

    fn interact(&self, ui: &Ui, cx: &mut Cx, bar: Bar, rect: Rect) -> Option<BarAction> {
        let item = ItemKind::Appointment.at(bar.row);
        let repeat = self.lane.bars.iter().find(|it| it.row == bar.row).map(|it| bar.at - it.at);
        let id = ui.make_persistent_id((cx.document.ids().item(item), self.lane.owner, repeat));
        let response = ui.interact(rect.expand2(vec2(2.0, 0.0)), id, Sense::click_and_drag());
        let is_selected = cx.navigation.item() == Some(item);
        response.widget_info(|| {
            WidgetInfo::selected(Role::Button, true, is_selected, self.describe(bar))
        });
        let is_in_use = response.contains_pointer() || response.clicked() || response.dragged();
        if !(is_in_use || is_selected || response.has_focus()) {
            return None;
        }
        let handle = HANDLE.min(rect.width() / 4.0);
        let grip_at = |x: f32| match x {
            _ if x >= rect.right() - handle => Grip::End(bar),
            _ if x <= rect.left() + handle && rect.width() > 3.0 * HANDLE => Grip::Start(bar),
            _ => Grip::Whole(bar),
        };
        match response.hover_pos().map(|pointer| grip_at(pointer.x)) {
            Some(Grip::Whole(_)) => ui.set_cursor_icon(CursorIcon::Grab),
            Some(_) => ui.set_cursor_icon(CursorIcon::ResizeHorizontal),
            None => {}
        }
        let is_picked =
            response.clicked() || response.secondary_clicked() || response.drag_started();
        if is_picked {
            response.request_focus();
        }
        if is_picked || response.gained_focus() {
            cx.navigation.open(item);
        }
        response.context_menu(|ui| item_menu(ui, cx));
        let response = response.on_hover_ui(|ui| {
            ui.label(self.describe(bar));
            cx.marks.at(item.field(Field::Name)).for_each(|mark| drop(ui.weak(&mark.text)));
        });
        let pressed = ui.input(|input| input.pointer.press_origin());
        match pressed.filter(|_| response.drag_started()) {
            Some(pressed) => Some(BarAction::Grabbed(grip_at(pressed.x))),
            None => self.keys(ui, cx, bar, &response),
        }
    }

    fn keys(&self, ui: &Ui, cx: &mut Cx, bar: Bar, response: &Response) -> Option<BarAction> {
        if response.has_focus() && ui.input(|input| input.key_pressed(Key::Delete)) {
            cx.send(Command::Delete);
        }
        let minutes = arrows(ui, response).x as i32 * self.axis.snap_step();
        let (grip, minute) = match ui.input(|input| input.modifiers.shift) {
            true => (Grip::End(bar), bar.until),
            false => (Grip::Whole(bar), bar.at),
        };
        let [from, to] =
            [minute, minute + minutes].map(|minute| ChartPoint { lane: self.position, minute });
        (minutes != 0).then_some(BarAction::Nudged(Gesture { grip, from, to }))
    }
}
