//! Questions about a story, which leave it as it is.

use super::{Agent, Story, Unmet};
use crate::clock::Minute;
use crate::ids::{ActorId, EventId, OptionId, RoleId, ScriptId, StageId, VerbId};
use crate::luck::Purpose;
use crate::perception::{Grasp, Refusal};
use crate::program::VenueRule;
use crate::record::{Detail, Note};
use crate::script::{Run, Scope, Script};
use crate::state::Sentence;
use crate::value::{PlanRef, Value};
use crate::world::Onlookers;

/// Why a Plan has not been performed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waiting {
    /// It is due at this minute.
    Preparing(Minute),
    /// Its Subject is out of the story.
    Inactive,
    /// Its Subject is unconscious.
    Unconscious,
    /// Its Subject is occupied until this minute.
    OccupiedUntil(Minute),
    /// It is a departure, and she has been told not to travel.
    StaysPut,
    /// It is a departure, and she is already on a journey.
    OnTheWay,
    /// This Stage's Door keeps her in or out.
    DoorClosed(StageId),
    /// She cannot get out of what she is in, or through the first door on her way.
    Barred(Refusal),
    /// It is for an appointment on this Stage, and she is not there.
    DueOn(StageId),
    /// Its Audience Definition is not met.
    Audience(Unmet),
    /// Nothing is in its way but that it is not her turn.
    HerTurn,
}

/// What keeps an Actor from trying a Habit's condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HabitObstacle {
    /// It is played by Fate and she is of the cast, or the other way round.
    WrongPlayer,
    /// It happens once, and has.
    Spent,
    /// It starts at this minute.
    TooEarly(Minute),
    /// She is out of the story.
    Inactive,
    /// She is unconscious.
    Unconscious,
    /// She is on a journey.
    OnTheWay,
    /// She is occupied until this minute.
    OccupiedUntil(Minute),
    /// She has used this minute's turn on a deed.
    HasActed,
    /// The player chose to wait, and is asked again at this minute.
    RestsUntil(Minute),
}

/// What the context words mean in a script that is tried from outside the story.
#[derive(Clone, Debug, Default)]
pub struct Bindings {
    /// Who runs the script.
    pub me: ActorId,
    /// An Event, or [`Value::Draft`] to mean the same as `plan`.
    pub this: Value,
    /// The word being considered for a socket.
    pub candidate: Value,
    /// The Stage being asked about.
    pub there: Value,
    /// The Plan being put together.
    pub plan: Option<Sentence>,
}

impl Story {
    /// Whether anyone has yet to react to the latest Event, or to news that came of it.
    pub fn is_reacting(&self) -> bool {
        self.run.cycle.is_running || !self.run.agenda.news.is_empty()
    }

    /// Whether anyone could yet react to an Event, by being told of it.
    pub fn may_gain_reactions(&self, event: EventId) -> bool {
        let Some(verb) = self.history()[event].sentence.verb() else { return false };
        let roles = self.program.roles_of(verb);
        let is_news_to = |actor| match self.program.uses_belief() {
            // Someone who doubts it may yet be convinced.
            true => self.history().perceived(event, actor) != Some(Grasp::Whole),
            false => self.history().grasp(event, actor) != Some(Grasp::Whole),
        };
        self.history()[event].line().is_none()
            && roles.iter().any(|&role| self.program.roles[role].open_to != Onlookers::Witnesses)
            && self.facts().cast().any(is_news_to)
    }

    /// Whether the story waits for the player.
    pub fn is_asking(&self) -> bool {
        self.run.question.is_open
    }

