//! The script language: what scripts give, what their mistakes say, and that printing loses nothing.

use std::fmt::Write;

use greenroom_engine::syntax::{self, Tree};

use crate::expressions::{comments, expr};
use crate::prelude::*;

/// Fred has punched Joe, Clem has intervened, and Joe, whose Calm_Angry is 0.5, has punched back.
fn brawl() -> World {
    world("drama/at-once-in-order")
}

fn function(name: &str, body: &str) -> Arc<Function> {
    let parameters = vec![Parameter { name: "x".into(), holds: Type::Number }];
    Arc::new(Function { name: name.into(), parameters, body: body.into(), ..Function::default() })
}

fn number(story: &Story, script: &str) -> f32 {
    value_of(story, script).number().unwrap()
}

/// The mistakes in each script as the condition of a Role of `punch`.
fn mistakes(scripts: &[&str]) -> String {
    let (program, mut report) = (Program::new(brawl()), String::new());
    let place = ItemKind::Verb.at(0).field(Role::assume_if).in_role(0);
    for script in scripts {
        writeln!(report, "{script}").unwrap();
        for mistake in program.analyse(place, script).diagnostics {
            let (found, hint) = (&script[mistake.span.range()], mistake.hint.unwrap_or_default());
            let line = format!("    at {found}: {}. {hint}", mistake.message);
            writeln!(report, "{}", line.trim_end()).unwrap();
        }
    }
    report
}

#[test]
fn bounded_arithmetic_rounds_after_each_step() {
    let story = play(brawl());
    for (script, expected) in [
        ("plus(0.5, 0.5)", 0.666_666_6),
        ("plus(0.3, -0.7)", -0.655_737_7),
        ("plus(0.9999, 0.9999)", 0.9999),
        ("plus(0.1, 0.2, 0.3)", 0.441_241_74),
        ("minus(0.2, 0.6)", -0.555_555_6),
        ("times(0.8, -0.8)", -0.941_176_5),
        ("blend(0.2, 0.8, 0.5)", 0.650_000_04),
        ("blend(0.2, 0.8, 7)", 0.8),
        ("1 - 2 * -3 / 4", 2.5),
    ] {
        assert_eq!(number(&story, script), expected, "{script}");
    }
}

#[test]
fn searches_reach_the_cast_and_the_history() {
    let story = play(brawl());
    for condition in [
        "count(a in cast) == 4 and count(e in events where e.verb == punch) == 2",
        "best(a in cast by a.Calm_Angry) == Joe and best(a in cast by 0) == Ann",
        "latest(e in events where e.verb == punch).object == Fred",
        "first(e in causes(latest(e in events))).subject == Fred",
        "sum(a in [Joe, Joe, Ann] of a.Calm_Angry) == 1",
        "Clem in all(a in cast where has_done(a, intervene)) and not (Ann in [Fred] + [Joe])",
        "count(a in cast where any(b in cast where b.priority > a.priority)) == 3",
        "count(e in events where e.object.Calm_Angry > 0) == 1",
        "otherwise(nth(cast, 9), Fate) == Fate and Joe[Calm_Angry] == 0.5",
        "Ann.name + \"!\" == \"Ann!\"",
    ] {
        assert_holds(&story, condition);
    }
}

#[test]
fn functions_keep_their_parameters_apart_from_their_callers_searches() {
    let functions = vec![
        function("twice", "x + x"),
        function("rank", "count(a in cast where a.priority <= twice(x))"),
    ];
    let story = play(World { functions, ..brawl() });
    let script = "sum(a in cast of max(rank(a.priority), twice(count(b in cast where b == a))))";
    assert_eq!(number(&story, script), 14.0);
}

#[test]
fn a_script_that_fails_says_why() {
    let story = play(brawl());
    let unnamed = "first(e in events where e.verb == intervene).object.stage";
    for (script, failure) in [
        ("1 / 0", Failure::DivisionByZero),
        ("latest(e in events where e.subject == Ann)", Failure::NoSuch(WordKind::Event)),
        (unnamed, Failure::NoSuch(WordKind::Actor)),
        ("power(10, 100)", Failure::NotANumber),
        ("nobody", Failure::Broken),
    ] {
        assert_eq!(ask(&story, script), Shown::Failed(failure), "{script}");
    }
}

#[test]
fn a_script_always_ends() {
    let doubling = (1..40)
        .map(|level| function(&format!("f{level}"), &format!("f{0}(x) * f{0}(x)", level - 1)));
    let story =
        play(World { functions: doubling.chain([function("f0", "x")]).collect(), ..brawl() });
    assert_eq!(ask(&story, "any(a in cast where f39(1) > 0)"), Shown::Failed(Failure::TooMuchWork));

    let functions = vec![function("f", "g(x)"), function("g", "f(x)")];
    let circle = Program::new(World { functions, ..brawl() });
    assert_eq!(circle.problems()[0].message, "its calls go round in a circle");
    for deep in [
        "(".repeat(100_000),
        "1 + ".repeat(100_000),
        "-".repeat(100_000),
        format!("me{}", ".a".repeat(100_000)),
    ] {
        assert!(syntax::parse(&deep).1.unwrap().message.contains("levels deep"));
    }
    let (deepest, mistake) = syntax::parse(&("-".repeat(syntax::MAX_DEPTH - 1) + "x"));
    assert_eq!((mistake, syntax::parse(&deepest.to_string()).1), (None, None));
}

