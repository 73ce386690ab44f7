//! Explains what the engine's rules decided: who witnessed, who left, what waits, and how it ended.

use greenroom_engine::Story;
use greenroom_engine::grammar::plural;
use greenroom_engine::ids::{ActorId, EventId, PropId, StageId, VerbId};
use greenroom_engine::perception::Grasp;
use greenroom_engine::prose::called;
use greenroom_engine::record::{Dropped, NoTurn, Reason};
use greenroom_engine::script::Run;
use greenroom_engine::state::{Ending, Learnt, Origin, Plan, Sentence};
use greenroom_engine::story::{Backlog, Bindings, MAX_APPOINTMENTS, MAX_MINUTES, Unmet, Waiting};
use greenroom_engine::value::{PlanRef, Value};
use greenroom_engine::world::{
    Appointment, Audience, Field, FieldPath, Item, ItemKind, Settings, Travel, Verb,
};

use super::appointments;
use super::line::{SpanStyle, StyledLine, say};
use super::{ScriptTrace, Voice, WaitingPlan};

fn verb_field(verb: VerbId, field: Field) -> FieldPath {
    ItemKind::Verb.at(verb.index()).field(field)
}

/// Words that lead to one of the world's settings.
fn setting(words: impl Into<StyledLine>, field: Field) -> StyledLine {
    words.into().leading_to(Item::WORLD.field(field))
}

/// A Verb's Audience Definition, and its name as a link.
fn audience(voice: Voice, verb: VerbId) -> (Option<Item>, StyledLine) {
    let name = &voice.program().verb(verb).audience;
    let item = voice.program().find(ItemKind::Audience, name);
    let place = item.map_or(verb_field(verb, Verb::audience), |item| item.field(Field::Name));
    (item, SpanStyle::Name.link(format!("“{name}”"), place))
}

/// "in the study", "on the way to the parlour".
fn location(story: &Story, actor: ActorId) -> StyledLine {
    let (voice, facts) = (Voice::new(story), story.facts());
    match (facts.actors[actor].journey, facts.actors[actor].stage) {
        (Some(journey), _) if facts.shut_out_of(actor).is_some() => {
            say!["shut out of ", voice.stage(journey.to)]
        }
        (Some(journey), _) => say!["on the way to ", voice.stage(journey.to)],
        (None, StageId::NOWHERE) => "offstage".into(),
        (None, stage) => voice.located(stage),
    }
}

/// Where an Actor is, and whatever keeps her from acting freely there.
pub fn whereabouts(story: &Story, actor: ActorId) -> StyledLine {
    let (voice, state) = (Voice::new(story), &story.facts().actors[actor]);
    let is_occupied = state.occupied_until > story.facts().minute;
    let seat = story.facts().space().and_then(|scene| scene.hiding_place(actor));
    let conditions = [
        Some(location(story, actor)),
        seat.map(|seat| format!("in {}", called(story.program(), seat.into())).into()),
        (!state.active).then(|| "inactive".into()),
        (!state.conscious).then(|| "unconscious".into()),
        is_occupied.then(|| format!("busy until {}", voice.time(state.occupied_until)).into()),
        state.spying.map(|(quarry, _)| say!["spying on ", voice.value(quarry)]),
        (state.target != StageId::NOWHERE).then(|| say!["bound for ", voice.stage(state.target)]),
        state.stays_put.then(|| "staying put".into()),
    ];
    StyledLine::joined(conditions.into_iter().flatten(), ", ")
}

/// How an Actor came to know of an Event, which she may have sensed `through` some things.
pub fn learning(
    voice: Voice,
    event: EventId,
    actor: ActorId,
    how: Learnt,
    through: &[PropId],
) -> StyledLine {
    let sentence = &voice.story.history()[event].sentence;
    let line = match how {
        Learnt::Sensed(percept) => percept.explain(voice.program(), through).into(),
        Learnt::Told(teller, grasp) => {
            let gap = match grasp {
                Grasp::Whole => "",
                Grasp::Anonymous => ", but not who did it",
                Grasp::Vague => ", but only that something happened",
            };
            say!["was told by ", voice.object(teller), gap]
        }
        Learnt::Known if actor == sentence.subject => "did it".into(),
        Learnt::Known if actor == ActorId::FATE => "sees everything".into(),
        Learnt::Known => "knows of it".into(),
    };
    StyledLine::leading_to(line, verb_field(sentence.verb, Verb::audience))
}

