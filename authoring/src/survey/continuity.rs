//! Reading stories as the player would, for the slips that she would catch.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use greenroom_engine::grammar::{find_phrase, has_phrase};
use greenroom_engine::ids::{ActorId, PropId, StageId, VerbId};
use greenroom_engine::player::unknown_to_player;
use greenroom_engine::record::Passage;
use greenroom_engine::state::Learnt;
use greenroom_engine::value::Value;
use greenroom_engine::world::{Field, Item, ItemKind, Travel, Verb};
use greenroom_engine::{Detail, Luck, Program, StandIn, Step, Story};
use rayon::prelude::*;

use super::FindingKind::{self, *};
use super::{Example, Finding, Progress, Sample, Tally};

/// A sentence is a repeat if it is among this many before it, and has at least so many words.
const RECENT_SENTENCES: usize = 5;
const MIN_WORDS: usize = 4;
/// This many menus in a row, with nothing but waiting and walking, are a long run.
const LONG_RUN: usize = 8;
/// Only this much of a story is read.
const MAX_EVENTS: usize = 1_000;
const MAX_QUOTE: usize = 70;
const SPEECH_VERBS: [&str; 10] = [
    "says", "said", "asks", "asked", "replies", "answers", "whispers", "shouts", "mutters", "cries",
];

/// What is wrong, the Verb or Stage to look at, and whom it is about.
type Slip = (FindingKind, Item, Option<Item>);

/// The slips in some stories.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Continuity {
    /// With the words for its example.
    slips: BTreeMap<Slip, (Tally, String)>,
}

impl Continuity {
    /// Reads stories on rayon's current thread pool. With no Protagonist nobody reads them.
    pub fn read(
        program: &Arc<Program>,
        sample: Sample,
        stand_in: StandIn,
        progress: &Progress,
    ) -> Self {
        let Some(player) = program.start().protagonist else { return Self::default() };
        let numbers =
            (0..sample.stories).into_par_iter().take_any_while(|_| !progress.is_cancelled());
        let stories = numbers.map(|number| {
            let seed = sample.first_seed.wrapping_add(number);
            let mut reader = StoryReader { seed, player, ..StoryReader::default() };
            let story = Story::new(program.clone(), Luck::Seed(seed), Detail::Narrated);
            reader.read(story, stand_in, progress);
            reader.found
        });
        stories.reduce(Self::default, Self::merge)
    }

    fn merge(mut self, other: Self) -> Self {
        for (slip, (tally, words)) in other.slips {
            let mine = self.slips.entry(slip).or_default();
            mine.0.merge(tally);
            if mine.0.example == tally.example {
                mine.1 = words;
            }
        }
        self
    }

    pub(super) fn findings(&self, program: &Program) -> impl Iterator<Item = Finding> {
        self.slips.iter().map(|(&(kind, item, _), (tally, detail))| Finding {
            kind,
            place: item.field(if item.kind == ItemKind::Verb { Verb::text } else { Field::Name }),
            subject: program.world().name_of(item).unwrap_or_default().into(),
            detail: detail.clone(),
            stories: tally.stories,
            example: tally.example,
        })
    }
}

/// Follows one story.
#[derive(Default)]
struct StoryReader {
    seed: u64,
    player: ActorId,
    found: Continuity,
    /// How many passages have been read, in all and before the latest Event.
    passages: usize,
    before_event: usize,
    sentences: VecDeque<String>,
    /// What a text has already named to her. Only a first mention can be a slip.
    mentioned: Vec<Value>,
    /// Her Stage, and those whom she has with her.
    company: (StageId, Vec<ActorId>),
    /// Who has gone, at which Event, and the first passage that could have said so.
    departures: Vec<(ActorId, usize, usize)>,
    /// Her latest deed, the Events before it, and how much she had read.
    chosen: Option<(VerbId, usize, usize)>,
    dull_menus: usize,
}

impl StoryReader {
    fn read(&mut self, mut story: Story, stand_in: StandIn, progress: &Progress) {
        while !progress.is_cancelled() && story.history().len() < MAX_EVENTS {
            let step = story.stride();
            if let Step::Event(_) = step {
                self.before_event = self.passages;
            }
            let before = self.follow_company(&story);
            for passage in &story.record().passages[self.passages..] {
                self.read_passage(&story, passage, &before);
            }
            self.passages = story.record().passages.len();
            if matches!(step, Step::Choice | Step::Over) {
                self.check_feedback(&story);
            }
            match step {
                Step::Over => return,
                Step::Choice => self.choose(&mut story, stand_in),
                _ => {}
            }
        }
    }

