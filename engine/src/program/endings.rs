//! The listed Endings, compiled.

use std::sync::Arc;

use super::builder::Builder;
use crate::clock::Minute;
use crate::let_scripts;
use crate::script::Script;
use crate::template::Template;
use crate::world::{Ending, Field, ItemKind};

#[derive(Debug)]
pub(crate) struct EndingRule {
    pub name: Arc<str>,
    /// The first minute at which it is tried. With none, only `end` reaches it.
    pub from: Option<Minute>,
    pub when: Option<Script>,
    pub text: Option<Template>,
}

impl Builder<'_> {
    pub(super) fn endings(&mut self, endings: &[Arc<Ending>]) -> Vec<EndingRule> {
        let rules = endings.iter().enumerate().map(|(index, ending)| {
            let_scripts!(Ending { when, text } = &**ending);
            let item = ItemKind::Ending.at(index);
            let when = self.script(item.field(Ending::when), when);
            let from = match &ending.at {
                Some(time) => self.time(item.field(Ending::at), time, ending.day),
                None => when.as_ref().map(|_| 0),
            };
            if ending.at.is_none() && ending.day.is_some() {
                self.warn(item.field(Ending::at), "it has a day but no time")
                    .hint("Give it a time of day.");
            } else if from.is_some_and(|minute| minute < 0) {
                self.warn(item.field(Ending::at), "this is before the story starts")
                    .hint("Give it a later day, or none.");
            }
            let text = self.template(item.field(Ending::text), text);
            EndingRule { name: ending.name.as_str().into(), from, when, text }
        });
        let rules: Vec<_> = rules.collect();
        self.warn_of_late_endings(&rules);
        rules
    }

    /// An Ending with a time and no condition ends every story that gets that far.
    fn warn_of_late_endings(&mut self, rules: &[EndingRule]) {
        let timed = || rules.iter().enumerate().filter_map(|(index, it)| Some((it.from?, index)));
        let Some(last) = timed().filter(|&(_, index)| rules[index].when.is_none()).min() else {
            return;
        };
        for (_, index) in timed().filter(|&it| it > last) {
            let message =
                format!("it is never tried: “{}” ends the story first", rules[last.1].name);
            self.warn(ItemKind::Ending.at(index).field(Field::Name), message)
                .hint("Move it above that Ending, or give it an earlier time.");
        }
    }
}
