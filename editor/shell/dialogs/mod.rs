//! The dialogs that commands open.

pub(crate) mod export;
pub(crate) mod history;
pub(crate) mod import_report;
pub(crate) mod new_world;
pub(crate) mod packs;
pub(crate) mod palette;
mod search_index;
pub(crate) mod shortcuts;
pub(crate) mod start;
pub(crate) mod texts;
