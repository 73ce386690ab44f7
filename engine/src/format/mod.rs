//! A world as text: RON that is meant to be read, diffed and merged.

mod accents;
mod comments;
mod errors;
pub mod limits;
mod lines;
mod outline;
mod patch;
mod read;
mod tokens;
mod write;

pub use lines::LineIndex;
pub use patch::patch_texts;
pub use read::{ReadError, from_bytes, from_json, from_ron, readable_ron};
pub use write::to_ron;

fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
}
