//! Draws blocks of Markdown. Each function gives the link that was clicked, if one was.

use std::io::Cursor;

use egui::text::{CCursor, LayoutJob};
use egui::{
    Align2, CursorIcon, FontId, Frame, Galley, Image, Label, Margin, Rect, RichText, Role,
    ScrollArea, Sense, Shape, Stroke, TextFormat, TextureFilter, TextureOptions, Ui, WidgetInfo,
    vec2,
};
use image::{ImageFormat, ImageReader};
use pulldown_cmark::HeadingLevel;

use super::markdown::{Block, Span, Text};
use super::pages;
use crate::ui::theme::{self, BODY_SIZE, RADIUS};
use crate::ui::{Theme, widgets};

const READING_SIZE: f32 = 14.5;
const INDENT: f32 = 24.0;
const CELL_MARGIN: Margin = Margin::symmetric(10, 5);

pub(crate) fn block<'b>(ui: &mut Ui, block: &'b Block) -> Option<&'b str> {
    let theme = Theme::of(ui);
    match block {
        Block::Paragraph(spans) => return text(ui, spans, READING_SIZE),
        Block::ListItem { depth, marker, text } => return list_item(ui, *depth, marker, text),
        Block::Table(rows) => return table(ui, rows),
        Block::Heading(level, title) => {
            let (above, size) = match level {
                HeadingLevel::H1 => (14.0, 27.0),
                HeadingLevel::H2 => (16.0, 19.0),
                _ => (8.0, 15.5),
            };
            ui.add_space(above);
            ui.label(RichText::new(title).font(theme::semibold(size)));
        }
        Block::Code(code) => {
            let frame = Frame::new().fill(theme.field).stroke(theme.outline());
            frame.corner_radius(RADIUS).inner_margin(12).show(ui, |ui| {
                let code = RichText::new(code).monospace().line_height(Some(19.0));
                let area = ScrollArea::horizontal().auto_shrink([false, true]);
                area.show(ui, |ui| ui.add(Label::new(code).extend().selectable(true)));
            });
        }
        Block::Picture { path, description } => picture(ui, path, description),
        Block::Details { summary, blocks } => return details(ui, summary, blocks),
    }
    None
}

fn details<'b>(ui: &mut Ui, summary: &str, blocks: &'b [Block]) -> Option<&'b str> {
    let (id, mut clicked) = (ui.make_persistent_id("details"), None);
    widgets::fold(ui, id, summary, false, |ui| {
        for (index, inner) in blocks.iter().enumerate() {
            clicked = ui.push_id(index, |ui| block(ui, inner)).inner.or(clicked);
        }
    });
    clicked
}

fn picture(ui: &mut Ui, path: &str, description: &str) {
    let Some(bytes) = pages::picture(path) else { return };
    // Reserve its space before decoding, or a jump to a later heading would fall short.
    let header = ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
    let Ok((width, height)) = header.into_dimensions() else { return };
    let size = vec2(width as f32, height as f32) * (ui.available_width() / width as f32).min(1.0);
    let image = Image::from_bytes(format!("bytes://manual/{path}"), bytes)
        .texture_options(TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear)))
        .maintain_aspect_ratio(false)
        .fit_to_exact_size(size);
    let rect = ui.add(image.corner_radius(RADIUS).alt_text(description)).rect;
    ui.painter().rect_stroke(rect, RADIUS, Theme::of(ui).outline(), egui::StrokeKind::Inside);
}

fn list_item<'b>(ui: &mut Ui, depth: usize, marker: &str, spans: &'b Text) -> Option<&'b str> {
    let indent = depth as f32 * INDENT;
    let corner = ui.cursor().min + vec2(indent - 8.0, 0.0);
    let marker = ui.painter().layout_job(job(ui, &[plain(marker)], READING_SIZE));
    let rect = Align2::RIGHT_TOP.anchor_size(corner, marker.size());
    ui.painter().galley_with_override_text_color(rect.min, marker, Theme::of(ui).weak);
    let frame = Frame::new().inner_margin(Margin { left: indent as i8, ..Margin::ZERO });
    frame.show(ui, |ui| text(ui, spans, READING_SIZE)).inner
}

fn plain(words: &str) -> Span {
    Span { words: words.into(), ..Span::default() }
}

