//! Tests of the whole product: the command line and the window.

mod bidi;
mod changing;
mod comfort;
mod command_line;
#[path = "../support/prelude.rs"]
pub mod common;
mod conversations;
mod forms;
mod how_to;
mod how_to_clicks;
mod importing;
mod layers;
mod learning;
mod lies;
mod look;
mod manuscript;
mod numbers;
mod overviews;
mod packs;
mod persistence;
mod pictures;
mod player_window;
mod players;
mod prelude;
mod premises;
mod questions;
mod random_edits;
mod rehearsal;
mod samples;
mod scenes;
mod scratch;
mod scripts;
mod senses;
mod small_window;
mod stable_state;
#[path = "../support/stories.rs"]
pub mod stories;
mod survey;
mod ties_and_endings;
mod timetable;
mod understanding;
mod waiting;
mod web_engine;
mod window;
