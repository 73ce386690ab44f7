//! Runs the program in a folder of its own.

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::prelude::*;

/// How a run of the program ended.
#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    /// It ended with this status, and its error has these words.
    #[track_caller]
    pub fn assert_fails(&self, status: i32, cause: &str) {
        assert!(self.status == status && self.err.contains(cause), "{self:?}");
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

/// What `rehearse --explain` prints for a world.
pub fn explained(world: &World) -> String {
    Scratch::with(&[("w.ron", &file::to_ron(world))]).run(&["rehearse", "w.ron", "--explain"]).out
}

/// A scratch folder in which to run the program.
pub struct Scratch(pub TempDir);

impl Scratch {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let scratch = Self(tempdir().unwrap());
        files.iter().for_each(|(name, text)| scratch.write(name, text));
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_greenroom"));
        command.args(args).current_dir(&self.0).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        let output = self.command(args).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Ran { status: output.status.code().unwrap(), out, err }
    }

    pub fn read(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.path(name)).ok()
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }
}
