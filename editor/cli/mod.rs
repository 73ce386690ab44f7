//! The command line. Each command is a file with its arguments and a `run`.
//!
//! Results go to an [`Output`], and messages through [`eprint_line`].

mod check;
mod export;
mod find;
mod import;
mod loaded;
mod new;
mod output;
mod play;
mod rehearse;
mod survey;
mod test;
mod text;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use greenroom_engine::file::FileError;

use loaded::LoadedWorld;
use output::{Output, eprint_line, with_progress};

/// Design a storyworld in forms, rehearse it, and see why it happened.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Exit status: 0 done, 1 the world or a scene is at fault, 2 wrong call.")]
struct Cli {
    /// A world to open in the editor
    world: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Write a starter world, a premise or a sample to a new file
    New(new::Args),
    /// List a world's problems
    Check(check::Args),
    /// Play one story and print it
    Rehearse(rehearse::Args),
    /// Play many stories, and report on them
    Survey(survey::Args),
    /// Search for a story in which a condition comes true
    Find(find::Args),
    /// Replay a world's saved scenes
    Test(test::Args),
    /// Convert a Storytron world, and report what was changed
    Import(import::Args),
    /// Write a world's texts for a proofreader or a translator, or take corrections back
    Text(text::Args),
    /// Write one file for players
    Export(export::Args),
    /// Open the player
    Play(play::Args),
}

impl Command {
    fn run(self, out: &mut Output) -> CliResult {
        match self {
            Self::New(args) => new::run(args),
            Self::Check(args) => check::run(args, out),
            Self::Rehearse(args) => rehearse::run(args, out),
            Self::Survey(args) => survey::run(args, out),
            Self::Find(args) => find::run(args, out),
            Self::Test(args) => test::run(args, out),
            Self::Import(args) => import::run(args, out),
            Self::Text(args) => text::run(args, out),
            Self::Export(args) => export::run(args),
            Self::Play(args) => play::run(args),
        }
    }
}

type CliResult = Result<(), Failure>;

/// Why a command did not succeed, in a sentence for its user.
#[derive(Debug, thiserror::Error)]
enum Failure {
    /// The world, a scene or a file is at fault.
    #[error("{0}")]
    Failed(String),
    #[error("{0}")]
    Usage(String),
    #[error(transparent)]
    File(#[from] FileError),
    #[error("Cannot print the result: {0}")]
    Output(#[from] io::Error),
}

impl Failure {
    fn no_window(error: eframe::Error) -> Self {
        let cause = match error {
            eframe::Error::WinitEventLoop(_) => "there is no display".into(),
            other => other.to_string(),
        };
        Self::Failed(format!(
            "Cannot open a window: {cause}.\nRun Greenroom on a desktop, or through `ssh -X`. \
             `greenroom --help` lists the commands that need no window."
        ))
    }
}

pub fn run() -> ExitCode {
    let cli = Cli::parse();
    let opens_window = matches!(cli.command, None | Some(Command::Play(_)));
    let has_no_console = opens_window && greenroom_desktop::leave_own_console();
    let mut out = Output::stdout();
    let outcome = match cli.command {
        Some(command) => command.run(&mut out),
        None => edit(cli.world),
    };
    let flushed = out.flush().map_err(Failure::from);
    let Err(failure) = outcome.and(flushed) else { return ExitCode::SUCCESS };
    eprint_line(&failure);
    if has_no_console {
        rfd::MessageDialog::new()
            .set_title("Greenroom")
            .set_description(failure.to_string())
            .show();
    }
    ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
}

fn edit(world: Option<PathBuf>) -> CliResult {
    if let Some(word) = world.as_ref().filter(|path| path.extension().is_none() && !path.exists()) {
        let word = word.display();
        let message = format!("`{word}` is neither a command nor a file. Try `greenroom --help`.");
        return Err(Failure::Usage(message));
    }
    greenroom::run(world).map_err(Failure::no_window)
}
