//! Adding a pack to a world. Nothing that the world has is changed, except to gain Options.

use std::sync::Arc;

use greenroom_engine::world::{Ending, Field, Item, ItemKind, Role, Trait, Verb};
use greenroom_engine::{Program, World};

use super::{LINKS, Pack, link_to, plans_any, with_dependencies};
use crate::edit::items::copy_item;
use crate::edit::names::{items_named, same_name};
use crate::edit::rename::rename_all;
use crate::edit::sharing::inline_shared;
use crate::edit::{fresh_name, role_body_mut};

/// A pack, reduced to what one world lacks. It is ready to add once its Traits are matched.
pub struct PackImport {
    world: World,
    pack: Arc<Program>,
    /// The pack's things that the world will need, whether it has them or not.
    items: Vec<Item>,
    pub traits: Vec<TraitMatch>,
}

/// One of a pack's Traits, and which of the author's is to stand for it.
#[derive(Clone, Debug)]
pub struct TraitMatch {
    item: Item,
    pub definition: Arc<Trait>,
    /// The names of those that could.
    pub candidates: Vec<String>,
    /// A position among the candidates. With none, the pack's own Trait is added.
    pub chosen: Option<usize>,
}

/// A world with a pack added, and what that did to it.
#[derive(Clone, Debug, Default)]
pub struct PackResult {
    pub world: World,
    pub brought: Vec<Item>,
    /// The world's own Verbs and Habits that the new Verbs lead to or from.
    pub joined: Vec<Item>,
    /// The pack's names that were taken, each with the one given instead.
    pub renamed: Vec<(String, String)>,
}

impl Pack {
    /// Whether a world has all of its Verbs already.
    pub fn is_in(&self, world: &World) -> bool {
        !self.0.verbs.iter().any(|verb| is_new_to(world, verb))
    }

    pub fn fit(&self, world: &World) -> PackImport {
        let mut pack = self.0.clone();
        let is_new = |verb: &Verb| is_new_to(world, verb);
        let is_absent = |verb: &Verb| !is_new(verb) && own_verb(world, verb).is_none();
        let names = |is_wanted: &dyn Fn(&Verb) -> bool| {
            Vec::from_iter(self.0.verbs.iter().filter(|it| is_wanted(it)).map(|it| &*it.name))
        };
        let (new, absent) = (names(&is_new), names(&is_absent));
        let prune = |role: &mut Role| role.options.retain(|option| !plans_any(option, &absent));

        let mut roots = Vec::new();
        for (index, verb) in pack.verbs.iter_mut().map(Arc::make_mut).enumerate() {
            verb.roles.iter_mut().for_each(prune);
            if !is_new(verb) {
                let own = own_verb(world, verb);
                let roles = std::mem::take(&mut verb.roles).into_iter();
                let additions =
                    roles.filter_map(|role| missing_options(world, &own?.roles, role, &new));
                *verb = Verb { roles: additions.collect(), ..link_to(verb) };
            }
            if is_new(verb) || !verb.roles.is_empty() {
                roots.push(ItemKind::Verb.at(index));
            }
        }
        let own_habits = Vec::from_iter(world.habits.iter().map(|habit| habit.role.clone()));
        for (index, habit) in pack.habits.iter_mut().map(Arc::make_mut).enumerate() {
            prune(&mut habit.role);
            if position_among(&own_habits, &habit.role).is_some() {
                let Some(role) = missing_options(world, &own_habits, habit.role.clone(), &new)
                else {
                    continue;
                };
                habit.role = role;
            }
            roots.push(ItemKind::Habit.at(index));
        }
        let is_new_row = |row: &Item| !world.timetable.contains(&pack.timetable[row.index]);
        roots.extend(pack.items(ItemKind::Appointment).filter(is_new_row));
        if world.props.is_empty() {
            roots.extend(pack.items(ItemKind::Prop));
        }
        // A bare name need be listed only where others are: there, `end` warns of any that is not.
        if world.endings.is_empty() {
            pack.endings.retain(|it| **it != Ending { name: it.name.clone(), ..Ending::default() });
        }

        let pack = Program::new(pack);
        let items = with_dependencies(&pack, &roots);
        let traits = items.iter().filter(|item| item.kind == ItemKind::Trait);
        let traits = traits.map(|&item| TraitMatch::new(world, pack.world(), item)).collect();
        PackImport { world: world.clone(), pack, items, traits }
    }
}

fn is_new_to(world: &World, verb: &Verb) -> bool {
    verb.category != LINKS && own_verb(world, verb).is_none()
}

/// The world's Verb of the same name and sockets, unless that is only a link.
fn own_verb<'w>(world: &'w World, verb: &Verb) -> Option<&'w Verb> {
    let namesake = world.verbs.iter().find(|own| same_name(&own.name, &verb.name))?;
    (namesake.sockets == verb.sockets && **namesake != link_to(namesake)).then_some(namesake)
}

fn position_among(roles: &[Role], role: &Role) -> Option<usize> {
    roles.iter().position(|own| is_same_role(own, role))
}

/// A Role goes by its name or, if it has none, by its condition.
fn is_same_role(own: &Role, role: &Role) -> bool {
    same_name(&own.name, &role.name) && (!role.name.is_empty() || own.assume_if == role.assume_if)
}

