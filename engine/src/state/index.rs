//! Finding Events by their Verb, their Subject or a word in their sockets, without reading the rest.

use super::Deed;
use crate::ids::EventId;
use crate::script::Value;

/// Where in a sentence a word stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    /// As its Subject or its Verb.
    Head,
    Socket,
}

/// Where the Events that have one word are filed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shelf {
    pub kind: usize,
    pub position: usize,
}

impl Shelf {
    /// Not every kind of word is filed.
    #[inline(always)]
    pub fn of(key: Key, word: Value) -> Option<Self> {
        let (kind, position) = match (key, word) {
            (Key::Socket, Value::Actor(id)) => (0, id.index()),
            (Key::Socket, Value::Prop(id)) => (1, id.index()),
            (Key::Socket, Value::Stage(id)) => (2, id.index()),
            (Key::Socket, Value::Verb(id)) => (3, id.index()),
            (Key::Socket, Value::Trait(id)) => (4, id.index()),
            (Key::Socket, Value::Quantifier(id)) => (5, id.index()),
            (Key::Head, Value::Actor(id)) => (6, id.index()),
            (Key::Head, Value::Verb(id)) => (7, id.index()),
            _ => return None,
        };
        Some(Self { kind, position })
    }
}

/// Lists of Events, oldest first, by [`Shelf`].
#[derive(Clone, Debug, Default)]
pub(super) struct Index([Vec<Vec<EventId>>; 8]);

impl Index {
    pub fn add(&mut self, event: EventId, deed: &Deed) {
        self.file(event, Key::Head, deed.subject.into());
        self.file(event, Key::Head, deed.verb.into());
        for &word in &deed.words {
            self.file(event, Key::Socket, word);
        }
    }

    #[inline(always)]
    fn file(&mut self, event: EventId, key: Key, word: Value) {
        let Some(Shelf { kind, position }) = Shelf::of(key, word) else { return };
        let lists = &mut self.0[kind];
        if lists.len() <= position {
            lists.resize_with(position + 1, Vec::new);
        }
        if lists[position].last() != Some(&event) {
            lists[position].push(event);
        }
    }

    #[inline(always)]
    pub fn on(&self, shelf: Shelf) -> &[EventId] {
        self.0[shelf.kind].get(shelf.position).map_or(&[], Vec::as_slice)
    }
}
