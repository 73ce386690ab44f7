//! Any text as each of a Verb's templates, highlighted, previewed and told.

#![no_main]

use std::sync::Arc;

use greenroom_engine::ids::VerbId;
use greenroom_engine::prose::{preview, regions};
use greenroom_engine::world::Wording;

libfuzzer_sys::fuzz_target!(|source: &str| {
    for (span, _) in regions(source) {
        assert!(source.get(span.range()).is_some());
    }
    let mut world = greenroom_fuzz::host();
    for wording in Wording::ALL {
        *Arc::make_mut(&mut world.verbs[0]).template_mut(wording) = source.into();
    }
    let program = greenroom_fuzz::play(world);
    for (take, wording) in Wording::ALL.into_iter().enumerate() {
        preview(&program, VerbId::new(0), wording, take);
    }
});
