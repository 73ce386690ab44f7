//! An expression as the words and menus of one line.

use greenroom_engine::script::{Context, Referent, Shape, quote_name};
use greenroom_engine::syntax::{BinaryOp, Expr, ExprKind, Name, Search, SearchKind, Span, UnaryOp};
use greenroom_engine::world::{ItemKind, Type, WordKind};

use super::blocks::{CONDITION, EFFECT, chain, cut_from};
use super::builder::FormBuilder;
use super::calls::Call;
use super::factors::NUMBER;
use super::form::NumberSource;
use super::menu_items::{Slot, SlotKind};
use super::splice::Splice;
use super::{FormPiece, Menu, MenuItem, Number};
use crate::english::{self, Person};

/// How a phrase is inflected for its place in a sentence.
#[derive(Clone, Copy, Default)]
pub(super) struct Inflection {
    /// It starts a sentence, where `me` is "I".
    pub is_subject: bool,
    pub is_negated: bool,
}

impl Inflection {
    pub const SUBJECT: Self = Self { is_subject: true, is_negated: false };
}

impl<'r> FormBuilder<'r> {
    pub(super) fn phrase(&mut self, expr: &'r Expr, wanted: Shape) {
        self.inflected(expr, wanted, Inflection::default());
    }

    /// Adds a phrase to the present line, and gives the position of the menu that replaces it.
    pub(super) fn inflected(
        &mut self,
        expr: &'r Expr,
        wanted: Shape,
        inflection: Inflection,
    ) -> Option<usize> {
        let mut head = self.head(expr, wanted);
        if let Some(label) = self.label(expr, wanted, inflection) {
            return self.menu(Menu { label, ..head });
        }
        if self.is_clause(expr) {
            return self.clause(expr, head);
        }
        if self.intended(expr).is_some() {
            return self.intention(expr, head);
        }
        if let Some(call) = self.call(expr) {
            return self.add_call(call, head, inflection);
        }
        match &expr.kind {
            ExprKind::Number(value) => {
                let written = NumberSource::Literal(expr.span);
                self.push(FormPiece::Number(Number { value: *value, written }));
                self.menu(head)
            }
            ExprKind::Text(text) => {
                self.push(FormPiece::Quotation(expr.span, text.clone()));
                self.menu(head)
            }
            ExprKind::Member(owner, name) => self.member(owner, name, head),
            ExprKind::Index(owner, key) => {
                self.owner(owner, Shape::Bearer);
                let at = self.menu(Menu { label: "value of".into(), ..head });
                self.phrase(key, Shape::Is(Type::Trait));
                at
            }
            ExprKind::List(_) if wanted == EFFECT => {
                self.defer("", expr, wanted, None);
                self.menu(Menu { label: below(wanted, false), ..head })
            }
            ExprKind::List(items) => self.list(expr, items, wanted, head),
            ExprKind::Search(search) => self.search(search, head, inflection),
            ExprKind::Unary(UnaryOp::Negate, inner) => {
                let at = self.menu(Menu { label: "the opposite of".into(), names: None, ..head });
                self.bracketed(inner, NUMBER);
                at
            }
            ExprKind::Binary(op, left, right) if self.is_inline_arithmetic(expr) => {
                self.arithmetic(*op, [left, right], self.shape_of(expr, wanted), head)
            }
            ExprKind::Binary(..) | ExprKind::Unary(..) | ExprKind::If(..) => {
                let shape = match &expr.kind {
                    ExprKind::If(..) => self.shape_of(expr, wanted),
                    ExprKind::Binary(BinaryOp::Add | BinaryOp::Subtract, ..) => NUMBER,
                    _ => CONDITION,
                };
                head.label = below(shape, inflection.is_negated);
                self.defer("", expr, shape, None);
                self.menu(head)
            }
            _ => {
                self.words(if inflection.is_negated { "not" } else { "" });
                self.push(FormPiece::Script(expr.span));
                None
            }
        }
    }

    /// The menu that replaces an expression, as yet without its words.
    fn head(&self, expr: &Expr, wanted: Shape) -> Menu {
        let topic = match &expr.kind {
            ExprKind::Name(name) | ExprKind::Member(_, name) | ExprKind::Call(name, _) => name.span,
            _ => expr.span,
        };
        // `me` is the same for the whole turn, so its value is not shown.
        let is_constant = match (&expr.kind, self.referent(topic)) {
            (ExprKind::Name(_), Some(Referent::Item(item))) => item.kind != ItemKind::Variable,
            (_, Some(Referent::Context(word))) => word == Context::Me,
            (ExprKind::Name(_) | ExprKind::Search(_), _) => false,
            (ExprKind::List(_), _) => true,
            _ => expr.children().is_empty(),
        };
        let names = self.type_of(expr).filter(|it| !matches!(it, Type::Condition | Type::Effect));
        Menu {
            names,
            part: names.filter(|_| !is_constant).map(|_| expr.span),
            is_wrong: self.is_wrong(topic) || self.is_wrong(expr.span),
            topic: Some(topic),
            slot: Some(self.replacing(expr, wanted)),
            ..Menu::default()
        }
    }

