//! Splits English into the words that tell one sentence from another.

use crate::english::{Person, conjugate};

/// Words that a writer may leave out or exchange without changing what she means.
const IGNORED: [&str; 16] = [
    "the", "a", "an", "of", "to", "in", "into", "on", "at", "by", "as", "for", "that", "whether",
    "do", "does",
];

/// Lower case, with contractions spelt out, no possessives, and each word in its plural verb form.
pub(super) fn words_of(sentence: &str) -> Vec<String> {
    let spelt = sentence
        .to_lowercase()
        .replace('’', "'")
        .replace("n't", " not")
        .replace("'m ", " am ")
        .replace("it's ", "it is ")
        .replace("'ve ", " have ");
    let words = spelt.split(|it: char| it.is_whitespace() || ",()“”\"`_".contains(it));
    let words = words.map(|it| it.trim_end_matches(['.', '?', ':', '…']).trim_end_matches("'s"));
    let words = words.filter(|word| !word.is_empty() && !IGNORED.contains(word));
    let stem = |word| match word {
        "i" | "my" | "myself" => "me".into(),
        "am" | "be" | "become" | "becomes" => "are".into(),
        "no" | "never" => "not".into(),
        word => conjugate(word, Person::Plural, false),
    };
    words.map(stem).filter(|word| !word.is_empty()).collect()
}
