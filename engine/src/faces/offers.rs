//! The entries of a menu: whatever fits its place, worded as the form would word it.

use super::blocks::{CONDITION, EFFECT};
use super::factors::NUMBER;
use super::reader::Items;
use super::splice::{Edit, bare, compose};
use super::stock::{Entry, Origin, Stock};
use super::{Form, Offer, wording};
use crate::script::{Scope, Shape, builtins};
use crate::syntax::{SearchKind, Span};
use crate::world::{Type, WordKind};

/// A place in a script that a menu fills.
#[derive(Clone, Debug)]
pub(super) struct Slot {
    pub wanted: Shape,
    /// The choice goes at the end of this edit, and `closing` after it.
    pub edit: Edit,
    pub closing: &'static str,
    pub filling: Filling,
    pub items: Items,
    /// The parts of what stands there now, and last the whole of it.
    pub at_hand: Vec<(Span, Type)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Filling {
    Value,
    /// It stands before a Trait or a member, and so must name something.
    Owner,
    /// Something that an effect can change.
    Changeable,
    /// One more factor for the sum in the edit's span.
    Factor,
}

impl Slot {
    pub fn closed_by(self, closing: &'static str) -> Self {
        Self { closing, ..self }
    }

    pub fn offers(&self, form: &Form) -> Vec<Offer> {
        let scope = Scope { items: self.items.clone(), ..form.scope.clone() };
        let held = |&(span, gives): &(Span, Type)| {
            Entry::new(bare(&form.source, span), gives, Origin::Working)
        };
        let stock = Stock::new(&form.program, &scope, self.at_hand.iter().map(held).collect());
        let offer = |entry: Entry| {
            let edit = self.edit.clone().followed_by(&entry.text, self.closing);
            describe(form, &scope, entry, edit)
        };
        let present = bare(&form.source, self.edit.span);
        match (self.filling, self.wanted) {
            (Filling::Factor, _) => self.factors(form, &stock, present),
            (Filling::Owner, wanted) => {
                let owners =
                    stock.values(wanted).into_iter().filter(|it| it.origin != Origin::Working);
                owners.filter_map(offer).collect()
            }
            (Filling::Changeable, wanted) => stock
                .values(wanted)
                .into_iter()
                .filter(Entry::is_settable)
                .filter_map(offer)
                .collect(),
            (_, CONDITION) => {
                let mut offers: Vec<_> = conditions(&stock).into_iter().filter_map(offer).collect();
                offers.extend(self.groups(&stock, present));
                offers
            }
            (_, EFFECT) => {
                let mut offers: Vec<_> = self.only_if(&stock, present).into_iter().collect();
                offers.extend(effects(&stock).into_iter().filter_map(offer));
                offers
            }
            (_, wanted) => {
                let mut offers: Vec<_> =
                    stock.values(wanted).into_iter().filter_map(offer).collect();
                // The parts of a phrase may stand for the whole of it.
                let parts =
                    stock.at_hand.iter().filter(|it| wanted.admits(it.gives) && it.text != present);
                let mut leading: Vec<_> = parts.cloned().filter_map(offer).collect();
                leading.extend(self.literal(&stock));
                offers.splice(..0, leading);
                offers.extend(self.reworkings(&stock, present));
                offers
            }
        }
    }

    fn plain(&self, label: &str, help: &str, text: &str) -> Offer {
        let edit = self.edit.clone().followed_by(text, self.closing);
        Offer { help: help.into(), ..Offer::new(label, edit) }
    }

    fn literal(&self, stock: &Stock) -> Option<Offer> {
        Some(match self.wanted {
            NUMBER => self.plain("a number", "One that you type or drag.", "0"),
            Shape::Is(Type::Text) => self.plain("a text", "One that you type.", "\"\""),
            Shape::Is(Type::List(kind)) => {
                let first = stock.likely(Shape::Is(kind.into()), &[])?;
                self.plain("a list that I name", "Name them one by one.", &format!("[{first}]"))
            }
            _ => return None,
        })
    }

