//! `greenroom play`

use std::path::PathBuf;

use super::{Failure, Loaded, Outcome};

#[derive(clap::Args)]
pub struct Args {
    /// A .storyworld, .ron or .stw file
    world: PathBuf,
}

pub fn run(args: Args) -> Outcome {
    let loaded = Loaded::open(&args.world)?;
    loaded.mention_problems();
    greenroom::player::run(loaded.program, loaded.pictures).map_err(Failure::no_window)
}
