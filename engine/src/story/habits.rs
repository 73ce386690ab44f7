//! Habits and plot points: what an idle Actor does.

use smallvec::SmallVec;

use super::Telling;
use super::deciding::Decision;
use crate::ids::{ActorId, OptionId, RoleId};
use crate::program::{HabitRule, Program};
use crate::record::{Note, Reaction};
use crate::script::Value;

pub(super) type Options = SmallVec<[OptionId; 8]>;

impl Telling {
    pub(super) fn try_habits(&mut self, program: &Program, actor: ActorId) {
        let facts = &self.state.facts;
        let is_on_the_way =
            facts.actors[actor].journey.is_some_and(|journey| journey.due > facts.minute);
        if is_on_the_way || !self.may_have_a_habit(program, actor) {
            return;
        }
        self.record.note(|| Note::Idle(actor));
        let is_player = self.is_player(actor);
        let options =
            self.habit_options(program, actor, true, |habit| habit.automatic || !is_player);
        if !options.is_empty() {
            let decision =
                self.think(program, actor, Value::None, |machine| machine.decide(&options));
            self.record.note(|| Note::Chose {
                option: decision.as_ref().map(|it| it.option),
                by_player: false,
            });
            if let Some(decision) = decision {
                let has_plan = program.options[decision.option].verb.is_some();
                self.follow_habit(program, actor, decision);
                if has_plan {
                    return;
                }
            }
        }
        if is_player && self.now() >= self.player_rests_until {
            let options = self.habit_options(program, actor, true, |habit| !habit.automatic);
            self.ask(program, actor, None, options);
        }
    }

    #[inline(always)]
    pub(super) fn may_have_a_habit(&self, program: &Program, actor: ActorId) -> bool {
        for habit in &program.habits {
            if self.may_fit(&program.roles[habit.role], actor, None)
                && self.is_open_to(program, habit, actor)
            {
                return true;
            }
        }
        false
    }

    fn is_open_to(&self, program: &Program, habit: &HabitRule, actor: ActorId) -> bool {
        habit.from_minute <= self.now() && program.roles[habit.role].played_by.admits(actor)
    }

    /// The Options of the Habits that fit an Actor, whose emotional reactions run if she is idle.
    pub(super) fn habit_options(
        &mut self,
        program: &Program,
        actor: ActorId,
        is_idle: bool,
        is_wanted: impl Fn(&HabitRule) -> bool,
    ) -> Options {
        let mut options = Options::new();
        for (index, habit) in program.habits.iter().enumerate() {
            if self.spent_habits[index]
                || !is_wanted(habit)
                || !self.is_open_to(program, habit, actor)
            {
                continue;
            }
            if self.fits(program, habit.role, actor, None) {
                let role = &program.roles[habit.role];
                options.extend_from_slice(&role.options);
                // One that fires once has its effects once: when it is followed.
                if is_idle && (!habit.once || role.options.is_empty()) {
                    self.spent_habits[index] = habit.once;
                    self.scratch.is_restless |= habit.once;
                    // With no Options it may run every minute, so only its first time is recorded.
                    let is_recorded = |it: &Reaction| it.role == habit.role;
                    if role.options.is_empty() && !self.record.reactions.iter().any(is_recorded) {
                        self.record_habit(actor, habit.role);
                    }
                    self.run_effects(program, actor, None, &role.feels);
                }
            }
        }
        options
    }

    pub(super) fn follow_habit(&mut self, program: &Program, actor: ActorId, decision: Decision) {
        self.disturb();
        let role = program.options[decision.option].role;
        if let Some(index) =
            program.habits.iter().position(|habit| habit.once && habit.role == role)
        {
            self.spent_habits[index] = true;
            self.run_effects(program, actor, None, &program.roles[role].feels);
        }
        self.record_habit(actor, role);
        self.commit(program, actor, None, decision);
    }

    fn record_habit(&mut self, actor: ActorId, role: RoleId) {
        self.record.reactions.push(Reaction {
            actor,
            role,
            to: None,
            events: self.state.history.len(),
            option: None,
            plan: None,
        });
    }
}
