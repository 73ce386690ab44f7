//! Moving Actors and Props between Stages, containers and carriers.

use std::sync::Arc;

use greenroom_engine::World;
use greenroom_engine::world::{Holder, Item, ItemKind, Prop, PropKind};

use super::names::same_name;

/// Why something cannot be put where the author dropped it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    #[error("“{0}” cannot be inside itself.")]
    InsideItself(String),
    #[error("An Actor can be on a Stage, in a container or on a surface.")]
    NoRoomForActor,
    #[error("A passage stands on a Stage.")]
    PassageOffStage,
    #[error("A sound or an odour holds nothing.")]
    HoldsNothing,
}

fn item_of(world: &World, holder: &Holder) -> Option<Item> {
    let (kind, name) = holder.parts();
    world.names(kind).position(|known| same_name(known, name)).map(|index| kind.at(index))
}

/// The places of an Actor or a Prop as they are written, its first place first.
fn places(world: &World, thing: Item) -> Vec<Holder> {
    let first = |carrier: &Option<String>, inside: &Option<String>, stage: &Option<String>| {
        (carrier.clone().map(Holder::Actor))
            .or(inside.clone().map(Holder::Prop))
            .or(stage.clone().map(Holder::Stage))
    };
    match thing.kind {
        ItemKind::Actor => {
            let actor = &world.actors[thing.index];
            first(&None, &actor.inside, &actor.stage).into_iter().collect()
        }
        ItemKind::Prop => {
            let prop = &world.props[thing.index];
            let first = first(&prop.carrier, &prop.inside, &prop.stage);
            first.into_iter().chain(prop.also_in.iter().cloned()).collect()
        }
        _ => Vec::new(),
    }
}

/// A thing and everything that encloses it, nearest first.
fn enclosing(world: &World, thing: Item) -> Vec<Item> {
    let mut found = indexmap::IndexSet::from([thing]);
    let mut done = 0;
    while let Some(&next) = found.get_index(done) {
        found.extend(places(world, next).iter().filter_map(|holder| item_of(world, holder)));
        done += 1;
    }
    found.into_iter().collect()
}

/// The name of the Stage that an Actor or a Prop starts on, however deep inside things it is.
pub fn stage_around(world: &World, thing: Item) -> Option<&str> {
    let mut around = enclosing(world, thing).into_iter();
    world.name_of(around.find(|item| item.kind == ItemKind::Stage)?)
}

/// Whether an Actor or a Prop can be put in a Stage, a Prop or an Actor's hands.
pub fn check_move(world: &World, thing: Item, to: Item) -> Result<(), MoveError> {
    let kind_of = |item: Item| (item.kind == ItemKind::Prop).then(|| world.props[item.index].kind);
    match (kind_of(thing), kind_of(to)) {
        _ if to.kind == ItemKind::Stage => Ok(()),
        _ if enclosing(world, to).contains(&thing) => {
            Err(MoveError::InsideItself(world.name_of(thing).unwrap_or_default().into()))
        }
        (None, Some(PropKind::Plain | PropKind::Container | PropKind::Surface)) => Ok(()),
        (None, _) => Err(MoveError::NoRoomForActor),
        (Some(kind), _) if kind.is_passage() => Err(MoveError::PassageOffStage),
        (_, Some(kind)) if kind.is_emanation() => Err(MoveError::HoldsNothing),
        _ => Ok(()),
    }
}

/// Moves an Actor or a Prop from one of its places to another. With none, the place is Nowhere.
pub fn move_thing(world: &mut World, thing: Item, from: Option<Item>, to: Option<Item>) {
    let [from, to] = [from, to].map(|item| Holder::of(world, item?));
    let named =
        |kind| to.as_ref().map(Holder::parts).filter(|it| it.0 == kind).map(|it| it.1.into());
    let (stage, inside) = (named(ItemKind::Stage), named(ItemKind::Prop));
    if thing.kind == ItemKind::Actor {
        let actor = Arc::make_mut(&mut world.actors[thing.index]);
        (actor.stage, actor.inside) = (stage, inside);
        return;
    }
    let prop = Arc::make_mut(&mut world.props[thing.index]);
    let is_far_end = prop.kind.is_passage() && prop.leads_to.clone().map(Holder::Stage) == from;
    match prop.also_in.iter().position(|place| Some(place) == from.as_ref()) {
        Some(further) => drop(prop.also_in.splice(further..=further, to)),
        None if is_far_end && from.is_some() => prop.leads_to = stage,
        None => (prop.stage, prop.inside, prop.carrier) = (stage, inside, named(ItemKind::Actor)),
    }
}

/// Prepares to delete a Prop: moves its contents out, and points a door's other side at its Stage.
pub(super) fn move_contents_out(world: &mut World, holder: Item) {
    let gone = world.props[holder.index].clone();
    let is_side = |one: &Prop, other: &Prop| one.other_side.as_ref() == Some(&other.name);
    for side in world.props.iter_mut().filter(|it| is_side(it, &gone) || is_side(&gone, it)) {
        Arc::make_mut(side).leads_to.clone_from(&gone.stage);
    }
    let around = enclosing(world, holder);
    let here = Holder::of(world, holder);
    for thing in world.items(ItemKind::Actor).chain(world.items(ItemKind::Prop)) {
        if places(world, thing).iter().any(|place| Some(place) == here.as_ref()) {
            let to = around[1..].iter().find(|&&to| check_move(world, thing, to).is_ok());
            move_thing(world, thing, Some(holder), to.copied());
        }
    }
}

/// Makes a Prop another kind of thing, and drops the settings that then mean nothing.
pub fn change_prop_kind(prop: &mut Prop, kind: PropKind) {
    let (plain, was) = (Prop::default(), std::mem::replace(&mut prop.kind, kind));
    if !kind.closes() {
        (prop.open, prop.openable, prop.locked, prop.lockable) = (true, false, false, false);
        (prop.keys, prop.material) = (plain.keys, plain.material);
    }
    // Its far end stays where it is, whichever field now says so.
    if was.is_passage() && !kind.is_passage() {
        prop.also_in.extend(prop.leads_to.take().map(Holder::Stage));
    } else if kind.is_passage()
        && let (None, Some(Holder::Stage(far))) = (&prop.leads_to, prop.also_in.first())
    {
        prop.leads_to = Some(far.clone());
        prop.also_in.remove(0);
    }
    prop.connector.take_if(|_| !kind.is_passage());
    prop.other_side.take_if(|_| kind != PropKind::Door);
    prop.fits_actors &= kind == PropKind::Container;
    prop.nameless &= kind == PropKind::Connector;
    prop.distinctive &= kind.is_emanation();
}
