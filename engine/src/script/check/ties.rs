//! Checking the reading and changing of Ties and statuses.

use super::{Checker, Typed};
use crate::ids::TraitId;
use crate::script::builtins::ties::{
    READ_MANY, READ_ONE, READ_STATUS, SET_ONE, SET_STATUS, TIE, UNTIE, UNTIE_ALL,
};
use crate::script::node::Op;
use crate::script::{Builtin, Node, Shape};
use crate::syntax::Expr;
use crate::world::Type;

impl Node {
    fn applies(&self, operator: &Builtin) -> bool {
        matches!(self.op, Op::Builtin(builtin, ..) if std::ptr::eq(builtin, operator))
    }

    /// Whether it reads a Tie or a status.
    pub(super) fn is_tie_or_status(&self) -> bool {
        [&READ_ONE, &READ_MANY, &READ_STATUS].into_iter().any(|it| self.applies(it))
    }
}

impl<'c> Checker<'c> {
    pub(super) fn read_tie(&mut self, holder: Node, trait_id: TraitId) -> Typed {
        let gives = self.world.traits[trait_id].gives();
        let reader = match gives {
            Type::Condition => &READ_STATUS,
            Type::List(_) => &READ_MANY,
            _ => &READ_ONE,
        };
        (self.operator(reader, [holder, Node::implied(Op::Constant(trait_id.into()))]), Some(gives))
    }

    /// `tie` or `untie`, with the right number of arguments.
    pub(super) fn tying(&mut self, holds: bool, arguments: &'c [Expr]) -> Typed {
        let (tie, found) = self.infer(&arguments[0], None);
        let is_tie = tie.applies(&READ_ONE) || tie.applies(&READ_MANY);
        let wanted = match found.filter(|_| is_tie) {
            Some(Type::List(kind)) => Shape::Is(kind.into()),
            held => held.map_or(Shape::Bearer, Shape::Is),
        };
        let to = arguments.get(1).map(|to| self.expect_shape(to, wanted).0);
        let operator = match (holds, &to) {
            (true, _) => &TIE,
            (false, Some(_)) => &UNTIE,
            (false, None) => &UNTIE_ALL,
        };
        let op = match tie.op {
            _ if is_tie => self.change_tie(operator, tie, to),
            Op::Broken => Op::Broken,
            _ => {
                let hint = match tie.applies(&READ_STATUS) {
                    true => "Change a status with `set`, as in `set(me.drunk, true)`.",
                    false => "Name someone's Tie, as in `tie(me.spouse, Tom)`.",
                };
                self.mistake(tie.span, "this is not a Tie", hint).0
            }
        };
        (op, Some(Type::Effect))
    }

    /// `set`, of a Tie or a status.
    pub(super) fn set_tie(&mut self, tie: Node, value: Node) -> Op {
        if tie.applies(&READ_MANY) {
            let hint = "Add to it with `tie`, and take from it with `untie`.";
            return self.mistake(tie.span, "a Tie that holds many cannot be set", hint).0;
        }
        let operator = if tie.applies(&READ_STATUS) { &SET_STATUS } else { &SET_ONE };
        self.change_tie(operator, tie, Some(value))
    }

    fn change_tie(&mut self, operator: &'static Builtin, tie: Node, value: Option<Node>) -> Op {
        let Op::Builtin(.., operands) = tie.op else { return Op::Broken };
        self.operator(operator, operands.into_iter().chain(value).collect::<Vec<_>>())
    }
}
