//! The memory in which a script works: its registers, and the lists and texts that it makes.

use std::ops::Range;

use super::code::{Packed, Registers};
use super::{Failure, Insight, Machine, Outcome, Shown, Value};
use crate::state::{Cell, Deed, Effect};
use crate::syntax::Span;

/// Working memory, kept between scripts so that running one allocates nothing.
#[derive(Clone, Debug)]
pub(crate) struct Scratch {
    pub(super) registers: Registers,
    /// A stack of the matches that searches are gathering into lists.
    pub(super) pending: Vec<Value>,
    pub(super) items: Vec<Value>,
    letters: String,
    /// Where each list lies in `items`, or each text in `letters`.
    ranges: Vec<Range<usize>>,
    pub(super) parts: Vec<(Span, Shown)>,
    pub(super) reads: Vec<(Cell, Value)>,
    /// What the last script asked to change.
    pub effects: Vec<Effect>,
    pub draft: Deed,
    pub insight: Insight,
    /// A stack of the words still to be tried for the draft's sockets.
    pub candidates: Vec<Value>,
    /// Whether a script has run that could answer otherwise a minute later, with nothing else changed.
    pub is_restless: bool,
}

impl Default for Scratch {
    fn default() -> Self {
        Self {
            registers: [None; _],
            pending: Vec::new(),
            items: Vec::new(),
            letters: String::new(),
            ranges: Vec::new(),
            parts: Vec::new(),
            reads: Vec::new(),
            effects: Vec::new(),
            draft: Deed::default(),
            insight: Insight::default(),
            candidates: Vec::new(),
            is_restless: false,
        }
    }
}

impl Scratch {
    /// Forgets what the last script made.
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.items.clear();
        self.letters.clear();
        self.ranges.clear();
        if !self.effects.is_empty() {
            self.effects.clear();
        }
    }
}

impl Machine<'_> {
    #[inline]
    pub(super) fn range(&self, value: impl Into<Value>) -> Outcome<Range<usize>> {
        match value.into() {
            Value::List(id) | Value::Text(id) => Ok(self.scratch.ranges[id as usize].clone()),
            _ => Err(Failure::NoValue),
        }
    }

    pub fn list(&self, list: impl Into<Value>) -> Outcome<&[Value]> {
        Ok(&self.scratch.items[self.range(list)?])
    }

    /// Copies a list onto the words still to be tried.
    pub fn push_candidates(&mut self, list: Value) -> Outcome<()> {
        let range = self.range(list)?;
        self.scratch.candidates.extend_from_slice(&self.scratch.items[range]);
        Ok(())
    }

    pub fn text(&self, text: impl Into<Value>) -> Outcome<&str> {
        Ok(&self.scratch.letters[self.range(text)?])
    }

    pub(super) fn new_list(&mut self, items: impl IntoIterator<Item: Into<Value>>) -> Outcome {
        let start = self.scratch.items.len();
        self.scratch.items.extend(items.into_iter().map(Into::into));
        self.keep(start..self.scratch.items.len()).map(Value::List)
    }

    /// Makes a list of the pending values from `first` up.
    pub(super) fn list_from_pending(&mut self, first: usize) -> Outcome {
        let start = self.scratch.items.len();
        self.scratch.items.extend_from_slice(&self.scratch.pending[first..]);
        self.keep(start..self.scratch.items.len()).map(Value::List)
    }

    pub(super) fn new_text(&mut self, text: &str) -> Outcome {
        let start = self.scratch.letters.len();
        self.scratch.letters.push_str(text);
        self.keep(start..self.scratch.letters.len()).map(Value::Text)
    }

    pub(super) fn join_lists(&mut self, lists: [Packed; 2]) -> Outcome {
        let start = self.scratch.items.len();
        for list in lists {
            let range = self.range(list)?;
            self.scratch.items.extend_from_within(range);
        }
        self.keep(start..self.scratch.items.len()).map(Value::List)
    }

    pub(super) fn join_texts(&mut self, texts: [Packed; 2]) -> Outcome {
        let start = self.scratch.letters.len();
        for text in texts {
            let range = self.range(text)?;
            self.scratch.letters.extend_from_within(range);
        }
        self.keep(start..self.scratch.letters.len()).map(Value::Text)
    }

    #[inline]
    fn keep(&mut self, range: Range<usize>) -> Outcome<u32> {
        self.spend(range.len())?;
        self.scratch.ranges.push(range);
        Ok(self.scratch.ranges.len() as u32 - 1)
    }
}
