//! Ids for the things in a world and their parts, which survive renaming, reordering and undo.
//!
//! The model addresses everything by position. State that outlives a frame, such as a draft, the
//! focus or a fold, is kept under one of these ids instead. They are derived by comparing each state
//! of the world with the one before, so no edit has to maintain them.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::ptr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use egui::Id;
use greenroom_engine::World;
use greenroom_engine::world::{
    Field, FieldPath, Function, Habit, Item, ItemKind, Parameter, Reply, Role, Scene, Socket, Verb,
};

/// One of the lists in a world, a thing or a Role.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum List {
    Things(ItemKind),
    Scenes,
    SharedRoles,
    Roles,
    Sockets,
    Parameters,
    Options,
    /// A list of effects, by the name of its field.
    Effects(&'static str),
}

impl List {
    /// The list of effects in a field.
    pub fn of_effects(field: Field) -> Self {
        Self::Effects(field.info().name)
    }
}

/// How to treat a new name at the position of one that has gone.
#[derive(Clone, Copy, PartialEq)]
pub enum NewName {
    /// The author renamed it, as the editor changes one thing at a time.
    Renamed,
    /// It may be anything, as in a file that changed on disk.
    Replaced,
}

/// An item that can be found again after its list has changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tracked {
    /// Where it was last seen.
    pub item: Item,
    id: Id,
}

/// The ids of one state of a world. It is a tree, whose branches are shared between states.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StableIds {
    id: Id,
    /// Only the lists that have changed. In the others, an entry's id follows from its position.
    lists: BTreeMap<List, Arc<[Self]>>,
}

impl StableIds {
    pub fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let id = Id::unique(("stable id", NEXT.fetch_add(1, Ordering::Relaxed)));
        Self { id, lists: BTreeMap::new() }
    }

    fn child(&self, list: List, index: usize) -> Self {
        let stored = self.lists.get(&list).and_then(|entries| entries.get(index)).cloned();
        stored.unwrap_or_else(|| Self { id: self.id.with((list, index)), lists: BTreeMap::new() })
    }

    pub fn item(&self, item: Item) -> Id {
        self.child(List::Things(item.kind), item.index).id
    }

    pub fn scene(&self, index: usize) -> Id {
        self.child(List::Scenes, index).id
    }

    /// An entry in a list of the thing or Role that a place lies in.
    pub fn entry(&self, world: &World, owner: FieldPath, list: List, index: usize) -> Id {
        let mut node = self.child(List::Things(owner.item.kind), owner.item.index);
        if let Some(role) = owner.role {
            node = node.child(List::Roles, role);
        }
        let key = world.role_at(owner).and_then(|role| role.shared.as_ref());
        match key.and_then(|key| world.shared_roles.get_index_of(key)) {
            Some(body) => node.id.with(self.child(List::SharedRoles, body).child(list, index).id),
            None => node.child(list, index).id,
        }
    }

    /// The thing, Role or Option that a place lies in.
    pub fn holder(&self, world: &World, place: FieldPath) -> Id {
        match (place.role, place.option) {
            (_, Some(option)) => self.entry(world, place, List::Options, option),
            (Some(role), _) => self.entry(world, place.item.field(place.field), List::Roles, role),
            _ => self.item(place.item),
        }
    }

    pub fn track(&self, item: Item) -> Tracked {
        Tracked { item, id: self.item(item) }
    }

    /// Where an item is now, unless it has gone.
    pub fn locate(&self, world: &World, Tracked { item, id }: Tracked) -> Option<Item> {
        let index =
            search(item.index, world.count(item.kind), |at| self.item(item.kind.at(at)) == id);
        Some(item.kind.at(index?))
    }

    /// The ids of `new`, given that these are the ids of `old`.
    pub fn after(&self, old: &World, new: &World, new_name: NewName) -> Self {
        let mut next = self.clone();
        let mut diff = Diff { ids: &mut next, new_name };
        ItemKind::LISTED.iter().for_each(|&kind| diff.things(kind, old, new));
        diff.list(List::Scenes, &old.scenes, &new.scenes);
        diff.shared_roles(old, new);
        next
    }
}

