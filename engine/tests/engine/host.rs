//! The interface for games, through its JSON.

use greenroom_engine::host::Session;
use serde_json::Value;

use crate::prelude::*;

const INN: &str = include_str!("../../../tests/worlds/inn.ron");

struct Game(Session);

impl Game {
    fn of(world: &str, start: Value) -> Self {
        let mut game = Self(Session::default());
        assert_eq!(game.0.open(world.as_bytes()), r#"{"ok":{"title":"The Inn","errors":[]}}"#);
        game.ok(json!({"start": start}));
        game
    }

    /// The inn, with Ann being asked what to do of her own accord.
    fn at_her_menu() -> Self {
        let mut game = Self::of(INN, json!({"explain": true}));
        assert_eq!(game.ok(json!({"advance": "choice"}))["status"], "choice");
        game
    }

    fn call(&mut self, request: Value) -> Value {
        serde_json::from_str(&self.0.call(request.to_string().as_bytes())).unwrap()
    }

    fn ok(&mut self, request: Value) -> Value {
        let reply = self.call(request);
        reply.get("ok").unwrap_or_else(|| panic!("{reply}")).clone()
    }

    fn texts_until(&mut self, until: &str) -> Vec<Value> {
        let progress = self.ok(json!({"advance": until}));
        progress["events"].as_array().unwrap().iter().map(|it| it["text"].clone()).collect()
    }
}

fn shove(subject: &str, object: &str) -> Value {
    json!({"perform": {"subject": subject, "verb": "shove", "words": [object]}})
}

#[test]
fn the_cast_react_to_a_deed_and_the_player_keeps_her_turn() {
    let mut game = Game::at_her_menu();
    let menu = game.ok(json!("menu"));
    game.ok(json!({"watch": "Ben.Fearful_Angry"}));
    game.ok(shove("Ann", "Ben"));
    let progress = game.ok(json!({"advance": "event"}));
    let event = json!({
                "id": 0, "minute": 0, "time": "8:00 pm", "stage": "bar", "subject": "Ann",
                "verb": "shove", "words": ["Ben"], "is_line": false, "witnesses": ["Ben"],
                "text": "You shove Ben.", "tags": ["animation: shove"],
    });
    assert_eq!(progress["events"], json!([event]));
    let change = json!({"script": "Ben.Fearful_Angry", "before": 0.0, "after": 0.5});
    assert_eq!(progress["changes"], json!([change]));
    assert_eq!(game.texts_until("choice"), ["Ben glares at you."]);
    assert_eq!((game.ok(json!("menu")), game.ok(json!({"get": "now"}))), (menu, json!(0.0)));

    let why = game.ok(json!({"why": 1}));
    let reason = "Ben glared at Ann because Ann shoved Ben, which called for the Role “victim”.";
    assert_eq!(why["text"], reason);
    let glare = json!({"verb": "glare at", "words": ["Ann"], "inclination": 0.25, "is_chosen": true,
        "reads": {"Ben.Timid_Bold": 0.25}});
    assert_eq!((&why["cause"], &why["options"][0]), (&json!(0), &glare));
    assert_eq!(why["options"][1]["is_chosen"], false);
}

#[test]
fn a_deed_waits_while_the_player_is_asked_for_a_reply() {
    let mut game = Game::at_her_menu();
    game.ok(shove("Ben", "Ann"));
    game.ok(json!({"move": {"actor": "Cy", "stage": "bar"}}));
    assert_eq!(game.ok(json!({"get": "Cy.stage"})), "bar");
    assert_eq!(game.texts_until("choice"), ["Ben shoves you."]);
    game.ok(json!({"choose": {"verb": "glare at", "words": ["Ben"]}}));
    assert_eq!(game.texts_until("choice"), ["Cy comes in.", "You glare at Ben."]);
}

#[test]
fn what_the_player_misses_is_an_event_but_no_passage() {
    let mut game = Game::at_her_menu();
    game.ok(json!({"perform": {"subject": "Cy", "verb": "whistle"}}));
    let progress = game.ok(json!({"advance": "event"}));
    assert_eq!(progress["events"][0]["text"], "Cy whistles.");
    assert_eq!(progress["passages"], json!([]));
}

#[test]
fn values_are_set_and_read_and_change_the_menu() {
    let mut game = Game::at_her_menu();
    let values = [
        ("Ben.Timid_Bold", json!(-0.5)),
        ("Ben.spouse", json!("Cy")),
        ("Ben.spouse", json!(null)),
        ("Ben.drunk", json!(true)),
        ("coins", json!(12.0)),
    ];
    for (what, value) in values {
        game.ok(json!({"set": {"what": what, "value": value}}));
        assert_eq!(game.ok(json!({"get": what})), value);
    }
    game.ok(json!({"run": "tie(Ben.grudges, me)"}));
    assert_eq!(game.ok(json!({"get": "Ben.grudges"})), json!(["Ann"]));
    assert_eq!(game.ok(json!("menu"))["entries"][1]["text"], "Buy a round");
}

#[test]
fn with_no_player_it_goes_a_minute_at_a_time() {
    let mut game = Game::of(INN, json!({"player": "nobody"}));
    for minute in 1..5 {
        let progress = game.ok(json!({"advance": "minute"}));
        assert_eq!((&progress["minute"], &progress["status"]), (&json!(minute), &json!("running")));
        assert_eq!(progress["events"][0]["text"], "Ann whistles.");
    }
}

#[test]
fn mistakes_are_errors_and_change_nothing() {
    let mut game = Game::at_her_menu();
    let save = game.ok(json!("save"));
    let altered = save.as_str().unwrap().replace("\"plans_made\":0", "\"plans_made\":7");
    let mistakes = [
        shove("Benn", "Ann"),
        json!({"perform": {"subject": "Ben", "verb": "shove"}}),
        json!({"move": {"actor": "Ben", "stage": "yards"}}),
        json!({"move": {"actor": "Fate", "stage": "yard"}}),
        json!({"choose": {"verb": "wistle"}}),
        json!({"choose": {"verb": "shove", "words": ["Ben"]}}),
        json!({"pick": 99}),
        json!({"get": "Ben.Timid_Bald"}),
        json!({"get": "set(coins, 1)"}),
        json!({"get": "1 / coins"}),
        json!({"set": {"what": "coins", "value": "Ben"}}),
        json!({"why": 5}),
        json!({"restore": altered}),
        json!({"start": {"player": {"actor": "Zed"}}}),
        json!({"advance": "hour"}),
    ];
    let errors =
        mistakes.map(|request| format!("{}\n", game.call(request)["error"].as_str().unwrap()));
    expect![[r#"
        There is no Actor called “Benn”. Did you mean “Ben”?
        “shove” takes 1 word, and was given 0.
        There is no Stage called “yards”. Did you mean “yard”?
        Fate is on no Stage, and cannot move.
        There is no Verb called “wistle”. Did you mean “whistle”?
        That choice is not on offer.
        That choice is not on offer.
        Cannot run “Ben.Timid_Bald”: no Actor Trait “Timid_Bald”. Did you mean Timid_Bold?
        Cannot run “set(coins, 1)”: an effect has no value. Use `run`.
        Cannot run “1 / coins”: division by zero.
        Cannot run “set(coins, Ben)”: expected a number, found an Actor.
        There is no Event with the id 5.
        Cannot restore the save: it is damaged, or is not a player's save.
        There is no Actor called “Zed”.
        Cannot read the request: unknown variant `hour`, expected one of `event`, `minute`, `choice` at line 1 column 17.
    "#]].assert_eq(&errors.concat());
    assert_eq!(game.ok(json!("save")), save);

    game.ok(json!({"pick": 0}));
    assert!(game.call(json!({"pick": 0}))["error"].as_str().unwrap().contains("not being asked"));
    game.ok(json!({"run": "stop()"}));
    assert_eq!(game.ok(json!({"advance": "choice"}))["ending"], "stopped");
    assert_eq!(game.call(shove("Ann", "Ben"))["error"], "The story has come to its end.");
    assert_eq!(Session::default().call(b"\"menu\""), r#"{"error":"No world is open."}"#);
}

#[test]
fn a_prop_that_the_game_tells_her_of_is_named_in_her_menu_at_once() {
    let world = INN
        .replacen("stages:", r#"props: [Prop(name: "flute", carrier: "Cy")], stages:"#, 1)
        .replacen(
            r#"name: "whistle","#,
            r#"name: "whistle", menu_text: "Whistle for the flute","#,
            1,
        );
    let mut game = Game::of(&world, json!({}));
    game.ok(json!({"advance": "choice"}));
    assert_eq!(game.ok(json!("menu"))["entries"][0]["text"], "Whistle for something");
    game.ok(json!({"run": "set(knows(me, flute), true)"}));
    assert_eq!(game.ok(json!("menu"))["entries"][0]["text"], "Whistle for the flute");
}

#[test]
fn a_save_before_or_during_the_backstory_keeps_all_that_has_been_done() {
    let past = r#"timetable: [
        Appointment(who: "[Ben, Cy]", at: "18:00", day: 0, stage: "yard", verb: "whistle"),
        Appointment(who: "Ann", at: "19:00", day: 0, stage: "bar", verb: "shove", words: {"object": Is("Cy")}),
    ], stages:"#;
    let world = INN.replacen("stages:", past, 1);
    let [mut unbroken, mut restored] =
        [(); 2].map(|()| Game::of(&world, json!({"player": "nobody"})));
    let raise = json!({"run": "raise(coins, 4)"});
    let steps = std::iter::repeat_n(json!({"advance": "event"}), 5);
    for request in [raise].into_iter().chain(steps).chain([json!({"get": "coins"}), json!("save")])
    {
        let save = restored.ok(json!("save"));
        restored.ok(json!({"restore": save}));
        assert_eq!(restored.ok(request.clone()), unbroken.ok(request));
    }
}

fn any_request() -> impl Strategy<Value = Value> {
    select(vec![
        json!({"advance": "event"}),
        json!({"advance": "minute"}),
        json!({"advance": "choice"}),
        json!("menu"),
        json!({"pick": 0}),
        json!({"pick": 1}),
        shove("Ben", "Ann"),
        shove("Cy", "Ben"),
        json!({"move": {"actor": "Ann", "stage": "yard"}}),
        json!({"move": {"actor": "Ben", "stage": "Nowhere"}}),
        json!({"run": "raise(coins, 4)"}),
        json!({"run": "tie(Ben.spouse, Cy)"}),
        json!({"run": "intend(Ben, shove, Ann)"}),
        json!({"get": "coins + Ben.Fearful_Angry"}),
        json!({"get": "Ben.spouse"}),
    ])
}

proptest! {
    #![proptest_config(seeded(1, 24))]

    #[test]
    fn restoring_a_save_between_any_two_calls_changes_nothing(
        requests in proptest::collection::vec(any_request(), 20),
    ) {
        let (mut unbroken, mut restored) = (Game::of(INN, json!({})), Game::of(INN, json!({})));
        for request in requests {
            let save = restored.ok(json!("save"));
            restored.ok(json!({"start": {"seed": 99}}));
            restored.ok(json!({"restore": save}));
            let reply = restored.call(request.clone());
            prop_assert_eq!(unbroken.call(request), reply);
        }
    }
}

#[test]
fn a_wait_is_answered_by_a_passage() {
    let mut game = Game::at_her_menu();
    let menu = game.ok(json!("menu"));
    let wait = menu["entries"].as_array().unwrap().iter().position(|it| it["text"] == "Wait");
    game.ok(json!({"pick": wait.unwrap()}));
    let progress = game.ok(json!({"advance": "minute"}));
    assert_contains(progress["passages"][0]["text"].as_str().unwrap(), "Time passes.");
}
