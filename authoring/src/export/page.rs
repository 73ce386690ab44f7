//! The web export: one HTML file that holds the page, the engine, the world and its assets.

use std::collections::BTreeMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use greenroom_engine::file::{Asset, StoryworldError, from_json, limits, readable_ron};
use greenroom_engine::player::{Save, fingerprint, identity};
use greenroom_engine::world::{AssetKind, Label, Look, Presentation};
use greenroom_web::{CSS, GZIPPED_WASM, HTML, NOTICES};
use serde::Serialize;

use super::Release;
use crate::assets::upright_size;
use crate::look::Palette;

/// The JSON that is embedded in the page for its script.
#[derive(Serialize)]
struct PageData<'r> {
    title: &'r str,
    identity: String,
    version: String,
    picture_sizes: BTreeMap<&'r str, (u32, u32)>,
    has_sounds: bool,
    font: Option<&'r str>,
    save_limit: usize,
    engine: String,
}

impl Release {
    /// The text of a page that plays the world offline. It has the limits of a `.storyworld`.
    pub fn to_page(&self) -> Result<String, StoryworldError> {
        if readable_ron(&self.world)?.len() + self.asset_bytes() > limits::STORYWORLD_BYTES {
            return Err(StoryworldError::TooLarge);
        }
        let world = script_json(&self.world);
        from_json(world.as_bytes()).or(Err(StoryworldError::NotFinite))?;
        let presentation = &self.world.presentation;
        let data = PageData {
            title: &self.world.title,
            identity: identity(&self.world),
            version: fingerprint(&self.world),
            picture_sizes: self.assets.iter().filter_map(size).collect(),
            has_sounds: self.assets.values().any(|asset| asset.kind == AssetKind::Sound),
            font: presentation.look.font.as_deref(),
            save_limit: Save::LIMIT,
            engine: BASE64_STANDARD.encode(GZIPPED_WASM),
        };

        let value = |placeholder| match placeholder {
            "language" => escaped(&presentation.language),
            "direction" => direction(presentation).into(),
            "theme" => format!("{:?}", presentation.look.theme).to_lowercase(),
            "title" => escaped(&self.world.title),
            "old_browser" => escaped(presentation.label(Label::OldBrowser)),
            "style" => colours(&presentation.look) + CSS,
            // Only `</style` could end the element, and in CSS `\/` is a `/`.
            "style_sheet" => presentation.look.style_sheet.replace("</", "<\\/"),
            "data" => script_json(&data),
            "world" => world.clone(),
            "script" => greenroom_web::script(),
            "assets" => self.assets.iter().map(|(name, it)| asset_element(name, it)).collect(),
            "notices" => escaped(NOTICES),
            other => unreachable!("the page has no placeholder called {other}"),
        };
        // One pass, so that a `{{placeholder}}` in an author's text is never expanded.
        let pieces = HTML.split("{{").map(|piece| match piece.split_once("}}") {
            Some((placeholder, rest)) => value(placeholder) + rest,
            None => piece.into(),
        });
        Ok(pieces.collect())
    }
}

fn size<'r>((name, picture): (&'r String, &Asset)) -> Option<(&'r str, (u32, u32))> {
    Some((name, upright_size(picture)?))
}

fn colours(look: &Look) -> String {
    let [light, dark] = [false, true].map(|is_dark| Palette::of(look, is_dark).to_css());
    format!("{light}\n@media (prefers-color-scheme: dark) {{ {dark} }}\n")
}

/// The page's `dir`. A world in another language that does not name it goes by its title.
fn direction(presentation: &Presentation) -> &'static str {
    const LANGUAGES: [&str; 14] =
        ["ar", "arc", "ckb", "dv", "fa", "he", "iw", "ks", "prs", "ps", "sd", "ug", "ur", "yi"];
    const SCRIPTS: [&str; 7] = ["adlm", "arab", "hebr", "nkoo", "rohg", "syrc", "thaa"];
    let tag = presentation.language.trim().to_lowercase();
    let mut subtags = tag.split(['-', '_']);
    match (subtags.next().unwrap_or_default(), subtags.next().filter(|it| it.len() == 4)) {
        ("" | "en", None) if !presentation.english => "auto",
        (_, Some(script)) if SCRIPTS.contains(&script) => "rtl",
        (language, None) if LANGUAGES.contains(&language) => "rtl",
        _ => "ltr",
    }
}

/// These follow the page's script, so that the story can be played while they are still arriving.
fn asset_element(name: &str, asset: &Asset) -> String {
    let media_type = match (asset.kind, asset.format) {
        (AssetKind::Picture, format) => format!("image/{format}"),
        (AssetKind::Sound, "mp3") => "audio/mpeg".into(),
        (AssetKind::Sound, format) => format!("audio/{format}"),
        (AssetKind::Font, format) => format!("font/{format}"),
    };
    let (name, data) = (escaped(name), BASE64_STANDARD.encode(&asset.bytes));
    format!("<script type=\"{media_type}\" id=\"{name}\">{data}</script>\n")
}

/// Escaping `<` keeps an author's text from closing the `<script>` element.
fn script_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("its maps have texts for keys").replace('<', "\\u003c")
}

pub(crate) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}
