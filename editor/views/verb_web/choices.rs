//! A conversation unfolded under its Verb, as a tree of its choices.

use egui::{Rect, vec2};
use greenroom_authoring::explanation::line_path;
use greenroom_engine::Program;
use greenroom_engine::ids::VerbId;
use greenroom_engine::world::Item;

use super::layout::{Layout, NODE, WebNode};

const INDENT: f32 = 18.0;
const ROW: f32 = NODE.y + 5.0;
/// The choices reach this far on each side of their Verb, short of its neighbours.
const OVERHANG: f32 = 40.0;
const MAX_INDENTS: usize = 6;

/// Adds the choices of the Verb in focus, which is the first node.
pub fn unfold(layout: &mut Layout, program: &Program, focus: Item) {
    let (verb, above) = (VerbId::new(focus.index), layout.nodes[0].rect);
    let Some(page) = program.conversation(verb) else { return };
    for (row, line) in program.choices_of(verb).enumerate() {
        let choice = page.lines[page.flow.steps[line.step()].line].choice.as_ref();
        let indents = choice.map_or(0, |it| it.marks.depth - 1).min(MAX_INDENTS);
        let mut rect: Rect =
            above.expand2(vec2(OVERHANG, 0.0)).translate(vec2(0.0, 8.0 + (row + 1) as f32 * ROW));
        rect.min.x += indents as f32 * INDENT;
        layout.bounds = layout.bounds.union(rect);
        layout.nodes.push(WebNode {
            item: focus,
            name: program.line_title(line),
            rect,
            flaw: (!page.flow.steps[line.step()].is_reachable)
                .then_some(super::layout::Flaw::Unreachable),
            has_conversation: false,
            choice: Some(line_path(program, line)),
        });
    }
}
