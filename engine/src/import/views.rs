//! What each Actor thinks at the start, where that is not what she would think by default.

use indexmap::IndexMap;

use super::Report;
use super::cast::{in_file, strangers_to};
use super::kind::Kind;
use super::source::Source;
use super::traits::is_visible;
use super::usage::Usage;
use super::xml::{self, Element};
use crate::bounded::LIMIT;
use crate::world::{Actor, View};

/// How sure Storytron's Actors are of a Prop or a Stage.
const SURE_OF_THINGS: f32 = 0.99;

const READERS_OF_ANY_VIEW: [&str; 2] = ["CorrespondingPActorTrait", "AdjustPActorTrait"];
const READERS_OF_ANY_CONFIDENCE: [&str; 5] = [
    "CorrespondingCActorTrait",
    "CorrespondingPWeight",
    "GreatestCValue",
    "LeastCValue",
    "AdjustPActorTrait",
];

/// `actors` begins with Fate.
pub(super) fn fill(
    actors: &mut [Actor],
    source: &Source<'_>,
    usage: &Usage<'_>,
    report: &mut Report,
) {
    for (index, (actor, (_, element))) in
        actors.iter_mut().zip(in_file(source, Kind::Actor)).enumerate()
    {
        let stored = (source.root.listed("pValueSet", "pValues"))
            .find(|values| values.attribute("OfWhom") == Some(element.label()));
        let mut viewer = Viewer { source, usage, report, index, element, stored };
        actor.views = viewer.views(Kind::Actor, Kind::ActorTrait, "AboutWhom");
        actor.prop_views = viewer.views(Kind::Prop, Kind::PropTrait, "AboutWhat");
        actor.stage_views = viewer.views(Kind::Stage, Kind::StageTrait, "AboutWhere");
        actor.homey = viewer.homey();
    }
}

struct Viewer<'v> {
    source: &'v Source<'v>,
    usage: &'v Usage<'v>,
    report: &'v mut Report,
    index: usize,
    element: Element<'v>,
    /// Her entry in the file's `pValueSet`.
    stored: Option<Element<'v>>,
}

impl<'v> Viewer<'v> {
    fn views(&mut self, kind: Kind, traits: Kind, tag: &'static str) -> IndexMap<String, View> {
        let skipped = usize::from(kind == Kind::Prop && !self.usage.needs_nothing);
        let words = self.source.words(kind).iter().enumerate().skip(skipped);
        let views = words.map(|(about, word)| {
            let mut entries = self.stored.into_iter().flat_map(|values| values.all(tag));
            let stored = entries.find(|entry| entry.label() == word.label);
            (word.name.clone(), self.view(kind, about, traits, stored))
        });
        views.filter(|(_, view)| *view != View::default()).collect()
    }

    fn view(
        &mut self,
        kind: Kind,
        about: usize,
        traits: Kind,
        stored: Option<Element<'v>>,
    ) -> View {
        let (source, is_actor) = (self.source, kind == Kind::Actor);
        let thing = source.words(kind)[about].element;
        let knows = thing.is_none_or(|it| !strangers_to(source, it).contains(&self.index));
        let sign = if knows { 1.0 } else { -1.0 };
        let kinship = self.number(stored, "stranger_Kin").unwrap_or(0.0);
        let mut view = View::default();
        for (index, word) in source.words(traits).iter().enumerate() {
            let (label, is_visible) = (word.label, is_visible(source, traits, index));
            let truth = thing.and_then(|it| it.value(label)?.trim().parse().ok()).unwrap_or(0.0);
            let (usual_view, first_view) = if is_visible && knows {
                (truth, truth)
            } else if is_actor {
                let accord = self.number(Some(self.element), &format!("accord{label}"));
                let share = 1.0 - (1.0 - kinship) / 2.0;
                let usual = if about == self.index { truth } else { truth * 0.5 };
                (usual, truth * share + accord.unwrap_or(0.0) * (1.0 - share))
            } else {
                (0.0, 0.0)
            };
            let (usual_confidence, first_confidence) = match (is_visible, is_actor) {
                (true, true) => (sign * LIMIT, sign * LIMIT),
                (true, false) => (sign * LIMIT, sign * SURE_OF_THINGS),
                (false, _) => (0.0, kinship),
            };
            // What Storytron only computes is worth writing out only if a script reads it.
            let is_read = |own: &[String], general: &[&str]| {
                own.iter().any(|it| self.usage.uses(it))
                    || (is_actor && self.usage.uses_any(general))
            };
            let first_view =
                is_read(&[format!("P{label}")], &READERS_OF_ANY_VIEW).then_some(first_view);
            let readers = [format!("C{label}"), format!("P{label}Weight")];
            let first_confidence =
                is_read(&readers, &READERS_OF_ANY_CONFIDENCE).then_some(first_confidence);
            for (values, key, first, usual) in [
                (&mut view.traits, format!("p{label}"), first_view, usual_view),
                (&mut view.confidence, format!("c{label}"), first_confidence, usual_confidence),
            ] {
                let value = self.number(stored, &key).or(first).filter(|&value| value != usual);
                values.extend(value.map(|value| (word.name.clone(), value)));
            }
        }
        for (name, operators) in [
            ("stranger_Kin", ["Kinship", "SetKinship"]),
            ("debt_Grace", ["Debt_Grace", "AdjustDebt_Grace"]),
        ] {
            match self.number(stored, name).filter(|&value| value != 0.0) {
                Some(value) if self.usage.uses_any(&operators) => {
                    view.traits.insert(name.into(), value);
                }
                Some(_) => self.report.dropped(name, "the Actors' values, which no script reads"),
                None => {}
            }
        }
        view
    }

    fn homey(&mut self) -> IndexMap<String, f32> {
        let label = self.element.label();
        let values = in_file(self.source, Kind::Stage).filter_map(|(name, stage)| {
            let entry =
                stage.listed("unwelcoming_Homey", "ofWhom").find(|it| it.label() == label)?;
            Some((name.into(), xml::number(entry.text(), "unwelcoming_Homey", name, self.report)?))
        });
        values.filter(|&(_, value)| value != 0.0).collect()
    }

    fn number(&mut self, holder: Option<Element<'v>>, key: &str) -> Option<f32> {
        holder?.number(key, self.element.label(), self.report)
    }
}
