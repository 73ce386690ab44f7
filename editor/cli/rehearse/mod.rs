//! `greenroom rehearse`

mod choices;
mod json;
mod text;

use std::io::Write;
use std::path::PathBuf;

use greenroom_engine::account::{self, Reader};
use greenroom_engine::rehearsal::{Halt, Runner};
use greenroom_engine::scenario::Scenario;
use greenroom_engine::{Detail, Luck, StandIn, Story};

use super::{Loaded, Outcome, Output, tell};
use choices::Choices;

#[derive(clap::Args)]
pub struct Args {
    /// A .ron, .stw or .storyworld file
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
enum Player {
    /// Picks anything on offer, with equal chances
    Random,
    /// Picks what the Protagonist's own scripts would
    Scripts,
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
    fn new(reader: Reader, story: &Story) -> Self {
        let (account, mut text) = (reader.finish(story), Self::default());
        // Writing to a string cannot fail.
        _ = account.print_before(story, &mut text.before);
        _ = account.print_after(story, &mut text.after);
        text
    }
}

pub fn run(args: Args, out: &mut Output) -> Outcome {
    let loaded = Loaded::open(&args.world)?;
    let choices = args.choices.as_deref().map(Choices::read).transpose()?;
    loaded.mention_problems();
    let scenario = Scenario {
        luck: args.luck.map_or(Luck::Seed(args.seed), Luck::Pinned),
        choices: choices.as_ref().map(|choices| choices.all.clone()).unwrap_or_default(),
        stand_in: choices.is_none().then_some(match args.player {
            Player::Random => StandIn::Random,
            Player::Scripts => StandIn::Scripts,
        }),
        ..Scenario::default()
    };
    let detail = if args.explain { Detail::Explained } else { Detail::Narrated };
    let mut runner = Runner::new(loaded.program.clone(), scenario, detail);
    let (halt, explanations) = play(&mut runner, &args);
    if args.json {
        out.json(&json::Told::of(&runner.story, &explanations))?;
    } else {
        text::print(&runner.story, &explanations, out)?;
    }
    out.flush()?;
    mention_trouble(&runner.story);
    match choices.filter(|_| halt == Some(Halt::Refused)) {
        Some(choices) => Err(choices.refused(runner.answers(), &runner.story)),
        None => Ok(()),
    }
}

/// Plays until the story halts or has had enough Events.
fn play(runner: &mut Runner, args: &Args) -> (Option<Halt>, Vec<Explanation>) {
    let (mut reader, mut explanations, mut halt) = (Reader::default(), Vec::new(), None);
    let most = args.max_events.unwrap_or(usize::MAX);
    while halt.is_none() && (runner.story.is_reacting() || runner.story.history().len() < most) {
        halt = runner.step().err();
        let story = &mut runner.story;
        if args.explain {
            reader.read(story, 0);
            let has_settled = !story.is_reacting() && explanations.len() < story.history().len();
            if has_settled || halt.is_some() {
                explanations.push(Explanation::new(std::mem::take(&mut reader), story));
            }
        }
    }
    (halt, explanations)
}

fn mention_trouble(story: &Story) {
    let program = story.program();
    for failed in &story.record().failures {
        let place = program.world().describe(program.script_place(failed.script));
        let (minute, failure) = (failed.minute, failed.why(program));
        tell(format_args!("A script failed at minute {minute}: {place}: {failure}."));
    }
    account::runaway(story).into_iter().for_each(tell);
}
