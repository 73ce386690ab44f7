//! Turns what is typed into a menu's search into entries: a sentence in English, or a script.

mod chart;
mod grammar;
mod words;

use greenroom_engine::script::{Scope, quote_name};
use greenroom_engine::world::{ItemKind, Type, WordKind};
use indexmap::IndexSet;

use super::blocks::{CONDITION, EFFECT};
use super::menu_items::{Slot, SlotKind};
use super::sentences::{conditions, effects};
use super::snippets::{Origin, Snippet, Snippets};
use super::splice::compose;
use super::{Form, Menu, MenuItem, moments};

const MAX_FOUND: usize = 8;
/// A longer sentence is not read, since the work grows with the cube of its length.
const MAX_WORDS: usize = 24;

impl Form {
    /// The entries that say what was typed, the likeliest first. [`Self::offers`] has each only with
    /// its likeliest words.
    pub fn offers_for(&self, menu: &Menu, typed: &str) -> Vec<MenuItem> {
        let (typed, program) = (typed.trim(), &self.program);
        let Some(slot) = &menu.slot else { return Vec::new() };
        let minutes = moments::meanings(program, typed);
        if slot.kind == SlotKind::Moment && !minutes.is_empty() {
            return minutes.into_iter().map(|minute| slot.moment(program, minute)).collect();
        }
        let scope = Scope { items: slot.items.clone(), ..self.scope.clone() };
        let mut scripts = self.scripts_about(slot, &scope, typed);
        // One plain word is a search of the menu, and no sentence.
        if !typed.chars().all(|it| it.is_alphabetic() || it == '_') {
            scripts.insert(typed.into());
            scripts.extend(self.searches_for(slot, &scope, typed));
            scripts.extend(self.scripts_for(slot, &scope, typed));
        }
        let mut labels = IndexSet::new();
        let found = scripts.iter().filter_map(|script| self.entry_for(slot, &scope, script));
        found.filter(|it| labels.insert(it.label.clone())).take(MAX_FOUND).collect()
    }

    /// Where a sentence is wanted and only a name is typed: the likeliest sentences about it.
    fn scripts_about(&self, slot: &Slot, scope: &Scope, name: &str) -> IndexSet<String> {
        let name = words::words_of(name);
        let world = self.program.world();
        let kinds = [
            (Type::Actor, ItemKind::Actor),
            (Type::Prop, ItemKind::Prop),
            (Type::Stage, ItemKind::Stage),
        ];
        let mut things = kinds
            .into_iter()
            .flat_map(|(gives, kind)| world.names(kind).map(move |it| (it, gives)));
        let named = things.find(|(it, _)| words::words_of(it) == name);
        let Some((thing, gives)) = named.filter(|_| matches!(slot.wanted, CONDITION | EFFECT))
        else {
            return IndexSet::new();
        };
        let thing = Snippet::new(quote_name(thing), gives, Origin::Local);
        let mut snippets = Snippets::new(&self.program, scope, Vec::new());
        snippets.words.insert(0, thing.clone());
        let entries =
            if slot.wanted == EFFECT { effects(&snippets) } else { conditions(&snippets) };
        entries.into_iter().map(|it| it.text).filter(|it| it.contains(&thing.text)).collect()
    }

    /// "Someone is drunk": the rest of the sentence is read of a search's item.
    fn searches_for(&self, slot: &Slot, scope: &Scope, sentence: &str) -> Vec<String> {
        let sentence = sentence.to_lowercase().replace("no one", "nobody");
        let Some((whom, rest)) = sentence.split_once([' ', '\'', '’']) else { return Vec::new() };
        let (search, joiner) = match (whom, slot.wanted) {
            ("someone" | "somebody" | "anyone" | "anybody", CONDITION) => ("any", "where "),
            ("nobody", CONDITION) => ("not any", "where "),
            ("everyone" | "everybody", CONDITION) => ("not any", "where not "),
            ("everyone" | "everybody", EFFECT) => ("each", "do "),
            _ => return Vec::new(),
        };
        let snippets = Snippets::new(&self.program, scope, Vec::new());
        let actors = snippets.searchable().find(|(kind, ..)| *kind == WordKind::Actor);
        let Some((_, item, _)) = actors else { return Vec::new() };
        let mut inner = scope.clone();
        inner.items.push((item.clone(), Type::Actor));
        let label = Form::read_in(
            &self.program,
            Scope { gives: Some(Type::Actor), ..inner.clone() },
            &item,
            None,
        );
        let about_item = format!("{} {}", label.summary(), rest.strip_prefix("s ").unwrap_or(rest));
        let lead = format!("{search}({item} in cast {joiner}");
        let scripts = self.scripts_for(slot, &inner, &about_item);
        scripts.iter().map(|script| compose(&[&lead, script, ")"])).collect()
    }

    fn scripts_for(&self, slot: &Slot, scope: &Scope, sentence: &str) -> Vec<String> {
        let words = words::words_of(sentence);
        let Some(last) = words.last().filter(|_| words.len() <= MAX_WORDS) else {
            return Vec::new();
        };
        let snippets = Snippets::new(&self.program, scope, Vec::new());
        let is_typed = |word: &str| word.starts_with(last) || words.iter().any(|it| it == word);
        let readings = chart::read(&snippets, &grammar::rules(&snippets, self, &is_typed), &words);
        readings.into_iter().filter(|it| it.fits(slot.wanted)).map(|it| it.script).collect()
    }

    /// The entry that puts a script in a slot, unless it would be a mistake there.
    fn entry_for(&self, slot: &Slot, scope: &Scope, script: &str) -> Option<MenuItem> {
        // Brackets hold a group of effects only where an effect is expected.
        let expected = (slot.wanted == EFFECT).then_some(Type::Effect);
        let alone = self.program.analyse_in(&Scope { gives: expected, ..scope.clone() }, script);
        let gives = alone.types.last().map(|(_, gives)| *gives);
        if !alone.diagnostics.is_empty() || !gives.is_some_and(|it| slot.wanted.admits(it)) {
            return None;
        }
        let edit = slot.filled_with(self, script);
        let whole = self.program.analyse_in(&self.scope, &edit.apply(&self.source, &[]));
        if whole.diagnostics.len() > self.analysis.diagnostics.len() {
            return None;
        }
        let label = Form::read_in(&self.program, Scope { gives, ..scope.clone() }, script, None);
        let help = format!("As text: {script}");
        Some(MenuItem { help, ..MenuItem::new(label.summary(), edit) })
    }
}
