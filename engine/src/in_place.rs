//! Adding to a list in the inner loop.

/// `Vec::push` puts its item together before it knows that there is room, and then copies it. A
/// processor stalls when it copies what it has only just written field by field.
#[inline]
pub(crate) fn push_in_place<T>(list: &mut Vec<T>, item: impl FnOnce() -> T) {
    list.extend(std::iter::once_with(item));
}
