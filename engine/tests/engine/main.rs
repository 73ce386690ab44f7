//! The engine's tests, in one program so that they are linked once.

mod belief;
mod choosing_words;
mod conversations;
mod drama;
mod endings;
mod english;
#[path = "../../../tests/support/expressions.rs"]
mod expressions;
mod fixtures;
mod host;
mod how_often;
mod import;
mod listed_endings;
mod model;
mod names;
mod numbers;
mod optimizer;
mod perception;
mod player;
#[path = "../../../tests/support/prelude.rs"]
pub mod prelude;
mod prose;
mod saves;
mod scripts;
mod shortcuts;
#[path = "../../../tests/support/stories.rs"]
pub mod stories;
mod ties;
mod timetable;
mod turns;
mod voices;
mod world_file;
