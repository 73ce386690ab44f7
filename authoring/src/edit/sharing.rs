//! Roles and Options that are written once and used in several places.

use std::slice;
use std::sync::Arc;

use greenroom_engine::World;
use greenroom_engine::world::{FieldPath, ItemKind, Reply, Role};
use rustc_hash::FxHashSet;

use super::fresh_name;

/// The Role at a place, without following its link.
fn role_mut(world: &mut World, place: FieldPath) -> Option<&mut Role> {
    let index = place.item.index;
    match place.item.kind {
        ItemKind::Verb => Arc::make_mut(world.verbs.get_mut(index)?).roles.get_mut(place.role?),
        ItemKind::Habit => Some(&mut Arc::make_mut(world.habits.get_mut(index)?).role),
        _ => None,
    }
}

/// The Role at a place, following its link. Changing a shared one changes every use of it.
pub fn role_body_mut(world: &mut World, place: FieldPath) -> Option<&mut Role> {
    match world.role_at(place)?.shared.clone() {
        Some(key) => world.shared_roles.get_mut(&key).map(Arc::make_mut),
        None => role_mut(world, place),
    }
}

fn option_mut(world: &mut World, place: FieldPath) -> Option<&mut Reply> {
    role_body_mut(world, place)?.options.get_mut(place.option?)
}

/// A Role that links to a shared one.
pub fn role_link(name: &str, key: &str) -> Role {
    Role { name: name.into(), shared: Some(key.into()), ..Role::default() }
}

/// An Option that links to a shared one.
pub fn option_link(key: &str) -> Reply {
    Reply { shared: Some(key.into()), ..Reply::default() }
}

/// Makes the Role or Option at a place available to others, and leaves a link to it there.
pub fn share(world: &mut World, place: FieldPath) -> Option<()> {
    if place.option.is_some() {
        let option = option_mut(world, place).filter(|option| option.shared.is_none())?.clone();
        let wanted = option.verb.as_deref().unwrap_or("do nothing");
        let key = fresh_name(wanted, |key| world.shared_options.contains_key(key));
        *option_mut(world, place)? = option_link(&key);
        world.shared_options.insert(key, option.into());
    } else {
        let role = world.role_at(place).filter(|role| role.shared.is_none())?.clone();
        let key = fresh_name(&role.name, |key| world.shared_roles.contains_key(key));
        *role_mut(world, place)? = role_link(&role.name, &key);
        world.shared_roles.insert(key, role.into());
    }
    Some(())
}

/// Gives a place its own copy of the shared Role or Option that it links to.
pub fn unshare(world: &mut World, place: FieldPath) -> Option<()> {
    if place.option.is_some() {
        let body = world.option_at(place)?.clone();
        *option_mut(world, place)? = body;
    } else {
        let link = world.role_at(place)?;
        let body = Role { name: link.name.clone(), ..world.role_body(link)?.clone() };
        *role_mut(world, place)? = body;
    }
    Some(())
}

/// Where a shared Role is used.
pub fn role_links(world: &World, key: &str) -> Vec<FieldPath> {
    let links = world.roles().filter(|(_, role)| role.shared.as_deref() == Some(key));
    links.map(|(place, _)| place).collect()
}

/// Where a shared Option is used.
pub fn option_links(world: &World, key: &str) -> Vec<FieldPath> {
    let links = world.options().filter(|(_, option)| option.shared.as_deref() == Some(key));
    links.map(|(place, _)| place).collect()
}

/// Removes the shared Roles and Options that have lost their last link since `before`. The editor
/// reaches them only through links.
pub fn remove_unused_shared(world: &mut World, before: &World) {
    fn role_keys(world: &World) -> FxHashSet<String> {
        world.roles().filter_map(|(_, role)| role.shared.clone()).collect()
    }
    fn option_keys(world: &World) -> FxHashSet<String> {
        let idle = world.shared_roles.values().flat_map(|role| &role.options);
        let all = world.options().map(|(_, option)| option).chain(idle);
        all.filter_map(|option| option.shared.clone()).collect()
    }
    let shares_nothing = world.shared_roles.is_empty() && world.shared_options.is_empty();
    if shares_nothing || !has_changed_links(before, world) {
        return;
    }
    let (was_used, used) = (role_keys(before), role_keys(world));
    world.shared_roles.retain(|key, _| used.contains(key) || !was_used.contains(key));
    let (was_used, used) = (option_keys(before), option_keys(world));
    world.shared_options.retain(|key, _| used.contains(key) || !was_used.contains(key));
}

/// The keys by which a Role and its Options link to shared ones.
pub(super) fn links(role: &Role) -> impl Iterator<Item = &Option<String>> {
    role.options.iter().map(|option| &option.shared).chain([&role.shared])
}

/// Looks only at what an edit has touched, so that typing does not search the whole world.
fn has_changed_links(before: &World, after: &World) -> bool {
    fn differ<'w, T: 'w>(
        before: impl ExactSizeIterator<Item = &'w Arc<T>>,
        after: impl ExactSizeIterator<Item = &'w Arc<T>>,
        roles: fn(&T) -> &[Role],
    ) -> bool {
        let all = |thing| roles(thing).iter().flat_map(links);
        before.len() != after.len()
            || before.zip(after).any(|(was, is)| !Arc::ptr_eq(was, is) && !all(was).eq(all(is)))
    }
    differ(before.verbs.iter(), after.verbs.iter(), |verb| &verb.roles)
        || differ(before.habits.iter(), after.habits.iter(), |it| slice::from_ref(&it.role))
        || differ(before.shared_roles.values(), after.shared_roles.values(), slice::from_ref)
}

/// Takes a shared Option out of every Role that links to it.
pub(super) fn remove_links(world: &mut World, key: &str) {
    let is_link = |option: &Reply| option.shared.as_deref() == Some(key);
    for role in world.shared_roles.values_mut().filter(|role| role.options.iter().any(is_link)) {
        Arc::make_mut(role).options.retain(|option| !is_link(option));
    }
    for place in option_links(world, key) {
        if let Some(role) = role_body_mut(world, place) {
            role.options.retain(|option| !is_link(option));
        }
    }
}

/// A copy of a Role with its own link and its Options' links inlined.
pub(super) fn inline_shared(world: &World, role: &Role) -> Role {
    let body = world.role_body(role).unwrap_or(role);
    let options =
        body.options.iter().map(|option| world.option_body(option).unwrap_or(option).clone());
    Role { name: role.name.clone(), options: options.collect(), ..body.clone() }
}

/// The same world with no shared Roles or Options.
pub(super) fn without_sharing(source: &World) -> World {
    if source.shared_roles.is_empty() && source.shared_options.is_empty() {
        return source.clone();
    }
    let mut world = source.clone();
    (world.shared_roles, world.shared_options) = Default::default();
    let verbs = world.verbs.iter_mut().flat_map(|verb| &mut Arc::make_mut(verb).roles);
    let habits = world.habits.iter_mut().map(|habit| &mut Arc::make_mut(habit).role);
    verbs.chain(habits).for_each(|role| *role = inline_shared(source, role));
    world
}
