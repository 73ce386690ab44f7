//! Numbers behave as they print, and can be joined to texts.

use crate::prelude::*;

/// A barber is tipped a thousand times, and then picks between two Options.
fn barber(settings: &str, effect: &str) -> Story {
    let text = format!(
        r#"World(
        settings: Settings(timeout: 2, {settings}),
        variables: [Variable(name: "jar"), Variable(name: "tips")],
        actors: [Actor(name: "Odo", stage: "shop"), Actor(name: "Pia")],
        stages: [Stage(name: "shop")],
        habits: [Habit(role: Role(assume_if: "me == Odo and tips < 1000", options: [Option(verb: "shave")])),
            Habit(once: true, role: Role(assume_if: "me == Odo and tips == 1000", options: [
                Option(verb: "sweep", inclination: "0.7"), Option(verb: "nap", inclination: "0.1 + 0.6"),
            ]))],
        verbs: [Verb(name: "shave", consequences: ["raise(tips, 1)", "{effect}"]), Verb(name: "sweep"), Verb(name: "nap")],
    )"#
    );
    play(ron(&text))
}

#[test]
fn a_running_total_does_not_drift() {
    assert_holds(&barber("", "raise(jar, 0.1)"), "jar == 100 and whole(jar) == 100");
    assert_holds(&barber("", "set(jar, jar - 0.07)"), "jar == -70 and whole(jar) == -70");
}

#[test]
fn rounding_error_decides_nothing() {
    let story = barber("", "");
    assert!(transcript(&story).ends_with("Odo sweep\n"), "the first Option wins the tie");
    let (over, under) = ("(0.1 + 0.6) / 0.7", "(1.3 - 0.3)");
    for one in [over, under] {
        for condition in [
            "X == 1 and X <= 1 and X >= 1",
            "not (X != 1 or X < 1 or X > 1)",
            "whole(X) == 1 and whole(-X) == -1 and nth(actors, X) == Odo",
            "best(a in actors by if a == Odo then min(X, 1) else max(X, 1)) == Odo",
        ] {
            assert_holds(&story, &condition.replace('X', one));
        }
    }
    assert_holds(
        &story,
        "0.9999 < 1 and 999999 < 1000000 and 20000.01 > 20000 and whole(0.999) == 0",
    );
}

#[test]
fn exact_numbers_count_every_bit() {
    let story = barber("exact_numbers: true", "");
    assert!(transcript(&story).ends_with("Odo nap\n"));
    assert_holds(&story, "0.1 + 0.6 > 0.7 and whole(1.3 - 0.3) == 0");
}

#[test]
fn a_number_joins_a_text_as_it_prints() {
    let story = barber("", "");
    for (script, text) in [
        (r#""tip " + tips"#, "tip 1000"),
        (r#"1 + 2 + " and " + 1 + 2"#, "3 and 12"),
        (r#""" + 1 / 3"#, "0.33"),
        (r#""" + (1.3 - 0.3)"#, "1"),
        (r#""" + 0.999"#, "0.999"),
        (r#""" + -0"#, "0"),
    ] {
        assert_eq!(ask(&story, script), Shown::Text(text.into()), "{script}");
    }
}
