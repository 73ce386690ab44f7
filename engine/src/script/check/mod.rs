//! The type checker: turns a syntax tree into nodes, and reports diagnostics.
//!
//! An expression with an error becomes a node that fails if it is reached. It has no type, so that
//! one error is reported once.

mod calls;
mod endings;
mod members;
mod names;
mod sentences;
mod shadowing;
mod ties;

use super::builtins::operators;
use super::node::{Op, SearchNode};
use super::{Builtin, Context, Node, Scope, Shape, Vocabulary};
use crate::ids::VerbId;
use crate::syntax::{
    self, BinaryOp, Diagnostic, Expr, ExprKind, Search, SearchKind, Span, UnaryOp,
};
use crate::value::Value;
use crate::world::{Item, Type, WordKind, World};

/// What the checker learnt about a script.
#[derive(Clone, Debug, Default)]
pub struct Analysis {
    /// Its errors.
    pub diagnostics: Vec<Diagnostic>,
    /// Names that could mean two things. The script runs all the same.
    pub warnings: Vec<Diagnostic>,
    /// Each name in it that means something.
    pub references: Vec<Reference>,
    /// The type of each subexpression that has one, in post-order.
    pub types: Vec<(Span, Type)>,
    /// The type that is expected of each subexpression, where that is known.
    pub wanted: Vec<(Span, Shape)>,
}

impl Analysis {
    /// Takes over what was learnt of a part of this text, which begins at `offset`.
    pub(crate) fn append(&mut self, part: Self, offset: usize) {
        let shifted = |it: Diagnostic| Diagnostic { span: it.span.shifted(offset), ..it };
        self.diagnostics.extend(part.diagnostics.into_iter().map(shifted));
        self.warnings.extend(part.warnings.into_iter().map(shifted));
        let references = part.references.into_iter();
        self.references
            .extend(references.map(|it| Reference { span: it.span.shifted(offset), ..it }));
        self.types
            .extend(part.types.into_iter().map(|(span, found)| (span.shifted(offset), found)));
    }

    /// The type of the subexpression with this span.
    pub fn type_at(&self, part: Span) -> Option<Type> {
        self.types.iter().find(|(span, _)| *span == part).map(|(_, found)| *found)
    }
}

/// A name in a script, and what it means.
#[derive(Clone, Copy, Debug)]
pub struct Reference {
    /// Where the name is.
    pub span: Span,
    /// What it means.
    pub to: Referent,
}

/// What a name can mean.
#[derive(Clone, Copy, Debug)]
pub enum Referent {
    /// One of the author's things.
    Item(Item),
    /// A socket of one Verb, or of whichever Verb an Event turns out to have.
    Socket(Option<VerbId>),
    /// A built-in word, function or member.
    Builtin(&'static Builtin),
    /// A word such as `me`.
    Context(Context),
    /// A parameter, or a search's item.
    Local,
}

pub(crate) struct Compiled {
    /// None for a blank script.
    pub root: Option<Node>,
    pub analysis: Analysis,
    /// How deeply its nodes nest.
    pub depth: usize,
}

pub(crate) fn compile(
    world: &World,
    vocabulary: &Vocabulary,
    scope: &Scope,
    source: &str,
) -> Compiled {
    let (tree, error) = syntax::parse(source);
    let mut locals: Vec<_> = match &scope.parameters {
        Some(parameters) => {
            parameters.iter().map(|(name, holds)| (&**name, Some(*holds))).collect()
        }
        None => vec![("", None); Context::ALL.len()],
    };
    locals.extend(scope.items.iter().map(|(name, holds)| (&**name, Some(*holds))));
    let analysis = Analysis::default();
    let mut checker = Checker { world, vocabulary, scope, locals, analysis, depth: 0, deepest: 0 };
    let mut root = tree.expr.as_ref().map(|expr| match scope.gives {
        Some(Type::List(kind)) if scope.or_one => checker.expect_one_or_many(expr, kind),
        Some(wanted) => checker.expect(expr, wanted),
        None => checker.infer(expr, None).0,
    });
    let Checker { mut analysis, deepest, .. } = checker;
    if let Some(error) = error {
        root = Some(Node { op: Op::Broken, span: error.span });
        analysis.diagnostics = vec![error];
    }
    Compiled { root, analysis, depth: deepest }
}

/// An operation and its type. `none`, `fail()` and mistakes have no type, and fit anywhere.
type Typed = (Op, Option<Type>);

struct Checker<'c> {
    world: &'c World,
    vocabulary: &'c Vocabulary,
    scope: &'c Scope,
    /// Names and types by slot.
    locals: Vec<(&'c str, Option<Type>)>,
    analysis: Analysis,
    depth: usize,
    deepest: usize,
}

impl<'c> Checker<'c> {
    fn expect(&mut self, expr: &'c Expr, wanted: Type) -> Node {
        self.expect_shape(expr, Shape::Is(wanted)).0
    }

