//! Deleting a thing, and the values that mean nothing without it.

use std::sync::Arc;

use greenroom_engine::world::{
    Bearer, Content, Edit, Item, ItemKind, OnDelete, TraitKind, Verb, WordKind,
};
use greenroom_engine::{Program, World};

use super::items::list_holding;
use super::references::names_item;
use super::remove_unused_shared;
use super::sharing::remove_links;
use super::uses::{Target, UseKind, use_at};

/// The world without a thing, its values and the Options that plan it. Scripts that name it stay
/// as they are, and so become problems.
pub fn delete(program: &Program, target: Target) -> World {
    let before = program.world();
    let mut world = World::clone(before);
    if target.name(before).is_none() {
        return world;
    }
    if let Target::Item(item @ Item { kind: ItemKind::Prop, .. }) = target {
        super::placing::move_contents_out(&mut world, item);
    }
    if let Target::Socket(verb, at) = target {
        super::arguments::drop_words(program, &mut world, verb, at);
    }
    world.rewrite(|site| {
        let is_plain = !site.content.is_code();
        match is_plain.then(|| use_at(program, site, target)).flatten() {
            Some(UseKind::Option | UseKind::Cleared) => Edit::Remove,
            _ => Edit::Keep,
        }
    });
    for key in before.shared_options.keys() {
        if !world.shared_options.contains_key(key) {
            remove_links(&mut world, key);
        }
    }
    match target {
        Target::Item(item) => {
            list_holding(&mut world, item).into_iter().for_each(|list| list.delete(item.index))
        }
        Target::Socket(verb, at) => {
            let verb = Arc::make_mut(&mut world.verbs[verb.index]);
            verb.sockets.remove(at);
            // The audience that a new Verb is given for the sake of its object goes with it.
            let has_object = verb.sockets.iter().any(|it| it.kind() == WordKind::Actor);
            if !has_object && verb.audience == "face to face" {
                verb.audience = Verb::default().audience;
            }
        }
    }
    remove_unused_shared(&mut world, before);
    world
}

/// Changes a Trait's bearer or kind, and removes the values that no longer fit it.
pub fn change_trait_kind(world: &mut World, item: Item, of: Bearer, kind: TraitKind) {
    let before = world.clone();
    let Some(definition) = before.traits.get(item.index) else { return };
    if definition.of != of || !definition.kind.shares_values_with(kind) {
        world.rewrite(|site| match site.content {
            Content::Reference(_, OnDelete::DropsValue) if names_item(&before, site, item) => {
                Edit::Remove
            }
            _ => Edit::Keep,
        });
    }
    let definition = Arc::make_mut(&mut world.traits[item.index]);
    (definition.of, definition.kind) = (of, kind);
    if kind != TraitKind::Text {
        definition.default_text.clear();
    }
    definition.mutual = definition.is_mutual();
    definition.many &= matches!(kind, TraitKind::Tie(_));
    definition.lasts.take_if(|_| !kind.is_tie_or_status());
}