/// The part of a pack's Role that leads to new Verbs and that the world lacks, if any.
fn missing_options(world: &World, own: &[Role], mut role: Role, new: &[&str]) -> Option<Role> {
    if let Some(at) = position_among(own, &role) {
        let offered = inline_shared(world, &own[at]).options;
        let offered: Vec<_> = offered.iter().filter_map(|option| option.verb.as_deref()).collect();
        role.options.retain(|option| plans_any(option, new) && !plans_any(option, &offered));
        let assume_if = if role.name.is_empty() { role.assume_if } else { String::new() };
        role = Role { name: role.name, assume_if, options: role.options, ..Role::default() };
    }
    role.options.iter().any(|option| plans_any(option, new)).then_some(role)
}

impl TraitMatch {
    fn new(world: &World, pack: &World, item: Item) -> Self {
        let definition = pack.traits[item.index].clone();
        let shape = |it: &Trait| (it.of, it.gives());
        let alike = world.traits.iter().filter(|own| shape(own) == shape(&definition));
        let candidates: Vec<_> = alike.map(|own| own.name.clone()).collect();
        let chosen = candidates.iter().position(|name| same_name(name, &definition.name));
        Self { item, definition, candidates, chosen }
    }
}

impl PackImport {
    pub fn add(&self) -> PackResult {
        let mut addition = PackResult { world: self.world.clone(), ..PackResult::default() };
        let names = self.names(&mut addition.renamed);
        let pack = rename_all(&self.pack, &names);
        for &item in &self.items {
            addition.take(&self.world, &pack, item);
        }
        addition
    }

    /// New names for the pack's things whose names are taken, or that are matched to the world's.
    fn names(&self, renamed: &mut Vec<(String, String)>) -> Vec<(Item, String)> {
        let (world, pack) = (&self.world, self.pack.world());
        let mut names: Vec<(Item, String)> = Vec::new();
        for &item in &self.items {
            let name = pack.name_of(item).unwrap_or_default();
            let is_in = |world, name: &str| items_named(world, item.kind, name).next().is_some();
            let matched = self.traits.iter().find(|it| it.item == item);
            if let Some(own) = matched.and_then(|it| it.candidates.get(it.chosen?)) {
                names.extend((own != name).then(|| (item, own.clone())));
            } else if is_in(world, name)
                && !items_named(world, item.kind, name)
                    .any(|own| can_stand_for(world, own, pack, item))
            {
                let fresh = fresh_name(name, |name| {
                    is_in(world, name) || is_in(pack, name) || names.iter().any(|it| it.1 == name)
                });
                renamed.push((name.into(), fresh.clone()));
                names.push((item, fresh));
            }
        }
        names
    }
}

/// Whether the pack's scripts still make sense with the world's thing in place of its namesake.
fn can_stand_for(world: &World, own: Item, pack: &World, item: Item) -> bool {
    let signature = |world: &World, Item { index, .. }| {
        let function = &world.functions[index];
        (Vec::from_iter(function.parameters.iter().map(|it| it.holds)), function.returns)
    };
    own.kind == item.kind
        && match item.kind {
            // The author matches Traits herself.
            ItemKind::Trait => false,
            ItemKind::Verb => world.verbs[own.index].sockets == pack.verbs[item.index].sockets,
            ItemKind::Variable => {
                world.variables[own.index].holds == pack.variables[item.index].holds
            }
            ItemKind::Function => signature(world, own) == signature(pack, item),
            _ => true,
        }
}

impl PackResult {
    fn take(&mut self, before: &World, pack: &World, item: Item) {
        let name = pack.name_of(item).unwrap_or_default();
        let own = match item.kind {
            ItemKind::Habit => before.items(item.kind).find(|own| {
                is_same_role(&before.habits[own.index].role, &pack.habits[item.index].role)
            }),
            kind => items_named(&self.world, kind, name).find(|own| own.kind == kind),
        };
        match (own, item.kind) {
            (None, _) | (_, ItemKind::Appointment) => self.bring(pack, item),
            (Some(own), ItemKind::Verb) if pack.verbs[item.index].category != LINKS => {
                // `fit` has made a link of every Verb that the world really has.
                self.world.verbs[own.index] = pack.verbs[item.index].clone();
                self.brought.push(own);
            }
            (Some(own), ItemKind::Verb) => {
                for role in &pack.verbs[item.index].roles {
                    match position_among(&self.world.verbs[own.index].roles, role) {
                        Some(at) => self.extend_role(own, at, role),
                        None => {
                            Arc::make_mut(&mut self.world.verbs[own.index]).roles.push(role.clone())
                        }
                    }
                }
                self.joined.push(own);
            }
            (Some(own), ItemKind::Habit) => {
                self.extend_role(own, 0, &pack.habits[item.index].role);
                self.joined.push(own);
            }
            (Some(_), _) => {}
        }
    }

    fn extend_role(&mut self, item: Item, at: usize, addition: &Role) {
        if let Some(role) = role_body_mut(&mut self.world, item.field(Field::Name).in_role(at)) {
            role.options.extend(addition.options.iter().cloned());
        }
    }

    /// An Actor or Prop that the pack puts nowhere starts on the world's first Stage.
    fn bring(&mut self, pack: &World, item: Item) {
        let first_stage = self.world.stages.first().map(|stage| stage.name.clone());
        let Some(new) = copy_item(pack, item, &mut self.world) else { return };
        if new.kind == ItemKind::Actor {
            let actor = Arc::make_mut(&mut self.world.actors[new.index]);
            if actor.stage.is_none() && actor.inside.is_none() {
                actor.stage = first_stage;
            }
        } else if new.kind == ItemKind::Prop {
            let prop = Arc::make_mut(&mut self.world.props[new.index]);
            let places = [&prop.stage, &prop.carrier, &prop.inside];
            if places.iter().all(|place| place.is_none()) && prop.wherever.is_empty() {
                prop.stage = first_stage;
            }
        }
        self.brought.push(new);
    }
}
