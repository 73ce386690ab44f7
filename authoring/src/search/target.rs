//! What a search looks for, and watching a story for it.

use greenroom_engine::grammar::quoted;
use greenroom_engine::ids::{LineId, VerbId};
use greenroom_engine::story::Prober;
use greenroom_engine::syntax::quote_text;
use greenroom_engine::world::{FieldPath, ItemKind, Question};
use greenroom_engine::{Program, Step, Story};

use super::StopTest;
use crate::chain::place_of;
use crate::condition::Condition;
use crate::explanation::{Goal, line_path};

/// Something that may come about in a story.
#[derive(Clone, Debug)]
pub enum Target {
    Condition(Condition),
    /// A Verb is performed, a Role assumed or an Option chosen.
    Goal(Goal),
    /// A choice in a conversation is made.
    Line(LineId),
}

impl Target {
    /// The Ending, Question, Verb, Habit, Role or Option at a place.
    pub fn at(program: &Program, place: FieldPath) -> Option<Self> {
        let (world, index) = (program.world(), place.item.index);
        let is_here = |it: FieldPath| (it.item, it.role) == (place.item, place.role.or(Some(0)));
        let role = || program.role_ids().find(|&role| is_here(program.role_path(role)));
        let condition = |source: &str| Condition::new(program, source).ok().map(Self::Condition);
        match (place.item.kind, place.role, place.option) {
            (ItemKind::Ending, ..) => {
                condition(&format!("ending == {}", quote_text(world.name_of(place.item)?)))
            }
            (ItemKind::Question, ..) => {
                condition(world.script_at(place.with(Question::condition))?)
            }
            (ItemKind::Verb, None, _) => {
                (index < world.verbs.len()).then(|| Goal::Verb(VerbId::new(index)).into())
            }
            (_, _, None) => Some(Goal::Role(role()?).into()),
            (_, _, option) => {
                let mut options = program.options_of(role()?).iter().copied();
                let found = options.find(|&it| program.option_path(it).option == option)?;
                Some(Goal::Option(found).into())
            }
        }
    }

    /// Where it is written, unless it is a condition.
    pub fn place(&self, program: &Program) -> Option<FieldPath> {
        match *self {
            Self::Condition(_) => None,
            Self::Goal(goal) => Some(place_of(program, goal)),
            Self::Line(line) => Some(line_path(program, line)),
        }
    }

    /// `ending == "Bees"`, or `accuse > loyal friend`.
    pub fn title(&self, program: &Program) -> String {
        match self {
            Self::Condition(condition) => condition.source.clone(),
            Self::Goal(goal) => program.world().trail(place_of(program, *goal)).join(" > "),
            Self::Line(line) => quoted(&program.line_title(*line)),
        }
    }
}

impl From<Goal> for Target {
    fn from(goal: Goal) -> Self {
        Self::Goal(goal)
    }
}

/// Where playing on stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pause {
    Reached,
    Asking,
    Over,
    /// The search was stopped.
    Interrupted,
}

/// Plays stories, and watches them for a target.
pub(super) struct Watcher<'w> {
    target: &'w Target,
    is_stopped: StopTest<'w>,
    pub prober: Prober,
}

impl<'w> Watcher<'w> {
    pub fn new(target: &'w Target, is_stopped: StopTest<'w>) -> Self {
        Self { target, is_stopped, prober: Prober::default() }
    }

    pub fn is_stopped(&self) -> bool {
        (self.is_stopped)()
    }

    /// Plays until the target is reached, the player is asked or the story is over.
    pub fn play_on(&mut self, story: &mut Story) -> Pause {
        /// How many steps are taken between looks at the clock.
        const STEPS: u32 = 64;
        // The player's answer goes into the latest reaction.
        let mut seen = story.record().reactions.len().saturating_sub(1);
        // What her choice did at once may be undone by the next step.
        let (mut step, mut steps) = (None, 0);
        loop {
            if self.is_reached(story, step.unwrap_or(Step::Choice), seen) {
                return Pause::Reached;
            }
            match step {
                Some(Step::Choice) => return Pause::Asking,
                Some(Step::Over) => return Pause::Over,
                _ if steps % STEPS == 0 && (self.is_stopped)() => return Pause::Interrupted,
                _ => {}
            }
            seen = story.record().reactions.len().saturating_sub(1);
            (step, steps) = (Some(story.step()), steps.wrapping_add(1));
        }
    }

    fn is_reached(&mut self, story: &Story, step: Step, seen: usize) -> bool {
        let mut reactions = story.record().reactions[seen..].iter();
        match *self.target {
            Target::Condition(ref condition) => {
                condition.holds_after(step, story, &mut self.prober)
            }
            Target::Goal(Goal::Verb(verb)) => story.history().of_verb(verb).next().is_some(),
            Target::Goal(Goal::Role(role)) => reactions.any(|it| it.role == role),
            Target::Goal(Goal::Option(option)) => reactions.any(|it| it.option == Some(option)),
            Target::Line(line) => {
                matches!(step, Step::Event(_) | Step::Choice | Step::Over)
                    && story.history().lines_reached().any(|it| it == line)
            }
        }
    }
}
