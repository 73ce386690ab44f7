//! Bad claims and credences, and the limits on claims.

use super::House;
use crate::prelude::*;

fn errors(house: House) -> Vec<String> {
    let program = Program::new(house.0);
    program.problems().iter().map(|problem| problem.message.clone()).collect()
}

#[test]
fn a_claim_with_the_wrong_words_is_a_problem() {
    let errors = |claim: &str| errors(House::new().at(0, &[&format!("set(rumour, {claim})")]));
    assert_eq!(errors("claim(Ada, rob)"), ["“rob” takes 1 word"]);
    assert_eq!(errors("claim(Ada, rob, Bram, Cleo)"), ["“rob” takes 1 word"]);
    assert!(errors("claim(Ada, rob, kitchen)")[0].starts_with("expected an Actor"));
    assert_eq!(errors("claim(Ada)").len(), 1);
    assert!(errors("claim(none, rob, none)").is_empty());
}

#[test]
fn the_words_of_a_verb_that_is_chosen_later_are_checked_then() {
    let house =
        House::new().at(0, &["set(rumour, claim(Ada, if now == 0 then rob else kiss, kitchen))"]);
    let story = stories::play(house.0);
    let why = story.record().failures[0].why(story.program());
    assert_eq!(why, "the claim's words do not fit its Verb's sockets");
}

#[test]
fn credence_can_neither_draw_luck_nor_ask_about_belief() {
    let errors = |credence: &str| {
        let mut house = House::new();
        let gullible =
            r#"Function(name: "gullible", returns: Condition, body: "believes(Ada, rumour)")"#;
        house.0.functions.extend(ron(&format!("World(functions: [{gullible}])")).functions);
        house.0.settings.credence = credence.into();
        errors(house)
    };
    assert_eq!(errors("random"), ["credence cannot draw luck, as `random` does"]);
    let circular = errors("if gullible() then 1 else 0");
    assert_eq!(circular, ["credence cannot ask about belief, as `believes` does"]);
}

#[test]
fn only_claims_that_are_told_or_held_are_kept() {
    let mut house = House::new().at(0, &["set(rumour, was_at(Ada, kitchen, -1))"]);
    for minute in 1..30 {
        let search = "count(a in cast where any(s in stages where any(b in cast where any(c in cast \
                      where placed(claim(a, kiss, b), s, now + c.Trusted) == rumour or \
                      placed(claim(a, `confide in`, b, claim(c, rob, b)), s, now) == rumour))))";
        house = house.at(minute, &[&format!("set(Ada.Shocked, {search})")]);
    }
    let story = finish(&stories::program(house.0), 0, Detail::Bare);
    // About 29,000 were made.
    assert!(story.history().claims_stored() < 6_000, "{}", story.history().claims_stored());
    story.holds(&["rumour == was_at(Ada, kitchen, -1) and rumour.stage == kitchen"]);
}

#[test]
fn claims_nest_only_so_deep() {
    let deeper = "set(rumour, claim(Ada, `confide in`, Bram, rumour))";
    let story = stories::play(House::new().at(0, &[deeper; 20]).0);
    let why = story.record().failures[0].why(story.program());
    assert_eq!(why, "it makes more claims, or nests more, than a story may");
}
