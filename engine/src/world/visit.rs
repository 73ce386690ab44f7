//! The one walk over every text in a world: names, references, scripts, templates and prose.
//!
//! It follows the declarations in `model_struct!`, so a new field needs no line here. A rewrite
//! copies only the things that it changes, and shares the rest with the world before it.

use std::borrow::Cow;
use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::{
    Address, AssetKind, Bearer, Content, Field, FieldPath, Item, ItemKind, Model, Trait, TraitKind,
    Verb, World,
};
use crate::names::normal_form;
use crate::syntax::{Span, TokenKind, tokens};
use crate::weave;

/// One text in a world, and what it is.
#[derive(Clone, Copy, Debug)]
pub struct Site<'w> {
    /// The field that it is in.
    pub place: FieldPath,
    /// What it is. This is never plain data, a map or a part.
    pub content: Content,
    /// The text.
    pub text: &'w str,
    /// Whether exports leave it out.
    pub is_private: bool,
    /// Whether it is in a shared Role or Option, of which `place` is only the first use.
    pub is_shared: bool,
    /// The Verb whose sockets it would name: the planned one, or else the one that it is in.
    /// With none, it may mean any Verb's.
    pub verb: Option<&'w str>,
    /// Whose Traits it would name: what the map entry, or else the thing, around it is about.
    pub bearer: Bearer,
    /// The key of the map entry that it is in.
    pub key: &'w str,
    /// The innermost field that it is in. This is not that of `place` if it is in a row.
    pub field: Field,
    /// Whether it is in an [`Address::Row`].
    pub(super) in_row: bool,
}

impl<'w> Site<'w> {
    /// The site of a text in a field that is not in a map or a row.
    pub fn new(place: FieldPath, text: &'w str) -> Self {
        Self {
            place,
            content: place.field.content(),
            text,
            is_private: false,
            is_shared: false,
            verb: None,
            bearer: place.item.kind.bearer().unwrap_or_default(),
            key: "",
            field: place.field,
            in_row: false,
        }
    }

    pub(super) fn holding(self, content: Content) -> Self {
        Self { content, ..self }
    }
}

/// What to do with a value that has been visited.
#[derive(Debug, PartialEq)]
pub enum Edit<T = String> {
    /// Leave it.
    Keep,
    /// Put this in its place.
    Replace(T),
    /// Take it out of its list or map, or else reset its field. A key takes its struct with it.
    Remove,
}

impl<T> Edit<T> {
    /// The same edit, of a value that wraps this one.
    pub fn map<U>(self, wrap: impl FnOnce(T) -> U) -> Edit<U> {
        match self {
            Self::Keep => Edit::Keep,
            Self::Replace(value) => Edit::Replace(wrap(value)),
            Self::Remove => Edit::Remove,
        }
    }

    /// The replacement, or else a copy of the old value.
    pub fn or(self, old: &T) -> T
    where
        T: Clone,
    {
        if let Self::Replace(new) = self { new } else { old.clone() }
    }
}

impl World {
    /// Shows `visit` every text that is not blank, in the order of the world's file.
    pub fn for_each_site<'w>(&'w self, mut visit: impl FnMut(&Site<'w>)) {
        Visitor::new(self, &mut |site| {
            visit(site);
            Edit::Keep
        })
        .run();
    }

