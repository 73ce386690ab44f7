//! What she did not perceive reaches her by no other way: not by Roles, telling, menus or text.
//!
//! Ann threatens Ben. Cy is behind a thin wall, Dee behind a screen, and Eve out of earshot. Dee has
//! never seen Ann.

use super::*;

const THREAT: &[&str] = &["Ben", "dagger"];

fn played_by(player: &str) -> Story {
    begin(World { protagonist: Some(player.into()), ..plain("rumour") })
}

#[test]
fn each_takes_the_roles_for_what_she_perceived() {
    let story = &mut start("rumour");
    let threat = perform(story, "Ann", "threaten", THREAT);
    let how = ["Ben", "Cy", "Dee", "Eve"].map(|it| learnt(story, threat, it));
    assert_eq!(how, ["sight, Whole", "sound, Vague", "sound, Anonymous", "nothing"]);
    assert_eq!(roles(story, threat, "Cy"), ["anyone", "puzzled"]);
    assert_eq!(roles(story, threat, "Dee"), ["anyone", "witness"]);
    story.holds(&["not knows_of(Cy, first(e in events))", "knows_of(Dee, first(e in events))"]);
}

#[test]
fn a_voice_gives_her_away_only_if_it_is_distinctive_and_she_has_been_seen() {
    for (is_distinctive, how) in [(true, "sound, Whole"), (false, "sound, Anonymous")] {
        let mut world = world("rumour");
        let ann = edit!(world.actors, "Ann");
        (ann.distinctive_voice, ann.unknown_to) = (is_distinctive, Vec::new());
        let story = &mut begin(world);
        let threat = perform(story, "Ann", "threaten", THREAT);
        assert_eq!(learnt(story, threat, "Dee"), how);
    }
}

#[test]
fn the_menu_offers_no_word_that_she_did_not_perceive() {
    for (player, menu) in [
        ("Ben", "Blame Ann; Comfort yourself; Wonder the kitchen"),
        ("Dee", "Comfort Ben; Wonder the kitchen"),
        ("Cy", "Wonder the kitchen"),
    ] {
        let story = &mut played_by(player);
        plan(story, "Ann", "threaten", THREAT);
        story.advance();
        let entry = |verb| story.menu_entry(verb, &story.next_words(verb, &[])).to_string();
        let entries: Vec<_> = story.offer().unwrap().verbs.into_iter().map(entry).collect();
        assert_eq!(entries.join("; "), menu);
    }
}

#[test]
fn the_menu_offers_no_hidden_stranger() {
    let mut world = plain("paper-screen");
    edit!(world.actors, "Cy").unknown_to = vec!["Ann".into()];
    let habit = r#"World(format: 1, habits: [Habit(role: Role(name: "talk", assume_if: "me == Ann",
        options: [Option(verb: "confess")]))])"#;
    world.habits = ron(habit).habits;
    world.protagonist = Some("Ann".into());
    let story = &mut begin(world);
    story.advance();
    let confess = story.offer().unwrap().verbs[0];
    assert_eq!(story.next_words(confess, &[]), [word(story, "Ben")]);
}

#[test]
fn the_player_reads_only_what_she_perceived() {
    for (player, text) in [
        ("Ben", &["Ann threatens you with the dagger."][..]),
        ("Dee", &["Someone threatens Ben with the dagger."]),
        ("Cy", &["You notice something going on in the kitchen."]),
        ("Eve", &[]),
    ] {
        let story = &mut played_by(player);
        let threat = perform(story, "Ann", "threaten", THREAT);
        assert_eq!(passages(story), text);
        let overview = story.text(threat).unwrap().overview.to_string();
        assert_eq!(overview, "Ann threatens Ben with the dagger.");
    }
}

