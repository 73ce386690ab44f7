//! A world's save files. None is ever written twice: a story is saved under a new name, and its
//! last file is then removed. So two windows cannot overwrite each other.

use std::cmp::Reverse;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use greenroom_authoring::disk::{self, file_stem_for};
use greenroom_engine::Program;
use greenroom_engine::player::{Cover, Playthrough, Save, SaveError, identity};
use greenroom_engine::world::Label;

/// How the files of stories in progress, named saves and copies end.
const STORY: &str = ".story.json";
const NAMED: &str = ".named.json";
pub(super) const COPY: &str = ".save.json";

/// Something that the player is told above the story.
#[derive(Clone)]
pub(super) struct Notice {
    pub text: String,
    /// A save that could not go on as it was, which the player may still copy.
    pub kept_save: Option<PathBuf>,
}

impl Notice {
    fn of(program: &Program, label: Label) -> Self {
        Self { text: program.world().presentation.label(label).into(), kept_save: None }
    }

    fn cannot_save(program: &Program, error: impl std::fmt::Display) -> Self {
        let label = program.world().presentation.label(Label::CannotSave);
        Self { text: format!("{label} {error}"), kept_save: None }
    }
}

/// One line of the list of saved stories.
pub(super) struct SaveEntry {
    pub path: PathBuf,
    pub title: String,
    pub choices: usize,
    pub is_present: bool,
    /// A copy is the player's own file, and is never deleted.
    pub is_copy: bool,
}

/// Where one window keeps its stories.
#[derive(Clone)]
pub(super) struct SaveFolder {
    /// The folder of every world's saves. Format 1 kept its files directly in it.
    root: PathBuf,
    folder: PathBuf,
    /// The file of the story that is being played.
    present: Option<PathBuf>,
}

impl SaveFolder {
    pub fn new(root: PathBuf, program: &Program) -> Self {
        let folder = root.join(file_stem_for(&identity(program.world())));
        Self { root, folder, present: None }
    }

    /// The file that lists the endings that she has found.
    pub fn endings_file(&self) -> PathBuf {
        self.folder.join("endings.json")
    }

    /// The story that she played last.
    pub fn latest(&self, program: &Program) -> Option<PathBuf> {
        let stories = newest_first(&self.folder, "", STORY);
        stories.into_iter().chain(self.in_format_1(program)).next()
    }

    fn in_format_1(&self, program: &Program) -> Vec<PathBuf> {
        let mut files = newest_first(&self.root, &prefix(&program.world().title), ".json");
        files.retain(|path| !ends_with(path, ".kept.json"));
        files
    }

    /// Leaves the present story's file as it is, and goes on from another file, or from none.
    pub fn switch_to(&mut self, path: Option<&Path>) {
        let is_story = |path: &&Path| path.parent() == Some(&self.folder) && ends_with(path, STORY);
        self.present = path.filter(is_story).map(Into::into);
    }

    /// Saves the present story, and says if that failed or another window has played it too.
    pub fn store(&mut self, game: &Playthrough) -> Option<Notice> {
        let program = game.story().program();
        let last = match self.write(&game.save(), STORY) {
            Ok(path) => self.present.replace(path)?,
            Err(error) => return Some(Notice::cannot_save(program, error)),
        };
        let was_taken = fs::remove_file(last).is_err_and(|it| it.kind() == io::ErrorKind::NotFound);
        was_taken.then(|| Notice::of(program, Label::OtherWindow))
    }

    pub fn store_named(&self, game: &Playthrough, name: String) -> Option<Notice> {
        let mut save = game.save();
        save.name = Some(name);
        let error = self.write(&save, NAMED).err()?;
        Some(Notice::cannot_save(game.story().program(), error))
    }

    fn write(&self, save: &Save, ending: &str) -> io::Result<PathBuf> {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let path = self.folder.join(format!("{now:020}-{}{ending}", std::process::id()));
        fs::create_dir_all(&self.folder)?;
        disk::write_atomically(&path, save.to_json().as_bytes()).map_err(io::Error::other)?;
        Ok(path)
    }

    /// Her stories and named saves, and then the copies in her downloads.
    pub fn list(&self, program: &Program, downloads: Option<&Path>) -> Vec<SaveEntry> {
        let world = program.world();
        let own =
            newest_first(&self.folder, "", ".json").into_iter().chain(self.in_format_1(program));
        let copies = downloads.map(|it| newest_first(it, &prefix(&world.title), COPY));
        let entry = |path: PathBuf| {
            let save = Save::read(&path).ok()?.ok().filter(|save| save.belongs_to(world))?;
            let (is_present, is_copy) =
                (self.present.as_ref() == Some(&path), ends_with(&path, COPY));
            let label = if is_present { Label::PresentStory } else { Label::EarlierStory };
            let title = match (save.name, is_copy) {
                (_, true) => path.file_name()?.to_string_lossy().into_owned(),
                (Some(name), _) => name,
                (None, _) if save.choices.is_empty() && !is_present => return None,
                (None, _) => world.presentation.label(label).into(),
            };
            Some(SaveEntry { title, choices: save.choices.len(), is_present, is_copy, path })
        };
        own.chain(copies.into_iter().flatten()).filter_map(entry).collect()
    }
}

fn prefix(title: &str) -> String {
    format!("{}.", file_stem_for(title))
}

fn ends_with(path: &Path, ending: &str) -> bool {
    path.as_os_str().to_string_lossy().ends_with(ending)
}

fn newest_first(folder: &Path, prefix: &str, ending: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let named = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix));
    let mut paths: Vec<_> = named.map(|it| it.path()).filter(|it| ends_with(it, ending)).collect();
    paths.sort_by_cached_key(|it| {
        Reverse((it.metadata().and_then(|it| it.modified()).ok(), it.clone()))
    });
    paths
}

/// Goes on from a file, which is left as it is. The notice says what did not go on.
pub(super) fn resume(
    path: &Path,
    program: &Arc<Program>,
    version: &str,
) -> (Option<Playthrough>, Option<Notice>) {
    let save = Save::read(path).unwrap_or(Err(SaveError::Damaged));
    let game = save.and_then(|save| Playthrough::resume(program.clone(), version.into(), &save));
    let text = match &game {
        Ok(game) => game.notice(),
        Err(error) => Some(Notice::of(program, error.label()).text),
    };
    (game.ok(), text.map(|text| Notice { text, kept_save: Some(path.into()) }))
}

/// Where a browser would put a download.
pub(super) fn downloads() -> Option<PathBuf> {
    let home = std::env::home_dir()?;
    Some(home.join("Downloads")).filter(|folder| folder.is_dir()).or(Some(home))
}

/// Writes a save or a text under an unused name with an ending. The notice gives its path or the error.
pub(super) fn copy(
    folder: Option<&Path>,
    cover: &Cover,
    ending: &str,
    save: io::Result<Vec<u8>>,
) -> Notice {
    let write = || {
        let (folder, save) = (folder.ok_or(io::ErrorKind::NotFound)?, save?);
        let numbered = |number| folder.join(format!("{}{number}{ending}", prefix(&cover.title)));
        let path = (1..10_000).map(numbered).find(|name| !name.exists());
        let path = path.ok_or(io::ErrorKind::AlreadyExists)?;
        fs::File::create_new(&path)?.write_all(&save)?;
        io::Result::Ok(path)
    };
    let text = match write() {
        Ok(path) => cover.label(Label::Copied).replace("{}", &path.to_string_lossy()),
        Err(error) => format!("{} {error}", cover.label(Label::CannotSave)),
    };
    Notice { text, kept_save: None }
}
