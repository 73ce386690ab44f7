//! A hundred Actors who pass a thousand accounts around, many of which clash.

use divan::Bencher;
use greenroom_engine::{Detail, Program, World, file};

const ACTORS: usize = 100;
const STAGES: usize = 10;
const EVENTS: usize = 10_000;

/// Each Actor has ten things to make up: where someone was, on either of two Stages, at five times.
fn world(audience: &str) -> World {
    let actors = (0..ACTORS).map(|at| {
        let (stage, honesty) = (at % STAGES, (at % 7) as f32 / 10.0);
        format!(r#"Actor(name: "a{at}", stage: "s{stage}", traits: {{"Honest": {honesty}}}),"#)
    });
    let stages = (0..STAGES).map(|at| format!(r#"Stage(name: "s{at}", x: {at}),"#));
    let (actors, stages): (String, String) = (actors.collect(), stages.collect());
    let text = format!(
        r#"World(
        format: 2,
        settings: Settings(event_limit: {EVENTS}, patience: 10, credence: "1 + candidate.Honest"),
        traits: [Trait(name: "Honest")],
        actors: [{actors}],
        stages: [{stages}],
        habits: [Habit(role: Role(options: [
            Option(verb: "chat with", inclination: "if chance(0.3) then 1 else -0.5", words: {{
                "object": Choose(among: "present(me.stage)", acceptable: "candidate != me", desirable: "random"),
                "news": Is("was_at(best(a in cast by random), if chance(0.5) then s0 else s5, -1 - whole(abs(random) * 4.999))"),
            }}),
            Option(verb: "chat with", words: {{
                "object": Choose(among: "present(me.stage)", acceptable: "candidate != me", desirable: "random"),
                "news": Choose(among: "heard(me)", desirable: "random"),
            }}),
        ]))],
        verbs: [
            Verb(name: "depart for", sockets: [Stage("destination")], takes: 0, travel: Departs),
            Verb(name: "arrive at", sockets: [Stage("destination")], takes: 0, travel: Arrives),
            Verb(name: "chat with", sockets: [Actor("object"), Event("news")], audience: "{audience}",
                consequences: ["tell_all(this.subject, this.news)"],
                roles: [Role(name: "doubter", assume_if: "me == this.object and not believes(me, this.news)",
                    feels: ["lower(view(me, this.subject).Honest, 0.1)"])]),
        ],
    )"#
    );
    file::from_ron(&text).unwrap()
}

/// In a whisper each telling has one listener, and face to face about nine.
#[divan::bench(args = ["in a whisper", "face to face"], sample_count = 5)]
fn ten_thousand_events(bencher: Bencher, audience: &str) {
    let program = Program::new(world(audience));
    assert!(!program.has_errors(), "{:?}", program.problems());
    let play = || crate::stories::finished(&program, 1, Detail::Bare);
    let story = play();
    let accounts = greenroom_authoring::explanation::accounts_told(&story).len();
    assert!(story.history().len() == EVENTS && accounts > 900, "{accounts} accounts");
    bencher.bench_local(play);
}
