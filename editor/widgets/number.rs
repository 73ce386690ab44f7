//! Number fields. They take `0,5` as readily as `0.5`.

use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{DragValue, Response, Slider, SliderClamping, Stroke, Ui, Vec2, vec2};

use crate::theme::{CONTROL_HEIGHT, Theme};

/// A year of story time.
const MAX_MINUTES: u32 = 525_600;

/// A number as people type it, with a decimal point or comma and either kind of minus.
pub fn parse_number(text: &str) -> Option<f64> {
    let plain = text.trim().replace(',', ".").replace('−', "-");
    plain.parse().ok().filter(|number: &f64| number.is_finite())
}

/// In a field for whole numbers, `10,000` can only mean ten thousand.
fn parse_whole_number(text: &str) -> Option<f64> {
    let mut groups = text.trim().split([',', ' ']);
    let is_grouped = groups.next().is_some() && groups.all(|group| group.len() == 3);
    parse_number(&if is_grouped { text.replace([',', ' '], "") } else { text.into() })
}

/// A number to type or drag. A value outside the range is left alone until it is edited.
pub fn number<N: Numeric>(
    ui: &mut Ui,
    value: &mut N,
    range: RangeInclusive<N>,
    unit: &str,
) -> Response {
    let span = range.end().to_f64() - range.start().to_f64();
    let speed = if span <= 2.0 && !N::INTEGRAL { 0.005 } else { 0.2 };
    let field = typed_number(value).range(range).clamp_existing_to_range(false).speed(speed);
    add_field(ui, field.min_size(vec2(52.0, CONTROL_HEIGHT)).suffix(unit))
}

/// A number of any size within a sentence. Dragging moves a small one finely.
pub fn small_number(ui: &mut Ui, value: &mut f32, size: Vec2) -> Response {
    let speed = if value.abs() <= 1.0 { 0.005 } else { 0.05 };
    add_field(ui, typed_number(value).speed(speed).min_size(size))
}

fn typed_number<N: Numeric>(value: &mut N) -> DragValue<'_> {
    let format = |value: f64| ((value * 1e4).round() / 1e4).to_string();
    let parse = if N::INTEGRAL { parse_whole_number } else { parse_number };
    // Passing through the field must not round or clamp a value that was not touched.
    let untouched = format(value.to_f64());
    DragValue::new(value)
        .custom_parser(move |text| parse(text).filter(|_| text != untouched))
        .custom_formatter(move |value, _| format(value))
}

fn add_field(ui: &mut Ui, field: DragValue) -> Response {
    let inactive = ui.visuals().widgets.inactive;
    ui.visuals_mut().widgets.inactive.weak_bg_fill = Theme::of(ui).field;
    let response = ui.add(field);
    ui.visuals_mut().widgets.inactive = inactive;
    response
}

pub fn minutes(ui: &mut Ui, value: &mut u32) -> Response {
    number(ui, value, 0..=MAX_MINUTES, " min")
}

/// A slider from -1 to 1, and a field for the same number.
pub fn bounded_slider(ui: &mut Ui, name: &str, value: &mut f32) -> Response {
    ui.horizontal(|ui| {
        let width = (ui.available_width() - 72.0).clamp(40.0, 240.0);
        bounded_track(ui, name, value, width)
            | number(ui, value, -1.0..=1.0, "").accessible_name(format!("{name} value"))
    })
    .inner
}

/// A slider from -1 to 1 that fills from its middle.
pub fn bounded_track(ui: &mut Ui, name: &str, value: &mut f32, width: f32) -> Response {
    let theme = Theme::of(ui);
    let rail = ui.painter().add(egui::Shape::Noop);
    let slider = ui.scope(|ui| {
        ui.spacing_mut().slider_width = width;
        ui.spacing_mut().slider_rail_height = 0.0;
        ui.spacing_mut().interact_size.y = 16.0;
        // The handle is as tall as a line of text.
        if width < 100.0 {
            ui.style_mut()
                .text_styles
                .insert(egui::TextStyle::Body, egui::FontId::proportional(10.0));
            ui.spacing_mut().interact_size.y = 13.0;
        }
        let slider = Slider::new(value, -1.0..=1.0).clamping(SliderClamping::Edits);
        ui.add(slider.show_value(false).max_decimals(2)).accessible_name(name)
    });
    let track = slider.inner.rect.shrink2(vec2(6.0, 0.0));
    let at = |value: f32| track.lerp_inside(vec2((value.clamp(-1.0, 1.0) + 1.0) / 2.0, 0.5));
    let line =
        |from, to, colour| egui::Shape::line_segment([at(from), at(to)], Stroke::new(4.0, colour));
    ui.painter().set(rail, vec![line(-1.0, 1.0, theme.border), line(0.0, *value, theme.accent)]);
    slider.inner
}
