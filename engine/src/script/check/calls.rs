//! Checking calls, of built-ins and of the author's own functions.

use super::names::suggest;
use super::{Checker, Referent, Typed};
use crate::ids::FunctionId;
use crate::script::builtins::Body;
use crate::script::node::{CellNode, EventField, Op};
use crate::script::{Builtin, Node, Shape};
use crate::state::Adjustment;
use crate::syntax::{Diagnostic, Expr, Name, SearchKind, Span};
use crate::world::{ItemKind, Type};

impl<'c> Checker<'c> {
    pub(super) fn call(
        &mut self,
        name: &Name,
        arguments: &'c [Expr],
        hint: Option<Shape>,
    ) -> Typed {
        if let Some(builtin) = self.vocabulary.builtin_called(name) {
            if self.vocabulary.find(ItemKind::Function, &name.text).is_some() {
                self.warn_of_hidden(name, "the built-in", "your function");
            }
            return self.builtin(builtin, name, arguments, hint);
        }
        let Some(item) = self.vocabulary.find(ItemKind::Function, &name.text) else {
            let searches = SearchKind::ALL.map(SearchKind::word);
            let bare: Vec<_> = Builtin::callable().map(|it| it.name).chain(searches).collect();
            let unknown = Diagnostic::new(name.span, format!("no function “{}”", name.text));
            let unknown = suggest(unknown, name, self.world.names(ItemKind::Function), &bare);
            self.check_arguments_only(arguments, []);
            return self.error(unknown);
        };
        self.refer(name.span, Referent::Item(item));
        let function = &self.world.functions[item.index];
        if arguments.len() != function.parameters.len() {
            let names: Vec<_> = function.parameters.iter().map(|it| &*it.name).collect();
            let usage = format!("{name}({})", names.join(", "));
            let shapes = function.parameters.iter().map(|it| Shape::Is(it.holds));
            self.check_arguments_only(arguments, shapes);
            return self.wrong_argument_count(name, arguments, &usage);
        }
        let pairs = arguments.iter().zip(&function.parameters);
        let nodes =
            pairs.map(|(argument, parameter)| self.expect(argument, parameter.holds)).collect();
        (Op::Call(FunctionId::new(item.index), nodes), Some(function.returns))
    }

    pub(super) fn builtin(
        &mut self,
        builtin: &'static Builtin,
        name: &Name,
        arguments: &'c [Expr],
        hint: Option<Shape>,
    ) -> Typed {
        self.refer(name.span, Referent::Builtin(builtin));
        if let (true, [subject, verb, words @ ..]) = (builtin.takes_sentence(), arguments) {
            return self.sentence(builtin, name, [subject, verb], words);
        }
        let most = builtin.parameters.len();
        if !(most - builtin.optional..=most).contains(&arguments.len()) {
            self.check_arguments_only(arguments, builtin.parameters.iter().map(|it| it.1));
            return self.wrong_argument_count(name, arguments, &builtin.to_string());
        }
        if let Body::Tie(holds) = builtin.body {
            return self.tying(holds, arguments);
        }
        let mut same = None;
        let mut nodes = Vec::with_capacity(arguments.len());
        for (argument, &(_, shape)) in arguments.iter().zip(builtin.parameters) {
            let wanted = if shape == Shape::Same { same.map_or(shape, Shape::Is) } else { shape };
            let passes_through = wanted == Shape::Same && builtin.returns == Shape::Same;
            let inferred = self.infer(argument, hint.filter(|_| passes_through).or(Some(wanted)));
            let (node, found) = self.require(inferred, wanted);
            same = same.or(match (shape, found) {
                (Shape::Same, _) => found,
                (Shape::ListOfSame, Some(Type::List(kind))) => Some(kind.into()),
                _ => None,
            });
            nodes.push(node);
        }
        if builtin.name == "end" {
            self.check_ending_name(&nodes[0]);
        }
        self.apply(builtin, nodes, same, name.span)
    }

