//! `greenroom import`

use std::io::Write;
use std::path::PathBuf;

use greenroom_authoring::{assets, disk};
use greenroom_engine::file::{self, FileKind};

use super::{CliResult, Failure, LoadedWorld, Output, eprint_line};

#[derive(clap::Args)]
pub struct Args {
    /// The .stw file to read. It is never written to
    old: PathBuf,
    /// The .greenroom file to write. An existing file is never replaced
    #[arg(short, long, value_name = "NEW")]
    output: PathBuf,
}

pub fn run(Args { old, output }: Args, out: &mut Output) -> CliResult {
    for (path, kind, end) in
        [(&old, FileKind::Storytron, ".stw"), (&output, FileKind::Source, ".greenroom or .ron")]
    {
        if FileKind::of(path) != kind {
            return Err(Failure::Usage(format!("{} must end in {end}.", path.display())));
        }
    }
    let file::Opened { world, assets, report, .. } = file::open(&old)?;
    disk::create(&world, &output)?;
    write!(out, "{}", report.unwrap_or_default())?;
    out.flush()?;
    eprint_line(format_args!("Wrote {}.", output.display()));
    assets::copy_beside(&assets, &world, &output)?;
    LoadedWorld::open(&output)?.print_problems();
    Ok(())
}
