//! What a proofreader would mark in a text.

use std::ops::Range;

use greenroom_engine::World;
use greenroom_engine::world::{ItemKind, Verb};

use super::words::{APOSTROPHES, is_fragment, is_in_word, words};
use super::{Casting, Markup, Text};

/// Words that English doubles on purpose.
const DOUBLED_RIGHTLY: [&str; 3] = ["had", "that", "ha"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlagKind {
    Misspelt,
    /// The second of two like words, with the space before it.
    Doubled,
    /// Marks that mean nothing here, so that the player would see them.
    RawMarkup,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flag {
    pub kind: FlagKind,
    pub range: Range<usize>,
}

/// The faults of a text, in order. `is_right` says whether a word is well spelt.
pub fn flags(text: &str, markup: Markup, mut is_right: impl FnMut(&str) -> bool) -> Vec<Flag> {
    let mut found = Vec::new();
    for stretch in markup.prose(text) {
        let raw = raw_markup(text, stretch.clone());
        let mut previous: Option<Range<usize>> = None;
        for range in words(text, stretch) {
            let word = &text[range.clone()];
            let next_raw = raw.get(raw.partition_point(|it| it.end <= range.start));
            if is_fragment(text, &range)
                || word.contains(char::is_numeric)
                || next_raw.is_some_and(|it| it.contains(&range.start))
            {
                continue;
            }
            // A line break in a conversation starts another speech.
            previous.take_if(|it| {
                markup == Markup::Conversation && text[it.end..range.start].contains('\n')
            });
            match previous.replace(range.clone()).filter(|first| repeats(text, first, &range)) {
                Some(first) => {
                    found.push(Flag { kind: FlagKind::Doubled, range: first.end..range.end });
                }
                None if !is_right(word) && !is_elided(text, &range) => {
                    found.push(Flag { kind: FlagKind::Misspelt, range })
                }
                None => {}
            }
        }
        found.extend(raw.into_iter().map(|range| Flag { kind: FlagKind::RawMarkup, range }));
    }
    found.sort_by_key(|flag| flag.range.start);
    found
}

/// Whether an apostrophe stands for some of a word's letters: ’tis, goin’.
fn is_elided(text: &str, word: &Range<usize>) -> bool {
    let (before, spelt, after) = (&text[..word.start], &text[word.clone()], &text[word.end..]);
    let is_usual = ["tis", "twas", "twere", "em"].iter().any(|it| spelt.eq_ignore_ascii_case(it));
    before.ends_with('’')
        || (is_usual && before.ends_with(['\'', '‘']))
        || (spelt.ends_with("in") && after.starts_with(APOSTROPHES))
}

fn repeats(text: &str, first: &Range<usize>, second: &Range<usize>) -> bool {
    let (word, gap) = (&text[second.clone()], &text[first.end..second.start]);
    let lowered = |word: &str| word.to_lowercase();
    first.len() == second.len()
        && gap.trim().is_empty()
        && !gap.contains("\n\n")
        && lowered(&text[first.clone()]) == lowered(word)
        && !DOUBLED_RIGHTLY.contains(&&*lowered(word))
}

/// Template marks, HTML, Markdown's underscores and typed escapes in a stretch of prose.
fn raw_markup(text: &str, within: Range<usize>) -> Vec<Range<usize>> {
    const LONGEST: usize = 200;
    let (mut found, mut at) = (Vec::new(), within.start);
    while let Some(offset) =
        text[at..within.end].find(['{', '}', '[', '|', '*', '<', '&', '_', '\\'])
    {
        at += offset;
        let end = text.floor_char_boundary(within.end.min(at + LONGEST));
        let (before, mark, rest) = (&text[..at], text.as_bytes()[at], &text[at + 1..end]);
        let up_to = |closer: char| rest.split_once(closer).map(|(inside, _)| inside);
        let is_name = |it: &&str| !it.is_empty() && it.chars().all(|c| c.is_ascii_alphanumeric());
        let begins_tag = |c: char| c == '/' || c.is_ascii_alphabetic();
        let enclosed = |inside: Option<&str>| inside.map(|it| it.len() + 2);
        let length = match mark {
            b'{' => enclosed(up_to('}')).or(Some(1)),
            b'}' | b'|' => Some(1),
            b'[' => enclosed(up_to(']').filter(|it| it.contains('|'))),
            // Stars that touch no word are a break between scenes.
            b'*' => (before.ends_with(is_in_word) || rest.starts_with(is_in_word)).then_some(1),
            b'<' => enclosed(up_to('>').filter(|it| it.starts_with(begins_tag))),
            b'&' => enclosed(up_to(';').filter(|it| is_name(&it.trim_start_matches('#')))),
            b'_' if !before.ends_with(is_in_word) && rest.starts_with(is_in_word) => {
                enclosed(up_to('_'))
            }
            b'\\' => rest.starts_with(['n', '"']).then_some(2),
            _ => None,
        };
        found.extend(length.map(|length| at..at + length));
        at += length.unwrap_or(1);
    }
    found
}

/// A blank text for which Greenroom makes something up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// The Verb comes up in stories, and has no text.
    NoText,
    /// The Verb is offered to the player, and has no menu entry.
    MadeUpMenuEntry,
}

impl Gap {
    pub fn of(text: &Text, world: &World, casting: &Casting) -> Option<Self> {
        if text.is_written() || text.address.place.item.kind != ItemKind::Verb {
            return None;
        }
        let (verb, field) = (&world.verbs[text.address.place.item.index], text.address.place.field);
        // A deed of Fate's with no text is hidden on purpose.
        let is_seen = || casting.speakers_of(text, world).iter().any(|it| **it != world.fate.name);
        if field == Verb::text && verb.conversation.is_empty() && is_seen() {
            return Some(Self::NoText);
        }
        (field == Verb::menu_text && casting.is_offered(&verb.name))
            .then_some(Self::MadeUpMenuEntry)
    }
}
