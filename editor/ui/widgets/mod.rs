//! The small controls that every view is built from. None of them knows about the document.

mod buttons;
mod chart;
mod layout;
mod list_row;
mod number;
mod painting;
mod parse_number;
mod picker;
mod point_menu;
mod reorder;
mod time;

pub use buttons::*;
pub use chart::chart;
pub use greenroom_engine::grammar::plural;
pub use layout::*;
pub use list_row::ListRow;
pub use number::{NumberFields, bounded_slider, bounded_track, minutes, number, small_number};
pub use painting::*;
pub use parse_number::NumberFormat;
pub use picker::{Picked, Picker, PickerEntry, choice, entry_list, move_highlight};
pub use point_menu::PointMenu;
pub use reorder::{ListChange, Reorder};
pub use time::{moment, optional_time_of_day, time_of_day, typed_time};
