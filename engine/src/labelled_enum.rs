//! Enums whose variants each have a word, declared once.

/// Declares an enum, with `ALL` and a method that gives each variant's word.
///
/// ```text
/// labelled_enum! {
///     #[derive(Clone, Copy)]
///     pub enum Side {
///         Left = "left",
///         Right = "right",
///     }
///     /// What an author calls it.
///     fn label;
/// }
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! labelled_enum {
    (
        $(#[$meta:meta])*
        $vis:vis enum $name:ident {$($(#[$variant_meta:meta])* $variant:ident = $label:literal,)*}
        $(#[$method_meta:meta])*
        fn $method:ident;
    ) => {
        $(#[$meta])*
        $vis enum $name {$(#[doc = concat!("`", $label, "`.")] $(#[$variant_meta])* $variant,)*}

        impl $name {
            /// Every variant, in order.
            pub const ALL: [Self; [$($label),*].len()] = [$(Self::$variant),*];

            $(#[$method_meta])*
            pub fn $method(self) -> &'static str {
                match self {$(Self::$variant => $label,)*}
            }
        }
    };
}
