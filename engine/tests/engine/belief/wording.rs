//! How accounts read, and what they are called.

use super::{House, check};
use crate::prelude::*;

/// How Ada's telling Bram of an account reads to someone.
fn reading(verb: &str, account: &str, reader: &str) -> String {
    let mut house = House::new().does(61, "Ada", verb, &["Bram", account]);
    house.0.settings.timeout = Some(70);
    house.0.protagonist = Some(reader.into());
    house.play().text(EventId::new(0)).unwrap().as_read.to_string()
}

#[test]
fn an_account_reads_rightly_from_any_mouth_and_to_any_reader() {
    let cases = [
        (
            "declare",
            "was_at(Cleo, kitchen, 60)",
            "Bram",
            "“Cleo was in the kitchen at midnight,” says Ada.",
        ),
        (
            "declare",
            "was_at(Ada, terrace, 30)",
            "Bram",
            "“I was on the terrace at 11:30 pm,” says Ada.",
        ),
        (
            "declare",
            "was_at(Ada, bedroom, 30)",
            "Bram",
            "“I was in my bedroom at 11:30 pm,” says Ada.",
        ),
        (
            "declare",
            "denial(was_at(Bram, kitchen, 30))",
            "Eli",
            "“You were not in the kitchen at 11:30 pm,” says Ada.",
        ),
        ("declare", "claim(Bram, rob, Ada)", "Ada", "“You robbed me,” you say."),
        ("declare", "denial(claim(Ada, kiss, Cleo))", "Bram", "“I never kissed Cleo,” says Ada."),
        (
            "confide in",
            "was_at(Ada, bedroom, 30)",
            "Bram",
            "Ada tells you that she was in her bedroom at 11:30 pm.",
        ),
        (
            "confide in",
            "was_at(Ada, bedroom, 30)",
            "Ada",
            "You tell Bram that you were in your bedroom at 11:30 pm.",
        ),
        ("confide in", "claim(Cleo, rob, Ada)", "Eli", "Ada tells Bram that Cleo robbed her."),
        (
            "confide in",
            "placed(claim(none, rob, Bram), library, none)",
            "Bram",
            "Ada tells you that someone robbed you in the library.",
        ),
        (
            "confide in",
            "denial(claim(none, rob, Eli))",
            "Eli",
            "Ada tells Bram that it is not true that someone robbed you.",
        ),
    ];
    for (verb, account, reader, expected) in cases {
        assert_eq!(reading(verb, account, reader), expected);
    }
}

#[test]
fn a_claim_is_called_by_the_script_that_makes_it() {
    let story = House::new().play();
    for name in [
        "was_at(Ada, kitchen, -10)",
        "denial(placed(claim(none, rob, Bram), library, none))",
        "claim(Ada, `confide in`, none, claim(Eli, kiss, Fay))",
    ] {
        let Shown::Value(claim) = stories::ask(&story, name) else { panic!("{name}") };
        assert_eq!(story.name(claim), name);
        assert_eq!(story.program().word(WordKind::Event, name), Some(claim));
    }
    for name in
        ["claim(Ada, rob)", "was_at(Ada)", "denial(", "claim(Zed, rob, Ada)", "Event 4000000000"]
    {
        assert_eq!(story.program().word(WordKind::Event, name), None, "{name}");
    }
}

#[test]
fn the_player_makes_up_a_lie_and_can_take_it_back_or_save_it() {
    let mut world = House::new().0;
    world.protagonist = Some("Ada".into());
    let news = WordChoice::Is("claim(plan.object, rob, Fay)".into());
    let words = [("news".into(), news)].into_iter().collect();
    let option = Reply { verb: Some("declare".into()), words, ..Reply::default() };
    let role = Role { assume_if: "me == Ada".into(), options: vec![option], ..Role::default() };
    world.habits.push(Habit { role, ..Habit::default() }.into());
    let program = stories::program(world);
    let mut game = Playthrough::new(program.clone(), "v".into(), 1);
    game.act(Action::Pick(1));
    let after_one = game.view();
    assert_eq!(after_one.story.last().unwrap().prose.as_str(), "“You robbed Fay,” you say.");
    assert_eq!(game.save().choices[0].words, ["Cleo", "claim(Cleo, rob, Fay)"]);
    game.act(Action::Pick(2));
    let mut resumed = Playthrough::resume(program, "v".into(), &game.save()).unwrap();
    assert_eq!(resumed.view().story, game.view().story);
    resumed.act(Action::Undo);
    assert_eq!(resumed.view().story, after_one.story);
}

