//! The entries of a menu: whatever fits its place, worded as the form would word it.

use std::sync::Arc;

use greenroom_engine::Program;
use greenroom_engine::clock::{Minute, TimeOfDay};
use greenroom_engine::script::{Reference, Referent, Scope, Shape};
use greenroom_engine::syntax::{Span, parse};
use greenroom_engine::world::Type;
use rustc_hash::FxHashSet;

use super::blocks::{CONDITION, EFFECT};
use super::builder::SearchItems;
use super::factors::{NUMBER, is_operation};
use super::sentences::{conditions, effects, identities, likely_condition};
use super::snippets::{Origin, Snippet, Snippets};
use super::splice::{Splice, bare, compose};
use super::{Form, Menu, MenuItem, moments};
use crate::english;

/// The entries of a menu, the likeliest first. Each is worded only when it is asked for, so that a
/// long menu can be filled a part at a time.
#[derive(Clone, Debug)]
pub struct MenuItems {
    program: Arc<Program>,
    scope: Scope,
    drafts: std::vec::IntoIter<PendingItem>,
    labels: FxHashSet<String>,
}

#[derive(Clone, Debug)]
pub(super) enum PendingItem {
    Worded(MenuItem),
    Unworded(Snippet, Splice),
}

impl Form {
    pub fn offers(&self, menu: &Menu) -> MenuItems {
        let items = menu.slot.as_ref().map(|slot| slot.items.clone()).unwrap_or_default();
        let scope = Scope { items, ..self.scope.clone() };
        let mut drafts: Vec<_> = menu.fixed.iter().cloned().map(PendingItem::Worded).collect();
        drafts.extend(menu.slot.iter().flat_map(|slot| slot.drafts(self, &scope)));
        let (program, drafts) = (self.program.clone(), drafts.into_iter());
        MenuItems { program, scope, drafts, labels: FxHashSet::default() }
    }
}

impl Iterator for MenuItems {
    type Item = MenuItem;

    fn next(&mut self) -> Option<MenuItem> {
        let Self { program, scope, drafts, labels } = self;
        let mut offers = drafts.filter_map(|draft| match draft {
            PendingItem::Worded(offer) => Some(offer),
            PendingItem::Unworded(entry, edit) => describe(program, scope, entry, edit),
        });
        offers.find(|offer| labels.insert(offer.label.clone()))
    }
}

/// A place in a script that a menu fills.
#[derive(Clone, Debug)]
pub(super) struct Slot {
    pub wanted: Shape,
    /// The choice goes at the end of this edit, and `closing` after it.
    pub edit: Splice,
    pub closing: &'static str,
    pub kind: SlotKind,
    pub items: SearchItems,
    /// The parts of the expression being replaced, and then the whole of it.
    pub reusable: Vec<(Span, Type)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum SlotKind {
    Value,
    /// The type of a member or a list depends on it, so it must have a definite type.
    Named,
    /// Something that an effect can change.
    Changeable,
    /// Someone's Tie.
    Tie,
    /// The text of a time of day.
    Time,
    /// The minute that an account is about.
    Moment,
    /// One more factor for the sum in the edit's span.
    Factor,
}

impl Slot {
    pub fn closed_by(self, closing: &'static str) -> Self {
        Self { closing, ..self }
    }

    fn drafts(&self, form: &Form, scope: &Scope) -> Vec<PendingItem> {
        let held = |&(span, gives): &(Span, Type)| {
            Snippet::new(bare(&form.source, span), gives, Origin::Operation)
        };
        let snippets =
            Snippets::new(&form.program, scope, self.reusable.iter().map(held).collect());
        self.drafts_from(form, &snippets)
    }

