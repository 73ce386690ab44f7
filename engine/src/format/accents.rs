//! An accent can be typed in two ways that look alike, and a file may mix them.
//!
//! On reading, each reference takes the spelling of what it refers to, so that it can be looked up
//! as it stands. Scripts are left as typed: the checker compares their names in one form.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::World;
use crate::names::normal_form;
use crate::world::{Content, Edit, ItemKind, Role, Site, WordKind};

/// The accented names of one kind of thing.
struct Spellings {
    exact: FxHashSet<String>,
    by_normal_form: FxHashMap<String, String>,
}

impl Spellings {
    fn of<'n>(names: impl Iterator<Item = &'n str>) -> Self {
        let names: Vec<_> = names.filter(|name| !name.is_ascii()).map(String::from).collect();
        // Reversed, since a name means the first thing that has it.
        let by_normal_form = names.iter().rev().map(|it| (normal_form(it).into(), it.clone()));
        Self { by_normal_form: by_normal_form.collect(), exact: names.into_iter().collect() }
    }

    /// The name that a reference means, if the two differ only in Unicode form.
    fn resolve(&self, reference: &str) -> Option<&str> {
        let name = self.by_normal_form.get(&*normal_form(reference))?;
        (!self.exact.contains(reference)).then_some(name.as_str())
    }

    fn respell(&self, reference: &mut String) {
        if let Some(name) = self.resolve(reference) {
            *reference = name.into();
        }
    }
}

pub(super) fn respell_references(world: &mut World) {
    respell_shared_keys(world);
    let spellings = |&kind: &ItemKind| {
        let fate = (kind == ItemKind::Actor).then_some(&*world.fate.name);
        (kind, Spellings::of(fate.into_iter().chain(world.names(kind))))
    };
    let names: FxHashMap<_, _> = ItemKind::ALL.iter().map(spellings).collect();
    let mut sockets = world.verbs.iter().flat_map(|verb| &verb.sockets);
    if names.values().any(|it| !it.exact.is_empty()) || sockets.any(|it| !it.name().is_ascii()) {
        respell_fields(world, &names);
        respell_scenes(world, &names);
    }
}

fn respell_fields(world: &mut World, names: &FxHashMap<ItemKind, Spellings>) {
    let before = world.clone();
    let verbs: FxHashMap<_, _> =
        before.verbs.iter().rev().map(|verb| (normal_form(&verb.name), verb)).collect();
    let mut accented = FxHashSet::default();
    before.for_each_site(|site| {
        if matches!(site.content, Content::Reference(..) | Content::Socket) && !site.text.is_ascii()
        {
            accented.insert((site.place, site.field, site.key, site.text));
        }
    });
    let resolve = |site: &Site| match site.content {
        Content::Reference(kind, _) => names[&kind].resolve(site.text).map(String::from),
        Content::Socket if !site.text.is_ascii() => {
            let verb = verbs.get(&*normal_form(site.verb?))?;
            Some(verb.sockets[verb.socket(site.text)?].name().to_owned())
        }
        _ => None,
    };
    world.rewrite(|site| {
        // A map that has both spellings keeps both, so that neither value is lost.
        let is_new =
            |name: &String| !accented.contains(&(site.place, site.field, site.key, name.as_str()));
        resolve(site).filter(is_new).map_or(Edit::Keep, Edit::Replace)
    });
}

fn respell_scenes(world: &mut World, names: &FxHashMap<ItemKind, Spellings>) {
    let respell = |kind: WordKind, name: &mut String| {
        if let Some(kind) = kind.item_kind() {
            names[&kind].respell(name);
        }
    };
    let mut scenes = std::mem::take(&mut world.scenes);
    for scene in scenes.iter_mut().map(Arc::make_mut) {
        // Twice, since a sentence's words are found through the name of its Verb.
        scene.for_each_name(world, respell);
        scene.for_each_name(world, respell);
    }
    world.scenes = scenes;
}

fn respell_shared_keys(world: &mut World) {
    let roles = Spellings::of(world.shared_roles.keys().map(String::as_str));
    let options = Spellings::of(world.shared_options.keys().map(String::as_str));
    let respell = |role: &mut Role| {
        role.shared.iter_mut().for_each(|key| roles.respell(key));
        role.options.iter_mut().flat_map(|it| &mut it.shared).for_each(|key| options.respell(key));
    };
    world.verbs.iter_mut().flat_map(|verb| &mut Arc::make_mut(verb).roles).for_each(respell);
    world.habits.iter_mut().map(|habit| &mut Arc::make_mut(habit).role).for_each(respell);
    world.shared_roles.values_mut().map(Arc::make_mut).for_each(respell);
}
