//! The world file: RON that is meant to be read, diffed and merged.

#[cfg(feature = "authoring")]
mod disk;
mod layout;
mod outline;
mod read;
mod tokens;

#[cfg(feature = "authoring")]
pub use disk::{FileError, load, save, write_atomically};
pub use layout::to_ron;
pub use read::{ReadError, from_ron};

fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
}
