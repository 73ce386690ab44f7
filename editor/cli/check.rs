//! `greenroom check`

use std::io::Write;
use std::path::PathBuf;

use greenroom_authoring::compatibility;
use greenroom_engine::file::FileError;
use serde_json::json;

use super::{CliResult, Failure, LoadedWorld, Output};

#[derive(clap::Args)]
pub struct Args {
    /// A .greenroom, .ron, .stw or .storyworld file
    world: PathBuf,
    /// Also say what would break in a player's save, or in the saves of an earlier export
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, out: &mut Output) -> CliResult {
    let loaded = match LoadedWorld::open(&args.world) {
        Err(Failure::File(error)) if args.json => return unreadable(error, out),
        loaded => loaded?,
    };
    let diagnostics = loaded.diagnostics();
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    let against = args.against.map(|path| compatibility::check(&loaded.program, &path));
    let against = match against.transpose() {
        Err(error) if args.json => return unreadable(error, out),
        against => against?,
    };
    if args.json {
        let warnings = diagnostics.len() - errors;
        let mut report = json!({"errors": errors, "warnings": warnings, "problems": diagnostics});
        against.iter().for_each(|saves| report["saves"] = json!(saves));
        out.json(&report)?;
    } else {
        diagnostics.iter().try_for_each(|diagnostic| writeln!(out, "{diagnostic}"))?;
        against.iter().try_for_each(|saves| writeln!(out, "{saves}"))?;
    }
    let summary = loaded.summary(&diagnostics);
    if errors > 0 {
        return Err(Failure::Failed(summary));
    }
    if against.is_some_and(|saves| !saves.breaks.is_empty()) {
        return Err(Failure::Failed("This world would break saved stories.".into()));
    }
    if !args.json {
        writeln!(out, "{summary}")?;
    }
    Ok(())
}

/// A program that asked for JSON gets it even for a file that cannot be read.
fn unreadable(error: FileError, out: &mut Output) -> CliResult {
    let (line, message) = match &error {
        FileError::Content { cause, .. } => (Some(cause.line), cause.message.clone()),
        other => (None, other.to_string()),
    };
    let problem = json!({"severity": "error", "where": "File", "line": line, "message": message,
        "hint": null, "script": null, "span": null});
    out.json(&json!({"errors": 1, "warnings": 0, "problems": [problem]}))?;
    Err(error.into())
}
