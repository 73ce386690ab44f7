//! Templates, and the prose that they make.
//!
//! A template is parsed into parts and compiled with the rest of the program. To tell a deed, its
//! scripts are run to give a row of [`atoms`](atom), English is applied to the row, and the row is
//! set as [`Prose`]. None of this can change a story.

mod atom;
mod english;
mod inflection;
mod lexicon;
mod naming;
mod parse;
mod preview;
mod template;
mod text;
mod variants;
mod writer;

pub(crate) use naming::Form;
pub use naming::called;
pub use parse::{Region, quote, regions};
pub use preview::{Reading, preview};
pub(crate) use template::{Template, Templates, compile};
pub use text::{Prose, Run, Style, capitalised};
pub(crate) use variants::Variants;
pub(crate) use writer::{Matter, Writer};
