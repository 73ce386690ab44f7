//! `greenroom rehearse`

mod choices;
mod json;
mod text;

use std::path::PathBuf;

use greenroom_engine::{Detail, Luck, StandIn, Step, Story};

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

pub fn run(args: Args, out: &mut Output) -> Outcome {
    let loaded = Loaded::open(&args.world)?;
    let mut choices = args.choices.as_deref().map(Choices::read).transpose()?;
    loaded.mention_problems();
    let stand_in = match args.player {
        Player::Random => StandIn::Random,
        Player::Scripts => StandIn::Scripts,
    };
    let luck = args.luck.map_or(Luck::Seed(args.seed), Luck::Pinned);
    let mut story = Story::new(loaded.program.clone(), luck, Detail::Narrated);
    let mut outcome = Ok(());
    while story.is_reacting() || args.max_events.is_none_or(|most| story.history().len() < most) {
        match (story.step(), &mut choices) {
            (Step::Over, _) => break,
            (Step::Choice, None) => story.let_stand_in_choose(stand_in),
            (Step::Choice, Some(choices)) => match choices.make_next(&mut story) {
                Some(Ok(())) => {}
                stopped => {
                    outcome = stopped.unwrap_or(Ok(()));
                    break;
                }
            },
            _ => {}
        }
    }
    if args.json {
        out.json(&json::Told::of(&story))?;
    } else {
        text::print(&story, out)?;
    }
    std::io::Write::flush(out)?;
    mention_trouble(&story);
    outcome
}

fn mention_trouble(story: &Story) {
    let program = story.program();
    for failed in &story.record().failures {
        let place = program.world().describe(program.script_place(failed.script));
        tell(format_args!(
            "A script failed at minute {}: {place}: {}.",
            failed.minute,
            failed.why(program)
        ));
    }
    if let Some(deeds) = story.runaway_loop() {
        let deeds: Vec<_> = deeds
            .iter()
            .map(|&(subject, verb)| format!("{} “{}”", program.name(subject), program.name(verb)))
            .collect();
        tell(format_args!("The story ran away in a loop: {}, and round again.", deeds.join(" → ")));
    }
}
