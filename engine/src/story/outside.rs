//! What a game needs in order to change a story that is under way. See [`crate::host`].

use super::clock::Phase;
use super::{Bindings, Story};
use crate::ids::{ActorId, RoleId, StageId};
use crate::luck::Purpose;
use crate::record::Detail;
use crate::script::{Script, Shown};
use crate::state::{Effect, Sentence};

impl Story {
    /// What a script that is no part of the world gives, with the player as `me`.
    pub(crate) fn value_of(&self, script: &Script) -> Shown {
        self.explain_script(script, &self.as_player()).result
    }

    /// Runs an effect that is no part of the world. The error says why it could not be done.
    pub(crate) fn run_effect(&mut self, script: &Script) -> Result<(), String> {
        let (effects, _) = self.peek(&self.as_player(), Purpose::Display, Detail::Narrated, |it| {
            it.run(script).map(|_| std::mem::take(&mut it.scratch.effects))
        });
        let (program, run) = (&*self.program, &mut self.run);
        for effect in effects.map_err(|failure| failure.to_string())? {
            match (effect, run.state.facts.space()) {
                (Effect::Tie(tying), _) => run.apply_tying(tying, None),
                (effect, Some(space)) => {
                    space.steps(&effect).map_err(|it| space.with_cause(it).explain(program))?;
                    run.apply_if_possible(program, script.id, effect, None);
                }
                (effect, None) => run.apply(program, effect, None),
            }
        }
        Ok(())
    }

    fn as_player(&self) -> Bindings {
        Bindings { me: self.facts().protagonist.unwrap_or(ActorId::FATE), ..Bindings::default() }
    }

    /// The deed of arriving, if the world has a Verb for it.
    pub(crate) fn arrival(&self, actor: ActorId, from: StageId, to: StageId) -> Option<Sentence> {
        let verb = self.program.rules.arrival?;
        Some(self.run.sentence(&self.program, actor, verb, [to.into(), from.into()]))
    }

    /// Whether [`Self::stage_event`] may be called.
    pub(crate) fn can_stage_event(&self) -> bool {
        !(self.is_reacting() || self.is_asking())
            && self.run.phase != Phase::Backstory
            && self.state().ending.is_none()
    }

    /// Stops asking the player what she does of her own accord. Says whether she was being asked that.
    pub(crate) fn suspend_question(&mut self) -> bool {
        let is_idle = self.is_asking_idle();
        self.run.question.is_open &= !is_idle;
        is_idle
    }

    /// Asks a suspended question as things now stand, unless the cast has yet to react. Says whether
    /// it is no longer suspended.
    pub(crate) fn resume_question(&mut self) -> bool {
        let agenda = &self.run.agenda;
        if !(self.can_stage_event() && agenda.at_once.is_empty() && agenda.conversations.is_empty())
        {
            return false;
        }
        let (program, run) = (&*self.program, &mut self.run);
        let (actor, mut options) = (run.question.actor, run.question.options.clone());
        let demands_answer = |role: RoleId| program.roles[role].demands_answer;
        if !options.first().is_some_and(|&option| demands_answer(program.role_of(option))) {
            options = run.own_options_again(program, actor);
        }
        if run.is_player(actor) && run.state.facts.actors[actor].is_able() {
            run.ask(program, actor, None, options);
        }
        true
    }

    /// Stops asking the player for a reply, if a change has left her none.
    pub(crate) fn recheck_reply(&mut self) {
        let question = self.run.question.clone();
        if question.is_open && question.reply.is_some() && self.lines_on_offer().is_empty() {
            self.run.ask(&self.program, question.actor, question.reply, question.options);
        }
    }
}
