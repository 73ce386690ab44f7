//! The drama engine behind Greenroom.

pub mod file;
pub mod syntax;
pub mod world;

pub use world::World;