/// Where a place in one state of a world is in another, unless what it lies in has gone.
pub fn relocate(place: FieldPath, old: &World, new: &World) -> Option<FieldPath> {
    let before = StableIds::fresh();
    let mut after = before.clone();
    let mut diff = Diff { ids: &mut after, new_name: NewName::Renamed };
    diff.things(place.item.kind, old, new);
    if place.option.is_some() {
        diff.shared_roles(old, new);
    }
    let mut found = after.locate(new, before.track(place.item))?.field(place.field);
    if let Some(role) = place.role {
        let id = before.holder(old, FieldPath { option: None, ..place });
        let is_verb = found.item.kind == ItemKind::Verb;
        let count = if is_verb { new.verbs[found.item.index].roles.len() } else { 1 };
        found.role = Some(search(role, count, |at| after.holder(new, found.in_role(at)) == id)?);
    }
    if let Some(option) = place.option {
        let (id, count) =
            (before.holder(old, place), new.role_body(new.role_at(found)?)?.options.len());
        found.option =
            Some(search(option, count, |at| after.holder(new, found.in_option(at)) == id)?);
    }
    Some(found)
}

/// Searches outwards from `start`, since entries seldom move far.
fn search(start: usize, count: usize, is_it: impl Fn(usize) -> bool) -> Option<usize> {
    let around =
        (0..=count.max(start)).flat_map(|step| [start.checked_sub(step), Some(start + step)]);
    around.flatten().find(|&at| at < count && is_it(at))
}

/// An entry of a list whose entries have ids.
trait Identified: PartialEq {
    /// What it can be found by after an edit.
    fn name(&self) -> Option<&str>;

    /// A quick test, which may say no of entries that are equal.
    fn is_untouched(&self, new: &Self) -> bool;

    /// Compares the lists inside an entry that may have changed.
    fn compare_parts(&self, _new: &Self, _diff: &mut Diff) {}
}

/// Implements [`Identified`]: `Type: is_untouched, |it| its name, |old, new, diff| compare its lists;`
macro_rules! identified {
    ($(
        $type:ty: $is_untouched:expr, |$it:pat_param| $name:expr
        $(, |$old:ident, $new:ident, $diff:ident| $parts:expr)?;
    )*) => {$(
        impl Identified for $type {
            fn name(&self) -> Option<&str> {
                let $it = self;
                $name
            }

            fn is_untouched(&self, new: &Self) -> bool {
                $is_untouched(self, new)
            }

            $(fn compare_parts(&self, $new: &Self, $diff: &mut Diff) {
                let $old = self;
                $parts
            })?
        }
    )*};
}

identified! {
    (Option<*const ()>, Option<&str>): PartialEq::eq, |(_address, name)| *name;
    String: PartialEq::eq, |_effect| None;
    Socket: PartialEq::eq, |it| Some(it.name());
    Parameter: PartialEq::eq, |it| Some(&it.name);
    Reply: ptr::eq, |it| it.shared.as_deref().or(it.verb.as_deref());
    Arc<Scene>: Arc::ptr_eq, |it| Some(&it.name);
    Arc<Function>: Arc::ptr_eq, |it| Some(&it.name),
        |old, new, diff| diff.list(List::Parameters, &old.parameters, &new.parameters);
    Role: ptr::eq, |it| Some(&it.name), |old, new, diff| diff.role(old, new);
    (&String, &Arc<Role>): PartialEq::eq, |(key, _)| Some(key),
        |old, new, diff| diff.role(old.1, new.1);
    Arc<Verb>: Arc::ptr_eq, |it| Some(&it.name), |old, new, diff| diff.verb(old, new);
    Arc<Habit>: Arc::ptr_eq, |it| Some(&it.role.name), |old, new, diff| diff.habit(old, new);
}

/// Brings one node of the tree up to date.
struct Diff<'i> {
    ids: &'i mut StableIds,
    new_name: NewName,
}

