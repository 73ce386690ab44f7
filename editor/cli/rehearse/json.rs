//! A story as one JSON object.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{self, Write};

use greenroom_engine::Story;
use greenroom_engine::clock::Minute;
use greenroom_engine::ids::{ActorId, EventId};
use greenroom_engine::state::Sentence;
use greenroom_engine::story::Honesty;
use greenroom_engine::world::{Bearer, Trait, TraitKind};
use indexmap::IndexMap;
use serde::Serialize;

use super::{CliResult, Explanation, Output, Printer};

const OPENING: &str = r#"{"events":["#;

type Name<'s> = Cow<'s, str>;

/// An Event also lists later reactions by those who are told of it, so it and all later Events are
/// buffered while that can still happen.
#[derive(Default)]
pub struct JsonPrinter {
    held: VecDeque<HeldEvent>,
    events_printed: usize,
    reactions_read: usize,
}

struct HeldEvent {
    explanation: Explanation,
    /// Positions in the story's record.
    reactions: Vec<usize>,
}

impl Printer for JsonPrinter {
    fn event(&mut self, story: &Story, why: Option<Explanation>, out: &mut Output) -> CliResult {
        let explanation = why.unwrap_or_default();
        self.held.push_back(HeldEvent { explanation, reactions: Vec::new() });
        // A Habit can tell a claim at any time before the next Event.
        let is_latest = |id: EventId| id.index() + 1 == story.history().len();
        let may_gain =
            |id| story.may_gain_reactions(id) || (story.program().uses_belief() && is_latest(id));
        Ok(self.print_while(story, |id| !may_gain(id), out)?)
    }

    fn finish(&mut self, story: &Story, _: Option<Explanation>, out: &mut Output) -> CliResult {
        self.print_while(story, |_| true, out)?;
        if self.events_printed == 0 {
            write!(out, "{OPENING}")?;
        }
        // The summary's fields go into the object that is already open.
        let summary = serde_json::to_string(&Summary::of(story)).map_err(io::Error::from)?;
        Ok(writeln!(out, "],{}", &summary[1..])?)
    }
}

impl JsonPrinter {
    fn print_while(
        &mut self,
        story: &Story,
        is_final: impl Fn(EventId) -> bool,
        out: &mut Output,
    ) -> io::Result<()> {
        let reactions = &story.record().reactions;
        for (position, reaction) in reactions.iter().enumerate().skip(self.reactions_read) {
            if let Some((event, _)) = reaction.to {
                // A reaction to a claim is listed under the Event in which it was told.
                let index = if event.is_claim() {
                    reaction.events.saturating_sub(1)
                } else {
                    event.index()
                };
                let held =
                    index.checked_sub(self.events_printed).and_then(|at| self.held.get_mut(at));
                held.into_iter().for_each(|held| held.reactions.push(position));
            }
        }
        self.reactions_read = reactions.len();
        while let Some(held) =
            self.held.pop_front_if(|_| is_final(EventId::new(self.events_printed)))
        {
            write!(out, "{}", if self.events_printed == 0 { OPENING } else { "," })?;
            let event = Event::of(story, EventId::new(self.events_printed), &held);
            serde_json::to_writer(&mut *out, &event)?;
            self.events_printed += 1;
        }
        Ok(())
    }
}

/// All that follows the Events.
#[derive(Serialize)]
struct Summary<'s> {
    /// Null while the story is unfinished.
    ending: Option<&'s str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ending_text: Option<String>,
    cast: Vec<Actor<'s>>,
    failures: Vec<Failure>,
    #[serde(rename = "loop", skip_serializing_if = "Option::is_none")]
    runaway_loop: Option<Vec<Repeat<'s>>>,
    /// Only in a world that uses belief.
    #[serde(skip_serializing_if = "Option::is_none")]
    tellings: Option<Vec<Telling<'s>>>,
}

#[derive(Serialize)]
struct Telling<'s> {
    minute: Minute,
    /// The position of the Event in which it was told.
    event: Option<usize>,
    teller: Name<'s>,
    listener: Name<'s>,
    account: Name<'s>,
    source: Name<'s>,
    honesty: Honesty,
    /// Whether the listener believes it where the story stops.
    believed: bool,
}

#[derive(Serialize)]
struct Event<'s> {
    minute: Minute,
    /// The same by the clock, if the world has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    time: Option<String>,
    stage: Name<'s>,
    subject: Name<'s>,
    verb: Name<'s>,
    words: Vec<Name<'s>>,
    cause: Option<usize>,
    /// For lines of a conversation: the choice that led to them, as the menu has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<String>,
    text: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tags: Vec<String>,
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
    /// The claim that she was told in this Event, if that is what she reacted to.
    #[serde(skip_serializing_if = "Option::is_none")]
    claim: Option<Name<'s>>,
    plan: Option<Plan<'s>>,
}

