//! Whether a text refers to a given thing or socket, and where in the text it does.

use greenroom_engine::script::{Analysis, Reference, Referent};
use greenroom_engine::syntax::{self, ExprKind, Span};
use greenroom_engine::world::{Content, Item, ItemKind, Site};
use greenroom_engine::{Program, World};

use super::names::same_name;
use super::sense_names::spans_of_sense;
use super::sharing::links;

/// The name that a span of a script spells, without its backticks.
fn name_at(text: &str, span: Span) -> Option<String> {
    match syntax::parse(text.get(span.range())?).0.expr?.kind {
        ExprKind::Name(name) => Some(name.text),
        _ => None,
    }
}

/// A quick filter that avoids type-checking most scripts. It has no false negatives.
fn may_contain_name(text: &str, name: &str) -> bool {
    let is_literal = name.is_ascii() && !name.contains(['`', '\\', '\n']);
    let goes_on = |rest: &str| rest.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let is_whole = |(at, _)| !goes_on(&text[at + name.len()..]);
    !is_literal || (text.contains(name) && text.match_indices(name).any(is_whole))
}

/// The spans in a script or template that spell a name, and what each resolves to. In a script that
/// does not parse, that is `None`.
pub(super) fn name_spans(
    program: &Program,
    site: &Site,
    name: &str,
) -> Vec<(Span, Option<Referent>)> {
    if !site.content.is_code() || !may_contain_name(site.text, name) {
        return Vec::new();
    }
    let Analysis { references, diagnostics, .. } = program.analyse(site.place, site.text);
    let mut found: Vec<_> =
        references.iter().map(|&Reference { span, to }| (span, Some(to))).collect();
    let is_unreadable = || {
        site.place.item == Item::WORLD
            || (!diagnostics.is_empty() && syntax::parse(site.text).1.is_some())
    };
    if matches!(site.content, Content::Script(..)) && is_unreadable() {
        let unknown = |span: &Span| references.iter().all(|known| known.span != *span);
        let spans = syntax::tokens(site.text).map(|token| token.span);
        found.extend(spans.filter(unknown).map(|span| (span, None)));
    }
    found.retain(|&(span, _)| {
        site.text.get(span.range()).is_some_and(|word| may_contain_name(word, name))
            && name_at(site.text, span).is_some_and(|name_text| same_name(&name_text, name))
    });
    found.sort_by_key(|(span, _)| span.start);
    found.dedup_by_key(|(span, _)| *span);
    found
}

/// Whether a site is a reference to this thing.
pub(super) fn names_item(world: &World, site: &Site, item: Item) -> bool {
    let kind = if item == Item::FATE { ItemKind::Actor } else { item.kind };
    if !matches!(site.content, Content::Reference(named, _) if named == kind) {
        return false;
    }
    let fits = |other: usize| {
        kind != ItemKind::Trait || world.traits.get(other).is_some_and(|it| it.of == site.bearer)
    };
    let is_named = |other: usize| {
        fits(other)
            && world.name_of(item.kind.at(other)).is_some_and(|name| same_name(name, site.text))
    };
    // Where two share a name, it means the first.
    is_named(item.index) && !(0..item.index).any(is_named)
}

/// The spans in a script or template that name a thing.
pub(super) fn spans_of_item(program: &Program, site: &Site, item: Item) -> Vec<Span> {
    let name = program.world().name_of(item).unwrap_or_default();
    if item.kind == ItemKind::Sense {
        return spans_of_sense(program, site, name);
    }
    if item.kind == ItemKind::Ending {
        // Scripts name one by a text, after `end` or beside `ending`.
        let may_name_it = site.content.is_code() && site.text.contains("end");
        let references = may_name_it.then(|| program.analyse(site.place, site.text).references);
        let names_it = |it: &Reference| matches!(it.to, Referent::Item(named) if named == item);
        return references.into_iter().flatten().filter(names_it).map(|it| it.span).collect();
    }
    let means_it =
        |to: &Option<Referent>| to.is_none_or(|to| matches!(to, Referent::Item(it) if it == item));
    let spans = name_spans(program, site, name).into_iter();
    spans.filter(|(_, to)| means_it(to)).map(|(span, _)| span).collect()
}

/// Whether a socket's name refers to the socket of one particular Verb.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SocketMatch {
    Own,
    /// The socket of that name in this Verb and in others alike.
    Any,
    Other,
}

/// The spans of a site that name a socket called `name`, and whether each means that of `verb`.
pub(super) fn spans_of_socket(
    program: &Program,
    site: &Site,
    verb: Item,
    name: &str,
) -> Vec<(Span, SocketMatch)> {
    let world = program.world();
    if site.content == Content::Socket {
        let scope = match site.verb {
            Some(owner) if world.name_of(verb).is_some_and(|name| same_name(name, owner)) => {
                SocketMatch::Own
            }
            None if world.name_of(site.place.item) == Some(&world.verbs[verb.index].audience) => {
                SocketMatch::Any
            }
            _ => SocketMatch::Other,
        };
        let whole = (Span::new(0, site.text.len()), scope);
        return Vec::from_iter(same_name(site.text, name).then_some(whole));
    }
    let borrows = || {
        let roles = world.roles().filter(|(place, _)| place.item == verb);
        roles.flat_map(|(_, role)| links(role)).any(Option::is_some)
    };
    let scope = |to| match to {
        Some(Referent::Socket(Some(_))) if site.is_shared && borrows() => Some(SocketMatch::Any),
        Some(Referent::Socket(Some(id))) if id.index() == verb.index => Some(SocketMatch::Own),
        Some(Referent::Socket(None)) => Some(SocketMatch::Any),
        None if site.place.item == verb => Some(SocketMatch::Own),
        Some(Referent::Socket(Some(_))) | None => Some(SocketMatch::Other),
        Some(_) => None,
    };
    let spans = name_spans(program, site, name).into_iter();
    spans.filter_map(|(span, to)| Some((span, scope(to)?))).collect()
}
