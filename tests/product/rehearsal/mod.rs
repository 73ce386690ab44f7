//! Rehearsing, in the panel and on the command line.

mod command;
mod panel;
mod whole_job;
