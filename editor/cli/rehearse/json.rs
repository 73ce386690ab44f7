//! A story as one JSON object.

use std::borrow::Cow;

use greenroom_engine::ids::{ActorId, EventId};
use greenroom_engine::state::Deed;
use greenroom_engine::world::{Bearer, TraitKind};
use greenroom_engine::{Program, Story};
use indexmap::IndexMap;
use serde::Serialize;

use super::Explanation;

type Name<'s> = Cow<'s, str>;

#[derive(Serialize)]
pub struct Told<'s> {
    events: Vec<Event<'s>>,
    /// Null while the story is unfinished.
    ending: Option<&'s str>,
    cast: Vec<Actor<'s>>,
    failures: Vec<Failure>,
    #[serde(rename = "loop", skip_serializing_if = "Option::is_none")]
    runaway_loop: Option<Vec<Repeat<'s>>>,
}

#[derive(Serialize)]
struct Event<'s> {
    minute: u32,
    stage: Name<'s>,
    subject: Name<'s>,
    verb: Name<'s>,
    words: Vec<Name<'s>>,
    cause: Option<usize>,
    text: String,
    reactions: Vec<Reaction<'s>>,
    /// The lines of its account, if that was asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    explanation: Vec<&'s str>,
}

#[derive(Serialize)]
struct Reaction<'s> {
    actor: Name<'s>,
    role: &'s str,
    learnt: &'s str,
    plan: Option<Plan<'s>>,
}

#[derive(Serialize)]
struct Plan<'s> {
    verb: Name<'s>,
    words: Vec<Name<'s>>,
    due: u32,
}

#[derive(Serialize)]
struct Actor<'s> {
    name: Name<'s>,
    stage: Name<'s>,
    traits: IndexMap<&'s str, f32>,
}

#[derive(Serialize)]
struct Failure {
    #[serde(rename = "where")]
    place: String,
    why: String,
    minute: u32,
}

#[derive(Serialize)]
struct Repeat<'s> {
    subject: Name<'s>,
    verb: Name<'s>,
}

impl<'s> Told<'s> {
    pub fn of(story: &'s Story, explanations: &'s [Explanation]) -> Self {
        let program = story.program();
        let mut events: Vec<_> = story.history().ids().map(|id| Event::of(story, id)).collect();
        for (event, Explanation { before, after }) in events.iter_mut().zip(explanations) {
            event.explanation = before.lines().chain(after.lines()).collect();
        }
        for reaction in &story.record().reactions {
            let Some((event, learnt)) = reaction.to else { continue };
            events[event].reactions.push(Reaction {
                actor: program.name(reaction.actor),
                role: program.role_name(reaction.role),
                learnt: learnt.label(program.world()),
                plan: reaction.plan.as_ref().map(|deed| Plan {
                    verb: program.name(deed.verb),
                    words: words(program, deed),
                    due: deed.minute,
                }),
            });
        }
        let failures = story.record().failures.iter().map(|failed| Failure {
            place: program.world().describe(program.script_place(failed.script)),
            why: failed.why(program),
            minute: failed.minute,
        });
        let repeat =
            |(subject, verb)| Repeat { subject: program.name(subject), verb: program.name(verb) };
        Self {
            events,
            ending: story.ending().map(|ending| ending.name()),
            cast: story.facts().cast().map(|actor| Actor::of(story, actor)).collect(),
            failures: failures.collect(),
            runaway_loop: story.runaway_loop().map(|deeds| deeds.into_iter().map(repeat).collect()),
        }
    }
}

impl<'s> Event<'s> {
    fn of(story: &'s Story, id: EventId) -> Self {
        let (program, event) = (story.program(), &story.history()[id]);
        Self {
            minute: event.deed.minute,
            stage: program.name(event.stage),
            subject: program.name(event.deed.subject),
            verb: program.name(event.deed.verb),
            words: words(program, &event.deed),
            cause: event.deed.cause.map(EventId::index),
            text: story.text(id).map(|text| text.as_read.to_string()).unwrap_or_default(),
            reactions: Vec::new(),
            explanation: Vec::new(),
        }
    }
}

impl<'s> Actor<'s> {
    fn of(story: &'s Story, actor: ActorId) -> Self {
        let (program, facts) = (story.program(), story.facts());
        let hers =
            program.traits().filter(|(_, it)| it.of == Bearer::Actor && it.kind != TraitKind::Text);
        Self {
            name: program.name(actor),
            stage: program.name(facts.actors[actor].stage),
            traits: hers.map(|(id, it)| (&*it.name, facts.number(actor.into(), id))).collect(),
        }
    }
}

fn words<'s>(program: &'s Program, deed: &Deed) -> Vec<Name<'s>> {
    deed.words.iter().map(|&word| program.name(word)).collect()
}
