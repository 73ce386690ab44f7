//! Code for searches: `any`, `count`, `best` and their kin.

use super::lower::{Lowerer, Needs, failing};
use super::{Answer, Code, Packed};
use crate::bounded;
use crate::ids::EventId;
use crate::script::machine::finite;
use crate::script::node::{Op, Part, SearchNode};
use crate::script::{Failure, Machine, Node, Outcome, Value};
use crate::state::Key;
use crate::syntax::{BinaryOp, SearchKind};
use crate::world::WordKind;

/// What a search is reckoned to cost, in parts.
const SEARCH_COST: usize = 50;

/// A search, apart from where its items come from.
struct Loop {
    kind: SearchKind,
    item_kind: WordKind,
    /// The register that holds the item.
    item: usize,
    remembered: Vec<u8>,
    filter: Option<Code>,
    value: Option<Code>,
}

impl Lowerer<'_> {
    pub(super) fn search(&mut self, search: &SearchNode) -> Code {
        self.unprobed(|lowerer| {
            let source = match &search.list.op {
                Op::Events => None,
                Op::Plans(actor) => Some(lowerer.code(actor)),
                _ => Some(lowerer.code(&search.list)),
            };
            let Some((each, is_steady)) = lowerer.each(search) else {
                return failing(Failure::TooMuchWork);
            };
            match (source, &search.list.op) {
                (None, _) => lowerer.search_history(search, each, is_steady),
                (Some(actor), Op::Plans(_)) => Code::new(move |machine| {
                    let actor = actor.run(machine)?.actor();
                    let actor = machine.check(actor)?;
                    each.over(machine, machine.state.plan_words(actor), |_, plan| plan)
                }),
                (Some(list), _) => Code::new(move |machine| {
                    let list = list.run(machine)?;
                    let positions =
                        machine.check(machine.range(list.value_like(Value::List(0))))?;
                    each.over(machine, positions, |machine, position| {
                        machine.scratch.items[position]
                    })
                }),
            }
        })
    }

    /// The loop, and whether its test draws no luck.
    fn each(&mut self, search: &SearchNode) -> Option<(Loop, bool)> {
        let per_item = Needs::of_loop(self.loops.len());
        let item = self.bind_next(per_item)?;
        self.loops.push(Vec::new());
        let (filter, needs) = search.filter.as_ref().map(|filter| self.measured(filter)).unzip();
        let value = search.value.as_ref().map(|value| self.code(value));
        let remembered = self.loops.pop()?;
        self.locals.pop();
        self.free.start = item;
        self.needs.0 &= !per_item.0 | Needs::EVERY_TIME.0;
        self.cost += SEARCH_COST;
        let is_steady = needs.is_some_and(|needs| needs.0 & Needs::EVERY_TIME.0 == 0);
        let (kind, item_kind) = (search.kind, search.item_kind);
        Some((Loop { kind, item_kind, item: item.into(), remembered, filter, value }, is_steady))
    }

    /// Where the test demands a certain Verb, Subject or word, only the Events that have it are tried.
    fn search_history(&mut self, search: &SearchNode, each: Loop, is_steady: bool) -> Code {
        let item = self.locals.len();
        let clauses = search.filter.iter().filter(|_| is_steady).flat_map(Node::clauses);
        let demands: Vec<_> = clauses.map(|clause| demand(clause, item)).collect();
        // With senses, what a script can read of an Event is not all that the index holds.
        let is_exact = matches!(demands[..], [Some((Part::Verb | Part::Subject, _))])
            && self.program.start.layout.is_none();
        let counts_by_index = is_exact && search.kind == SearchKind::Count;
        let keys = demands.into_iter().flatten().map(|(part, word)| (part.key(), self.code(word)));
        let keys: Vec<_> = keys.collect();
        Code::new(move |machine| {
            let history = &machine.state.history;
            let indexed = keys
                .iter()
                .filter_map(|(key, word)| history.having(*key, word.run(machine)?.value()));
            match indexed.min_by_key(|events| events.len()) {
                Some(events) if counts_by_index => Some(Packed::new((events.len() as f32).into())),
                Some(events) => each.over(machine, events.iter(), |_, &event| event.into()),
                None => each.over(machine, 0..history.len(), |_, index| EventId::new(index).into()),
            }
        })
    }
}

/// The part of the item that a clause compares with a word that is plainly the same for every item.
fn demand(clause: &Node, item: usize) -> Option<(&Part, &Node)> {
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

impl Loop {
    #[inline(always)]
    fn over<S>(
        &self,
        machine: &mut Machine<'_>,
        mut source: impl DoubleEndedIterator<Item = S>,
        word: impl Fn(&Machine<'_>, S) -> Value,
    ) -> Answer {
        for &register in &self.remembered {
            machine.scratch.registers[usize::from(register)] = None;
        }
        // What a story asks about is mostly recent, so `any` starts from the end too.
        let backwards = matches!(self.kind, SearchKind::Latest | SearchKind::Any);
        let mut tally =
            Tally { total: 0.0, best: None, first_pending: machine.scratch.pending.len() };
        while let Some(next) = if backwards { source.next_back() } else { source.next() } {
            let item = Packed::new(word(machine, next));
            machine.scratch.registers[self.item] = Some(item);
            let went_on = machine.spend(1);
            let is_match = went_on.is_ok()
                && self.filter.as_ref().is_none_or(|test| test.run(machine) == Some(Packed::TRUE));
            match self.kind {
                SearchKind::Any if is_match => return Some(Packed::TRUE),
                SearchKind::First | SearchKind::Latest if is_match => return Some(item),
                _ => {}
            }
            if let Err(failure) =
                if is_match { self.count_in(machine, item, &mut tally) } else { went_on }
            {
                machine.scratch.pending.truncate(tally.first_pending);
                return machine.answer(Err(failure));
            }
        }
        let outcome = match self.kind {
            SearchKind::Any => return Some(Packed::FALSE),
            SearchKind::First | SearchKind::Latest | SearchKind::Best => {
                return machine.check(tally.best.ok_or(Failure::NoSuch(self.item_kind)));
            }
            SearchKind::Count | SearchKind::Sum | SearchKind::Combine => finite(tally.total),
            SearchKind::All => machine.list_from_pending(tally.first_pending),
            SearchKind::Each => Ok(Value::None),
        };
        machine.answer(outcome)
    }

    /// Adds a match to what the search will give.
    #[inline(always)]
    fn count_in(&self, machine: &mut Machine<'_>, item: Packed, tally: &mut Tally) -> Outcome<()> {
        let value = self
            .value
            .as_ref()
            .map_or(Some(item), |value| value.run(machine))
            .ok_or(machine.failure);
        let number = || value?.number();
        match self.kind {
            SearchKind::Count => tally.total += 1.0,
            SearchKind::All => machine.scratch.pending.push(item.value()),
            SearchKind::Sum => tally.total += number()?,
            SearchKind::Combine => tally.total = bounded::plus(tally.total, number()?),
            SearchKind::Best => {
                if let Some(score) =
                    number().ok().filter(|&score| tally.best.is_none() || score > tally.total)
                {
                    (tally.total, tally.best) = (score, Some(item));
                }
            }
            SearchKind::Each | SearchKind::Any | SearchKind::First | SearchKind::Latest => {
                _ = value?
            }
        }
        Ok(())
    }
}

/// What a search has found so far.
struct Tally {
    /// The count, the sum, or the best score.
    total: f32,
    best: Option<Packed>,
    first_pending: usize,
}
