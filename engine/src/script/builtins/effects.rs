//! Built-ins that change a story.

use super::Body::Adjust;
use super::capability::{Cx, Effects};
use super::{ACTOR, Builtin, EFFECT, EVENT, NUMBER, SENTENCE, Shape, TEXT, VERB, list_of};
use crate::script::Packed;
use crate::state::{Adjustment, Alarm, Effect, Ending, Sentence, Trigger};
use crate::value::{Failure, Outcome, Value};
use crate::world::WordKind;

fn set_alarm(
    cx: &mut Cx<'_, '_, Effects>,
    trigger: Trigger,
    verb: Packed,
    actor: Packed,
) -> Outcome<Packed> {
    cx.effect(Effect::Alarm(Alarm { trigger, verb: verb.verb()?, actor: actor.actor()? }))
}

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin::function(
        "set",
        &[("what", Shape::Same), ("value", Shape::Same)],
        EFFECT,
        "Gives a new value to a Trait, a view, a variable, or a member such as `me.target`.",
        Adjust(Adjustment::Set),
    ).reads("[set] {0} to {1}"),
    Builtin::function(
        "raise",
        &[("what", NUMBER), ("amount", NUMBER)],
        EFFECT,
        "Moves a Trait or a view toward 1: the nearer it is, the less it moves. To a variable it simply adds.",
        Adjust(Adjustment::Raise),
    ).reads("[raise] {0} by {1}"),
    Builtin::function(
        "lower",
        &[("what", NUMBER), ("amount", NUMBER)],
        EFFECT,
        "Moves a Trait or a view toward -1: the nearer it is, the less it moves. From a variable it simply subtracts.",
        Adjust(Adjustment::Lower),
    ).reads("[lower] {0} by {1}"),
    Builtin::function(
        "tell",
        &[("teller", ACTOR), ("listener", ACTOR), ("event", EVENT)],
        EFFECT,
        "Tells an Actor news, a secret or a lie: a past Event, or a claim. If it is news to her and she believes it, she reacts to it.",
        compute!(Effects, |cx, [teller, listener, event]| {
            let (teller, listener) = (teller.actor()?, listener.actor()?);
            let event = cx.tellable(teller, event)?;
            cx.effect(Effect::Tell { teller, listener, event })
        }),
    ).reads("{0} [tells] {1} of {2}"),
    Builtin {
        optional: 1,
        ..Builtin::function(
            "intend",
            SENTENCE,
            EFFECT,
            "Gives an Actor a Plan. After the Verb comes a word for each of its sockets.",
            compute!(Effects, |cx, [actor, verb, words]| {
                let (subject, verb) = (actor.actor()?, verb.verb()?);
                let given = cx.list(words)?;
                let sockets = cx.env().verb(verb).sockets.iter().enumerate();
                let words = sockets.map(|(at, socket)| match given.get(at).map(|it| it.value()) {
                    None => Ok(Value::None),
                    Some(word) if !word.lasts() => Err(Failure::NotYetHappened),
                    Some(word) if word.word_kind() == Some(socket.kind()) => Ok(word),
                    Some(_) => Err(Failure::NoSuch(socket.kind())),
                });
                let words = words.collect::<Result<_, _>>()?;
                cx.effect(Effect::Intend(Sentence { subject, verb, words, ..Sentence::default() }.into()))
            }),
        )
    }.reads("{0} [intends to] {1} {2}").yielding(),
    Builtin::function(
        "cancel",
        &[("plans", list_of(WordKind::Event))],
        EFFECT,
        "Drops waiting Plans: `cancel(me.plans)`. A traveller still arrives.",
        compute!(Effects, |cx, [plans]| cx.cancel(plans)),
    ).reads("[cancel] {0}"),
    Builtin::function(
        "spy",
        &[("spy", ACTOR), ("target", ACTOR), ("minutes", NUMBER)],
        EFFECT,
        "Makes an Actor follow another unseen for some minutes.",
        compute!(Effects, |cx, [spy, target, minutes]| {
            let until = cx.now().saturating_add_unsigned(cx.whole(minutes)? as u32);
            cx.effect(Effect::Spy { spy: spy.actor()?, target: target.actor()?, until })
        }),
    ).reads("{0} [spies on] {1} for {2} minutes"),
    Builtin::function(
        "alarm_after",
        &[("minutes", NUMBER), ("verb", VERB), ("actor", ACTOR)],
        EFFECT,
        "After some minutes, Fate plans a Verb with this Actor as its object.",
        compute!(Effects, |cx, [minutes, verb, actor]| {
            let trigger =
                Trigger::Minute(cx.now().saturating_add_unsigned(cx.whole(minutes)? as u32));
            set_alarm(cx, trigger, verb, actor)
        }),
    ).reads("[set an alarm] for {0} minutes from now: Fate plans {1} for {2}"),
    Builtin::function(
        "alarm_when",
        &[("actor", ACTOR), ("finds", Shape::Bearer), ("verb", VERB)],
        EFFECT,
        "When an arrival brings an Actor to someone, something or somewhere, Fate plans a Verb that names the two, the one who arrived first.",
        compute!(Effects, |cx, [actor, finds, verb]| {
            cx.thing(finds)?;
            set_alarm(cx, Trigger::Finds(finds.value()), verb, actor)
        }),
    ).reads("[set an alarm for a meeting] of {0} and {1}: Fate plans {2}"),
    Builtin::function(
        "end",
        &[("name", TEXT)],
        EFFECT,
        "Ends the story, under this name, once this Event has had its reactions. Fate then performs the ending Verb.",
        compute!(Effects, |cx, [name]| {
            cx.effect(Effect::End(Ending::Named(cx.text(name)?.into())))
        }),
    ).reads("[end the story] as {0}"),
    Builtin::function(
        "stop",
        &[],
        EFFECT,
        "Stops the story with no ending, once the present Actor's turn is over.",
        compute!(Effects, |cx, []| cx.effect(Effect::End(Ending::Stopped))),
    ).reads("[stop the story]"),
];
