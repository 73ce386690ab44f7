//! "Why does this never happen?": the moment at which the failing link comes nearest.

use std::sync::Arc;
use std::time::Duration;

use greenroom_engine::ids::{ActorId, EventId, OptionId, RoleId, VerbId};
use greenroom_engine::record::Fit;
use greenroom_engine::script::Shown;
use greenroom_engine::state::Learnt;
use greenroom_engine::story::{Bindings, HabitObstacle};
use greenroom_engine::value::Value;
use greenroom_engine::world::{Role, Scenario};
use greenroom_engine::{Detail, Program, Story, syntax};
use indexmap::IndexMap;

use super::SearchProgress;
use super::gauges::clauses;
use crate::chain::{Chain, name};
use crate::explanation::{
    Explanation, ExplanationBuilder, Goal, StyledLine, Voice, say, verb_of_role, waiting_plan,
};
use crate::rehearsal::{Runner, RunnerStep};
use crate::survey::Survey;
use crate::verb_graph::planned_by_scripts;

/// How many stories are read for near misses.
const MAX_STORIES: u64 = 100;

/// Why something does not happen.
#[derive(Clone, Debug, Default)]
pub struct Diagnosis {
    pub lines: Vec<StyledLine>,
    pub nearest_miss: Option<Box<Sighting>>,
}

/// A point in a story: once so many Events have had their reactions.
#[derive(Clone, Debug, PartialEq)]
pub struct Sighting {
    pub scenario: Scenario,
    pub events: usize,
}

/// Says why a survey's stories lack something, or have it so seldom.
pub fn why_never(
    program: &Arc<Program>,
    survey: &Survey,
    goal: Goal,
    time: Duration,
    progress: &SearchProgress,
) -> Diagnosis {
    let chain = Chain::of(program, goal, |it| survey.tally(it).times > 0);
    let first = chain.last_met.and_then(|it| survey.tally(it).example).map_or(0, |it| it.seed);
    // A rare chance may lie beyond the first stories, so they are read from the first that has it.
    let seeds = (0..MAX_STORIES.min(survey.stories)).map(|nth| first.wrapping_add(nth));
    let scenarios = seeds.map(|seed| Scenario::played_by(survey.stand_in, seed));
    let mut diagnosis = diagnose(program, &chain, scenarios, &progress.limited_to(time));
    if let stories @ 1.. = survey.tally(goal).stories {
        if diagnosis.nearest_miss.is_none() {
            diagnosis.lines.clear();
        }
        let share = format!(" does come up, in {stories} of {} stories.", survey.stories);
        diagnosis.lines.insert(0, say![name(program, goal), share].capitalised());
    }
    diagnosis
}

/// One Actor's missed chance.
struct Miss {
    /// The greater, the nearer.
    nearness: f32,
    /// What did happen, which a share of stories can follow: "Piet was told of kiss".
    chance: StyledLine,
    why: Vec<StyledLine>,
}

/// The nearest of the misses that have one wording, and how many stories had any of them.
struct Chance {
    miss: Miss,
    sighting: Sighting,
    stories: u32,
    last_story: u32,
}