#[test]
fn a_snapshot_carries_claims_and_beliefs_into_an_edited_world() {
    let house = House::new()
        .at(
            1,
            &[
                "tell(Ada, Dov, was_at(Ada, bedroom, 0))",
                "set(rumour, claim(Eli, declare, Fay, claim(Ada, rob, Bram)))",
            ],
        )
        .at(
            2,
            &["tell(Dov, Eli, was_at(Ada, bedroom, 0))", "tell(Cleo, Eli, claim(Ada, rob, Bram))"],
        );
    let snapshot = house.clone().play().snapshot("before");
    let mut edited = house.0;
    edited.actors.reverse();
    edited.stages.reverse();
    edited.verbs.reverse();
    let story = Story::restore(stories::program(edited), "after", &snapshot).unwrap();
    check(
        &story,
        &[
            "recalls(Eli, Ada, 0) == was_at(Ada, bedroom, 0) and source(Eli, was_at(Ada, bedroom, 0)) == Ada",
            "rumour.news == claim(Ada, rob, Bram) and told_by(Eli, rumour.news) == Cleo",
            "recalls(Bram, Ada, 0) == was_at(Ada, terrace, 0) and count(a in heard(Eli)) == 2",
        ],
    );
}

#[test]
fn the_journal_keeps_what_was_said_in_a_world_with_no_lies() {
    let mut house =
        House::new().does(1, "Cleo", "kiss", &["Dov"]).does(3, "Cleo", "nudge", &["Dov"]);
    house.0.verbs.retain(|verb| !matches!(&*verb.name, "confide in" | "declare"));
    let nudge = house.0.verbs.iter_mut().find(|verb| verb.name == "nudge").unwrap();
    Arc::make_mut(nudge).text = "“I took the spoons,” says {subject}.".into();
    house.0.protagonist = Some("Dov".into());
    let view = Playthrough::new(stories::program(house.0), String::new(), 0).view();
    let entries = view.accounts.unwrap().entries;
    let lines: Vec<_> =
        entries.iter().map(|it| format!("{}, {}: {}", it.time, it.how, it.text)).collect();
    assert_eq!(
        lines,
        [
            "11:01 pm, In the library: Cleo kissed you.",
            "11:03 pm, In the library: “I took the spoons,” says Cleo."
        ]
    );
}

#[test]
fn the_journal_joins_an_answer_to_its_question_and_files_it_under_the_other() {
    let mut house = House::new()
        .does(1, "Dov", "kiss", &["Cleo"])
        .does(5, "Dov", "kiss", &["Cleo"])
        .at(7, &["tell(Eli, Dov, claim(Dov, rob, Ada))"]);
    let [kiss, nudge] =
        ["kiss", "nudge"].map(|name| house.0.verbs.iter().position(|it| it.name == name).unwrap());
    let words = [("object".into(), WordChoice::Is("this.subject".into()))].into();
    let options = vec![Reply { verb: Some("nudge".into()), words, ..Reply::default() }];
    let kiss = std::sync::Arc::make_mut(&mut house.0.verbs[kiss]);
    kiss.takes = 0;
    kiss.roles.push(Role { assume_if: "me == this.object".into(), options, ..Role::default() });
    std::sync::Arc::make_mut(&mut house.0.verbs[nudge]).text = "“Not here.”".into();
    house.0.protagonist = Some("Dov".into());
    let accounts =
        Playthrough::new(stories::program(house.0), String::new(), 0).view().accounts.unwrap();
    let entries = accounts.entries.iter();
    let entries: Vec<_> =
        entries.map(|it| (it.text.as_str(), it.is_told, it.people.join(" "))).collect();
    assert_eq!(
        entries,
        [
            ("You kissed Cleo.\n\n“Not here.”", false, "Cleo".into()),
            ("You kissed Cleo.", false, "Cleo".into()),
            ("You robbed Ada.", true, "Dov Ada Eli".into()),
        ]
    );
    assert_eq!(accounts.people, ["Ada", "Cleo", "Eli", "Dov"]);
}

#[test]
fn a_label_can_have_times_spelt_out() {
    for (minute, time) in [
        (0, "eleven o'clock"),
        (15, "a quarter past eleven"),
        (40, "twenty to twelve"),
        (60, "midnight"),
        (41, "11:41 pm"),
    ] {
        let alibi = format!("was_at(Ada, terrace, {minute})");
        let mut house = House::new().does(61, "Ada", "declare", &["Bram", &alibi]);
        house.0.settings.timeout = Some(70);
        house.0.presentation.labels.insert("at_time".into(), "at {words}".into());
        let text = house.play().text(EventId::new(0)).unwrap().as_read.to_string();
        assert_eq!(text, format!("“I was on the terrace at {time},” says Ada."));
    }
}

#[test]
fn the_journal_keeps_what_she_found_and_leaves_out_trivia() {
    const FOUND: &str = "You kiss Cleo, whose sleeve smells of paraffin and has a scorch mark at the cuff, and another higher up, near the elbow.";
    let mut house =
        House::new().does(1, "Dov", "kiss", &["Cleo"]).does(3, "Cleo", "nudge", &["Dov"]);
    for verb in house.0.verbs.iter_mut().map(std::sync::Arc::make_mut) {
        match &*verb.name {
            "kiss" => verb.text = FOUND.into(),
            "nudge" => verb.importance = -0.5,
            _ => {}
        }
    }
    house.0.protagonist = Some("Dov".into());
    let accounts =
        Playthrough::new(stories::program(house.0), String::new(), 0).view().accounts.unwrap();
    assert_eq!(accounts.entries.iter().map(|it| it.text.as_str()).collect::<Vec<_>>(), [FOUND]);
}
