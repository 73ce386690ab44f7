//! Writing a conversation: the keys, completion, trials, renaming, explanations, and voices.

use std::ops::Range;

use greenroom_authoring::conversation::{
    PageLine, Picked, Trial, TrialEntry, add_line_below, complete, enter, likely_pair, nest,
};
use greenroom_authoring::explanation::ExplanationBuilder;
use greenroom_authoring::manuscript::{read_corrections, write_texts};
use greenroom_authoring::rehearsal::{Bookmark, Rehearsal, StopReason};
use greenroom_authoring::scenes;
use greenroom_authoring::script_forms::Form;
use greenroom_authoring::verb_graph::VerbGraph;
use greenroom_engine::weave::ScriptKind;

use crate::prelude::*;

const TALK: VerbId = VerbId::new(0);

/// Types keys: ⏎ is Enter, ⇥ is Tab and ⇤ is Shift+Tab.
fn press(page: &mut String, mut selection: Range<usize>, keys: &str) -> Range<usize> {
    for key in keys.chars() {
        selection = match key {
            '⏎' => enter(page, selection),
            '⇥' | '⇤' => nest(page, selection, key == '⇥'),
            _ => {
                page.replace_range(selection.clone(), &key.to_string());
                selection.start + key.len_utf8()..selection.start + key.len_utf8()
            }
        };
    }
    selection
}

