//! Finds what RON would silently misread, and rewords its errors for authors.
//!
//! Each error is an offset in the text and a message.

use ron::error::{Error, SpannedError};
use rustc_hash::FxHashSet;

use super::tokens::{Token, TokenKind, tokens, unescape};
use crate::world::FORMAT;

type Located = (usize, String);

/// A file in which a line starts with one of these is refused.
pub(super) const MERGE_MARKERS: [&str; 2] = ["<<<<<<< ", ">>>>>>> "];

/// Finds causes that the parser would report confusingly, or not at all.
pub(super) fn check_before_parsing(text: &str) -> Option<Located> {
    merge_marker(text).or_else(|| other_format(text))
}

fn merge_marker(text: &str) -> Option<Located> {
    let starts_line = |&(offset, _): &(usize, _)| offset == 0 || text[..offset].ends_with('\n');
    let first = |marker| text.match_indices(marker).find(starts_line);
    let (offset, _) = MERGE_MARKERS.into_iter().find_map(first)?;
    let message = "a merge conflict is still marked here. Keep the lines that you want, \
                   and delete the rest with the markers <<<<<<<, ======= and >>>>>>>";
    Some((offset, message.into()))
}

fn code(text: &str) -> impl Iterator<Item = Token<'_>> {
    tokens(text).filter(|token| token.kind != TokenKind::Comment)
}

fn other_format(text: &str) -> Option<Located> {
    let mut depth = 0;
    let mut from_field = code(text).skip_while(|token| {
        depth +=
            i32::from(token.kind == TokenKind::Open) - i32::from(token.kind == TokenKind::Close);
        depth != 1 || token.text != "format"
    });
    let value = from_field.nth(2)?;
    let message = match value.text.parse::<u64>().ok()? {
        0 => format!("there is no format 0. This version of Greenroom writes format {FORMAT}"),
        format if format > FORMAT.into() => format!(
            "this world is in format {format}, from a newer version of Greenroom. \
             This version reads up to format {FORMAT}: update Greenroom to open it"
        ),
        _ => return None,
    };
    Some((value.offset, message))
}

/// RON would keep the last of two entries with one key, and drop the other.
pub(super) fn repeated_key(text: &str) -> Option<Located> {
    let mut open = Vec::new();
    for (token, next) in code(text).zip(code(text).skip(1)) {
        match (token.kind, next.kind) {
            (TokenKind::Open, _) => open.push(FxHashSet::default()),
            (TokenKind::Close, _) => drop(open.pop()),
            (TokenKind::Text, TokenKind::Colon)
                if !open.last_mut()?.insert(unescape(token.text)) =>
            {
                return Some((token.offset, format!("{} is given twice. Keep one", token.text)));
            }
            _ => {}
        }
    }
    None
}

pub(super) fn explain(text: &str, error: &SpannedError) -> Located {
    let end = error.span.end;
    let line_start: usize = text.split_inclusive('\n').take(end.line - 1).map(str::len).sum();
    let column = text[line_start..].char_indices().nth(end.col - 1);
    let offset = column.map_or(text.len(), |(within, _)| line_start + within);
    let (before, after) = text.split_at(offset);
    let is_digit = |c: char| c.is_ascii_digit();
    let message = match &error.code {
        Error::NoSuchStructField { expected, found, outer } => {
            let owner = outer.as_deref().unwrap_or("this");
            format!("{owner} has no field `{found}`. {}", suggestion(found, expected))
        }
        Error::NoSuchEnumVariant { expected, found, .. } => {
            format!("`{found}` is not a choice here. {}", suggestion(found, expected))
        }
        Error::DuplicateStructField { field, .. } => format!("`{field}` is given twice. Keep one"),
        Error::IntegerOutOfBounds => format!("the number is out of range: 0 to {}", u32::MAX),
        _ if code(text).next().is_none() => "the file is empty".into(),
        Error::ExpectedNamedStructLike("World")
        | Error::ExpectedDifferentStructName { expected: "World", .. }
            if !after.trim().is_empty() && !after.starts_with(char::is_whitespace) =>
        {
            "this is not a world's source, which is UTF-8 text that begins with `World(`".into()
        }
        _ if after.trim().is_empty() => "the file stops before the world is complete".into(),
        _ if after.starts_with(['“', '”', '„', '‘', '’', '\'']) => {
            "a text needs straight double quotes: \"like this\"".into()
        }
        _ if after.starts_with(is_digit)
            && before.strip_suffix(',').is_some_and(|rest| rest.ends_with(is_digit)) =>
        {
            "a number has a comma in it. Write a decimal point, as in 0.5".into()
        }
        _ if before.ends_with(is_digit) && after.starts_with('.') => {
            "this must be a whole number, with no decimal point".into()
        }
        _ if after.starts_with(char::is_whitespace) => {
            "there is an unusual space here, such as a no-break space. Type a plain one".into()
        }
        Error::ExpectedComma => {
            let previous = code(before).last().map_or(offset, |token| token.offset);
            return (previous, "a comma, a closing quote or a closing bracket is missing".into());
        }
        Error::ExpectedString => "expected a text in double quotes".into(),
        Error::ExpectedStringEnd => "a text has no closing quote".into(),
        Error::ExpectedFloat => "expected a number".into(),
        Error::ExpectedInteger => "expected a whole number, 0 or more".into(),
        Error::ExpectedBoolean => "expected `true` or `false`".into(),
        Error::InvalidEscape(_) => r"a backslash in a text must be doubled: \\".into(),
        Error::TrailingCharacters => "there is more text after the world's last bracket".into(),
        other => other.to_string().replacen("Expected", "expected", 1),
    };
    (offset, message)
}

fn suggestion(found: &str, choices: &[&str]) -> String {
    // A word of quite another length is no typing mistake, and is better answered with the list.
    let is_alike = |choice: &&str| choice.len().abs_diff(found.len()) <= found.len().max(4) / 4;
    match crate::names::closest(found, choices.iter().copied().filter(is_alike)) {
        Some(nearest) => crate::grammar::did_you_mean(format!("`{nearest}`")),
        _ => format!("Use one of: {}", choices.join(", ")),
    }
}
