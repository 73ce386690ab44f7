//! Widgets, theme, icons and dialog frames. Nothing here edits the document.

mod bidi;
pub(crate) mod camera;
pub(crate) mod dialog;
pub(crate) mod focus;
pub mod icons;
mod own_font;
pub(crate) mod props;
pub(crate) mod story_style;
pub mod theme;
pub(crate) mod thumbnails;
pub(crate) mod typesetting;
pub mod widgets;
pub(crate) mod window;

pub use icons::Icon;
pub use theme::{Theme, Tint, Tone};
