//! An imported world runs by Storytron's rules, where those differ from a new world's.

use greenroom_engine::state::Ending;

use super::stw::*;
use crate::prelude::*;

fn object() -> String {
    socket(2, "DirObject")
}

fn then(label: &str, words: &[(usize, &str)]) -> String {
    role("doer", SUBJECT, &[option(label, words)])
}

fn send(who: &str, stage: &str) -> String {
    effect(&format!("SetTargetStage(Actor:{who}, Stage:{stage})"))
}

/// The word that Bob puts in a socket of one kind.
fn picks(adjust: impl FnOnce(Stw) -> Stw, kind: &str, word: &str) -> Option<String> {
    let base = Stw::in_which("Bob", "name", &[(2, word)]);
    let lines = adjust(base)
        .verb("name", &[socket(2, &format!(r#"{kind} Presence="NOT_REQUIRED""#))])
        .lines();
    lines.first().map(|line| line.replace("1 Bob name ", ""))
}

#[test]
fn a_verb_is_done_on_its_actors_turn_even_with_no_preparation() {
    let roles = ["Cy", "Bob"].map(|who| role(who, &is(who), &[option("nod", &[])]));
    let stw = Stw::in_which("Bob", "ask", &[(2, "Actor:Cy")])
        .verb("ask", &[object(), roles.concat()])
        .verb("nod; timeToPrepare 0", &[]);
    assert_eq!(stw.lines(), ["1 Bob ask Cy [Cy: Cy] [Bob: Bob]", "1 Cy nod", "2 Bob nod"]);
}

#[test]
fn preparing_occupies_and_holds_up_older_plans_and_can_cut_an_occupation_short() {
    let stw = Stw::opening(&[
        role("", &is("Bob"), &[option("nod", &[])]),
        role("", &is("Cy"), &[option("hum", &[])]),
    ])
    .verb("hum; timeToPrepare 0", &[role("", &is("Bob"), &[option("build", &[])])])
    .verb("nod", &[])
    .verb("build; timeToPrepare 5; timeToExecute 5", &[then("rest", &[])])
    .verb("rest", &[]);
    let lines = ["0 Cy hum [Bob: ]", "5 Bob nod", "6 Bob build [Bob: doer]", "7 Bob rest"];
    assert_eq!(stw.lines(), lines);
}

#[test]
fn a_plan_waits_for_ever_and_duplicates_stay() {
    let greet = || option("greet", &[(2, "Actor:Cy")]);
    let stw = Stw::opening(&[
        effect("SetDontMoveMe(Actor:Bob, true)"),
        role("", &is("Bob"), &[greet()]),
        role("", &is("Fate"), &[option("dawn", &[])]),
    ])
    .verb(
        "dawn; Witnesses=EVERYBODY_EVERYWHERE; timeToPrepare 10",
        &[send("Cy", "inn"), role("", &is("Bob"), &[greet()])],
    )
    .verb("greet", &[object()])
    .with("Cy", "location", "mill");
    assert_eq!(stw.lines()[3..], ["16 Bob greet Cy", "17 Bob greet Cy"]);
}

#[test]
fn what_nobody_else_witnesses_is_done_in_passing() {
    let stw = |witnesses| {
        Stw::in_which("Bob", "muse", &[])
            .verb(&format!("muse; Witnesses={witnesses}"), &[then("speak", &[])])
            .verb("speak; timeToPrepare 0", &[])
    };
    assert_eq!(stw("SUBJECT_ONLY").lines()[1], "1 Bob speak");
    assert_eq!(stw("ANYBODY_ON_STAGE").lines()[1], "2 Bob speak");
}

#[test]
fn a_verb_occupies_its_object_unless_the_file_says_not() {
    let until = |settings: &str, minute| {
        let stw = Stw::in_which("Bob", "hug", &[(2, "Actor:Cy")]);
        let story = stw.verb(&format!("hug; timeToExecute 4{settings}"), &[object()]).play();
        assert_holds(&story, &format!("Cy.occupied_until == {minute}"));
    };
    until("", 5);
    until("; occupiesDirObject false", 0);
}

#[test]
fn presence_is_by_socket_and_the_unconscious_and_inactive_count() {
    let is_done = |presence: &str, field, value| {
        let stw = Stw::in_which("Bob", "mock", &[(2, "Actor:Ann"), (3, "Actor:Cy")])
            .verb("mock", &[object(), socket(3, &format!(r#"Actor Presence="{presence}""#))]);
        !stw.with("Cy", field, value).lines().is_empty()
    };
    assert!(is_done("REQUIRED", "unconscious", "true"));
    assert!(is_done("REQUIRED", "active", "false"));
    assert!(!is_done("REQUIRED", "location", "mill"));
    assert!(!is_done("ABSENT", "unconscious", "true"));
    assert!(is_done("ABSENT", "location", "mill"));
    assert!(is_done("NOT_REQUIRED", "location", "mill"));
}

#[test]
fn each_kind_of_witnessing_gives_its_own_turns() {
    let turns = |witnesses: &str, whom: &str, stage| {
        let anywhere = r#"Presence="NOT_REQUIRED""#;
        let sockets = [
            socket(2, &format!(r#"DirObject {anywhere} Witness="false""#)),
            socket(3, &format!("Actor {anywhere}")),
        ];
        let stw = Stw::in_which("Bob", "sing", &[(2, whom), (3, "Actor:Cy")])
            .verb(
                &format!("sing; Witnesses={witnesses}"),
                &[sockets.concat(), role("hearer", "true", &[])],
            )
            .with("Bob", "location", stage)
            .with("Bob", "dontMoveMe", "true")
            .with("Cy", "location", "nowhere");
        let line = stw.lines()[0].replace(": hearer]", "");
        line.split(" [").skip(1).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(turns("ANYBODY_ON_STAGE", "Actor:Ann", "inn"), "Ann Bob");
    assert_eq!(turns("ANYBODY_ON_STAGE", "Actor:Ann", "nowhere"), "Cy Bob");
    assert_eq!(turns("EVERYBODY_EVERYWHERE", "Actor:Ann", "mill"), "Cy Ann Bob");
    assert_eq!(turns("CUSTOM_SPEC", "Actor:Ann", "inn"), "Cy Bob");
    assert_eq!(turns("SUBJECT_ONLY", "Actor:Ann", "inn"), "Bob");
    assert_eq!(turns("NOBODY_AT_ALL", "Actor:Ann", "inn"), "");
    // A Subject who is also the object has a turn only as a witness.
    assert_eq!(turns("ANYBODY_ON_STAGE", "Actor:Bob", "inn"), "Ann Bob");
    assert_eq!(turns("CUSTOM_SPEC", "Actor:Bob", "inn"), "Cy");
    assert_eq!(turns("SUBJECT_ONLY", "Actor:Bob", "inn"), "");
}

#[test]
fn a_witness_knows_of_an_event_only_once_her_turn_has_come() {
    let stw = Stw::in_which("Bob", "hug", &[(2, "Actor:Ann")])
        .verb("hug", &[object(), role("after Ann", "ThisWhoKnows(Actor:Ann)", &[])]);
    assert_eq!(stw.lines(), ["1 Bob hug Ann [Ann: after Ann] [Bob: after Ann]"]);
    assert_eq!(turns(&stw.play(), 1), ["Fate", "Cy", "Ann", "Bob"]);
}

#[test]
fn candidates_are_all_the_words_of_storytrons_lists_known_or_not() {
    let as_it_is = |stw| stw;
    let picked = |kind: &str, word: &str| picks(as_it_is, kind, word).unwrap_or_default();
    let stranger = |stw: Stw| stw.with("Ann", "knowsMe", "Bob").with("Ann", "location", "nowhere");
    assert_eq!(picks(stranger, "Actor", "AllActorsWho(true)").unwrap(), "Ann");
    assert_eq!(picked("Actor", "AllActorsWho(NOT(Female(CandidateActor)))"), "Bob");
    assert_eq!(picked("Actor", "AllActorsWho(AreSameActor(CandidateActor, ThisSubject))"), "");
    assert_eq!(picked("Actor", "Actor2Group(ThisSubject)"), "Fate");
    let inactive = |stw: Stw| stw.with("Cy", "active", "false");
    assert_eq!(
        picks(inactive, "Actor", "AllActorsWho(AreSameActor(CandidateActor, Actor:Cy))"),
        None
    );
    assert_eq!(picked("Actor", "ActorGroup2(AllActorsWho(false), Actor2Group(Actor:Cy))"), "Cy");
    assert_eq!(picked("Stage", "AllStagesWhich(AreSameStage(CandidateStage, Stage:vault))"), "");
    assert_eq!(picked("Stage", "AllStagesWhich(NOT(DoorOpen(CandidateStage)))"), "");
    assert_eq!(picked("Verb", "AllVerbsWhich(true)"), "MeetingAlarm");
    assert_eq!(
        picked(
            "Prop",
            "AllPropsWhich(true) by Boolean2Number(AreSameProp(CandidateProp, Prop:nothing))"
        ),
        "key"
    );
    assert_eq!(picked("MoodTrait", "AllMoodTraitsWhich(true)"), "Disgusted_Aroused");
    assert_eq!(
        picked("ActorTrait", "AllActorTraitsWhich(VisibleActorTrait(CandidateActorTrait))"),
        "Plain_Fair"
    );
    let asking = "Boolean2Number(AreSameQuantifier(CandidateQuantifier, Quantifier:how much?))";
    assert_eq!(
        picked("Quantifier", &format!("AllQuantifiersWhich(true) by {asking}")),
        "extra tiny"
    );
    let three = "Group3Quantifiers(Quantifier:huge, Quantifier:how much?, Quantifier:tiny)";
    assert_eq!(picked("Quantifier", &format!("{three} by {asking}")), "how much?");
    assert_eq!(
        picked("Quantifier", &format!("{three} by Suitability(CandidateQuantifier, Score)")),
        "huge"
    );
}

#[test]
fn later_sockets_read_the_words_of_this_event_and_those_already_chosen() {
    let words = [
        (2, "AllActorsWho(NOT(SameAsThisOne))"),
        (3, "AllActorsWho(AreSameActor(CandidateActor, ChosenDirObject))"),
    ];
    let stw = Stw::in_which("Bob", "hug", &[(2, "Actor:Ann")])
        .verb("hug", &[object(), then("praise", &words)])
        .verb("praise", &[object(), socket(3, "Actor")]);
    assert_eq!(stw.lines()[1], "2 Bob praise Bob Bob");
}

#[test]
fn not_having_done_a_thing_is_asked_of_each_word_and_looks_one_event_too_far() {
    let hugs = |group: &str| {
        let again =
            role("", &format!("AND({SUBJECT}, <(StoryTime, 6))"), &[option("hug", &[(2, group)])]);
        let lines = Stw::in_which("Bob", "hug", &[(2, "Actor:Ann")])
            .verb("hug", &[object(), again])
            .lines();
        lines.iter().map(|line| line.split(' ').nth(3).unwrap()).collect::<Vec<_>>().join(" ")
    };
    for wrap in ["AllActorsWho(_)", "ActorGroup2(AllActorsWho(_), AllActorsWho(false))"] {
        assert_eq!(hugs(&wrap.replace('_', "IHaventDoneThisBefore")), "Ann Bob Cy");
        assert_eq!(hugs(&wrap.replace('_', "IHaventDoneThisSince(1)")), "Ann Bob Cy Ann Bob Cy");
        assert_eq!(hugs(&wrap.replace('_', "IHaventDoneThisSince(0)")), "Ann Ann Ann Ann Ann Ann");
    }
}

#[test]
fn fate_takes_every_role_that_admits_her_and_the_cast_only_the_first() {
    let stw = Stw::opening(&[
        role("anyone's", "AND(PermitFateToReact, Female(ReactingActor))", &[]),
        role("unmarked", "true", &[]),
        role("Fate's", "AND(true, FatesRole)", &[]),
    ]);
    let told = "0 Fate once upon a time [Fate: anyone's] [Fate: Fate's] [Ann: anyone's] [Bob: unmarked] [Cy: unmarked]";
    assert_eq!(transcript(&stw.play()).lines().next(), Some(told));
    let players: Vec<_> = stw.world().verbs[0].roles.iter().map(|role| role.played_by).collect();
    assert_eq!(players, [PlayedBy::Fate, PlayedBy::Cast, PlayedBy::Cast, PlayedBy::Fate]);
}

#[test]
fn a_plan_hijacks_a_hijackable_event_and_an_abort_script_drops_a_plan() {
    let stw = |abort| {
        Stw::in_which("Bob", "shout", &[])
            .verb(
                "shout; hijackable true",
                &[role("hearer", "NOT(Female(ReactingActor))", &[option("hush", &[])])],
            )
            .verb("hush", &[abort_if(abort)])
    };
    assert_eq!(stw("?Boolean?").lines(), ["1 Bob shout [Cy: hearer] [Bob: hearer]", "2 Cy hush"]);
    assert_eq!(stw("AreSameNumber(ThisPageNumber, -1)").lines().len(), 1);
}

#[test]
fn the_player_must_answer_and_is_offered_no_dead_end() {
    let options =
        [option("hug", &[(2, "AllActorsWho(false)")]), weighed_option("nod", "true", "-1", &[])];
    let stw =
        Stw::opening(&[role("", &is("Ann"), &options)]).verb("hug", &[object()]).verb("nod", &[]);
    let mut story = unbegun(stw.world(), Detail::Bare);
    assert_eq!(story.advance(), Step::Choice);
    assert_eq!(offered(&story), ["nod"]);
    assert!(!story.offer().unwrap().may_do_nothing);
}

#[test]
fn a_target_stage_sends_an_actor_off_by_a_plan_and_the_journey_takes_its_distance() {
    let stw = Stw::opening(&[send("Bob", "mill")]);
    assert_eq!(
        stw.lines(),
        ["1 Bob depart for mill inn [Bob: departer]", "5 Bob arrive at mill inn"]
    );
    assert_holds(&stw.play(), "Bob.target == Nowhere and nth(events, 2).cause == nth(events, 1)");
    assert_holds(&Stw::opening(&[send("Bob", "inn")]).play(), "has_done(Bob, `arrive at`)");
}

#[test]
fn a_departure_only_takes_its_subject_offstage_so_a_closed_door_strands_her() {
    let stw = Stw::opening(&[send("Bob", "vault")]);
    assert_eq!(stw.lines(), ["1 Bob depart for vault inn [Bob: departer]"]);
    assert_holds(&stw.play(), "Bob.stage == Nowhere");
}

#[test]
fn a_departure_waits_while_its_subject_is_not_to_be_moved() {
    let pin = |value| effect(&format!("SetDontMoveMe(Actor:Bob, {value})"));
    let fate = |label| role("", &is("Fate"), &[option(label, &[])]);
    let stw = Stw::opening(&[send("Bob", "mill"), fate("pin")])
        .verb("pin", &[pin(true), fate("free")])
        .verb("free; timeToPrepare 4", &[pin(false)]);
    assert_eq!(stw.lines()[2], "5 Bob depart for mill inn [Bob: departer]");
}

#[test]
fn an_errand_leads_to_a_known_stage_and_nobody_is_ever_bored() {
    let stw = || {
        Stw::in_which("Bob", "greet", &[(2, "Actor:Cy")])
            .verb("greet", &[object()])
            .with("Cy", "location", "mill")
    };
    let errand =
        ["2 Bob depart for mill inn [Bob: departer]", "6 Bob arrive at mill inn", "7 Bob greet Cy"];
    assert_eq!(stw().lines(), errand);
    assert_eq!(stw().with("mill", "knowsMe", "Bob").lines(), [""; 0]);
}

#[test]
fn distances_keep_their_minutes_however_the_positions_round() {
    let minutes = |x| {
        let world = Stw::default().with("mill", "xCoord", x).world();
        world.stages[0].minutes_to(&world.stages[1])
    };
    // In 32 bits the first is a little over 0.3, and the second a little under 0.7.
    assert_eq!([minutes("0.3"), minutes("0.7"), minutes("0.12999")], [30, 69, 12]);
}

#[test]
fn arriving_brings_props_reveals_people_but_not_the_stage_and_rings_alarms() {
    let alarms = [
        "createMeetingAlarm(Actor:Cy, Actor:Bob)",
        "CreatePropAlarm(Actor:Bob, Prop:key)",
        "CreateStageAlarm(Actor:Bob, Stage:mill)",
        "CreateClockAlarm(Actor:Ann, 2)",
        "CreateClockAlarm(Actor:Cy, 0)",
    ];
    let stw = Stw::opening(&[alarms.map(effect).concat(), send("Bob", "mill")])
        .with("Cy", "location", "mill")
        .with("Cy", "knowsMe", "Bob")
        .with("mill", "knowsMe", "Bob")
        .with("key", "owner", "Bob")
        .with("key", "carried", "true");
    let rung = [
        "3 Fate ClockAlarm Ann",
        "5 Bob arrive at mill inn",
        "6 Fate MeetingAlarm Bob Cy",
        "7 Fate PropAlarm Bob key",
        "8 Fate StageAlarm Bob mill",
    ];
    assert_eq!(stw.lines()[1..], rung);
    assert_holds(&stw.play(), "knows(Bob, Cy) and not knows(Bob, mill) and lamp.stage == inn");
}

#[test]
fn moods_are_divided_by_one_point_three_on_each_free_turn() {
    let stw = Stw::in_which("Bob", "quit", &[])
        .verb("quit; timeToPrepare 3", &[effect("SetStoryIsOver(true)")]);
    let story = stw.with("Bob", "Sad_Happy", "0.9").with("Ann", "Sad_Happy", "0.9").play();
    assert_holds(
        &story,
        "Bob.Sad_Happy == 0.9 / 1.3 and Ann.Sad_Happy == 0.9 / 1.3 / 1.3 / 1.3 / 1.3",
    );
}

#[test]
fn a_story_times_out_once_the_player_has_had_no_choice_however_busy_the_rest() {
    let stw = Stw::in_which("Bob", "pace", &[]).verb("pace", &[then("pace", &[])]);
    assert!(
        transcript(&stw.play())
            .ends_with("20 Bob pace [Bob: doer]\n21 Fate penultimate verb Ann\n")
    );
}

#[test]
fn a_story_stops_with_no_ending_when_told_to_or_at_its_1001st_event() {
    let story = Stw::opening(&[effect("SetStoryIsOver(true)")]).play();
    assert_eq!((story.history().len(), story.ending()), (1, Some(&Ending::Stopped)));
    let story = Stw::in_which("Ann", "pace", &[]).verb("pace", &[then("pace", &[])]).play();
    assert_eq!((story.history().len(), story.ending()), (1001, Some(&Ending::Limit)));
}
