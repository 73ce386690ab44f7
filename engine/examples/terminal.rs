//! Plays a world in the terminal, as a game that embeds the engine would:
//! `cargo run -p greenroom-engine --example terminal -- samples/the-last-slice.ron`

use std::error::Error;
use std::io::stdin;
use std::path::PathBuf;

use greenroom_engine::player::{Action, Playthrough, fingerprint};
use greenroom_engine::{Program, file};

const SEED: u32 = 1;

fn main() -> Result<(), Box<dyn Error>> {
    let path: PathBuf = std::env::args_os().nth(1).ok_or("Name a world to play.")?.into();
    let world = file::open(&path)?.world;
    let version = fingerprint(&world);
    let mut game = Playthrough::new(Program::new(world), version, SEED);

    let (mut answers, mut shown) = (stdin().lines(), 0);
    loop {
        let view = game.view();
        view.story[shown..].iter().for_each(|block| println!("{}\n", block.prose));
        shown = view.story.len();
        let Some(menu) = view.menu else { return Ok(()) };
        println!("{}", menu.prompt);
        for (number, entry) in menu.entries.iter().enumerate() {
            println!("  {number}. {}", entry.text);
        }
        let Some(answer) = answers.next() else { return Ok(()) };
        game.act(answer?.trim().parse().map_or(Action::Back, Action::Pick));
    }
}
