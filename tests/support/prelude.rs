//! What most tests use, in all three test programs.

pub use std::fs;
pub use std::path::Path;
pub use std::sync::Arc;
pub use std::time::Duration;

pub use expect_test::{Expect, expect};
pub use greenroom_authoring::{compile, disk, edit};
pub use greenroom_engine::ids::*;
pub use greenroom_engine::player::{Action, Playthrough, Save, fingerprint};
pub use greenroom_engine::record::Note;
pub use greenroom_engine::script::Shown;
pub use greenroom_engine::value::{Failure, Value};
pub use greenroom_engine::world::*;
pub use greenroom_engine::{Choice, Detail, Luck, Program, Severity, Step, Story, file};
pub use proptest::prelude::*;
pub use proptest::sample::select;
pub use serde_json::json;
pub use tempfile::tempdir;

pub use crate::stories::{self, *};

/// Settings under which a property test tries the same cases in every run.
pub fn seeded(seed: u64, cases: u32) -> ProptestConfig {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(seed);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
