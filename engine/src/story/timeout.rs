//! The timeout: how long a story has been quiet.

use super::StoryState;
use crate::clock::Minute;
use crate::ids::{ActorId, PlanId, StageId, VerbId};
use crate::in_place::clone_in_place;
use crate::program::Program;
use crate::state::Plan;

/// What has kept a story from being quiet.
#[derive(Debug, Default)]
pub(super) struct Activity {
    /// The end of the latest deed, or the minute of the latest alarm, plot point or appointment.
    busy_until: Minute,
    /// The latest minute in which anyone was preparing a Plan.
    preparing_until: Minute,
    /// The Plans that may still be in preparation.
    preparations: Vec<(ActorId, PlanId)>,
}

clone_in_place!(Activity { busy_until, preparing_until; preparations });

saved_state!(Activity { busy_until, preparing_until, preparations: crate::saving::Pruned });

impl Activity {
    pub fn new(program: &Program) -> Self {
        let plot_points = program.habits.iter().filter(|habit| habit.once);
        let endings = program.endings.iter().filter_map(|ending| ending.from);
        let busy_until = plot_points
            .map(|habit| habit.from_minute)
            .chain(endings)
            .chain(program.timetable.last_start())
            .fold(0, Minute::max);
        Self { busy_until, ..Self::default() }
    }

    /// Keeps the story from counting as quiet before a minute.
    pub fn extend_to(&mut self, minute: Minute) {
        self.busy_until = self.busy_until.max(minute);
    }

    /// Counts a deed that ends at a minute, unless it is mere travel.
    pub fn add_sentence(&mut self, program: &Program, verb: VerbId, ends: Minute) {
        if !is_travel(program, verb) {
            self.extend_to(ends);
        }
    }

    /// Counts the preparation of a new Plan. After a whole timeout with no deed new ones no longer
    /// count, or Plans that are made again and again in vain would keep a story going for ever.
    pub fn add_plan(&mut self, program: &Program, plan: &Plan, now: Minute) {
        if plan.sentence.minute > now
            && let Some(timeout) = program.world().settings.timeout
            && now < self.busy_until.saturating_add_unsigned(timeout)
            && !is_travel(program, plan.sentence.verb)
        {
            self.preparations.push((plan.sentence.subject, plan.id));
        }
    }

    /// The minute at which the story times out, unless something happens first.
    pub fn deadline(&self, program: &Program) -> Option<Minute> {
        let quiet_from = self.busy_until.max(self.preparing_until);
        Some(quiet_from.saturating_add_unsigned(program.world().settings.timeout?))
    }
}

fn is_travel(program: &Program, verb: VerbId) -> bool {
    [program.rules.departure, program.rules.arrival].contains(&Some(verb))
}

impl StoryState {
    /// Whether either of the world's timeouts has run out. Call it as a minute starts.
    pub(super) fn has_timed_out(&mut self, program: &Program) -> bool {
        let now = self.now();
        if !self.agenda.activity.preparations.is_empty() {
            self.update_preparations(program);
        }
        let is_quiet =
            self.agenda.activity.deadline(program).is_some_and(|deadline| now >= deadline);
        let is_player_left_out = (program.world().settings.player_timeout).is_some_and(|minutes| {
            now > self.agenda.last_choice_minute.saturating_add_unsigned(minutes)
        });
        // The opening always gets its turn.
        now > 0 && (is_quiet || is_player_left_out)
    }

    /// Looks at the Plans themselves, so that it does not matter how one went away.
    fn update_preparations(&mut self, program: &Program) {
        let mut preparations = std::mem::take(&mut self.agenda.activity.preparations);
        let (now, mut is_anyone_preparing) = (self.now(), false);
        preparations.retain(|&(actor, id)| {
            let Some(position) = self.position_of(actor, id) else { return false };
            let plan = &self.state.plans[actor][position];
            is_anyone_preparing = is_anyone_preparing || self.is_preparing(program, plan);
            plan.sentence.minute > now
        });
        self.agenda.activity.preparations = preparations;
        if is_anyone_preparing {
            self.agenda.activity.preparing_until = now;
        }
    }

    /// Someone who is offstage cannot travel, so she prepares only what she could do there.
    fn is_preparing(&self, program: &Program, Plan { sentence, .. }: &Plan) -> bool {
        let facts = &self.state.facts;
        let planner = &facts.actors[sentence.subject];
        let is_offstage = sentence.subject != ActorId::FATE
            && planner.stage == StageId::NOWHERE
            && planner.journey.is_none();
        let is_unmet = || {
            let stage = program.venue(facts, sentence);
            program.audience_of(sentence).unmet(program, facts, sentence, stage).is_some()
        };
        planner.is_able() && !(is_offstage && is_unmet())
    }
}
