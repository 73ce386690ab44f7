//! Comparing names, checking a new one, and making one up.

use greenroom_engine::World;
use greenroom_engine::names::normal_form;
use greenroom_engine::syntax::{self, Name};
use greenroom_engine::world::{FieldPath, Item, ItemKind, NOWHERE, Namespace, STOCK_SENSES, Verb};

pub(super) fn same_name(a: &str, b: &str) -> bool {
    normal_form(a) == normal_form(b)
}

/// The things with this name in the namespace of a kind.
pub(super) fn items_named<'w>(
    world: &'w World,
    kind: ItemKind,
    name: &'w str,
) -> impl Iterator<Item = Item> + 'w {
    let in_scripts = |kind: ItemKind| matches!(kind.namespace(), Namespace::Scripts(_));
    (ItemKind::ALL.iter().copied())
        .filter(move |&other| other == kind || (in_scripts(kind) && in_scripts(other)))
        .flat_map(|kind| world.items(kind))
        .filter(move |&item| world.name_of(item).is_some_and(|known| same_name(known, name)))
}

/// `wanted`, or that with the first number after it that is not taken.
pub fn fresh_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let separator = if wanted.contains('_') { '_' } else { ' ' };
    let numbered = wanted.rsplit_once(separator).filter(|(_, end)| end.parse::<u32>().is_ok());
    let stem = numbered.map_or(wanted, |(stem, _)| stem);
    let numbered = (2..).map(|number| format!("{stem}{separator}{number}"));
    [wanted.to_owned()].into_iter().chain(numbered).find(|it| !is_taken(it)).unwrap_or_default()
}

pub(super) fn fresh_role_name(verb: &Verb, wanted: &str) -> String {
    fresh_name(wanted, |name| verb.roles.iter().any(|role| role.name == name))
}

pub(super) fn fresh_item_name(world: &World, kind: ItemKind, wanted: &str) -> String {
    fresh_name(wanted, |name| name == NOWHERE || items_named(world, kind, name).next().is_some())
}

/// Whether a name can be used.
pub type NameCheck = Result<(), NameError>;

/// Why a name cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("A name cannot be blank.")]
    Blank,
    #[error("“{name}” is taken by {by}.")]
    Taken { name: String, by: String },
    #[error(
        "This name must be one word of letters, digits and _, that scripts do not use already."
    )]
    NotPlain,
}

pub(super) fn check(name: &str, taken_by: Option<String>) -> NameCheck {
    match taken_by {
        _ if name.trim().is_empty() => Err(NameError::Blank),
        Some(by) => Err(NameError::Taken { name: name.into(), by }),
        None => Ok(()),
    }
}

pub fn check_name(world: &World, item: Item, name: &str) -> NameCheck {
    let other = items_named(world, item.kind, name).find(|&other| other != item).map(|other| {
        let label = other.kind.label();
        match other.kind == item.kind {
            true => format!("another {label}"),
            false => greenroom_engine::grammar::with_article(label),
        }
    });
    let is_nowhere = item.kind == ItemKind::Stage && name == NOWHERE;
    let is_stock = item.kind == ItemKind::Sense && STOCK_SENSES.contains(&name);
    let other = other.or(is_stock.then(|| "one of the five usual senses".into()));
    check(name, other.or(is_nowhere.then(|| "the place that holds travellers".into())))
}

pub fn check_role_name(world: &World, place: FieldPath, name: &str) -> NameCheck {
    let roles = world.verbs.get(place.item.index).into_iter().flat_map(|verb| &verb.roles);
    let is_taken =
        roles.enumerate().any(|(at, role)| Some(at) != place.role && same_name(&role.name, name));
    check(name, is_taken.then(|| "another Role of this Verb".into()))
}

pub fn check_socket_name(world: &World, verb: Item, socket: usize, name: &str) -> NameCheck {
    let Some(verb) = world.verbs.get(verb.index) else { return Ok(()) };
    let holder = verb.socket(name).filter(|&at| at != socket);
    let by = holder.map(|_| format!("another socket of {}", verb.name));
    check(name, by.or((name == "subject").then(|| "the Subject".into())))
}

pub fn check_parameter_name(world: &World, function: Item, at: usize, name: &str) -> NameCheck {
    let Some(function) = world.functions.get(function.index) else { return Ok(()) };
    let is_parameter =
        function.parameters.iter().enumerate().any(|(other, it)| other != at && it.name == name);
    let is_in_script =
        syntax::tokens(&function.body).any(|token| function.body[token.span.range()] == *name);
    check(name, (is_parameter || is_in_script).then(|| "something in this function".into()))?;
    if Name::is_plain(name) { Ok(()) } else { Err(NameError::NotPlain) }
}
