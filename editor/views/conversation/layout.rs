//! Lays a page out a line at a time, so that an edit costs only the lines that it changed.

use std::ops::Range;
use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Galley, Rangef, TextFormat, Ui};
use greenroom_engine::weave;

use super::highlight::highlight;
use crate::ui::Theme;

#[derive(Default)]
pub(super) struct PageLayout {
    /// One for each of [`weave::blocks`].
    blocks: Vec<Arc<Galley>>,
    whole: Option<Arc<Galley>>,
    /// An empty text from egui's cache. egui makes another whenever the width, the theme, the
    /// scale or the font atlas changes, and the blocks are then stale too.
    probe: Option<Arc<Galley>>,
}

impl PageLayout {
    pub fn layout(&mut self, ui: &Ui, page: &str, width: f32) -> Arc<Galley> {
        let lay_out = |text: &str| {
            let job = highlight(ui, text, width);
            ui.fonts_mut(|fonts| fonts.layout_job(job))
        };
        let probe = lay_out("");
        if !self.probe.as_ref().is_some_and(|old| Arc::ptr_eq(old, &probe)) {
            *self = Self { probe: Some(probe), ..Self::default() };
        }
        if let Some(whole) = self.whole.as_ref().filter(|whole| whole.text() == page) {
            return whole.clone();
        }
        let texts: Vec<_> = weave::blocks(page).collect();
        let is_same = |(old, new): &(&Arc<Galley>, &&str)| old.text() == **new;
        let start = self.blocks.iter().zip(&texts).take_while(is_same).count();
        let ends = self.blocks[start..].iter().rev().zip(texts[start..].iter().rev());
        let kept = ends.take_while(is_same).count();
        let changed = texts[start..texts.len() - kept].iter().map(|text| lay_out(text));
        self.blocks.splice(start..self.blocks.len() - kept, changed);

        let format = TextFormat { color: Theme::of(ui).text, ..TextFormat::default() };
        let job = Arc::new(LayoutJob::simple_format(page.into(), format));
        let mut whole = Galley::concat(job, &self.blocks, ui.pixels_per_point());
        // Painting reserves room for this many, though only the rows in view are drawn.
        (whole.num_vertices, whole.num_indices) = (0, 0);
        self.whole.insert(whole.into()).clone()
    }

    /// The bytes of the lines that lie between two heights, measured from the top of the page.
    pub fn bytes_within(&self, down: Rangef) -> Range<usize> {
        let Some(whole) = &self.whole else { return 0..0 };
        let first_row = whole.rows.partition_point(|row| row.max_y() < down.min);
        let last_row = whole.rows.partition_point(|row| row.min_y() <= down.max);
        let (mut bytes, mut rows) = (0..0, 0);
        for block in &self.blocks {
            if rows >= last_row {
                break;
            }
            (bytes.end, rows) = (bytes.end + block.text().len() + 1, rows + block.rows.len());
            if rows <= first_row {
                bytes.start = bytes.end;
            }
        }
        bytes.start..bytes.end.saturating_sub(1).max(bytes.start)
    }
}
