//! The forms of English words.

use std::borrow::Cow;

use super::lexicon::{Entry, STRESSED_LAST, Verbhood, is_one_of, past_of};
use crate::grammar::is_vowel;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tense {
    Present,
    Past,
    Command,
}

/// Verbs with forms of their own: singular and plural in the present, the same in the past, and
/// the command.
const AUXILIARIES: [[&str; 5]; 13] = [
    ["is", "are", "was", "were", "be"],
    ["isn't", "aren't", "wasn't", "weren't", "don't be"],
    ["was", "were", "was", "were", "be"],
    ["wasn't", "weren't", "wasn't", "weren't", "don't be"],
    ["has", "have", "had", "had", "have"],
    ["hasn't", "haven't", "hadn't", "hadn't", "don't have"],
    ["does", "do", "did", "did", "do"],
    ["doesn't", "don't", "didn't", "didn't", "don't"],
    ["can", "can", "could", "could", "can"],
    ["cannot", "cannot", "could not", "could not", "cannot"],
    ["can't", "can't", "couldn't", "couldn't", "can't"],
    ["will", "will", "would", "would", "will"],
    ["won't", "won't", "wouldn't", "wouldn't", "won't"],
];

fn auxiliary(word: &str) -> Option<&'static [&'static str; 5]> {
    let word: Cow<'_, str> =
        if word.is_ascii() { word.into() } else { word.replace('’', "'").into() };
    AUXILIARIES.iter().find(|forms| forms[..2].contains(&&*word))
}

pub(super) fn is_auxiliary(word: &str) -> bool {
    auxiliary(word).is_some()
}

/// The plain form of a word that is shaped like "accuses".
pub fn plain_form(word: &str) -> Option<String> {
    let stem = word.strip_suffix('s').filter(|stem| stem.len() > 1)?;
    let ends = |endings: &[&str]| endings.iter().any(|ending| word.ends_with(ending));
    let is_direction =
        ends(&["wards"]) && !is_one_of(&["wards", "awards", "rewards", "forwards"], word);
    if !word.starts_with(char::is_lowercase) || ends(&["ss", "us", "'s", "’s"]) || is_direction {
        return None;
    }
    // The lexicon knows that "aches" keeps its "e", and that "quizzes" loses a "z".
    let before_es = word.strip_suffix("es");
    let candidates = [
        Some(Cow::from(stem)),
        word.strip_suffix("ies").map(|it| format!("{it}y").into()),
        before_es.map(Into::into),
        before_es.filter(|_| ends(&["zzes", "sses"])).map(|it| it[..it.len() - 1].into()),
    ];
    let listed = candidates.into_iter().flatten().find(|it| Entry::of(it).is_verb());
    Some(listed.map(Cow::into_owned).unwrap_or_else(|| match word {
        _ if Entry::of(stem).verbhood() == Verbhood::Never => stem.into(),
        _ if ends(&["ies"]) && word.len() > 4 => format!("{}y", &word[..word.len() - 3]),
        _ if ends(&["sses", "shes", "ches", "xes", "zzes", "tzes", "oes"]) => {
            word[..word.len() - 2].into()
        }
        _ => stem.into(),
    }))
}

/// Another form of a verb that was written as for "she".
pub(super) fn reconjugate(word: &str, tense: Tense, is_plural: bool) -> Option<String> {
    let Some(forms) = auxiliary(word) else {
        let is_changed = is_plural || tense != Tense::Present;
        return plain_form(word).filter(|_| is_changed).map(|it| conjugate(&it, tense, is_plural));
    };
    let form = match tense {
        Tense::Present => forms[usize::from(is_plural)],
        Tense::Past => forms[2 + usize::from(is_plural)],
        Tense::Command => forms[4],
    };
    Some(if word.contains('’') { form.replace('\'', "’") } else { form.into() })
}

pub(super) fn conjugate(plain: &str, tense: Tense, is_plural: bool) -> String {
    let ends = |endings: &[&str]| endings.iter().any(|ending| plain.ends_with(ending));
    let before_y = plain.strip_suffix('y').filter(|stem| !stem.ends_with(is_vowel));
    let word = if plain == "be" { "is" } else { plain };
    match (tense, before_y) {
        _ if is_auxiliary(word) => reconjugate(word, tense, is_plural).unwrap_or_default(),
        (Tense::Command, _) => plain.into(),
        (Tense::Present, _) if is_plural => plain.into(),
        (Tense::Present, Some(stem)) => format!("{stem}ies"),
        (Tense::Present, _) if ends(&["s", "sh", "ch", "x", "z", "go", "do", "echo", "veto"]) => {
            format!("{plain}es")
        }
        (Tense::Present, _) => format!("{plain}s"),
        (Tense::Past, _) => irregular_past(plain).unwrap_or_else(|| match before_y {
            Some(stem) => format!("{stem}ied"),
            None if ends(&["e"]) => format!("{plain}d"),
            None if ends(&["ic"]) => format!("{plain}ked"),
            None => format!("{plain}{}ed", doubled_ending(plain).map_or(String::new(), Into::into)),
        }),
    }
}

pub(super) fn irregular_past(plain: &str) -> Option<String> {
    let prefixes = ["", "over", "under", "with", "mis", "fore", "out", "un", "up", "re", "half-"];
    prefixes.iter().find_map(|it| Some(format!("{it}{}", past_of(plain.strip_prefix(it)?)?)))
}

/// The last letter, if it is doubled before "ed".
fn doubled_ending(plain: &str) -> Option<char> {
    let root = plain.rsplit('-').next()?;
    let last = root.chars().next_back().filter(|&it| !is_vowel(it) && !"wxy".contains(it))?;
    let onset = root[..root.len() - last.len_utf8()].strip_suffix(is_vowel)?;
    let is_one_syllable = !onset.replace("qu", "").contains(is_vowel);
    (is_one_syllable || STRESSED_LAST.has(root)).then_some(last)
}

/// A Verb's name in the past tense: "confided in".
pub fn past_tense(name: &str) -> String {
    let (head, tail) = name.split_at(name.find(' ').unwrap_or(name.len()));
    conjugate(head, Tense::Past, false) + tail
}
