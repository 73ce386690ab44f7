//! Whole sentences typed into a menu, and the wording of its entries.

use greenroom_authoring::script_forms::Form;

use super::{QUARREL, menus, read};
use crate::prelude::*;

fn place_of(field: Field) -> FieldPath {
    match field == Role::feels.at(0) {
        true => ItemKind::Verb.at(1).field(field).in_role(0),
        false => super::place(field),
    }
}

fn blank(field: Field) -> Form {
    Form::read(&QUARREL, place_of(field), "")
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
        (condition, "Edith", "Edith == me"),
        (
            condition,
            "the letter's owner's Timid_Bold is above my timid bold",
            "`the letter`.owner.Timid_Bold > me.Timid_Bold",
        ),
        (
            condition,
            "I am Tom and Edith does not notice me",
            "me == Tom and not notices(Edith, me)",
        ),
        (condition, "the item's carrier is not nobody", "this.item.carrier != none"),
        (condition, "it is after 6 pm", r#"now >= time("18:00")"#),
        (condition, "Tom.conscious or scandal > 2", "Tom.conscious or scandal > 2"),
        (condition, "Edith believes that Tom denied me", "believes(Edith, claim(Tom, deny, me))"),
        (
            condition,
            "I have heard that Tom didn't deny Edith",
            "knows_of(me, denial(claim(Tom, deny, Edith)))",
        ),
        (condition, "it is 5 am", r#"now >= time("05:00")"#),
        (condition, "Tom denied Edith", "claim(Tom, deny, Edith).is_true"),
        (condition, "Tom accused Edith", "claim(Tom, accuse, Edith, none).is_true"),
        (condition, "someone has the letter", "any(a in cast where `the letter`.carrier == a)"),
        (condition, "no one notices me", "not any(a in cast where notices(a, me))"),
        (effect, "everyone goes to the parlour", "each(a in cast do set(a.target, parlour))"),
        (effect, "Tom is no longer conscious", "set(Tom.conscious, false)"),
        (effect, "Tom tells Edith that he denied me", "tell(Tom, Edith, claim(Tom, deny, me))"),
        (effect, "the object dies", "set(this.object.active, false)"),
        (effect, "object not active", "set(this.object.active, false)"),
        (effect, "make Tom unconscious", "set(Tom.conscious, false)"),
        (effect, "the letter's owner becomes the object", "set(`the letter`.owner, this.object)"),
        (effect, "letter found is true", "set(`letter found`, true)"),
        (effect, "move Nora to Tom's study", "set(Nora.stage, `Tom's study`)"),
        (
            effect,
            "[raise(scandal, 1), set(Tom.conscious, false)]",
            "[raise(scandal, 1), set(Tom.conscious, false)]",
        ),
        (effect, "tell Edith", "tell(me, Edith, this)"),
        (
            effect,
            "if Tom is here then add 1 to scandal",
            "if Tom.stage == me.stage then raise(scandal, 1)",
        ),
        (
            effect,
            "set the letter's owner to a random Actor",
            "set(`the letter`.owner, best(a in cast by random))",
        ),
        (Reply::inclination, "if I am Tom then 0.6 otherwise -1", "if me == Tom then 0.6 else -1"),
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
fn nothing_is_offered_that_would_be_a_mistake() {
    for (field, typed) in [
        (Role::assume_if, "raise scandal by 1"),
        (Role::assume_if, "me == Nobody_at_all"),
        (Role::feels.at(0), "Tom's trust in Edith is 1"),
    ] {
        let form = blank(field);
        let found = form.offers_for(menus(&form).last().unwrap(), typed);
        assert_eq!(Vec::from_iter(found.iter().map(|it| &it.label)), [""; 0], "{typed}");
    }
}

#[test]
fn an_entry_shows_its_script_as_it_must_be_typed() {
    let form = blank(Role::assume_if);
    let found = form.offers_for(menus(&form).last().unwrap(), "Tom has the letter");
    assert_eq!(found[0].help, "As text: `the letter`.carrier == Tom");
}

#[test]
fn a_number_outside_an_inclination_is_not_weighted() {
    let form = Form::read(&QUARREL, ItemKind::Variable.at(0).field(Variable::initial), "");
    let found = form.offers_for(menus(&form).last().unwrap(), "11:40 pm last night");
    assert_eq!(form.choose(&found[0]), r#"time("23:40", -1)"#);
}

proptest! {
    #![proptest_config(seeded(1, 60))]

    #[test]
    fn any_words_give_only_sound_scripts(
        field in select(vec![Role::assume_if, Role::feels.at(0), Reply::inclination]),
        words in prop::collection::vec(select(&[
            "I", "Tom", "Tom's", "the letter", "is", "not", "and", "if", "then", "set", "to", "has",
            "nobody", "0.5", "6 pm", "owner", "tell", "denied", "scandal", "(", "“", "é", "ra",
        ][..]), 1..7),
    ) {
        let form = blank(field);
        for entry in form.offers_for(menus(&form).last().unwrap(), &words.join(" ")) {
            let script = form.choose(&entry);
            let mistakes = form.program().analyse_in(&form.program().scope(place_of(field)), &script);
            prop_assert!(mistakes.diagnostics.is_empty(), "{script}");
        }
    }
}

#[test]
fn a_clause_within_an_entry_is_good_english() {
    for (script, words) in [
        ("minutes_since(me, accuse) > 5", "the minutes since I last did accuse is above 5"),
        ("source(me, this) == Tom", "my source for this Event is Tom"),
        ("best(a in cast by random) == me", "a random Actor among the cast is me"),
        ("can(cancel(me.plans))", "it is possible to cancel my Plans"),
        ("can(take(me, this.item))", "it is possible that I take the item"),
    ] {
        assert_eq!(read(Role::assume_if, script).summary(), words);
    }
}

#[test]
fn a_variable_is_set_by_its_name() {
    let form = Form::read(&QUARREL, place_of(Role::feels.at(0)), "set(`letter found`, true)");
    assert_eq!(form.summary(), "set letter found to true");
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
