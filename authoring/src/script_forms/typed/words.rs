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
        .replace("no longer", "not")
        .replace("no one", "nobody")
        .replace("'m ", " am ")
        .replace("it's ", "it is ")
        .replace("'ve ", " have ");
    let words = spelt.split(|it: char| it.is_whitespace() || ",()“”\"`_".contains(it));
    let words = words.map(|it| it.trim_end_matches(['.', '?', ':', '…']).trim_end_matches("'s"));
    let words = words.filter(|word| !word.is_empty() && !IGNORED.contains(word));
    let mut previous = "";
    let stem = |word| match word {
        _ if std::mem::replace(&mut previous, word).ends_with(|it: char| it.is_ascii_digit())
            && word == "am" =>
        {
            word.into()
        }
        "he" | "him" | "his" | "she" | "her" | "them" | "their" => "they".into(),
        "i" | "my" | "myself" => "me".into(),
        "am" | "be" | "become" | "becomes" => "are".into(),
        "no" | "never" => "not".into(),
        word => conjugate(word, Person::Plural, false),
    };
    words.map(stem).filter(|word| !word.is_empty()).collect()
}
