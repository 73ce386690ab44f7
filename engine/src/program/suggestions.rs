//! "Did you mean" for unknown names in fields, at a bounded cost.

use rustc_hash::FxHashMap;

use super::Problem;
use crate::names::closest;

/// Each unknown name is compared with every known one, so the comparisons are limited.
const MAX_COMPARISONS: usize = 2_000_000;

#[derive(Default)]
pub(super) struct Suggestions {
    /// By message and hint, which between them say the name and what it could be the name of.
    cache: FxHashMap<(String, Option<String>), Option<String>>,
    comparisons: usize,
}

impl Suggestions {
    pub fn add_to<'n>(
        &mut self,
        problem: Problem,
        name: &str,
        known: impl IntoIterator<Item = &'n str>,
    ) -> Problem {
        let key = (problem.message.clone(), problem.hint.clone());
        if let Some(nearest) = self.cache.get(&key) {
            return problem.suggest(nearest.as_deref());
        }
        if self.comparisons >= MAX_COMPARISONS {
            let hint = "No similar name was looked for, as so many are unknown. Mend those first.";
            return problem.hint(hint);
        }
        let nearest = closest(name, known.into_iter().inspect(|_| self.comparisons += 1));
        self.cache.insert(key, nearest.map(String::from));
        problem.suggest(nearest)
    }
}
