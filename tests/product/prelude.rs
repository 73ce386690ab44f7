//! What most tests of the window and the command line use.

pub use egui::{Event, Key, Modifiers, vec2};
pub use egui_kittest::kittest::Queryable;
pub use greenroom::context::preferences::Preferences;
pub use greenroom::document::samples::{PACKS, SAMPLES, Sample};

pub use crate::common::*;
pub use crate::scratch::{Ran, Scratch, explained};
pub use crate::window::{CTRL, Window};

pub fn quarrel() -> World {
    world("quarrel")
}
