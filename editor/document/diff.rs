//! Says what restoring an earlier version of a world would change.

use greenroom_engine::grammar::first_few;
use greenroom_engine::world::{Address, Content, Field, ItemKind, Model};
use greenroom_engine::{World, file};
use indexmap::IndexMap;

/// The most things that one line names.
const MOST_NAMED: usize = 8;

#[derive(Default)]
struct Diff {
    restored: Vec<String>,
    changed: Vec<String>,
    removed: Vec<String>,
    reordered: Vec<String>,
}

pub(crate) fn describe(then: &World, now: &World) -> String {
    let mut diff = Diff::default();
    for &kind in ItemKind::LISTED {
        let is_same = |old, new| then.item_eq(kind.at(old), now, new);
        let titles = [then, now]
            .map(|world| Vec::from_iter(world.items(kind).filter_map(|it| world.title_of(it))));
        let names = titles.each_ref().map(|titles| titles.iter().map(AsRef::as_ref));
        diff.list(kind.label(), names, is_same);
    }
    let scenes = [then, now].map(|world| world.scenes.iter().map(|scene| &*scene.name));
    diff.list("scene", scenes, |old, new| then.scenes[old] == now.scenes[new]);
    diff.map("shared Role", &then.shared_roles, &now.shared_roles);
    diff.map("shared Option", &then.shared_options, &now.shared_options);
    diff.changed.extend(then.changed_fields(now).into_iter().filter_map(field_label));
    let with_old_comments = World { comments: then.comments.clone(), ..now.clone() };
    if file::to_ron(&with_old_comments) != file::to_ron(now) {
        diff.changed.push("the comments in the file".into());
    }
    let groups = [
        ("Brings back", diff.restored),
        ("Changes", diff.changed),
        ("Removes", diff.removed),
        ("Reorders", diff.reordered),
    ];
    let lines = groups.iter().filter(|(_, names)| !names.is_empty());
    let lines = lines.map(|(action, names)| format!("{action} {}.", first_few(names, MOST_NAMED)));
    match lines.collect::<Vec<_>>().join("\n") {
        lines if lines.is_empty() => "It is the same as what you have now.".into(),
        lines => lines,
    }
}

/// What to call a changed field of the world, unless it is a list that is compared thing by thing.
fn field_label(field: Field) -> Option<String> {
    let name = field.info().name.replace('_', " ");
    Some(match field.content() {
        Content::Part(Address::Item(ItemKind::Fate)) => "Fate".into(),
        Content::Part(Address::Item(_)) => return None,
        _ if [World::scenes, World::shared_roles, World::shared_options].contains(&field) => {
            return None;
        }
        _ if field == World::notes => "the world's notes".into(),
        _ if field == World::protagonist => "the Protagonist".into(),
        _ if World::FIELDS.contains(&field) => format!("the {name}"),
        _ => format!("the setting “{name}”"),
    })
}

impl Diff {
    /// Compares two lists by their names, then and now. `is_same` takes a position in each.
    fn list<'a>(
        &mut self,
        kind: &str,
        names: [impl Iterator<Item = &'a str>; 2],
        is_same: impl Fn(usize, usize) -> bool,
    ) {
        let [then, now] = names.map(positions_by_name);
        let label = |name: &&str| format!("{kind} “{name}”");
        for (name, old) in &then {
            match now.get(name) {
                None => self.restored.push(label(name)),
                Some(new)
                    if new.len() == old.len()
                        && old.iter().zip(new).all(|(&a, &b)| is_same(a, b)) => {}
                Some(_) => self.changed.push(label(name)),
            }
        }
        self.removed.extend(now.keys().filter(|name| !then.contains_key(*name)).map(label));
        let in_both = |name: &&&str| then.contains_key(*name) && now.contains_key(*name);
        if then.keys().filter(in_both).ne(now.keys().filter(in_both)) {
            self.reordered.push(format!("the {kind}s"));
        }
    }

    fn map<T: PartialEq>(
        &mut self,
        kind: &str,
        then: &IndexMap<String, T>,
        now: &IndexMap<String, T>,
    ) {
        self.list(kind, [then, now].map(|map| map.keys().map(String::as_str)), |a, b| {
            then[a] == now[b]
        });
    }
}

/// A world with mistakes may have several things of one name.
fn positions_by_name<'a>(names: impl Iterator<Item = &'a str>) -> IndexMap<&'a str, Vec<usize>> {
    let mut groups = IndexMap::<_, Vec<_>>::new();
    for (position, name) in names.enumerate() {
        groups.entry(name).or_default().push(position);
    }
    groups
}