pub(super) fn no_turn(
    voice: Voice,
    event: EventId,
    actor: ActorId,
    kind: NoTurn,
    workings: &ScriptTrace,
) -> StyledLine {
    let (voice, story) = (voice.about(actor), voice.story);
    let sentence = &story.history()[event].sentence;
    let is_hers = |(place, run): &&(FieldPath, Run)| {
        place.field == Audience::witness_if && run.me == actor.into()
    };
    let line = match kind {
        NoTurn::Inactive => voice.is(actor, "inactive"),
        NoTurn::Unconscious => voice.is(actor, "unconscious"),
        NoTurn::NotThere => say![voice.does(actor, "is"), " ", location(story, actor)],
        NoTurn::Unnoticed(barrier) => {
            let place = ItemKind::Prop.at(barrier.prop().index()).field(Field::Name);
            let why = barrier.explain(voice.program());
            say!["noticed nothing: ", why].leading_to(place)
        }
        NoTurn::SubjectUnseen => voice.is(sentence.subject, "spying, and moves unseen"),
        NoTurn::LeftOut => {
            let because =
                workings.runs.iter().rfind(is_hers).map(|(_, run)| say![": ", voice.why(run)]);
            say![audience(voice, sentence.verb).1, " leaves ", voice.object(actor), " out", because]
        }
        NoTurn::OldNews => return say![voice.subject(actor), " knew already"],
        NoTurn::Doubts => return say![voice.does(actor, "doubts"), " it"],
        NoTurn::Hijacked(hijacker) => return say![voice.subject(hijacker), " hijacked the Event"],
    };
    let audience = sentence.verb().map(|verb| verb_field(verb, Verb::audience).into());
    StyledLine { link: line.link.or(audience), ..line }
}

/// Where an Event's Plan came from.
pub(super) fn origin(voice: Voice, id: EventId, departure: Option<Reason>) -> StyledLine {
    let (program, event) = (voice.program(), &voice.story.history()[id]);
    let (subject, cause) = (event.sentence.subject, event.sentence.cause);
    let after = |words: &str| cause.map(|cause| say![words, voice.event(cause)]);
    match (event.origin, departure) {
        (Origin::Opening, _) => setting("It is the opening Verb", Settings::opening),
        (Origin::Ending, _) => setting("It is the ending Verb", Settings::ending),
        (Origin::Alarm, _) => "An alarm gave Fate this Plan".into(),
        (Origin::Intended, _) => {
            say!["An effect gave this Plan to ", voice.value(subject), after(", in ")]
        }
        (Origin::Line(line), _) => super::conversation::origin(voice, line, cause),
        (Origin::Appointment(row), _) => {
            let how = if event.sentence.minute < 0 { "backstory, from" } else { "in" };
            say![format!("It is {how} the Timetable")]
                .leading_to(appointments::field(row, Appointment::verb))
        }
        (Origin::Staged, _) => "It is staged in the set-up".into(),
        (Origin::Option(option), _) => {
            let (role, place) = (program.role_of(option), program.option_path(option));
            let how = if place.item.kind == ItemKind::Habit { " by the Habit " } else { " as " };
            say![voice.value(subject), " chose it", how, voice.role(role), after(", in reply to ")]
                .leading_to(place)
        }
        (Origin::Travel(_), Some(reason)) => {
            let why = leaving(voice.about(subject), subject, &reason, cause);
            say![voice.value(subject), " left ", why]
        }
        (Origin::Journey | Origin::Travel(_), _) => {
            say![voice.value(subject), " was on the way", after(", since ")]
        }
    }
}

fn leaving(voice: Voice, actor: ActorId, reason: &Reason, cause: Option<EventId>) -> StyledLine {
    match reason {
        &Reason::Spying(quarry) => say!["to follow ", voice.object(quarry), " as a spy"],
        Reason::Target => {
            let sent = cause.map(|cause| say![", set by ", voice.event(cause)]);
            say!["for ", voice.possessive(actor), " Target Stage", sent]
        }
        &Reason::Appointment(due) => say!["to be ", appointments::where_and_when(voice, due)]
            .leading_to(appointments::field(due.row, Appointment::at)),
        &Reason::Onward(stage) => {
            say!["on ", voice.possessive(actor), " way to ", voice.stage(stage)]
        }
        Reason::Plan(Plan { sentence, .. }) => {
            let needs = say!["”, which needs ", audience(voice, sentence.verb).1];
            say!["for ", voice.possessive(actor), " Plan “", voice.sentence(sentence), needs]
        }
        &Reason::Boredom { minutes, chance } => {
            let minutes = SpanStyle::Number.write(minutes.to_string());
            let chance = voice.value(chance);
            let line =
                say!["out of boredom, after ", minutes, " minutes there, by a chance of ", chance];
            setting(line, Settings::patience)
        }
    }
}

