//! Built-ins and the author's functions, in the words that they declare.

use greenroom_engine::script::{Referent, Shape};
use greenroom_engine::syntax::{Expr, ExprKind, Name};
use greenroom_engine::world::{ItemKind, TraitKind, Type};

use super::Menu;
use super::blocks::{CONDITION, EFFECT};
use super::builder::FormBuilder;
use super::factors::NUMBER;
use super::menu_items::SlotKind;
use super::phrases::Inflection;
use crate::english::{Case, Person, Phrase, PhrasePart};

/// A built-in or a function, and what it is given.
pub(super) struct Call<'r> {
    pub name: &'r Name,
    pub arguments: Vec<Argument<'r>>,
    pub returns: Shape,
    phrase: Phrase,
    changes_first: bool,
    changes_tie: bool,
    /// Whether its first argument is a time of day.
    takes_time: bool,
    is_member: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Argument<'r> {
    pub expr: &'r Expr,
    parameter: &'r str,
    /// What may take its place.
    shape: Shape,
}

impl Call<'_> {
    /// Whether it sets something other than a variable to a plain true or false.
    fn sets_truth(&self) -> bool {
        let [what, value] = &self.arguments[..] else { return false };
        self.changes_first
            && !matches!(what.expr.kind, ExprKind::Name(_))
            && matches!(value.expr.kind, ExprKind::Bool(_))
    }

    fn is_sentence(&self) -> bool {
        matches!(self.returns, Shape::Is(Type::Condition | Type::Effect))
    }
}

