//! The part of the journal that lists what she saw and was told. It never says which is true.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::knowledge::Knowledge;
use crate::clock::Minute;
use crate::grammar::{capitalised, has_phrase};
use crate::ids::{ActorId, EventId, StageId};
use crate::prose::{Prose, called, located};
use crate::state::{Claim, Grasp, Telling};
use crate::world::{Label, Travel};

/// The journal keeps this many of the latest things that she witnessed, and as many that she was told.
const MAX_ENTRIES: usize = 1_000;
/// A passage is kept whole if it has this many more words than the clause that would sum it up.
const QUOTED_EXCESS: usize = 10;

/// What she saw and was told.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Accounts {
    /// Its title.
    pub heading: String,
    /// The text of the button that lists the entries in order.
    pub by_time: String,
    /// The text of the one that groups them under `people`.
    pub by_person: String,
    /// In the order in which she learnt them. There is at least one.
    pub entries: Vec<AccountEntry>,
    /// All whom any entry concerns, the player last.
    pub people: Vec<String>,
}

/// One thing that she saw or was told.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct AccountEntry {
    /// When she learnt it, or nothing in a world that has no clock and is not in English.
    pub time: String,
    /// "Ilse was on deck at 11:50 pm."
    pub text: Prose,
    /// Where she saw it, or who told her: "On deck", "The Major told you".
    pub how: String,
    /// Whether it is somebody's word, and not something that she witnessed.
    pub is_told: bool,
    /// Those whom it names, and who told her. The player is among them only if she was told it of
    /// herself, or if nobody else is.
    pub people: Vec<String>,
}

struct Learning {
    minute: Minute,
    /// The last minute of what she saw, if it went on.
    until: Option<Minute>,
    /// The Event by which she learnt it, which orders it within its minute.
    during: Option<EventId>,
    account: EventId,
    /// How much of it reached her then. To fill in what she learnt later would show that that is true.
    grasp: Grasp,
    /// Who told her, if she could tell who it was.
    told_by: Option<Option<ActorId>>,
    /// The passage that she read, if someone spoke in it or no clause can be made.
    speech: Option<Prose>,
}

impl Learning {
    fn new(minute: Minute, account: EventId) -> Self {
        let grasp = Grasp::Whole;
        Self { minute, until: None, during: None, account, grasp, told_by: None, speech: None }
    }
}

