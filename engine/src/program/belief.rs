//! The credence script, and what the rules of belief need to know of each Verb.

use std::sync::Arc;

use super::builder::Builder;
use super::{AudienceRule, VerbRule, WitnessRule};
use crate::belief::{NoticedBy, VerbFacts};
use crate::ids::VerbId;
use crate::perception::SenseId;
use crate::script::{Builtin, FunctionBody, Script};
use crate::state::Facts;
use crate::world::{Item, Presence, Settings};

impl Builder<'_> {
    /// A credence that draws luck or asks about belief is a problem, and counts as blank.
    pub(super) fn credence(&mut self, source: &str, functions: &[FunctionBody]) -> Option<Script> {
        let place = Item::WORLD.field(Settings::credence);
        let script = self.script(place, source)?;
        let is_barred = |it: &Builtin| it.is_lucky() || matches!(it.name, "believes" | "recalls");
        let Some(barred) = script.root.find_builtin(functions, is_barred) else {
            return Some(script);
        };
        let (what, hint) = match barred.is_lucky() {
            true => (
                "draw luck",
                "Belief is worked out afresh each time, and would flicker. Set a Trait by luck, and read that.",
            ),
            false => (
                "ask about belief",
                "Belief rests on credence. Lower a view when someone is caught out, and read that.",
            ),
        };
        let message = format!("credence cannot {what}, as `{}` does", barred.name);
        self.error(place, message).hint(hint);
        None
    }
}

pub(super) fn verb_facts(
    verbs: &[Arc<VerbRule>],
    audiences: &[AudienceRule],
    start: &Facts,
) -> Vec<VerbFacts> {
    let facts = |(id, verb): (VerbId, &Arc<VerbRule>)| {
        let (audience, presences) = (&audiences[verb.audience.rule], &verb.audience.presences);
        let shows_to = |sense| {
            let showings = start.layout.as_ref().map(|layout| &layout.fixtures.showings[id]);
            showings.is_none_or(|showings| showings.iter().any(|showing| showing.0 == sense))
        };
        let noticed_by = match audience.witnesses {
            _ if audience.witness_if.is_some() => NoticedBy::Named(Vec::new()),
            WitnessRule::Everyone => NoticedBy::Everyone,
            WitnessRule::WhoeverNotices => NoticedBy::Senses {
                sight: shows_to(SenseId::SIGHT),
                sound: shows_to(SenseId::SOUND),
            },
            WitnessRule::ObjectAndSpies => NoticedBy::Named(verb.object.into_iter().collect()),
            WitnessRule::Named => NoticedBy::Named(verb.audience.witness_sockets.clone()),
            WitnessRule::Subject | WitnessRule::Nobody => NoticedBy::Named(Vec::new()),
        };
        VerbFacts {
            present_object: verb.object.filter(|&it| presences.contains(&(it, Presence::There))),
            once_per: verb.once.as_ref().filter(|once| once.again_after.is_none()).map(|once| {
                let sockets = once.sockets.iter().copied().map(Some);
                once.per_subject.then_some(None).into_iter().chain(sockets).collect()
            }),
            noticed_by,
        }
    };
    VerbId::up_to(verbs.len()).zip(verbs).map(facts).collect()
}
