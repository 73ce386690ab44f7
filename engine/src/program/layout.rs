//! The starting layout: what is in what, and the fixed data that perception needs.

use std::sync::Arc;

use smallvec::SmallVec;

use super::Problem;
use super::builder::Builder;
use crate::ids::{ActorId, PropId, StageId};
use crate::let_scripts;
use crate::script::Script;
use crate::state::{
    Facts, Fixture, Fixtures, Latch, Layout, Passes, SenseId, Showing, Spot, Thing,
};
use crate::value::Value;
use crate::world::{
    Actor, DEFAULT_MATERIAL, Field, FieldPath, ItemKind, Level, MAX_SENSES, Material, Prop,
    PropKind, STOCK_SENSES, Verb,
};

pub(super) fn field(prop: PropId, field: Field) -> FieldPath {
    ItemKind::Prop.at(prop.index()).field(field)
}

impl Builder<'_> {
    /// Checks Props, senses and materials, and adds a layout to the facts if the world needs one.
    /// Gives the Props that go wherever a condition is met.
    pub(super) fn build_layout(
        &mut self,
        props: &[Arc<Prop>],
        facts: &mut Arc<Facts>,
    ) -> Vec<(PropId, Script)> {
        let world = self.world;
        self.check_senses();
        let materials = self.materials();
        let mut fixtures = Fixtures { showings: self.showings(), ..Fixtures::default() };
        let (mut layout, mut conditional_props) = (Layout::default(), Vec::new());
        for (id, prop) in PropId::up_to(props.len()).zip(props) {
            let_scripts!(Prop { wherever, texts: _ } = &**prop);
            fixtures.props.push(self.fixture(id, prop, &materials));
            fixtures.connectors.extend((prop.kind == PropKind::Connector).then_some(id));
            fixtures.emanations.extend(prop.kind.is_emanation().then_some(id));
            let wherever = self.script(field(id, Prop::wherever), wherever);
            conditional_props.extend(wherever.map(|script| (id, script)));
            layout.places.push(self.places(facts, id, prop));
            let (closes, locked) = (prop.kind.closes(), prop.kind.closes() && prop.locked);
            layout.latches.push(Latch { open: !closes || (prop.open && !locked), locked });
        }
        layout.seats = self.seats();
        self.link_passages(facts, &mut fixtures, &mut layout);
        self.break_cycles(&mut layout);
        if !(self.needs_layout() || world.uses_senses()) {
            return conditional_props;
        }

        let everyone = || std::iter::once(&world.fate).chain(&world.actors);
        let signature = |it: &Arc<Actor>| {
            let voice = it.distinctive_voice.then_some(SenseId::SOUND);
            voice.into_iter().chain(it.distinctive_scent.then_some(SenseId::SMELL)).collect()
        };
        fixtures.signatures = everyone().map(signature).collect();
        let things = || (0..facts.actors.len() + facts.props.len()).map(Thing::new);
        let viewers = ActorId::up_to(facts.actors.len());
        let opinions = &facts.opinions;
        layout.seen =
            viewers.flat_map(|viewer| things().map(move |it| opinions.knows(viewer, it))).collect();
        layout.came_from = vec![StageId::NOWHERE; facts.actors.len()];
        layout.bound_for = vec![None; facts.actors.len()];
        layout.fixtures = Arc::new(fixtures);
        let facts = Arc::make_mut(facts);
        facts.layout = Some(Box::new(layout));
        facts.update_derived();
        conditional_props
    }

    fn check_senses(&mut self) {
        for (index, sense) in self.world.senses.iter().enumerate() {
            let message = match STOCK_SENSES.len() + index {
                MAX_SENSES.. => format!("a world is limited to {MAX_SENSES} senses"),
                _ if STOCK_SENSES.contains(&&*sense.name) => {
                    format!("every world has the sense “{}” already", sense.name)
                }
                _ => continue,
            };
            let place = ItemKind::Sense.at(index).field(Field::Name);
            self.error(place, message).hint("Delete this one.");
        }
    }

    fn sense(&mut self, place: FieldPath, name: &str) -> Option<SenseId> {
        let found = SenseId::named(self.world, name);
        if found.is_none() {
            let problem = Problem::error(place, format!("no sense “{name}”"))
                .hint("Add it in the Senses view, or choose another sense.");
            self.unknown_name(problem, name, self.world.sense_names());
        }
        found
    }

    fn materials(&mut self) -> Vec<(Passes, u32)> {
        let materials = self.world.materials.iter().enumerate().map(|(index, material)| {
            let place = ItemKind::Material.at(index).field(Material::passes);
            let mut passes = Passes::default();
            for (name, &level) in &material.passes {
                let Some(sense) = self.sense(place, name) else { continue };
                passes.set(sense, level);
                if sense.needs_contact() && matches!(level, Level::Distant | Level::Obscured) {
                    let message = format!("{name} works only at transparent, so this is opaque");
                    self.warn(place, message);
                }
            }
            (passes, material.gap)
        });
        materials.collect()
    }

    fn showings(&mut self) -> Vec<Showing> {
        let showings = self.world.verbs.iter().enumerate().map(|(index, verb)| {
            let place = ItemKind::Verb.at(index).field(Verb::shows);
            let shows = verb.shows.iter();
            let mut showing: Showing =
                shows.filter_map(|(name, &size)| Some((self.sense(place, name)?, size))).collect();
            showing.sort_by_key(|&(sense, _)| sense);
            showing
        });
        showings.collect()
    }

    pub(super) fn prop(&mut self, place: FieldPath, name: Option<&str>) -> Option<PropId> {
        self.word(place, ItemKind::Prop, name).prop().ok()
    }

    fn fixture(&mut self, id: PropId, prop: &Arc<Prop>, materials: &[(Passes, u32)]) -> Fixture {
        let material = match &*prop.material {
            DEFAULT_MATERIAL => self.vocabulary.find(ItemKind::Material, DEFAULT_MATERIAL),
            name => self.find(field(id, Prop::material), ItemKind::Material, name),
        };
        let (passes, gap) = material.map(|item| materials[item.index]).unwrap_or_default();
        let keys = prop.keys.iter().filter_map(|key| self.prop(field(id, Prop::keys), Some(key)));
        let keys = keys.collect();
        let senses =
            prop.appearances.iter().map(|it| self.sense(field(id, Prop::appearances), &it.sense));
        let appearances = senses.collect();
        if !prop.kind.closes() && (!prop.open || prop.locked || prop.openable || prop.lockable) {
            let message = crate::grammar::with_article(prop.kind.label())
                + " cannot be opened, closed or locked";
            self.warn(field(id, Prop::kind), message)
                .hint("Make it a container, a connector or a door.");
        }
        let (prop, kind) = (prop.clone(), prop.kind);
        Fixture { prop, kind, passes, gap, latch: id, guards: None, keys, appearances }
    }

    fn places(&mut self, facts: &Facts, id: PropId, prop: &Prop) -> SmallVec<[Spot; 2]> {
        let inside = self.prop(field(id, Prop::inside), prop.inside.as_deref());
        let state = &facts.props[id];
        let first = state.carrier.map(Spot::Actor).or(inside.map(Spot::Prop));
        let further = prop.also_in.iter().map(|holder| {
            let (kind, name) = holder.parts();
            self.word(field(id, Prop::also_in), kind, Some(name))
        });
        let further = further.filter_map(|word: Value| Spot::of(word).ok());
        let mut places = SmallVec::new();
        for place in std::iter::once(first.unwrap_or(Spot::Stage(state.stage))).chain(further) {
            if place != Spot::NOWHERE && !places.contains(&place) {
                places.push(place);
            }
        }
        places
    }

    fn seats(&mut self) -> Vec<Option<PropId>> {
        let cast = self.world.actors.iter().enumerate().map(|(index, actor)| {
            let place = ItemKind::Actor.at(index).field(Actor::inside);
            let seat = self.prop(place, actor.inside.as_deref())?;
            let prop = &self.world.props[seat];
            if !matches!(prop.kind, PropKind::Container | PropKind::Surface) {
                let message = format!("“{}” has no room for an Actor", prop.name);
                self.warn(place, message).hint("Make it a container or a surface.");
            }
            Some(seat)
        });
        std::iter::once(None).chain(cast).collect()
    }

    /// Finds cycles of containment by depth-first search, and cuts each at its back edge.
    fn break_cycles(&mut self, layout: &mut Layout) {
        #[derive(Clone, Copy, PartialEq)]
        enum Visit {
            NotStarted,
            InProgress,
            Done,
        }
        let props = layout.places.len();
        let mut visits = vec![Visit::NotStarted; props];
        for start in PropId::up_to(props) {
            let mut stack = vec![(start, 0)];
            while let Some((prop, tried)) = stack.pop() {
                let Some(&place) =
                    layout.places[prop].get(tried).filter(|_| visits[prop] != Visit::Done)
                else {
                    visits[prop] = Visit::Done;
                    continue;
                };
                visits[prop] = Visit::InProgress;
                let around = match place {
                    Spot::Prop(around) => Some(around),
                    Spot::Actor(carrier) => layout.seats[carrier],
                    Spot::Stage(_) | Spot::Outside(_) => None,
                };
                if around.is_some_and(|around| visits[around] == Visit::InProgress) {
                    layout.places[prop].remove(tried);
                    stack.push((prop, tried));
                    self.inside_itself(prop, place);
                } else {
                    stack.push((prop, tried + 1));
                    stack.extend(around.map(|around| (around, 0)));
                }
            }
        }
    }

    fn inside_itself(&mut self, id: PropId, place: Spot) {
        let (world, prop) = (self.world, &self.world.props[id]);
        let holder = place.word().item().and_then(|item| world.name_of(item)).unwrap_or_default();
        let at_fault = match place {
            Spot::Prop(_) if prop.inside.as_deref() == Some(holder) => Prop::inside,
            Spot::Actor(_) if prop.carrier.as_deref() == Some(holder) => Prop::carrier,
            _ => Prop::also_in,
        };
        let message = match place == Spot::Prop(id) {
            true => format!("“{}” is inside itself", prop.name),
            false => format!("“{}” is inside itself, by way of “{holder}”", prop.name),
        };
        self.error(field(id, at_fault), message)
            .hint("Put it somewhere else. Until then it is in Nowhere.");
    }
}