    fn add(&mut self, slip: Slip, event: usize, words: impl FnOnce() -> String) {
        let found = self.found.slips.entry(slip).or_insert_with(|| (Tally::default(), words()));
        found.0.count(Example { seed: self.seed, event });
    }

    /// Notes who has gone from her side, and returns who was there before.
    fn follow_company(&mut self, story: &Story) -> Vec<ActorId> {
        let (facts, player) = (story.facts(), self.player);
        let (stage, is_awake) = (facts.actors[player].stage, facts.actors[player].is_able());
        let is_here = |&it: &ActorId| {
            let state = &facts.actors[it];
            it != player && state.stage == stage && state.active && state.spying.is_none()
        };
        let has_company = is_awake && stage != StageId::NOWHERE && facts.minute >= 0;
        let here = facts.cast().filter(|it| has_company && is_here(it)).collect();
        let (was_on, before) = std::mem::replace(&mut self.company, (stage, here));
        if was_on == stage && is_awake {
            let is_gone =
                |&&it: &&ActorId| facts.actors[it].stage != stage || !facts.actors[it].active;
            let (event, passage) = (latest_event(story), self.before_event.min(self.passages));
            self.departures.extend(before.iter().filter(is_gone).map(|&it| (it, event, passage)));
        }
        before
    }

    fn read_passage(&mut self, story: &Story, passage: &Passage, company_before: &[ActorId]) {
        if passage.event.is_claim() {
            return;
        }
        let (program, text) = (story.program(), passage.prose.as_str());
        let (sentence, event) = (&story.history()[passage.event].sentence, latest_event(story));
        let verb = verb_item(sentence.verb);
        self.check_names(story, verb, "its text", text);
        let player = self.player;
        for actor in story.facts().cast().filter(|&it| it != player && !passage.is_hearsay) {
            // Whoever is where it happens can be overheard along with its Subject.
            let stage_of = |it: ActorId| story.facts().actors[it].stage;
            let learnt = story.history().learnt(passage.event, player);
            let is_heard = stage_of(actor) == stage_of(sentence.subject)
                && matches!(learnt, Some(Learnt::Sensed(_)));
            let is_there = company_before.contains(&actor) || self.company.1.contains(&actor);
            let name = program.name(actor);
            // An epilogue may be set anywhere.
            if !is_heard && !is_there && story.state().ending.is_none() && speaks_in(text, &name) {
                self.add((AbsentSpeaker, verb, Value::from(actor).item()), event, || {
                    format!("{name} speaks, but is not there: {}", quoted(text))
                });
            }
        }
        // Her own journeys, and a text that only echoes her choice, repeat because she does.
        let is_echo = || {
            let choice = story.menu_entry(sentence.verb, &sentence.words).as_str().to_lowercase();
            text.to_lowercase().contains(&choice)
        };
        let is_journey = program.verb(sentence.verb).travel != Travel::Stays;
        if sentence.subject == player && (is_journey || is_echo()) {
            return;
        }
        for sentence in sentences(text) {
            if sentence.split_whitespace().count() >= MIN_WORDS
                && self.sentences.iter().any(|it| it == sentence)
            {
                self.add((RepeatedSentence, verb, None), event, || quoted(sentence));
            }
            self.sentences.push_front(sentence.into());
            self.sentences.truncate(RECENT_SENTENCES);
        }
    }

    fn check_names(&mut self, story: &Story, verb: Item, part: &str, text: &str) {
        let (program, facts) = (story.program(), story.facts());
        let props = PropId::up_to(facts.props.len()).map(Value::from);
        let things =
            facts.cast().map(Value::from).chain(props).chain(facts.places().map(Value::from));
        let mut named = Vec::new();
        for word in things {
            let name = program.name(word);
            let is_introduced = introduces(text, &name);
            if (is_introduced || has_phrase(text, &name)) && !self.mentioned.contains(&word) {
                self.mentioned.push(word);
                named.extend((!is_introduced).then_some(word));
            }
        }
        for word in unknown_to_player(story, named) {
            self.add((UnknownName, verb, word.item()), latest_event(story), || {
                format!("{part} names {}: {}", program.name(word), quoted(text))
            });
        }
    }

