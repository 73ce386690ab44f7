//! What the fuzz targets do with a world once it has been read.

use std::sync::{Arc, LazyLock};

use greenroom_authoring::explanation::ExplanationBuilder;
use greenroom_engine::player::{Action, Playthrough};
use greenroom_engine::{Detail, Luck, Program, StandIn, Step, Story, World, file};

/// Stories are kept short, so that time goes to new inputs and a slow one is a finding.
const EVENTS: u32 = 12;
const MINUTES: u32 = 20;

/// A small world with much of the model in it, to put scripts and templates into.
pub fn host() -> &'static Arc<Program> {
    const TEXT: &str = include_str!("../../tests/fixtures/format-1/world.ron");
    static HOST: LazyLock<Arc<Program>> =
        LazyLock::new(|| Program::new(file::from_ron(TEXT).unwrap()));
    &HOST
}

/// Saves a world, and checks that the file opens and saves again as the same text.
pub fn save_and_reload(world: &World) {
    let text = file::to_ron(world);
    assert_eq!(file::to_ron(&file::from_ron(&text).unwrap()), text);
}

/// Rehearses a world with explanations, and then plays it as a player would.
pub fn play(mut world: World) -> Arc<Program> {
    let settings = &mut world.settings;
    settings.event_limit = settings.event_limit.min(EVENTS);
    settings.timeout = Some(settings.timeout.map_or(MINUTES, |minutes| minutes.min(MINUTES)));
    for habit in world.habits.iter_mut().filter(|habit| habit.from_minute > MINUTES) {
        Arc::make_mut(habit).from_minute = MINUTES;
    }
    let program = Program::new(world);
    if rehearse(&program) {
        let mut game = Playthrough::new(program.clone(), String::new(), 0);
        game.cover();
        for action in [Action::Pick(0), Action::Pick(1), Action::Pick(0), Action::Undo] {
            game.view();
            game.act(action);
        }
    }
    program
}

/// Says whether the story ended soon.
fn rehearse(program: &Arc<Program>) -> bool {
    let mut story = Story::new(program.clone(), Luck::Seed(0), Detail::Explained);
    let (mut builder, mut text) = (ExplanationBuilder::default(), String::new());
    for position in 0..400 {
        let step = story.step();
        builder.read(&mut story, position);
        match step {
            Step::Choice => story.let_stand_in_choose(StandIn::Random),
            Step::Over => return true,
            Step::Reacted(_) => {
                let explanation = std::mem::take(&mut builder).finish(&story);
                explanation.print_before(&story, &mut text).unwrap();
                explanation.print_after(&story, &mut text).unwrap();
            }
            _ => {}
        }
    }
    false
}
