//! The operators that search the history book.

use super::{RunsIn, Translator, Use};
use crate::import::kind::Kind;
use crate::import::source::DIR_OBJECT;
use crate::import::xml::Token;
use crate::syntax::{Expr, ExprKind, SearchKind};

impl Translator<'_> {
    pub(super) fn history(&mut self, token: &Token<'_>, purpose: Use) -> Option<Expr> {
        if let Some(plain) = self.happened_or_has_done(token) {
            return Some(plain);
        }
        // Storytron's chain of causes starts from the latest Event.
        let latest = match self.site.moment {
            RunsIn::Abort | RunsIn::Operator(_) => "latest(e in events)",
            _ => "this",
        };
        let causes = format!("causes({latest})");
        let mut search = |search, list: &str| {
            let list = self.fill_pattern(list, []);
            self.search_in(search, Kind::Event, list, None, &token.arguments)
        };
        Some(match (token.label, &token.arguments[..]) {
            ("EventHappened", [_]) => search(SearchKind::Any, "events"),
            ("LookUpEvent", [_]) => search(SearchKind::Latest, "events"),
            ("CountEvents", [_]) => search(SearchKind::Count, "events"),
            ("ElapsedTimeSince", [_]) => {
                let event = search(SearchKind::Latest, "events");
                self.fill_pattern("now - otherwise(_1.minute, 0)", [event])
            }
            ("CausalEventHappened", [_]) => search(SearchKind::Any, &causes),
            ("CountCausalEvents", [_]) => search(SearchKind::Count, &causes),
            ("LookUpCausalEvent", [_]) if purpose == Use::Operand => {
                search(SearchKind::First, &causes)
            }
            ("LookUpCausalEvent", [_]) => {
                let event = search(SearchKind::First, &causes);
                self.fill_pattern(&format!("if {latest}.cause == none then none else _1"), [event])
            }
            ("MainClauseIs", [subject, verb, object]) => {
                self.main_clause(subject, verb, object, purpose)?
            }
            ("IHaventDoneThisBefore", []) => self.is_new(None)?,
            ("IHaventDoneThisSince", [minutes]) => self.is_new(Some(minutes))?,
            ("ThisWhoKnows", [who]) => {
                let this = self.fill_pattern("this", []);
                self.who_knows(who, this)
            }
            ("PastWhoKnows", [who, event]) => {
                let event = self.expr(event, Use::Operand);
                self.who_knows(who, event)
            }
            _ => return None,
        })
    }

    /// The built-in for asking whether a Verb has been performed, by anyone or by someone certain.
    fn happened_or_has_done(&mut self, token: &Token<'_>) -> Option<Expr> {
        let [condition] = &token.arguments[..] else { return None };
        let conditions = (token.label == "EventHappened").then(|| condition.conjuncts())?;
        let find = |part| conditions.iter().find_map(|it| equated_with_candidate(it, part));
        let verb = find("PastVerb").filter(|verb| verb.label == "VerbConstant")?;
        let is_certain = |who: &&Token<'_>| {
            matches!(who.label, "ReactingActor" | "ThisSubject" | "ActorConstant")
        };
        let (who, verb) = match (conditions.len(), find("PastSubject").filter(is_certain)) {
            (1, _) => (None, self.expr(verb, Use::Operand)),
            (2, Some(who)) => (Some(self.expr(who, Use::Operand)), self.expr(verb, Use::Operand)),
            _ => return None,
        };
        Some(match who {
            Some(who) => self.fill_pattern("has_done(_1, _2)", [who, verb]),
            None => self.fill_pattern("happened(_1)", [verb]),
        })
    }

    /// Whether the Plan so far repeats no Event, or none of the last minutes.
    fn is_new(&mut self, minutes: Option<&Token<'_>>) -> Option<Expr> {
        let planned = &self.source.verbs[self.source.options[self.site.option?].verb?];
        if self.site.socket == Some(0) && planned.word_sockets().next().is_some() {
            let message = "IHaventDoneThis… is always true before the Plan has its words";
            self.report.changed(&self.site.place, message);
            return Some(ExprKind::Bool(true).into());
        }
        let minutes = minutes.map(|minutes| self.expr(minutes, Use::Exact));
        let filling = planned.word_sockets().find(|it| Some(it.index) == self.site.socket);
        let word = filling.and_then(|socket| Some(&self.candidate(socket.kind)?.name));
        let Some((socket, word)) = filling.zip(word.filter(|&word| word != "candidate")) else {
            return Some(match minutes {
                Some(minutes) => self.fill_pattern("not done_within(plan, _1)", [minutes]),
                None => self.fill_pattern("not any(e in events where same(e, plan))", []),
            });
        };
        // A search's item is not in the Plan, so the words are compared one by one.
        let event = self.item_name(Kind::Event);
        let earlier = planned.word_sockets().filter(|it| it.index < socket.index);
        let earlier: Vec<_> =
            earlier.map(|it| format!(" and {event}.{0} == plan.{0}", it.name())).collect();
        let repeats = format!(
            "{event} in events where {event}.verb == plan.verb and {event}.subject == me{} and {event}.{} == {word}",
            earlier.concat(),
            socket.name()
        );
        Some(match minutes {
            Some(minutes) => self.fill_pattern(
                &format!("not is_recent(otherwise(latest({repeats}), none), _1)"),
                [minutes],
            ),
            None => self.fill_pattern(&format!("not any({repeats})"), []),
        })
    }

    fn main_clause(
        &mut self,
        subject: &Token<'_>,
        verb: &Token<'_>,
        object: &Token<'_>,
        purpose: Use,
    ) -> Option<Expr> {
        let event = self.candidate(Kind::Event)?.name.clone();
        // Where failing is not the same as false, every argument must have its chance to fail.
        if purpose != Use::Test && [subject, object].iter().any(|it| !it.arguments.is_empty()) {
            let parts = [subject, verb, object].map(|part| self.expr(part, Use::Exact));
            return Some(self.fill_pattern(&format!("main_clause_is({event}, _1, _2, _3)"), parts));
        }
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
        Some(self.fill_pattern(
            &format!("{event}.verb == _1 and {event}.subject == _2 and {third} == _3"),
            parts,
        ))
    }

    /// Storytron marks each witness only as her turn comes.
    fn who_knows(&mut self, who: &Token<'_>, event: Expr) -> Expr {
        let pattern = match self.site.moment {
            RunsIn::Reaction if who.label == "ReactingActor" && !self.site.by_fate => {
                "knows_of(_1, _2)"
            }
            RunsIn::Reaction => "witnessed_by_now(_1, _2, me)",
            RunsIn::Consequence => "witnessed_by_now(_1, _2, Fate)",
            _ => "witnessed(_1, _2)",
        };
        let who = self.expr(who, Use::Operand);
        self.fill_pattern(pattern, [who, event])
    }

    /// Notes the Verb that the candidate Event must have, if a condition that holds names one.
    pub(super) fn learn_verb_from(&mut self, condition: &Token<'_>) {
        let verb = match (condition.label, &condition.arguments[..]) {
            ("MainClauseIs", [_, verb, _]) => Some(verb),
            _ => equated_with_candidate(condition, "PastVerb"),
        };
        let verb = verb.and_then(|verb| self.verb_in(verb));
        if let Some(candidate) = self.candidates.iter_mut().rfind(|it| it.kind == Kind::Event) {
            candidate.verb = verb.or(candidate.verb);
        }
    }

    fn verb_in(&self, token: &Token<'_>) -> Option<usize> {
        (token.label == "VerbConstant").then(|| self.source.verb_named(token.value))?
    }
}

/// What a condition equates with one part of the candidate Event, such as its `PastVerb`.
fn equated_with_candidate<'c, 't>(condition: &'c Token<'t>, part: &str) -> Option<&'c Token<'t>> {
    let is_part = |side: &Token<'_>| {
        side.label == part && side.arguments.iter().all(|it| it.label == "CandidateEvent")
    };
    match &condition.arguments[..] {
        _ if !condition.label.starts_with("AreSame") => None,
        [side, other] | [other, side] if is_part(side) => Some(other),
        _ => None,
    }
}