/// A Plan that no Option made.
pub(super) fn planned_by_the_rules(voice: Voice, plan: &Plan) -> Option<StyledLine> {
    let Sentence { subject, minute, .. } = plan.sentence;
    Some(match plan.origin {
        Origin::Alarm => {
            say!["An alarm gives Fate the Plan “", voice.sentence(&plan.sentence), "”"]
        }
        Origin::Journey => voice.is(subject, &format!("on the way until {}", voice.time(minute))),
        _ => return None,
    })
}

pub(super) fn dropped(voice: Voice, plan: &Plan, why: Dropped, last: Option<&Run>) -> StyledLine {
    let (sentence, voice) = (&plan.sentence, voice.about(plan.sentence.subject));
    let outcome = match why {
        Dropped::GivenUp if let Origin::Appointment(row) = plan.origin => {
            let needs = say!["; it needs ", audience(voice, sentence.verb).1];
            say!["is given up: its appointment is over", needs]
                .leading_to(appointments::field(row, Appointment::until))
        }
        Dropped::GivenUp => {
            let waited = voice.story.facts().minute.saturating_sub(sentence.minute);
            let needs = say![", and needed ", audience(voice, sentence.verb).1];
            say!["is given up: it waited ", plural(waited.max(0) as usize, "minute"), needs]
                .leading_to(verb_field(sentence.verb, Verb::waits))
        }
        Dropped::Aborted => say!["is aborted: ", last.map(|run| voice.why(run))],
        Dropped::Cancelled => "is cancelled".into(),
        Dropped::Repeats(earlier) => {
            say!["is given up, as it would be a repeat: ", voice.deed(earlier, None)]
                .leading_to(verb_field(sentence.verb, Verb::once))
        }
    };
    say!["The Plan “", voice.sentence(sentence), "” ", outcome]
}

/// The Plan at a position in an Actor's list, and why it waits.
pub fn waiting_plan(story: &Story, actor: ActorId, position: usize) -> WaitingPlan {
    let (voice, plan) = (Voice::new(story).about(actor), &story.state().plans[actor][position]);
    let (sentence, verb) = (&plan.sentence, plan.sentence.verb);
    let is = |words: &str| voice.is(actor, words);
    let why = match story.why_waiting(actor, position) {
        Waiting::Preparing(due) if voice.program().verb(verb).travel == Travel::Arrives => {
            format!("on the way until {}", voice.time(due)).into()
        }
        Waiting::Preparing(due) => say![format!("preparing until {}", voice.time(due))]
            .leading_to(verb_field(verb, Verb::prepare)),
        Waiting::Inactive => is("inactive"),
        Waiting::Unconscious => is("unconscious"),
        Waiting::OccupiedUntil(minute) => is(&format!("occupied until {}", voice.time(minute))),
        Waiting::StaysPut => is("to stay put"),
        Waiting::DueOn(stage) => say!["its appointment is ", voice.located(stage)],
        Waiting::OnTheWay => is("on the way elsewhere"),
        Waiting::DoorClosed(stage) => say!["the Door of ", voice.stage(stage), " is closed"],
        Waiting::Barred(refusal) => refusal.explain(voice.program()).into(),
        Waiting::HerTurn if story.state().ending.is_some() => {
            "ready, but the story ends first".into()
        }
        Waiting::HerTurn
            if voice.program().verb(verb).prepare.is_none()
                && !matches!(plan.origin, Origin::Appointment(_)) =>
        {
            "ready, and to be done at once".into()
        }
        Waiting::HerTurn => say!["ready, on ", voice.possessive(actor), " next turn"],
        Waiting::Audience(unmet) => {
            let better = story.stage_for_plan(actor, position);
            let better = better.map(|stage| say!["; it could be done ", voice.located(stage)]);
            let this = Value::Plan(PlanRef::new(actor, position));
            let why = objection(voice, sentence, this, unmet);
            say!["needs ", audience(voice, verb).1, ": ", why, better]
                .leading_to(verb_field(verb, Verb::audience))
        }
    };
    let place = match plan.origin {
        Origin::Option(option) => voice.program().option_path(option),
        Origin::Appointment(row) => appointments::field(row, Appointment::verb),
        _ => verb_field(verb, Field::Name),
    };
    WaitingPlan { actor, sentence: say![voice.sentence(sentence)].leading_to(place), why }
}

