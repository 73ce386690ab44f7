//! Asks the author about a word that English can read in two ways, and writes her answer into the text.

use std::ops::Range;

use crate::prose::{Ambiguity, Interpretation};
use crate::state::Sentence;
use crate::syntax::{Name, quote_text};
use crate::value::Value;
use crate::{Program, template};

/// A word of a template that could be read in two ways.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// The word, as it was typed.
    pub word: String,
    /// The reading that stands until she answers comes first.
    pub answers: [Answer; 2],
    /// The two words or marks before it, the nearest first.
    before: [String; 2],
}

/// One way to read a word.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// What it would mean: "a thing", "what the Subject does".
    pub meaning: String,
    replacement: String,
}

impl Question {
    pub(super) fn new(program: &Program, sentence: &Sentence, found: &Ambiguity) -> Option<Self> {
        let Ambiguity { before, word, readings } = found.clone();
        let socket = |who: Value| {
            let position = sentence.words.iter().position(|&it| it == who);
            let socket = position.and_then(|at| program.verb(sentence.verb).sockets.get(at));
            if who == sentence.subject.into() {
                Some("subject")
            } else {
                socket.map(|it| it.name())
            }
        };
        let [taken, other] = readings.map(|reading| {
            let (meaning, replacement) = match reading {
                Interpretation::Noun => ("things".into(), format!("{{{}}}", quote_text(&word))),
                Interpretation::Contraction(verb) => (format!("“{verb}”"), format!(" {verb}")),
                Interpretation::Verb(who, plural) => {
                    let name = socket(who)?;
                    let slot = Name { quoted: !Name::is_plain(name), ..Name::bare(name) };
                    let name = if name == "subject" { "Subject" } else { name };
                    (format!("what the {name} does"), format!("{{{slot}: {word}|{plural}}}"))
                }
            };
            Some(Answer { meaning, replacement })
        });
        Some(Self { answers: [taken?, other?], word, before })
    }

    /// Where the word stands in a template, if it still does.
    pub fn find(&self, text: &str) -> Option<Range<usize>> {
        let marked = template::regions(text);
        let [nearest, next] = &self.before;
        let found = text.match_indices(&self.word).map(|(at, _)| at..at + self.word.len());
        let found = found.filter(|range| {
            let before = text[..range.start].trim_end();
            let begins_branch = before.ends_with(['[', '|', ']', '}', ':', '*']);
            let is_inside_word = text[..range.start].ends_with(char::is_alphanumeric)
                || text[range.end..].starts_with(char::is_alphanumeric);
            let is_settled = marked.iter().any(|(span, _)| span.range().contains(&range.start))
                || (before.ends_with(':') && text[range.end..].starts_with('|'));
            (before.ends_with(nearest) || begins_branch) && !is_inside_word && !is_settled
        });
        // Of several, it is the first that has both of the words before it.
        found.min_by_key(|range| {
            let rest = text[..range.start].trim_end().strip_suffix(nearest.as_str());
            !rest.is_some_and(|rest| rest.trim_end().ends_with(next))
        })
    }

    /// Rewrites a template so that the word can be read in one way only.
    pub fn settle(&self, text: &mut String, answer: &Answer) {
        if let Some(range) = self.find(text) {
            text.replace_range(range, &answer.replacement);
        }
    }
}
