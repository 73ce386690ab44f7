//! Generates worlds as large as authors ever make them, and larger.

use std::sync::Arc;

use greenroom_engine::World;
use greenroom_engine::world::{
    Actor, Habit, PlayedBy, Prop, Reply, Role, Socket, Stage, Trait, TraitKind, Verb, View,
    WordChoice,
};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

const TRAITS: usize = 30;
const AUDIENCES: [&str; 4] = ["face to face", "face to face", "before a witness", "from afar"];

/// At scale 1: 100 Actors, 80 Stages, 150 Props, 500 Verbs, 2,500 Roles and 10,000 Options.
pub fn large_world(scale: usize, seed: u64) -> World {
    let mut generator = Generator { scale, random: SplitMix64::seed_from_u64(seed) };
    let starter = World::starter();
    let new_trait = |index| {
        let kind = if index % 10 == 0 { TraitKind::Mood } else { TraitKind::Number };
        let (name, visible) = (format!("Low_High{index}"), index % 2 == 0);
        Arc::new(Trait { name, kind, visible, ..Trait::default() })
    };
    World {
        title: format!("A world at scale {scale}"),
        protagonist: Some("Actor0".into()),
        traits: (0..TRAITS).map(new_trait).collect(),
        actors: (0..100 * scale).map(|index| generator.actor(index).into()).collect(),
        stages: (0..80 * scale).map(|index| generator.stage(index).into()).collect(),
        props: (0..150 * scale).map(|index| generator.prop(index).into()).collect(),
        verbs: (starter.verbs.iter().cloned())
            .chain((0..500 * scale).map(|index| generator.verb(index).into()))
            .collect(),
        habits: starter.habits.iter().cloned().chain(generator.habits().map(Arc::new)).collect(),
        ..starter
    }
}

struct Generator {
    scale: usize,
    random: SplitMix64,
}

impl Generator {
    fn below(&mut self, count: usize) -> usize {
        self.random.next_u32() as usize % count
    }

    fn amount(&mut self) -> f32 {
        (self.below(181) as f32 - 90.0) / 100.0
    }

    fn trait_name(&mut self) -> String {
        format!("Low_High{}", self.below(TRAITS))
    }

    fn name(&mut self, stem: &str, count: usize) -> String {
        format!("{stem}{}", self.below(count * self.scale))
    }

    fn actor(&mut self, index: usize) -> Actor {
        let view = |generator: &mut Self| View {
            traits: [(generator.trait_name(), generator.amount())].into(),
            ..View::default()
        };
        Actor {
            stage: Some(self.name("stage", 20)),
            traits: (0..TRAITS).map(|index| (format!("Low_High{index}"), self.amount())).collect(),
            views: (0..10).map(|_| (self.name("Actor", 100), view(self))).collect(),
            ..Actor::named(format!("Actor{index}"))
        }
    }

    fn stage(&mut self, index: usize) -> Stage {
        let (x, y) = ((index % 10) as f32 + self.amount() / 4.0, (index / 10) as f32);
        Stage { name: format!("stage{index}"), x, y, ..Stage::default() }
    }

    fn prop(&mut self, index: usize) -> Prop {
        let stage = Some(self.name("stage", 80));
        Prop { name: format!("prop{index}"), stage, ..Prop::default() }
    }

    fn verb(&mut self, index: usize) -> Verb {
        let conditions = [
            format!("me == this.object and me.{} > {}", self.trait_name(), self.amount()),
            "me == this.object".into(),
            format!("me == this.subject and me.{} > 0.7", self.trait_name()),
            format!("me != this.subject and view(me, this.object).{} > 0.8", self.trait_name()),
            format!(
                "me.{} > 0.8 and not has_done(me, {})",
                self.trait_name(),
                self.name("verb", 500)
            ),
        ];
        Verb {
            category: format!("Category {}", index / 20),
            sockets: vec![Socket::Actor("object".into()), Socket::Prop("item".into())],
            text: "{subject} speaks to {object} about {item}.".into(),
            audience: AUDIENCES[self.below(AUDIENCES.len())].into(),
            hijackable: true,
            consequences: vec![self.effect("raise", "this.object")],
            roles: (0..).zip(conditions).map(|(index, it)| self.role(index, it)).collect(),
            ..Verb::named(format!("verb{index}"))
        }
    }

    /// Raises or lowers some Trait by some amount.
    fn effect(&mut self, change: &str, whose: &str) -> String {
        format!("{change}({whose}.{}, {})", self.trait_name(), self.amount())
    }

    fn role(&mut self, index: usize, assume_if: String) -> Role {
        Role {
            name: format!("role {index}"),
            assume_if,
            feels: vec![self.effect("lower", "view(me, this.subject)")],
            options: (0..4).map(|_| self.reply()).collect(),
            ..Role::default()
        }
    }

    fn reply(&mut self) -> Reply {
        let object = match self.below(4) {
            0 => self.someone_here(),
            _ => WordChoice::Is("this.subject".into()),
        };
        let (own, seen) = (self.trait_name(), self.trait_name());
        Reply {
            verb: Some(self.name("verb", 500)),
            inclination: format!(
                "{} + 0.5 * me.{own} - 0.3 * view(me, this.subject).{seen}",
                self.amount()
            ),
            words: [("object".into(), object), ("item".into(), WordChoice::Is("this.item".into()))]
                .into(),
            ..Reply::default()
        }
    }

    fn someone_here(&mut self) -> WordChoice {
        WordChoice::Choose {
            among: String::new(),
            acceptable: "candidate.stage == me.stage".into(),
            desirable: format!("view(me, candidate).{}", self.trait_name()),
        }
    }

    /// Idle Actors start conversations, and Fate ends the story after an hour.
    fn habits(&mut self) -> [Habit; 2] {
        let words = [("object".into(), self.someone_here())].into();
        let options = vec![Reply { verb: Some(self.name("verb", 500)), words, ..Reply::default() }];
        let (name, assume_if) = ("chat".into(), "chance(0.05)".into());
        let chat = Role { name, assume_if, options, ..Role::default() };
        let feels = vec!["end(\"dusk\")".into()];
        let dusk =
            Role { name: "dusk".into(), played_by: PlayedBy::Fate, feels, ..Role::default() };
        [
            Habit { role: chat, ..Habit::default() },
            Habit { role: dusk, once: true, from_minute: 60, ..Habit::default() },
        ]
    }
}