    pub(super) fn menu(&mut self, menu: Menu) -> Option<usize> {
        self.push(FormPiece::Menu(menu));
        Some(self.current().pieces.len() - 1)
    }

    /// The words for an expression that is one menu and no more.
    fn label(&self, expr: &Expr, wanted: Shape, inflection: Inflection) -> Option<String> {
        let label = match &expr.kind {
            ExprKind::Name(name) if self.is_label(expr) => {
                let not = if inflection.is_negated { " not" } else { "" };
                return Some(format!("they have{not} reached “{}”", name.text));
            }
            ExprKind::Bool(truth) => return Some((*truth != inflection.is_negated).to_string()),
            ExprKind::None => english::nothing(wanted).into(),
            ExprKind::Name(name) => match self.referent(name.span) {
                // In a conversation, the Subject and the sockets need no `this.`.
                Some(Referent::Builtin(it)) if it.name == "subject" => {
                    english::socket(Context::This, it.name)?
                }
                Some(Referent::Socket(_)) => english::socket(Context::This, &name.text)?,
                Some(Referent::Builtin(_)) => return None,
                Some(Referent::Context(Context::Me)) if inflection.is_subject => "I".into(),
                Some(Referent::Context(word)) => english::context(word).into(),
                Some(Referent::Local) => self.item_label(name),
                _ => name.text.clone(),
            },
            ExprKind::Member(owner, name) => {
                match self.referent(name.span)? {
                    Referent::Socket(_) => {}
                    Referent::Builtin(member) if member.name == "subject" => {}
                    _ => return None,
                }
                english::socket(self.context(owner)?, &name.text)?
            }
            _ => return None,
        };
        let is_condition = wanted == CONDITION && self.type_of(expr) == Some(Type::Condition);
        Some(match inflection.is_negated {
            true => format!("{label} is false"),
            false if is_condition => format!("{label} is true"),
            false => label,
        })
    }

    /// Whether an expression is one of a conversation's labels.
    fn is_label(&self, expr: &Expr) -> bool {
        let ExprKind::Name(name) = &expr.kind else { return false };
        self.in_conversation
            && self.type_of(expr) == Some(Type::Condition)
            && matches!(self.referent(name.span), Some(Referent::Local))
    }

    /// "that Actor" for a search's item, numbered if an outer search has one too.
    fn item_label(&self, name: &Name) -> String {
        let Some(at) = self.items.iter().rposition(|(item, _)| *item == name.text) else {
            return name.text.clone();
        };
        let holds = self.items[at].1;
        let kind = holds.word_kind().map_or("one", WordKind::label);
        match self.items[..at].iter().filter(|(_, other)| *other == holds).count() {
            0 => format!("that {kind}"),
            1 => format!("that other {kind}"),
            outer => format!("that {kind} {}", outer + 1),
        }
    }

    fn context(&self, expr: &Expr) -> Option<Context> {
        let ExprKind::Name(name) = &expr.kind else { return None };
        if let Referent::Context(word) = self.referent(name.span)? { Some(word) } else { None }
    }

    pub(super) fn person(&self, expr: &Expr) -> Person {
        if self.context(expr) == Some(Context::Me) { Person::First } else { Person::Third }
    }

    /// The words of the menu of a condition that is one phrase.
    pub(super) fn assertion_head(&self, expr: &'r Expr, is_negated: bool) -> String {
        let label = self.label(expr, CONDITION, Inflection { is_negated, ..Inflection::default() });
        match (label, self.call(expr), &expr.kind) {
            (Some(label), ..) => label,
            (_, Some(call), _) => self.call_head(&call, is_negated),
            (.., ExprKind::Search(it)) => english::search(it.kind, self.sought(it), is_negated).0,
            _ => below(CONDITION, is_negated),
        }
    }

    pub(super) fn menu_at(&mut self, at: Option<usize>) -> Option<&mut Menu> {
        if let FormPiece::Menu(menu) = &mut self.current().pieces[at?] { Some(menu) } else { None }
    }