    /// What can be made of the value that stands there.
    fn reworkings(&self, stock: &Stock, present: &str) -> Vec<Offer> {
        let mut offers = Vec::new();
        let Shape::Is(gives) = self.wanted else { return offers };
        if gives.word_kind().is_some() {
            offers.push(self.plain(wording::nothing(self.wanted), "", "none"));
        }
        if self.at_hand.is_empty() {
            return offers;
        }
        for (op, words) in wording::ARITHMETIC.into_iter().filter(|_| gives == Type::Number) {
            let text = compose(&["", present, &format!(" {} 1", op.symbol())]);
            offers.push(self.plain(&format!("this {words} another number"), "", &text));
        }
        let text =
            compose(&["if ", &likely_condition(stock), " then ", present, " else ", present]);
        offers.push(self.plain(
            "it depends on a condition…",
            "One if it is true, another if not.",
            &text,
        ));
        offers
    }

    fn groups(&self, stock: &Stock, present: &str) -> [Offer; 2] {
        let mut likely = conditions(stock).into_iter().map(|entry| entry.text).step_by(2);
        let mut next = || likely.next().unwrap_or_else(|| "true".into());
        let first = if self.at_hand.is_empty() { next() } else { present.into() };
        let second = next();
        [("any of several conditions…", " or "), ("all of several conditions…", " and ")].map(
            |(label, op)| {
                self.plain(label, "A group of rows.", &compose(&["", &first, op, &second]))
            },
        )
    }

    fn only_if(&self, stock: &Stock, present: &str) -> Option<Offer> {
        let text = compose(&["if ", &likely_condition(stock), " then ", present]);
        let help = "Keeps this effect, under a condition.";
        (!self.at_hand.is_empty()).then(|| self.plain("only if…", help, &text))
    }

