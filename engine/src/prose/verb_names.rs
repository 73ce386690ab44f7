//! What can be told from a Verb's name alone.

use super::inflection::plain_form;
use super::lexicon::{Entry, PARTICLES, PREPOSITIONS, Verbhood, Words, is_adjective};

/// Whether the name of a Verb asks for a person after it, as "slap" and "wave at" do, and "faint"
/// and "make excuses" do not.
pub fn suggests_object(name: &str) -> bool {
    let name = name.to_lowercase();
    let words: Vec<_> = name.split([' ', '_']).filter(|it| !it.is_empty()).collect();
    let Some(head) = words.first().map(|it| Entry::of(&plain_verb(it))) else { return false };
    // WordNet lets these have a person as their object, but a writer seldom means them so.
    static SOLITARY: Words = Words::new(
        "leave wait run walk hide sit stand rest sleep wake dress wash move return drink eat relax
        worry panic retire withdraw surrender work hurry march dance pass fail turn stop retreat",
    );
    match words[..] {
        [verb] if preposition_after(verb).is_some() => true,
        [verb] => head.takes_person() && !SOLITARY.has(verb),
        [verb, last] if PARTICLES.has(last) => {
            head.takes_person() && !SOLITARY.has(verb) && !head.is_intransitive()
        }
        [.., last] => PREPOSITIONS.has(last) && !PARTICLES.has(last),
        [] => false,
    }
}

/// For a verb that is done to someone, but takes a preposition to say so.
pub(super) fn preposition_after(verb: &str) -> Option<&'static str> {
    static TO: Words = Words::new(
        "apologise apologize reply retort lie confess talk speak listen whisper complain boast propose declare",
    );
    static WITH: Words =
        Words::new("flirt gossip argue chat quarrel plead reason bargain agree disagree");
    static AT: Words = Words::new("glare stare wink sneer scowl shout yell smile wave");
    [(&TO, " to"), (&WITH, " with"), (&AT, " at")]
        .into_iter()
        .find(|it| it.0.has(verb))
        .map(|it| it.1)
}

/// Whether a word can follow the name directly. If not, it goes in brackets.
pub(super) fn takes_object(name: &str) -> bool {
    let (head, tail) = name.split_once(' ').unwrap_or((name, ""));
    let (entry, last) = (Entry::of(&plain_verb(head)), tail.rsplit(' ').next().unwrap_or_default());
    let is_transitive = entry.is_transitive() || !entry.is_verb();
    begins_with_verb(name)
        && (PREPOSITIONS.has(last) || (is_transitive && (tail.is_empty() || PARTICLES.has(tail))))
}

/// False of "small talk" and "apology". A word that the lexicon lacks passes for a verb.
pub(super) fn begins_with_verb(name: &str) -> bool {
    let head = plain_verb(name.split(' ').next().unwrap_or_default());
    let entry = Entry::of(&head);
    entry.is_verb() || (entry.verbhood() == Verbhood::Unknown && !is_adjective(&head))
}

/// "leave", whether it was named "leave" or "Leaves".
pub(super) fn plain_verb(word: &str) -> String {
    let word = word.to_lowercase();
    plain_form(&word)
        .filter(|it| Entry::of(it).is_verb() && !Entry::of(&word).is_verb())
        .unwrap_or(word)
}
