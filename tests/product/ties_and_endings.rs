//! How often, Ties and Endings, made in the forms and read in rehearsal.

use crate::prelude::*;

const CROSSING: &str = include_str!("../worlds/crossing.ron");

fn three_strangers() -> Window {
    Window::on(starter_with(&["Ilse", "Piet", "Anton"]))
}

#[test]
fn how_often_is_chosen_for_a_habit_an_option_and_a_verb() {
    let mut window = three_strangers();
    window.click("Habits").click("New Habit").type_text("rant").enter();
    assert!(window.choose("How often", "once for each Actor").world().habits[1].once_each);
    let limit = |window: &Window| window.world().habits[1].role.options[0].once.clone();
    window.choose("Add Option", "insult").choose("How often", "once for each object");
    assert_eq!(limit(&window).unwrap().per, ["object"]);
    window.choose("How often", "once for each Subject").click("Open insult");
    assert!(!window.shows("any number of times"), "it is folded away until a Verb has a limit");
    window.query_all_by_label_contains("More settings").next().unwrap().click();
    window.settle();
    window
        .choose("How often", "once for each Subject and object")
        .choose("Again after", "and again after");
    let once = Once { per: vec!["subject".into(), "object".into()], again_after: Some(30) };
    assert_eq!(window.world().verb("insult").unwrap().once, Some(once));
    assert_eq!(limit(&window), None, "a new Option's limit gives way to its Verb's");
}

#[test]
fn a_marriage_is_a_drag_and_a_click_and_a_role_for_the_spouse_is_one_more() {
    let mut window = three_strangers();
    assert!(!window.click("Actors").shows("Web of the cast"));
    window.click("Add Tie").drag_between("Ilse in the web", "Piet in the web");
    assert!(window.type_text("spouse").enter().shows("Piet is Ilse's spouse"));
    assert!(window.world().traits.last().unwrap().mutual, "typed, it is as the list suggests");
    window.drag_between("Anton in the web", "Piet in the web");
    assert!(window.click("spouse").shows("Anton is Piet's spouse"));
    assert!(!window.shows("Ilse's spouse"));
    window.control("Run").focus();
    window.settle().drag_between("Ilse in the web", "Anton in the web");
    assert!(window.type_text("rival").enter().shows("Anton is Ilse's rival"));
    let shown =
        window.world().traits.clone().into_iter().filter(|it| it.visible && !it.kind.is_number());
    assert_eq!(Vec::from_iter(shown.map(|it| it.name.clone())), ["spouse"], "a rival is secret");
    assert!(window.click("Anton is Ilse's rival").click("Untie").world().actors[0].ties.is_empty());

    window.click("Verbs").click("New Verb").type_text("kiss").enter();
    let world = window.click("Add a Role for the Subject's spouse").world();
    assert_eq!(world.verb("kiss").unwrap().roles[0].assume_if, "me == this.subject.spouse");
    let world = window.click("Add Consequence").type_text("untie Subject's spouse").enter().world();
    assert!(world.verb("kiss").unwrap().consequences[0].starts_with("untie(this.subject.spouse"));
    assert!(!compile(world).has_errors());
}

#[test]
fn a_cabin_each_and_a_status_are_made_in_the_traits_form() {
    let mut window = three_strangers();
    window.click("Traits").click("New Trait").type_text("cabin").enter();
    window.choose("Kind", "a Tie from each Actor to a Stage").click("Give each Actor a new Stage");
    assert_eq!(window.world().actors[1].ties["cabin"], ["Piet's cabin"]);
    window.click("New Trait").type_text("drunk").enter().choose("Kind", "a status of each Actor");
    window.choose("Lasts", "for").click("Piet is drunk");
    assert_eq!(window.world().traits.last().unwrap().lasts, Some(60));
    window.go("Anton").choose("Anton's cabin", "Ilse's cabin");
    let world = window.world();
    assert_eq!(world.actors[1].statuses, ["drunk"]);
    assert_eq!(world.actors[2].ties["cabin"], ["Ilse's cabin"]);

    window.click("Verbs").click("New Verb").type_text("toast").enter();
    let world = window.click("Add Consequence").type_text("set Subject is drunk").enter().world();
    assert_eq!(world.verb("toast").unwrap().consequences, ["set(this.subject.drunk, true)"]);
}

