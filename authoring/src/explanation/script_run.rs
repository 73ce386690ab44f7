//! Describes one run of a script: the facts that decided its result.

use std::cell::Cell;

use greenroom_engine::clock::Minute;
use greenroom_engine::grammar::shortened;
use greenroom_engine::script::{Builtin, Context, Run, Shape, Shown, Usage, builtins};
use greenroom_engine::syntax::{self, BinaryOp, Expr, ExprKind, Name, Search, SearchKind, UnaryOp};
use greenroom_engine::value::Value;
use greenroom_engine::world::{FieldPath, ItemKind, Type};

use super::line::{SpanStyle, StyledLine, apart_from, say};
use super::voice::Voice;
use crate::english::{self, Case, Person, Phrase, PhrasePart, conjugate};

/// Quotations from a script are cut to this many characters.
const MAX_QUOTE: usize = 60;

impl Voice<'_> {
    /// Why a condition came out as it did, or why any script failed.
    pub(crate) fn why(self, run: &Run) -> StyledLine {
        self.why_at(self.place_of(run.script), run)
    }

    pub(crate) fn why_at(self, place: FieldPath, run: &Run) -> StyledLine {
        let source = self.program().world().script_at(place).unwrap_or_default();
        let describer = RunDescriber { voice: self, run, source, hides_values: Cell::new(false) };
        let line = match (&run.result, syntax::parse(source).0.expr) {
            (Shown::Failed(_), _) => describer.failure(),
            (_, Some(expr)) => describer.clause(&expr),
            (result, None) => say!["it gave ", self.shown(result)],
        };
        let factors = self.factors(run);
        let is_opaque = describer.hides_values.get() && !factors.is_empty();
        say![line, is_opaque.then(|| say!["; ", factors])].leading_to(place)
    }
}

struct RunDescriber<'r> {
    voice: Voice<'r>,
    run: &'r Run,
    source: &'r str,
    /// Whether a quotation or a function hides some of the values that decided it.
    hides_values: Cell<bool>,
}

