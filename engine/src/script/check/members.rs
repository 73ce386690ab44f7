//! Resolving what follows a dot: a Trait, a socket or a built-in member.

use super::names::suggest;
use super::{Checker, Referent, Typed};
use crate::ids::{TraitId, VerbId};
use crate::names::normal_form;
use crate::script::builtins::{Body, operators};
use crate::script::node::{CellNode, EventField, Op};
use crate::script::{Builtin, Context, Node, Shape, This, Usage, builtins};
use crate::syntax::{Diagnostic, Expr, ExprKind, Name};
use crate::world::{Bearer, ItemKind, TraitKind, Type, WordKind};

/// What stands before a Trait: its bearer, or someone's opinion of the bearer.
struct Owner {
    node: Node,
    found: Option<Type>,
    /// The viewer, and whether it is her confidence that is meant.
    opinion: Option<(Node, bool)>,
}

impl Owner {
    fn with_trait(self, trait_id: Node) -> Typed {
        let bearer = self.node;
        let cell = match self.opinion {
            None => CellNode::ChosenTrait { bearer, trait_id },
            Some((viewer, false)) => CellNode::View { viewer, bearer, trait_id },
            Some((viewer, true)) => CellNode::Confidence { viewer, bearer, trait_id },
        };
        (Op::Read(cell.into()), Some(Type::Number))
    }
}

fn members_of(owner: Type) -> impl Iterator<Item = &'static Builtin> {
    builtins().filter(move |it| is_member_of(it, owner))
}

fn is_member_of(builtin: &Builtin, owner: Type) -> bool {
    builtin.usage == Usage::Member && builtin.parameters[0].1.admits(owner)
}

impl<'c> Checker<'c> {
    pub(super) fn member(&mut self, owner: &'c Expr, name: &Name, hint: Option<Shape>) -> Typed {
        let owner = self.owner(owner);
        let Some(owner_type) = owner.found else { return (Op::Broken, None) };
        let built_in = Builtin::named(&name.text).find(|it| is_member_of(it, owner_type));
        let built_in = built_in.filter(|it| {
            !it.yields || self.authors_member(&owner.node, owner_type, name, None).is_none()
        });
        if let Some(member) = built_in.filter(|_| !name.quoted && owner.opinion.is_none()) {
            self.check_hidden_member(&owner.node, owner_type, name, hint);
            self.refer(name.span, Referent::Builtin(member));
            return self.apply(member, vec![owner.node], None, name.span);
        }
        match owner_type.bearer() {
            Some(bearer) => self.named_trait(owner, bearer, name),
            None if owner_type == Type::Event => self.socket(owner.node, name, hint),
            None => self.unknown_member(name, &format!("{owner_type} has no"), owner_type, []),
        }
    }

    /// A template's short way to write `this.subject` or `this.item`.
    pub(super) fn bare_socket(&mut self, name: &Name, hint: Option<Shape>) -> Typed {
        let this = Node::implied(Op::Local(Context::This as usize));
        match Builtin::named("subject").find(|it| it.name == name.text) {
            Some(subject) => {
                self.refer(name.span, Referent::Builtin(subject));
                self.apply(subject, vec![this], None, name.span)
            }
            None => self.socket(this, name, hint),
        }
    }

    pub(super) fn chosen_trait(&mut self, owner: &'c Expr, trait_id: &'c Expr) -> Typed {
        let owner = self.owner(owner);
        let (node, found) = self.require((owner.node, owner.found), Shape::Bearer);
        Owner { node, found, ..owner }.with_trait(self.expect(trait_id, Type::Trait))
    }

    fn owner(&mut self, expr: &'c Expr) -> Owner {
        if let ExprKind::Call(name, arguments) = &expr.kind
            && let [viewer, bearer] = &arguments[..]
            && let Some(opinion) =
                self.vocabulary.builtin_called(name).filter(|it| it.returns == Shape::Opinion)
        {
            self.refer(name.span, Referent::Builtin(opinion));
            let opinion =
                Some((self.expect(viewer, Type::Actor), matches!(opinion.body, Body::Confidence)));
            let (node, found) = self.expect_shape(bearer, Shape::Bearer);
            return Owner { node, found, opinion };
        }
        let (node, found) = self.infer(expr, self.is_ambiguous(expr).then_some(Shape::Bearer));
        Owner { node, found, opinion: None }
    }

