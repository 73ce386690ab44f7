//! How a world is written and read.

use greenroom_engine::file::{LineIndex, from_bytes, from_ron, to_ron};
use proptest::collection::vec;
use proptest::sample::Index;

use crate::prelude::*;

const ACCUSE: &str = r#"World(
  format: 2,
  title: "Zoë's \"day\"\nनमस्ते \\u{41} \u{7}",
  protagonist: "Nora",
  verbs: [
    Verb(
      name: "accuse",
      sockets: [Actor("object"), Prop("item")],
      consequences: ["lower(this.object.Obscure_Respected, 0.2)"],
      roles: [
        Role(
          name: "loyal friend",
          options: [
            Option(
              verb: "defend",
              hijacks: true,
              words: {"object": Is("this.object")},
            ),
          ],
        ),
      ],
    ),
  ],
)
"#;

#[test]
fn a_file_has_one_field_a_line_and_plain_quotes() {
    assert_eq!(to_ron(&ron(ACCUSE)), ACCUSE);
}

#[test]
fn a_view_is_one_line_unless_it_holds_a_comment() {
    let view = r#""Tom": View(traits: {"Shy": 0.1, "Vain": 0.2}, confidence: {"Shy": 0.5}),"#;
    let tidied = |view: &str| to_ron(&ron(&format!("(actors: [(views: {{{view}}})])")));
    assert!(tidied(view).contains(view));
    assert!(tidied(&view.replace("0.1,", "0.1, // wary\n")).contains("\"Shy\": 0.1, // wary\n"));
}

#[test]
fn the_starter_reloads_exactly() {
    assert_eq!(from_ron(&to_ron(&World::starter())), Ok(World::starter()));
}

#[test]
fn a_file_as_people_save_it_gives_the_same_world() {
    let clean = "World(\n  notes: \"two\nlines\",\n  stages: [Stage(name: \"hall\", x: 1.0)],\n)\n";
    let variants = [
        clean.replace('\n', "\r\n"),
        format!("// remark\n{clean}").replace('\n', "\r"),
        format!("\u{feff}{clean}"),
        clean.replace("  ", "\t"),
        clean.replace("1.0)]", "1,),]"),
        clean.replace("],\n)\n", "])"),
        clean.replace("World", "").replace("Stage", ""),
        clean.replace("\"hall\"", "r#\"hall\"#"),
        format!("#![enable(implicit_some)]\n{clean}// the end"),
    ];
    for variant in variants {
        assert_eq!(from_ron(&variant), Ok(ron(clean)), "{variant}");
    }
}

#[test]
fn an_accent_typed_in_the_other_unicode_form_gives_the_same_story() {
    let story =
        |text: &str| finish(&program(ron(text)), 0, Detail::Bare).history().events().to_vec();
    let mut text = include_str!("../../../tests/fixtures/format-1/world.ron")
        .replace("event_limit: 500", "event_limit: 12");
    for name in ["study", "Tom", "Timid_Bold", "deny", "listener", "shrug", "gauze", "who", "news"]
    {
        text = text.replace(name, &format!("{name}é"));
    }
    let clean = story(&text);
    for (at, _) in text.match_indices('é') {
        let mixed = format!("{}e\u{301}{}", &text[..at], &text[at + 'é'.len_utf8()..]);
        assert_eq!(story(&mixed), clean, "{}", text[..at].lines().last().unwrap());
    }
}

#[test]
fn a_reference_in_the_other_unicode_form_takes_the_spelling_of_what_it_names() {
    // A `%` is in a reference.
    let text = r#"(
        settings: (arrival: "arriv%"),
        traits: [(name: "aimé", kind: Tie(Actor))],
        actors: [(name: "René", ties: {"aim%": ["Ren%"]}, views: {"Ren%": ()})],
        habits: [(role: (options: [(verb: "arriv%", words: {"invit%": Is("me")})]))],
        verbs: [(name: "arrivé", sockets: [Actor("invité")], once: (per: ["invit%"]))],
        scenes: [(lines: [(subject: "Ren%", verb: "arriv%", words: ["Ren%"])])],
    )"#;
    assert_eq!(ron(&text.replace('%', "e\u{301}")), ron(&text.replace('%', "é")));

    let both = ron("(stages: [(name: \"é\"), (distances: {\"e\u{301}\": 1, \"é\": 2})])");
    assert_eq!(both.stages[1].distances.len(), 2);
}

#[test]
fn another_kind_of_file_or_a_misspelt_choice_is_refused_with_the_cause() {
    for text in ["{\"format\": 2}", "<?xml version=\"1.0\"?>", "W\0o\0r\0l\0d\0(\0)\0"] {
        assert_contains(&from_ron(text).unwrap_err().message, "this is not a world's source");
    }
    let error = from_ron("(scenes: [(scenario: (choices: [(verbb: \"go\")]))])").unwrap_err();
    assert_contains(&error.message, "has no field `verbb`. Did you mean `verb`?");
}

