//! The engine's tests, in one program so that they are linked once.

mod editing;
mod saving;
mod storyworld;
mod world_file;
