//! Lies and belief in the forms, in rehearsal and in the survey, and the pack that is made of them.

use greenroom_authoring::edit::Pack;
use greenroom_authoring::scenes;
use greenroom_authoring::script_forms::{Coverage, Form, FormPiece};

use egui_kittest::kittest::NodeT;

use crate::prelude::*;

/// Cleo slanders Ada to Dov, who passes it on to Ada.
const SLANDER: &str = r#"World(
    format: 2,
    settings: Settings(starts_at: "09:00", timeout: 5),
    stages: [Stage(name: "hall")],
    actors: [
        Actor(name: "Ada", pronouns: She, stage: "hall"), Actor(name: "Bram", pronouns: He),
        Actor(name: "Cleo", pronouns: She, stage: "hall"), Actor(name: "Dov", pronouns: He, stage: "hall"),
    ],
    habits: [Habit(once: true, role: Role(name: "slander", assume_if: "me == Cleo", options: [
        Option(verb: "confide in", words: {"object": Is("Dov"), "news": Is("claim(Ada, rob, Bram)")}),
    ]))],
    verbs: [
        Verb(name: "rob", sockets: [Actor("object")], roles: [Role(name: "shocked", open_to: Told, options: [
            Option(verb: "confide in", words: {"object": Is("this.subject"), "news": Is("this")}),
        ])]),
        Verb(name: "confide in", sockets: [Actor("object"), Event("news")], audience: "in a whisper",
            text: "{subject} tells {object} that {news}.", roles: [Role(name: "listener")],
            consequences: ["tell(this.subject, this.object, this.news)"]),
    ],
)"#;

fn slander() -> World {
    ron(SLANDER)
}

fn feeling(script: &str) -> Form {
    let place = ItemKind::Verb.at(1).field(Role::feels.at(0)).in_role(0);
    Form::read(&compile(slander()), place, script)
}

#[test]
fn a_telling_reads_as_a_sentence() {
    let cases = [
        (
            "tell(me, this.object, was_at(me, hall, now))",
            "I tell the object that I was in hall at the present minute",
        ),
        ("tell(me, this.object, claim(Ada, rob, Bram))", "I tell the object that Ada robbed Bram"),
        (
            "tell_all(me, placed(claim(me, rob, none), hall, 3))",
            "I tell everyone there that I robbed someone in hall at 3",
        ),
        (
            r#"tell(me, Ada, was_at(me, hall, time("00:00", 0)))"#,
            "I tell Ada that I was in hall at midnight in the backstory",
        ),
        (
            "tell(me, Ada, denial(claim(me, rob, Ada)))",
            "I tell Ada that it is not true that I robbed Ada",
        ),
        ("tell(me, Ada, this.news)", "I tell Ada of the news"),
    ];
    for (script, sentence) in cases {
        assert_eq!(feeling(script).summary(), sentence);
    }
    let condition = feeling("if not believes(me, this.news) then stop()").summary();
    assert_contains(&condition, "I do not believe the news");
}

#[test]
fn choosing_another_verb_refits_a_claims_words() {
    let form = feeling("tell(me, Dov, claim(Ada, rob, Bram))");
    let menu = form.lines[0].pieces.iter().find_map(|piece| match piece {
        FormPiece::Menu(menu) if menu.label == "robbed" => Some(menu),
        _ => None,
    });
    let other = form.offers(menu.unwrap()).find(|it| it.label == "confided in").unwrap();
    assert_eq!(form.choose(&other), "tell(me, Dov, claim(Ada, `confide in`, Bram, none))");
}

#[test]
fn a_telling_can_be_typed_into_a_menu_whole() {
    let form = feeling("");
    let Some(FormPiece::Menu(menu)) = form.lines[0].pieces.first() else { panic!() };
    for (typed, script) in [
        ("I tell Cleo that Ada robbed Bram", "tell(me, Cleo, claim(Ada, rob, Bram))"),
        ("I tell Ada that Ada confided in me", "tell(me, Ada, claim(Ada, `confide in`, me, none))"),
        ("I tell everyone that Ada robbed me", "tell_all(me, claim(Ada, rob, me))"),
        // With a start at nine, the nearer midnight is the last, and the nearer ten is the next.
        (
            "I tell the object that I was in the hall at midnight",
            r#"tell(me, this.object, was_at(me, hall, time("00:00", 0)))"#,
        ),
        (
            "I tell Ada that Dov was in hall at 10am",
            r#"tell(me, Ada, was_at(Dov, hall, time("10:00")))"#,
        ),
    ] {
        let offers = form.offers_for(menu, typed);
        assert_eq!(offers.first().map(|it| form.choose(it)).as_deref(), Some(script), "{typed}");
    }
}

