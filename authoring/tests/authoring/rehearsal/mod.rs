//! Rehearsing one story, and explaining it.

mod explanations;
mod limits;
mod replaying;
