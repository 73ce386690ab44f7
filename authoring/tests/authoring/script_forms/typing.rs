//! Completion and help in the text mode.

use greenroom_authoring::script_forms::{complete, help_at};

use super::{QUARREL, place};
use crate::prelude::*;

/// The first few suggestions where a `|` marks the cursor.
fn suggestions(field: Field, script: &str) -> String {
    let (cursor, source) = (script.find('|').unwrap(), script.replace('|', ""));
    let Some(completion) = complete(&QUARREL, &QUARREL.scope(place(field)), &source, cursor) else {
        return format!("{script}: nothing\n");
    };
    let first: Vec<_> = completion.suggestions.iter().take(4).map(|it| &*it.text).collect();
    format!("{script}: for “{}”, {}\n", &source[completion.span.range()], first.join(", "))
}

#[test]
fn completion_knows_what_stands_before_the_dot_and_what_is_wanted() {
    let cases = [
        (Field::Desirable(0), "view(me, candidate).Fa|"),
        (Reply::inclination, "this.item.|"),
        (Reply::inclination, "me.bo|ld + 1"),
        (Field::Is(0), "this.|"),
        (Field::Is(0), "plan.ob|"),
        (Role::assume_if, "me.stage == |"),
        (Role::assume_if, "me.stage == `Tom|"),
        (Role::assume_if, "has_done(me, |)"),
        (Role::assume_if, "any(friend in cast where fr|)"),
        (Role::assume_if, "any(p in props where p.c|"),
        (Role::assume_if, "any(friend in cast) and frie|"),
        (Role::assume_if, "me.active a|"),
        (Role::assume_if, "// m|"),
        (Role::feels.at(0), "ra|"),
        (Role::feels.at(0), "low|(scandal, 1)"),
    ];
    expect![[r#"
        view(me, candidate).Fa|: for “Fa”, False_Honest, Fearful_Angry
        this.item.|: for “”, Cheap_Dear, name, stage, carrier
        me.bo|ld + 1: for “bold”, Timid_Bold
        this.|: for “”, object, subject, item, name
        plan.ob|: nothing
        me.stage == |: for “”, parlour, `Tom's study`, Nowhere, beyond()
        me.stage == `Tom|: for “`Tom”, Tom, `Tom's study`
        has_done(me, |): for “”, accuse, deny, `confide in`, begin
        any(friend in cast where fr|): for “fr”, friend, Fearful_Angry, fairly, first()
        any(p in props where p.c|: for “c”, Cheap_Dear, carrier
        any(friend in cast) and frie|: nothing
        me.active a|: for “a”, and
        // m|: nothing
        ra|: for “ra”, raise(), random, recalls()
        low|(scandal, 1): for “low”, lower
    "#]]
    .assert_eq(&cases.map(|(field, script)| suggestions(field, script)).concat());
}

#[test]
fn each_name_explains_itself() {
    let script = "any(a in cast where chance(me.Timid_Bold) and a == this.object)";
    let analysis = QUARREL.analyse(place(Role::assume_if), script);
    let help = |name: &str| {
        let help = help_at(&QUARREL, &analysis, script, script.find(name).unwrap()).unwrap();
        format!("{}. {}\n", help.title, help.text)
    };
    expect![[r#"
        any(item in list where condition). Whether anything in the list matches.
        chance(share): a condition. True by luck: `chance(0.25)` is true one time in four.
        me: an Actor. The Actor whose turn it is.
        Timid_Bold: Actor Trait. How readily she takes a risk.
        object: an Actor. The word in this socket.
    "#]]
    .assert_eq(&["any", "chance", "me.", "Timid", "object"].map(help).concat());
}
