//! The world's settings, resolved.

use super::Problem;
use super::builder::Builder;
use crate::ids::{TraitId, VerbId};
use crate::world::{
    Bearer, Item, ItemKind, Motive, Quantifier, Settings, Trait, TraitKind, Travel, World,
};

#[derive(Debug)]
pub(crate) struct Rules {
    pub opening: Option<VerbId>,
    pub ending: Option<VerbId>,
    pub departure: Option<VerbId>,
    pub arrival: Option<VerbId>,
    pub volatility: Option<TraitId>,
    /// Groups of four adjacent Traits that cover all the Moods, with each one's divisor per free
    /// minute.
    pub fading: Vec<(TraitId, [f32; 4])>,
    /// By Trait, whether it is an Actor's Mood.
    pub is_mood: Vec<bool>,
    /// By Actor, whether each [`Motive`] moves her.
    pub motives: Vec<[bool; Motive::ALL.len()]>,
    /// Whether the Travel Cycle can move anyone.
    pub anyone_travels: bool,
    /// The Traits that are seen on meeting, by [`Bearer`].
    pub visible_traits: [Vec<TraitId>; 3],
}

impl Builder<'_> {
    pub(super) fn rules(&mut self) -> Rules {
        let (world, settings) = (self.world, &self.world.settings);
        let motives: Vec<_> = (std::iter::once(&world.fate).chain(&world.actors))
            .map(|actor| [&settings.ignored_motives, &actor.ignored_motives])
            .map(|ignored| {
                Motive::ALL.map(|motive| !ignored.iter().any(|list| list.contains(&motive)))
            })
            .collect();
        let anyone_travels =
            motives.iter().flatten().any(|&moves| moves) || !world.timetable.is_empty();
        let needs_travel = anyone_travels && world.stages.len() > 1;
        let anyone_departs = world.verbs.iter().any(|verb| verb.travel == Travel::Departs);
        let departure = self.travel_verb(Travel::Departs, needs_travel);
        if !(settings.patience > 0.0 && settings.patience.is_finite()) {
            self.error(Item::WORLD.field(Settings::patience), "patience must be more than 0");
        }
        for scene in &world.scenes {
            for tweak in scene.scenario.set_up.values.iter().filter(|it| !it.value.is_finite()) {
                let (scene, name, value) = (&scene.name, &tweak.trait_name, tweak.value);
                let message =
                    format!("the scene “{scene}” sets {name} to {value}, which is ignored");
                self.warn(Item::WORLD.field(World::scenes), message);
            }
        }
        if settings.event_limit > settings.most_events() {
            let most = settings.most_events();
            let message = format!("a story is limited to {most} Events, and will stop there");
            self.warn(Item::WORLD.field(Settings::event_limit), message)
                .hint("Lower the Event limit.");
        }
        for (index, quantifier) in world.quantifiers.iter().enumerate() {
            let place = ItemKind::Quantifier.at(index).field(Quantifier::value);
            self.clamp_to_unit(place, "its value", quantifier.value);
        }
        self.check_tie_settings();
        let visible = |bearer| {
            let ids = TraitId::up_to(world.traits.len());
            ids.filter(|&id| world.traits[id].of == bearer && world.traits[id].visible).collect()
        };
        Rules {
            opening: self.verb(Item::WORLD.field(Settings::opening), settings.opening.as_deref()),
            ending: self.verb(Item::WORLD.field(Settings::ending), settings.ending.as_deref()),
            departure,
            arrival: self.travel_verb(Travel::Arrives, anyone_departs),
            volatility: self.volatility(),
            fading: group_in_fours(self.moods()),
            is_mood: (world.traits.iter())
                .map(|it| (it.kind, it.of) == (TraitKind::Mood, Bearer::Actor))
                .collect(),
            motives,
            anyone_travels: (anyone_travels || world.stages.iter().any(|stage| stage.inner))
                && departure.is_some(),
            visible_traits: [Bearer::Actor, Bearer::Prop, Bearer::Stage].map(visible),
        }
    }

    /// A world need not have the default Trait, but any other that it names should exist.
    fn volatility(&mut self) -> Option<TraitId> {
        let (traits, name) = (&self.world.traits, &self.world.settings.volatility);
        let fits = |it: &Trait| it.of == Bearer::Actor && it.kind.is_number();
        let mut named = self.vocabulary.items(name).iter();
        let found = named.find(|item| item.kind == ItemKind::Trait && fits(&traits[item.index]));
        if found.is_none() && !name.is_empty() && *name != Settings::default().volatility {
            let place = Item::WORLD.field(Settings::volatility);
            let problem = Problem::warning(place, format!("Actors have no number Trait “{name}”"))
                .hint("Choose another. Until then, no Trait makes anyone quick to be bored.");
            self.unknown_name(
                problem,
                name,
                traits.iter().filter(|it| fits(it)).map(|it| &*it.name),
            );
        }
        found.map(|item| TraitId::new(item.index))
    }

    /// The Verb that the settings name for departing, or for arriving.
    fn travel_verb(&mut self, travel: Travel, needed: bool) -> Option<VerbId> {
        let (setting, name) = match travel {
            Travel::Departs => (Settings::departure, &self.world.settings.departure),
            _ => (Settings::arrival, &self.world.settings.arrival),
        };
        let verb = self.vocabulary.find(ItemKind::Verb, name).map(|item| VerbId::new(item.index));
        let verb = verb.filter(|&verb| self.world.verbs[verb].travel == travel);
        if verb.is_none() && needed {
            let message = format!(
                "nobody can travel, because no Verb “{name}” has its travel set to {travel:?}"
            );
            self.warn(Item::WORLD.field(setting), message)
                .hint(format!("Create that Verb, or choose another for {}s.", setting.info().name));
        }
        verb
    }

    fn moods(&mut self) -> Vec<(TraitId, f32)> {
        let mut moods = Vec::new();
        for (index, it) in self.world.traits.iter().enumerate() {
            let mut report = |field, message| {
                self.error(ItemKind::Trait.at(index).field(field), message);
            };
            if !(0.0..=1.0).contains(&it.hunch) {
                report(Trait::hunch, "a hunch must lie between 0 and 1");
            }
            if !it.half_life.is_finite() {
                report(Trait::half_life, "a half-life must be a number of minutes");
            }
            match it.kind {
                TraitKind::Mood if it.of != Bearer::Actor => {
                    report(Trait::kind, "only Actors have Moods")
                }
                TraitKind::Mood if it.half_life > 0.0 => {
                    let divisor = libm::exp2(1.0 / f64::from(it.half_life)) as f32;
                    moods.push((TraitId::new(index), divisor));
                }
                TraitKind::Mood if it.half_life.is_finite() => {
                    report(Trait::half_life, "a Mood's half-life must be more than 0")
                }
                _ => {}
            }
        }
        moods
    }
}

/// Groups Moods so that fading them is one SIMD division for each four.
fn group_in_fours(moods: Vec<(TraitId, f32)>) -> Vec<(TraitId, [f32; 4])> {
    let mut runs: Vec<(TraitId, [f32; 4])> = Vec::new();
    for (mood, divisor) in moods {
        match runs.last_mut().and_then(|(first, run)| run.get_mut(mood.index() - first.index())) {
            Some(place) => *place = divisor,
            None => runs.push((mood, [divisor, 1.0, 1.0, 1.0])),
        }
    }
    runs
}
