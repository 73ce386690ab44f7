//! The manual's pages about scripts say what the engine does.

use greenroom_authoring::english::builtin_wording;
use std::fmt::Write;

use expect_test::expect_file;
use greenroom_engine::script::{Builtin, Context, Shape, Usage};
use greenroom_engine::syntax::SearchKind;

use super::read;
use crate::prelude::*;

#[test]
fn each_example_in_the_guide_is_sound_and_reads_as_it_says() {
    let guide = include_str!("../../../../docs/scripts.md");
    let tables = guide.split("| In the form | As text |\n|---|---|\n").skip(1);
    let rows: Vec<_> = tables.flat_map(|it| it.lines().take_while(|row| !row.is_empty())).collect();
    assert!(rows.len() > 20);
    for row in rows {
        let (words, code) = row.trim_matches(['|', ' ']).split_once(" | ").unwrap();
        let ticks = if code.starts_with("``") { 2 } else { 1 };
        let script = code[ticks..code.len() - ticks].trim();
        let forms = [Role::assume_if, Reply::inclination, Role::feels.at(0), Field::Is(0)]
            .map(|field| read(field, script));
        let form = forms.iter().find(|form| form.analysis.diagnostics.is_empty());
        assert_eq!(form.map(|form| form.summary()).as_deref(), Some(words), "{script}");
    }
}

/// A built-in's phrase, with its parameters' names in italics.
fn in_words(builtin: &Builtin) -> String {
    let mut words = builtin_wording(builtin).replace(['[', ']'], "");
    for (index, (name, _)) in builtin.parameters.iter().enumerate() {
        words = words.replace(&format!("{{{index}}}"), &format!("*{name}*"));
    }
    words
}

/// `UPDATE_EXPECT=1 cargo test reference` writes the page afresh.
#[test]
fn the_reference_is_made_from_the_declarations() {
    let mut page = String::from(
        "# Script reference\n\n\
         Every word that scripts have built in. [Scripts](scripts.md) is the guide to using them.\n\
         This page is generated from the engine's own declarations.\n\n\
         ## Words that depend on the field\n\n| As text | Meaning |\n|---|---|\n",
    );
    for word in Context::ALL {
        writeln!(page, "| `{}` | {} |", word.word(), word.help()).unwrap();
    }
    page += "\n## Searches\n\nThe `where` may be left out.\n\n| As text | Gives |\n|---|---|\n";
    for search in SearchKind::ALL {
        writeln!(page, "| `{}` | {} |", search.usage(), search.help()).unwrap();
    }
    for (topic, builtins) in Builtin::topics() {
        writeln!(page, "\n## {topic}\n\n| As text | In a form | Meaning |\n|---|---|---|").unwrap();
        for it in builtins {
            let is_all_numbers = it.parameters.iter().all(|it| it.1 == Shape::Is(Type::Number));
            let takes = it.parameters.iter().map(|(_, shape)| shape.to_string());
            let takes = match takes.collect::<Vec<_>>().join(", ") {
                list if it.usage == Usage::Function && !is_all_numbers => {
                    format!("Takes {list}. ")
                }
                _ => String::new(),
            };
            let settable = if it.is_settable() { ", which `set` can change" } else { "" };
            let (words, help, gives) = (in_words(it), it.help, it.returns);
            writeln!(page, "| `{it}` | {words} | {help} {takes}Gives {gives}{settable}. |")
                .unwrap();
        }
    }
    expect_file!["../../../../docs/reference.md"].assert_eq(&page);
}
