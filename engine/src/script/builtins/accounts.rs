//! Built-ins that make claims, and ask who believes them.

use super::capability::{Clock, Cx, SeesStory};
use super::{ACTOR, Builtin, CONDITION, EFFECT, EVENT, NUMBER, SENTENCE, STAGE, Shape, list_of};
use crate::clock::Minute;
use crate::script::Packed;
use crate::state::{Claim, Effect, Grasp, Words};
use crate::value::{Failure, Outcome, Value};
use crate::world::{Socket, WordKind};

const HOLDER: &[(&str, Shape)] = &[("actor", ACTOR), ("account", EVENT)];

/// What an account says, as far as the script may read it.
fn said(cx: &Cx<'_, '_, impl SeesStory>, account: Packed) -> Outcome<Claim> {
    let id = cx.event_id(account)?.ok_or(Failure::NotYetHappened)?;
    match cx.grasp(account) {
        Grasp::Vague => Err(Failure::TellerDoesNotKnow),
        grasp => Ok(cx.history().account(id, grasp).into_owned()),
    }
}

fn made(cx: &Cx<'_, '_, impl SeesStory>, claim: Claim) -> Outcome<Packed> {
    Ok(cx.history().claims().intern(claim)?.into())
}

fn minute(cx: &Cx<'_, '_, impl SeesStory>, number: Packed) -> Outcome<Minute> {
    Ok(cx.whole(number)? as Minute)
}

fn claim(cx: &Cx<'_, '_, impl SeesStory>, [subject, verb, words]: [Packed; 3]) -> Outcome<Packed> {
    let mut words: Words = cx.list(words)?.iter().map(|word| word.value()).collect();
    let (verb, subject) = (verb.verb()?, subject.actor().ok());
    let sockets = &cx.env().verb(verb).sockets;
    let fits = |(word, socket): (&Value, &Socket)| {
        *word == Value::None || word.word_kind() == Some(socket.kind())
    };
    if !words.iter().all(|word| word.lasts()) {
        return Err(Failure::NotYetHappened);
    } else if words.len() > sockets.len() || !words.iter().zip(sockets).all(fits) {
        return Err(Failure::WrongWords);
    }
    words.resize(sockets.len(), Value::None);
    made(cx, Claim { subject, verb: Some(verb), words, ..Claim::default() })
}

