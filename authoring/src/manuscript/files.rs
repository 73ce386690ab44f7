//! Sends a world's texts out in a file, and reads the file that comes back.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use greenroom_engine::Program;
use greenroom_engine::file::{self, FileError, limits};
use greenroom_engine::grammar::plural;

use super::{Corrections, Markup, Text, Translated, html, po, table, translation};
use crate::disk::write_export;

#[derive(Debug, thiserror::Error)]
pub enum TextFileError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{0} must end in .csv, .po or .html.")]
    UnknownKind(PathBuf),
    #[error("{0}: {1}.")]
    Content(PathBuf, String),
}

fn fault(path: &Path, why: impl Into<String>) -> TextFileError {
    TextFileError::Content(path.into(), why.into())
}

/// Writes a table, a translator's file or a page, going by the file's name. The translations in
/// an existing `.po` are kept, and a table that holds unapplied corrections is never replaced.
pub fn write_texts(program: &Arc<Program>, path: &Path) -> Result<(), TextFileError> {
    let has_content = path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
    let bytes = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("csv") => {
            let earlier = has_content.then(|| read_corrections(program, path)).transpose()?;
            if let Some(count @ 1..) = earlier.map(|it| it.outstanding) {
                let rows = plural(count, "corrected row");
                let why =
                    format!("it has {rows} that the world lacks. Apply it, or choose another name");
                return Err(fault(path, why));
            }
            table::write(program)
        }
        Some("po" | "pot") => {
            let earlier = if has_content { read_messages(path)? } else { Vec::new() };
            let language = language_in_name(path).unwrap_or_default();
            po::write(&translation::messages(program, &language, earlier)).into()
        }
        Some("html" | "htm") => html::write(program).into(),
        _ => return Err(TextFileError::UnknownKind(path.into())),
    };
    Ok(write_export(path, &bytes)?)
}

/// Compares a corrected table with the world.
pub fn read_corrections(program: &Program, path: &Path) -> Result<Corrections, TextFileError> {
    let why = "it is not a table of texts, which has the columns id, text and checksum";
    Corrections::read(program, &read_text(path)?).ok_or_else(|| fault(path, why))
}

/// The world in the language of a `.po`.
pub fn read_translation(program: &Arc<Program>, path: &Path) -> Result<Translated, TextFileError> {
    let messages = read_messages(path)?;
    let header = messages.iter().filter(|it| it.is_header()).flat_map(|it| it.translation.lines());
    let stated = header.filter_map(|line| line.strip_prefix("Language:")).map(str::trim).next();
    let stated = stated.filter(|it| !it.is_empty()).map(|it| it.replace('_', "-"));
    let why = "it does not say what language it is in. Name it after that, as in de.po";
    let language = stated.or_else(|| language_in_name(path)).ok_or_else(|| fault(path, why))?;
    if messages.iter().all(|message| message.context.is_empty()) {
        return Err(fault(path, "it has none of the messages that `greenroom text` writes"));
    }
    Translated::new(program, &language, &messages).map_err(|why| fault(path, why))
}

fn read_messages(path: &Path) -> Result<Vec<po::Message>, TextFileError> {
    po::read(&read_text(path)?).map_err(|why| fault(path, why))
}

fn read_text(path: &Path) -> Result<String, TextFileError> {
    let bytes = file::read(path, 4 * limits::WORLD_BYTES)?;
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into()),
        _ => Err(fault(path, "it is not UTF-8. Save it again as UTF-8 (in Excel, “CSV UTF-8”)")),
    }
}

/// The language of a file named like `de.po` or `story.pt_BR.po`.
fn language_in_name(path: &Path) -> Option<String> {
    let tag = path.file_stem()?.to_str()?.rsplit('.').next()?.replace('_', "-");
    let mut parts = tag.split('-');
    let is_tag =
        parts.next().is_some_and(|it| it.len() == 2 && it.chars().all(|c| c.is_ascii_lowercase()))
            && parts.all(|it| it.starts_with(|c: char| c.is_ascii_uppercase()));
    is_tag.then_some(tag)
}

/// A mistake that some new wording has, and that the text does not have already.
pub(super) fn new_mistake(program: &Program, text: &Text, new: &str) -> Option<String> {
    match text.markup {
        Markup::Template => {
            let scope = program.scope(text.address.place);
            let mistakes = |source| program.analyse_in(&scope, source).diagnostics;
            let (old, mut found) = (mistakes(&text.text), mistakes(new).into_iter());
            let mistake = found.find(|it| old.iter().all(|old| old.message != it.message))?;
            let excerpt = crate::edit::excerpt(new, mistake.span.range().start);
            Some(format!("{}, at “{excerpt}”", mistake.message))
        }
        Markup::Label if text.text.contains("{}") && !new.contains("{}") => {
            Some("it has lost its {}, where Greenroom puts some words".into())
        }
        _ => None,
    }
}
