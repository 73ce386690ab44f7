//! A line of text, in spans that a view can colour and link.

use std::fmt;

use greenroom_engine::ids::EventId;
use greenroom_engine::numbers::Precision;
use greenroom_engine::world::FieldPath;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct StyledLine {
    pub pieces: Vec<StyledSpan>,
    /// The link for spans that have none of their own.
    pub link: Option<Link>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StyledSpan {
    pub text: String,
    pub style: SpanStyle,
    pub link: Option<Link>,
}

/// How a span is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpanStyle {
    Plain,
    Strong,
    /// The name of a Role, a Trait or the like.
    Name,
    Number,
    /// Part of a script, as it was written.
    Script,
    Failure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    Field(FieldPath),
    Event(EventId),
}

const MAX_LISTED: usize = 5;

/// Joins texts and lines into a [`StyledLine`].
macro_rules! say {
    ($($part:expr),* $(,)?) => {
        $crate::explanation::StyledLine::default()$(.then($part))*
    };
}
pub(crate) use say;

impl SpanStyle {
    pub fn write(self, text: impl Into<String>) -> StyledLine {
        let piece = StyledSpan { text: text.into(), style: self, link: None };
        StyledLine { pieces: vec![piece], link: None }
    }

    pub(crate) fn link(self, text: impl Into<String>, link: impl Into<Link>) -> StyledLine {
        let piece = StyledSpan { text: text.into(), style: self, link: Some(link.into()) };
        StyledLine { pieces: vec![piece], link: None }
    }
}

impl StyledLine {
    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    /// Appends more text. The line keeps the first link that it is given.
    pub fn then(mut self, more: impl Into<Self>) -> Self {
        let more = more.into();
        self.pieces.extend(more.pieces.into_iter().filter(|piece| !piece.text.is_empty()));
        self.link = self.link.or(more.link);
        self
    }

    pub(crate) fn leading_to(self, link: impl Into<Link>) -> Self {
        Self { link: Some(link.into()), ..self }
    }

    /// Begins the line with a capital, unless it begins with one of the author's names.
    pub(crate) fn capitalised(mut self) -> Self {
        if let Some(StyledSpan { text, style: SpanStyle::Plain, .. }) = self.pieces.first_mut() {
            *text = greenroom_engine::grammar::capitalised(text);
        }
        self
    }

    /// Undoes [`Self::capitalised`] for a line that begins with a pronoun or "the", to follow other words.
    pub(crate) fn uncapitalised(mut self) -> Self {
        if let Some(StyledSpan { text, .. }) = self.pieces.first_mut()
            && matches!(text.split(' ').next(), Some("She" | "He" | "They" | "It" | "The"))
        {
            text[..1].make_ascii_lowercase();
        }
        self
    }

    pub(crate) fn joined(parts: impl IntoIterator<Item = Self>, between: &str) -> Self {
        parts.into_iter().reduce(|line, part| say![line, between, part]).unwrap_or_default()
    }

    /// "Ann, Ben and Clem", or past a few, "Ann, Ben, Clem, Dick and 7 more".
    pub(crate) fn listing(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut parts = parts.into_iter();
        let first: Vec<_> = parts.by_ref().take(MAX_LISTED).collect();
        let total = first.len() + parts.count();
        Self::listing_of(total, first)
    }

    /// The same for a list of `total` parts, of which at least the first few are given.
    pub(crate) fn listing_of(total: usize, parts: impl IntoIterator<Item = Self>) -> Self {
        let mut first: Vec<_> = parts.into_iter().take(MAX_LISTED).collect();
        let last = match first.pop() {
            _ if total > MAX_LISTED => format!("{} more", total - first.len()).into(),
            last => last.unwrap_or_default(),
        };
        if first.is_empty() { last } else { say![Self::joined(first, ", "), " and ", last] }
    }
}

impl From<&str> for StyledLine {
    fn from(text: &str) -> Self {
        SpanStyle::Plain.write(text)
    }
}

impl From<String> for StyledLine {
    fn from(text: String) -> Self {
        SpanStyle::Plain.write(text)
    }
}

impl From<Option<Self>> for StyledLine {
    fn from(line: Option<Self>) -> Self {
        line.unwrap_or_default()
    }
}

impl From<FieldPath> for Link {
    fn from(place: FieldPath) -> Self {
        Self::Field(place)
    }
}

impl From<EventId> for Link {
    fn from(event: EventId) -> Self {
        Self::Event(event)
    }
}

impl fmt::Display for StyledLine {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pieces.iter().try_for_each(|piece| match piece.style {
            SpanStyle::Script => write!(out, "`{}`", piece.text),
            _ => out.write_str(&piece.text),
        })
    }
}

/// A number to two decimals at most, or to as many more as tell it from a whole number.
pub fn number(value: f32) -> String {
    apart_from(value, value.round())
}

/// A number with enough decimals to tell it from another that it does not equal.
pub(crate) fn apart_from(value: f32, other: f32) -> String {
    let write = |number: f32, decimals: usize| {
        let digits = format!("{:.decimals$}", number.abs());
        let digits = digits.trim_end_matches('0').trim_end_matches('.');
        format!("{}{digits}", if number < 0.0 && digits != "0" { "−" } else { "" })
    };
    let differ = |&decimals: &usize| write(value, decimals) != write(other, decimals);
    let decimals = (2..=5).find(differ).filter(|_| !Precision::Tolerant.equal(value, other));
    write(value, decimals.unwrap_or(2))
}
