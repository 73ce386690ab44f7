//! How an Event that came up in one story reads in a later version of its world, to each reader.

use std::sync::Arc;

use crate::ids::{ActorId, EventId, StageId};
use crate::luck::{Dice, Purpose};
use crate::perception::Grasp;
use crate::prose::{Prose, Topic, Writer};
use crate::state::{Claim, Origin, Sentence, State};
use crate::value::Value;
use crate::world::{WordKind, Wording};
use crate::{Detail, Luck, Program, Story};

/// How deep the Events that an Event names are followed.
const MAX_DEPTH: usize = 2;

/// An Event by the names of its words, so that it outlives edits to the world.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedEvent {
    pub verb: String,
    pub subject: String,
    stage: String,
    words: Vec<NamedWord>,
}

#[derive(Clone, Debug, PartialEq)]
enum NamedWord {
    Missing,
    Thing(String),
    Event(NamedEvent),
    /// By the script that makes it.
    Claim(String),
}

impl NamedEvent {
    pub fn of(story: &Story, event: EventId) -> Self {
        Self::at_depth(story, event, 0)
    }

    fn at_depth(story: &Story, event: EventId, depth: usize) -> Self {
        let name = |word: Value| story.program().name(word).into_owned();
        let event = &story.history()[event];
        let words = event.sentence.words.iter().map(|&word| match word {
            Value::Event(news) if news.is_claim() => NamedWord::Claim(story.name(word).into()),
            Value::Event(news) if depth < MAX_DEPTH => {
                NamedWord::Event(Self::at_depth(story, news, depth + 1))
            }
            Value::Event(_) | Value::None => NamedWord::Missing,
            thing => NamedWord::Thing(name(thing)),
        });
        Self {
            verb: name(event.sentence.verb.into()),
            subject: name(event.sentence.subject.into()),
            stage: name(event.stage.into()),
            words: words.collect(),
        }
    }
}

/// A story just after its opening, into which Events are entered only to be read.
pub struct ReadThrough {
    program: Arc<Program>,
    state: State,
}

impl ReadThrough {
    pub fn new(program: Arc<Program>) -> Self {
        let mut story = Story::new(program.clone(), Luck::Seed(0), Detail::Bare);
        // The opening often deals out the parts that texts depend on.
        if program.opening().is_some() {
            story.stride();
        }
        let state = story.state().clone();
        Self { program, state }
    }

    /// Enters an Event, unless its Verb or its Subject has gone.
    pub fn enter(&mut self, event: &NamedEvent) -> Option<EventId> {
        let program = self.program.clone();
        let verb = program.word(WordKind::Verb, &event.verb)?.verb().ok()?;
        let subject = program.word(WordKind::Actor, &event.subject)?.actor().ok()?;
        let stage = program.word(WordKind::Stage, &event.stage).and_then(|it| it.stage().ok());
        let sockets = program.verbs[verb].sockets.iter().enumerate();
        let words = sockets.map(|(at, &kind)| match (event.words.get(at)?, kind) {
            (NamedWord::Event(news), WordKind::Event) => self.enter(news).map(Value::from),
            (NamedWord::Claim(name), WordKind::Event) => self.claim(name).map(Value::from),
            (NamedWord::Thing(name), kind) if kind != WordKind::Event => program.word(kind, name),
            _ => None,
        });
        let words = words.map(Option::unwrap_or_default).collect();
        let sentence = Sentence { subject, verb, words, minute: 0, cause: None };
        Some(self.state.history.enter(sentence, stage.unwrap_or(StageId::NOWHERE), Origin::Staged))
    }

    /// The claim of a name, unless it tells of an Event of the other story, which this one lacks.
    fn claim(&self, name: &str) -> Option<EventId> {
        self.program.claim_named(name, &|claim: Claim| {
            let mut events = claim.words.iter().filter_map(|word| word.event().ok());
            let stands_alone = events.all(EventId::is_claim);
            stands_alone.then(|| self.state.history.claims().intern(claim.clone()).ok())?
        })
    }

    /// Who does an Event, and to whom it is done.
    pub fn parties(&self, event: EventId) -> (ActorId, Option<ActorId>) {
        let sentence = &self.state.history[event].sentence;
        (sentence.subject, self.program.object(sentence))
    }

    /// An Event as one Actor reads it, or with none, as an onlooker does.
    pub fn read(&self, event: EventId, wording: Wording, reader: Option<ActorId>) -> Prose {
        let dice = Dice::new(Luck::Seed(0), Purpose::Display, 0, ActorId::FATE);
        let mut writer = Writer::new(&self.program, &self.state, dice, reader);
        writer.grasp = (wording == Wording::HalfPerceived).then_some(Grasp::Vague);
        writer.write(Topic::Event(event), wording)
    }
}
