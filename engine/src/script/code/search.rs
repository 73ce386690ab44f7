//! Code for searches: `any`, `count`, `best` and their kin.

use super::listing::{Label, Line};
use super::lower::{Local, Lowerer, Operand};
use super::operators::operator;
use super::savings::Needs;
use super::sources::{Demand, demands};
use super::{Packed, Register, applying, working};
use crate::bounded;
use crate::script::node::{Op, SearchNode};
use crate::script::{Failure, Node};
use crate::syntax::{BinaryOp, SearchKind};

/// What a search is reckoned to cost, in steps.
const SEARCH_COST: usize = 50;

/// What a search does with an item that passes its test.
enum OnMatch<'a, 'p> {
    Leave(Label),
    /// Writes lines for it, given the label at which the next item is fetched.
    Count(&'a dyn Fn(&mut Lowerer<'p>, Label)),
}

impl<'p> Lowerer<'p> {
    pub(super) fn search(&mut self, node: &Node, search: &SearchNode) -> Operand {
        self.unprobed(|lowerer| match search.kind {
            SearchKind::Any => lowerer.truth_of(node),
            SearchKind::First | SearchKind::Latest => lowerer.first_match(search),
            SearchKind::Best => lowerer.best_match(search),
            SearchKind::Count | SearchKind::Sum | SearchKind::Combine => lowerer.total(search),
            SearchKind::All => {
                let (pile, item) = (lowerer.fresh(), lowerer.fresh());
                lowerer.begin_pile(pile);
                lowerer.walk(search, item, OnMatch::Count(&|it, _| it.add_to_pile(pile, item)));
                lowerer.list_from_pile(pile)
            }
            SearchKind::Each => {
                let item = lowerer.fresh();
                lowerer.walk(search, item, OnMatch::Count(&|it, _| _ = it.score(search, item)));
                Operand::NONE
            }
        })
    }

    pub(super) fn any(&mut self, search: &SearchNode, jumps_if: bool, target: Label) {
        let (item, [past]) = (self.fresh(), self.labels());
        self.walk(search, item, OnMatch::Leave(if jumps_if { target } else { past }));
        if !jumps_if {
            self.goto(target);
            self.place(past);
        }
    }

    fn first_match(&mut self, search: &SearchNode) -> Operand {
        let (item, [found]) = (self.fresh(), self.labels());
        self.walk(search, item, OnMatch::Leave(found));
        self.write_failure(Failure::NoSuch(search.item_kind));
        self.place(found);
        Operand::Register(item)
    }

    fn best_match(&mut self, search: &SearchNode) -> Operand {
        let [best, greatest, item] = std::array::from_fn(|_| self.fresh());
        let begin = working([], move |machine, []| {
            machine.scratch.registers[greatest] = f32::NEG_INFINITY.into();
            Ok(Packed::UNKNOWN)
        });
        self.write(best, begin);
        let keep_better = |lowerer: &mut Self, next| {
            let score = lowerer.rescued_by(next, |lowerer| lowerer.score(search, item));
            let work = working([score, greatest], move |machine, [score, most]| {
                let registers = &mut machine.scratch.registers;
                let is_better = score.number_or_nan() > most.number_or_nan();
                registers[greatest] = if is_better { score } else { most };
                Ok(registers[if is_better { item } else { best }])
            });
            lowerer.write(best, work);
        };
        self.walk(search, item, OnMatch::Count(&keep_better));
        let none = Failure::NoSuch(search.item_kind);
        self.step(working(
            [best],
            move |_, [best]| {
                if best == Packed::UNKNOWN { Err(none) } else { Ok(best) }
            },
        ))
    }

    fn total(&mut self, search: &SearchNode) -> Operand {
        let (total, item) = (self.fresh(), self.fresh());
        self.copy(total, Operand::Constant(0.0.into()));
        if search.kind == SearchKind::Count && self.count_by_index(search, total) {
            return Operand::Register(total);
        }
        let add = |lowerer: &mut Self, _| {
            let amount = match search.kind {
                SearchKind::Count => lowerer.register(Operand::Constant(1.0.into())),
                _ => lowerer.score(search, item),
            };
            let arguments = [total, amount, Register::NONE, Register::NONE];
            let work = match search.kind {
                SearchKind::Combine => applying(arguments, |_, [total, amount]| {
                    Ok(bounded::plus(total.number_or_nan(), amount.number()?).into())
                }),
                _ => operator(BinaryOp::Add, arguments),
            };
            lowerer.write(total, work);
        };
        self.walk(search, item, OnMatch::Count(&add));
        Operand::Register(total)
    }

    /// What follows a search's `of`, `by` or `do`.
    fn score(&mut self, search: &SearchNode, item: Register) -> Register {
        search.value.as_ref().map_or(item, |value| self.register_of(value))
    }

    /// Writes a loop that puts each item in a register and tests it. When they run out, the code
    /// goes on after it.
    fn walk(&mut self, search: &SearchNode, item: Register, on_match: OnMatch<'_, 'p>) {
        let [each, next, done] = self.labels();
        let (depth, first_line, steps_before) = (self.loops, self.lines.len(), self.steps_written);
        let cursor = [self.fresh(), self.fresh()];
        self.first_jumps[done.0] = Some(steps_before);

        // Where the items come from depends on the test, so the test is lowered first.
        let around = std::mem::replace(&mut self.needs, Needs::NOTHING);
        self.locals.push(Local::Operand(Operand::Register(item), Needs::of_loop(depth)));
        self.loops += 1;
        self.lines.push(Line::Label(each));
        self.rescued_by(next, |lowerer| match (&search.filter, &on_match) {
            (Some(filter), &OnMatch::Leave(found)) => lowerer.branch(filter, true, found),
            (None, &OnMatch::Leave(found)) => lowerer.goto(found),
            (Some(filter), OnMatch::Count(_)) => lowerer.branch(filter, false, next),
            (None, OnMatch::Count(_)) => {}
        });
        let is_steady = self.needs.is_steady();
        if let OnMatch::Count(count) = on_match {
            count(self, next);
        }
        self.loops -= 1;
        self.locals.pop();
        self.needs = self.needs.outside_loop(depth) | around;
        let memories = self.close_loop(depth, first_line);
        let body = self.lines.split_off(first_line);
        self.forget_since(steps_before);

        let demands: Vec<Demand<'_>> =
            if is_steady { demands(search, self.locals.len()) } else { Vec::new() };
        let fetch = match &search.list.op {
            Op::Events => self.begin_history(search, cursor, &demands, done),
            Op::Plans(actor) => self.begin_plans(search, cursor, actor),
            _ => self.begin_list(search, cursor, &demands),
        };
        for memory in memories {
            self.copy(memory, Operand::Register(Register::UNKNOWN));
        }
        self.goto(next);
        self.lines.extend(body);
        self.place(next);
        self.write(item, fetch);
        self.jump(false, Register::UNKNOWN, each);
        self.place(done);
        self.cost += SEARCH_COST;
    }
}