impl Knowledge<'_> {
    pub(super) fn accounts(&self) -> Option<Accounts> {
        let mut all = self.past_sightings();
        let told = self.told();
        let tellings = told.iter().filter_map(|it| Some((it.during?, it.account))).collect();
        all.extend(self.witnessed(&tellings));
        all.extend(told);
        all.sort_by_key(|it| (it.minute, it.during));
        let entries = self.joined_entries(all);
        let named: FxHashSet<_> = entries.iter().flat_map(|entry| &entry.people).collect();
        let others = self.story.facts().cast().filter(|&actor| actor != self.me);
        let cast = others.chain([self.me]).map(|actor| self.title(actor));
        let label = |label| self.story.program().world().presentation.label(label).to_owned();
        let people = cast.filter(|name| named.contains(name)).collect();
        (!entries.is_empty()).then(|| Accounts {
            heading: label(Label::Accounts),
            by_time: label(Label::ByTime),
            by_person: label(Label::ByPerson),
            entries,
            people,
        })
    }

    /// Speech joins the entry that it answers, which says who is speaking, and is kept only once.
    fn joined_entries(&self, all: Vec<Learning>) -> Vec<AccountEntry> {
        let (mut entries, mut said) = (Vec::<AccountEntry>::new(), FxHashSet::default());
        let mut last_minute = None;
        for learning in all {
            let (minute, is_speech) = (learning.minute, learning.speech.is_some());
            let entry = self.entry(learning);
            if is_speech && !said.insert((entry.text.as_str().to_owned(), entry.people.clone())) {
                continue;
            }
            let is_answer = last_minute.replace(minute) == Some(minute) && is_speech;
            let has_its_people = |last: &AccountEntry| {
                entry.people.iter().all(|person| last.people.contains(person))
            };
            match entries.last_mut() {
                Some(last) if is_answer && last.how == entry.how && has_its_people(last) => {
                    last.text.add_paragraph(&entry.text)
                }
                _ => entries.push(entry),
            }
        }
        // She has a part in nearly all that she witnesses.
        let me = self.title(self.me);
        for entry in &mut entries {
            entry.people.retain(|person| entry.is_told || *person != me);
            if entry.people.is_empty() {
                entry.people.push(me.clone());
            }
        }
        entries
    }

    fn title(&self, actor: ActorId) -> String {
        capitalised(&called(self.story.program(), actor.into()))
    }

    /// Where she was before the story began, and whom she noticed. Her page prints none of that.
    fn past_sightings(&self) -> Vec<Learning> {
        let (story, whereabouts) = (self.story, self.story.history().whereabouts());
        let cast = story.facts().cast().filter(|_| story.program().uses_belief());
        let sightings = cast.flat_map(|actor| {
            let seen = whereabouts.sightings(self.me, actor, Minute::MIN..=-1);
            let mut seen: Vec<_> = seen.filter(|(stage, _)| *stage != StageId::NOWHERE).collect();
            // A Stay also ends when something out of her sight changes.
            seen.dedup_by(|next, last| {
                let goes_on = next.0 == last.0 && *next.1.start() <= last.1.end() + 1;
                last.1 = *last.1.start()..=*if goes_on { next.1.end() } else { last.1.end() };
                goes_on
            });
            seen.into_iter().filter_map(move |(stage, minutes)| {
                let minute = *minutes.start();
                let account = story
                    .intern(Claim { minute: None, ..Claim::whereabouts(actor, stage, minute) })?;
                let until = Some(*minutes.end()).filter(|&until| until > minute);
                Some(Learning { until, ..Learning::new(minute, account) })
            })
        });
        sightings.collect()
    }

    /// What she did or witnessed in detail, apart from travel and trivia. `tellings` are the Events in
    /// which she was told something, with what that was.
    fn witnessed(&self, tellings: &FxHashMap<EventId, EventId>) -> Vec<Learning> {
        let (story, history) = (self.story, self.story.history());
        let mut on_her_page = FxHashMap::<EventId, Prose>::default();
        for passage in story.record().passages.iter().filter(|passage| !passage.is_hearsay) {
            on_her_page.entry(passage.event).or_default().add_paragraph(&passage.prose);
        }
        let learning = |event: EventId| {
            let (sentence, is_line) = (&history[event].sentence, history[event].line().is_some());
            let (verb, read) = (story.program().verb(sentence.verb), on_her_page.remove(&event));
            let is_fates = sentence.subject == ActorId::FATE;
            let grasp = history.perceived(event, self.me).filter(|&it| it > Grasp::Vague)?;
            let is_witnessed = read.is_some() || (sentence.minute < 0 && !is_fates);
            // A secret or a clue is in what was said or found, which the Event's clause leaves out.
            let has_speech = (is_line || sentence.subject != self.me)
                && read.as_ref().is_some_and(Prose::has_speech);
            let matters =
                if is_fates { verb.importance > 0.0 } else { verb.importance >= 0.0 || is_line };
            if !is_witnessed || !matters || verb.travel != Travel::Stays {
                return None;
            }
            let told = tellings.get(&event).copied();
            let says_more = read.as_ref().is_some_and(|read| {
                let words = |prose: &Prose| prose.as_str().split_whitespace().count();
                let clause = || match told {
                    Some(account) => story.clause(account),
                    None => story.partial_clause(event, grasp, false),
                };
                words(read) > QUOTED_EXCESS && words(read) >= QUOTED_EXCESS + words(&clause())
            });
            // Without English grammar, a clause can only be made of the Verb's name and its words.
            let has_clause =
                story.program().world().presentation.english || !verb.clause_text.is_empty();
            let is_quoted = match told {
                Some(_) => says_more || (has_speech && (is_line || !story.program().uses_belief())),
                None => says_more || has_speech || is_fates || (!has_clause && !is_line),
            };
            (is_quoted || (told.is_none() && !is_line)).then(|| Learning {
                speech: read.filter(|_| is_quoted),
                during: Some(event),
                grasp,
                ..Learning::new(sentence.minute, event)
            })
        };
        history.ids().rev().filter_map(learning).take(MAX_ENTRIES).collect()
    }

    fn told(&self) -> Vec<Learning> {
        let (history, mut listed) = (self.story.history(), FxHashSet::default());
        let hers = history.tellings().iter().filter(|it| it.listener == self.me);
        let learning = |&Telling { account, teller, grasp, minute, during, .. }: &Telling| {
            let is_unseen = during.is_some_and(|event| {
                history[event].sentence.subject == teller
                    && history.grasp(event, self.me).is_some_and(|grasp| grasp < Grasp::Whole)
            });
            let teller = Some(teller).filter(|&teller| teller != ActorId::FATE && !is_unseen);
            // A claim's id would put it out of order.
            let during = during.filter(|event| !event.is_claim());
            Learning { during, grasp, told_by: Some(teller), ..Learning::new(minute, account) }
        };
        let all = hers.filter(|telling| telling.grasp > Grasp::Vague).map(learning);
        let mut all: Vec<_> =
            all.filter(|it| listed.insert((it.account, it.grasp, it.told_by))).collect();
        all.split_off(all.len().saturating_sub(MAX_ENTRIES))
    }

    fn entry(
        &self,
        Learning { minute, until, account, grasp, told_by, speech, .. }: Learning,
    ) -> AccountEntry {
        let (program, history) = (self.story.program(), self.story.history());
        let presentation = &program.world().presentation;
        let said = history.account(account, grasp);
        let is_seen_deed = told_by.is_none() && !account.is_claim();
        // Of a deed of Fate's she has only its text, which need not give its Stage or its words.
        let is_fates = is_seen_deed && said.subject == Some(ActorId::FATE);
        let her_stays = history.whereabouts().during(self.me, minute..=minute);
        let place = said.stage.filter(|&stage| match is_fates {
            true => her_stays.iter().any(|stay| stay.position.stage == stage),
            false => is_seen_deed && self.knows(stage.into()),
        });
        let how = match told_by {
            None if let Some(stage) = place => located(program, stage),
            None => presentation.label(Label::Witnessed).into(),
            Some(None) => presentation.fill(Label::ToldBy, presentation.label(Label::Someone)),
            Some(Some(teller)) => presentation.fill(Label::ToldBy, &called(program, teller.into())),
        };
        let is_named = |&actor: &ActorId| {
            let name = || called(program, actor.into());
            !is_fates || speech.as_ref().is_some_and(|it| has_phrase(it.as_str(), &name()))
        };
        let people = said.actors().filter(is_named).chain(told_by.flatten());
        let people = people.filter(|&it| it != ActorId::FATE);
        let people: indexmap::IndexSet<_> = people.map(|actor| self.title(actor)).collect();
        let has_time = presentation.english || program.clock().start.is_some();
        let times = std::iter::once(minute).chain(until).filter(|_| has_time);
        let clause = || self.story.partial_clause(account, grasp, !is_seen_deed);
        AccountEntry {
            time: times.map(|it| program.moment(it)).collect::<Vec<_>>().join(" – "),
            text: speech.unwrap_or_else(|| Prose::plain(capitalised(clause().as_str()) + ".")),
            how: capitalised(&how),
            is_told: told_by.is_some(),
            people: people.into_iter().collect(),
        }
    }
}