    /// Hands over the notes made since they were last taken.
    pub fn take_notes(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.run.record.notes)
    }

    /// A copy to rewind to, whose record starts afresh.
    pub fn checkpoint(&mut self) -> Self {
        let record = std::mem::take(&mut self.run.record);
        let copy = self.clone();
        self.run.record = record;
        copy
    }

    /// Why the Plan at a position in an Actor's list waits.
    pub fn why_waiting(&self, actor: ActorId, position: usize) -> Waiting {
        let (facts, due) = (self.facts(), self.state().plans[actor][position].sentence.minute);
        let state = &facts.actors[actor];
        let otherwise = if facts.is_free(actor) {
            Waiting::HerTurn
        } else {
            Waiting::OccupiedUntil(state.occupied_until)
        };
        match (state.active, state.conscious) {
            (false, _) => Waiting::Inactive,
            (_, false) => Waiting::Unconscious,
            _ if due > facts.minute => Waiting::Preparing(due),
            _ if let Some(stage) = self.appointed_stage(actor, position)
                && stage != state.stage
                && actor != ActorId::FATE =>
            {
                Waiting::DueOn(stage)
            }
            _ => {
                self.ask_about_plan(actor, position, |agent| agent.obstacle()).unwrap_or(otherwise)
            }
        }
    }

    /// The first thing that keeps an Actor from trying a Habit now, if the Role is one.
    pub fn habit_obstacle(&self, actor: ActorId, role: RoleId) -> Option<HabitObstacle> {
        let (program, run, now) = (&*self.program, &self.run, self.facts().minute);
        let index = program.habits.iter().position(|habit| habit.role == role)?;
        let (habit, state) = (&program.habits[index], &self.facts().actors[actor]);
        let rests = run.is_player(actor)
            && !habit.automatic
            && !program.roles[role].demands_answer
            && run.agenda.player_waits_until > now;
        let obstacles = [
            (!program.roles[role].played_by.admits(actor), HabitObstacle::WrongPlayer),
            (run.is_habit_spent(program, index, actor), HabitObstacle::Spent),
            (!state.active, HabitObstacle::Inactive),
            (!state.conscious, HabitObstacle::Unconscious),
            (habit.from_minute > now, HabitObstacle::TooEarly(habit.from_minute)),
            (state.journey.is_some_and(|it| it.due > now), HabitObstacle::OnTheWay),
            (state.occupied_until > now, HabitObstacle::OccupiedUntil(state.occupied_until)),
            (run.agenda.actors[actor].last_sentence_minute == Some(now), HabitObstacle::HasActed),
            (rests, HabitObstacle::RestsUntil(run.agenda.player_waits_until)),
        ];
        obstacles.into_iter().find_map(|(applies, obstacle)| applies.then_some(obstacle))
    }

    /// The run of a Habit's condition for an Actor as things stand, unless it has none.
    pub fn try_habit(&self, me: ActorId, role: RoleId) -> Option<Run> {
        let script = self.program.roles[role].assume_if.as_ref()?;
        let bindings = Bindings { me, ..Bindings::default() };
        Some(self.explain_script(script, &bindings))
    }

    /// Where the Plan at a position in an Actor's list could best be performed, as things stand.
    pub fn stage_for_plan(&self, actor: ActorId, position: usize) -> Option<StageId> {
        let state = &self.facts().actors[actor];
        let from = state.journey.map_or(state.stage, |journey| journey.to);
        self.appointed_stage(actor, position).or_else(|| {
            self.ask_about_plan(actor, position, |agent| agent.best_stage_for_plan(from))
        })
    }

    fn appointed_stage(&self, actor: ActorId, position: usize) -> Option<StageId> {
        self.run.agenda.schedule.due_for(&self.state().plans[actor][position])?.stage
    }

    /// The one Stage on which a deed can be done, if its Audience Definition names one.
    pub(crate) fn required_stage(&self, sentence: &Sentence) -> Option<StageId> {
        match self.program.audience_of(sentence).venue {
            VenueRule::Stage(stage) => Some(stage),
            VenueRule::StageNamed => self.program.destination(sentence),
            VenueRule::Anywhere | VenueRule::AnyStage => None,
        }
    }

    fn ask_about_plan<T>(
        &self,
        actor: ActorId,
        position: usize,
        work: impl FnOnce(&mut Agent<'_>) -> T,
    ) -> T {
        let this = Value::Plan(PlanRef::new(actor, position));
        let bindings = Bindings { me: actor, this, ..Bindings::default() };
        self.peek(&bindings, Purpose::Display, Detail::Bare, work).0
    }

    /// Runs a script against the story as it stands, with the value of each of its parts.
    pub(crate) fn explain_script(&self, script: &Script, bindings: &Bindings) -> Run {
        self.peek(bindings, Purpose::Display, Detail::Bare, |agent| agent.explain(script).1).0
    }

    /// Tries any script against the story as it stands. A blank one, or a function's, gives `None`.
    pub fn evaluate(&self, scope: &Scope, source: &str, bindings: &Bindings) -> Option<Run> {
        let fits =
            |verb: VerbId| bindings.plan.as_ref().is_some_and(|sentence| sentence.verb == verb);
        let plan = scope.plan.filter(|&(verb, _)| fits(verb));
        let scope =
            Scope { plan, anticipates: scope.anticipates && plan.is_some(), ..scope.clone() };
        let root =
            self.program.compile(&scope, source).root.filter(|_| scope.parameters.is_none())?;
        Some(self.explain_script(&Script::new(ScriptId::default(), root), bindings))
    }

    /// The notes on how an Actor would weigh an Option now, in reply to an Event or as a Habit.
    pub fn weigh(&self, me: ActorId, this: Option<EventId>, option: OptionId) -> Vec<Note> {
        let bindings = Bindings { me, this: this.into(), ..Bindings::default() };
        self.peek(&bindings, Purpose::Display, Detail::Explained, |agent| agent.weigh(option)).1
    }
}
