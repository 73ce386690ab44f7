//! Finding Events by their Verb, Subject, cause or words, without reading the rest.

use super::Sentence;
use crate::ids::EventId;
use crate::value::Value;

/// Where in a sentence a word stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    /// As its Subject, its Verb or its cause.
    Head,
    Socket,
}

/// The Events that have one word, as a chain of links.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Chain {
    pub oldest: u32,
    pub latest: u32,
    pub length: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub event: EventId,
    pub older: u32,
    pub later: u32,
}

/// All the chains share one list of links, so indexing an Event or copying a story seldom allocates.
#[derive(Debug, Default)]
pub(crate) struct Index {
    /// By [`chain_position`].
    chains: [Vec<Chain>; 10],
    links: Vec<Link>,
}

impl Clone for Index {
    fn clone(&self) -> Self {
        Self { chains: self.chains.clone(), links: self.links.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        for (chains, source) in self.chains.iter_mut().zip(&source.chains) {
            chains.clear();
            if !source.is_empty() {
                chains.extend_from_slice(source);
            }
        }
        self.links.clone_from(&source.links);
    }
}

#[inline]
fn chain_position(key: Key, word: Value) -> Option<(usize, usize)> {
    let kind = match (key, word) {
        (Key::Socket, Value::Actor(_)) => 0,
        (Key::Socket, Value::Prop(_)) => 1,
        (Key::Socket, Value::Stage(_)) => 2,
        (Key::Socket, Value::Verb(_)) => 3,
        (Key::Socket, Value::Trait(_)) => 4,
        (Key::Socket, Value::Quantifier(_)) => 5,
        (Key::Head, Value::Actor(_)) => 6,
        (Key::Head, Value::Verb(_)) => 7,
        (_, Value::Event(id)) if id.is_claim() => return None,
        (Key::Socket, Value::Event(_)) => 8,
        (Key::Head, Value::Event(_)) => 9,
        _ => return None,
    };
    Some((kind, word.position()?))
}

impl Index {
    pub fn size_of_clone(&self) -> usize {
        self.chains.iter().map(|chains| size_of_val(&chains[..])).sum::<usize>()
            + size_of_val(&self.links[..])
    }

    #[inline]
    pub(super) fn add(&mut self, event: EventId, sentence: &Sentence) {
        self.add_word(event, Key::Head, sentence.subject.into());
        self.add_word(event, Key::Head, sentence.verb.into());
        self.add_word(event, Key::Head, sentence.cause.into());
        for &word in &sentence.words {
            self.add_word(event, Key::Socket, word);
        }
    }

    #[inline(always)]
    fn add_word(&mut self, event: EventId, key: Key, word: Value) {
        let Some((kind, position)) = chain_position(key, word) else { return };
        let (chains, link) = (&mut self.chains[kind], self.links.len() as u32);
        if chains.len() <= position {
            chains.resize((position + 1).next_power_of_two().max(16), Chain::default());
        }
        let chain = &mut chains[position];
        if chain.length == 0 {
            chain.oldest = link;
        } else {
            let latest = &mut self.links[chain.latest as usize];
            if latest.event == event {
                return;
            }
            latest.later = link;
        }
        self.links.push(Link { event, older: chain.latest, later: link });
        (chain.latest, chain.length) = (link, chain.length + 1);
    }

    /// The Events that have a word, unless words of its kind are not indexed.
    #[inline]
    pub fn having(&self, key: Key, word: Value) -> Option<Chain> {
        let (kind, position) = chain_position(key, word)?;
        Some(self.chains[kind].get(position).copied().unwrap_or_default())
    }

    #[inline]
    pub fn link(&self, link: u32) -> Link {
        self.links[link as usize]
    }

    #[inline]
    pub fn latest_first(&self, chain: Chain) -> impl Iterator<Item = EventId> {
        let mut next = chain.latest;
        (0..chain.length).map(move |_| {
            let link = self.link(next);
            next = link.older;
            link.event
        })
    }
}
