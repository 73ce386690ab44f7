//! The things that have a form of their own, and access to them by kind and position.

use std::sync::{Arc, LazyLock};

use super::{Bearer, Field, FieldPath, ItemKind, Model, World};

/// One thing, by its position in the world's list of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Item {
    /// Which list it is in.
    pub kind: ItemKind,
    /// Its position there.
    pub index: usize,
}

impl Item {
    /// The title and settings.
    pub const WORLD: Self = ItemKind::World.at(0);
    /// Fate.
    pub const FATE: Self = ItemKind::Fate.at(0);

    /// One of its own fields, outside any Role.
    pub fn field(self, field: Field) -> FieldPath {
        FieldPath { item: self, role: None, option: None, field }
    }
}

/// Among which things a name must be unique.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Namespace {
    /// All those that a script can name bare. If two do share a name, the lower rank is meant.
    Scripts(u8),
    /// Those of its own kind.
    Own,
    /// The same, but nothing refers to it by name.
    Unreferenced,
}

/// What a copied thing does about the things of a kind that it uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnCopy {
    /// It brings them, if the other world lacks them.
    Brought,
    /// It leaves them behind.
    Left,
}

/// A struct that a world keeps a list of.
pub trait Thing: Clone + Default + PartialEq {
    /// Its kind.
    const KIND: ItemKind;
    /// A world's list of them.
    fn list(world: &World) -> &Vec<Arc<Self>>;
    /// The same, to change.
    fn list_mut(world: &mut World) -> &mut Vec<Arc<Self>>;
    /// Its own name. Changing this changes nothing that refers to it.
    fn name_mut(&mut self) -> &mut String;
}

/// What can be done to a list of things without knowing their type. A bad index panics.
pub trait ThingList {
    /// Adds a thing with every field at its default.
    fn push_default(&mut self);
    /// Adds a thing from another world's list of the same kind.
    fn push_from(&mut self, other: &World, index: usize);
    /// Changes a thing's own name, and nothing that refers to it.
    fn set_name(&mut self, index: usize, name: &str);
    /// Puts a copy of a thing after it.
    fn duplicate(&mut self, index: usize);
    /// Takes a thing out, and leaves what refers to it.
    fn delete(&mut self, index: usize);
    /// Moves a thing to another position.
    fn reorder(&mut self, from: usize, to: usize);
}

impl<T: Thing> ThingList for Vec<Arc<T>> {
    fn push_default(&mut self) {
        self.push(Arc::default());
    }

    fn push_from(&mut self, other: &World, index: usize) {
        self.push(T::list(other)[index].clone());
    }

    fn set_name(&mut self, index: usize, name: &str) {
        *Arc::make_mut(&mut self[index]).name_mut() = name.into();
    }

    fn duplicate(&mut self, index: usize) {
        self.insert(index + 1, self[index].clone());
    }

    fn delete(&mut self, index: usize) {
        self.remove(index);
    }

    fn reorder(&mut self, from: usize, to: usize) {
        let thing = self.remove(from);
        self.insert(to.min(self.len()), thing);
    }
}

