//! Adding a Verb pack to the world, and saving Verbs as one.

pub mod add;
pub mod save;
