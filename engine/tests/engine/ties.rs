//! Ties and statuses.

use greenroom_engine::state::MAX_TIES;

use crate::endings::at_minute;
use crate::prelude::*;

/// Ann, Bo, Cy and Di on a deck, with the fields given for the first three.
fn ferry([ann, bo, cy]: [&str; 3], rest: &str) -> World {
    let text = format!(
        r#"World(
        settings: Settings(ignored_motives: [Spying, Target, Plan, Boredom], timeout: 100),
        traits: [
            Trait(name: "spouse", kind: Tie(Actor), mutual: true, visible: true),
            Trait(name: "cabin", kind: Tie(Stage)),
            Trait(name: "grudges", kind: Tie(Actor), many: true, lasts: 30),
            Trait(name: "drunk", kind: Status, lasts: 60),
        ],
        stages: [Stage(name: "deck"), Stage(name: "cabin 2")],
        actors: [Actor(name: "Ann", stage: "deck", {ann}), Actor(name: "Bo", stage: "deck", {bo}),
            Actor(name: "Cy", stage: "deck", {cy}), Actor(name: "Di", stage: "deck")],
        {rest})"#
    );
    ron(&text)
}

const WIFE: &str = r#"ties: {"spouse": ["Bo"], "cabin": ["cabin 2"]}, statuses: ["drunk"]"#;
const COUPLES: [&str; 3] = [WIFE, "", r#"ties: {"spouse": ["Di"]}"#];

fn after(effects: &[&str]) -> Story {
    let habits: String = (0..).zip(effects).map(|(minute, it)| at_minute(minute, it)).collect();
    let story = play(ferry(COUPLES, &format!("habits: [{habits}]")));
    assert_eq!(story.record().failures, []);
    story
}

fn messages(world: World) -> Vec<String> {
    problem_lines(&Program::new(world))
}

#[test]
fn a_mutual_tie_is_given_on_one_side_or_the_same_on_both() {
    for bo in ["", r#"ties: {"spouse": ["Ann"]}"#] {
        let story = unbegun(ferry([WIFE, bo, ""], ""), Detail::Bare);
        assert_holds(&story, "Ann.spouse == Bo and Bo.spouse == Ann and Cy.spouse == none");
        assert_holds(&story, "Ann.cabin == `cabin 2` and Ann.drunk and not Ann.spouse.drunk");
    }
    let bigamy = "ties: Bo's spouse is given as both “Ann” and “Cy”";
    let on_bo = ferry([WIFE, r#"ties: {"spouse": ["Cy"]}"#, ""], "");
    assert_eq!(messages(on_bo), [format!("Bo > {bigamy}")]);
    let on_cy = ferry([WIFE, "", r#"ties: {"spouse": ["Bo"]}"#], "");
    assert_eq!(messages(on_cy), [format!("Cy > {bigamy}")]);
}

#[test]
fn a_new_marriage_frees_both_former_spouses() {
    for effect in ["tie(Ann.spouse, Cy)", "set(Cy.spouse, Ann)"] {
        let story = after(&[effect]);
        assert_holds(&story, "Ann.spouse == Cy and Cy.spouse == Ann");
        assert_holds(&story, "Bo.spouse == none and Di.spouse == none");
    }
}

#[test]
fn untying_lets_go_both_ways_and_only_of_whoever_is_named() {
    for effect in ["untie(Bo.spouse, Ann)", "untie(Bo.spouse)", "set(Bo.spouse, none)"] {
        let story = after(&[effect, "untie(Cy.spouse, Ann)"]);
        assert_holds(&story, "Ann.spouse == none and Bo.spouse == none and Cy.spouse == Di");
    }
}

#[test]
fn each_ends_so_many_minutes_after_it_was_last_set() {
    let grudge = |minute| at_minute(minute, "tie(Ann.grudges, Bo)");
    let habits = grudge(5) + &grudge(20) + &at_minute(10, "tie(Ann.grudges, Cy)");
    let cue = |verb: &str, condition: &str| {
        format!(
            r#"Habit(once: true, from_minute: 21, role: Role(played_by: Fate, assume_if: "{condition}",
                options: [Option(verb: "{verb}")])),"#
        )
    };
    let cues = cue("forgive Bo", "not (Bo in Ann.grudges)")
        + &cue("forgive Cy", "not (Cy in Ann.grudges)")
        + &cue("sober up", "not Ann.drunk");
    let verbs = r#"Verb(name: "forgive Bo"), Verb(name: "forgive Cy"), Verb(name: "sober up")"#;
    let story = play(ferry(COUPLES, &format!("habits: [{habits}{cues}], verbs: [{verbs}]")));
    assert_eq!(transcript(&story), "40 Fate forgive Cy\n50 Fate forgive Bo\n60 Fate sober up\n");
}

#[test]
fn would_be_foresees_a_tie() {
    let story = play(ferry(
        COUPLES,
        r#"habits: [Habit(once: true, role: Role(assume_if: "me == Ann", options: [Option(verb: "wed",
            words: {"object": Choose(desirable: "if would_be(Di.spouse == none and Di.drunk) then 1 else 0")})]))],
        verbs: [Verb(name: "wed", sockets: [Actor("object")],
            consequences: ["tie(this.subject.spouse, this.object)", "set(Di.drunk, true)"])]"#,
    ));
    assert_eq!(transcript(&story), "0 Ann wed Cy\n");
}

