//! How a world's page looks, and the files that a world names.

use serde::{Deserialize, Serialize};

use super::content::*;
use super::{Field, FieldPath, Model, Reply, Role, World};
use crate::weave;

plain_data!(Theme);

model_struct! {
    /// How the story looks to players.
    pub struct Look {
        /// The colours, typefaces and ornaments that the fields below start from.
        theme: Theme => PLAIN,
        /// The page's colour, such as `#fff8e7`.
        paper: String => PLAIN,
        /// The text's colour.
        ink: String => PLAIN,
        /// The colour of names, ornaments and the choice in focus.
        accent: String => PLAIN,
        /// The story's typeface: a path inside the world's folder.
        font: Option<String> => FONT,
        /// The picture above the title: a path inside the world's folder.
        cover: Option<String> => PICTURE,
        /// CSS that follows the page's own.
        style_sheet: String => PLAIN,
    }
}

/// A ready-made look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Theme {
    /// A printed novel.
    #[default]
    Paper,
    /// Plain and bright, with no serifs.
    Modern,
    /// A typed report.
    Typewriter,
    /// Large, round and warm.
    Storybook,
    /// Gold on black, even for a reader who prefers light pages.
    Midnight,
}

/// What a file that a world names is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum AssetKind {
    /// A PNG, JPEG, GIF or WebP image.
    Picture,
    /// An MP3, Ogg or WAV sound.
    Sound,
    /// A WOFF2, WOFF, TrueType or OpenType font.
    Font,
}

impl AssetKind {
    /// What messages call it.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Picture => "picture",
            Self::Sound => "sound",
            Self::Font => "font",
        }
    }
}

/// One place where a world names a file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AssetRef<'w> {
    /// The field that names it.
    pub place: FieldPath,
    /// What the field is for.
    pub kind: AssetKind,
    /// Its path inside the world's folder.
    pub name: &'w str,
}

/// The file that a conversation's tag names, as in `# picture: pictures/voss.png`.
pub(crate) fn tagged_asset(tag: &str) -> Option<(AssetKind, &str)> {
    let (key, name) = tag.split_once(':').filter(|(_, name)| !name.trim().is_empty())?;
    let mut kinds = [AssetKind::Picture, AssetKind::Sound].into_iter();
    Some((kinds.find(|kind| key.trim().eq_ignore_ascii_case(kind.noun()))?, name.trim()))
}

/// A conversation with each file in its tags under a new name, or under none.
pub(super) fn with_assets_renamed(
    conversation: &str,
    mut rename: impl FnMut(AssetKind, &str) -> Option<String>,
) -> String {
    let mut renamed = conversation.to_owned();
    for tag in weave::tags(conversation).into_iter().rev() {
        if let Some((kind, name)) = tagged_asset(&conversation[tag.range()]) {
            let name = rename(kind, name).unwrap_or_default();
            renamed.replace_range(tag.range(), &format!("{}: {name}", kind.noun()));
        }
    }
    renamed
}

impl World {
    /// Each picture, sound and font that the world names, in the order of its file.
    pub fn assets(&self) -> impl Iterator<Item = AssetRef<'_>> {
        let is_asset = |field: &Field| matches!(field.content(), Content::Asset(_));
        debug_assert!(
            ![Role::FIELDS, Reply::FIELDS, super::View::FIELDS].concat().iter().any(is_asset)
        );
        let mut found = Vec::new();
        self.for_each_asset_site(|site| {
            let mut add = |(kind, name)| found.push(AssetRef { place: site.place, kind, name });
            match site.content {
                Content::Asset(kind) => add((kind, site.text)),
                Content::Conversation => {
                    let tags = weave::tags(site.text).into_iter();
                    tags.filter_map(|tag| tagged_asset(&site.text[tag.range()])).for_each(add);
                }
                _ => {}
            }
        });
        found.into_iter()
    }
}
