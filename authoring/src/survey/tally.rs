//! How often something happened, and where to see it.

/// A point in one story of a survey. Rehearsing its seed with the survey's stand-in reaches it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Example {
    pub seed: u64,
    /// A position in the history.
    pub event: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// The stories in which it happened at all.
    pub stories: u64,
    pub times: u64,
    /// Its first time in the story with the lowest seed.
    pub example: Option<Example>,
    latest_seed: Option<u64>,
}

impl PartialEq for Tally {
    fn eq(&self, other: &Self) -> bool {
        (self.stories, self.times, self.example) == (other.stories, other.times, other.example)
    }
}

impl Tally {
    /// Counts one more time. A story's times must be counted together, and in order.
    #[inline]
    pub(super) fn count(&mut self, moment: Example) {
        self.add(moment, 1);
    }

    #[inline]
    pub(super) fn add(&mut self, moment: Example, times: u64) {
        self.times += times;
        if self.latest_seed.replace(moment.seed) != Some(moment.seed) {
            self.stories += 1;
            if self.example.is_none_or(|example| moment.seed < example.seed) {
                self.example = Some(moment);
            }
        }
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.stories += other.stories;
        self.times += other.times;
        self.example = self.example.into_iter().chain(other.example).min();
    }
}
