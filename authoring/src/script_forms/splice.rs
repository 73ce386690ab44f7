//! Rewriting one part of a script's text, and leaving the rest as its author typed it.

use greenroom_engine::syntax::{Span, Token, TokenKind, parse, tokens};

/// New text for a span of a script.
#[derive(Clone, Debug)]
pub(super) struct Splice {
    pub span: Span,
    /// Plain text and expressions in turn, as [`compose`] takes them.
    parts: Vec<String>,
    /// Whether the parts make one expression, which may itself need brackets.
    is_expression: bool,
}

impl Splice {
    pub fn expression(span: Span, parts: &[&str]) -> Self {
        Self { span, parts: parts.iter().map(|&part| part.into()).collect(), is_expression: true }
    }

    pub fn text(span: Span, parts: &[&str]) -> Self {
        Self { is_expression: false, ..Self::expression(span, parts) }
    }

    pub fn cut(span: Span) -> Self {
        Self::text(span, &[""])
    }

    /// The same edit, with one more expression at the end of its parts, and then some plain text.
    pub fn followed_by(mut self, expression: &str, text: &str) -> Self {
        self.parts.extend([expression.into(), text.into()]);
        self
    }

    /// The script after the edit. Comments that stood in the span, but for the `dropped`, are kept.
    pub fn apply(&self, source: &str, dropped: &[Span]) -> String {
        let mut before = source[..self.span.start as usize].to_owned();
        let mut carried: Vec<&str> =
            self.parts.iter().flat_map(|part| comments(part).map(|it| &part[it.range()])).collect();
        for span in comments(source).filter(|it| self.span.contains(*it) && !dropped.contains(it)) {
            let comment = &source[span.range()];
            match carried.iter().position(|&kept| kept == comment) {
                Some(at) => drop(carried.swap_remove(at)),
                None if before.ends_with(|c: char| !c.is_whitespace()) => {
                    before.extend([" ", comment, "\n"])
                }
                None => before.extend([comment, "\n"]),
            }
        }
        // A script that holds only a comment would otherwise swallow what is added.
        if ends_in_comment(&before) {
            before.push('\n');
        }
        let mut after = &source[self.span.end as usize..];
        if self.parts == [""] && before.ends_with('\n') {
            after = after.strip_prefix('\n').unwrap_or(after);
        }
        let mut parts: Vec<&str> = self.parts.iter().map(String::as_str).collect();
        if self.is_expression {
            return compose(&[&before, &compose(&parts), after]);
        }
        before.push_str(parts[0]);
        parts[0] = &before;
        compose(&parts) + after
    }
}

/// Joins plain text and expressions, which take turns, bracketing only the expressions that need it.
pub(super) fn compose(parts: &[&str]) -> String {
    let join = |bracketed: &[bool]| {
        let mut text = String::new();
        for (index, part) in parts.iter().enumerate() {
            let is_expression = index % 2 == 1;
            let (open, close) = if bracketed[index] { ("(", ")") } else { ("", "") };
            let line_end = if is_expression && ends_in_comment(part) { "\n" } else { "" };
            text.extend([open, part, line_end, close]);
        }
        text
    };
    let may_need = |index: usize| index % 2 == 1 && !is_path(parts[index]);
    let mut bracketed: Vec<bool> = (0..parts.len()).map(may_need).collect();
    if !bracketed.contains(&true) {
        return join(&bracketed);
    }
    let (meant, mistake) = parse(&join(&bracketed));
    for index in (0..parts.len()).filter(|&index| may_need(index)) {
        bracketed[index] = false;
        if mistake.is_none() {
            let (tree, mistake) = parse(&join(&bracketed));
            bracketed[index] = mistake.is_some() || tree != meant;
        }
    }
    join(&bracketed)
}

/// Whether a text is only names and dots, which bind as tightly as anything.
fn is_path(text: &str) -> bool {
    tokens(text).all(|token| {
        matches!(token.kind, TokenKind::Word | TokenKind::Quoted)
            || &text[token.span.range()] == "."
    })
}

/// The text of an expression, without brackets around the whole of it.
pub(super) fn bare(source: &str, span: Span) -> &str {
    let text = &source[span.range()];
    let code: Vec<Token> = code_tokens(text).collect();
    let [first, second, .., last] = &code[..] else { return text };
    let mut open = 0;
    let closes_first = code.iter().position(|token| {
        open += i32::from(&text[token.span.range()] == "(");
        open -= i32::from(&text[token.span.range()] == ")");
        open == 0
    });
    let is_bracketed =
        &text[first.span.range()] == "(" && closes_first.is_some_and(|at| code[at] == *last);
    if is_bracketed { bare(text, second.span.to(code[code.len() - 2].span)) } else { text }
}

/// The operator that stands between two expressions.
pub(super) fn operator_between(source: &str, left: Span, right: Span) -> Span {
    let gap = Span { start: left.end, end: right.start };
    let operator = code_tokens(&source[gap.range()]).next();
    operator.map_or(gap, |token| token.span.shifted(gap.start as usize))
}

pub(super) fn comments(source: &str) -> impl Iterator<Item = Span> {
    tokens(source).filter(|token| token.kind == TokenKind::Comment).map(|token| token.span)
}

pub(super) fn code_tokens(source: &str) -> impl Iterator<Item = Token> {
    tokens(source).filter(|token| token.kind != TokenKind::Comment)
}

fn ends_in_comment(text: &str) -> bool {
    comments(text).last().is_some_and(|comment| comment.end as usize == text.len())
}
