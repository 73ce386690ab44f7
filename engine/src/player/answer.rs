//! Playing one turn, so that every choice gets an answer: if her Plan is dropped or must wait, or
//! nothing comes of her choice, a sentence says so.

use super::knowledge::Knowledge;
use super::{menu, secrets};
use crate::clock::Minute;
use crate::prose::Prose;
use crate::record::Notice;
use crate::state::{Origin, Plan};
use crate::story::{NotOnOffer, Waiting};
use crate::world::Label;
use crate::{Choice, Story};

/// How things stood just after she chose.
struct TurnStart {
    /// The Plans that she has chosen and not yet performed, the new one included.
    plans: Vec<Plan>,
    events: usize,
    minute: Minute,
}

/// Makes a choice, and plays on to her next.
pub(super) fn play_turn(story: &mut Story, choice: &Choice) -> Result<(), NotOnOffer> {
    let first_change = story.record().changes.len();
    menu::choose(story, choice)?;
    let (events, minute) = (story.history().len(), story.facts().minute);
    let start = TurnStart { plans: chosen_plans(story), events, minute };
    story.advance();
    secrets::reveal(story, first_change);
    word_repeats(story);
    let knowledge = Knowledge::of(story).filter(|_| story.ending().is_none());
    let answers = knowledge.map(|it| it.answers(choice, &start)).unwrap_or_default();
    let record = story.record_mut();
    let (passages, choices) = (record.passages.len(), record.choices.len());
    let notice = |text: &String| Notice { passages, choices, prose: Prose::from_marked(text) };
    record.notices.extend(answers.iter().map(notice));
    Ok(())
}

/// Words the notice of each Plan that has failed as a repeat, as her menu would word the Plan.
pub(crate) fn word_repeats(story: &mut Story) {
    for (position, plan) in std::mem::take(&mut story.record_mut().repeats) {
        let deed = Knowledge::of(story).map(|it| it.wording(plan.verb, &plan.words));
        let Some(deed) = deed else { continue };
        let presentation = &story.program().world().presentation;
        let text = presentation.fill(Label::AlreadyDone, deed.as_str().trim_end_matches('.'));
        // The end of a wait may have added the time.
        let prose = &mut story.record_mut().notices[position].prose;
        let time = std::mem::replace(prose, Prose::from_marked(&text));
        prose.run_on(&time);
    }
}

fn chosen_plans(story: &Story) -> Vec<Plan> {
    let program = story.program();
    let is_chosen = |plan: &&Plan| {
        let Origin::Option(option) = plan.origin else { return false };
        !program.habits.iter().any(|it| it.automatic && it.role == program.role_of(option))
    };
    let plans = story.facts().protagonist.into_iter().flat_map(|me| &story.state().plans[me]);
    plans.filter(is_chosen).cloned().collect()
}

impl Knowledge<'_> {
    fn answers(&self, choice: &Choice, start: &TurnStart) -> Vec<String> {
        let (story, record) = (self.story, self.story.record());
        let presentation = &story.program().world().presentation;
        let turn = record.choices.len();
        let told: Vec<_> =
            record.notices.iter().rev().take_while(|it| it.choices == turn).collect();
        let is_silent =
            told.is_empty() && record.passages.last().is_none_or(|it| it.choices < turn);
        let mut performed: Vec<_> = story.history().events()[start.events..].iter().collect();
        let mut answers = Vec::new();
        for Plan { id, sentence, origin } in
            start.plans.iter().filter(|it| it.sentence.subject == self.me)
        {
            let is_new = Some(sentence.verb) == choice.verb && sentence.words == choice.words;
            let label = match story.state().plans[self.me].iter().position(|it| it.id == *id) {
                Some(position) if is_new && (is_silent || self.is_held_up(position)) => {
                    Label::PlanWaits
                }
                Some(_) => continue,
                // An Event's words may differ from its Plan's, as on the first leg of a journey.
                None => match (performed.iter())
                    .position(|it| it.sentence.subject == self.me && it.origin == *origin)
                {
                    Some(event) => {
                        performed.swap_remove(event);
                        continue;
                    }
                    None => Label::PlanDropped,
                },
            };
            let deed = self.wording(sentence.verb, &sentence.words);
            let deed = deed.as_str().trim_end_matches(['.', '?', '!']);
            // A Plan that would have been a repeat has had its answer.
            if !told.iter().any(|notice| notice.prose.as_str().contains(deed)) {
                answers.push(presentation.fill(label, deed));
            }
        }
        if is_silent && answers.is_empty() {
            // A deed that has no text and takes no time leads to another menu, which is its answer.
            let label = if story.facts().minute > start.minute {
                Some(Label::TimePasses)
            } else {
                choice.verb.is_none().then_some(Label::LetPass)
            };
            answers.extend(label.map(|label| presentation.label(label).into()));
        }
        answers
    }

    /// Whether more than time keeps one of her Plans waiting.
    fn is_held_up(&self, position: usize) -> bool {
        !matches!(
            self.story.why_waiting(self.me, position),
            Waiting::HerTurn | Waiting::Preparing(_) | Waiting::OccupiedUntil(_)
        )
    }
}
