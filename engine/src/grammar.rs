//! The bits of English that messages and prose share.

use std::borrow::Borrow;
use std::fmt::Display;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A text with a capital as its first letter.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "1 Option", "3 Options", "2 stories".
pub fn plural(count: usize, noun: &str) -> String {
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with(is_vowel)) {
        _ if count == 1 => format!("1 {noun}"),
        Some(stem) => format!("{count} {stem}ies"),
        None => format!("{count} {noun}s"),
    }
}

/// The first few of some names, and a count of the rest: "Ann, Ben and 3 more".
pub fn first_few(names: &[impl Borrow<str>], most: usize) -> String {
    match names.split_at(names.len().min(most)) {
        (named, []) => named.join(", "),
        (named, rest) => format!("{} and {} more", named.join(", "), rest.len()),
    }
}

/// A text cut to at most so many characters, with "…" for the rest.
pub fn shortened(text: &str, most: usize) -> String {
    text.char_indices()
        .nth(most)
        .map_or_else(|| text.into(), |(end, _)| format!("{}…", &text[..end]))
}

/// A text in quotation marks, unless it begins with its own.
pub fn quoted(text: &str) -> String {
    if text.starts_with(['“', '"', '„', '«']) { text.into() } else { format!("“{text}”") }
}

/// "a Prop", "an Actor".
pub fn with_article(noun: &str) -> String {
    format!("{} {noun}", indefinite_article(noun))
}

/// The hint for a misspelt name. [`closest`](crate::names::closest) finds what to suggest.
pub(crate) fn did_you_mean(suggestion: impl Display) -> String {
    format!("Did you mean {suggestion}?")
}

pub(crate) fn is_vowel(letter: char) -> bool {
    "aeiou".contains(letter)
}

/// "a" or "an", to go before some words. It goes by their first sound.
pub(crate) fn indefinite_article(words: &str) -> &'static str {
    let unaccented = words.nfd().filter(|&it| !is_combining_mark(it));
    let mut rest = unaccented.skip_while(|it| !it.is_alphanumeric()).peekable();
    let starts_with_vowel = if rest.peek().is_some_and(char::is_ascii_digit) {
        let number: String = rest.take_while(|it| it.is_ascii_digit() || *it == ',').collect();
        number_starts_with_vowel(&number)
    } else {
        word_starts_with_vowel(&rest.take_while(|it| it.is_alphabetic()).collect::<String>())
    };
    if starts_with_vowel { "an" } else { "a" }
}

/// Eight, eleven and eighteen, of units, thousands or millions. 1850 is "eighteen fifty".
fn number_starts_with_vowel(number: &str) -> bool {
    let digits = number.split(',').next().unwrap_or_default().len();
    let is_teen = number.starts_with("11") || number.starts_with("18");
    number.starts_with('8') || (is_teen && (digits % 3 == 2 || digits == 4))
}

fn word_starts_with_vowel(word: &str) -> bool {
    /// Beginnings that do not sound as they look, each before any longer one. A stop ends a word.
    const EXCEPTIONS: &str = include_str!("../lexicon/articles.txt");
    let lower = word.to_lowercase() + ".";
    if is_spelt_out(word) {
        return lower.starts_with(|it| "aefhilmnorsx".contains(it));
    }
    let mut exceptions = EXCEPTIONS.lines().filter_map(|line| line.split_once(' '));
    match exceptions.rfind(|(beginning, _)| lower.starts_with(beginning)) {
        Some((_, article)) => article == "an",
        None => lower.starts_with(|it| is_vowel(it) || "æœøαεηιοω".contains(it)),
    }
}

/// Whether it is read letter by letter, as "X", "mp" and "FBI" are, and "NATO" is not.
fn is_spelt_out(word: &str) -> bool {
    const ONSETS: &str = "f fl fr h l m n r s sc scr sh shr sk sl sm sn sp spl spr sq st str sw";
    const READ_AS_WORDS: &str = "fax lan man map mr mrs ms one ram red rom sam sim st";
    let lower = word.to_lowercase();
    let Some(onset) = lower.find(|it| is_vowel(it) || it == 'y').filter(|_| word.len() > 1) else {
        return word.is_ascii() && !READ_AS_WORDS.split(' ').any(|it| it == lower);
    };
    let is_pronounceable = match &lower[..onset] {
        _ if word.len() < 4 => READ_AS_WORDS.split(' ').any(|it| it == lower),
        "" => !lower.starts_with('u') || lower.chars().take(3).skip(1).any(is_vowel),
        onset => ONSETS.split(' ').any(|it| it == onset),
    };
    word.chars().take(2).all(|it| it.is_ascii_uppercase()) && !is_pronounceable
}

/// Where a phrase stands in a text as whole words.
pub fn find_phrase(text: &str, phrase: &str) -> impl Iterator<Item = usize> {
    text.match_indices(phrase).map(|(at, _)| at).filter(move |&at| {
        !phrase.is_empty()
            && !text[..at].ends_with(char::is_alphanumeric)
            && !text[at + phrase.len()..].starts_with(char::is_alphanumeric)
    })
}

/// Whether a text has a phrase as whole words.
pub fn has_phrase(text: &str, phrase: &str) -> bool {
    find_phrase(text, phrase).next().is_some()
}