    /// Checks what she should have read by the time that she is asked again.
    fn check_feedback(&mut self, story: &Story) {
        let (history, program) = (story.history(), story.program());
        if let Some((verb, events, read)) = self.chosen.take()
            && read == amount_read(story)
            && story.ending().is_none()
            // A Plan that has to wait is answered by its place under “Still to do”.
            && !story.state().plans[self.player].iter().any(|plan| plan.sentence.verb == verb)
            // A reply is only planned, and may be followed by another question about the same Event.
            && (story.is_asking_idle() || history.len() > events)
        {
            let is_done = history.of_verb(verb).next().is_some_and(|it| it.index() >= events);
            let why = match is_done {
                true => "it happens, but has no text for her",
                false => "it is given up, with nothing to say why",
            };
            self.add((SilentChoice, verb_item(verb), None), latest_event(story), || why.into());
        }
        for (actor, event, first) in std::mem::take(&mut self.departures) {
            let name = program.name(actor);
            let is_told = story.record().passages[first..].iter().any(|passage| {
                history[passage.event].sentence.subject == actor
                    || has_phrase(passage.prose.as_str(), &name)
            });
            if let Some(cause) =
                history.events().get(event).filter(|_| !is_told && story.ending().is_none())
            {
                let slip = (SilentExit, verb_item(cause.sentence.verb), Value::from(actor).item());
                self.add(slip, event, || format!("{name} is gone, and no text says so"));
            }
        }
    }

    fn choose(&mut self, story: &mut Story, stand_in: StandIn) {
        let program = story.program().clone();
        let verbs = story.offer().map(|offer| offer.verbs).unwrap_or_default();
        for &line in story.lines_on_offer() {
            let entry = story.line_entry(line);
            self.check_names(story, verb_item(line.verb()), "a choice", entry.as_str());
        }
        for &verb in verbs.iter().filter(|_| story.lines_on_offer().is_empty()) {
            let entry = story.menu_entry(verb, &[]);
            self.check_names(story, verb_item(verb), "its menu entry", entry.as_str());
        }
        let is_dull = verbs.iter().all(|&verb| program.verb(verb).travel != Travel::Stays);
        self.dull_menus = if is_dull { self.dull_menus + 1 } else { 0 };
        if self.dull_menus == LONG_RUN {
            self.add((NothingToDo, Item::WORLD, None), latest_event(story), || {
                format!("{LONG_RUN} turns in a row, by {}", story.time())
            });
        }
        story.let_stand_in_choose(stand_in);
        let verb = story.record().choices.last().and_then(|choice| choice.verb);
        self.chosen = verb.map(|verb| (verb, story.history().len(), amount_read(story)));
    }
}

fn verb_item(verb: VerbId) -> Item {
    ItemKind::Verb.at(verb.index())
}

fn latest_event(story: &Story) -> usize {
    story.history().len().saturating_sub(1)
}

fn amount_read(story: &Story) -> usize {
    story.record().passages.len() + story.record().notices.len()
}

/// The text before and after each place at which a name stands as whole words.
fn around<'t>(text: &'t str, name: &str) -> impl Iterator<Item = (&'t str, &'t str)> {
    find_phrase(text, name).map(|at| (&text[..at], &text[at + name.len()..]))
}

/// Whether a text brings something in as new: "a locket", and not "the locket".
fn introduces(text: &str, name: &str) -> bool {
    around(text, name.strip_prefix("the ").unwrap_or(name)).any(|(before, _)| {
        let article = before.trim_end().rsplit(|it: char| !it.is_alphabetic()).next();
        matches!(article, Some("a" | "an" | "A" | "An"))
    })
}

/// Whether a text has speech, and outside it "Tom says", "says Tom" or "Tom:".
fn speaks_in(text: &str, name: &str) -> bool {
    let is_quote = |letter| matches!(letter, '"' | '“' | '”');
    let is_speech_verb = |word: Option<&str>| {
        word.is_some_and(|word| {
            SPEECH_VERBS.contains(&word.trim_matches(|it: char| !it.is_alphabetic()))
        })
    };
    text.contains(is_quote)
        && around(text, name).any(|(before, after)| {
            before.matches(is_quote).count() % 2 == 0
                && (after.starts_with(':')
                    || is_speech_verb(after.strip_prefix(' ').and_then(|it| it.split(' ').next()))
                    || is_speech_verb(before.split_whitespace().next_back()))
        })
}

fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let pieces = text.split_inclusive(['.', '!', '?', '\n']);
    pieces.map(|it| it.trim_matches([' ', '\n', '"', '“', '”'])).filter(|it| !it.is_empty())
}

fn quoted(text: &str) -> String {
    let end = text.char_indices().nth(MAX_QUOTE).map_or(text.len(), |(at, _)| at);
    format!("‘{}{}’", text[..end].replace('\n', " "), if end < text.len() { "…" } else { "" })
}
