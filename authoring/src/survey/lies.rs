//! Counting what became of each lie.

use greenroom_engine::Story;
use greenroom_engine::belief::{Discounted, Support, Verdict, Weighing};
use greenroom_engine::ids::{ActorId, EventId};
use greenroom_engine::story::Honesty;
use indexmap::{IndexMap, IndexSet};

use super::{Example, Survey, Tally};

/// A survey keeps this many different lies: the first by their wording.
pub const MAX_LIES: usize = 1_000;

/// What became of one false claim that somebody made up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LieTally {
    pub told: Tally,
    /// Someone who was told it believed it at the end.
    pub believed: Tally,
    /// Someone who was told it ended with grounds to call it false.
    pub found_out: Tally,
    /// It was not found out, though someone who was told it heard word against it too.
    pub disputed: Tally,
    /// It was not found out, since nobody who was told it heard anything against it.
    pub unopposed: Tally,
}

/// Whether she knows better, has caught a source in two stories, or has better word against it.
fn sees_through(Weighing { verdict, support, rivals }: &Weighing) -> bool {
    match verdict {
        Verdict::Certain(certainty) => !certainty.affirms(),
        Verdict::Doubted => {
            support.iter().any(|it| matches!(it.weight, Err(Discounted::Inconsistent(_))))
                || rivals.iter().any(|it| Support::total(&it.support) > Support::total(support))
        }
        Verdict::Believed | Verdict::Unheard => false,
    }
}

impl Survey {
    pub(super) fn read_lies(&mut self, story: &Story, end: Example) {
        let tellings = story.history().tellings();
        let mut lies = IndexMap::<EventId, (Example, IndexSet<ActorId>)>::new();
        for telling in tellings.iter().filter(|telling| telling.account.is_claim()) {
            if !lies.contains_key(&telling.account) && story.honesty(telling) == Honesty::Lie {
                let event =
                    telling.during.filter(|it| !it.is_claim()).map_or(end.event, EventId::index);
                lies.insert(telling.account, (Example { event, ..end }, IndexSet::new()));
            }
            if let Some((_, listeners)) = lies.get_mut(&telling.account) {
                listeners.extend(Some(telling.listener).filter(|&it| it != telling.source));
            }
        }
        for (lie, (first_told, listeners)) in lies {
            let weighings: Vec<_> =
                listeners.iter().map(|&it| story.weigh_account(it, lie)).collect();
            let tally = self.lies.entry(story.account_text(lie)).or_default();
            tally.told.count(first_told);
            if weighings.iter().any(|weighing| weighing.verdict.is_belief()) {
                tally.believed.count(end);
            }
            if weighings.iter().any(sees_through) {
                tally.found_out.count(end);
            } else if weighings.iter().any(|weighing| !weighing.rivals.is_empty()) {
                tally.disputed.count(end);
            } else {
                tally.unopposed.count(end);
            }
        }
        self.limit_lies();
    }

    pub(super) fn merge_lies(&mut self, others: impl IntoIterator<Item = (String, LieTally)>) {
        for (lie, theirs) in others {
            let mine = self.lies.entry(lie).or_default();
            mine.told.merge(theirs.told);
            mine.believed.merge(theirs.believed);
            mine.found_out.merge(theirs.found_out);
            mine.disputed.merge(theirs.disputed);
            mine.unopposed.merge(theirs.unopposed);
        }
        self.limit_lies();
    }

    fn limit_lies(&mut self) {
        while self.lies.len() > MAX_LIES {
            self.lies.pop_last();
        }
    }

    /// The lies, the one told in most stories first.
    pub fn commonest_lies(&self) -> Vec<(&str, &LieTally)> {
        let mut lies: Vec<_> = self.lies.iter().map(|(lie, tally)| (&**lie, tally)).collect();
        lies.sort_by_key(|(_, tally)| std::cmp::Reverse(tally.told.stories));
        lies
    }
}
