//! Audience Definitions, and what one means for the sockets of a particular Verb.

use std::sync::Arc;

use indexmap::IndexSet;

use super::Problem;
use super::builder::Builder;
use crate::ids::StageId;
use crate::let_scripts;
use crate::names::normal_form;
use crate::script::Script;
use crate::world::{
    Audience, Field, FieldPath, ItemKind, Presence, Venue, Verb, Witnesses, WordKind,
};

/// The part of an Audience Definition that is the same for every Verb.
#[derive(Debug, Default)]
pub(crate) struct AudienceRule {
    pub venue: VenueRule,
    /// How many others may be there, if that matters.
    pub others: Option<std::ops::RangeInclusive<u32>>,
    pub counts_everyone: bool,
    pub only_if: Option<Script>,
    pub witnesses: WitnessRule,
    pub witness_if: Option<Script>,
    pub noticed_in_nowhere: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum VenueRule {
    #[default]
    Anywhere,
    AnyStage,
    Stage(StageId),
    StageNamed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum WitnessRule {
    #[default]
    WhoeverNotices,
    ObjectAndSpies,
    /// Those in the Verb's witness sockets.
    Named,
    Everyone,
    Subject,
    Nobody,
}

/// The part that depends on a Verb's sockets.
#[derive(Debug, Default)]
pub(crate) struct VerbAudience {
    /// A position among the program's audiences.
    pub rule: usize,
    pub presences: Vec<(usize, Presence)>,
    pub witness_sockets: Vec<usize>,
}

impl Builder<'_> {
    /// Compiles the Audience Definitions, and adds one with no conditions for Verbs whose own is
    /// missing.
    pub(super) fn audiences(&mut self, audiences: &[Arc<Audience>]) -> Vec<AudienceRule> {
        self.check_audience_sockets(audiences);
        let audiences = audiences.iter().enumerate();
        let rules = audiences
            .map(|(index, it)| self.audience(ItemKind::Audience.at(index).field(Field::Name), it));
        rules.chain([AudienceRule::default()]).collect()
    }

    /// Warns of each socket that an Audience Definition names and no Verb has.
    fn check_audience_sockets(&mut self, audiences: &[Arc<Audience>]) {
        let (world, mut known) = (self.world, None);
        let actor_sockets = || -> IndexSet<_> {
            let sockets = world.verbs.iter().flat_map(|verb| &verb.sockets);
            let sockets = sockets.filter(|socket| socket.kind() == WordKind::Actor);
            sockets.map(|socket| socket.name()).chain(["object"]).map(normal_form).collect()
        };
        for (item, audience) in world.items(ItemKind::Audience).zip(audiences) {
            let mut named =
                Vec::from_iter(audience.sockets.keys().map(|it| (Audience::sockets, it)));
            if let Witnesses::Sockets(names) = &audience.witnesses {
                named.extend(names.iter().map(|it| (Audience::witnesses, it)));
            }
            for (field, name) in named {
                let known = known.get_or_insert_with(actor_sockets);
                if !known.contains(&*normal_form(name)) {
                    let message = format!("no Verb has an Actor socket “{name}”");
                    let problem = Problem::warning(item.field(field), message).hint("Remove it.");
                    self.unknown_name(problem, name, known.iter().map(|it| &**it));
                }
            }
        }
    }

    fn audience(&mut self, place: FieldPath, audience: &Audience) -> AudienceRule {
        let_scripts!(Audience { only_if, witness_if } = audience);
        let others = audience.at_least..=audience.at_most.unwrap_or(u32::MAX);
        if others.is_empty() {
            let message = "it can never be met: it asks for more others than it allows";
            self.warn(place.with(Audience::at_least), message);
        }
        AudienceRule {
            venue: match &audience.venue {
                Venue::Anywhere => VenueRule::Anywhere,
                Venue::AnyStage => VenueRule::AnyStage,
                Venue::Stage(name) => {
                    VenueRule::Stage(self.stage(place.with(Audience::venue), Some(name)))
                }
                Venue::StageNamed => VenueRule::StageNamed,
            },
            others: Some(others).filter(|others| *others != (0..=u32::MAX)),
            counts_everyone: audience.counts_everyone,
            only_if: self.script(place.with(Audience::only_if), only_if),
            witnesses: match audience.witnesses {
                Witnesses::WhoeverNotices => WitnessRule::WhoeverNotices,
                Witnesses::ObjectAndSpies => WitnessRule::ObjectAndSpies,
                Witnesses::ActorsNamed | Witnesses::Sockets(_) => WitnessRule::Named,
                Witnesses::Everyone => WitnessRule::Everyone,
                Witnesses::Subject => WitnessRule::Subject,
                Witnesses::Nobody => WitnessRule::Nobody,
            },
            witness_if: self.script(place.with(Audience::witness_if), witness_if),
            noticed_in_nowhere: audience.noticed_in_nowhere,
        }
    }

    pub(super) fn verb_audience(&mut self, place: FieldPath, verb: &Verb) -> VerbAudience {
        let Some(item) = self.find(place, ItemKind::Audience, &verb.audience) else {
            return VerbAudience { rule: self.world.audiences.len(), ..VerbAudience::default() };
        };
        let (audience, object) = (&self.world.audiences[item.index], verb.object());
        let lacks_stage = !verb.sockets.iter().any(|socket| socket.kind() == WordKind::Stage);
        let lacks = if audience.venue == Venue::StageNamed && lacks_stage {
            Some("a Stage")
        } else {
            (audience.object != Presence::Anywhere && object.is_none()).then_some("an Actor")
        };
        if let Some(kind) = lacks {
            let message =
                format!("“{}” speaks of {kind} socket, and this Verb has none", audience.name);
            self.warn(place, message).hint("Add the socket, or choose another audience.");
        }
        let actor_sockets =
            || (0..verb.sockets.len()).filter(|&at| verb.sockets[at].kind() == WordKind::Actor);
        let is_called = |at: usize, name: &str| verb.socket(name) == Some(at);
        let presence = |at: usize| {
            let own = audience.sockets.iter().find(|(name, _)| is_called(at, name));
            let usual = if Some(at) == object { audience.object } else { audience.others_named };
            own.map_or(usual, |(_, &rule)| rule)
        };
        let witnesses = |&at: &usize| match &audience.witnesses {
            Witnesses::Sockets(names) => names.iter().any(|name| is_called(at, name)),
            _ => true,
        };
        VerbAudience {
            rule: item.index,
            presences: actor_sockets()
                .map(|at| (at, presence(at)))
                .filter(|it| it.1 != Presence::Anywhere)
                .collect(),
            witness_sockets: actor_sockets().filter(witnesses).collect(),
        }
    }
}