    pub fn drafts_from(&self, form: &Form, snippets: &Snippets) -> Vec<PendingItem> {
        let offer = |entry: Snippet| {
            let edit = self.edit.clone().followed_by(&entry.text, self.closing);
            PendingItem::Unworded(entry, edit)
        };
        let present = bare(&form.source, self.edit.span);
        match (self.kind, self.wanted) {
            (SlotKind::Factor, _) => self.factors(snippets, present),
            (SlotKind::Time, _) => {
                let clock = form.program.clock();
                let first = clock.next(TimeOfDay::default(), 0) % 60;
                let hours = (0..24).map(|hour| clock.time_at(first + 60 * hour).to_string());
                hours
                    .map(|time| self.plain(&time, "Or type any other.", &format!("\"{time}\"")))
                    .collect()
            }
            (SlotKind::Moment, _) => {
                let known = moments::of_timetable(&form.program).into_iter();
                let known = known.map(|it| PendingItem::Worded(self.moment(&form.program, it)));
                let is_time = |it: &Snippet| {
                    matches!(it.origin, Origin::Local | Origin::Variable)
                        || it.text == "now"
                        || it.text.ends_with(".minute")
                };
                let mut others = snippets.values(NUMBER);
                others.retain(is_time);
                others.extend(snippets.functions().filter(|it| it.gives == Type::Number));
                known
                    .chain(others.into_iter().map(offer))
                    .chain(self.wrappers(snippets, present))
                    .collect()
            }
            (SlotKind::Named, wanted) => {
                let owners =
                    snippets.values(wanted).into_iter().filter(|it| it.origin != Origin::Operation);
                owners.map(offer).collect()
            }
            (SlotKind::Changeable, wanted) => snippets
                .values(wanted)
                .into_iter()
                .filter(Snippet::is_settable)
                .map(offer)
                .collect(),
            (SlotKind::Tie, wanted) => {
                let ties =
                    snippets.values(wanted).into_iter().filter(|it| it.origin == Origin::Tie);
                ties.map(offer).collect()
            }
            (_, CONDITION) => {
                let mut offers: Vec<_> = conditions(snippets).into_iter().map(offer).collect();
                offers.extend(self.groups(snippets, present));
                offers
            }
            (_, EFFECT) => {
                let mut offers: Vec<_> = self.only_if(snippets, present).into_iter().collect();
                offers.extend(effects(snippets).into_iter().map(offer));
                offers
            }
            (_, wanted) => {
                let mut offers: Vec<_> = snippets.values(wanted).into_iter().map(offer).collect();
                // An expression can be replaced by one of its own parts.
                let parts = snippets
                    .reusable
                    .iter()
                    .filter(|it| wanted.admits(it.gives) && it.text != present);
                let mut leading: Vec<_> = parts.cloned().map(offer).collect();
                leading.extend(self.literal(snippets));
                offers.splice(..0, leading);
                offers.extend(self.wrappers(snippets, present));
                offers
            }
        }
    }

    pub fn moment(&self, program: &Program, minute: Minute) -> MenuItem {
        let script = moments::script(program.clock(), minute);
        let edit = self.edit.clone().followed_by(&script, self.closing);
        let item = MenuItem::new(moments::label(program, minute), edit);
        MenuItem { help: "Or type any other time.".into(), ..item }
    }

    fn plain(&self, label: &str, help: &str, text: &str) -> PendingItem {
        let edit = self.edit.clone().followed_by(text, self.closing);
        worded(label, help, edit)
    }

    fn literal(&self, snippets: &Snippets) -> Option<PendingItem> {
        Some(match self.wanted {
            NUMBER => self.plain("a number", "One that you type or drag.", "0"),
            Shape::Is(Type::Text) => self.plain("a text", "One that you type.", "\"\""),
            Shape::Is(Type::List(kind)) => {
                let first = snippets.likely(Shape::Is(kind.into()), &[])?;
                self.plain("a list that I name", "Name them one by one.", &format!("[{first}]"))
            }
            _ => return None,
        })
    }

    /// Items that wrap or clear the current value.
    fn wrappers(&self, snippets: &Snippets, present: &str) -> Vec<PendingItem> {
        let mut offers = Vec::new();
        let Shape::Is(gives) = self.wanted else { return offers };
        if gives.word_kind().is_some() {
            offers.push(self.plain(english::nothing(self.wanted), "", "none"));
        }
        if self.reusable.is_empty() {
            return offers;
        }
        for (op, words) in english::ARITHMETIC.into_iter().filter(|_| gives == Type::Number) {
            let text = compose(&["", present, &format!(" {} 1", op.symbol())]);
            offers.push(self.plain(&format!("this {words} another number"), "", &text));
        }
        let text =
            compose(&["if ", &likely_condition(snippets), " then ", present, " else ", present]);
        offers.push(self.plain(
            "it depends on a condition…",
            "One if it is true, another if not.",
            &text,
        ));
        offers
    }

