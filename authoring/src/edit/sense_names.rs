//! Finds the string literals in scripts that name a sense. Senses are passed as strings, so this
//! takes a small data-flow analysis.

use std::collections::HashSet;

use greenroom_engine::syntax::{self, BinaryOp, Expr, ExprKind, Name, Span, TokenKind};
use greenroom_engine::template::Region;
use greenroom_engine::world::{Content, Function, Item, ItemKind, Site, Type};
use greenroom_engine::{Program, World, template};

use super::names::same_name;

/// The spans of a script or template that name a sense. In a script that does not parse, any
/// literal with that text counts.
pub(super) fn spans_of_sense(program: &Program, site: &Site, name: &str) -> Vec<Span> {
    let scripts = scripts_of(site);
    let spells_it = |span: &Span| {
        let expr = syntax::parse(&site.text[span.range()]).0.expr;
        expr.is_some_and(|it| matches!(&it.kind, ExprKind::Text(text) if same_name(text, name)))
    };
    let texts = |script: Span| {
        syntax::tokens(&site.text[script.range()])
            .filter(|token| token.kind == TokenKind::Text)
            .map(move |token| token.span.shifted(script.range().start))
    };
    let mut spans: Vec<_> = scripts.iter().copied().flat_map(texts).filter(spells_it).collect();
    if spans.is_empty() {
        return spans;
    }
    let function = function_of(site);
    let mut flow = SenseFlow::new(program, function.is_some());
    for script in scripts {
        let (tree, mistake) = syntax::parse(&site.text[script.range()]);
        if let (Some(expr), None) = (tree.expr, mistake) {
            let senses = flow.senses_in(&expr, function);
            let is_sense = |span: &Span| {
                senses.iter().any(|sense| sense.shifted(script.range().start).contains(*span))
            };
            spans.retain(|span| !script.contains(*span) || is_sense(span));
        }
    }
    spans
}

fn scripts_of(site: &Site) -> Vec<Span> {
    match site.content {
        Content::Script(..) => vec![Span::new(0, site.text.len())],
        content => (template::regions_in(content, site.text).into_iter())
            .filter_map(|(span, region)| (region == Region::Script).then_some(span))
            .collect(),
    }
}

fn function_of(site: &Site) -> Option<usize> {
    (site.place.field == Function::body).then_some(site.place.item.index)
}

fn handles_text(world: &World, function: usize) -> bool {
    let function = &world.functions[function];
    function.returns == Type::Text || function.parameters.iter().any(|it| it.holds == Type::Text)
}

/// A parameter or result of one of the author's functions, through which a sense's name can flow.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum FunctionSlot {
    Result(usize),
    Parameter(usize, usize),
}

/// Propagates "is a sense's name" from the built-ins that take and give one, through the author's
/// functions.
struct SenseFlow<'p> {
    program: &'p Program,
    slots: HashSet<FunctionSlot>,
    /// The function whose body is being read, and the texts in it that name a sense.
    function: Option<usize>,
    senses: Vec<Span>,
}

impl<'p> SenseFlow<'p> {
    /// `with_callers` reads every script in the world, which only a literal inside a function
    /// needs.
    fn new(program: &'p Program, with_callers: bool) -> Self {
        let world = program.world();
        let mut scripts = Vec::new();
        let mut read = |text: &str, function| {
            scripts.extend(syntax::parse(text).0.expr.map(|expr| (expr, function)));
        };
        let mut functions = (0..world.functions.len()).filter(|&at| handles_text(world, at));
        if !with_callers {
            functions.for_each(|at| read(&world.functions[at].body, Some(at)));
        } else if functions.next().is_some() {
            world.for_each_site(|site| {
                for script in scripts_of(site) {
                    read(&site.text[script.range()], function_of(site));
                }
            });
        }
        let mut flow = Self { program, slots: HashSet::new(), function: None, senses: vec![] };
        loop {
            let known = flow.slots.len();
            scripts.iter().for_each(|(expr, function)| drop(flow.senses_in(expr, *function)));
            if flow.slots.len() == known {
                return flow;
            }
        }
    }

    fn senses_in(&mut self, script: &Expr, function: Option<usize>) -> Vec<Span> {
        self.function = function;
        self.pass(script, function.map(FunctionSlot::Result));
        std::mem::take(&mut self.senses)
    }

    /// Visits a value that flows into a slot.
    fn pass(&mut self, expr: &Expr, slot: Option<FunctionSlot>) {
        if self.gives_sense(expr) {
            self.slots.extend(slot);
        }
        self.read(expr, slot.is_some_and(|it| self.slots.contains(&it)));
    }

    fn read(&mut self, expr: &Expr, is_sense: bool) {
        if is_sense {
            for source in sources(expr) {
                self.senses.extend(matches!(source.kind, ExprKind::Text(_)).then_some(source.span));
                self.slots.extend(self.slot_of(source));
            }
        }
        match &expr.kind {
            ExprKind::Binary(BinaryOp::Equal | BinaryOp::NotEqual, left, right) => {
                self.read(left, self.gives_sense(right));
                self.read(right, self.gives_sense(left));
            }
            ExprKind::Call(name, arguments) => {
                let parameters = self.program.builtin_called(name).map(|it| it.parameters);
                let function = self.function_named(name);
                for (at, argument) in arguments.iter().enumerate() {
                    match parameters.and_then(|parameters| parameters.get(at)) {
                        Some(&(parameter, _)) => self.read(argument, parameter == "sense"),
                        None => {
                            self.pass(argument, function.map(|it| FunctionSlot::Parameter(it, at)))
                        }
                    }
                }
            }
            _ => expr.children().into_iter().for_each(|child| self.read(child, false)),
        }
    }

    fn gives_sense(&self, expr: &Expr) -> bool {
        sources(expr).into_iter().any(|source| match &source.kind {
            ExprKind::Call(name, _) if *name == Name::bare("sense_of") => true,
            _ => self.slot_of(source).is_some_and(|it| self.slots.contains(&it)),
        })
    }

    /// The slot that an expression reads, if any.
    fn slot_of(&self, expr: &Expr) -> Option<FunctionSlot> {
        match &expr.kind {
            ExprKind::Call(name, _) => self.function_named(name).map(FunctionSlot::Result),
            ExprKind::Name(name) => {
                let parameters = &self.program.world().functions[self.function?].parameters;
                let at = parameters.iter().position(|it| it.name == name.text)?;
                Some(FunctionSlot::Parameter(self.function?, at))
            }
            _ => None,
        }
    }

    fn function_named(&self, name: &Name) -> Option<usize> {
        let Item { index, .. } = self.program.find(ItemKind::Function, &name.text)?;
        self.program.builtin_called(name).is_none().then_some(index)
    }
}

/// The branches that an expression's value can come from.
fn sources(expr: &Expr) -> Vec<&Expr> {
    let choices = match &expr.kind {
        ExprKind::If(..) => expr.children().split_off(1),
        ExprKind::Call(name, _) if *name == Name::bare("otherwise") => expr.children(),
        _ => return vec![expr],
    };
    choices.into_iter().flat_map(sources).collect()
}
