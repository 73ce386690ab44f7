//! What a player is shown, and her saves.

use greenroom_authoring::export::Release;
use greenroom_engine::file::Assets;
use greenroom_engine::player::{SaveError, View};

use crate::prelude::*;

const HOUSE: &str = r#"World(
    title: "The House", author: "A. Writer", protagonist: "Ann", notes: "private",
    settings: Settings(ignored_motives: [Spying, Target, Plan, Boredom]),
    traits: [Trait(name: "False_Honest"), Trait(name: "Sane_Mad", shown_to_player: false)],
    actors: [
        Actor(name: "Ann", stage: "hall", views: {"Ben": View(traits: {"False_Honest": 0.5, "Sane_Mad": 0.9})}),
        Actor(name: "Ben", stage: "hall", description: "A *tall* man.", traits: {"False_Honest": -0.9}),
        Actor(name: "Cy", stage: "study"),
        Actor(name: "Ghost", stage: "hall", spying_on: "Ann", unknown_to: ["Ann"]),
        Actor(name: "Understudy", active: false),
    ],
    stages: [Stage(name: "hall"), Stage(name: "study", x: 3.0), Stage(name: "crypt", x: 9.0, unknown_to: ["Ann"])],
    props: [
        Prop(name: "lamp", stage: "hall"),
        Prop(name: "key", carrier: "Ann"),
        Prop(name: "will", stage: "hall", visible: false, unknown_to: ["Ann"]),
    ],
    habits: [
        Habit(role: Role(name: "haunt", assume_if: "me == Ghost", options: [Option(verb: "brood")])),
        Habit(role: Role(name: "live", assume_if: "me == Ann", options: [
            Option(verb: "greet", words: {"object": Choose(among: "[Ben, Cy, Ghost]")}),
            Option(verb: "find", words: {"item": Is("will")}),
            Option(verb: "praise", words: {"object": Choose(among: "[Ben, Cy]")}),
            Option(verb: "depart for", words: {"to": Is("study")}),
        ])),
    ],
    verbs: [
        Verb(name: "greet", sockets: [Actor("object")], audience: "face to face", waits: Forever,
             text: "{subject} [greets|hails|salutes] {object}."),
        Verb(name: "find", sockets: [Prop("item")], text: "{subject} finds {item}.", consequences: ["end(\"an heiress\")"]),
        Verb(name: "praise", sockets: [Actor("object"), Quantifier("much")], text: "{subject} praises {object}."),
        Verb(name: "brood", audience: "in thought", text: "The Ghost broods."),
        Verb(name: "depart for", sockets: [Stage("to")], travel: Departs, takes: 0),
        Verb(name: "arrive at", sockets: [Stage("to")], travel: Arrives, takes: 0),
    ],
)"#;

fn house() -> World {
    ron(HOUSE)
}

fn begin(world: World) -> Playthrough {
    let version = fingerprint(&world);
    Playthrough::new(Program::new(world), version, 3)
}

fn resume(world: World, save: &Save) -> Result<Playthrough, SaveError> {
    let version = fingerprint(&world);
    Playthrough::resume(Program::new(world), version, save)
}

fn menu(game: &Playthrough) -> Vec<String> {
    let entries = game.view().menu.unwrap().entries;
    entries.iter().map(|it| format!("{}{}", it.text, if it.has_more { " >" } else { "" })).collect()
}

fn pick(game: &mut Playthrough, entry: &str) {
    let position = menu(game).iter().position(|it| it == entry);
    game.act(Action::Pick(position.unwrap_or_else(|| panic!("{entry} in {:?}", menu(game)))));
}

#[test]
fn nothing_is_shown_that_she_does_not_know() {
    let mut game = begin(house());
    for entry in ["Greet Ben", "Wait", "Greet Cy", "Depart for the study"] {
        pick(&mut game, entry);
        let shown = json!([game.cover(), game.view()]).to_string();
        for secret in ["Ghost", "Understudy", "crypt", "the will", "The will", "Mad", "private"] {
            assert!(!shown.contains(secret), "{secret} in {shown}");
        }
    }
}

#[test]
fn the_scene_has_her_own_impressions() {
    let scene = begin(house()).view().scene.unwrap();
    let [ben] = &scene.people[..] else { panic!("{scene:?}") };
    assert_eq!(scene.place.name, "The hall");
    assert_eq!([&ben.name, ben.description.as_str()], ["Ben", "A tall man."]);
    let impressions: Vec<_> = ben.impressions.iter().map(|it| (&*it.high, it.tenths)).collect();
    assert_eq!(impressions, [("Honest", 5)]);
    let things: Vec<_> = scene.things.iter().map(|it| (&*it.heading, &*it.cards[0].name)).collect();
    assert_eq!(things, [("Things here", "The lamp"), ("You carry", "The key")]);
}

