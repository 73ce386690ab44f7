//! Which sockets can hold an unlisted word: one that Storytron's "All … which" lists leave out,
//! such as Fate or a closed Stage. Where none can, "all Actors who are X" is simply X.

use rustc_hash::FxHashSet;

use super::kind::{Kind, parse_socket};
use super::source::{ALARMS, DEPARTURE, ENDING, Source};
use super::usage::{HOW_MUCH, Usage};
use super::xml::Token;

pub(super) struct UnlistedWords<'a> {
    source: &'a Source<'a>,
    usage: &'a Usage<'a>,
    /// By Verb and socket index.
    sockets: FxHashSet<(usize, usize)>,
    /// By Option.
    uses: Vec<OptionUse>,
}

#[derive(Clone, Default)]
pub(super) struct OptionUse {
    /// The Verbs that it replies to.
    pub hosts: Vec<usize>,
    pub by_cast: bool,
    by_fate: bool,
}

impl<'a> UnlistedWords<'a> {
    pub fn find(source: &'a Source<'a>, usage: &'a Usage<'a>) -> Self {
        let mut uses = vec![OptionUse::default(); source.options.len()];
        for (host, verb) in source.verbs.iter().enumerate() {
            for role in verb.roles.iter().map(|&(_, role)| &source.roles[role]) {
                let (by_fate, by_cast) = role.admits();
                for &option in &role.options {
                    uses[option].hosts.push(host);
                    uses[option].by_fate |= by_fate;
                    uses[option].by_cast |= by_cast;
                }
            }
        }
        let named = |label| source.verb_named(label);
        let mut sockets = FxHashSet::default();
        for verb in ALARMS.into_iter().filter_map(named).chain([0]) {
            sockets.extend(source.verbs[verb].sockets.iter().map(|socket| (verb, socket.index)));
        }
        sockets.extend(named(ENDING).map(|verb| (verb, 0)));
        sockets.extend(named(DEPARTURE).into_iter().flat_map(|verb| [(verb, 2), (verb, 3)]));
        let mut unlisted = Self { source, usage, sockets, uses };
        while unlisted.propagate() {}
        unlisted
    }

    /// One step of the fixed-point iteration. Returns whether it found more such sockets.
    fn propagate(&mut self) -> bool {
        let before = self.sockets.len();
        for (index, option) in self.source.options.iter().enumerate() {
            let Some(verb) = option.verb else { continue };
            if self.uses[index].by_fate {
                self.sockets.insert((verb, 0));
            }
            for (socket, [group, _]) in &option.sockets {
                if !self.is_all_listed(group, index) {
                    self.sockets.insert((verb, *socket));
                }
            }
        }
        self.sockets.len() > before
    }

    fn is_all_listed(&self, group: &Token<'_>, option: usize) -> bool {
        match (Kind::between(group.label, "", "2Group"), &group.arguments[..]) {
            (Some(kind), [word]) => self.is_listed(word, kind, option),
            _ => match self.usage.operators.get(group.label) {
                Some(&custom) => listed_kind(self.source.operators[custom].body.label).is_some(),
                None => listed_kind(group.label).is_some(),
            },
        }
    }

    /// Whether a word in one of an Option's scripts is sure to be listed.
    pub fn is_listed(&self, word: &Token<'_>, kind: Kind, option: usize) -> bool {
        let OptionUse { hosts, by_fate, .. } = &self.uses[option];
        let is_clean = |verb: &usize, socket| !self.sockets.contains(&(*verb, socket));
        let planned = self.source.options[option].verb;
        match word.label {
            _ if self.can_change(kind) => false,
            _ if kind == Kind::Quantifier && !self.usage.needs_how_much => true,
            _ if kind.word_kind() == crate::world::WordKind::Trait => true,
            "ReactingActor" => !by_fate,
            "ThisSubject" => hosts.iter().all(|host| is_clean(host, 0)),
            "ThisVerb" => !hosts.contains(&0),
            label => match (parse_socket(label, "This"), parse_socket(label, "Chosen")) {
                (Some((socket, _)), _) => hosts.iter().all(|host| {
                    let found = self.source.verbs[*host].kind_at(socket);
                    is_clean(host, socket) && found.is_none_or(|found| found == kind)
                }),
                (_, Some((socket, _))) => planned.is_some_and(|verb| is_clean(&verb, socket)),
                _ => (Kind::between(label, "", "Constant"))
                    .and_then(|kind| self.source.constant(kind, word.value))
                    .is_some_and(|index| self.starts_listed(kind, index)),
            },
        }
    }

    pub fn is_open_to_fate(&self, option: usize) -> bool {
        self.uses[option].by_fate
    }

    /// How each Option that plans a Verb is used.
    pub fn ways_to(&self, verb: usize) -> impl Iterator<Item = &OptionUse> {
        let options = self.source.options.iter().zip(&self.uses);
        options.filter(move |(option, _)| option.verb == Some(verb)).map(|(_, uses)| uses)
    }

    /// Whether any word of a kind, other than its first, is ever unlisted.
    pub fn has_any(&self, kind: Kind) -> bool {
        let mut indices = 1..self.source.words(kind).len();
        self.can_change(kind) || indices.any(|index| !self.starts_listed(kind, index))
    }

    fn can_change(&self, kind: Kind) -> bool {
        match kind {
            Kind::Actor => self.usage.uses("SetActive"),
            Kind::Prop => self.usage.uses("SetInPlay"),
            Kind::Stage => self.usage.uses("SetDoorOpen"),
            _ => false,
        }
    }

    fn starts_listed(&self, kind: Kind, index: usize) -> bool {
        let element = self.source.words(kind)[index].element;
        let flag = |name| index > 0 && element.is_some_and(|it| it.flag(name, true));
        match kind {
            Kind::Actor => flag("active"),
            Kind::Prop => flag("inPlay"),
            Kind::Stage => flag("doorOpen"),
            Kind::Verb => index > 0,
            Kind::Quantifier => index != HOW_MUCH,
            _ => true,
        }
    }
}

/// The kind of word that an operator such as `AllPropsWhich` lists.
pub(super) fn listed_kind(label: &str) -> Option<Kind> {
    match label {
        "AllActorsWho" => Some(Kind::Actor),
        _ => Kind::between(label, "All", "sWhich"),
    }
}