impl Diff<'_> {
    fn things(&mut self, kind: ItemKind, old: &World, new: &World) {
        let list = List::Things(kind);
        match kind {
            ItemKind::World | ItemKind::Fate => {}
            ItemKind::Verb => self.list(list, &old.verbs, &new.verbs),
            ItemKind::Habit => self.list(list, &old.habits, &new.habits),
            ItemKind::Function => self.list(list, &old.functions, &new.functions),
            _ => {
                let [old, new] = [old, new].map(|world| {
                    let things = world.items(kind);
                    Vec::from_iter(things.map(|it| (world.identity(it), world.name_of(it))))
                });
                self.list(list, &old, &new);
            }
        }
    }

    fn shared_roles(&mut self, old: &World, new: &World) {
        let [old, new] = [old, new].map(|world| Vec::from_iter(&world.shared_roles));
        self.list(List::SharedRoles, &old, &new);
    }

    fn verb(&mut self, old: &Verb, new: &Verb) {
        self.list(List::Roles, &old.roles, &new.roles);
        self.list(List::Sockets, &old.sockets, &new.sockets);
        self.list(List::of_effects(Verb::consequences), &old.consequences, &new.consequences);
        let [old, new] = [old, new].map(|verb| verb.expected.as_deref().unwrap_or_default());
        self.list(List::of_effects(Verb::expected), old, new);
    }

    /// A Habit keeps its one Role whatever that is called.
    fn habit(&mut self, old: &Habit, new: &Habit) {
        let mut role = self.ids.child(List::Roles, 0);
        Diff { ids: &mut role, new_name: self.new_name }.role(&old.role, &new.role);
        if role != self.ids.child(List::Roles, 0) {
            self.ids.lists.insert(List::Roles, [role].into());
        }
    }

    fn role(&mut self, old: &Role, new: &Role) {
        self.list(List::Options, &old.options, &new.options);
        self.list(List::of_effects(Role::feels), &old.feels, &new.feels);
    }

    fn list<T: Identified>(&mut self, list: List, old: &[T], new: &[T]) {
        let sources = align(old, new, self.new_name);
        let changed = |(new, &source): (&T, &Option<usize>)| {
            let Some(source) = source else { return Some(StableIds::fresh()) };
            if old[source].is_untouched(new) {
                return None;
            }
            let before = self.ids.child(list, source);
            let mut ids = before.clone();
            old[source].compare_parts(new, &mut Diff { ids: &mut ids, new_name: self.new_name });
            (ids != before).then_some(ids)
        };
        let changed = new.iter().zip(&sources).map(changed).enumerate();
        let mut changed: HashMap<_, _> = changed.filter_map(|(at, ids)| Some((at, ids?))).collect();
        let has_moved = !sources.iter().copied().eq((0..old.len()).map(Some));
        if has_moved || !changed.is_empty() {
            let entries = sources.iter().enumerate().filter_map(|(at, &source)| {
                changed.remove(&at).or_else(|| Some(self.ids.child(list, source?)))
            });
            self.ids.lists.insert(list, entries.collect());
        }
    }
}

/// For each entry of `new`, the position that it had in `old`.
fn align<T: Identified>(old: &[T], new: &[T], new_name: NewName) -> Vec<Option<usize>> {
    // Fast path: names alone show that nothing has moved, so no entry is compared in depth.
    let mut names = HashSet::new();
    let mut touched = old.iter().zip(new).filter(|(a, b)| !a.is_untouched(b));
    if old.len() == new.len()
        && touched.all(|(a, b)| a.name() == b.name() && names.insert(a.name()))
    {
        return (0..old.len()).map(Some).collect();
    }

    let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let ends = old[head..].iter().rev().zip(new[head..].iter().rev());
    let tail = ends.take_while(|(a, b)| a == b).count();
    let mut unclaimed = HashMap::<_, VecDeque<_>>::new();
    (head..old.len() - tail)
        .for_each(|at| unclaimed.entry(old[at].name()).or_default().push_back(at));
    let middle = head..new.len() - tail;
    let mut sources: Vec<_> = (0..head).map(Some).chain(middle.clone().map(|_| None)).collect();
    sources.extend((old.len() - tail..old.len()).map(Some));

    let mut claim = |is_match: &dyn Fn(usize, usize) -> bool, by_old_name: bool| {
        for at in middle.clone() {
            let named = if by_old_name { old.get(at) } else { new.get(at) };
            if sources[at].is_none()
                && let Some(candidates) = named.and_then(|it| unclaimed.get_mut(&it.name()))
                && let Some(found) = candidates.iter().position(|&source| is_match(source, at))
            {
                sources[at] = candidates.remove(found);
            }
        }
    };
    // Unchanged entries first, then edited ones by name, then whatever stands in the same position.
    claim(&|source, at| old[source] == new[at], false);
    claim(&|source, at| new[at].name().is_some() || source == at, false);
    if new_name == NewName::Renamed {
        claim(&|source, at| source == at, true);
    }
    sources
}
