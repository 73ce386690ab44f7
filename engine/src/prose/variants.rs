//! Picks a text's variants from a shuffle bag: all are used before any repeats, and none twice running.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::luck::Dice;

#[derive(Clone, Debug, Default)]
pub(crate) struct Variants {
    sets: FxHashMap<usize, Set>,
    /// Whether the player reads the text now being written.
    is_read: bool,
    /// The picks made for that text, so that it is the same for every reader.
    picks: SmallVec<[(usize, usize); 4]>,
}

#[derive(Clone, Debug, Default)]
struct Set {
    /// The picks of this round, offstage and for the player. She has a bag of her own, so
    /// that what she misses cannot bring a variant back to her early.
    used: [Vec<usize>; 2],
    last: Option<usize>,
}

saved_state!(Variants { sets; rebuilt: is_read, picks });
saved_row!(Set { used, last });

impl Variants {
    pub fn is_empty(&self) -> bool {
        self.sets.is_empty() && self.picks.is_empty()
    }

    pub fn begin_text(&mut self, is_read: bool) {
        self.is_read = is_read;
        self.picks.clear();
    }

    pub(super) fn pick(&mut self, id: usize, count: usize, dice: Dice) -> usize {
        if let Some(&(_, pick)) = self.picks.iter().find(|&&(set, _)| set == id) {
            return pick;
        }
        let set = self.sets.entry(id).or_default();
        let used = &mut set.used[usize::from(self.is_read)];
        let previous = used.last().copied();
        if used.len() >= count {
            used.clear();
        }
        let mut open = vec![true; count];
        // A bag from a save may be for a text that has since been edited.
        let known = used.iter().chain(&previous).filter(|&&pick| pick < count);
        known.for_each(|&pick| open[pick] = false);
        let mut left: Vec<_> = (0..count).filter(|&pick| open[pick]).collect();
        if left.len() > 1 {
            left.retain(|&pick| Some(pick) != set.last);
        }
        // Count draws down from the maximum, so as not to collide with those of the text's scripts.
        let draws = !dice.draws.wrapping_add(self.picks.len() as u32);
        let pick = left[Dice { draws, ..dice }.pick(left.len())];
        used.push(pick);
        set.last = Some(pick);
        self.picks.push((id, pick));
        pick
    }
}