    /// A Trait, a socket, or a name after a dot that means nothing.
    fn member(&mut self, owner: &'r Expr, name: &Name, head: Menu) -> Option<usize> {
        let named = Menu { label: name.text.clone(), ..head };
        let Some(opinion) = self.opinion(owner) else {
            return self.owned(owner, self.shape_of(owner, Shape::Word), named);
        };
        // The view's menu replaces the whole expression, and the Trait's menu only the Trait.
        let bearer = opinion.arguments.last().and_then(|it| self.type_of(it.expr)?.bearer());
        let traits = self.program.traits().map(|(_, it)| it);
        let fixed = traits.filter(|it| Some(it.of) == bearer && it.kind.is_number()).map(|it| {
            let offer = MenuItem::new(&it.name, Splice::text(name.span, &[&quote_name(&it.name)]));
            MenuItem { help: it.description.clone(), ..offer }
        });
        let whole =
            Menu { topic: Some(opinion.name.span), slot: named.slot.clone(), ..Menu::default() };
        let named = Menu { fixed: fixed.collect(), slot: None, ..named };
        let at = self.add_call(opinion, whole, Inflection::default());
        self.menu(named);
        at
    }

    /// The call in `view(me, Tom)`, which is no value until a Trait follows it.
    fn opinion(&self, expr: &'r Expr) -> Option<Call<'r>> {
        self.call(expr).filter(|call| call.returns == Shape::Opinion)
    }

    /// "Tom's Stage", or where the owner takes many words, "the Stage of …".
    pub(super) fn owned(&mut self, owner: &'r Expr, shape: Shape, head: Menu) -> Option<usize> {
        if is_path(owner) {
            self.owner(owner, shape);
            return self.menu(head);
        }
        self.words("the");
        let at = self.menu(head);
        self.words("of");
        let owner = self.inflected(owner, shape, Inflection::default());
        self.restrict(owner, SlotKind::Named);
        at
    }

    pub(super) fn owner(&mut self, expr: &'r Expr, wanted: Shape) {
        if let Some(opinion) = self.opinion(expr) {
            self.add_call(opinion, Menu::default(), Inflection::default());
            return;
        }
        let (shape, is_me) = (self.shape_of(expr, wanted), self.person(expr) == Person::First);
        self.words(if is_path(expr) { "" } else { "(" });
        let at = self.inflected(expr, shape, Inflection::default());
        self.restrict(at, SlotKind::Named);
        match self.menu_at(at).filter(|_| is_path(expr)) {
            Some(menu) if is_me => menu.label = "my".into(),
            Some(menu) => menu.label.push_str("'s"),
            None => self.words(")'s"),
        }
    }

    /// Narrows what a menu of the present line offers.
    pub(super) fn restrict(&mut self, at: Option<usize>, kind: SlotKind) {
        if let Some(slot) = self.menu_at(at).and_then(|menu| menu.slot.as_mut()) {
            slot.kind = kind;
        }
    }

    /// A phrase, in brackets if its end would otherwise be unclear.
    pub(super) fn bracketed(&mut self, expr: &'r Expr, wanted: Shape) -> Option<usize> {
        let needs_brackets = match &expr.kind {
            ExprKind::Call(_, arguments) => arguments.len() > 1 && self.is_short(expr),
            _ => self.is_inline_arithmetic(expr),
        };
        self.words(if needs_brackets { "(" } else { "" });
        let at = self.inflected(expr, wanted, Inflection::default());
        self.words(if needs_brackets { ")" } else { "" });
        at
    }

    /// Whether it reads well inside another phrase: at most one call or operator, over plain things.
    pub(super) fn is_short(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Unary(UnaryOp::Negate, inner) => self.is_short(inner),
            ExprKind::Binary(op, ..) if !is_arithmetic(*op) => false,
            ExprKind::If(..) | ExprKind::Search(_) | ExprKind::Unary(..) => false,
            _ => expr.children().into_iter().all(|child| self.is_plain(child)),
        }
    }

    /// Whether it only names something, or something of something.
    fn is_plain(&self, expr: &Expr) -> bool {
        let only_names = match &expr.kind {
            ExprKind::Call(..) => self.type_of(expr) != Some(Type::Number),
            ExprKind::Unary(op, _) => *op == UnaryOp::Negate,
            ExprKind::Binary(..) | ExprKind::If(..) | ExprKind::Search(_) => false,
            _ => true,
        };
        only_names && expr.children().into_iter().all(|child| self.is_plain(child))
    }

    /// A long sum of numbers is better read as factors.
    fn is_inline_arithmetic(&self, expr: &Expr) -> bool {
        let ExprKind::Binary(op, ..) = expr.kind else { return false };
        let terms = chain(expr, &[BinaryOp::Add, BinaryOp::Subtract]);
        let is_long_sum = terms.len() > 1
            && (terms.len() > 2 || !terms.iter().all(|(_, term)| self.is_short(term)));
        let joins = matches!(self.type_of(expr), Some(Type::Text | Type::List(_)));
        is_arithmetic(op) && (joins || !is_long_sum)
    }

