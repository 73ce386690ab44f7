//! How accounts read, and what they are called.

use greenroom_engine::readings::{NamedEvent, ReadThrough};

use super::{House, offering};
use crate::prelude::*;

/// How Ada's telling Bram of an account reads to someone.
fn reading(verb: &str, account: &str, reader: &str) -> String {
    let mut house = House::new().does(61, "Ada", verb, &["Bram", account]).played_by(reader);
    house.0.settings.timeout = Some(70);
    house.play().text(EventId::new(0)).unwrap().as_read.to_string()
}

#[test]
fn an_account_reads_rightly_as_speech_to_any_reader() {
    for (account, reader, expected) in [
        ("was_at(Cleo, kitchen, 60)", "Bram", "“Cleo was in the kitchen at midnight,” says Ada."),
        ("was_at(Ada, terrace, 30)", "Bram", "“I was on the terrace at 11:30 pm,” says Ada."),
        ("was_at(Ada, bedroom, 30)", "Bram", "“I was in my bedroom at 11:30 pm,” says Ada."),
        (
            "denial(was_at(Bram, kitchen, 30))",
            "Eli",
            "“You were not in the kitchen at 11:30 pm,” says Ada.",
        ),
        ("claim(Bram, rob, Ada)", "Ada", "“You robbed me,” you say."),
        ("denial(claim(Ada, kiss, Cleo))", "Bram", "“I never kissed Cleo,” says Ada."),
    ] {
        assert_eq!(reading("declare", account, reader), expected);
    }
}

