//! Verbs' templates, compiled, and the author's own labels, checked.

use super::Problem;
use super::builder::Builder;
use super::reuse::Checked;
use super::scopes::scope_at;
use crate::prose::{self, Templates};
use crate::script::closest;
use crate::world::{Field, Item, ItemKind, Label, Wording};

impl Builder<'_> {
    pub(super) fn templates(&mut self) -> Vec<Templates> {
        self.check_labels();
        let (world, mut variants) = (self.world, 0);
        let verbs = world.verbs.iter().enumerate().map(|(index, verb)| {
            Wording::ALL.map(|wording| {
                let source = Some(verb.template(wording)).filter(|it| !it.trim().is_empty())?;
                let place = ItemKind::Verb.at(index).field(wording.field());
                let scope = scope_at(world, self.vocabulary, place);
                let (template, analysis) =
                    prose::compile(world, self.vocabulary, &scope, source, &mut variants);
                self.take_note(Checked::new(place, None, &analysis));
                Some(template)
            })
        });
        verbs.collect()
    }

    fn check_labels(&mut self) {
        let keys = || Label::ALL.iter().map(|label| label.key());
        for key in self.world.presentation.labels.keys() {
            if !keys().any(|known| known == key) {
                let place = Item::WORLD.field(Field::Other("labels"));
                let unknown = Problem::warning(place, format!("there is no label “{key}”"));
                self.problems.push(unknown.hint("Remove it.").suggest(closest(key, keys())));
            }
        }
    }
}
