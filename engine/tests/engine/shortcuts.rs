//! The engine's shortcuts change nothing: each is compared with the plain way round.

use greenroom_engine::record::Weighed;

use crate::prelude::*;

/// Three Actors snipe at each other, with pauses, for long enough that the history gets its index.
const SNIPING: &str = r#"World(
    settings: Settings(event_limit: 45, timeout: 30),
    traits: [Trait(name: "Nice"), Trait(name: "Cross", kind: Mood, half_life: 5)],
    actors: [
        Actor(name: "Ann", stage: "yard", traits: {"Nice": 0.5, "Cross": 0.9}),
        Actor(name: "Ben", stage: "yard", traits: {"Nice": -0.3}),
        Actor(name: "Cy", stage: "yard"),
    ],
    stages: [Stage(name: "yard")],
    habits: [
        Habit(role: Role(assume_if: "me == Ann and not happened(snipe)", options: [Option(verb: "snipe")])),
        Habit(once: true, from_minute: 25, role: Role(assume_if: "me == Cy", options: [Option(verb: "sulk")])),
    ],
    verbs: [
        Verb(name: "snipe", sockets: [Actor("object")], consequences: ["raise(this.object.Cross, 0.3)"], roles: [
            Role(assume_if: "me == this.object", options: [Option(verb: "snipe"), Option(verb: "sulk")]),
        ]),
        Verb(name: "sulk", sockets: [Actor("object")], prepare: 7, roles: [
            Role(assume_if: "me == this.subject", options: [Option(verb: "snipe")]),
        ]),
    ],
)"#;

/// Scripts that give a number, full of searches, calls and parts that a loop could remember.
/// Each `?` becomes an Actor.
fn number() -> impl Strategy<Value = String> {
    let leaf = select(
        &[
            "0.25",
            "random",
            "?.Nice",
            "?.Cross",
            "bounded(now)",
            "scaled(?, ?.Nice)",
            "count(e in events where e.verb == snipe)",
            "count(e in events where e.subject == ?)",
            "count(e in events where e.object == ? and e.verb == sulk)",
            "count(e in events where chance(0.5) and e.subject == ?)",
            "latest(e in events where ? == e.object and e.verb == sulk).minute",
            "first(e in events where e.subject == ? and e.object == this.subject).number",
        ][..],
    );
    leaf.prop_map(String::from).prop_recursive(3, 12, 2, |inner| {
        let shapes = select(
            &[
                "blend(A, B, 0.2)",
                "(A * B)",
                "otherwise(A, B)",
                "scaled(?, A - B)",
                "(if A > 0.3 then B else -0.1)",
                "sum(who in cast where A > 0 of B)",
                "best(who in cast by A).priority",
                "would_be(A)",
            ][..],
        );
        (shapes, inner.clone(), inner).prop_map(|(shape, a, b)| {
            shape.replace('A', "\u{1}").replace('B', &b).replace('\u{1}', &a)
        })
    })
}

/// A number script whose `?`s are filled from some Actors, and from the item of any search around them.
fn script(actors: &'static [&'static str]) -> impl Strategy<Value = String> {
    (number(), prop::collection::vec(select(actors), 8)).prop_map(|(script, actors)| {
        let mut actors = actors.into_iter().cycle();
        let filled =
            script.split('?').map(String::from).reduce(|a, b| a + actors.next().unwrap() + &b);
        format!("bounded(sum(who in [me, Cy] of {}))", filled.unwrap())
    })
}

fn sniping(inclination: String, desirable: String) -> World {
    let mut world = ron(SNIPING);
    let scaled = r#"World(functions: [Function(name: "scaled",
        parameters: [Parameter(name: "whose", holds: Actor), Parameter(name: "x", holds: Number)],
        body: "x * count(e in events where e.subject == whose) + sum(a in cast of whose.Nice * x)")])"#;
    world.functions = ron(scaled).functions;
    let option = &mut Arc::make_mut(&mut world.verbs[0]).roles[0].options[0];
    option.inclination = inclination;
    let choice = WordChoice::Choose { among: String::new(), acceptable: String::new(), desirable };
    option.words.insert("object".into(), choice);
    world
}

