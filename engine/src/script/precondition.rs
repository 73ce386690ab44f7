//! Rejecting an Actor for a Role without running its script.
//!
//! Most conditions begin by saying who the Role is for, which rules out most Actors.

use super::node::{CellNode, EventField, Op};
use super::{Context, Node};
use crate::ids::{ActorId, StageId};
use crate::state::{ActorField, Sentence, State};
use crate::syntax::{BinaryOp, SearchKind};
use crate::value::Value;

/// What a condition requires of `me`. The condition is false for anyone who fails it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Precondition {
    requirement: Requirement,
    /// Whether passing also proves the condition true, for an Actor who perceived the whole Event.
    pub is_sufficient: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Requirement {
    Nothing,
    Actor(ActorId),
    Subject,
    InSocket(usize),
    Protagonist,
    HasTarget,
    HasPlans,
}

/// The precondition of a blank condition.
impl Default for Precondition {
    fn default() -> Self {
        Self { requirement: Requirement::Nothing, is_sufficient: true }
    }
}

impl Precondition {
    pub(super) fn of(condition: &Node) -> Self {
        let clauses = condition.clauses();
        // Skipping any other kind of clause could skip a failure or a draw.
        let plain = clauses.iter().take_while(|clause| is_plain_comparison(clause)).count();
        let requirement = clauses.iter().take(plain + 1).find_map(|clause| requirement(clause));
        let is_sufficient =
            clauses.len() == 1 && requirement.is_some_and(|it| it != Requirement::HasPlans);
        Self { requirement: requirement.unwrap_or(Requirement::Nothing), is_sufficient }
    }

    /// The only Actor who can ever pass, if it names one.
    pub fn named_actor(self) -> Option<ActorId> {
        if let Requirement::Actor(actor) = self.requirement { Some(actor) } else { None }
    }

    /// The only Actor who can pass in reply to a deed, if there is but one.
    #[inline]
    pub fn only_actor(self, this: &Sentence) -> Option<ActorId> {
        match self.requirement {
            Requirement::Actor(actor) => Some(actor),
            Requirement::Subject => Some(this.subject),
            Requirement::InSocket(socket) => Some(this.word(socket).actor().unwrap_or_default()),
            _ => None,
        }
    }

    #[inline]
    pub fn admits(self, me: ActorId, this: Option<&Sentence>, state: &State) -> bool {
        match self.requirement {
            Requirement::Nothing => true,
            Requirement::Actor(actor) => me == actor,
            Requirement::Subject => this.is_some_and(|sentence| sentence.subject == me),
            Requirement::InSocket(at) => {
                this.is_some_and(|sentence| sentence.word(at).actor() == Ok(me))
            }
            Requirement::Protagonist => state.facts.protagonist == Some(me),
            Requirement::HasTarget => state.facts.actors[me].target != StageId::NOWHERE,
            Requirement::HasPlans => !state.plans[me].is_empty(),
        }
    }
}

fn is_plain_comparison(clause: &Node) -> bool {
    let is_plain = |side: &Node| match &side.op {
        Op::Constant(_) | Op::Local(_) => true,
        Op::EventField(event, _) => event.is(Context::This),
        _ => false,
    };
    matches!(&clause.op, Op::Binary(BinaryOp::Equal | BinaryOp::NotEqual, sides) if sides.iter().all(is_plain))
}

fn requirement(clause: &Node) -> Option<Requirement> {
    match &clause.op {
        Op::Binary(BinaryOp::Equal, sides) => {
            let me = sides.iter().position(|side| side.is(Context::Me))?;
            match &sides[1 - me].op {
                &Op::Constant(Value::Actor(actor)) => Some(Requirement::Actor(actor)),
                Op::Builtin(builtin, ..) if builtin.name == "protagonist" => {
                    Some(Requirement::Protagonist)
                }
                Op::EventField(event, EventField::Subject) if event.is(Context::This) => {
                    Some(Requirement::Subject)
                }
                &Op::EventField(ref event, EventField::Word(socket)) if event.is(Context::This) => {
                    Some(Requirement::InSocket(socket))
                }
                _ => None,
            }
        }
        Op::Binary(BinaryOp::NotEqual, sides)
            if let Op::Read(cell) = &sides[0].op
                && let CellNode::Actor(actor, ActorField::Target) = &**cell
                && actor.is(Context::Me)
                && sides[1].constant() == Some(StageId::NOWHERE.into()) =>
        {
            Some(Requirement::HasTarget)
        }
        Op::Search(search)
            if search.kind == SearchKind::Any
                && matches!(&search.list.op, Op::Plans(actor) if actor.is(Context::Me)) =>
        {
            Some(Requirement::HasPlans)
        }
        _ => None,
    }
}
