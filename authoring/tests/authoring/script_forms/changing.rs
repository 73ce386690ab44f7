//! Changing a script through its form.

use greenroom_authoring::script_forms::{Form, FormPiece, Number};
use greenroom_engine::story::Bindings;
use greenroom_engine::syntax::{TokenKind, tokens};
use proptest::sample::Index;

use super::{QUARREL, menus, place, read};
use crate::prelude::*;

#[track_caller]
fn choose(field: Field, script: &str, menu: &str, entry: &str) -> String {
    let form = read(field, script);
    let offers: Vec<_> =
        form.offers(menus(&form).find(|it| it.label == menu).expect("no such menu")).collect();
    let labels: Vec<_> = offers.iter().map(|offer| &offer.label).collect();
    let offer = offers.iter().find(|offer| offer.label == entry);
    form.choose(offer.unwrap_or_else(|| panic!("{entry:?} is not among {labels:#?}")))
}

fn numbers(form: &Form) -> Vec<&Number> {
    let pieces = form.lines.iter().flat_map(|line| &line.pieces);
    pieces
        .filter_map(|it| if let FormPiece::Number(number) = it { Some(number) } else { None })
        .collect()
}

fn comments(script: &str) -> Vec<&str> {
    let comments = tokens(script).filter(|token| token.kind == TokenKind::Comment);
    let mut texts: Vec<_> = comments.map(|token| script[token.span.range()][2..].trim()).collect();
    texts.sort_unstable();
    texts
}

#[test]
fn a_choice_rewrites_its_own_part_and_no_more() {
    let (condition, number, effect) = (Role::assume_if, Reply::inclination, Role::feels.at(0));
    for (field, script, menu, entry, expected) in [
        (condition, "", "condition", "I am the object", "me == this.object"),
        (condition, "// later", "condition", "I am the object", "// later\nme == this.object"),
        (
            condition,
            "me==Tom  or\n  me==Nora",
            "Tom",
            "the Subject",
            "me==this.subject  or\n  me==Nora",
        ),
        (
            condition,
            "me == Tom or // or\nme == Nora",
            "any of",
            "none of",
            "not (me == Tom or // or\nme == Nora)",
        ),
        (condition, "me == Tom", "am", "am not among", "not me in [Tom]"),
        (condition, "me.active", "am active", "am not active", "not me.active"),
        (
            condition,
            "me == Tom",
            "condition",
            "my Timid_Bold is above 0",
            "me == Tom and me.Timid_Bold > 0",
        ),
        (condition, "Tom.Timid_Bald > 0", "Timid_Bald", "Tom's Timid_Bold", "Tom.Timid_Bold > 0"),
        (
            condition,
            "any(a in cast)",
            "where…",
            "that Actor is not me",
            "any(a in cast where a != me)",
        ),
        (number, "", "factor", "my Timid_Bold", "0.5 * me.Timid_Bold"),
        (
            number,
            "0.2",
            "factor",
            "more or less if…",
            "0.2 + (if me == this.object then 0.3 else 0)",
        ),
        (number, "0.5 * scandal", "scandal", "this plus another number", "0.5 * (scandal + 1)"),
        (
            number,
            "view(me, Tom).Timid_Bold",
            "Timid_Bold",
            "False_Honest",
            "view(me, Tom).False_Honest",
        ),
        (
            effect,
            "raise(Tom.Timid_Bold, 0.7)",
            "raise",
            "lower Tom's Timid_Bold by 0.7",
            "lower(Tom.Timid_Bold, 0.7)",
        ),
        (effect, "stop()", "stop the story", "only if…", "if me == this.object then stop()"),
        (Field::Among(0), "[Tom]", "and…", "Edith", "[Tom, Edith]"),
    ] {
        assert_eq!(choose(field, script, menu, entry), expected);
    }
}

#[test]
fn what_owns_a_member_cannot_be_made_nothing() {
    for (script, owner) in
        [("me.active", "I"), ("first(a in cast).Timid_Bold > 0", "the first Actor")]
    {
        let form = read(Role::assume_if, script);
        let offers = form.offers(menus(&form).find(|menu| menu.label == owner).unwrap());
        let scripts: Vec<_> = offers.map(|offer| form.choose(&offer)).collect();
        assert!(scripts.iter().any(|it| it.starts_with("Tom.")));
        assert!(!scripts.iter().any(|it| it.starts_with("none.") || it.starts_with("fail().")));
    }
}

