//! How things are grouped and explained, and the commands that act on the selected one or the history.

use std::sync::Arc;

use greenroom_authoring::edit::{self, Target};
use greenroom_engine::World;
use greenroom_engine::world::{Bearer, Field, Item, ItemKind, Namespace, TraitKind};

use super::dialogs;
use crate::Cx;
use crate::ui::Tone;

pub fn undo(cx: &mut Cx) {
    let history = cx.document.history();
    let (message, position) =
        (format!("Undone: {}", history.undo_name().unwrap_or_default()), history.position());
    travel(cx, position.saturating_sub(1));
    cx.notify(Tone::Neutral, message);
}

pub fn redo(cx: &mut Cx) {
    let history = cx.document.history();
    let (message, position) =
        (format!("Redone: {}", history.redo_name().unwrap_or_default()), history.position());
    travel(cx, position + 1);
    cx.notify(Tone::Neutral, message);
}

/// Undoes or redoes to a position in the history.
pub fn travel(cx: &mut Cx, position: usize) {
    let before = cx.world();
    // A drag knows what it holds by position, which may be about to change.
    egui::DragAndDrop::clear_payload(&cx.egui);
    cx.document.go_to_step(position);
    cx.navigation.follow(&cx.document);
    show_the_change(cx, &before);
}

/// If exactly one item has changed, opens its form.
fn show_the_change(cx: &mut Cx, before: &World) {
    let world = cx.world();
    let kinds = ItemKind::LISTED.iter().chain(&[ItemKind::Fate, ItemKind::World]);
    let items = kinds.flat_map(|&kind| world.items(kind));
    let changed: Vec<_> = items.filter(|&item| !before.shares(&world, item)).collect();
    if let ([item], Some(_)) = (&changed[..], cx.navigation.item()) {
        cx.navigation.open(*item);
    }
}

pub fn is_listed(cx: &Cx) -> bool {
    cx.navigation.item().is_some_and(|item| ItemKind::LISTED.contains(&item.kind))
}

pub fn can_be_used(cx: &Cx) -> bool {
    cx.navigation.item().is_some_and(|item| item.kind.namespace() != Namespace::Unreferenced)
}

/// The kind of thing that the list in view would add.
pub fn addable(cx: &Cx) -> Option<ItemKind> {
    let listed = cx.navigation.view().on_rail().kinds().iter().copied();
    let shown = cx.navigation.item().map(|item| item.kind);
    shown.into_iter().chain(listed).find(|kind| ItemKind::LISTED.contains(kind))
}

pub fn add_to_list(cx: &mut Cx) {
    if let Some(kind) = addable(cx) {
        add(cx, kind);
    }
}

/// Adds a thing, and focuses its name.
pub fn add(cx: &mut Cx, kind: ItemKind) {
    let beside =
        cx.navigation.item().filter(|item| item.kind == ItemKind::Verb && kind == item.kind);
    let added = cx.document.edit(format!("Add {}", kind.label()), |world| {
        let item = edit::add(world, kind, None)?;
        let category = beside.map(|verb| group_of(world, verb).to_owned());
        if let Some(category) = category.filter(|name| name != SYSTEM) {
            Arc::make_mut(&mut world.verbs[item.index]).category = category;
        }
        Some(item)
    });
    match added {
        Some(item) if kind == ItemKind::Appointment => cx.navigation.open(item),
        Some(item) => cx.navigation.go(item.field(Field::Name)),
        None => {}
    }
}

pub fn rename(cx: &mut Cx) {
    if let Some(item) = cx.navigation.item() {
        cx.navigation.go(item.field(Field::Name));
    }
}

/// The name of a step: "Duplicate accuse".
fn step(cx: &Cx, action: &str, item: Item) -> String {
    format!("{action} {}", cx.document.world().title_of(item).unwrap_or_default())
}

pub fn duplicate(cx: &mut Cx) {
    let Some(item) = cx.navigation.item() else { return };
    let step = step(cx, "Duplicate", item);
    if let Some(copy) = cx.document.edit(step, |world| edit::duplicate(world, item)) {
        cx.navigation.go(copy.field(Field::Name));
    }
}

pub fn move_up(cx: &mut Cx) {
    move_past(cx, |item, _| Box::new((0..item).rev()));
}

pub fn move_down(cx: &mut Cx) {
    move_past(cx, |item, count| Box::new(item + 1..count));
}

