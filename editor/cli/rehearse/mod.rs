//! `greenroom rehearse`

mod choices;
mod json;
mod text;

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use greenroom_authoring::explanation::{self, ExplanationBuilder};
use greenroom_authoring::rehearsal::{Runner, StopReason};
use greenroom_engine::world::Scenario;
use greenroom_engine::{Detail, Luck, StandIn, Story};

use super::{CliResult, Failure, LoadedWorld, Output, eprint_line};
use choices::Choices;

/// The longest that output stays in the buffer.
const FLUSH_INTERVAL: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub struct Args {
    /// A .greenroom, .ron, .stw or .storyworld file
    world: PathBuf,
    /// Which story to tell: the same seed and choices always tell the same one
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Make every draw equal this number, from 0 up to but not including 1
    #[arg(long, value_name = "U", conflicts_with = "seed", value_parser = draw)]
    luck: Option<f32>,
    /// The player's choices, one a line: {"verb": "accuse", "words": ["Tom", "the letter"]}
    #[arg(long, value_name = "FILE")]
    choices: Option<PathBuf>,
    /// Who stands in for the player
    #[arg(long, value_enum, default_value_t = Player::Random, conflicts_with = "choices")]
    player: Player,
    /// Stop once this many Events have had their reactions
    #[arg(long, value_name = "N")]
    max_events: Option<usize>,
    /// Account for every Actor at every Event
    #[arg(long)]
    explain: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Player {
    /// Picks anything on offer, with equal chances
    Random,
    /// Picks what the Protagonist's own scripts would
    Scripts,
    /// Picks at random, but mostly what she has not tried yet
    Curious,
}

impl From<Player> for StandIn {
    fn from(player: Player) -> Self {
        match player {
            Player::Random => Self::Random,
            Player::Scripts => Self::Scripts,
            Player::Curious => Self::Curious,
        }
    }
}

fn draw(text: &str) -> Result<f32, &'static str> {
    let draw = text.parse::<f64>().ok().filter(|draw| (0.0..1.0).contains(draw));
    // Narrowing must not round a draw up to 1.
    let narrowed = draw.map(|draw| (draw as f32).min(1.0_f32.next_down()));
    narrowed.ok_or("it must be a number from 0 up to but not including 1")
}

/// An Event's account as text: what led up to it, and the rest.
#[derive(Default)]
struct Explanation {
    before: String,
    after: String,
}

impl Explanation {
    fn new(reader: ExplanationBuilder, story: &Story) -> Self {
        let (account, mut text) = (reader.finish(story), Self::default());
        // Writing to a string cannot fail.
        _ = account.print_before(story, &mut text.before);
        _ = account.print_after(story, &mut text.after);
        text
    }
}

/// Prints a story as it goes.
trait Printer {
    /// Takes the latest Event, once it has had its reactions.
    fn event(&mut self, story: &Story, why: Option<Explanation>, out: &mut Output) -> CliResult;
    /// Takes the story as it ends, with the explanation of what followed its last Event.
    fn finish(&mut self, story: &Story, why: Option<Explanation>, out: &mut Output) -> CliResult;
}

pub fn run(args: Args, out: &mut Output) -> CliResult {
    let loaded = LoadedWorld::open(&args.world)?;
    let choices = args.choices.as_deref().map(Choices::read).transpose()?;
    loaded.print_problems();
    let scenario = Scenario {
        luck: args.luck.map_or(Luck::Seed(args.seed), Luck::Pinned),
        choices: choices.as_ref().map(|choices| choices.all.clone()).unwrap_or_default(),
        stand_in: choices.is_none().then_some(args.player.into()),
        ..Scenario::default()
    };
    let detail = if args.explain { Detail::Explained } else { Detail::Narrated };
    let mut runner = Runner::new(loaded.program.clone(), scenario, detail);
    let halt = match args.json {
        true => play(&mut runner, &args, json::JsonPrinter::default(), out)?,
        false => play(&mut runner, &args, text::TextPrinter::default(), out)?,
    };
    out.flush()?;
    print_failures(&runner.story);
    match choices.zip(halt) {
        Some((choices, StopReason::Refused)) => {
            return Err(choices.refused(runner.answers(), &runner.story));
        }
        Some((choices, StopReason::Over)) => {
            choices.unused(runner.answers()).into_iter().for_each(eprint_line);
        }
        _ => {}
    }
    Ok(())
}

/// Plays until the story halts or has had enough Events.
fn play(
    runner: &mut Runner,
    args: &Args,
    mut printer: impl Printer,
    out: &mut Output,
) -> Result<Option<StopReason>, Failure> {
    let (mut reader, mut halt, mut last_explanation) = (ExplanationBuilder::default(), None, None);
    let (most, mut printed, mut flushed) =
        (args.max_events.unwrap_or(usize::MAX), 0, Instant::now());
    while halt.is_none() && (runner.story.is_reacting() || runner.story.history().len() < most) {
        halt = runner.step().err();
        let story = &mut runner.story;
        if args.explain {
            reader.read(story, 0);
        }
        let mut explain =
            || args.explain.then(|| Explanation::new(std::mem::take(&mut reader), story));
        if printed < story.history().len() && (!story.is_reacting() || halt.is_some()) {
            printer.event(story, explain(), out)?;
            printed += 1;
        } else if halt.is_some() {
            last_explanation = explain();
        }
        if flushed.elapsed() > FLUSH_INTERVAL {
            out.flush()?;
            flushed = Instant::now();
        }
    }
    printer.finish(&runner.story, last_explanation, out)?;
    Ok(halt)
}

fn print_failures(story: &Story) {
    let program = story.program();
    for failed in &story.record().failures {
        let place = program.world().describe(program.script_path(failed.script));
        let (time, failure) = (program.clock().word(failed.minute), failed.why(program));
        eprint_line(format_args!("A script failed at {time}: {place}: {failure}."));
    }
    explanation::runaway(story).into_iter().for_each(eprint_line);
}
