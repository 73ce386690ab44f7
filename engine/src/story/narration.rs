//! Putting a story into words as it goes, and wording Plans and choices on request.

use std::sync::Arc;

use super::{Story, StoryState};
use crate::grammar::capitalised;
use crate::ids::{ActorId, EventId, StageId, VerbId};
use crate::luck::{Dice, Purpose};
use crate::perception::Grasp;
use crate::program::Program;
use crate::prose::{Prose, Topic, Variants, Writer, called};
use crate::record::{Narration, Notice, Passage};
use crate::state::{Sentence, State};
use crate::value::Value;
use crate::world::Wording;

impl Story {
    /// An Event's text as things stood then, if the story was being narrated.
    pub fn text(&self, event: EventId) -> Option<&Narration> {
        self.run.record.texts.get(event.index())?.as_deref()
    }

    /// A Plan or an Event in a few words, for nobody in particular: "Victor threatens Tom".
    pub fn summary(&self, sentence: &Sentence) -> String {
        self.writer(None).summary(sentence).to_string()
    }

    /// An Event as a clause, for nobody in particular and with no place or time: "Victor threatened Tom".
    pub fn past_summary(&self, event: EventId) -> String {
        let mut writer = self.writer(None);
        writer.omits_setting = true;
        writer.write(Topic::Event(event), Wording::Clause).to_string()
    }

    /// How the player's menu words a Verb with the words picked so far: "Accuse Tom of something".
    pub fn menu_entry(&self, verb: VerbId, words: &[Value]) -> Prose {
        self.veiled_menu_entry(verb, words, Vec::new())
    }

    /// The same, with some words left unnamed.
    pub(crate) fn veiled_menu_entry(
        &self,
        verb: VerbId,
        words: &[Value],
        veiled: Vec<Value>,
    ) -> Prose {
        let player = self.facts().protagonist;
        let sentence = Sentence {
            subject: player.unwrap_or_default(),
            verb,
            words: words.into(),
            minute: self.facts().minute,
            cause: self.run.question.reply.map(|(event, _)| event),
        };
        let mut writer = self.writer(player);
        writer.veiled = veiled;
        writer.write(Topic::Plan(&sentence), Wording::Menu)
    }

    /// An Event as the player would speak of it: "Tom took the letter".
    pub fn clause(&self, event: EventId) -> Prose {
        self.writer(self.facts().protagonist).write(Topic::Event(event), Wording::Clause)
    }

    /// The same for so much of it, whatever else she knows, and perhaps without where and when.
    pub(crate) fn partial_clause(&self, event: EventId, grasp: Grasp, has_setting: bool) -> Prose {
        let mut writer = self.writer(self.facts().protagonist);
        (writer.grasp, writer.omits_setting) = (Some(grasp), !has_setting);
        writer.write(Topic::Event(event), Wording::Clause)
    }

    /// The text of the listed Ending that the story has come to, as an Actor or an onlooker reads it.
    pub fn ending_text(&self, reader: Option<ActorId>) -> Option<Prose> {
        self.text_of_ending(self.listed_ending()?.index, reader)
    }

    /// How the Ending at a position would read as things stand, unless it has no text.
    pub(crate) fn text_of_ending(&self, index: usize, reader: Option<ActorId>) -> Option<Prose> {
        let (mut variants, mut writer) = (Variants::default(), self.writer(reader));
        writer.variants = Some(&mut variants);
        Some(writer.write_alone(Value::None, self.program.endings.get(index)?.text.as_ref()?))
    }

    /// An Event or a claim as a clause, for nobody in particular: "Ilse was on deck at midnight".
    pub fn account_text(&self, account: EventId) -> String {
        self.writer(None).write(Topic::Event(account), Wording::Clause).to_string()
    }

    fn writer(&self, reader: Option<ActorId>) -> Writer<'_> {
        let dice = self.run.dice(Purpose::Display, ActorId::FATE);
        Writer::new(&self.program, &self.run.state, dice, reader)
    }
}

impl Program {
    /// Whether it is a deed of Fate's with no text, of which the player is shown nothing.
    pub(super) fn is_untold(&self, sentence: &Sentence) -> bool {
        sentence.subject == ActorId::FATE
            && self.templates[sentence.verb][Wording::Text as usize].is_none()
            && self.verbs[sentence.verb].voice(ActorId::FATE).is_none()
    }
}

impl StoryState {
    /// Tells an Event that has just been performed and witnessed, if the story is narrated.
    #[inline(always)]
    pub(super) fn narrate(&mut self, program: &Program, event: EventId) {
        if self.record.narrates() {
            self.write_texts(program, event);
        }
    }