/// Declares [`ItemKind`], and the accessors that dispatch on it. Each row is
/// `Struct in field_of_World by name_field: label, Namespace, OnCopy;`.
macro_rules! item_kinds {
    ($($kind:ident in $list:ident by $($name:ident).+: $label:literal, $namespace:expr, $on_copy:expr;)*) => {
        /// The kinds of thing that have a form of their own.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum ItemKind {
            /// The title and settings.
            World,
            /// The one Actor who is not in the cast.
            Fate,
            $(#[doc = concat!("An entry of `World::", stringify!($list), "`.")] $kind,)*
        }

        impl ItemKind {
            /// Every kind.
            pub const ALL: &[Self] = &[Self::World, Self::Fate, $(Self::$kind),*];
            /// The kinds that can be added, moved and deleted.
            pub const LISTED: &[Self] = &[$(Self::$kind),*];

            fn declaration(self) -> (&'static str, Namespace, OnCopy, Option<Field>) {
                match self {
                    Self::World => ("World", Namespace::Unreferenced, OnCopy::Left, None),
                    Self::Fate => ("Actor", Namespace::Scripts(0), OnCopy::Left, Some(World::fate)),
                    $(Self::$kind => ($label, $namespace, $on_copy, Some(World::$list)),)*
                }
            }
        }

        $(impl Thing for $kind {
            const KIND: ItemKind = ItemKind::$kind;

            fn list(world: &World) -> &Vec<Arc<Self>> {
                &world.$list
            }

            fn list_mut(world: &mut World) -> &mut Vec<Arc<Self>> {
                &mut world.$list
            }

            fn name_mut(&mut self) -> &mut String {
                &mut self.$($name).+
            }
        })*

        impl World {
            /// How many things of a kind there are.
            pub fn count(&self, kind: ItemKind) -> usize {
                match kind {
                    ItemKind::World | ItemKind::Fate => 1,
                    $(ItemKind::$kind => self.$list.len(),)*
                }
            }

            /// A thing's name, if the thing exists.
            pub fn name_of(&self, Item { kind, index }: Item) -> Option<&str> {
                Some(match kind {
                    ItemKind::World => "World",
                    ItemKind::Fate => &self.fate.name,
                    $(ItemKind::$kind => &self.$list.get(index)?.$($name).+,)*
                })
            }

            /// The list of the things of a kind, if they are listed.
            pub fn list_mut(&mut self, kind: ItemKind) -> Option<&mut dyn ThingList> {
                match kind {
                    ItemKind::World | ItemKind::Fate => None,
                    $(ItemKind::$kind => Some(&mut self.$list),)*
                }
            }

            /// The address of a thing, which stays the same in later snapshots until it is edited.
            pub fn identity(&self, Item { kind, index }: Item) -> Option<*const ()> {
                match kind {
                    ItemKind::World => None,
                    ItemKind::Fate => Some(Arc::as_ptr(&self.fate).cast()),
                    $(ItemKind::$kind => Some(Arc::as_ptr(self.$list.get(index)?).cast()),)*
                }
            }

            /// Whether a thing equals the one of its kind at position `at` in another world.
            pub fn item_eq(&self, Item { kind, index }: Item, other: &Self, at: usize) -> bool {
                match kind {
                    ItemKind::World => self == other,
                    ItemKind::Fate => self.fate == other.fate,
                    $(ItemKind::$kind => self.$list.get(index) == other.$list.get(at),)*
                }
            }

            fn text_of(&self, Item { kind, index }: Item, field: Field, socket: &str) -> Option<&str> {
                match kind {
                    ItemKind::World => self.text_at(field, socket),
                    ItemKind::Fate => self.fate.text_at(field, socket),
                    $(ItemKind::$kind => self.$list.get(index)?.text_at(field, socket),)*
                }
            }
        }
    };
}

impl ItemKind {
    /// The thing of this kind at a position.
    pub const fn at(self, index: usize) -> Item {
        Item { kind: self, index }
    }

    /// What an author calls one.
    pub fn label(self) -> &'static str {
        self.declaration().0
    }

    /// Among which things its name must be unique.
    pub fn namespace(self) -> Namespace {
        self.declaration().1
    }

    /// Whether it comes along with a copied thing that uses it.
    pub fn on_copy(self) -> OnCopy {
        self.declaration().2
    }

    /// The field of [`World`] that holds the things of this kind.
    pub fn list_field(self) -> Option<Field> {
        self.declaration().3
    }

    /// The fields of its struct.
    pub fn fields(self) -> &'static [Field] {
        self.list_field().map_or(World::FIELDS, |list| list.info().parts)
    }

    /// The kinds that other things refer to by name, in the order in which a name is looked up.
    pub fn referenced() -> &'static [Self] {
        static KINDS: LazyLock<Vec<ItemKind>> = LazyLock::new(|| {
            let mut kinds = ItemKind::ALL.to_vec();
            kinds.retain(|kind| kind.namespace() != Namespace::Unreferenced);
            kinds.sort_by_key(|kind| kind.namespace());
            kinds
        });
        &KINDS
    }

    /// Whose Traits it has, if it has any.
    pub fn bearer(self) -> Option<Bearer> {
        match self {
            Self::Fate | Self::Actor => Some(Bearer::Actor),
            Self::Prop => Some(Bearer::Prop),
            Self::Stage => Some(Bearer::Stage),
            _ => None,
        }
    }
}

impl World {
    /// The things of a kind, in order.
    pub fn items(&self, kind: ItemKind) -> impl Iterator<Item = Item> + Clone + use<> {
        (0..self.count(kind)).map(move |index| kind.at(index))
    }

    /// The names of the things of a kind, in order.
    pub fn names(&self, kind: ItemKind) -> impl Iterator<Item = &str> {
        self.items(kind).filter_map(|item| self.name_of(item))
    }

    /// Whether another snapshot of this world holds the very same thing at a position.
    pub fn shares(&self, other: &Self, item: Item) -> bool {
        match item.kind {
            ItemKind::World => self.settings == other.settings,
            _ => self.identity(item) == other.identity(item),
        }
    }

    /// A world with nothing in it, not even the things that a world has by default.
    pub fn empty() -> Self {
        let mut world = Self::default();
        for &kind in ItemKind::LISTED {
            for index in (0..world.count(kind)).rev() {
                world.list_mut(kind).into_iter().for_each(|list| list.delete(index));
            }
        }
        world
    }
}
