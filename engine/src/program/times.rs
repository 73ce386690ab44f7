//! Checking the times of day that a world's fields hold.

use super::builder::Builder;
use crate::clock::Minute;
use crate::world::{FieldPath, Item, Settings};

impl Builder<'_> {
    pub(super) fn check_start_time(&mut self) {
        if let Some(time) = &self.world.settings.starts_at {
            self.time(Item::WORLD.field(Settings::starts_at), time, None);
        }
    }

    /// The moment that a field gives as a time and a day. If it gives none, that is a problem.
    pub(super) fn time(
        &mut self,
        place: FieldPath,
        time: &str,
        day: Option<i32>,
    ) -> Option<Minute> {
        let settings = &self.world.settings;
        let start = Item::WORLD.field(Settings::starts_at);
        if settings.starts_at.is_none() && self.problems.iter().all(|it| it.place != start) {
            let message =
                "the world uses times of day but has no start time, so it starts at midnight";
            self.warn(start, message).hint("Give it one, such as 22:00.");
        }
        let minute = settings.clock().minute_of(time, day);
        minute.map_err(|bad| self.error(place, bad.to_string()).hint(bad.hint())).ok()
    }
}
