//! The macro that declares each struct of the model, and the one that keeps its users complete.

/// Declares a struct of the world file. Each field is written as
///
/// ```text
/// /// What it means. This goes into the manual.
/// name: Type = default => what it holds,
/// ```
///
/// The default is optional. What it holds is a [`Spec`](super::Spec), from `content.rs`.
///
/// The struct gets a [`Field`](super::Field) constant for each field (`Role::assume_if`), and
/// implements [`Model`](super::Model). Reading fills in what is left out and refuses unknown fields.
/// Writing leaves defaults out, so a new field changes no existing file.
/// Fields are written in the order of their declaration, and read in any.
macro_rules! model_struct {
    (
        $(#[doc = $doc:literal])+
        pub struct $name:ident $(as $file_name:literal)? {$(
            $(#[doc = $field_doc:literal])+
            $(#[serde($serde:meta)])?
            $field:ident: $type:ty $(= $default:expr)? => $spec:expr,
        )*}
    ) => {
        $(#[doc = $doc])+
        #[derive(Clone, Debug, serde::Deserialize)]
        #[serde(default, deny_unknown_fields $(, rename = $file_name)?)]
        pub struct $name {
            $($(#[doc = $field_doc])+ $(#[serde($serde)])? pub $field: $type,)*
        }

        // The block keeps these imports out of the caller's module.
        const _: () = {
            use $crate::world::{Edit, Field, FieldInfo, Model, Site, StructDoc, Visitor};

            const FILE_NAME: &str = model_struct!(@first $($file_name,)? stringify!($name));

            #[allow(non_upper_case_globals)]
            impl $name {$(
                #[doc = concat!("The address of the field `", stringify!($field), "`.")]
                pub const $field: Field = {
                    static INFO: FieldInfo =
                        FieldInfo::new::<$type>(stringify!($name), stringify!($field), $spec);
                    Field::Whole(&INFO)
                };
            )*}

            impl PartialEq for $name {
                fn eq(&self, other: &Self) -> bool {
                    // `same` compares a field that differs with itself, which must not go deep.
                    std::ptr::eq(self, other) || ($(self.$field.is_same(&other.$field))&&*)
                }
            }

            // With `Eq`, two `Arc`s of one thing compare by pointer, so comparing snapshots reads
            // only what an edit touched.
            impl Eq for $name {}

            impl Default for $name {
                fn default() -> Self {
                    Self { $($field: model_struct!(@first $($default,)? Default::default()),)* }
                }
            }

            impl serde::Serialize for $name {
                fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                    use serde::ser::SerializeStruct;
                    let default = Self::default();
                    $(let $field = !self.$field.is_same(&default.$field) || stringify!($field) == "format";)*
                    let mut fields = to.serialize_struct(FILE_NAME, 0 $(+ usize::from($field))*)?;
                    $(if $field {
                        fields.serialize_field(stringify!($field), &self.$field)?;
                    })*
                    fields.end()
                }
            }

            impl Model for $name {
                const FIELDS: &[Field] = &[$(Self::$field),*];

                fn visit<'w>(&'w self, site: &Site<'w>, visitor: &mut Visitor<'w, '_>) -> Edit<Self> {
                    let site = &Site { verb: self.planned_verb().or(site.verb), ..*site };
                    $(let $field = visitor.field(site, Self::$field, &self.$field);)*
                    if $(matches!($field, Edit::Keep))&&* {
                        return Edit::Keep;
                    }
                    Edit::Replace(Self {$($field: match $field {
                        Edit::Keep => self.$field.clone(),
                        Edit::Replace(value) => value,
                        Edit::Remove if Self::$field.content().is_key() => return Edit::Remove,
                        Edit::Remove => model_struct!(@first $($default,)? Default::default()),
                    },)*})
                }

                fn text_at(&self, field: Field, socket: &str) -> Option<&str> {
                    $(if Self::$field.may_contain(field)
                        && let Some(text) = self.$field.text_at(field, socket)
                    {
                        return Some(text);
                    })*
                    None
                }

                fn lengths(&self) -> Vec<usize> {
                    vec![$(self.$field.entry_count()),*]
                }

                fn changed_fields(&self, other: &Self) -> Vec<Field> {
                    let mut changed = Vec::new();
                    $(if !self.$field.is_same(&other.$field) {
                        let inner = self.$field.changed_fields(&other.$field);
                        changed.extend(if inner.is_empty() { vec![Self::$field] } else { inner });
                    })*
                    changed
                }

                fn document(docs: &mut Vec<StructDoc>) {
                    let default = Self::default();
                    let mut doc = StructDoc::new(FILE_NAME, concat!($($doc),+));
                    $(doc.add::<Self>(Self::$field, concat!($($field_doc),+), &default.$field);)*
                    if docs.iter().all(|known| known.name != FILE_NAME) {
                        docs.push(doc);
                        $(<$type>::document(docs);)*
                    }
                }
            }
        };
    };
    (@first $first:expr $(, $rest:expr)?) => { $first };
}

/// Implements [`Model`](super::Model) for types that hold no text to visit.
macro_rules! plain_data {
    ($($type:ty),*) => { $(impl $crate::world::Model for $type {})* };
}

/// Destructures a struct of the model, and fails to compile unless the pattern names each field that
/// has a script or a template in it, at any depth. The compiler and the forms take their scripts
/// through this, so neither can miss a new one. `field: _` is for one that another function takes;
/// `tests/product/forms.rs` checks that one does.
///
/// ```
/// # use greenroom_engine::{let_scripts, world::Role};
/// let_scripts!(Role { assume_if, feels, options: _ } = Role::default());
/// ```
///
/// ```compile_fail,E0080
/// # use greenroom_engine::{let_scripts, world::Role};
/// let_scripts!(Role { assume_if, options: _ } = Role::default());
/// ```
#[macro_export]
macro_rules! let_scripts {
    ($name:ident { $($field:ident $(: $pattern:pat)?),* $(,)? } = $value:expr) => {
        const _: () = $crate::world::assert_scripts_are_named::<$name>(&[$(stringify!($field)),*]);
        let $name { $($field $(: $pattern)?,)* .. } = $value;
    };
}

/// Like `==`, but a value that holds a NaN equals itself. A file can put one in any number.
pub fn same<T: PartialEq + std::fmt::Debug>(left: &T, right: &T) -> bool {
    let holds_nan = |value: &T| !value.eq(value);
    left == right || (holds_nan(left) && format!("{left:?}") == format!("{right:?}"))
}
