//! Reading and changing Ties and statuses.
//!
//! The checker turns `me.spouse` and `tie(me.spouse, Tom)` into these operators, whose first two
//! operands are the holder and the Trait.

use super::capability::{Cx, Effects, SeesStory};
use super::operators::operator;
use super::{Body, Builtin, CONDITION, EFFECT, Shape};
use crate::script::Packed;
use crate::state::{Effect, Link, MAX_TIES, Tying};
use crate::value::{Failure, Outcome, Value};

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin::function(
        "tie",
        &[("tie", Shape::Same), ("to", Shape::Bearer)],
        EFFECT,
        "Makes a Tie hold someone or something: `tie(me.spouse, Tom)`. A Tie of one lets go of what it held.",
        Body::Tie(true),
    ).reads("[tie] {0} to {1}").yielding(),
    Builtin {
        optional: 1,
        ..Builtin::function(
            "untie",
            &[("tie", Shape::Same), ("from", Shape::Bearer)],
            EFFECT,
            "Makes a Tie let go of someone or something: `untie(me.spouse, Tom)`. With nobody named, it lets go of all.",
            Body::Tie(false),
        ).reads("[untie] {0} from {1}").yielding()
    },
];

fn held<'a, L: SeesStory>(
    cx: &Cx<'_, 'a, L>,
    [holder, id]: [Packed; 2],
) -> Outcome<impl Iterator<Item = Value> + use<'a, L>> {
    let (held, start) = (cx.ties().held(cx.thing(holder)?, id.trait_id()?), cx.env().start());
    Ok(held.map(|thing| start.word(thing)))
}

fn link(
    cx: &mut Cx<'_, '_, Effects>,
    [holder, id, to]: [Packed; 3],
    holds: bool,
) -> Outcome<Packed> {
    let link = Link { holder: cx.thing(holder)?, trait_id: id.trait_id()?, to: cx.thing(to)? };
    if holds && cx.ties().count() >= MAX_TIES && !cx.ties().holds(link) {
        return Err(Failure::TooManyTies);
    }
    let definition = &cx.env().world().traits[link.trait_id];
    cx.effect(Effect::Tie(Tying::new(link, holds, definition, cx.now())))
}

fn untie_all(cx: &mut Cx<'_, '_, Effects>, [holder, id]: [Packed; 2]) -> Outcome<Packed> {
    for to in held(cx, [holder, id])? {
        link(cx, [holder, id, to.into()], false)?;
    }
    Ok(Packed::NONE)
}

pub(crate) static READ_ONE: Builtin = operator(
    Shape::Same,
    compute!(Story, |cx, tie| Ok(held(cx, tie)?.next().unwrap_or_default().into())),
);
pub(crate) static READ_MANY: Builtin = operator(
    Shape::ListOfSame,
    compute!(Story, |cx, tie| {
        let words = held(cx, tie)?;
        cx.new_list(words)
    }),
);
pub(crate) static READ_STATUS: Builtin =
    operator(CONDITION, compute!(Story, |cx, tie| Ok(held(cx, tie)?.next().is_some().into())));

pub(crate) static TIE: Builtin = operator(EFFECT, compute!(Effects, |cx, it| link(cx, it, true)));
/// Letting go of nobody changes nothing.
pub(crate) static UNTIE: Builtin = operator(
    EFFECT,
    compute!(Effects, |cx, [holder, id, to]| match to == Packed::NONE {
        true => cx.thing(holder).map(|_| Packed::NONE),
        false => link(cx, [holder, id, to], false),
    }),
);
pub(crate) static UNTIE_ALL: Builtin = operator(EFFECT, compute!(Effects, untie_all));
pub(crate) static SET_ONE: Builtin = operator(
    EFFECT,
    compute!(Effects, |cx, [holder, id, to]| match to == Packed::NONE {
        true => untie_all(cx, [holder, id]),
        false => link(cx, [holder, id, to], true),
    }),
);
pub(crate) static SET_STATUS: Builtin = operator(
    EFFECT,
    compute!(Effects, |cx, [holder, id, holds]| {
        link(cx, [holder, id, holder], holds.value().truth()?)
    }),
);
