//! The Manuscript of a world of 200,000 words.

use std::sync::Arc;

use divan::{Bencher, black_box};
use egui::{Key, Modifiers};
use greenroom::context::View;
use greenroom_authoring::manuscript::{Dictionary, Query, count_words, flags, texts};
use greenroom_engine::World;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use super::window::{Window, key, plain, scroll, text};
use crate::large_world::large_world;

const WORDS: usize = 200_000;

/// Gives each Verb a text and a clause, made of words drawn from the manual.
fn write_texts(world: &mut World) {
    let manual = include_str!("../../docs/stories.md").split_whitespace();
    let vocabulary: Vec<_> = manual.filter(|word| word.chars().all(char::is_alphabetic)).collect();
    let mut random = SplitMix64::seed_from_u64(0);
    let length = WORDS.div_ceil(2 * world.verbs.len());
    for verb in world.verbs.iter_mut().map(Arc::make_mut) {
        for text in [&mut verb.text, &mut verb.clause_text] {
            let words =
                (0..length).map(|_| vocabulary[random.next_u64() as usize % vocabulary.len()]);
            *text = format!("{{subject}} nods, and {}.", words.collect::<Vec<_>>().join(" "));
        }
    }
    assert!(texts(world).iter().map(|it| count_words(&it.text, it.markup)).sum::<usize>() >= WORDS);
}

fn world() -> World {
    let mut world = large_world(3, 0);
    write_texts(&mut world);
    world
}

fn window() -> Window {
    let mut window = Window::showing(3, View::Manuscript);
    window.editor.cx.document.edit("Write", write_texts);
    window.settle();
    window
}

#[divan::bench(sample_count = 300, sample_size = 1)]
fn scrolling(bencher: Bencher) {
    window().time_frames(bencher, "scrolling 200,000 words", |_, _| scroll(700.0, -40.0));
}

/// Each edit has the whole world proofread again, on another thread.
#[divan::bench(sample_count = 100, sample_size = 1)]
fn typing(bencher: Bencher) {
    let mut window = window();
    window.click("Title page › Title");
    window.time_frames(bencher, "typing in 200,000 words", |_, _| vec![text("a")]);
    assert!(window.document().world().title.contains("aaaa"));
}

#[divan::bench(sample_count = 100, sample_size = 1)]
fn typing_a_search(bencher: Bencher) {
    let mut window = window();
    window.act([key(Key::F, Modifiers::COMMAND)]);
    window.act([text("the")]);
    window.time_frames(bencher, "searching 200,000 words", |_, frame| {
        vec![if frame.is_multiple_of(2) { text("r") } else { plain(Key::Backspace) }]
    });
}

/// The search itself, which runs on another thread.
#[divan::bench(args = ["e", "the", "her turn", "zebra"], sample_count = 20)]
fn search(bencher: Bencher, words: &str) {
    let (texts, query) = (texts(&world()), Query { words: words.into(), ..Query::default() });
    bencher.bench(|| texts.iter().map(|it| query.find(&it.text, it.markup).len()).sum::<usize>());
}

/// So does this.
#[divan::bench(sample_count = 10)]
fn spelling(bencher: Bencher) {
    let (texts, dictionary) = (texts(&world()), Dictionary::of("en").unwrap());
    bencher.bench(|| {
        for it in &texts {
            black_box(flags(&it.text, it.markup, |word| dictionary.knows(word)));
        }
    });
}