#[test]
fn the_player_sees_her_own_and_the_visible_ones_of_others() {
    let cards = |player: &str| {
        let rest = format!(
            r#"protagonist: "{player}", verbs: [Verb(name: "sigh")],
            habits: [Habit(role: Role(assume_if: "me == protagonist", options: [Option(verb: "sigh")]))]"#
        );
        let game = playing(ferry(COUPLES, &rest));
        game.view().journal.remove(0).cards.into_iter().find(|it| it.name == "Ann").unwrap().facts
    };
    assert_eq!(cards("Ann"), ["Spouse: Bo", "Cabin: cabin 2", "Drunk"]);
    assert_eq!(cards("Cy"), ["Spouse: Bo"]);
}

#[test]
fn an_authors_own_function_wins_over_tie() {
    let story = play(ferry(
        COUPLES,
        r#"functions: [Function(name: "tie", returns: Number, body: "7")], props: [Prop(name: "untie")]"#,
    ));
    assert_eq!(story.program().problems(), []);
    assert_holds(&story, "tie() == 7 and untie.owner == none and can(untie(Ann.spouse, Bo))");
}

#[test]
fn mistakes_are_named() {
    let script = |effect| {
        messages(ferry(COUPLES, &format!("habits: [{}]", at_minute(0, effect)))).join("\n")
    };
    for (effect, message) in [
        ("tie(Ann.drunk, Bo)", "this is not a Tie"),
        ("tie(Ann.cabin, Bo)", "expected a Stage, found an Actor"),
        ("set(Ann.grudges, cast)", "a Tie that holds many cannot be set"),
        ("set(view(Bo, Ann).drunk, 1)", "a view can hold only number Traits"),
        ("set(Ann[spouse], 1)", "the Tie spouse cannot stand alone"),
    ] {
        assert!(script(effect).contains(message), "{effect}: {}", script(effect));
    }
    let given = r#"ties: {"cabin": ["Bo", "deck", "cabin 2"], "spous": []}, statuses: ["cabin"]"#;
    assert_eq!(
        messages(ferry([given, "", ""], "")),
        [
            "Ann > statuses: Actors have no status “cabin”",
            "Ann > ties: no Stage “Bo”",
            "Ann > ties: Ann's cabin is given as both “deck” and “cabin 2”",
            "Ann > ties: Actors have no Tie “spous”",
        ]
    );
}

#[test]
fn ties_past_the_limit_are_an_error() {
    let mut world = ferry(["", "", ""], "");
    let names: Vec<_> = (0..=MAX_TIES.isqrt()).map(|it| format!("a{it}")).collect();
    let ties = [("grudges".to_owned(), names.clone())];
    let cast = names.iter().map(|name| Actor { ties: ties.clone().into(), ..Actor::named(name) });
    world.actors.extend(cast.map(Into::into));
    assert_eq!(messages(world), ["a315 > ties: a world is limited to 100000 Ties and statuses"]);
}

proptest! {
    #![proptest_config(seeded(1, 24))]

    #[test]
    fn a_marriage_is_always_of_two(steps in prop::collection::vec((any::<bool>(), 0..4usize, 0..4usize), 1..12)) {
        let names = ["Ann", "Bo", "Cy", "Di"];
        let habits = (0..).zip(&steps).map(|(minute, &(ties, one, other))| {
            let verb = if ties { "tie" } else { "untie" };
            at_minute(minute, &format!("{verb}({}.spouse, {})", names[one], names[other]))
        });
        let world = ferry(COUPLES, &format!("habits: [{}]", habits.collect::<String>()));
        let mut story = unbegun(world, Detail::Bare);
        while story.step() != Step::Minute(13) {
            assert_holds(&story, "not any(a in cast where a.spouse != none and a.spouse.spouse != a)");
        }
    }
}

#[test]
fn what_was_set_in_the_backstory_runs_out_by_its_own_minute() {
    let row = |who, at| format!(r#"Appointment(who: "{who}", at: "{at}", day: -1, verb: "drink")"#);
    let rest = format!(
        r#"timetable: [{}, {}], verbs: [Verb(name: "drink", consequences: ["set(this.subject.drunk, true)"])]"#,
        row("Bo", "23:00"),
        row("Cy", "23:01"),
    );
    let mut story = unbegun(ferry(COUPLES, &rest), Detail::Bare);
    while story.step() != Step::Minute(0) {}
    assert_holds(&story, "Cy.drunk and not Bo.drunk");
}
