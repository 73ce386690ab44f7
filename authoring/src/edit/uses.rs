//! Finding where a thing or a socket is used.

use greenroom_engine::world::{Content, FieldPath, Item, OnDelete, Site};
use greenroom_engine::{Program, World};

use super::references::{SocketMatch, names_item, spans_of_item, spans_of_socket};

/// Something that can be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Item(Item),
    /// A socket of a Verb, by position.
    Socket(Item, usize),
}

impl Target {
    pub fn name(self, world: &World) -> Option<&str> {
        match self {
            Self::Item(item) => world.name_of(item),
            Self::Socket(verb, at) => Some(world.verbs.get(verb.index)?.sockets.get(at)?.name()),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Use {
    pub place: FieldPath,
    pub kind: UseKind,
    /// The script or text that it stands in, if any.
    pub text: Option<String>,
}

/// What becomes of a use when its thing is deleted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum UseKind {
    /// It stays, and is a problem until the author fixes it.
    Breaks,
    /// An Option that plans the Verb, and goes with it.
    Option,
    /// A field that is emptied, or a value that is dropped.
    Cleared,
}

pub(super) fn use_at(program: &Program, site: &Site, target: Target) -> Option<UseKind> {
    let world = program.world();
    let is_used = match target {
        Target::Item(item) => {
            names_item(world, site, item) || !spans_of_item(program, site, item).is_empty()
        }
        Target::Socket(verb, _) => {
            let spans = spans_of_socket(program, site, verb, target.name(world)?);
            spans.iter().any(|(_, scope)| *scope != SocketMatch::Other)
        }
    };
    is_used.then_some(match site.content {
        Content::Reference(_, OnDelete::DropsOption) => UseKind::Option,
        Content::Reference(_, OnDelete::Clears | OnDelete::DropsValue) => UseKind::Cleared,
        Content::Socket if site.verb.is_some() => UseKind::Cleared,
        _ => UseKind::Breaks,
    })
}

/// Everywhere that something is used, those that its deletion would break first.
pub fn uses(program: &Program, target: Target) -> Vec<Use> {
    let mut found: Vec<Use> = Vec::new();
    if target.name(program.world()).is_none() {
        return found;
    }
    program.world().for_each_site(|site| {
        let Some(kind) = use_at(program, site, target) else { return };
        let text = site.content.is_code().then(|| site.text.into());
        if found.last().is_none_or(|last| last.place != site.place) {
            found.push(Use { place: site.place, kind, text });
        }
    });
    found.sort_by_key(|found| (found.kind, found.place.item));
    found
}
