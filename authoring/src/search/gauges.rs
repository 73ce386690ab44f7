//! The parts of the author's scripts that bear on a target. Their values show a search that it is
//! getting somewhere, even where the progress is kept only in the history.

use std::collections::VecDeque;

use greenroom_engine::Program;
use greenroom_engine::ids::VerbId;
use greenroom_engine::script::{Referent, Scope, This};
use greenroom_engine::story::Probe;
use greenroom_engine::syntax::{self, BinaryOp, Expr, ExprKind, quote_text};
use greenroom_engine::value::{Value, word_for};
use greenroom_engine::world::{Content, FieldPath, Item, ItemKind, Type};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Target;

/// All are read after every choice, so only those nearest to the target are kept.
const MAX_GAUGES: usize = 96;
const MAX_SCRIPTS: usize = 400;

/// A number or a condition that can be worked out at any moment.
pub(super) struct Gauge {
    pub probe: Probe,
    /// The script that it is a part of, unless that is the target.
    pub place: Option<FieldPath>,
    /// Whether it has no `me` or `this`, and so means here just what it does in its script.
    pub is_exact: bool,
    /// Whether it is a condition on which its whole script, or a branch of an `if`, depends.
    pub is_required: bool,
    /// Whether its script is known to bear on the target.
    pub is_related: bool,
    pub is_number: bool,
    /// If it is a comparison, the gauges on its sides.
    pub sides: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Gauges {
    /// By their text, the nearest to the target first.
    pub all: IndexMap<String, Gauge>,
    /// The gauges that each `and` joins.
    pub conjunctions: Vec<Vec<usize>>,
    /// The things that bear on the target, the nearest first.
    pub related: IndexSet<Item>,
    /// The Verbs that any script names, as in `happened(kiss)`.
    pub named_verbs: FxHashSet<VerbId>,
}

impl Gauges {
    pub fn of(program: &Program, target: &Target) -> Self {
        let (mut gauges, mut scripts) = (Self::default(), FxHashMap::<Item, Vec<_>>::default());
        let mut first = Vec::from_iter(target.place(program).map(|place| place.item));
        let mut condition = "";
        if let Target::Condition(it) = target {
            gauges.read(program, None, &it.source);
            (first, condition) = (it.items.clone(), &it.source);
        }
        let target_items = first.len();
        // An ending need not be listed, so `end("Bees")` is found by its text.
        let tree = syntax::parse(condition).0;
        let texts = tree.expr.iter().flat_map(Expr::descendants).filter_map(|it| match &it.kind {
            ExprKind::Text(text) => Some(quote_text(text)),
            _ => None,
        });
        let texts: Vec<_> = texts.collect();
        program.world().for_each_site(|site| {
            if matches!(site.content, Content::Script(..)) && !site.is_private {
                scripts.entry(site.place.item).or_default().push((site.place, site.text));
                let has_text = texts.iter().any(|it| site.text.contains(it));
                first.extend(has_text.then_some(site.place.item));
            }
        });
        let related = related_items(program, first);
        let named = program.references().filter_map(|(_, it)| match it.to {
            Referent::Item(item) => Some(item),
            _ => None,
        });
        let named = named.chain(related.iter().copied().take(target_items));
        gauges.named_verbs = named.filter_map(|item| word_for(item).verb().ok()).collect();
        gauges.related.clone_from(&related);
        let rest = [ItemKind::Function, ItemKind::Habit, ItemKind::Verb];
        let rest = rest.into_iter().flat_map(|kind| program.world().items(kind));
        let in_order = related.into_iter().chain(rest).filter_map(|item| scripts.remove(&item));
        for (place, source) in in_order.flatten().take(MAX_SCRIPTS) {
            gauges.read(program, Some(place), source);
        }
        gauges
    }

    fn read(&mut self, program: &Program, place: Option<FieldPath>, source: &str) {
        if let Some(expr) = syntax::parse(source).0.expr.filter(|_| self.all.len() < MAX_GAUGES) {
            GaugeReader { gauges: self, program, place, source }.read(&expr, true);
        }
    }
}

struct GaugeReader<'r> {
    gauges: &'r mut Gauges,
    program: &'r Program,
    place: Option<FieldPath>,
    source: &'r str,
}

