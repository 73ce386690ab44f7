//! Who really does each Verb, found by playing some stories, and how its texts read with them.

use std::ops::Range;
use std::sync::Arc;

use greenroom_engine::ids::{ActorId, VerbId};
use greenroom_engine::preview::{preview, preview_as, preview_ending};
use greenroom_engine::prose::Prose;
use greenroom_engine::readings::{NamedEvent, ReadThrough};
use greenroom_engine::world::{ItemKind, Verb, WordKind, Wording};
use greenroom_engine::{Detail, Luck, Program, StandIn, Step, Story, World};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Text;

/// How many of the survey's stories are played, unless they take more steps than this in all.
const STORIES: u64 = 100;
const MAX_STEPS: usize = 20_000;

/// What came up in some stories, by the names of the Verbs.
#[derive(Debug, Default)]
pub struct Casting {
    /// One Event for each Actor who did the Verb.
    events: FxHashMap<String, Vec<NamedEvent>>,
    offered: FxHashSet<String>,
}

impl Casting {
    /// Takes the Events of a rehearsal first, and then those of the first stories of a survey.
    pub fn of(program: &Arc<Program>, rehearsal: Option<&Story>) -> Self {
        let mut casting = Self::default();
        rehearsal.into_iter().for_each(|story| casting.read(story, &mut FxHashSet::default()));
        let (mut steps, mut seen, mut offered) =
            (0..MAX_STEPS, FxHashSet::default(), FxHashSet::default());
        for seed in 1..=STORIES {
            let mut story = Story::new(program.clone(), Luck::Seed(seed), Detail::Bare);
            play_at_random(&mut story, &mut steps, |story| {
                offered.extend(story.offer().into_iter().flat_map(|offer| offer.verbs));
            });
            casting.read(&story, &mut seen);
            if steps.is_empty() {
                break;
            }
        }
        casting.offered = offered.into_iter().map(|it| program.name(it).into_owned()).collect();
        casting
    }

    fn read(&mut self, story: &Story, seen: &mut FxHashSet<(VerbId, ActorId)>) {
        for (id, event) in story.history().ids().zip(story.history().events()) {
            if seen.insert((event.sentence.verb, event.sentence.subject)) {
                let named = NamedEvent::of(story, id);
                let events = self.events.entry(named.verb.clone()).or_default();
                if events.iter().all(|earlier| earlier.subject != named.subject) {
                    events.push(named);
                }
            }
        }
    }

    /// The names of those who say a text: its own speaker, or those who did its Verb without a
    /// voice of their own.
    pub fn speakers_of<'a>(&'a self, text: &'a Text, world: &World) -> Vec<&'a str> {
        let place = text.address.place;
        if text.speaker.is_some() || place.item.kind != ItemKind::Verb {
            return Vec::from_iter(text.speaker.as_deref());
        }
        let voices = world.verbs.get(place.item.index).map(|verb| &verb.voices);
        let has_voice = |name: &str| {
            place.field == Verb::text && voices.is_some_and(|it| it.contains_key(name))
        };
        let events = self.events.get(&text.owner).into_iter().flatten();
        events.map(|event| &*event.subject).filter(|name| !has_voice(name)).collect()
    }

    /// Whether a Verb was in a menu of the player's.
    pub fn is_offered(&self, verb: &str) -> bool {
        self.offered.contains(verb)
    }

    fn event(&self, verb: &str, speaker: &str) -> Option<&NamedEvent> {
        self.events.get(verb)?.iter().find(|event| event.subject == speaker)
    }
}

/// Plays until the story or the steps run out. `on_choice` sees it each time that the player is asked.
pub(super) fn play_at_random(
    story: &mut Story,
    steps: &mut Range<usize>,
    mut on_choice: impl FnMut(&Story),
) {
    for _ in steps {
        match story.stride() {
            Step::Choice => {
                on_choice(story);
                story.let_stand_in_choose(StandIn::Random);
            }
            Step::Over => break,
            _ => {}
        }
    }
}

