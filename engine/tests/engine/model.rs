//! What follows from the declarations of the model.

use std::fmt::Write;

use expect_test::expect_file;
use greenroom_engine::file::LineIndex;

use crate::prelude::*;

const WORLD: &str = include_str!("../../../tests/fixtures/format-1/world.ron");

fn fields() -> impl Iterator<Item = (&'static str, FieldDoc)> {
    let structs = StructDoc::all().into_iter();
    structs.flat_map(|it| it.fields.into_iter().map(move |field| (it.name, field)))
}

#[test]
fn released_fields_keep_their_names_and_defaults() {
    let line =
        |(owner, it): (_, FieldDoc)| format!("{owner}.{} = {}", it.field.info().name, it.default);
    let declared: Vec<_> = fields().map(line).collect();
    let released = include_str!("../../../tests/fixtures/format-1/fields.txt");
    // The version is that of the world in format 1, whatever its own.
    for line in released.lines().filter(|line| !line.starts_with("World.format ")) {
        assert!(declared.contains(&line.into()), "changing `{line}` would alter released worlds");
    }
}

#[test]
fn all_notes_are_private_and_each_limit_has_a_name_of_its_own() {
    let mut limited = Vec::new();
    for info in fields().map(|(_, it)| it.field.info()) {
        assert!(info.name != "notes" || info.spec.is_private, "{info:?}");
        // Limits are checked on a file's text, where a list is known only by its name.
        assert!(info.spec.limit.is_none() || !limited.contains(&info.name), "{info:?}");
        limited.extend(info.spec.limit.map(|_| info.name));
    }
}

#[test]
fn each_text_has_an_address_that_leads_back_to_it_and_to_its_line() {
    let world = ron(WORLD);
    let (lines, mut scripts) = (LineIndex::new(WORLD, &world), 0);
    world.for_each_site(|site| {
        assert!(site.place.is_well_formed(), "{site:?}");
        if site.content.is_code() {
            assert_eq!(world.script_at(site.place), Some(site.text));
            let line = WORLD.lines().nth(lines.of(site.place).unwrap() - 1).unwrap();
            assert!(line.replace("\\\"", "\"").contains(site.text), "{site:?}: {line}");
            scripts += 1;
        }
    });
    assert_eq!(scripts, 36);
}

#[test]
fn a_rewrite_copies_only_the_things_that_it_changes() {
    let before = ron(WORLD);
    let mut world = before.clone();
    world.rewrite(|site| match site.text {
        "now < 9" => Edit::Replace("now < 10".into()),
        _ => Edit::Keep,
    });
    let items = ItemKind::ALL.iter().flat_map(|&kind| world.items(kind));
    let copied = items.filter(|&item| !world.shares(&before, item));
    assert_eq!(Vec::from_iter(copied.filter_map(|item| world.name_of(item))), ["deny"]);
    assert!(Arc::ptr_eq(&world.shared_roles[0], &before.shared_roles[0]));
    assert_eq!(world, ron(&WORLD.replace("now < 9", "now < 10")));
}

fn holds(content: Content) -> String {
    match content {
        Content::Plain | Content::Part(_) => String::new(),
        Content::Name | Content::Label | Content::Prose => "text".into(),
        Content::Template => "template".into(),
        Content::Conversation => "conversation".into(),
        Content::Script(Gives::Type(gives), _) => format!("script for {gives}"),
        Content::Script(..) => "script".into(),
        Content::Asset(kind) => kind.noun().into(),
        Content::Reference(kind, _) => format!("{} name", kind.label()),
        Content::Socket => "socket name".into(),
        Content::Map(Content::Plain, _) => "by key".into(),
        Content::Map(keys, _) => format!("by {}", holds(*keys)),
    }
}

#[test]
fn the_manual_lists_every_field() {
    let mut page = String::from(
        "# Fields of a world file\n\n\
         Every field that a [world file](file-format.md) can have. One at its default is left out.\n\
         A private field is left out of exports. A limit counts the entries in the whole world.\n",
    );
    for StructDoc { name, doc, fields } in StructDoc::all() {
        let header = "| Field | Holds | Default | Meaning |\n|---|---|---|---|";
        writeln!(page, "\n## {name}\n\n{doc}\n\n{header}").unwrap();
        for FieldDoc { field, doc, default, choices } in fields {
            let info = field.info();
            let mut structs = StructDoc::all().into_iter();
            let part = structs.find(|it| Some(&it.fields[0].field) == info.parts.first());
            let mut facts = vec![holds(info.spec.content)];
            facts.extend(part.map(|it| format!("[{}](#{})", it.name, it.name.to_lowercase())));
            facts.extend(choices.iter().map(|choice| format!("`{choice}`")));
            facts.extend(info.spec.limit.map(|(most, _)| format!("at most {most}")));
            facts.extend(info.spec.is_private.then(|| "private".into()));
            facts.retain(|fact| !fact.is_empty());
            let is_shown = !default.starts_with('(') && default.len() <= 40;
            let default = if is_shown { format!("`{default}`") } else { String::new() };
            writeln!(page, "| `{}` | {} | {default} | {doc} |", info.name, facts.join(", "))
                .unwrap();
        }
    }
    expect_file!["../../../docs/fields.md"].assert_eq(&page);
}