    fn expect_one_or_many(&mut self, expr: &'c Expr, kind: WordKind) -> Node {
        let (one, many) = (Shape::Is(kind.into()), Shape::Is(Type::List(kind)));
        let hint = if matches!(expr.kind, ExprKind::List(_)) { many } else { one };
        let inferred = self.infer(expr, Some(hint));
        let is_list = matches!(inferred.1, Some(Type::List(_)));
        self.require(inferred, if is_list { many } else { one }).0
    }

    fn expect_shape(&mut self, expr: &'c Expr, wanted: Shape) -> (Node, Option<Type>) {
        let inferred = self.infer(expr, Some(wanted));
        self.require(inferred, wanted)
    }

    fn require(
        &mut self,
        (node, found): (Node, Option<Type>),
        wanted: Shape,
    ) -> (Node, Option<Type>) {
        let is_none = matches!(node.op, Op::Constant(Value::None));
        let found_text = match found {
            Some(found) if !wanted.admits(found) => found.to_string(),
            None if is_none
                && matches!(wanted, Shape::Is(Type::Condition | Type::Text | Type::List(_))) =>
            {
                "none".into()
            }
            _ => return (node, found),
        };
        let hint = match wanted {
            Shape::Is(wanted) => hint_for_mismatch(wanted, found),
            _ => None,
        };
        let mismatch = Diagnostic::new(node.span, format!("expected {wanted}, found {found_text}"));
        let (op, _) = self.error(Diagnostic { hint: hint.map(Into::into), ..mismatch });
        (Node { op, span: node.span }, None)
    }

    /// Checks an expression. The hint settles a name that could mean several things.
    fn infer(&mut self, expr: &'c Expr, hint: Option<Shape>) -> (Node, Option<Type>) {
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        let (op, found) = match &expr.kind {
            ExprKind::Number(number) => (Op::Constant((*number).into()), Some(Type::Number)),
            ExprKind::Bool(truth) => (Op::Constant((*truth).into()), Some(Type::Condition)),
            ExprKind::Text(text) => (Op::Text(text.as_str().into()), Some(Type::Text)),
            ExprKind::None => (Op::Constant(Value::None), None),
            ExprKind::Error => (Op::Broken, None),
            ExprKind::Name(name) => self.name(name, hint),
            ExprKind::Member(owner, name) => self.member(owner, name, hint),
            ExprKind::Index(owner, trait_id) => self.chosen_trait(owner, trait_id),
            ExprKind::Call(name, arguments) => self.call(name, arguments, hint),
            ExprKind::List(items) => self.list(items, expr.span, hint),
            ExprKind::Unary(UnaryOp::Not, inner) => {
                (Op::Not(self.expect(inner, Type::Condition).into()), Some(Type::Condition))
            }
            ExprKind::Unary(UnaryOp::Negate, inner) => {
                (Op::Negate(self.expect(inner, Type::Number).into()), Some(Type::Number))
            }
            ExprKind::Binary(op, left, right) => self.binary(*op, left, right, hint),
            ExprKind::If(test, then, otherwise) => {
                self.conditional(test, then, otherwise.as_deref(), hint)
            }
            ExprKind::Search(search) => self.search(search),
        };
        self.depth -= 1;
        if matches!(expr.kind, ExprKind::None | ExprKind::Bool(_)) {
            self.check_keyword(expr, hint);
        }
        self.analysis.wanted.extend(hint.map(|wanted| (expr.span, wanted)));
        self.analysis.types.extend(found.map(|found| (expr.span, found)));
        (Node { op, span: expr.span }, found)
    }

