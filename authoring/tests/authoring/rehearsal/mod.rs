//! Rehearsing one story, and explaining it.

mod accounts;
mod limits;
mod replaying;
