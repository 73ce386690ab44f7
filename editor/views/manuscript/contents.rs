//! What is on the Manuscript's page, and in what order. All of it is worked out off the UI thread.

use std::collections::HashMap;
use std::sync::Arc;

use egui::Id;
use greenroom_authoring::manuscript::{
    Casting, Dictionary, Gap, OwnWords, Query, Text, TextAddress, count_words, flags, texts,
};
use greenroom_engine::World;
use greenroom_engine::world::ItemKind;
use indexmap::IndexMap;

use super::ProofreadKey;

/// A text, and what proofreading it found.
pub struct ProofreadText {
    pub text: Text,
    pub words: usize,
    pub gap: Option<Gap>,
    is_flagged: bool,
}

/// The texts of one state of the world.
pub struct Proofread {
    pub key: ProofreadKey,
    pub world: Arc<World>,
    pub casting: Arc<Casting>,
    entries: Vec<ProofreadText>,
    pub words: usize,
    /// How many texts are flagged.
    pub flagged: usize,
    /// Why spelling is not checked, if it is not.
    pub no_dictionary: Option<String>,
}

impl Proofread {
    pub fn of(key: ProofreadKey, world: Arc<World>, casting: Arc<Casting>) -> Self {
        let (dictionary, own_words) =
            (Dictionary::of(&world.presentation.language), OwnWords::of(&world));
        let mut checked = HashMap::<String, bool>::new();
        let mut is_right = |word: &str| {
            checked.get(word).copied().unwrap_or_else(|| {
                let is_right = dictionary.as_ref().ok().is_none_or(|it| it.knows(word))
                    || own_words.contains(word);
                *checked.entry(word.into()).or_insert(is_right)
            })
        };
        let entry = |text: Text| {
            let (gap, is_written) = (Gap::of(&text, &world, &casting), text.is_written());
            let words = if is_written { count_words(&text.text, text.markup) } else { 0 };
            let is_flagged = gap.is_some()
                || (is_written && !flags(&text.text, text.markup, &mut is_right).is_empty());
            ProofreadText { text, words, gap, is_flagged }
        };
        let entries: Vec<_> = texts(&world).into_iter().map(entry).collect();
        Self {
            words: entries.iter().map(|entry| entry.words).sum(),
            flagged: entries.iter().filter(|entry| entry.is_flagged).count(),
            no_dictionary: dictionary.err(),
            key,
            world,
            casting,
            entries,
        }
    }
}

/// What the author has asked to see.
#[derive(Clone, Default, PartialEq)]
pub struct Options {
    pub by_speaker: bool,
    pub only_flagged: bool,
    pub query: Query,
    /// The text that last had the focus.
    pub being_edited: Option<TextAddress>,
}

impl Options {
    pub fn lists_the_same(&self, other: &Self) -> bool {
        (self.by_speaker, self.only_flagged, &self.query)
            == (other.by_speaker, other.only_flagged, &other.query)
    }
}

pub struct Chapter {
    pub title: String,
    pub words: usize,
    pub first_row: usize,
}

pub struct Row {
    pub id: Id,
    entry: usize,
    /// The chapter that it begins, if it is the first of one.
    pub begins: Option<usize>,
    /// Whether it is the first of its thing's texts.
    pub names_owner: bool,
    /// Whose chapter it is in, if the page is by speaker.
    pub speaker: Option<String>,
    pub guessed_height: f32,
}

pub struct Contents {
    pub proofread: Arc<Proofread>,
    pub options: Options,
    pub chapters: Vec<Chapter>,
    pub rows: Vec<Row>,
    /// How often the query is found, and in which texts.
    pub matches: usize,
    pub matching: Vec<TextAddress>,
}

impl Contents {
    pub fn of(proofread: Arc<Proofread>, options: Options) -> Self {
        let (mut matches, mut matching) = (0, Vec::new());
        let mut groups = IndexMap::<(bool, &str), Vec<usize>>::new();
        if options.by_speaker {
            let cast = proofread.world.names(ItemKind::Actor).chain([&*proofread.world.fate.name]);
            groups.extend(cast.map(|name| ((true, name), Vec::new())));
        }
        for (index, ProofreadText { text, gap, is_flagged, .. }) in
            proofread.entries.iter().enumerate()
        {
            let found = options.query.find(&text.text, text.markup).len();
            let is_listed = (!text.text.is_empty() || gap.is_some())
                && (*is_flagged || !options.only_flagged)
                && (found > 0 || options.query.words.is_empty());
            let is_kept = options.being_edited.as_ref() == Some(&text.address);
            if !is_listed && !is_kept {
                continue;
            }
            if found > 0 {
                matches += found;
                matching.push(text.address.clone());
            }
            let speakers = if options.by_speaker {
                proofread.casting.speakers_of(text, &proofread.world)
            } else {
                Vec::new()
            };
            let title = match text.address.place.item.kind {
                ItemKind::Verb if options.by_speaker => "Said by nobody yet",
                _ => &text.category,
            };
            let fallback = speakers.is_empty().then_some((false, title));
            for group in speakers.into_iter().map(|name| (true, name)).chain(fallback) {
                groups.entry(group).or_default().push(index);
            }
        }
        let (mut chapters, mut rows) = (Vec::new(), Vec::new());
        for ((is_speaker, title), entries) in groups.into_iter().filter(|(_, it)| !it.is_empty()) {
            let words = entries.iter().map(|&entry| proofread.entries[entry].words).sum();
            let (first_row, mut owner) = (rows.len(), "");
            for entry in entries {
                let text = &proofread.entries[entry].text;
                let speaker = is_speaker.then(|| title.to_owned());
                let names_owner = std::mem::replace(&mut owner, &text.owner) != text.owner;
                let lines = 1 + text.text.len() / 70;
                let copies = if text.has_readings() { 3 } else { 1 };
                rows.push(Row {
                    id: Id::unique(("manuscript", &text.id, &speaker)),
                    entry,
                    begins: (rows.len() == first_row).then_some(chapters.len()),
                    names_owner,
                    speaker,
                    guessed_height: 40.0 + 22.0 * (lines * copies) as f32,
                });
            }
            chapters.push(Chapter { title: title.into(), words, first_row });
        }
        Self { proofread, options, chapters, rows, matches, matching }
    }

    pub fn entry(&self, row: &Row) -> &ProofreadText {
        &self.proofread.entries[row.entry]
    }

    pub fn text(&self, row: &Row) -> &Text {
        &self.entry(row).text
    }
}
