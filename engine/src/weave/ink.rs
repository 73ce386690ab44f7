//! Recognises the parts of ink that a conversation lacks, and says what to use in their place.

use super::parser::mask;
use crate::syntax::{Span, TokenKind, tokens};

/// A message and its hint.
type Advice = (&'static str, &'static str);

pub(super) const TUNNEL: Advice = (
    "a conversation has no tunnels",
    "Put those lines in another Verb's conversation, and start it with `~ intend(me, that Verb, …)`. This one goes on when that one ends.",
);

pub(super) const BLOCK: Advice = (
    "braces must close on the line that opens them",
    "Write `{condition: this|that}` on one line, or go elsewhere with `{condition: -> label}`.",
);

pub(crate) const LABELS_DO_NOT_COUNT: &str = "A label is true once it has been reached. To count visits, add a variable, and `~ raise(name, 1)`.";

/// For a line that is one of ink's declarations.
pub(super) fn statement(text: &str) -> Option<Advice> {
    let (first, rest) = text.split_once(' ').unwrap_or((text, ""));
    Some(match first {
        _ if text.starts_with('=') && rest.starts_with("function ") => (
            "a conversation declares no functions",
            "Add a function to the world, and call it by its name.",
        ),
        _ if knot_name(text).is_some() => (
            "a conversation has no knots or stitches",
            "Begin this part with a labelled gather, `- (name)`, and end the part above with `-> DONE`.",
        ),
        "VAR" | "CONST" if rest.contains('=') => (
            "a conversation declares no variables",
            "Add a variable to the world, and change it with `~ set(name, value)`.",
        ),
        "LIST" if rest.contains('=') => (
            "a conversation declares no lists",
            "Give the cast a Trait, or add variables to the world.",
        ),
        "INCLUDE" if rest.ends_with(".ink") => (
            "a conversation is one page, and includes no files",
            "Put the other page in another Verb, and start it with `~ intend(me, that Verb, …)`.",
        ),
        "EXTERNAL" if rest.ends_with(')') => (
            "a conversation calls no code outside the world",
            "End a line with a `# tag`, which a game can act on.",
        ),
        "<-" => (
            "a conversation has no threads",
            "Write the choices here, or jump to them with `-> label`.",
        ),
        _ => return None,
    })
}

/// The name in `=== name ===` or `= name`.
pub(super) fn knot_name(text: &str) -> Option<Span> {
    let after = text.strip_prefix('=')?.trim_start_matches('=');
    let name = tokens(after).next().filter(|token| token.kind == TokenKind::Word)?;
    Some(name.span.shifted(text.len() - after.len()))
}

/// For what follows `~`.
pub(super) fn logic(script: &str) -> Option<Advice> {
    let mut words = tokens(script).map(|token| &script[token.span.range()]);
    Some(match [words.next()?, words.next().unwrap_or(""), words.next().unwrap_or("")] {
        ["temp", _, "="] => (
            "a conversation has no temporary variables",
            "Add a variable to the world, and change it with `~ set(name, value)`.",
        ),
        [_, "=", _] | [_, "+" | "-", "="] | [_, "+", "+"] | [_, "-", "-"] => (
            "a value is changed by an effect, and not by an operator",
            "Write `~ set(name, value)`, `~ raise(name, 1)` or `~ lower(name, 1)`.",
        ),
        _ => return None,
    })
}

/// For what is between braces.
pub(super) fn in_braces(inner: &str) -> Option<Advice> {
    let masked = mask(inner, true);
    let script = masked.split(':').next().unwrap_or_default();
    if script.replace("||", "").contains('|') {
        Some(("variants go in square brackets", "Write `[one way|another way]`."))
    } else if script.contains("(->") {
        Some(("a conversation does not count turns or visits", LABELS_DO_NOT_COUNT))
    } else if mask(&inner[script.len()..], false).contains("->") {
        let hint =
            "End the line with `{condition: -> label}`, and put any text on a line before it.";
        Some(("a jump in braces must be alone there, and end its line", hint))
    } else {
        None
    }
}