    fn groups(&self, snippets: &Snippets, present: &str) -> [PendingItem; 2] {
        let mut likely = identities(snippets).into_iter().map(|entry| entry.text).step_by(2);
        let mut next = || likely.next().unwrap_or_else(|| "true".into());
        let first = if self.reusable.is_empty() { next() } else { present.into() };
        let second = next();
        [("any of several conditions…", " or "), ("all of several conditions…", " and ")].map(
            |(label, op)| {
                self.plain(label, "A group of rows.", &compose(&["", &first, op, &second]))
            },
        )
    }

    fn only_if(&self, snippets: &Snippets, present: &str) -> Option<PendingItem> {
        let text = compose(&["if ", &likely_condition(snippets), " then ", present]);
        let help = "Keeps this effect, under a condition.";
        (!self.reusable.is_empty()).then(|| self.plain("only if…", help, &text))
    }

    /// The edit that puts a script here.
    pub fn filled_with(&self, form: &Form, script: &str) -> Splice {
        match self.kind {
            SlotKind::Factor => {
                self.with_factor(&form.scope, bare(&form.source, self.edit.span), script)
            }
            _ => self.edit.clone().followed_by(script, self.closing),
        }
    }

    /// What an Actor weighs starts at half weight. A time, or a number that is worked out, stands whole.
    fn with_factor(&self, scope: &Scope, sum: &str, factor: &str) -> Splice {
        let is_whole = !scope.me
            || factor.starts_with("time(")
            || parse(factor).0.expr.is_some_and(|it| is_operation(&it));
        let weight = if is_whole { "" } else { "0.5 * " };
        match sum {
            "" | "0" => Splice::expression(self.edit.span, &[weight, factor]),
            _ => Splice::expression(self.edit.span, &["", sum, &format!(" + {weight}"), factor]),
        }
    }

    fn factors(&self, snippets: &Snippets, sum: &str) -> Vec<PendingItem> {
        let span = self.edit.span;
        let base = if sum.is_empty() { "0" } else { sum };
        let test = likely_condition(snippets);
        let bonus = Splice::expression(span, &["", base, " + (if ", &test, " then 0.3 else 0)"]);
        let cases = Splice::expression(span, &["if ", &test, " then ", base, " else 0"]);
        let mut offers = vec![worded(
            "more or less if…",
            "An amount that counts only when a condition is true.",
            bonus,
        )];
        for entry in snippets.values(NUMBER) {
            let edit = self.with_factor(snippets.scope, sum, &entry.text);
            offers.push(PendingItem::Unworded(entry, edit));
        }
        offers.push(worded(
            "it depends on a condition…",
            "One number if it is true, and another if not.",
            cases,
        ));
        offers
    }
}

fn worded(label: &str, help: &str, edit: Splice) -> PendingItem {
    PendingItem::Worded(MenuItem { help: help.into(), ..MenuItem::new(label, edit) })
}

/// An entry in the words that the form would give it, unless it would be a mistake here.
pub(super) fn describe(
    program: &Arc<Program>,
    scope: &Scope,
    entry: Snippet,
    edit: Splice,
) -> Option<MenuItem> {
    let mut keywords = "";
    let (label, detail) = match entry.origin {
        Origin::Thing(item) => (program.world().name_of(item)?.into(), item.kind.label()),
        origin => {
            let scope = Scope { gives: Some(entry.gives), ..scope.clone() };
            let reading = Form::read_in(program, scope, &entry.text, None);
            if !reading.analysis.diagnostics.is_empty() {
                return None;
            }
            let is_about_telling = |it: &Reference| match it.to {
                Referent::Builtin(it) => {
                    it.is_about_belief() || matches!(it.name, "tell" | "knows_of" | "told_by")
                }
                _ => false,
            };
            if reading.analysis.references.iter().any(is_about_telling) {
                keywords = "lies lying tells secrets believes belief gossip rumours alibis claims";
            }
            let detail = match origin {
                Origin::Trait(label) => label,
                Origin::Tie => "Tie",
                Origin::View => "view",
                Origin::Variable => "variable",
                Origin::Search => "search",
                _ => "",
            };
            (reading.words(&reading.lines[0]), detail)
        }
    };
    let help = match entry.help.as_str() {
        "" => format!("As text: {}", entry.text),
        help => help.replace('`', ""),
    };
    Some(MenuItem { label, detail, help, keywords, edit })
}
