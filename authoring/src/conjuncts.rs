//! Splits a condition into the tests that it demands, so that conditions can be compared.

use greenroom_engine::script::builtins;
use greenroom_engine::syntax::{self, BinaryOp, Expr, ExprKind, UnaryOp};

/// One of the tests that a condition joins with `and`, and the result that it must have.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Conjunct {
    /// In one spelling. It is blank for a constant that never has that result.
    pub test: String,
    pub truth: bool,
    pub is_lucky: bool,
}

/// The conjuncts of a condition, or None if it cannot be read.
pub(crate) fn conjuncts(script: &str) -> Option<Vec<Conjunct>> {
    let (tree, mistake) = syntax::parse(script);
    let mut found = Vec::new();
    if let Some(expr) = &tree.expr {
        collect(expr, true, &mut found);
    }
    mistake.is_none().then_some(found)
}

fn collect(expr: &Expr, truth: bool, found: &mut Vec<Conjunct>) {
    let (test, truth) = match &expr.kind {
        ExprKind::Bool(value) if *value == truth => return,
        ExprKind::Bool(_) => (String::new(), false),
        ExprKind::Unary(UnaryOp::Not, inner) => return collect(inner, !truth, found),
        ExprKind::Binary(op, left, right)
            if *op == if truth { BinaryOp::And } else { BinaryOp::Or } =>
        {
            collect(left, truth, found);
            return collect(right, truth, found);
        }
        ExprKind::Binary(op @ (BinaryOp::Equal | BinaryOp::NotEqual), left, right) => {
            let mut sides = [left.to_string(), right.to_string()];
            sides.sort();
            (sides.join("\n"), truth == (*op == BinaryOp::Equal))
        }
        _ => (expr.to_string(), truth),
    };
    found.push(Conjunct { test, truth, is_lucky: may_draw(expr) });
}

/// Whether asking twice might give two answers. An author's own function might do anything.
fn may_draw(expr: &Expr) -> bool {
    let is_deterministic = |name: &str| builtins().any(|it| it.name == name && !it.is_lucky());
    expr.descendants().any(|part| match &part.kind {
        ExprKind::Call(name, _) => name.quoted || !is_deterministic(&name.text),
        ExprKind::Name(name) => builtins().any(|it| it.name == name.text && it.is_lucky()),
        _ => false,
    })
}
