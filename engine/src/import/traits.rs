//! The world's Traits: Storytron's own, and those that stand in for what it has built in.

use super::cast::in_file;
use super::kind::Kind;
use super::source::{Source, Word};
use super::usage::Usage;
use super::xml::{self, Element};
use crate::world::{Bearer, Trait, TraitKind};

/// The half-life at which a Mood is divided by 1.3 each minute.
const MOOD_HALF_LIFE: f32 = 2.641_926_8;

/// Whether the Trait at a position is seen on meeting. An Actor's first two never are.
pub(super) fn is_visible(source: &Source<'_>, kind: Kind, index: usize) -> bool {
    let element = source.words(kind)[index].element;
    kind != Kind::ActorTrait
        || (index > 1 && element.is_some_and(|it| it.attribute_flag("visible")))
}

pub(super) fn traits_of(source: &Source<'_>, (of, _, kind): (Bearer, Kind, Kind)) -> Vec<Trait> {
    let plain = |word: &Word<'_>| Trait {
        name: word.name.clone(),
        of,
        description: word.element.map_or("", |it| xml::unless_blank(it.text())).into(),
        ..Trait::default()
    };
    let is_shown = |element: Option<Element<'_>>| {
        of != Bearer::Actor || element.is_none_or(|it| it.attribute_flag("rvisible"))
    };
    let numbers = source.words(kind).iter().enumerate().map(|(index, word)| Trait {
        visible: is_visible(source, kind, index),
        hunch: if of == Bearer::Actor { 0.5 } else { 0.0 },
        shown_to_player: is_shown(word.element) && is_shown(source.root.child("outerTraits")),
        ..plain(word)
    });
    let moods = source.words(Kind::MoodTrait).iter().filter(|_| of == Bearer::Actor);
    let moods = moods.map(|word| Trait {
        kind: TraitKind::Mood,
        half_life: MOOD_HALF_LIFE,
        shown_to_player: false,
        ..plain(word)
    });
    let texts = source.text_traits[of as usize].iter();
    numbers
        .chain(moods)
        .chain(texts.map(|it| Trait { kind: TraitKind::Text, ..plain(it) }))
        .collect()
}

/// A Trait that stands in for something which Storytron has built in.
pub(super) struct Extra {
    pub name: String,
    pub of: Bearer,
    /// What the file calls its value.
    pub key: String,
    description: &'static str,
}

impl Extra {
    pub fn to_trait(&self) -> Trait {
        let (name, description) = (self.name.clone(), self.description.into());
        Trait { name, of: self.of, description, shown_to_player: false, ..Trait::default() }
    }
}

pub(super) fn extra_traits(source: &Source<'_>, usage: &Usage<'_>) -> Vec<Extra> {
    const WEIGHT: &str = "How much she cares about that Trait.";
    const ACCORD: &str = "Her bias in judging others by that Trait.";
    const KIN: &str = "An Actor's view of it says how closely she is related to the other.";
    const DEBT: &str = "An Actor's view of it says how far the other is in her debt or grace.";
    const PHONE: &str = "A hundredth of the Priority of whoever is on the phone with her.";
    const CARRIED: &str = "Above 0, it follows its owner when she arrives somewhere.";
    const MAP: &str = "Its position on Storytron's map.";
    let mut extras = Vec::new();
    let mut add = |is_needed: bool, of, name: &str, key: &str, description| {
        extras.extend(is_needed.then(|| Extra {
            name: name.into(),
            of,
            key: key.into(),
            description,
        }));
    };
    let any_weight = usage.uses_any(&["CorrespondingWeight", "CorrespondingPWeight"]);
    for Word { label, name, .. } in source.words(Kind::ActorTrait) {
        let (weight, accord) = (format!("{label}Weight"), format!("accord{label}"));
        let is_read = usage.uses_any(&[&weight, &format!("P{weight}")]);
        let is_weighed = is_read || (any_weight && has_value(source, &weight));
        add(is_weighed, Bearer::Actor, &format!("{name}Weight"), &weight, WEIGHT);
        let is_biased = usage.uses("AdjustPActorTrait") && has_value(source, &accord);
        add(is_biased, Bearer::Actor, &format!("accord{name}"), &accord, ACCORD);
    }
    add(usage.uses_any(&["Kinship", "SetKinship"]), Bearer::Actor, "stranger_Kin", "", KIN);
    add(usage.uses_any(&["Debt_Grace", "AdjustDebt_Grace"]), Bearer::Actor, "debt_Grace", "", DEBT);
    add(usage.uses("OnThePhoneWith"), Bearer::Actor, "OnThePhoneWith", "", PHONE);
    add(usage.watches_props, Bearer::Prop, "Carried", "", CARRIED);
    add(usage.uses_any(&["XCoord", "SetXCoord"]), Bearer::Stage, "XCoord", "xCoord", MAP);
    add(usage.uses_any(&["YCoord", "SetYCoord"]), Bearer::Stage, "YCoord", "yCoord", MAP);
    extras
}

/// Whether any Actor has a value other than 0.
pub(super) fn has_value(source: &Source<'_>, key: &str) -> bool {
    let is_set = |text: &str| text.trim().parse() != Ok(0.0_f32);
    in_file(source, Kind::Actor).any(|(_, actor)| actor.value(key).is_some_and(is_set))
}
