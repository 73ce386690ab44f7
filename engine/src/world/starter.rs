//! What a new world starts with.

use std::sync::Arc;

use super::{
    Audience, Habit, Item, ItemKind, Presence, Quantifier, Reply, Role, Settings, Socket, Stage,
    Trait, TraitKind, Travel, Venue, Verb, Witnesses, WordChoice, World,
};

impl World {
    /// A new world: no cast yet, but a Stage, some Traits, and the Verbs for opening and travel.
    pub fn starter() -> Self {
        let system = |name: &str, text: &str| Verb {
            category: "System".into(),
            text: text.into(),
            takes: 0,
            ..Verb::named(name)
        };
        let travel = |name: &str, text: &str, travel: Travel| Verb {
            sockets: vec![Socket::Stage("destination".into())],
            travel,
            ..system(name, text)
        };
        let verbs = [
            Verb { audience: "known to all".into(), ..system("begin", "The curtain rises.") },
            // Any text here would come before an Ending's own.
            Verb { audience: "known to all".into(), ..system("conclude", "") },
            travel("depart for", "{subject} departs for {destination}.", Travel::Departs),
            travel("arrive at", "{subject} arrives at {destination}.", Travel::Arrives),
        ];
        let personality = |name: &str| Trait { name: name.into(), ..Trait::default() };
        let traits = [
            personality("Timid_Bold"),
            personality("False_Honest"),
            personality("Cool_Volatile"),
            Trait { kind: TraitKind::Mood, visible: true, ..personality("Fearful_Angry") },
        ];
        Self {
            title: "Untitled".into(),
            settings: Settings {
                opening: Some("begin".into()),
                ending: Some("conclude".into()),
                ..Settings::default()
            },
            traits: traits.map(Arc::new).into(),
            stages: vec![Arc::new(Stage { name: "parlour".into(), ..Stage::default() })],
            habits: vec![Arc::new(player_travel())],
            verbs: verbs.map(Arc::new).into(),
            ..Self::default()
        }
    }

    /// Whether a Verb or Habit is the starter world's travel, unedited and not needed yet because
    /// there is one Stage or no Protagonist.
    pub fn is_unused_travel(&self, Item { kind, index }: Item) -> bool {
        let (settings, is_confined) = (&self.settings, self.stages.len() < 2);
        match kind {
            ItemKind::Verb => self.verbs.get(index).is_some_and(|verb| {
                is_confined
                    && [&settings.departure, &settings.arrival].contains(&&verb.name)
                    && verb.roles.is_empty()
                    && verb.consequences.is_empty()
            }),
            ItemKind::Habit => {
                (is_confined || self.protagonist.is_none())
                    && self.habits.get(index).is_some_and(|habit| **habit == player_travel())
            }
            _ => false,
        }
    }
}

fn player_travel() -> Habit {
    let elsewhere = WordChoice::acceptable("candidate != me.stage");
    let depart = Reply {
        verb: Some("depart for".into()),
        inclination: "if chance(0.1) then 0 else -1".into(),
        words: [("destination".into(), elsewhere)].into(),
        ..Reply::default()
    };
    let role = Role {
        name: "go somewhere".into(),
        assume_if: "me == protagonist".into(),
        options: vec![depart],
        ..Role::default()
    };
    Habit { role, ..Habit::default() }
}

pub(super) fn quantifiers() -> Vec<Arc<Quantifier>> {
    [("barely", -0.8), ("a little", -0.4), ("fairly", 0.0), ("very", 0.4), ("utterly", 0.8)]
        .map(|(name, value)| {
            Arc::new(Quantifier { name: name.into(), value, ..Quantifier::default() })
        })
        .into()
}

pub(super) fn audiences() -> Vec<Arc<Audience>> {
    let named = |name: &str| Audience { name: name.into(), ..Audience::default() };
    let facing = |name: &str| Audience { object: Presence::There, ..named(name) };
    [
        named("anywhere"),
        facing("face to face"),
        Audience { object: Presence::WithinEarshot, ..named("within earshot") },
        Audience { venue: Venue::AnyStage, at_most: Some(0), ..named("alone") },
        Audience { at_most: Some(0), ..facing("alone together") },
        Audience { at_least: 1, ..facing("before a witness") },
        Audience { others_named: Presence::Absent, ..facing("behind their back") },
        Audience { witnesses: Witnesses::ObjectAndSpies, ..facing("in a whisper") },
        Audience { witnesses: Witnesses::ActorsNamed, ..named("from afar") },
        Audience { witnesses: Witnesses::Subject, ..named("in thought") },
        Audience { witnesses: Witnesses::Everyone, ..named("known to all") },
    ]
    .map(Arc::new)
    .into()
}
