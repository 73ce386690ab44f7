//! Editing a script as a form or as text, with no GUI.
//!
//! A script is always stored as text. A [`Form`] is a reading of that text as lines of words and
//! menus, so looking at one changes nothing. Each choice in it rewrites only the part that it is
//! about, and leaves the author's comments and line breaks around it. For editing as text there are
//! [`complete`] and [`help_at`].

mod blocks;
mod builder;
mod calls;
mod claims;
mod comments;
mod completion;
mod factors;
mod form;
mod help;
mod menu_items;
mod moments;
mod phrases;
mod sentences;
mod snippets;
mod splice;
mod typed;

pub use comments::Comment;
pub use completion::{Completion, Suggestion, complete};
pub use form::{Form, FormLine, FormPiece, Menu, MenuItem, Number};
pub use help::{Help, help_at};
pub use menu_items::MenuItems;

use std::sync::Arc;

use greenroom_engine::Program;

use greenroom_engine::world::Content;

/// How many of a world's scripts show wholly as forms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    /// Those that are not blank. One in a shared Role or Option counts once.
    pub scripts: usize,
    pub whole: usize,
}

impl Coverage {
    pub fn of(program: &Arc<Program>) -> Self {
        let mut coverage = Self::default();
        program.world().for_each_site(|site| {
            if let Content::Script(..) = site.content {
                coverage.scripts += 1;
                coverage.whole +=
                    usize::from(Form::read(program, site.place, site.text).is_whole());
            }
        });
        coverage
    }
}
