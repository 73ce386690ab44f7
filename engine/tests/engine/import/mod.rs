//! Importing Storytron's worlds.

mod files;
mod operators;
mod rules;
mod scripts;
mod stw;
mod text;
