//! The player's choices, from a file of JSON Lines.

use std::path::{Path, PathBuf};

use greenroom_engine::file::{self, limits};
use greenroom_engine::{NamedChoice, Story};
use serde::Deserialize;

use crate::cli::{Failure, Outcome};

pub struct Choices {
    path: PathBuf,
    /// Each with the number of its line.
    rest: std::vec::IntoIter<(usize, NamedChoice)>,
}

/// A line must state its Verb, so that a misspelt key is not taken for doing nothing.
#[derive(Deserialize)]
#[serde(expecting = "a choice")]
struct Line {
    #[serde(deserialize_with = "Option::deserialize")]
    verb: Option<String>,
    words: Option<Vec<String>>,
}

impl Choices {
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let text = String::from_utf8(file::read(path, limits::WORLD_BYTES)?)
            .map_err(|_| Failure::Fault(format!("{} is not UTF-8 text.", path.display())))?;
        let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
        let choices = lines.filter(|(_, line)| !line.trim().is_empty()).map(|(number, line)| {
            let Line { verb, words } = serde_json::from_str(line).map_err(|error| {
                let (path, error) = (path.display(), error.to_string().replace("line 1 ", ""));
                let example = r#"{"verb": "accuse", "words": ["Tom"]} or {"verb": null}"#;
                Failure::Fault(format!("{path}:{number}: {error}. A choice looks like {example}."))
            })?;
            Ok((number, NamedChoice { verb, words: words.unwrap_or_default() }))
        });
        let choices: Vec<_> = choices.collect::<Result<_, Failure>>()?;
        Ok(Self { path: path.into(), rest: choices.into_iter() })
    }

    /// Answers the story with the next choice, unless they have run out.
    pub fn make_next(&mut self, story: &mut Story) -> Option<Outcome> {
        let (line, choice) = self.rest.next()?;
        Some(story.choose_named(&choice).map_err(|_| {
            let (path, minute, menu) = (self.path.display(), story.facts().minute, menu(story));
            let choice = serde_json::json!(choice);
            Failure::Fault(format!(
                "{path}:{line}: {choice} is not on offer at minute {minute}. On offer:{menu}"
            ))
        }))
    }
}

/// The choices on offer as a file would give them, with at most a few for each Verb.
fn menu(story: &Story) -> String {
    const MOST: usize = 12;
    let Some(offer) = story.offer() else { return String::new() };
    let mut lines = Vec::new();
    for verb in offer.verbs {
        let mut sentences = story.sentences(verb).map(|choice| choice.named(story.program()));
        lines.extend(sentences.by_ref().take(MOST).map(|it| serde_json::json!(it).to_string()));
        if sentences.next().is_some() {
            lines.push(format!("and more ways to “{}”", story.program().name(verb)));
        }
    }
    lines.extend(offer.may_do_nothing.then(|| r#"{"verb":null}"#.into()));
    lines.iter().flat_map(|line| ["\n  ", line]).collect()
}
