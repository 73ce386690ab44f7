//! Number fields and sliders. A typed number takes effect when the keyboard leaves its field.

use std::cell::Cell;
use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{Context, DragValue, Id, Key, Response, Slider, SliderClamping, Stroke, Ui, Vec2, vec2};

use super::parse_number::{MINUTES, NumberFormat};
use crate::ui::theme::{CONTROL_HEIGHT, Theme};

/// A year of story time.
const MAX_MINUTES: u32 = 525_600;

/// What the number fields and their window tell each other within a frame.
#[derive(Clone, Default)]
pub struct NumberFields {
    /// A command is about to run, so a number that is being typed takes effect now.
    pub must_commit: bool,
    /// Why what was typed was refused.
    pub refusal: Option<String>,
}

impl NumberFields {
    pub fn with<R>(ctx: &Context, access: impl FnOnce(&mut Self) -> R) -> R {
        ctx.data_mut(|data| access(data.get_temp_mut_or_default(Id::NULL)))
    }
}

/// Text that is being typed, and the bits of the value that it is to replace.
#[derive(Clone, Default)]
struct TypedNumber(String, u64);

/// A number to type or drag. A value outside the range is left alone until it is edited.
pub fn number<N: Numeric>(
    ui: &mut Ui,
    value: &mut N,
    range: RangeInclusive<N>,
    unit: &str,
) -> Response {
    let range = range.start().to_f64()..=range.end().to_f64();
    let speed = if range.end() - range.start() <= 2.0 && !N::INTEGRAL { 0.005 } else { 0.2 };
    let format = NumberFormat { range, is_whole: N::INTEGRAL, unit };
    field(ui, value, &format, speed, vec2(52.0, CONTROL_HEIGHT))
}

/// A number of any size within a sentence. Dragging moves a small one finely.
pub fn small_number(ui: &mut Ui, value: &mut f32, size: Vec2) -> Response {
    let speed = if value.abs() <= 1.0 { 0.005 } else { 0.05 };
    let format = NumberFormat { range: f64::NEG_INFINITY..=f64::INFINITY, ..NumberFormat::BOUNDED };
    field(ui, value, &format, speed, size)
}

fn field<N: Numeric>(
    ui: &mut Ui,
    value: &mut N,
    format: &NumberFormat,
    speed: f64,
    size: Vec2,
) -> Response {
    let old = value.to_f64();
    let to_text = |value: f64| ((value * 1e4).round() / 1e4).to_string();
    // egui takes a NaN for a change on every frame, so it is given a finite stand-in.
    let start = if old.is_finite() { *value } else { N::from_f64(0.0) };
    let (mut dragged, typed) = (start, Cell::new(None));
    let widget = DragValue::new(&mut dragged)
        .range(format.range.clone())
        .clamp_existing_to_range(false)
        .speed(speed)
        .min_size(size)
        .suffix(format.unit)
        .custom_formatter(|shown, _| to_text(if old.is_finite() { shown } else { old }))
        // egui would apply each prefix of the text as it is typed, so the text is only noted.
        .custom_parser(|text| {
            typed.set(Some(text.to_owned()));
            None
        });
    let inactive = ui.visuals().widgets.inactive;
    ui.visuals_mut().widgets.inactive.weak_bg_fill = Theme::of(ui).field;
    let mut response = ui.add(widget);
    ui.visuals_mut().widgets.inactive = inactive;

    if dragged != start {
        *value = N::from_f64(dragged.to_f64().clamp(*format.range.start(), *format.range.end()));
    } else if let Some(text) = finished_text(ui, &response, typed.take(), old, &to_text(old)) {
        match format.parse(&text) {
            Ok(number) => *value = N::from_f64(number),
            Err(why) => NumberFields::with(ui, |fields| fields.refusal = Some(why)),
        }
        if value.to_f64().to_bits() != old.to_bits() {
            response.mark_changed();
        }
    }
    response
}

/// What was typed into a field, once the typing is over and unless it was cancelled.
fn finished_text(
    ui: &Ui,
    field: &Response,
    typed: Option<String>,
    value: f64,
    shown: &str,
) -> Option<String> {
    let has_focus = ui.memory(|memory| memory.has_focus(field.id));
    if !has_focus && !field.lost_focus() {
        return None;
    }
    let draft = ui.data_mut(|data| data.remove_temp::<TypedNumber>(field.id));
    let draft = draft.filter(|draft| draft.1 == value.to_bits() && !field.gained_focus());
    // Passing through the field must not round a value that was not touched.
    let text = typed.filter(|text| has_focus || text != shown).or(draft.map(|draft| draft.0))?;
    if has_focus && !NumberFields::with(ui, |fields| fields.must_commit) {
        ui.data_mut(|data| data.insert_temp(field.id, TypedNumber(text, value.to_bits())));
        return None;
    }
    (!ui.input(|input| input.key_pressed(Key::Escape))).then_some(text)
}

pub fn minutes(ui: &mut Ui, value: &mut u32) -> Response {
    number(ui, value, 0..=MAX_MINUTES, MINUTES)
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
    let start = if value.is_finite() { *value } else { 0.0 };
    let mut shown = start;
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
        let slider = Slider::new(&mut shown, -1.0..=1.0).clamping(SliderClamping::Edits);
        ui.add(slider.show_value(false).max_decimals(2)).accessible_name(name)
    });
    if shown != start {
        *value = shown;
    }
    let track = slider.inner.rect.shrink2(vec2(6.0, 0.0));
    let at = |value: f32| track.lerp_inside(vec2((value.clamp(-1.0, 1.0) + 1.0) / 2.0, 0.5));
    let line =
        |from, to, colour| egui::Shape::line_segment([at(from), at(to)], Stroke::new(4.0, colour));
    ui.painter().set(rail, vec![line(-1.0, 1.0, theme.border), line(0.0, shown, theme.accent)]);
    slider.inner
}
