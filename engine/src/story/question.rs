//! Asking the player. She is offered only what can be completed.

use indexmap::IndexSet;

use super::decisions::Decision;
use super::habits::Options;
use super::{Agent, Choice, NotOnOffer, StoryState};
use crate::clock::Minute;
use crate::ids::{ActorId, EventId, OptionId, RoleId, VerbId};
use crate::in_place::clone_in_place;
use crate::luck::Purpose;
use crate::program::Program;
use crate::record::Note;
use crate::script::Context;
use crate::value::Value;

/// Having done nothing when idle, the player waits this long unless she witnesses something.
const WAIT_MINUTES: Minute = 10;

#[derive(Debug, Default)]
pub(super) struct Question {
    pub is_open: bool,
    pub actor: ActorId,
    pub reply: Option<(EventId, RoleId)>,
    /// Her Options, including any that turn out to have no complete sentence.
    pub options: Options,
}

clone_in_place!(Question { is_open, actor, reply; options });
saved_state!(Question { is_open, actor, reply, options: crate::saving::Pruned });

impl Question {
    /// The Event that an Option replies to. A Habit's replies to none.
    pub fn event_for(&self, program: &Program, option: OptionId) -> Option<EventId> {
        self.reply.filter(|&(_, role)| program.options[option].role == role).map(|(event, _)| event)
    }

    /// Her Option to do nothing, if she has one.
    fn option_to_pass(&self, agent: &mut Agent<'_>) -> Option<OptionId> {
        let mut passes =
            self.options.iter().copied().filter(|&id| agent.program.options[id].verb.is_none());
        passes.find(|&option| agent.admits(self, option, &[]))
    }

    pub fn may_do_nothing(&self, agent: &mut Agent<'_>) -> bool {
        // Habits that demand an answer are offered without the others, and replies come first.
        let program = agent.program;
        let role = self.options.first().map(|&option| program.options[option].role);
        let is_demanded = role.is_some_and(|role| program.roles[role].demands_answer);
        !is_demanded || self.option_to_pass(agent).is_some()
    }

    pub fn options_for(&self, program: &Program, verb: VerbId) -> impl Iterator<Item = OptionId> {
        self.options.iter().copied().filter(move |&id| program.options[id].verb == Some(verb))
    }

    /// The first Option that makes a choice possible.
    pub fn resolve(
        &self,
        agent: &mut Agent<'_>,
        choice: &Choice,
    ) -> Result<Option<Decision>, NotOnOffer> {
        let program = agent.program;
        let option = match choice.verb {
            Some(verb) => {
                let is_whole =
                    |&id: &OptionId| program.options[id].words.len() == choice.words.len();
                let mut options = self.options_for(program, verb).filter(is_whole);
                let option = options.find(|&option| agent.admits(self, option, &choice.words));
                Some(option.ok_or(NotOnOffer)?)
            }
            None if choice.words.is_empty() && self.may_do_nothing(agent) => {
                self.option_to_pass(agent)
            }
            None => return Err(NotOnOffer),
        };
        Ok(option.map(|option| Decision { option, words: choice.words.clone() }))
    }
}

impl Agent<'_> {
    /// Whether an Option is open and takes these first words. They are left in the draft.
    pub(super) fn admits(
        &mut self,
        question: &Question,
        option: OptionId,
        words: &[Value],
    ) -> bool {
        let this = question.event_for(self.program, option);
        self.bind(Context::This, this);
        self.fix_luck(question.options.iter().position(|&it| it == option).unwrap_or(0), 0);
        self.open(option).is_ok()
            && words.iter().all(|word| {
                let Some(first) = self.push_menu(option) else { return false };
                let is_acceptable =
                    self.scratch.candidates.drain(first..).any(|it| it.value() == *word);
                self.scratch.draft.words.push(*word);
                is_acceptable
            })
    }

    pub(super) fn can_offer(&mut self, question: &Question, option: OptionId) -> bool {
        self.program.options[option].verb.is_some()
            && self.admits(question, option, &[])
            && self.complete(option, |_| 0)
    }
}