#[test]
fn an_account_reads_rightly_as_reported_speech_to_any_reader() {
    let alibi = "was_at(Ada, bedroom, 30)";
    let vague = "placed(claim(none, rob, Bram), library, none)";
    let denial = "denial(claim(none, rob, Eli))";
    for (account, reader, expected) in [
        (alibi, "Bram", "Ada tells you that she was in her bedroom at 11:30 pm."),
        (alibi, "Ada", "You tell Bram that you were in your bedroom at 11:30 pm."),
        ("claim(Cleo, rob, Ada)", "Eli", "Ada tells Bram that Cleo robbed her."),
        (vague, "Bram", "Ada tells you that someone robbed you in the library."),
        (denial, "Eli", "Ada tells Bram that it is not true that someone robbed you."),
    ] {
        assert_eq!(reading("confide in", account, reader), expected);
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
        let claim = value_of(&story, name);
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
    let lie = r#""news": Is("claim(plan.object, rob, Fay)")"#;
    let program = program(House::new().offers_player(0, "Ada", "declare", lie).0);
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
    let rumour = "set(rumour, claim(Eli, declare, Fay, claim(Ada, rob, Bram)))";
    let later =
        ["tell(Dov, Eli, was_at(Ada, bedroom, 0))", "tell(Cleo, Eli, claim(Ada, rob, Bram))"];
    let house =
        House::new().at(1, &["tell(Ada, Dov, was_at(Ada, bedroom, 0))", rumour]).at(2, &later);
    let snapshot = house.clone().play().snapshot("before");
    let mut edited = house.0;
    edited.actors.reverse();
    edited.stages.reverse();
    edited.verbs.reverse();
    let story = Story::restore(stories::program(edited), "after", &snapshot).unwrap();
    story.holds(&[
            "recalls(Eli, Ada, 0) == was_at(Ada, bedroom, 0) and source(Eli, was_at(Ada, bedroom, 0)) == Ada",
            "rumour.news == claim(Ada, rob, Bram) and told_by(Eli, rumour.news) == Cleo",
            "recalls(Bram, Ada, 0) == was_at(Ada, terrace, 0) and count(a in heard(Eli)) == 2",
        ]);
}

/// What Dov has seen and been told.
fn journal(house: House) -> greenroom_engine::player::Accounts {
    playing(house.played_by("Dov").0).view().accounts.unwrap()
}

#[test]
fn the_journal_keeps_what_was_said_in_a_world_with_no_lies() {
    let mut house =
        House::new().does(1, "Cleo", "kiss", &["Dov"]).does(3, "Cleo", "nudge", &["Dov"]);
    house.0.verbs.retain(|verb| !matches!(&*verb.name, "confide in" | "declare"));
    house.verb_mut("nudge").text = "“I took the spoons,” says {subject}.".into();
    let entries = journal(house).entries;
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
    house.verb_mut("kiss").takes = 0;
    let answer = offering("this.object", "nudge", r#""object": Is("this.subject")"#);
    house.verb_mut("kiss").roles.push(answer);
    house.verb_mut("nudge").text = "“Not here.”".into();
    let accounts = journal(house);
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
    house.verb_mut("kiss").text = FOUND.into();
    house.verb_mut("nudge").importance = -0.5;
    let accounts = journal(house);
    assert_eq!(accounts.entries.iter().map(|it| it.text.as_str()).collect::<Vec<_>>(), [FOUND]);
}

#[test]
fn the_journal_keeps_speech_however_it_is_marked() {
    let kept = |text: &str| {
        let mut house = House::new().does(1, "Cleo", "nudge", &["Dov"]);
        house.verb_mut("nudge").text = text.into();
        journal(house).entries[0].text.as_str() == text
    };
    for speech in ["‘I did it.’", "She says, 'I did it.'", "「I did it.」", "— I did it."] {
        assert!(kept(speech), "{speech}");
    }
    assert!(!kept("'Tis the boys' elbow — or Cleo's."));
}

#[test]
fn the_journal_gives_no_more_of_a_deed_of_fates_than_its_text() {
    let filed = |text: &str| {
        let role = Role {
            played_by: PlayedBy::Fate,
            ..offering("Fate", "kiss", r#""object": Is("Ada")"#)
        };
        let mut house = House::new().habit(1, role);
        let verb = house.verb_mut("kiss");
        (verb.text, verb.audience, verb.importance) = (text.into(), "known to all".into(), 0.5);
        let entry = journal(house).entries.remove(0);
        assert!(!entry.how.contains("terrace"), "{entry:?}");
        entry.people
    };
    assert_eq!(filed("Somebody screams."), ["Dov"]);
    assert_eq!(filed("{object} screams."), ["Ada"]);
}

#[test]
fn she_hears_of_whoever_a_claim_names_as_she_would_from_a_real_event() {
    for claim in ["claim(none, rob, Ada)", "denial(claim(Bram, rob, Ada))"] {
        let mut house = House::new().at(1, &[format!("tell(Cleo, Dov, {claim})")]).played_by("Dov");
        Arc::make_mut(&mut house.0.actors[0]).unknown_to = vec!["Dov".into()];
        let people = playing(house.0).view().journal.remove(0).cards;
        assert!(people.iter().any(|card| card.name == "Ada"), "{claim}");
    }
}

#[test]
fn a_save_with_lies_goes_on_in_a_world_that_has_lost_them() {
    let alibis = ["Ada", "Bram"].map(|it| format!("tell(Cleo, Dov, was_at({it}, kitchen, 0))"));
    let mut house = House::new().played_by("Dov");
    house.0.verbs.retain(|verb| !matches!(&*verb.name, "confide in" | "declare"));
    house.0.verbs.iter_mut().for_each(|verb| Arc::make_mut(verb).roles.clear());
    let (game, honest) = (playing(house.clone().at(1, &alibis).0), program(house.0));
    assert!(!honest.uses_belief());
    let resumed = Playthrough::resume(honest, "edited".into(), &game.save()).unwrap();
    assert_eq!(resumed.view().story, game.view().story);
}

#[test]
fn an_event_that_is_read_again_after_an_edit_keeps_its_claim() {
    let alibi = "denial(was_at(Cleo, kitchen, 0))";
    let story = House::new().does(0, "Ada", "declare", &["Bram", alibi]).play();
    let mut read_through = ReadThrough::new(story.program().clone());
    let event = read_through.enter(&NamedEvent::of(&story, EventId::new(0))).unwrap();
    let text = read_through.read(event, Wording::Text, None);
    assert_eq!(text.as_str(), "“Cleo was not in the kitchen at 11:00 pm,” says Ada.");
}
