//! Running a search: `any`, `count`, `best` and their kin.

use super::machine::finite;
use super::node::{Op, SearchNode};
use super::{Failure, Machine, Node, Outcome, Value};
use crate::bounded;
use crate::ids::EventId;
use crate::syntax::SearchKind;

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn search(&mut self, search: &SearchNode) -> Outcome {
        if let Op::Events = search.list.op {
            let events = 0..self.state.history.len();
            return self.search_among(search, events, |_, index| EventId::new(index).into());
        }
        let list = self.eval::<false>(&search.list)?;
        self.search_among(search, self.range(list)?, |machine, index| machine.scratch.items[index])
    }

    fn search_among(
        &mut self,
        search: &SearchNode,
        mut positions: std::ops::Range<usize>,
        item_at: impl Fn(&Self, usize) -> Value,
    ) -> Outcome {
        // What a story asks about is mostly recent, so `any` starts from the end too.
        let backwards = matches!(search.kind, SearchKind::Latest | SearchKind::Any);
        let (slot, pending) = (self.scratch.locals.len(), self.scratch.pending.len());
        self.scratch.locals.push(Value::None);
        let outcome = self.fold(search, |machine| {
            while let Some(position) =
                if backwards { positions.next_back() } else { positions.next() }
            {
                machine.spend(1)?;
                let item = item_at(machine, position);
                machine.scratch.locals[slot] = item;
                let passes = |test: &Node| machine.eval::<false>(test) == Ok(true.into());
                if search.filter.as_ref().is_none_or(passes) {
                    return Ok(Some(item));
                }
            }
            Ok(None)
        });
        self.scratch.locals.truncate(slot);
        self.scratch.pending.truncate(pending);
        outcome
    }

    /// Makes a search's answer out of its matches, which `next` finds and binds one at a time.
    #[inline(always)]
    fn fold(
        &mut self,
        search: &SearchNode,
        mut next: impl FnMut(&mut Self) -> Outcome<Option<Value>>,
    ) -> Outcome {
        let missing = Failure::NoSuch(search.item_kind);
        let first_pending = self.scratch.pending.len();
        let (mut total, mut best) = (0.0, None);
        while let Some(item) = next(self)? {
            let value = search.value.as_ref().map_or(Ok(item), |value| self.eval::<false>(value));
            match search.kind {
                SearchKind::Any => return Ok(true.into()),
                SearchKind::First | SearchKind::Latest => return Ok(item),
                SearchKind::Count => total += 1.0,
                SearchKind::All => self.scratch.pending.push(item),
                SearchKind::Sum => total += value?.number()?,
                SearchKind::Combine => total = bounded::plus(total, value?.number()?),
                SearchKind::Each => drop(value?),
                SearchKind::Best => {
                    let beats = |score: &f32| best.is_none() || *score > total;
                    if let Some(score) = value.and_then(Value::number).ok().filter(beats) {
                        (total, best) = (score, Some(item));
                    }
                }
            }
        }
        match search.kind {
            SearchKind::Any => Ok(false.into()),
            SearchKind::First | SearchKind::Latest | SearchKind::Best => best.ok_or(missing),
            SearchKind::Count | SearchKind::Sum | SearchKind::Combine => finite(total),
            SearchKind::All => self.list_from_pending(first_pending),
            SearchKind::Each => Ok(Value::None),
        }
    }
}
