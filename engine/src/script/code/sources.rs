//! Where a search's items come from. Where its test demands a certain Verb, Subject or word, only
//! the Events that have it are tried.

use super::listing::Label;
use super::lower::{Lowerer, Operand};
use super::savings::{Meaning, Needs};
use super::{Packed, Register, Work, working};
use crate::ids::EventId;
use crate::script::node::{Op, Part, SearchNode};
use crate::script::{Machine, Node, PlanRef, Value};
use crate::state::{Key, Shelf};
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
        let begin = working([], move |machine, []| {
            let (history, registers) = (&machine.state.history, &mut machine.scratch.registers);
            let (mut shortest, mut count) = (Packed::UNKNOWN, history.len());
            for &(key, word) in &keys {
                if let Some(shelf) = registers[word].as_word().and_then(|it| Shelf::of(key, it))
                    && history.on(shelf).len() <= count
                {
                    shortest = Packed::span(shelf.kind..shelf.position);
                    count = history.on(shelf).len();
                }
            }
            registers[source] = shortest;
            Ok(Packed::span(0..count))
        });
        self.write(positions, begin);
        fetching(search, cursor, |machine, source, position| {
            let shelf = Shelf { kind: source.positions().start, position: source.positions().end };
            match source {
                Packed::UNKNOWN => EventId::new(position).into(),
                _ => machine.state.history.on(shelf)[position].into(),
            }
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
        let part = self.begin_part();
        let mut list = self.value(&search.list);
        let verb = demands.iter().find_map(|demand| match demand {
            (Part::Verb, verb) => verb.constant().filter(|it| it.verb().is_ok() && !self.explains),
            _ => None,
        });
        if let Some(verb) = verb {
            self.needs |= Needs::STORY;
            let arguments = self.registers([list, Operand::Constant(verb.into())]);
            list = self.once(Meaning::OfVerb, arguments, &|[list, verb, ..]| {
                working([list, verb], |machine, [list, verb]| {
                    let verb = verb.verb()?;
                    machine
                        .keeping(list, |it, event| it.deed(event).is_ok_and(|it| it.verb == verb))
                })
            });
        }
        match self.end_part(part, list) {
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
            let shelf = word.as_word().and_then(|word| Shelf::of(Key::Head, word));
            Ok((shelf.map_or(0, |shelf| machine.state.history.on(shelf).len()) as f32).into())
        });
        self.needs |= Needs::STORY;
        self.write(total, count);
        self.place(done);
        true
    }
}

/// The work of giving the item at the cursor's next position, or [`Packed::UNKNOWN`] after the last.
fn fetching(
    search: &SearchNode,
    cursor: Cursor,
    item: impl Fn(&Machine<'_>, Packed, usize) -> Packed + Send + Sync + 'static,
) -> Work {
    // What a story asks about is mostly recent, so `any` starts from the end too.
    let backwards = matches!(search.kind, SearchKind::Latest | SearchKind::Any);
    working(cursor, move |machine, [positions, source]| {
        let mut positions = positions.positions();
        let next = if backwards { positions.next_back() } else { positions.next() };
        let Some(position) = next else { return Ok(Packed::UNKNOWN) };
        machine.spend(1)?;
        machine.scratch.registers[cursor[0]] = Packed::span(positions);
        Ok(item(machine, source, position))
    })
}