    /// Checks two expressions that must have one type.
    fn alike(
        &mut self,
        left: &'c Expr,
        right: &'c Expr,
        hint: Option<Shape>,
    ) -> ([Node; 2], Option<Type>) {
        let swapped = self.is_ambiguous(left);
        let (leader, follower) = if swapped { (right, left) } else { (left, right) };
        let (leader, found) = self.infer(leader, hint);
        let (follower, also_found) = match found {
            Some(found) => self.expect_shape(follower, Shape::Is(found)),
            None => self.infer(follower, hint),
        };
        (if swapped { [follower, leader] } else { [leader, follower] }, found.or(also_found))
    }

    fn binary(
        &mut self,
        op: BinaryOp,
        left: &'c Expr,
        right: &'c Expr,
        hint: Option<Shape>,
    ) -> Typed {
        let mut both = |wanted| Box::new([self.expect(left, wanted), self.expect(right, wanted)]);
        let condition = match op {
            BinaryOp::And => Op::And(both(Type::Condition)),
            BinaryOp::Or => Op::Or(both(Type::Condition)),
            BinaryOp::Less
            | BinaryOp::LessOrEqual
            | BinaryOp::Greater
            | BinaryOp::GreaterOrEqual => Op::Binary(op, both(Type::Number)),
            BinaryOp::Subtract | BinaryOp::Multiply | BinaryOp::Divide => {
                return (Op::Binary(op, both(Type::Number)), Some(Type::Number));
            }
            BinaryOp::Add => return self.addition(left, right, hint),
            BinaryOp::Equal | BinaryOp::NotEqual => self.equality(op, left, right),
            BinaryOp::In => {
                let (word, found) = self.expect_shape(left, Shape::Word);
                let wanted =
                    found.and_then(Type::word_kind).map(|kind| Shape::Is(Type::List(kind)));
                let list = self.expect_shape(right, wanted.unwrap_or(Shape::ListOfSame)).0;
                Op::Binary(op, [word, list].into())
            }
        };
        (condition, Some(Type::Condition))
    }

    fn addition(&mut self, left: &'c Expr, right: &'c Expr, hint: Option<Shape>) -> Typed {
        let (first, found) = self.infer(left, hint);
        let joined = found.filter(|found| matches!(found, Type::Text | Type::List(_)));
        let wanted = match (found, hint) {
            (None, Some(Shape::Is(wanted @ (Type::Text | Type::List(_))))) => wanted,
            _ => joined.unwrap_or(Type::Number),
        };
        let second = self.infer(right, Some(Shape::Is(wanted)));
        let takes_text = found == Some(Type::Number) && second.1 == Some(Type::Text);
        let wanted = if takes_text { Type::Text } else { wanted };
        let sides = [(first, found), second].map(|side| match side {
            (number, Some(Type::Number)) if wanted == Type::Text => {
                Node::implied(self.operator(&operators::NUMBER_TO_TEXT, [number]))
            }
            side => self.require(side, Shape::Is(wanted)).0,
        });
        let op = match wanted {
            Type::Text => self.operator(&operators::JOIN_TEXTS, sides),
            Type::List(_) => self.operator(&operators::JOIN_LISTS, sides),
            _ => Op::Binary(BinaryOp::Add, sides.into()),
        };
        (op, Some(wanted))
    }

    fn equality(&mut self, op: BinaryOp, left: &'c Expr, right: &'c Expr) -> Op {
        match self.alike(left, right, None) {
            (sides, Some(found @ (Type::Text | Type::Number))) => {
                self.check_comparison_with_ending(&sides);
                let same = match found {
                    Type::Text => &operators::SAME_TEXT,
                    _ => &operators::SAME_NUMBER,
                };
                let same = self.operator(same, sides);
                if op == BinaryOp::Equal { same } else { Op::Not(Node::implied(same).into()) }
            }
            (_, Some(found @ (Type::List(_) | Type::Effect))) => {
                self.error(Diagnostic::new(left.span, format!("{found} cannot be compared"))).0
            }
            (sides, _) => Op::Binary(op, sides.into()),
        }
    }

    fn conditional(
        &mut self,
        test: &'c Expr,
        then: &'c Expr,
        otherwise: Option<&'c Expr>,
        hint: Option<Shape>,
    ) -> Typed {
        let test = self.expect(test, Type::Condition);
        let ([then, otherwise], found) = match otherwise {
            Some(otherwise) => self.alike(then, otherwise, hint),
            None => {
                let (effect, found) = self.infer(then, hint);
                if found.is_some_and(|found| found != Type::Effect) {
                    let hint = "Say what it gives when the condition is false.";
                    return self.mistake(then.span, "this `if` needs an `else`", hint);
                }
                ([effect, Node::implied(Op::Constant(Value::None))], found)
            }
        };
        (Op::If([test, then, otherwise].into()), found)
    }

