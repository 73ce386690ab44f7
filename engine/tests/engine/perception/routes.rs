//! Travel through passages, and waiting outside a Stage's own Door.

use greenroom_engine::perception::Refusal;
use greenroom_engine::state::{ActorField, Cell};
use greenroom_engine::story::Waiting;

use super::*;

fn send(story: &mut Story, name: &str, to: &str) {
    story.set(Cell::Actor(actor(story, name), ActorField::Target), word(story, to));
    pass(story, 30);
}

/// The Stages that anyone has arrived at, in order.
fn arrivals(story: &Story) -> String {
    let transcript = transcript(story);
    let stages = transcript.lines().filter_map(|line| Some(line.split_once(" arrive at ")?.1));
    stages.collect::<Vec<_>>().join(", ")
}

#[test]
fn with_the_key_she_takes_the_shortest_route_leg_by_leg() {
    let story = &mut start("house");
    send(story, "Ann", "study");
    let legs = [
        "0 Ann depart for street",
        "5 Ann arrive at street",
        "5 Ann depart for hall",
        "6 Ann arrive at hall",
        "6 Ann depart for study",
        "7 Ann arrive at study",
    ];
    assert_eq!(transcript(story).lines().collect::<Vec<_>>(), legs);
    assert_holds(story, "`study door`.open and not `study door`.locked and Ann.target == Nowhere");
}

#[test]
fn without_it_he_prefers_a_longer_route_that_he_can_pass() {
    let story = &mut start("house");
    send(story, "Ben", "study");
    assert_eq!(arrivals(story), "street, hall, terrace, study");
    assert_holds(story, "`study door`.locked and `garden door`.open");
}

#[test]
fn with_no_way_past_he_waits_at_the_door_until_it_opens() {
    let mut world = world("house");
    world.props.retain(|prop| prop.name != "garden door");
    let story = &mut begin(world);
    send(story, "Ben", "study");
    assert_eq!(arrivals(story), "street, hall");
    plan(story, "Ben", "depart for", &["study"]);
    let locked = Refusal::Locked(word(story, "study door").prop().unwrap());
    assert_eq!(story.why_waiting(actor(story, "Ben"), 0), Waiting::Barred(locked));
    send(story, "Ann", "study");
    assert_holds(story, "Ben.stage == study");
}

#[test]
fn a_plan_or_a_chosen_departure_leads_all_the_way_in() {
    for (verb, word) in [("greet", "Cy"), ("depart for", "study")] {
        let story = &mut start("house");
        plan(story, "Ann", verb, &[word]);
        pass(story, 30);
        assert_eq!(arrivals(story), "street, hall, study");
    }
}

#[test]
fn the_way_out_is_through_the_passages_too() {
    let story = &mut start("house");
    send(story, "Cy", "town");
    assert_eq!(arrivals(story), "terrace, hall, street, town");
}

#[test]
fn a_building_is_entered_from_the_stage_that_it_stands_on() {
    let story = &mut start("house");
    assert_holds(story, "beyond(Ann, house) == none");
    send(story, "Ann", "street");
    assert_holds(story, "beyond(Ann, house) == hall and beyond(Cy, `study door`) == none");
    perform(story, "Ann", "enter", &["house", "hall"]);
    pass(story, 2);
    assert_holds(story, "Ann.stage == hall and not notices(Ann, house)");
}

#[test]
fn someone_hiding_does_not_travel_until_she_comes_out() {
    let mut world = world("house");
    world.props.push(plain("wardrobe").props[0].clone());
    edit!(world.props, "wardrobe").stage = Some("town".into());
    edit!(world.actors, "Ann").inside = Some("wardrobe".into());
    let story = &mut begin(world);
    send(story, "Ann", "street");
    assert_eq!(arrivals(story), "");
    perform(story, "Ann", "come out", &[]);
    pass(story, 10);
    assert_eq!(arrivals(story), "street");
}

#[test]
fn shut_out_he_listens_at_the_keyhole_and_lets_himself_in() {
    let story = &mut start("own-door");
    pass(story, 3);
    let speech = perform(story, "Ann", "speak", &[]);
    assert_eq!(learnt(story, speech, "Ben"), "sound, Whole");
    assert_holds(story, "not can(set(study.open, true)) and not notices(Ben, Ann)");
    attempt(story, "Ben", "unlock", &["study door"]).unwrap();
    attempt(story, "Ben", "open", &["study door"]).unwrap();
    pass(story, 2);
    assert_holds(story, "study.open and Ben.stage == study");
}