#[test]
fn the_time_of_an_alibi_is_offered_on_either_side_of_the_start() {
    let form = feeling("tell(me, Ada, was_at(me, hall, now))");
    let Some(FormPiece::Menu(menu)) = form.lines[0].pieces.last() else { panic!() };
    let offers = form.offers_for(menu, "11.50 pm");
    let labels: Vec<_> = offers.iter().map(|it| &it.label).collect();
    assert_eq!(labels, ["11:50 pm in the backstory", "11:50 pm"]);
    assert_eq!(form.choose(&offers[0]), r#"tell(me, Ada, was_at(me, hall, time("23:50", -1)))"#);
}

#[test]
fn a_search_for_a_lie_or_a_secret_finds_the_tellings() {
    for word in ["lie", "tell", "secret", "believe"] {
        let mut window = Window::on(slander());
        window.go("confide in").click("Add Feeling").type_text(word);
        assert!(window.shows("I tell the object that I was in hall"), "{word}");
    }
}

#[test]
fn a_telling_that_no_role_would_hear_is_fixed_in_one_click() {
    let mut world = slander();
    Arc::make_mut(&mut world.verbs[0]).roles.clear();
    let mut window = Window::on(world);
    window.go("confide in");
    assert!(!window.shows("Give “rob” a Role"));
    window.go("slander");
    assert!(window.shows("“rob” has no Role for those who are told"));
    window.click("Give “rob” a Role for those told");
    assert_eq!(window.world().verbs[0].roles[0].open_to, Onlookers::Told);
    assert!(window.go("Problems").shows("No problems"));
}

#[test]
fn rehearsal_traces_a_lie_from_its_source() {
    let mut window = Window::on(slander());
    window.click("Event 2: Dov tells Ada that Ada robbed Bram.");
    let heard = "Ada hears that Ada robbed Bram (Cleo's lie, by way of Dov), and knows better";
    assert!(window.shows(heard));
    window.click("Trace");
    window.assert_shows(&[
        "Cleo made it up",
        "Dov was lied to at 9",
        "Ada was told it in good faith",
    ]);
    window.click("Dov, believes: Ada robbed Bram");
    window.assert_shows(&["Dov believes that Ada robbed Bram", "for: Cleo's word weighs 1"]);
    window.click("Bram, has not heard: Ada robbed Bram");
    assert!(window.shows("nobody has told him"));
}

#[test]
fn the_survey_counts_each_lie_told_believed_and_found_out() {
    let survey = survey_of(&compile(slander()), 3);
    let [(lie, tally)] = survey.commonest_lies()[..] else { panic!("{:?}", survey.lies) };
    let counts = [tally.told, tally.believed, tally.found_out].map(|it| it.stories);
    assert_eq!((lie, counts), ("Ada robbed Bram", [3, 3, 3]));
}

fn whodunit() -> World {
    with_the_pack(world("whodunit"))
}

fn with_the_pack(world: World) -> World {
    let pack = PACKS.iter().find(|pack| pack.name == "alibis").unwrap();
    Pack::new(&pack.world()).fit(&world).add().world
}

#[test]
fn the_pack_makes_a_mystery_of_a_backstory() {
    let program = compile(whodunit());
    assert_eq!(program.problems(), []);
    let Coverage { scripts, whole } = Coverage::of(&program);
    assert_eq!(whole, scripts, "every script shows as a form");
    let survey = survey_of(&program, 12);
    assert!(survey.failures.is_empty(), "{:?}", survey.failures);
    assert!(survey.lies.keys().any(|lie| lie.starts_with("Maud was in")), "{:?}", survey.lies);
}

/// Asks everyone where they were and whom they saw, and confronts the culprit whenever that is on offer.
fn solve(world: World, culprit: &str) -> Vec<Story> {
    let program = compile(world);
    let play = |seed| {
        let mut story = Story::new(program.clone(), Luck::Seed(seed), Detail::Narrated);
        while story.advance() == Step::Choice && story.facts().minute < 100 {
            let verb = |name| verb_named(&story, name);
            let has_cracked = story.history().of_verb(verb("break down")).next().is_some();
            let of_culprit =
                |name| story.sentences(verb(name)).find(|it| story.name(it.words[0]) == culprit);
            let first = |name| story.sentences(verb(name)).next();
            let questions = ["ask for an alibi", "ask for names", "have no alibi", "name nobody"];
            let choice = of_culprit(if has_cracked { "charge" } else { "confront" });
            let choice = choice.or_else(|| questions.into_iter().find_map(first));
            story.choose(&choice.unwrap_or_default()).unwrap();
        }
        assert_eq!(story.record().failures, []);
        assert_eq!(story.ending().map(|it| it.name()), Some("the truth comes out"), "seed {seed}");
        story
    };
    (0..4).map(play).collect()
}

#[test]
fn the_manuals_whodunit_can_be_solved() {
    solve(whodunit(), "Maud");
}

/// The culprit is asked last, when he has heard that nobody was on the porch.
#[test]
fn a_theft_is_the_crime_rather_than_a_kiss_and_can_be_solved() {
    let mut world = ron(THEFT);
    world.actors.swap(1, 3);
    world.settings.timeout = None;
    let more = ron(r#"World(
        actors: [Actor(name: "Pru", stage: "porch"), Actor(name: "Sam", stage: "porch")],
        verbs: [Verb(name: "kiss", sockets: [Actor("object")], audience: "face to face")],
        timetable: [Appointment(who: "Pru", at: "17:00", day: 0, stage: "chapel", verb: "kiss", words: {"object": Is("Sam")})],
    )"#);
    world.actors.extend(more.actors);
    world.verbs.extend(more.verbs);
    world.timetable.extend(more.timetable);
    for story in solve(with_the_pack(world), "Col") {
        let last = story.record().passages.last().unwrap().prose.as_str();
        assert!(last.contains("“I stole the tin.”"), "{last}");
    }
}

#[test]
fn the_journal_says_who_told_her_what_and_when() {
    let mut game = Playthrough::new(compile(whodunit()), String::new(), 0);
    pick_containing(&mut game, "alibi");
    pick_containing(&mut game, "Oswin");
    let accounts = game.view().accounts.unwrap();
    let told = accounts.entries.iter().find(|entry| entry.how == "Oswin told you").unwrap();
    assert_eq!(told.time, "8:00 am");
    assert_eq!(told.text.as_str(), "Oswin was in the kitchen at 11:00 pm.");
    assert_eq!(told.people, ["Oswin"]);
    assert!(accounts.entries[0].text.as_str().contains("someone poisoned Gerald"));
    let seen = &accounts.entries[1];
    assert_eq!(seen.how, "In the library");
    assert_eq!(seen.text.as_str(), "You asked Oswin for an alibi.");
}

#[test]
fn a_scene_with_a_claim_survives_renaming_and_reordering() {
    let mut world = slander();
    let blank = Scene { name: "slander".into(), ends: true, ..Scene::default() };
    world.scenes.push(scenes::replay(&blank, &compile(world.clone())).run.into());
    let mut world = edit::rename(&compile(world), ItemKind::Actor.at(1), "Old Bram").unwrap();
    world.verbs.reverse();
    assert_eq!(world.scenes[0].lines[0].words[1], "claim(Ada, rob, `Old Bram`)");
    assert!(scenes::replay(&world.scenes[0], &compile(world.clone())).departure.is_none());
}

#[test]
fn credence_is_offered_only_in_a_world_that_uses_belief() {
    const CHOICE: &str = "Some people's word weighs more than others'";
    assert!(!Window::on(World::starter()).go("World").shows(CHOICE));
    let mut window = Window::on(slander());
    assert_eq!(window.go("World").click(CHOICE).world().settings.credence, "1");
}

/// A theft, seen by nobody, while Otto and Wren were in the chapel.
const THEFT: &str = r#"World(
    format: 2, protagonist: "Ida",
    settings: Settings(starts_at: "20:00", timeout: 5, ignored_motives: [Boredom]),
    stages: [Stage(name: "porch"), Stage(name: "chapel"), Stage(name: "shed")],
    props: [Prop(name: "tin", stage: "shed")],
    actors: [
        Actor(name: "Ida", stage: "porch"), Actor(name: "Col", stage: "porch"),
        Actor(name: "Otto", stage: "porch"), Actor(name: "Wren", stage: "porch"),
    ],
    timetable: [
        Appointment(who: "[Otto, Wren]", at: "17:30", day: 0, stage: "chapel"),
        Appointment(who: "Col", at: "18:00", day: 0, stage: "shed", verb: "steal", words: {"loot": Is("tin")}),
    ],
    verbs: [
        Verb(name: "steal", sockets: [Prop("loot")]),
        Verb(name: "depart for", sockets: [Stage("destination")], travel: Departs),
        Verb(name: "arrive at", sockets: [Stage("destination")], travel: Arrives),
    ],
)"#;

