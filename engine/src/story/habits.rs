//! Habits and plot points: what an idle Actor does.

use smallvec::SmallVec;

use super::StoryState;
use super::decisions::Decision;
use crate::ids::{ActorId, OptionId};
use crate::program::{HabitRule, Program};
use crate::record::{Detail, Note, Reaction};

pub(super) type Options = SmallVec<[OptionId; 8]>;

impl StoryState {
    pub(super) fn try_habits(&mut self, program: &Program, actor: ActorId) {
        let facts = &self.state.facts;
        let is_on_the_way =
            facts.actors[actor].journey.is_some_and(|journey| journey.due > facts.minute);
        if is_on_the_way {
            return;
        }
        self.record.note(|| {
            let mut begun = program.habits.iter().filter(|habit| habit.from_minute <= facts.minute);
            begun
                .any(|it| program.roles[it.role].played_by.admits(actor))
                .then_some(Note::Idle(actor))
        });
        let is_player = self.is_player(actor);
        let options =
            self.habit_options(program, actor, true, |habit| habit.automatic || !is_player);
        if !options.is_empty()
            && let Some(decision) = self.decide(program, actor, None, &options)
        {
            let has_plan = program.options[decision.option].verb.is_some();
            self.follow_habit(program, actor, decision);
            if has_plan {
                return;
            }
        }
        if is_player {
            self.offer_habits(program, actor);
        }
    }

    /// A Habit that demands an answer is offered without the others, and even while she waits.
    fn offer_habits(&mut self, program: &Program, player: ActorId) {
        for is_demanded in [true, false] {
            if self.question.is_open {
                return;
            }
            if !is_demanded && self.now() < self.agenda.player_waits_until {
                return self.continue_wait(program, player);
            }
            let mut options = self.habit_options(program, player, true, |habit| {
                !habit.automatic && program.roles[habit.role].demands_answer == is_demanded
            });
            if !is_demanded {
                options.insert_many(0, self.deeds_on_offer(program, player));
            }
            if !options.is_empty() {
                self.ask(program, player, None, options);
            }
        }
    }

    /// All that the player could do of her own accord. Looking at her menu leaves no notes.
    pub(super) fn own_options(&mut self, program: &Program, player: ActorId) -> Options {
        let detail = std::mem::replace(&mut self.record.detail, Detail::Bare);
        let habits = self.habit_options(program, player, false, |habit| !habit.automatic);
        self.record.detail = detail;
        self.deeds_on_offer(program, player).chain(habits).collect()
    }

    /// The same for a question that is asked again, which must not change her luck. Habits that
    /// demand an answer are left out.
    pub(super) fn own_options_again(&mut self, program: &Program, player: ActorId) -> Options {
        let draws = self.draws[player];
        let mut options = self.own_options(program, player);
        self.draws[player] = draws;
        options.retain(|option| !program.roles[program.role_of(*option)].demands_answer);
        options
    }

    /// The Options of the Habits that fit an Actor, whose emotional reactions run if she is idle.
    fn habit_options(
        &mut self,
        program: &Program,
        actor: ActorId,
        is_idle: bool,
        is_wanted: impl Fn(&HabitRule) -> bool,
    ) -> Options {
        let mut options = Options::new();
        for (index, habit) in self.possible_habits(program, actor) {
            if self.is_habit_spent(program, index, actor)
                || habit.from_minute > self.now()
                || !is_wanted(habit)
            {
                continue;
            }
            let role = &program.roles[habit.role];
            if !role.played_by.admits(actor) || !self.fits(program, habit.role, actor, None) {
                continue;
            }
            options.extend_from_slice(&role.options);
            // A Habit that fires once and has Options has its effects only when one is chosen.
            if is_idle && (!habit.once || role.options.is_empty()) {
                if habit.once {
                    self.spend_habit(program, index, actor);
                }
                // With no Options it may run every minute, so only its first time is recorded.
                let is_recorded =
                    |it: &Reaction| it.role == habit.role && (!habit.once || it.actor == actor);
                if role.options.is_empty() && !self.record.reactions.iter().any(is_recorded) {
                    let reaction = Reaction::new(actor, habit.role, None, &self.state.history);
                    self.record.add_habit(reaction);
                }
                self.run_effects(program, actor, None, &role.feels);
            }
        }
        options
    }

    pub(super) fn follow_habit(&mut self, program: &Program, actor: ActorId, decision: Decision) {
        let role = program.options[decision.option].role;
        if let Some(index) =
            program.habits.iter().position(|habit| habit.once && habit.role == role)
        {
            self.spend_habit(program, index, actor);
            self.run_effects(program, actor, None, &program.roles[role].feels);
        }
        let option = Some(decision.option);
        let plan = self.plan_decision(program, actor, None, decision);
        let reaction = Reaction::new(actor, role, None, &self.state.history);
        self.record.add_habit(Reaction { option, plan, ..reaction });
    }
}
