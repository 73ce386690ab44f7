//! The engine's tests, in one program so that they are linked once.

mod world_file;
