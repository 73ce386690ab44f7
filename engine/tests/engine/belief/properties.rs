//! What must hold however people gossip.

use super::House;
use crate::prelude::*;

const CAST: [&str; 6] = ["Ada", "Bram", "Cleo", "Dov", "Eli", "Fay"];
const STAGES: [&str; 4] = ["terrace", "library", "kitchen", "bedroom"];

/// Who was on which Stage in which minute.
type Alibi = (usize, usize, i32);

fn script((actor, stage, minute): Alibi) -> String {
    format!("was_at({}, {}, {minute})", CAST[actor], STAGES[stage])
}

fn alibi() -> impl Strategy<Value = Alibi> {
    (0..2usize, 0..4usize, select(vec![0, 2, 6]))
}

fn any_account() -> impl Strategy<Value = String> {
    let part = |names: &[&'static str]| select(names.to_vec());
    let deed =
        (part(&["Ada", "Eli", "none"]), part(&["rob", "nudge"]), part(&["Bram", "Ada", "none"]))
            .prop_map(|(subject, verb, object)| format!("claim({subject}, {verb}, {object})"));
    let placed = (deed.clone(), part(&["terrace", "kitchen", "none"]), part(&["1", "2", "none"]))
        .prop_map(|(deed, stage, minute)| format!("placed({deed}, {stage}, {minute})"));
    let affirmed = prop_oneof![alibi().prop_map(script), deed, placed];
    (affirmed, 0..4).prop_map(|(it, turn)| if turn == 0 { format!("denial({it})") } else { it })
}

fn account(story: &Story, script: &str) -> EventId {
    value_of(story, script).event().unwrap()
}

fn believes(story: &Story, actor: ActorId, account: EventId) -> bool {
    story.weigh_account(actor, account).verdict.is_belief()
}

fn gossip(house: House, tellings: impl Iterator<Item = (usize, usize, String)>) -> Story {
    let effects: Vec<_> =
        tellings.map(|(by, to, it)| format!("tell({}, {}, {it})", CAST[by], CAST[to])).collect();
    finish(&program(house.at(10, &effects).0), 0, Detail::Bare)
}

proptest! {
    #![proptest_config(seeded(17, 24))]

    #[test]
    fn no_mind_holds_two_clashing_beliefs(
        tellings in prop::collection::vec((0..6usize, 2..5usize, any_account()), 20..40),
        untold in prop::collection::vec(any_account(), 10),
    ) {
        let house = House::new().robbing_once().does(1, "Ada", "rob", &["Bram"]);
        let story = gossip(house, tellings.iter().cloned());
        let mut scripts: Vec<_> = tellings.into_iter().map(|it| it.2).chain(untold).collect();
        scripts.push("first(e in events)".into());
        for actor in story.facts().cast() {
            let held: Vec<_> = scripts.iter().filter(|it| believes(&story, actor, account(&story, it))).collect();
            let list = format!("[{}]", held.iter().map(|it| &***it).collect::<Vec<_>>().join(", "));
            let clashes = format!("any(a in {list} where any(b in {list} where clash(a, b)))");
            prop_assert!(held.is_empty() || ask(&story, &clashes) == Shown::Value(false.into()), "{actor:?}: {list}");
        }
    }

    /// Dov is told the same in two houses. In one, Ada robbed Bram and stayed put, and in the other she did neither.
    #[test]
    fn the_players_page_and_menus_do_not_depend_on_what_she_did_not_perceive(
        told in prop::collection::vec((select(vec!["Cleo", "Eli", "Fay"]), any_account()), 1..8),
        picks in prop::collection::vec(0..20usize, 8),
    ) {
        let views = |house: House, robbery: &str| {
            let mut effects: Vec<_> = told.iter().map(|(by, it)| format!("tell({by}, Dov, {it})")).collect();
            effects.insert(effects.len() / 2, format!("tell(Bram, Dov, {robbery})"));
            let mut game = playing(house.robbing_once().at(20, &effects).offers_player(21, "Dov", "declare", "").0);
            let turns = picks.iter().map(|pick| {
                let view = game.view();
                game.act(Action::Pick(pick % view.menu.as_ref().map_or(1, |it| it.entries.len())));
                serde_json::to_value(view).unwrap()
            });
            turns.collect::<Vec<_>>()
        };
        let guilty = views(House::new().does(3, "Ada", "rob", &["Bram"]), "first(e in events)");
        let innocent = views(House::new().does(0, "Ada", "depart for", &["kitchen"]), "placed(claim(Ada, rob, Bram), terrace, 3)");
        prop_assert_eq!(guilty, innocent);
    }
}
