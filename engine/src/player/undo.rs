//! The story as it stood at each choice. Undo restores a snapshot rather than replaying, so it is
//! exact even if the world has been edited since.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::digest::{fnv, hash_json};
use crate::Program;
use crate::saving::{apply, diff};
use crate::story::{RestoreError, Snapshot, Story};

/// The oldest steps are forgotten beyond this many bytes, so that a save fits a browser's storage.
const MAX_BYTES: usize = 1_500_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct UndoLog {
    present: Arc<Snapshot>,
    /// For each choice, oldest first, the patch that takes it back. Each is parsed only when needed.
    earlier: VecDeque<Arc<str>>,
}

impl UndoLog {
    pub fn new(present: Snapshot) -> Self {
        Self { present: present.into(), earlier: VecDeque::new() }
    }

    pub fn has_earlier(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn len(&self) -> usize {
        self.earlier.len()
    }

    pub fn push(&mut self, next: Snapshot) {
        let patch = diff(&next.0, &self.present.0).expect("a choice is added to the story's list");
        self.earlier.push_back(patch.to_string().into());
        self.present = next.into();
        let mut bytes: usize = self.earlier.iter().map(|patch| patch.len()).sum();
        while bytes > MAX_BYTES && self.earlier.len() > 1 {
            bytes -= self.earlier.pop_front().map_or(0, |patch| patch.len());
        }
    }

    /// Takes back one choice, and says whether there was one.
    pub fn pop(&mut self) -> Result<bool, RestoreError> {
        let Some(patch) = self.earlier.pop_back() else { return Ok(false) };
        let patch = serde_json::from_str(&patch).or(Err(RestoreError::Damaged))?;
        apply(&mut Arc::make_mut(&mut self.present).0, &patch).ok_or(RestoreError::Damaged)?;
        Ok(true)
    }

    /// Goes back to the latest moment that can stand in a world, and gives the story at it. Also
    /// gives the first deleted thing that was in the way.
    pub fn restore(
        &mut self,
        program: &Arc<Program>,
        version: &str,
    ) -> Result<(Option<Story>, Option<String>), RestoreError> {
        let (mut deleted, mut most_events) = (None, usize::MAX);
        loop {
            if self.present.events() <= most_events {
                match Story::restore(program.clone(), version, &self.present) {
                    Ok(story) => return Ok((Some(story), deleted)),
                    Err(RestoreError::Deleted { thing, event }) => {
                        deleted.get_or_insert(thing);
                        most_events = event.unwrap_or(most_events);
                    }
                    Err(error) => return Err(error),
                }
            }
            if !self.pop()? {
                return Ok((None, deleted));
            }
        }
    }

    /// A digest, by which to tell that it has not been altered.
    pub fn checksum(&self) -> String {
        let patches = self.earlier.iter().map(|patch| patch.as_bytes());
        format!("{:016x}", patches.fold(hash_json(&self.present.0), fnv))
    }
}
