//! English grammar, on tables of hard sentences.

use greenroom_engine::grammar;
use greenroom_engine::preview::{preview, preview_with_questions};
use greenroom_engine::prose::suggests_object;

use crate::prelude::*;

const WORLD: &str = r#"World(
    actors: [Actor(name: "Nora", pronouns: She, stage: "hall"), Actor(name: "Tom", pronouns: He, stage: "hall")],
    stages: [
        Stage(name: "hall"), Stage(name: "deck"), Stage(name: "ferry", being_there: "aboard the ferry"),
        Stage(name: "loft", called: "upstairs"),
    ],
    props: [Prop(name: "letter"), Prop(name: "apple"), Prop(name: "pearls", plural: true)],
    verbs: [Verb(name: "accuse", sockets: [Actor("object"), Prop("item")])],
)"#;
const VERB: VerbId = VerbId::new(0);

fn world(text: &str) -> World {
    let mut world = ron(WORLD);
    Arc::make_mut(&mut world.verbs[0]).text = text.into();
    world
}

/// As an onlooker, Nora and Tom read it, where those differ.
fn readings(world: World, wording: Wording) -> Vec<String> {
    preview(&program(world), VERB, wording, 0).iter().map(|it| it.prose.to_string()).collect()
}

/// Each row has a template, and how Nora, its Subject, or Tom, its object, reads it.
#[test]
fn hard_sentences_come_out_right() {
    let rows = include_str!("sentences.tsv").lines().filter_map(|line| line.split_once('\t'));
    let wrong = rows.filter_map(|(template, right)| {
        let got = readings(world(template), Wording::Text);
        (!got.iter().any(|it| it == right)).then(|| format!("{right}\n    {got:?}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn articles_go_by_sound() {
    let phrases = "an émigré,an Île,an œuvre,a European,a ewer,a one-off,an onerous task,a once-over,\
        an heirloom,an hourglass,an honest man,a horse,a herb,a unicorn,an uninvited guest,an urn,\
        a urinal,a usurper,an usher,a utensil,an utterance,a ukulele,an umbrella,a ouija board,\
        an X-ray,a xylophone,a U-boat,an L-shaped room,an e-mail,an FBI file,a UFO,an SOS,an MP,\
        an mp3,a NATO map,an RSPCA van,a UNESCO site,a SIM card,an M.P.,a Mrs Ash,a UV lamp,\
        an 8,an 80-year-old,an 11th hour,an 18-carat ring,a 110-volt plug,an 1890s hat,a 1920s hat,\
        an 11000-ton ship,a 7,an £8 note,an “old” friend,an ytterbium rod,a yacht";
    for phrase in phrases.split(',') {
        assert_eq!(grammar::with_article(phrase.split_once(' ').unwrap().1), phrase);
    }
}

#[test]
fn a_stage_has_its_own_preposition() {
    let text = "In {deck} and in {hall}, into {deck}, in {ferry}, in {loft} and to {loft}.";
    assert_eq!(
        readings(world(text), Wording::Text),
        ["On the deck and in the hall, onto the deck, aboard the ferry, upstairs and upstairs."]
    );
    let mut afloat = world("");
    Arc::make_mut(&mut afloat.actors[0]).stage = Some("deck".into());
    let noticed = readings(afloat, Wording::HalfPerceived);
    assert_eq!(noticed, ["You notice something going on on the deck."]);
}

#[test]
fn made_up_menu_entries_are_commands() {
    for (text, entry) in [
        ("{subject} asks {object} where {object: they} was.", "Ask Tom where he was"),
        ("{subject} says that {they} is tired.", "Say that you are tired"),
        ("{subject} waits until {object} leaves, then sits.", "Wait until Tom leaves, then sit"),
        ("{subject} turns to {object}, who is asleep.", "Turn to Tom, who is asleep"),
        ("{subject} tries the door, but cannot open it.", "Try the door"),
        ("{subject} meets Dr. Ash at 9:30. It rains.", "Meet Dr. Ash at 9:30"),
        ("{subject} offers hugs and {subject: kisses|kiss}.", "Offer hugs and kiss"),
        ("{subject} can't sleep.", "Accuse Tom (the letter)"),
        ("{subject} was there.", "Accuse Tom (the letter)"),
        ("{subject} never spoke.", "Accuse Tom (the letter)"),
        ("{subject} says ‘no’.", "Accuse Tom (the letter)"),
    ] {
        assert_eq!(readings(world(text), Wording::Menu), [entry]);
    }
}

#[test]
fn a_verb_with_no_text_reads_by_its_name() {
    for (name, text, entry) in [
        ("make excuses", "Nora makes excuses (Tom, the letter).", "Make excuses (Tom, the letter)"),
        ("wave at", "Nora waves at Tom (the letter).", "Wave at Tom (the letter)"),
        ("Greets", "Nora greets Tom (the letter).", "Greet Tom (the letter)"),
        ("small talk", "Nora: small talk (Tom, the letter).", "Small talk (Tom, the letter)"),
    ] {
        let mut world = world("");
        Arc::make_mut(&mut world.verbs[0]).name = name.into();
        assert_eq!(readings(world.clone(), Wording::Text)[0], text);
        assert_eq!(readings(world, Wording::Menu), [entry]);
    }
}

#[test]
fn a_name_suggests_an_object_or_does_not() {
    let with = "slap,greet,accuse,thank,kiss,threaten,comfort,wave at,plead with,apologise,forgive";
    let without = "faint,sulk,make excuses,leave,storm out,sit down,wait,weep,give up,sigh,shrug";
    let wrong = |names: &'static str, right| {
        names.split(',').filter(move |it| suggests_object(it) != right)
    };
    assert_eq!(wrong(with, true).chain(wrong(without, false)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn an_ambiguous_word_is_asked_about_and_each_answer_settles_it() {
    let questions =
        |text: &str| preview_with_questions(&Program::new(world(text)), VERB, Wording::Text, 0).1;
    for (text, outcomes) in [
        (
            "{subject} offers hugs and kisses.",
            ["You offer hugs and kisses.", "You offer hugs and kiss."],
        ),
        (
            "{subject} sees that {object} is tired and leaves.",
            ["You see that Tom is tired and leave.", "You see that Tom is tired and leaves."],
        ),
        (
            "{subject} stands and kisses {object}. {subject} offers hugs and kisses.",
            [
                "You stand and kiss Tom. You offer hugs and kisses.",
                "You stand and kiss Tom. You offer hugs and kiss.",
            ],
        ),
        ("{subject}'s poisoned.", ["You have poisoned.", "You are poisoned."]),
    ] {
        let [question] = &questions(text)[..] else { panic!("{text}: {:?}", questions(text)) };
        for (answer, outcome) in question.answers.iter().zip(outcomes) {
            let mut settled = text.to_owned();
            question.settle(&mut settled, answer);
            assert_eq!(readings(world(&settled), Wording::Text)[1], outcome);
            assert_eq!(questions(&settled), []);
        }
    }
    assert_eq!(questions("{subject} stacks the cups and plates, and yawns."), []);
}

#[test]
fn a_verb_that_looks_like_another_has_its_own_past() {
    for (text, clause) in [
        ("{subject} relays {item}.", "Nora relayed the letter"),
        ("{subject} lies down.", "Nora lay down"),
        ("{subject} lies to {object}.", "Nora lied to Tom"),
    ] {
        assert_eq!(readings(world(text), Wording::Clause)[0], clause);
    }
}
