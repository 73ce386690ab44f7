//! What the tests of stories share: loading a small world, playing it, and reading what happened.

use std::fmt::Write;

use greenroom_authoring::survey::{Progress, Sample, Survey};
use greenroom_engine::script::Scope;
use greenroom_engine::story::Bindings;

use crate::prelude::*;

/// Reads the text of a world's file.
#[track_caller]
pub fn ron(text: &str) -> World {
    file::from_ron(text).unwrap()
}

/// Reads `tests/worlds/PATH.ron`.
pub fn world(path: &str) -> World {
    let mut roots = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    let root = roots.find(|it| it.join("tests/worlds").is_dir()).unwrap();
    ron(&fs::read_to_string(root.join(format!("tests/worlds/{path}.ron"))).unwrap())
}

/// Reads a Role, as a world's file writes it.
pub fn parse_role(text: &str) -> Role {
    ron(&format!("World(verbs: [Verb(roles: [{text}])])")).verbs[0].roles[0].clone()
}

/// A world with one thing deleted.
pub fn without(world: &World, kind: ItemKind, name: &str) -> World {
    let program = Program::new(world.clone());
    edit::delete(&program, edit::Target::Item(program.find(kind, name).unwrap()))
}

/// The starter world, with these Actors.
pub fn starter_with(cast: &[&str]) -> World {
    let mut world = World::starter();
    for name in cast {
        edit::add(&mut world, ItemKind::Actor, Some(name));
    }
    world
}

/// A line for each problem: its place and its message.
pub fn problem_lines(program: &Program) -> Vec<String> {
    let describe = |place| program.world().describe(place);
    program.problems().iter().map(|it| format!("{}: {}", describe(it.place), it.message)).collect()
}

/// Compiles a world that must have no problems.
pub fn program(world: World) -> Arc<Program> {
    let program = Program::new(world);
    assert!(!program.has_errors(), "{:#?}", program.problems());
    program
}

/// A story of a world, before its first step.
pub fn unbegun(world: World, detail: Detail) -> Story {
    Story::new(program(world), Luck::Seed(0), detail)
}

pub fn finish(program: &Arc<Program>, seed: u64, detail: Detail) -> Story {
    let mut story = Story::new(program.clone(), Luck::Seed(seed), detail);
    story.finish(StandIn::Random);
    story
}

/// Plays a world with explanations, and checks that saved, reloaded and unexplained it plays the same.
pub fn play(world: World) -> Story {
    let reloaded = file::from_ron(&file::to_ron(&world)).unwrap();
    let story = finish(&program(world), 0, Detail::Explained);
    assert_eq!(transcript(&finish(&program(reloaded), 0, Detail::Bare)), transcript(&story));
    story
}

/// A line for each Event: its minute, its sentence, and who assumed which Role.
pub fn transcript(story: &Story) -> String {
    let (program, mut text) = (story.program(), String::new());
    let mut roles = vec![String::new(); story.history().len()];
    for reaction in &story.record().reactions {
        if let Some((event, _)) = reaction.to.filter(|to| !to.0.is_claim()) {
            let (actor, role) = (program.name(reaction.actor), program.role_name(reaction.role));
            write!(roles[event], " [{actor}: {role}]").unwrap();
        }
    }
    for (event, roles) in story.history().events().iter().zip(roles) {
        let sentence = &event.sentence;
        let start: [Value; 2] = [sentence.subject.into(), sentence.verb.into()];
        let names: Vec<_> = start.iter().chain(&sentence.words).map(|&it| story.name(it)).collect();
        writeln!(text, "{} {}{roles}", sentence.minute, names.join(" ")).unwrap();
    }
    text
}