    /// The same, for only the assets and conversations. It does not look into Roles or maps.
    pub(super) fn for_each_asset_site<'w>(&'w self, mut visit: impl FnMut(&Site<'w>)) {
        let mut edit = |site: &Site<'w>| {
            visit(site);
            Edit::Keep
        };
        Visitor { only_assets: true, ..Visitor::new(self, &mut edit) }.run();
    }

    /// Shows `edit` every text that is not blank, and makes the changes that it asks for.
    pub fn rewrite(&mut self, mut edit: impl FnMut(&Site) -> Edit) {
        if let Edit::Replace(world) = Visitor::new(self, &mut edit).run() {
            *self = world;
        }
    }

    /// Like [`Self::rewrite`], but `edit` is shown blank texts too, and the world is left alone.
    /// Given a thing, it may pass over the others.
    pub fn visit_with_blanks<'w>(
        &'w self,
        only: Option<Item>,
        mut edit: impl FnMut(&Site<'w>) -> Edit,
    ) -> Edit<Self> {
        Visitor { visits_blanks: true, only, ..Visitor::new(self, &mut edit) }.run()
    }

    /// The world without its private fields and the comments in its scripts, and with each
    /// asset under the name that `rename` gives it, if any.
    pub fn for_players(&self, mut rename: impl FnMut(AssetKind, &str) -> Option<String>) -> Self {
        let mut edit = |site: &Site| match site.content {
            Content::Script(..) => Edit::Replace(without_comments(site.text)),
            Content::Conversation => {
                let text = super::look::with_assets_renamed(site.text, &mut rename);
                Edit::Replace(without(&text, weave::parse(&text).comments))
            }
            Content::Asset(kind) => rename(kind, site.text).map_or(Edit::Remove, Edit::Replace),
            _ => Edit::Keep,
        };
        Visitor { removes_private: true, ..Visitor::new(self, &mut edit) }.run().or(self)
    }
}

fn without_comments(script: &str) -> String {
    let comments = tokens(script).filter(|token| token.kind == TokenKind::Comment);
    without(script, comments.map(|token| token.span))
}

fn without(text: &str, spans: impl IntoIterator<Item = Span>) -> String {
    let (mut kept, mut from) = (String::new(), 0);
    for span in spans {
        kept.push_str(&text[from..span.range().start]);
        from = span.range().end;
    }
    kept + &text[from..]
}

