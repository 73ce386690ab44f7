//! Applies a set-up to a story. Unknown names are skipped, and can be listed.

use greenroom_engine::ids::{ActorId, TraitId};
use greenroom_engine::state::{ActorField, Cell, Link, Sentence};
use greenroom_engine::value::Value;
use greenroom_engine::world::{
    ItemKind, Moment, Scenario, SetUp, Socket, StagedEvent, TieChange, TraitKind, Tweak, WordKind,
};
use greenroom_engine::{Program, Story};

fn actor(program: &Program, name: &str) -> Option<ActorId> {
    program.word(WordKind::Actor, name)?.actor().ok()
}

pub(super) fn arrange(set_up: &SetUp, story: &mut Story) {
    let program = story.program().clone();
    if let Some(played) = set_up.play_as.as_ref().and_then(|name| actor(&program, name)) {
        story.play_as(Some(played));
    }
    for place in &set_up.places {
        let stage = program.word(WordKind::Stage, &place.stage);
        if let Some((actor, stage)) = actor(&program, &place.actor).zip(stage) {
            story.set(Cell::Actor(actor, ActorField::Stage), stage);
        }
    }
    for change in &set_up.ties {
        if let Some(link) = link_of(change, &program) {
            story.set_tie(link, change.holds);
        }
    }
    apply_tweaks(set_up, story, |at| at == Moment::default());
}

fn link_of(change: &TieChange, program: &Program) -> Option<Link> {
    let trait_id = TraitId::new(program.find(ItemKind::Trait, &change.trait_name)?.index);
    let declared = &program.world().traits[trait_id];
    let thing = |kind, name| program.start().thing(program.word(kind, name)?).ok();
    let holder = thing(declared.of.into(), &change.of)?;
    let to = match declared.kind {
        TraitKind::Tie(held) => thing(held.into(), &change.to)?,
        TraitKind::Status => holder,
        _ => return None,
    };
    Some(Link { holder, trait_id, to })
}

pub(super) fn apply_tweaks(set_up: &SetUp, story: &mut Story, is_due: impl Fn(Moment) -> bool) {
    for tweak in set_up.values.iter().filter(|it| is_due(it.at) && it.value.is_finite()) {
        if let Some(cell) = tweaked_cell(tweak, story) {
            story.set(cell, tweak.value.into());
        }
    }
}

/// A message for each of its names that means nothing in a world.
pub fn set_up_mistakes(set_up: &SetUp, program: &Program) -> Vec<String> {
    let mut mistakes = Vec::new();
    let mut scenario = Scenario { set_up: set_up.clone(), ..Scenario::default() };
    scenario.for_each_name(program.world(), |kind, name| {
        if program.word(kind, name).is_none() && !name.is_empty() {
            mistakes.push(format!("There is no {} “{name}”.", kind.label()));
        }
    });
    mistakes
}

/// The tweak that gives a value to a cell, if that is a Trait or a view.
pub(super) fn tweak_of(story: &Story, cell: Cell, value: f32, at: Moment) -> Option<Tweak> {
    let (viewer, thing, trait_id) = match cell {
        Cell::Trait(thing, trait_id) => (None, thing, trait_id),
        Cell::View(viewer, thing, trait_id) => (Some(viewer), thing, trait_id),
        _ => return None,
    };
    let program = story.program();
    Some(Tweak {
        viewer: viewer.map(|viewer| program.name(viewer).into()),
        bearer: program.world().traits[trait_id].of,
        of: program.name(story.facts().word(thing)).into(),
        trait_name: program.name(trait_id).into(),
        value,
        at,
    })
}

pub fn tweaked_cell(tweak: &Tweak, story: &Story) -> Option<Cell> {
    let program = story.program();
    let thing = story.facts().thing(program.word(tweak.bearer.into(), &tweak.of)?).ok()?;
    let trait_id = TraitId::new(program.find(ItemKind::Trait, &tweak.trait_name)?.index);
    let declared = &program.world().traits[trait_id];
    (declared.of == tweak.bearer && declared.kind.is_number()).then_some(())?;
    Some(match &tweak.viewer {
        Some(viewer) => Cell::View(actor(program, viewer)?, thing, trait_id),
        None => Cell::Trait(thing, trait_id),
    })
}

/// A word that is missing or names nothing leaves its socket empty.
pub(super) fn staged_sentence(event: &StagedEvent, story: &Story) -> Option<Sentence> {
    let program = story.program();
    let verb = program.word(WordKind::Verb, &event.verb)?.verb().ok()?;
    let exists = |word: &Value| word.event().map_or(true, |it| it.index() < story.history().len());
    let word = |(position, socket): (usize, &Socket)| {
        let name: &String = event.words.get(position)?;
        program.word(socket.kind(), name).filter(exists)
    };
    let words = program.verb(verb).sockets.iter().enumerate().map(|it| word(it).into()).collect();
    let (subject, minute) = (actor(program, &event.subject)?, story.facts().minute);
    Some(Sentence { subject, verb, words, minute, cause: None })
}
