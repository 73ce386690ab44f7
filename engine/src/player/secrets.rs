//! Props that start out of her sight. Every Actor knows of a Prop unless the author says otherwise,
//! so without this, hiding one would put it in the player's journal.

use super::knowledge::Knowledge;
use crate::Story;
use crate::grammar::{capitalised, find_phrase};
use crate::ids::PropId;
use crate::prose::{Prose, called};
use crate::state::Cell;
use crate::value::Value;
use crate::world::{Label, Size};

impl Knowledge<'_> {
    /// Whether a Prop started out carried, hidden or offstage, and she has yet to come upon it.
    pub(super) fn is_secret(&self, prop: PropId) -> bool {
        let program = self.story.program();
        let (start, written) = (&program.start().props[prop], &program.world().props[prop]);
        let is_hidden =
            !start.visible || !start.in_play || start.carrier.is_some() || written.inside.is_some();
        is_hidden
            && !program.world().settings.knows_hidden_props
            && ![start.owner, start.carrier].contains(&Some(self.me))
            && !self.story.record().revealed.contains(&prop)
    }

    /// A text with "something" wherever it spells out the name of a Prop that she has not heard of.
    pub(super) fn without_secrets(&self, mut prose: Prose) -> Prose {
        let program = self.story.program();
        let names = self.secret_names.get_or_init(|| {
            let something = program.world().presentation.label(Label::Something);
            let props = PropId::up_to(program.world().props.len()).map(Value::from);
            let names = props.filter(|&it| self.is_unheard_of(it)).map(|it| called(program, it));
            let spellings = names.flat_map(|name| {
                [(name.to_string(), something.into()), (capitalised(&name), capitalised(something))]
            });
            spellings.collect()
        });
        for (name, something) in names {
            for at in self.find_name(prose.as_str(), name).into_iter().rev() {
                prose.replace_range(at..at + name.len(), something);
            }
        }
        prose
    }

    /// Where a text gives a name that does not begin a longer one: "the letter opener" does not name
    /// the letter.
    fn find_name(&self, text: &str, name: &str) -> Vec<usize> {
        let mut found = Vec::from_iter(find_phrase(text, name));
        if found.is_empty() {
            return found;
        }
        let (program, facts) = (self.story.program(), self.story.facts());
        let things = PropId::up_to(facts.props.len())
            .map(Value::from)
            .chain(facts.places().map(Value::from))
            .chain(facts.cast().map(Value::from));
        for longer in things.map(|it| called(program, it)).filter(|it| it.len() > name.len()) {
            let is_at = |at: usize| {
                let words = text.get(at..at + longer.len());
                words.is_some_and(|it| it.to_lowercase() == longer.to_lowercase())
            };
            found.retain(|&at| !is_at(at));
        }
        found
    }

    /// The secret Props that she has come upon since her last choice.
    fn discoveries(&self, first_change: usize) -> Vec<PropId> {
        let (program, facts) = (self.story.program(), self.story.facts());
        let props = PropId::up_to(facts.props.len());
        let mut secrets: Vec<_> = props.filter(|&it| self.is_secret(it)).collect();
        if secrets.is_empty() {
            return secrets;
        }
        let text = self.text_before_her().to_lowercase();
        secrets.retain(|&prop| {
            self.has_come_upon(prop, first_change)
                || !self.find_name(&text, &called(program, prop.into()).to_lowercase()).is_empty()
        });
        secrets
    }

    /// Whether she notices a Prop now, or a script has told her of it since a change in the record.
    pub(super) fn has_come_upon(&self, prop: PropId, first_change: usize) -> bool {
        let facts = self.story.facts();
        let is_pocketed = facts.props[prop].carrier.is_some_and(|it| it != self.me)
            && self.story.program().world().props[prop].size != Size::Large;
        let cell = facts.thing(prop.into()).map(|thing| Cell::Knows(self.me, thing));
        let mut changes = self.story.record().changes[first_change..].iter();
        (!is_pocketed && self.perceives(prop.into()))
            || changes.any(|(_, it)| Ok(it.cell) == cell && it.after == true.into())
    }

    /// The blurb, what she has just read, and the descriptions of where she is and who is there.
    fn text_before_her(&self) -> String {
        let (program, facts, record) =
            (self.story.program(), self.story.facts(), self.story.record());
        let latest =
            record.passages.iter().rev().take_while(|it| it.choices == record.choices.len());
        let people = facts.cast().filter(|&actor| self.perceives(Value::Actor(actor)));
        let stage = program.stage(facts.actors[self.me].stage);
        let texts = latest
            .map(|passage| passage.prose.as_str())
            .chain(people.map(|actor| &*program.actor(actor).description))
            .chain(stage.map(|stage| &*stage.description))
            .chain([&*program.world().blurb]);
        texts.collect::<Vec<_>>().join("\n")
    }
}

/// Notes what she has come upon. `first_change` is where this turn begins in the record's changes.
pub(crate) fn reveal(story: &mut Story, first_change: usize) {
    let found = Knowledge::of(story).map(|knowledge| knowledge.discoveries(first_change));
    story.record_mut().revealed.extend(found.into_iter().flatten());
}
