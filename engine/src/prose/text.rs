//! Finished prose: text, paragraphs and emphasis, with no markup left in it.

use std::fmt;
use std::ops::Range;

use serde::Serialize;

use super::atom::Atom;
use super::quotes;
use crate::grammar::capitalised;
use crate::program::Program;
use crate::template::{Part, Style, parse_emphasis};

/// A blank line divides paragraphs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Prose {
    text: String,
    /// Where each change of style comes.
    styles: Vec<(usize, Style)>,
}

saved_row!(Prose { text, styles });
saved_row!(Style { emphasis, strong });

/// A stretch of a paragraph in one style.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Run<'p> {
    /// The words.
    pub text: &'p str,
    /// Their emphasis.
    #[serde(flatten)]
    pub style: Style,
}

impl Prose {
    /// Prose from a text that may have paragraphs and emphasis, but is no template.
    pub(crate) fn from_marked(source: &str) -> Self {
        let mut builder = ProseBuilder::default();
        for part in parse_emphasis(source) {
            match part {
                Part::Text(span) => builder.write(&source[span.range()]),
                Part::Style(style) => builder.toggle(style),
                Part::Variants(_) | Part::Slot(..) => {}
            }
        }
        builder.prose
    }

    /// A text with no emphasis, just as it is.
    pub(crate) fn plain(text: String) -> Self {
        Self { text, styles: Vec::new() }
    }

    pub(super) fn from_atoms(program: &Program, atoms: &[Atom]) -> Self {
        let mut builder = ProseBuilder::default();
        for atom in atoms {
            match atom {
                Atom::Word(text) | Atom::Verb(text) | Atom::Computed(text) | Atom::Exact(text) => {
                    builder.write(text);
                }
                Atom::Mark(mark) => builder.put(*mark),
                Atom::Quote { mark, opens } => {
                    builder.drop_dangling_space(!opens);
                    builder.put(*mark);
                    builder.is_opening = *opens;
                }
                Atom::Mention(it) if it.capital => {
                    builder.write(&capitalised(&it.spelling(program)))
                }
                Atom::Mention(it) => builder.write(&it.spelling(program)),
                Atom::Style(style) => builder.toggle(*style),
                Atom::Boundary => builder.is_at_boundary = true,
                Atom::Agreement(_) => {}
            }
        }
        builder.prose
    }

    /// Adds more to the last paragraph, after a space.
    pub(crate) fn run_on(&mut self, more: &Self) {
        self.append(" ", more);
    }

    /// The same, but with no space before punctuation.
    pub(crate) fn glue(&mut self, more: &Self) {
        let is_tight = more.text.starts_with([',', '.', ';', ':', '!', '?', ')', '”']);
        self.append(if is_tight { "" } else { " " }, more);
    }

    pub(crate) fn add_paragraph(&mut self, more: &Self) {
        self.append("\n\n", more);
    }

    fn append(&mut self, gap: &str, more: &Self) {
        self.styles.push((self.text.len(), Style::default()));
        self.text.push_str(if self.is_empty() || more.is_empty() { "" } else { gap });
        self.styles.extend(more.styles.iter().map(|&(at, style)| (at + self.text.len(), style)));
        self.text.push_str(&more.text);
    }

    /// Replaces some bytes with words in the style that they began with.
    pub(crate) fn replace_range(&mut self, range: Range<usize>, words: &str) {
        for (at, _) in self.styles.iter_mut().filter(|(at, _)| *at > range.start) {
            *at = range.start + words.len() + at.saturating_sub(range.end);
        }
        self.text.replace_range(range, words);
    }

    /// Whether anyone speaks in it.
    pub(crate) fn has_speech(&self) -> bool {
        quotes::has_speech(&self.text)
    }

    /// The words alone.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Whether it has no words.
    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// The paragraphs, each as a list of runs.
    pub fn paragraphs(&self) -> Vec<Vec<Run<'_>>> {
        let mut paragraphs: Vec<Vec<Run<'_>>> = Vec::new();
        let starts = std::iter::once((0, Style::default())).chain(self.styles.iter().copied());
        let ends = self.styles.iter().map(|&(at, _)| at).chain([self.text.len()]);
        let mut is_new = true;
        for ((start, style), end) in starts.zip(ends) {
            for (position, text) in self.text[start..end].split("\n\n").enumerate() {
                is_new |= position > 0;
                match paragraphs.last_mut() {
                    _ if text.is_empty() => continue,
                    Some(paragraph) if !is_new => paragraph.push(Run { text, style }),
                    _ => paragraphs.push(vec![Run { text, style }]),
                }
                is_new = false;
            }
        }
        paragraphs
    }
}

impl fmt::Display for Prose {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.text)
    }
}

/// As a list of paragraphs, each a list of runs.
impl Serialize for Prose {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.paragraphs().serialize(serializer)
    }
}

/// Builds prose a character at a time. White space is buffered, so none is doubled or left trailing.
#[derive(Default)]
struct ProseBuilder {
    prose: Prose,
    style: Style,
    waiting: &'static str,
    is_at_boundary: bool,
    /// The last character opened a quotation or a bracket.
    is_opening: bool,
}

impl ProseBuilder {
    fn toggle(&mut self, style: Style) {
        self.style.emphasis ^= style.emphasis;
        self.style.strong ^= style.strong;
    }

    fn write(&mut self, text: &str) {
        text.chars().for_each(|letter| self.put(letter));
    }

    /// An empty branch must not leave a space before punctuation, or after an opening mark.
    fn drop_dangling_space(&mut self, is_closing: bool) {
        if self.is_at_boundary && self.waiting == " " && (is_closing || self.is_opening) {
            self.waiting = "";
        }
    }

    fn put(&mut self, letter: char) {
        match (letter, self.waiting) {
            (' ' | '\t', "") => self.waiting = " ",
            (' ' | '\t' | '\r', _) => {}
            ('\n', "" | " ") => self.waiting = "\n",
            ('\n', _) => self.waiting = "\n\n",
            _ => {
                let is_closing = ",.;:!?)”".contains(letter);
                self.drop_dangling_space(is_closing);
                let Prose { text, styles } = &mut self.prose;
                // Nor must it leave a comma with nothing on one side.
                if self.is_at_boundary && self.waiting.is_empty() {
                    if letter == ',' && (self.is_opening || text.is_empty() || text.ends_with(','))
                    {
                        return;
                    }
                    if letter == ')'
                        && text.ends_with('(')
                        && styles.last().is_none_or(|&(at, _)| at + 2 < text.len())
                    {
                        text.truncate(text[..text.len() - 1].trim_end_matches(' ').len());
                        self.is_opening = false;
                        return;
                    }
                    let is_styled = styles.last().is_some_and(|&(at, _)| at + 1 >= text.len());
                    if ".;!?".contains(letter) && text.ends_with(',') && !is_styled {
                        text.pop();
                    }
                }
                if !text.is_empty() {
                    text.push_str(self.waiting);
                }
                if styles.last().map(|&(_, style)| style).unwrap_or_default() != self.style {
                    styles.push((text.len(), self.style));
                }
                text.push(letter);
                (self.waiting, self.is_at_boundary) = ("", false);
                self.is_opening = letter == '(';
            }
        }
    }
}