/// The state of one walk, which [`Model::visit`] passes down.
pub struct Visitor<'w, 'e> {
    world: &'w World,
    edit: &'e mut dyn FnMut(&Site<'w>) -> Edit,
    removes_private: bool,
    visits_blanks: bool,
    only_assets: bool,
    only: Option<Item>,
    verbs: OnceCell<FxHashMap<&'w str, &'w Verb>>,
    ties: OnceCell<FxHashMap<(Bearer, Cow<'w, str>), Bearer>>,
    /// By key, the first use of each shared Role, and of each shared Option.
    first_uses: [OnceCell<FxHashMap<&'w str, FieldPath>>; 2],
}

impl<'w, 'e> Visitor<'w, 'e> {
    fn new(world: &'w World, edit: &'e mut dyn FnMut(&Site<'w>) -> Edit) -> Self {
        let (removes_private, visits_blanks, only, verbs, ties, first_uses) = Default::default();
        Self {
            world,
            edit,
            removes_private,
            visits_blanks,
            only_assets: false,
            only,
            verbs,
            ties,
            first_uses,
        }
    }

    fn run(mut self) -> Edit<World> {
        self.world.visit(&Site::new(Item::WORLD.field(Field::Name), ""), &mut self)
    }

    pub(super) fn text(&mut self, site: &Site<'w>, text: &'w str) -> Edit {
        match site.content {
            Content::Plain => Edit::Keep,
            _ if self.visits_blanks => (self.edit)(&Site { text, ..*site }),
            // An asset with a blank path is still an asset, which cannot be found.
            content if text.is_empty() && !matches!(content, Content::Asset(_)) => Edit::Keep,
            _ => (self.edit)(&Site { text, ..*site }),
        }
    }

    /// Visits a field of the struct at `outer`.
    #[inline]
    pub(super) fn field<T: Model>(
        &mut self,
        outer: &Site<'w>,
        field: Field,
        value: &'w T,
    ) -> Edit<T> {
        let spec = &field.info().spec;
        if spec.is_private && self.removes_private {
            return Edit::Remove;
        }
        let is_skipped = match spec.content {
            Content::Plain => true,
            Content::Part(Address::Role) => self.only_assets,
            Content::Asset(_) | Content::Conversation | Content::Part(_) => false,
            _ => self.only_assets,
        };
        if is_skipped {
            return Edit::Keep;
        }
        if self.only.is_some_and(|only| ![only, Item::WORLD].contains(&outer.place.item)) {
            return Edit::Keep;
        }
        let mut site = Site { content: spec.content, field, ..*outer };
        if matches!(spec.content, Content::Template) && field == Trait::default_text {
            match self.world.traits.get(outer.place.item.index) {
                Some(it) if it.kind != TraitKind::Text => return Edit::Keep,
                Some(it) if it.verbatim => site.content = Content::Prose,
                _ => {}
            }
        }
        site.is_private |= spec.is_private;
        site.in_row |= matches!(outer.content, Content::Part(Address::Row));
        if !site.in_row {
            site.place.field =
                if matches!(spec.content, Content::Name) { Field::Name } else { field };
        }
        // Fate and a Habit's Role are in no list, and are addressed as the first of one.
        if let Content::Part(_) = spec.content {
            site = self.entry(&site, 0);
        }
        value.visit(&site, self)
    }

    /// The site of an entry of the list at `site`.
    pub(super) fn entry(&self, site: &Site<'w>, index: usize) -> Site<'w> {
        let place = match site.content {
            Content::Part(Address::Item(kind)) => {
                let verb = self.world.name_of(kind.at(index)).filter(|_| kind == ItemKind::Verb);
                let item = Site::new(kind.at(index).field(Field::Name), "");
                return Site { verb, is_private: site.is_private, ..item }.holding(site.content);
            }
            Content::Part(Address::Role) => site.place.in_role(index),
            Content::Part(Address::Option) => site.place.in_option(index),
            content if content.is_code() => site.place.with(site.place.field.at(index)),
            _ => site.place,
        };
        Site { place, ..*site }
    }

    /// The site of a value of the map at `site`, whose keys hold `keys`.
    pub(super) fn map_value(&self, site: &Site<'w>, keys: Content, index: usize) -> Site<'w> {
        match (keys, site.content) {
            (_, Content::Part(address @ (Address::Role | Address::Option))) => {
                Site { place: self.first_use(address, site.key), is_shared: true, ..*site }
            }
            (Content::Reference(ItemKind::Trait, _), Content::Reference(kind, on_delete)) => {
                let kind = self.held_by(site).map_or(kind, Bearer::item_kind);
                site.holding(Content::Reference(kind, on_delete))
            }
            (Content::Reference(ItemKind::Trait, _), Content::Template)
                if self.world.is_verbatim(site.bearer, site.key) =>
            {
                self.entry(site, index).holding(Content::Prose)
            }
            (Content::Reference(kind, _), _) => {
                Site { bearer: kind.bearer().unwrap_or(site.bearer), ..self.entry(site, index) }
            }
            _ => self.entry(site, index),
        }
    }

    /// What is held by the Tie whose name is the key of the map entry at `site`.
    fn held_by(&self, site: &Site<'w>) -> Option<Bearer> {
        let ties = self.ties.get_or_init(|| {
            let ties = self.world.traits.iter().rev().filter_map(|it| match it.kind {
                TraitKind::Tie(held) => Some(((it.of, normal_form(&it.name)), held)),
                _ => None,
            });
            ties.collect()
        });
        ties.get(&(site.bearer, normal_form(site.key))).copied()
    }

    fn first_use(&self, address: Address, key: &str) -> FieldPath {
        let is_role = address == Address::Role;
        let first_uses = self.first_uses[usize::from(is_role)].get_or_init(|| {
            let links: Vec<_> = match is_role {
                true => self.world.roles().map(|(place, role)| (place, &role.shared)).collect(),
                false => self.world.options().map(|(place, it)| (place, &it.shared)).collect(),
            };
            // Reversed, so that the first use is the one that stays.
            links.into_iter().rev().filter_map(|(at, key)| Some((key.as_deref()?, at))).collect()
        });
        let unused = FieldPath { role: is_role.then_some(0), ..Item::WORLD.field(Field::Name) };
        first_uses.get(key).copied().unwrap_or(unused)
    }

    /// The position of the socket whose name is the key of the map entry at `site`.
    pub(super) fn socket(&self, site: &Site<'w>) -> Option<usize> {
        let verbs = self.verbs.get_or_init(|| {
            self.world.verbs.iter().rev().map(|verb| (&*verb.name, &**verb)).collect()
        });
        verbs.get(site.verb?)?.socket(site.key)
    }
}
