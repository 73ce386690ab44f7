//! Verb packs: sets of Verbs that can be added to any world.
//!
//! A pack is a small world. Besides its own Verbs it has *links*: the name and sockets of each
//! outside Verb that it leads to or from. Options to and from a link take effect in a world that has
//! that Verb. Each of two packs holds the Options between them, so they join up in either order.

mod adding;

use std::sync::Arc;

use greenroom_engine::world::{Content, Edit, Item, ItemKind, OnDelete, Reply, Role, Verb};
use greenroom_engine::{Program, World};

use super::dependencies::dependencies;
use super::items::copy_item;
use super::names::same_name;
use super::sharing::without_sharing;
use super::stock_verbs::{STOCK, add_stock_verbs};

pub use adding::{PackImport, PackResult, TraitMatch};

/// The category that marks a pack's links.
const LINKS: &str = "Links";

#[derive(Clone, Debug)]
pub struct Pack(World);

impl Pack {
    /// Any world can serve as a pack. Its title and blurb say what the pack is.
    pub fn new(world: &World) -> Self {
        let mut world = without_sharing(world);
        fill_in_stock_verbs(&mut world);
        Self(world)
    }

    /// What its file holds.
    pub fn world(&self) -> &World {
        &self.0
    }

    /// Some of a world's Verbs, by position, with the Habits and appointments that plan them, and all
    /// that they use.
    pub fn gather(source: &World, verbs: &[usize], title: &str, blurb: &str) -> Self {
        let mut world = without_sharing(source);
        let chosen = verbs.iter().filter_map(|&at| source.verbs.get(at));
        let chosen: Vec<_> = chosen.map(|verb| &*verb.name).collect();
        let narrow = |role: &mut Role| {
            role.options.retain(|option| option.verb.is_none() || plans_any(option, &chosen));
            role.options.iter().any(|option| option.verb.is_some())
        };
        let mut roots = Vec::new();
        for (index, verb) in world.verbs.iter_mut().enumerate() {
            if !verbs.contains(&index) {
                let mut roles = verb.roles.clone();
                roles.retain_mut(narrow);
                *verb = Arc::new(Verb { roles, ..link_to(verb) });
            }
            if verbs.contains(&index) || !verb.roles.is_empty() {
                roots.push(ItemKind::Verb.at(index));
            }
        }
        world.habits.retain_mut(|habit| narrow(&mut Arc::make_mut(habit).role));
        roots.extend(world.items(ItemKind::Habit));
        world
            .timetable
            .retain(|row| row.verb.as_deref().is_some_and(|verb| chosen.contains(&verb)));
        roots.extend(world.items(ItemKind::Appointment));
        strip_starting_state(&mut world);

        let program = Program::new(world);
        let mut pack = World { title: title.into(), blurb: blurb.into(), ..World::empty() };
        for item in with_dependencies(&program, &roots) {
            copy_item(program.world(), item, &mut pack);
        }
        Self(pack)
    }
}

fn link_to(verb: &Verb) -> Verb {
    Verb { category: LINKS.into(), sockets: verb.sockets.clone(), ..Verb::named(&verb.name) }
}

/// A pack that links to the stock Verbs brings them, so that there is only one set.
fn fill_in_stock_verbs(pack: &mut World) {
    let is_link_to =
        |link: &Verb, verb: &Verb| link.category == LINKS && link_to(link) == link_to(verb);
    let is_stock = |link: &mut Arc<Verb>| STOCK.verbs.iter().any(|verb| is_link_to(link, verb));
    let links = Vec::from_iter(pack.verbs.extract_if(.., is_stock));
    if links.is_empty() {
        return;
    }
    add_stock_verbs(pack);
    for verb in &mut pack.verbs {
        if let Some(link) = links.iter().find(|link| is_link_to(link, verb)) {
            Arc::make_mut(verb).roles.extend(link.roles.iter().cloned());
        }
    }
}

fn plans_any(option: &Reply, verbs: &[&str]) -> bool {
    option.verb.as_ref().is_some_and(|planned| verbs.iter().any(|verb| same_name(verb, planned)))
}

/// Some things and their dependencies, in the world's order.
fn with_dependencies(program: &Program, roots: &[Item]) -> Vec<Item> {
    let mut items = dependencies(program, ItemKind::LISTED, |place| roots.contains(&place.item));
    items.extend(roots);
    items.sort();
    items.into_iter().collect()
}

/// Removes the values, views and pictures of Actors, Stages and Props, whose references would pull
/// the rest of the world into a pack.
fn strip_starting_state(world: &mut World) {
    world.rewrite(|site| match site.content {
        Content::Asset(_) => Edit::Remove,
        Content::Reference(_, OnDelete::DropsValue) if site.place.item.kind.bearer().is_some() => {
            Edit::Remove
        }
        _ => Edit::Keep,
    });
}
