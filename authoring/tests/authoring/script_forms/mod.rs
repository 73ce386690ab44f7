//! The two modes of a script: how it reads as a form, what changes through one, and what is
//! suggested while it is typed.

mod changing;
mod manual;
mod reading;
mod sentences;
mod typing;

use std::sync::LazyLock;

use greenroom_authoring::script_forms::{Form, FormPiece, Menu};

use crate::prelude::*;

static QUARREL: LazyLock<Arc<Program>> = LazyLock::new(|| program(world("script-forms")));

/// A field of the second Option of the first Role of `accuse`.
fn place(field: Field) -> FieldPath {
    ItemKind::Verb.at(1).field(field).in_role(0).in_option(1)
}

fn read(field: Field, script: &str) -> Form {
    Form::read(&QUARREL, place(field), script)
}

/// Every menu of a form, adders included.
fn menus(form: &Form) -> impl Iterator<Item = &Menu> {
    form.lines.iter().flat_map(|line| {
        let menus = line.pieces.iter().filter_map(|piece| match piece {
            FormPiece::Menu(menu) => Some(menu),
            _ => None,
        });
        menus.chain(&line.adder)
    })
}

/// A form in plain text, with its menus in square brackets and what stays text in angled ones.
fn sketch(form: &Form) -> String {
    let mut text = String::new();
    for line in &form.lines {
        let pieces = line.pieces.iter().filter_map(|piece| match piece {
            FormPiece::Words(words) => Some(words.clone()),
            FormPiece::Menu(menu) if menu.label.is_empty() => None,
            FormPiece::Menu(menu) => {
                Some(format!("[{}{}]", menu.label, if menu.is_wrong { "!" } else { "" }))
            }
            FormPiece::Number(number) => Some(number.value.to_string()),
            FormPiece::Quotation(_, text) => Some(format!("{text:?}")),
            FormPiece::Script(span) => Some(format!("<{}>", &form.source()[span.range()])),
        });
        let notes = line.notes.iter().map(|note| format!("({})", note.text));
        let words: Vec<_> = pieces.chain(notes).collect();
        text += &format!("{}{}\n", "    ".repeat(line.depth + 1), words.join(" "));
    }
    text
}