#[test]
fn a_text_for_the_half_perceived_cannot_name_what_she_missed() {
    let mut world = plain("rumour");
    world.protagonist = Some("Cy".into());
    edit!(world.verbs, "threaten").half_text =
        "{subject} growls at {object}{if weapon == dagger: , armed}, in {this.stage}.".into();
    let story = &mut begin(world);
    let threat = perform(story, "Ann", "threaten", THREAT);
    assert_eq!(passages(story), ["Someone growls at someone, in the kitchen."]);
    assert_eq!(story.clause(threat).to_string(), "something happened in the kitchen");
}

#[test]
fn a_teller_passes_on_only_what_she_knows() {
    for (teller, text, how, role, names_culprit) in [
        ("Cy", "something happened in the kitchen", "told, Vague", "puzzled", false),
        ("Dee", "someone threatened Ben with the dagger", "told, Anonymous", "told", false),
        ("Ben", "Ann threatened Ben with the dagger", "told, Whole", "told", true),
    ] {
        let story = &mut played_by("Eve");
        let threat = perform(story, "Ann", "threaten", THREAT);
        let gossip = perform(story, teller, "gossip", &["Eve", "Event 1"]);
        assert_eq!(passages(story), [format!("{teller} tells you that {text}.")]);
        assert_eq!(learnt(story, threat, "Eve"), how);
        assert_eq!(roles(story, threat, "Eve"), ["anyone", role]);
        assert_eq!(!roles(story, gossip, "Eve").is_empty(), names_culprit);
    }
}

#[test]
fn being_told_more_is_news_and_being_told_less_is_not() {
    let story = &mut played_by("Cy");
    let threat = perform(story, "Ann", "threaten", THREAT);
    perform(story, "Ben", "gossip", &["Cy", "Event 1"]);
    assert_eq!(roles(story, threat, "Cy"), ["anyone", "puzzled", "anyone", "told"]);
    assert_eq!(passages(story)[1], "Ben tells you that Ann threatened Ben with the dagger.");
    perform(story, "Dee", "gossip", &["Cy", "Event 1"]);
    assert_eq!(learnt(story, threat, "Cy"), "told, Whole");
    assert_eq!(roles(story, threat, "Cy").len(), 4);
}

#[test]
fn consequences_read_the_truth_whatever_their_subject_perceived() {
    let mut world = world("rumour");
    let effect = "if any(e in events where e.verb == threaten) then set(Eve.stays_put, true)";
    world.verbs.push(Verb { consequences: vec![effect.into()], ..Verb::named("sigh") }.into());
    let story = &mut begin(world);
    perform(story, "Ann", "threaten", THREAT);
    perform(story, "Cy", "sigh", &[]);
    assert_holds(story, "Eve.stays_put");
}

#[test]
fn being_told_who_did_it_changes_no_earlier_entry_of_the_journal() {
    let habits = r#"World(habits: [
        Habit(once: true, automatic: true, role: Role(assume_if: "me == Ann", options: [
            Option(verb: "threaten", words: {"object": Is("Ben"), "weapon": Is("dagger")})])),
        Habit(once: true, from_minute: 3, role: Role(played_by: Fate, feels: ["tell(Dee, Eve, first(e in events))"])),
        Habit(once: true, from_minute: 5, role: Role(played_by: Fate, feels: ["tell(Ben, protagonist, first(e in events))"])),
    ])"#;
    for (player, how) in [("Dee", "In the kitchen"), ("Eve", "Dee told you")] {
        let mut world = plain("rumour");
        (world.protagonist, world.habits) = (Some(player.into()), ron(habits).habits);
        edit!(world.verbs, "threaten").roles.clear();
        let entries = playing(world).view().accounts.unwrap().entries;
        assert_eq!(
            Vec::from_iter(entries.iter().map(|it| format!("{}: {}", it.how, it.text))),
            [
                format!("{how}: Someone threatened Ben with the dagger."),
                "Ben told you: Ann threatened Ben with the dagger.".to_owned(),
            ]
        );
        assert!(entries[0].people.iter().all(|name| name != "Ann"));
    }
}
