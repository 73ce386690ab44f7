//! Chips that other parts of the editor pin on forms: a script's value in rehearsal, how often a
//! survey met a Verb.

use std::collections::{BTreeMap, HashMap};

use greenroom_engine::world::Place;

use crate::task::discard;
use crate::theme::Tone;

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub text: String,
    pub tone: Tone,
}

/// Marks by place. A form shows one beside its field.
///
/// A thing's title takes those at `Field::Name`, and its entry in the list takes those that warn.
/// A Role's header takes those at its `Field::Name`, and an Option's those at its `Field::Verb`; a
/// good one outlines the card. The heading of the Roles takes those at `Field::Other("roles")`.
#[derive(Default)]
pub struct Marks {
    by_source: BTreeMap<&'static str, HashMap<Place, Mark>>,
}

impl Marks {
    /// Replaces all the marks of one source.
    pub fn set(&mut self, source: &'static str, marks: HashMap<Place, Mark>) {
        /// More than this take a noticeable time to free.
        const MANY: usize = 1000;
        if let Some(old) = self.by_source.insert(source, marks).filter(|old| old.len() > MANY) {
            discard(old);
        }
    }

    pub fn at(&self, place: Place) -> impl Iterator<Item = &Mark> {
        self.by_source.values().filter_map(move |marks| marks.get(&place))
    }

    /// The percentage that a mark at a place gives, for where there is no room for all its words.
    pub fn share_at(&self, place: Place) -> Option<&str> {
        self.at(place).find_map(|mark| mark.text.split(' ').find(|word| word.ends_with('%')))
    }
}
