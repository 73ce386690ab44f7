//! Built-ins for arithmetic, luck, and values that may be missing.

use super::Body::{self, Compute};
use super::{Arguments, Builtin, CONDITION, NUMBER, Parameters, Shape};
use crate::bounded::{self, LIMIT};
use crate::script::machine::finite;
use crate::script::{Failure, Outcome, Value};

const ONE: Parameters = &[("x", NUMBER)];
const TWO: Parameters = &[("a", NUMBER), ("b", NUMBER)];

fn one(arguments: &Arguments, compute: fn(f32) -> f32) -> Outcome {
    Ok(compute(arguments[0].number()?).into())
}

fn two(arguments: &Arguments, compute: fn(f32, f32) -> f32) -> Outcome {
    finite(compute(arguments[0].number()?, arguments[1].number()?))
}

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        optional: 2,
        phrase: "[the bounded sum of] {0} and {1} and {2} and {3}",
        ..Builtin::function(
            "plus",
            &[("a", NUMBER), ("b", NUMBER), ("c", NUMBER), ("d", NUMBER)],
            NUMBER,
            "Adds up to four numbers, staying between -1 and 1.",
            Compute(|_, args| {
                let mut sum =
                    bounded::unbounded(args[0].number()?) + bounded::unbounded(args[1].number()?);
                for more in args[2..].iter().filter_map(|more| more.number().ok()) {
                    sum += bounded::unbounded(more);
                }
                Ok(bounded::bounded(sum).into())
            }),
        )
    },
    Builtin::function(
        "minus",
        TWO,
        NUMBER,
        "Subtracts, staying between -1 and 1.",
        Compute(|_, args| two(args, bounded::minus)),
    ).reads("[the bounded difference of] {0} less {1}"),
    Builtin::function(
        "times",
        TWO,
        NUMBER,
        "Multiplies, staying between -1 and 1. Times 0.5 changes nothing.",
        Compute(|_, args| two(args, bounded::times)),
    ).reads("[the bounded product of] {0} and {1}"),
    Builtin::function(
        "blend",
        &[("from", NUMBER), ("to", NUMBER), ("weight", NUMBER)],
        NUMBER,
        "A mix of two numbers: all of the first at a weight of -1, half of each at 0, all of the second at 1.",
        Compute(|_, args| {
            finite(bounded::blend(args[0].number()?, args[1].number()?, args[2].number()?))
        }),
    ).reads("[a blend of] {0} and {1} weighted {2}"),
    Builtin::function(
        "bounded",
        ONE,
        NUMBER,
        "Squeezes any number to between -1 and 1: 1 becomes 0.5, and 3 becomes 0.75.",
        Compute(|_, args| one(args, bounded::bounded)),
    ).reads("[the bounded form of] {0}"),
    Builtin::function(
        "unbounded",
        ONE,
        NUMBER,
        "Undoes `bounded`.",
        Compute(|_, args| one(args, bounded::unbounded)),
    ).reads("[the unbounded form of] {0}"),
    Builtin::function(
        "abs",
        ONE,
        NUMBER,
        "A number without its sign.",
        Compute(|_, args| one(args, f32::abs)),
    ).reads("[the size of] {0}"),
    Builtin::function(
        "whole",
        ONE,
        NUMBER,
        "A number without what follows its point.",
        Compute(|_, args| one(args, f32::trunc)),
    ).reads("[the whole part of] {0}"),
    Builtin::function(
        "min",
        TWO,
        NUMBER,
        "The smaller of two numbers.",
        Compute(|_, args| two(args, f32::min)),
    ).reads("[the smaller of] {0} and {1}"),
    Builtin::function(
        "max",
        TWO,
        NUMBER,
        "The greater of two numbers.",
        Compute(|_, args| two(args, f32::max)),
    ).reads("[the greater of] {0} and {1}"),
    Builtin::function(
        "power",
        TWO,
        NUMBER,
        "The first number to the power of the second.",
        Compute(|_, args| {
            two(args, |base, exponent| libm::pow(base.into(), exponent.into()) as f32)
        }),
    ).reads("{0} [to the power of] {1}"),
    Builtin::word(
        "random",
        NUMBER,
        "A new number between -1 and 1 each time.",
        Compute(|machine, _| Ok((2.0 * machine.dice.draw() - 1.0).clamp(-LIMIT, LIMIT).into())),
    ).reads("[a random number]"),
    Builtin::function(
        "chance",
        &[("share", NUMBER)],
        CONDITION,
        "True by luck: `chance(0.25)` is true one time in four.",
        Compute(|machine, args| Ok((machine.dice.draw() < args[0].number()?).into())),
    ).reads("[by a chance of] {0}"),
    Builtin::function(
        "nth",
        &[("list", Shape::ListOfSame), ("position", NUMBER)],
        Shape::Same,
        "The item at a position in a list, counting from 1, or none.",
        Compute(|machine, args| {
            let (list, index) =
                (machine.list(args[0])?, (args[1].number()? as usize).checked_sub(1));
            Ok(index.and_then(|index| list.get(index)).copied().unwrap_or(Value::None))
        }),
    ).reads("[the item] of {0} at position {1}"),
    Builtin::function(
        "otherwise",
        &[("value", Shape::Same), ("fallback", Shape::Same)],
        Shape::Same,
        "The value, or the fallback if the value fails or is none.",
        Body::Otherwise,
    ).reads("{0} [or failing that] {1}"),
    Builtin::function(
        "fail",
        &[],
        Shape::Same,
        "Makes the script fail. It can stand for any type.",
        Compute(|_, _| Err(Failure::OnPurpose)),
    ).reads("[a failure]"),
];
