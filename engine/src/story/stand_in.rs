//! Choosing for the player, in rehearsals and surveys. A stand-in picks only what she could.

use super::Agent;
use super::decisions::Decision;
use super::habits::Options;
use super::question::Question;
use super::{Choice, Story};
use crate::luck::{Dice, Purpose};
use crate::script::Context;
use crate::state::Words;
use crate::world::StandIn;

impl Story {
    /// Answers for the player, if the story is waiting for her.
    pub fn let_stand_in_choose(&mut self, stand_in: StandIn) {
        let (program, run) = (&*self.program, &mut self.run);
        if !run.question.is_open {
            return;
        }
        // Several choices in one minute must not all get the same draws.
        let draws = (run.state.history.len() as u32) << 10;
        let dice = Dice { draws, ..run.dice(Purpose::StandIn, run.question.actor) };
        if stand_in == StandIn::Curious {
            return self.choose_with_curiosity(dice);
        }
        if !run.lines_on_offer().is_empty() {
            return run.let_stand_in_choose_line(program, stand_in, dice);
        }
        let preferred = (stand_in == StandIn::Scripts).then(|| {
            let mut agent =
                Agent::new(program, &run.state, &mut run.scratch, &mut run.record, dice);
            by_scripts(&mut agent, &run.question)
        });
        let decision = run.run_menu_scripts(program, |agent, question| {
            let preferred = preferred.and_then(|choice| question.resolve(agent, &choice).ok());
            preferred.unwrap_or_else(|| at_random(agent, question, dice))
        });
        run.answer(program, decision);
    }
}

/// Weighs her replies as anyone's would be, or if she is idle, her Habits.
fn by_scripts(agent: &mut Agent<'_>, question: &Question) -> Choice {
    let program = agent.program;
    let options =
        question.reply.map_or(&question.options[..], |(_, role)| program.options_of(role));
    agent.bind(Context::This, question.reply.map(|(event, _)| event));
    let decision = agent.decide(options);
    decision
        .map(|it| Choice { verb: program.verb_of(it.option), words: it.words, line: None })
        .unwrap_or_default()
}

fn at_random(agent: &mut Agent<'_>, question: &Question, mut dice: Dice) -> Option<Decision> {
    let program = agent.program;
    let mut untried = Options::from_slice(&question.options);
    let ways_to_pass = usize::from(question.may_do_nothing(agent));
    while !untried.is_empty() {
        let position = dice.pick(untried.len() + ways_to_pass);
        if position == untried.len() {
            break;
        }
        let option = untried.swap_remove(position);
        if let Some(verb) = program.verb_of(option)
            && agent.admits(question, option, &[])
            && agent.complete(option, |count| if count > 1 { dice.pick(count) } else { 0 })
        {
            let words = Words::from_slice(&agent.scratch.draft.words);
            if question.options_for(program, verb).next() == Some(option) {
                return Some(Decision { option, words });
            }
            // A recorded choice names only a Verb and words, so it means the first Option that takes them.
            let choice = Choice { verb: Some(verb), words, line: None };
            return question.resolve(agent, &choice).ok()?;
        }
    }
    question.resolve(agent, &Choice::default()).ok()?
}
