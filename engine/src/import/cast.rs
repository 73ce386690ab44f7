//! Traits, Quantifiers, Actors, Props and Stages.

use std::sync::Arc;

use indexmap::IndexMap;

use super::kind::Kind;
use super::source::{Source, Word};
use super::traits::{Extra, extra_traits, has_value, traits_of};
use super::usage::{HOW_MUCH, Usage};
use super::xml::{self, Element};
use super::{Report, views};
use crate::World;
use crate::assets::Assets;
use crate::world::AssetKind;
use crate::world::{Actor, Bearer, Pronouns, Prop, Quantifier, Stage};

/// Minutes of travel for each unit of Storytron's map.
const MAP_SCALE: f32 = 100.0;

pub(super) fn fill(
    world: &mut World,
    source: &Source<'_>,
    usage: &Usage<'_>,
    assets: &Assets,
    report: &mut Report,
) {
    let own_traits = Kind::BEARERS.into_iter().flat_map(|bearer| traits_of(source, bearer));
    let extras = extra_traits(source, usage);
    let folder = format!("{}_rsc", world.title);
    let mut reader = CastImporter { source, usage, extras: &extras, assets, folder, report };
    world.traits = own_traits.chain(extras.iter().map(Extra::to_trait)).map(Arc::new).collect();
    let quantifiers = source.words(Kind::Quantifier).iter().enumerate();
    world.quantifiers = (quantifiers.take(HOW_MUCH + usize::from(usage.needs_how_much)))
        .map(|(index, word)| Quantifier {
            name: word.name.clone(),
            value: if index == HOW_MUCH { 0.0 } else { (index as f32 - 5.0) / 5.1 },
            ..Quantifier::default()
        })
        .map(Arc::new)
        .collect();

    let mut actors: Vec<_> = in_file(source, Kind::Actor).map(|it| reader.actor(it)).collect();
    let nothing =
        Prop { name: "nothing".into(), visible: false, in_play: false, ..Prop::default() };
    let nothing = Prop { owner: Some(source.name(Kind::Actor, 0).into()), ..nothing };
    let props = in_file(source, Kind::Prop).map(|it| reader.prop(it));
    world.props =
        usage.needs_nothing.then_some(nothing).into_iter().chain(props).map(Arc::new).collect();
    let mut stages: Vec<_> = in_file(source, Kind::Stage).map(|it| reader.stage(it)).collect();
    reader.keep_distances(&mut stages);
    world.stages = stages.into_iter().map(Arc::new).collect();
    reader.report_unused_values();
    views::fill(&mut actors, source, usage, report);
    world.fate = Arc::new(actors.remove(0));
    world.actors = actors.into_iter().map(Arc::new).collect();
}

pub(super) type NamedElement<'s> = (&'s str, Element<'s>);

/// The name and element of each word that is not built in.
pub(super) fn in_file<'s>(
    source: &'s Source<'s>,
    kind: Kind,
) -> impl Iterator<Item = NamedElement<'s>> {
    source.words(kind).iter().filter_map(|word| Some((&*word.name, word.element?)))
}

/// The positions of the Actors who do not know of something.
pub(super) fn strangers_to(source: &Source<'_>, thing: Element<'_>) -> Vec<usize> {
    let denials = thing.listed("knowsMe", "ofWhom").filter(|entry| !xml::is_true(entry.text()));
    denials.filter_map(|entry| source.constant(Kind::Actor, entry.label())).collect()
}

struct CastImporter<'r> {
    source: &'r Source<'r>,
    usage: &'r Usage<'r>,
    extras: &'r [Extra],
    assets: &'r Assets,
    /// The folder, within `assets`, that holds this world's pictures.
    folder: String,
    report: &'r mut Report,
}

