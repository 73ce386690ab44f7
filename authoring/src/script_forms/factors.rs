//! A number as a base value and weighted factors.

use greenroom_engine::script::Shape;
use greenroom_engine::syntax::{BinaryOp, Expr, ExprKind, Span, UnaryOp};
use greenroom_engine::world::Type;

use super::blocks::{CONDITION, chain, cut_from};
use super::builder::{BlockLayout, FormBuilder};
use super::form::NumberSource;
use super::menu_items::{Slot, SlotKind};
use super::splice::{Splice, bare, operator_between};
use super::{FormPiece, Number};

pub(super) const NUMBER: Shape = Shape::Is(Type::Number);

/// What the weight in a term of a sum multiplies.
#[derive(Clone, Copy, Debug)]
enum Factor<E> {
    /// Nothing: the term is only a number.
    One,
    /// `0.5 * me.Timid_Bold`
    Times(E),
    /// `if me == Tom then 0.5 else 0`
    When(E),
}

/// Where one term of a sum is written.
#[derive(Clone, Debug)]
pub(super) struct Term {
    /// The `+` or `-` before it.
    sign: Option<Span>,
    span: Span,
    factor: Factor<Span>,
    /// Whether the factor, written with no weight, would still be read as one.
    stands_alone: bool,
}

impl Term {
    pub fn reweighed(&self, source: &str, weight: f32) -> Splice {
        let (span, size, sign) = match self.sign {
            Some(sign) => {
                let gap = &source[sign.end as usize..self.span.start as usize];
                let symbol = if weight < 0.0 { '-' } else { '+' };
                (sign.to(self.span), weight.abs(), format!("{symbol}{gap}"))
            }
            None => (self.span, weight, String::new()),
        };
        match self.factor {
            Factor::One => Splice::text(span, &[&format!("{sign}{size}")]),
            Factor::Times(thing) => {
                let weight = match size {
                    1.0 if self.stands_alone => String::new(),
                    -1.0 if self.stands_alone => "-".into(),
                    _ => format!("{size} * "),
                };
                Splice::text(span, &[&(sign + &weight), bare(source, thing)])
            }
            Factor::When(test) => {
                let closing = format!(" then {size} else 0)");
                Splice::text(span, &[&format!("{sign}(if "), bare(source, test), &closing])
            }
        }
    }
}

pub(super) fn is_operation(expr: &Expr) -> bool {
    use ExprKind::{Binary, If, Number, Unary};
    matches!(expr.kind, Number(_) | Unary(..) | Binary(..) | If(..))
}

fn weigh(term: &Expr) -> (f32, Factor<&Expr>) {
    let number = |expr: &Expr| if let ExprKind::Number(it) = expr.kind { Some(it) } else { None };
    let weighed = match &term.kind {
        ExprKind::Number(number) => Some((*number, Factor::One)),
        ExprKind::Unary(UnaryOp::Negate, thing) => Some((-1.0, Factor::Times(&**thing))),
        ExprKind::Binary(BinaryOp::Multiply, left, right) => [(left, right), (right, left)]
            .into_iter()
            .find_map(|(weight, thing)| Some((number(weight)?, Factor::Times(&**thing)))),
        ExprKind::If(test, then, Some(otherwise)) if number(otherwise) == Some(0.0) => {
            number(then).map(|weight| (weight, Factor::When(&**test)))
        }
        _ => None,
    };
    weighed.unwrap_or((1.0, Factor::Times(term)))
}

impl<'r> FormBuilder<'r> {
    pub(super) fn blank_sum(&mut self, end: Span) {
        self.begin(end, BlockLayout::default());
        self.push(FormPiece::Number(Number { value: 0.0, written: NumberSource::Missing(end) }));
        self.add_factors(end);
    }

    pub(super) fn sum(&mut self, expr: &'r Expr, layout: BlockLayout) {
        let operands = chain(expr, &[BinaryOp::Add, BinaryOp::Subtract]);
        let is_one_phrase = operands.len() == 1 && !matches!(expr.kind, ExprKind::Number(_));
        if is_one_phrase && !layout.is_top() {
            return self.line(expr.span, layout, |builder| {
                builder.phrase(expr, NUMBER);
                builder.add_factors(expr.span);
            });
        }
        let spans: Vec<Span> = operands.iter().map(|(_, term)| term.span).collect();
        let base = operands.iter().position(|(_, term)| matches!(weigh(term).1, Factor::One));
        let depth = layout.depth + usize::from(!layout.is_top());
        self.begin(expr.span, layout);
        let missing = Number { value: 0.0, written: NumberSource::Missing(expr.span) };
        self.push(FormPiece::Number(base.map_or(missing, |at| self.weight(&operands, at))));
        if operands.len() > usize::from(base.is_some()) {
            self.words("to start with");
        }
        self.add_factors(expr.span);

        for (index, &(op, term)) in operands.iter().enumerate().filter(|(at, _)| Some(*at) != base)
        {
            let removal = match (index, operands.get(1)) {
                (0, None) => Some(Splice::expression(expr.span, &["0"])),
                (0, Some((Some(BinaryOp::Subtract), _))) => Some(Splice::text(term.span, &["0"])),
                _ => cut_from(&spans, index),
            };
            let weight = FormPiece::Number(self.weight(&operands, index));
            let first = self.lines.len();
            let layout = BlockLayout { depth, removal, is_row: true, ..BlockLayout::default() };
            match weigh(term).1 {
                Factor::One => self.begin(term.span, layout),
                Factor::Times(thing) => self.line(term.span, layout, |builder| {
                    builder.words("×");
                    builder.phrase(thing, NUMBER);
                }),
                Factor::When(test) => self.block(
                    test,
                    CONDITION,
                    BlockLayout { lead: "if".into(), is_row: false, ..layout },
                ),
            }
            let line = &mut self.lines[first];
            line.pieces.insert(0, weight);
            (line.part, line.is_subtracted) = (term.span, op == Some(BinaryOp::Subtract));
            line.joiner = None;
        }
    }

    fn weight(&self, operands: &[(Option<BinaryOp>, &Expr)], index: usize) -> Number {
        let (op, term) = operands[index];
        let (weight, factor) = weigh(term);
        let previous = index.checked_sub(1).map(|at| operands[at].1.span);
        let term = Term {
            sign: previous.map(|previous| operator_between(self.source, previous, term.span)),
            span: term.span,
            stands_alone: matches!(factor, Factor::Times(thing) if !is_operation(thing)),
            factor: match factor {
                Factor::One => Factor::One,
                Factor::Times(thing) => Factor::Times(thing.span),
                Factor::When(test) => Factor::When(test.span),
            },
        };
        let value = if op == Some(BinaryOp::Subtract) { 0.0 - weight } else { weight };
        Number { value, written: NumberSource::Weight(term) }
    }

    fn add_factors(&mut self, sum: Span) {
        let slot = self.slot(NUMBER, Splice::cut(sum));
        self.add("factor", Slot { kind: SlotKind::Factor, ..slot });
    }
}
