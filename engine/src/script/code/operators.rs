//! Code for comparisons, arithmetic, `and` and `or`.

use super::lower::{Lowerer, failing};
use super::{Code, Packed};
use crate::script::machine::finite;
use crate::script::node::Op;
use crate::script::{Failure, Node, Outcome};
use crate::syntax::BinaryOp;

impl Lowerer<'_> {
    /// A chain of `and` goes on for as long as its parts are true, and one of `or` while they are false.
    pub(super) fn connective<const GOES_ON: bool>(&mut self, sides: &[Node; 2]) -> Code {
        let (mut first, mut later) = (&sides[0], vec![&sides[1]]);
        // An explanation shows the value of each link.
        while let (Op::And(inner), true, false) | (Op::Or(inner), false, false) =
            (&first.op, GOES_ON, self.probes)
        {
            first = &inner[0];
            later.push(&inner[1]);
        }
        let tests = self.codes([first].into_iter().chain(later[1..].iter().rev().copied()));
        let last = self.code(later[0]);
        Code::new(move |machine| {
            for test in &tests {
                match test.run(machine)? {
                    answer if answer == Packed::new(GOES_ON.into()) => {}
                    Packed::NONE => return machine.answer(Err(Failure::NoValue)),
                    answer => return Some(answer),
                }
            }
            last.run(machine)
        })
    }

    pub(super) fn binary(&mut self, op: BinaryOp, sides: &[Node; 2]) -> Code {
        if let (BinaryOp::In, Op::List(items)) = (op, &sides[1].op)
            && let Some(items) = items
                .iter()
                .map(Node::constant)
                .map(|it| it.map(Packed::new))
                .collect::<Option<Vec<_>>>()
            && !self.explains
        {
            let word = self.code(&sides[0]);
            return Code::new(move |machine| {
                Some(Packed::new(items.contains(&word.run(machine)?).into()))
            });
        }
        let sides = sides.each_ref().map(|side| self.code(side));
        match op {
            BinaryOp::Equal => equality::<true>(sides),
            BinaryOp::NotEqual => equality::<false>(sides),
            BinaryOp::Less => on_numbers(sides, |a, b| Ok((a < b).into())),
            BinaryOp::LessOrEqual => on_numbers(sides, |a, b| Ok((a <= b).into())),
            BinaryOp::Greater => on_numbers(sides, |a, b| Ok((a > b).into())),
            BinaryOp::GreaterOrEqual => on_numbers(sides, |a, b| Ok((a >= b).into())),
            BinaryOp::Add => on_numbers(sides, |a, b| finite(a + b)),
            BinaryOp::Subtract => on_numbers(sides, |a, b| finite(a - b)),
            BinaryOp::Multiply => on_numbers(sides, |a, b| finite(a * b)),
            BinaryOp::Divide => on_numbers(sides, |a, b| {
                if b == 0.0 { Err(Failure::DivisionByZero) } else { finite(a / b) }
            }),
            BinaryOp::In => Code::applying(sides.into(), |machine, [word, list]| {
                Ok(machine.list(list)?.contains(&word.value()).into())
            }),
            // The checker gives these ops of their own, which skip the right side where they can.
            BinaryOp::And | BinaryOp::Or => failing(Failure::Broken),
        }
    }
}

/// Most comparisons are with a constant or a register, and get code that need not ask which.
fn equality<const WANTED: bool>(sides: [Code; 2]) -> Code {
    let answer = |left: Packed, right| Some(Packed::new(((left == right) == WANTED).into()));
    match sides {
        [Code::Closure(code), Code::Constant(value)]
        | [Code::Constant(value), Code::Closure(code)] => {
            Code::new(move |machine| answer(code(machine)?, value))
        }
        [Code::Register(register), Code::Constant(value)] => {
            Code::new(move |machine| answer(machine.register(register)?, value))
        }
        [Code::Closure(code), Code::Register(register)]
        | [Code::Register(register), Code::Closure(code)] => {
            Code::new(move |machine| answer(code(machine)?, machine.register(register)?))
        }
        [left, right] => Code::new(move |machine| answer(left.run(machine)?, right.run(machine)?)),
    }
}

fn on_numbers(
    sides: [Code; 2],
    body: impl Fn(f32, f32) -> Outcome + Send + Sync + 'static,
) -> Code {
    if let [Code::Constant(left), Code::Constant(right)] = &sides
        && let Ok(value) =
            left.value().number().and_then(|left| body(left, right.value().number()?))
    {
        return Code::Constant(Packed::new(value));
    }
    Code::applying(sides.into(), move |_, [left, right]| body(left.number()?, right.number()?))
}
