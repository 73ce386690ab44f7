//! Sets a page in the reading face, with its marks and scripts in colour.

use egui::text::LayoutJob;
use egui::{FontId, TextFormat, Ui};
use greenroom_engine::template::{Region, regions_in};
use greenroom_engine::world::Content;

use crate::ui::{Theme, theme};

pub(super) const TEXT_SIZE: f32 = 16.0;
const CODE_SIZE: f32 = 13.5;
const LINE_HEIGHT: f32 = 26.0;

pub(super) fn highlight(ui: &Ui, page: &str, width: f32) -> LayoutJob {
    let theme = Theme::of(ui);
    let format = |font, colour| TextFormat {
        line_height: Some(LINE_HEIGHT),
        ..TextFormat::simple(font, colour)
    };
    let prose = format(theme::serif(TEXT_SIZE, false, false), theme.text);
    let tinted = |color| TextFormat { color, ..prose.clone() };
    // Marks and indentation are of one width, so that a choice's lines stand under its text.
    let flow = format(FontId::monospace(CODE_SIZE), theme.accent);
    let mut job = LayoutJob::simple_format(String::new(), prose.clone());
    let strong = format(theme::serif(TEXT_SIZE, false, true), theme.text);
    // A choice is set in bold up to the end of its line.
    let add_prose = |job: &mut LayoutJob, text: &str, in_choice: &mut bool| {
        for line in text.split_inclusive('\n') {
            let starts_line = job.text.is_empty() || job.text.ends_with('\n');
            let words = if starts_line { line.trim_start_matches([' ', '\t']) } else { line };
            let face = if *in_choice { &strong } else { &prose };
            *in_choice &= !line.ends_with('\n');
            for (text, format) in [(&line[..line.len() - words.len()], &flow), (words, face)] {
                if !text.is_empty() {
                    job.append(text, 0.0, format.clone());
                }
            }
        }
    };
    let (mut end, mut in_choice) = (0, false);
    for (span, region) in regions_in(Content::Conversation, page) {
        add_prose(&mut job, &page[end..span.range().start], &mut in_choice);
        in_choice |= region == Region::Flow && page[span.range()].contains(['*', '+']);
        let format = match region {
            Region::Flow => flow.clone(),
            Region::Script => tinted(theme.actor.text),
            Region::Punctuation => tinted(theme.keyword),
            Region::Aside => format(theme::serif(TEXT_SIZE, true, false), theme.weak),
        };
        job.append(&page[span.range()], 0.0, format);
        end = span.range().end;
    }
    add_prose(&mut job, &page[end..], &mut in_choice);
    // A long line wraps under its own text, so that the nesting stays plain to see.
    let lead = page.bytes().take_while(|byte| b" *+-".contains(byte)).count();
    let lead = page[..lead].rfind(' ').map_or(0, |at| at + 1);
    let indent = lead as f32 * ui.fonts_mut(|fonts| fonts.glyph_width(&flow.font_id, ' '));
    job.sections.iter_mut().for_each(|section| section.wrap_indent = indent.min(width / 2.0));
    job.wrap.max_width = width;
    job
}
