//! Verbs' templates, voices and text Traits, compiled, and the author's own labels, checked.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::builder::Builder;
use super::scopes::scope_at;
use super::{Problem, Program, VerbRule};
use crate::ids::{ActorId, TraitId};
use crate::let_scripts;
use crate::template::{self, Template, Templates};
use crate::value::Value;
use crate::world::{
    Actor, Field, FieldPath, Item, ItemKind, Label, Presentation, Prop, Stage, Trait, TraitKind,
    Verb, Wording, has_template_marks,
};

/// A Verb's text for one Subject.
#[derive(Debug)]
pub(crate) struct Voice {
    pub actor: ActorId,
    pub field: Field,
    template: Template,
}

impl VerbRule {
    pub fn voice(&self, subject: ActorId) -> Option<&Template> {
        self.voices.iter().find(|voice| voice.actor == subject).map(|voice| &voice.template)
    }
}

impl Program {
    /// The template of someone's text Trait, unless that is printed as it is written.
    pub(crate) fn trait_template(&self, owner: Value, id: TraitId) -> Option<&Template> {
        let holder = match self.own_text(owner, id).ok()? {
            Some(_) => owner.item()?,
            None => ItemKind::Trait.at(id.index()),
        };
        self.trait_templates.get(&(holder, id))
    }
}

impl Builder<'_> {
    pub(super) fn templates(&mut self, place: FieldPath, verb: &Verb) -> Templates {
        Wording::ALL.map(|it| self.template(place.with(it.field()), verb.template(it)))
    }

    /// Compiles the template in a field. A blank one gives `None`.
    pub(super) fn template(&mut self, place: FieldPath, source: &str) -> Option<Template> {
        let source = Some(source).filter(|it| !it.trim().is_empty())?;
        let scope = scope_at(self.world, self.vocabulary, place);
        let (template, analysis) =
            template::compile(self.world, self.vocabulary, &scope, source, &mut self.variants);
        self.record_analysis(place, source, &analysis);
        Some(template)
    }

    pub(super) fn voices(
        &mut self,
        verb: FieldPath,
        voices: &IndexMap<String, String>,
    ) -> Vec<Voice> {
        let voices = voices.iter().enumerate().filter_map(|(index, (name, source))| {
            let field = Verb::voices.at(index);
            let actor = self.actor(verb.with(Verb::voices), Some(name));
            let template = self.template(verb.with(field), source);
            Some(Voice { actor: actor?, field, template: template? })
        });
        voices.collect()
    }

    /// Compiles the values of text Traits, by their owners. A default text is under its Trait. One
    /// with no marks is printed as it is, and needs nothing.
    pub(super) fn trait_templates(
        &mut self,
        traits: &[Arc<Trait>],
        fate: &Arc<Actor>,
        actors: &[Arc<Actor>],
        props: &[Arc<Prop>],
        stages: &[Arc<Stage>],
    ) -> FxHashMap<(Item, TraitId), Template> {
        let world = self.world;
        let cast = world.items(ItemKind::Actor).zip(actors).chain([(Item::FATE, fate)]);
        let cast = cast.map(|(item, actor)| {
            let_scripts!(Actor { texts } = &**actor);
            (item.field(Actor::texts), texts)
        });
        let stages = world.items(ItemKind::Stage).zip(stages).map(|(item, stage)| {
            let_scripts!(Stage { texts } = &**stage);
            (item.field(Stage::texts), texts)
        });
        let props = world.items(ItemKind::Prop).zip(props);
        let props = props.map(|(item, prop)| (item.field(Prop::texts), &prop.texts));
        let mut templates = FxHashMap::default();
        for (place, texts) in cast.chain(stages).chain(props) {
            let is_template = |item: &&Item| {
                let it = world.traits.get(item.index).filter(|_| item.kind == ItemKind::Trait);
                it.is_some_and(|it| {
                    it.kind == TraitKind::Text
                        && !it.verbatim
                        && Some(it.of) == place.item.kind.bearer()
                })
            };
            for (index, (name, source)) in texts.iter().enumerate() {
                if has_template_marks(source)
                    && let Some(item) = self.vocabulary.items(name).iter().find(is_template)
                    && let Some(template) = self.template(place.with(place.field.at(index)), source)
                {
                    templates.insert((place.item, TraitId::new(item.index)), template);
                }
            }
        }
        for (item, definition) in world.items(ItemKind::Trait).zip(traits) {
            let_scripts!(Trait { default_text } = &**definition);
            let place = item.field(Trait::default_text);
            if definition.kind != TraitKind::Text && !default_text.is_empty() {
                self.error(place, "only a text Trait has a default text");
            } else if !definition.verbatim
                && has_template_marks(default_text)
                && let Some(template) = self.template(place, default_text)
            {
                templates.insert((item, TraitId::new(item.index)), template);
            }
        }
        templates
    }

    pub(super) fn check_labels(&mut self) {
        let keys = || Label::ALL.iter().map(|label| label.key());
        for key in self.world.presentation.labels.keys() {
            if !keys().any(|known| known == key) {
                let place = Item::WORLD.field(Presentation::labels);
                let problem = Problem::warning(place, format!("there is no label “{key}”"));
                self.unknown_name(problem.hint("Remove it."), key, keys());
            }
        }
    }
}
