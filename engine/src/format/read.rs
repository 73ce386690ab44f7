//! Reads a world's text, or says on which line and why it cannot.

use std::borrow::Cow;

use super::tokens::{TokenKind, tokens};
use super::{accents, errors, limits};
use crate::World;
use crate::world::Comments;

/// Why a text is not a world.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct ReadError {
    /// The line, counting from 1.
    pub line: usize,
    /// The cause, in words for an author.
    pub message: String,
}

impl ReadError {
    pub(super) fn at(text: &[u8], offset: usize, message: String) -> Self {
        Self { line: 1 + text[..offset].iter().filter(|&&byte| byte == b'\n').count(), message }
    }
}

/// The world in a file's text.
pub fn from_ron(text: &str) -> Result<World, ReadError> {
    text_within_limits(text)?;
    let text = text.trim_start_matches('\u{feff}');
    let text: Cow<str> = if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    };
    let located = |(offset, message)| ReadError::at(text.as_bytes(), offset, message);
    if let Some(error) = errors::check_before_parsing(&text) {
        return Err(located(error));
    }
    let mut world: World = super::ron_options()
        .from_str(&text)
        .map_err(|error| located(errors::explain(&text, &error)))?;
    if let Some(error) = errors::repeated_key(&text) {
        return Err(located(error));
    }
    accents::respell_references(&mut world);
    world_within_limits(&world)?;
    world.upgrade();
    if tokens(&text).any(|token| token.kind == TokenKind::Comment) {
        world.comments = Comments { source: Some((*text).into()) };
    }
    Ok(world)
}

/// The world in a file's bytes.
pub fn from_bytes(bytes: &[u8]) -> Result<World, ReadError> {
    from_ron(str::from_utf8(bytes).map_err(|error| {
        let message = "the text is not UTF-8. Save it again with the UTF-8 encoding";
        ReadError::at(bytes, error.valid_up_to(), message.into())
    })?)
}

/// The world in an exported page, which holds it as JSON since a reader for that is far smaller.
pub fn from_json(bytes: &[u8]) -> Result<World, ReadError> {
    let unreadable = |error: serde_json::Error| ReadError { line: 1, message: error.to_string() };
    let mut world: World = serde_json::from_slice(bytes).map_err(unreadable)?;
    world.upgrade();
    Ok(world)
}

/// The text of a world's file, unless a limit would keep it from being read again.
pub fn readable_ron(world: &World) -> Result<String, ReadError> {
    world_within_limits(world)?;
    let text = super::to_ron(world);
    text_within_limits(&text)?;
    Ok(text)
}

fn world_within_limits(world: &World) -> Result<(), ReadError> {
    limits::check_world(world).map_or(Ok(()), |message| Err(ReadError { line: 1, message }))
}

fn text_within_limits(text: &str) -> Result<(), ReadError> {
    match limits::check_text(text) {
        Some((offset, message)) => Err(ReadError::at(text.as_bytes(), offset, message)),
        None => Ok(()),
    }
}