/// Moves the selected item to the first of `positions` that is in its own group.
fn move_past(cx: &mut Cx, positions: fn(usize, usize) -> Box<dyn Iterator<Item = usize>>) {
    let (Some(item), world) = (cx.navigation.item(), cx.world()) else { return };
    let is_neighbour =
        |&index: &usize| group_of(&world, item.kind.at(index)) == group_of(&world, item);
    if let Some(to) = positions(item.index, world.count(item.kind)).find(is_neighbour) {
        move_to(cx, item, to, item.kind.at(to));
    }
}

/// Moves a thing in its list. A Verb joins the category of its new neighbour.
pub fn move_to(cx: &mut Cx, item: Item, to: usize, neighbour: Item) {
    cx.document.edit(step(cx, "Move", item), |world| {
        if item.kind == ItemKind::Verb {
            let category = world.verbs[neighbour.index].category.clone();
            Arc::make_mut(&mut world.verbs[item.index]).category = category;
        }
        edit::reorder(world, item, to);
    });
}

pub fn delete(cx: &mut Cx) {
    if let Some(item) = cx.navigation.item() {
        dialogs::uses::delete(cx, Target::Item(item));
    }
}

pub fn find_uses(cx: &mut Cx) {
    if let Some(item) = cx.navigation.item() {
        dialogs::uses::show(cx, Target::Item(item));
    }
}

/// What a kind of thing is, for an author who has not met it.
pub fn explain(kind: ItemKind) -> &'static str {
    match kind {
        ItemKind::World => "The title, the player's part, and how stories start and end.",
        ItemKind::Verb => "A kind of deed. Its Roles say who reacts to it, and how.",
        ItemKind::Habit => {
            "What Actors do when nothing is going on. A Habit of Fate's that happens once is a plot point."
        }
        ItemKind::Appointment => {
            "Who is due where, and when. Drag along a lane of the chart to make one. One before the start is backstory."
        }
        ItemKind::Fate => {
            "The Actor who stands nowhere and sees everything. Fate opens the story and springs its surprises."
        }
        ItemKind::Actor => {
            "A character. Those higher in the list have Priority: they take their turns first."
        }
        ItemKind::Trait => {
            "Something that every Actor, Prop or Stage has: a number such as Timid_Bold, a Tie such as spouse, or a status such as drunk."
        }
        ItemKind::Quantifier => "A word for an amount, such as “a little”, that can fill a socket.",
        ItemKind::Stage => "A place where Actors meet.",
        ItemKind::Prop => "A thing that can be carried, owned and fought over.",
        ItemKind::Sense => "A way of perceiving beyond the usual five, such as telepathy.",
        ItemKind::Material => "What a closed container, a window or a wall lets through.",
        ItemKind::Audience => "When a Plan may be performed, and who then witnesses it.",
        ItemKind::Ending => {
            "A way for the story to end, with the last thing that the player reads."
        }
        ItemKind::Variable => "A value that the story remembers, such as who has been accused.",
        ItemKind::Question => {
            "Something that you want to know of your stories. Each survey answers it."
        }
        ItemKind::Function => "A script with a name, which other scripts can call.",
    }
}

/// The category of the Verbs that every world starts with, which is listed last.
pub const SYSTEM: &str = "System";

/// The heading that a thing is listed under, if any.
pub fn group_of(world: &World, item: Item) -> &str {
    match item.kind {
        ItemKind::Verb => world.verbs.get(item.index).map_or("", |verb| &verb.category),
        ItemKind::Trait => world.traits.get(item.index).map_or("", |it| match (it.of, it.kind) {
            (_, TraitKind::Tie(_)) => "Ties",
            (_, TraitKind::Status) => "Statuses",
            (Bearer::Actor, TraitKind::Mood) => "Moods",
            (Bearer::Actor, _) => "Of Actors",
            (Bearer::Prop, _) => "Of Props",
            (Bearer::Stage, _) => "Of Stages",
        }),
        ItemKind::Actor => "Cast, by Priority",
        ItemKind::Fate => "Built in",
        ItemKind::Material => "Materials",
        ItemKind::Sense => "Your own senses",
        ItemKind::Ending => "Tried in order",
        ItemKind::Variable => "Variables",
        ItemKind::Function => "Functions",
        ItemKind::Quantifier => "Quantifiers",
        ItemKind::Question => "Questions",
        _ => "",
    }
}
