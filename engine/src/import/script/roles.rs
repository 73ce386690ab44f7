//! The scripts of Roles and Options, and how an Option fills its sockets.

use super::searches::Family;
use super::simplify::chain;
use super::{Candidate, Site, Translator, Use};
use crate::import::kind::Kind;
use crate::import::source::{OldSocket, Witnessed};
use crate::import::unlisted::listed_kind;
use crate::import::xml::Token;
use crate::syntax::{BinaryOp, Expr, ExprKind};
use crate::world::WordChoice;

const TRUE: ExprKind = ExprKind::Bool(true);

impl Translator<'_> {
    pub fn assume_if(&mut self, site: Site, script: &Token<'_>) -> String {
        self.site = site;
        let mut conditions = script.conjuncts();
        let is_marker = |it: &Token<'_>| matches!(it.label, "FatesRole" | "PermitFateToReact");
        if conditions.iter().flat_map(|it| &it.arguments).flat_map(Token::walk).any(is_marker) {
            let message =
                "whether Fate may assume it no longer depends on the rest of its condition";
            self.report.changed(&self.site.place, message);
        }
        let is_fate = |it: &Token<'_>| {
            it.label == "ActorConstant" && self.source.constant(Kind::Actor, it.value) == Some(0)
        };
        // Who plays the Role says these already.
        conditions.retain(|it| match self.site.by_fate {
            true => {
                it.label != "FatesRole" && !it.equated_with("ReactingActor").is_some_and(is_fate)
            }
            false => it.label != "ReactingActorIsAWitness",
        });
        let mut condition = self.all_of(&conditions, Use::Test);
        if let Some(has_turn) = self.has_turn(&conditions) {
            let has_turn = self.fill_pattern(&has_turn, []);
            condition = chain(BinaryOp::And, condition, has_turn);
        }
        self.script(Some(condition).filter(|it| it.kind != TRUE), script)
    }

    /// In Storytron, a Subject who is also the object has a turn only if the object would.
    fn has_turn(&self, conditions: &[&Token<'_>]) -> Option<String> {
        let verb = self.this_verb().filter(|_| !self.site.by_fate)?;
        let object = verb.actor_sockets().next()?;
        let denies_me = |negation: &&Token<'_>| {
            let other = negation.arguments.first().and_then(|it| it.equated_with("ReactingActor"));
            negation.label == "NOT" && other.is_some_and(|it| it.label == "ThisSubject")
        };
        let disables = |it: &Token<'_>| matches!(it.label, "SetActive" | "SetUnconscious");
        let is_named = |socket: &OldSocket<'_>| format!(" or me == this.{}", socket.name());
        let exceptions = match verb.witnessed {
            _ if conditions.iter().any(denies_me) => return None,
            Witnessed::ByNobody => return None,
            Witnessed::BySubject => String::new(),
            Witnessed::BySockets if !object.is_witness => {
                verb.actor_sockets().filter(|it| it.is_witness).map(is_named).collect()
            }
            _ if verb.consequences.iter().any(disables) => " or me.active and me.conscious".into(),
            _ => return None,
        };
        Some(format!("me != this.{}{exceptions}", object.name()))
    }

    pub fn only_if(&mut self, site: Site, script: &Token<'_>) -> String {
        // No socket is filled yet.
        self.site = Site { socket: Some(0), ..site };
        let condition = self.expr(script, Use::Test);
        self.script(Some(condition).filter(|it| it.kind != TRUE), script)
    }

    pub fn inclination(&mut self, site: Site, script: &Token<'_>) -> String {
        self.site = site;
        let number = self.expr(script, Use::Operand);
        self.script(Some(number).filter(|it| it.kind != ExprKind::Number(0.0)), script)
    }

    /// How a socket is filled, and if there is only ever one word, any Desirable that goes unused.
    pub fn word_choice(
        &mut self,
        site: Site,
        kind: Kind,
        [group, desirable]: &[Token<'_>; 2],
    ) -> (WordChoice, Option<String>) {
        self.site = site;
        let only_word = self.only_word(kind, group).map(|word| self.script(Some(word), group));
        let is_filtered = listed_kind(group.label) == Some(kind) && group.arguments.len() == 1;
        let among = match kind {
            _ if only_word.is_some() => String::new(),
            _ if !is_filtered => {
                let list = self.expr(group, Use::Operand);
                self.script(Some(list), group)
            }
            Kind::Verb | Kind::Quantifier => String::new(),
            _ => {
                let list = self.list_of(kind, Family::All);
                self.print(&list)
            }
        };

        self.candidates.push(Candidate { kind, name: "candidate".into(), verb: None });
        let acceptable = (is_filtered && only_word.is_none()).then(|| {
            let visited = self.visits(kind, Some(Family::All), "candidate");
            let condition = self.expr(&group.arguments[0], Use::Test);
            let condition = match condition == visited {
                true => condition,
                false => chain(BinaryOp::And, visited, condition),
            };
            self.script(Some(condition).filter(|it| it.kind != TRUE), group)
        });
        let score = self.expr(desirable, Use::Operand);
        self.candidates.pop();
        let score = Some(score).filter(|it| !matches!(it.kind, ExprKind::Number(_)));
        match only_word {
            Some(word) => {
                let called = self.called.len();
                let idle = self.script(score, desirable);
                self.called.truncate(called);
                (WordChoice::Is(word), Some(idle).filter(|idle| !idle.is_empty()))
            }
            None => {
                let (acceptable, desirable) =
                    (acceptable.unwrap_or_default(), self.script(score, desirable));
                (WordChoice::Choose { among, acceptable, desirable }, None)
            }
        }
    }

    /// The word of a group that can have no other.
    fn only_word(&mut self, kind: Kind, group: &Token<'_>) -> Option<Expr> {
        let [argument] = &group.arguments[..] else { return None };
        if Kind::between(group.label, "", "2Group").is_some() {
            return Some(self.expr(argument, Use::Operand));
        }
        listed_kind(group.label).filter(|&listed| listed == kind)?;
        let (candidate, socket) = (format!("Candidate{}", kind.label()), self.site.socket?);
        let same_socket = format!("This{}{}", socket + 1, kind.label());
        let same_socket = Token::new(&same_socket);
        let word = match argument.label {
            "SameAsThisOne" => &same_socket,
            _ => argument.equated_with(&candidate)?,
        };
        let varies = |it: &Token<'_>| {
            it.label == candidate
                || ["Random", "SameAsThisOne"].contains(&it.label)
                || it.label.starts_with("IHaventDoneThis")
        };
        if word.walk().any(varies) {
            return None;
        }
        let pattern = match kind {
            _ if self.unlisted.is_listed(word, kind, self.site.option?) => "_1",
            Kind::Actor => "if_in_cast(_1)",
            Kind::Prop => "if_in_play(_1)",
            Kind::Stage => "if_open(_1)",
            Kind::Verb => "unless_opening(_1)",
            _ => return None,
        };
        let word = self.expr(word, Use::Operand);
        Some(self.fill_pattern(pattern, [word]))
    }
}