#[test]
fn few_choices_are_spelt_out_and_many_are_built_word_by_word() {
    let mut game = begin(house());
    let first = menu(&game);
    let entries = "Greet Ben, Greet Cy, Find something, Praise Ben >, Praise Cy >, Depart for the study, Wait";
    assert_eq!(first.join(", "), entries);
    pick(&mut game, "Praise Cy >");
    assert_eq!(menu(&game)[..2], ["Praise Cy (barely)", "Praise Cy (a little)"]);
    game.act(Action::Back);
    assert_eq!(menu(&game), first);
    pick(&mut game, "Praise Ben >");
    pick(&mut game, "Praise Ben (very)");
    assert_eq!(game.save().choices[0].words, ["Ben", "very"]);
    game.act(Action::Pick(99));
    assert_eq!(game.view().turn, 1);
}

#[test]
fn a_waiting_plan_says_so_but_not_where_others_are() {
    let mut game = begin(house());
    pick(&mut game, "Greet Cy");
    let reminders = game.view().menu.unwrap().reminders;
    assert_eq!(reminders, ["Still to do: Greet Cy."]);
    assert_eq!(last_read(&game), "Greet Cy? That will have to wait.");
    pick(&mut game, "Depart for the study");
    let last = game.view().story.pop().unwrap();
    assert_eq!(last.heading.as_deref(), Some("The study"));
    assert!(last.prose.as_str().starts_with("You arrive at the study. You "), "{last:?}");
}

#[test]
fn an_ending_has_its_name_and_can_be_undone_if_the_author_allows() {
    for undo in [true, false] {
        let mut world = house();
        world.presentation.undo = undo;
        let mut game = begin(world);
        pick(&mut game, "Greet Ben");
        let before = game.view();
        pick(&mut game, "Find something");
        let end = game.view();
        assert_eq!(end.ending.as_ref().unwrap().name.as_deref(), Some("An heiress"));
        assert_eq!((end.menu.is_none(), end.can_undo), (true, undo));
        game.act(Action::Undo);
        assert_eq!(game.view(), if undo { before } else { end });
    }
}

#[test]
fn a_save_resumes_in_the_world_and_its_exports() {
    let mut game = begin(house());
    (0..5).for_each(|_| pick(&mut game, "Greet Ben"));
    let save = Save::from_json(game.save().to_json().as_bytes()).unwrap();
    let released = Release::new(&house(), &Assets::default()).world;
    assert_eq!(resume(released, &save).unwrap().view(), game.view());
}

#[test]
fn with_nobody_to_play_she_reads_everything() {
    let mut world = World { protagonist: None, ..house() };
    world.settings.event_limit = 6;
    let view = begin(world).view();
    assert!(view.ending.is_some() && view.scene.is_none());
    assert!(view.story.iter().any(|block| block.prose.as_str().contains("The Ghost broods.")));
}

#[test]
fn labels_can_be_reworded() {
    let mut world = house();
    let labels = [("by", "von {}"), ("wait", "Warten")];
    world.presentation.labels = labels.map(|(key, it)| (key.into(), it.into())).into();
    let game = begin(world);
    assert_eq!(game.cover().byline.as_deref(), Some("von A. Writer"));
    assert_eq!(menu(&game).last().unwrap(), "Warten");
}

#[test]
fn what_she_only_glimpses_is_not_described() {
    let shop = file::from_ron(include_str!("../../../tests/worlds/perception/dirty-window.ron"));
    let scene = begin(World { protagonist: Some("Ann".into()), ..shop.unwrap() }).view().scene;
    let cards = scene.unwrap().things.remove(0).cards;
    let seen =
        |name: &str| cards.iter().find(|it| it.name == name).map(|it| it.description.as_str());
    assert_eq!(seen("The statue"), Some("A bronze horseman."));
    assert_eq!(seen("The candle"), Some("A smudge of light."));
    assert!(!seen("The book").unwrap().contains("Bible"));
    assert_eq!(seen("The clasp"), None);
}

proptest! {
    #![proptest_config(seeded(7, 12))]

    #[test]
    fn any_play_only_adds_to_the_story_and_resumes_as_it_stood(
        seed: u32,
        picks in prop::collection::vec(0..100_usize, 0..40),
    ) {
        let program = Program::new(ron(include_str!("../../../samples/the-letter.ron")));
        let mut game = Playthrough::new(program.clone(), String::new(), seed);
        for pick in picks {
            let View { story, menu: Some(menu), .. } = game.view() else { break };
            game.act(Action::Pick(pick % menu.entries.len()));
            prop_assert!(game.view().story.starts_with(&story));
        }
        let resumed = Playthrough::resume(program, String::new(), &game.save()).unwrap();
        prop_assert_eq!(resumed.view().story, game.view().story);
    }
}

