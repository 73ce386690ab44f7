//! `greenroom check`

use std::io::Write;
use std::path::PathBuf;

use greenroom_engine::file::FileError;
use serde_json::json;

use super::{Failure, Loaded, Outcome, Output};

#[derive(clap::Args)]
pub struct Args {
    /// A .ron, .stw or .storyworld file
    world: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, out: &mut Output) -> Outcome {
    let loaded = match Loaded::open(&args.world) {
        Err(Failure::File(error)) if args.json => return unreadable(error, out),
        loaded => loaded?,
    };
    let findings = loaded.findings();
    let errors = findings.iter().filter(|finding| finding.is_error()).count();
    if args.json {
        let warnings = findings.len() - errors;
        out.json(&json!({"errors": errors, "warnings": warnings, "problems": findings}))?;
    } else {
        findings.iter().try_for_each(|finding| writeln!(out, "{finding}"))?;
    }
    let summary = loaded.summary(&findings);
    if errors > 0 {
        return Err(Failure::Fault(summary));
    }
    if !args.json {
        writeln!(out, "{summary}")?;
    }
    Ok(())
}

/// A program that asked for JSON gets it even for a file that cannot be read.
fn unreadable(error: FileError, out: &mut Output) -> Outcome {
    let (line, message) = match &error {
        FileError::Content { cause, .. } => (Some(cause.line), cause.message.clone()),
        other => (None, other.to_string()),
    };
    let problem = json!({"severity": "error", "where": "File", "line": line, "message": message});
    out.json(&json!({"errors": 1, "warnings": 0, "problems": [problem]}))?;
    Err(error.into())
}