#[test]
fn what_would_have_no_effect_is_a_warning() {
    let program = Program::new(ron(r#"(
        settings: (volatility: "Calm_Wlid"),
        traits: [(name: "Calm_Wild")],
        audiences: [(name: "anywhere", sockets: {"geust": There}, witnesses: Sockets(["guest", "zz"]))],
        verbs: [(name: "greet", sockets: [Actor("guest")], roles: [(name: "host", shared: "a", assume_if: "false")])],
        shared_roles: {"a": (options: [(shared: "b")])},
        shared_options: {"b": (shared: "c"), "c": ()},
    )"#));
    let problems: Vec<_> =
        program.problems().iter().map(|it| (&*it.message, it.fix.as_deref())).collect();
    let expected = [
        ("Actors have no number Trait “Calm_Wlid”", Some("Calm_Wild")),
        ("no Verb has an Actor socket “geust”", Some("guest")),
        ("no Verb has an Actor socket “zz”", None),
        ("its own `assume_if` is ignored, since it is shared", None),
        ("what it shares has a `shared` of its own, which is ignored", None),
    ];
    assert_eq!(problems, expected);
    assert!(!program.has_errors());
}

#[test]
fn a_misspelt_name_gets_its_suggestion_after_hundreds_of_other_problems() {
    let props: String =
        (0..300).map(|at| format!("(name: \"p{at}\", owner: \"x{at}\"),")).collect();
    let text =
        format!("(actors: [(name: \"Nora\")], props: [{props} (name: \"q\", owner: \"Nroa\")])");
    let program = Program::new(ron(&text));
    assert_eq!(program.problems().last().unwrap().fix.as_deref(), Some("Nora"));
}

#[test]
fn an_audience_knows_the_object_by_either_name() {
    for name in ["object", "victim"] {
        let story = play(ron(&format!(
            r#"(
            actors: [(name: "Ann"), (name: "Ben")],
            audiences: [(name: "aside", witnesses: Sockets(["{name}"]))],
            habits: [(once: true, role: (assume_if: "me == Ann", options: [(verb: "hit", words: {{"victim": Is("Ben")}})]))],
            verbs: [(name: "hit", audience: "aside", sockets: [Actor("victim")], roles: [(name: "hurt")])],
        )"#
        )));
        assert_contains(&transcript(&story), "[Ben: hurt]");
    }
}