/// Who had a turn in the first Reaction Cycle of an Event.
pub fn turns(story: &Story, event: usize) -> Vec<String> {
    let event = EventId::new(event);
    let notes = story.record().notes.iter().skip_while(|note| **note != Note::CycleBegan(event));
    let cycle = notes.take_while(|note| **note != Note::CycleEnded(event));
    let actors =
        cycle.filter_map(|note| if let Note::Turn(actor, _) = note { Some(*actor) } else { None });
    actors.map(|actor| story.program().name(actor).into_owned()).collect()
}

pub fn actor(story: &Story, name: &str) -> ActorId {
    story.program().word(WordKind::Actor, name).unwrap().actor().unwrap()
}

/// What a script gives as the story stands.
pub fn ask(story: &Story, script: &str) -> Shown {
    story.evaluate(&Scope::default(), script, &Bindings::default()).unwrap().result
}

#[track_caller]
pub fn assert_holds(story: &Story, condition: &str) {
    assert_eq!(ask(story, condition), Shown::Value(true.into()), "{condition}");
}

/// The passages that the player has read.
pub fn passages(story: &Story) -> Vec<String> {
    story.record().passages.iter().map(|passage| passage.prose.to_string()).collect()
}

/// A choice of a Verb and its words.
pub fn deed(verb: &str, words: &[&str]) -> NamedChoice {
    let words = words.iter().map(|&word| word.into()).collect();
    NamedChoice { verb: Some(verb.into()), words, line: None }
}

/// The names of the Verbs that the player is offered.
pub fn offered(story: &Story) -> Vec<String> {
    story.offer().unwrap().verbs.into_iter().map(|it| story.name(it).into_owned()).collect()
}

/// A player's start in a world.
pub fn playing(world: World) -> Playthrough {
    Playthrough::new(program(world), String::new(), 0)
}

/// The entries of the player's menu, if she has one.
pub fn menu(game: &Playthrough) -> Vec<String> {
    game.view().menu.into_iter().flat_map(|it| it.entries).map(|it| it.text.to_string()).collect()
}

/// Picks the entry of the player's menu that has this text.
#[track_caller]
pub fn pick(game: &mut Playthrough, text: &str) {
    let entries = menu(game);
    let position = entries.iter().position(|it| it == text);
    game.act(Action::Pick(position.unwrap_or_else(|| panic!("{text} in {entries:?}"))));
}

/// Picks the first entry of the player's menu whose text has these words.
#[track_caller]
pub fn pick_containing(game: &mut Playthrough, words: &str) {
    let entry = menu(game).into_iter().find(|it| it.contains(words));
    pick(game, &entry.expect(words));
}

pub fn verb_named(story: &Story, name: &str) -> VerbId {
    story.program().word(WordKind::Verb, name).unwrap().verb().unwrap()
}

/// The value of a script that must have one.
#[track_caller]
pub fn value_of(story: &Story, script: &str) -> Value {
    let Shown::Value(value) = ask(story, script) else { panic!("{script} has no value") };
    value
}

/// The tearoom, with this page for its conversation.
pub fn tearoom(page: &str) -> World {
    let mut world = world("tearoom");
    Arc::make_mut(&mut world.verbs[0]).conversation = page.into();
    world
}

/// A survey of the stories from seed 0.
pub fn survey_of(program: &Arc<Program>, stories: u64) -> Survey {
    Survey::run(program, Sample { stories, first_seed: 0 }, &Progress::default())
}

#[track_caller]
pub fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

/// Assertions about a story that can be chained.
pub trait StoryAssertions {
    /// Each of these conditions is true.
    fn holds(&self, conditions: &[&str]) -> &Self;
    /// These are the lines of its [`transcript`].
    fn tells(self, lines: &[&str]) -> Self;
}

impl StoryAssertions for Story {
    #[track_caller]
    fn holds(&self, conditions: &[&str]) -> &Self {
        for condition in conditions {
            assert_holds(self, condition);
        }
        self
    }

    #[track_caller]
    fn tells(self, lines: &[&str]) -> Self {
        assert_eq!(transcript(&self).lines().collect::<Vec<_>>(), lines);
        self
    }
}
