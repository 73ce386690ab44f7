//! Replaying a saved scene, to see whether it still goes as its author accepted it.

use std::collections::HashSet;
use std::sync::Arc;

use greenroom_engine::ids::ActorId;
use greenroom_engine::state::Event;
use greenroom_engine::world::{Scenario, Scene, SceneLine, Travel};
use greenroom_engine::{Detail, Program, Story};

use crate::edit::fresh_name;
use crate::explanation::refusal;
use crate::rehearsal::{Recording, Runner, RunnerStep, StopReason, set_up_mistakes};

/// The result of replaying a scene.
#[derive(Clone, Debug, PartialEq)]
pub struct SceneResult {
    /// What the scene becomes if this run is accepted.
    pub run: Scene,
    pub departure: Option<Divergence>,
}

/// The first point at which a replay differs from its scene.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Divergence {
    /// A position in the scene's lines, or their number if the story should have been over.
    pub line: usize,
    /// A position in the run's history.
    pub event: usize,
    pub expected: String,
    pub found: String,
}

/// A scene of everything in a recording.
pub fn of_take(name: String, recording: &Recording) -> Scene {
    let run = scene_of_run(recording.story(), recording.scenario(), recording.halt());
    Scene { name, ..run }
}

/// Names a story after its last Event, preferring the cast's Events and those in no other scene.
pub fn name_among(others: &[Arc<Scene>], story: &Story) -> String {
    let program = story.program();
    let lines = others.iter().flat_map(|scene| &scene.lines);
    let known: HashSet<_> = lines.map(SceneLine::to_string).collect();
    let interest = |event: &&Event| {
        let (sentence, is_new) =
            (&event.sentence, !known.contains(&line_of(story, event).to_string()));
        let is_travel = program.verb(sentence.verb).travel != Travel::Stays;
        (sentence.subject != ActorId::FATE, !is_travel, is_new)
    };
    let sentence =
        story.history().events().iter().max_by_key(interest).map(|event| &event.sentence);
    let name =
        sentence.map_or("Before anything happens".into(), |sentence| story.summary(sentence));
    fresh_name(&name, |name| others.iter().any(|scene| scene.name == name))
}

pub fn replay(scene: &Scene, program: &Arc<Program>) -> SceneResult {
    let mut runner = Runner::new(program.clone(), scene.scenario.clone(), Detail::Narrated);
    let mut awaited = scene.lines.iter().enumerate().filter(|(_, it)| it.ticked).peekable();
    let mut ticks = Vec::new();
    let halt = loop {
        let is_long_enough = runner.story.history().len() >= scene.lines.len();
        if is_long_enough && awaited.peek().is_none() && !scene.ends {
            break None;
        }
        match runner.step() {
            Ok(RunnerStep::Event(event)) => {
                let line = line_of(&runner.story, &runner.story.history()[event]);
                ticks.extend(awaited.next_if(|(_, it)| it.matches(&line)).map(|_| event));
            }
            Ok(_) => {}
            Err(halt) => break Some(halt),
        }
    };

    let (name, notes) = (scene.name.clone(), scene.notes.clone());
    let mut run = Scene { name, notes, ..scene_of_run(&runner.story, &scene.scenario, halt) };
    ticks.iter().for_each(|event| run.lines[event.index()].ticked = true);
    let departure = if let Some(mistake) = set_up_mistakes(&scene.scenario.set_up, program).pop() {
        Some(Divergence { line: 0, event: 0, expected: "its set-up".into(), found: mistake })
    } else if scene.has_ticks() {
        awaited.next().map(|(line, missing)| Divergence {
            line,
            event: ticks.last().map_or(0, |event| event.index() + 1),
            expected: missing.to_string(),
            found: format!("it does not happen before {}", stop(&runner, halt)),
        })
    } else {
        first_difference(scene, &run, || stop(&runner, halt))
    };
    SceneResult { run, departure }
}

fn first_difference(scene: &Scene, run: &Scene, stop: impl Fn() -> String) -> Option<Divergence> {
    let at = scene.lines.iter().zip(&run.lines).take_while(|(old, new)| old.matches(new)).count();
    let expected = match scene.lines.get(at) {
        Some(line) => line.to_string(),
        None if scene.ends && (run.lines.len() > at || !run.ends) => "the story ends".into(),
        None => {
            let ending = scene.ending.as_ref().filter(|_| scene.ending != run.ending)?;
            let name = |ending: &String| format!("the Ending {ending}");
            let found = run.ending.as_ref().map_or("no listed Ending".into(), name);
            return Some(Divergence { line: at, event: at, expected: name(ending), found });
        }
    };
    let found = run.lines.get(at).map_or_else(stop, SceneLine::to_string);
    Some(Divergence { line: at, event: at, expected, found })
}

/// The stand-in's choices are written down too, so that an edit to a menu cannot shift them.
pub(crate) fn scene_of_run(story: &Story, scenario: &Scenario, halt: Option<StopReason>) -> Scene {
    let program = story.program();
    let choices = story.record().choices.iter().map(|choice| story.named(choice)).collect();
    let events = story.history().events().iter();
    Scene {
        scenario: Scenario { choices, ..scenario.clone() },
        lines: events.map(|event| line_of(story, event)).collect(),
        ends: halt == Some(StopReason::Over),
        ending: story.listed_ending().and_then(|it| program.world().name_of(it)).map(Into::into),
        ..Scene::default()
    }
}

/// Why a run went no further.
fn stop(runner: &Runner, halt: Option<StopReason>) -> String {
    match (halt, runner.next_choice()) {
        (Some(StopReason::Refused), Some(choice)) => {
            format!("the player's choice is refused: {}", refusal(&runner.story, choice))
        }
        (Some(StopReason::Asking), _) => "the player is asked, with no choices left".into(),
        _ => "the story ends".into(),
    }
}

fn line_of(story: &Story, event @ Event { sentence, .. }: &Event) -> SceneLine {
    SceneLine {
        subject: story.name(sentence.subject).into(),
        verb: story.name(sentence.verb).into(),
        words: sentence.words.iter().map(|&word| story.name(word).into()).collect(),
        line: event.line().map(|line| story.program().line_name(line).into()),
        ticked: false,
    }
}
