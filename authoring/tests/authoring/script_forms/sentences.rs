//! Whole sentences typed into a menu, and the wording of its entries.

use greenroom_authoring::script_forms::Form;

use super::{QUARREL, menus, read};
use crate::prelude::*;

fn blank(field: Field) -> Form {
    match field == Role::feels.at(0) {
        true => Form::read(&QUARREL, ItemKind::Verb.at(1).field(field).in_role(0), ""),
        false => read(field, ""),
    }
}

fn labels(field: Field) -> Vec<String> {
    let form = blank(field);
    form.offers(menus(&form).last().unwrap()).map(|it| it.label).collect()
}

#[test]
fn a_typed_sentence_gives_its_script() {
    let (condition, effect) = (Role::assume_if, Role::feels.at(0));
    let cases = [
        (condition, "I am Edith", "me == Edith"),
        (condition, "i'm not edi", "me != Edith"),
        (condition, "the Subject is Tom", "this.subject == Tom"),
        (condition, "Tom has done accuse", "has_done(Tom, accuse)"),
        (condition, "the object hasn't done accuse", "not has_done(this.object, accuse)"),
        (condition, "accuse has happened", "happened(accuse)"),
        (condition, "Edith is here", "Edith.stage == me.stage"),
        (condition, "the letter is not here", "`the letter`.stage != me.stage"),
        (condition, "Nora is in Tom's study", "Nora.stage == `Tom's study`"),
        (condition, "Tom is with Edith", "Tom.stage == Edith.stage"),
        (condition, "Tom has the letter", "`the letter`.carrier == Tom"),
        (condition, "the letter's owner is Edith", "`the letter`.owner == Edith"),
        (condition, "Edith is not conscious", "not Edith.conscious"),
        (condition, "Tom notices me", "notices(Tom, me)"),
        (condition, "Tom's Timid_Bold is below -0.5", "Tom.Timid_Bold < -0.5"),
        (condition, "scandal is at least 3", "scandal >= 3"),
        (condition, "Edith's trust in Tom is above 0.4", "trust(Edith, Tom) > 0.4"),
        (condition, "by a chance of 0.75", "chance(0.75)"),
        (effect, "lower Edith's Timid_Bold by 0.3", "lower(Edith.Timid_Bold, 0.3)"),
        (effect, "Tom gives the letter to Edith", "give(Tom, `the letter`, Edith)"),
        (
            Reply::inclination,
            "my view of Edith's False_Honest",
            "0.5 * view(me, Edith).False_Honest",
        ),
    ];
    let wrong = cases.into_iter().filter_map(|(field, typed, script)| {
        let form = blank(field);
        let found = form.offers_for(menus(&form).last().unwrap(), typed);
        let got = found.first().map(|it| form.choose(it));
        (got.as_deref() != Some(script)).then_some((typed, got))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), []);
}

#[test]
fn a_clause_within_an_entry_is_good_english() {
    for (script, words) in [
        ("minutes_since(me, accuse) > 5", "the minutes since I last did accuse is above 5"),
        ("source(me, this) == Tom", "my source for this Event is Tom"),
        ("can(cancel(me.plans))", "it is possible to cancel my Plans"),
        ("can(take(me, this.item))", "it is possible that I take the item"),
    ] {
        assert_eq!(read(Role::assume_if, script).summary(), words);
    }
}

#[test]
fn common_conditions_come_first() {
    let labels = labels(Role::assume_if);
    assert!(labels[..8].iter().any(|it| it.starts_with("I have done")), "{labels:?}");
}

#[test]
fn no_entry_has_me_for_a_subject() {
    for label in [Role::assume_if, Role::feels.at(0), Reply::inclination].map(labels).concat() {
        let garbled = [
            "since me",
            "that me",
            "which me",
            "where me",
            "I is",
            "I has",
            "I believes",
            "whom me",
            " :",
        ];
        assert!(garbled.iter().all(|it| !label.contains(it)), "{label}");
    }
}