fn last_read(game: &Playthrough) -> String {
    game.view().story.pop().unwrap().prose.to_string()
}

fn house_with(edits: &[(&str, &str)]) -> Playthrough {
    let edit = |text: String, &(old, new): &(&str, &str)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    };
    begin(ron(&edits.iter().fold(HOUSE.into(), edit)))
}

#[test]
fn a_dropped_plan_and_a_silent_turn_are_answered() {
    let mut game = house_with(&[("waits: Forever,", r#"abort_if: "true","#)]);
    pick(&mut game, "Greet Ben");
    assert_eq!(last_read(&game), "Greet Ben? Nothing comes of it.");
    pick(&mut game, "Wait");
    assert_eq!(game.view().story.last().unwrap().turn, 2);
}

#[test]
fn a_prop_that_is_carried_or_hidden_is_unknown_until_she_comes_upon_it() {
    let props = r#"props: [
        Prop(name: "dagger", carrier: "Ben"), Prop(name: "ring", stage: "hall", visible: false),
        Prop(name: "coin", carrier: "Cy"), Prop(name: "map", carrier: "Cy"),"#;
    let revealing = r#"text: "{subject} glimpses the dagger.", menu_text: "Ask {object} for the dagger",
        consequences: ["set(ring.visible, true)", "set(knows(Ann, map), true)"]"#;
    let greeting = r#"text: "{subject} [greets|hails|salutes] {object}.""#;
    let mut game = house_with(&[("props: [", props), (greeting, revealing)]);
    let known = |game: &Playthrough| {
        let shown = serde_json::to_string(&game.view()).unwrap();
        ["dagger", "ring", "coin", "map"].map(|name| shown.contains(&format!("he {name}")))
    };
    assert_eq!(known(&game), [false; 4]);
    pick(&mut game, "Ask Ben for something");
    pick(&mut game, "Depart for the study");
    assert_eq!(known(&game), [true, true, false, true]);
    let world = World::clone(game.story().program().world());
    assert_eq!(resume(world, &game.save()).unwrap().view(), game.view());
}

#[test]
fn a_long_menu_gives_the_word_that_differs() {
    let crowd: String =
        (1..=9).map(|n| format!(r#"Actor(name: "Guest{n}", stage: "hall"),"#)).collect();
    let mut game = house_with(&[
        (r#"Actor(name: "Cy","#, &format!(r#"{crowd} Actor(name: "Cy","#)),
        (r#"Choose(among: "[Ben, Cy, Ghost]")"#, "Choose()"),
    ]);
    assert!(game.view().menu.unwrap().entries.iter().all(|entry| entry.word.is_none()));
    pick(&mut game, "Greet someone >");
    let entries = game.view().menu.unwrap().entries;
    assert_eq!(entries[1].word.as_deref(), Some("Guest1"));
    assert_eq!(entries[1].text.as_str(), "Greet Guest1");
}

#[test]
fn a_world_in_another_language_is_given_no_english() {
    let mut game = house_with(&[
        (
            "traits: [Trait",
            r#"presentation: Presentation(english: false, language: "br",
            labels: {"somewhere": "ailleurs", "intention": "À faire : {}."}), traits: [Trait"#,
        ),
        (
            "waits: Forever,",
            r#"waits: Forever, menu_text: "Saluer {object: them}, {Understudy.stage}","#,
        ),
    ]);
    pick(&mut game, "Saluer Cy, ailleurs");
    assert_eq!(last_read(&game), "À faire : Saluer Cy, ailleurs.");
}

#[test]
fn each_translation_of_a_label_keeps_its_placeholders() {
    for language in ["de", "es", "fr", "it", "nl", "pt-BR"] {
        let presentation =
            Presentation { english: false, language: language.into(), ..Default::default() };
        assert_eq!(Vec::from_iter(presentation.untranslated_labels()), [], "{language}");
        for &label in Label::ALL {
            let marks = |text: &str| ["{}", "{time}"].map(|mark| text.matches(mark).count());
            assert_eq!(marks(presentation.label(label)), marks(label.english()), "{label:?}");
        }
    }
}

#[test]
fn a_long_menu_of_amounts_has_the_words_of_the_sentence() {
    let amounts =
        (-4..=4).map(|at| format!(r#"Quantifier(name: "q{at}", value: {})"#, at as f32 / 4.5));
    let amounts = format!("quantifiers: [{}], traits: [Trait", Vec::from_iter(amounts).join(","));
    let text = "praises {object} {much: a|b|c|d|not much|f|g|h|warmly} today.";
    let mut game = house_with(&[("traits: [Trait", &amounts), ("praises {object}.", text)]);
    pick(&mut game, "Praise Ben … today >");
    let words = game.view().menu.unwrap().entries.into_iter().filter_map(|entry| entry.word);
    assert_eq!(Vec::from_iter(words).join("/"), "a/b/c/d/not much/f/g/h/warmly");
}

#[test]
fn sentences_that_tell_of_events_keep_to_a_menu_of_their_own() {
    let mut game = house_with(&[
        (r#"Option(verb: "find", words: {"item": Is("will")}),"#, ""),
        (
            r#"Option(verb: "praise", words: {"object": Choose(among: "[Ben, Cy]")}),"#,
            r#"Option(verb: "praise", words: {"object": Is("Ben"), "much": Choose(acceptable: "candidate.verb == greet")}),"#,
        ),
        (
            r#"Quantifier("much")], text: "{subject} praises {object}.""#,
            r#"Event("much")], menu_text: "Remind {object} of minute {much.minute}""#,
        ),
    ]);
    let reminders =
        |game: &Playthrough| menu(game).iter().filter(|it| it.starts_with("Remind")).count();
    for expected in [1, 2, 3, 1] {
        pick(&mut game, "Greet Ben");
        assert_eq!(reminders(&game), expected, "{:?}", menu(&game));
    }
    let position = menu(&game).iter().position(|it| it.starts_with("Remind")).unwrap();
    game.act(Action::Pick(position));
    let entries = game.view().menu.unwrap().entries;
    assert!(entries.len() == 4 && entries.iter().all(|it| it.word.is_some()));
}

#[test]
fn a_verb_that_has_had_a_submenu_keeps_it_when_the_menu_has_room_again() {
    let crowd: String =
        (1..=9).map(|n| format!(r#"Actor(name: "Guest{n}", stage: "hall"),"#)).collect();
    let mut game = house_with(&[
        (r#"Actor(name: "Cy","#, &format!(r#"{crowd} Actor(name: "Cy","#)),
        (r#""[Ben, Cy, Ghost]""#, r#""if now == 1 then cast else [Ben, Cy]""#),
    ]);
    let greetings = |game: &Playthrough| {
        Vec::from_iter(menu(game).into_iter().filter(|it| it.starts_with("Greet"))).join(", ")
    };
    assert_eq!(greetings(&game), "Greet Ben, Greet Cy");
    pick(&mut game, "Greet Ben");
    ["Greet someone >", "Greet Ben"].into_iter().for_each(|entry| pick(&mut game, entry));
    let mut game = resume(World::clone(game.story().program().world()), &game.save()).unwrap();
    assert_eq!(greetings(&game), "Greet someone >");
    pick(&mut game, "Greet someone >");
    assert_eq!(greetings(&game), "Greet Ben, Greet Cy");
}

#[test]
fn a_menu_hides_a_secret_prop_wherever_its_name_stands_and_changes_nothing_else() {
    let text = r#"menu_text: "The will? Ask for the willow, *the will* and *more*", text: "{subject} finds"#;
    let game = house_with(&[(r#"text: "{subject} finds"#, text)]);
    let entry = game.view().menu.unwrap().entries.remove(2).text;
    assert_eq!(entry.as_str(), "Something? Ask for the willow, something and more");
    let stressed = entry.paragraphs().remove(0).into_iter().filter(|run| run.style.emphasis);
    assert_eq!(Vec::from_iter(stressed.map(|run| run.text.trim())), ["something", "more"]);
}

#[test]
fn a_name_that_begins_with_a_secret_props_neither_is_hidden_nor_gives_it_away() {
    let props = r#"props: [Prop(name: "lamp oil", stage: "hall"),"#;
    let mut game = house_with(&[
        ("props: [", props),
        (r#""lamp", stage: "hall""#, r#""lamp", carrier: "Cy""#),
        ("[greets|hails|salutes] {object}.", "offers {object} the lamp oil."),
    ]);
    pick(&mut game, "Offer Ben the lamp oil");
    let cards = game.view().journal.pop().unwrap().cards;
    assert_eq!(Vec::from_iter(cards.iter().map(|it| &*it.name)), ["The lamp oil", "The key"]);
}

#[test]
fn she_can_read_of_a_prop_that_is_out_of_play() {
    let mut game = house_with(&[
        ("props: [", r#"props: [Prop(name: "deed", in_play: false),"#),
        ("[greets|hails|salutes] {object}.", "asks {object} for the deed."),
    ]);
    pick(&mut game, "Ask Ben for something");
    assert_eq!(menu(&game)[0], "Ask Ben for the deed");
}

#[test]
fn a_conversations_choice_does_not_name_a_secret_prop() {
    let talk = r#"waits: Forever, conversation: "* [Ask about the will] No.","#;
    let mut game = house_with(&[("waits: Forever,", talk)]);
    pick(&mut game, "Greet Ben");
    assert_eq!(menu(&game), ["Ask about something"]);
}
