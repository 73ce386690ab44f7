//! Explanations in plain words.

use greenroom_authoring::explanation::Goal;
use greenroom_authoring::rehearsal::{Bookmark, Snapshot};

use super::replaying::{accusation, accuse, played, role};
use crate::prelude::*;

/// The rehearsal just after all have reacted to Nora's accusing Tom.
fn accused(world: World) -> Snapshot {
    played(compile(world), accusation([accuse("Tom")]), Bookmark::Reacted(2))
}

fn text(Snapshot { explanation, story, .. }: &Snapshot) -> String {
    let mut text = String::new();
    explanation.print_before(story, &mut text).unwrap();
    explanation.print_after(story, &mut text).unwrap();
    text
}

#[test]
fn every_actor_is_accounted_for() {
    expect![[r#"
        Nora was idle
          ✓ speak up: she is the Protagonist, and she has not done accuse
            plans accuse Tom, the letter, at once, by the player's choice
          ✗ grudge: she is not Victor
        Nora chose it by the Habit speak up
        Consequence: Tom's Obscure_Respected 0 → −0.2
        Fate passes: no Role fits
        Edith saw it
          ✗ accused: she is not the object (Tom is)
          ✓ loyal friend: she is not the Subject (Nora is), and her view of Tom's False_Honest is 0.55, above 0.3
            her Fearful_Angry 0 → 0.4
            defend Tom: Inclination 0.5 (her Timid_Bold is 0.6 and her Fearful_Angry is 0.4)
            confide in Tom: Inclination −0.6 (her Timid_Bold is 0.6)
              object is Tom: 3 of 4 Acceptable; Desirable: Tom 0.55, Victor 0 and Kit 0
            threaten: no object is Acceptable
              not Nora: Nora's Timid_Bold is 0, not below −0.5
              not Tom: Tom's Timid_Bold is 0, not below −0.5
              not Victor: Victor's Timid_Bold is 0, not below −0.5
              not Kit: Kit's Timid_Bold is 0, not below −0.5
            plans defend Tom, at once, and hijacks the Event
        Victor has no turn: he is in the study
        Kit has no turn: Edith hijacked the Event
        Tom has no turn: Edith hijacked the Event
        Nora has no turn: Edith hijacked the Event
        Plan waiting: Edith defends Tom: ready, and to be done at once
    "#]].assert_eq(&text(&accused(world("accusation"))));
}

#[test]
fn travellers_and_waiting_plans_say_why() {
    let program = compile(world("accusation"));
    let at =
        |events| played(program.clone(), accusation([accuse("Tom")]), Bookmark::Reacted(events));
    let mut lines = Vec::new();
    for Snapshot { explanation, .. } in [at(4), at(5)] {
        lines.push(explanation.why.to_string());
        let waiting = explanation.waiting.iter();
        lines.extend(waiting.map(|plan| format!("{}: {}", plan.sentence, plan.why)));
    }
    expect![[r#"
        Victor left for his Target Stage
        Victor threatens Tom: preparing until minute 2
        Victor arrives at the parlour: on the way until minute 3
        Victor was on the way, since Event 4 (Victor departs for the parlour)
        Victor threatens Tom: needs “alone together”: Nora, Edith and Kit are there"#]]
    .assert_eq(&lines.join("\n"));
}

/// Puts each condition to Edith, with the given pronouns, as she reacts to Nora's accusing Tom.
fn reasons(pronouns: Pronouns, conditions: &[&str]) -> String {
    let explain = |condition: &&str| {
        let mut world = world("accusation");
        Arc::make_mut(&mut world.actors[2]).pronouns = pronouns.clone();
        Arc::make_mut(&mut world.verbs[0]).roles[0].assume_if = (*condition).into();
        let Snapshot { explanation, story, .. } = accused(world);
        let turn = explanation.turns().rfind(|turn| turn.actor == actor(&story, "Edith")).unwrap();
        format!("{condition}\n    {}\n", turn.roles[0].why)
    };
    conditions.iter().map(explain).collect()
}

#[test]
fn conditions_read_as_the_facts_that_decided_them() {
    let conditions = [
        "this.subject != me",
        "this.object == Victor",
        "me.stage == Victor.stage",
        "me.Timid_Bold >= 0.601",
        "0.2 < me.Timid_Bold or me == Tom",
        "me.Timid_Bold <= Tom.Timid_Bold",
        "not (me.conscious and knows(me, this.item))",
        "has_done(me, accuse) or this.item.owner != none",
        "me in [Tom, Victor]",
        "any(a in cast where a.Timid_Bold < -0.5)",
        "blend(me.Timid_Bold, Tom.Obscure_Respected, 0) > 0.5",
        "if now > 3 then true else chance(0)",
        "latest(e in events where e.verb == deny).subject == me",
    ];
    expect![[r#"
        this.subject != me
            accused: she is not the Subject (Nora is)
        this.object == Victor
            accused: the object is Tom, not Victor
        me.stage == Victor.stage
            accused: her Stage is parlour but Victor's Stage is study
        me.Timid_Bold >= 0.601
            accused: her Timid_Bold is 0.6, below 0.601
        0.2 < me.Timid_Bold or me == Tom
            accused: her Timid_Bold is 0.6, above 0.2
        me.Timid_Bold <= Tom.Timid_Bold
            accused: her Timid_Bold is 0.6, above Tom's Timid_Bold (0)
        not (me.conscious and knows(me, this.item))
            accused: she is conscious, and she knows of the letter
        has_done(me, accuse) or this.item.owner != none
            accused: she has not done accuse, and the letter's owner is none
        me in [Tom, Victor]
            accused: she is not among Tom and Victor
        any(a in cast where a.Timid_Bold < -0.5)
            accused: none of the cast fits `a.Timid_Bold < -0.5`; her Timid_Bold is 0.6, Kit's Timid_Bold is 0, Victor's Timid_Bold is 0, Tom's Timid_Bold is 0 and Nora's Timid_Bold is 0
        blend(me.Timid_Bold, Tom.Obscure_Respected, 0) > 0.5
            accused: `blend(me.Timid_Bold, Tom.Obscure_Respected, 0)` is 0.2, not above 0.5; her Timid_Bold is 0.6 and Tom's Obscure_Respected is −0.2
        if now > 3 then true else chance(0)
            accused: the present minute is 0, not above 3, and a chance of 0 did not come up
        latest(e in events where e.verb == deny).subject == me
            accused: `latest(e in events where e.verb == deny)` failed: no such Event
    "#]].assert_eq(&reasons(Pronouns::She, &conditions));
}

#[test]
fn each_actor_has_her_own_pronouns() {
    let conditions = ["me == this.object", "knows(me, Tom) and view(me, me).Timid_Bold < 1"];
    expect![[r#"
    me == this.object
        accused: they are not the object (Tom is)
    knows(me, Tom) and view(me, me).Timid_Bold < 1
        accused: they know of Tom, and their view of their own Timid_Bold is 0.6, below 1
"#]]
    .assert_eq(&reasons(Pronouns::They, &conditions));
    expect![[r#"
    me == this.object
        accused: he is not the object (Tom is)
    knows(me, Tom) and view(me, me).Timid_Bold < 1
        accused: he knows of Tom, and his view of his own Timid_Bold is 0.6, below 1
"#]]
    .assert_eq(&reasons(Pronouns::He, &conditions));
}

#[test]
fn why_not_names_the_step_that_ruled_it_out() {
    let Snapshot { explanation, story, .. } = accused(world("accusation"));
    let program = story.program();
    let option =
        |index: usize| Goal::Option(program.options_of(role(program, "loyal friend"))[index]);
    let verb = |name| Goal::Verb(verb_named(&story, name));
    let questions = [
        ("Victor", Goal::Role(role(program, "loyal friend"))),
        ("Edith", Goal::Role(role(program, "accused"))),
        ("Edith", Goal::Role(role(program, "gossip"))),
        ("Edith", option(0)),
        ("Edith", option(1)),
        ("Edith", option(2)),
        ("Tom", verb("deny")),
        ("Edith", verb("defend")),
        ("Edith", verb("begin")),
    ];
    let answers =
        questions.map(|(name, goal)| explanation.why_not(&story, actor(&story, name), goal));
    let answers: Vec<_> = answers.iter().flatten().map(ToString::to_string).collect();
    expect![[r#"
        He had no turn: he is in the study
        She did not assume accused: she is not the object (Tom is)
        She did not assume gossip: an earlier Role fitted, loyal friend: she is not the Subject (Nora is), and her view of Tom's False_Honest is 0.55, above 0.3
        She did choose defend Tom
        confide in Tom was outscored by 1.1 (−0.6 against 0.5): defend Tom won
        threaten was not valid: no object is Acceptable
        not Nora: Nora's Timid_Bold is 0, not below −0.5
        not Tom: Tom's Timid_Bold is 0, not below −0.5
        not Victor: Victor's Timid_Bold is 0, not below −0.5
        not Kit: Kit's Timid_Bold is 0, not below −0.5
        He had no turn: Edith hijacked the Event
        She has that Plan: ready, and to be done at once
        No Option anywhere plans begin"#]].assert_eq(&answers.join("\n"));
}

#[test]
fn the_player_is_told_why_an_option_is_not_in_her_menu() {
    let mut scenario = accusation([]);
    let words = ["Tom", "the letter"].map(String::from).into();
    scenario.set_up.event =
        Some(StagedEvent { subject: "Nora".into(), verb: "accuse".into(), words });
    scenario.set_up.play_as = Some("Edith".into());
    let Snapshot { explanation, story, .. } =
        played(compile(world("accusation")), scenario, Bookmark::End);
    let options = story.program().options_of(role(story.program(), "loyal friend"));
    let why_not = |index: usize| {
        explanation.why_not(&story, actor(&story, "Edith"), Goal::Option(options[index]))[0]
            .to_string()
    };
    assert_eq!(why_not(1), "It is on offer, and the player has yet to choose");
    assert_eq!(why_not(2), "threaten was not valid: no object is Acceptable");
}