impl RunDescriber<'_> {
    fn shown(&self, expr: &Expr) -> Option<&Shown> {
        self.run.parts.iter().rfind(|(span, _)| *span == expr.span).map(|(_, shown)| shown)
    }

    fn built_in(&self, expr: &Expr) -> Option<&'static Builtin> {
        let (usage, name, owner) = match &expr.kind {
            ExprKind::Name(name) => (Usage::Word, name, None),
            ExprKind::Call(name, _) => {
                let called = self.voice.program().builtin_called(name);
                return called.filter(|it| it.usage == Usage::Function);
            }
            ExprKind::Member(owner, name) => (Usage::Member, name, self.value(owner)),
            _ => return None,
        };
        // A Prop and a Stage, say, each have a member called `open`.
        let owner = owner.and_then(Value::word_kind);
        let fits = |it: &Builtin| owner.is_none_or(|kind| it.parameters[0].1.admits(kind.into()));
        builtins().find(|it| it.usage == usage && is_built_in(name, it.name) && fits(it))
    }

    fn value(&self, expr: &Expr) -> Option<Value> {
        match self.shown(expr) {
            Some(Shown::Value(value)) => Some(*value),
            // A run has no value for a part that it skipped, or read together with its member.
            _ if is_word(expr, "candidate") => Some(self.run.candidate),
            _ => is_word(expr, "me").then_some(self.run.me),
        }
    }

    fn holds(&self, expr: &Expr) -> bool {
        self.value(expr) == Some(Value::Bool(true))
    }

    /// The part that failed first, and how.
    fn failure(&self) -> StyledLine {
        let failed = self.run.parts.iter().rev().take_while(|(_, it)| *it == self.run.result);
        let part = failed.last().map(|(span, _)| self.excerpt(span.range()));
        say![part.unwrap_or_else(|| "its script".into()), " ", self.voice.shown(&self.run.result)]
    }

    /// States the facts that made a condition true or false.
    fn clause(&self, expr: &Expr) -> StyledLine {
        let holds = self.holds(expr);
        match &expr.kind {
            ExprKind::Unary(UnaryOp::Not, inner) => self.clause(inner),
            ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), left, right) => {
                // One side alone decides a false "and", or a true "or".
                if holds == (*op == BinaryOp::And) {
                    say![self.clause(left), ", and ", self.clause(right)]
                } else {
                    self.clause(if self.holds(left) == holds { left } else { right })
                }
            }
            ExprKind::If(test, then, Some(otherwise)) => {
                let branch = if self.holds(test) { then } else { otherwise };
                let more = !matches!(branch.kind, ExprKind::Bool(_));
                say![self.clause(test), more.then(|| say![", and ", self.clause(branch)])]
            }
            ExprKind::Binary(BinaryOp::In, item, list) => {
                say![self.is(item, holds), " among ", self.noun(list)]
            }
            ExprKind::Binary(op, left, right) => self.comparison(*op, left, right, holds),
            ExprKind::Bool(truth) => format!("it is always {truth}").into(),
            ExprKind::Search(search) if search.kind == SearchKind::Any => self.any(search, holds),
            ExprKind::Call(name, arguments)
                if is_built_in(name, "chance") && arguments.len() == 1 =>
            {
                let share = self.value(&arguments[0]).map(|share| self.voice.value(share));
                say!["a chance of ", share, if holds { " came up" } else { " did not come up" }]
            }
            _ => match self.phrase(expr).filter(Phrase::is_statement) {
                Some(phrase) => self.fill(phrase, &expr.children(), Some(holds)),
                None => say![self.noun(expr), format!(" is {holds}")],
            },
        }
    }

    fn any(&self, search: &Search, holds: bool) -> StyledLine {
        let among = say![if holds { "one of " } else { "none of " }, self.noun(&search.list)];
        match &search.filter {
            Some(filter) => say![among, " fits ", self.quote(filter)],
            None => {
                say![
                    "the list of ",
                    self.noun(&search.list),
                    if holds { " is not empty" } else { " is empty" }
                ]
            }
        }
    }

    fn comparison(&self, op: BinaryOp, left: &Expr, right: &Expr, holds: bool) -> StyledLine {
        let is_backward = self.is_literal(left) && !self.is_literal(right);
        let (left, right) = if is_backward { (right, left) } else { (left, right) };
        let (is_greater, is_strict) = match op {
            BinaryOp::Equal => return self.equality(left, right, holds),
            BinaryOp::NotEqual => return self.equality(left, right, !holds),
            BinaryOp::Greater => (true, true),
            BinaryOp::GreaterOrEqual => (true, false),
            BinaryOp::Less => (false, true),
            _ => (false, false),
        };
        // "At least" is "not below", and failing to be at least is being below.
        let is_above = (is_greater != is_backward) == is_strict;
        let side = if is_above { "above " } else { "below " };
        let number = |expr| self.value(expr).and_then(|it| it.number().ok()).unwrap_or_default();
        let apart = |one, other| SpanStyle::Number.write(apart_from(number(one), number(other)));
        let bound = match self.is_literal(right) {
            true => apart(right, left),
            false => say![self.noun(right), " (", apart(right, left), ")"],
        };
        let not = if holds == is_strict { ", " } else { ", not " };
        if [left, right].into_iter().any(|side| self.is_moment(side)) {
            let time = |expr| self.voice.time(number(expr) as Minute);
            let side = if is_above { "after " } else { "before " };
            let subject = if is_word(left, "now") { "it".into() } else { self.noun(left) };
            return say![subject, " is ", time(left), not, side, time(right)];
        }
        say![self.noun(left), " is ", apart(left, right), not, side, bound]
    }

    /// Whether an expression gives a moment that the world's clock can show.
    fn is_moment(&self, expr: &Expr) -> bool {
        let names = ["now", "time", "minute", "occupied_until"];
        self.voice.program().clock().start.is_some()
            && self.built_in(expr).is_some_and(|it| names.contains(&it.name))
    }

    fn equality(&self, left: &Expr, right: &Expr, are_equal: bool) -> StyledLine {
        let is_backward = is_word(right, "me")
            || (self.is_shown_by_value(right) && !self.is_shown_by_value(left));
        let (left, right) = if is_backward { (right, left) } else { (left, right) };
        let shown = |expr: &Expr| {
            let other = if std::ptr::eq(expr, left) { right } else { left };
            match (self.shown(expr), self.value(other)) {
                (Some(&Shown::Value(Value::Number(own))), Some(Value::Number(other)))
                    if !are_equal =>
                {
                    SpanStyle::Number.write(apart_from(own, other))
                }
                (shown, _) => shown.map(|shown| self.voice.shown(shown)).into(),
            }
        };
        let is_plain = self.is_literal(right) || self.is_shown_by_value(right);
        match (self.is_shown_by_value(left), is_plain, are_equal) {
            (true, true, true) => say![self.is(left, true), " ", shown(right)],
            (true, true, false) | (true, false, true) | (false, true, true) => {
                say![self.is(left, are_equal), " ", self.noun(right)]
            }
            (true, false, false) if !is_a_title(right) => {
                say![self.noun(right), " is ", shown(right), ", not ", self.noun(left)]
            }
            (true, false, false) => {
                let who = match self.value(right) {
                    Some(Value::None) => "there is none".into(),
                    _ => say![shown(right), " is"],
                };
                say![self.is(left, false), " ", self.noun(right), " (", who, ")"]
            }
            (false, true, false) if right.kind == ExprKind::None => {
                say![self.noun(left), " is ", shown(left)]
            }
            (false, true, false) => {
                say![self.noun(left), " is ", shown(left), ", not ", shown(right)]
            }
            (false, false, true) => {
                say![self.noun(left), " and ", self.noun(right), " are both ", shown(left)]
            }
            (false, false, false) => {
                let other = self.noun(right);
                say![self.noun(left), " is ", shown(left), " but ", other, " is ", shown(right)]
            }
        }
    }

    /// "she is", "Tom is not", "the object is".
    fn is(&self, expr: &Expr, is_true: bool) -> StyledLine {
        let (subject, person) = match self.value(expr).filter(|_| self.is_shown_by_value(expr)) {
            Some(word) => (self.voice.subject(word), self.voice.person(word)),
            None => (self.noun(expr), Person::Third),
        };
        say![subject, " ", conjugate("is", person, !is_true)]
    }

    /// Whether an expression is `me`, `candidate` or `there`, which are shown by their values.
    fn is_shown_by_value(&self, expr: &Expr) -> bool {
        ["me", "candidate", "there"].iter().any(|word| is_word(expr, word))
    }

    /// Whether an expression is a literal, or the name of one of the author's things.
    fn is_literal(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Number(_) | ExprKind::Bool(_) | ExprKind::Text(_) | ExprKind::None => true,
            ExprKind::Unary(UnaryOp::Negate, inner) => self.is_literal(inner),
            ExprKind::Name(name) => self.value(expr).is_some_and(|word| {
                self.voice.program().name(word).eq_ignore_ascii_case(&name.text)
            }),
            _ => false,
        }
    }

    /// The noun phrase for an expression: "the object", "her view of Tom's False_Honest".
    fn noun(&self, expr: &Expr) -> StyledLine {
        match (self.value(expr), self.shown(expr)) {
            (Some(word), _) if self.is_shown_by_value(expr) => return self.voice.object(word),
            (_, Some(shown)) if self.is_literal(expr) => return self.voice.shown(shown),
            _ => {}
        }
        match (&expr.kind, self.phrase(expr)) {
            _ if let Some(it) = Context::ALL.into_iter().find(|it| is_word(expr, it.word())) => {
                english::context(it).into()
            }
            (ExprKind::Member(_, name), _) if is_a_title(expr) => {
                english::socket(Context::This, &name.text).unwrap_or_default().into()
            }
            (_, Some(phrase)) => {
                let is_clause = phrase.subject().is_some() && self.is_deed_or_condition(expr);
                self.fill(phrase, &expr.children(), is_clause.then_some(true))
            }
            (ExprKind::Name(name), None) => SpanStyle::Name.write(&name.text),
            (ExprKind::Member(owner, name), None) => {
                let is_socket = self.value(owner).is_some_and(|it| it.item().is_none());
                let style = if is_socket { SpanStyle::Plain } else { SpanStyle::Name };
                say![self.owner(owner), " ", style.write(&name.text)]
            }
            (ExprKind::Index(owner, key), None) => {
                say![self.owner(owner), " ", self.argument(key, Case::Object)]
            }
            (ExprKind::List(_), None) => self.shown(expr).map(|it| self.voice.shown(it)).into(),
            _ => self.quote(expr),
        }
    }

    /// Whether an expression reads as a clause within another: "it is possible that they unlock it".
    fn is_deed_or_condition(&self, expr: &Expr) -> bool {
        match self.built_in(expr) {
            Some(it) => matches!(it.returns, Shape::Is(Type::Condition | Type::Effect)),
            None => matches!(self.value(expr), Some(Value::Bool(_))),
        }
    }

    /// What stands before a member: "her", "Tom's", "her view of Tom's".
    fn owner(&self, expr: &Expr) -> StyledLine {
        match self.built_in(expr) {
            Some(it) if it.returns == Shape::Opinion => self.noun(expr),
            _ => self.argument(expr, Case::Possessive),
        }
    }

    /// An argument's value if that is an Actor, a Prop or the like, and otherwise its noun phrase.
    fn argument(&self, expr: &Expr, case: Case) -> StyledLine {
        let word = self.value(expr).filter(|it| it.word_kind().is_some() && !is_word(expr, "this"));
        match (word, case) {
            (Some(word), Case::Subject) => self.voice.subject(word),
            (Some(word), Case::Object) => self.voice.object(word),
            (Some(word), Case::Possessive) => self.voice.possessive(word),
            (None, Case::Possessive) => say![self.noun(expr), "'s"],
            (None, _) => self.noun(expr),
        }
    }

    /// How the built-in or the function that a part uses reads, if that is better than quoting it.
    fn phrase(&self, expr: &Expr) -> Option<Phrase> {
        if let Some(builtin) = self.built_in(expr) {
            let is_worded = builtin.usage != Usage::Function || !builtin.phrase.is_empty();
            return (is_worded && !is_arithmetic(builtin)).then(|| Phrase::of_builtin(builtin));
        }
        if let (ExprKind::Member(_, name), Some(Value::Bool(_))) = (&expr.kind, self.value(expr)) {
            // Any other member that is true or false is a built-in.
            return Some(Phrase::of_status(&name.text));
        }
        let (ExprKind::Call(name, _), program) = (&expr.kind, self.voice.program()) else {
            return None;
        };
        let function =
            &program.world().functions[program.find(ItemKind::Function, &name.text)?.index];
        self.hides_values.set(true);
        Phrase::of_function(function)
    }

    /// Puts arguments into a phrase. A condition's is affirmed or denied.
    fn fill(&self, phrase: Phrase, arguments: &[&Expr], holds: Option<bool>) -> StyledLine {
        let value = |at: usize| self.value(arguments.get(at)?);
        let person = |at| value(at).map_or(Person::Third, |it| self.voice.person(it));
        let is_own = |at| at > 0 && [value(0), value(at)] == [Some(self.run.me); 2];
        let mut phrase = phrase.agreeing(person);
        if let [only] = arguments
            && let Some(effect) =
                self.built_in(only).filter(|it| it.returns == Shape::Is(Type::Effect))
        {
            phrase.lead_into(&Phrase::of_builtin(effect));
        }
        let parts = phrase.inflect(arguments.len(), holds.map(|_| person(0)), holds == Some(false));
        let words = parts.into_iter().map(|part| match part {
            PhrasePart::Argument(at, Case::Possessive) if is_own(at) => {
                say![self.argument(arguments[at], Case::Possessive), " own"]
            }
            PhrasePart::Argument(at, case) => self.argument(arguments[at], case),
            PhrasePart::Head(words) | PhrasePart::Words(words) => words.into(),
        });
        StyledLine::joined(words, " ")
    }

    fn quote(&self, expr: &Expr) -> StyledLine {
        self.hides_values.set(true);
        self.excerpt(expr.span.range())
    }

    fn excerpt(&self, range: std::ops::Range<usize>) -> StyledLine {
        let text = english::one_line(self.source.get(range).unwrap_or_default());
        SpanStyle::Script.write(shortened(&text, MAX_QUOTE))
    }
}

fn is_built_in(name: &Name, word: &str) -> bool {
    !name.quoted && name.text == word
}

fn is_word(expr: &Expr, word: &str) -> bool {
    matches!(&expr.kind, ExprKind::Name(name) if is_built_in(name, word))
}

/// Whether an expression reads as a title, such as "the object".
fn is_a_title(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Member(owner, name) => is_word(owner, "this") && name.text != "stage",
        kind => matches!(kind, ExprKind::Name(_)),
    }
}

/// Arithmetic is clearer quoted than put into words.
fn is_arithmetic(builtin: &Builtin) -> bool {
    let is_plain = |shape: &Shape| matches!(shape, Shape::Is(Type::Number) | Shape::Same);
    !builtin.parameters.is_empty() && builtin.parameters.iter().all(|(_, shape)| is_plain(shape))
}
