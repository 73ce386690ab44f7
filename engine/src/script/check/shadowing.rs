//! Warnings for names that could mean two things, either of which would fit where the name stands.

use smallvec::SmallVec;

use super::Checker;
use crate::names::normal_form;
use crate::script::{Context, Node, Shape, This};
use crate::syntax::{Diagnostic, Expr, ExprKind, Name};
use crate::world::{Item, ItemKind, Type};

/// One thing that a name standing alone could mean.
#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Local,
    Socket,
    Builtin,
    Thing(Item),
}

impl Meaning {
    fn describe(self) -> String {
        match self {
            Self::Local => "the parameter or the search's item".into(),
            Self::Socket => "the socket".into(),
            Self::Builtin => "the built-in word".into(),
            Self::Thing(item) => format!("the {}", item.kind.label()),
        }
    }
}

fn fits(found: Option<Type>, hint: Option<Shape>) -> bool {
    hint.zip(found).is_none_or(|(wanted, found)| wanted.admits(found))
}

impl Checker<'_> {
    /// All that a name could mean, with the types, in order of precedence.
    pub(super) fn meanings(&self, name: &Name) -> SmallVec<[(Meaning, Option<Type>); 2]> {
        let (text, mut all) = (normal_form(&name.text), SmallVec::new());
        if !name.quoted {
            let local = self.locals.iter().rfind(|(local, _)| normal_form(local) == text);
            all.extend(local.map(|&(_, found)| (Meaning::Local, found)));
            if let (This::Of(verb), true) = (self.scope.this, self.is_bare_socket(&text)) {
                let verb = &self.world.verbs[verb];
                let found =
                    verb.socket(&text).map_or(Type::Actor, |it| verb.sockets[it].kind().into());
                all.push((Meaning::Socket, Some(found)));
            }
            let context = Context::ALL.into_iter().find(|word| word.word() == text);
            let context = context.and_then(|word| self.scope.type_of(word));
            let word = self.builtin_word(&text);
            let word =
                word.and_then(|it| if let Shape::Is(it) = it.returns { Some(it) } else { None });
            all.extend(context.or(word).map(|found| (Meaning::Builtin, Some(found))));
        }
        let is_builtin = |item: Item| item == Item::FATE && text == "Fate" && !name.quoted;
        let things = self.things_named(&text).filter(|&(item, _)| !is_builtin(item));
        all.extend(things.map(|(item, found)| (Meaning::Thing(item), Some(found))));
        all
    }

    pub(super) fn check_shadowing(&mut self, name: &Name, hint: Option<Shape>) {
        // Among the author's own things, the type that is wanted decides.
        let meanings = self.meanings(name).into_iter().enumerate();
        let mut rivals = meanings
            .filter(|&(nth, (it, found))| {
                fits(found, hint) || nth == 0 && !matches!(it, Meaning::Thing(_))
            })
            .map(|(_, meaning)| meaning);
        let (Some((meant, gives)), Some((other, also_gives))) = (rivals.next(), rivals.next())
        else {
            return;
        };
        match (meant, other) {
            (Meaning::Thing(one), Meaning::Thing(two)) => {
                // Two types, or two things of one kind, are errors that are reported elsewhere.
                let bearer = |it: Item| self.world.traits[it.index].of;
                let is_trait = one.kind == ItemKind::Trait && two.kind == ItemKind::Trait;
                if is_trait && bearer(one) != bearer(two) {
                    let of = |it| {
                        format!("the {} Trait", crate::world::WordKind::from(bearer(it)).label())
                    };
                    self.warn_of_two(name, &of(one), &of(two));
                } else if gives == also_gives && one.kind != two.kind && one != Item::FATE {
                    self.warn_of_two(name, &meant.describe(), &other.describe());
                }
            }
            (_, Meaning::Thing(_)) => {
                self.warn_of_hidden(name, &meant.describe(), &other.describe())
            }
            _ => self.warn_of_two(name, &meant.describe(), &other.describe()),
        }
    }

    /// Checks `none`, `true` or `false`.
    pub(super) fn check_keyword(&mut self, expr: &Expr, hint: Option<Shape>) {
        let word = match expr.kind {
            ExprKind::Bool(true) => "true",
            ExprKind::Bool(false) => "false",
            _ => "none",
        };
        let hidden = self.things_named(word).find(|&(_, found)| fits(Some(found), hint));
        if let Some((item, _)) = hidden {
            let name = Name { span: expr.span, ..Name::bare(word) };
            self.warn_of_hidden(&name, "the built-in word", &Meaning::Thing(item).describe());
        }
    }

    /// Checks a built-in member, such as `.active`, against the Traits or sockets of its owner.
    pub(super) fn check_hidden_member(
        &mut self,
        owner: &Node,
        owner_type: Type,
        name: &Name,
        hint: Option<Shape>,
    ) {
        if let Some(hidden) = self.authors_member(owner, owner_type, name, hint) {
            self.warn_of_hidden(name, "the built-in", hidden);
        }
    }

    /// "the Trait" or "the socket", if the author has given an owner one of this name.
    pub(super) fn authors_member(
        &self,
        owner: &Node,
        owner_type: Type,
        name: &Name,
        hint: Option<Shape>,
    ) -> Option<&'static str> {
        let (world, text) = (self.world, &*name.text);
        let is_trait = |item: &Item| {
            item.kind == ItemKind::Trait && Some(world.traits[item.index].of) == owner_type.bearer()
        };
        let has_socket = || match self.known_verb(owner) {
            Some((verb, _)) => world.verbs[verb].socket(text).is_some(),
            None => self.vocabulary.sockets(text).iter().any(|it| fits(Some(it.0.into()), hint)),
        };
        if self.vocabulary.items(text).iter().any(is_trait) {
            return Some("the Trait");
        }
        (owner_type == Type::Event && has_socket()).then_some("the socket")
    }

    /// Checks a socket of any Event, which different Verbs may fill with different kinds of word.
    pub(super) fn check_socket_kinds(&mut self, name: &Name, hint: Option<Shape>) {
        let kinds = self.vocabulary.sockets(&name.text).iter().map(|&(kind, _)| kind);
        let mut fitting = kinds.filter(|&kind| fits(Some(kind.into()), hint));
        if let (Some(one), Some(two)) = (fitting.next(), fitting.next()) {
            let [one, two] = [one, two].map(|kind| format!("the {} socket", kind.label()));
            self.warn_of_two(name, &one, &two);
        }
    }

    /// Warns that a name hides one of the author's, which backticks would reach.
    pub(super) fn warn_of_hidden(&mut self, name: &Name, meant: &str, hidden: &str) {
        let hint = format!("For {hidden}, write it in backticks. Otherwise rename {hidden}.");
        let fix = Some(Name { quoted: true, ..name.clone() }.to_string());
        let warning = Diagnostic { fix, ..ambiguity(name, meant, hidden).hint(hint) };
        self.analysis.warnings.push(warning);
    }

    fn warn_of_two(&mut self, name: &Name, meant: &str, other: &str) {
        self.analysis.warnings.push(ambiguity(name, meant, other).hint("Rename one of them."));
    }
}

fn ambiguity(name: &Name, meant: &str, other: &str) -> Diagnostic {
    Diagnostic::new(name.span, format!("“{}” means {meant} here, but could be {other}", name.text))
}
