//! What the checker says of names that could mean two things, or that a view cannot hold.

use greenroom_authoring::recompile;

use crate::prelude::*;

fn theatre(text: &str) -> World {
    let world = format!(
        r#"World(
        settings: Settings(opening: "applaud"),
        traits: [Trait(name: "active"), Trait(name: "Motto", kind: Text), Trait(name: "Fame")],
        variables: [Variable(name: "Una", holds: Actor), Variable(name: "random")],
        functions: [Function(name: "max", body: "1")],
        actors: [Actor(name: "Una"), Actor(name: "Vi")],
        props: [Prop(name: "props"), Prop(name: "gift"), Prop(name: "mask")],
        verbs: [
            Verb(name: "applaud", sockets: [Prop("gift"), Stage("stage")], text: {text:?}),
            Verb(name: "recall", sockets: [Event("gift")]),
        ],
    )"#
    );
    ron(&world)
}

fn problems(program: &Program) -> Vec<String> {
    let in_scripts = program.problems().iter().filter(|it| it.span.is_some());
    in_scripts.map(|it| format!("{}. {}", it.message, it.hint.as_deref().unwrap_or(""))).collect()
}

#[test]
fn a_name_that_could_mean_two_things_is_a_warning() {
    for (text, other) in [
        ("{props}", "the Prop"),
        ("{random}", "the variable"),
        ("{gift}", "the Prop"),
        ("{Una}", "the variable"),
        ("{max(1, 2)}", "your function"),
        ("{if Vi.active: yes}", "the Trait"),
        ("{this.stage}", "the socket"),
        ("{this.cause.gift}", "the Event socket"),
        ("{first(mask in [`gift`] where mask.visible)}", "the Prop"),
    ] {
        let program = Program::new(theatre(text));
        let found = problems(&program);
        assert!(!program.has_errors(), "{text}: {found:?}");
        let says_it =
            |it: &str| it.to_lowercase().contains(&format!("could be {other}.").to_lowercase());
        assert!(matches!(&found[..], [only] if says_it(only)), "{text}: {found:?}");
    }
}

#[test]
fn backticks_or_the_type_that_is_wanted_settle_a_name() {
    for text in ["{`props`}", "{count(p in props)}", "{`max`()}", "{Vi.`active`}", "{Fate}"] {
        assert_eq!(problems(&Program::new(theatre(text))), [""; 0], "{text}");
    }
}

#[test]
fn a_new_thing_that_a_script_hides_is_noticed_after_the_edit() {
    let mut world = theatre("{cast}");
    let before = Program::new(world.clone());
    world.props.push(Arc::new(Prop { name: "cast".into(), ..Prop::default() }));
    assert_eq!(problems(&before).len(), 0);
    assert_eq!(problems(&recompile(&before, &Arc::new(world))).len(), 1);
}

#[test]
fn a_mistake_never_suggests_what_was_typed() {
    for (text, expected) in [
        ("{view(Vi, mask).owner}", "a view can hold only number Traits"),
        ("{confidence(Vi, Vi).Motto}", "a view can hold only number Traits"),
        ("{view(Vi, Vi).stag}", "A view can hold only number Traits"),
        ("{view(Vi, Vi).Fam}", "Did you mean Fame?"),
        ("{Vi.`target`}", "Leave them out"),
        ("{`now`}", "Leave them out"),
        (r#"{"Dear " + Vi}"#, "`.name`"),
    ] {
        let found = problems(&Program::new(theatre(text)));
        assert!(matches!(&found[..], [only] if only.contains(expected)), "{text}: {found:?}");
    }
}
