//! From one token to one expression.

use super::simplify::chain;
use super::{RunsIn, Translator, Use, blank, fill, named, table, word};
use crate::import::kind::{Kind, parse_type};
use crate::import::xml::Token;
use crate::syntax::{BinaryOp, Expr, ExprKind};

impl Translator<'_> {
    pub(super) fn operator(&mut self, token: &Token<'_>, purpose: Use) -> Expr {
        let label = token.label;
        if let Some(&operator) = self.usage.operators.get(label) {
            return self.custom_call(token, operator);
        }
        if let Some(pattern) = self.own_patterns.get(label).cloned() {
            let call = self.apply(&pattern, token);
            return self.unless_too_early(token, call);
        }
        if let Some(caution) = table::caution(label) {
            self.report.changed(&self.site.place, caution);
        }
        let special = (self.special(token, purpose))
            .or_else(|| self.constant(token))
            .or_else(|| self.socket(token, purpose))
            .or_else(|| self.search(token))
            .or_else(|| self.history(token, purpose))
            .or_else(|| self.variable(token, purpose));
        special.unwrap_or_else(|| match table::pattern(label) {
            Some(pattern) => self.apply(pattern, token),
            None if label == Token::MISSING => {
                self.mistake(token, "the file has no whole script here".into())
            }
            None => {
                let label = label.trim_start_matches('\0');
                self.mistake(
                    token,
                    format!("“{label}” is an unknown operator, or one that cannot stand here"),
                )
            }
        })
    }

    fn apply(&mut self, pattern: &str, token: &Token<'_>) -> Expr {
        let mut expr = self.pattern(pattern);
        if count_blanks(&expr) != token.arguments.len() {
            return self.miscounted(token, count_blanks(&expr));
        }
        fill(&mut expr, &mut |position, letter| {
            let argument = &token.arguments[position];
            let (purpose, guard) = match letter {
                "x" => (Use::Exact, None),
                "r" => (Use::Operand, Some("otherwise(_1, fail())")),
                "q" => (Use::Exact, Some("or_medium(_1)")),
                _ => (Use::Operand, None),
            };
            let value = self.expr(argument, purpose);
            match guard.filter(|_| self.may_be_none(argument)) {
                Some(guard) => self.fill_pattern(guard, [value]),
                None => value,
            }
        });
        expr
    }

    pub(super) fn miscounted(&mut self, token: &Token<'_>, wanted: usize) -> Expr {
        let (label, count) = (token.label, token.arguments.len());
        self.mistake(token, format!("{label} takes {wanted} arguments, and has {count}"))
    }

    /// Storytron sets no clock alarm for the first minute or before.
    fn unless_too_early(&mut self, token: &Token<'_>, call: Expr) -> Expr {
        match (token.label, &token.arguments[..]) {
            ("CreateClockAlarm", [_, delay]) if delay.number().is_none_or(|it| it < 1.0) => {
                let delay = self.expr(delay, Use::Operand);
                self.fill_pattern("if now + whole(_1) > 0 then _2", [delay, call])
            }
            _ => call,
        }
    }

    fn special(&mut self, token: &Token<'_>, purpose: Use) -> Option<Expr> {
        let operator =
            if let RunsIn::Operator(index) = self.site.moment { Some(index) } else { None };
        Some(match (token.label, &token.arguments[..]) {
            _ if token.is_and() => self.all_of(&token.conjuncts(), purpose),
            ("OR" | "OR3" | "OR4", [earlier @ .., last]) => {
                let parts = earlier.iter().map(|it| (it, Use::Exact)).chain([(last, purpose)]);
                let parts = parts.map(|(part, purpose)| self.expr(part, purpose));
                parts.reduce(|left, right| chain(BinaryOp::Or, left, right))?
            }
            (label, [left, right])
                if label.strip_prefix("AreSame").and_then(parse_type).is_some() =>
            {
                self.equality(left, right, purpose)
            }
            ("BNumber2Quantifier", [amount]) => {
                let index = (amount.number()? * 5.0 + 5.5).clamp(0.0, 10.0);
                word(self.source, Kind::Quantifier, index as usize)
            }
            ("Blend", [.., weight]) if self.usage.is_bounded(weight, operator) => {
                self.apply("blend(_1, _2, _3)", token)
            }
            ("QuantifierIsInterrogative", [it]) if it.label == "CandidateQuantifier" => {
                // No search lists it, so only a socket's own candidate can be it.
                let is_searched = self.candidate(Kind::Quantifier)?.name != "candidate";
                (is_searched || !self.usage.needs_how_much).then(|| ExprKind::Bool(false).into())?
            }
            ("ThisSubject", []) if self.site.moment == RunsIn::Text => {
                self.fill_pattern("subject", [])
            }
            ("ReactingActor", [])
                if matches!(self.site.moment, RunsIn::Consequence | RunsIn::Abort) =>
            {
                self.mistake(token, "nobody is reacting yet, so ReactingActor means nobody".into())
            }
            (Token::PARAMETER, []) => {
                named(self.parameters.get(token.value.parse::<usize>().ok()?)?)
            }
            (label, [texts @ .., _]) if super::text::grades(label) == Some(texts.len()) => {
                let arguments =
                    token.arguments.iter().map(|it| self.expr(it, Use::Operand)).collect();
                let mut call = self.pattern(&format!("graded{}()", texts.len()));
                if let ExprKind::Call(_, blanks) = &mut call.kind {
                    *blanks = arguments;
                }
                call
            }
            (label, []) if label.len() > 2 && label.starts_with('?') && label.ends_with('?') => {
                self.report.problem(&self.site.place, format!("{label} was never filled in"));
                self.fill_pattern("fail()", [])
            }
            _ => return None,
        })
    }

    /// Conditions that must all hold. What an earlier one says of an Event's Verb helps the later.
    pub(super) fn all_of(&mut self, conditions: &[&Token<'_>], purpose: Use) -> Expr {
        let known: Vec<_> = self.candidates.iter().map(|candidate| candidate.verb).collect();
        let mut all = Expr::from(ExprKind::Bool(true));
        for condition in conditions {
            all = chain(BinaryOp::And, all, self.expr(condition, purpose));
            self.learn_verb_from(condition);
        }
        self.candidates.iter_mut().zip(known).for_each(|(candidate, verb)| candidate.verb = verb);
        all
    }

    /// Puts the variable side of a comparison first.
    fn equality(&mut self, left: &Token<'_>, right: &Token<'_>, purpose: Use) -> Expr {
        let rank = |token: &Token<'_>| match token.label {
            label if label.starts_with("Candidate") => 0,
            _ if token.walk().any(|it| it.label.starts_with("Candidate")) => 1,
            "ReactingActor" => 2,
            label if label.ends_with("Constant") => 4,
            _ => 3,
        };
        let (left, right) = if rank(right) < rank(left) { (right, left) } else { (left, right) };
        let sides = [(left, right), (right, left)].map(|(side, other)| {
            let is_lenient = purpose == Use::Test && !self.may_be_none(other);
            self.expr(side, if is_lenient { Use::Operand } else { Use::Exact })
        });
        self.fill_pattern("_1 == _2", sides)
    }

    fn constant(&mut self, token: &Token<'_>) -> Option<Expr> {
        let value = token.value;
        Some(match token.label.strip_suffix("Constant")? {
            "Text" => ExprKind::Text(value.into()).into(),
            "Number" | "BNumber" => match token.number() {
                Some(number) => ExprKind::Number(number + 0.0).into(),
                None => self.mistake(token, format!("“{value}” is not a usable number")),
            },
            kind => match self.source.constant(Kind::parse(kind)?, value) {
                Some(index) => word(self.source, Kind::parse(kind)?, index),
                None => {
                    self.report.problem(&self.site.place, format!("there is no {kind} “{value}”"));
                    named(value)
                }
            },
        })
    }
}

fn count_blanks(pattern: &Expr) -> usize {
    pattern.descendants().filter_map(blank).count()
}
