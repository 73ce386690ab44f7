//! Who believes what, case by case.

use greenroom_engine::story::Honesty;

use super::{House, offering, took};
use crate::prelude::*;

const ROBBERY: &str = "first(e in events where e.verb == rob)";

#[test]
fn an_unopposed_lie_is_believed_and_has_roles_but_no_consequences() {
    let story =
        House::new().does(1, "Cleo", "confide in", &["Dov", "claim(Ada, rob, Bram)"]).play();
    assert_eq!(took(&story, "appalled"), ["Dov"]);
    story.holds(&[
        "believes(Dov, claim(Ada, rob, Bram)) and not believes(Cleo, claim(Ada, rob, Bram))",
        "Bram.Shocked == 0 and not happened(rob) and not has_done(Ada, rob)",
        "count(e in events) == 1 and not claim(Ada, rob, Bram).is_true",
        "knows_of(Dov, claim(Ada, rob, Bram)) and not knows_of(Eli, claim(Ada, rob, Bram))",
        "any(e in events where e.news == claim(Ada, rob, Bram))",
        "first(a in heard(Dov)).object == Bram and told_by(Dov, first(a in heard(Dov))) == Cleo",
    ]);
}

#[test]
fn repeating_or_relaying_an_account_adds_no_source() {
    let (said, other) = ("was_at(Ada, kitchen, 0)", "was_at(Ada, bedroom, 0)");
    let tell = format!("tell(Bram, Dov, {said})");
    let story = House::new()
        .at(1, &[&tell, &tell, &tell, &format!("tell(Bram, Cleo, {said})")])
        .at(2, &[&format!("tell(Cleo, Dov, {said})"), &format!("tell(Ada, Dov, {other})")])
        .play();
    story.holds(&[
        &format!("not believes(Dov, {said}) and not believes(Dov, {other})"),
        &format!("source(Dov, {said}) == Bram and count(a in heard(Dov)) == 2"),
        "recalls(Dov, Ada, 0) == none",
    ]);
}

#[test]
fn two_sources_outweigh_one() {
    let tellings = [
        "tell(Ada, Dov, was_at(Ada, bedroom, 0))",
        "tell(Bram, Dov, was_at(Ada, terrace, 0))",
        "tell(Eli, Dov, was_at(Ada, terrace, 0))",
    ];
    House::new().at(1, &tellings).play().holds(&[
        "recalls(Dov, Ada, 0) == was_at(Ada, terrace, 0)",
        "not believes(Dov, was_at(Ada, bedroom, 0))",
    ]);
}

#[test]
fn a_witness_who_denies_a_lie_is_a_source_even_if_she_has_heard_it_denied() {
    let (lie, denied) = ("was_at(Ada, library, 0)", "denial(was_at(Ada, library, 0))");
    let story = House::new()
        .at(1, &[format!("tell(Ada, Eli, {lie})"), format!("tell(Cleo, Dov, {denied})")])
        .at(2, &["Cleo", "Dov"].map(|witness| format!("tell({witness}, Eli, {denied})")))
        .play();
    story.holds(&[&format!("source(Dov, {denied}) == Dov and believes(Eli, {denied})")]);
}

#[test]
fn the_accused_and_a_witness_of_the_real_culprit_know_better() {
    let lie = "claim(Eli, rob, Bram)";
    let house = House::new().at(0, &["set(Cleo.stage, terrace)"]).does(1, "Ada", "rob", &["Bram"]);
    let house = house.at(3, &["Eli", "Cleo", "Dov"].map(|to| format!("tell(Ada, {to}, {lie})")));
    assert_eq!(took(&house.clone().robbing_once().play(), "appalled"), ["Dov"]);
    // A man can be robbed twice, unless the Verb says otherwise.
    assert_eq!(took(&house.play(), "appalled"), ["Cleo", "Dov"]);
}

