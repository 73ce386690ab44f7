//! Copying things as text, to paste into this world or another.
//!
//! A clip is a small world: the thing itself, and the definitions that it needs.

use std::sync::Arc;

use greenroom_engine::world::{Field, FieldPath, Item, ItemKind, OnCopy, Reply, Role, Verb};
use greenroom_engine::{Program, World, file};

use super::dependencies::dependencies;
use super::items::{copy_item, set_name};
use super::names::{fresh_item_name, fresh_role_name, items_named};
use super::role_body_mut;
use super::sharing::without_sharing;

const HEADING: &str = "// Copied from Greenroom: ";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Content {
    /// The first thing of this kind.
    Thing(ItemKind),
    /// The first Role of the first Verb.
    Role,
    /// The first Option of that Role.
    Option,
}

impl Content {
    fn label(self) -> &'static str {
        match self {
            Self::Thing(kind) => kind.label(),
            Self::Role => "Role",
            Self::Option => "Option",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PasteError {
    #[error("The clipboard holds nothing that was copied from a storyworld.")]
    NotAClip,
    #[error("Open a Verb to paste this Role into.")]
    NeedsVerb,
    #[error("To paste this Option, choose “Paste an Option” under a Role's Options.")]
    NeedsRole,
}

#[derive(Clone, Debug)]
pub struct Clip {
    content: Content,
    world: World,
}

impl Clip {
    /// Copies the thing, Role or Option at a place. Shared Roles and Options in it are inlined.
    pub fn copy(program: &Program, place: FieldPath) -> Option<Self> {
        let source = &without_sharing(program.world());
        let mut world = World::empty();
        let carrier = |role| Arc::new(Verb { roles: vec![role], ..Verb::default() });
        let content = if place.option.is_some() {
            let option = source.option_at(place)?.clone();
            world.verbs.push(carrier(Role { options: vec![option], ..Role::default() }));
            Content::Option
        } else if let Some(role) = source.role_at(place) {
            world.verbs.push(carrier(role.clone()));
            Content::Role
        } else {
            copy_item(source, place.item, &mut world)?;
            Content::Thing(place.item.kind)
        };
        for item in definitions_needed(program, place) {
            copy_item(source, item, &mut world);
        }
        Some(Self { content, world })
    }

    pub fn to_text(&self) -> String {
        format!("{HEADING}{}\n{}", self.content.label(), file::to_ron(&self.world))
    }

    pub fn from_text(text: &str) -> Result<Self, PasteError> {
        let read = || {
            let (label, ron) = text.trim_start().strip_prefix(HEADING)?.split_once('\n')?;
            let things = ItemKind::LISTED.iter().copied().map(Content::Thing);
            let mut contents = things.chain([Content::Role, Content::Option]);
            let content = contents.find(|content| content.label() == label.trim())?;
            Some(Self { content, world: file::from_ron(ron).ok()? })
        };
        read().ok_or(PasteError::NotAClip)
    }

    /// "Verb", "Role" and so on.
    pub fn label(&self) -> &'static str {
        self.content.label()
    }

    /// Adds it to a world, and gives its place there. `near` is where the author is.
    pub fn paste(&self, world: &mut World, near: FieldPath) -> Result<FieldPath, PasteError> {
        let role = self.world.verbs.first().and_then(|verb| verb.roles.first());
        let pasted = match self.content {
            Content::Thing(kind) => self.paste_thing(world, kind).ok_or(PasteError::NotAClip)?,
            Content::Role => paste_role(world, near, role.ok_or(PasteError::NotAClip)?)?,
            Content::Option => {
                let option = role.and_then(|role| role.options.first());
                paste_option(world, near, option.ok_or(PasteError::NotAClip)?)?
            }
        };
        for kind in brought_kinds() {
            let first = usize::from(self.content == Content::Thing(kind));
            for (index, name) in self.world.names(kind).enumerate().skip(first) {
                if items_named(world, kind, name).all(|other| other.kind != kind) {
                    copy_item(&self.world, kind.at(index), world);
                }
            }
        }
        Ok(pasted)
    }

    fn paste_thing(&self, world: &mut World, kind: ItemKind) -> Option<FieldPath> {
        let name = fresh_item_name(world, kind, self.world.name_of(kind.at(0))?);
        let item = copy_item(&self.world, kind.at(0), world)?;
        if self.world.name_of(kind.at(0)) != Some("") {
            set_name(world, item, &name);
        }
        if self.world.name_of(kind.at(0)) != Some(&name) {
            super::ties::drop_exclusive_ties(world, item);
        }
        Some(item.field(Field::Name))
    }
}

fn paste_role(world: &mut World, near: FieldPath, role: &Role) -> Result<FieldPath, PasteError> {
    let verb = world.verbs.get_mut(near.item.index).filter(|_| near.item.kind == ItemKind::Verb);
    let verb = Arc::make_mut(verb.ok_or(PasteError::NeedsVerb)?);
    verb.roles.push(Role { name: fresh_role_name(verb, &role.name), ..role.clone() });
    Ok(near.item.field(Field::Name).in_role(verb.roles.len() - 1))
}

fn paste_option(world: &mut World, near: FieldPath, it: &Reply) -> Result<FieldPath, PasteError> {
    let has_one_role = near.item.kind == ItemKind::Habit
        || (world.role_at(near.in_role(0)).is_some() && world.role_at(near.in_role(1)).is_none());
    let near = FieldPath { role: near.role.or(has_one_role.then_some(0)), ..near };
    let options = &mut role_body_mut(world, near).ok_or(PasteError::NeedsRole)?.options;
    options.push(it.clone());
    Ok(near.in_option(options.len() - 1).with(Reply::verb))
}

/// The definitions that the copied part uses, directly or through each other.
fn definitions_needed(program: &Program, copied: FieldPath) -> impl Iterator<Item = Item> {
    let needed = dependencies(program, &brought_kinds(), |place| place.is_within(copied));
    needed.into_iter().filter(move |&item| item != copied.item)
}

/// The kinds of thing that a clip brings along, if the other world lacks them.
fn brought_kinds() -> Vec<ItemKind> {
    ItemKind::LISTED.iter().copied().filter(|kind| kind.on_copy() == OnCopy::Brought).collect()
}
