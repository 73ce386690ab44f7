//! Any text as a script: printed, shown as a form, completed, and run in fields of each type.

#![no_main]

use std::sync::Arc;

use greenroom_engine::faces::{Form, complete};
use greenroom_engine::syntax::parse;
use greenroom_engine::world::{Field, ItemKind};

libfuzzer_sys::fuzz_target!(|source: &str| {
    if let (tree, None) = parse(source) {
        assert_eq!(parse(&tree.to_string()), (tree, None));
    }
    let mut world = greenroom_fuzz::host();
    let accuse = Arc::make_mut(&mut world.verbs[0]);
    accuse.consequences.push(source.into());
    let friend = &mut accuse.roles[1];
    friend.assume_if.clear();
    friend.feels[0] = source.into();
    friend.options[0].inclination = source.into();
    accuse.roles[0].options[0].only_if = source.into();
    let program = greenroom_fuzz::play(world);

    let role = |index| ItemKind::Verb.at(0).field(Field::Feels(0)).in_role(index);
    let option = |index, field| role(index).in_option(0).with(field);
    for place in [role(1), option(1, Field::Inclination), option(0, Field::OnlyIf)] {
        Form::read(&program, place, source).summary();
    }
    complete(&program, &program.scope(role(1)), source, source.len());
});