impl GaugeReader<'_> {
    /// Adds the gauges in an expression, and returns its own if it is one.
    fn read(&mut self, expr: &Expr, is_required: bool) -> Option<usize> {
        if let ExprKind::Binary(BinaryOp::And, ..) = expr.kind {
            let clauses = clauses(expr).into_iter().filter_map(|it| self.read(it, is_required));
            let clauses: Vec<_> = clauses.collect();
            if clauses.len() > 1 && !self.gauges.conjunctions.contains(&clauses) {
                self.gauges.conjunctions.push(clauses);
            }
            return None;
        }
        let own = self.add(expr, is_required);
        let is_if = matches!(expr.kind, ExprKind::If(..));
        let children = expr.children().into_iter().enumerate();
        let parts =
            children.filter_map(|(nth, child)| self.read(child, is_if && nth == 0)).collect();
        if let (Some(own), ExprKind::Binary(..)) = (own, &expr.kind) {
            self.gauges.all[own].sides = parts;
        }
        own
    }

    fn add(&mut self, expr: &Expr, is_required: bool) -> Option<usize> {
        let (all, text) = (&self.gauges.all, self.source.get(expr.span.range())?);
        if all.contains_key(text) || all.len() >= MAX_GAUGES {
            return all.get_index_of(text);
        }
        let (exact, loose) =
            (Scope::default(), Scope { me: true, this: This::OfAnyVerb, ..Scope::default() });
        let (probe, analysis) = self.program.probe(&loose, text);
        let kind = analysis.types.last()?.1;
        let is_lucky = |to| matches!(to, Referent::Builtin(it) if it.is_lucky());
        if !matches!(kind, Type::Number | Type::Condition)
            || analysis.references.is_empty()
            || analysis.references.iter().any(|it| is_lucky(it.to))
        {
            return None;
        }
        let gauge = Gauge {
            probe: probe?,
            place: self.place,
            is_exact: self.program.probe(&exact, text).0.is_some(),
            is_required: is_required && kind == Type::Condition,
            is_related: self.place.is_none_or(|place| self.gauges.related.contains(&place.item)),
            is_number: kind == Type::Number,
            sides: Vec::new(),
        };
        Some(self.gauges.all.insert_full(text.into(), gauge).0)
    }
}

/// The conditions that `and` joins to make this one.
pub(super) fn clauses(expr: &Expr) -> Vec<&Expr> {
    match &expr.kind {
        ExprKind::Binary(BinaryOp::And, left, right) => [clauses(left), clauses(right)].concat(),
        _ => vec![expr],
    }
}

/// The things on which some others depend, the nearest first: what their scripts name, whatever
/// plans them, and whatever may change them.
fn related_items(program: &Program, first: Vec<Item>) -> IndexSet<Item> {
    use ItemKind::*;
    let mut links = FxHashMap::<Item, Vec<Item>>::default();
    for option in program.option_ids() {
        if let Some(verb) = program.verb_of(option).and_then(|it| Value::from(it).item()) {
            links.entry(verb).or_default().push(program.option_path(option).item);
        }
    }
    let mut known = FxHashSet::default();
    for (place, reference) in program.references() {
        let Referent::Item(named) = reference.to else { continue };
        if place.item.kind == Question || !known.insert((place.item, named)) {
            continue;
        }
        if matches!(named.kind, Function | Variable | Verb | Trait) {
            links.entry(place.item).or_default().push(named);
        }
        if matches!(named.kind, Variable | Ending | Trait | Prop) {
            links.entry(named).or_default().push(place.item);
        }
    }
    let (mut queue, mut related) = (VecDeque::from(first), IndexSet::new());
    while let Some(item) = queue.pop_front() {
        if related.insert(item) {
            queue.extend(links.remove(&item).unwrap_or_default());
        }
    }
    related
}

/// The least and the most that a gauge has read. A condition reads 0 or 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Range {
    pub least: f32,
    pub most: f32,
}

impl Range {
    pub const EMPTY: Self = Self { least: f32::INFINITY, most: f32::NEG_INFINITY };

    pub fn include(&mut self, Self { least, most }: Self) {
        *self = Self { least: self.least.min(least), most: self.most.max(most) };
    }
}
