//! The graph of which Verbs can cause which, for the Verb web.

use std::collections::VecDeque;

use greenroom_engine::ids::VerbId;
use greenroom_engine::script::{Reference, Referent};
use greenroom_engine::syntax::Span;
use greenroom_engine::world::{Content, Field, FieldPath, Item, ItemKind};
use greenroom_engine::{Program, weave};

use crate::edit::arguments;

/// One way in which a Verb comes to be planned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VerbEdge {
    /// The Option that offers it, its appointment, or the script that plans it.
    pub from: FieldPath,
    pub to: VerbId,
}

#[derive(Clone, Debug, Default)]
pub struct VerbGraph {
    pub edges: Vec<VerbEdge>,
    /// By Verb, its distance from a Habit or a Verb that the engine performs, if it is reachable.
    depths: Vec<Option<usize>>,
    /// By Verb, whether it has no outgoing edge and no conversation, and is not one that the engine performs.
    dead_ends: Vec<bool>,
}

impl VerbGraph {
    pub fn of(program: &Program) -> Self {
        let offers = program.option_ids().filter_map(|option| {
            Some(VerbEdge { from: program.option_path(option), to: program.verb_of(option)? })
        });
        let scheduled = program.scheduled_verbs().map(|(from, to)| VerbEdge { from, to });
        let edges: Vec<_> = offers.chain(planned_by_scripts(program)).chain(scheduled).collect();
        let count = program.world().verbs.len();
        let mut next = vec![Vec::new(); count];
        let built_in = program.system_verbs();
        let mut waiting: VecDeque<_> =
            built_in.into_iter().flatten().map(|verb| (verb, 0)).collect();
        for edge in &edges {
            match edge.from.item {
                Item { kind: ItemKind::Verb, index } => next[index].push(edge.to),
                _ => waiting.push_back((edge.to, 1)),
            }
        }
        let mut depths = vec![None; count];
        while let Some((verb, depth)) = waiting.pop_front() {
            if depths[verb].is_none() {
                depths[verb] = Some(depth);
                waiting.extend(next[verb].iter().map(|&reply| (reply, depth + 1)));
            }
        }
        let dead_ends = VerbId::up_to(count).map(|verb| {
            next[verb].is_empty()
                && program.conversation(verb).is_none()
                && !built_in.contains(&Some(verb))
        });
        Self { dead_ends: dead_ends.collect(), edges, depths }
    }

    pub fn depth(&self, verb: VerbId) -> Option<usize> {
        self.depths[verb]
    }

    pub fn is_dead_end(&self, verb: VerbId) -> bool {
        self.dead_ends[verb]
    }
}

/// The Verbs for which scripts set an alarm or give someone a Plan.
pub(crate) fn planned_by_scripts(program: &Program) -> Vec<VerbEdge> {
    const PLANNERS: [&str; 2] = ["alarm_", "intend"];
    let world = program.world();
    let names_verb =
        |it: &Reference| matches!(it.to, Referent::Item(item) if item.kind == ItemKind::Verb);
    let references = program.references().filter(|(_, it)| names_verb(it));
    let mut places: Vec<_> = references.map(|(place, _)| place).collect();
    places.dedup();
    let mut edges = Vec::new();
    for from in places {
        let source = world.script_at(from).unwrap_or_default();
        if !PLANNERS.iter().any(|name| source.contains(name)) {
            continue;
        }
        let scripts = match from.field.content() {
            Content::Conversation => {
                let lines = weave::parse(source).lines.into_iter().filter_map(|line| line.script);
                let place = |kind, span: Span| Field::in_conversation(kind, span.range().start);
                lines.map(|(kind, span)| (from.with(place(kind, span)), span)).collect()
            }
            _ => vec![(from, Span::new(0, source.len()))],
        };
        let mut references = program.analyse(from, source).references;
        references.sort_by_key(|it| it.span.start);
        for (from, span) in scripts {
            let first = references.partition_point(|it| it.span.start < span.start);
            let own = references[first..].iter().take_while(|it| it.span.start < span.end);
            let verb_argument = |call: &Reference| {
                let Referent::Builtin(builtin) = call.to else { return None };
                PLANNERS.iter().find(|it| builtin.name.starts_with(**it))?;
                let at = builtin.parameters.iter().position(|it| it.0 == "verb")?;
                arguments(source, call.span)?.into_iter().nth(at)
            };
            let planned: Vec<_> = own.clone().filter_map(verb_argument).collect();
            let is_planned =
                |it: &&Reference| planned.iter().any(|at| at.contains(&it.span.range().start));
            edges.extend(own.filter(is_planned).filter_map(|it| match it.to {
                Referent::Item(Item { kind: ItemKind::Verb, index }) => {
                    Some(VerbEdge { from, to: VerbId::new(index) })
                }
                _ => None,
            }));
        }
    }
    edges
}
