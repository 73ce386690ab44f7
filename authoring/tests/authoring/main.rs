//! The tests of authoring, in one program so that they are linked once.

mod conversations;
mod editing;
mod explaining;
#[path = "../../../tests/support/expressions.rs"]
mod expressions;
#[path = "../../../tests/support/locks.rs"]
mod locks;
mod look;
mod packs;
#[path = "../../../tests/support/prelude.rs"]
pub mod prelude;
mod recompiling;
mod rehearsal;
mod saving;
mod script_forms;
mod search;
#[path = "../../../tests/support/stories.rs"]
pub mod stories;
mod storyworld;
mod survey;
mod ties_and_endings;
