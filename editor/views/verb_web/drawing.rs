//! Draws the Verb web, and handles clicks and drags on it.

use egui::emath::TSTransform;
use egui::epaint::CubicBezierShape;
use egui::{
    Align2, Color32, FontId, Pos2, Rect, Response, Sense, Shape, Stroke, StrokeKind, Ui, pos2, vec2,
};
use greenroom_engine::world::{Field, FieldPath, Item, ItemKind};

use super::layout::{Flaw, Group, HEADING, Layout, WebEdge, WebNode};
use crate::Cx;
use crate::ui::Tone;
use crate::ui::camera::canvas_ui;
use crate::ui::theme::{BODY_SIZE, SMALL_SIZE, semibold};
use crate::ui::widgets::{fitted, hotspot, paint_galley};

/// With more links than this, only those of the Verb under the pointer are drawn.
const MAX_LINKS: usize = 400;
/// Below this zoom a Verb is too small to read or to point at.
const MIN_ZOOM_FOR_TEXT: f32 = 0.35;

pub enum Interaction {
    Click(Item),
    /// A click on a choice of an unfolded conversation.
    Open(FieldPath),
    Fold(String),
    /// A drag from a Verb or a Habit ended on the Verb at this position.
    Link {
        from: Item,
        to: usize,
        at: Pos2,
    },
}

struct Canvas<'a> {
    ui: &'a Ui,
    cx: &'a Cx,
    to_screen: TSTransform,
    interaction: Option<Interaction>,
    /// The node or folded category whose links stand out.
    lit: Option<Rect>,
}

pub fn show(
    ui: &mut Ui,
    cx: &Cx,
    layout: &Layout,
    area: Rect,
    to_screen: TSTransform,
    focus: Option<Item>,
) -> Option<Interaction> {
    let ui = canvas_ui(ui, area);
    let mut canvas = Canvas { ui: &ui, cx, to_screen, interaction: None, lit: None };
    let in_sight = to_screen.inverse() * area;
    for group in layout.groups.iter().filter(|group| in_sight.intersects(group.rect)) {
        canvas.group(group);
    }
    let behind_nodes = ui.painter().add(Shape::Noop);
    for (position, node) in
        layout.nodes.iter().enumerate().filter(|(_, node)| in_sight.intersects(node.rect))
    {
        if let Some(response) = canvas.node(node, focus.is_some() && position == 0) {
            canvas.follow(&response, node, layout);
        }
    }
    let mut shapes = Vec::new();
    for link in layout.links.iter().filter(|link| in_sight.intersects(link.from.union(link.to))) {
        canvas.link(link, layout, &mut shapes);
    }
    ui.painter().set(behind_nodes, shapes);
    let advice = match focus {
        _ if layout.links.len() > MAX_LINKS => {
            &format!("Over {MAX_LINKS} links are too many to draw. Point at a Verb to see its own.")
        }
        Some(_) => "Left: what leads to it. Right: its replies. Click it again to open it.",
        None => "Click a Verb to see its neighbours. Drag from one to another to add an Option.",
    };
    let room = canvas.legend(layout, area) - area.left() - 32.0;
    let words = fitted(&ui, advice, FontId::proportional(SMALL_SIZE), room.max(0.0));
    let line = Align2::LEFT_BOTTOM.anchor_size(area.left_bottom() + vec2(16.0, -4.0), words.size());
    ui.painter().rect_filled(line.expand(4.0), 4, cx.theme.field);
    ui.painter().galley(line.min, words, cx.theme.weak);
    hotspot(&ui, line, ui.make_persistent_id("advice"), Sense::hover(), format_args!("{advice}"));
    canvas.interaction
}

/// A flaw's name, and what it means.
fn words_for(flaw: Flaw) -> (&'static str, &'static str) {
    match flaw {
        Flaw::Unreachable => ("unreachable", "Unreachable: nothing that can happen leads to it."),
        Flaw::DeadEnd => ("dead end", "Dead end: none of its Roles offers a reply."),
    }
}

