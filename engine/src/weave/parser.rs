//! Reads a page, one line at a time.

use std::borrow::Cow;

use super::{Choice, Jump, Line, MAX_DEPTH, MAX_LINES, Marks, ScriptKind, Weave, ink};
use crate::syntax::{Diagnostic, Span, tokens};

/// Braces with only one of these in them are text, whatever the Verb.
const WORDS: [&str; 7] = ["subject", "object", "they", "them", "their", "theirs", "themself"];

pub fn parse(source: &str) -> Weave {
    let mut parser = Parser { source, at: 0, end: 0, weave: Weave::default() };
    // Where a `/*` began, until its comment ends.
    let (mut start, mut open_comment) = (0, None::<Span>);
    for whole in source.split_inclusive('\n') {
        (parser.at, parser.end) = (start, start + whole.trim_end().len());
        start += whole.len();
        parser.skip_spaces();
        if open_comment.is_some() || parser.rest().starts_with("/*") {
            let close = parser.rest().find("*/");
            let comment = parser.take(close.map_or(parser.rest().len(), |at| at + 2));
            open_comment = open_comment.or(Some(comment)).filter(|_| close.is_none());
            parser.weave.comments.push(comment);
        }
        if parser.rest().starts_with("//") || parser.rest().starts_with("TODO:") {
            parser.weave.comments.push(parser.span());
        } else if parser.rest().is_empty() {
            continue;
        } else if parser.weave.lines.len() == MAX_LINES {
            let message =
                format!("a conversation can have {MAX_LINES} lines, so the rest is left out");
            parser.error(parser.span(), message, "Go on in another Verb, with `~ intend(…)`.");
            break;
        } else {
            let line = parser.line();
            parser.weave.lines.push(line);
        }
    }
    if let Some(span) = open_comment {
        let message = "this comment is not closed, so the rest of the page is left out";
        parser.error(span, message, "Add `*/` where it ends.");
    }
    parser.weave
}

/// The pieces of a page that can each be parsed alone, without the line breaks between them. Each
/// is one line, or all the lines of a `/* comment */`.
pub fn blocks(source: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(source);
    std::iter::from_fn(move || {
        let text = rest?;
        let unindented = text.trim_start_matches(|it: char| it != '\n' && it.is_whitespace());
        let from =
            if unindented.starts_with("/*") { text.find("*/").unwrap_or(text.len()) } else { 0 };
        let end = text[from..].find('\n').map(|at| from + at);
        rest = end.map(|end| &text[end + 1..]);
        Some(&text[..end.unwrap_or(text.len())])
    })
}

/// What can end a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LineSuffix {
    Jump,
    Tag,
    Comment,
}

pub(super) fn ending_at(mask: &str, at: usize) -> Option<LineSuffix> {
    let bytes = mask.as_bytes();
    let starts_word = || at == 0 || bytes[at - 1].is_ascii_whitespace();
    match bytes[at..] {
        [b'-', b'>', ..] => Some(LineSuffix::Jump),
        // "Cabin #4" is prose.
        [b'#', next, ..] if starts_word() && !next.is_ascii_digit() => Some(LineSuffix::Tag),
        [b'/', b'/', ..] if starts_word() => Some(LineSuffix::Comment),
        _ => None,
    }
}

/// The text with `_` for each byte within braces or, in a script, within quotes.
pub(super) fn mask(text: &str, is_script: bool) -> Cow<'_, str> {
    let openers: &[char] = if is_script { &['"', '`'] } else { &['{'] };
    let (mut masked, mut at) = (Cow::Borrowed(text), 0);
    while let Some(start) = text[at..].find(openers).map(|found| at + found) {
        let rest = &text[start..];
        let Some(length) = (if is_script { token_length(rest) } else { braces_length(rest) })
        else {
            break;
        };
        at = start + length;
        masked.to_mut().replace_range(start + 1..at, &"_".repeat(length - 1));
    }
    masked
}

fn token_length(text: &str) -> Option<usize> {
    Some(tokens(text).next()?.span.range().end)
}

/// The length of the `{…}` that a text starts with, if it is closed.
pub(super) fn braces_length(text: &str) -> Option<usize> {
    let (mut depth, mut in_script, mut at) = (0, false, 0);
    loop {
        match *text.as_bytes().get(at)? {
            b'{' => (depth, in_script) = (depth + 1, true),
            b'}' if depth == 1 => return Some(at + 1),
            b'}' => (depth, in_script) = (depth - 1, false),
            b':' => in_script = false,
            b'"' | b'`' if in_script => at += token_length(&text[at..])? - 1,
            _ => {}
        }
        at += 1;
    }
}

/// The length of the run of marks that a text starts with, if it counts as one.
fn run_length(text: &str, marks: &[char]) -> Option<usize> {
    let after = text.trim_start_matches(marks);
    let counts = after.chars().next().is_none_or(|it| it.is_whitespace() || "[({".contains(it));
    (counts && after.len() < text.len()).then_some(text.len() - after.len())
}