impl CastImporter<'_> {
    fn actor(&mut self, entry @ (name, element): NamedElement<'_>) -> Actor {
        if self.number::<u32>(entry, "occupiedUntil") > 0 {
            self.report.dropped(name, "the starting occupiedUntil, which Storytron ignores");
        }
        if self.reference(entry, "spyingOn", Kind::Actor).is_some() {
            self.report.dropped(name, "the starting spyingOn: set Spying on, if it is meant");
        }
        Actor {
            pronouns: if element.flag("female", false) { Pronouns::She } else { Pronouns::He },
            description: description(element),
            picture: self.picture(entry),
            stage: self.reference(entry, "location", Kind::Stage),
            active: element.flag("active", true),
            conscious: !element.flag("unconscious", false),
            stays_put: element.flag("dontMoveMe", false),
            target: self.reference(entry, "targetStage", Kind::Stage),
            unknown_to: self.unknown_to(element),
            traits: self.numbers(entry, Bearer::Actor),
            texts: self.texts(element, Bearer::Actor),
            ..Actor::named(name)
        }
    }

    fn prop(&mut self, entry @ (name, element): NamedElement<'_>) -> Prop {
        let is_carried = element.flag("carried", false);
        let owner = self.owner(entry, is_carried || self.usage.uses_any(&["Owner", "SetCarried"]));
        let carrier = owner.clone().filter(|_| is_carried && !self.usage.watches_props);
        let mut owners =
            in_file(self.source, Kind::Actor).filter(|it| carrier.as_deref() == Some(it.0));
        if owners.any(|(_, owner)| owner.value("location") != element.value("location")) {
            self.report.changed(name, "it is carried, and so starts where its owner does");
        }
        let mut traits = self.numbers(entry, Bearer::Prop);
        traits.extend((is_carried && self.usage.watches_props).then(|| ("Carried".into(), 1.0)));
        Prop {
            name: name.into(),
            description: description(element),
            picture: self.picture(entry),
            stage: self.reference(entry, "location", Kind::Stage).filter(|_| carrier.is_none()),
            carrier,
            owner,
            visible: element.flag("visible", true),
            in_play: element.flag("inPlay", true),
            unknown_to: self.unknown_to(element),
            traits,
            texts: self.texts(element, Bearer::Prop),
            ..Prop::default()
        }
    }

    fn stage(&mut self, entry @ (name, element): NamedElement<'_>) -> Stage {
        let [x, y] = self.position(entry).map(|it| (it * MAP_SCALE * 10.0).round() / 10.0);
        Stage {
            name: name.into(),
            description: description(element),
            picture: self.picture(entry),
            x,
            y,
            open: element.flag("doorOpen", true),
            owner: self.owner(entry, false),
            unknown_to: self.unknown_to(element),
            traits: self.numbers(entry, Bearer::Stage),
            texts: self.texts(element, Bearer::Stage),
            ..Stage::default()
        }
    }

    fn position(&mut self, entry: NamedElement<'_>) -> [f32; 2] {
        ["xCoord", "yCoord"].map(|name| self.number(entry, name))
    }

    /// Sets a distance explicitly wherever the rounded positions would change it.
    fn keep_distances(&mut self, stages: &mut [Stage]) {
        let positions: Vec<_> =
            in_file(self.source, Kind::Stage).map(|it| self.position(it).map(f64::from)).collect();
        for (from, [x, y]) in positions.iter().enumerate() {
            for (to, [far_x, far_y]) in positions.iter().enumerate().skip(from + 1) {
                let length = ((x - far_x).powi(2) + (y - far_y).powi(2)).sqrt();
                let minutes = (f64::from(MAP_SCALE) * length) as u32;
                if stages[from].minutes_to(&stages[to]) != minutes {
                    let name = stages[to].name.clone();
                    stages[from].distances.insert(name, minutes);
                }
            }
        }
    }

    /// To Storytron, what nobody owns is Fate's.
    fn owner(&mut self, entry: NamedElement<'_>, names_fate: bool) -> Option<String> {
        let fate = names_fate.then(|| self.source.name(Kind::Actor, 0).into());
        self.reference(entry, "owner", Kind::Actor).or(fate)
    }

    /// The name of the word in a field, unless it is Fate or Nowhere. One that the file does not
    /// have is kept, and so becomes a listed problem.
    fn reference(
        &mut self,
        (place, element): NamedElement<'_>,
        field: &str,
        kind: Kind,
    ) -> Option<String> {
        let label = element.value(field)?;
        let Some(index) = self.source.last_named(kind, label) else {
            let message =
                format!("its {field} is “{label}”, and there is no such {}", kind.label());
            self.report.problem(place, message);
            return Some(label.into());
        };
        (index > 0).then(|| self.source.name(kind, index).into())
    }

    fn picture(&mut self, (place, element): NamedElement<'_>) -> Option<String> {
        let file = Some(element.prose("image")).filter(|file| !file.is_empty())?;
        let name = format!("{}/{file}", self.folder);
        let fault = self.assets.get(AssetKind::Picture, &name).err();
        if let Some(fault) = &fault {
            self.report.dropped(place, format!("its picture, since {name} {fault}"));
        }
        fault.is_none().then_some(name)
    }

    fn unknown_to(&self, element: Element<'_>) -> Vec<String> {
        let strangers = strangers_to(self.source, element).into_iter();
        strangers.map(|actor| self.source.name(Kind::Actor, actor).into()).collect()
    }

    fn number<T: xml::Number + Default>(
        &mut self,
        (place, element): NamedElement<'_>,
        key: &str,
    ) -> T {
        element.number(key, place, self.report).unwrap_or_default()
    }

    fn numbers(&mut self, entry: NamedElement<'_>, of: Bearer) -> IndexMap<String, f32> {
        let (source, extras) = (self.source, self.extras);
        let moods = source.words(Kind::MoodTrait).iter().filter(|_| of == Bearer::Actor);
        let own = source.words(Kind::BEARERS[of as usize].2).iter().chain(moods);
        let extras = extras.iter().filter(|it| it.of == of && !it.key.is_empty());
        (own.map(|it| (&it.name, it.label)).chain(extras.map(|it| (&it.name, &*it.key))))
            .map(|(name, key)| (name.clone(), self.number(entry, key)))
            .filter(|&(_, value)| value != 0.0)
            .collect()
    }

    fn texts(&self, element: Element<'_>, of: Bearer) -> IndexMap<String, String> {
        let words = self.source.text_traits[of as usize].iter();
        (words.map(|word| (word.name.clone(), element.prose(word.label).to_owned())))
            .filter(|(_, text)| !text.is_empty())
            .collect()
    }

    fn report_unused_values(&mut self) {
        for Word { label, .. } in self.source.words(Kind::ActorTrait) {
            for (key, what) in [
                (format!("{label}Weight"), "the Actors' weights for it, which no script reads"),
                (format!("accord{label}"), "the Actors' accords, but for their first impressions"),
            ] {
                if has_value(self.source, &key) && !self.extras.iter().any(|it| it.key == key) {
                    self.report.dropped(label, what);
                }
            }
        }
    }
}

/// Storytron shows a description as HTML. Its line breaks and emphasis become ours.
fn description(element: Element<'_>) -> String {
    const MARKS: [(&str, &str); 5] =
        [("p", "\n\n"), ("br", "\n"), ("i", "*"), ("em", "*"), ("b", "**")];
    let mut text = element.prose("description").to_owned();
    for (tag, mark) in MARKS {
        for form in [format!("<{tag}>"), format!("</{tag}>"), format!("<{tag}/>")] {
            text = text.replace(&form, mark);
        }
    }
    while text.contains("\n\n\n") {
        text = text.replace("\n\n\n", "\n\n");
    }
    text
}
