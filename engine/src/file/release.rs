//! A world as players get it, with nothing in it that the author meant for herself.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Comments, Picture, Pictures};
use crate::World;
use crate::syntax::{TokenKind, tokens};
use crate::world::{Reply, Role, WordChoice};

/// What every export holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Release {
    pub world: World,
    /// By the names that `world` uses, which say nothing of the author's own files.
    pub pictures: BTreeMap<String, Picture>,
}

impl Release {
    /// Leaves out notes, comments, scenes, file names, and pictures that cannot be shown.
    pub fn new(world: &World, pictures: &Pictures) -> Self {
        let mut world = world.clone();
        remove_private_text(&mut world);
        let pictures = gather_pictures(&mut world, pictures);
        Self { world, pictures }
    }
}

fn each<T: Clone>(list: &mut [Arc<T>]) -> impl Iterator<Item = &mut T> {
    list.iter_mut().map(Arc::make_mut)
}

fn gather_pictures(world: &mut World, source: &Pictures) -> BTreeMap<String, Picture> {
    let mut pictures = BTreeMap::new();
    let mut new_names = BTreeMap::new();
    let actors = each(&mut world.actors).chain([Arc::make_mut(&mut world.fate)]);
    let fields = (actors.map(|actor| &mut actor.picture))
        .chain(each(&mut world.stages).map(|stage| &mut stage.picture))
        .chain(each(&mut world.props).map(|prop| &mut prop.picture));
    for field in fields {
        let Some(name) = field.take() else { continue };
        field.clone_from(new_names.entry(name).or_insert_with_key(|name| {
            let picture = source.get(name).ok()?.without_metadata()?;
            let new_name = format!("pictures/{}.{}", pictures.len() + 1, picture.format);
            pictures.insert(new_name.clone(), picture);
            Some(new_name)
        }));
    }
    pictures
}

fn remove_private_text(world: &mut World) {
    world.comments = Comments::default();
    world.notes.clear();
    world.scenes.clear();
    Arc::make_mut(&mut world.fate).notes.clear();
    each(&mut world.actors).for_each(|actor| actor.notes.clear());
    each(&mut world.stages).for_each(|stage| stage.notes.clear());
    each(&mut world.props).for_each(|prop| clean(&mut prop.notes, [&mut prop.wherever]));
    each(&mut world.senses).for_each(|sense| sense.notes.clear());
    each(&mut world.materials).for_each(|material| material.notes.clear());
    each(&mut world.quantifiers).for_each(|word| word.notes.clear());
    each(&mut world.traits).for_each(|quality| quality.notes.clear());
    for variable in each(&mut world.variables) {
        clean(&mut variable.notes, [&mut variable.initial]);
    }
    for function in each(&mut world.functions) {
        clean(&mut function.notes, [&mut function.body]);
    }
    for audience in each(&mut world.audiences) {
        clean(&mut audience.notes, [&mut audience.only_if, &mut audience.witness_if]);
    }
    for verb in each(&mut world.verbs) {
        let effects = verb.consequences.iter_mut().chain(verb.expected.iter_mut().flatten());
        clean(&mut verb.notes, effects.chain([&mut verb.abort_if]));
        verb.roles.iter_mut().for_each(clean_role);
    }
    each(&mut world.habits).for_each(|habit| clean_role(&mut habit.role));
    world.shared_roles.values_mut().map(Arc::make_mut).for_each(clean_role);
    world.shared_options.values_mut().map(Arc::make_mut).for_each(clean_option);
}

fn clean_role(role: &mut Role) {
    clean(&mut role.notes, role.feels.iter_mut().chain([&mut role.assume_if]));
    role.options.iter_mut().for_each(clean_option);
}

fn clean_option(option: &mut Reply) {
    let words = option.words.values_mut().flat_map(|word| match word {
        WordChoice::Is(script) => vec![script],
        WordChoice::Choose { among, acceptable, desirable } => vec![among, acceptable, desirable],
    });
    let own = [&mut option.only_if, &mut option.inclination, &mut option.cause];
    clean(&mut option.notes, words.chain(own));
}

fn clean<'a>(notes: &mut String, scripts: impl IntoIterator<Item = &'a mut String>) {
    notes.clear();
    for script in scripts {
        let mut code = String::new();
        let mut from = 0;
        for comment in tokens(script).filter(|token| token.kind == TokenKind::Comment) {
            code.push_str(&script[from..comment.span.range().start]);
            from = comment.span.range().end;
        }
        *script = code + &script[from..];
    }
}