    fn write_texts(&mut self, program: &Program, event: EventId) {
        let (player, sentence) =
            (self.state.facts.protagonist, &self.state.history[event].sentence);
        let is_hidden_from_player = self.is_in_the_past() || program.is_untold(sentence);
        // With nobody to play, the player watches everything.
        let grasp = player.map_or(Some(Grasp::Whole), |_| self.players_grasp(event));
        let grasp = grasp.filter(|_| !is_hidden_from_player);
        self.variants.begin_text(grasp.is_some());
        let overview =
            player.map(|_| self.write(program, event, Wording::Text, None, Grasp::Whole));
        let whole = self.write(program, event, Wording::Text, player, Grasp::Whole);
        let as_read = whole.prose.clone();
        let overview = overview.map_or_else(|| as_read.clone(), |it| it.prose);
        if let Some(grasp) = grasp {
            let passage = match grasp {
                Grasp::Whole => whole,
                Grasp::Anonymous => self.write(program, event, Wording::Text, player, grasp),
                Grasp::Vague => self.write(program, event, Wording::HalfPerceived, player, grasp),
            };
            self.show_player(program, passage);
        }
        let tags = program.verb(self.state.history[event].sentence.verb).tags.iter();
        let tags = tags.map(|tag| tag.trim().to_owned()).filter(|tag| !tag.is_empty()).collect();
        self.record.texts.resize(event.index(), None);
        self.record.texts.push(Some(Arc::new(Narration { as_read, overview, tags })));
    }

    /// Lets the next piece of news reach its listeners, and tells the player if she is one of them.
    pub(super) fn spread_news(&mut self, program: &Program) {
        let event = self.agenda.news.front().map(|news| news.event);
        let before = event.and_then(|event| self.players_grasp(event));
        self.begin_cycle_for_news(program);
        let Some(event) = event.filter(|_| self.record.narrates() && !self.is_in_the_past()) else {
            return;
        };
        let Some(grasp) = self.players_grasp(event).filter(|&it| Some(it) > before) else { return };
        let history = &self.state.history;
        let has_own_text = grasp > Grasp::Vague
            && (history[event].sentence.verb())
                .is_some_and(|verb| program.templates[verb][Wording::HeardOf as usize].is_some());
        let is_said = self.record.passages.last().is_some_and(|last| {
            // A conversation's Event has a passage for each paragraph.
            let mut same =
                self.record.passages.iter().rev().take_while(|it| it.event == last.event);
            // What is told under a line of dialogue has been said in the author's own words.
            let is_dialogue = history[last.event].line().is_some()
                && history.tellings().last().is_some_and(|it| it.during == Some(last.event));
            same.any(|it| it.tells.contains(&event) || (is_dialogue && it.prose.has_speech()))
        });
        if has_own_text || !is_said {
            self.variants.begin_text(true);
            let passage =
                self.write(program, event, Wording::HeardOf, self.state.facts.protagonist, grasp);
            self.show_player(program, Passage { is_hearsay: true, ..passage });
        }
    }

    /// Tells the player that a Plan of hers has failed, since it would be a repeat.
    #[cold]
    pub(super) fn tell_player_of_repeat(&mut self, actor: ActorId, plan: usize) {
        if !self.record.narrates() {
            return;
        }
        let repeat = (self.record.notices.len(), self.state.plans[actor][plan].sentence.clone());
        self.record.repeats.push(repeat);
        let (passages, choices) = (self.record.passages.len(), self.record.choices.len());
        self.record.notices.push(Notice { passages, choices, prose: Prose::default() });
    }

    fn players_grasp(&self, event: EventId) -> Option<Grasp> {
        self.state.history.grasp(event, self.state.facts.protagonist?)
    }

    fn write(
        &mut self,
        program: &Program,
        event: EventId,
        wording: Wording,
        reader: Option<ActorId>,
        grasp: Grasp,
    ) -> Passage {
        // A claim's id is a hash, which differs between platforms.
        let draws = (event.index().min(self.state.history.len()) as u32) << 12;
        let dice = Dice { draws, ..self.dice(Purpose::Display, ActorId::FATE) };
        let mut writer = Writer::new(program, &self.state, dice, reader);
        writer.variants = Some(&mut self.variants);
        writer.grasp = Some(grasp);
        let prose = writer.write(Topic::Event(event), wording);
        if let Some(failure) = writer.limit_reached
            && self.state.history[event].sentence.verb().is_some()
            && let Some(text) = program.template_id(&self.state.history[event].sentence, wording)
        {
            self.record.failed(text, failure, &self.state);
        }
        let tells = writer.clauses;
        self.passage(event, grasp, reader, prose, tells)
    }

    pub(super) fn passage(
        &self,
        event: EventId,
        grasp: Grasp,
        reader: Option<ActorId>,
        prose: Prose,
        tells: Vec<EventId>,
    ) -> Passage {
        let State { facts, history, .. } = &*self.state;
        let stage = reader.map_or(history[event].stage, |reader| facts.actors[reader].stage);
        Passage {
            event,
            grasp,
            is_hearsay: false,
            stage,
            choices: self.record.choices.len(),
            prose,
            tells,
            tags: Vec::new(),
            heading: None,
        }
    }

    /// The Stage of what she last read. The first needs no heading, though she may have left it
    /// in the first passage.
    fn last_setting(&self) -> Option<StageId> {
        let passages = &self.record.passages;
        let latest = passages.iter().rev().map(|it| it.stage).find(|&it| it != StageId::NOWHERE);
        latest.or_else(|| Some(self.state.history[passages.first()?.event].stage))
    }

    pub(super) fn show_player(&mut self, program: &Program, mut passage: Passage) {
        if !passage.prose.is_empty() {
            let is_new = passage.stage != StageId::NOWHERE
                && self.last_setting().is_some_and(|stage| stage != passage.stage);
            passage.heading = is_new.then(|| capitalised(&called(program, passage.stage.into())));
            self.record.passages.push(Arc::new(passage));
        }
    }
}
