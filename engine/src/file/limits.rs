//! How much a file may hold. Each limit is checked before the memory for it is spent.

use super::tokens::{Kind, tokens};
use crate::world::{MOST_SENSES, STOCK_SENSES};

const MEGABYTE: usize = 1_000_000;

/// The size of a world's text.
pub const WORLD_BYTES: usize = 100 * MEGABYTE;
/// The size of a `.storyworld`, packed or unpacked.
pub const STORYWORLD_BYTES: usize = 200 * MEGABYTE;
/// The size of a picture's file.
pub const PICTURE_BYTES: usize = 20 * MEGABYTE;
/// A picture's width or height, in pixels.
pub const PICTURE_SIDE: usize = 8192;
/// How many pictures a `.storyworld` holds.
pub const PICTURES: usize = 10_000;
/// How many brackets may be open at once in a world's text.
pub const NESTING: usize = 32;
/// How many commas, brackets and comments a world's text has in all.
pub const PIECES: usize = 10_000_000;

/// For each field that holds things: what they are called, and how many a world may have in all.
pub const COUNTS: [(&str, &str, usize); 18] = [
    ("actors", "Actors", 1_000),
    ("stages", "Stages", 1_000),
    ("props", "Props", 5_000),
    ("also_in", "further places", 100_000),
    ("appearances", "appearances", 100_000),
    ("senses", "senses of its own", MOST_SENSES - STOCK_SENSES.len()),
    ("materials", "materials", 1_000),
    ("traits", "Traits", 1_000),
    ("quantifiers", "Quantifiers", 1_000),
    ("variables", "variables", 10_000),
    ("functions", "functions", 10_000),
    ("audiences", "Audience Definitions", 10_000),
    ("habits", "Habits", 10_000),
    ("verbs", "Verbs", 10_000),
    ("roles", "Roles", 50_000),
    ("options", "Options", 200_000),
    ("shared_roles", "shared Roles", 50_000),
    ("shared_options", "shared Options", 200_000),
];

/// A size as the manual states it.
pub fn megabytes(bytes: usize) -> String {
    format!("{} MB", bytes / MEGABYTE)
}

/// The first limit that a world's text passes, and the offset at which it does.
pub(super) fn first_passed(text: &str) -> Option<(usize, String)> {
    if text.len() > WORLD_BYTES {
        return Some((0, format!("a world's text is limited to {}", megabytes(WORLD_BYTES))));
    }
    let mut counts = [0; COUNTS.len()];
    let mut pieces = 0;
    // For each open bracket, the row of `COUNTS` that the things directly inside it add to.
    let mut open: Vec<Option<usize>> = Vec::new();
    let mut word = "";
    for token in tokens(text) {
        match token.kind {
            Kind::Word => word = token.text.trim_start_matches("r#"),
            Kind::Text | Kind::Colon => {}
            Kind::Close => drop(open.pop()),
            Kind::Comma | Kind::Comment => pieces += 1,
            Kind::Open => {
                pieces += 1;
                if let Some(&Some(row)) = open.last() {
                    let (_, things, most) = COUNTS[row];
                    counts[row] += 1;
                    if counts[row] > most {
                        let message = format!("a world is limited to {most} {things}");
                        return Some((token.offset, message));
                    }
                }
                let holds_things = token.text != "(";
                open.push(COUNTS.iter().position(|row| holds_things && row.0 == word));
                word = "";
            }
        }
        if open.len() > NESTING {
            return Some((token.offset, format!("brackets are limited to {NESTING} levels")));
        }
        if pieces > PIECES {
            let message = format!("a world is limited to {PIECES} commas, brackets and comments");
            return Some((token.offset, message));
        }
    }
    None
}
