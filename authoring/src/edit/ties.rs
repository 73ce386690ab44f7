//! Editing the Ties and statuses that things start with, so that a mutual Tie is never given two ways.

use std::sync::Arc;

use greenroom_engine::World;
use greenroom_engine::program::GivenTies;
use greenroom_engine::script::quote_name;
use greenroom_engine::world::{Bearer, Item, ItemKind, Role, Trait, TraitKind, Verb};
use indexmap::IndexMap;

use super::defaults::word_of_this;
use super::items::add;
use super::names::{fresh_role_name, same_name};

type TiesAndStatuses<'w> = (&'w mut IndexMap<String, Vec<String>>, &'w mut Vec<String>);

/// The Ties and statuses that an Actor, a Prop or a Stage is given, to change.
pub fn given_ties_mut(world: &mut World, item: Item) -> Option<TiesAndStatuses<'_>> {
    macro_rules! fields {
        ($thing:expr) => {{
            let thing = Arc::make_mut($thing);
            Some((&mut thing.ties, &mut thing.statuses))
        }};
    }
    match item.kind {
        ItemKind::Fate => fields!(&mut world.fate),
        ItemKind::Actor => fields!(world.actors.get_mut(item.index)?),
        ItemKind::Prop => fields!(world.props.get_mut(item.index)?),
        ItemKind::Stage => fields!(world.stages.get_mut(item.index)?),
        _ => None,
    }
}

fn given<'w>(world: &'w World, holder: Item, tie: &Trait) -> &'w [String] {
    let ties = GivenTies::of(world, holder).map(|it| it.ties.1);
    ties.and_then(|ties| ties.get(&tie.name)).map_or(&[], Vec::as_slice)
}

fn bearers(world: &World, of: Bearer) -> impl Iterator<Item = Item> + use<> {
    world.items(of.item_kind()).chain((of == Bearer::Actor).then_some(Item::FATE))
}

/// The names that a thing's Tie holds at the start, on whichever side a mutual one is given.
pub fn tied(world: &World, holder: Item, tie: &Trait) -> Vec<String> {
    let (mut names, own) =
        (given(world, holder, tie).to_vec(), world.name_of(holder).unwrap_or_default());
    for other in bearers(world, tie.of).filter(|_| tie.is_mutual()) {
        if given(world, other, tie).iter().any(|name| same_name(name, own))
            && let Some(name) =
                world.name_of(other).filter(|it| !names.iter().any(|name| name == it))
        {
            names.push(name.into());
        }
    }
    names
}

/// Makes a thing's Tie hold these names. If it is mutual and holds one, former partners are freed.
pub fn set_tied(world: &mut World, holder: Item, tie: &Trait, names: &[String]) {
    let own = world.name_of(holder).unwrap_or_default().to_owned();
    let is_new_partner = |name: &str| !tie.many && names.iter().any(|it| same_name(it, name));
    for other in bearers(world, tie.of).filter(|&other| tie.is_mutual() && other != holder) {
        let is_taken = world.name_of(other).is_some_and(is_new_partner);
        let stays = |name: &&String| !(is_taken || same_name(name, &own) || is_new_partner(name));
        let kept: Vec<_> = given(world, other, tie).iter().filter(stays).cloned().collect();
        give(world, other, tie, &kept);
    }
    give(world, holder, tie, names);
}

fn give(world: &mut World, holder: Item, tie: &Trait, names: &[String]) {
    if given(world, holder, tie) != names
        && let Some((ties, _)) = given_ties_mut(world, holder)
    {
        match names {
            [] => ties.shift_remove(&tie.name),
            _ => ties.insert(tie.name.clone(), names.into()),
        };
    }
}

/// Sets whether a thing starts with a status.
pub fn set_status(world: &mut World, holder: Item, status: &str, is_true: bool) {
    if let Some((_, statuses)) = given_ties_mut(world, holder) {
        statuses.retain(|name| !same_name(name, status));
        statuses.extend(is_true.then(|| status.into()));
    }
}

/// Makes a new Stage or Prop, such as "Ilse's cabin", for each bearer whose Tie holds nothing.
pub fn give_each_her_own(world: &mut World, tie: &Trait) {
    let TraitKind::Tie(held) = tie.kind else { return };
    for holder in world.items(tie.of.item_kind()) {
        let wanted = format!("{}'s {}", world.name_of(holder).unwrap_or_default(), tie.name);
        if given(world, holder, tie).is_empty()
            && let Some(item) = add(world, held.item_kind(), Some(&wanted))
        {
            let name = world.name_of(item).unwrap_or_default().to_owned();
            give(world, holder, tie, &[name]);
        }
    }
}

/// Takes off a copy the mutual Ties that hold only one, since its original has that partner.
pub(super) fn drop_exclusive_ties(world: &mut World, copy: Item) {
    let mut exclusive = world.traits.clone();
    exclusive.retain(|it| it.is_mutual() && !it.many && Some(it.of) == copy.kind.bearer());
    exclusive.iter().for_each(|tie| give(world, copy, tie, &[]));
}

/// A Role for each Tie between Actors, with its label: "the Subject's spouse". The Subject's come first.
pub fn roles_by_tie(world: &World, verb: &Verb) -> Vec<(String, Role)> {
    let between_actors =
        |it: &&Arc<Trait>| (it.of, it.kind) == (Bearer::Actor, TraitKind::Tie(Bearer::Actor));
    let object = verb.object().map(|at| verb.sockets[at].name()).map(|name| (name, name));
    let mut roles = Vec::new();
    for (title, socket) in std::iter::once(("Subject", "subject")).chain(object) {
        for tie in world.traits.iter().filter(between_actors) {
            let (lead, test) = if tie.many { ("one of the", "in") } else { ("the", "==") };
            let wanted = format!("{title}'s {}", tie.name);
            let name = fresh_role_name(verb, &wanted);
            let assume_if = format!("me {test} {}.{}", word_of_this(socket), quote_name(&tie.name));
            roles.push((format!("{lead} {wanted}"), Role { name, assume_if, ..Role::default() }));
        }
    }
    roles
}
