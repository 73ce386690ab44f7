//! A compiled script: a tree in which nothing is left to look up by name.

use std::sync::Arc;

use super::Value;
use super::builtins::{Compute, Locate};
use crate::ids::{FunctionId, ScriptId, TraitId, VariableId};
use crate::state::Adjustment;
use crate::syntax::{BinaryOp, SearchKind, Span};
use crate::world::WordKind;

#[derive(Debug)]
pub(crate) struct Script {
    pub id: ScriptId,
    pub root: Node,
    /// Whether its answer can depend on the words already in `plan`.
    pub reads_plan: bool,
}

#[derive(Debug)]
pub(crate) struct Node {
    pub op: Op,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum Op {
    Constant(Value),
    Text(Box<str>),
    /// A part with a listed problem.
    Broken,
    /// A context word, a parameter or a search's item.
    Local(usize),
    /// A socket of an Event whose Verb is known.
    Word(Box<Node>, usize),
    /// A socket of any Event: its position in each Verb that has it.
    NamedWord(Box<Node>, Arc<[Option<u8>]>),
    Trait(Box<Node>, TraitId),
    TextTrait(Box<Node>, TraitId),
    Read(Box<CellNode>),
    Adjust(Adjustment, Box<CellNode>, Box<Node>),
    Not(Box<Node>),
    Negate(Box<Node>),
    And(Box<[Node; 2]>),
    Or(Box<[Node; 2]>),
    /// Compares or computes numbers, or compares words.
    Binary(BinaryOp, Box<[Node; 2]>),
    SameText(Box<[Node; 2]>),
    JoinTexts(Box<[Node; 2]>),
    JoinLists(Box<[Node; 2]>),
    If(Box<[Node; 3]>),
    List(Box<[Node]>),
    Effects(Box<[Node]>),
    /// The whole history, which a search walks without copying.
    Events,
    Search(Box<SearchNode>),
    Builtin(Compute, Box<[Node]>),
    Call(FunctionId, Box<[Node]>),
    Otherwise(Box<[Node; 2]>),
    WouldBe(Box<Node>),
    /// Whether effects are possible.
    Can(Box<Node>),
}

/// Something that can be both read and changed.
#[derive(Debug)]
pub(crate) enum CellNode {
    Trait { bearer: Node, quality: Node },
    View { viewer: Node, bearer: Node, quality: Node },
    Confidence { viewer: Node, bearer: Node, quality: Node },
    Variable(VariableId),
    Builtin(Locate, Box<[Node]>),
}

#[derive(Debug)]
pub(crate) struct SearchNode {
    pub kind: SearchKind,
    pub item_kind: WordKind,
    pub list: Node,
    pub filter: Option<Node>,
    pub value: Option<Node>,
}

impl Node {
    /// Stands in for a script that cannot run.
    pub fn broken() -> Self {
        Self { op: Op::Broken, span: Span::default() }
    }
}
