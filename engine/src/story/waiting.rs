//! The player's long wait: until something happens, or until a time.
//!
//! Doing nothing is another choice, which rests her for ten minutes at most.

use super::habits::Options;
use super::{Choice, StoryState};
use crate::clock::{DAY, Minute};
use crate::ids::{ActorId, EventId};
use crate::program::Program;
use crate::prose::Prose;
use crate::record::Notice;
use crate::value::Value;
use crate::world::{Label, Travel};

/// A wait in progress. It is over whenever she is asked.
#[derive(Clone, Debug)]
pub(super) enum LongWait {
    /// For anything to happen, or for an Option that is not among these.
    ForNews(Options),
    ForATime,
}

impl Choice {
    /// The choice, when idle, to wait until a minute or, with none, until the player perceives
    /// something or has something new that she could do. A minute that has passed means the next
    /// time that the clock shows the same.
    pub fn wait(until: Option<Minute>) -> Self {
        let until = until.map_or(Value::None, |minute| (minute as f32).into());
        Self { words: [until].into_iter().collect(), ..Self::default() }
    }

    /// What was given to [`Self::wait`], if that made this choice.
    pub fn as_wait(&self) -> Option<Option<Minute>> {
        match (self.verb, &self.words[..]) {
            (None, [Value::None]) => Some(None),
            (None, &[Value::Number(minute)]) => Some(Some(minute as Minute)),
            _ => None,
        }
    }
}

impl StoryState {
    /// Lengthens the rest that she has just chosen.
    pub(super) fn begin_wait(&mut self, program: &Program, until: Option<Minute>) {
        let (now, clock) = (self.now(), program.clock());
        let next = |until: Minute| until.max(clock.next(clock.time_at(until), now + 1));
        self.agenda.player_waits_until = until.map_or(now + DAY, next);
        self.long_wait = Some(match until {
            Some(_) => LongWait::ForATime,
            None => LongWait::ForNews(self.options_on_offer(program)),
        });
        if self.record.narrates() {
            let (passages, choices) = (self.record.passages.len(), self.record.choices.len());
            let prose = Prose::from_marked(program.world().presentation.label(Label::TimePasses));
            self.record.notices.push(Notice { passages, choices, prose });
        }
    }

    /// Those of the question's Options that can be completed.
    fn options_on_offer(&mut self, program: &Program) -> Options {
        self.run_menu_scripts(program, |agent, question| {
            question.options.iter().copied().filter(|&it| agent.can_offer(question, it)).collect()
        })
    }

    /// Whether an Event that she has learnt of is too slight to end her rest, as her own deeds
    /// are unless it is a long wait.
    pub(super) fn waits_through(&self, program: &Program, event: EventId) -> bool {
        let sentence = &self.state.history[event].sentence;
        let is_untold = program.is_untold(sentence);
        match self.long_wait {
            None => self.is_player(sentence.subject),
            Some(LongWait::ForNews(_)) => is_untold,
            Some(LongWait::ForATime) => {
                is_untold || program.verbs[sentence.verb].travel != Travel::Stays
            }
        }
    }

    /// In an idle minute of her wait, asks her if she has something new that she could do.
    pub(super) fn continue_wait(&mut self, program: &Program, player: ActorId) {
        if self.long_wait.is_none() {
            return;
        }
        // She is waiting by choice, and is not being left out.
        if program.world().settings.player_timeout.is_some() {
            self.agenda.last_choice_minute = self.now();
        }
        let Some(LongWait::ForNews(before)) = self.long_wait.clone() else { return };
        let options = self.own_options(program, player);
        if options.iter().any(|option| !before.contains(option)) {
            (self.question.actor, self.question.reply) = (player, None);
            self.question.options.clone_from(&options);
            if self.options_on_offer(program).iter().any(|option| !before.contains(option)) {
                self.ask(program, player, None, options);
            }
        }
    }

    /// Being asked ends a long wait. If she has read nothing since it began, she is told the time.
    pub(super) fn end_wait(&mut self, program: &Program) {
        if self.long_wait.take().is_none() {
            return;
        }
        self.agenda.player_waits_until = 0;
        let (now, passages) = (self.now(), self.record.passages.len());
        let notice = self.record.notices.last_mut().filter(|it| it.passages == passages);
        if let Some(notice) = notice.filter(|_| program.clock().start.is_some()) {
            let time = program.world().presentation.fill(Label::TimeIs, &program.time_of_day(now));
            notice.prose.run_on(&Prose::from_marked(&time));
        }
    }
}
