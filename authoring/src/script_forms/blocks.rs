//! The lines of conditions, of effects, and of `if`.

use greenroom_engine::script::Shape;
use greenroom_engine::syntax::{BinaryOp, Expr, ExprKind, Span, UnaryOp};
use greenroom_engine::world::Type;

use super::builder::{BlockLayout, FormBuilder};
use super::phrases::Inflection;
use super::splice::{Splice, operator_between};
use super::{FormPiece, Menu, MenuItem};
use crate::english;

pub(super) const CONDITION: Shape = Shape::Is(Type::Condition);
pub(super) const EFFECT: Shape = Shape::Is(Type::Effect);

/// Each kind of group: its words, its operator, and whether a `not` stands before it.
const GROUPS: [(&str, BinaryOp, bool); 4] = [
    ("all of", BinaryOp::And, false),
    ("any of", BinaryOp::Or, false),
    ("none of", BinaryOp::Or, true),
    ("not all of", BinaryOp::And, true),
];

/// The operands of a chain such as `a and b and c`, each with the operator before it. A part in
/// brackets is one operand.
pub(super) fn chain<'e>(expr: &'e Expr, ops: &[BinaryOp]) -> Vec<(Option<BinaryOp>, &'e Expr)> {
    let (mut operands, mut rest) = (Vec::new(), expr);
    while let ExprKind::Binary(op, left, right) = &rest.kind
        && ops.contains(op)
        && (operands.is_empty() || rest.span.start == left.span.start)
    {
        operands.push((Some(*op), &**right));
        rest = left;
    }
    operands.push((None, rest));
    operands.reverse();
    operands
}

/// The splice that removes one part of a sequence, along with a separator.
pub(super) fn cut_from(parts: &[Span], index: usize) -> Option<Splice> {
    let span = match index.checked_sub(1) {
        Some(previous) => Span { start: parts[previous].end, end: parts[index].end },
        None => Span { start: parts[0].start, end: parts.get(1)?.start },
    };
    Some(Splice::cut(span))
}

