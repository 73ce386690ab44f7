//! Adding, duplicating and moving the things in a world's lists.

use std::sync::Arc;

use greenroom_engine::World;
use greenroom_engine::script::quote_name;
use greenroom_engine::world::{
    Actor, Appointment, Habit, Item, ItemKind, Prop, Role, Socket, Stage, ThingList, Verb,
};

use super::DEFAULT_HABIT_CONDITION;
use super::names::fresh_item_name;

/// Adds one world's thing to the end of another's list.
pub(super) fn copy_item(from: &World, item: Item, to: &mut World) -> Option<Item> {
    from.name_of(item)?;
    to.list_mut(item.kind)?.push_from(from, item.index);
    Some(item.kind.at(to.count(item.kind) - 1))
}

/// The list that holds a thing, if the thing exists.
pub(super) fn list_holding(world: &mut World, item: Item) -> Option<&mut dyn ThingList> {
    let exists = item.index < world.count(item.kind);
    world.list_mut(item.kind).filter(|_| exists)
}

/// Changes a thing's own name, and nothing that refers to it.
pub(super) fn set_name(world: &mut World, item: Item, name: &str) {
    if item == Item::FATE {
        Arc::make_mut(&mut world.fate).name = name.into();
    } else if let Some(list) = list_holding(world, item) {
        list.set_name(item.index, name);
    }
}

fn placeholder(kind: ItemKind) -> String {
    match kind {
        ItemKind::Actor => "New Actor".into(),
        ItemKind::Trait => "Low_High".into(),
        ItemKind::Variable | ItemKind::Function => format!("new_{}", kind.label()),
        ItemKind::Audience => "new audience".into(),
        _ => format!("new {}", kind.label().to_lowercase()),
    }
}

/// Whether a name is one that [`add`] makes up, or the blank that it gives an appointment.
pub(super) fn is_placeholder(kind: ItemKind, name: &str) -> bool {
    name.is_empty()
        || name.trim_end_matches(|it: char| it.is_ascii_digit() || " _".contains(it))
            == placeholder(kind)
}

/// Adds a thing that is ready to use, under the name wanted or else a placeholder.
pub fn add(world: &mut World, kind: ItemKind, wanted: Option<&str>) -> Option<Item> {
    let name = fresh_item_name(world, kind, wanted.unwrap_or(&placeholder(kind)));
    let item = kind.at(world.count(kind));
    let first_stage = world.stages.first().map(|stage| stage.name.clone());
    match kind {
        ItemKind::Verb => {
            let mut verb =
                Verb { sockets: vec![Socket::Actor("object".into())], ..Verb::default() };
            if world.names(ItemKind::Audience).any(|name| name == "face to face") {
                verb.audience = "face to face".into();
            }
            world.verbs.push(verb.into());
        }
        ItemKind::Actor => {
            world.actors.push(Actor { stage: first_stage, ..Actor::default() }.into())
        }
        ItemKind::Prop => world.props.push(Prop { stage: first_stage, ..Prop::default() }.into()),
        ItemKind::Habit => {
            let role = Role { assume_if: DEFAULT_HABIT_CONDITION.into(), ..Role::default() };
            world.habits.push(Habit { role, ..Habit::default() }.into());
        }
        ItemKind::Appointment => {
            let first = |kind| world.names(kind).next().map(quote_name).unwrap_or_default();
            let (who, stage) = (first(ItemKind::Actor), first(ItemKind::Stage));
            let mut row = Appointment { who, stage, ..Appointment::default() };
            row.set_span(world.settings.clock(), 60, 60 + Appointment::USUAL_LENGTH);
            row.name = wanted.map_or(String::new(), |_| name);
            world.timetable.push(row.into());
            return Some(item);
        }
        ItemKind::Stage => {
            let (x, y) = free_position(world);
            world.stages.push(Stage { x, y, ..Stage::default() }.into());
        }
        _ => world.list_mut(kind)?.push_default(),
    }
    set_name(world, item, &name);
    Some(item)
}

/// The first point of a grid on the map that no Stage stands near.
fn free_position(world: &World) -> (f32, f32) {
    const SPACING: f32 = 3.0;
    const COLUMNS: u16 = 4;
    let is_free = |&(x, y): &(f32, f32)| {
        world.stages.iter().all(|stage| (stage.x - x).abs().max((stage.y - y).abs()) >= 2.0)
    };
    (0..u16::MAX)
        .map(|cell| (f32::from(cell % COLUMNS) * SPACING, f32::from(cell / COLUMNS) * SPACING))
        .find(is_free)
        .unwrap_or_default()
}

/// Puts a copy of a thing after it, under a name of its own.
pub fn duplicate(world: &mut World, item: Item) -> Option<Item> {
    let original = world.name_of(item)?.to_owned();
    let name = fresh_item_name(world, item.kind, &original);
    list_holding(world, item)?.duplicate(item.index);
    let copy = item.kind.at(item.index + 1);
    if !original.is_empty() {
        set_name(world, copy, &name);
    }
    super::ties::drop_exclusive_ties(world, copy);
    if item.kind == ItemKind::Stage {
        let (x, y) = free_position(world);
        let stage = Arc::make_mut(&mut world.stages[copy.index]);
        (stage.x, stage.y) = (x, y);
    }
    Some(copy)
}

/// Moves a thing to another position in its list.
pub fn reorder(world: &mut World, item: Item, to: usize) {
    if let Some(list) = list_holding(world, item) {
        list.reorder(item.index, to);
    }
}
