//! Writes a tree as a person would type it, with no more brackets than it needs.

use std::fmt::{self, Display, Formatter, Write};

use super::tree::Binding;
use super::{Expr, ExprKind, Name, Search, Tree, UnaryOp};

/// A text as a script writes it, in double quotes.
pub fn quote_text(text: &str) -> String {
    enclose(text, '"')
}

fn enclose(text: &str, mark: char) -> String {
    let escaped =
        text.replace('\\', "\\\\").replace('\n', "\\n").replace(mark, &format!("\\{mark}"));
    format!("{mark}{escaped}{mark}")
}

impl Display for Tree {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        if let Some(expr) = &self.expr {
            expr.fmt(out)?;
            separator = " ";
        }
        for line in self.closing_comments.iter().flat_map(|comment| comment.split('\n')) {
            write!(out, "{separator}// {line}")?;
            separator = "\n";
        }
        Ok(())
    }
}

impl Display for Name {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        if self.quoted {
            out.write_str(&enclose(&self.text, '`'))
        } else {
            out.write_str(&self.text)
        }
    }
}

impl Display for Expr {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        for line in self.comments.iter().flat_map(|comment| comment.split('\n')) {
            writeln!(out, "// {line}")?;
        }
        match &self.kind {
            ExprKind::Number(number) => write!(out, "{number}"),
            ExprKind::Bool(truth) => write!(out, "{truth}"),
            ExprKind::Text(text) => out.write_str(&quote_text(text)),
            ExprKind::None => out.write_str("none"),
            ExprKind::Error => out.write_char('?'),
            ExprKind::Name(name) => name.fmt(out),
            ExprKind::Member(owner, name) => write!(out, "{}.{name}", Tight(owner, Binding::Atom)),
            ExprKind::Index(owner, index) => {
                write!(out, "{}[{index}]", Tight(owner, Binding::Atom))
            }
            ExprKind::Call(name, arguments) => write!(out, "{name}({})", Items(arguments)),
            ExprKind::List(items) => write!(out, "[{}]", Items(items)),
            ExprKind::Unary(UnaryOp::Not, inner) => {
                write!(out, "not {}", Tight(inner, Binding::Negation))
            }
            ExprKind::Unary(UnaryOp::Negate, inner) => {
                write!(out, "-{}", Tight(inner, Binding::Atom))
            }
            ExprKind::Binary(op, left, right) => {
                let (own, right_side) = op.bindings();
                let left_side = if own == Binding::Comparison { right_side } else { own };
                write!(
                    out,
                    "{} {} {}",
                    Tight(left, left_side),
                    op.symbol(),
                    Tight(right, right_side)
                )
            }
            ExprKind::If(test, then, otherwise) => {
                write!(out, "if {} then {}", Tight(test, Binding::Or), Tight(then, Binding::Or))?;
                otherwise.iter().try_for_each(|otherwise| write!(out, " else {otherwise}"))
            }
            ExprKind::Search(search) => search.fmt(out),
        }
    }
}

impl Display for Search {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{}({} in {}", self.kind.word(), self.item, self.list)?;
        if let Some(filter) = &self.filter {
            write!(out, " where {filter}")?;
        }
        if let Some((word, value)) = self.kind.value_word().zip(self.value.as_ref()) {
            write!(out, " {word} {value}")?;
        }
        out.write_char(')')
    }
}

/// An expression, in brackets if it binds less tightly than its position asks.
struct Tight<'e>(&'e Expr, Binding);

impl Display for Tight<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let binding = match &self.0.kind {
            ExprKind::If(..) => Binding::If,
            ExprKind::Binary(op, ..) => op.bindings().0,
            ExprKind::Unary(UnaryOp::Not, _) => Binding::Not,
            // A dot after a number would be read as its point.
            ExprKind::Unary(UnaryOp::Negate, _) | ExprKind::Number(_) => Binding::Negation,
            _ => Binding::Atom,
        };
        if binding < self.1 { write!(out, "({})", self.0) } else { self.0.fmt(out) }
    }
}

struct Items<'e>(&'e [Expr]);

impl Display for Items<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(index, item)| {
            write!(out, "{}{item}", if index == 0 { "" } else { ", " })
        })
    }
}