fn objection(voice: Voice, sentence: &Sentence, this: Value, unmet: Unmet) -> StyledLine {
    let (story, program, facts) = (voice.story, voice.program(), voice.story.facts());
    let there = program.venue(facts, sentence);
    match unmet {
        Unmet::Elsewhere(Some(stage)) => say!["it must be done ", voice.located(stage)],
        Unmet::Elsewhere(None) => "it must be done on a Stage".into(),
        Unmet::Missing(Some(actor)) => say![voice.does(actor, "is"), " not there"],
        Unmet::Missing(None) => "it names nobody".into(),
        Unmet::Unwanted(actor) => say![voice.does(actor, "is"), " there"],
        Unmet::TooFew(0) => "nobody else is there".into(),
        Unmet::TooFew(1) => "only one other is there".into(),
        Unmet::TooFew(others) => format!("only {others} others are there").into(),
        Unmet::TooMany(count) => {
            let is_other = |&actor: &ActorId| {
                actor != sentence.subject && Some(actor) != program.object(sentence)
            };
            let is_there = |&it: &ActorId| facts.is_noticed_on(there, sentence.subject, it);
            let others = facts.cast().filter(is_other).filter(is_there);
            let others = StyledLine::listing(others.map(|actor| voice.value(actor)));
            let others = if others.is_empty() { format!("{count} more").into() } else { others };
            say![others, if count == 1 { " is there" } else { " are there" }]
        }
        Unmet::Condition => {
            let bindings =
                Bindings { me: sentence.subject, this, there: there.into(), ..Bindings::default() };
            let why = audience(voice, sentence.verb).0.and_then(|item| {
                let place = item.field(Audience::only_if);
                let source = program.world().script_at(place)?;
                let run = story.evaluate(&program.scope(place), source, &bindings)?;
                Some(voice.why_at(place, &run))
            });
            why.into()
        }
    }
}

/// Why one of the listed Endings ends the story.
pub(super) fn ending_reached(voice: Voice, ending: Item, condition: Option<&Run>) -> StyledLine {
    let (world, place) = (voice.program().world(), ending.field(Field::Name));
    let name = SpanStyle::Name.link(world.name_of(ending).unwrap_or_default(), place);
    let why = condition.map_or_else(|| "its time has come".into(), |run| voice.why(run));
    say!["The Ending ", name, " is reached: ", why]
}

/// How a story ended, once it has.
pub fn conclusion(story: &Story) -> Option<StyledLine> {
    let now = story.time();
    Some(match story.ending()? {
        Ending::Named(name) => {
            let name = match story.listed_ending() {
                Some(ending) => SpanStyle::Strong.link(&**name, ending.field(Field::Name)),
                None => SpanStyle::Strong.write(&**name),
            };
            say![format!("The story ends at {now}: "), name, "."]
        }
        Ending::Timeout => setting(format!("The story times out at {now}."), Settings::timeout),
        Ending::Stopped => format!("A script stops the story at {now}.").into(),
        Ending::Limit => {
            setting(format!("The story reaches its limit at {now}."), Settings::event_limit)
        }
    })
}

/// What ran a story into its limit, unless it was simply long.
pub fn runaway(story: &Story) -> Option<StyledLine> {
    let voice = Voice::new(story);
    Some(match story.backlog() {
        Some((Backlog::Plans(actor), count)) => {
            let waiting = format!(" has {count} Plans waiting, and keeps making more.");
            say!["It reached the limit on waiting Plans: ", voice.value(actor), waiting]
        }
        Some((Backlog::Alarms, count)) => {
            format!("It reached the limit on alarms: {count} are set.").into()
        }
        None if story.ending() == Some(&Ending::Limit) && story.facts().minute >= MAX_MINUTES => {
            setting("It reached the limit on minutes without timing out.", Settings::timeout)
        }
        None if story.record().attendance.len() >= MAX_APPOINTMENTS => {
            format!("It reached the limit of {MAX_APPOINTMENTS} appointments.").into()
        }
        None => {
            let deed = |(subject, verb)| say![voice.value(subject), " “", voice.value(verb), "”"];
            let deeds = StyledLine::joined(story.runaway_loop()?.into_iter().map(deed), " → ");
            say!["It ran away in a loop: ", deeds, ", and round again."]
        }
    })
}