impl<'r> FormBuilder<'r> {
    /// An expression as a call, if it is one with the right number of arguments.
    pub(super) fn call(&self, expr: &'r Expr) -> Option<Call<'r>> {
        let (ExprKind::Name(name) | ExprKind::Member(_, name) | ExprKind::Call(name, _)) =
            &expr.kind
        else {
            return None;
        };
        let is_member = matches!(expr.kind, ExprKind::Member(..));
        let mut call = Call {
            name,
            arguments: vec![],
            returns: NUMBER,
            phrase: Phrase(vec![]),
            changes_first: false,
            changes_tie: false,
            takes_time: false,
            is_member,
        };
        let (parameters, optional): (Vec<_>, _) = match self.referent(name.span)? {
            Referent::Builtin(builtin) => {
                (call.phrase, call.returns) = (Phrase::of_builtin(builtin), builtin.returns);
                call.changes_first = builtin.changes_first();
                call.takes_time = builtin.name == "time";
                call.changes_tie = builtin.changes_tie();
                (builtin.parameters.into(), builtin.optional)
            }
            Referent::Item(item) if item.kind == ItemKind::Function => {
                let function = &self.program.world().functions[item.index];
                call.phrase = Phrase::of_function(function)
                    .unwrap_or_else(|| Phrase::from_signature(function));
                call.returns = Shape::Is(function.returns);
                (function.parameters.iter().map(|it| (&*it.name, Shape::Is(it.holds))).collect(), 0)
            }
            Referent::Item(item)
                if is_member
                    && self.program.world().traits[item.index].kind == TraitKind::Status =>
            {
                (call.phrase, call.returns) = (Phrase::of_status(&name.text), CONDITION);
                (vec![("bearer", Shape::Bearer)], 0)
            }
            _ => return None,
        };
        let given = expr.children();
        if !(parameters.len() - optional..=parameters.len()).contains(&given.len()) {
            return None;
        }
        // The owner of a member must keep its type, and so must arguments that have to share one.
        let is_owner = is_member || call.returns == Shape::Opinion;
        let mut alike = given.iter().zip(&parameters).filter(|(_, it)| it.1 == Shape::Same);
        let same = alike.find_map(|(argument, _)| self.type_of(argument));
        for (&expr, &(parameter, shape)) in given.iter().zip(&parameters) {
            let shape = match shape {
                Shape::Same => same.map_or(shape, Shape::Is),
                _ if call.changes_tie => match same {
                    Some(Type::List(held)) => Shape::Is(held.into()),
                    held => held.map_or(shape, Shape::Is),
                },
                _ if is_owner || shape == Shape::ListOfSame => self.shape_of(expr, shape),
                _ => shape,
            };
            call.arguments.push(Argument { expr, parameter, shape });
        }
        if call.sets_truth() {
            call.phrase = Phrase::of_setting_truth();
        }
        if let [Argument { expr, shape: EFFECT, .. }] = call.arguments[..]
            && let Some(effect) = self.call(expr)
        {
            call.phrase.lead_into(&effect.phrase);
        }
        Some(call)
    }

    fn inflect(&self, call: &Call, is_negated: bool) -> Vec<PhrasePart> {
        let subject = call.phrase.subject().map(|index| call.arguments[index].expr);
        let person =
            call.is_sentence().then(|| subject.map_or(Person::Third, |it| self.person(it)));
        let person_of =
            |at: usize| call.arguments.get(at).map_or(Person::Third, |it| self.person(it.expr));
        call.phrase.clone().agreeing(person_of).inflect(call.arguments.len(), person, is_negated)
    }

    /// The label of a call's menu.
    pub(super) fn call_head(&self, call: &Call, is_negated: bool) -> String {
        let head = |part| if let PhrasePart::Head(head) = part { Some(head) } else { None };
        let head = self.inflect(call, is_negated).into_iter().find_map(head);
        head.unwrap_or_else(|| call.name.text.clone())
    }

    /// Adds a call's phrase to the present line, and gives the position of its head.
    pub(super) fn add_call(
        &mut self,
        call: Call<'r>,
        head: Menu,
        inflection: Inflection,
    ) -> Option<usize> {
        let head = Menu { label: self.call_head(&call, inflection.is_negated), ..head };
        if let ([PhrasePart::Argument(_, Case::Possessive), PhrasePart::Head(_)], [owner]) =
            (&call.phrase.0[..], &call.arguments[..])
        {
            return self.owned(owner.expr, owner.shape, head);
        }
        let is_long = |it: &Argument| it.shape == NUMBER && !self.is_short(it.expr);
        if !call.is_sentence() && !call.takes_time && call.arguments.iter().any(is_long) {
            return self.outline(call, head);
        }
        let (mut at, mut head) = (None, Some(head));
        let ends_with_clause = call.arguments.last().is_some_and(|it| self.is_clause(it.expr));
        if let Some(Menu { label, .. }) =
            head.as_mut().filter(|_| ends_with_clause && call.is_sentence())
        {
            label.truncate(label.trim_end_matches(" of").len());
        }
        for part in self.inflect(&call, inflection.is_negated) {
            match part {
                // "tells her of the news", but "tells her that he lied".
                PhrasePart::Words(words)
                    if words == "of" && ends_with_clause && call.is_sentence() => {}
                PhrasePart::Words(words) => self.words(&words),
                PhrasePart::Head(_) => at = head.take().and_then(|head| self.menu(head)),
                PhrasePart::Argument(index, Case::Possessive) => {
                    self.owner(call.arguments[index].expr, call.arguments[index].shape)
                }
                PhrasePart::Argument(index, case) => {
                    self.argument(&call, index, case == Case::Subject)
                }
            }
        }
        at
    }

    fn argument(&mut self, call: &Call<'r>, index: usize, is_subject: bool) {
        let Argument { expr, shape, parameter } = call.arguments[index];
        if parameter == "minute" {
            return self.moment(expr);
        }
        let is_changed = call.changes_first && index == 0;
        let is_variable = is_changed && matches!(expr.kind, ExprKind::Name(_));
        let is_open = is_changed && shape == CONDITION && !is_variable && !call.sets_truth();
        self.words(if is_open { "whether" } else { "" });
        let menu = match call.is_sentence() || is_subject {
            true => self.inflected(expr, shape, Inflection { is_subject, is_negated: false }),
            false => self.bracketed(expr, shape),
        };
        if let (ExprKind::Name(name), Some(menu)) =
            (&expr.kind, self.menu_at(menu).filter(|_| is_variable))
        {
            menu.label.clone_from(&name.text);
        }
        if is_changed {
            self.restrict(
                menu,
                if call.changes_tie { SlotKind::Tie } else { SlotKind::Changeable },
            );
        } else if call.takes_time && index == 0 {
            self.restrict(menu, SlotKind::Time);
        } else if call.is_member {
            self.restrict(menu, SlotKind::Named);
        }
    }

    /// Gives each argument lines of its own, under the call's head.
    fn outline(&mut self, call: Call<'r>, mut head: Menu) -> Option<usize> {
        let names_tell =
            call.arguments.len() > 1 && call.arguments.iter().all(|it| it.parameter.len() > 1);
        for (index, argument) in call.arguments.iter().enumerate() {
            let joiner = call.phrase.0.windows(2).find_map(|pair| match pair {
                [PhrasePart::Words(words), PhrasePart::Argument(at, _)] if *at == index => {
                    Some(&**words)
                }
                _ => None,
            });
            let name = format!("{}:", argument.parameter);
            let lead = if names_tell { &name } else { joiner.unwrap_or_default() };
            self.defer(lead, argument.expr, argument.shape, None);
        }
        // A phrase that starts with an argument reads badly as a heading, so use the name.
        if !matches!(call.phrase.0.first(), Some(PhrasePart::Head(_))) {
            head.label.clone_from(&call.name.text);
        }
        self.menu(head)
    }
}
