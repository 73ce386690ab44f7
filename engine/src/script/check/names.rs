//! Resolving a name that stands alone.

use super::{Checker, Referent, Typed};
use crate::ids::VariableId;
use crate::names::{closest, normal_form};
use crate::script::builtins::operators;
use crate::script::node::{CellNode, Op};
use crate::script::{Builtin, Context, Node, Shape, This, Usage, builtins, quote_name};
use crate::syntax::{Diagnostic, Expr, ExprKind, Name};
use crate::value::word_for;
use crate::world::{Item, ItemKind, Type};

impl Checker<'_> {
    /// Locals come first, then the built-in words, then the author's things. In backticks a name
    /// is never a built-in, and means one of the author's things if it can.
    pub(super) fn name(&mut self, name: &Name, hint: Option<Shape>) -> Typed {
        self.check_shadowing(name, hint);
        let things: Vec<_> = self.things_named(&name.text).collect();
        let is_local = |(local, _): &(&str, _)| {
            normal_form(local) == normal_form(&name.text) && !local.is_empty()
        };
        let local = self.locals.iter().rposition(is_local);
        if let Some(slot) = local.filter(|_| !name.quoted || things.is_empty()) {
            self.refer(name.span, Referent::Local);
            return (Op::Local(slot), self.locals[slot].1);
        }
        if let Some(owner) = self.scope.owner.filter(|_| name.text == "subject" && !name.quoted) {
            self.refer(name.span, Referent::Local);
            return (Op::Local(Context::Candidate as usize), Some(owner));
        }
        if let Some(label) = self.label(name, hint, !things.is_empty()) {
            return label;
        }
        if (!name.quoted || things.is_empty()) && self.is_bare_socket(&name.text) {
            return self.bare_socket(name, hint);
        }
        if !name.quoted {
            if let Some(word) = Context::ALL.into_iter().find(|word| word.word() == name.text) {
                return self.context(word, name);
            }
            if let Some(word) = self.builtin_word(&name.text) {
                return self.builtin(word, name, &[], hint);
            }
        }
        let mut fitting =
            things.iter().filter(|(_, found)| hint.is_none_or(|it| it.admits(*found)));
        match (fitting.next(), fitting.next()) {
            (Some((_, one)), Some((_, other))) if one != other => {
                let message = format!("{name} could mean {one} or {other}");
                self.mistake(name.span, message, "Rename one of them.")
            }
            (first, _) => match first.or(things.first()) {
                Some(&(item, found)) => self.thing(item, found, name),
                None => self.unknown_name(name, hint),
            },
        }
    }

    /// The built-in word of a name, unless it yields to one of the author's things.
    pub(super) fn builtin_word(&self, name: &str) -> Option<&'static Builtin> {
        Builtin::named(name)
            .find(|it| it.usage == Usage::Word)
            .filter(|it| !it.yields || self.things_named(name).next().is_none())
    }

    /// A label of the conversation. Where a condition is wanted, it comes before any other meaning.
    fn label(&mut self, name: &Name, hint: Option<Shape>, is_thing: bool) -> Option<Typed> {
        let step = *self.scope.labels.as_ref()?.get(&*normal_form(&name.text))?;
        let This::Of(verb) = self.scope.this else { return None };
        let is_wanted = hint == Some(Shape::Is(Type::Condition)) && !name.quoted;
        if !is_wanted && (is_thing || !self.meanings(name).is_empty()) {
            return None;
        }
        self.refer(name.span, Referent::Local);
        let this = Op::Local(Context::This as usize);
        let operands = [this, Op::Constant(verb.into()), Op::Constant((step as f32).into())];
        let op = self.operator(&operators::REACHED, operands.map(Node::implied));
        Some((op, Some(Type::Condition)))
    }

    pub(super) fn is_bare_socket(&self, name: &str) -> bool {
        self.bare_sockets().any(|socket| normal_form(socket) == normal_form(name))
    }

    /// What a template can name without `this.`.
    fn bare_sockets(&self) -> impl Iterator<Item = &str> {
        let verb = match self.scope.this {
            This::Of(verb) if self.scope.in_template || self.scope.labels.is_some() => {
                Some(&self.world.verbs[verb])
            }
            _ => None,
        };
        verb.into_iter().flat_map(|verb| {
            let sockets = verb.sockets.iter().map(|socket| socket.name());
            sockets.chain(["subject"]).chain(verb.object().map(|_| "object"))
        })
    }

    /// Whether an expression is a name that needs a hint.
    pub(super) fn is_ambiguous(&self, expr: &Expr) -> bool {
        matches!(&expr.kind, ExprKind::Name(name) if self.meanings(name).len() > 1)
    }

    pub(super) fn things_named(&self, name: &str) -> impl Iterator<Item = (Item, Type)> {
        self.vocabulary.items(name).iter().filter_map(|&item| Some((item, self.type_of(item)?)))
    }

    fn type_of(&self, item: Item) -> Option<Type> {
        match item.kind {
            ItemKind::Variable => Some(self.world.variables[item.index].holds),
            _ => word_for(item).word_kind().map(Type::from),
        }
    }

    fn thing(&mut self, item: Item, found: Type, name: &Name) -> Typed {
        self.refer(name.span, Referent::Item(item));
        let op = match item.kind {
            ItemKind::Variable => Op::Read(CellNode::Variable(VariableId::new(item.index)).into()),
            ItemKind::Trait if !self.world.traits[item.index].kind.is_number() => {
                let kind = self.world.traits[item.index].kind.label();
                let message = format!("the {kind} {name} cannot stand alone");
                return self.mistake(
                    name.span,
                    message,
                    format!("Say whose it is, as in `me.{name}`."),
                );
            }
            _ => Op::Constant(word_for(item)),
        };
        (op, Some(found))
    }

    fn context(&mut self, word: Context, name: &Name) -> Typed {
        self.refer(name.span, Referent::Context(word));
        let Some(found) = self.scope.type_of(word) else {
            let hint = match self.scope.parameters {
                Some(_) => "A function sees only what it is given. Add a parameter for it.",
                None => word.hint(),
            };
            return self.mistake(name.span, format!("`{name}` has no meaning here"), hint);
        };
        (Op::Local(word as usize), Some(found))
    }

    fn unknown_name(&mut self, name: &Name, hint: Option<Shape>) -> Typed {
        let unknown = Diagnostic::new(name.span, format!("nothing is called “{}”", name.text));
        if self.vocabulary.find(ItemKind::Function, &name.text).is_some()
            || Builtin::named(&name.text).any(|it| it.usage == Usage::Function)
        {
            let message = format!("{name} is a function, and needs brackets");
            return self
                .error(Diagnostic { message, ..unknown }.suggest(Some(format!("{name}()"))));
        }
        if let Some(socket) = closest(&name.text, self.bare_sockets()) {
            let fix = if Name::is_plain(socket) { socket.into() } else { quote_name(socket) };
            return self.error(unknown.suggest(Some(fix)));
        }
        if name.text == "subject" || !self.vocabulary.sockets(&name.text).is_empty() {
            let this = self.scope.type_of(Context::This).filter(|_| !self.scope.in_template);
            let fix = this.map(|_| format!("this.{name}"));
            return self.error(unknown.suggest(fix));
        }
        let fits = |found: Type| hint.is_none_or(|wanted| wanted.admits(found));
        let context = Context::ALL.into_iter().filter(|&word| self.scope.type_of(word).is_some());
        let words = builtins().filter(|it| it.usage == Usage::Word).map(|it| it.name);
        let locals = self.locals.iter().map(|(local, _)| *local);
        let mut bare: Vec<&str> = context.map(Context::word).chain(words).collect();
        bare.extend(locals.chain(self.scope.owner.map(|_| "subject")));
        bare.extend(self.scope.labels.iter().flat_map(|labels| labels.keys()).map(String::as_str));
        let items = ItemKind::referenced().iter().flat_map(|&kind| self.world.items(kind));
        let authors = items.filter(|&item| self.type_of(item).is_some_and(fits));
        let authors = authors.filter_map(|item| self.world.name_of(item));
        self.error(suggest(unknown, name, authors, &bare))
    }
}

/// Adds the likeliest fix for an unknown name: one of the author's, or one that takes no backticks.
pub(super) fn suggest<'n>(
    unknown: Diagnostic,
    name: &Name,
    authors: impl IntoIterator<Item = &'n str>,
    bare: &[&'n str],
) -> Diagnostic {
    if name.quoted && bare.contains(&&*name.text) {
        let unknown = unknown.suggest(Some(name.text.clone()));
        return unknown.hint("In backticks, a name is never a built-in. Leave them out.");
    }
    let fix = closest(&name.text, authors.into_iter().chain(bare.iter().copied()));
    unknown.suggest(fix.map(|fix| if bare.contains(&fix) { fix.into() } else { quote_name(fix) }))
}