#[test]
fn a_weight_passes_through_zero_and_one() {
    let mut script = "me.Timid_Bold  + 0.5 * scandal // gossip".to_owned();
    let mut steps = String::new();
    for (number, value) in [(2, -0.25), (2, 0.0), (2, 1.0), (1, -1.0), (0, 0.3), (1, 0.5)] {
        let form = read(Reply::inclination, &script);
        script = form.set_number(numbers(&form)[number], value);
        steps += &format!("{script}\n");
    }
    expect![[r#"
        me.Timid_Bold  - 0.25 * scandal // gossip
        me.Timid_Bold  + 0 * scandal // gossip
        me.Timid_Bold  + scandal // gossip
        -me.Timid_Bold  + scandal // gossip
        0.3 - me.Timid_Bold  + scandal // gossip
        0.3 + 0.5 * me.Timid_Bold  + scandal // gossip
    "#]]
    .assert_eq(&steps);
}

#[test]
fn removing_a_row_takes_its_own_notes_and_leaves_the_others() {
    let script = "me != Tom // one\n// two\nand me != Nora\nand me.active // three";
    let removed: Vec<_> =
        (1..4).map(|line| read(Role::assume_if, script).remove(line).unwrap()).collect();
    expect![[r#"
        [
            "// two\nme != Nora\nand me.active // three",
            "me != Tom // one\nand me.active // three",
            "me != Tom // one\n// two\nand me != Nora",
        ]
    "#]]
    .assert_debug_eq(&removed);
}

#[test]
fn text_typed_inside_a_form_stays_in_its_place() {
    let form = read(Role::assume_if, "wibble() and me.active");
    let FormPiece::Script(span) = form.lines[1].pieces[0] else { panic!("{:?}", form.lines[1]) };
    assert_eq!(form.set_script(span, "true or false"), "(true or false) and me.active");
    assert_eq!(form.set_script(span, "true // so"), "true // so\n and me.active");
}

/// One thing that an author does, with the choices that it takes left to chance.
#[derive(Clone, Debug)]
enum Act {
    Choose(Index, Index),
    Drag(Index, f32),
    Remove(Index),
    /// Goes to the text mode, and types a comment after a token.
    Comment(Index),
}

fn act() -> impl Strategy<Value = Act> {
    let value = select(&[-1.0, -0.3, 0.0, 0.45, 1.0][..]);
    prop_oneof![
        6 => any::<(Index, Index)>().prop_map(|(menu, offer)| Act::Choose(menu, offer)),
        2 => (any::<Index>(), value).prop_map(|(number, value)| Act::Drag(number, value)),
        1 => any::<Index>().prop_map(Act::Remove),
        3 => any::<Index>().prop_map(Act::Comment),
    ]
}

fn start() -> impl Strategy<Value = (Field, &'static str)> {
    select(vec![
        (Role::assume_if, ""),
        (Role::assume_if, "me != Tom and (me.active or not me in [Nora, Edith]) and scandal < 1"),
        (Field::Acceptable(0), "not any(e in events where e.subject == candidate and me.active)"),
        (Reply::inclination, "-me.Timid_Bold - 0.2 + (if me == Tom then 0.3 else 0)"),
        (Field::Desirable(0), "if chance(0.5) then blend(plus(abs(scandal), 0.1), 0, 0) else 0.2"),
        (Role::feels.at(0), "if me.active then [raise(scandal, 1), stop()] else stop()"),
        (Verb::consequences.at(0), ""),
        (Field::Is(0), "best(a in cast where a != me by a.Timid_Bold)"),
    ])
}

proptest! {
    #![proptest_config(seeded(1, 150))]

    #[test]
    fn going_between_the_modes_loses_no_comment_and_makes_no_mistake(
        (field, script) in start(),
        acts in prop::collection::vec(act(), 1..12),
    ) {
        let mut script = script.to_owned();
        for (count, act) in acts.into_iter().enumerate() {
            let form = read(field, &script);
            let mut expected: Vec<String> = comments(&script).into_iter().map(Into::into).collect();
            let changed = match act {
                Act::Choose(menu, offer) => {
                    let menus: Vec<_> = menus(&form).collect();
                    let offers: Vec<_> = form.offers(menu.get::<&_>(&menus)).collect();
                    (!offers.is_empty()).then(|| form.choose(offer.get(&offers)))
                }
                Act::Drag(number, value) => {
                    let numbers = numbers(&form);
                    (!numbers.is_empty()).then(|| form.set_number(number.get::<&_>(&numbers), value))
                }
                Act::Remove(line) => {
                    let at = line.index(form.lines.len());
                    let below = form.lines[at + 1..].iter().take_while(|it| it.depth > form.lines[at].depth);
                    let own: Vec<_> = below.chain([&form.lines[at]]).flat_map(|it| &it.notes).collect();
                    for note in own {
                        expected.remove(expected.iter().position(|text| *text == note.text).unwrap());
                    }
                    form.remove(at)
                }
                Act::Comment(token) => {
                    let ends: Vec<_> = tokens(&script).map(|it| it.span.end as usize).chain([0]).collect();
                    let (before, after) = script.split_at(*token.get(&ends));
                    expected.push(format!("note {count}"));
                    let gap = if count % 2 == 0 && !before.contains("//") { " " } else { "\n" };
                    Some(format!("{before}{gap}// note {count}\n{after}"))
                }
            };
            let Some(changed) = changed else { continue };
            let form = read(field, &changed);
            prop_assert_eq!(&form.analysis.diagnostics, &[], "{} became {}", script, changed);
            let mut kept = comments(&changed);
            kept.dedup();
            expected.sort();
            expected.dedup();
            prop_assert_eq!(kept, expected, "{} became {}", script, changed);
            if form.is_whole() {
                let notes = form.lines.iter().flat_map(|line| &line.notes);
                prop_assert_eq!(notes.count(), comments(&changed).len());
            }
            script = changed;
        }
    }

    /// What the sliders show is what the script computes, however its sum was written.
    #[test]
    fn a_sum_is_worth_its_base_and_weights(
        terms in prop::collection::vec((any::<bool>(), select(&["0.3", "-0.2", "x", "-x", "0.5 * x", "x * -0.5", "(0.25 * x)", "(if true then 0.4 else 0)"][..])), 1..5),
        drags in prop::collection::vec((any::<Index>(), select(&[-1.0, -0.3, 0.0, 0.45, 1.0][..])), 0..5),
    ) {
        let joined = terms.iter().map(|(minus, term)| format!(" {} {term}", if *minus { '-' } else { '+' }));
        let mut script = joined.collect::<String>()[3..].replace('x', "Nora.Timid_Bold");
        let mut weights: Vec<f32> = numbers(&read(Reply::inclination, &script)).iter().map(|it| it.value).collect();
        prop_assume!(!script.starts_with("(if") || terms.len() > 1);
        for (number, value) in drags {
            let (form, at) = (read(Reply::inclination, &script), number.index(weights.len()));
            script = form.set_number(numbers(&form)[at], value);
            weights[at] = value;
        }
        let form = read(Reply::inclination, &script);
        prop_assert_eq!(numbers(&form).iter().map(|it| it.value).collect::<Vec<_>>(), &weights[..], "{}", script);
        let factors = form.lines.iter().map(|line| if form.words(line).contains("Nora") { 0.6 } else { 1.0 });
        let shown: f32 = weights.iter().zip(factors).map(|(weight, factor)| weight * factor).sum();
        let story = Story::new(QUARREL.clone(), Luck::Seed(0), Detail::Bare);
        let run = story.evaluate(&QUARREL.scope(place(Reply::inclination)), &script, &Bindings::default());
        let Some(Shown::Value(Value::Number(worth))) = run.map(|it| it.result) else { panic!("{script}") };
        prop_assert!((worth - shown).abs() < 1e-5, "{script} is {worth}, and shows as {shown}");
    }

    #[test]
    fn any_text_has_a_form_that_shows_all_its_comments(expr in crate::expressions::expr(), cut in any::<Index>()) {
        let whole = expr.to_string();
        for script in [&whole, &whole[..whole.floor_char_boundary(cut.index(whole.len()))]] {
            for field in [Role::assume_if, Reply::inclination, Role::feels.at(0), Field::Is(0)] {
                let form = read(field, script);
                let shown = super::sketch(&form);
                prop_assert!(comments(script).iter().all(|comment| shown.contains(comment)), "{shown}");
                for line in 0..form.lines.len() {
                    form.remove(line);
                }
            }
            greenroom_authoring::script_forms::complete(&QUARREL, &QUARREL.scope(place(Reply::inclination)), &whole, script.len());
        }
    }
}

#[test]
fn removing_an_inner_otherwise_does_not_hand_it_the_outer_one() {
    let script =
        "if me.active then if me == Tom then stop() else raise(scandal, 1) else lower(scandal, 1)";
    let form = read(Role::feels.at(0), script);
    let inner = form.lines.iter().position(|it| form.words(it).starts_with("otherwise raise"));
    assert_eq!(
        form.remove(inner.unwrap()).unwrap(),
        "if me.active then (if me == Tom then stop()) else lower(scandal, 1)"
    );
}
