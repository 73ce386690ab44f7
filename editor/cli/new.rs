//! `greenroom new`

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use greenroom::document::new_world::new_world;
use greenroom::document::samples::{PREMISES, SAMPLES, Sample};
use greenroom_authoring::{assets, disk};

use super::{CliResult, Failure, eprint_line};

#[derive(clap::Args)]
pub struct Args {
    /// The .greenroom file to write. An existing file is never replaced
    file: PathBuf,
    /// Write this sample, in place of a starter world
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(SAMPLES.iter().map(|it| it.name)))]
    sample: Option<String>,
    /// Start from this premise: a whole story that any cast of two or more can play
    #[arg(long, value_name = "NAME", conflicts_with = "sample", value_parser = PossibleValuesParser::new(PREMISES.iter().map(|it| it.name)))]
    premise: Option<String>,
    /// The Actors, as in "Ada (she), Bram (he), Dev". The player plays the first
    #[arg(long, value_name = "NAMES", conflicts_with = "sample")]
    cast: Option<String>,
}

pub fn run(args: Args) -> CliResult {
    let sample = args.sample.as_deref().and_then(Sample::named);
    let premise = args.premise.as_deref().and_then(Sample::named).map(Sample::world);
    let world = match sample {
        Some(sample) => sample.world(),
        None => new_world(premise.as_ref(), &args.cast.unwrap_or_default())
            .map_err(|error| Failure::Usage(error.to_string()))?,
    };
    disk::create(&world, &args.file)?;
    eprint_line(format_args!("Wrote {}.", args.file.display()));
    if let Some(sample) = sample {
        assets::copy_beside(&sample.assets(), &world, &args.file)?;
    }
    Ok(())
}
