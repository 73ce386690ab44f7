//! The pages and pictures of `docs/`, built into the program.

use std::sync::LazyLock;

use super::markdown::{self, Block};

macro_rules! parts {
    ($($part:literal: $($name:literal),*;)*) => {
        &[$($(($part, concat!($name, ".md"), include_str!(concat!("../../../docs/", $name, ".md"))),)*)*]
    };
}

macro_rules! pictures {
    ($($name:literal),*) => {
        &[$((
            concat!("pictures/", $name, ".png"),
            include_bytes!(concat!("../../../docs/pictures/", $name, ".png")),
        )),*]
    };
}

const SOURCES: &[(&str, &str, &str)] = parts! {
    "Starting": "tutorial", "how-to", "samples", "premises", "packs", "ink-and-twine", "storytron", "install";
    "Building a world": "stories", "editor", "scripts", "timetable", "ties", "lies", "senses", "endings", "overviews";
    "Writing the words": "prose", "conversations", "manuscript";
    "Trying it": "rehearsal", "survey", "questions";
    "Publishing": "players", "page";
    "Reference": "reference", "command-line", "keeping-work-safe", "file-format", "fields";
    "For programmers": "engine", "architecture", "performance";
};

const PICTURES: &[(&str, &[u8])] = pictures! {
    "beliefs", "conversation", "editor", "guide", "lie", "meeting", "role", "text", "timetable", "why"
};

/// Every page, in reading order.
pub static PAGES: LazyLock<Vec<Page>> = LazyLock::new(|| {
    let read = |&(part, file, text)| Page { part, file, blocks: markdown::parse(text) };
    SOURCES.iter().map(read).collect()
});

pub struct Page {
    /// The heading that it is listed under.
    pub part: &'static str,
    /// Its name in `docs/`.
    pub file: &'static str,
    pub blocks: Vec<Block>,
}

/// A block of a page, by their positions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Location {
    pub page: usize,
    pub block: usize,
}

impl Page {
    pub fn title(&self) -> &str {
        self.headings().next().map_or(self.file, |(_, title)| title)
    }

    /// Each heading's position among the blocks, and its words.
    pub fn headings(&self) -> impl DoubleEndedIterator<Item = (usize, &str)> {
        self.blocks.iter().enumerate().filter_map(|(at, block)| match block {
            Block::Heading(_, title) => Some((at, title.as_str())),
            _ => None,
        })
    }

    /// Where a link on this page leads, if that is within the manual.
    pub fn follow(&self, link: &str) -> Option<Location> {
        let (file, fragment) = link.split_once('#').unwrap_or((link, ""));
        let file = if file.is_empty() { self.file } else { file };
        let page = PAGES.iter().position(|page| page.file == file)?;
        let is_meant =
            |(_, title): &(usize, &str)| fragment.is_empty() || anchor(title) == fragment;
        Some(Location { page, block: PAGES[page].headings().find(is_meant)?.0 })
    }
}

/// The fragment that leads to a heading, as GitHub spells it.
fn anchor(title: &str) -> String {
    let kept = title.to_lowercase().replace(' ', "-");
    kept.chars().filter(|&it| it.is_alphanumeric() || matches!(it, '-' | '_')).collect()
}

pub fn picture(path: &str) -> Option<&'static [u8]> {
    PICTURES.iter().find(|(known, _)| *known == path).map(|(_, bytes)| *bytes)
}

/// A section that a search has found.
pub(super) struct SearchHit {
    pub location: Location,
    pub heading: &'static str,
}

/// The first block of each section that holds all of some words. Headings that do come first.
pub(super) fn search(query: &str) -> Vec<SearchHit> {
    let query = query.to_lowercase();
    let mut found: Vec<SearchHit> = Vec::new();
    for (page, Page { blocks, .. }) in PAGES.iter().enumerate() {
        let mut unlisted = None;
        for (at, block) in blocks.iter().enumerate() {
            if let Block::Heading(_, title) = block {
                unlisted = Some(title.as_str());
            }
            let words = block.words().to_lowercase();
            if query.split_whitespace().all(|word| words.contains(word)) {
                let location = Location { page, block: at };
                found.extend(unlisted.take().map(|heading| SearchHit { location, heading }));
            }
        }
    }
    found.sort_by_key(|it| {
        !matches!(PAGES[it.location.page].blocks[it.location.block], Block::Heading(..))
    });
    found
}
