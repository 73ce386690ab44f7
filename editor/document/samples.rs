//! The storyworlds, premises and Verb packs that are built into the program.

use greenroom_engine::World;
use greenroom_engine::file::{self, Asset, Assets};

/// A file under `samples/`.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// The file's stem.
    pub name: &'static str,
    /// The file, exactly as the editor would save it.
    pub text: &'static str,
}

macro_rules! built_in {
    ($folder:literal: $($name:literal),*) => {
        &[$(Sample {
            name: $name,
            text: include_str!(concat!("../../", $folder, "/", $name, ".ron")),
        }),*]
    };
}

/// The first is the one that a first run opens.
pub const SAMPLES: &[Sample] =
    built_in!("samples": "the-letter", "the-last-slice", "the-late-duke", "the-night-ferry");

pub const PACKS: &[Sample] = built_in!("samples/packs": "conversation", "quarrel", "courtship", "bargains", "alibis", "things");

/// Worlds that name none of their Actors in any script or text, so that any cast can play them.
pub const PREMISES: &[Sample] = built_in!("samples/premises": "secret", "rivalry", "crime");

macro_rules! pictures {
    ($folder:literal: $($name:literal),*) => {
        &[$((
            concat!($folder, "/", $name, ".png"),
            include_bytes!(concat!("../../samples/", $folder, "/", $name, ".png")),
        )),*]
    };
}

/// The samples' pictures, by their paths under `samples/`.
const PICTURES: &[(&str, &[u8])] = pictures!("pictures":
    "bridge", "cabin", "cover", "dawn", "lamp-room", "library", "saloon", "smoking-room", "stern",
    "winter-garden"
);

impl Sample {
    pub fn named(name: &str) -> Option<Self> {
        SAMPLES.iter().chain(PREMISES).copied().find(|sample| sample.name == name)
    }

    pub fn world(self) -> World {
        file::from_ron(self.text).expect("the tests read every built-in file")
    }

    /// The pictures that its world names.
    pub fn assets(self) -> Assets {
        let world = self.world();
        let found = world.assets().filter_map(|used| {
            let &(name, bytes) = PICTURES.iter().find(|(name, _)| *name == used.name)?;
            Some((name.to_owned(), Asset::new(used.kind, bytes.to_vec()).ok()?))
        });
        Assets::packed(found.collect())
    }
}
