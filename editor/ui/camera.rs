//! Panning and zooming a canvas.

use std::ops::RangeInclusive;

use egui::emath::TSTransform;
use egui::{Key, Pos2, Rect, Response, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use super::widgets;

const ZOOM_STEP: f32 = 1.3;
const KEY_STEP: f32 = 60.0;
/// A smaller canvas shows only part of its contents, which would otherwise overlap.
const MIN_ROOM: Vec2 = vec2(240.0, 152.0);

/// The visible part of a canvas. Until the author pans or zooms, it fits everything.
#[derive(Default)]
pub struct Camera {
    /// The centre, in canvas coordinates, and the zoom.
    target: Option<(Pos2, f32)>,
    last: Option<(Pos2, f32)>,
}

/// What a canvas holds, and how it may be shown.
pub struct Framing {
    pub bounds: Rect,
    /// Space to leave on the screen around the bounds.
    pub margin: Vec2,
    pub zoom: RangeInclusive<f32>,
    /// The greatest zoom that fitting everything in chooses.
    pub natural_zoom: f32,
}

impl Camera {
    pub fn fit(&mut self) {
        self.target = None;
    }

    /// Stops fitting to the contents, so that the canvas stays still during a drag.
    pub fn hold(&mut self) {
        self.target = self.last;
    }

    pub fn buttons(&mut self, ui: &mut Ui) {
        for (label, name, factor) in
            [("−", "Zoom out", 1.0 / ZOOM_STEP), ("+", "Zoom in", ZOOM_STEP)]
        {
            if ui.button(label).accessible_name(name).on_hover_text(name).clicked() {
                self.target = self.last.map(|(centre, zoom)| (centre, zoom * factor));
            }
        }
        if widgets::quiet_button(ui, "Fit").on_hover_text("Bring everything into sight").clicked() {
            self.fit();
        }
    }

    /// Fills the remaining space with a canvas, and returns the canvas-to-screen transform.
    pub fn show(&mut self, ui: &mut Ui, name: &str, framing: &Framing) -> (Response, TSTransform) {
        let size = ui.available_size().max(Vec2::splat(1.0));
        let (area, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
        let limit = |zoom: f32| zoom.clamp(*framing.zoom.start(), *framing.zoom.end());
        let room = (area.size() - 2.0 * framing.margin).max(MIN_ROOM);
        let fitting = (room / framing.bounds.size().max(Vec2::splat(0.01)))
            .min_elem()
            .min(framing.natural_zoom);
        let (mut centre, mut zoom) = self.target.unwrap_or((framing.bounds.center(), fitting));
        zoom = limit(zoom);

        let mut pan = response.drag_delta() - KEY_STEP * arrows(ui, &response);
        let mut factor = 1.0;
        if ui.rect_contains_pointer(area) {
            let (scroll, pinch) =
                ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta()));
            pan += scroll;
            factor = limit(zoom * pinch) / zoom;
        }
        if pan != Vec2::ZERO || factor != 1.0 {
            let pointer = ui.pointer_hover_pos().unwrap_or(area.center()) - area.center();
            centre += (pointer - pointer / factor - pan) / zoom;
            zoom *= factor;
            self.target = Some((centre, zoom));
        }
        self.last = Some((centre, zoom));
        (response, TSTransform::new(area.center().to_vec2() - centre.to_vec2() * zoom, zoom))
    }
}

/// A child `Ui` that paints only inside a canvas, on its background.
pub fn canvas_ui(ui: &mut Ui, area: Rect) -> Ui {
    let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(area));
    ui.shrink_clip_rect(area);
    ui.painter().rect_filled(area, 0, super::Theme::of(&ui).field);
    ui
}

/// The direction of the arrow keys while a control has the focus. They do not move the focus.
pub fn arrows(ui: &Ui, control: &Response) -> Vec2 {
    if !control.has_focus() {
        return Vec2::ZERO;
    }
    keep_arrows(ui, control);
    let presses = |key| ui.input(|input| input.num_presses(key)) as f32;
    vec2(
        presses(Key::ArrowRight) - presses(Key::ArrowLeft),
        presses(Key::ArrowDown) - presses(Key::ArrowUp),
    )
}

/// Stops the arrow keys from moving the focus away from a control.
pub fn keep_arrows(ui: &Ui, control: &Response) {
    let filter =
        egui::EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(control.id, filter));
}
