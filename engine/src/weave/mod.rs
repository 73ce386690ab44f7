//! A conversation's page as lines and as a graph. Its marks are those of ink's weave.
//!
//! Nothing here knows what a script or a template means. Half-written input is normal: [`parse`]
//! always gives lines, and [`Flow::of`] a graph that can be played, with diagnostics for the rest.

mod flow;
mod ink;
mod parser;

pub use flow::{Flow, Step, StepKind, Target};
pub(crate) use ink::LABELS_DO_NOT_COUNT;
pub use parser::{blocks, parse};

use crate::syntax::{Diagnostic, Span, quote_text};

/// How deeply choices may nest.
pub const MAX_DEPTH: usize = 32;
/// How many lines of a page are read, not counting blank ones.
pub const MAX_LINES: usize = 20_000;

/// A page that has been read.
#[derive(Clone, Debug, Default)]
pub struct Weave {
    /// In order, without blank lines and comments.
    pub lines: Vec<Line>,
    pub comments: Vec<Span>,
    pub diagnostics: Vec<Diagnostic>,
}

/// One line. Its parts run in the order of these fields.
#[derive(Clone, Debug, Default)]
pub struct Line {
    /// Without its indentation and its comment.
    pub span: Span,
    pub gather: Option<Marks>,
    pub choice: Option<Choice>,
    /// A template, which may be empty. A choice's includes its brackets.
    pub text: Span,
    /// Whether `<>` joins it to the paragraph before, and to the one after.
    pub glue: [bool; 2],
    /// Without the `#`.
    pub tags: Vec<Span>,
    pub script: Option<(ScriptKind, Span)>,
    pub jump: Option<Jump>,
}

/// The run of `-`, `*` or `+` that begins a gather or a choice.
#[derive(Clone, Copy, Debug)]
pub struct Marks {
    pub span: Span,
    pub depth: usize,
    /// Without its parentheses.
    pub label: Option<Span>,
}

#[derive(Clone, Debug)]
pub struct Choice {
    pub marks: Marks,
    /// It is offered every time.
    pub is_sticky: bool,
    /// What is between the braces that come first. Only its type tells a condition from a word
    /// of the text, so see [`Line::keep_conditions`].
    pub conditions: Vec<Span>,
    /// The part that is only in the menu, with its brackets.
    pub brackets: Option<Span>,
    /// It ends in `->` with no label, which is how ink writes a fallback.
    pub has_bare_arrow: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Jump {
    pub label: Span,
    /// From `{condition: -> label}`.
    pub condition: Option<Span>,
}

/// What a script on a page is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScriptKind {
    Condition,
    /// `~`
    Effect,
    /// `@`
    Chooser,
    /// `?`
    Inclination,
}

impl Line {
    /// The text that is in both the menu and the page, only in the menu, and only on the page.
    pub fn text_parts(&self) -> [Span; 3] {
        let Span { start, end } = self.text;
        match self.choice.as_ref().and_then(|choice| choice.brackets) {
            Some(it) => [(start, it.start), (it.start + 1, it.end - 1), (it.end, end)],
            None => [(start, end), (end, end), (end, end)],
        }
        .map(|(start, end)| Span { start, end })
    }

    /// A choice's entry in the menu, as it is written.
    pub fn menu_text(&self, source: &str) -> String {
        let [both, menu, _] = self.text_parts().map(|span| &source[span.range()]);
        [both, menu].concat().trim().into()
    }

    /// Gives all but the first `count` of a choice's leading braces back to its text.
    pub fn keep_conditions(&mut self, count: usize) {
        let Some(choice) = &mut self.choice else { return };
        if let (Some(first), Some(last)) = (choice.conditions.get(count), choice.conditions.last())
        {
            self.text = Span { start: first.start - 1, end: self.text.end.max(last.end + 1) };
            choice.conditions.truncate(count);
        }
    }

    /// Its scripts, apart from those in its text.
    pub fn scripts(&self) -> impl Iterator<Item = (ScriptKind, Span)> {
        let conditions = self.choice.iter().flat_map(|choice| &choice.conditions).copied();
        let conditions = conditions.chain(self.jump.and_then(|jump| jump.condition));
        conditions.map(|span| (ScriptKind::Condition, span)).chain(self.script)
    }

    /// The labels that it declares.
    pub fn labels(&self) -> impl Iterator<Item = Span> {
        let choice = self.choice.as_ref().map(|choice| choice.marks);
        self.gather.into_iter().chain(choice).filter_map(|marks| marks.label)
    }
}

/// The step that each label on a page names.
pub fn labels(source: &str, lines: &[Line]) -> rustc_hash::FxHashMap<String, usize> {
    Flow::unlinked(source, lines).labels
}

/// Each tag on a page.
pub fn tags(source: &str) -> Vec<Span> {
    let (mut tags, mut start) = (Vec::new(), 0);
    for block in blocks(source) {
        if block.contains('#') {
            let lines = parse(block).lines.into_iter();
            tags.extend(lines.flat_map(|line| line.tags).map(|tag| tag.shifted(start)));
        }
        start += block.len() + 1;
    }
    tags
}

/// A template, changed so that it can stand as a line's text with nothing in it read as flow.
pub fn escape(template: &str) -> String {
    let text = template.split_whitespace().collect::<Vec<_>>().join(" ");
    let (mask, mut escaped) = (parser::mask(&text, false), String::new());
    for (at, letter) in text.char_indices() {
        let is_mark = mask.as_bytes()[at] != b'_'
            && (parser::ending_at(&mask, at).is_some()
                || mask[at..].starts_with("<>")
                || (at == 0 && (letter == '(' || parser::starts_with_mark(&text))));
        match is_mark {
            true => escaped.push_str(&format!("{{{}}}", quote_text(&letter.to_string()))),
            false => escaped.push(letter),
        }
    }
    escaped
}

/// The number of the line that a position is on, counting from 1.
pub fn line_number(source: &str, at: usize) -> usize {
    1 + source.bytes().take(at).filter(|&byte| byte == b'\n').count()
}

/// The script that starts at a position.
pub fn script_at(source: &str, at: usize) -> Option<&str> {
    let start = source.get(..at)?.rfind('\n').map_or(0, |end| end + 1);
    let text = source[start..].lines().next()?;
    let line = parse(text).lines.pop()?;
    let (_, span) = line.scripts().find(|(_, span)| start + span.range().start == at)?;
    Some(&text[span.range()])
}
