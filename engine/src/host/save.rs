//! A game's save: the story's state by name, with all that the game did to it.

use serde::{Deserialize, Serialize};

use super::deeds::SavedReport;
use super::{Error, Host};
use crate::Story;
use crate::player::{Save, SaveError, has_had_identity, identity};
use crate::story::Snapshot;

const FORMAT: u32 = 1;

#[derive(Deserialize)]
struct Header {
    host_format: u32,
}

#[derive(Serialize, Deserialize)]
struct HostSave {
    host_format: u32,
    world: String,
    checksum: String,
    reports: Vec<SavedReport>,
    is_question_suspended: bool,
    #[serde(default)]
    unread_notices: usize,
    story: Snapshot,
}

impl Host {
    /// The story as it stands, as a text to store. It can be made between any two calls.
    pub fn save(&self) -> String {
        let story = self.story.snapshot(&self.version);
        let save = HostSave {
            host_format: FORMAT,
            world: identity(self.story.program().world()),
            checksum: story.checksum(),
            reports: self.reports.iter().map(|report| self.save_report(report)).collect(),
            is_question_suspended: self.is_question_suspended,
            unread_notices: self.unread_notices,
            story,
        };
        serde_json::to_string(&save).expect("a save has only text for keys")
    }

    /// Goes on from a save, even one from an earlier version of the world. Watches stay. If the save
    /// is refused, so does the present story.
    pub fn restore(&mut self, save: &str) -> Result<(), Error> {
        let (save, program) = (parse(save)?, self.story.program().clone());
        if !has_had_identity(program.world(), &save.world) {
            return Err(SaveError::Foreign.into());
        }
        let mut story = Story::restore(program, &self.version, &save.story)?;
        story.set_detail(self.story.record().detail);
        let mut host = Self::of(story, self.version.clone());
        let reports = save.reports.iter().map(|report| host.restore_report(report));
        host.reports = reports.collect::<Result<_, _>>()?;
        host.is_question_suspended = save.is_question_suspended;
        host.unread_notices = save.unread_notices;
        host.watches = std::mem::take(&mut self.watches);
        *self = host;
        Ok(())
    }
}

fn parse(text: &str) -> Result<HostSave, SaveError> {
    if text.len() > Save::LIMIT {
        return Err(SaveError::Oversized);
    }
    let text = text.trim_start_matches('\u{feff}');
    let Header { host_format } = serde_json::from_str(text).or(Err(SaveError::Damaged))?;
    if host_format > FORMAT {
        return Err(SaveError::Newer);
    }
    let save = serde_json::from_str::<HostSave>(text).ok();
    save.filter(|save| save.checksum == save.story.checksum()).ok_or(SaveError::Damaged)
}