impl Canvas<'_> {
    /// A text size at this zoom, rounded to limit the sizes in the glyph cache.
    fn size(&self, size: f32) -> f32 {
        (size * self.to_screen.scaling * 2.0).round() / 2.0
    }

    /// Draws the legend in the bottom corner, and returns its left edge.
    fn legend(&self, layout: &Layout, area: Rect) -> f32 {
        let (theme, painter) = (self.cx.theme, self.ui.painter());
        let mut right = area.right() - 16.0;
        for (flaw, text) in
            [(Flaw::Unreachable, "unreachable"), (Flaw::DeadEnd, "dead end: no reply")]
        {
            if layout.nodes.iter().all(|node| node.flaw != Some(flaw)) {
                continue;
            }
            let words = fitted(self.ui, text, FontId::proportional(SMALL_SIZE), area.width());
            let corner = pos2(right, area.bottom() - 4.0);
            let whole = Align2::RIGHT_BOTTOM.anchor_size(corner, words.size() + vec2(28.0, 0.0));
            let sample = whole.with_max_x(whole.left() + 18.0).shrink2(vec2(0.0, 1.0));
            painter.rect_filled(whole.expand(4.0), 4, theme.field);
            if flaw == Flaw::DeadEnd {
                painter.rect_filled(sample, 3, theme.good.fill);
                self.dead_end_bar(sample, 0.8);
            } else {
                painter.rect_filled(sample.translate(vec2(4.0, 0.0)), 3, theme.warning.fill);
            }
            painter.galley(whole.right_top() - vec2(words.size().x, 0.0), words, theme.weak);
            let (id, name) = (self.ui.make_persistent_id(text), format_args!("Legend: {text}"));
            hotspot(self.ui, whole, id, Sense::hover(), name).on_hover_text(words_for(flaw).1);
            right = whole.left() - 14.0;
        }
        right
    }

    fn dead_end_bar(&self, verb: Rect, zoom: f32) {
        let stroke = Stroke::new(3.0 * zoom, self.cx.theme.bad.text);
        let height = verb.y_range().shrink(3.0 * zoom);
        self.ui.painter().vline(verb.right() + 3.0 * zoom, height, stroke);
    }

    fn group(&mut self, group: &Group) {
        let (theme, painter, zoom) = (self.cx.theme, self.ui.painter(), self.to_screen.scaling);
        let rect = self.to_screen * group.rect;
        let heading = rect.with_max_y(rect.top() + (HEADING * zoom).max(14.0));
        let (heading, action, sign, fill) = match group.is_folded {
            true => (rect, "Unfold", "+", theme.button),
            false => (heading, "Fold", "−", theme.page),
        };
        let id = self.ui.make_persistent_id(("category", &group.name));
        let name = format_args!("{action} {}", group.name);
        let response = hotspot(self.ui, heading, id, Sense::click(), name);
        painter.rect(rect, 8.0 * zoom, fill, theme.outline(), StrokeKind::Inside);
        let title = format!("{sign} {}  ·  {}", group.name, group.size);
        let font = semibold(self.size(12.5).max(9.0));
        let title = fitted(self.ui, &title, font, heading.width() - 18.0 * zoom);
        let colour = if response.hovered() || group.is_folded { theme.text } else { theme.weak };
        let left = heading.left_center() + vec2(12.0 * zoom, 0.0);
        paint_galley(self.ui, left, Align2::LEFT_CENTER, title, colour);
        if response.hovered() && group.is_folded {
            self.lit = Some(group.rect);
        }
        if response.clicked() {
            self.interaction = Some(Interaction::Fold(group.name.clone()));
        }
    }

    fn node(&self, node: &WebNode, is_focus: bool) -> Option<Response> {
        let (theme, painter, zoom) = (self.cx.theme, self.ui.painter(), self.to_screen.scaling);
        let rect = self.to_screen * node.rect;
        let tint = match (node.flaw, node.item.kind) {
            _ if is_focus => theme.primary,
            (Some(Flaw::Unreachable), _) => theme.warning,
            _ if node.choice.is_some() => theme.neutral,
            (_, ItemKind::Habit) => theme.abstract_word,
            _ => theme.good,
        };
        if zoom < MIN_ZOOM_FOR_TEXT {
            painter.rect_filled(rect, 0, tint.fill);
            return None;
        }
        let (flaw, meaning) = node.flaw.map(words_for).unwrap_or_default();
        let key = (node.item.kind, &node.name, node.rect.min.x.to_bits(), node.choice);
        let name = format_args!("{}{}{flaw}", node.name, if flaw.is_empty() { "" } else { ", " });
        let id = self.ui.make_persistent_id(key);
        let response = hotspot(self.ui, rect, id, Sense::click_and_drag(), name);
        let outline = if response.contains_pointer() { tint.text } else { Color32::TRANSPARENT };
        if node.has_conversation {
            // A second card behind it stands for its page.
            let behind = rect.translate(vec2(4.0, 4.0) * zoom);
            let edge = Stroke::new(1.0, tint.text.gamma_multiply(0.6));
            painter.rect(behind, 5.0 * zoom, theme.field, edge, StrokeKind::Inside);
        }
        painter.rect(rect, 5.0 * zoom, tint.fill, Stroke::new(1.0, outline), StrokeKind::Inside);
        if node.flaw == Some(Flaw::DeadEnd) {
            self.dead_end_bar(rect, zoom);
        }
        let mut room = rect.shrink2(vec2(9.0 * zoom, 0.0));
        let place = node.choice.unwrap_or(node.item.field(Field::Name));
        let share = self.cx.marks.share_at(place);
        let warning = self.cx.marks.at(place).find(|mark| mark.tone == Tone::Warning);
        let note = share.or((node.flaw == Some(Flaw::Unreachable)).then_some("⚠"));
        if let Some(note) = note.or(warning.map(|mark| &*mark.text)) {
            let font = FontId::proportional(self.size(SMALL_SIZE));
            let colour = tint.text.gamma_multiply(0.75);
            let note = painter.text(room.right_center(), Align2::RIGHT_CENTER, note, font, colour);
            room.max.x = note.left() - 4.0;
        }
        let label =
            fitted(self.ui, &node.name, FontId::proportional(self.size(BODY_SIZE)), room.width());
        paint_galley(self.ui, room.left_center(), Align2::LEFT_CENTER, label, tint.text);
        Some(response.on_hover_ui(|ui| {
            ui.label(crate::ui::theme::strong(&node.name));
            let marks = self.cx.marks.at(place).map(|mark| &*mark.text);
            let conversation = if node.has_conversation { "It has a conversation." } else { "" };
            for line in marks.chain([meaning, conversation]).filter(|line| !line.is_empty()) {
                ui.weak(line);
            }
        }))
    }

    fn follow(&mut self, response: &Response, node: &WebNode, layout: &Layout) {
        if response.hovered() || response.has_focus() {
            self.lit = Some(node.rect);
        }
        if response.clicked() {
            self.interaction =
                Some(node.choice.map_or(Interaction::Click(node.item), Interaction::Open));
        }
        let Some(pointer) = response.interact_pointer_pos().filter(|_| node.choice.is_none())
        else {
            return;
        };
        let point = self.to_screen.inverse() * pointer;
        if response.dragged() {
            let layer = egui::LayerId::new(egui::Order::Foreground, response.id);
            let stroke = Stroke::new(2.0, self.cx.theme.accent);
            let arrow = self.curve(node.rect, Rect::from_pos(point), stroke);
            self.ui.painter().clone().with_layer_id(layer).extend(arrow);
        }
        let is_target = |to: &&WebNode| to.item.kind == ItemKind::Verb && to.rect.contains(point);
        if response.drag_stopped()
            && let Some(to) = layout.nodes.iter().find(is_target)
            && to.rect != node.rect
        {
            self.interaction =
                Some(Interaction::Link { from: node.item, to: to.item.index, at: pointer });
        }
    }

    fn link(&self, link: &WebEdge, layout: &Layout, shapes: &mut Vec<Shape>) {
        let (theme, zoom) = (self.cx.theme, self.to_screen.scaling);
        // The more lines there are, the fainter each is, so that the Verbs stay readable.
        let faintness = (24.0 / layout.links.len() as f32).sqrt().clamp(0.22, 0.8)
            * if self.lit.is_some() { 0.4 } else { 1.0 };
        let stroke = match self.lit {
            Some(lit) if lit == link.from => Stroke::new(1.6, theme.accent),
            Some(lit) if lit == link.to => Stroke::new(1.6, theme.actor.text),
            _ if layout.links.len() > MAX_LINKS => return,
            _ => Stroke::new(1.0, theme.weak.gamma_multiply(faintness)),
        };
        shapes.extend(self.curve(link.from, link.to, stroke));
        if !link.label.is_empty() && zoom >= MIN_ZOOM_FOR_TEXT {
            let font = FontId::proportional(self.size(SMALL_SIZE));
            let text = fitted(self.ui, &link.label, font, 100.0 * zoom);
            let (align, anchor) = match link.from.left() < 0.0 {
                true => (Align2::LEFT_CENTER, link.from.right_center() + vec2(10.0, 0.0)),
                false => (Align2::RIGHT_CENTER, link.to.left_center() - vec2(14.0, 0.0)),
            };
            let rect = align.anchor_size(self.to_screen * anchor, text.size());
            self.ui.painter().rect_filled(rect.expand2(vec2(3.0, 1.0)), 3, theme.field);
            self.ui.painter().galley(rect.min, text, theme.weak);
        }
    }

    /// An arrow between the facing sides of two boxes, or round their right sides if they are in one column.
    fn curve(&self, from: Rect, to: Rect, stroke: Stroke) -> [Shape; 2] {
        let (out, into) = match () {
            () if from.right() < to.left() => (1.0, -1.0),
            () if to.right() < from.left() => (-1.0, 1.0),
            () => (1.0, 1.0),
        };
        let port = |rect: Rect, side: f32, drop: f32| {
            rect.center() + vec2(side * rect.width() / 2.0, drop)
        };
        let offset = if out == into { 5.0 } else { 0.0 };
        let (start, end) = (port(from, out, -offset), port(to, into, offset));
        let reach =
            ((end.x - start.x).abs() * 0.45).max(24.0 + ((end.y - start.y).abs() * 0.1).min(24.0));
        let points = [start, start + vec2(out * reach, 0.0), end + vec2(into * reach, 0.0), end];
        let points = points.map(|it| self.to_screen * it);
        let line =
            CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, stroke);
        let head = [end, end + vec2(into * 7.0, -into * 3.5), end + vec2(into * 7.0, into * 3.5)];
        let head = head.map(|it| self.to_screen * it).into();
        [line.into(), Shape::convex_polygon(head, stroke.color, Stroke::NONE)]
    }
}
