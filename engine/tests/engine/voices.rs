//! A Verb's voices, and text Traits as templates.

use crate::prelude::*;

/// Ada, who is played, and then Cal perform a Verb with these fields. Both have this Greeting.
fn world(format: u32, verb: &str, greeting: &str) -> World {
    let text = format!(
        r#"World(
            format: {format},
            protagonist: "Ada",
            settings: Settings(timeout: 2),
            traits: [Trait(name: "Greeting", kind: Text), Trait(name: "Look", of: Prop, kind: Text)],
            stages: [Stage(name: "hall")],
            props: [Prop(name: "urn", texts: {{"Look": "dented"}})],
            actors: [
                Actor(name: "Ada", pronouns: She, stage: "hall", texts: {{"Greeting": {greeting:?}}}),
                Actor(name: "Cal", pronouns: He, stage: "hall", texts: {{"Greeting": {greeting:?}}}),
            ],
            habits: [Habit(automatic: true, role: Role(assume_if: "not has_done(me, greet)", options: [Option(verb: "greet")]))],
            verbs: [Verb(name: "greet", sockets: [Actor("object")], {verb})],
        )"#
    );
    ron(&text)
}

fn play(world: World) -> (Story, Vec<String>) {
    let story = finish(&program(world), 0, Detail::Narrated);
    let texts = passages(&story);
    (story, texts)
}

#[test]
fn a_subject_with_a_voice_gets_it_and_the_rest_get_the_text() {
    let verb =
        r#"text: "{subject} nods.", voices: {"Cal": "{subject} bows to {object}.", "Ada": ""}"#;
    assert_eq!(play(world(2, verb, "")).1, ["You nod.", "Cal bows to you."]);
    let problems = Program::new(world(2, r#"voices: {"Col": "{nobody}"}"#, ""));
    let messages = Vec::from_iter(problems.problems().iter().map(|it| &*it.message));
    assert_eq!(messages, ["no Actor “Col”", "nothing is called “nobody”"]);
}

#[test]
fn a_text_trait_is_a_template_about_its_owner_and_scripts_see_it_as_written() {
    let greeting = "{subject} lifts {their} hat to a {urn.Look} urn.";
    let (story, texts) = play(world(2, r#"text: "{object.Greeting}""#, greeting));
    assert_eq!(texts, ["Cal lifts his hat to a dented urn.", "You lift your hat to a dented urn."]);
    assert_holds(&story, &format!("Ada.Greeting == {greeting:?}"));
}

#[test]
fn a_default_text_serves_for_whoever_has_none() {
    let default = "{subject} taps {their} {urn.Look} urn, as {subject} will.";
    let mut world = world(2, r#"text: "{subject.Greeting}""#, "");
    Arc::make_mut(&mut world.traits[0]).default_text = default.into();
    Arc::make_mut(&mut world.traits[1]).default_text = "{subject: noun}-like".into();
    Arc::make_mut(&mut world.props[0]).texts.clear();
    let (story, texts) = play(world.clone());
    let cals = "Cal taps his urn-like urn, as Cal will.";
    assert_eq!(texts, ["You tap your urn-like urn, as you will.", cals]);
    assert_holds(&story, &format!("Ada.Greeting == {default:?}"));

    Arc::make_mut(&mut world.actors[0]).texts.insert("Greeting".into(), "Hush.".into());
    assert_eq!(play(world.clone()).1, ["Hush.", cals]);
    Arc::make_mut(&mut world.traits[0]).verbatim = true;
    assert_eq!(play(world.clone()).1, ["Hush.", default]);
    Arc::make_mut(&mut world.traits[1]).kind = TraitKind::Number;
    assert_eq!(Program::new(world).problems()[0].message, "only a text Trait has a default text");
}

#[test]
fn text_traits_that_print_each_other_stop() {
    let (story, texts) =
        play(world(2, r#"text: "{object.Greeting}""#, "x{subject.Greeting}{subject.Greeting}"));
    assert_eq!(texts[0].len(), 32);
    assert_eq!(story.record().failures[0].failure, Failure::TooManyTexts);
}

#[test]
fn a_format_1_text_prints_as_it_did_before_and_after_a_save() {
    let greeting = "Hello {Cal} [a|b] *c* {";
    let old = world(1, r#"text: "{object.Greeting}""#, greeting);
    assert_eq!(old.format, FORMAT);
    assert_eq!(Vec::from_iter(old.traits.iter().map(|it| it.verbatim)), [true, false]);
    let saved = ron(&file::to_ron(&old));
    assert_eq!(fingerprint(&saved), fingerprint(&old));
    for world in [old, saved] {
        let (story, texts) = play(world);
        assert_eq!(texts, [greeting; 2]);
        assert_holds(&story, &format!("Ada.Greeting == {greeting:?}"));
    }
}

#[test]
fn a_format_1_world_may_use_the_new_fields() {
    let verb = r#"voices: {"Ada": "Hush.", "Cal": "Hist."}, conversation: "Psst.""#;
    assert_eq!(play(world(1, verb, "")).1, ["Hush.", "Psst.", "Hist.", "Psst."]);
}
