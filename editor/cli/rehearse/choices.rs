//! The player's choices, from a file of JSON Lines.

use std::path::{Path, PathBuf};

use greenroom_authoring::explanation::refusal;
use greenroom_engine::file::{self, limits};
use greenroom_engine::{NamedChoice, Story};
use serde::Deserialize;

use crate::cli::Failure;

pub struct Choices {
    path: PathBuf,
    pub all: Vec<NamedChoice>,
    /// The number of the line that each is on.
    lines: Vec<usize>,
}

/// A line must state its Verb, so that a misspelt key is not taken for doing nothing.
#[derive(Deserialize)]
#[serde(expecting = "a choice")]
struct ChoiceLine {
    #[serde(deserialize_with = "Option::deserialize")]
    verb: Option<String>,
    words: Option<Vec<String>>,
    line: Option<String>,
}

impl Choices {
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let text = String::from_utf8(file::read(path, limits::WORLD_BYTES)?)
            .map_err(|_| Failure::Failed(format!("{} is not UTF-8 text.", path.display())))?;
        let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
        let choices = lines.filter(|(_, line)| !line.trim().is_empty()).map(|(number, line)| {
            let ChoiceLine { verb, words, line } = serde_json::from_str(line).map_err(|error| {
                let (path, error) = (path.display(), error.to_string().replace("line 1 ", ""));
                let example = r#"{"verb": "accuse", "words": ["Tom"]} or {"verb": null}"#;
                Failure::Failed(format!("{path}:{number}: {error}. Each line is like {example}."))
            })?;
            Ok((number, NamedChoice { verb, words: words.unwrap_or_default(), line }))
        });
        let (lines, all) = choices.collect::<Result<_, Failure>>()?;
        Ok(Self { path: path.into(), all, lines })
    }

    /// A message for the first choice that a finished story did not ask for, if there is one.
    pub fn unused(&self, position: usize) -> Option<String> {
        let line = self.lines.get(position)?;
        Some(format!("{}:{line}: the story ended before this choice.", self.path.display()))
    }

    /// The error for a rejected choice, with the choices that were on offer.
    pub fn refused(&self, position: usize, story: &Story) -> Failure {
        let (path, line, choice) = (self.path.display(), self.lines[position], &self.all[position]);
        let (now, why, choice) = (story.time(), refusal(story, choice), json(choice));
        Failure::Failed(format!(
            "{path}:{line}: {choice} is not on offer at {now}: {why}.\nOn offer:{}",
            menu(story)
        ))
    }
}

fn json(choice: &NamedChoice) -> String {
    serde_json::json!(choice).to_string()
}

/// The choices on offer as a file would give them, with at most a few for each Verb.
fn menu(story: &Story) -> String {
    const MOST: usize = 12;
    let Some(offer) = story.offer() else { return String::new() };
    let mut lines = Vec::new();
    for verb in offer.verbs {
        let mut sentences = story.sentences(verb).map(|choice| story.named(&choice));
        lines.extend(sentences.by_ref().take(MOST).map(|it| json(&it)));
        if sentences.next().is_some() {
            lines.push(format!("and more ways to “{}”", story.program().name(verb)));
        }
    }
    lines.extend(offer.may_do_nothing.then(|| json(&NamedChoice::default())));
    lines.iter().flat_map(|line| ["\n  ", line]).collect()
}