#[test]
fn the_first_ending_is_added_in_the_worlds_form() {
    let mut window = three_strangers();
    window.click("World").click("Add Ending").type_text("Dawn").enter();
    window.fill("Text", "{Ilse} steps ashore.").fill("Not before", "6am").enter();
    let ending = window.world().endings[0].clone();
    assert_eq!((&*ending.name, ending.at.as_deref()), ("Dawn", Some("06:00")));
    assert!(window.shows("Ilse steps ashore."));
    window.click("Verbs").click("New Verb").type_text("moor").enter();
    let world = window.click("Add Consequence").type_text("end Dawn").enter().world();
    assert_eq!(world.verb("moor").unwrap().consequences, [r#"end("Dawn")"#]);
}

#[test]
fn one_page_has_each_endings_share_and_rehearsal_shows_its_text_and_the_ties() {
    let mut window = Window::on(ron(CROSSING));
    window.click("Survey").fill("Stories to play", "5").enter();
    window.click("Run the survey").wait_for("Endings that no story reaches");
    window.go("All Endings");
    assert!(window.shows("From 10:30 pm, when") && window.shows("in 100% of stories"));
    window.click("Endings").click("Rehearse Feud (seed 0)");
    window.wait_for("Una never speaks to Ann again.").go("Web of the cast");
    assert!(!window.shows("Ann is among Una's grudges"));
    assert!(window.choose("When", "in the rehearsal").shows("Ann is among Una's grudges"));
}

#[test]
fn rehearse_explains_each_and_ends_with_the_endings_text() {
    let scratch = Scratch::with(&[("world.ron", CROSSING)]);
    expect![[r#"
          Ann was idle
            ✓ rant: she is drunk
              insult Tom: Inclination 0
              plans insult Tom, at once
        10:00 pm, deck
            1  Ann insults Tom.
                 Ann chose it by the Habit rant
                 Fate passes: no Role fits
                 Ben saw it, and passes: no Role fits
                   ✗ loyal: Tom's spouse is Una, not him
                 Una saw it
                   ✓ loyal: she is Tom's spouse
                     Ann is now among her grudges
                 Tom saw it, and passes: no Role fits
                   ✗ loyal: his spouse is Una, not him
                 Ann did it, and passes: no Role fits
                   ✗ loyal: Tom's spouse is Una, not her

          Idle, with nothing planned: Tom, Ben, Una
          Ann was idle
            ✓ rant: she is drunk
              insult Ben: Inclination 0
                not Tom: she insulted him at Event 1
              plans insult Ben, at once
        10:01 pm, deck
            2  Ann insults Ben.
                 Ann chose it by the Habit rant
                 Fate passes: no Role fits
                 Tom saw it, and passes: no Role fits
                   ✗ loyal: Ben's spouse is none, not him
                 Una saw it, and passes: no Role fits
                   ✗ loyal: Ben's spouse is none, not her
                 Ben saw it, and passes: no Role fits
                   ✗ loyal: his spouse is none, not him
                 Ann did it, and passes: no Role fits
                   ✗ loyal: Ben's spouse is none, not her

          Idle, with nothing planned: Ann, Tom, Ben, Una
          Ann is no longer drunk: it lasts 20 minutes
          The Ending Feud is reached: Ann is among Una's grudges
        The story ends at 10:30 pm: Feud.
        Una never speaks to Ann again.
    "#]]
    .assert_eq(&scratch.run(&["rehearse", "world.ron", "--explain"]).out);
    let json = scratch.run(&["rehearse", "world.ron", "--json"]).json();
    assert_eq!(json["ending_text"], "Una never speaks to Ann again.");
    assert_eq!(json["cast"][3]["ties"], json!({"spouse": ["Tom"], "grudges": ["Ann"]}));
}

#[test]
fn a_set_up_changes_ties_and_statuses_for_its_branch_and_follows_a_rename() {
    let world = file::from_ron(
        r#"World(stages: [Stage(name: "hall")], verbs: [Verb(name: "sing")],
        traits: [Trait(name: "spouse", kind: Tie(Actor), mutual: true), Trait(name: "drunk", kind: Status)],
        actors: [Actor(name: "Ilse", stage: "hall", ties: {"spouse": ["Piet"]}),
            Actor(name: "Piet", stage: "hall"), Actor(name: "Anton", stage: "hall")],
        habits: [Habit(once: true, role: Role(name: "revel", assume_if: "me.drunk and me.spouse == none", options: [Option(verb: "sing")]))])"#,
    );
    let mut window = Window::on(world.unwrap());
    window.click("Set up…").choose("Add Tie or status", "drunk").choose("Whose drunk", "Piet");
    assert!(!window.shows("Piet sings"));
    window.choose("Add Tie or status", "spouse").choose("Which spouse", "Anton");
    assert!(window.shows("Piet sings"));
    window.go("Anton").fill("Name", "Lucien").enter().go("spouse").fill("Name", "partner").enter();
    assert!(window.shows("Piet sings") && window.world().actors[2].name == "Lucien");
    assert!(!window.choose("Whether partner", "is not").shows("Piet sings"));
}

#[test]
fn rehearsal_says_why_the_second_gives_up_a_deed_that_happens_once() {
    // In a world that uses belief, a clause would otherwise gain its place and time.
    let world = r#"World(stages: [Stage(name: "hall")], settings: Settings(credence: "1"),
        actors: [Actor(name: "Ann", stage: "hall"), Actor(name: "Tom", stage: "hall")],
        habits: [Habit(role: Role(name: "fidget", options: [Option(verb: "ring")]))],
        verbs: [Verb(name: "ring", text: "{subject} rings the gong.", prepare: 2, once: Once())])"#;
    let why = "is given up, as it would be a repeat: Ann rang the gong at Event 1";
    assert_contains(&explained(&ron(world)), why);
}
