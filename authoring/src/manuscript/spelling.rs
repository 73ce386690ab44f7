//! Hunspell dictionaries, and the words that count as right in one world.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{env, fs};

use greenroom_engine::World;
use greenroom_engine::names::normal_form;
use greenroom_engine::world::ItemKind;
use rustc_hash::FxHashSet;

use super::words::words;

const AFFIXES: &str = include_str!("../../dictionaries/en_US.aff");
const AMERICAN: &str = include_str!("../../dictionaries/en_US.dic");
const COMMONWEALTH: &str = include_str!("../../dictionaries/commonwealth.dic");

const MAX_SUGGESTIONS: usize = 6;

pub struct Dictionary(spellbook::Dictionary);

impl Dictionary {
    /// The dictionary for a tag such as `en` or `pt-BR`, or else why there is none, as a sentence.
    /// It is read once, which takes longer than a frame.
    pub fn of(language: &str) -> Result<Arc<Self>, String> {
        type Loaded = BTreeMap<String, Result<Arc<Dictionary>, String>>;
        static LOADED: Mutex<Loaded> = Mutex::new(BTreeMap::new());
        let name = language.trim().replace('-', "_").to_lowercase();
        let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        let load = |name: &String| Self::load(name, language).map(Arc::new);
        loaded.entry(name).or_insert_with_key(load).clone()
    }

    fn load(name: &str, language: &str) -> Result<Self, String> {
        let is_built_in = matches!(name, "" | "en" | "en_us");
        let parsed = match (!is_built_in).then(|| installed(name)).flatten() {
            Some(path) => read(&path).map_err(|why| format!("{}: {why}", path.display())),
            None if name == "en_us" => parse(AFFIXES, AMERICAN),
            None if is_built_in || name.starts_with("en_") => {
                parse(AFFIXES, &[AMERICAN, COMMONWEALTH].concat())
            }
            None => Err(format!("no Hunspell dictionary for “{language}” is installed")),
        };
        parsed.map_err(|why| format!("Spelling is not checked: {why}."))
    }

    pub fn knows(&self, word: &str) -> bool {
        self.0.check(&plain(word))
    }

    /// What a misspelt word may have meant, likeliest first.
    pub fn suggestions(&self, word: &str) -> Vec<String> {
        let mut found = Vec::new();
        self.0.suggest(&plain(word), &mut found);
        let apostrophe = if word.contains('\'') { "'" } else { "’" };
        found.iter().take(MAX_SUGGESTIONS).map(|it| it.replace('\'', apostrophe)).collect()
    }
}

fn plain(word: &str) -> String {
    normal_form(word).replace('’', "'")
}

fn parse(affixes: &str, words: &str) -> Result<Dictionary, String> {
    spellbook::Dictionary::new(affixes, words).map(Dictionary).map_err(|error| error.to_string())
}

/// Reads a `.dic` and its `.aff`, in the encoding that the latter declares.
fn read(path: &Path) -> Result<Dictionary, String> {
    let bytes = |path: &Path| fs::read(path).map_err(|error| error.to_string());
    let (affixes, words) = (bytes(&path.with_extension("aff"))?, bytes(path)?);
    let declared = affixes.split(|&byte| byte == b'\n').find_map(|line| line.strip_prefix(b"SET"));
    let encoding = declared.and_then(encoding_rs::Encoding::for_label);
    let encoding = encoding.unwrap_or(encoding_rs::WINDOWS_1252);
    parse(&encoding.decode(&affixes).0, &encoding.decode(&words).0)
}

/// The system's `.dic` for a language. `de` is served by `de_DE`, or else by any other `de_`.
fn installed(name: &str) -> Option<PathBuf> {
    let own = [".local/share/hunspell", "Library/Spelling"];
    let own = own.into_iter().filter_map(|folder| Some(env::home_dir()?.join(folder)));
    let system = [
        "/usr/share/hunspell",
        "/usr/share/myspell",
        "/usr/local/share/hunspell",
        "/Library/Spelling",
    ];
    let listed = env::var_os("DICPATH").unwrap_or_default();
    let folders = env::split_paths(&listed).chain(own).chain(system.map(PathBuf::from));
    let files = folders.flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
    let ranked =
        files.filter(|path| path.extension().is_some_and(|it| it == "dic")).filter_map(|path| {
            let stem = path.file_stem()?.to_str()?.replace('-', "_").to_lowercase();
            let rank = match stem.strip_prefix(name)? {
                "" => 0,
                region => 1 + u8::from(region.strip_prefix('_')? != name),
            };
            Some((rank, path))
        });
    ranked.min_by_key(|(rank, _)| *rank).map(|(_, path)| path)
}

/// The words of a world's names, and those of its word list.
#[derive(Debug, Default)]
pub struct OwnWords(FxHashSet<String>);

impl OwnWords {
    pub fn of(world: &World) -> Self {
        let names = ItemKind::ALL.iter().flat_map(|&kind| world.names(kind));
        let pronouns = world.actors.iter().flat_map(|actor| actor.pronouns.forms());
        let listed = world.word_list.iter().chain([&world.author]).map(String::as_str);
        let phrases = names.chain(pronouns).chain(listed);
        let own = phrases.flat_map(|it| words(it, 0..it.len()).map(|word| plain(&it[word])));
        Self(own.map(|word| word.to_lowercase()).collect())
    }

    /// Whether a word is one of them, in any case, or the plural or possessive of one.
    pub fn contains(&self, word: &str) -> bool {
        let word = plain(word).to_lowercase();
        let mut stems = ["", "'s", "s"].iter().filter_map(|end| word.strip_suffix(end));
        stems.any(|it| self.0.contains(it))
    }
}
