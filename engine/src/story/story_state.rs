//! The data of a running story, and the loop that drives the rules.

use std::collections::{BTreeSet, VecDeque};

use super::backstory::Backstory;
use super::clock::Phase;
use super::conversation::Conversation;
use super::idle_minutes::Tracked;
use super::plan_index::PlanIndex;
use super::pursuit::Pursuit;
use super::question::Question;
use super::reaction_cycle::Cycle;
use super::rest::Rest;
use super::telling::News;
use super::timeout::Activity;
use super::timetable::Schedule;
use super::waiting::LongWait;
use super::{ActorSet, Backlog, Step};
use crate::clock::Minute;
use crate::ids::{ActorId, EventId, PlanId, RoleId};
use crate::in_place::clone_in_place;
use crate::luck::{Dice, Luck, Purpose};
use crate::program::Program;
use crate::prose::Variants;
use crate::record::{Detail, Record};
use crate::script::Scratch;
use crate::state::{Alarm, History, State};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    /// Stop at every turn and minute.
    Step,
    /// Stop only at Events, choices and the end.
    Stride,
}

/// All of a story that changes. It is apart from the Program so that the rules can borrow both.
#[derive(Debug)]
pub(super) struct StoryState {
    pub luck: Luck,
    pub state: Tracked<State>,
    pub agenda: Tracked<Agenda>,
    pub record: Record,
    pub variants: Variants,
    // How far the present minute has got.
    pub phase: Phase,
    pub backstory: Option<Box<Backstory>>,
    pub cycle: Cycle,
    pub question: Question,
    pub long_wait: Option<LongWait>,
    /// By Actor, the draws that she has made in this minute.
    pub draws: Vec<u32>,
    // The rest only saves time.
    pub scratch: Scratch,
    /// By Actor, an index of her Plans once she has had many.
    pub plan_indexes: Vec<Option<Box<PlanIndex>>>,
    /// Those who may have a Plan, someone to spy on or a Habit that fits. The clock skips the rest.
    pub busy: ActorSet,
    /// Those whose Moods may have yet to fade.
    pub fading: ActorSet,
    /// The minutes before this one repeat the last, unless something changes.
    pub idle_until: Minute,
}

clone_in_place!(StoryState {
    luck, state, agenda, record, phase, backstory, cycle, question, long_wait, draws, scratch,
    plan_indexes, busy, fading, idle_until;
    variants
});

/// What the rules remember from minute to minute, besides what scripts can read.
#[derive(Debug, Default)]
pub(super) struct Agenda {
    /// Who has been told of what, and has not yet reacted.
    pub news: VecDeque<News>,
    /// Each teller and account of a `tell_all` that waits for its Event's witnesses.
    pub announcements: Vec<(ActorId, EventId)>,
    /// Plans to perform straight away, in the order in which they were made.
    pub at_once: VecDeque<(ActorId, PlanId)>,
    /// The conversations under way. Each interrupts the one before it.
    pub conversations: Vec<Conversation>,
    pub alarms: Vec<Alarm>,
    pub schedule: Schedule,
    pub rest: Rest,
    pub actors: Vec<ActorMemory>,
    /// By Habit, whether it was to fire once and has.
    pub spent_habits: Vec<bool>,
    /// The Habits that happen once for each Actor, with those for whom they have.
    pub spent_by: BTreeSet<(RoleId, ActorId)>,
    pub plans_made: usize,
    pub decisions_made: usize,
    pub activity: Activity,
    /// What piled up until it stopped the story, and to how many.
    pub backlog: Option<(Backlog, usize)>,
    pub last_choice_minute: Minute,
    /// The player, having done nothing, is not asked again before this minute.
    pub player_waits_until: Minute,
}

clone_in_place!(Agenda {
    schedule, actors, spent_habits, plans_made, decisions_made, activity, backlog,
    last_choice_minute, player_waits_until;
    news, announcements, at_once, conversations, alarms, rest, spent_by
});

/// What the rules remember of one Actor.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ActorMemory {
    /// When she last did something that was not in passing.
    pub last_sentence_minute: Option<Minute>,
    pub last_role_minute: Option<Minute>,
    pub pursuit: Option<Pursuit>,
}

impl StoryState {
    pub fn new(program: &Program, luck: Luck, detail: Detail) -> Self {
        let actors = program.start.actors.len();
        let mut history = History::new(actors);
        if program.belief.in_use || detail >= Detail::Narrated {
            history.keep_track();
        }
        Self {
            luck,
            state: Tracked::new(State {
                facts: program.start().clone(),
                history,
                plans: vec![Vec::new(); actors],
                found_done: Vec::new(),
                ending: None,
            }),
            agenda: Tracked::new(Agenda {
                actors: vec![ActorMemory::default(); actors],
                spent_habits: vec![false; program.habits.len()],
                activity: Activity::new(program),
                ..Agenda::default()
            }),
            record: Record::new(detail),
            variants: Variants::default(),
            phase: Phase::MinuteStart,
            backstory: None,
            cycle: Cycle::default(),
            question: Question::default(),
            long_wait: None,
            draws: vec![0; actors],
            scratch: Scratch::default(),
            plan_indexes: vec![None; actors],
            busy: ActorSet::everyone(actors),
            fading: ActorSet::everyone(actors),
            idle_until: 0,
        }
    }

    pub fn step(&mut self, program: &Program, pace: Pace) -> Step {
        loop {
            let step = if self.question.is_open {
                Some(Step::Choice)
            } else if self.cycle.is_running {
                self.continue_cycle(program, pace)
            } else if !self.agenda.news.is_empty() {
                self.spread_news(program);
                None
            } else {
                self.continue_minute(program, pace)
            };
            if let Some(step) = step {
                return step;
            }
        }
    }

    pub fn dice(&self, purpose: Purpose, actor: ActorId) -> Dice {
        Dice::new(self.luck, purpose, self.now(), actor)
    }

    pub fn now(&self) -> Minute {
        self.state.facts.minute
    }

    pub fn is_player(&self, actor: ActorId) -> bool {
        self.state.facts.protagonist == Some(actor)
    }
}
