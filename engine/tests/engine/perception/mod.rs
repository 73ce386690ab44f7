//! Senses, containers and doors. Each case has a world of its own in `tests/worlds/perception`.

mod cases;
mod handling;
mod leaks;
mod mistakes;
mod properties;
mod routes;
mod sample;

use greenroom_authoring::edit::add_stock_verbs;
use greenroom_engine::perception::SenseId;
use greenroom_engine::state::Learnt;

/// A case's world, as it is in its file.
fn plain(case: &str) -> World {
    stories::world(&format!("perception/{case}"))
}

/// A case's world with the stock Verbs, which here go ahead even if their effect is impossible.
fn world(case: &str) -> World {
    let mut world = plain(case);
    add_stock_verbs(&mut world);
    world.verbs.iter_mut().for_each(|verb| Arc::make_mut(verb).abort_if.clear());
    world
}

fn begin(world: World) -> Story {
    unbegun(world, Detail::Explained)
}

fn start(case: &str) -> Story {
    begin(world(case))
}

fn word(story: &Story, name: &str) -> Value {
    let kinds = [WordKind::Actor, WordKind::Prop, WordKind::Stage, WordKind::Event];
    kinds.into_iter().find_map(|kind| story.program().word(kind, name)).expect(name)
}

/// Plays on for some minutes, with a player who does nothing.
fn pass(story: &mut Story, minutes: i32) {
    let until = story.facts().minute + minutes;
    while story.facts().minute < until {
        match story.step() {
            Step::Choice => story.choose(&Choice::default()).unwrap(),
            step => assert_ne!(step, Step::Over),
        }
    }
}

fn plan(story: &mut Story, subject: &str, verb: &str, words: &[&str]) {
    let words: Vec<_> = words.iter().map(|name| word(story, name)).collect();
    story.stage_plan(actor(story, subject), verb_named(story, verb), &words);
}

/// Has an Actor perform a Verb in this minute, and gives the Event.
#[track_caller]
fn perform(story: &mut Story, subject: &str, verb: &str, words: &[&str]) -> EventId {
    let event = EventId::new(story.history().len());
    plan(story, subject, verb, words);
    pass(story, 1);
    assert!(story.history().len() > event.index(), "{subject} did not {verb}");
    event
}

/// Has an Actor try a Verb, and gives the reason if its effect was impossible.
#[track_caller]
fn attempt(story: &mut Story, subject: &str, verb: &str, words: &[&str]) -> Result<(), String> {
    let (before, props) = (story.record().notes.len(), story.facts().props.clone());
    perform(story, subject, verb, words);
    let notes = &story.record().notes[before..];
    let Some(Note::Refused(refusal)) = notes.iter().find(|it| matches!(it, Note::Refused(_)))
    else {
        return Ok(());
    };
    assert!(!notes.iter().any(|note| matches!(note, Note::Changed(_))));
    assert_eq!(story.facts().props, props);
    Err(refusal.explain(story.program()))
}

fn refused(why: &str) -> Result<(), String> {
    Err(why.into())
}

fn sense(story: &Story, name: &str) -> SenseId {
    SenseId::named(story.program().world(), name).unwrap()
}

fn level(story: &Story, viewer: &str, thing: &str, by: &str) -> Level {
    let outlook = story.facts().space().unwrap().outlook(actor(story, viewer));
    outlook.level(word(story, thing), sense(story, by))
}

/// Whether she perceives it in detail, if she does at all.
fn detail(story: &Story, viewer: &str, thing: &str, by: &str) -> Option<bool> {
    let outlook = story.facts().space().unwrap().outlook(actor(story, viewer));
    Some(outlook.perceives(word(story, thing), sense(story, by))?.in_detail)
}

/// How an Actor learnt of an Event: "sound, Vague".
fn learnt(story: &Story, event: EventId, name: &str) -> String {
    let how = |it: Learnt| format!("{}, {:?}", it.label(story.program().world()), it.grasp());
    story.history().learnt(event, actor(story, name)).map_or("nothing".into(), how)
}

fn roles(story: &Story, event: EventId, name: &str) -> Vec<String> {
    let hers = story.record().reactions_to(event).filter(|it| it.actor == actor(story, name));
    hers.map(|it| story.program().role_name(it.role).into()).collect()
}

/// Changes the thing of a name in one of a world's lists.
macro_rules! edit {
    ($list:expr, $name:expr) => {
        Arc::make_mut($list.iter_mut().find(|it| it.name == $name).unwrap())
    };
}
use edit;

use crate::prelude::*;