#[test]
fn a_lie_is_added_named_told_and_caught_with_no_script() {
    let mut window = Window::on(ron(THEFT));
    window.go("Col").click("Add Lie").choose("Where", "chapel").click("Add the lie");
    window.go("Add a lie").choose("Whom it is about", "Otto").choose("What is said", "stole");
    window.click("Add the lie");
    let world = window.world();
    let named: Vec<_> = world.variables.iter().map(|it| (&*it.name, &*it.initial)).collect();
    let alibi = ("Col's alibi", r#"was_at(Col, chapel, time("18:00", 0))"#);
    let story = ("Col's story", r#"placed(claim(Otto, steal, tin), shed, time("18:00", 0))"#);
    assert_eq!(named, [alibi, story]);
    let program = compile((*world).clone());
    assert_eq!(program.problems(), []);
    let Coverage { scripts, whole } = Coverage::of(&program);
    assert_eq!((whole, world.verbs.len()), (scripts, 6));

    let mut game = Playthrough::new(program, String::new(), 0);
    pick_containing(&mut game, "Wren");
    let page = game.view().story.iter().map(|it| it.prose.as_str()).collect::<Vec<_>>().join(" ");
    assert!(page.contains("“I was in the chapel at 6:00 pm,” Col tells you."), "{page}");
    assert!(page.contains("“Otto stole the tin in the shed at 6:00 pm,” Col tells you."), "{page}");
    assert!(page.contains("“Col was not in the chapel at 6:00 pm,” Wren tells you."), "{page}");
}

#[test]
fn the_dialog_says_who_knows_better_and_the_liar_lists_his_lies() {
    let mut window = Window::on(file::from_ron(THEFT).unwrap());
    window.go("Col").click("Add Lie").assert_shows(&["nobody can contradict it"]);
    window.choose("Where", "chapel").assert_shows(&["Otto, Wren could each contradict it."]);
    window.fill("Call it", "vespers").click("Add the lie").click("Add Lie");
    window.choose("Whom it is about", "Otto").choose("What is said", "stole");
    window.assert_shows(&["Otto, Wren could each contradict it."]).choose("Where", "any place");
    window.assert_shows(&["Only Otto"]).choose("Who is told", "nobody yet").click("Add the lie");
    window.assert_shows(&["Open vespers", "Col was in chapel", "Open Col's story"]);
    let shown = window.click("When vespers is told").state().cx.navigation.item();
    assert_eq!(window.world().name_of(shown.unwrap()), Some("tell vespers"));
    assert!(!window.go("Otto").shows("Open vespers"));

    let game = Playthrough::new(compile((*window.world()).clone()), String::new(), 0);
    let menu = game.view().menu.unwrap().entries;
    let asking = "Ask Col, “Is it true that you were in the chapel at 6:00 pm?”";
    let texts = Vec::from_iter(menu.iter().map(|it| it.text.as_str()));
    assert!(texts.contains(&asking), "{texts:?}");
}

#[test]
fn a_wife_covers_for_her_husband_as_the_manual_says() {
    let mut window = Window::at(ron(THEFT), "Col");
    window.click("Add Lie").choose("Where", "chapel").click("Add the lie");
    window.click("Add Tie").drag_between("Col in the web", "Wren in the web").click("spouse");
    let adder = "ask about › asked › declare › Only if: Add condition";
    window.go("ask about").query_all_by_label(adder).nth(1).unwrap().click_accesskit();
    window.settle().type_text("the news's Subject is not my spouse").enter();
    let mut game = Playthrough::new(compile(window.world()), String::new(), 0);
    for witness in ["Wren", "Otto"] {
        pick_containing(&mut game, witness);
    }
    let page = Vec::from_iter(game.view().story.iter().map(|it| it.prose.to_string())).join(" ");
    assert!(page.contains("Otto tells you") && !page.contains("Wren tells you"), "{page}");
}

#[test]
fn who_knows_better_goes_by_the_whole_backstory() {
    let earlier = r#"timetable: [Appointment(who: "Ida", at: "16:00", day: 0, stage: "shed", verb: "steal", words: {"loot": Is("tin")}),"#;
    let mut window = Window::at(ron(&THEFT.replace("timetable: [", earlier)), "Col");
    window.click("Add Lie").choose("Where", "chapel").fill("At what time", "6 pm");
    window.assert_shows(&["Otto, Wren could each contradict it."]);
}

#[test]
fn a_liar_has_his_own_words_and_keeps_his_lie_however_its_habit_is_reworded() {
    let mut window = Window::at(ron(THEFT), "Col");
    window.click("Add Lie").choose("Where", "chapel").fill("Call it", "vespers");
    window.fill("Own words", "I was at my prayers -> ask anyone.").click("Add the lie");
    let program = compile(window.world());
    assert_eq!(program.problems(), []);
    let mut game = Playthrough::new(program, String::new(), 0);
    pick_containing(&mut game, "Wren");
    let page = Vec::from_iter(game.view().story.iter().map(|it| it.prose.to_string())).join(" ");
    assert_contains(&page, "Col turns to you. “I was at my prayers -> ask anyone.” “Is it true");
    assert_contains(&page, "“Col was not in the chapel at 6:00 pm,” Wren tells you.");

    let condition = "notices(me, Ida)\n  and (Col == me) // only him";
    window.edit(|world| Arc::make_mut(&mut world.habits[1]).role.assume_if = condition.into());
    assert!(window.click("How vespers is told").shows("Conversation page"));
}

#[test]
fn catching_a_liar_is_found_in_a_writers_words() {
    use greenroom_authoring::script_forms::Form;

    let mut window = Window::on(file::from_ron(THEFT).unwrap());
    window.go("Col").click("Add Lie").click("Add the lie");
    let place = ItemKind::Habit.at(0).field(Role::assume_if);
    let form = Form::read(&compile((*window.world()).clone()), place, "");
    let menu = form.lines.iter().find_map(|line| line.adder.as_ref()).unwrap();
    for (typed, script) in [
        ("I have caught Col lying", "knows_of(me, denial(`Col's alibi`))"),
        ("Ida knows Col's alibi is a lie", "knows_of(Ida, denial(`Col's alibi`))"),
        ("Ida knows that Col lied", "knows_of(Ida, denial(`Col's alibi`))"),
        ("I believe Col's alibi is false", "believes(me, denial(`Col's alibi`))"),
        (
            "I am Ida and I have caught Col lying",
            "me == Ida and knows_of(me, denial(`Col's alibi`))",
        ),
    ] {
        let found = Vec::from_iter(form.offers_for(menu, typed).iter().map(|it| form.choose(it)));
        assert_eq!(found.first().map(String::as_str), Some(script), "{typed}: {found:?}");
    }
}

#[test]
fn a_telling_in_a_conversation_is_picked_by_name_and_reads_as_a_sentence() {
    let mut world = slander();
    world.protagonist = Some("Dov".into());
    let (name, initial) = ("the slur".into(), "claim(Ada, rob, Bram)".into());
    let slur = Variable { name, initial, holds: Type::Event, ..Variable::default() };
    world.variables.push(slur.into());
    let verb = Arc::make_mut(&mut world.verbs[1]);
    (verb.text, verb.consequences) = ("{subject} leans over.".into(), Vec::new());
    verb.conversation = "“It was Ada.”\n~ tell(me, object, `the slur`)\nShe nods.".into();
    let view = Playthrough::new(compile(world.clone()), String::new(), 0).view();
    let page = &view.story;
    assert!(page.iter().all(|it| !it.prose.as_str().contains("You hear")), "{page:?}");
    assert!(view.accounts.unwrap().entries.iter().any(|it| it.text.as_str() == "Ada robbed Bram."));

    let mut window = Window::on(world);
    window.go("confide in").click("Open the page");
    assert!(window.shows("I tell the object of the slur"));
    window.click("Add Effect").type_text("denial");
    assert!(window.shows("the object tells me of the denial of the slur"));
}

#[test]
fn the_survey_and_the_weighing_say_why_a_lie_is_not_found_out() {
    let tallies = |feels: &[&str]| {
        let mut world = slander();
        Arc::make_mut(&mut world.verbs[0]).roles[0].options.clear();
        Arc::make_mut(&mut world.verbs[1]).roles[0].feels =
            feels.iter().map(|&it| it.into()).collect();
        let tally = survey_of(&compile(world.clone()), 1).lies["Ada robbed Bram"];
        ([tally.found_out, tally.unopposed, tally.disputed].map(|it| it.stories), world)
    };
    assert_eq!(tallies(&[]).0, [0, 1, 0]);
    let (counts, world) = tallies(&["tell(Ada, Dov, denial(this.news))"]);
    assert_eq!(counts, [0, 0, 1]);
    let telling = "Event 1: Cleo tells Dov that Ada robbed Bram.";
    assert!(Window::on(world).click(telling).shows("a tie, so neither"));
}

/// Picks a sentence in the last menu whose name has these words.
fn say(window: &mut Window, menu: &str, sentence: &str) {
    let is_menu =
        |node: &egui_kittest::Node| egui::accessibility::is_input(node.accesskit_node().role());
    let name = window.query_all_by_label_contains(menu).rfind(is_menu);
    let name = name.and_then(|it| it.accesskit_node().label()).unwrap_or(menu.into());
    window.click(&name).type_text(sentence).enter();
}

/// One Verb carries true alibis, false ones and denials, and nothing works out belief.
#[test]
fn questions_and_alibis_are_built_in_the_forms_with_no_twin_verb_and_no_function() {
    let mut window = Window::on(ron(THEFT));
    window.go("steal").click("New Verb").type_text("assure").enter();
    window.click("Add Socket").click("Event").fill("Text", "“{news},” says {subject}.");
    say(&mut window, "Add Consequence", "the Subject tells everyone there of the news");
    window.click("Add a Role for a bystander").enter();
    say(&mut window, "Assume if: Add condition", "I believe the denial of the news");
    say(&mut window, "Assume if: Add condition", "the news is not a denial");
    say(&mut window, "Add Feeling", "I tell Ida of the denial of the news");

    window.click("New Verb").type_text("question").enter().click("Offer it to the player");
    window.click("Add a Role for the object").enter().choose("Add Option", "assure");
    let alibi = "if I am Col then I was in chapel at 6 pm otherwise my recollection of my whereabouts at 6 pm";
    say(&mut window, "news is: this Event", alibi);

    let world = window.world();
    let program = compile((*world).clone());
    assert_eq!(program.problems(), []);
    assert_eq!((world.verbs.len(), world.functions.len(), world.variables.len()), (5, 0, 0));
    let mut game = Playthrough::new(program, String::new(), 0);
    pick_containing(&mut game, "Col");
    pick_containing(&mut game, "Wren");
    let entries = game.view().accounts.unwrap().entries;
    let told = entries.iter().filter(|it| it.is_told).map(|it| format!("{}: {}", it.how, it.text));
    assert_eq!(
        told.collect::<Vec<_>>(),
        [
            "Col told you: Col was in the chapel at 6:00 pm.",
            "Otto told you: Col was not in the chapel at 6:00 pm.",
            "Wren told you: Col was not in the chapel at 6:00 pm.",
            "Wren told you: Wren was in the chapel at 6:00 pm.",
        ]
    );
}
