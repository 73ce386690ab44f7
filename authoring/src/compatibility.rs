//! What an update would do to players' stories, found from an earlier export or a player's save.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

use greenroom_engine::file::{self, FileError, FileKind, limits};
use greenroom_engine::grammar::plural;
use greenroom_engine::player::{Playthrough, Resumed, Save, fingerprint, identity};
use greenroom_engine::story::Loss;
use greenroom_engine::{Program, World};
use serde::{Deserialize, Serialize};

/// The result of comparing a world with an earlier export or a save.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Compatibility {
    /// What would take a player back, or keep her save from going on.
    pub breaks: Vec<String>,
    /// What her story would go on without.
    pub drops: Vec<String>,
}

impl fmt::Display for Compatibility {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict =
            self.breaks.is_empty().then_some("Nothing breaks: play goes on where it was.");
        let lines = self.breaks.iter().chain(&self.drops).map(String::as_str);
        out.write_str(&Vec::from_iter(verdict.into_iter().chain(lines)).join("\n"))
    }
}

/// Checks a world against a `.json` save, or an earlier `.html`, `.storyworld` or `.ron`.
pub fn check(program: &Arc<Program>, path: &Path) -> Result<Compatibility, FileError> {
    if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json")) {
        let save = Save::read(path)?.map_err(|error| unreadable(path, error))?;
        return Ok(with_save(program, &save));
    }
    let (earlier, is_format_1) = match FileKind::of(path) {
        FileKind::Page => world_in_page(path)?,
        _ => (file::open(path)?.world, is_storyworld_of_format_1(path).unwrap_or(false)),
    };
    let language = &earlier.presentation.language;
    if earlier.id == format!("{}-{language}", identity(program.world())) {
        let why = "it is a translation, which has saves of its own. \
                   Export the new translation as a .storyworld, and check that against it";
        return Err(unreadable(path, why));
    }
    let mut found = with_world(program, earlier);
    found.drops.extend(is_format_1.then(|| {
        "An export of format 1 saves only choices. They are made again for as long as they are on offer.".into()
    }));
    Ok(found)
}

/// Opening a world upgrades it, so this reads the format that the export wrote on its second line.
fn is_storyworld_of_format_1(path: &Path) -> Option<bool> {
    let mut archive = zip::ZipArchive::new(File::open(path).ok()?).ok()?;
    let line = BufReader::new(archive.by_name(file::STORYWORLD_TEXT).ok()?).lines().nth(1)?;
    Some(line.ok()?.trim() == "format: 1,")
}

fn unreadable(path: &Path, why: impl ToString) -> FileError {
    FileError::Read { path: path.into(), cause: io::Error::other(why.to_string()) }
}

/// The world in a page, and whether that is of format 1.
fn world_in_page(path: &Path) -> Result<(World, bool), FileError> {
    /// An export of format 1 holds its world's file here.
    #[derive(Deserialize)]
    struct Parcel {
        world: String,
    }
    // Base 64 and escapes make a page larger than what it holds.
    let page = file::read(path, 2 * limits::STORYWORLD_BYTES)?;
    let page = String::from_utf8_lossy(&page);
    let json = |id: &str| {
        let (_, rest) =
            page.split_once(&format!(r#"<script type="application/json" id="{id}">"#))?;
        Some(rest.split_once("</script>")?.0)
    };
    let parcel = json("parcel").and_then(|it| serde_json::from_str::<Parcel>(it).ok());
    let world = json("world").map(|world| file::from_json(world.as_bytes()));
    let world = world.or_else(|| Some(file::from_ron(&parcel.as_ref()?.world)));
    let world =
        world.ok_or_else(|| unreadable(path, "it is not a page that Greenroom exported"))?;
    let world = world.map_err(|cause| FileError::Content { path: path.into(), cause })?;
    Ok((world, parcel.is_some()))
}

fn with_save(program: &Arc<Program>, save: &Save) -> Compatibility {
    let game = Playthrough::resume(program.clone(), fingerprint(program.world()), save);
    let going_back = |lost| {
        format!("She would go back by {} of {}.", plural(lost, "choice"), save.choices.len())
    };
    let breaks = match game.as_ref().map(Playthrough::resumed) {
        Err(error) => format!("The save cannot go on: {error}."),
        Ok(Resumed::Whole) => return Compatibility::default(),
        Ok(Resumed::WentBack { lost, needs }) => {
            format!("Her story needs the {needs}, which is gone. {}", going_back(*lost))
        }
        Ok(Resumed::Retold { lost: 0 }) => {
            "Her choices would be made again, and tell a different story.".into()
        }
        Ok(&Resumed::Retold { lost }) => {
            format!("A choice of hers is no longer on offer. {}", going_back(lost))
        }
    };
    Compatibility { breaks: vec![breaks], drops: Vec::new() }
}

fn with_world(program: &Arc<Program>, earlier: World) -> Compatibility {
    let mut found = Compatibility::default();
    let id = identity(&earlier);
    if id != identity(program.world()) {
        found.breaks.push(format!(
            "“{}” counts as another world, so its saves would not be found. If it is this one, \
             put id: \"{id}\" in this world's file.",
            earlier.title
        ));
    }
    for loss in program.losses_since(&Program::new(earlier)) {
        match loss {
            Loss::GoesBack(thing) => {
                found.breaks.push(format!("The {thing} is gone. A story that needs it goes back."));
            }
            Loss::Dropped(thing) => {
                found.drops.push(format!("The {thing} is gone. Stories go on without it."));
            }
        }
    }
    found
}