#[derive(Serialize)]
struct Plan<'s> {
    verb: Name<'s>,
    words: Vec<Name<'s>>,
    due: Minute,
}

#[derive(Serialize)]
struct Actor<'s> {
    name: Name<'s>,
    stage: Name<'s>,
    traits: IndexMap<&'s str, f32>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    ties: IndexMap<&'s str, Vec<Name<'s>>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    statuses: Vec<&'s str>,
}

#[derive(Serialize)]
struct Failure {
    #[serde(rename = "where")]
    place: String,
    why: String,
    minute: Minute,
}

#[derive(Serialize)]
struct Repeat<'s> {
    subject: Name<'s>,
    verb: Name<'s>,
}

impl<'s> Summary<'s> {
    fn of(story: &'s Story) -> Self {
        let program = story.program();
        let failures = story.record().failures.iter().map(|failed| Failure {
            place: program.world().describe(program.script_path(failed.script)),
            why: failed.why(program),
            minute: failed.minute,
        });
        let repeat =
            |(subject, verb)| Repeat { subject: program.name(subject), verb: program.name(verb) };
        let tellings = story.history().tellings().iter().map(|telling| Telling {
            minute: telling.minute,
            event: telling.during.filter(|it| !it.is_claim()).map(EventId::index),
            teller: story.name(telling.teller),
            listener: story.name(telling.listener),
            account: story.name(telling.account),
            source: story.name(telling.source),
            honesty: story.honesty(telling),
            believed: story.weigh_account(telling.listener, telling.account).verdict.is_belief(),
        });
        Self {
            tellings: program.uses_belief().then(|| tellings.collect()),
            ending: story.ending().map(|ending| ending.name()),
            ending_text: story.ending_text(story.facts().protagonist).map(|it| it.to_string()),
            cast: story.facts().cast().map(|actor| Actor::of(story, actor)).collect(),
            failures: failures.collect(),
            runaway_loop: story
                .runaway_loop()
                .map(|sentences| sentences.into_iter().map(repeat).collect()),
        }
    }
}

impl<'s> Event<'s> {
    fn of(story: &'s Story, id: EventId, held: &'s HeldEvent) -> Self {
        let (program, event) = (story.program(), &story.history()[id]);
        let reactions = held.reactions.iter().filter_map(|&position| {
            let reaction = &story.record().reactions[position];
            Some(Reaction {
                actor: program.name(reaction.actor),
                role: program.role_name(reaction.role),
                learnt: reaction.to?.1.label(program.world()),
                claim: reaction.to.filter(|to| to.0.is_claim()).map(|to| story.name(to.0)),
                plan: reaction.plan.as_ref().map(|sentence| Plan {
                    verb: program.name(sentence.verb),
                    words: words(story, sentence),
                    due: sentence.minute,
                }),
            })
        });
        let Explanation { before, after } = &held.explanation;
        Self {
            minute: event.sentence.minute,
            time: program.clock().start.map(|_| program.clock().word(event.sentence.minute)),
            stage: program.name(event.stage),
            subject: program.name(event.sentence.subject),
            verb: program.name(event.sentence.verb),
            words: words(story, &event.sentence),
            cause: event.sentence.cause.filter(|it| !it.is_claim()).map(EventId::index),
            text: story.text(id).map(|text| text.as_read.to_string()).unwrap_or_default(),
            line: event.line().map(|line| program.line_title(line)),
            tags: story.text(id).map(|text| text.tags.clone()).unwrap_or_default(),
            reactions: reactions.collect(),
            explanation: before.lines().chain(after.lines()).collect(),
        }
    }
}

impl<'s> Actor<'s> {
    fn of(story: &'s Story, actor: ActorId) -> Self {
        let (program, facts) = (story.program(), story.facts());
        let hers = program.traits().filter(|(_, it)| it.of == Bearer::Actor && it.kind.is_number());
        let (mut ties, mut statuses) = (IndexMap::<_, Vec<_>>::new(), Vec::new());
        for link in facts.ties.of(actor.into()) {
            let Trait { name, kind, .. } = &*program.world().traits[link.trait_id];
            match kind {
                TraitKind::Status => statuses.push(&**name),
                _ => ties.entry(&**name).or_default().push(program.name(facts.word(link.to))),
            }
        }
        Self {
            ties,
            statuses,
            name: program.name(actor),
            stage: program.name(facts.actors[actor].stage),
            traits: hers.map(|(id, it)| (&*it.name, facts.number(actor.into(), id))).collect(),
        }
    }
}

fn words<'s>(story: &'s Story, sentence: &Sentence) -> Vec<Name<'s>> {
    sentence.words.iter().map(|&word| story.name(word)).collect()
}
