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

/// Lists of Events, oldest first, by [`shelf`].
#[derive(Clone, Debug, Default)]
pub(super) struct Index([Vec<Vec<EventId>>; 8]);

#[inline]
fn shelf(key: Key, word: Value) -> Option<(usize, usize)> {
    Some(match (key, word) {
        (Key::Head, Value::Actor(id)) => (0, id.index()),
        (Key::Head, Value::Verb(id)) => (1, id.index()),
        (Key::Socket, Value::Actor(id)) => (2, id.index()),
        (Key::Socket, Value::Prop(id)) => (3, id.index()),
        (Key::Socket, Value::Stage(id)) => (4, id.index()),
        (Key::Socket, Value::Verb(id)) => (5, id.index()),
        (Key::Socket, Value::Trait(id)) => (6, id.index()),
        (Key::Socket, Value::Quantifier(id)) => (7, id.index()),
        _ => return None,
    })
}

impl Index {
    pub fn add(&mut self, event: EventId, deed: &Deed) {
        self.file(event, Key::Head, deed.subject.into());
        self.file(event, Key::Head, deed.verb.into());
        for &word in &deed.words {
            self.file(event, Key::Socket, word);
        }
    }

    #[inline]
    fn file(&mut self, event: EventId, key: Key, word: Value) {
        let Some((kind, position)) = shelf(key, word) else { return };
        let lists = &mut self.0[kind];
        if lists.len() <= position {
            lists.resize_with(position + 1, Vec::new);
        }
        if lists[position].last() != Some(&event) {
            lists[position].push(event);
        }
    }

    /// The Events that have a word, unless words of its kind are not filed.
    #[inline]
    pub fn having(&self, key: Key, word: Value) -> Option<&[EventId]> {
        let (kind, position) = shelf(key, word)?;
        Some(self.0[kind].get(position).map_or(&[], Vec::as_slice))
    }
}