proptest! {
    #![proptest_config(seeded(2, 60))]

    /// An explanation's values come from code with no shortcuts, and the story's from code with all of them.
    #[test]
    fn a_story_goes_by_the_values_that_its_explanation_shows(
        inclination in script(&["me", "who", "this.subject", "plan.object"]),
        desirable in script(&["me", "who", "candidate", "plan.object", "Ann"]),
        seed in 0..100_u64,
    ) {
        let program = program(sniping(inclination, desirable));
        let (explained, bare) = (finish(&program, seed, Detail::Explained), finish(&program, seed, Detail::Bare));
        prop_assert_eq!(transcript(&explained), transcript(&bare));
        prop_assert_eq!(format!("{:?}", explained.facts()), format!("{:?}", bare.facts()));

        let (mut inclination, mut best) = (None, None);
        for note in &explained.record().notes {
            match note {
                Note::Ran(run) => {
                    let number = if let Shown::Value(Value::Number(number)) = run.result { Some(number) } else { None };
                    match (program.script_path(run.script).field, number.unwrap_or(-0.99)) {
                        (field, _) if field == Reply::inclination => inclination = Some(number.map_or(Weighed::Failed, Weighed::Inclination)),
                        (Field::Desirable(_), score) if best.is_none_or(|(_, best)| score - best > (score.abs() * 2.5e-7).max(1e-7)) => best = Some((run.candidate, score)),
                        _ => {}
                    }
                }
                Note::OptionWeighed(_, words, weighed) if inclination.is_some() => {
                    prop_assert_eq!(Some(*weighed), inclination.take());
                    prop_assert_eq!(Some(words[0]), best.take().map(|(word, _)| word));
                }
                _ => {}
            }
        }
    }
}

/// Seventy Actors doze in a yard, while Ann does one thing every few minutes to one of the last.
fn dozing(effects: &[&str]) -> World {
    let actors: String =
        (1..70).map(|it| format!(r#"Actor(name: "A{it}", stage: "yard"),"#)).collect();
    let pokes = effects.iter().enumerate().map(|(index, effect)| {
        let (minute, effect) = (index * 4, effect.replace('?', ["A69", "A63", "A64"][index % 3]));
        format!(r#"Habit(once: true, from_minute: {minute}, role: Role(assume_if: "me == Ann", feels: ["{effect}"])),"#)
    });
    let pokes: String = pokes.collect();
    let text = format!(
        r#"World(
        settings: Settings(timeout: 40),
        traits: [Trait(name: "Cross", kind: Mood, half_life: 5), Trait(name: "Nice"),
            Trait(name: "Tall"), Trait(name: "Old"), Trait(name: "Sad", kind: Mood, half_life: 0.1)],
        actors: [Actor(name: "Ann", stage: "yard"), {actors}],
        stages: [Stage(name: "yard"), Stage(name: "hall")],
        habits: [{pokes} Habit(role: Role(assume_if: "me.target != Nowhere", options: [Option(verb: "sigh")]))],
        verbs: [
            Verb(name: "sigh", prepare: 3, consequences: ["set(this.subject.target, Nowhere)"]),
            Verb(name: "wake", sockets: [Actor("object")], roles: [
                Role(assume_if: "me == this.object", options: [Option(verb: "sigh")]),
            ]),
        ],
    )"#
    );
    ron(&text)
}

#[test]
fn a_mood_fades_in_someone_who_had_nothing_to_do() {
    let story = finish(&program(dozing(&["set(?.Nice, 0)", "set(?.Cross, 0.8)"])), 0, Detail::Bare);
    // It was set in minute 4, before her turn, and has a half-life of 5.
    let expected = 0.8 * 0.5_f32.powf((story.facts().minute - 4) as f32 / 5.0);
    let cross = value_of(&story, "A63.Cross").number().unwrap();
    assert!((cross / expected - 1.0).abs() < 0.001, "{cross} is not {expected}");
}

proptest! {
    #![proptest_config(seeded(4, 25))]

    /// An explained story gives everyone her turn in every minute.
    #[test]
    fn the_clock_passes_over_nobody_who_has_anything_to_do(
        effects in prop::collection::vec(select(&[
            "set(?.Cross, 0.8)", "set(?.Sad, -0.5)", "set(?.Nice, 0)", "set(?.target, hall)", "spy(?, Ann, 6)",
            "set(?.conscious, false)", "set(?.conscious, true)", "set(?.occupied_until, now + 9)",
            "alarm_after(7, wake, ?)",
        ][..]), 1..10),
    ) {
        let program = program(dozing(&effects));
        let (explained, bare) = (finish(&program, 0, Detail::Explained), finish(&program, 0, Detail::Bare));
        prop_assert_eq!(transcript(&explained), transcript(&bare));
        prop_assert_eq!(format!("{:?}", explained.facts()), format!("{:?}", bare.facts()));
    }
}
