//! A story runs optimised code, and is explained by the interpreter. Both give the same values, and a
//! debug build asserts that they count the same work.

use greenroom_engine::record::Weighed;

use crate::prelude::*;

const GREETING: &str = r#"World(
    traits: [Trait(name: "Nice")],
    quantifiers: [Quantifier(name: "little", value: -0.5), Quantifier(name: "much", value: 0.75)],
    variables: [Variable(name: "nobody", holds: Actor)],
    actors: [
        Actor(name: "Ann", stage: "yard", traits: {"Nice": 0.5}),
        Actor(name: "Ben", stage: "yard", traits: {"Nice": -0.3}),
        Actor(name: "Cy", stage: "yard"),
    ],
    stages: [Stage(name: "yard")],
    functions: [
        Function(name: "first_if", parameters: [Parameter(name: "it", holds: Condition)],
            body: "otherwise(first(q in quantifiers where it).value, 7)"),
        Function(name: "squared", parameters: [Parameter(name: "x", holds: Number)], body: "x * x"),
    ],
    habits: [Habit(once: true, role: Role(options: [Option(verb: "greet", words: {"object": Is("Ben")})]))],
    verbs: [
        Verb(name: "greet", sockets: [Actor("object")], roles: [
            Role(assume_if: "me == this.object", options: [Option(verb: "nod")]),
        ]),
        Verb(name: "nod"),
    ],
)"#;

/// What a script gives as Ben's Inclination when Ann has greeted him, or none if it fails.
#[track_caller]
fn weigh_with(functions: Vec<Function>, script: &str) -> Option<f32> {
    weigh_in(GREETING, functions, script)
}

