//! Breaks a printed script into lines, as its author would have.

use crate::syntax::{TokenKind, tokens};

/// A script longer than this has each of its outermost conditions on a line of its own.
const WIDTH: usize = 100;

pub(super) fn lay_out(script: &str) -> String {
    if script.len() <= WIDTH && !script.contains("//") {
        return script.into();
    }
    let all: Vec<_> = tokens(script).map(|token| (token, &script[token.span.range()])).collect();
    let is_long =
        all.iter().filter(|(it, _)| it.kind != TokenKind::Comment).map(|it| it.1.len() + 1);
    let is_long = is_long.sum::<usize>() > WIDTH;
    let (mut text, mut depth, mut end) = (String::new(), 0_usize, 0);
    let new_line = |text: &mut String, depth: usize| {
        text.truncate(text.trim_end().len());
        if !text.is_empty() {
            text.push('\n');
            text.push_str(&"  ".repeat(depth));
        }
    };
    // An `and` waits for the comments on its condition to go first.
    let mut joint = None;
    let mut after_comment = false;
    for &(token, word) in &all {
        let gap = &script[end..token.span.start as usize];
        end = token.span.end as usize;
        if token.kind == TokenKind::Keyword && matches!(word, "and" | "or") {
            joint = Some(word);
            continue;
        }
        let is_comment = token.kind == TokenKind::Comment;
        let breaks = is_long && depth == 0 && (joint.is_some() || word == "else");
        if is_comment || after_comment || breaks {
            new_line(&mut text, depth);
        } else {
            text.push_str(gap);
        }
        if let Some(joint) = joint.take_if(|_| !is_comment) {
            text.extend([joint, " "]);
        }
        text.push_str(word);
        after_comment = is_comment;
        match word {
            "(" | "[" => depth += 1,
            ")" | "]" => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    text
}
