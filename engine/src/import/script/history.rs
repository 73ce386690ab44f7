//! The operators that search the history book.

use super::{Moment, Translator, Use};
use crate::import::kind::Kind;
use crate::import::source::DIR_OBJECT;
use crate::import::xml::Token;
use crate::syntax::{Expr, ExprKind, SearchKind};

impl Translator<'_> {
    pub(super) fn history(&mut self, token: &Token<'_>, purpose: Use) -> Option<Expr> {
        // Storytron's chain of causes starts from the latest Event.
        let latest = match self.site.moment {
            Moment::Abort | Moment::Operator(_) => "latest(e in events)",
            _ => "this",
        };
        let causes = format!("causes({latest})");
        let mut search = |search, list: &str| {
            let list = self.form(list, []);
            self.search_in(search, Kind::Event, list, None, &token.arguments)
        };
        Some(match (token.label, &token.arguments[..]) {
            ("EventHappened", [_]) => search(SearchKind::Any, "events"),
            ("LookUpEvent", [_]) => search(SearchKind::Latest, "events"),
            ("CountEvents", [_]) => search(SearchKind::Count, "events"),
            ("ElapsedTimeSince", [_]) => {
                let event = search(SearchKind::Latest, "events");
                self.form("now - otherwise(_1.minute, 0)", [event])
            }
            ("CausalEventHappened", [_]) => search(SearchKind::Any, &causes),
            ("CountCausalEvents", [_]) => search(SearchKind::Count, &causes),
            ("LookUpCausalEvent", [_]) if purpose == Use::Operand => {
                search(SearchKind::First, &causes)
            }
            ("LookUpCausalEvent", [_]) => {
                let event = search(SearchKind::First, &causes);
                self.form(&format!("if {latest}.cause == none then none else _1"), [event])
            }
            ("MainClauseIs", [subject, verb, object]) => {
                self.main_clause(subject, verb, object, purpose)?
            }
            ("IHaventDoneThisBefore", []) => self.unless_unfinished("not done_before(plan)", [])?,
            ("IHaventDoneThisSince", [minutes]) => {
                let minutes = self.expr(minutes, Use::Exact);
                self.unless_unfinished("not done_within(plan, _1)", [minutes])?
            }
            ("ThisWhoKnows", [who]) => {
                let this = self.form("this", []);
                self.who_knows(who, this)
            }
            ("PastWhoKnows", [who, event]) => {
                let event = self.expr(event, Use::Operand);
                self.who_knows(who, event)
            }
            _ => return None,
        })
    }

    /// In an Option's own condition Storytron compares sockets that are still empty, and so finds
    /// no repeat.
    fn unless_unfinished<const N: usize>(
        &mut self,
        pattern: &str,
        parts: [Expr; N],
    ) -> Option<Expr> {
        let planned = &self.source.verbs[self.source.options[self.site.option?].verb?];
        if self.site.socket == Some(0) && planned.word_sockets().next().is_some() {
            let message = "IHaventDoneThis… is always true before the Plan has its words";
            self.report.changed(&self.site.place, message);
            return Some(ExprKind::Bool(true).into());
        }
        Some(self.form(pattern, parts))
    }

    fn main_clause(
        &mut self,
        subject: &Token<'_>,
        verb: &Token<'_>,
        object: &Token<'_>,
        purpose: Use,
    ) -> Option<Expr> {
        let event = self.candidate(Kind::Event)?.name.clone();
        let is_plain = match self.verb_in(verb) {
            Some(verb) => self.source.verbs[verb].kind_at(DIR_OBJECT) == Some(Kind::Actor),
            None => self.usage.third_word_kinds == [Kind::Actor] && !self.usage.has_late_object,
        };
        let third = if is_plain {
            format!("{event}.object")
        } else {
            format!("third_word_as_actor({event})")
        };
        let lenient = if purpose == Use::Test { Use::Operand } else { Use::Exact };
        let parts = [(verb, lenient), (subject, lenient), (object, Use::Exact)];
        let parts = parts.map(|(part, purpose)| self.expr(part, purpose));
        Some(self.form(
            &format!("{event}.verb == _1 and {event}.subject == _2 and {third} == _3"),
            parts,
        ))
    }

    /// Storytron marks each witness only as her turn comes.
    fn who_knows(&mut self, who: &Token<'_>, event: Expr) -> Expr {
        let pattern = match self.site.moment {
            Moment::Reaction if who.label == "ReactingActor" && !self.site.by_fate => {
                "knows_of(_1, _2)"
            }
            Moment::Reaction => "witnessed_by_now(_1, _2, me)",
            Moment::Consequence => "witnessed_by_now(_1, _2, Fate)",
            _ => "witnessed(_1, _2)",
        };
        let who = self.expr(who, Use::Operand);
        self.form(pattern, [who, event])
    }

    /// Notes the Verb that the candidate Event must have, if a condition that holds names one.
    pub(super) fn learn_verb_from(&mut self, condition: &Token<'_>) {
        let is_of_candidate = |side: &Token<'_>| {
            side.label == "PastVerb" && side.arguments.iter().all(|it| it.label == "CandidateEvent")
        };
        let verb = match (condition.label, &condition.arguments[..]) {
            ("MainClauseIs", [_, verb, _]) => self.verb_in(verb),
            ("AreSameVerb", [side, verb] | [verb, side]) if is_of_candidate(side) => {
                self.verb_in(verb)
            }
            _ => None,
        };
        if let Some(candidate) = self.candidates.iter_mut().rfind(|it| it.kind == Kind::Event) {
            candidate.verb = verb.or(candidate.verb);
        }
    }

    fn verb_in(&self, token: &Token<'_>) -> Option<usize> {
        (token.label == "VerbConstant").then(|| self.source.verb_named(token.value))?
    }
}
