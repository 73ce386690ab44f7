//! How scripts read as forms, and what the bars beside them show.

use greenroom_authoring::script_forms::{Coverage, Form};
use greenroom_engine::script::builtins;

use super::{QUARREL, menus, read, sketch};
use crate::prelude::*;

fn check(field: Field, scripts: &[&str], expected: Expect) {
    let sketches =
        scripts.iter().map(|script| format!("{script}\n{}", sketch(&read(field, script))));
    expected.assert_eq(&sketches.collect::<String>());
}

#[test]
fn conditions_read_as_sentences() {
    check(
        Role::assume_if,
        &[
            "",
            "me == this.object",
            "view(me, this.subject).False_Honest < 0.2",
            "me != this.subject and (not knows(me, this.item) or not this.object.conscious)",
            "not (`letter found` or has_done(me, deny))",
            "not me in [Tom, Nora] and this.item.carrier == none",
            "not any(e in events where e.verb == accuse and e.object == me)",
            "count(a in present(me.stage) where any(b in cast where trust(a, b) > 0)) >= 2",
            "latest(e in events where e.subject == me).object.Motto == \"Never\"",
        ],
        expect![[r#"

                always
            me == this.object
                [I] [am] [the object]
            view(me, this.subject).False_Honest < 0.2
                [my] [view of] [the Subject's] [False_Honest] [is below] 0.2
            me != this.subject and (not knows(me, this.item) or not this.object.conscious)
                [all of] these:
                    [I] [am not] [the Subject]
                    [any of] these:
                        [I] [do not know of] [the item]
                        [the object] [is not conscious]
            not (`letter found` or has_done(me, deny))
                [none of] these:
                    [letter found is true]
                    [I] [have done] [deny]
            not me in [Tom, Nora] and this.item.carrier == none
                [all of] these:
                    [I] [am not among] [these:] [Tom] , [Nora] [and…]
                    [the item's] [carrier] [is] [nobody]
            not any(e in events where e.verb == accuse and e.object == me)
                [there is no Event] in [the history]
                    where [all of] these:
                        [that Event's] [Verb] [is] [accuse]
                        [that Event's] [object] [is] [me]
            count(a in present(me.stage) where any(b in cast where trust(a, b) > 0)) >= 2
                [the number of Actors] among [those present] on [my] [Stage] [is at least] 2
                    where [there is an Actor] among [the cast]
                        where [that Actor's] [trust in] [that other Actor] [is above] 0
            latest(e in events where e.subject == me).object.Motto == "Never"
                the [Motto] of the [object] of [the latest Event] in [the history] [is] "Never"
                    where [that Event's] [Subject] [is] [me]
        "#]],
    );
}

#[test]
fn numbers_read_as_a_base_and_weighted_factors() {
    check(
        Reply::inclination,
        &[
            "",
            "-me.Timid_Bold",
            "0.2 + 0.5 * me.Timid_Bold - view(me, plan.object).False_Honest * 0.3",
            "0.1 - (if me == Tom and chance(0.5) then 0.4 else 0) + would_be(scandal)",
            "if scandal > 2 then 0.9 else if me == Tom then me.Timid_Bold else -1",
            "blend(me.Timid_Bold, me.Fearful_Angry, 0)",
            "blend(plus(me.Timid_Bold, 0.2), minus(times(random, 0.1), abs(scandal)), 0.5)",
        ],
        expect![[r#"

                0
            -me.Timid_Bold
                0 to start with
                -1 × [my] [Timid_Bold]
            0.2 + 0.5 * me.Timid_Bold - view(me, plan.object).False_Honest * 0.3
                0.2 to start with
                0.5 × [my] [Timid_Bold]
                -0.3 × [my] [view of] [the Plan's object's] [False_Honest]
            0.1 - (if me == Tom and chance(0.5) then 0.4 else 0) + would_be(scandal)
                0.1 to start with
                -0.4 if [all of] these:
                    [I] [am] [Tom]
                    [by a chance of] 0.5
                1 × [after the Plan,] [scandal]
            if scandal > 2 then 0.9 else if me == Tom then me.Timid_Bold else -1
                if [scandal] [is above] 2
                then 0.9
                otherwise if [I] [am] [Tom]
                then [my] [Timid_Bold]
                otherwise -1
            blend(me.Timid_Bold, me.Fearful_Angry, 0)
                0 to start with
                1 × [a blend of] [my] [Timid_Bold] and [my] [Fearful_Angry] weighted 0
            blend(plus(me.Timid_Bold, 0.2), minus(times(random, 0.1), abs(scandal)), 0.5)
                0 to start with
                1 × [a blend of]
                    from: [the bounded sum of] [my] [Timid_Bold] and 0.2
                    to: [the bounded difference of] ( [the bounded product of] [a random number] and 0.1 ) less [the size of] [scandal]
                    weight: 0.5
        "#]],
    );
}

#[test]
fn effects_and_words_read_as_rows() {
    check(
        Role::feels.at(0),
        &[
            "lower(view(me, this.subject).False_Honest, 0.2)",
            "if me.Timid_Bold > 0 then [set(me.target, `Tom's study`), tell(me, Edith, this)]",
            "each(a in cast where a != me do raise(a.Fearful_Angry, 0.1 * me.Timid_Bold))",
        ],
        expect![[r#"
            lower(view(me, this.subject).False_Honest, 0.2)
                [lower] [my] [view of] [the Subject's] [False_Honest] by 0.2
            if me.Timid_Bold > 0 then [set(me.target, `Tom's study`), tell(me, Edith, this)]
                if [my] [Timid_Bold] [is above] 0
                then do all of these:
                    [set] [my] [Target Stage] to [Tom's study]
                    [I] [tell] [Edith] of [this Event]
            each(a in cast where a != me do raise(a.Fearful_Angry, 0.1 * me.Timid_Bold))
                [for each Actor] among [the cast]
                    where [that Actor] [is not] [me]
                    [raise] [that Actor's] [Fearful_Angry] by 0.1 [times] [my] [Timid_Bold]
        "#]],
    );
    check(
        Field::Is(0),
        &["", "best(a in cast by trust(me, a))"],
        expect![[r#"

                [choose an Actor…]
            best(a in cast by trust(me, a))
                [the best Actor] among [the cast] [where…]
                    judged by [my] [trust in] [that Actor]
        "#]],
    );
}

#[test]
fn comments_are_notes_and_what_cannot_be_shown_stays_text() {
    check(
        Role::assume_if,
        &[
            "// who cares\nme != Tom // not him\n// the bold\nand me.Timid_Bold > 0",
            "me.Timid_Bald > 0 and wibble(1, 2)",
            "me == ",
        ],
        expect![[r#"
            // who cares
            me != Tom // not him
            // the bold
            and me.Timid_Bold > 0
                [all of] these: (who cares)
                    [I] [am not] [Tom] (not him)
                    [my] [Timid_Bold] [is above] 0 (the bold)
            me.Timid_Bald > 0 and wibble(1, 2)
                [all of] these:
                    [my] [Timid_Bald!] [is above] 0
                    <wibble(1, 2)>
            me == 
                <me == >
        "#]],
    );
}

#[test]
fn a_script_too_deep_or_too_long_to_read_as_rows_stays_text() {
    let nested = |depth| "me.active and (false or (".repeat(depth) + "true" + &"))".repeat(depth);
    let listed = |count| format!("me in [{}]", "Tom, ".repeat(count));
    let forms =
        [nested(3), nested(4), listed(100), listed(5000)].map(|it| read(Role::assume_if, &it));
    assert_eq!(forms.map(|form| form.is_whole()), [true, false, true, false]);
}

#[test]
fn a_summary_is_one_sentence() {
    let form = read(
        Role::assume_if,
        "me != this.subject and (me == Tom or any(a in cast where a.active and a != me))",
    );
    expect!["I am not the Subject and (I am Tom or there is an Actor among the cast where that Actor is active and that Actor is not me)"].assert_eq(&form.summary());
}

#[test]
fn coverage_counts_the_scripts_with_no_part_left_as_text() {
    let mut world = world("script-forms");
    Arc::make_mut(&mut world.verbs[1]).abort_if = "me == Tom and wibble()".into();
    let (before, after) = (Coverage::of(&QUARREL), Coverage::of(&compile(world)));
    assert_eq!((before.scripts, before.whole), (14, 14));
    assert_eq!((after.scripts, after.whole), (15, 14));
}

#[test]
fn every_built_in_can_be_reached_through_a_menu() {
    let mut written = String::new();
    for (field, script) in [
        (Reply::inclination, "0.5 * me.Timid_Bold"),
        (
            Role::assume_if,
            "me.Motto == \"\" and this.cause == this and me in cast and me.stage in stages",
        ),
        (
            Role::assume_if,
            "this.item in props and accuse in verbs and Timid_Bold in moods and very in quantifiers",
        ),
        (Role::assume_if, "this in events"),
        (Role::feels.at(0), ""),
    ] {
        let form = read(field, script);
        written.extend(
            menus(&form).flat_map(|menu| form.offers(menu)).map(|it| form.choose(&it) + " "),
        );
    }
    // These are offered only in a world that has Ties.
    let feeling = ItemKind::Verb.at(0).field(Role::feels.at(0)).in_role(0);
    let form = Form::read(&compile(world("crossing")), feeling, "");
    written.extend(menus(&form).flat_map(|it| form.offers(it)).map(|it| form.choose(&it) + " "));
    let words: std::collections::HashSet<_> =
        written.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let missing: Vec<_> =
        builtins().map(|it| it.name).filter(|name| !words.contains(name)).collect();
    assert_eq!(missing, [""; 0]);
}

#[test]
fn each_actor_is_previewed_in_the_part_that_a_role_asks_for() {
    let story = Story::for_role_previews(QUARREL.clone());
    let mut report = String::new();
    for &role in QUARREL.roles_of(VerbId::new(1)) {
        for actor in story.players_of(role) {
            let preview = story.preview_role(role, actor);
            let choice =
                preview.options.iter().find(|it| Some(it.option) == preview.chosen).map(|it| {
                    let verb = QUARREL.verb_of(it.option).unwrap();
                    format!(
                        ": {} {}, {:.2?}",
                        QUARREL.name(verb),
                        QUARREL.name(it.words[0]),
                        it.weighed
                    )
                });
            assert!(preview.fits);
            report += &format!(
                "{} as {}, when {}{}\n",
                QUARREL.name(actor),
                QUARREL.role_name(role),
                preview.premise.as_ref().unwrap(),
                choice.unwrap_or_default(),
            );
        }
    }
    expect![[r#"
        Nora as accused, when Tom accuses Nora of taking the letter: deny Tom, Inclination(0.40)
        Tom as accused, when Nora accuses Tom of taking the letter: confide in Nora, Inclination(0.80)
        Edith as accused, when Nora accuses Edith of taking the letter: deny Nora, Inclination(0.20)
        Nora as friend, when Tom accuses Edith of taking the letter
        Tom as friend, when Nora accuses Edith of taking the letter
        Edith as friend, when Nora accuses Tom of taking the letter
    "#]]
    .assert_eq(&report);
}