#[test]
fn what_is_given_twice_or_cannot_be_is_a_problem() {
    let program = Program::new(ron(r#"(
        protagonist: "Fate",
        settings: (ignored_motives: [Spying, Target, Plan, Boredom]),
        stages: [(name: "hall", distances: {"yard": 2}), (name: "yard", distances: {"hall": 30})],
        props: [(name: "arch", kind: Doorway, stage: "hall", leads_to: "nowhere")],
        habits: [(role: (options: [(verb: "hit", words: {"object": Is("me"), "victim": Is("me")})]))],
        verbs: [(name: "hit", sockets: [Actor("victim")])],
    )"#));
    let messages: Vec<_> = program.problems().iter().map(|it| &*it.message).collect();
    let expected = [
        "this doorway leads nowhere",
        "Fate cannot be played, so there is no Protagonist",
        "it is 30 minutes to “hall”, but 2 back",
        "“victim” is filled twice, and the last counts",
    ];
    assert_eq!(messages, expected);
}

#[test]
fn a_mistake_gets_its_line_and_cause() {
    let third_lines = [
        "titel: \"a\",",
        "verbs: [Verb(travel: Depart)],",
        "verbs: [Verb(waits: Never)],",
        "notes: \"a\", notes: \"b\",",
        "actors: [Actor(traits: {\"Shy\": 0.1, \"\\x53hy\": 0.2})],",
        "actors: [Actor(traits: {\"Shy\": 0,5})],",
        "stages: [Stage(x: 0,5)],",
        "verbs: [Verb(takes: 1.5)],",
        "verbs: [Verb(takes: -1)],",
        "verbs: [Verb(takes: 99999999999)],",
        "verbs: [Verb(hijackable: yes)],",
        "title: “Why?”,",
        "title:\u{a0}\"a\",",
        "title: Why,",
        "title: \"C:\\pictures\",",
        "title: \"a\"\n// remark\nnotes: \"b\",",
        "<<<<<<< HEAD\ntitle: \"a\",\n=======\n>>>>>>> other",
        "format: 3, unheard_of: true,",
        ") World(",
    ];
    let explain = |line: &str| from_ron(&format!("World(\nauthor: \"\",\n{line}\n)")).unwrap_err();
    let messages = third_lines.map(|line| explain(line).to_string() + "\n").concat();
    expect![[r#"
        line 3: World has no field `titel`. Did you mean `title`?
        line 3: `Depart` is not a choice here. Did you mean `Departs`?
        line 3: `Never` is not a choice here. Use one of: Minutes, Forever
        line 3: `notes` is given twice. Keep one
        line 3: "\x53hy" is given twice. Keep one
        line 3: a number has a comma in it. Write a decimal point, as in 0.5
        line 3: a number has a comma in it. Write a decimal point, as in 0.5
        line 3: this must be a whole number, with no decimal point
        line 3: the number is out of range: 0 to 4294967295
        line 3: the number is out of range: 0 to 4294967295
        line 3: expected `true` or `false`
        line 3: a text needs straight double quotes: "like this"
        line 3: there is an unusual space here, such as a no-break space. Type a plain one
        line 3: expected a text in double quotes
        line 3: a backslash in a text must be doubled: \\
        line 3: a comma, a closing quote or a closing bracket is missing
        line 3: a merge conflict is still marked here. Keep the lines that you want, and delete the rest with the markers <<<<<<<, ======= and >>>>>>>
        line 3: this world is in format 3, from a newer version of Greenroom. This version reads up to format 2: update Greenroom to open it
        line 3: there is more text after the world's last bracket
    "#]].assert_eq(&messages);
}

#[test]
fn a_file_that_is_no_world_says_why() {
    let files: [&[u8]; 5] = [
        b"",
        b"World(\n  title: \"a\",\n",
        b"World(\n  title: \"Zo\xeb\")",
        b"\xff\xfeW\0o\0",
        b"World(notes: \"a\n<<<<<<< HEAD\nb\n=======\nc\n>>>>>>> other\n\")",
    ];
    let messages = files.map(|file| from_bytes(file).unwrap_err().to_string() + "\n").concat();
    expect![[r#"
        line 1: the file is empty
        line 3: the file stops before the world is complete
        line 2: the text is not UTF-8. Save it again with the UTF-8 encoding
        line 1: the text is not UTF-8. Save it again with the UTF-8 encoding
        line 2: a merge conflict is still marked here. Keep the lines that you want, and delete the rest with the markers <<<<<<<, ======= and >>>>>>>
    "#]].assert_eq(&messages);
}

#[test]
fn each_count_is_allowed_up_to_its_limit_and_refused_past_it() {
    let actors = |count| format!("World(actors: [{}])", "Actor(),\n".repeat(count));
    assert_eq!(ron(&actors(1000)).actors.len(), 1000);
    let refusal = from_ron(&actors(1001)).unwrap_err();
    assert_eq!(refusal.to_string(), "line 1001: a world is limited to 1000 Actors");

    let verb = format!("(roles: [{}]),", "(),".repeat(501));
    let refusal = from_ron(&format!("(verbs: [{}])", verb.repeat(100))).unwrap_err();
    assert_eq!(refusal.message, "a world is limited to 50000 Roles");

    let refusal = from_ron(&"[".repeat(100_000)).unwrap_err();
    assert_eq!(refusal.message, "brackets are limited to 32 levels");
}

#[test]
fn each_use_of_something_shared_counts_toward_the_limits() {
    let used_500_times = |role: String| {
        let links = r#"(shared: "a"),"#.repeat(500);
        let world = format!(r#"(shared_roles: {{"a": {role}}}, verbs: [(roles: [{links}])])"#);
        from_ron(&world).err().map(|refusal| refusal.message)
    };
    let options = |count| format!("(options: [{}])", "(),".repeat(count));
    assert_eq!(used_500_times(options(400)), None);
    assert!(used_500_times(options(401)).unwrap().contains("limited to 200000 Options"));
    let wordy = format!(r#"(assume_if: "{}")"#, "x".repeat(200_000));
    assert!(used_500_times(wordy).unwrap().contains("limited to 100 MB"));
}

#[test]
fn an_overlong_script_is_one_clear_error() {
    let text = format!(r#"(verbs: [(name: "a", abort_if: "{}")])"#, "(".repeat(1_000_001));
    let program = Program::new(ron(&text));
    let mut problems = program.problems().iter().filter(|it| it.place.field == Verb::abort_if);
    assert!(problems.next().unwrap().message.contains("limit of 1000000 bytes"));
    assert_eq!(problems.next(), None);
}

const ANNOTATED: &str = r#"// The second draft.
World(
  format: 2,
  title: "http://example.org", // not final
  verbs: [
    // Act one
    Verb(
      name: "greet",
      sockets: [
        Actor("object"), /* anyone */
      ],
      text: "Hello.",
      // slower?
      takes: 2,
    ),
    // Act two
    Verb(
      name: "leave",
      text: "Goodbye.",
      // more to come
    ), // sad
  ],
)
// The end.
"#;

#[test]
fn comments_survive_a_save() {
    assert_eq!(to_ron(&ron(ANNOTATED)), ANNOTATED);
    assert_eq!(to_ron(&ron(&ANNOTATED.replace('\n', "\r\n"))), ANNOTATED);
}

#[test]
fn comments_follow_a_verb_that_is_renamed_and_moved() {
    let mut world = ron(ANNOTATED);
    Arc::make_mut(&mut world.verbs[0]).name = "welcome".into();
    world.verbs.swap(0, 1);
    world.verbs.insert(0, Arc::new(Verb::named("new")));
    let text = to_ron(&world);
    assert!(text.contains("// Act one\n    Verb(\n      name: \"welcome\""), "{text}");
    assert!(text.contains("// Act two\n    Verb(\n      name: \"leave\""), "{text}");
    assert!(text.contains("// slower?\n      takes: 2"), "{text}");
}

#[test]
fn the_comments_of_something_deleted_stay_where_it_stood() {
    let mut world = ron(ANNOTATED);
    world.verbs.remove(0);
    let kept = ["// Act one", "/* anyone */", "// slower?", "// Act two", "Verb("];
    assert!(to_ron(&world).contains(&kept.join("\n    ")));
}

#[test]
fn a_field_is_found_on_its_line() {
    let world = ron(ACCUSE);
    let from_windows = format!("\u{feff}{}", ACCUSE.replace('\n', "\r\n"));
    let lines = LineIndex::new(&from_windows, &world);
    let accuse = |field| ItemKind::Verb.at(0).field(field);
    assert_eq!(lines.of(Item::WORLD.field(World::protagonist)), Some(4));
    assert_eq!(lines.of(accuse(Verb::consequences.at(0))), Some(9));
    assert_eq!(lines.of(accuse(Role::assume_if).in_role(0)), Some(11));
    assert_eq!(lines.of(accuse(Reply::verb).in_role(0).in_option(0)), Some(15));
    assert_eq!(lines.of(ItemKind::Quantifier.at(0).field(Field::Name)), None);
}

/// Texts full of what means something to RON or to git.
fn awkward_text() -> impl Strategy<Value = String> {
    let pieces =
        ["\"", "\\", "\r\n", "'", "//", "/*", "\\u{41}", "\n<<<<<<< ", "e\u{301}", ":", ")"];
    let piece = prop_oneof![
        select(pieces.to_vec()).prop_map(String::from),
        any::<char>().prop_map(String::from)
    ];
    vec(piece, 0..6).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(8, 256))]

    #[test]
    fn any_text_and_number_reload_exactly(texts in vec(awkward_text(), 4), number: f32) {
        let mut world = ron(ANNOTATED);
        let mut actor = Actor::named(&texts[0]);
        actor.stage = Some(texts[1].clone());
        actor.traits = texts.iter().map(|text| (text.clone(), number)).collect();
        world.actors.push(Arc::new(actor));
        Arc::make_mut(&mut world.verbs[0]).conversation = texts.concat();
        Arc::make_mut(&mut world.verbs[0]).consequences = texts;
        let text = to_ron(&world);
        let reloaded = ron(&text);
        prop_assert_eq!(&reloaded, &world);
        prop_assert_eq!(to_ron(&reloaded), text);
    }

    #[test]
    fn a_comment_anywhere_survives_any_edit(spots in vec(any::<Index>(), 1..6), keep in 0..3usize) {
        let mut text = ACCUSE.replace("\"Nora\"", "Some(\"Nora\")");
        let gaps = text.char_indices().skip_while(|&(at, _)| at < ACCUSE.find("prot").unwrap());
        let gaps: Vec<_> = gaps.filter(|(_, c)| "[]{}:".contains(*c)).flat_map(|(at, _)| [at, at + 1]).collect();
        let mut spots: Vec<_> = spots.iter().map(|spot| *spot.get(&gaps)).collect();
        spots.sort_unstable();
        for (number, &spot) in spots.iter().enumerate().rev() {
            text.insert_str(spot, ["// remark\n", "/* remark */"][number % 2]);
        }
        let mut world = ron(&text);
        match keep {
            0 => world.verbs.clear(),
            1 => Arc::make_mut(&mut world.verbs[0]).roles.clear(),
            _ => {}
        }
        let saved = to_ron(&world);
        prop_assert_eq!(saved.matches("remark").count(), spots.len());
        prop_assert_eq!(from_ron(&saved), Ok(world));
    }
}