/// Whether a line with this text would be more than prose.
pub(super) fn starts_with_mark(text: &str) -> bool {
    let marks: [&[char]; 5] = [&['-'], &['*', '+'], &['~'], &['@'], &['?']];
    marks.iter().any(|marks| run_length(text, marks).is_some())
        || ["/*", "TODO:"].iter().any(|start| text.starts_with(start))
        || ink::statement(text).is_some()
}

struct Parser<'s> {
    source: &'s str,
    /// What is left of the present line.
    at: usize,
    end: usize,
    weave: Weave,
}

impl<'s> Parser<'s> {
    fn rest(&self) -> &'s str {
        &self.source[self.at..self.end]
    }

    fn span(&self) -> Span {
        Span::new(self.at, self.end)
    }

    fn skip_spaces(&mut self) {
        self.at = self.end - self.rest().trim_start().len();
    }

    /// Takes some bytes, and the spaces after them.
    fn take(&mut self, length: usize) -> Span {
        let span = Span::new(self.at, self.at + length);
        self.at += length;
        self.skip_spaces();
        span
    }

    fn cut(&mut self, length: usize) {
        self.end = self.at + self.rest()[..length].trim_end().len();
    }

    fn trimmed(&self, start: usize, end: usize) -> Span {
        let text = self.source[start..end].trim_start();
        Span::new(end - text.len(), end - text.len() + text.trim_end().len())
    }

    fn error(&mut self, span: Span, message: impl Into<String>, hint: &str) {
        self.weave.diagnostics.push(Diagnostic::new(span, message).hint(hint));
    }

    fn line(&mut self) -> Line {
        let mut line = Line { span: self.span(), ..Line::default() };
        line.gather = self.marks(&['-']);
        if let Some((message, hint)) = ink::statement(self.rest()) {
            self.error(self.span(), message, hint);
            // Read as a label, a knot does not make a mistake of each jump to it.
            let label = ink::knot_name(self.rest()).map(|name| name.shifted(self.at));
            line.gather = line.gather.or(label.map(|_| Marks { span: line.span, depth: 1, label }));
            line.text = Span::new(self.end, self.end);
            return line;
        }
        line.choice = self.marks(&['*', '+']).map(|marks| Choice {
            marks,
            is_sticky: self.source[marks.span.range()].ends_with('+'),
            conditions: self.conditions(),
            brackets: None,
            has_bare_arrow: false,
        });
        let kinds =
            [('~', ScriptKind::Effect), ('@', ScriptKind::Chooser), ('?', ScriptKind::Inclination)];
        let is_marked = |&(mark, _): &(char, _)| run_length(self.rest(), &[mark]) == Some(1);
        let script = kinds.into_iter().find(is_marked).filter(|_| line.choice.is_none());
        if let Some((_, kind)) = script {
            self.take(1);
            self.endings(&mut line, true);
            self.script(&mut line, kind);
        } else {
            self.endings(&mut line, false);
            self.text(&mut line);
        }
        line
    }

    fn marks(&mut self, marks: &[char]) -> Option<Marks> {
        let mut span = self.take(run_length(self.rest(), marks)?);
        let mut depth = span.range().len();
        while let Some(length) = run_length(self.rest(), marks) {
            (span, depth) = (span.to(self.take(length)), depth + length);
        }
        if depth > MAX_DEPTH {
            let message = format!("choices can nest {MAX_DEPTH} deep, and this is {depth} deep");
            self.error(span, message, "Jump to a label further down the page, and go on there.");
        }
        Some(Marks { span, depth: depth.min(MAX_DEPTH), label: self.label() })
    }

    fn label(&mut self) -> Option<Span> {
        let length = self.rest().strip_prefix('(')?.find(')')?;
        let label = self.trimmed(self.at + 1, self.at + 1 + length);
        is_label(&self.source[label.range()]).then(|| {
            self.take(length + 2);
            label
        })
    }

    fn conditions(&mut self) -> Vec<Span> {
        let mut conditions = Vec::new();
        while self.rest().starts_with('{')
            && let Some(length) = braces_length(self.rest())
        {
            let script = self.rest()[1..length - 1].trim();
            if WORDS.iter().any(|word| word.eq_ignore_ascii_case(script))
                || (script.starts_with('"') && token_length(script) == Some(script.len()))
                || mask(script, true).contains(':')
                || ink::in_braces(script).is_some()
            {
                break;
            }
            let Span { start, end } = self.take(length);
            conditions.push(Span { start: start + 1, end: end - 1 });
        }
        conditions
    }

    /// Takes the jump, the tags and the comment off the end of the line.
    fn endings(&mut self, line: &mut Line, is_script: bool) {
        let mask = mask(self.rest(), is_script);
        let mut endings = (0..mask.len()).filter_map(|at| Some((at, ending_at(&mask, at)?)));
        let first = endings.next();
        let mut next = first;
        while let Some((at, ending)) = next {
            next = endings.next().filter(|_| ending != LineSuffix::Comment);
            let (start, end) = (self.at + at, next.map_or(self.end, |(at, _)| self.at + at));
            match ending {
                LineSuffix::Comment => {
                    self.weave.comments.push(Span::new(start, end));
                    line.span.end = start as u32;
                }
                LineSuffix::Tag => line.tags.push(self.trimmed(start + 1, end)),
                LineSuffix::Jump if next.is_some_and(|(_, next)| next == LineSuffix::Jump) => {
                    let (message, hint) = ink::TUNNEL;
                    self.error(Span::new(start, self.end), message, hint);
                    break;
                }
                LineSuffix::Jump => self.jump(line, self.trimmed(start, end), None),
            }
        }
        line.tags.retain(|tag| !tag.range().is_empty());
        self.cut(first.map_or(mask.len(), |(at, _)| at));
    }

    fn jump(&mut self, line: &mut Line, arrow: Span, condition: Option<Span>) {
        let label = self.trimmed(arrow.range().start + 2, arrow.range().end);
        match (&self.source[label.range()], &mut line.choice) {
            ("", Some(choice)) => choice.has_bare_arrow = true,
            _ if line.jump.is_some() => {
                self.error(arrow, "this line has two jumps", "Give each a line of its own.");
            }
            (name, _) if is_label(name) => line.jump = Some(Jump { label, condition }),
            _ => self.error(
                arrow,
                "a jump takes one label, and nothing else",
                "Write `-> label` or `-> DONE`. To show an arrow, write `{\"->\"}`.",
            ),
        }
    }

    fn script(&mut self, line: &mut Line, kind: ScriptKind) {
        line.text = Span::new(self.end, self.end);
        match ink::logic(self.rest()) {
            Some((message, hint)) => self.error(self.span(), message, hint),
            None => line.script = Some((kind, self.span())),
        }
    }

    fn text(&mut self, line: &mut Line) {
        self.inks_braces(line);
        if self.rest().starts_with("<>") {
            line.glue[0] = true;
            self.take(2);
        }
        if self.rest().ends_with("<>") {
            line.glue[1] = true;
            self.cut(self.rest().len() - 2);
        }
        line.text = self.span();
        if let Some(choice) = &mut line.choice {
            choice.brackets = self.brackets();
        }
    }

    /// Reads `{condition: -> label}` at the end of a line, and reports ink's other uses of braces.
    fn inks_braces(&mut self, line: &mut Line) {
        let (text, base) = (self.rest(), self.at);
        if !text.contains(['|', '>', ':']) {
            return;
        }
        for (at, _) in mask(text, false).match_indices('{') {
            let Some(length) = braces_length(&text[at..]) else {
                if text.ends_with(':') {
                    let (message, hint) = ink::BLOCK;
                    self.error(Span::new(base + at, self.end), message, hint);
                    self.cut(at);
                }
                return;
            };
            let (inner, start) = (&text[at + 1..at + length - 1], base + at + 1);
            let is_jump = |&colon: &usize| {
                let label = inner[colon + 1..].trim().strip_prefix("->");
                at + length == text.len() && label.is_some_and(|it| is_label(it.trim()))
            };
            if let Some(colon) = mask(inner, true).find(':').filter(is_jump) {
                let keyword =
                    if inner.starts_with("if ") && !inner.contains(" then ") { 3 } else { 0 };
                let condition = self.trimmed(start + keyword, start + colon);
                self.jump(line, self.trimmed(start + colon + 1, self.end - 1), Some(condition));
                self.cut(at);
            } else if let Some((message, hint)) = ink::in_braces(inner) {
                self.error(Span::new(base + at, base + at + length), message, hint);
            }
        }
    }

    /// The first square brackets that are not variants.
    fn brackets(&self) -> Option<Span> {
        let (mut depth, mut start, mut has_bar) = (0, 0, false);
        for (at, byte) in mask(self.rest(), false).bytes().enumerate() {
            match (byte, depth) {
                (b'[', 0) => (depth, start, has_bar) = (1, at, false),
                (b'[', _) => depth += 1,
                (b'|', 1) => has_bar = true,
                (b']', 1) if !has_bar => return Some(Span::new(start, at + 1).shifted(self.at)),
                (b']', 1..) => depth -= 1,
                _ => {}
            }
        }
        None
    }
}

/// A label is one word, and may be one that scripts reserve, such as `where`.
fn is_label(text: &str) -> bool {
    text.starts_with(|c| c == '_' || unicode_ident::is_xid_start(c))
        && text.chars().all(unicode_ident::is_xid_continue)
}
