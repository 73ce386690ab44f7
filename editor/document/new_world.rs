//! A new world: a premise or a blank page, with a cast that is typed on one line.

use std::sync::Arc;

use greenroom_authoring::edit::{self, NameError};
use greenroom_engine::World;
use greenroom_engine::world::{ItemKind, Pronouns};

pub const EXAMPLE_CAST: &str = "Ada (she), Bram (he), Cleo (she), Dev (they)";
/// Every premise can be played by this many, and more.
const SMALLEST_CAST: usize = 2;
/// The most Actors that a world's file may have.
const LARGEST_CAST: usize = 1000;

#[derive(Debug, thiserror::Error)]
pub enum CastError {
    #[error("In “{0}”, the brackets should hold she, he, they or it, and be followed by a comma.")]
    Pronoun(String),
    #[error("A premise needs a cast of two or more, with commas between them.")]
    TooFew,
    #[error("A cast can have at most {LARGEST_CAST} Actors.")]
    TooMany,
    #[error(transparent)]
    Name(#[from] NameError),
}

/// The first of the cast is the Protagonist. With no cast, a premise keeps the one that it has.
pub fn new_world(premise: Option<&World>, cast: &str) -> Result<World, CastError> {
    let mut world = premise.cloned().unwrap_or_else(World::starter).with_new_identity();
    let entries = cast.split([',', '\n']).map(str::trim).filter(|entry| !entry.is_empty());
    let cast = entries.map(name_and_pronouns).collect::<Result<Vec<_>, _>>()?;
    match cast.len() {
        0 => return Ok(world),
        count if count < SMALLEST_CAST && premise.is_some() => return Err(CastError::TooFew),
        count if count > LARGEST_CAST => return Err(CastError::TooMany),
        _ => world.actors.clear(),
    }
    for (index, (name, pronouns)) in cast.into_iter().enumerate() {
        edit::check_name(&world, ItemKind::Actor.at(index), name)?;
        edit::add(&mut world, ItemKind::Actor, Some(name));
        Arc::make_mut(&mut world.actors[index]).pronouns = pronouns;
    }
    world.protagonist = Some(world.actors[0].name.clone());
    Ok(world)
}

/// Reads "Ada", "Ada (she)" or "Ada (she/her)".
fn name_and_pronouns(entry: &str) -> Result<(&str, Pronouns), CastError> {
    let Some((name, rest)) = entry.split_once('(') else { return Ok((entry, Pronouns::They)) };
    let pronouns = match &*rest.to_lowercase().replace(' ', "") {
        "she)" | "she/her)" => Pronouns::She,
        "he)" | "he/him)" => Pronouns::He,
        "they)" | "they/them)" => Pronouns::They,
        "it)" | "it/its)" => Pronouns::It,
        _ => return Err(CastError::Pronoun(entry.into())),
    };
    Ok((name.trim_end(), pronouns))
}
