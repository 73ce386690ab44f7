//! How words are chosen: the player's menu however large, and looking ahead with `would_be`.

use crate::prelude::*;

fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(", ")
}

/// Una may wait, or mix the herbs `h0`, `h1`… in sockets `s0`, `s1`…, which have these scripts.
fn apothecary(herbs: usize, field: &str, scripts: &[&str], protagonist: &str) -> Arc<Program> {
    let props = list(herbs, |n| {
        format!(r#"Prop(name: "h{n}", stage: "shop", traits: {{"Heat": {}}})"#, n as f32 / 1000.0)
    });
    let sockets = list(scripts.len(), |n| format!(r#"Prop("s{n}")"#));
    let words = list(scripts.len(), |n| format!(r#""s{n}": Choose({field}: "{}")"#, scripts[n]));
    let text = format!(
        r#"World({protagonist} settings: Settings(timeout: 1), traits: [Trait(name: "Heat", of: Prop)],
        actors: [Actor(name: "Una", stage: "shop")], stages: [Stage(name: "shop")], props: [{props}],
        habits: [Habit(once: true, role: Role(name: "work", options: [
            Option(verb: "sweep", inclination: "-0.5"), Option(verb: "mix", words: {{{words}}})]))],
        verbs: [Verb(name: "sweep"), Verb(name: "mix", sockets: [{sockets}])])"#
    );
    program(ron(&text))
}

fn asked(herbs: usize, acceptable: &[&str]) -> Story {
    let program = apothecary(herbs, "acceptable", acceptable, r#"protagonist: "Una","#);
    let mut story = Story::new(program, Luck::Seed(1), Detail::Bare);
    assert_eq!(story.advance(), Step::Choice);
    story
}

fn mixtures(story: &Story) -> Vec<String> {
    let verbs = story.offer().unwrap().verbs;
    let sentences = verbs.into_iter().skip(1).flat_map(|verb| story.sentences(verb));
    sentences.map(|it| it.named(story.program()).words.join(" ")).collect()
}

fn failures(story: &Story) -> Vec<(String, Failure)> {
    let place = |script| story.program().world().describe(story.program().script_path(script));
    story.record().failures.iter().map(|it| (place(it.script), it.failure)).collect()
}

#[test]
fn an_option_with_few_sentences_among_billions_is_offered() {
    let story = asked(60, &["", "", "", "", "", "plan.s0 == h1 and candidate == h7"]);
    let mix = story.offer().unwrap().verbs[1];
    let first = story.sentences(mix).next().unwrap().named(story.program());
    assert_eq!(first.words.join(" "), "h1 h0 h0 h0 h0 h7");
    assert_eq!(story.next_words(mix, &[]).len(), 1);

    let only = "plan.s0 == h1 and plan.s1 == h2 and plan.s2 == h3 and candidate == h4";
    let story = asked(32, &["", "", "", only]);
    assert_eq!((mixtures(&story), failures(&story)), (vec!["h1 h2 h3 h4".into()], vec![]));
}

#[test]
fn a_search_that_is_too_large_is_reported_at_its_script() {
    let all = format!("[{}]", list(400, |n| format!("h{n}")));
    let none = "all(p in [h0] where plan.s0.Heat + plan.s1.Heat > 9)";
    let program = apothecary(400, "among", &[&all, &all, &all, none], r#"protagonist: "Una","#);
    let mut story = Story::new(program, Luck::Seed(1), Detail::Narrated);
    assert_eq!(story.advance(), Step::Choice);
    let [(place, Failure::TooManySentences)] = &failures(&story)[..] else { panic!() };
    assert!(place.starts_with("work > mix") && place.contains("s3"), "{place}");

    let program = apothecary(10, "desirable", &["if now > 9 then would_be(1) else 0"; 6], "");
    let story = finish(&program, 1, Detail::Bare);
    assert_eq!((story.history().len(), failures(&story)[0].1), (1, Failure::TooManySentences));
}

fn constraint(socket: usize) -> impl Strategy<Value = String> {
    (0..socket, 0..socket, 0..7).prop_map(|(a, b, kind)| match kind {
        0 => String::new(),
        1 => format!("candidate != plan.s{a}"),
        2 => format!("candidate.Heat > plan.s{a}.Heat"),
        3 => format!("candidate.Heat < plan.s{a}.Heat and plan.s{b} != h1"),
        4 => format!("plan.s{a} == h2 and candidate == plan.s{b}"),
        5 => format!("random < 0.5 and candidate != plan.s{a}"),
        _ => "not involved(candidate, plan)".into(),
    })
}

proptest! {
    #![proptest_config(seeded(1, 60))]

    #[test]
    fn the_menu_holds_exactly_the_sentences_that_can_be_chosen(
        scripts in (constraint(1), constraint(2), constraint(3)),
    ) {
        let story = asked(4, &["", &scripts.0, &scripts.1, &scripts.2]);
        let every = (0..256).map(|n| [6, 4, 2, 0].map(|shift| format!("h{}", n >> shift & 3)));
        let can_choose = |words: &[String; 4]| {
            let choice = NamedChoice { verb: Some("mix".into()), words: words.into(), ..Default::default() };
            story.clone().choose_named(&choice).is_ok()
        };
        let expected: Vec<_> = every.filter(can_choose).map(|words| words.join(" ")).collect();
        prop_assert_eq!(story.offer().unwrap().verbs.len(), 1 + usize::from(!expected.is_empty()));
        prop_assert_eq!(mixtures(&story), expected);
    }
}

#[test]
fn two_events_are_picked_from_a_long_history() {
    let world = r#"World(protagonist: "Una", stages: [Stage(name: "shop")],
        actors: [Actor(name: "Una", stage: "shop"), Actor(name: "Vik", stage: "shop")],
        habits: [
            Habit(role: Role(assume_if: "me == Vik and now < 120", options: [Option(verb: "chime")])),
            Habit(from_minute: 125, role: Role(assume_if: "me == Una", options: [Option(verb: "link",
                words: {"after": Choose(acceptable: "candidate.number == plan.before.number + 1")})])),
        ],
        verbs: [Verb(name: "chime", clause_text: "chime {this.number}"),
            Verb(name: "link", sockets: [Event("before"), Event("after")], consequences: ["stop()"])])"#;
    let mut game = playing(ron(world));
    for pick in [0, 5, 0] {
        game.act(Action::Pick(pick));
    }
    let history = game.story().history();
    let events: Vec<_> = history.ids().map(Value::from).collect();
    assert_eq!(history.events()[120].sentence.words[..], events[5..7]);
}

/// What Una does on a ship, given one Option and its Verb.
fn aboard(option: &str, verb: &str) -> String {
    let world = format!(
        r#"World(settings: Settings(timeout: 3, ignored_motives: [Boredom]),
        traits: [Trait(name: "Fed"), Trait(name: "Rich", of: Prop)],
        variables: [Variable(name: "last", holds: Event)],
        actors: [Actor(name: "Una", stage: "deck"), Actor(name: "Vik", stage: "deck"), Actor(name: "Wen", stage: "hold")],
        stages: [Stage(name: "deck"), Stage(name: "hold", x: 4.0), Stage(name: "galley", x: 2.0)],
        props: [Prop(name: "crust", carrier: "Una"), Prop(name: "stew", carrier: "Una", traits: {{"Rich": 0.6}})],
        habits: [Habit(once: true, role: Role(assume_if: "me == Una", options: [Option(verb: "act", {option})]))],
        verbs: [Verb(name: "depart for", sockets: [Stage("to")], travel: Departs),
            Verb(name: "arrive at", sockets: [Stage("to")], travel: Arrives), Verb(name: "act", {verb})])"#
    );
    let story = play(ron(&world));
    assert_eq!(failures(&story), []);
    transcript(&story).lines().next().unwrap_or_default().chars().skip(2).collect()
}

#[test]
fn a_word_is_judged_with_the_rest_of_the_sentence_filled() {
    let verb = r#"sockets: [Actor("object"), Prop("dish")], consequences: ["set(this.object.Fed, this.dish.Rich)"]"#;
    for (dish, expected) in [
        (r#"Is("stew")"#, "Una act Wen stew"),
        (r#"Choose(desirable: "candidate.Rich")"#, "Una act Wen stew"),
        (r#"Choose(desirable: "would_be(Wen.Fed)")"#, "Una act Wen stew"),
        (r#"Choose(acceptable: "plan.object == Wen")"#, "Una act Wen crust"),
    ] {
        let words = format!(
            r#"words: {{"object": Choose(desirable: "would_be(Wen.Fed)"), "dish": {dish}}}"#
        );
        assert_eq!(aboard(&words, verb), expected, "{dish}");
    }
}

#[test]
fn would_be_sees_what_performing_the_plan_does() {
    let (to, galley) = (r#"sockets: [Stage("to")], travel:"#, r#"words: {"to": Is("galley")},"#);
    for (words, verb, expectation) in [
        (galley, format!("{to} Departs"), "would_be(me.stage) == galley and me.stage == deck"),
        (galley, format!("{to} Departs"), "would_be(stew.stage) == galley"),
        (galley, format!("{to} Arrives"), "would_be(me.stage) == galley"),
        ("", "travel: GoesOffstage".into(), "would_be(me.stage) == Nowhere"),
        ("", "takes: 9".into(), "would_be(me.occupied_until) == now + 9"),
        ("", String::new(), "would_be(has_done(me, act)) and not has_done(me, act)"),
        ("", String::new(), "would_be(latest(e in events)).verb == act"),
        ("", r#"consequences: ["set(last, this)"]"#.into(), "would_be(last).subject == me"),
        ("", r#"consequences: ["end(\"calm\")"]"#.into(), r#"would_be(ending) == \"calm\""#),
        (
            "",
            r#"consequences: ["[tell(Una, Wen, this), set(Wen.Fed, 0.5)]"]"#.into(),
            "would_be(Wen.Fed > 0 and any(e in events where knows_of(Wen, e)))",
        ),
    ] {
        let option = format!(r#"{words} inclination: "if {expectation} then 0.5 else -1""#);
        assert!(aboard(&option, &verb).starts_with("Una act"), "{expectation}");
    }
}
