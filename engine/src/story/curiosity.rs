//! The stand-in who prefers what she has not tried.

use super::Story;
use crate::luck::Dice;
use crate::state::{Choice, Sentence};
use crate::world::StandIn;

/// How many of an Option's sentences she looks at.
const SENTENCES: usize = 8;
/// How many of a Verb's latest Events she remembers, so that a choice costs no more in a long story.
const MEMORY: usize = 200;

/// Something is this many times less likely to be picked, once it has been tried so often.
fn staleness(times: usize) -> f32 {
    (1.0 + 2.0 * times as f32).powi(2)
}

impl Story {
    #[inline(never)]
    pub(super) fn choose_with_curiosity(&mut self, dice: Dice) {
        if self.curious_choice(dice).is_none_or(|choice| self.choose(&choice).is_err()) {
            self.let_stand_in_choose(StandIn::Random);
        }
    }

    /// Picks an Option by how seldom she has tried it, and then its least tried sentence.
    fn curious_choice(&mut self, mut dice: Dice) -> Option<Choice> {
        let branches = self.branches(SENTENCES, |count| dice.pick(count));
        let freshest = branches.by_option.into_iter().filter_map(|choices| {
            let counted = choices.into_iter().map(|choice| (self.times_tried(&choice), choice));
            let ((same, of_verb), choice) = counted.min_by_key(|it| it.0)?;
            Some((1.0 / (staleness(same) * (1 + of_verb) as f32), choice))
        });
        let mut weighted: Vec<_> = freshest.collect();
        let mut left = dice.draw() * weighted.iter().map(|it| it.0).sum::<f32>();
        let position = weighted.iter().position(|(weight, _)| {
            left -= weight;
            left < 0.0
        });
        weighted.truncate(position.map_or(usize::MAX, |at| at + 1));
        weighted.pop().map(|(_, choice)| choice)
    }

    /// How often she has done or planned this very thing, and its Verb with any words.
    fn times_tried(&self, choice: &Choice) -> (usize, usize) {
        /// Doing nothing counts as tried this often, so she turns to it once the rest has palled.
        const PASSING: (usize, usize) = (2, 2);
        let (me, history) = (self.run.question.actor, self.history());
        if let Some(line) = choice.line {
            return (usize::from(history.lines_reached().any(|it| it == line)), 0);
        }
        let Some(verb) = choice.verb else { return PASSING };
        let done = history.of_verb(verb).take(MEMORY).map(|event| &history[event].sentence);
        let planned = self.state().plans[me].iter().map(|plan| &plan.sentence);
        let is_hers = |it: &&Sentence| (it.subject, it.verb) == (me, verb);
        done.chain(planned).filter(is_hers).fold((0, 0), |(same, of_verb), sentence| {
            (same + usize::from(sentence.words == choice.words), of_verb + 1)
        })
    }
}
