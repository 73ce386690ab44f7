//! What Enter, Tab and Shift+Tab do to a page. Each takes the selection and returns the new one.

use std::ops::Range;

use greenroom_engine::weave::MAX_DEPTH;

use super::lines::{PageLine, indentation};

/// What a line starts with.
#[derive(Clone, Copy, PartialEq)]
enum Prefix {
    /// Inside so many choices.
    Plain(usize),
    Choice {
        depth: usize,
        is_sticky: bool,
    },
    Gather(usize),
}

impl Prefix {
    fn choice(depth: usize) -> Self {
        Self::Choice { depth: depth.min(MAX_DEPTH), is_sticky: false }
    }

    /// A line's prefix, and the position in the page of what follows it.
    fn of(page: &str, line: &PageLine) -> (Self, usize) {
        let (prefix, end) = match (line.parts.gather, &line.parts.choice) {
            (Some(marks), _) => (Self::Gather(marks.depth), line.in_page(marks.span).end),
            (_, Some(it)) => {
                let prefix = Self::Choice { depth: it.marks.depth, is_sticky: it.is_sticky };
                (prefix, line.in_page(it.marks.span).end)
            }
            _ => (Self::Plain(line.level(page)), line.range.start),
        };
        (prefix, line.range.end - page[end..line.range.end].trim_start().len())
    }

    fn text(self) -> String {
        let (depth, mark) = match self {
            Self::Plain(level) => return indentation(level),
            Self::Choice { depth, is_sticky } => (depth, if is_sticky { "+ " } else { "* " }),
            Self::Gather(depth) => (depth, "- "),
        };
        "  ".repeat(depth - 1) + &mark.repeat(depth)
    }

    /// `level` is that of a plain line in its place.
    fn nested(self, is_deeper: bool, level: usize) -> Self {
        match (self, is_deeper) {
            (Self::Plain(level), true) => Self::choice(level + 1),
            (Self::Plain(0), false) => self,
            (Self::Plain(level), false) => Self::Gather(level),
            (Self::Choice { depth, is_sticky }, true) => {
                Self::Choice { depth: (depth + 1).min(MAX_DEPTH), is_sticky }
            }
            (Self::Choice { depth: 1, .. }, false) if level == 0 => Self::Plain(0),
            (Self::Choice { depth: 1, .. }, false) => Self::Gather(1),
            (Self::Choice { depth, is_sticky }, false) => {
                Self::Choice { depth: depth - 1, is_sticky }
            }
            (Self::Gather(depth), true) if depth >= level => Self::Plain(level),
            (Self::Gather(depth), true) => Self::Gather(depth + 1),
            (Self::Gather(depth), false) => Self::Gather((depth - 1).max(1)),
        }
    }
}

/// Gives a line another prefix, and keeps a selection with its text.
fn set_prefix(page: &mut String, line: &PageLine, prefix: Prefix, selection: &mut Range<usize>) {
    let (old, new) = (line.range.start..Prefix::of(page, line).1, prefix.text());
    for edge in [&mut selection.start, &mut selection.end] {
        if *edge >= old.start {
            *edge = (*edge).max(old.end) - old.len() + new.len();
        }
    }
    page.replace_range(old, &new);
}

/// Starts a plain line. On an empty one it starts the next choice, and on an empty choice it goes
/// out a level, until the branches meet.
pub fn enter(page: &mut String, selection: Range<usize>) -> Range<usize> {
    page.replace_range(selection.clone(), "");
    let mut cursor = selection.start..selection.start;
    let line = PageLine::at(page, cursor.start);
    let (prefix, text_start) = Prefix::of(page, &line);
    let is_empty = text_start == line.range.end;
    match prefix {
        Prefix::Plain(level @ 1..) if is_empty => {
            set_prefix(page, &line, Prefix::choice(level), &mut cursor)
        }
        Prefix::Choice { .. } if is_empty => {
            set_prefix(page, &line, prefix.nested(false, line.level(page)), &mut cursor);
        }
        _ if cursor.start <= text_start && !is_empty => {
            page.insert(line.range.start, '\n');
            cursor = cursor.start + 1..cursor.start + 1;
        }
        _ => {
            set_prefix(page, &line, prefix, &mut cursor);
            let level = PageLine::at(page, cursor.start).next_level(page);
            let spaces =
                page[cursor.start..].len() - page[cursor.start..].trim_start_matches(' ').len();
            let start = format!("\n{}", indentation(level));
            page.replace_range(cursor.start..cursor.start + spaces, &start);
            cursor = cursor.start + start.len()..cursor.start + start.len();
        }
    }
    cursor
}

/// Tab makes a plain line a choice, and nests a choice deeper. Shift+Tab goes the other way, and
/// makes a plain line the gather where its branch meets the others. Of several lines, only the
/// choices and gathers move, if there are any.
pub fn nest(page: &mut String, mut selection: Range<usize>, is_deeper: bool) -> Range<usize> {
    let after = |page: &str, line: &PageLine| {
        let end = PageLine::at(page, line.range.start).range.end;
        (end < page.len()).then(|| PageLine::at(page, end + 1))
    };
    let first = PageLine::at(page, selection.start);
    let mut selected = std::iter::successors(Some(first.clone()), |line| {
        after(page, line).filter(|next| next.range.start < selection.end)
    });
    let moves_plain_lines = !selected.any(|line| line.has_marks());
    let first_level = first.level(page);
    let (mut next, mut is_selected) = (Some(first), true);
    while let Some(line) = next.filter(|line| is_selected || !line.has_marks()) {
        let prefix = match Prefix::of(page, &line).0 {
            // Plain lines that are selected together become choices side by side.
            Prefix::Plain(_) if is_selected && moves_plain_lines => {
                Prefix::Plain(first_level).nested(is_deeper, first_level)
            }
            prefix @ Prefix::Plain(_) => prefix,
            prefix => prefix.nested(is_deeper, line.level(page)),
        };
        if !page[line.range.clone()].trim().is_empty() || selection.is_empty() && is_selected {
            set_prefix(page, &line, prefix, &mut selection);
        }
        next = after(page, &line);
        is_selected = next.as_ref().is_some_and(|next| next.range.start < selection.end);
    }
    selection
}