    fn arithmetic(
        &mut self,
        op: BinaryOp,
        [left, right]: [&'r Expr; 2],
        shape: Shape,
        mut head: Menu,
    ) -> Option<usize> {
        let shape = match shape {
            Shape::Is(Type::Text | Type::List(_)) => {
                head.label = "followed by".into();
                shape
            }
            _ => {
                let span = head.slot.as_ref()?.edit.span;
                for (new_op, words) in english::ARITHMETIC {
                    let symbol = format!(" {} ", new_op.symbol());
                    let parts = ["", self.text(left), &symbol, self.text(right)];
                    head.fixed.push(MenuItem::new(words, Splice::expression(span, &parts)));
                    if new_op == op {
                        head.label = words.into();
                    }
                }
                NUMBER
            }
        };
        self.bracketed(left, shape);
        let at = self.menu(Menu { names: None, part: None, topic: None, ..head });
        self.bracketed(right, shape);
        at
    }

    fn list(&mut self, expr: &Expr, items: &'r [Expr], wanted: Shape, head: Menu) -> Option<usize> {
        let each = match self.shape_of(expr, wanted) {
            Shape::Is(Type::List(kind)) => Shape::Is(kind.into()),
            _ => Shape::Word,
        };
        let at = self.menu(Menu { label: "these:".into(), names: None, ..head });
        let spans: Vec<Span> = items.iter().map(|item| item.span).collect();
        for (index, item) in items.iter().enumerate() {
            self.words(if index > 0 { "," } else { "" });
            let menu = self.inflected(item, each, Inflection::default());
            self.restrict(menu, SlotKind::Named);
            if let Some((menu, cut)) = self.menu_at(menu).zip(cut_from(&spans, index)) {
                menu.fixed.push(MenuItem::new("Take it off the list", cut));
            }
        }
        let slot = Some(Slot { kind: SlotKind::Named, ..self.appending(expr, items, each) });
        self.menu(Menu { label: "and…".into(), slot, is_placeholder: true, ..Menu::default() });
        at
    }

    /// A slot whose choice becomes the last item of a list.
    pub(super) fn appending(&self, list: &Expr, items: &[Expr], each: Shape) -> Slot {
        match items.last() {
            Some(last) => {
                let end = Span { start: last.span.end, ..last.span };
                self.slot(each, Splice::text(end, &[", "]))
            }
            None => self.slot(each, Splice::expression(list.span, &["["])).closed_by("]"),
        }
    }

    fn sought(&self, search: &Search) -> WordKind {
        if let Some(Type::List(kind)) = self.type_of(&search.list) { kind } else { WordKind::Actor }
    }

    fn search(&mut self, search: &'r Search, head: Menu, inflection: Inflection) -> Option<usize> {
        let kind = self.sought(search);
        let (label, before_value) = english::search(search.kind, kind, inflection.is_negated);
        let value = search.value.as_ref();
        let is_drawn = search.kind == SearchKind::Best
            && value.is_some_and(
                |it| matches!(self.referent(it.span), Some(Referent::Builtin(it)) if it.name == "random"),
            );
        let label = if is_drawn { format!("a random {}", kind.label()) } else { label };
        let at = self.menu(Menu { label, ..head });
        self.words(if kind == WordKind::Event { "in" } else { "among" });
        self.phrase(&search.list, self.shape_of(&search.list, Shape::ListOfSame));
        self.items.push((search.item.text.clone(), kind.into()));
        let after_list = Span { start: search.list.span.end, ..search.list.span };
        match &search.filter {
            Some(filter) => self.defer(
                "where",
                filter,
                CONDITION,
                Some(Splice::cut(after_list.to(filter.span))),
            ),
            None => {
                let slot = Some(self.slot(CONDITION, Splice::text(after_list, &[" where "])));
                self.menu(Menu {
                    label: "where…".into(),
                    slot,
                    is_placeholder: true,
                    ..Menu::default()
                });
            }
        }
        if let Some(value) = value.filter(|_| !is_drawn) {
            let wanted = if search.kind == SearchKind::Each { EFFECT } else { NUMBER };
            self.defer(before_value, value, wanted, None);
        }
        self.items.pop();
        at
    }
}

fn is_arithmetic(op: BinaryOp) -> bool {
    english::ARITHMETIC.iter().any(|it| it.0 == op)
}

/// Whether it is a name, or a chain of members of one.
fn is_path(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Member(owner, _) => is_path(owner),
        kind => matches!(kind, ExprKind::Name(_)),
    }
}

/// The placeholder for a value that is spelt out on the lines below.
fn below(shape: Shape, is_negated: bool) -> String {
    match shape {
        CONDITION if is_negated => "this is false:".into(),
        CONDITION => "this is true:".into(),
        EFFECT => "the following".into(),
        NUMBER => "the number below".into(),
        _ => "the one below".into(),
    }
}
