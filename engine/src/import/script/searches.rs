//! Storytron's iterators. Each family of them iterates over a different set of words.

use super::simplify::chain;
use super::{Candidate, Translator, Use, named, word};
use crate::bounded::LIMIT;
use crate::import::kind::Kind;
use crate::import::traits::extra_traits;
use crate::import::unlisted::listed_kind;
use crate::import::xml::Token;
use crate::syntax::{BinaryOp, Expr, ExprKind, Name, Search, SearchKind};
use crate::world::Bearer;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Family {
    All,
    PickBest,
    /// Sums, averages and tallies.
    Totals,
}

impl Translator<'_> {
    pub(super) fn candidate(&self, kind: Kind) -> Option<&Candidate> {
        self.candidates.iter().rfind(|candidate| candidate.kind == kind)
    }

    pub(super) fn search(&mut self, token: &Token<'_>) -> Option<Expr> {
        let label = token.label;
        let totals = |suffix| Kind::between(label, "", suffix);
        let (search, family, kind) = match &token.arguments[..] {
            [] => {
                let name = &self.candidate(Kind::between(label, "Candidate", "")?)?.name;
                return Some(ExprKind::Name(Name::bare(name)).into());
            }
            [_] => match listed_kind(label) {
                Some(kind) => (SearchKind::All, Family::All, kind),
                None => (SearchKind::Count, Family::Totals, totals("@Tally")?),
            },
            [_, _] => match Kind::between(label, "PickBest", "") {
                Some(kind) => (SearchKind::Best, Family::PickBest, kind),
                None => {
                    (SearchKind::Combine, Family::Totals, totals("@Sum").or(totals("@Average"))?)
                }
            },
            _ => return None,
        };
        let run = |this: &mut Self, search| {
            let list = this.list_of(kind, family);
            this.search_in(search, kind, list, Some(family), &token.arguments)
        };
        let found = run(self, search);
        if label.ends_with("@Average") {
            let count = run(self, SearchKind::Count);
            return Some(self.fill_pattern("_1 / _2", [found, count]));
        }
        Some(found)
    }

    /// A search whose condition and value, if it has one, are the arguments.
    pub(super) fn search_in(
        &mut self,
        search: SearchKind,
        kind: Kind,
        list: Expr,
        family: Option<Family>,
        arguments: &[Token<'_>],
    ) -> Expr {
        let name = self.item_name(kind);
        self.candidates.push(Candidate { kind, name: name.clone(), verb: None });
        let visited = self.visits(kind, family, &name);
        let mut filter = chain(BinaryOp::And, visited, self.expr(&arguments[0], Use::Test));
        let score = arguments.get(1).filter(|_| search.value_word().is_some());
        let value = score.map(|score| self.expr(score, Use::Operand));
        if let Some(value) = &value
            && search == SearchKind::Best
            && !exceeds_minimum(&arguments[1])
        {
            let above = self.fill_pattern("_1 > -0.9999", [without_comments(value.clone())]);
            filter = chain(BinaryOp::And, filter, above);
        }
        self.candidates.pop();
        match Some(filter).filter(|filter| filter.kind != ExprKind::Bool(true)) {
            None if search == SearchKind::All => list,
            filter => {
                let search = Search { kind: search, item: Name::bare(name), list, filter, value };
                ExprKind::Search(search.into()).into()
            }
        }
    }

    pub(super) fn item_name(&self, kind: Kind) -> String {
        let is_free = |name: &String| {
            !self.taken.contains(&**name)
                && !self.parameters.contains(name)
                && self.candidates.iter().all(|candidate| candidate.name != *name)
        };
        let numbered = (2..).map(|number| format!("{}{number}", kind.item_name()));
        [kind.item_name().into()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
    }

    pub(super) fn list_of(&mut self, kind: Kind, family: Family) -> Expr {
        let has_extras =
            |of: Bearer| extra_traits(self.source, self.usage).iter().any(|it| it.of == of);
        let pattern = match kind {
            Kind::Actor if family == Family::PickBest => "actors",
            Kind::Actor => "cast",
            Kind::Prop => "props",
            Kind::Stage => "stages",
            Kind::Verb => "verbs",
            Kind::ActorTrait if has_extras(Bearer::Actor) => "own_actor_traits()",
            Kind::PropTrait if has_extras(Bearer::Prop) => "own_prop_traits()",
            Kind::StageTrait if has_extras(Bearer::Stage) => "own_stage_traits()",
            Kind::ActorTrait => "actor_traits",
            Kind::PropTrait => "prop_traits",
            Kind::StageTrait => "stage_traits",
            Kind::MoodTrait => "moods",
            Kind::Quantifier => "quantifiers",
            Kind::Event => "events",
        };
        self.fill_pattern(pattern, [])
    }

    /// What an item of [`Self::list_of`] must also be for a family to visit it.
    pub(super) fn visits(&mut self, kind: Kind, family: Option<Family>, item: &str) -> Expr {
        let (pattern, other) = match (kind, family) {
            (Kind::Stage, Some(Family::All | Family::Totals)) if self.unlisted.has_any(kind) => {
                ("_1.open", named(""))
            }
            (Kind::Verb, Some(Family::All)) => ("_1 != _2", word(self.source, kind, 0)),
            (Kind::Quantifier, _) if self.usage.needs_how_much => ("_1 != _2", named("how much?")),
            (Kind::Event, Some(Family::Totals)) => ("_1.number > 1", named("")),
            _ => return ExprKind::Bool(true).into(),
        };
        self.fill_pattern(pattern, [ExprKind::Name(Name::bare(item)).into(), other])
    }
}

/// `PickBest…` never picks what scores the least bounded number. Some scores cannot.
fn exceeds_minimum(score: &Token<'_>) -> bool {
    match score.label {
        "Maxi" | "Random" | "BAbsval" | "BNumber2UNumber" | "Quantifier2BNumber" => true,
        _ => score.number().is_some_and(|number| number > -LIMIT),
    }
}

fn without_comments(mut expr: Expr) -> Expr {
    fn clear(expr: &mut Expr) {
        expr.comments.clear();
        expr.children_mut().into_iter().for_each(clear);
    }
    clear(&mut expr);
    expr
}
