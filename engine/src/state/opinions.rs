//! What each Actor thinks of each Actor, Prop and Stage.
//!
//! Most opinions never differ from everyone else's, so Actors share a row until one changes hers.

use super::Thing;
use crate::ids::{ActorId, TraitId};

#[derive(Clone, Debug, Default)]
pub(crate) struct Opinions {
    things: usize,
    traits: usize,
    /// By Actor and thing.
    holders: Vec<Holder>,
    /// Rows of a view for each Trait, followed by a confidence for each.
    rows: Vec<f32>,
}

#[derive(Clone, Copy, Debug)]
struct Holder {
    row_start: u32,
    is_own_row: bool,
    knows: bool,
}

impl Opinions {
    /// Gives everyone the same row for each thing, and has her know of it.
    pub fn new(
        actors: usize,
        traits: usize,
        common_rows: impl ExactSizeIterator<Item = Vec<f32>>,
    ) -> Self {
        let things = common_rows.len();
        let common = |thing| Holder {
            row_start: (thing * traits * 2) as u32,
            is_own_row: false,
            knows: true,
        };
        let holders = (0..actors).flat_map(|_| (0..things).map(common)).collect();
        Self { things, traits, holders, rows: common_rows.flatten().collect() }
    }

    /// Has some Actors not know of a thing, and share another row for it.
    pub fn estrange(&mut self, strangers: &[ActorId], thing: Thing, row: Vec<f32>) {
        let row_start = self.rows.len() as u32;
        self.rows.extend(row);
        for &stranger in strangers {
            *self.holder_mut(stranger, thing) =
                Holder { row_start, is_own_row: false, knows: false };
        }
    }

    pub fn knows(&self, actor: ActorId, thing: Thing) -> bool {
        self.holder(actor, thing).knows
    }

    pub fn set_knows(&mut self, actor: ActorId, thing: Thing, knows: bool) {
        self.holder_mut(actor, thing).knows = knows;
    }

    #[inline]
    pub fn view(&self, actor: ActorId, thing: Thing, quality: TraitId) -> f32 {
        self.rows[self.holder(actor, thing).row_start as usize + quality.index()]
    }

    pub fn confidence(&self, actor: ActorId, thing: Thing, quality: TraitId) -> f32 {
        self.rows[self.holder(actor, thing).row_start as usize + self.traits + quality.index()]
    }

    pub fn set_view(&mut self, actor: ActorId, thing: Thing, quality: TraitId, value: f32) {
        self.write(actor, thing, quality.index(), value);
    }

    pub fn set_confidence(&mut self, actor: ActorId, thing: Thing, quality: TraitId, value: f32) {
        self.write(actor, thing, self.traits + quality.index(), value);
    }

    fn write(&mut self, actor: ActorId, thing: Thing, column: usize, value: f32) {
        let holder = self.holder(actor, thing);
        let mut start = holder.row_start as usize;
        if self.rows[start + column] == value {
            return;
        }
        if !holder.is_own_row {
            let shared = start..start + self.traits * 2;
            start = self.rows.len();
            self.rows.extend_from_within(shared);
            *self.holder_mut(actor, thing) =
                Holder { row_start: start as u32, is_own_row: true, ..holder };
        }
        self.rows[start + column] = value;
    }

    #[inline]
    fn holder(&self, actor: ActorId, thing: Thing) -> Holder {
        self.holders[actor.index() * self.things + thing.index()]
    }

    fn holder_mut(&mut self, actor: ActorId, thing: Thing) -> &mut Holder {
        &mut self.holders[actor.index() * self.things + thing.index()]
    }
}
