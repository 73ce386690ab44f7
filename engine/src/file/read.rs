//! Reads a world's text, or says on which line and why it cannot.

use crate::World;

/// Why a text is not a world.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct ReadError {
    pub line: usize,
    pub message: String,
}

/// The world in a file's text.
pub fn from_ron(text: &str) -> Result<World, ReadError> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    super::ron_options()
        .from_str(&text)
        .map_err(|error| ReadError { line: error.span.end.line, message: error.code.to_string() })
}
