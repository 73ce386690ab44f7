//! Why a conversation takes place but does not come to one of its choices.

use std::sync::Arc;

use greenroom_engine::grammar::quoted;
use greenroom_engine::ids::LineId;
use greenroom_engine::record::Note;
use greenroom_engine::syntax::Span;
use greenroom_engine::weave::{Line, Step, StepKind, Target, line_number};
use greenroom_engine::world::{ItemKind, Scenario};
use greenroom_engine::{Detail, Program};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Diagnosis, Sighting};
use crate::explanation::{StyledLine, Voice, is_true, line_path, say};
use crate::rehearsal::Runner;

/// How many blocked ways to the choice are listed.
const MAX_LISTED: usize = 3;

/// For each condition of a page, by its offset, and each result that it gave: why, and where.
type Results = FxHashMap<(usize, bool), (StyledLine, Sighting)>;

/// Replays some stories, and names the conditions that stood between them and a choice.
pub(super) fn diagnose(
    program: &Arc<Program>,
    target: LineId,
    scenarios: impl Iterator<Item = Scenario>,
    is_stopped: &dyn Fn() -> bool,
) -> Diagnosis {
    let Some(page) = program.conversation(target.verb()) else { return Diagnosis::default() };
    let (steps, results) = (&page.flow.steps, results(program, target, scenarios, is_stopped));
    let gave = |condition: Span, result| results.get(&(condition.range().start, result));
    let edges_from = |step: usize| edges(steps, &page.lines, step);
    // The first of an edge's conditions that never gave what it needs, and what that gave instead.
    let blocker = |edge: &Edge| {
        let &(condition, needed) = edge.needs.iter().find(|it| gave(it.0, it.1).is_none())?;
        Some((needed, gave(condition, !needed)))
    };
    let passed = reachable(0, |step| {
        edges_from(step).iter().filter(|it| blocker(it).is_none()).map(|it| it.to).collect()
    });
    let mut sources = vec![Vec::new(); steps.len()];
    for step in (0..steps.len()).filter(|step| !passed.contains(step)) {
        edges_from(step).iter().for_each(|edge| sources[edge.to].push(step));
    }
    let leads_there = reachable(target.step(), |step| sources[step].clone());

    let mut diagnosis = Diagnosis::default();
    for from in (0..steps.len()).filter(|step| passed.contains(step)) {
        for edge in edges_from(from).iter().filter(|it| !passed.contains(&it.to)) {
            let Some((needed, Some((why, sighting)))) = blocker(edge) else { continue };
            if !leads_there.contains(&edge.to) || diagnosis.lines.len() == MAX_LISTED {
                continue;
            }
            let is_choice = matches!(steps[from].kind, StepKind::Menu(_));
            let line = LineId::new(target.verb(), if is_choice { edge.to } else { from });
            let source = &program.verb(target.verb()).conversation;
            let number = line_number(source, program.line_span(line).range().start);
            let what = match (is_choice, needed) {
                (true, _) => {
                    format!("The choice {} was not open", quoted(&program.line_title(line)))
                }
                (false, true) => format!("The jump on line {number} was not taken"),
                (false, false) => format!("The jump on line {number} led away"),
            };
            let what = StyledLine::from(what).leading_to(line_path(program, line));
            diagnosis.lines.push(say![what, ": ", why.clone(), "."]);
            diagnosis.nearest_miss.get_or_insert_with(|| sighting.clone().into());
        }
    }
    diagnosis
}

fn results(
    program: &Arc<Program>,
    target: LineId,
    scenarios: impl Iterator<Item = Scenario>,
    is_stopped: &dyn Fn() -> bool,
) -> Results {
    let (verb, mut results) = (ItemKind::Verb.at(target.verb().index()), Results::default());
    for scenario in scenarios.take_while(|_| !is_stopped()) {
        let mut runner = Runner::new(program.clone(), scenario.clone(), Detail::Explained);
        while !is_stopped() && runner.step().is_ok() {
            for note in runner.story.take_notes() {
                let Note::Ran(run) = note else { continue };
                let (story, place) = (&runner.story, program.script_path(run.script));
                let offset = place.field.conversation_offset().filter(|_| place.item == verb);
                let Some(offset) = offset else { continue };
                results.entry((offset, is_true(&run))).or_insert_with(|| {
                    let events = story.history().len();
                    (Voice::new(story).why(&run), Sighting { scenario: scenario.clone(), events })
                });
            }
        }
    }
    results
}

/// A way from one step to another, and what each condition on it must give.
struct Edge {
    to: usize,
    needs: Vec<(Span, bool)>,
}

fn edges(steps: &[Step], lines: &[Line], from: usize) -> Vec<Edge> {
    let step = &steps[from];
    let mut edges = Vec::from_iter(step.next.map(|to| Edge { to, needs: Vec::new() }));
    match &step.kind {
        StepKind::Menu(choices) => edges.extend(choices.iter().map(|&to| {
            let conditions = lines[steps[to].line].choice.iter().flat_map(|it| &it.conditions);
            Edge { to, needs: conditions.map(|&it| (it, true)).collect() }
        })),
        StepKind::Jump(target @ (Target::Step(_) | Target::End)) => {
            let condition = lines[step.line].jump.and_then(|jump| jump.condition);
            let needs = |result| Vec::from_iter(condition.map(|it| (it, result)));
            edges.retain(|_| condition.is_some());
            edges.iter_mut().for_each(|edge| edge.needs = needs(false));
            if let &Target::Step(to) = target {
                edges.push(Edge { to, needs: needs(true) });
            }
        }
        _ => {}
    }
    edges
}

fn reachable(start: usize, neighbours: impl Fn(usize) -> Vec<usize>) -> FxHashSet<usize> {
    let (mut seen, mut stack) = (FxHashSet::from_iter([start]), vec![start]);
    while let Some(step) = stack.pop() {
        stack.extend(neighbours(step).into_iter().filter(|&it| seen.insert(it)));
    }
    seen
}
