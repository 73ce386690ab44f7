//! What a part of a world depends on, for copying it to another.

use greenroom_engine::Program;
use greenroom_engine::script::Referent;
use greenroom_engine::world::{Content, FieldPath, Item, ItemKind};
use indexmap::IndexSet;

use super::references::{names_item, spans_of_item};
use super::sharing::without_sharing;

/// The things of some kinds that the wanted places use, directly or through each other.
pub(super) fn dependencies(
    program: &Program,
    kinds: &[ItemKind],
    is_wanted: impl Fn(FieldPath) -> bool,
) -> IndexSet<Item> {
    let world = without_sharing(program.world());
    let things: Vec<_> = kinds.iter().flat_map(|&kind| world.items(kind)).collect();
    let senses: Vec<_> = things.iter().copied().filter(|it| it.kind == ItemKind::Sense).collect();
    let mut needed = IndexSet::new();
    loop {
        let known = needed.len();
        world.for_each_site(|site| {
            if !is_wanted(site.place) && !needed.contains(&site.place.item) {
                return;
            }
            if site.content.is_code() {
                for reference in program.analyse(site.place, site.text).references {
                    if let Referent::Item(item) = reference.to {
                        needed.extend(kinds.contains(&item.kind).then_some(item));
                    }
                }
                let is_named = |sense: &&Item| !spans_of_item(program, site, **sense).is_empty();
                needed.extend(senses.iter().filter(is_named));
            } else if let Content::Reference(..) = site.content {
                needed.extend(things.iter().filter(|&&item| names_item(&world, site, item)));
            }
        });
        if needed.len() == known {
            return needed;
        }
    }
}