#[test]
fn someone_who_was_there_and_did_not_see_her_doubts_even_the_truth() {
    let alibis =
        ["tell(Cleo, Dov, was_at(Cleo, library, 2))", "tell(Ada, Dov, was_at(Ada, library, 2))"];
    let story = House::new()
        .at(0, &["spy(Cleo, Dov, 10)"])
        .at(5, &alibis)
        .at(6, &["tell(Cleo, Eli, was_at(Cleo, library, 2))"])
        .play();
    story.holds(&[
        "was_at(Cleo, library, 2).is_true and not believes(Dov, was_at(Cleo, library, 2))",
        "not believes(Dov, was_at(Ada, library, 2)) and believes(Eli, was_at(Cleo, library, 2))",
        "believes(Cleo, was_at(Dov, library, 2)) and believes(Dov, was_at(Cleo, library, 20))",
    ]);
}

#[test]
fn she_knows_better_than_a_deed_only_if_its_audience_would_have_let_her_notice() {
    let [kiss, nudge] =
        ["kiss", "nudge"].map(|it| format!("placed(claim(Ada, {it}, Bram), terrace, 2)"));
    let story = House::new()
        .at(0, &["set(Eli.stage, terrace)"])
        .at(5, &[&format!("tell(Fay, Eli, {kiss})"), &format!("tell(Fay, Eli, {nudge})")])
        .play();
    story.holds(&[&format!("not believes(Eli, {kiss}) and believes(Eli, {nudge})")]);
}

#[test]
fn she_knows_better_than_a_whisper_between_people_who_were_not_there() {
    let nudge = "placed(claim(Ada, nudge, Bram), library, 2)";
    let story = House::new().at(5, &[&format!("tell(Fay, Dov, {nudge})")]).play();
    story.holds(&[&format!("not believes(Dov, {nudge}) and believes(Dov, denial({nudge}))")]);
}

#[test]
fn two_alibis_from_one_source_both_fall() {
    let alibis =
        ["tell(Ada, Dov, was_at(Ada, bedroom, 0))", "tell(Ada, Cleo, was_at(Ada, kitchen, 0))"];
    let story = House::new()
        .at(1, &alibis)
        .at(2, &["tell(Cleo, Dov, was_at(Ada, kitchen, 0))"])
        .at(3, &["tell(Bram, Dov, was_at(Ada, terrace, 0))"])
        .play();
    // With both gone, one other source is enough.
    story.holds(&["recalls(Dov, Ada, 0) == was_at(Ada, terrace, 0)"]);
}

#[test]
fn her_own_lie_has_no_weight_when_it_comes_back() {
    let lie = "claim(Ada, rob, Bram)";
    let story = House::new()
        .at(1, &[&format!("tell(Cleo, Dov, {lie})")])
        .at(2, &[&format!("tell(Dov, Cleo, {lie})")])
        .play();
    assert_eq!(took(&story, "appalled"), ["Dov"]);
    story.holds(&[&format!("not believes(Cleo, {lie}) and source(Cleo, {lie}) == Cleo")]);
    let marks: Vec<_> = story.history().tellings().iter().map(|it| story.honesty(it)).collect();
    assert_eq!(marks, [Honesty::Lie, Honesty::Mistaken]);
}

#[test]
fn what_rests_on_a_discredited_source_falls_but_her_feelings_stay() {
    let lies =
        ["tell(Cleo, Eli, claim(Ada, rob, Bram))", "tell(Cleo, Dov, was_at(Ada, kitchen, 0))"];
    let story = (House::new().trusting_by_view())
        .at(1, &lies)
        .at(2, &["tell(Eli, Dov, claim(Ada, rob, Bram))"])
        .at(3, &["set(view(Dov, Cleo).Trusted, -1)"])
        .play();
    story.holds(&[
        "not any(a in heard(Dov) where believes(Dov, a)) and Dov.Shocked == 0.5",
        "believes(Eli, claim(Ada, rob, Bram))",
    ]);
}

#[test]
fn a_trusted_lie_beats_a_distrusted_truth() {
    let story = (House::new().trusting_by_view().robbing_once())
        .at(0, &["set(view(Dov, Bram).Trusted, -0.5)", "set(view(Dov, Ada).Trusted, 0.5)"])
        .does(1, "Ada", "rob", &["Bram"])
        .at(3, &["tell(Ada, Dov, claim(Eli, rob, Bram))"])
        .at(4, &[&format!("tell(Bram, Dov, {ROBBERY})")])
        .play();
    story.holds(&[
        &format!("believes(Dov, claim(Eli, rob, Bram)) and not believes(Dov, {ROBBERY})"),
        &format!("knows_of(Dov, {ROBBERY}) and {ROBBERY}.is_true"),
    ]);
    assert_eq!(took(&story, "appalled"), ["Dov"]);
}

