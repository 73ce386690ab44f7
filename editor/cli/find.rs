//! `greenroom find`

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use greenroom_authoring::search::{self, Diagnosis, SearchProgress, SeedResult, Target, Way};
use greenroom_engine::grammar::plural;
use greenroom_engine::{Luck, Program};
use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::{CliResult, Failure, LoadedWorld, Output, with_progress};

#[derive(clap::Args)]
pub struct Args {
    /// A .greenroom, .ron, .stw or .storyworld file
    world: PathBuf,
    /// What must come true at some point, such as 'ending == "Bees"'
    #[arg(allow_hyphen_values = true)]
    condition: String,
    /// Search only the stories of this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How long to search, at most
    #[arg(long, value_name = "S", default_value = "10", value_parser = seconds)]
    seconds: Duration,
    /// Can it always be won? Look for a way with each of the first N seeds
    #[arg(long, value_name = "N", conflicts_with = "seed", num_args = 0..=1, default_missing_value = "100")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=10_000))]
    always: Option<u64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("it must be a number of seconds above 0")
}

pub fn run(args: Args, out: &mut Output) -> CliResult {
    let loaded = LoadedWorld::open(&args.world)?;
    let (program, target) =
        (&loaded.program, &Target::Condition(loaded.condition(&args.condition)?));
    loaded.print_problems();
    if let Some(seeds) = args.always {
        let results =
            watched(|it| search::find_for_each_seed(program, target, seeds, args.seconds, it));
        return print_seeds(&results, args.json, out);
    }
    match watched(|progress| search::find(program, target, args.seed, args.seconds, progress)) {
        Ok(Way { seed, choices }) if args.json => {
            Ok(out.json(&json!({"found": true, "seed": seed, "choices": choices}))?)
        }
        Ok(way) => print_way(&way, program, target, out),
        Err(no_way) if args.json => {
            let mut json = diagnosis_json(&no_way.diagnosis);
            json["found"] = false.into();
            json["exhaustive"] = no_way.is_impossible.into();
            json["extent"] = no_way.extent.as_str().into();
            out.json(&json)?;
            Err(Failure::Failed(no_way.extent))
        }
        Err(no_way) => {
            writeln!(out, "{}\n{}", no_way.extent, diagnosis_text(&no_way.diagnosis))?;
            Err(Failure::Failed("Not found.".into()))
        }
    }
}

/// Runs a search, with its progress on a terminal.
fn watched<T>(search: impl FnOnce(&SearchProgress) -> T) -> T {
    let progress = &SearchProgress::default();
    let update = |spinner: &ProgressBar| spinner.set_message(progress.summary());
    with_progress(ProgressBar::new_spinner(), update, || search(progress))
}

fn print_way(way: &Way, program: &Arc<Program>, target: &Target, out: &mut Output) -> CliResult {
    let walkthrough = way.walkthrough(program, target);
    writeln!(out, "Found with seed {}, in {}.", way.seed, plural(way.choices.len(), "choice"))?;
    Ok(writeln!(out, "\n{walkthrough}")?)
}

fn print_seeds(results: &[SeedResult], as_json: bool, out: &mut Output) -> CliResult {
    let impossible = search::seeds_with(results, &SeedResult::Impossible);
    let not_found = search::seeds_with(results, &SeedResult::NotFound);
    let lost = impossible.len() + not_found.len();
    if as_json {
        out.json(&json!({"found": lost == 0, "seeds": results.len(), "exhausted": impossible, "not_found": not_found}))?;
    } else {
        writeln!(out, "{}", search::verdict(results))?;
        for (heading, seeds) in
            [("Impossible with", impossible), ("No way found in the time with", not_found)]
        {
            let seeds: Vec<_> = seeds.iter().map(u64::to_string).collect();
            if !seeds.is_empty() {
                writeln!(out, "{heading}: {}", seeds.join(", "))?;
            }
        }
    }
    match lost {
        0 => Ok(()),
        _ => Err(Failure::Failed(format!("Not found with {}.", plural(lost, "seed")))),
    }
}

pub fn diagnosis_text(diagnosis: &Diagnosis) -> String {
    let miss = diagnosis.nearest_miss.as_ref().map(|miss| {
        let (seed, event) = (seed_of(miss.scenario.luck), miss.events);
        format!("The nearest miss is with seed {seed}, at Event {event}.")
    });
    diagnosis.lines.iter().map(ToString::to_string).chain(miss).collect::<Vec<_>>().join("\n")
}

pub fn diagnosis_json(diagnosis: &Diagnosis) -> Value {
    let miss = diagnosis.nearest_miss.as_ref().map(|miss| {
        let (seed, event) = (seed_of(miss.scenario.luck), miss.events.saturating_sub(1));
        json!({"seed": seed, "choices": miss.scenario.choices, "event": event})
    });
    json!({"obstacles": Value::from_iter(diagnosis.lines.iter().map(ToString::to_string)), "nearest_miss": miss})
}

fn seed_of(luck: Luck) -> u64 {
    if let Luck::Seed(seed) = luck { seed } else { 0 }
}