fn recalls(cx: &mut Cx<'_, '_, Clock>, [actor, other, when]: [Packed; 3]) -> Outcome<Packed> {
    let (actor, other, when) = (actor.actor()?, other.actor()?, minute(cx, when)?);
    let mind = cx.past()?.mind(actor);
    match mind.recall(other, when, &mut |source| cx.credence(actor, source)) {
        Some(account) => made(cx, account),
        None => Ok(Packed::NONE),
    }
}

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        optional: 1,
        ..Builtin::function(
            "claim",
            SENTENCE,
            EVENT,
            "The account that someone did something, true or a lie, with a word for each of the Verb's sockets. Any of them may be none.",
            compute!(Story, |cx, args| claim(cx, args)),
        ).yielding().reads("[that] {0} did {1} {2}")
    },
    Builtin::function(
        "placed",
        &[("account", EVENT), ("stage", STAGE), ("minute", NUMBER)],
        EVENT,
        "The same account, true or a lie, with a place and a time. Either may be none.",
        compute!(Story, |cx, [account, stage, when]| {
            let minute = if when == Packed::NONE { None } else { Some(minute(cx, when)?) };
            made(cx, Claim { stage: stage.stage().ok(), minute, ..said(cx, account)? })
        }),
    ).yielding().reads("{0}, [placed] in {1} at {2}"),
    Builtin::function(
        "pinned_on",
        &[("account", EVENT), ("subject", ACTOR)],
        EVENT,
        "The same account with another Subject, to shift the blame. With none, it does not say who.",
        compute!(Story, |cx, [account, subject]| {
            made(cx, Claim { subject: subject.actor().ok(), ..said(cx, account)? })
        }),
    ).yielding().reads("{0}, [pinned on] {1}"),
    Builtin::function(
        "was_at",
        &[("actor", ACTOR), ("stage", STAGE), ("minute", NUMBER)],
        EVENT,
        "The account that an Actor was on a Stage in a minute: an alibi, true or a lie.",
        compute!(Story, |cx, [actor, stage, when]| {
            made(cx, Claim::whereabouts(actor.actor()?, stage.stage()?, minute(cx, when)?))
        }),
    ).yielding().reads("that {0} [was in] {1} at {2}"),
    Builtin::function(
        "denial",
        &[("account", EVENT)],
        EVENT,
        "The account that something did not happen, true or a lie.",
        compute!(Story, |cx, [account]| made(cx, said(cx, account)?.opposite())),
    ).yielding().reads("[the denial] of {0}"),
    Builtin::function(
        "recalls",
        &[("actor", ACTOR), ("other", ACTOR), ("minute", NUMBER)],
        EVENT,
        "The account that an Actor believes of where someone was in a minute, or none. Of herself, it is her true alibi.",
        compute!(Clock, recalls),
    ).yielding().reads("{0}'s [recollection] of {1}'s whereabouts at {2}"),
    Builtin::function(
        "heard",
        &[("actor", ACTOR)],
        list_of(WordKind::Event),
        "All that an Actor has been told, oldest first: news, secrets and lies.",
        compute!(Clock, |cx, [actor]| {
            let accounts = cx.past()?.history.heard(actor.actor()?);
            cx.new_list(accounts.iter().copied())
        }),
    ).yielding().reads("[everything told] to {0}"),
    Builtin::function(
        "believes",
        HOLDER,
        CONDITION,
        "Whether an Actor believes an account: she witnessed it, or its sources outweigh those of all that clashes with it.",
        compute!(Clock, |cx, [actor, account]| {
            let (actor, past) = (actor.actor()?, cx.past()?);
            let Some(account) = cx.event_id(account)? else { return Ok(Packed::FALSE) };
            let weighing = past.mind(actor).weigh(account, &mut |it| cx.credence(actor, it));
            Ok(weighing.verdict.is_belief().into())
        }),
    ).yielding().reads("{0} [believes] {1}"),
    Builtin::function(
        "clash",
        &[("account", EVENT), ("other", EVENT)],
        CONDITION,
        "Whether two accounts cannot both be so, so that one is a lie or a mistake.",
        compute!(Clock, |cx, [account, other]| {
            if cx.grasp(account).min(cx.grasp(other)) == Grasp::Vague {
                return Ok(Packed::FALSE);
            }
            Ok(cx.past()?.clash(&said(cx, account)?, &said(cx, other)?).into())
        }),
    ).yielding().reads("{0} [clashes with] {1}"),
    Builtin::function(
        "source",
        HOLDER,
        ACTOR,
        "The witness or inventor from whom an account first reached an Actor, through any number of tellers, or none.",
        compute!(Clock, |cx, [actor, account]| {
            let mind = cx.past()?.mind(actor.actor()?);
            Ok(cx.event_id(account)?.and_then(|account| mind.source(account)).into())
        }),
    ).yielding().reads("{0}'s [source] for {1}"),
    Builtin::function(
        "tell_all",
        &[("teller", ACTOR), ("account", EVENT)],
        EFFECT,
        "Tells news, a secret or a lie to all who witness this Event in detail, eavesdroppers too.",
        compute!(Effects, |cx, [teller, account]| {
            let teller = teller.actor()?;
            let event = cx.tellable(teller, account)?;
            cx.this().event()?;
            cx.effect(Effect::TellAll { teller, event })
        }),
    ).yielding().reads("{0} [tells everyone there] of {1}"),
    Builtin::member(
        &[("account", EVENT)],
        "is_true",
        CONDITION,
        "Whether it really happened, whatever anyone believes. A lie is not true, unless by luck.",
        compute!(Clock, |cx, [account]| {
            let (past, id) = (cx.past()?, cx.event_id(account)?);
            let is_true = |id| past.history.claim(id).is_none_or(|it| past.is_true(it));
            Ok(id.is_some_and(is_true).into())
        }),
    ).yielding().reads("{0} [is true]"),
    Builtin::member(
        &[("account", EVENT)],
        "is_denial",
        CONDITION,
        "Whether it says that something did not happen. If so, its `denial` is what it denies.",
        compute!(Story, |cx, [account]| {
            let claim = cx.event_id(account)?.and_then(|id| cx.history().claim(id));
            Ok(claim.is_some_and(|it| it.is_denial).into())
        }),
    ).yielding().reads("{0} [is a denial]"),
];
