//! The stock Verbs for handling things, which an author adds to a world and then edits.

use std::sync::{Arc, LazyLock};

use crate::World;
use crate::script::normal_form;

static STOCK: LazyLock<World> =
    LazyLock::new(|| crate::file::from_ron(include_str!("stock.ron")).unwrap_or_default());

fn has_verb(world: &World, name: &str) -> bool {
    world.verbs.iter().any(|verb| normal_form(&verb.name) == name)
}

/// Whether [`add_stock_verbs`] has anything to add.
pub fn lacks_stock_verbs(world: &World) -> bool {
    STOCK.verbs.iter().any(|verb| !has_verb(world, &verb.name))
}

/// Adds those whose names are free, with a Habit that offers them to the player, and says how many.
pub fn add_stock_verbs(world: &mut World) -> usize {
    let World { mut verbs, habits, audiences, .. } = STOCK.clone();
    verbs.retain(|verb| !has_verb(world, &verb.name));
    let is_added = |name: &str| verbs.iter().any(|verb| verb.name == name);
    for audience in audiences {
        let is_missing = world.audiences.iter().all(|known| known.name != audience.name);
        if is_missing && verbs.iter().any(|verb| verb.audience == audience.name) {
            world.audiences.push(audience);
        }
    }
    for mut habit in habits.into_iter().filter(|_| !verbs.is_empty()) {
        let role = &mut Arc::make_mut(&mut habit).role;
        role.options.retain(|option| option.verb.as_deref().is_some_and(is_added));
        match world.habits.iter_mut().find(|known| known.role.name == role.name) {
            Some(known) => Arc::make_mut(known).role.options.append(&mut role.options),
            None => world.habits.push(habit),
        }
    }
    let added = verbs.len();
    world.verbs.extend(verbs);
    added
}
