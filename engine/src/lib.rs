//! The drama engine behind Greenroom: all that a game needs to play a storyworld.
//!
//! Data flows one way: a file is read into a [`World`], which is compiled into a [`Program`], which
//! plays as a [`Story`]. The same world, seed and choices tell the same story on every platform.
//!
//! ```
//! use greenroom_engine::player::{Action, Playthrough, fingerprint};
//! use greenroom_engine::{Program, file};
//!
//! let world = file::from_ron(
//!     r#"World(
//!         format: 2,
//!         protagonist: "Nora",
//!         stages: [Stage(name: "hall")],
//!         actors: [Actor(name: "Nora", stage: "hall"), Actor(name: "Tom", stage: "hall")],
//!         habits: [Habit(role: Role(assume_if: "me == Nora", options: [Option(verb: "greet")]))],
//!         verbs: [Verb(name: "greet", sockets: [Actor("object")], text: "{subject} greets {object}.")],
//!     )"#,
//! )?;
//! let version = fingerprint(&world);
//! let mut game = Playthrough::new(Program::new(world), version, 1);
//! assert_eq!(game.view().menu.unwrap().entries[0].text.as_str(), "Greet Tom");
//!
//! game.act(Action::Pick(0));
//! assert_eq!(game.view().story.last().unwrap().prose.as_str(), "You greet Tom.");
//! # Ok::<(), file::ReadError>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Open a `.ron`, a `.storyworld` or a `.stw` | [`file::open`] |
//! | Show a story to a player, with menus and saves | [`player::Playthrough`] |
//! | Put a story in a game, which tells it what happens | [`host::Host`] |
//! | Step through a story Event by Event | [`Story`] |
//! | Build a world in code | [`world`] |
//!
//! Modules that only Greenroom's own tools need are left out of these pages, and may change in any release.

#![warn(missing_docs)]

#[macro_use]
mod labelled_enum;
#[macro_use]
mod saving;

mod assets;
pub mod belief;
mod bounded;
pub mod clock;
#[doc(hidden)]
pub mod disk;
pub mod file;
mod format;
#[doc(hidden)]
pub mod grammar;
pub mod host;
pub mod ids;
#[cfg(feature = "import")]
pub mod import;
mod in_place;
mod luck;
#[doc(hidden)]
pub mod names;
#[doc(hidden)]
pub mod numbers;
pub mod perception;
pub mod player;
#[doc(hidden)]
pub mod preview;
pub mod program;
pub mod prose;
#[doc(hidden)]
pub mod readings;
pub mod record;
pub mod script;
pub mod state;
pub mod story;
#[doc(hidden)]
pub mod syntax;
#[doc(hidden)]
pub mod template;
pub mod value;
#[doc(hidden)]
pub mod weave;
pub mod world;

pub use luck::Luck;
pub use program::{Problem, Program, Severity};
pub use record::Detail;
pub use story::{Choice, Step, Story};
pub use world::{NamedChoice, StandIn, World};
