//! One line of a page, and the edits that spare an author its marks.

use std::ops::Range;

use greenroom_engine::syntax::Span;
use greenroom_engine::weave::{self, Line, ScriptKind};

/// The line of a page that a position is on.
#[derive(Clone, Debug)]
pub struct PageLine {
    /// In the page, with its indentation and without its line break.
    pub range: Range<usize>,
    /// Its spans count from the start of `range`. A blank line or a comment has no parts.
    pub parts: Line,
}

impl PageLine {
    pub fn at(page: &str, position: usize) -> Self {
        let position = page.floor_char_boundary(position);
        let start = page[..position].rfind('\n').map_or(0, |at| at + 1);
        let end = page[position..].find('\n').map_or(page.len(), |at| position + at);
        let parts = weave::parse(&page[start..end]).lines.pop().unwrap_or_default();
        Self { range: start..end, parts }
    }

    /// Where one of its spans is in the page.
    pub fn in_page(&self, span: Span) -> Range<usize> {
        span.shifted(self.range.start).range()
    }

    /// Whether it has a choice, or a jump that [`add_condition`] can put on a condition.
    pub fn takes_condition(&self) -> bool {
        let has_plain_jump = self.parts.jump.is_some_and(|jump| jump.condition.is_none());
        self.parts.choice.is_some() || (has_plain_jump && self.parts.script.is_none())
    }

    pub(super) fn has_marks(&self) -> bool {
        self.parts.choice.is_some() || self.parts.gather.is_some()
    }

    /// How many choices the lines after it are inside, if its marks say.
    fn level_after(&self) -> Option<usize> {
        let gather = self.parts.gather.map(|marks| marks.depth - 1);
        self.parts.choice.as_ref().map(|choice| choice.marks.depth).or(gather)
    }

    /// How many choices a plain line in its place is inside.
    pub(super) fn level(&self, page: &str) -> usize {
        let before = |line: &Self| Some(Self::at(page, line.range.start.checked_sub(1)?));
        std::iter::successors(before(self), before).find_map(|it| it.level_after()).unwrap_or(0)
    }

    /// How many choices a plain line after it would be inside.
    pub(super) fn next_level(&self, page: &str) -> usize {
        self.level_after().unwrap_or_else(|| self.level(page))
    }

    /// Its scripts, with the spaces that are being typed at their ends.
    pub fn scripts(&self, page: &str) -> Vec<(ScriptKind, Range<usize>)> {
        let scripts = self.parts.scripts().map(|(kind, span)| {
            let Range { start, mut end } = self.in_page(span);
            if kind != ScriptKind::Condition && page[end..self.range.end].trim().is_empty() {
                end = self.range.end;
            }
            (kind, if page[start..end].trim().is_empty() { end..end } else { start..end })
        });
        scripts.collect()
    }
}

/// The indentation of a plain line inside so many choices. It stands under its choice's text.
pub(super) fn indentation(level: usize) -> String {
    " ".repeat((4 * level).saturating_sub(2))
}

/// Makes the choice on a line one that is offered every time, or only once.
pub fn set_sticky(page: &mut String, line: &PageLine, is_sticky: bool) {
    let Some(choice) = &line.parts.choice else { return };
    let range = line.in_page(choice.marks.span);
    let marks = page[range.clone()].replace(['*', '+'], if is_sticky { "+" } else { "*" });
    page.replace_range(range, &marks);
}

/// Gives a line's choice, or else its jump, a blank condition, and returns where that is.
pub fn add_condition(page: &mut String, line: &PageLine) -> usize {
    if let (None, Some(jump)) = (&line.parts.choice, line.parts.jump) {
        let label = line.in_page(jump.label);
        let arrow = page[..label.start].rfind("->").unwrap_or(label.start);
        page.insert(label.end, '}');
        page.insert_str(arrow, "{: ");
        return arrow + 1;
    }
    let at = line.in_page(line.parts.text).start;
    let lead = if page[..at].ends_with(' ') { "" } else { " " };
    page.insert_str(at, &format!("{lead}{{}} "));
    at + lead.len() + 1
}

/// Adds a line that starts with `text` below another, and returns where it ends.
pub fn add_line_below(page: &mut String, line: &PageLine, text: &str) -> usize {
    let added = format!("{}{text}", indentation(line.next_level(page)));
    if page[line.range.clone()].trim().is_empty() {
        page.replace_range(line.range.clone(), &added);
        return line.range.start + added.len();
    }
    page.insert_str(line.range.end, &format!("\n{added}"));
    let mut end = line.range.end + 1 + added.len();
    // A jump would leave before the new line, so it moves down.
    if let Some(jump) = line.parts.jump.filter(|jump| jump.condition.is_none()) {
        let label = line.in_page(jump.label);
        let arrow = page[..label.start].rfind("->").unwrap_or(label.start);
        let moved = format!("\n{}-> {}", indentation(line.next_level(page)), &page[label.clone()]);
        page.insert_str(end, &moved);
        let start = page[..arrow].trim_end_matches(' ').len();
        page.replace_range(start..label.end, "");
        end -= label.end - start;
    }
    end
}

/// Makes a line end with a jump to a label, and returns where the label ends.
pub fn set_jump(page: &mut String, line: &PageLine, label: &str) -> usize {
    let (range, text) = match line.parts.jump {
        Some(jump) => (line.in_page(jump.label), label.to_owned()),
        None if line.parts.span.range().is_empty() => {
            return add_line_below(page, line, &format!("-> {label}"));
        }
        None => {
            let end = line.in_page(line.parts.span).end;
            (end..end, format!(" -> {label}"))
        }
    };
    page.replace_range(range.clone(), &text);
    range.start + text.len()
}
