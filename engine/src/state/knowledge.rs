//! Who knows of each Event, and how.

use std::sync::Arc;

use super::Learnt;
use crate::ids::EventId;
use crate::in_place::clone_in_place;

const ROWS_PER_CHUNK: usize = 1024;

/// For each Event, a row with an entry for each Actor. This is most of a long story's memory, so
/// older rows are in copy-on-write chunks that the story's copies share.
#[derive(Debug, Default)]
pub(super) struct Knowledge {
    actors: usize,
    chunks: Vec<Arc<[Option<Learnt>]>>,
    recent: Vec<Option<Learnt>>,
}

clone_in_place!(Knowledge { actors, recent; chunks });

impl Knowledge {
    pub fn new(actors: usize) -> Self {
        Self { actors, ..Self::default() }
    }

    /// The length of a row.
    pub fn actors(&self) -> usize {
        self.actors
    }

    /// An Event's row, followed by some later ones.
    #[inline]
    pub fn rows_from(&self, event: EventId) -> &[Option<Learnt>] {
        let (chunk, row) = (event.index() / ROWS_PER_CHUNK, event.index() % ROWS_PER_CHUNK);
        &self.chunks.get(chunk).map_or(&self.recent[..], |it| it)[row * self.actors..]
    }

    #[inline]
    pub fn rows_from_mut(&mut self, event: EventId) -> &mut [Option<Learnt>] {
        let (chunk, row) = (event.index() / ROWS_PER_CHUNK, event.index() % ROWS_PER_CHUNK);
        &mut self.chunks.get_mut(chunk).map_or(&mut self.recent[..], unshare)[row * self.actors..]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Option<Learnt>]> {
        let chunks = self.chunks.iter().map(|it| &it[..]).chain([&self.recent[..]]);
        chunks.flat_map(|chunk| chunk.chunks(self.actors))
    }

    /// Adds the row of an Event that nobody knows of yet, and returns it.
    #[inline]
    pub fn push_row(&mut self) -> &mut [Option<Learnt>] {
        if self.recent.len() == ROWS_PER_CHUNK * self.actors {
            self.start_chunk();
        }
        let start = self.recent.len();
        self.recent.resize(start + self.actors, None);
        &mut self.recent[start..]
    }

    #[cold]
    fn start_chunk(&mut self) {
        self.chunks.push(self.recent[..].into());
        self.recent.clear();
    }
}

#[cold]
fn unshare(chunk: &mut Arc<[Option<Learnt>]>) -> &mut [Option<Learnt>] {
    Arc::make_mut(chunk)
}
