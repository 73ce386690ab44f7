//! The stock Verbs for handling things, which an author adds to a world and then edits.

use std::sync::{Arc, LazyLock};

use greenroom_engine::World;
use greenroom_engine::names::normal_form;

use crate::edit::Pack;

pub(super) static STOCK: LazyLock<World> = LazyLock::new(|| {
    greenroom_engine::file::from_ron(include_str!("stock_verbs.ron"))
        .expect("stock_verbs.ron parses")
});

/// A stock Verb is numbered if something else had its name.
fn has_verb(world: &World, name: &str) -> bool {
    let is_it = |own: &str| matches!(own.strip_prefix(name), Some("" | " 2"));
    world.verbs.iter().any(|verb| is_it(&normal_form(&verb.name)))
}

/// Whether [`add_stock_verbs`] has anything to add.
pub fn lacks_stock_verbs(world: &World) -> bool {
    STOCK.verbs.iter().any(|verb| !has_verb(world, &verb.name))
}

/// Adds those that the world lacks, with a Habit that offers them to the player, and says how many.
pub fn add_stock_verbs(world: &mut World) -> usize {
    let mut stock = STOCK.clone();
    stock.verbs.retain(|verb| !has_verb(world, &verb.name));
    for habit in stock.habits.iter_mut().map(Arc::make_mut) {
        habit.role.options.retain(|it| it.verb.as_ref().is_some_and(|verb| !has_verb(world, verb)));
    }
    if !stock.verbs.is_empty() {
        *world = Pack::new(&stock).fit(world).add().world;
    }
    stock.verbs.len()
}