    fn factors(&self, form: &Form, stock: &Stock, sum: &str) -> Vec<Offer> {
        let span = self.edit.span;
        let base = if sum.is_empty() { "0" } else { sum };
        let test = likely_condition(stock);
        let bonus = Edit::expression(span, &["", base, " + (if ", &test, " then 0.3 else 0)"]);
        let cases = Edit::expression(span, &["if ", &test, " then ", base, " else 0"]);
        let mut offers = vec![Offer {
            help: "An amount that counts only when a condition is true.".into(),
            ..Offer::new("more or less if…", bonus)
        }];
        for entry in stock.values(NUMBER) {
            let edit = match base {
                "0" => Edit::expression(span, &["0.5 * ", &entry.text]),
                _ => Edit::expression(span, &["", sum, " + 0.5 * ", &entry.text]),
            };
            offers.extend(describe(form, stock.scope, entry, edit));
        }
        offers.push(Offer {
            help: "One number if it is true, and another if not.".into(),
            ..Offer::new("it depends on a condition…", cases)
        });
        offers
    }
}

/// An entry in the words that the form would give it, unless it would be a mistake here.
fn describe(form: &Form, scope: &Scope, entry: Entry, edit: Edit) -> Option<Offer> {
    let (label, detail) = match entry.origin {
        Origin::Thing(item) => (form.program.world().name_of(item)?.into(), item.kind.label()),
        origin => {
            let scope = Scope { gives: Some(entry.gives), ..scope.clone() };
            let reading = Form::read_in(&form.program, scope, &entry.text, None);
            if !reading.analysis.diagnostics.is_empty() {
                return None;
            }
            let detail = match origin {
                Origin::Trait(label) => label,
                Origin::View => "view",
                Origin::Variable => "variable",
                Origin::Search => "search",
                _ => "",
            };
            (reading.words(&reading.lines[0]), detail)
        }
    };
    Some(Offer { label, detail, help: entry.help, edit })
}

fn likely_condition(stock: &Stock) -> String {
    let fresh = Stock::new(stock.program, stock.scope, Vec::new());
    identities(&fresh).into_iter().next().map_or_else(|| "chance(0.5)".into(), |entry| entry.text)
}

/// "I am the object", and the like.
fn identities(stock: &Stock) -> Vec<Entry> {
    let mut near: Vec<_> = stock.words.iter().filter(|it| it.origin == Origin::Near).collect();
    near.retain(|it| it.gives.word_kind().is_some() && it.gives != Type::Event);
    let mut entries = Vec::new();
    for (index, left) in near.iter().enumerate() {
        let others = near[index + 1..].iter().filter(|right| right.gives == left.gives);
        let is_named = |it: &&Entry| it.gives == left.gives && it.origin != Origin::Near;
        // The object is asked about more often than the Subject.
        let mut rights: Vec<&Entry> = others.copied().collect();
        rights.sort_by_key(|right| right.text == "this.subject");
        rights.extend(stock.words.iter().find(is_named));
        for (right, op) in rights.iter().flat_map(|right| [(right, "=="), (right, "!=")]) {
            let text = format!("{} {op} {}", left.text, right.text);
            entries.push(Entry::new(text, Type::Condition, Origin::Near));
        }
    }
    entries
}

fn conditions(stock: &Stock) -> Vec<Entry> {
    let mut entries = identities(stock);
    let (mut numbers, mut others) = (Vec::new(), Vec::new());
    for entry in stock.values(Shape::Same) {
        let is_word = stock.words.iter().any(|word| word.text == entry.text);
        let text = match (entry.gives, entry.origin) {
            (_, Origin::Working | Origin::Thing(_)) | (Type::List(_), _) => continue,
            (Type::Condition, _) => entry.text.clone(),
            (Type::Number, _) => format!("{} > 0", entry.text),
            (_, Origin::Search) => continue,
            (_, Origin::Near | Origin::Story { .. }) if is_word => continue,
            (gives, _) => match stock.likely(Shape::Is(gives), std::slice::from_ref(&entry.text)) {
                Some(other) => compose(&["", &entry.text, " == ", &other]),
                None => continue,
            },
        };
        let is_trait = matches!(entry.origin, Origin::Trait(_) | Origin::View);
        let list = if is_trait { &mut numbers } else { &mut others };
        list.push(Entry { text, gives: Type::Condition, ..entry });
    }
    entries.extend(numbers.into_iter().chain(others));
    entries.extend(["true", "false"].map(|it| Entry::new(it, Type::Condition, Origin::Working)));
    entries
}

fn effects(stock: &Stock) -> Vec<Entry> {
    let mut entries = adjustments(stock);
    entries.extend(
        builtins().filter(|it| it.returns == EFFECT).filter_map(|it| stock.applied(it, EFFECT)),
    );
    entries.extend(stock.functions().filter(|it| it.gives == Type::Effect));
    for (kind, item, list) in stock.searchable() {
        let mut scope = stock.scope.clone();
        scope.items.push((item.clone(), kind.into()));
        let inner = adjustments(&Stock::new(stock.program, &scope, Vec::new()));
        let is_bearer = matches!(kind, WordKind::Actor | WordKind::Prop | WordKind::Stage);
        if let Some(first) = inner.first().filter(|_| is_bearer) {
            let text = format!("each({item} in {list} do {})", first.text);
            entries
                .push(Entry::new(text, Type::Effect, Origin::Search).help(SearchKind::Each.help()));
        }
    }
    entries
}

/// `raise`, `lower` and `set`, of all that each can change. What is being changed now comes first.
fn adjustments(stock: &Stock) -> Vec<Entry> {
    let fresh = Stock::new(stock.program, stock.scope, Vec::new());
    let mut changeable: Vec<_> =
        fresh.values(Shape::Same).into_iter().filter(Entry::is_settable).collect();
    let kept = match &stock.at_hand[..] {
        [what, value, _] if what.gives == value.gives => Some((what, value)),
        _ => None,
    };
    changeable.splice(..0, kept.map(|(what, _)| what.clone()));
    let mut changers: Vec<_> = builtins().filter(|it| it.changes_first()).collect();
    changers.sort_by_key(|changer| changer.parameters[0].1 != NUMBER);
    let mut entries = Vec::new();
    for what in changeable {
        let value = kept.map(|(_, value)| value).filter(|value| value.gives == what.gives);
        let value = value.map(|it| it.text.clone());
        let Some(value) =
            value.or_else(|| fresh.likely(Shape::Is(what.gives), std::slice::from_ref(&what.text)))
        else {
            continue;
        };
        for changer in changers.iter().filter(|it| it.parameters[0].1.admits(what.gives)) {
            let text = format!("{}({}, {value})", changer.name, what.text);
            entries.push(Entry::new(text, Type::Effect, what.origin).help(changer.help));
        }
    }
    entries
}
