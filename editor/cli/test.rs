//! `greenroom test`

use std::io::Write;
use std::path::PathBuf;

use greenroom_authoring::scenes::{Divergence, SceneResult};
use greenroom_authoring::{disk, scenes};
use greenroom_engine::World;
use greenroom_engine::file::FileKind;
use greenroom_engine::grammar::plural;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::{CliResult, Failure, LoadedWorld, Output, eprint_line};

#[derive(clap::Args)]
pub struct Args {
    /// A .greenroom or .ron file
    world: PathBuf,
    /// Save the new run of each scene that fails into the world
    #[arg(long)]
    accept: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, out: &mut Output) -> CliResult {
    let loaded = LoadedWorld::open(&args.world)?;
    loaded.print_problems();
    let (program, world) = (&loaded.program, loaded.program.world());
    let results: Vec<_> =
        world.scenes.par_iter().map(|scene| scenes::replay(scene, program)).collect();
    let failed = results.iter().filter(|result| result.departure.is_some()).count();
    if args.json {
        let scenes = Value::from_iter(results.iter().map(as_json));
        out.json(&json!({"passed": results.len() - failed, "failed": failed, "scenes": scenes}))?;
    } else {
        results.iter().try_for_each(|result| report(result, out))?;
    }
    match failed {
        0 if results.is_empty() => {
            eprint_line(format_args!("{} has no scenes.", args.world.display()))
        }
        0 => {}
        _ if args.accept && program.has_errors() => {
            return Err(Failure::Failed("Nothing was accepted. Mend the errors first.".into()));
        }
        _ if args.accept && FileKind::of(&args.world) == FileKind::Source => {
            disk::save(&accepted(world, results), &args.world)?;
            eprint_line(format_args!("Accepted the new run of {}.", plural(failed, "scene")));
        }
        _ => {
            let scenes = plural(results.len(), "scene");
            return Err(Failure::Failed(format!("{failed} of {scenes} failed.")));
        }
    }
    Ok(())
}

fn report(SceneResult { run, departure }: &SceneResult, out: &mut Output) -> std::io::Result<()> {
    let Some(Divergence { line, expected, found, .. }) = departure else {
        return writeln!(out, "ok      {}", run.name);
    };
    writeln!(out, "FAILED  {}, at line {}", run.name, line + 1)?;
    writeln!(out, "  expected  {expected}\n  but       {found}")
}

fn as_json(SceneResult { run, departure }: &SceneResult) -> Value {
    let difference = departure.as_ref().map(|Divergence { line, event, expected, found }| {
        json!({"line": line, "event": event, "expected": expected, "found": found})
    });
    json!({"name": run.name, "passed": departure.is_none(), "difference": difference})
}

fn accepted(world: &World, results: Vec<SceneResult>) -> World {
    let mut world = world.clone();
    for (scene, result) in world.scenes.iter_mut().zip(results) {
        if result.departure.is_some() {
            *scene = result.run.into();
        }
    }
    world
}
