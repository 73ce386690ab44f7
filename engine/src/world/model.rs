//! The trait that every type in a world implements, and its implementations for containers.

use std::sync::Arc;

use indexmap::IndexMap;

use super::{Content, Edit, Field, Site, StructDoc, Visitor};

/// A type that a field of a world can have. `model_struct!` implements it for structs, and
/// `plain_data!` for types with no text. An enum with text in it implements `visit` by hand.
pub trait Model: Clone {
    /// The fields of the struct that it is, or holds.
    const FIELDS: &[Field] = &[];

    /// Shows the visitor each text in it, and gives a copy only if one of them is to change.
    fn visit<'w>(&'w self, _site: &Site<'w>, _visitor: &mut Visitor<'w, '_>) -> Edit<Self> {
        Edit::Keep
    }

    /// The text in one of its fields. `socket` is the name of the socket that the field fills.
    fn text_at(&self, _field: Field, _socket: &str) -> Option<&str> {
        None
    }

    /// The Verb that a struct plans, if it has a field for one. Doing nothing is `""`.
    fn planned_verb(&self) -> Option<&str> {
        Some(self.text_at(Field::planned_verb(Self::FIELDS)?, "").unwrap_or_default())
    }

    /// Whether it is the [`same`](super::same) as another.
    fn is_same(&self, other: &Self) -> bool
    where
        Self: PartialEq + std::fmt::Debug,
    {
        super::same(self, other)
    }

    /// The length of a list or map.
    fn entry_count(&self) -> usize {
        0
    }

    /// The [`entry_count`](Self::entry_count) of each of a struct's fields.
    fn lengths(&self) -> Vec<usize> {
        Vec::new()
    }

    /// The fields in which two structs differ. For a struct inside them, those of its own.
    fn changed_fields(&self, _other: &Self) -> Vec<Field> {
        Vec::new()
    }

    /// Adds the documentation of each struct in it that is not listed yet.
    fn document(_docs: &mut Vec<StructDoc>) {}
}

plain_data!(bool, i32, u32, f32);

impl Model for String {
    /// Most texts are empty, and glibc's AVX-512 `memcmp` is slow on their dangling pointers.
    fn is_same(&self, other: &Self) -> bool {
        if self.is_empty() { other.is_empty() } else { self == other }
    }

    fn visit<'w>(&'w self, site: &Site<'w>, visitor: &mut Visitor<'w, '_>) -> Edit<Self> {
        visitor.text(site, self)
    }

    fn text_at(&self, _: Field, _: &str) -> Option<&str> {
        Some(self)
    }
}

impl<T: Model> Model for Option<T> {
    const FIELDS: &[Field] = T::FIELDS;

    fn visit<'w>(&'w self, site: &Site<'w>, visitor: &mut Visitor<'w, '_>) -> Edit<Self> {
        self.as_ref().map_or(Edit::Keep, |value| value.visit(site, visitor).map(Some))
    }

    fn text_at(&self, field: Field, socket: &str) -> Option<&str> {
        self.as_ref()?.text_at(field, socket)
    }

    fn document(docs: &mut Vec<StructDoc>) {
        T::document(docs);
    }
}

impl<T: Model> Model for Arc<T> {
    const FIELDS: &[Field] = T::FIELDS;

    fn visit<'w>(&'w self, site: &Site<'w>, visitor: &mut Visitor<'w, '_>) -> Edit<Self> {
        T::visit(self, site, visitor).map(Arc::new)
    }

    fn text_at(&self, field: Field, socket: &str) -> Option<&str> {
        T::text_at(self, field, socket)
    }

    fn document(docs: &mut Vec<StructDoc>) {
        T::document(docs);
    }
}

impl<T: Model> Model for Vec<T> {
    const FIELDS: &[Field] = T::FIELDS;

    fn visit<'w>(&'w self, site: &Site<'w>, visitor: &mut Visitor<'w, '_>) -> Edit<Self> {
        edit_entries(self.iter(), T::clone, |index, entry| {
            entry.visit(&visitor.entry(site, index), visitor)
        })
    }

    fn text_at(&self, field: Field, socket: &str) -> Option<&str> {
        let Field::Entry(_, index) = field else { return None };
        self.get(index)?.text_at(field, socket)
    }

    fn entry_count(&self) -> usize {
        self.len()
    }

    fn document(docs: &mut Vec<StructDoc>) {
        T::document(docs);
    }
}

impl<T: Model> Model for IndexMap<String, T> {
    const FIELDS: &[Field] = T::FIELDS;

    fn visit<'w>(&'w self, site: &Site<'w>, visitor: &mut Visitor<'w, '_>) -> Edit<Self> {
        let (keys, values) = match site.content {
            Content::Map(&keys, &values) => (keys, values),
            values => (Content::Plain, values),
        };
        let clone = |(key, value): (&String, &T)| (key.clone(), value.clone());
        edit_entries(self.iter(), clone, |index, (key, value)| {
            let key_edit = visitor.text(&Site { content: keys, ..*site }, key);
            let site = visitor.map_value(&Site { content: values, key, ..*site }, keys, index);
            match (key_edit, value.visit(&site, visitor)) {
                (Edit::Keep, Edit::Keep) => Edit::Keep,
                (Edit::Remove, _) | (_, Edit::Remove) => Edit::Remove,
                (new_key, new_value) => Edit::Replace((new_key.or(key), new_value.or(value))),
            }
        })
    }

    fn text_at(&self, field: Field, socket: &str) -> Option<&str> {
        match field {
            _ if field.socket().is_some() => self.get(socket)?.text_at(field, socket),
            Field::Entry(_, index) if T::FIELDS.is_empty() => {
                self.get_index(index)?.1.text_at(field, socket)
            }
            _ => None,
        }
    }

    fn entry_count(&self) -> usize {
        self.len()
    }

    fn document(docs: &mut Vec<StructDoc>) {
        T::document(docs);
    }
}

/// Edits each entry of a collection, and copies none until one changes.
fn edit_entries<E: Copy, T, C: FromIterator<T> + Extend<T>>(
    entries: impl Iterator<Item = E> + Clone,
    clone: impl Fn(E) -> T,
    mut edit: impl FnMut(usize, E) -> Edit<T>,
) -> Edit<C> {
    let mut copy: Option<C> = None;
    for (index, entry) in entries.clone().enumerate() {
        let new = match edit(index, entry) {
            Edit::Keep if copy.is_none() => continue,
            Edit::Keep => Some(clone(entry)),
            Edit::Replace(new) => Some(new),
            Edit::Remove => None,
        };
        copy.get_or_insert_with(|| entries.clone().take(index).map(&clone).collect()).extend(new);
    }
    copy.map_or(Edit::Keep, Edit::Replace)
}
