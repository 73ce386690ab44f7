//! The samples that are built into the program.

use greenroom_authoring::survey::{self, FindingKind, Method, Progress, Survey};
use greenroom_engine::player::{Action, Playthrough, View};
use greenroom_engine::state::Ending;

use crate::prelude::*;

#[test]
fn new_writes_each_sample_as_the_editor_would_save_it_and_with_no_warnings() {
    let scratch = Scratch::with(&[]);
    for sample in SAMPLES {
        let path = format!("{}.ron", sample.name);
        assert_eq!(scratch.run(&["new", &path, "--sample", sample.name]).status, 0);
        assert!(scratch.read(&path).unwrap() == sample.text.as_bytes(), "{path} is not tidy");
        assert!(file::to_ron(&sample.world()) == sample.text, "{path} is not tidy");
        let checked = scratch.run(&["check", &path, "--json"]).json();
        assert_eq!(checked["problems"], json!([]), "{path}");
    }
}

#[test]
fn each_sample_has_scenes_that_pass() {
    for sample in SAMPLES {
        assert!(sample.world().scenes.len() >= 2, "{}", sample.name);
        let ran = Scratch::with(&[("sample.ron", sample.text)]).run(&["test", "sample.ron"]);
        assert_eq!(ran.status, 0, "{}: {ran:?}", sample.name);
    }
    assert!(Sample::named("the-letter").unwrap().world().scenes.len() >= 5);
}

#[test]
fn asking_for_a_sample_that_does_not_exist_lists_those_that_do() {
    let scratch = Scratch::with(&[]);
    let ran = scratch.run(&["new", "mine.ron", "--sample", "the-leter"]);
    assert_eq!((ran.status, scratch.read("mine.ron")), (2, None));
    assert!(SAMPLES.iter().all(|sample| ran.err.contains(sample.name)), "{ran:?}");
}

#[test]
fn every_verb_comes_up_no_script_fails_and_every_story_has_an_ending() {
    for sample in SAMPLES {
        let program = compile(sample.world());
        let mut unseen: Vec<_> =
            program.world().verbs.iter().map(|it| &it.name).enumerate().collect();
        // Up to 2,000 stories, but no more than it takes.
        let by_luck = (0..2000).step_by(100).map(|first_seed| (StandIn::Random, first_seed, 100));
        // The last step of a mystery is not come upon by luck.
        for (stand_in, first_seed, stories) in
            [(StandIn::Scripts, 0, 12)].into_iter().chain(by_luck)
        {
            let (stories, method) =
                (survey::Sample { stories, first_seed }, Method { stand_in, ..Method::default() });
            let survey = Survey::run_with(&program, stories, &method, &Progress::default());
            assert!(survey.failures.is_empty(), "{}: {:?}", sample.name, survey.failures);
            let endings: Vec<_> = survey.endings.keys().collect();
            assert!(endings.iter().all(|it| matches!(it, Ending::Named(_))), "{endings:?}");
            unseen.retain(|&(verb, _)| survey.verbs[verb].performed.stories == 0);
            if unseen.is_empty() {
                break;
            }
        }
        assert!(unseen.is_empty(), "{}: {unseen:?}", sample.name);
    }
}

#[test]
fn no_sample_has_a_slip_of_continuity() {
    for sample in SAMPLES {
        assert_eq!(continuity_findings(sample.world(), 12), [""; 0], "{}", sample.name);
    }
}

#[test]
fn no_story_contradicts_itself() {
    let letter = [
        "`at table` and any(a in cast where a.stage != parlour or lurking(a))",
        "ending != \"\" and heir != none and heir.disinherited",
        "Victor.abashed and lurking(Victor)",
    ];
    let duke = [
        "any(a in cast where sits_on_council(a) and view(Pim, a).Yellow_Blue != a.Yellow_Blue)",
        "Rudi.withdrawn and winner == Rudi",
    ];
    for (name, contradictions) in [("the-letter", &letter[..]), ("the-late-duke", &duke)] {
        let scratch = Scratch::with(&[("a.ron", Sample::named(name).unwrap().text)]);
        let question = contradictions.join(" or ");
        let ran = scratch.run(&["survey", "a.ron", "--stories", "60", "--ask", &question]);
        assert!(ran.out.contains("True in 0 of 60 stories"), "{ran:?}");
    }
}

#[test]
fn whoever_is_played_in_the_late_duke_is_named_only_in_speech() {
    let duke = Sample::named("the-late-duke").unwrap().world();
    for (name, seed) in duke.names(ItemKind::Actor).zip(0..) {
        let program = compile(World { protagonist: Some(name.into()), ..duke.clone() });
        let mut game = Playthrough::new(program, String::new(), seed);
        let mut pick = 0;
        while let Some(menu) = game.view().menu {
            pick += 1;
            game.act(Action::Pick(pick % menu.entries.len()));
        }
        let View { story, ending, .. } = game.view();
        for prose in story.iter().map(|block| &block.prose).chain([&ending.unwrap().text]) {
            let mut narration = prose.as_str().split(['“', '”']).step_by(2);
            let is_named = |part: &str| part.to_lowercase().contains(&name.to_lowercase());
            assert!(!narration.any(is_named), "{name}: {prose}");
        }
    }
}

#[test]
fn the_night_ferry_is_solved_by_comparing_accounts_and_seldom_by_luck() {
    let ferry = Sample::named("the-night-ferry").unwrap();
    let scratch = Scratch::with(&[("ferry.ron", ferry.text)]);
    let is_solved = |seed: u32, player: &str| {
        let seed = seed.to_string();
        let story =
            scratch.run(&["rehearse", "ferry.ron", "--seed", &seed, "--player", player, "--json"]);
        matches!(story.json()["ending"].as_str().unwrap(), "The gangway" | "The milk door")
    };
    assert!((0..10).all(|seed| is_solved(seed, "scripts")));
    assert!((0..21).filter(|&seed| is_solved(seed, "random")).count() <= 1);
}

#[test]
fn the_first_run_opens_a_sample_and_the_start_screen_offers_them_all() {
    let first = Window::launch(None, None);
    assert_eq!(first.world().title, "The Letter");
    for title in SAMPLES.iter().copied().map(Sample::world).map(|world| world.title) {
        let mut later = Window::launch(None, Some(Preferences::default()));
        assert_eq!(later.click(&title).world().title, title);
        let document = &later.state().cx.document;
        assert_eq!(document.path(), None);
        assert_eq!(document.assets.warnings(document.world()).count(), 0, "{title}");
    }
}

/// What a player would catch in the first stories of a world.
pub fn continuity_findings(world: World, stories: u64) -> Vec<String> {
    let program = compile(world);
    let method = Method { stories_to_read: stories, ..Method::default() };
    let sample = survey::Sample { stories, first_seed: 0 };
    let findings =
        Survey::run_with(&program, sample, &method, &Progress::default()).findings(&program);
    let slips = FindingKind::UnknownName..=FindingKind::NothingToDo;
    let found = findings.iter().filter(|it| slips.contains(&it.kind));
    found.map(|it| format!("{}: {}", it.subject, it.detail)).collect()
}