fn table<'b>(ui: &mut Ui, rows: &'b [Vec<Text>]) -> Option<&'b str> {
    let (theme, widths) = (Theme::of(ui), column_widths(ui, rows));
    let mut clicked = None;
    ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
    for (index, row) in rows.iter().enumerate() {
        let background = ui.painter().add(Shape::Noop);
        let cells = ui.horizontal_top(|ui| {
            for (cell, &width) in row.iter().zip(&widths) {
                widgets::column(ui, width, |ui| {
                    let frame = Frame::new().inner_margin(CELL_MARGIN);
                    clicked = frame.show(ui, |ui| text(ui, cell, BODY_SIZE)).inner.or(clicked);
                });
            }
        });
        let rect = cells.response.rect;
        if index == 0 {
            ui.painter().set(background, Shape::rect_filled(rect, RADIUS, theme.button));
        } else {
            ui.painter().hline(rect.x_range(), rect.bottom(), theme.outline());
        }
    }
    ui.add_space(6.0);
    clicked
}

/// Columns that fit in an equal share get what they want, and the others divide the rest.
fn column_widths(ui: &Ui, rows: &[Vec<Text>]) -> Vec<f32> {
    let width = |cell: &Text| ui.painter().layout_job(job(ui, cell, BODY_SIZE)).size().x.ceil();
    let wanted = |column: usize| {
        let widest = rows.iter().filter_map(|row| row.get(column)).map(width).fold(0.0, f32::max);
        widest + CELL_MARGIN.sum().x + 1.0
    };
    let mut widths: Vec<_> = (0..rows.first().map_or(0, Vec::len)).map(wanted).collect();
    let mut narrowest_first: Vec<_> = widths.iter_mut().collect();
    narrowest_first.sort_by(|a, b| a.total_cmp(b));
    let (mut room, count) = (ui.available_width(), narrowest_first.len());
    for (index, width) in narrowest_first.into_iter().enumerate() {
        let share = (room / (count - index) as f32).floor();
        *width = if index + 1 == count { share } else { width.min(share) };
        room -= *width;
    }
    widths
}

fn job(ui: &Ui, spans: &[Span], size: f32) -> LayoutJob {
    let theme = Theme::of(ui);
    let mut job = LayoutJob::default();
    for span in spans {
        let (font, colour) = match span {
            Span { is_code: true, .. } => (FontId::monospace(size - 1.0), theme.name),
            Span { is_strong: true, .. } => (theme::semibold(size), theme.text),
            Span { is_italic: true, .. } => (theme::italic(size), theme.text),
            _ => (FontId::proportional(size), theme.text),
        };
        let colour = if span.link.is_some() { ui.visuals().hyperlink_color } else { colour };
        let line_height = Some((size * 1.5).round());
        let format = TextFormat { line_height, ..TextFormat::simple(font, colour) };
        job.append(&span.words, 0.0, format);
    }
    job
}

/// A run of text that wraps, and can be selected.
pub(crate) fn text<'b>(ui: &mut Ui, spans: &'b [Span], size: f32) -> Option<&'b str> {
    let mut job = job(ui, spans, size);
    job.wrap.max_width = ui.available_width();
    let galley = ui.painter().layout_job(job);
    let label = ui.add(Label::new(galley.clone()).selectable(true));
    let (mut start, mut clicked) = (0, None);
    for span in spans {
        let characters = start..start + span.words.chars().count();
        start = characters.end;
        let Some(target) = span.link.as_deref() else { continue };
        for (line, rect) in lines_of(&galley, characters).into_iter().enumerate() {
            let rect = rect.translate(label.rect.min.to_vec2());
            let link = ui.interact(rect, label.id.with((start, line)), Sense::click());
            link.widget_info(|| WidgetInfo::labeled(Role::Link, true, &span.words));
            if link.hovered() || link.has_focus() {
                let stroke = Stroke::new(1.0, ui.visuals().hyperlink_color);
                ui.painter().hline(rect.x_range(), rect.top() + size * 1.2, stroke);
            }
            if link.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                clicked = Some(target);
            }
        }
    }
    clicked
}

/// The rectangle that some characters fill on each line that they reach.
fn lines_of(galley: &Galley, characters: std::ops::Range<usize>) -> Vec<Rect> {
    let mut lines: Vec<Rect> = Vec::new();
    for index in characters {
        let before = CCursor { prefer_next_row: true, ..CCursor::new(index) };
        let after = CCursor::new(index + 1);
        let character = galley.pos_from_cursor(before).union(galley.pos_from_cursor(after));
        match lines.last_mut().filter(|line| line.top() == character.top()) {
            Some(line) => *line = line.union(character),
            None => lines.push(character),
        }
    }
    lines
}