#[test]
fn a_broken_script_is_listed_and_the_rest_still_plays() {
    let mut world = brawl();
    Arc::make_mut(&mut world.verbs[0]).roles[0].assume_if = "me.Calm_Angy > 0".into();
    let program = Program::new(world);
    let problem = &program.problems()[0];
    assert_eq!(program.world().describe(problem.place), "punch > friend > Assume if");
    assert_eq!(problem.fix.as_deref(), Some("Calm_Angry"));

    let story = finish(&program, 0, Detail::Bare);
    assert_eq!(transcript(&story), "0 Fred punch Joe [Joe: victim]\n0 Joe punch Fred\n");
    assert_eq!(program.script_path(story.record().failures[0].script), problem.place);
}

#[test]
fn mistakes_say_where_what_and_what_to_try() {
    let found = mistakes(&[
        "me = this.object",
        "me == object",
        "me == Jo",
        "me == yard",
        "me == the yard",
        "this.item == none",
        "me.Calm_Angry",
        "me.Calm_Angry > 0,5",
        "0 < me.Calm_Angry < 1",
        "view(me, Joe) > 0",
        "blend(1, 2) > 0",
        "blnd(1, 2, Jo) > 0",
        "candidate == me",
        "would_be(me.Calm_Angry) > 0",
        "raise(me.priority, 1)",
        "me == `Joe",
        "me ==",
    ]);
    expect![[r#"
        me = this.object
            at =: expected the end of the script, found `=`. Did you mean ==?
        me == object
            at object: nothing is called “object”. Did you mean this.object?
        me == Jo
            at Jo: nothing is called “Jo”. Did you mean Joe?
        me == yard
            at yard: expected an Actor, found a Stage. Name someone, such as `this.subject`.
        me == the yard
            at yard: expected the end of the script, found `yard`. A name of several words goes in backticks, as in `the letter`.
        this.item == none
            at item: “punch” has no socket “item”.
        me.Calm_Angry
            at me.Calm_Angry: expected a condition, found a number. Compare it with something, as in `… > 0`.
        me.Calm_Angry > 0,5
            at ,: expected the end of the script, found `,`. A decimal is written with a point, as in 0.5.
        0 < me.Calm_Angry < 1
            at <: one comparison cannot follow another. Join the two with `and`.
        view(me, Joe) > 0
            at view: `view(actor, about)` must be followed by a Trait. Add a dot and its name, as in `view(me, Tom).False_Honest`.
        blend(1, 2) > 0
            at blend: blend cannot take 2 values. It is written `blend(from, to, weight)`.
        blnd(1, 2, Jo) > 0
            at Jo: nothing is called “Jo”. Did you mean Joe?
            at blnd: no function “blnd”. Did you mean blend?
        candidate == me
            at candidate: `candidate` has no meaning here. Only Acceptable and Desirable scripts have a candidate.
        would_be(me.Calm_Angry) > 0
            at would_be: `would_be` has no Plan to look ahead to here. Use it in an Inclination or a Desirable script.
        raise(me.priority, 1)
            at me.priority: this cannot be changed. Name someone's number Trait, a view, a variable, or a member such as `me.target`.
            at raise(me.priority, 1): expected a condition, found an effect. Ask something about it, as in `me == this.object`.
        me == `Joe
            at `Joe: the closing ` is missing.
        me ==
            at ==: expected a value after this.
    "#]].assert_eq(&found);
}

proptest! {
    #![proptest_config(seeded(1, 1000))]

    #[test]
    fn printing_and_parsing_gives_the_same_tree(expr in expr(), closing_comments in comments()) {
        let tree = Tree { expr: Some(expr), closing_comments };
        prop_assert_eq!(syntax::parse(&tree.to_string()), (tree, None));
    }

    #[test]
    fn any_text_is_checked_and_run_without_a_panic(
        pieces in prop::collection::vec(select(&[
            "me", "this", "Joe", "cast", "events", "set", "any", "best", "view", "nth", "fail", "none", "if", "then", "else",
            "in", "by", "a", "object", "Calm_Angry", "(", ")", "[", "]", ".", ",", "==", "+", "-", "1", "\"é\"", "`", "//", "\n",
        ][..]), 0..12),
    ) {
        static STORY: std::sync::LazyLock<Story> = std::sync::LazyLock::new(|| play(brawl()));
        let (script, place) = (pieces.join(" "), ItemKind::Verb.at(0).field(Verb::text));
        let analysis = STORY.program().analyse(place, &script);
        prop_assert!(analysis.diagnostics.iter().all(|it| script.get(it.span.range()).is_some()));
        let run = STORY.evaluate(&STORY.program().scope(place), &script, &Default::default());
        prop_assert!(run.is_some() || analysis.diagnostics.is_empty());
    }
}