impl StoryState {
    pub(super) fn ask_for_reply(&mut self, program: &Program, actor: ActorId, role: RoleId) {
        let rule = &program.roles[role];
        // After the end, nothing that she plans will happen.
        if self.state.ending.is_none() || rule.demands_answer {
            let reply = Some((self.cycle.event, role));
            self.ask(program, actor, reply, Options::from_slice(&rule.options));
        }
        if self.question.is_open && !rule.demands_answer && !self.is_interrupted() {
            let own = self.own_options(program, actor);
            self.question.options.extend(own);
        }
    }

    /// Whether a conversation has begun and is not over, so that she can only reply.
    fn is_interrupted(&self) -> bool {
        let mut talks = self.agenda.conversations.iter();
        talks.any(|talk| talk.event != self.cycle.event && talk.at.is_some())
    }

    /// Asks the open question again in an edited world, with any Options that it has gained.
    pub(super) fn update_question(&mut self, program: &Program) {
        // A conversation stands at its menu, and works out again what is open there.
        let is_talking = !self.lines_on_offer().is_empty() || self.is_interrupted();
        self.agenda.conversations.iter_mut().for_each(|talk| talk.open.clear());
        let Question { is_open: true, actor, reply, options: old } = self.question.clone() else {
            return;
        };
        let role_of = |&option: &OptionId| program.options[option].role;
        let mut roles: Vec<_> = reply.map(|it| it.1).into_iter().collect();
        roles.extend(old.iter().map(role_of));
        let mut options: IndexSet<_> =
            roles.iter().flat_map(|&role| program.options_of(role)).copied().collect();
        if !is_talking && !roles.first().is_some_and(|&role| program.roles[role].demands_answer) {
            options.extend(self.own_options_again(program, actor));
        }
        self.ask(program, actor, reply, options.into_iter().collect());
    }

    /// Stops the story for the player, if she has anything to pick.
    pub(super) fn ask(
        &mut self,
        program: &Program,
        actor: ActorId,
        reply: Option<(EventId, RoleId)>,
        options: Options,
    ) {
        self.question = Question { is_open: false, actor, reply, options };
        let is_shown = self.record.narrates();
        self.question.is_open = self.run_menu_scripts(program, |agent, question| {
            // Showing a menu records nothing, so a search that might run over its budget is made now.
            question.options.iter().fold(false, |has_offer, &option| {
                let is_tried = !has_offer || (is_shown && agent.may_backtrack(option));
                (is_tried && agent.can_offer(question, option)) || has_offer
            })
        });
        if self.question.is_open {
            self.end_wait(program);
        }
    }

    /// Runs the scripts of the player's menu, which has its own draws and leaves no notes.
    pub(super) fn run_menu_scripts<T>(
        &mut self,
        program: &Program,
        work: impl FnOnce(&mut Agent<'_>, &Question) -> T,
    ) -> T {
        let dice = self.dice(Purpose::Menu, self.question.actor);
        Agent::new(program, &self.state, &mut self.scratch, &mut self.record, dice)
            .without_notes(|agent| work(agent, &self.question))
    }

    pub(super) fn answer(&mut self, program: &Program, decision: Option<Decision>) {
        let (actor, option) =
            (self.question.actor, decision.as_ref().map(|decision| decision.option));
        let verb = option.and_then(|option| program.options[option].verb);
        if self.record.narrates() {
            let words =
                decision.as_ref().map(|decision| decision.words.clone()).unwrap_or_default();
            self.record.choices.push(Choice { verb, words, line: None });
        }
        self.record.note(|| Note::Chose { option, by_player: true });
        self.question.is_open = false;
        self.agenda.last_choice_minute = self.now();
        if verb.is_none() && self.question.reply.is_none() {
            self.agenda.player_waits_until = self.now() + WAIT_MINUTES;
        }
        match decision {
            Some(it) if self.question.event_for(program, it.option).is_some() => {
                self.reply(program, actor, it)
            }
            Some(it) if self.choose_deed(program, actor, &it) => {}
            Some(it) => self.follow_habit(program, actor, it),
            None => {}
        }
    }
}
