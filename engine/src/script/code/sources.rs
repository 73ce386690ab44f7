//! Where a search's items come from. Where its test demands a certain Verb, Subject or word, only
//! the Events that have it are tried.

use super::listing::Label;
use super::lower::{Lowerer, Operand};
use super::savings::{Meaning, Needs};
use super::{Packed, Register, Work, applying, working};
use crate::ids::{EventId, VerbId};
use crate::perception::Grasp;
use crate::script::builtins::LIST_COST;
use crate::script::node::{Op, Part, SearchNode};
use crate::script::{Machine, Node, PlanRef, Value};
use crate::state::Key;
use crate::syntax::{BinaryOp, SearchKind};

/// The positions that a search has still to visit, and what they are positions in.
pub(super) type Cursor = [Register; 2];

/// A part of the item, which a clause compares with a word that is plainly the same for every item.
pub(super) type Demand<'n> = (&'n Part, &'n Node);

/// The demands of a search whose item is the local in a slot.
pub(super) fn demands(search: &SearchNode, item: usize) -> Vec<Demand<'_>> {
    search.filter.iter().flat_map(Node::clauses).filter_map(|it| demand(it, item)).collect()
}

fn demand(clause: &Node, item: usize) -> Option<Demand<'_>> {
    fn is_fixed(node: &Node, item: usize) -> bool {
        match &node.op {
            Op::Constant(_) => true,
            Op::Local(slot) => *slot != item,
            Op::Part(event, _) => is_fixed(event, item),
            _ => false,
        }
    }
    let Op::Binary(BinaryOp::Equal, sides) = &clause.op else { return None };
    let [left, right] = &**sides;
    [(left, right), (right, left)].into_iter().find_map(|(asked, word)| match &asked.op {
        Op::Part(event, part)
            if matches!(event.op, Op::Local(slot) if slot == item) && is_fixed(word, item) =>
        {
            Some((part, word))
        }
        _ => None,
    })
}

impl Part {
    fn key(&self) -> Key {
        match self {
            Self::Verb | Self::Subject => Key::Head,
            Self::Word(_) | Self::Named(_) => Key::Socket,
        }
    }
}

