//! Reading the words of ThisEvent, of the Plan, and of past Events.

use super::{RunsIn, Translator, Use};
use crate::import::kind::{Kind, parse_socket};
use crate::import::source::DIR_OBJECT;
use crate::import::xml::Token;
use crate::syntax::{Expr, ExprKind};

impl Translator<'_> {
    pub(super) fn socket(&mut self, token: &Token<'_>, purpose: Use) -> Option<Expr> {
        let label = token.label;
        match &token.arguments[..] {
            [] if label == "SameAsThisOne" => self.same_as_this_one(purpose),
            [] => match (parse_socket(label, "This"), parse_socket(label, "Chosen")) {
                (Some((index, kind)), _) => self.this_word(label, index, kind),
                (_, chosen) => self.chosen_word(label, chosen?),
            },
            [event] => Some(self.past_word(label, event, parse_socket(label, "Past")?, purpose)),
            _ => None,
        }
    }

    pub(super) fn this_word(&mut self, label: &str, index: usize, kind: Kind) -> Option<Expr> {
        Some(match self.this_verb()?.kind_at(index) {
            found if found == Some(kind) => {
                let owner = if self.site.moment == RunsIn::Text { "" } else { "this." };
                self.fill_pattern(&format!("{owner}{}", kind.socket_name(index)), [])
            }
            None if label == "ThisDirObject" => ExprKind::None.into(),
            Some(_) if label == "ThisDirObject" => {
                self.fill_pattern("third_word_as_actor(this)", [])
            }
            _ => self.failure(format_args!("this Verb has no socket for {label} to read")),
        })
    }

    fn chosen_word(&mut self, label: &str, (index, kind): (usize, Kind)) -> Option<Expr> {
        let planned = &self.source.verbs[self.source.options[self.site.option?].verb?];
        let is_filled = self.site.socket.is_none_or(|filling| index < filling);
        Some(if is_filled && planned.kind_at(index) == Some(kind) {
            self.fill_pattern(&format!("plan.{}", kind.socket_name(index)), [])
        } else {
            self.failure(format_args!("the Plan has no word yet for {label} to read"))
        })
    }

    fn past_word(
        &mut self,
        label: &str,
        event: &Token<'_>,
        (index, kind): (usize, Kind),
        purpose: Use,
    ) -> Expr {
        if !self.source.verbs.iter().any(|verb| verb.kind_at(index) == Some(kind)) {
            return self.fill_pattern(if label == "PastDirObject" { "fail()" } else { "none" }, []);
        }
        let name = kind.socket_name(index);
        // Where a Verb has no DirObject, `.object` means its first Actor.
        let could_mislead = name == "object" && self.usage.has_late_object;
        let pattern = match label {
            _ if self.surely_has(event, index, kind) => &format!("_1.{name}"),
            "PastDirObject" if could_mislead || purpose != Use::Operand => "dir_object(_1)",
            _ if could_mislead => "otherwise(dir_object(_1), none)",
            _ => &format!("_1.{name}"),
        };
        let event = self.expr(event, Use::Operand);
        self.fill_pattern(pattern, [event])
    }

    fn surely_has(&self, event: &Token<'_>, index: usize, kind: Kind) -> bool {
        let candidate = self.candidate(Kind::Event).filter(|_| event.label == "CandidateEvent");
        let verb = candidate.and_then(|candidate| candidate.verb);
        verb.is_some_and(|verb| self.source.verbs[verb].kind_at(index) == Some(kind))
    }

    fn same_as_this_one(&mut self, purpose: Use) -> Option<Expr> {
        let (kind, name) = self.candidates.last().map(|it| (it.kind, it.name.clone()))?;
        let word = self.this_word("SameAsThisOne", self.site.socket?, kind)?;
        let can_be_out = purpose != Use::Test && self.unlisted.has_any(kind);
        let available = match kind {
            Kind::Actor if can_be_out => "active",
            Kind::Prop if can_be_out => "in_play",
            Kind::Stage if can_be_out => "open",
            _ => return Some(self.fill_pattern(&format!("{name} == _1"), [word])),
        };
        let pattern = format!("if _1.{available} then {name} == _2 else fail()");
        Some(self.fill_pattern(&pattern, [word.clone(), word]))
    }

    /// Whether a token's translation can give none, even if only where that stands for failing.
    pub(super) fn may_be_none(&self, token: &Token<'_>) -> bool {
        let declared = |type_name: Option<&str>| {
            type_name.and_then(Kind::parse).is_some_and(|kind| self.usage.has_none(kind))
        };
        if let Some(&operator) = self.usage.operators.get(token.label) {
            return declared(self.source.operators[operator].element.attribute("Type"));
        }
        match (token.label, self.site.moment) {
            (Token::PARAMETER, RunsIn::Operator(operator)) => {
                let mut parameters = self.source.operators[operator].element.all("parameter");
                let parameter = token.value.parse().ok().and_then(|at| parameters.nth(at));
                declared(parameter.and_then(|it| it.attribute("Type")))
            }
            ("ThisCausalEvent" | "PastCausalEvent" | "LookUpCausalEvent", _) => true,
            ("ThisDirObject", _) => {
                self.this_verb().is_none_or(|verb| verb.kind_at(DIR_OBJECT) != Some(Kind::Actor))
            }
            (label, _) => match (parse_socket(label, "Past"), &token.arguments[..]) {
                (Some((index, kind)), [event]) => !self.surely_has(event, index, kind),
                _ => self.variable_may_be_none(label),
            },
        }
    }
}
