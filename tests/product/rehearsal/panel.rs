//! The rehearsal panel, worked as an author would.

use greenroom::context::View;

use crate::prelude::*;

/// The author plays Nora, and is being asked for her first choice.
fn asked(world: World) -> Window {
    let mut window = Window::on(world);
    window.click("Restart").choose("Who chooses", "I play Nora");
    window.click("Next Event").click("Next Event");
    window
}

/// Nora has accused Tom, and all have reacted.
fn accused(world: World) -> Window {
    let mut window = asked(world);
    window.click("Accuse someone of taking something…").click("Accuse Tom of taking the letter");
    window
}

/// The story has then run to its end, and the accusation is selected.
fn played() -> Window {
    let mut window = accused(world("accusation"));
    window.click("Run").click("Event 2: Nora accuses Tom of taking the letter.");
    window
}

fn set_trait(window: &mut Window, actor: &str, trait_name: &str, value: &str) {
    window.click("Actors").click(actor).fill(&format!("{trait_name} value"), value).enter();
}

#[test]
fn stepping_by_turn_reveals_one_actor_at_a_time_and_back_hides_her_again() {
    let mut window = accused(world("accusation"));
    window.click("Step back").click("Next turn");
    assert!(window.shows("Event 2") && !window.shows("Turn of Kit"));
    assert!(!window.shows("loyal friend: she"));
    window.click("Next turn");
    window.assert_shows(&["loyal friend: she", "no turn: Edith hijacked the Event"]);
    assert!(!window.click("Step back").shows("loyal friend: she"));
    window.click("Next minute").click("Next minute");
    window.assert_shows(&["Minute 2", "on the way until minute 3"]);
}

#[test]
fn the_account_gives_reasons_and_the_forms_show_its_values() {
    let mut window = played();
    window.assert_shows(&[
        "accused: she is not the object (Tom is)",
        "her view of Tom's False_Honest is 0.55, above 0.3",
        "Victor  no turn: he is in the study",
        "values shown for Edith, Event 2",
    ]);
    window.assert_shows(&["assumed by Edith", "chosen", "not tried", "3 of 4"]);
    window.click("Weighing of confide in Tom");
    assert!(window.shows("object is Tom: 3 of 4 Acceptable; Desirable: Tom 0.55"));
}

#[test]
fn a_line_leads_to_its_field_and_an_event_to_its_causes_and_results() {
    let mut window = played();
    window.click("Actors");
    window.click_containing("accused: she is not the object");
    assert_eq!(window.state().cx.navigation.item(), Some(ItemKind::Verb.at(0)));
    window.click("Follow its 1 result").click_containing("→ Event 3");
    window.assert_shows(&["Edith chose it as loyal friend", "← Event 2 (Nora accuses Tom"]);
}

#[test]
fn another_choice_makes_a_branch_and_both_are_kept() {
    let mut window = played();
    window.click("Idle turn of Nora").click("Choose differently…");
    assert!(window.shows("What does Nora do?"));
    window.click("Event 2: Nora accuses Tom of taking the letter.").click("Choose something else…");
    window.click("Accuse someone of taking something…").click("Accuse Kit of taking the letter");
    assert!(window.shows("Event 2: Nora accuses Kit") && !window.shows("Edith defends Tom"));
    window.choose("Branch", "First take").assert_shows(&["Event 3: Edith defends Tom"]);
    window.choose("Branch", "accuse Kit, the letter, after Event 1");
    assert!(window.shows("Event 2: Nora accuses Kit"));
}

#[test]
fn an_edit_is_replayed_and_the_first_change_is_marked() {
    let mut window = played();
    set_trait(&mut window, "Edith", "Timid_Bold", "-0.6");
    window.assert_shows(&[
        "The story changes at Event 3",
        "Before: Edith defends Tom.",
        "Now: Edith confides in Tom.",
    ]);
    set_trait(&mut window, "Edith", "Obscure_Respected", "0.2");
    assert!(!window.shows("The story changes") && window.shows("Event 3: Edith confides in Tom"));
}

#[test]
fn a_choice_that_an_edit_takes_away_stops_the_story_and_says_why() {
    let mut window = played();
    window.click("Actors").click("Tom");
    window.edit(|world| Arc::make_mut(&mut world.actors[1]).stage = Some("study".into()));
    window.settle().assert_shows(&[
        "no longer on offer",
        "Tom is not Acceptable as its object",
        "What does Nora do?",
    ]);
    window.press(CTRL, Key::Z).assert_shows(&["Event 3: Edith defends Tom"]);
}

#[test]
fn why_not_answers_for_a_role_an_option_and_a_verb() {
    let mut window = played();
    window.choose("Why not: what", "the Role gossip").assert_shows(&["an earlier Role fitted"]);
    window.choose("Why not: what", "the Option confide in").assert_shows(&["was outscored by 1.1"]);
    window.choose("Why not: what", "the Verb threaten").assert_shows(&["no object is Acceptable"]);
    window.choose("Why not: who", "Tom").choose("Why not: what", "the Verb deny");
    window.assert_shows(&["He had no turn: Edith hijacked the Event."]);
}