pub(super) fn diagnose(
    program: &Arc<Program>,
    chain: &Chain,
    scenarios: impl Iterator<Item = Scenario>,
    is_stopped: &dyn Fn() -> bool,
) -> Diagnosis {
    let (failing, mut stories) = (chain.failing(), 0);
    let mut lines = Vec::from_iter(chain.describe(program));
    if let (Goal::Verb(verb), None) = (failing, chain.last_met) {
        lines.push(say![name(program, failing), why_unplanned(program, verb)].capitalised());
        return Diagnosis { lines, nearest_miss: None };
    }
    let mut chances = IndexMap::<String, Chance>::new();
    for scenario in scenarios {
        stories += 1;
        for_each_event(program, &scenario, is_stopped, |story, explanation| {
            for miss in misses_in(story, explanation, failing) {
                let sighting =
                    Sighting { scenario: scenario.clone(), events: story.history().len() };
                let Some(known) = chances.get_mut(&miss.chance.to_string()) else {
                    let chance = Chance { miss, sighting, stories: 1, last_story: stories };
                    chances.insert(chance.miss.chance.to_string(), chance);
                    continue;
                };
                known.stories +=
                    u32::from(std::mem::replace(&mut known.last_story, stories) != stories);
                if miss.nearness > known.miss.nearness {
                    (known.miss, known.sighting) = (miss, sighting);
                }
            }
        });
        if is_stopped() {
            break;
        }
    }
    let nearest = chances.into_values().rev().max_by(|one, other| {
        one.miss.nearness.total_cmp(&other.miss.nearness).then(one.stories.cmp(&other.stories))
    });
    let Some(Chance { miss: Miss { chance, why, .. }, sighting, stories: count, .. }) = nearest
    else {
        lines.push(say![name(program, failing), " is never reached."].capitalised());
        return Diagnosis { lines, nearest_miss: None };
    };
    let share = (stories > 1)
        .then(|| format!(" in {}% of {stories} stories", (100 * count / stories).max(1)));
    let mut why = why.into_iter();
    lines.push(say![chance, share.unwrap_or_default(), ", but ", why.next(), "."].capitalised());
    lines.extend(why);
    Diagnosis { lines, nearest_miss: Some(Box::new(sighting)) }
}

fn why_unplanned(program: &Program, verb: VerbId) -> &'static str {
    if program.scheduled_verbs().any(|it| it.1 == verb) {
        " is in the Timetable, but that appointment is never kept."
    } else if planned_by_scripts(program).iter().any(|edge| edge.to == verb) {
        " is planned by an effect, but that never brings it about."
    } else if !program.options_planning(verb).is_empty() {
        " is only a reply to what it leads to itself, so nothing starts it."
    } else {
        " is planned by no Option."
    }
}

/// Visits each Event once all have reacted to it, and the point at which the story stops.
fn for_each_event(
    program: &Arc<Program>,
    scenario: &Scenario,
    is_stopped: &dyn Fn() -> bool,
    mut visit: impl FnMut(&Story, &Explanation),
) {
    let mut runner = Runner::new(program.clone(), scenario.clone(), Detail::Explained);
    let mut builder = ExplanationBuilder::default();
    loop {
        let step = runner.step();
        builder.read(&mut runner.story, 0);
        let is_last = step.is_err() || is_stopped();
        if is_last || step == Ok(RunnerStep::Settled) {
            visit(&runner.story, &std::mem::take(&mut builder).finish(&runner.story));
        }
        if is_last {
            return;
        }
    }
}

fn misses_in(story: &Story, explanation: &Explanation, goal: Goal) -> Vec<Miss> {
    match goal {
        Goal::Verb(verb) => waiting_plans(story, verb),
        Goal::Option(option) => passed_over(story, explanation, option),
        Goal::Role(role) => match verb_of_role(story.program(), role) {
            Some(verb) => missed_roles(story, explanation, role, verb),
            None => missed_habits(story, explanation, role),
        },
    }
}

fn waiting_plans(story: &Story, verb: VerbId) -> Vec<Miss> {
    let voice = Voice::new(story);
    let misses = ActorId::up_to(story.facts().actors.len()).filter_map(|actor| {
        let position = story.state().plans[actor].iter().position(|it| it.sentence.verb == verb)?;
        let waited = story.facts().minute - story.state().plans[actor][position].sentence.minute;
        Some(Miss {
            nearness: waited as f32,
            chance: say![voice.value(actor), " planned ", voice.value(verb)],
            why: vec![say!["it was never performed: ", waiting_plan(story, actor, position).why]],
        })
    });
    misses.collect()
}

