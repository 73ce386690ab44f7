//! Changing collections in place, in the inner loops.

/// `Vec::push` puts its item together before it knows that there is room, and then copies it. A
/// processor stalls when it copies what it has only just written field by field.
#[inline]
pub(crate) fn push_in_place<T>(list: &mut Vec<T>, item: impl FnOnce() -> T) {
    list.extend(std::iter::once_with(item));
}

/// Implements `Clone` with a `clone_from` that reuses memory, as a survey does for each story. It
/// skips the collections after the semicolon while both are empty, as they mostly are.
macro_rules! clone_in_place {
    ($name:ident { $($field:ident),*; $($rare:ident),* }) => {
        impl Clone for $name {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone(),)* $($rare: self.$rare.clone(),)* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
                $(if !(self.$rare.is_empty() && source.$rare.is_empty()) {
                    self.$rare.clone_from(&source.$rare);
                })*
            }
        }
    };
}

pub(crate) use clone_in_place;
