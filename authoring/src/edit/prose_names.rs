//! Names in prose. Only the author knows whether "Will" there means the Actor, so renaming asks
//! her.

use std::ops::Range;

use greenroom_engine::world::{Content, Edit, Item, ItemKind, Site};
use greenroom_engine::{Program, World, template, weave};

use super::rename::follow_reworded_choices;
use super::{Use, UseKind, check_name, rename};

/// Where a name stands as whole words in a site's prose, outside any script.
fn occurrences(site: &Site, name: &str) -> Vec<Range<usize>> {
    let text = site.text;
    if !matches!(site.content, Content::Prose | Content::Template | Content::Conversation)
        || name.is_empty()
        || !text.contains(name)
    {
        return Vec::new();
    }
    let marked = template::regions_in(site.content, text);
    let is_prose = |found: &Range<usize>| {
        let mut marks = marked.iter().map(|(span, _)| span.range());
        marks.all(|mark| mark.end <= found.start || found.end <= mark.start)
    };
    whole_words(text, name).filter(is_prose).collect()
}

fn whole_words(text: &str, name: &str) -> impl Iterator<Item = Range<usize>> {
    let stands_alone = |found: &Range<usize>| {
        !text[..found.start].ends_with(char::is_alphanumeric)
            && !text[found.end..].starts_with(char::is_alphanumeric)
    };
    text.match_indices(name).map(|(at, _)| at..at + name.len()).filter(stands_alone)
}

/// The things that are named after an old name, such as "Anton's cabin", and what each would become.
pub fn named_after(world: &World, old: &str, new: &str) -> Vec<(Item, String)> {
    use ItemKind::{Actor, Habit, Prop, Stage, Variable, Verb};
    let items =
        [Actor, Prop, Stage, Verb, Habit, Variable].into_iter().flat_map(|kind| world.items(kind));
    let renamed = items.filter_map(|item| {
        let name = world.name_of(item).filter(|&name| name != new && name != old)?;
        let found = whole_words(name, old).next()?;
        let renamed = [&name[..found.start], new, &name[found.end..]].concat();
        check_name(world, item, &renamed).is_ok().then_some((item, renamed))
    });
    renamed.collect()
}

/// Renames all that [`named_after`] finds, with the scripts that use them.
pub fn rename_in_names(world: &mut World, old: &str, new: &str) {
    for (item, name) in named_after(world, old, new) {
        if let Ok(renamed) = rename(&Program::new(world.clone()), item, &name) {
            *world = renamed;
        }
    }
}

/// The texts, descriptions and notes in which a name is written out.
pub fn uses_in_prose(world: &World, name: &str) -> Vec<Use> {
    let mut found = Vec::new();
    world.for_each_site(|site| {
        if let Some(first) = occurrences(site, name).first() {
            let text = Some(excerpt(site.text, first.start));
            found.push(Use { place: site.place, kind: UseKind::Breaks, text });
        }
    });
    found.sort_by_key(|found| found.place.item);
    found
}

/// One line of a text, from a little before a position in it.
pub fn excerpt(text: &str, at: usize) -> String {
    const LEAD_IN: usize = 24;
    const LENGTH: usize = 120;
    let start = text.floor_char_boundary(at.saturating_sub(LEAD_IN));
    let words = text[start..].split_whitespace();
    let line = words.flat_map(|word| word.chars().chain([' '])).take(LENGTH);
    let line: String = (start > 0).then_some('…').into_iter().chain(line).collect();
    line.trim_end().into()
}

/// The world with a name replaced wherever [`uses_in_prose`] finds it.
pub fn rename_in_prose(program: &Program, old: &str, new: &str) -> World {
    let mut world = World::clone(program.world());
    world.rewrite(|site| {
        let found = occurrences(site, old);
        if found.is_empty() {
            return Edit::Keep;
        }
        let new = match site.content {
            Content::Template => template::quote(new),
            Content::Conversation => weave::escape(&template::quote(new)),
            _ => new.into(),
        };
        let mut text = site.text.to_owned();
        for range in found.into_iter().rev() {
            text.replace_range(range, &new);
        }
        Edit::Replace(text)
    });
    follow_reworded_choices(program, &mut world);
    world
}
