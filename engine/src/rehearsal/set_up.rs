//! Applying a set-up to a story. What names nothing is left out, and listed.

use crate::ids::{ActorId, TraitId};
use crate::scenario::{Moment, Scenario, SetUp, StagedEvent, Tweak};
use crate::script::Value;
use crate::state::{ActorField, Cell, Deed};
use crate::world::{ItemKind, TraitKind, WordKind};
use crate::{Program, Story};

fn actor(program: &Program, name: &str) -> Option<ActorId> {
    program.word(WordKind::Actor, name)?.actor().ok()
}

impl SetUp {
    pub(super) fn arrange(&self, story: &mut Story) {
        let program = story.program().clone();
        if let Some(played) = self.play_as.as_ref().and_then(|name| actor(&program, name)) {
            story.play_as(Some(played));
        }
        for place in &self.places {
            let stage = program.word(WordKind::Stage, &place.stage);
            if let Some((actor, stage)) = actor(&program, &place.actor).zip(stage) {
                story.set(Cell::Actor(actor, ActorField::Stage), stage);
            }
        }
        self.tweak(story, |at| at == Moment::default());
    }

    pub(super) fn tweak(&self, story: &mut Story, is_due: impl Fn(Moment) -> bool) {
        for tweak in self.values.iter().filter(|it| is_due(it.at) && it.value.is_finite()) {
            if let Some(cell) = tweak.cell(story) {
                story.set(cell, tweak.value.into());
            }
        }
    }

    /// A message for each of its names that means nothing in a world.
    pub fn mistakes(&self, program: &Program) -> Vec<String> {
        let mut mistakes = Vec::new();
        let mut scenario = Scenario { set_up: self.clone(), ..Scenario::default() };
        scenario.for_each_name(program.world(), |kind, name| {
            if program.word(kind, name).is_none() && !name.is_empty() {
                mistakes.push(format!("There is no {} “{name}”.", kind.label()));
            }
        });
        mistakes
    }
}

impl Tweak {
    /// The tweak that gives a value to a cell, if that is a Trait or a view.
    pub fn of(story: &Story, cell: Cell, value: f32, at: Moment) -> Option<Self> {
        let (viewer, thing, quality) = match cell {
            Cell::Trait(thing, quality) => (None, thing, quality),
            Cell::View(viewer, thing, quality) => (Some(viewer), thing, quality),
            _ => return None,
        };
        let program = story.program();
        Some(Self {
            viewer: viewer.map(|viewer| program.name(viewer).into()),
            bearer: program.world().traits[quality].of,
            of: program.name(story.facts().word(thing)).into(),
            quality: program.name(quality).into(),
            value,
            at,
        })
    }

    pub fn cell(&self, story: &Story) -> Option<Cell> {
        let program = story.program();
        let thing = story.facts().thing(program.word(self.bearer.into(), &self.of)?).ok()?;
        let quality = TraitId::new(program.find(ItemKind::Trait, &self.quality)?.index);
        let declared = &program.world().traits[quality];
        (declared.of == self.bearer && declared.kind != TraitKind::Text).then_some(())?;
        Some(match &self.viewer {
            Some(viewer) => Cell::View(actor(program, viewer)?, thing, quality),
            None => Cell::Trait(thing, quality),
        })
    }
}

impl StagedEvent {
    /// A word that is missing or names nothing leaves its socket empty.
    pub(super) fn deed(&self, story: &Story) -> Option<Deed> {
        let program = story.program();
        let verb = program.word(WordKind::Verb, &self.verb)?.verb().ok()?;
        let exists =
            |word: &Value| word.event().map_or(true, |it| it.index() < story.history().len());
        let word = |(socket, &kind)| {
            let name: &String = self.words.get(socket)?;
            program.word(kind, name).filter(exists)
        };
        let words =
            program.verbs[verb].sockets.iter().enumerate().map(|it| word(it).into()).collect();
        let (subject, minute) = (actor(program, &self.subject)?, story.facts().minute);
        Some(Deed { subject, verb, words, minute, cause: None })
    }
}
