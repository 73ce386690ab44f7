//! Built-ins about the cast, things and places.

use super::Body::{self, Compute, Constant};
use super::{
    ACTOR, Arguments, Builtin, CONDITION, NUMBER, PROP, Parameters, STAGE, Shape, TEXT, list_of,
};
use crate::ids::{ActorId, QuantifierId, StageId, VerbId};
use crate::script::machine::finite;
use crate::script::{Failure, Machine, Outcome, Value};
use crate::state::{ActorField, Cell, PropField};
use crate::world::{Bearer, TraitKind, Type, WordKind};

const OF_ACTOR: Parameters = &[("actor", ACTOR)];
const OF_PROP: Parameters = &[("prop", PROP)];
const OF_STAGE: Parameters = &[("stage", STAGE)];
const OPINION: Parameters = &[("actor", ACTOR), ("about", Shape::Bearer)];

fn actor(arguments: &Arguments, field: ActorField) -> Outcome<Cell> {
    Ok(Cell::Actor(arguments[0].actor()?, field))
}

fn prop(arguments: &Arguments, field: PropField) -> Outcome<Cell> {
    Ok(Cell::Prop(arguments[0].prop()?, field))
}

fn traits(machine: &mut Machine<'_>, of: Bearer, kind: TraitKind) -> Outcome {
    let all = machine.program.traits();
    machine.new_list(all.filter(|(_, it)| (it.of, it.kind) == (of, kind)).map(|(id, _)| id))
}

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin::word(
        "protagonist",
        ACTOR,
        "The Actor whom the player plays, or none.",
        Compute(|machine, _| Ok(machine.facts.protagonist.into())),
    ).reads("[the Protagonist]"),
    Builtin::word(
        "Fate",
        ACTOR,
        "The Actor who stands nowhere and sees everything.",
        Constant(Value::Actor(ActorId::FATE)),
    ),
    Builtin::word(
        "Nowhere",
        STAGE,
        "Where travellers are, and those who are out of the story.",
        Constant(Value::Stage(StageId::NOWHERE)),
    ),
    Builtin::word(
        "cast",
        list_of(WordKind::Actor),
        "The active Actors by Priority, without Fate.",
        Compute(|machine, _| {
            let facts = machine.facts;
            machine.new_list(facts.cast().filter(|&id| facts.actors[id].active))
        }),
    ).reads("[the cast]"),
    Builtin::word(
        "actors",
        list_of(WordKind::Actor),
        "All the Actors but Fate, the inactive too.",
        Compute(|machine, _| machine.new_list(machine.facts.cast())),
    ).reads("[all the Actors]"),
    Builtin::word(
        "props",
        list_of(WordKind::Prop),
        "The Props that are in play.",
        Compute(|machine, _| machine.new_list(machine.facts.props_in_play())),
    ).reads("[the Props in play]"),
    Builtin::word(
        "stages",
        list_of(WordKind::Stage),
        "All the Stages but Nowhere.",
        Compute(|machine, _| machine.new_list(machine.facts.places())),
    ).reads("[the Stages]"),
    Builtin::word(
        "verbs",
        list_of(WordKind::Verb),
        "All the Verbs.",
        Compute(|machine, _| machine.new_list(VerbId::up_to(machine.program.verbs.len()))),
    ).reads("[the Verbs]"),
    Builtin::word(
        "quantifiers",
        list_of(WordKind::Quantifier),
        "All the Quantifiers.",
        Compute(|machine, _| {
            machine.new_list(QuantifierId::up_to(machine.program.world().quantifiers.len()))
        }),
    ).reads("[the Quantifiers]"),
    Builtin::word(
        "actor_traits",
        list_of(WordKind::Trait),
        "The number Traits of Actors, without Moods.",
        Compute(|machine, _| traits(machine, Bearer::Actor, TraitKind::Number)),
    ).reads("[the Actor Traits]"),
    Builtin::word(
        "moods",
        list_of(WordKind::Trait),
        "The Moods.",
        Compute(|machine, _| traits(machine, Bearer::Actor, TraitKind::Mood)),
    ).reads("[the Moods]"),
    Builtin::word(
        "prop_traits",
        list_of(WordKind::Trait),
        "The number Traits of Props.",
        Compute(|machine, _| traits(machine, Bearer::Prop, TraitKind::Number)),
    ).reads("[the Prop Traits]"),
    Builtin::word(
        "stage_traits",
        list_of(WordKind::Trait),
        "The number Traits of Stages.",
        Compute(|machine, _| traits(machine, Bearer::Stage, TraitKind::Number)),
    ).reads("[the Stage Traits]"),
    Builtin::function(
        "view",
        OPINION,
        Shape::Opinion,
        "What an Actor thinks of someone or something, Trait by Trait: `view(me, Tom).False_Honest`.",
        Body::View,
    ).reads("{0}'s [view of] {1}'s"),
    Builtin::function(
        "confidence",
        OPINION,
        Shape::Opinion,
        "How sure an Actor is of her view, Trait by Trait.",
        Body::Confidence,
    ).reads("{0}'s [confidence in] {1}'s"),
    Builtin::function(
        "knows",
        OPINION,
        CONDITION,
        "Whether an Actor knows of someone, something or somewhere.",
        Body::Cell(|facts, args| Ok(Cell::Knows(args[0].actor()?, facts.thing(args[1])?))),
    ).reads("{0} [knows of] {1}"),
    Builtin::function(
        "notices",
        OPINION,
        CONDITION,
        "Whether an Actor notices someone or something from where she is.",
        Compute(|machine, args| Ok(machine.facts.notices(args[0].actor()?, args[1]).into())),
    ).reads("{0} [notices] {1}"),
    Builtin::function(
        "homey",
        &[("actor", ACTOR), ("stage", STAGE)],
        NUMBER,
        "How much at home an Actor feels on a Stage.",
        Body::Cell(|_, args| Ok(Cell::Homey(args[0].actor()?, args[1].stage()?))),
    ).reads("{0}'s [feeling of home] on {1}"),
    Builtin::function(
        "present",
        OF_STAGE,
        list_of(WordKind::Actor),
        "The Actors on a Stage who count as an audience.",
        Compute(|machine, args| {
            let (facts, stage) = (machine.facts, args[0].stage()?);
            machine.new_list(facts.cast().filter(|&id| facts.is_in_view(id, stage)))
        }),
    ).reads("[those present] on {0}"),
    Builtin::function(
        "distance",
        &[("from", STAGE), ("to", STAGE)],
        NUMBER,
        "The minutes of travel between two Stages.",
        Compute(|machine, args| {
            Ok((machine.program.distance(args[0].stage()?, args[1].stage()?) as f32).into())
        }),
    ).reads("[the distance] from {0} to {1}"),
    Builtin::member(
        &[("word", Shape::Word)],
        "name",
        TEXT,
        "Its name.",
        Compute(|machine, args| match args[0] {
            Value::None => Err(Failure::NoValue),
            word => machine.new_text(&machine.program.name(word)),
        }),
    ),
    Builtin::member(
        OF_ACTOR,
        "stage",
        STAGE,
        "Where she is. Setting it moves her there with no Event.",
        Body::Cell(|_, args| actor(args, ActorField::Stage)),
    ).reads("{0}'s [Stage]"),
    Builtin::member(
        OF_ACTOR,
        "target",
        STAGE,
        "Her Target Stage, to which she will travel, or Nowhere.",
        Body::Cell(|_, args| actor(args, ActorField::Target)),
    ).reads("{0}'s [Target Stage]"),
    Builtin::member(
        OF_ACTOR,
        "active",
        CONDITION,
        "Whether she is in the story.",
        Body::Cell(|_, args| actor(args, ActorField::Active)),
    ),
    Builtin::member(
        OF_ACTOR,
        "conscious",
        CONDITION,
        "Whether she is awake.",
        Body::Cell(|_, args| actor(args, ActorField::Conscious)),
    ),
    Builtin::member(
        OF_ACTOR,
        "stays_put",
        CONDITION,
        "Whether she has been told not to travel.",
        Body::Cell(|_, args| actor(args, ActorField::StaysPut)),
    ).reads("{0} [stays put]"),
    Builtin::member(
        OF_ACTOR,
        "occupied_until",
        NUMBER,
        "The minute at which she is free again.",
        Body::Cell(|_, args| actor(args, ActorField::OccupiedUntil)),
    ).reads("{0}'s [next free minute]"),
    Builtin::member(
        OF_ACTOR,
        "spying_on",
        ACTOR,
        "Whom she follows unseen, or none.",
        Body::Cell(|_, args| actor(args, ActorField::SpyingOn)),
    ).reads("{0}'s [quarry]"),
    Builtin::member(
        OF_ACTOR,
        "priority",
        NUMBER,
        "Her place in the cast list: 1 for the first, and 0 for Fate.",
        Compute(|_, args| Ok((args[0].actor()?.index() as f32).into())),
    ).reads("{0}'s [Priority]"),
    Builtin::member(
        OF_ACTOR,
        "pronoun",
        TEXT,
        "Her pronoun as a sentence's subject, such as \"she\".",
        Compute(|machine, args| {
            machine.new_text(machine.program.actor(args[0].actor()?).pronouns.subject())
        }),
    ),
    Builtin::member(
        OF_PROP,
        "stage",
        STAGE,
        "Where it is. Setting it puts it down there.",
        Body::Cell(|_, args| prop(args, PropField::Stage)),
    ).reads("{0}'s [Stage]"),
    Builtin::member(
        OF_PROP,
        "carrier",
        ACTOR,
        "Who carries it, or none.",
        Body::Cell(|_, args| prop(args, PropField::Carrier)),
    ),
    Builtin::member(
        OF_PROP,
        "owner",
        ACTOR,
        "Whose it is, or none.",
        Body::Cell(|_, args| prop(args, PropField::Owner)),
    ),
    Builtin::member(
        OF_PROP,
        "visible",
        CONDITION,
        "Whether those on its Stage notice it.",
        Body::Cell(|_, args| prop(args, PropField::Visible)),
    ),
    Builtin::member(
        OF_PROP,
        "in_play",
        CONDITION,
        "Whether it is in the story.",
        Body::Cell(|_, args| prop(args, PropField::InPlay)),
    ),
    Builtin::member(
        OF_STAGE,
        "open",
        CONDITION,
        "Whether its Door is open.",
        Body::Cell(|_, args| Ok(Cell::Door(args[0].stage()?))),
    ).reads("{0} [is open]"),
    Builtin::member(
        OF_STAGE,
        "owner",
        ACTOR,
        "Whose it is, or none.",
        Body::Cell(|_, args| Ok(Cell::StageOwner(args[0].stage()?))),
    ),
    Builtin::member(
        &[("quantifier", Shape::Is(Type::Quantifier))],
        "value",
        NUMBER,
        "The number that it stands for.",
        Compute(|machine, args| {
            finite(machine.program.world().quantifiers[args[0].quantifier()?].value)
        }),
    ),
];