#[test]
fn what_it_would_take_can_be_tried_without_touching_the_world() {
    let mut window = played();
    window.click("Try it: She would choose confide in if her Timid_Bold were −0.14 or lower.");
    window.assert_shows(&["Event 3: Edith confides in Tom", "Before: Edith defends Tom."]);
    // Nothing hijacks the Event now, so Kit has a turn.
    window.click("Turn of Kit");
    window.click("Try it: They would assume loyal friend if their view of Tom's False_Honest were 0.31 or higher.");
    window.assert_shows(&["assumed by Kit"]);
    assert_eq!(*window.world(), world("accusation"));
}

#[test]
fn running_stops_at_a_verb_a_role_or_a_failure() {
    let mut failing = world("accusation");
    Arc::make_mut(&mut failing.verbs[7]).consequences.push("set(Tom.Timid_Bold, 1 / 0)".into());
    let mut window = accused(failing);
    window.click("Step back");
    window.choose("Run until…", "Role loyal friend").assert_shows(&["assumed by Edith"]);
    window.choose("Run until…", "Verb depart for");
    assert!(window.shows("Victor left for his Target Stage"));
    assert!(!window.shows("script failed"));
    window.choose("Run until…", "a script fails");
    window.assert_shows(&["1 script failed", "1 / 0 failed: division by zero"]);
}

#[test]
fn a_scene_is_set_up_without_touching_the_world() {
    let mut window = Window::on(world("accusation"));
    window.click("Set up…").choose("Play as", "Tom");
    window.choose("Add place", "Victor").choose("Where Victor starts", "parlour");
    window.choose("Add value", "False_Honest");
    window.choose("Whose value", "Tom").choose("Whose view", "Edith");
    window.fill("False_Honest of Tom value", "0").enter();
    window.choose("Add staged Event", "accuse").choose("Staged Subject", "Victor");
    window.assert_shows(&["Event 2: Victor accuses Tom of taking the letter", "What does Tom do?"]);
    window.click("Turn of Edith").assert_shows(&["False_Honest is 0, not above 0.3"]);
    window.click("Deny it").click("Close the set-up").assert_shows(&["Event 3: Tom denies"]);
    assert_eq!(*window.world(), world("accusation"));
}

#[test]
fn cast_now_shows_places_plans_knowledge_and_a_trait_over_time() {
    let mut gossipy = world("accusation");
    let gossip = "tell(this.subject, Victor, this.cause)";
    Arc::make_mut(&mut gossipy.verbs[2]).consequences.push(gossip.into());
    let mut window = accused(gossipy);
    window.click("Run");
    window.state_mut().cx.navigation.show(View::CastNow);
    window.settle().click("Victor now");
    window.assert_shows(&[
        "in the parlour",
        "Victor threatens Tom",
        "needs “alone together”",
        "was told by Edith",
    ]);
    window.click("Edith now").choose("Plot over time", "Fearful_Angry");
    window.click_containing("Edith 0 → 0.4 at Event 2");
    window.assert_shows(&["after Event 2", "Fearful_Angry 0.4", "Views of Fearful_Angry: Nora 0"]);
}

#[test]
fn the_values_of_a_turn_are_there_for_other_views_until_the_script_changes() {
    let window = played();
    let place = ItemKind::Verb.at(0).field(Role::assume_if).in_role(0);
    let runs = |script| window.state().cx.rehearsal.runs(place, script).count();
    assert_eq!([runs("me == this.object"), runs("me == this.subject")], [1, 0]);
}

#[test]
fn a_story_that_runs_away_leaves_the_window_alive_and_can_be_stopped() {
    let mut endless = world("quarrel");
    (endless.settings.event_limit, endless.settings.timeout) = (u32::MAX, None);
    let mut window = Window::on(endless);
    window.state_mut().frame_budget = Duration::from_millis(3);
    window.key_press(Key::F5);
    while !window.shows("Playing:") {
        window.step();
    }
    window.key_press_modifiers(Modifiers::SHIFT, Key::F5);
    while window.shows("Playing:") {
        window.step();
    }
    let session = &window.state().cx.rehearsal;
    assert!(session.can_go_on() && session.story().unwrap().history().len() > 12);
}

#[test]
fn the_verb_whose_form_is_showing_can_be_found_or_staged() {
    let mut window = played();
    window.click("defend").click("Go there").assert_shows(&["Edith chose it as loyal friend"]);
    window.click("deny").assert_shows(&["“deny” has not happened"]);
    window.click("Stage it");
    window.assert_shows(&["Event 2: Nora denies it.", "It is staged in the set-up"]);
}

#[test]
fn the_list_follows_a_run_to_its_last_event() {
    let mut long = world("quarrel");
    long.settings.event_limit = 200;
    let mut window = Window::on(long);
    window.click("Run").assert_shows(&["Event 200: ", "The story reaches its limit"]);
}

#[test]
fn a_world_opens_at_an_event_of_the_verb_that_is_showing() {
    let brawl = world("drama/hijackable");
    assert!(Window::on(brawl).shows("values shown for Clem, Event 1"));
}