#[test]
fn a_lucky_guess_is_true_and_teaches_nothing_more() {
    let story = House::new()
        .does(1, "Ada", "rob", &["Bram"])
        .at(3, &["tell(Cleo, Dov, claim(Ada, rob, Bram))"])
        .play();
    story.holds(&[
        "claim(Ada, rob, Bram).is_true and believes(Dov, claim(Ada, rob, Bram))",
        &format!("not knows_of(Dov, {ROBBERY}) and not believes(Dov, {ROBBERY})"),
        "claim(Ada, rob, Bram).stage == none and recalls(Dov, Ada, 1) == none",
        "otherwise(claim(Ada, rob, Bram).minute, -1) == -1",
    ]);
}

#[test]
fn accounts_clash_if_the_journey_between_them_is_too_long() {
    let story = House::new().does(11, "Ada", "kiss", &["Bram"]).play();
    let kiss = "first(e in events where e.verb == kiss)";
    story.holds(&[
        &format!("clash({kiss}, was_at(Ada, bedroom, 10))"),
        &format!("clash(was_at(Bram, bedroom, 14), {kiss})"),
        &format!("not clash({kiss}, was_at(Ada, bedroom, 7))"),
        &format!("not clash({kiss}, was_at(Ada, terrace, 10))"),
        "not clash(claim(Ada, kiss, Bram), was_at(Ada, bedroom, 10))",
        &format!("clash({kiss}, denial(claim(Ada, kiss, none))) and clash({kiss}, denial({kiss}))"),
        &format!("not clash(claim(Ada, kiss, Bram), denial({kiss}))"),
    ]);
}

#[test]
fn a_deed_that_was_only_claimed_can_still_be_done_its_once() {
    let house = House::new().robbing_once().at(1, &["tell(Cleo, Ada, claim(Eli, rob, Bram))"]);
    house.does(3, "Ada", "rob", &["Bram"]).play().holds(&["has_done(Ada, rob)"]);
}

#[test]
fn two_true_accounts_never_clash() {
    let story = House::new().at(5, &["set(Ada.stage, kitchen)"]).play();
    story.holds(&[
        "was_at(Ada, terrace, 4).is_true and was_at(Ada, kitchen, 5).is_true",
        "not clash(was_at(Ada, terrace, 4), was_at(Ada, kitchen, 5))",
        "clash(was_at(Ada, terrace, 4), was_at(Ada, bedroom, 5))",
    ]);
}

#[test]
fn a_source_also_counts_for_what_says_less() {
    let story =
        House::new().at(5, &["tell(Eli, Dov, placed(claim(Ada, kiss, Bram), terrace, 2))"]).play();
    story.holds(&[
            "believes(Dov, claim(Ada, kiss, Bram)) and believes(Dov, claim(none, kiss, Bram))",
            "recalls(Dov, Bram, 2) == was_at(Bram, terrace, 2) and source(Dov, recalls(Dov, Bram, 2)) == Eli",
        ]);
}

#[test]
fn a_doubter_reacts_to_the_telling_and_has_her_turn_once_she_is_convinced() {
    let lie = "claim(Ada, rob, Bram)";
    let story = House::new()
        .at(0, &[&format!("tell(Ada, Dov, denial({lie}))")])
        .does(1, "Cleo", "confide in", &["Dov", lie])
        .at(3, &[&format!("tell(Eli, Dov, {lie})")])
        .at(4, &[&format!("tell(Fay, Dov, {lie})")])
        .play();
    assert_eq!(took(&story, "doubter"), ["Dov"]);
    assert_eq!(took(&story, "appalled"), ["Dov"]);
    assert_eq!(story.history().tellings().len(), 4);
    story.holds(&[&format!("believes(Ada, denial({lie})) and denial(denial({lie})) == {lie}")]);
}

#[test]
fn the_player_has_her_turn_whether_or_not_she_believes_it() {
    let house = House::new().at(1, &["tell(Ada, Dov, claim(Dov, rob, Bram))"]);
    assert_eq!(took(&house.played_by("Dov").play(), "appalled"), ["Dov"]);
}