impl<'r> FormBuilder<'r> {
    pub(super) fn condition(&mut self, whole: &'r Expr, mut layout: BlockLayout) {
        let (mut expr, mut is_negated) = (whole, false);
        while let ExprKind::Unary(UnaryOp::Not, inner) = &expr.kind {
            (expr, is_negated) = (inner, !is_negated);
        }
        if let ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), ..) = expr.kind {
            return self.group(whole, expr, op, is_negated, layout);
        }
        if layout.is_top() {
            layout.removal = Some(Splice::cut(whole.span));
        }
        let is_row = layout.is_row;
        self.line(whole.span, layout, |builder| {
            match &expr.kind {
                ExprKind::Binary(op, left, right) if english::relation(*op).is_some() => {
                    builder.comparison(whole, *op, [left, right], is_negated)
                }
                _ => builder.assertion(whole, expr, is_negated),
            }
            if !is_row {
                let joined = Splice::expression(whole.span, &["", builder.text(whole), " and "]);
                builder.add("condition", builder.slot(CONDITION, joined));
            }
        });
    }

    fn group(
        &mut self,
        whole: &Expr,
        expr: &'r Expr,
        op: BinaryOp,
        is_negated: bool,
        layout: BlockLayout,
    ) {
        let rows: Vec<&Expr> = chain(expr, &[op]).into_iter().map(|(_, row)| row).collect();
        let spans: Vec<Span> = rows.iter().map(|row| row.span).collect();
        let offer = |(label, new_op, negates): (&str, BinaryOp, bool)| {
            let joined = self.rejoined(&rows, new_op);
            MenuItem::new(
                label,
                Splice::expression(whole.span, &[if negates { "not " } else { "" }, &joined]),
            )
        };
        let label = GROUPS.iter().find(|it| (it.1, it.2) == (op, is_negated)).map_or("", |it| it.0);
        let menu = Menu { label: label.into(), fixed: GROUPS.map(offer).into(), ..Menu::default() };
        let depth = layout.depth + 1;
        self.begin(whole.span, layout);
        self.push(FormPiece::Menu(menu));
        self.words("these:");
        self.current().joiner =
            (!is_negated).then_some(if op == BinaryOp::And { " and " } else { " or " });
        let joiner = format!(" {} ", op.symbol());
        let joined = Splice::expression(expr.span, &["", self.text(expr), &joiner]);
        self.add("condition", self.slot(CONDITION, joined));
        for (index, row) in rows.iter().enumerate() {
            // When only one row is left, the group's brackets go too.
            let removal = match rows[..] {
                [_, _] => Some(Splice::expression(expr.span, &[self.text(rows[1 - index])])),
                _ => cut_from(&spans, index),
            };
            self.block(
                row,
                CONDITION,
                BlockLayout { depth, removal, is_row: true, ..BlockLayout::default() },
            );
        }
    }

    /// The rows of a group under another operator, with the line breaks and comments between them.
    fn rejoined(&self, rows: &[&Expr], op: BinaryOp) -> String {
        let mut text = String::new();
        for (index, row) in rows.iter().enumerate() {
            if let Some(previous) = index.checked_sub(1).map(|at| rows[at].span) {
                let old = operator_between(self.source, previous, row.span);
                text.extend([
                    &self.source[previous.end as usize..old.start as usize],
                    op.symbol(),
                    &self.source[old.end as usize..row.span.start as usize],
                ]);
            }
            match &row.kind {
                ExprKind::Binary(BinaryOp::And | BinaryOp::Or, ..) => {
                    text.extend(["(", self.text(row), ")"])
                }
                _ => text.push_str(&self.source[row.span.range()]),
            }
        }
        text
    }

    fn comparison(&mut self, whole: &Expr, op: BinaryOp, sides: [&'r Expr; 2], is_negated: bool) {
        let [left, right] = sides;
        let person = self.person(left);
        let is_time = self.call(right).is_some_and(|it| it.name.text == "time");
        let label = |op: BinaryOp, is_negated: bool| {
            let in_time = english::relation_in_time(op).filter(|_| is_time);
            let (words, denies) = in_time.or(english::relation(op)).unwrap_or_default();
            english::conjugate(words, person, denies != is_negated)
        };
        let found = match (op, self.type_of(left), self.type_of(right)) {
            (BinaryOp::In, None, Some(Type::List(kind))) => Some(kind.into()),
            (BinaryOp::In, found, _) => found,
            (BinaryOp::Equal | BinaryOp::NotEqual, left, right) => left.or(right),
            _ => Some(Type::Number),
        };
        let offer = |op: BinaryOp, negates: bool, right: &str| {
            let (not, symbol) = (if negates { "not " } else { "" }, format!(" {} ", op.symbol()));
            let edit = Splice::expression(whole.span, &[not, self.text(left), &symbol, right]);
            MenuItem::new(label(op, negates), edit)
        };
        let (one, list) = match (op, &right.kind) {
            (BinaryOp::In, ExprKind::List(items)) => {
                (items.first().map(|it| self.text(it)), self.text(right).into())
            }
            (BinaryOp::In, _) => (None, self.text(right).into()),
            _ => (Some(self.text(right)), format!("[{}]", self.text(right))),
        };
        let kind = found.and_then(Type::word_kind);
        let compares = |&op: &BinaryOp| match op {
            BinaryOp::Equal | BinaryOp::NotEqual => true,
            BinaryOp::In => false,
            _ => found == Some(Type::Number) && english::relation(op).is_some(),
        };
        let ops = BinaryOp::ALL.into_iter().filter(compares);
        let mut fixed: Vec<_> = ops.filter_map(|op| Some(offer(op, false, one?))).collect();
        if kind.is_some() {
            fixed.extend([false, true].map(|negates| offer(BinaryOp::In, negates, &list)));
        }
        let slot = Some(self.replacing(whole, CONDITION));
        let menu = Menu { label: label(op, is_negated), fixed, slot, ..Menu::default() };

        let each = found.map_or(Shape::Word, Shape::Is);
        self.inflected(left, each, Inflection::SUBJECT);
        self.push(FormPiece::Menu(menu));
        let listed = kind.map_or(Shape::ListOfSame, |kind| Shape::Is(Type::List(kind)));
        self.phrase(right, if op == BinaryOp::In { listed } else { each });
    }

    /// A condition that is one phrase, whose menu starts with the phrase and its opposite.
    fn assertion(&mut self, whole: &Expr, expr: &'r Expr, is_negated: bool) {
        let head =
            self.inflected(expr, CONDITION, Inflection { is_negated, ..Inflection::default() });
        let fixed = [false, true].map(|negates| {
            let edit = Splice::expression(
                whole.span,
                &[if negates { "not " } else { "" }, self.text(expr)],
            );
            MenuItem::new(self.assertion_head(expr, negates), edit)
        });
        let slot = self.replacing(whole, CONDITION);
        if let Some(FormPiece::Menu(menu)) = head.map(|at| &mut self.current().pieces[at]) {
            (menu.fixed, menu.slot, menu.part) = (fixed.into(), Some(slot), None);
        }
    }

    pub(super) fn effect(&mut self, expr: &'r Expr, layout: BlockLayout) {
        let ExprKind::List(effects) = &expr.kind else {
            // At the top level, further effects are added as separate scripts.
            let adds = !layout.is_row && !layout.is_top();
            return self.line(expr.span, layout, |builder| {
                builder.phrase(expr, EFFECT);
                if adds {
                    let pair = Splice::expression(expr.span, &["[", builder.text(expr), ", "]);
                    builder.add("effect", builder.slot(EFFECT, pair).closed_by("]"));
                }
            });
        };
        let depth = layout.depth + 1;
        self.begin(expr.span, layout);
        self.words("do all of these:");
        self.add("effect", self.appending(expr, effects, EFFECT));
        let spans: Vec<Span> = effects.iter().map(|effect| effect.span).collect();
        for (index, effect) in effects.iter().enumerate() {
            let removal = match &effects[..] {
                [_, _] => Some(Splice::expression(expr.span, &[self.text(&effects[1 - index])])),
                _ => cut_from(&spans, index),
            };
            self.block(
                effect,
                EFFECT,
                BlockLayout { depth, removal, is_row: true, ..BlockLayout::default() },
            );
        }
    }

    /// `if`, and the `else if` that follow it, at one depth.
    pub(super) fn cases(&mut self, mut expr: &'r Expr, wanted: Shape, layout: BlockLayout) {
        let mut depth = layout.depth;
        if layout.is_row || !layout.lead.is_empty() {
            self.begin(expr.span, layout);
            self.words("it depends:");
            depth += 1;
        }
        let mut lead = "if";
        while let ExprKind::If(test, then, otherwise) = &expr.kind {
            let kept = otherwise.as_ref().filter(|_| wanted != EFFECT).unwrap_or(then);
            let removal = Some(Splice::expression(expr.span, &[self.text(kept)]));
            self.block(
                test,
                CONDITION,
                BlockLayout { removal, ..BlockLayout::led_by(lead, depth) },
            );
            self.block(then, wanted, BlockLayout::led_by("then", depth));
            let Some(otherwise) = otherwise else { return };
            if !matches!(otherwise.kind, ExprKind::If(..)) {
                // It is written afresh, since it may now need brackets to keep off an outer `else`.
                let parts = ["if ", self.text(test), " then ", self.text(then)];
                let cut = Splice::expression(expr.span, &parts);
                let removal = (wanted == EFFECT).then_some(cut);
                self.block(
                    otherwise,
                    wanted,
                    BlockLayout { removal, ..BlockLayout::led_by("otherwise", depth) },
                );
            }
            (expr, lead) = (otherwise, "otherwise if");
        }
    }
}
