//! What a script reads, worked out from its tree.

use super::node::{EventField, Op};
use super::{Builtin, Context, FunctionBody, Node, Shape};
use crate::world::Type;

/// A set of a Verb's sockets. Those from the 64th on share one bit, so it may hold too many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SocketSet(u64);

impl SocketSet {
    pub const ALL: Self = Self(u64::MAX);

    pub fn of(socket: usize) -> Self {
        Self(1 << socket.min(63))
    }

    pub fn contains(self, socket: usize) -> bool {
        self.0 & Self::of(socket).0 != 0
    }

    /// Whether it holds any socket before this one.
    pub fn has_any_before(self, socket: usize) -> bool {
        self.0 & (Self::of(socket).0 - 1) != 0 || (socket > 63 && self.contains(socket))
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Node {
    /// The sockets of `plan` on whose words the value can depend.
    pub(super) fn plan_sockets(&self) -> SocketSet {
        match &self.op {
            Op::EventField(event, part) if event.is(Context::Plan) => match part {
                EventField::Word(socket) => SocketSet::of(*socket),
                EventField::Subject | EventField::Verb | EventField::Cause => SocketSet::default(),
                EventField::Named(_) => SocketSet::ALL,
            },
            Op::WouldBe(_) => SocketSet::ALL,
            _ if self.is(Context::Plan) => SocketSet::ALL,
            _ => {
                let each = self.children().into_iter().map(Self::plan_sockets);
                each.fold(SocketSet(0), SocketSet::union)
            }
        }
    }

    pub(super) fn has_would_be(&self) -> bool {
        matches!(self.op, Op::WouldBe(_)) || self.children().into_iter().any(Self::has_would_be)
    }

    /// Whether it may ask what has happened, who knows of it, or how the story has ended.
    pub(super) fn reads_history(&self, functions: &[FunctionBody]) -> bool {
        let asks = match &self.op {
            Op::Events => true,
            Op::Builtin(builtin, ..) if builtin.returns != Shape::Is(Type::Effect) => {
                let is_key = |it: Shape| matches!(it, Shape::Is(Type::Event | Type::Verb));
                builtin.name == "ending"
                    || builtin.is_about_belief()
                    || builtin.parameters.iter().any(|it| is_key(it.1))
            }
            Op::Call(id, _) => {
                let function = &functions[id.index()];
                *function.reads_history.get_or_init(|| function.root.reads_history(functions))
            }
            _ => false,
        };
        asks || self.children().into_iter().any(|child| child.reads_history(functions))
    }

    /// The first built-in that passes a test, here or in a function that it calls.
    pub(crate) fn find_builtin(
        &self,
        functions: &[FunctionBody],
        test: impl Fn(&Builtin) -> bool,
    ) -> Option<&'static Builtin> {
        let (mut nodes, mut is_seen) = (vec![self], vec![false; functions.len()]);
        while let Some(node) = nodes.pop() {
            match node.op {
                Op::Builtin(builtin, ..) if test(builtin) => return Some(builtin),
                Op::Call(id, _) if !std::mem::replace(&mut is_seen[id], true) => {
                    nodes.push(&functions[id.index()].root);
                }
                _ => {}
            }
            nodes.extend(node.children());
        }
        None
    }

    /// Whether it uses `this` as a whole, rather than only its Subject, Verb and words.
    pub(super) fn passes_this_on(&self) -> bool {
        match &self.op {
            Op::EventField(event, _) if event.is(Context::This) => false,
            _ => self.is(Context::This) || self.children().into_iter().any(Self::passes_this_on),
        }
    }

    pub(super) fn is(&self, word: Context) -> bool {
        matches!(self.op, Op::Local(slot) if slot == word as usize)
    }
}