#[test]
fn enter_and_tab_write_a_weave_with_no_marks_typed() {
    let mut page = String::new();
    press(
        &mut page,
        0..0,
        "Hello.⏎⇥Tea?⏎Stewed.⏎⇥Drink⏎Ugh.⏎⏎Refuse⏎⇤Well.⏎⏎Cake?⏎Dry.⏎⏎⏎Goodbye.⏎Fin",
    );
    expect![[r#"
        Hello.
        * Tea?
          Stewed.
          * * Drink
              Ugh.
          * * Refuse
          - - Well.
        * Cake?
          Dry.
        - Goodbye.
        Fin"#]]
    .assert_eq(&page);
}

#[test]
fn tab_moves_the_selected_choices_with_the_lines_under_them() {
    let mut page = String::from("* One\n* Two\n  Reply\n+ (x) Three\n  More\n* Four");
    let selection = press(&mut page, 8..25, "⇥");
    assert_eq!(page, "* One\n  * * Two\n      Reply\n  + + (x) Three\n      More\n* Four");
    press(&mut page, selection, "⇤");
    assert_eq!(page, "* One\n* Two\n  Reply\n+ (x) Three\n  More\n* Four");
}

#[test]
fn an_effect_that_is_added_to_a_line_comes_before_its_jump() {
    let mut page = String::from("* Go -> top # x\n* Stay");
    let line = PageLine::at(&page, 0);
    let end = add_line_below(&mut page, &line, "~ ");
    assert_eq!((&page[..end], &page[end..]), ("* Go # x\n  ~ ", "\n  -> top\n* Stay"));
}

#[test]
fn labels_sockets_and_names_are_completed_but_prose_is_not() {
    let first = |typed: &str| {
        let page = format!("- (topics)\n{typed}");
        let found = complete(&compile(tearoom(&page)), ItemKind::Verb.at(0), &page, page.len())?;
        Some(format!("{}|{}", &page[found.span.range()], found.suggestions[0].text))
    };
    let typed =
        ["Go -> to", "* {not topi", "Says {obj", "~ inte", "~ raise(object.Tim", "The teap"];
    expect![[r#"[Some("to|topics"), Some("topi|topics"), Some("obj|object"), Some("inte|intend()"), Some("Tim|Timid_Bold"), None]"#]].assert_eq(&format!("{:?}", typed.map(first)));
}

fn read(trial: &Trial) -> String {
    let entries = trial.entries.iter().map(|entry| match entry {
        TrialEntry::Paragraph(prose, _) => prose.to_string(),
        TrialEntry::Chosen(text) => format!("[{text}]"),
    });
    let menu = trial.menu.iter().map(|(_, text)| format!("<{text}>"));
    entries.chain(menu).collect::<Vec<_>>().join(" ")
}

/// Tries the tearoom's conversation with its usual pair, and makes no choice.
fn try_out(program: &Arc<Program>) -> Trial {
    Trial::play(program, TALK, likely_pair(program, TALK), &[])
}

#[test]
fn a_trial_replays_its_choices_through_edits_with_any_two_of_the_cast() {
    let play = |page: &str, picks: &[Picked]| {
        let program = compile(tearoom(page));
        // Dov starts in the yard.
        let dov = program.start().cast().last().unwrap();
        Trial::play(&program, TALK, [likely_pair(&program, TALK)[1], dov], picks)
    };
    let trial = play("* [A] a\n* [B] b\n  @ object\n  * * C", &[]);
    let picks = [Picked::new(&trial.program, trial.menu[1].0, (1, 2))];
    let inserted = play("* New\n* [A] a\n* [B] b\n  @ object\n  * * C", &picks);
    assert_eq!(read(&inserted), "You sit down by Dov. [B] b <C>");
    assert_eq!(read(&play("* [A] a\n* [Be] b", &picks)), "You sit down by Dov. [Be] b");
    assert_eq!(read(&play("* [A] a", &picks)), "You sit down by Dov. <A>");
}

#[test]
fn a_rename_reaches_into_the_page_and_the_scenes_that_choose_from_it() {
    let page = "Cal is here. // Cal\n* {Cal.conscious} Ask {Cal}[ now, as Cal] # Cal\n  ~ intend(Cal, cough)\n  ? object.Timid_Bold\n- (Kit) {if Kit: {Cal}}\n@ Cal";
    let mut world = tearoom(page);
    let mut scene = Scene::default();
    let line = Some("Ask {Cal} now, as Cal".into());
    scene.scenario.choices =
        vec![NamedChoice { verb: Some("sit down by".into()), line, ..Default::default() }];
    world.scenes.push(scene.into());
    Arc::make_mut(&mut world.verbs[0]).voices.insert("Cal".into(), "{Cal} sits.".into());
    Arc::make_mut(&mut world.actors[0]).texts.insert("Greeting".into(), "Hi, {Cal}".into());

    let world = edit::rename(&stories::program(world), ItemKind::Actor.at(2), "Kit").unwrap();
    let world = edit::rename_in_prose(&stories::program(world), "Cal", "Kit");
    let world =
        edit::rename_socket(&stories::program(world), ItemKind::Verb.at(0), 0, "host").unwrap();
    let world = edit::rename(&stories::program(world), ItemKind::Verb.at(1), "hack away").unwrap();
    expect![[r#"
        Kit is here. // Cal
        * {`Kit`.conscious} Ask {`Kit`}[ now, as Kit] # Cal
          ~ intend(`Kit`, `hack away`)
          ? host.Timid_Bold
        - (Kit) {if Kit: {`Kit`}}
        @ `Kit`"#]]
    .assert_eq(&world.verbs[0].conversation);
    assert_eq!(world.verbs[0].voices["Kit"], "{Kit} sits.");
    assert_eq!(world.actors[0].texts["Greeting"], "Hi, {Kit}");
    let choice = world.scenes[0].scenario.choices[0].clone();
    assert!(choice.resolve(&stories::program(world)).is_some(), "{choice:?}");
}

#[test]
fn a_rename_leaves_a_verbatim_text_alone() {
    let mut world = stories::world("tearoom");
    Arc::make_mut(&mut world.traits[1]).verbatim = true;
    Arc::make_mut(&mut world.actors[0]).texts.insert("Greeting".into(), "Hi, {Cal}".into());
    let world = edit::rename(&stories::program(world), ItemKind::Actor.at(2), "Kit").unwrap();
    assert_eq!(world.actors[0].texts["Greeting"], "Hi, {Cal}");
}

#[test]
fn rehearsal_says_why_each_choice_was_or_was_not_made() {
    let page = "Well?\n* {cups > 0} {now > 5} Pour.\n* {cups == 0} {object.Timid_Bold < 0} Sip.\n* Leave.\n  ? 0.4\n  ~ intend(me, `storm out`, yard)\n- + More.";
    let mut world = tearoom(page);
    world.protagonist = None;
    let mut story = Story::new(compile(world), Luck::Seed(0), Detail::Explained);
    let (mut builder, mut text) = (ExplanationBuilder::default(), String::new());
    while story.history().len() < 6 {
        let step = story.step();
        builder.read(&mut story, 0);
        if let Step::Reacted(_) | Step::Over = step {
            let explanation = std::mem::take(&mut builder).finish(&story);
            let lines = explanation.meanwhile.iter().chain([&explanation.why]);
            let lines = lines.chain(&explanation.consequences);
            text.extend(lines.filter(|it| !it.is_empty()).map(|it| format!("{it}\n")));
        }
        if step == Step::Over {
            break;
        }
    }
    expect![[r#"
        Ada chose it by the Habit visit
        These lines open the conversation of Event 1 (Ada sits down by Bea)
        the choice “Pour.” is not open: cups is 0, not above 0
        the choice “Sip.” is not open: Bea's Timid_Bold is 0.5, not below 0
        the choice “Leave.” has an Inclination of 0.4
        “Leave.” was chosen in the conversation of Event 1 (Ada sits down by Bea)
        “Ada storms out” is intended
        An effect gave this Plan to Ada, in Event 3 (Ada sits down by Bea: “Leave.”)
        Ada is on the way until minute 2
        the conversation of Event 1 (Ada sits down by Bea) is cut short: its audience is no longer met
        Ada was on the way, since Event 4 (Ada storms out)
    "#]].assert_eq(&text);
}

#[test]
fn the_survey_counts_each_choice_and_the_verb_once() {
    let program = compile(tearoom("Well?\n* A\n* B\n  ~ intend(Cal, cough)\n* {cups > 0} C"));
    let survey = survey_of(&program, 40);
    assert_eq!(survey.verbs[TALK].performed.times, 40);
    let stories = |line| survey.choices.get(&line).map_or(0, |tally| tally.stories);
    let [a, b, c] = program.choices_of(TALK).map(stories).collect::<Vec<_>>()[..] else { panic!() };
    assert!(a > 0 && b > 0 && (a + b, c) == (40, 0));
    assert_eq!(VerbGraph::of(&program).depth(VerbId::new(1)), Some(2));
}

#[test]
fn a_chain_on_the_subject_becomes_voices_that_read_the_same() {
    let mut world = tearoom("");
    let text = "{subject} yawns {if subject == Cal: loudly}. {if subject == Bea: “Night[!|.]”|{if subject in [Cal, Dov]: “Bed.”|{if now > 0: “Late.”|“Good night.”}}}";
    Arc::make_mut(&mut world.verbs[1]).text = text.into();
    let program = Program::new(world);
    let verb = edit::with_voices_from_text(&program, &program.world().verbs[1]).unwrap();
    expect![[r#"
        {subject} yawns. {if now > 0: “Late.”|“Good night.”}
        {
            "Cal": "{subject} yawns loudly. “Bed.”",
            "Bea": "{subject} yawns. “Night[!|.]”",
            "Dov": "{subject} yawns. “Bed.”",
        }"#]]
    .assert_eq(&format!("{}\n{:#?}", verb.text, verb.voices));
    assert_eq!(edit::with_voices_from_text(&program, &verb), None);
}

proptest! {
    #![proptest_config(seeded(18, 256))]

    #[test]
    fn the_keys_never_lose_a_word(page in "([-*+ ]{0,4}[éa(){}]{0,3}\n){0,6}", keys in "[⏎⇥⇤]{1,6}", at in 0..60_usize) {
        let (mut edited, at) = (page.clone(), page.floor_char_boundary(at));
        let selection = press(&mut edited, at..at, &keys);
        prop_assert!(edited.get(selection).is_some());
        let words = |page: &str| page.replace(['-', '*', '+', ' ', '\n'], "");
        prop_assert_eq!(words(&edited), words(&page));
    }
}

#[test]
fn labels_sockets_and_intentions_read_as_forms() {
    let program = compile(tearoom("- (top) Hello."));
    let read = |(kind, script)| {
        let place = ItemKind::Verb.at(0).field(Field::in_conversation(kind, 0));
        Form::read(&program, place, script).summary().to_string()
    };
    let scripts = [
        (ScriptKind::Condition, "not top and subject == object"),
        (ScriptKind::Effect, "intend(me, `arrive at`, yard, tearoom)"),
        (ScriptKind::Effect, "intend(object, cough)"),
    ];
    expect![[r#"
        they have not reached “top” and the Subject is the object
        I intend to arrive at yard, origin: tearoom
        the object intends to cough"#]]
    .assert_eq(&scripts.map(read).join("\n"));
}

#[test]
fn luck_breaks_the_casts_ties_afresh_in_each_story_of_a_survey() {
    let world = World { protagonist: None, ..tearoom("@ object\n* Heads\n* Tails") };
    assert_eq!(survey_of(&compile(world), 20).choices.len(), 2);
}

#[test]
fn a_conversation_can_be_tried_in_a_world_with_senses() {
    let mut world = tearoom("The kettle sings.\n* Pour.\n");
    Arc::make_mut(&mut world.verbs[0]).audience = "anywhere".into();
    Arc::make_mut(&mut world.stages[0]).inner = true;
    assert_contains(&read(&try_out(&Program::new(world))), "The kettle sings.");
}

#[test]
fn a_blank_page_can_be_tried() {
    assert!(try_out(&Program::new(tearoom(" \n"))).menu.is_empty());
}

#[test]
fn a_trial_comes_after_the_backstory() {
    let mut world = tearoom("* {has_done(Cal, cough) and now == 0} Ask after his cough.");
    let past = r#"World(settings: Settings(starts_at: "12:00"), timetable: [
        Appointment(who: "Cal", at: "11:00", day: 0, stage: "tearoom", verb: "cough")])"#;
    let past = ron(past);
    (world.settings.starts_at, world.timetable) = (past.settings.starts_at, past.timetable);
    let trial = try_out(&program(world));
    assert_eq!(read(&trial), "You sit down by Bea. <Ask after his cough.>");
}

#[test]
fn a_scene_notices_when_the_cast_make_another_choice() {
    let talk = |lean: f32| {
        let mut world = tearoom(&format!("@ object\n* Agree.\n* Refuse.\n  ? {lean}"));
        world.protagonist = None;
        compile(world)
    };
    let (program, mut scene) = (talk(0.5), Scene { ends: true, ..Scene::default() });
    scene = scenes::replay(&scene, &program).run;
    assert_eq!(scenes::replay(&scene, &program).departure, None);
    let found = scenes::replay(&scene, &talk(-0.5)).departure.unwrap().found;
    assert_eq!(found, "Ada: sit down by (Bea): Agree.");
}

#[test]
fn a_trial_comes_after_the_deeds_that_open_the_story() {
    let mut world = tearoom("* {cups > 0} Pour\n* Leave");
    Arc::make_mut(&mut world.verbs[1]).consequences = vec!["raise(cups, 1)".into()];
    let (who, at, verb) = ("Cal".into(), "00:00".into(), Some("cough".into()));
    world.timetable.push(Appointment { who, at, verb, ..Appointment::default() }.into());
    let trial = try_out(&compile(world));
    assert_eq!((trial.menu.len(), trial.closed.len()), (2, 0));
}

#[test]
fn a_rehearsal_keeps_a_choice_that_is_reworded_but_not_one_that_is_deleted() {
    let is_refused_after = |edited: &str| {
        let line = NamedChoice { line: Some("Tea?".into()), ..deed("sit down by", &[]) };
        let choices = vec![line];
        let (program, scenario) =
            (compile(tearoom("* Cake?\n* Tea?")), Scenario { choices, ..Scenario::default() });
        let mut rehearsal = Rehearsal::new(program, scenario, Bookmark::End, Bookmark::End);
        rehearsal.work(|| true);
        assert_ne!(rehearsal.snapshot().recording.halt(), Some(StopReason::Refused));
        rehearsal.edit(compile(tearoom(edited)), false);
        rehearsal.work(|| true);
        rehearsal.snapshot().recording.halt() == Some(StopReason::Refused)
    };
    let edits = ["* Cake?\n* More tea?", "* Tea?\n* Cake?", "* Cake?", "* Buns?\n* Cake?"];
    assert_eq!(edits.map(is_refused_after), [false, false, true, true]);
}

#[test]
fn a_choice_that_begins_with_a_name_is_sent_out_with_it() {
    let (program, folder) = (compile(tearoom("* {cups == 0} {Cal} is late.")), tempdir().unwrap());
    let path = folder.path().join("proofs.csv");
    write_texts(&program, &path).unwrap();
    let table = fs::read_to_string(&path).unwrap();
    fs::write(&path, table.replace("\"{Cal} is late.\"", "\"Is {Cal} late?\"")).unwrap();
    let mut world = World::clone(program.world());
    read_corrections(&program, &path).unwrap().apply(&mut world);
    assert_eq!(world.verbs[0].conversation, "* {cups == 0} Is {Cal} late?");
}

#[test]
fn a_rehearsal_marks_another_choice_in_the_same_place_but_not_a_rewording() {
    let differs_after = |edited: &str| {
        let talk = |page: &str| compile(World { protagonist: None, ..tearoom(page) });
        let program = talk("@ object\n* Agree.\n  ? 0.5\n* Refuse.");
        let mut rehearsal =
            Rehearsal::new(program, Scenario::default(), Bookmark::End, Bookmark::End);
        rehearsal.work(|| true);
        rehearsal.edit(talk(edited), false);
        rehearsal.work(|| true);
        rehearsal.snapshot().difference.is_some()
    };
    let edits = ["@ object\n* Nod.\n  ? 0.5\n* Refuse.", "@ object\n* Refuse.\n  ? 0.5\n* Agree."];
    assert_eq!(edits.map(differs_after), [false, true]);
}

#[test]
fn a_verb_that_an_effect_only_asks_about_is_not_led_to() {
    let page = "Well?\n~ [intend(Cal, cough), if happened(`storm out`) then raise(cups, 1)]";
    let graph = VerbGraph::of(&compile(tearoom(page)));
    assert_eq!([1, 2].map(|verb| graph.depth(VerbId::new(verb))), [Some(2), None]);
}
