//! Turning an Actor away from a Role without running its script.
//!
//! Most conditions begin by saying who the Role is for, and most Actors are not that one.

use super::node::{CellNode, Op, Part};
use super::{Context, Node, Value};
use crate::ids::{ActorId, StageId};
use crate::state::{ActorField, Deed, State};
use crate::syntax::{BinaryOp, SearchKind};

/// What a condition's first clause demands of `me`. Whoever it turns away would find that clause false.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Gate {
    #[default]
    Open,
    Actor(ActorId),
    Subject,
    InSocket(usize),
    HasTarget,
    HasPlans,
}

impl Gate {
    pub(super) fn of(condition: &Node) -> Self {
        let is = |node: &Node, word: Context| matches!(node.op, Op::Local(slot) if slot == word as usize);
        match &condition.clauses()[0].op {
            Op::Binary(BinaryOp::Equal, sides) => {
                let Some(me) = sides.iter().position(|side| is(side, Context::Me)) else {
                    return Self::Open;
                };
                match &sides[1 - me].op {
                    &Op::Constant(Value::Actor(actor)) => Self::Actor(actor),
                    Op::Part(event, Part::Subject) if is(event, Context::This) => Self::Subject,
                    &Op::Part(ref event, Part::Word(socket)) if is(event, Context::This) => {
                        Self::InSocket(socket)
                    }
                    _ => Self::Open,
                }
            }
            Op::Binary(BinaryOp::NotEqual, sides)
                if let Op::Read(cell) = &sides[0].op
                    && let CellNode::Actor(actor, ActorField::Target) = &**cell
                    && is(actor, Context::Me)
                    && sides[1].constant() == Some(StageId::NOWHERE.into()) =>
            {
                Self::HasTarget
            }
            Op::Search(search)
                if search.kind == SearchKind::Any
                    && matches!(&search.list.op, Op::Plans(actor) if is(actor, Context::Me)) =>
            {
                Self::HasPlans
            }
            _ => Self::Open,
        }
    }

    #[inline(always)]
    pub fn admits(self, me: ActorId, this: Option<&Deed>, state: &State) -> bool {
        match self {
            Self::Open => true,
            Self::Actor(actor) => me == actor,
            Self::Subject => this.is_some_and(|deed| deed.subject == me),
            Self::InSocket(socket) => this.is_some_and(|deed| deed.word(socket).actor() == Ok(me)),
            Self::HasTarget => state.facts.actors[me].target != StageId::NOWHERE,
            Self::HasPlans => !state.plans[me].is_empty(),
        }
    }
}