#[test]
fn tell_all_reaches_eavesdroppers_and_nobody_elsewhere() {
    let story = House::new()
        .at(0, &["set(Eli.stage, library)", "spy(Eli, Dov, 10)"])
        .does(1, "Cleo", "declare", &["Dov", "claim(Ada, rob, Bram)"])
        .play();
    assert_eq!(took(&story, "appalled"), ["Dov", "Eli"]);
}

#[test]
fn whereabouts_follow_a_journey() {
    let story = House::new().does(2, "Ada", "depart for", &["kitchen"]).play();
    story.holds(&[
        "recalls(Ada, Ada, 2).stage == terrace and recalls(Ada, Ada, 4) == none",
        "recalls(Eli, Ada, 6).stage == kitchen and recalls(Bram, Ada, 6) == none",
        "not was_at(Ada, terrace, 3).is_true and not was_at(Ada, kitchen, 100000).is_true",
        "recalls(Ada, Ada, 2).verb == none and recalls(Ada, Ada, 2).object == none",
    ]);
}

#[test]
fn she_can_expect_to_be_believed() {
    let lie = "claim(Ada, rob, Bram)";
    let desirable = format!("if would_be(believes(candidate, {lie})) then 1 else 0");
    let object = format!(r#"Choose(among: "[Ada, Eli]", desirable: "{desirable}")"#);
    let words = format!(r#""object": {object}, "news": Is("{lie}")"#);
    let house = House::new().at(0, &["set(Eli.stage, library)", "set(Ada.stage, library)"]);
    let story = house.habit(1, offering("Cleo", "confide in", &words)).play();
    assert_eq!(took(&story, "appalled"), ["Eli"]);
}

#[test]
fn someone_shut_in_a_chest_neither_is_seen_nor_knows_better() {
    let mut house = House::new();
    let chest = r#"World(props: [Prop(name: "chest", stage: "library", kind: Container, open: false, fits_actors: true)])"#;
    house.0.props = ron(chest).props;
    Arc::make_mut(&mut house.0.actors[2]).inside = Some("chest".into());
    let tellings =
        ["tell(Cleo, Dov, was_at(Cleo, library, 2))", "tell(Ada, Cleo, was_at(Ada, library, 2))"];
    house.at(5, &tellings).play().holds(&[
        "was_at(Cleo, library, 2).is_true and not believes(Dov, was_at(Cleo, library, 2))",
        "believes(Cleo, was_at(Ada, library, 2))",
    ]);
}

#[test]
fn a_script_can_tell_a_denial_and_shift_the_blame() {
    let story = House::new().does(1, "Ada", "rob", &["Bram"]).play();
    story.holds(&[
        &format!("denial({ROBBERY}).is_denial and not {ROBBERY}.is_denial"),
        "denial(was_at(Ada, kitchen, 0)).is_denial and not was_at(Ada, kitchen, 0).is_denial",
        "not denial(denial(claim(Ada, rob, Bram))).is_denial",
        &format!("pinned_on({ROBBERY}, Eli) == placed(claim(Eli, rob, Bram), terrace, 1)"),
        &format!("pinned_on({ROBBERY}, none).is_true and not pinned_on({ROBBERY}, Eli).is_true"),
    ]);
}

#[test]
fn a_gossip_verb_offers_claims_and_events_alike_in_the_order_heard() {
    let lie = "claim(Eli, kiss, Fay)";
    let house = House::new()
        .does(1, "Ada", "rob", &["Bram"])
        .at(3, &[&format!("tell(Ada, Dov, {lie})")])
        .at(4, &[&format!("tell(Bram, Dov, {ROBBERY})")])
        .offers_player(6, "Dov", "confide in", r#""object": Is("Cleo")"#);
    let mut story = unbegun(house.0, Detail::Bare);
    assert_eq!(story.advance(), Step::Choice);
    let confide = verb_named(&story, "confide in");
    let news: Vec<_> =
        story.sentences(confide).map(|it| story.name(it.words[1]).into_owned()).collect();
    assert_eq!(news, [lie, "Event 1"]);
}
