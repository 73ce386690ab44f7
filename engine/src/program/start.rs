//! The facts before the first minute.

use std::sync::Arc;

use indexmap::IndexMap;

use super::Problem;
use super::builder::Builder;
use crate::bounded::LIMIT;
use crate::clock::Minute;
use crate::ids::{ActorId, StageId, TraitId};
use crate::let_scripts;
use crate::script::Script;
use crate::state::{ActorState, Cell, Facts, Opinions, PropState, SharedRows, StageState, Thing};
use crate::value::Value;
use crate::world::{
    Actor, Bearer, FieldPath, Item, ItemKind, Prop, Stage, TraitKind, Type, Variable, View,
    WordKind, World,
};

/// The fields that Actors, Props and Stages have in common, each with its place.
struct TraitValues<'w> {
    bearer: Bearer,
    traits: (FieldPath, &'w IndexMap<String, f32>),
    texts: (FieldPath, &'w IndexMap<String, String>),
    unknown_to: (FieldPath, &'w [String]),
}

macro_rules! trait_values {
    ($item:expr, $bearer:ident, $it:expr) => {
        TraitValues {
            bearer: Bearer::$bearer,
            traits: ($item.field($bearer::traits), &$it.traits),
            texts: ($item.field($bearer::texts), &$it.texts),
            unknown_to: ($item.field($bearer::unknown_to), &$it.unknown_to),
        }
    };
}

impl<'w> Builder<'w> {
    pub(super) fn start(&mut self) -> Facts {
        let world = self.world;
        let place = Item::WORLD.field(World::protagonist);
        let protagonist = self.actor(place, world.protagonist.as_deref());
        if protagonist == Some(ActorId::FATE) {
            self.warn(place, "Fate cannot be played, so there is no Protagonist")
                .hint("Choose one of the cast.");
        }
        let mut facts = Facts {
            protagonist: protagonist.filter(|&actor| actor != ActorId::FATE),
            actors: self.everyone().map(|(item, actor)| self.actor_state(item, actor)).collect(),
            variables: world.variables.iter().map(|variable| blank(variable.holds)).collect(),
            traits: world.traits.len(),
            ..Facts::default()
        };
        facts.actors[ActorId::FATE].stage = StageId::NOWHERE;
        facts.stages.push(StageState { open: true, owner: None, summons: None });
        for (index, stage) in world.stages.iter().enumerate() {
            let owner =
                self.actor(ItemKind::Stage.at(index).field(Stage::owner), stage.owner.as_deref());
            facts.stages.push(StageState { open: stage.open, owner, summons: None });
        }
        for (index, prop) in world.props.iter().enumerate() {
            let item = ItemKind::Prop.at(index);
            let carrier = self.actor(item.field(Prop::carrier), prop.carrier.as_deref());
            let lies_on = self.stage(item.field(Prop::stage), prop.stage.as_deref());
            facts.props.push(PropState {
                stage: carrier.map_or(lies_on, |carrier| facts.actors[carrier].stage),
                carrier,
                owner: self.actor(item.field(Prop::owner), prop.owner.as_deref()),
                visible: prop.visible,
                in_play: prop.in_play,
            });
        }
        self.traits_and_common_views(&mut facts);
        self.starting_ties(&mut facts);
        facts.homey = SharedRows::new(vec![0.0; facts.stages.len()]);
        facts.homes = vec![0; facts.actors.len()];
        for (index, (item, actor)) in self.everyone().enumerate() {
            self.own_views(&mut facts, ActorId::new(index), item, actor);
        }
        facts.opinions.share();
        facts.homey.share();
        facts
    }

    fn everyone(&self) -> impl Iterator<Item = (Item, &'w Actor)> + use<'w> {
        let cast = self.world.items(ItemKind::Actor).zip(self.world.actors.iter().map(Arc::as_ref));
        std::iter::once((Item::FATE, &*self.world.fate)).chain(cast)
    }

    fn actor_state(&mut self, item: Item, actor: &Actor) -> ActorState {
        let spying_on = self.actor(item.field(Actor::spying_on), actor.spying_on.as_deref());
        ActorState {
            stage: self.stage(item.field(Actor::stage), actor.stage.as_deref()),
            active: actor.active,
            conscious: actor.conscious,
            stays_put: actor.stays_put,
            occupied_until: Minute::saturating_add_unsigned(0, actor.occupied_until),
            target: self.stage(item.field(Actor::target), actor.target.as_deref()),
            spying: spying_on.map(|target| (target, Minute::MAX)),
            ..ActorState::default()
        }
    }

    fn traits_and_common_views(&mut self, facts: &mut Facts) {
        let (world, nowhere) = (self.world, Stage::default());
        let mut all_values: Vec<_> =
            self.everyone().map(|(item, it)| trait_values!(item, Actor, it)).collect();
        for (index, prop) in world.props.iter().enumerate() {
            all_values.push(trait_values!(ItemKind::Prop.at(index), Prop, prop));
        }
        all_values.push(trait_values!(Item::WORLD, Stage, nowhere));
        for (index, stage) in world.stages.iter().enumerate() {
            all_values.push(trait_values!(ItemKind::Stage.at(index), Stage, stage));
        }

        // Padded, since Moods fade four Traits at a time.
        facts.numbers = vec![0.0; all_values.len() * facts.traits + 3];
        for (index, &TraitValues { bearer, traits, texts, .. }) in all_values.iter().enumerate() {
            for (trait_id, value) in self.values(traits.0, bearer, traits.1) {
                *facts.number_mut(Thing::new(index), trait_id) = value;
            }
            for name in texts.1.keys() {
                self.trait_of(texts.0, bearer, name, TraitKind::Text);
            }
        }
        let rows =
            (0..all_values.len()).map(|thing| self.common_view(facts, Thing::new(thing), true));
        facts.opinions = Opinions::new(facts.actors.len(), facts.traits, rows);
        let mut unknown = Vec::new();
        for (index, values) in all_values.iter().enumerate() {
            let (thing, (place, names)) = (Thing::new(index), values.unknown_to);
            if !names.is_empty() {
                let strangers = names.iter().filter_map(|name| self.actor(place, Some(name)));
                unknown.push((
                    thing,
                    Vec::from_iter(strangers),
                    self.common_view(facts, thing, false),
                ));
            }
        }
        facts.opinions.set_unknown(unknown);
    }

    /// The default row of views and confidences about a thing.
    fn common_view(&self, facts: &Facts, thing: Thing, knows: bool) -> Vec<f32> {
        let traits = || {
            TraitId::up_to(facts.traits).map(|id| (facts.number(thing, id), &self.world.traits[id]))
        };
        let guess =
            |truth: f32, hunch: f32| if (0.0..=1.0).contains(&hunch) { truth * hunch } else { 0.0 };
        let views = traits()
            .map(|(truth, it)| if it.visible && knows { truth } else { guess(truth, it.hunch) });
        let confidences = traits().map(|(_, it)| match (it.visible, knows) {
            (true, true) => LIMIT,
            (true, false) => -LIMIT,
            (false, _) => 0.0,
        });
        views.chain(confidences).collect()
    }

    fn own_views(&mut self, facts: &mut Facts, viewer: ActorId, item: Item, actor: &Actor) {
        for trait_id in TraitId::up_to(facts.traits) {
            let truth = facts.number(viewer.into(), trait_id);
            facts.opinions.set_view(viewer, viewer.into(), trait_id, truth);
        }
        for (field, bearer, views) in [
            (Actor::views, Bearer::Actor, &actor.views),
            (Actor::prop_views, Bearer::Prop, &actor.prop_views),
            (Actor::stage_views, Bearer::Stage, &actor.stage_views),
        ] {
            for (about, view) in views {
                self.own_view(facts, viewer, item.field(field), bearer, about, view);
            }
        }
        for (name, &value) in &actor.homey {
            let place = item.field(Actor::homey);
            let cell = Cell::Homey(viewer, self.stage(place, Some(name)));
            _ = facts.set(cell, self.clamp_to_unit(place, name, value).into());
        }
    }

    fn own_view(
        &mut self,
        facts: &mut Facts,
        viewer: ActorId,
        place: FieldPath,
        bearer: Bearer,
        about: &str,
        view: &View,
    ) {
        let about = match bearer {
            Bearer::Actor => self.word(place, ItemKind::Actor, Some(about)),
            Bearer::Prop => self.word(place, ItemKind::Prop, Some(about)),
            Bearer::Stage => self.stage(place, Some(about)).into(),
        };
        let Ok(thing) = facts.thing(about) else { return };
        for (trait_id, value) in self.values(place, bearer, &view.traits) {
            facts.opinions.set_view(viewer, thing, trait_id, value);
        }
        for (trait_id, value) in self.values(place, bearer, &view.confidence) {
            facts.opinions.set_confidence(viewer, thing, trait_id, value);
        }
    }

    fn values(
        &mut self,
        place: FieldPath,
        bearer: Bearer,
        values: &IndexMap<String, f32>,
    ) -> Vec<(TraitId, f32)> {
        let mut resolve = |name, value| {
            let id = self.trait_of(place, bearer, name, TraitKind::Number)?;
            Some((id, self.clamp_to_unit(place, name, value)))
        };
        values.iter().filter_map(|(name, &value)| resolve(name, value)).collect()
    }

    /// The Trait of this name and kind. Any Tie matches a Tie, and a Mood matches a number.
    pub(super) fn trait_of(
        &mut self,
        place: FieldPath,
        bearer: Bearer,
        name: &str,
        kind: TraitKind,
    ) -> Option<TraitId> {
        let traits = &self.world.traits;
        let fits = |&index: &usize| {
            traits[index].of == bearer && traits[index].kind.label() == kind.label()
        };
        let named = self.vocabulary.items(name).iter().filter(|item| item.kind == ItemKind::Trait);
        let found = named.map(|item| item.index).find(fits);
        if found.is_none() {
            let (owner, kind) = (WordKind::from(bearer).label(), kind.label());
            let names = (0..traits.len()).filter(fits).map(|index| &*traits[index].name);
            let problem = Problem::error(place, format!("{owner}s have no {kind} “{name}”"))
                .hint("Create it, or remove this value.");
            self.unknown_name(problem, name, names);
        }
        found.map(TraitId::new)
    }

    pub(super) fn distances(&mut self) -> Vec<u32> {
        for (index, stage) in self.world.stages.iter().enumerate() {
            let item = ItemKind::Stage.at(index);
            for (name, &minutes) in &stage.distances {
                let place = item.field(Stage::distances);
                let earlier = self.find(place, ItemKind::Stage, name).filter(|it| it.index < index);
                let back = earlier
                    .and_then(|it| self.world.stages[it.index].distances.get(&stage.name).copied());
                if let Some(back) = back.filter(|&back| back != minutes) {
                    let message = format!("it is {minutes} minutes to “{name}”, but {back} back");
                    self.warn(place, message).hint("Give the distance on one side only.");
                }
            }
            if !(stage.x.is_finite() && stage.y.is_finite()) {
                self.error(item.field(Stage::x), "its position on the map is not a number");
            }
        }
        let nowhere = Stage::default();
        let stages =
            || std::iter::once(&nowhere).chain(self.world.stages.iter().map(|stage| &**stage));
        stages().flat_map(|from| stages().map(|to| from.minutes_to(to))).collect()
    }

    pub(super) fn initial_values(&mut self, variables: &[Arc<Variable>]) -> Vec<Option<Script>> {
        let scripts = variables.iter().enumerate().map(|(index, variable)| {
            let_scripts!(Variable { initial } = &**variable);
            let item = ItemKind::Variable.at(index);
            if matches!(variable.holds, Type::Text | Type::List(_) | Type::Effect) {
                let message = format!("a variable cannot hold {}", variable.holds);
                self.error(item.field(Variable::holds), message)
                    .hint("It can hold a number, a condition, or one word.");
            }
            self.script(item.field(Variable::initial), initial)
        });
        scripts.collect()
    }
}

fn blank(holds: Type) -> Value {
    match holds {
        Type::Number => 0.0.into(),
        Type::Condition => false.into(),
        _ => Value::None,
    }
}
