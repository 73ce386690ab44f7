//! Draws Hebrew and Arabic in reading order.
//!
//! egui shapes each word rightly, but always places words from left to right. This plugin moves the
//! glyphs of every text just before it is painted, so no widget has to know.

use std::collections::HashMap;
use std::sync::Arc;

use egui::epaint::text::{Glyph, PlacedRow, Row, RowVisuals};
use egui::{Align, Context, FullOutput, Galley, Mesh, Rect, Shape};
use unicode_bidi::{Level, ParagraphBidiInfo};

/// Reordered galleys by the address of the original, which is held so that it is not reused.
type Cache = HashMap<usize, (Arc<Galley>, Arc<Galley>)>;

#[derive(Default)]
pub(super) struct Bidi(Cache);

impl egui::Plugin for Bidi {
    fn debug_name(&self) -> &'static str {
        "bidi"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        let previous = std::mem::take(&mut self.0);
        for clipped in &mut output.shapes {
            self.visit(&mut clipped.shape, &previous);
        }
    }
}

impl Bidi {
    fn visit(&mut self, shape: &mut Shape, previous: &Cache) {
        match shape {
            Shape::Vec(shapes) => shapes.iter_mut().for_each(|shape| self.visit(shape, previous)),
            Shape::Text(text) if has_right_to_left(text.galley.text()) => {
                let key = Arc::as_ptr(&text.galley).addr();
                let compute = || (text.galley.clone(), Arc::new(reordered(&text.galley)));
                let entry = previous.get(&key).cloned().unwrap_or_else(compute);
                text.galley = entry.1.clone();
                self.0.insert(key, entry);
            }
            _ => {}
        }
    }
}

fn has_right_to_left(text: &str) -> bool {
    // Their first bytes in UTF-8. With no early exit, the compiler vectorises this pass.
    let is_first_byte = |byte| matches!(byte, 0xD6..=0xE0 | 0xEF);
    text.bytes().fold(false, |found, byte| found | is_first_byte(byte))
        && text.chars().any(is_shaped_right_to_left)
}

/// The blocks of the right-to-left scripts. The shaper reverses even their digits and marks.
fn is_shaped_right_to_left(c: char) -> bool {
    matches!(c, '\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}')
}

fn reordered(galley: &Galley) -> Galley {
    let mut galley = galley.clone();
    let right_edge = (galley.job.halign == Align::LEFT).then_some(galley.rect.right());
    for paragraph in galley.rows.split_inclusive_mut(|row| row.ends_with_newline) {
        reorder_paragraph(paragraph, right_edge, galley.pixels_per_point);
    }
    let bounds = |row: &PlacedRow| row.visuals.mesh_bounds.translate(row.pos.to_vec2());
    galley.mesh_bounds = galley.rows.iter().map(bounds).fold(galley.mesh_bounds, Rect::union);
    galley
}

fn reorder_paragraph(rows: &mut [PlacedRow], right_edge: Option<f32>, pixels_per_point: f32) {
    let orders: Vec<_> = rows.iter().map(|row| logical_order(&row.glyphs)).collect();
    let chars =
        rows.iter().zip(&orders).flat_map(|(row, it)| it.iter().map(move |&i| row.glyphs[i].chr));
    let text: String = chars.collect();
    let bidi = ParagraphBidiInfo::new(&text, None);
    let mut start = 0;
    for (placed, logical) in rows.iter_mut().zip(orders) {
        let end = start + placed.glyphs.iter().map(|glyph| glyph.chr.len_utf8()).sum::<usize>();
        if start == end {
            continue;
        }
        let by_byte = bidi.reordered_levels(start..end);
        let levels: Vec<_> =
            text[start..end].char_indices().map(|(at, _)| by_byte[start + at]).collect();
        let indent = match right_edge.filter(|_| bidi.paragraph_level.is_rtl()) {
            Some(edge) => edge - placed.rect().right(),
            None => 0.0,
        };
        move_glyphs(Arc::make_mut(&mut placed.row), &logical, &levels, indent, pixels_per_point);
        start = end;
    }
}

/// The positions of a row's glyphs in the order that they were typed.
fn logical_order(glyphs: &[Glyph]) -> Vec<usize> {
    let is_joiner = |glyph: &Glyph| matches!(glyph.chr, '\u{200C}' | '\u{200D}');
    let is_reversed = |glyph: &Glyph| is_shaped_right_to_left(glyph.chr) || is_joiner(glyph);
    let is_blank = |glyph: &Glyph| glyph.advance_width == 0.0 && glyph.uv_rect.is_nothing();
    // egui pads the end of each reversed run with blanks. A change of style starts a new run.
    let same_run = |a: &usize, b: &usize| {
        let (a, b) = (&glyphs[*a], &glyphs[*b]);
        is_reversed(a) && is_reversed(b) && (!is_blank(a) || is_joiner(a) || is_blank(b))
    };
    let mut order: Vec<_> = (0..glyphs.len()).collect();
    order.chunk_by_mut(same_run).for_each(<[usize]>::reverse);
    order
}

fn move_glyphs(row: &mut Row, logical: &[usize], levels: &[Level], indent: f32, scale: f32) {
    let advance = |pen: &mut f32, glyph: &Glyph| std::mem::replace(pen, *pen + glyph.advance_width);
    let old_pens: Vec<_> =
        row.glyphs.iter().scan(0.0, |pen, glyph| Some(advance(pen, glyph))).collect();
    let mut shifts = vec![0.0; old_pens.len()];
    let mut pen = indent;
    for position in ParagraphBidiInfo::reorder_visual(levels) {
        let glyph = &mut row.glyphs[logical[position]];
        let shift =
            ((advance(&mut pen, glyph) - old_pens[logical[position]]) * scale).round() / scale;
        glyph.pos.x += shift;
        shifts[logical[position]] = shift;
        if glyph.uv_rect.is_nothing() {
            continue;
        }
        let is_mirrored = levels[position].is_rtl() && "()[]{}<>«»‹›".contains(glyph.chr);
        for vertex in &mut row.visuals.mesh.vertices[glyph.first_vertex as usize..][..4] {
            vertex.pos.x += shift;
            if is_mirrored {
                vertex.pos.x = 2.0 * glyph.pos.x + glyph.advance_width - vertex.pos.x;
            }
        }
    }
    let shift_at = |x: f32| shifts[old_pens.partition_point(|&pen| pen <= x).saturating_sub(1)];
    move_decorations(&mut row.visuals, shift_at);
    row.visuals.mesh_bounds = row.visuals.mesh.calc_bounds();
}

/// Each underline or background follows the glyph at its middle.
fn move_decorations(visuals: &mut RowVisuals, shift_at: impl Fn(f32) -> f32) {
    let Mesh { indices, vertices, .. } = &mut visuals.mesh;
    let mut triangles = Vec::new();
    for corners in indices.as_chunks::<3>().0 {
        let corners = corners.map(|index| index as usize);
        if !visuals.glyph_vertex_range.contains(&corners[0]) {
            let points = corners.map(|index| vertices[index].pos);
            triangles.push((Rect::from_points(&points), corners, points));
        }
    }
    // The widest go last, and overrule a line's caps, which lie between two words.
    triangles.sort_by(|a, b| a.0.width().total_cmp(&b.0.width()));
    for (bounds, corners, points) in triangles {
        for (index, point) in corners.into_iter().zip(points) {
            vertices[index].pos.x = point.x + shift_at(bounds.center().x);
        }
    }
}