/// The same with senses on: Ben is shut in a crate, and hears a greeting but not whose it is.
#[track_caller]
fn weigh_unseen(script: &str) -> Option<f32> {
    let crated = r#"props: [Prop(name: "crate", kind: Container, stage: "yard", material: "Paper",
        openable: true, open: false, fits_actors: true)], stages:"#;
    let world = GREETING
        .replace(r#""Ben", stage: "yard""#, r#""Ben", inside: "crate""#)
        .replace(r#""Ann", stage"#, r#""Ann", distinctive_voice: false, stage"#)
        .replace(r#""greet", sockets"#, r#""greet", audience: "anywhere", sockets"#)
        .replace("stages:", crated);
    weigh_in(&world, Vec::new(), script)
}

#[track_caller]
fn weigh_in(world: &str, functions: Vec<Function>, script: &str) -> Option<f32> {
    let mut world = ron(world);
    world.functions.extend(functions.into_iter().map(Arc::new));
    Arc::make_mut(&mut world.verbs[0]).roles[0].options[0].inclination = script.into();
    let program = program(world);
    let story = finish(&program, 0, Detail::Bare);
    let reply = program.option_ids().last().unwrap();
    let notes = story.weigh(actor(&story, "Ben"), Some(EventId::new(0)), reply);
    match &notes[..] {
        [Note::Ran(run), Note::OptionWeighed(_, _, Weighed::Inclination(number))] => {
            assert_eq!(run.result, Shown::Value(Value::Number(*number)), "{script}");
            Some(*number)
        }
        [Note::Ran(run), Note::OptionWeighed(_, _, Weighed::Failed)] => {
            assert!(matches!(run.result, Shown::Failed(_)), "{script} gave {:?}", run.result);
            None
        }
        _ => panic!("{script} left {notes:?}"),
    }
}

#[track_caller]
fn weigh(script: &str) -> Option<f32> {
    weigh_with(Vec::new(), script)
}

#[test]
fn a_search_within_a_list_adds_nothing_to_it() {
    let inner = "count(c in all(b in cast where b != a)) == 2";
    assert_eq!(weigh(&format!("count(x in all(a in cast where {inner}))")), Some(3.0));
    assert_eq!(weigh("count(x in all(a in cast where a in [me, nobody.stage.owner]))"), Some(0.0));
}

#[test]
fn a_search_tests_a_condition_that_was_worked_out_before_it() {
    assert_eq!(weigh("first_if(me == this.object)"), Some(-0.5));
    assert_eq!(weigh("first_if(me == this.subject)"), Some(7.0));
}

#[test]
fn the_index_reveals_nothing_that_the_senses_hide() {
    let script =
        "count(e in events where e.subject == Ann) + 10 * count(e in events where e.verb == greet)";
    assert_eq!((weigh(script), weigh_unseen(script)), (Some(11.0), Some(10.0)));
}

#[test]
fn the_two_zeros_are_one_number() {
    assert_eq!(weigh("if -Cy.Nice == 0 and not (0 * -1 != Cy.Nice) then 1 else 0"), Some(1.0));
    assert_eq!(weigh("-Cy.Nice").map(f32::to_bits), Some(0));
}

#[test]
fn a_script_may_hold_more_values_than_there_are_registers() {
    let term = |index: usize| format!("(me.priority + {index})");
    let nested = |shape: fn(String, String) -> String| (1..70).map(term).fold("0".into(), shape);
    let first_deepest = nested(|inner, it| format!("blend({inner}, {it} * {it}, -1 - {it})"));
    let last_deepest = nested(|inner, it| format!("blend({it} - {it}, {it} * 0, {inner})"));
    assert_eq!([weigh(&first_deepest), weigh(&last_deepest)], [Some(0.0); 2]);

    let items: Vec<_> =
        (0..300).map(|index| format!("nth(cast, {} - {index})", term(index))).collect();
    assert_eq!(weigh(&format!("count(a in [{}] where a == me)", items.join(", "))), Some(300.0));

    let parameter = |index| Parameter { name: format!("p{index}"), holds: Type::Number };
    let (parameters, body) = ((0..200).map(parameter).collect(), "p199 - p1".into());
    let wide = Function { name: "wide".into(), parameters, body, ..Function::default() };
    let arguments: Vec<_> = (0..200).map(term).collect();
    assert_eq!(weigh_with(vec![wide], &format!("wide({})", arguments.join(", "))), Some(198.0));
}

#[test]
fn the_work_limit_counts_parts_that_the_code_skips() {
    // The inner searches are the same for every item, or constant, and so are run only once.
    let nested = |list: &str, depth| {
        (0..depth).fold("1".to_string(), |inner, _| format!("sum(x in {list} of {inner})"))
    };
    assert_eq!(weigh(&nested("cast", 6)), Some(729.0));
    assert_eq!(weigh(&nested("cast", 14)), None);
    assert_eq!(weigh(&nested("actors", 14)), None);
}

/// Number scripts with constants to fold, parts that repeat, loops, branches and failures.
fn number() -> impl Strategy<Value = String> {
    const LEAVES: &[&str] = &[
        "0",
        "1",
        "0.3",
        "-2",
        "me.Nice",
        "who.Nice",
        "this.subject.Nice",
        "nobody.Nice",
        "random",
        "much.value",
    ];
    const SHAPES: &[&str] = &[
        "(A + B)",
        "(A / B)",
        "(1 - abs(A - B))",
        "(1 - (0.3 - A) / 2)",
        "(-A * 1.7 + 0.1)",
        "(A / 3 - 1)",
        "times(A, A)",
        "squared(A - B)",
        "otherwise(A, B)",
        "first_if(A < B)",
        "(if A > 0 and who != me or not (A == B) then A else B)",
        "(if any(who in cast where A > B) then 1 else if A < 0 then B else 2)",
        "sum(who in cast where A != 0 of B)",
        "best(q in quantifiers by q.value * A).value",
        "count(who in all(who in [who, Cy] where A <= B))",
        "count(e in events where e.subject == who and A > 0)",
        "count(e in events where A > 0 and e.cause == this and e.verb == nod)",
        "count(e in events where e.subject == nobody)",
        "count(e in causes(latest(e in events)) where e.verb == greet and A < B)",
        "count(a in cast + actors where who.name + A == a.name + B)",
        "(sum(q in quantifiers of q.value) + whole(A))",
        "would_be(A)",
    ];
    select(LEAVES).prop_map(String::from).prop_recursive(4, 24, 2, |inner| {
        (select(SHAPES), inner.clone(), inner).prop_map(|(shape, a, b)| {
            shape.replace('A', "\u{1}").replace('B', &b).replace('\u{1}', &a)
        })
    })
}

proptest! {
    #![proptest_config(seeded(3, 400))]

    #[test]
    fn any_script_gives_what_its_explanation_shows(script in number()) {
        let script = format!("sum(who in cast of {script})");
        weigh(&script);
        weigh_unseen(&script);
    }
}
