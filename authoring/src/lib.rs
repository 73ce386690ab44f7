//! What only an author needs, with no GUI. Greenroom's editor and command line are built on it.
//!
//! It makes no promise of a stable interface. A game needs only [`greenroom_engine`].

pub mod assets;
pub mod chain;
pub mod compatibility;
pub mod condition;
mod conjuncts;
pub mod conversation;
pub mod disk;
pub mod edit;
pub mod english;
pub mod explanation;
pub mod export;
mod lints;
pub mod look;
pub mod manuscript;
pub mod moments;
pub mod rehearsal;
pub mod scenes;
pub mod script_forms;
pub mod search;
pub mod survey;
pub mod verb_graph;

pub use lints::{compile, recompile};