fn passed_over(story: &Story, explanation: &Explanation, option: OptionId) -> Vec<Miss> {
    let (voice, role) = (Voice::new(story), story.program().role_of(option));
    let misses = explanation.turns().filter(|turn| !turn.is_asked).filter_map(|turn| {
        let attempt = turn.assumed().find(|it| it.role == role && it.chosen != Some(option))?;
        let weighing = attempt.options.iter().find(|it| it.option == option);
        let best = turn.weighings().filter_map(|it| it.inclination()).fold(-1.0, f32::max);
        let nearness = match weighing.map(|it| it.inclination()) {
            Some(Some(score)) => 3.0 + 1.0 / (1.0 + best - score),
            Some(None) => 2.0,
            None => 1.0,
        };
        let mut why = explanation.why_not(story, turn.actor, Goal::Option(option));
        why[0] = std::mem::take(&mut why[0]).uncapitalised();
        let chance =
            say![voice.value(turn.actor), " assumed ", name(story.program(), Goal::Role(role))];
        Some(Miss { nearness, chance, why })
    });
    misses.collect()
}

fn missed_roles(story: &Story, explanation: &Explanation, role: RoleId, verb: VerbId) -> Vec<Miss> {
    let (voice, mut misses) = (Voice::new(story), Vec::new());
    let is_of_verb = |event: EventId| story.history()[event].sentence.verb() == Some(verb);
    for cycle in explanation.cycles.iter().filter(|it| is_of_verb(it.event)) {
        let mut add = |actor, rank: f32, chance: StyledLine, why: StyledLine| {
            // Someone who meets the condition, and is kept out by something else, is the one meant.
            let nearness = 10.0 * share_met(story, role, actor, Some(cycle.event)) + rank;
            misses.push(Miss { nearness, chance, why: vec![why] });
        };
        for turn in &cycle.turns {
            let how = match turn.to {
                Some((_, Learnt::Told(..))) => " was told of ",
                _ if story.history()[cycle.event].sentence.subject == turn.actor => " performed ",
                _ => " witnessed ",
            };
            let how = say![voice.value(turn.actor), how, voice.value(verb)];
            match (turn.roles.iter().find(|it| it.role == role), turn.assumed().last()) {
                (Some(it), _) if it.fit == Fit::Assumed => {}
                (Some(it), _) => {
                    let rank = if it.fit == Fit::WrongPlayer { -20.0 } else { 0.3 };
                    add(turn.actor, rank, how, say!["did not assume the Role ", it.why.clone()]);
                }
                (None, Some(_)) if turn.actor == ActorId::FATE => {}
                (None, Some(it)) => {
                    add(turn.actor, 0.2, how, say!["took the earlier Role ", voice.role(it.role)]);
                }
                (None, None) => {}
            }
        }
        for absence in &cycle.absences {
            let why = say![voice.value(absence.actor), " ", absence.after("had no turn: ")];
            add(absence.actor, 0.1, say!["The Verb ", voice.value(verb), " happened"], why);
        }
    }
    misses
}

fn missed_habits(story: &Story, explanation: &Explanation, role: RoleId) -> Vec<Miss> {
    let voice = Voice::new(story);
    let misses = ActorId::up_to(story.facts().actors.len()).map(|actor| {
        let is_barred = story.habit_obstacle(actor, role) == Some(HabitObstacle::WrongPlayer);
        let why = explanation.why_not(story, actor, Goal::Role(role));
        Miss {
            nearness: if is_barred { -1.0 } else { share_met(story, role, actor, None) },
            chance: say![voice.value(actor), " came nearest"],
            why: why.into_iter().map(StyledLine::uncapitalised).collect(),
        }
    });
    misses.collect()
}

/// The share of the clauses of a Role's condition that an Actor meets.
fn share_met(story: &Story, role: RoleId, me: ActorId, this: Option<EventId>) -> f32 {
    let program = story.program();
    let place = program.role_path(role).with(Role::assume_if);
    let source = program.world().script_at(place).unwrap_or_default();
    let Some(expr) = syntax::parse(source).0.expr else { return 1.0 };
    let (scope, clauses) = (program.scope(place), clauses(&expr));
    let bindings = Bindings { me, this: this.into(), ..Bindings::default() };
    let met = clauses.iter().filter(|clause| {
        let run = story.evaluate(&scope, &source[clause.span.range()], &bindings);
        run.is_some_and(|run| run.result == Shown::Value(Value::Bool(true)))
    });
    met.count() as f32 / clauses.len() as f32
}