    /// The operation for a built-in whose arguments have been checked.
    pub(super) fn apply(
        &mut self,
        builtin: &'static Builtin,
        mut nodes: Vec<Node>,
        same: Option<Type>,
        span: Span,
    ) -> Typed {
        let op = match builtin.body {
            _ if builtin.name == "time"
                && let Some(op) = self.written_time(&nodes) =>
            {
                op
            }
            Body::Constant(value) => Op::Constant(value),
            Body::Compute(compute) => Op::Builtin(builtin, compute, nodes.into()),
            Body::Abs => Op::Abs(nodes.remove(0).into()),
            Body::Subject => Op::EventField(nodes.remove(0).into(), EventField::Subject),
            Body::Verb => Op::EventField(nodes.remove(0).into(), EventField::Verb),
            Body::Cause => Op::EventField(nodes.remove(0).into(), EventField::Cause),
            Body::Plans => Op::Plans(nodes.remove(0).into()),
            Body::Causes => Op::Causes(nodes.remove(0).into()),
            Body::OfActor(field) => Op::Read(CellNode::Actor(nodes.remove(0), field).into()),
            Body::Cell(locate) => Op::Read(CellNode::Builtin(builtin, locate, nodes.into()).into()),
            Body::Events => Op::Events,
            Body::Can => Op::Can(nodes.remove(0).into()),
            Body::Otherwise => nodes.try_into().map_or(Op::Broken, Op::Otherwise),
            Body::WouldBe if self.scope.anticipates => Op::WouldBe(nodes.remove(0).into()),
            Body::WouldBe => {
                let hint = "Use it in an Inclination or a Desirable script.";
                return self.mistake(span, "`would_be` has no Plan to look ahead to here", hint);
            }
            Body::View | Body::Confidence => {
                let hint = "Add a dot and its name, as in `view(me, Tom).False_Honest`.";
                return self.mistake(
                    span,
                    format!("`{builtin}` must be followed by a Trait"),
                    hint,
                );
            }
            Body::Tie(_) => unreachable!("`Self::tying` checks these calls"),
            Body::Adjust(Adjustment::Set) if nodes[0].is_tie_or_status() => {
                self.set_tie(nodes.remove(0), nodes.remove(0))
            }
            Body::Adjust(how) => {
                let (what, value) = (nodes.remove(0), nodes.remove(0));
                match self.cell(what) {
                    Some(cell) => Op::Adjust(how, cell, value.into()),
                    None => Op::Broken,
                }
            }
        };
        (op, if let Shape::Is(returns) = builtin.returns { Some(returns) } else { same })
    }

    /// Reads the text of `time("02:00")` now, so that a mistake is a problem and a run costs nothing.
    fn written_time(&mut self, arguments: &[Node]) -> Option<Op> {
        let Op::Text(time) = &arguments[0].op else { return None };
        let clock = self.world.settings.clock();
        match clock.minute_of(time, None) {
            Ok(minute) => (arguments.len() == 1).then(|| Op::Constant((minute as f32).into())),
            Err(bad) => Some(self.mistake(arguments[0].span, bad.to_string(), bad.hint()).0),
        }
    }

    fn cell(&mut self, node: Node) -> Option<Box<CellNode>> {
        match node.op {
            Op::Read(cell) => Some(cell),
            Op::Broken => None,
            _ => {
                let hint = "Name someone's number Trait, a view, a variable, or a member such as `me.target`.";
                self.mistake(node.span, "this cannot be changed", hint);
                None
            }
        }
    }

    fn wrong_argument_count(&mut self, name: &Name, arguments: &'c [Expr], usage: &str) -> Typed {
        let message =
            format!("{name} cannot take {}", crate::grammar::plural(arguments.len(), "value"));
        self.mistake(name.span, message, format!("It is written `{usage}`."))
    }

    /// Checks the arguments of a call that is wrong, so that the names in them are still found.
    fn check_arguments_only(
        &mut self,
        arguments: &'c [Expr],
        hints: impl IntoIterator<Item = Shape>,
    ) {
        let mut hints = hints.into_iter();
        for argument in arguments {
            self.infer(argument, hints.next());
        }
    }
}
