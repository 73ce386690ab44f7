//! Storytron's boxes and its Score, as story variables.

use super::{RunsIn, Translator, Use, named, word};
use crate::import::kind::{Kind, parse_type};
use crate::import::xml::Token;
use crate::syntax::Expr;
use crate::world::{Type, Variable};

const SCOPES: [&str; 3] = ["Global", "Verb", "Role"];
const CONTENTS: [&str; 6] = ["Actor", "Prop", "Stage", "Verb", "Event", "BNumber"];

/// What a variable holds, and whether it starts unset, by the label of the operator that reads it.
fn parse(label: &str) -> Option<(&str, bool)> {
    if label == "Score" {
        return Some(("BNumber", true));
    }
    let stem = label.strip_suffix("Box")?;
    let (scope, contents) = SCOPES.iter().find_map(|it| Some((*it, stem.strip_prefix(it)?)))?;
    CONTENTS.contains(&contents).then_some((contents, scope == "Global"))
}

fn setter_of(label: &str) -> String {
    format!("{}{label}", if label == "Score" { "Set" } else { "Fill" })
}

impl Translator<'_> {
    pub(super) fn variable(&mut self, token: &Token<'_>, purpose: Use) -> Option<Expr> {
        if let [value] = &token.arguments[..] {
            let label = token.label.strip_prefix("Fill").or(token.label.strip_prefix("Set"))?;
            parse(label).filter(|_| setter_of(label) == token.label)?;
            let parts = [named(&self.variable_name(label)), self.expr(value, Use::Exact)];
            return Some(self.fill_pattern("set(_1, _2)", parts));
        }
        parse(token.label).filter(|_| token.arguments.is_empty())?;
        let variable = named(&self.variable_name(token.label));
        Some(if purpose != Use::Operand && self.may_be_unset(token.label) {
            self.fill_pattern("otherwise(_1, fail())", [variable])
        } else {
            variable
        })
    }

    pub(super) fn variable_may_be_none(&self, label: &str) -> bool {
        let kind = parse(label).and_then(|(contents, _)| Kind::parse(contents));
        self.may_be_unset(label) || kind.is_some_and(|kind| self.usage.has_none(kind))
    }

    fn may_be_unset(&self, label: &str) -> bool {
        let is_opening = (self.site.verb, self.site.moment) == (Some(0), RunsIn::Consequence);
        let fills = |script: &Token<'_>| {
            script.label == setter_of(label)
                && script.arguments.iter().all(|value| value.label.ends_with("Constant"))
        };
        parse(label).is_some_and(|(_, starts_unset)| starts_unset)
            && (is_opening || !self.source.verbs[0].consequences.iter().any(fills))
    }

    fn variable_name(&self, label: &str) -> String {
        let mut name = label.to_owned();
        while self.taken.contains(&*name) {
            name.push('_');
        }
        name
    }

    fn variable_labels(&self) -> impl Iterator<Item = String> {
        let boxes =
            SCOPES.into_iter().flat_map(|scope| CONTENTS.map(|it| format!("{scope}{it}Box")));
        let is_built_in = |label: &str| {
            !self.own_patterns.contains_key(label) && !self.usage.operators.contains_key(label)
        };
        (["Score".into()].into_iter().chain(boxes)).filter(move |label| {
            [label, &setter_of(label)].iter().any(|it| self.usage.uses(it) && is_built_in(it))
        })
    }

    pub fn variables(&self) -> impl Iterator<Item = Variable> {
        self.variable_labels().filter_map(|label| {
            let (contents, starts_unset) = parse(&label)?;
            let holds = parse_type(contents)?;
            let initial = match Kind::parse(contents) {
                _ if starts_unset && holds == Type::Number => "none".into(),
                Some(Kind::Prop) if !self.usage.needs_nothing => String::new(),
                Some(kind) if !starts_unset && kind != Kind::Event => {
                    word(self.source, kind, 0).to_string()
                }
                _ => String::new(),
            };
            Some(Variable {
                name: self.variable_name(&label),
                holds,
                initial,
                ..Variable::default()
            })
        })
    }

    /// A box of Events starts with the first Event, which no variable can name before it happens.
    pub fn opening_consequences(&self) -> Vec<String> {
        let boxes = ["VerbEventBox", "RoleEventBox"].into_iter().filter(|it| self.usage.uses(it));
        boxes
            .map(|it| format!("if this.number == 1 then set({}, this)", self.variable_name(it)))
            .collect()
    }
}
