//! `greenroom new`

use std::path::PathBuf;

use greenroom_engine::{World, file};

use super::{Outcome, tell};

#[derive(clap::Args)]
pub struct Args {
    /// The .ron file to write. An existing file is never replaced
    file: PathBuf,
}

pub fn run(args: Args) -> Outcome {
    file::create(&World::starter(), &args.file)?;
    tell(format_args!("Wrote {}.", args.file.display()));
    Ok(())
}