    fn named_trait(&mut self, owner: Owner, bearer: Bearer, name: &Name) -> Typed {
        let traits = &self.world.traits;
        let mut named =
            self.vocabulary.items(&name.text).iter().filter(|it| it.kind == ItemKind::Trait);
        let Some(&item) = named.find(|item| traits[item.index].of == bearer) else {
            if owner.opinion.is_some() {
                return self.not_in_a_view(bearer, name);
            }
            let kind = WordKind::from(bearer);
            let names = traits.iter().filter(|it| it.of == bearer).map(|it| &*it.name);
            let complaint = format!("no {} Trait", kind.label());
            return self.unknown_member(name, &complaint, kind.into(), names);
        };
        self.refer(name.span, Referent::Item(item));
        let trait_id = TraitId::new(item.index);
        match (traits[trait_id].kind, &owner.opinion) {
            (TraitKind::Text, None) => {
                let operands = [owner.node, Node::implied(Op::Constant(trait_id.into()))];
                (self.operator(&operators::TEXT_TRAIT, operands), Some(Type::Text))
            }
            (kind, Some(_)) if !kind.is_number() => self.not_in_a_view(bearer, name),
            (TraitKind::Tie(_) | TraitKind::Status, _) => self.read_tie(owner.node, trait_id),
            (_, None) => (
                Op::Read(CellNode::Trait { bearer: owner.node, trait_id }.into()),
                Some(Type::Number),
            ),
            _ => owner.with_trait(Node::implied(Op::Constant(trait_id.into()))),
        }
    }

    /// The mistake of asking a view or a confidence for anything but a number Trait.
    fn not_in_a_view(&mut self, bearer: Bearer, name: &Name) -> Typed {
        let traits = self.world.traits.iter().filter(|it| it.of == bearer);
        let is_typed = |known: &str| normal_form(known) == normal_form(&name.text);
        let kind = WordKind::from(bearer);
        if traits.clone().any(|it| is_typed(&it.name))
            || members_of(kind.into()).any(|it| is_typed(it.name))
        {
            let message =
                format!("a view can hold only number Traits, and “{}” is not one", name.text);
            let hint = "Keep the belief in a number Trait of its own, or in a variable.";
            return self.mistake(name.span, message, hint);
        }
        let numbers = traits.filter(|it| it.kind.is_number()).map(|it| &*it.name);
        let unknown =
            Diagnostic::new(name.span, format!("no {} Trait “{}”", kind.label(), name.text));
        self.error(suggest(unknown.hint("A view can hold only number Traits."), name, numbers, &[]))
    }

    /// The Verb of an Event and how many of its sockets are filled, if the scope fixes them.
    pub(super) fn known_verb(&self, event: &Node) -> Option<(VerbId, usize)> {
        match self.scope.this {
            This::Of(verb) if event.is(Context::This) => Some((verb, usize::MAX)),
            _ if event.is(Context::Plan) => self.scope.plan,
            _ => None,
        }
    }

    fn socket(&mut self, event: Node, name: &Name, hint: Option<Shape>) -> Typed {
        let verbs = &self.world.verbs;
        let Some((id, filled)) = self.known_verb(&event) else {
            let tables = self.vocabulary.sockets(&name.text);
            let fitting =
                tables.iter().find(|(kind, _)| hint.is_some_and(|it| it.admits((*kind).into())));
            let Some((kind, positions)) = fitting.or(tables.first()) else {
                let names = verbs.iter().flat_map(|verb| &verb.sockets).map(|socket| socket.name());
                return self.unknown_member(name, "no Verb has a socket", Type::Event, names);
            };
            self.check_socket_kinds(name, hint);
            self.refer(name.span, Referent::Socket(None));
            let field = EventField::Named(positions.clone());
            return (Op::EventField(event.into(), field), Some((*kind).into()));
        };
        let verb = &verbs[id];
        let Some(position) = verb.socket(&name.text) else {
            let names = verb.sockets.iter().map(|socket| socket.name());
            let complaint = format!("“{}” has no socket", verb.name);
            return self.unknown_member(name, &complaint, Type::Event, names);
        };
        self.refer(name.span, Referent::Socket(Some(id)));
        if position >= filled {
            let message = format!("the Plan's {name} has not been chosen yet");
            let hint = "Sockets are filled in order, so only earlier ones can be read.";
            return self.mistake(name.span, message, hint);
        }
        let kind = verb.sockets[position].kind();
        (Op::EventField(event.into(), EventField::Word(position)), Some(kind.into()))
    }

    fn unknown_member<'n>(
        &mut self,
        name: &Name,
        complaint: &str,
        owner: Type,
        authors: impl IntoIterator<Item = &'n str>,
    ) -> Typed {
        let members: Vec<_> = members_of(owner).map(|member| member.name).collect();
        let unknown = Diagnostic::new(name.span, format!("{complaint} “{}”", name.text));
        let authors: Vec<_> = authors.into_iter().collect();
        self.error(suggest(unknown, name, authors, &members))
    }
}
