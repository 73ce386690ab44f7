//! Roles and Options. Each link to one is translated for its own Verb, and those that come out
//! the same stay shared.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::kind::Kind;
use super::script::{RunsIn, Site, Translator};
use crate::World;
use crate::world::{PlayedBy, Reply, Role};

pub(super) fn fill(world: &mut World, translator: &mut Translator<'_>) {
    let source = translator.source;
    let (mut roles, mut options) = (Pool::default(), Pool::default());
    let mut links = vec![Vec::new(); source.verbs.len()];
    for (verb, old) in source.verbs.iter().enumerate() {
        for &(name, role) in &old.roles {
            let place = format!("{} > {name}", source.name(Kind::Verb, verb));
            let site = Site::in_verb(verb, RunsIn::Reaction, place);
            let replies: Vec<_> = (source.roles[role].options.iter())
                .map(|&it| options.add(it, source.options[it].label, option(translator, &site, it)))
                .collect();
            for body in bodies(translator, &site, role) {
                let id = roles.add(role, name, (body, replies.clone()));
                roles.entries[id].uses += 1;
                links[verb].push((name, id));
            }
        }
    }

    for &reply in roles.entries.iter().flat_map(|role| &role.value.1) {
        options.entries[reply].uses += 1;
    }
    let link = |key| Reply { shared: Some(key), ..Reply::default() };
    let options = options.share(&mut world.shared_options, |reply| reply, link);
    let whole = |(role, replies): (Role, Vec<usize>)| Role {
        options: replies.into_iter().map(|id| options[id].clone()).collect(),
        ..role
    };
    let link = |key| Role { shared: Some(key), ..Role::default() };
    let roles = roles.share(&mut world.shared_roles, whole, link);
    for (verb, links) in world.verbs.iter_mut().zip(links) {
        let named = |(name, id): (&str, usize)| Role { name: name.into(), ..roles[id].clone() };
        Arc::make_mut(verb).roles = links.into_iter().map(named).collect();
    }
}

/// A Role without its name and Options. Fate goes on to later Roles and nobody else does, so one
/// that is open to both becomes two.
fn bodies(translator: &mut Translator<'_>, site: &Site, role: usize) -> Vec<Role> {
    let old = &translator.source.roles[role];
    let (mut by_fate, mut by_cast) = old.admits();
    for named in old.assume_if.conjuncts().iter().filter_map(|it| it.equated_with("ReactingActor"))
    {
        if by_fate && by_cast && named.label == "ActorConstant" {
            by_fate = translator.source.constant(Kind::Actor, named.value) == Some(0);
            by_cast = !by_fate;
        }
    }
    if by_fate && by_cast {
        let message = "it is open to Fate and to the cast, and has become a Role for each";
        translator.report.changed(&site.place, message);
    }
    let players = [(by_fate, PlayedBy::Fate), (by_cast, PlayedBy::Cast)];
    let body = |(_, played_by)| {
        let site = Site { by_fate: played_by == PlayedBy::Fate, ..site.clone() };
        let feels = old.feels.iter().enumerate().filter_map(|(position, script)| {
            translator.effect(site.at(&format!("Feels {}", position + 1)), script)
        });
        Role {
            played_by,
            non_exclusive: site.by_fate,
            feels: feels.collect(),
            assume_if: translator.assume_if(site.at("Assume if"), &old.assume_if),
            ..Role::default()
        }
    };
    players.into_iter().filter(|&(plays, _)| plays).map(body).collect()
}

fn option(translator: &mut Translator<'_>, role: &Site, index: usize) -> Reply {
    let (source, old) = (translator.source, &translator.source.options[index]);
    let by_fate = translator.unlisted.is_open_to_fate(index);
    let site = Site { option: Some(index), by_fate, ..role.at(old.label) };
    if old.verb.is_none() {
        translator.report.problem(&site.place, "the file has no Verb of this name");
    }
    let (mut words, mut notes) = (IndexMap::new(), Vec::new());
    for socket in old.verb.into_iter().flat_map(|verb| source.verbs[verb].word_sockets()) {
        let site = Site { socket: Some(socket.index), ..site.at(&socket.name()) };
        let Some((_, scripts)) = old.sockets.iter().find(|(at, _)| *at == socket.index) else {
            translator.report.problem(&site.place, "the file has no scripts for this socket");
            continue;
        };
        let (choice, idle) = translator.word_choice(site, socket.kind, scripts);
        words.extend((choice != Default::default()).then(|| (socket.name(), choice)));
        notes.extend(idle.map(|script| {
            format!(
                "There is one word for {}, so its Desirable went unused:\n{script}",
                socket.name()
            )
        }));
    }
    Reply {
        verb: Some(old.verb.map_or(old.label, |verb| source.name(Kind::Verb, verb)).into()),
        notes: notes.join("\n"),
        only_if: translator.only_if(site.at("Only if"), &old.acceptable),
        inclination: translator.inclination(site.at("Inclination"), &old.inclination),
        words,
        ..Reply::default()
    }
}

/// The distinct translations of the file's Roles, or of its Options.
struct Pool<'a, T> {
    entries: Vec<PoolEntry<'a, T>>,
    /// Entries by the position in the file of what they translate.
    by_origin: FxHashMap<usize, Vec<usize>>,
}

struct PoolEntry<'a, T> {
    name: &'a str,
    value: T,
    uses: usize,
}

impl<T> Default for Pool<'_, T> {
    fn default() -> Self {
        Self { entries: Vec::new(), by_origin: FxHashMap::default() }
    }
}

impl<'a, T: PartialEq> Pool<'a, T> {
    fn add(&mut self, origin: usize, name: &'a str, value: T) -> usize {
        let same_origin = self.by_origin.entry(origin).or_default();
        same_origin.iter().copied().find(|&id| self.entries[id].value == value).unwrap_or_else(
            || {
                same_origin.push(self.entries.len());
                self.entries.push(PoolEntry { name, value, uses: 0 });
                self.entries.len() - 1
            },
        )
    }

    /// Moves the entries that are used more than once to `shared`, and gives what stands for each.
    fn share<U>(
        self,
        shared: &mut IndexMap<String, Arc<U>>,
        finish: impl Fn(T) -> U,
        link: impl Fn(String) -> U,
    ) -> Vec<U> {
        let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
        let stand_in = |PoolEntry { name, value, uses }| {
            if uses < 2 {
                return finish(value);
            }
            let mut key = if name.is_empty() { "unnamed".to_owned() } else { name.into() };
            while shared.contains_key(&key) {
                key =
                    format!("{name} {}", counts.entry(name).and_modify(|it| *it += 1).or_insert(2));
            }
            shared.insert(key.clone(), Arc::new(finish(value)));
            link(key)
        };
        self.entries.into_iter().map(stand_in).collect()
    }
}
