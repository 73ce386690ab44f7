//! Moving the story on, and reporting what happened as data.

use serde::{Deserialize, Serialize};

use super::{Change, Host};
use crate::clock::Minute;
use crate::ids::EventId;
use crate::{Step, player};

/// How far to go. The player's choice, and the end, always stop the story.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Until {
    /// One Event has happened, and has had its reactions.
    Event,
    /// The clock has moved on.
    Minute,
    /// The player must choose.
    Choice,
}

/// What the story waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// To be advanced.
    Running,
    /// The player's choice.
    Choice,
    /// Nothing.
    Over,
}

/// What one call of [`Host::advance`] did.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Progress {
    /// What the story now waits for.
    pub status: Status,
    /// The present minute.
    pub minute: Minute,
    /// All that happened, whoever perceived it.
    pub events: Vec<Event>,
    /// What the player perceived or was told. It is empty if there is no player.
    pub passages: Vec<Passage>,
    /// The watched values that have changed.
    pub changes: Vec<Change>,
    /// The name of the ending, once the story is over.
    pub ending: Option<String>,
    /// That Ending's text, if it has one.
    pub ending_text: Option<String>,
}

/// A deed, or some lines of a conversation.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Event {
    /// Its position in the story, from 0.
    pub id: usize,
    /// When it happened.
    pub minute: Minute,
    /// The same by the clock, if the world has one.
    pub time: Option<String>,
    /// Where it happened.
    pub stage: String,
    /// Who did it.
    pub subject: String,
    /// What she did.
    pub verb: String,
    /// The word in each socket.
    pub words: Vec<String>,
    /// Whether it is lines of the Verb's conversation, and not the deed itself.
    pub is_line: bool,
    /// The others who perceived it.
    pub witnesses: Vec<String>,
    /// Its whole text, with the player as "you".
    pub text: String,
    /// The tags of its Verb, or of its lines.
    pub tags: Vec<String>,
}

/// Something for the player to read.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Passage {
    /// The id of the Event that it tells, if it tells one.
    pub event: Option<usize>,
    /// As much as she took in.
    pub text: String,
    /// For a paragraph of a conversation, its own tags.
    pub tags: Vec<String>,
}

impl Host {
    /// Moves the story on. At a choice or at the end, it only says so again.
    pub fn advance(&mut self, until: Until) -> Progress {
        let (events, record) = (self.story.history().len(), self.story.record());
        let passages = record.passages.len();
        let notices = record.notices.len().saturating_sub(std::mem::take(&mut self.unread_notices));
        let status = loop {
            let step = self.step();
            self.decisions.read_notes(&mut self.story);
            match step {
                Step::Choice if !self.reports.is_empty() && self.story.suspend_question() => {
                    self.is_question_suspended = true;
                }
                Step::Choice => break Status::Choice,
                Step::Over => break Status::Over,
                Step::Minute(_) if until == Until::Minute => break Status::Running,
                _ if until == Until::Event
                    && self.story.history().len() > events
                    && !self.story.is_reacting() =>
                {
                    break Status::Running;
                }
                _ => {}
            }
        };
        if status == Status::Choice {
            player::reveal(&mut self.story, self.first_change);
        }
        player::word_repeats(&mut self.story);
        Progress {
            status,
            changes: self.changes(),
            minute: self.story.facts().minute,
            events: (events..self.story.history().len()).map(|it| self.event(it)).collect(),
            passages: self.passages_since(passages, notices),
            ending: self.story.ending().map(|ending| ending.name().into()),
            ending_text: (self.story.ending_text(self.story.facts().protagonist))
                .map(|text| text.to_string()),
        }
    }

    /// What the game has reported goes before anything that the story would do by itself.
    fn step(&mut self) -> Step {
        if let Some(event) = self.take_up_report() {
            return Step::Event(event);
        }
        self.resume_question();
        let step = self.story.step();
        self.is_question_suspended &= !matches!(step, Step::Choice | Step::Minute(_));
        step
    }

    pub(super) fn resume_question(&mut self) {
        if self.is_question_suspended && self.reports.is_empty() {
            self.is_question_suspended = !self.story.resume_question();
        }
    }

    fn event(&self, id: usize) -> Event {
        let (story, event_id) = (&self.story, EventId::new(id));
        let (event, text) = (&story.history()[event_id], story.text(event_id));
        let (sentence, clock) = (&event.sentence, story.program().clock());
        let witnesses = story.facts().cast().filter(|&actor| {
            actor != sentence.subject && story.history().perceived(event_id, actor).is_some()
        });
        Event {
            id,
            minute: sentence.minute,
            time: clock.start.map(|_| clock.word(sentence.minute)),
            stage: story.name(event.stage).into(),
            subject: story.name(sentence.subject).into(),
            verb: story.name(sentence.verb).into(),
            words: self.names(&sentence.words),
            is_line: event.line().is_some(),
            witnesses: witnesses.map(|actor| story.name(actor).into()).collect(),
            text: text.map(|it| it.as_read.to_string()).unwrap_or_default(),
            tags: text.map(|it| it.tags.clone()).unwrap_or_default(),
        }
    }

    fn passages_since(&self, first: usize, first_notice: usize) -> Vec<Passage> {
        if self.story.facts().protagonist.is_none() {
            return Vec::new();
        }
        let record = self.story.record();
        let told = record.passages[first..].iter().map(|it| Passage {
            event: Some(it.event).filter(|id| !id.is_claim()).map(EventId::index),
            text: it.prose.to_string(),
            tags: it.tags.clone(),
        });
        let mut passages: Vec<_> = told.collect();
        for notice in record.notices[first_notice..].iter().rev() {
            let passage = Passage { event: None, text: notice.prose.to_string(), tags: Vec::new() };
            passages.insert(notice.passages.saturating_sub(first), passage);
        }
        passages
    }
}
