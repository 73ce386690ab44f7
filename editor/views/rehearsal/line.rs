//! Drawing a line of an account, whose words lead to their fields and Events.

use egui::text::LayoutJob;
use egui::{
    Color32, CursorIcon, FontId, Galley, Pos2, Rect, Response, Role, Sense, Stroke, Ui, WidgetInfo,
    vec2,
};
use greenroom_authoring::explanation::{Link, StyledLine};

use crate::Cx;
pub(super) use crate::context::styled_line::job;
use crate::document::describe;
use crate::ui::theme::{self, BODY_SIZE};
use crate::ui::{Theme, Tint, widgets};

/// A line that wraps, in the colour of ordinary text.
pub(super) fn plain(ui: &mut Ui, cx: &mut Cx, line: &StyledLine) -> Response {
    show(ui, cx, line, cx.theme.text)
}

pub(super) fn weak(ui: &mut Ui, cx: &mut Cx, line: &StyledLine) -> Response {
    show(ui, cx, line, cx.theme.weak)
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, line: &StyledLine, colour: Color32) -> Response {
    let mut job = job(ui, cx.theme, line, colour);
    job.wrap.max_width = ui.available_width();
    let galley = ui.painter().layout_job(job);
    let link = line.link.or_else(|| line.pieces.iter().find_map(|piece| piece.link));
    let sense = if link.is_some() { Sense::click() } else { Sense::hover() };
    let (rect, response) = ui.allocate_exact_size(galley.size(), sense);
    let role = if link.is_some() { Role::Link } else { Role::Label };
    response.widget_info(|| WidgetInfo::labeled(role, true, galley.text()));
    let pointed =
        response.hover_pos().and_then(|at| piece_at(line, &galley, (at - rect.min).to_pos2()));
    let own = pointed.filter(|&piece| line.pieces[piece].link.is_some());
    let target = own.map_or(link, |piece| line.pieces[piece].link);
    let Some(target) = target.filter(|_| response.hovered() || response.clicked()) else {
        ui.painter().galley(rect.min, galley, colour);
        return response;
    };
    ui.painter().galley(rect.min, ui.painter().layout_job(underlined(&galley, line, own)), colour);
    if response.clicked() {
        follow(cx, target);
    }
    let tip = match target {
        Link::Field(place) => describe(cx.document.world(), place),
        Link::Event(event) => format!("Go to Event {}", event.index() + 1),
    };
    response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(tip)
}

fn follow(cx: &mut Cx, link: Link) {
    match link {
        Link::Field(place) => {
            let program =
                cx.rehearsal.story().map_or_else(|| cx.program(), |it| it.program().clone());
            cx.go_to_moved(program.world(), place);
        }
        Link::Event(event) => cx.rehearsal.go_to_event(event),
    }
}

fn piece_at(line: &StyledLine, galley: &Galley, at: Pos2) -> Option<usize> {
    let (pointed, mut end) = (galley.cursor_from_pos(at.to_vec2()).index.0, 0);
    line.pieces.iter().position(|piece| {
        end += piece.text.chars().count();
        pointed < end
    })
}

/// Lays out a line with one piece underlined or, given `None`, every piece without its own link.
fn underlined(galley: &Galley, line: &StyledLine, piece: Option<usize>) -> LayoutJob {
    let mut job = LayoutJob { wrap: galley.job.wrap, ..LayoutJob::default() };
    for (index, it) in line.pieces.iter().enumerate().filter(|(_, it)| !it.text.is_empty()) {
        let mut format = galley.job.format_at_byte(egui::text::ByteIndex(job.text.len())).clone();
        if piece.map_or(it.link.is_none(), |piece| piece == index) {
            format.underline = Stroke::new(1.0, format.color.gamma_multiply(0.5));
        }
        job.append(&it.text, 0.0, format);
    }
    job
}

/// Indents what `add` draws, behind a thin rule.
pub(super) fn indented(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::new().inner_margin(egui::Margin { left: 14, ..Default::default() });
    let rect = frame.show(ui, add).response.rect;
    ui.painter().vline(rect.left() + 4.0, rect.y_range(), Theme::of(ui).outline());
}

/// Some lines behind one rule, or nothing if there are none.
pub(super) fn list(ui: &mut Ui, cx: &mut Cx, lines: &[StyledLine]) {
    if !lines.is_empty() {
        indented(ui, |ui| lines.iter().for_each(|it| drop(plain(ui, cx, it))));
    }
}

/// A line with a tick or a cross hanging in front of it.
pub(super) fn ticked(ui: &mut Ui, cx: &mut Cx, holds: bool, line: &StyledLine) {
    let (mark, tint) = if holds { ("✓", cx.theme.good) } else { ("✗", cx.theme.bad) };
    let frame = egui::Frame::new().inner_margin(egui::Margin { left: 17, ..Default::default() });
    let corner = frame.show(ui, |ui| plain(ui, cx, line)).response.rect.min;
    let font = FontId::proportional(BODY_SIZE);
    ui.painter().text(corner, egui::Align2::LEFT_TOP, mark, font, tint.text);
}

/// The top of an Actor's card, to be clicked: her name, a few words, and perhaps a chip.
pub(super) fn card_header(
    ui: &mut Ui,
    name: &str,
    words: &str,
    chip: Option<(&str, Tint)>,
) -> Response {
    let top =
        Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), theme::CONTROL_HEIGHT));
    let title = |ui: &mut Ui, (): &mut ()| {
        ui.label(theme::strong(name));
        ui.weak(words);
    };
    widgets::header(ui, &mut (), title, |ui, ()| {
        if let Some((text, tint)) = chip {
            let room = vec2(top.width() * 0.45, top.height());
            ui.allocate_ui(room, |ui| widgets::chip(ui, text, tint));
        }
    });
    ui.interact(top, ui.scope_id().with("header"), Sense::click())
}

/// A weak line, and the small button at its right.
pub(super) fn with_button(
    ui: &mut Ui,
    cx: &mut Cx,
    line: &StyledLine,
    text: &str,
    tint: Tint,
) -> Response {
    let layout = egui::Layout::right_to_left(egui::Align::Min);
    let row = ui.allocate_ui_with_layout(vec2(ui.available_width(), 0.0), layout, |ui| {
        let button = widgets::chip_button(ui, text, tint);
        ui.vertical(|ui| weak(ui, cx, line));
        button
    });
    row.inner
}
