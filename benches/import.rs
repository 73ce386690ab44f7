//! Importing a Storytron world: the file that `STORYTRON_WORLD` names, or else a tiny one.

use std::path::PathBuf;

use divan::Bencher;
use greenroom_engine::{Program, file};

pub fn path() -> PathBuf {
    let ferry = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/worlds/ferry.stw");
    std::env::var_os("STORYTRON_WORLD").map_or(ferry.into(), PathBuf::from)
}

/// From the file on disk to a world, with its pictures checked.
#[divan::bench(sample_count = 20)]
fn import(bencher: Bencher) {
    let path = path();
    bencher.bench(|| file::open(&path).unwrap());
}

#[divan::bench(sample_count = 20)]
fn import_and_compile(bencher: Bencher) {
    let path = path();
    bencher.bench(|| Program::new(file::open(&path).unwrap().world));
}