    fn list(&mut self, items: &'c [Expr], span: Span, hint: Option<Shape>) -> Typed {
        let mut item_type = match hint {
            Some(Shape::Is(Type::List(kind))) => Some(kind.into()),
            Some(Shape::Is(Type::Effect)) => Some(Type::Effect),
            _ => None,
        };
        let mut nodes = Vec::new();
        for item in items {
            let (node, found) = self.expect_shape(item, item_type.map_or(Shape::Word, Shape::Is));
            item_type = item_type.or(found);
            nodes.push(node);
        }
        match item_type {
            Some(Type::Effect) => (Op::Effects(nodes.into()), item_type),
            None if items.is_empty() => self.error(Diagnostic::new(span, "this list is empty")),
            _ => (Op::List(nodes.into()), item_type.and_then(Type::word_kind).map(Type::List)),
        }
    }

    fn search(&mut self, search: &'c Search) -> Typed {
        let (list, found) = self.expect_shape(&search.list, Shape::ListOfSame);
        let kind = if let Some(Type::List(kind)) = found { Some(kind) } else { None };
        let item_type = kind.map(Type::from);
        self.locals.push((&search.item.text, item_type));
        self.refer(search.item.span, Referent::Local);
        self.analysis.types.extend(item_type.map(|found| (search.item.span, found)));
        let filter = search.filter.as_ref().map(|filter| self.expect(filter, Type::Condition));
        let value_type = if search.kind == SearchKind::Each { Type::Effect } else { Type::Number };
        let value = search.value.as_ref().map(|value| self.expect(value, value_type));
        self.locals.pop();
        let gives = match search.kind {
            SearchKind::Any => Some(Type::Condition),
            SearchKind::All => found,
            SearchKind::First | SearchKind::Latest | SearchKind::Best => item_type,
            SearchKind::Count | SearchKind::Sum | SearchKind::Combine | SearchKind::Each => {
                Some(value_type)
            }
        };
        let item_kind = kind.unwrap_or(WordKind::Event);
        (Op::Search(SearchNode { kind: search.kind, item_kind, list, filter, value }.into()), gives)
    }

    fn operator(&mut self, operator: &'static Builtin, operands: impl Into<Vec<Node>>) -> Op {
        self.apply(operator, operands.into(), None, Span::default()).0
    }

    fn refer(&mut self, span: Span, to: Referent) {
        self.analysis.references.push(Reference { span, to });
    }

    /// Reports an error, with a hint at how to mend it.
    fn mistake(
        &mut self,
        span: Span,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Typed {
        self.error(Diagnostic::new(span, message).hint(hint))
    }

    fn error(&mut self, diagnostic: Diagnostic) -> Typed {
        self.analysis.diagnostics.push(diagnostic);
        (Op::Broken, None)
    }
}

/// How to get from the type that was found to the one that is wanted.
fn hint_for_mismatch(wanted: Type, found: Option<Type>) -> Option<&'static str> {
    Some(match (wanted, found) {
        (Type::Condition, Some(Type::Number)) => "Compare it with something, as in `… > 0`.",
        (Type::Condition, _) => "Ask something about it, as in `me == this.object`.",
        (Type::Number, Some(Type::Condition)) => "Try `if … then 0.5 else 0`.",
        (Type::Number, Some(Type::Quantifier)) => "Its number is its `.value`.",
        (Type::Number, Some(Type::Trait)) => "Say whose it is, as in `me.Timid_Bold`.",
        (Type::Stage, Some(Type::Actor | Type::Prop)) => "Where it is, is its `.stage`.",
        (Type::Text, Some(Type::Number)) => "Join it to a text, as in `\"\" + now`.",
        (Type::Text, Some(Type::Condition)) => "Try `if … then \"yes\" else \"no\"`.",
        (Type::Text, Some(it)) if it.word_kind().is_some() => "As a text, it is its `.name`.",
        (Type::Actor, _) => "Name someone, such as `this.subject`.",
        (Type::Effect, _) => "An effect changes something, as `raise`, `lower` and `set` do.",
        _ => return None,
    })
}
