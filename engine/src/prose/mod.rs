//! Turns Events and Plans into prose.
//!
//! A template's scripts are run to give a row of [`atoms`](atom), English is applied to the row, and the row is
//! set as [`Prose`]. None of this can change a story.

mod atom;
mod english;
mod inflection;
mod lexicon;
mod naming;
mod perception;
mod quotes;
mod text;
mod variants;
mod verb_names;
mod writer;

pub(crate) use english::{Ambiguity, Interpretation};
pub use inflection::{past_tense, plain_form};
pub(crate) use naming::fill_place;
pub use naming::{called, located};
pub use text::{Prose, Run};
pub(crate) use variants::Variants;
pub use verb_names::suggests_object;
pub(crate) use writer::{Topic, Writer};
