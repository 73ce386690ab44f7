//! Compiling again after an edit, without checking again the Verbs that it left alone.

use std::sync::Arc;

use indexmap::IndexMap;

use super::Program;
use crate::script::{Analysis, Context, Node, Reference, Referent, Vocabulary};
use crate::syntax::Diagnostic;
use crate::world::{Item, ItemKind, Place, World};

/// What the checker made of one field.
#[derive(Debug)]
pub(super) struct Checked {
    pub place: Place,
    /// None for a blank script, a template or a function.
    pub root: Option<Arc<Node>>,
    pub diagnostics: Vec<Diagnostic>,
    /// Its mentions of the author's things and sockets.
    pub references: Vec<Reference>,
    pub reads_plan: bool,
    pub needs_layout: bool,
}

impl Checked {
    pub fn new(place: Place, root: Option<Node>, analysis: &Analysis) -> Arc<Self> {
        let all = || analysis.references.iter().copied();
        let is_authors = |it: &Reference| matches!(it.to, Referent::Item(_) | Referent::Socket(_));
        Arc::new(Self {
            place,
            root: root.map(Arc::new),
            diagnostics: analysis.diagnostics.clone(),
            references: all().filter(is_authors).collect(),
            reads_plan: all().any(|it| matches!(it.to, Referent::Context(Context::Plan))),
            needs_layout: all()
                .any(|it| matches!(it.to, Referent::Builtin(builtin) if builtin.needs_layout())),
        })
    }
}

/// An earlier program in which every name meant what it does now.
#[derive(Clone, Copy)]
pub(super) struct Earlier<'p> {
    pub program: &'p Program,
    world: &'p World,
}

impl<'p> Earlier<'p> {
    pub fn of(program: &'p Program, world: &'p World) -> Option<Self> {
        let old = program.world();
        let is_alike =
            Vocabulary::NAMED.into_iter().all(|kind| old.names(kind).eq(world.names(kind)))
                && pairwise(&old.verbs, &world.verbs, |a, b| a.sockets == b.sockets)
                && pairwise(&old.traits, &world.traits, |a, b| (a.of, a.kind) == (b.of, b.kind))
                && pairwise(&old.variables, &world.variables, |a, b| a.holds == b.holds)
                && pairwise(&old.functions, &world.functions, |a, b| {
                    (&a.parameters, a.returns) == (&b.parameters, b.returns)
                })
                && are_the_same(&old.shared_roles, &world.shared_roles)
                && are_the_same(&old.shared_options, &world.shared_options);
        is_alike.then_some(Self { program, world })
    }

    /// Whether an item is a Verb that has not been touched since.
    pub fn has(self, item: Item) -> bool {
        item.kind == ItemKind::Verb
            && Arc::ptr_eq(&self.program.world.verbs[item.index], &self.world.verbs[item.index])
    }

    /// An untouched Verb's scripts, in the order in which they are compiled, and then those of later fields.
    pub fn scripts_from(self, verb: Item) -> &'p [Arc<Checked>] {
        if self.has(verb) {
            &self.program.scripts[self.program.verbs[verb.index].first_script..]
        } else {
            &[]
        }
    }
}

fn pairwise<T>(old: &[Arc<T>], new: &[Arc<T>], is_alike: impl Fn(&T, &T) -> bool) -> bool {
    old.iter().zip(new).all(|(old, new)| Arc::ptr_eq(old, new) || is_alike(old, new))
}

fn are_the_same<T>(old: &IndexMap<String, Arc<T>>, new: &IndexMap<String, Arc<T>>) -> bool {
    old.len() == new.len()
        && old.iter().zip(new).all(|(old, new)| old.0 == new.0 && Arc::ptr_eq(old.1, new.1))
}
