//! Turns a Storytron `.stw` file into an ordinary world that tells the same stories.
//!
//! Storytron's oddities stop here. Each becomes a setting that any author could use, a condition
//! in a script, or a function that is written into the world.

mod audiences;
mod cast;
mod kind;
mod report;
mod roles;
mod script;
mod source;
mod traits;
mod travel;
mod unlisted;
mod usage;
mod verbs;
mod views;
mod xml;

use std::sync::Arc;

pub use report::{Remark, RemarkKind, Report};

use crate::World;
use crate::assets::Assets;
use crate::world::{Motive, Presentation, Settings};
use kind::Kind;
use script::Translator;
use source::Source;
use usage::Usage;

/// Storytron stops a story with the Event after its thousandth.
const EVENT_LIMIT: u32 = 1001;

/// The result of an import.
#[derive(Clone, Debug)]
pub struct Imported {
    /// The world, which may have problems of its own.
    pub world: World,
    /// What could not be carried across as it was.
    pub report: Report,
}

/// Why nothing at all could be imported.
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    /// The file is not UTF-8.
    #[error("it is not UTF-8 text, as Storytron's files are: {0}")]
    NotText(#[from] std::str::Utf8Error),
    /// The XML is malformed. Holds the parser's message.
    #[error("its XML is damaged: {0}")]
    Damaged(String),
    /// The root element is another. Holds its name.
    #[error("it is XML, but not a Storytron storyworld: its outermost element is <{0}>")]
    NotAStoryworld(String),
    /// The file's version is unsupported. Holds that version.
    #[error(
        "it is of Storytron's version {0}, and only 0.935 to 0.939 can be read. \
         The last release of SWAT can save an older file as 0.939"
    )]
    Version(String),
    /// A required part is missing. Holds a description of it.
    #[error("it is damaged: {0} is missing")]
    Missing(&'static str),
    /// The file is past a limit.
    #[error("it has more {what} than the limit of {limit}")]
    TooMany {
        /// What there is too much of.
        what: &'static str,
        /// How many are allowed.
        limit: usize,
    },
}

/// Imports the bytes of a `.stw` file. `name` is the file's without its extension: it gives the
/// title, and the folder of `assets` in which Storytron keeps its pictures.
pub fn import(bytes: &[u8], name: &str, assets: &Assets) -> Result<Imported, ImportError> {
    let document = xml::parse(std::str::from_utf8(bytes)?)?;
    let mut report = Report::default();
    let source = Source::read(document.root_element(), &mut report)?;
    let usage = Usage::of(&source);
    let mut world = World {
        title: name.into(),
        credits: source.copyright.into(),
        protagonist: source.words(Kind::Actor).get(1).map(|actor| actor.name.clone()),
        settings: settings(&source),
        presentation: Presentation { english: false, ..Presentation::default() },
        ..World::default()
    };
    cast::fill(&mut world, &source, &usage, assets, &mut report);
    let mut translator = Translator::new(&source, &usage, &mut report);
    verbs::fill(&mut world, &mut translator);
    roles::fill(&mut world, &mut translator);
    travel::fill(&mut world, &mut translator);
    world.variables = translator.variables().map(Arc::new).collect();
    world.functions = translator.functions().into_iter().map(Arc::new).collect();
    world.keep_texts_verbatim();
    report.finish();
    Ok(Imported { world, report })
}

fn settings(source: &Source<'_>) -> Settings {
    Settings {
        opening: source.words(Kind::Verb).first().map(|verb| verb.name.clone()),
        ending: source.verb_named(source::ENDING).map(|verb| source.name(Kind::Verb, verb).into()),
        timeout: None,
        player_timeout: Some(source.timeout),
        event_limit: EVENT_LIMIT,
        exact_numbers: true,
        ignored_motives: Motive::ALL.into(),
        visits_reveal_stages: false,
        knows_hidden_props: true,
        preparing_occupies: true,
        cuts_occupation_short: true,
        always_finishes_turn: (source.scripts().flat_map(xml::Token::walk))
            .any(|token| matches!(token.label, "SetActive" | "SetUnconscious")),
        duplicate_plans: true,
        demands_answer: true,
        ..Settings::default()
    }
}