/// Each of these sets up a cursor, and gives the work of fetching the next item.
impl Lowerer<'_> {
    pub(super) fn begin_history(
        &mut self,
        search: &SearchNode,
        cursor @ [positions, source]: Cursor,
        demands: &[Demand<'_>],
        done: Label,
    ) -> Work {
        self.needs |= Needs::STORY;
        // If a demanded word fails, so would every test.
        let mut word = |node| self.rescued_by(done, |lowerer| lowerer.register_of(node));
        let keys: Vec<_> = demands.iter().take(3).map(|it| (it.0.key(), word(it.1))).collect();
        let backwards = goes_backwards(search);
        let begin = working([], move |machine, []| {
            let (history, registers) = (&machine.state.history, &mut machine.scratch.registers);
            let (mut first_link, mut count) = (Packed::UNKNOWN, history.len() as u32);
            for &(key, word) in &keys {
                if let Some(chain) = history.files().having(key, registers[word].value())
                    && chain.length <= count
                {
                    first_link = Packed::count(if backwards { chain.latest } else { chain.oldest });
                    count = chain.length;
                }
            }
            registers[source] = first_link;
            Ok(Packed::span(0..count as usize))
        });
        self.write(positions, begin);
        fetching(search, cursor, move |machine, link, position| {
            if link == Packed::UNKNOWN {
                return EventId::new(position).into();
            }
            let link = machine.state.history.files().link(link.position() as u32);
            machine.scratch.registers[source] =
                Packed::count(if backwards { link.older } else { link.later });
            link.event.into()
        })
    }

    pub(super) fn begin_plans(
        &mut self,
        search: &SearchNode,
        cursor @ [positions, source]: Cursor,
        actor: &Node,
    ) -> Work {
        self.needs |= Needs::STORY;
        let begin = working([self.register_of(actor)], move |machine, [actor]| {
            let actor = actor.actor()?;
            machine.scratch.registers[source] = Value::Plan(PlanRef::new(actor, 0)).into();
            Ok(Packed::span(0..machine.state.plans[actor].len()))
        });
        self.write(positions, begin);
        fetching(search, cursor, |_, first, position| first.later(position))
    }

    pub(super) fn begin_list(
        &mut self,
        search: &SearchNode,
        cursor @ [positions, _]: Cursor,
        demands: &[Demand<'_>],
    ) -> Work {
        let list = match &search.list.op {
            Op::Causes(event) if !self.explains => {
                let of_verb = demands.iter().filter(|demand| matches!(demand.0, Part::Verb));
                let verb = of_verb.filter_map(|demand| demand.1.constant()?.verb().ok()).next();
                let part = self.begin_part();
                let causes = self.causes(event, verb);
                self.end_part(part, causes)
            }
            _ => self.value(&search.list),
        };
        match list {
            Operand::ConstantList(items) => {
                self.copy(positions, Operand::Constant(Packed::span(0..items.len())));
                fetching(search, cursor, move |_, _, position| items[position])
            }
            list => {
                let list = self.register(list);
                let begin =
                    working([list], |machine, [list]| machine.items(list).map(Packed::span));
                self.write(positions, begin);
                fetching(search, cursor, |machine, _, position| machine.scratch.items[position])
            }
        }
    }

    /// A list of an Event's causes, nearest first: all of them, or those of one Verb.
    pub(super) fn causes(&mut self, event: &Node, verb: Option<VerbId>) -> Operand {
        self.needs |= Needs::STORY;
        self.cost += LIST_COST;
        self.computing(Meaning::Causes(verb), [event], &|arguments| {
            applying(arguments, move |machine, [event]| {
                let (history, nearest) = (&machine.state.history, machine.deed(event)?.cause);
                let may_have_any = verb.is_none_or(|verb| history.of_verb(verb).next().is_some());
                let nearest =
                    nearest.filter(|_| may_have_any && machine.grasp(event) > Grasp::Vague);
                let causes = std::iter::successors(nearest, |&id| history[id].deed.cause);
                machine.new_list(
                    causes.filter(|&id| verb.is_none_or(|it| history[id].deed.verb == it)),
                )
            })
        })
    }

    /// Has the index count the Events of one Verb or one Subject, if that is what a search asks.
    pub(super) fn count_by_index(&mut self, search: &SearchNode, total: Register) -> bool {
        let only_demand = search.filter.as_ref().and_then(|it| demand(it, self.locals.len()));
        // With senses, what a script can read of an Event is not all that the index holds.
        let (Op::Events, Some((Part::Verb | Part::Subject, word)), None) =
            (&search.list.op, only_demand, &self.program.start.layout)
        else {
            return false;
        };
        let [done] = self.labels();
        let word = self.rescued_by(done, |lowerer| lowerer.register_of(word));
        let count = working([word], |machine, [word]| {
            let chain = machine.state.history.files().having(Key::Head, word.value());
            Ok((chain.unwrap_or_default().length as f32).into())
        });
        self.needs |= Needs::STORY;
        self.write(total, count);
        self.place(done);
        true
    }
}

/// What a story asks about is mostly recent, so `any` starts from the end too.
fn goes_backwards(search: &SearchNode) -> bool {
    matches!(search.kind, SearchKind::Latest | SearchKind::Any)
}

/// The work of giving the item at the cursor's next position, or [`Packed::UNKNOWN`] after the last.
fn fetching(
    search: &SearchNode,
    cursor: Cursor,
    item: impl Fn(&mut Machine<'_>, Packed, usize) -> Packed + Send + Sync + 'static,
) -> Work {
    fn going<const BACKWARDS: bool>(
        cursor: Cursor,
        item: impl Fn(&mut Machine<'_>, Packed, usize) -> Packed + Send + Sync + 'static,
    ) -> Work {
        working(cursor, move |machine, [positions, source]| {
            let mut positions = positions.positions();
            let next = if BACKWARDS { positions.next_back() } else { positions.next() };
            let Some(position) = next else { return Ok(Packed::UNKNOWN) };
            machine.spend(1)?;
            machine.scratch.registers[cursor[0]] = Packed::span(positions);
            Ok(item(machine, source, position))
        })
    }
    if goes_backwards(search) { going::<true>(cursor, item) } else { going::<false>(cursor, item) }
}
