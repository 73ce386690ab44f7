//! Every story ends: by timeout when nothing happens, and otherwise at a named limit, having
//! recorded no more than its Events call for.

use greenroom_engine::state::Ending;
use greenroom_engine::story::Backlog;

use crate::prelude::*;

const NAMES: [&str; 6] = ["Ida", "Max", "Una", "Leo", "Eve", "Kit"];

/// An inn of six rooms, with a chest in each. The cast are in the rooms given, and are never bored.
pub fn inn(rooms: &[usize], settings: &str, habits: &str, verbs: &str) -> World {
    let actors = (NAMES.iter().zip(rooms))
        .map(|(name, room)| format!(r#"Actor(name: "{name}", stage: "room{room}"),"#));
    let stages = (0..6).map(|it| format!(r#"Stage(name: "room{it}", x: {}),"#, it * (it + 3) / 2));
    let chests = (0..6).filter(|_| habits.contains("chest")).map(|it| {
        format!(r#"Prop(name: "chest{it}", kind: Container, stage: "room{it}", openable: true, fits_actors: true),"#)
    });
    let [actors, stages, chests]: [String; 3] =
        [actors.collect(), stages.collect(), chests.collect()];
    let text = format!(
        r#"World(
        settings: Settings(ignored_motives: [Boredom], {settings}),
        traits: [Trait(name: "Glum")],
        actors: [{actors}], stages: [{stages}], props: [{chests}], habits: [{habits}],
        verbs: [{verbs}
            Verb(name: "depart for", sockets: [Stage("destination")], takes: 0, travel: Departs),
            Verb(name: "arrive at", sockets: [Stage("destination")], takes: 0, travel: Arrives),
        ],
    )"#
    );
    ron(&text)
}

/// A Habit by which someone plans a Verb once, in minute 0.
pub fn cue(name: &str, verb: &str, object: &str) -> String {
    let words =
        if object.is_empty() { String::new() } else { format!(r#""object": Is("{object}")"#) };
    format!(
        r#"Habit(once: true, role: Role(assume_if: "me == {name}", options: [Option(verb: "{verb}", words: {{{words}}})])),"#
    )
}

/// A Habit by which Fate has an effect in one minute. It is no plot point, so the story does not wait for it.
pub fn at_minute(minute: u32, effect: &str) -> String {
    format!(
        r#"Habit(role: Role(played_by: Fate, assume_if: "now == {minute}", feels: ["{effect}"])),"#
    )
}

fn end(story: &Story) -> (Ending, i32, usize) {
    (story.ending().unwrap().clone(), story.facts().minute, story.history().len())
}

const ALWAYS_SULK: &str = r#"Habit(role: Role(options: [Option(verb: "sulk")])),"#;

#[test]
fn making_plans_that_only_wait_is_not_activity() {
    let sulk = r#"Verb(name: "sulk", audience: "alone"),"#;
    let mut world = inn(&[0; 6], "", ALWAYS_SULK, sulk);
    world.stages.truncate(1);
    assert_eq!(end(&play(world)), (Ending::Timeout, 120, 0));
}

#[test]
fn preparing_in_vain_again_and_again_puts_the_timeout_off_only_once() {
    for fields in [
        r#"audience: "alone", duplicate_plans: true"#,
        r#"audience: "alone", waits: Minutes(0)"#,
        r#"audience: "anywhere", abort_if: "true""#,
    ] {
        let sulk = format!(r#"Verb(name: "sulk", prepare: 3, {fields}),"#);
        let mut world = inn(&[0; 3], "", ALWAYS_SULK, &sulk);
        world.stages.truncate(1);
        let (ending, minute, events) = end(&play(world));
        assert_eq!((ending, events), (Ending::Timeout, 0));
        assert!((240..=242).contains(&minute), "{fields}: {minute}");
    }
}

#[test]
fn a_preparation_counts_only_while_it_goes_on() {
    let scheme = r#"Verb(name: "scheme", sockets: [Actor("object")], prepare: 900, audience: "face to face"),"#;
    let story = |effect: &str| {
        let habits = cue("Ida", "scheme", "Max") + &at_minute(7, effect);
        end(&play(inn(&[0, 0], "", &habits, scheme)))
    };
    assert_eq!(story("set(Ida.Glum, 1)"), (Ending::Timeout, 1021, 1));
    for effect in [
        "cancel(Ida.plans)",
        "set(Ida.active, false)",
        "set(Ida.conscious, false)",
        "set(Ida.stage, Nowhere)",
    ] {
        assert_eq!(story(effect), (Ending::Timeout, 127, 0), "{effect}");
    }
}

#[test]
fn cancelling_a_plan_frees_whoever_it_occupied() {
    let habits =
        cue("Ida", "scheme", "") + &cue("Ida", "hum", "") + &at_minute(7, "cancel(Ida.plans)");
    let verbs =
        r#"Verb(name: "scheme", prepare: 900, preparing_occupies: true), Verb(name: "hum"),"#;
    assert_eq!(transcript(&play(inn(&[0], "", &habits, verbs))), "7 Ida hum\n");
}

#[test]
fn plans_and_alarms_that_pile_up_stop_the_story_and_are_named() {
    let sulk = r#"Verb(name: "sulk", prepare: 1, audience: "alone", duplicate_plans: true),"#;
    let mut world = inn(&[0, 0], "timeout: None", ALWAYS_SULK, sulk);
    world.stages.truncate(1);
    let story = play(world);
    assert_eq!(end(&story), (Ending::Limit, 999, 0));
    assert_eq!(story.backlog(), Some((Backlog::Plans(actor(&story, "Ida")), 1_000)));

    let habit = r#"Habit(role: Role(feels: ["alarm_after(50000, sulk, me)"])),"#;
    let story = finish(&program(inn(&[0; 5], "", habit, sulk)), 0, Detail::Bare);
    assert_eq!(end(&story), (Ending::Limit, 1_999, 0));
    assert_eq!(story.backlog(), Some((Backlog::Alarms, 10_000)));
}

#[test]
fn empty_minutes_add_nothing_to_the_record() {
    let habit = r#"Habit(role: Role(feels: ["set(me.Glum, random)", "set(me.Glum, 1 / (now - now))"], options: [Option()])),"#;
    let story = finish(&program(inn(&[0, 1], "timeout: 3000", habit, "")), 0, Detail::Explained);
    let record = story.record();
    assert_eq!(record.reactions.iter().map(|it| it.times).collect::<Vec<_>>(), [3_000, 3_000]);
    assert_eq!((record.changes.len(), record.failures.len()), (2, 1));
    assert_eq!(record.changes[0].1.after, story.facts().get(record.changes[0].1.cell));
    let minutes = record.notes.iter().filter(|note| matches!(note, Note::Minute(_))).count();
    assert!((256..1_000).contains(&minutes), "{minutes}");
}

/// A long list of Plans is searched through an index, which must find what a scan would.
#[test]
fn many_waiting_plans_are_done_oldest_first_and_none_twice() {
    let habits = r#"Habit(role: Role(assume_if: "me == Max and now < 50", options: [Option(verb: "boast")])),"#
        .to_owned() + &at_minute(60, "set(Una.stage, room5)");
    let reply = r#"Role(assume_if: "me == Ida", non_exclusive: true,
        options: [Option(verb: "tease", words: {"object": Is("Max"), "boast": Is("this")})])"#;
    let verbs = format!(
        r#"Verb(name: "boast", roles: [{reply}, {reply}]),
        Verb(name: "tease", sockets: [Actor("object"), Event("boast")], prepare: 1, audience: "alone together"),"#
    );
    let told = transcript(&play(inn(&[0; 3], "", &habits, &verbs)));
    let expected = (0..50).map(|it| format!("{} Ida tease Max Event {}", 60 + it, it + 1));
    assert_eq!(told.lines().skip(50).collect::<Vec<_>>(), expected.collect::<Vec<_>>());
}

const MEET: &str =
    r#"Verb(name: "meet", sockets: [Actor("object")], prepare: 1, audience: "face to face"),"#;

fn last_departure(story: &Story) -> i32 {
    let sentences = story.history().events().iter().map(|event| &event.sentence);
    let departures =
        sentences.filter(|sentence| story.program().name(sentence.verb) == "depart for");
    departures.map(|sentence| sentence.minute).max().unwrap_or(0)
}

#[test]
fn everyone_in_a_ring_of_seekers_meets_whom_she_seeks() {
    for size in 2..=6 {
        let habits: String =
            (0..size).map(|it| cue(NAMES[it], "meet", NAMES[(it + 1) % size])).collect();
        let story = play(inn(&[0, 1, 2, 3, 4, 5][..size], "", &habits, MEET));
        assert_eq!(transcript(&story).matches(" meet ").count(), size);
    }
}

#[test]
fn a_ring_of_spies_comes_to_rest_on_one_stage() {
    for size in 2..=6 {
        let spy = |it: usize| {
            at_minute(0, &format!("spy({}, {}, 9999)", NAMES[it], NAMES[(it + 1) % size]))
        };
        let habits: String = (0..size).map(spy).collect();
        let story = play(inn(&[3, 0, 5, 1, 4, 2][..size], "timeout: 400", &habits, ""));
        let cast = &story.facts().actors[1..];
        assert!(cast.iter().all(|it| it.stage == cast[0].stage && it.journey.is_none()));
        assert!(last_departure(&story) < 200);
    }
}

#[test]
fn nobody_waits_for_a_seeker_who_can_no_longer_come() {
    let habits = cue("Ida", "meet", "Max")
        + &cue("Max", "meet", "Ida")
        + &at_minute(2, "set(Max.stage, room4)")
        + &at_minute(2, "set(Ida.stays_put, true)");
    assert_eq!(transcript(&play(inn(&[0, 1], "", &habits, MEET))).matches(" meet ").count(), 2);
}

/// One Habit of a random world. `{a}` and `{b}` are Actors, and `{room}` is hers.
fn habit(shape: &str, [a, b]: [&str; 2], verb: &str, minute: u32, room: usize) -> String {
    match shape {
        "once" => cue(a, verb, b),
        "again" => cue(a, "pine", b).replace("once: true, ", ""),
        "cancel always" => {
            format!(r#"Habit(role: Role(assume_if: "me == {a}", feels: ["cancel({b}.plans)"])),"#)
        }
        "cancel" => at_minute(minute, &format!("cancel({a}.plans)")),
        "spy" => at_minute(minute, &format!("spy({a}, {b}, 99999)")),
        "hide" => at_minute(minute, &format!("hide_in({a}, chest{room})")),
        "send" => at_minute(minute, &format!("set({a}.target, room{room})")),
        _ => at_minute(minute, &format!("set({a}.active, false)")),
    }
}

proptest! {
    #![proptest_config(seeded(14, 200))]

    /// Each Habit leads to at most one deed, so every story must come to rest and time out.
    #[test]
    fn random_worlds_of_seekers_come_to_rest_and_time_out(
        rooms in prop::collection::vec(0..6_usize, 2..=6),
        habits in prop::collection::vec((
            select(&["once", "once", "once", "once", "spy", "spy", "again", "cancel", "cancel always", "hide", "send", "leave"][..]),
            0..6_usize, 1..6_usize, select(&["meet", "meet", "confide", "accuse", "brood"][..]), 0..20_u32,
        ), 1..14),
        (prepare, duplicates) in (0..40_u32, any::<bool>()),
    ) {
        let habits: String = habits.into_iter().map(|(shape, a, offset, verb, minute)| {
            let (a, b) = (a % rooms.len(), (a + offset) % rooms.len());
            habit(shape, [NAMES[a], NAMES[b]], verb, minute, rooms[a])
        }).collect();
        let verb = |name, audience, more| format!(
            r#"Verb(name: "{name}", sockets: [Actor("object")], prepare: {prepare}, audience: "{audience}", {more}),"#
        );
        let verbs = [
            verb("meet", "face to face", ""), verb("confide", "alone together", ""),
            verb("accuse", "before a witness", ""), verb("brood", "alone", ""),
            verb("pine", "face to face", r#"abort_if: "true""#),
        ];
        let settings = format!("timeout: 300, duplicate_plans: {}", duplicates && !habits.contains("pine"));
        let story = finish(&program(inn(&rooms, &settings, &habits, &verbs.concat())), 0, Detail::Bare);
        prop_assert_eq!(story.ending(), Some(&Ending::Timeout));
        let minute = story.facts().minute;
        prop_assert!(minute < 1_000 && last_departure(&story) + 60 < minute, "{}", transcript(&story));
    }
}
