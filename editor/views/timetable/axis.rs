//! The chart's time axis: which minutes are in view, and the ruler above the lanes.

use egui::{Align2, FontId, Rangef, Rect, Stroke, Ui, pos2};
use greenroom_engine::clock::{Clock, DAY, MAX_DAYS, Minute};

use crate::ui::Theme;
use crate::ui::theme::SMALL_SIZE;
use crate::ui::widgets::small_text;

/// The intervals between ticks, and between the times that a drag can give.
const STEPS: [Minute; 12] = [1, 5, 10, 15, 30, 60, 120, 360, DAY, 7 * DAY, 30 * DAY, 365 * DAY];
const MIN_TICK_GAP: f32 = 62.0;
const MIN_SNAP_GAP: f32 = 5.0;
/// The fewest and the most minutes that can be in view.
const LENGTHS: (f64, f64) = (20.0, 400.0 * DAY as f64);

/// The minutes in view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TimeWindow {
    pub from: f64,
    pub length: f64,
}

impl TimeWindow {
    /// Shows some minutes, with a margin.
    pub fn around(from: Minute, to: Minute) -> Self {
        let length = f64::from(to - from).clamp(LENGTHS.0, LENGTHS.1);
        Self { from: f64::from(from) - length * 0.05, length: length * 1.15 }
    }

    /// Zooms in by a factor, about the point at a share of the way across.
    pub fn zoom(&mut self, factor: f32, about: f32) {
        let length = (self.length / f64::from(factor)).clamp(LENGTHS.0, LENGTHS.1);
        self.from += (self.length - length) * f64::from(about);
        self.length = length;
    }

    pub fn pan(&mut self, share: f32) {
        let limit = f64::from((MAX_DAYS - 1) * DAY);
        self.from = (self.from - self.length * f64::from(share)).clamp(-limit, limit - self.length);
    }

    pub fn contains(self, minute: Minute) -> bool {
        (self.from..self.from + self.length).contains(&minute.into())
    }
}

/// Maps minutes to the screen.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub window: TimeWindow,
    pub across: Rangef,
    pub clock: Clock,
}

impl Axis {
    fn scale(self) -> f64 {
        f64::from(self.across.span().max(1.0)) / self.window.length
    }

    pub fn x(self, minute: Minute) -> f32 {
        self.across.min + ((f64::from(minute) - self.window.from) * self.scale()) as f32
    }

    pub fn minute(self, x: f32) -> Minute {
        (self.window.from + f64::from(x - self.across.min) / self.scale()).round() as Minute
    }

    /// The first and last minute in view.
    pub fn limits(self) -> (Minute, Minute) {
        (self.minute(self.across.min) - 1, self.minute(self.across.max) + 1)
    }

    fn step(self, least_gap: f32) -> Minute {
        let is_wide = |&step: &Minute| f64::from(step) * self.scale() >= least_gap.into();
        STEPS.into_iter().find(is_wide).unwrap_or(STEPS[STEPS.len() - 1])
    }

    /// The latest round time, at or before a minute.
    fn floor(self, minute: Minute, step: Minute) -> Minute {
        minute - (minute + self.clock.time_at(0).minutes()).rem_euclid(step)
    }

    /// The minutes by which a drag or an arrow key moves things.
    pub fn snap_step(self) -> Minute {
        self.step(MIN_SNAP_GAP).min(60)
    }

    /// The round time that is nearest to a point.
    pub fn snap(self, x: f32) -> Minute {
        let step = self.snap_step();
        self.floor(self.minute(x) + step / 2, step)
    }

    fn ticks(self) -> impl Iterator<Item = Minute> {
        let (step, (first, last)) = (self.step(MIN_TICK_GAP), self.limits());
        (self.floor(first, step)..=last).step_by(step as usize)
    }

    pub fn paint_ruler(self, ui: &Ui, theme: &Theme, rect: Rect) {
        let (painter, font) = (ui.painter_at(rect), FontId::proportional(SMALL_SIZE));
        for minute in self.ticks().filter(|&minute| self.x(minute) >= self.across.min) {
            let (time, day) = (self.clock.time_at(minute), self.clock.day_at(minute));
            let text = match time.minutes() {
                0 if self.window.length <= 2.0 * f64::from(DAY) => "midnight".into(),
                0 if day == 0 => "first day".into(),
                0 => format!("{day:+} {}", if day.abs() == 1 { "day" } else { "days" }),
                _ => time.to_string().replace(":00", ""),
            };
            let at = pos2(self.x(minute), rect.center().y);
            painter.text(at, Align2::CENTER_CENTER, text, font.clone(), theme.weak);
        }
    }

    /// The lines under the ticks, and the shade over the past.
    pub fn paint_grid(self, ui: &Ui, theme: &Theme, down: Rangef) {
        let painter = ui.painter();
        let past = Rect::from_x_y_ranges(self.across.min..=self.x(0).min(self.across.max), down);
        if past.is_positive() {
            painter.rect_filled(past, 0, theme.button.gamma_multiply(0.55));
            painter.vline(self.x(0), down, Stroke::new(1.0, theme.weak));
            if past.width() > MIN_TICK_GAP * 2.0 {
                let corner = pos2(past.right() - 5.0, down.min + 35.0);
                small_text(ui, corner, Align2::RIGHT_BOTTOM, "before the story", theme.weak);
            }
        }
        for minute in self.ticks() {
            painter.vline(self.x(minute), down, Stroke::new(1.0, theme.border.gamma_multiply(0.6)));
        }
    }
}
