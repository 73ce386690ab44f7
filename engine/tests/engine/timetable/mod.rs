//! The clock, the Timetable, backstory, sleep and waiting.

mod appointments;
mod backstory;
mod clock;
mod waiting;

use greenroom_engine::record::Attended;

use crate::prelude::*;

/// An inn at ten at night. The yard is four minutes from the bar, and the loft two.
const INN: &str = r#"World(
    format: 1,
    settings: Settings(starts_at: "22:00", opening: "open", ignored_motives: [Boredom]),
    variables: [Variable(name: "culprit", holds: Actor)],
    traits: [Trait(name: "Calm_Shaken")],
    stages: [Stage(name: "bar"), Stage(name: "yard", x: 4), Stage(name: "loft", x: -2)],
    actors: [Actor(name: "Ada", stage: "bar"), Actor(name: "Bram", stage: "bar"), Actor(name: "Cleo", stage: "loft")],
    habits: [HABITS],
    timetable: [ROWS],
    verbs: [
        Verb(name: "open", takes: 0, audience: "known to all", text: "The inn is open."),
        Verb(name: "depart for", sockets: [Stage("destination")], takes: 0, travel: Departs),
        Verb(name: "arrive at", sockets: [Stage("destination")], takes: 0, travel: Arrives),
        Verb(name: "sing", audience: "anywhere", text: "{subject} sings."),
        Verb(name: "kiss", sockets: [Actor("object")], audience: "face to face", waits: Minutes(1)),
        Verb(name: "shove", sockets: [Actor("object")], audience: "face to face", text: "{subject} shoves {object}.",
            roles: [Role(name: "onlooker", assume_if: "me != this.subject", feels: ["set(me.Calm_Shaken, 0.5)"],
                options: [Option(verb: "sing")])]),
        Verb(name: "cast lots", audience: "in thought", consequences: ["set(culprit, best(a in cast by random))"]),
        Verb(name: "act", audience: "anywhere", consequences: [EFFECTS]),
    ],
)"#;

fn inn_with(rows: &str, habits: &str, effects: &str) -> World {
    let text = INN.replace("ROWS", rows).replace("HABITS", habits).replace("EFFECTS", effects);
    ron(&text)
}

fn inn(rows: &str) -> World {
    inn_with(rows, "", "")
}

/// The transcript after the opening, on one line.
fn events(story: &Story) -> String {
    transcript(story).lines().filter(|it| *it != "0 Fate open").collect::<Vec<_>>().join("; ")
}

/// Each appointment's outcome, and by how many minutes she was late.
fn outcomes(story: &Story) -> Vec<(Attended, i32)> {
    story.record().attendance.iter().map(|it| (it.result, it.lateness())).collect()
}

fn problems(world: World) -> Vec<String> {
    let program = Program::new(world);
    let word = |it: &greenroom_engine::Problem| {
        let (place, hint) =
            (program.world().describe(it.place), it.hint.as_deref().unwrap_or_default());
        format!("{:?}: {place}: {}. {hint}", it.severity, it.message)
    };
    program.problems().iter().map(word).collect()
}
