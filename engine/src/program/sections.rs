//! Type-checked scripts, grouped in sections that later Programs can share.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Problem, Severity};
use crate::ids::VerbId;
use crate::names::normal_form;
use crate::script::{Analysis, Builtin, Node, Reference, Referent, Shape};
use crate::syntax::Diagnostic;
use crate::world::{FieldPath, Item, Type, WordKind};

/// A field's further mistakes are only counted, since each problem is shown with the field's text.
const MAX_DIAGNOSTICS: usize = 100;

/// The result of checking one script or template.
#[derive(Debug)]
pub(super) struct CheckedScript {
    pub place: FieldPath,
    pub source: Box<str>,
    /// The Verb that its Option plans. Its scope depends only on this and its place.
    pub planned: Option<VerbId>,
    /// None for a blank script, a template or a function.
    pub root: Option<Arc<Node>>,
    pub problems: Vec<Problem>,
    /// Its references to the author's things and sockets.
    pub references: Vec<Reference>,
    /// The built-in lists of Traits that it uses.
    pub trait_lists: Vec<&'static str>,
    pub needs_layout: bool,
    pub uses_belief: bool,
    /// Whether it tells something, or makes a claim.
    pub tells: bool,
    /// Whether adding or renaming a thing that it does not refer to could change its meaning.
    pub has_implicit_references: bool,
}

impl CheckedScript {
    pub fn new(
        place: FieldPath,
        source: &str,
        planned: Option<VerbId>,
        root: Option<Node>,
        analysis: &Analysis,
    ) -> Arc<Self> {
        let all = || analysis.references.iter().copied();
        let is_authors = |it: &Reference| matches!(it.to, Referent::Item(_) | Referent::Socket(_));
        let has_backticks = source.contains('`');
        let has_implicit_references = |it: Reference| match it.to {
            Referent::Socket(None) => true,
            // A name in backticks resolves to a thing before a socket or a local.
            Referent::Socket(_) | Referent::Local => has_backticks,
            _ => false,
        };
        let trait_list = |it: Reference| match it.to {
            Referent::Builtin(it) if it.returns == Shape::Is(Type::List(WordKind::Trait)) => {
                Some(it.name)
            }
            _ => None,
        };
        let uses = |fits: fn(&Builtin) -> bool| {
            all().any(|it| matches!(it.to, Referent::Builtin(it) if fits(it)))
        };
        let errors = problems(place, Severity::Error, &analysis.diagnostics);
        let warnings = problems(place, Severity::Warning, &analysis.warnings);
        Arc::new(Self {
            place,
            source: source.into(),
            planned,
            root: root.map(Arc::new),
            problems: errors.chain(warnings).collect(),
            references: all().filter(is_authors).collect(),
            trait_lists: all().filter_map(trait_list).collect(),
            needs_layout: uses(|it| it.needs_layout()),
            tells: uses(|it| matches!(it.name, "tell" | "tell_all" | "claim")),
            uses_belief: uses(|it| it.is_about_belief()),
            has_implicit_references: all().any(has_implicit_references),
        })
    }

    /// Whether it has one of these words, which it may now hide, whatever it meant by the word.
    pub fn spells_any(&self, words: &FxHashSet<String>) -> bool {
        let is_gap = |letter: char| !letter.is_alphanumeric() && letter != '_';
        !words.is_empty() && normal_form(&self.source).split(is_gap).any(|it| words.contains(it))
    }

    pub fn referenced_items(&self) -> impl Iterator<Item = Item> {
        self.references.iter().filter_map(|it| match it.to {
            Referent::Item(item) => Some(item),
            _ => None,
        })
    }
}

fn problems(
    place: FieldPath,
    severity: Severity,
    all: &[Diagnostic],
) -> impl Iterator<Item = Problem> {
    let (listed, rest) = all.split_at(all.len().min(MAX_DIAGNOSTICS));
    let message = || format!("from here on, this field has more mistakes: {}", rest.len());
    let more = rest.first().map(|next| Diagnostic::new(next.span, message()));
    let diagnostics = listed.iter().cloned().chain(more);
    diagnostics.map(move |it| Problem { severity, ..Problem::in_script(place, it) })
}

/// How many ids of each sort have been given out at some point of compiling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Counts {
    pub scripts: usize,
    pub roles: usize,
    pub options: usize,
    pub variants: usize,
}

/// The fields of one Verb, or all those that are compiled before the Verbs, or after them.
#[derive(Debug, Default)]
pub(super) struct Section {
    pub start: Counts,
    pub end: Counts,
    pub scripts: Vec<Arc<CheckedScript>>,
    /// The things that its scripts and fields refer to.
    pub referenced_items: Vec<Item>,
    pub trait_lists: Vec<&'static str>,
    /// These four are true if they are for any of its scripts.
    pub tells: bool,
    pub uses_belief: bool,
    pub needs_layout: bool,
    pub has_implicit_references: bool,
}

impl Section {
    pub fn push(&mut self, checked: Arc<CheckedScript>) {
        self.referenced_items.extend(checked.referenced_items());
        self.trait_lists.extend(&checked.trait_lists);
        self.tells |= checked.tells;
        self.uses_belief |= checked.uses_belief;
        self.needs_layout |= checked.needs_layout;
        self.has_implicit_references |= checked.has_implicit_references;
        self.scripts.push(checked);
    }

    pub fn finished(mut self, end: Counts) -> Arc<Self> {
        self.referenced_items.sort_unstable();
        self.referenced_items.dedup();
        self.referenced_items.shrink_to_fit();
        Arc::new(Self { end, ..self })
    }
}
