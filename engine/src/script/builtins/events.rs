//! Built-ins about time, the history, and Plans.

use super::Body::{self, Compute};
use super::{
    ACTOR, Arguments, Builtin, CONDITION, EVENT, NUMBER, Parameters, STAGE, Shape, TEXT, VERB,
    list_of,
};
use crate::perception::Grasp;
use crate::script::machine::finite;
use crate::script::{Machine, Outcome, PlanRef, Value};
use crate::state::{Deed, Learnt};
use crate::world::WordKind;

const OF_EVENT: Parameters = &[("event", EVENT)];
const DEED: Parameters = &[("actor", ACTOR), ("verb", VERB)];
const KNOWER: Parameters = &[("actor", ACTOR), ("event", EVENT)];

/// The last time that an Actor performed a Verb.
fn last_deed<'m>(machine: &'m Machine<'_>, arguments: &Arguments) -> Outcome<Option<&'m Deed>> {
    let (actor, history) = (arguments[0].actor()?, &machine.state.history);
    let mut deeds = history.of_verb(arguments[1].verb()?).map(|id| &history[id].deed);
    Ok(deeds.find(|deed| deed.subject == actor))
}

fn learnt(machine: &Machine<'_>, arguments: &Arguments) -> Outcome<Option<Learnt>> {
    machine.deed(arguments[1])?;
    let actor = arguments[0].actor()?;
    Ok(arguments[1].event().ok().and_then(|event| machine.state.history.learnt(event, actor)))
}

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin::word(
        "now",
        NUMBER,
        "The minutes since the story began.",
        Compute(|machine, _| Ok((machine.facts.minute as f32).into())),
    ).reads("[the present minute]"),
    Builtin::word(
        "events",
        list_of(WordKind::Event),
        "All that has happened, oldest first.",
        Body::Events,
    ).reads("[the history]"),
    Builtin::word(
        "ending",
        TEXT,
        "The name of the ending that the story has reached, or an empty text.",
        Compute(|machine, _| {
            machine.new_text(machine.state.ending.as_ref().map_or("", |it| it.name()))
        }),
    ).reads("[the ending's name]"),
    Builtin::function(
        "causes",
        OF_EVENT,
        list_of(WordKind::Event),
        "An Event's cause, and that one's cause, and so on, nearest first.",
        Compute(|machine, args| {
            let (history, nearest) = (&machine.state.history, machine.deed(args[0])?.cause);
            let nearest = nearest.filter(|_| machine.grasp(args[0]) > Grasp::Vague);
            machine.new_list(std::iter::successors(nearest, |&id| history[id].deed.cause))
        }),
    ).reads("[the causes of] {0}"),
    Builtin::function(
        "happened",
        &[("verb", VERB)],
        CONDITION,
        "Whether anyone has performed a Verb.",
        Compute(|machine, args| {
            Ok(machine.state.history.of_verb(args[0].verb()?).next().is_some().into())
        }),
    ).reads("{0} [has happened]"),
    Builtin::function(
        "has_done",
        DEED,
        CONDITION,
        "Whether an Actor has performed a Verb.",
        Compute(|machine, args| Ok(last_deed(machine, args)?.is_some().into())),
    ).reads("{0} [has done] {1}"),
    Builtin::function(
        "minutes_since",
        DEED,
        NUMBER,
        "The minutes since an Actor last performed a Verb, or a million if she never has.",
        Compute(|machine, args| {
            let minutes = last_deed(machine, args)?.map(|deed| machine.facts.minute - deed.minute);
            Ok(minutes.map_or(1e6, |minutes| minutes as f32).into())
        }),
    ).reads("[the minutes since] {0} last did {1}"),
    Builtin::function(
        "same",
        &[("event", EVENT), ("other", EVENT)],
        CONDITION,
        "Whether two Events or Plans have the same Subject, Verb and words, as far as both are filled in.",
        Compute(|machine, args| {
            let repeats = machine.deed(args[0])?.repeats(machine.deed(args[1])?);
            let is_whole = |event| machine.grasp(event) == Grasp::Whole;
            Ok((repeats && (args[0] == args[1] || (is_whole(args[0]) && is_whole(args[1])))).into())
        }),
    ).reads("{0} [repeats] {1}"),
    Builtin::function(
        "involved",
        &[("word", Shape::Word), ("event", EVENT)],
        CONDITION,
        "Whether an Event names someone or something, as its Subject or in a socket.",
        Compute(|machine, args| {
            let deed = machine.deed(args[1])?;
            let grasp = machine.grasp(args[1]);
            let is_subject = args[0] == deed.subject.into() && grasp == Grasp::Whole;
            Ok((is_subject || (deed.words.contains(&args[0]) && grasp > Grasp::Vague)).into())
        }),
    ).reads("{0} [is involved in] {1}"),
    Builtin::function(
        "knows_of",
        KNOWER,
        CONDITION,
        "Whether an Actor witnessed an Event or has been told of it. Half noticing it is not enough.",
        Compute(|machine, args| {
            Ok(learnt(machine, args)?.is_some_and(|it| it.grasp() > Grasp::Vague).into())
        }),
    ).reads("{0} [has learnt of] {1}"),
    Builtin::function(
        "told_by",
        KNOWER,
        ACTOR,
        "Who told an Actor of an Event, or none.",
        Compute(|machine, args| match learnt(machine, args)? {
            Some(Learnt::Told(teller, _)) => Ok(teller.into()),
            _ => Ok(Value::None),
        }),
    ).reads("[whoever told] {0} of {1}"),
    Builtin::function(
        "summons",
        &[("stage", STAGE)],
        EVENT,
        "The latest Event that made a Stage anyone's Target Stage, or none.",
        Compute(|machine, args| Ok(machine.facts.stages[args[0].stage()?].summons.into())),
    ).reads("[the latest summons to] {0}"),
    Builtin::function(
        "would_be",
        &[("value", Shape::Same)],
        Shape::Same,
        "What an Actor expects a value to be after the Plan that she is weighing.",
        Body::WouldBe,
    ).reads("[after the Plan,] {0}"),
    Builtin::member(
        &[("actor", ACTOR)],
        "plans",
        list_of(WordKind::Event),
        "Her waiting Plans, oldest first.",
        Compute(|machine, args| {
            let actor = args[0].actor()?;
            let positions = 0..machine.state.plans[actor].len();
            machine.new_list(positions.map(|position| Value::Plan(PlanRef::new(actor, position))))
        }),
    ).reads("{0}'s [Plans]"),
    Builtin::member(
        OF_EVENT,
        "subject",
        ACTOR,
        "Who does it.",
        Compute(|machine, args| {
            Ok(machine.if_grasped(args[0], Grasp::Whole, machine.deed(args[0])?.subject))
        }),
    ).reads("{0}'s [Subject]"),
    Builtin::member(
        OF_EVENT,
        "verb",
        VERB,
        "What is done.",
        Compute(|machine, args| {
            Ok(machine.if_grasped(args[0], Grasp::Anonymous, machine.deed(args[0])?.verb))
        }),
    ).reads("{0}'s [Verb]"),
    Builtin::member(
        OF_EVENT,
        "minute",
        NUMBER,
        "When it happened, or when a Plan is due.",
        Compute(|machine, args| Ok((machine.deed(args[0])?.minute as f32).into())),
    ),
    Builtin::member(
        OF_EVENT,
        "stage",
        STAGE,
        "Where it happened, or where a Plan's Subject is.",
        Compute(|machine, args| match args[0] {
            Value::Event(id) => Ok(machine.state.history[id].stage.into()),
            plan => Ok(machine.facts.actors[machine.deed(plan)?.subject].stage.into()),
        }),
    ).reads("{0}'s [Stage]"),
    Builtin::member(
        OF_EVENT,
        "cause",
        EVENT,
        "The Event that it answers, or none.",
        Compute(|machine, args| {
            Ok(machine.if_grasped(args[0], Grasp::Anonymous, machine.deed(args[0])?.cause))
        }),
    ),
    Builtin::member(
        OF_EVENT,
        "number",
        NUMBER,
        "Its place in the history, counting from 1, or 0 for a Plan.",
        Compute(|machine, args| {
            machine.deed(args[0])?;
            Ok(args[0].event().map_or(0.0, |id| (id.index() + 1) as f32).into())
        }),
    ),
    Builtin::member(
        OF_EVENT,
        "hijacked",
        CONDITION,
        "Whether someone has hijacked it.",
        Compute(|machine, args| {
            machine.deed(args[0])?;
            Ok(args[0].event().is_ok_and(|id| machine.state.history[id].hijacked).into())
        }),
    ).reads("{0} [is hijacked]"),
    Builtin::member(
        &[("verb", VERB)],
        "importance",
        NUMBER,
        "How much it matters, from -1 to 1.",
        Compute(|machine, args| finite(machine.program.world().verbs[args[0].verb()?].importance)),
    ),
];