/// How a text comes out for one reader.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// "Onlooker", an Actor's name or "Menu".
    pub reader: String,
    pub prose: Prose,
}

/// Reads texts with the people of a [`Casting`].
pub struct Readings<'c> {
    program: &'c Arc<Program>,
    casting: &'c Casting,
    read_through: ReadThrough,
}

impl<'c> Readings<'c> {
    pub fn new(program: &'c Arc<Program>, casting: &'c Casting) -> Self {
        Self { program, casting, read_through: ReadThrough::new(program.clone()) }
    }

    /// The different ways in which a text reads. One that always reads as it is written has none.
    pub fn of(&mut self, text: &Text, speaker: Option<&str>) -> Vec<Reading> {
        if let Some(wording) = text.address.wording() {
            let (world, casting) = (self.program.world(), self.casting);
            let speakers = casting.speakers_of(text, world);
            let player = world.protagonist.as_deref();
            let player = player.filter(|it| wording == Wording::Menu && speakers.contains(it));
            let voices = world.verbs.get(text.address.place.item.index).map(|verb| &verb.voices);
            let mut voiceless = world
                .names(ItemKind::Actor)
                .filter(|name| voices.is_none_or(|it| !it.contains_key(*name)));
            let speaker =
                speaker.or(player).or(speakers.first().copied()).or_else(|| voiceless.next());
            return self.of_verb(&text.owner, wording, speaker);
        }
        let ending =
            self.program.find(ItemKind::Ending, &text.owner).filter(|_| text.has_readings());
        let read = ending.into_iter().flat_map(|it| preview_ending(self.program, it.index, 0));
        read.map(|it| Reading { reader: "Player".into(), prose: it.prose }).collect()
    }

    /// Where `speaker` never did it, its words are any that fit. The main text
    /// is followed by its menu entry, unless that is listed as a text of its own.
    fn of_verb(&mut self, verb: &str, wording: Wording, speaker: Option<&str>) -> Vec<Reading> {
        let program = self.program;
        let Some(id) = program.word(WordKind::Verb, verb).and_then(|it| it.verb().ok()) else {
            return Vec::new();
        };
        let named = speaker.and_then(|speaker| self.casting.event(verb, speaker));
        let event = named.and_then(|named| self.read_through.enter(named));
        let parties = event.map(|event| self.read_through.parties(event));
        let is_fates = parties.is_some_and(|(subject, _)| subject == ActorId::FATE);
        let is_listed = self.casting.is_offered(verb) || !program.verb(id).menu_text.is_empty();
        let menu = (wording == Wording::Text && !is_fates && !is_listed).then_some(Wording::Menu);
        let mut readings = Vec::<Reading>::new();
        for wording in std::iter::once(wording).chain(menu) {
            let read: Vec<_> = match event.zip(parties) {
                Some((event, (subject, object))) => {
                    let readers = match wording {
                        Wording::Menu => vec![Some(subject)],
                        Wording::HalfPerceived => vec![None],
                        _ => vec![None, Some(subject), object],
                    };
                    let read = |reader| (reader, self.read_through.read(event, wording, reader));
                    readers.into_iter().map(read).collect()
                }
                None => {
                    let actor = speaker.and_then(|it| program.word(WordKind::Actor, it));
                    let sample = match actor.and_then(|it| it.actor().ok()) {
                        Some(subject) => preview_as(program, id, wording, subject, 0).0,
                        None => preview(program, id, wording, 0),
                    };
                    sample.into_iter().map(|it| (it.reader, it.prose)).collect()
                }
            };
            for (reader, prose) in read {
                let reader = match reader {
                    _ if wording == Wording::Menu => "Menu".into(),
                    Some(ActorId::FATE) => continue,
                    Some(actor) => program.name(actor).into_owned(),
                    None => "Onlooker".into(),
                };
                if readings.iter().all(|earlier| earlier.prose != prose) {
                    readings.push(Reading { reader, prose });
                }
            }
        }
        readings
    }
}
