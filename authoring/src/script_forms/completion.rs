//! What could be typed next, with what has the right type first.

use std::cell::Cell;

use greenroom_engine::Program;
use greenroom_engine::script::{
    Analysis, Builtin, Context, Referent, Scope, Shape, This, Usage, builtins, quote_name,
};
use greenroom_engine::syntax::{Expr, ExprKind, SearchKind, Span, TokenKind, parse, tokens};
use greenroom_engine::world::{Socket, Type};

use super::help::{about, signature};
use super::snippets::{Origin, Snippets, trait_label};
use crate::edit::word_of_this;

/// Stands for the name being typed, so that the checker can say what is wanted there.
const STAND_IN: &str = "`?`";
/// Nobody scrolls through more Verbs or Actors than this, and wording them takes time.
const MAX_PER_KIND: usize = 500;

#[derive(Clone, Debug)]
pub struct Completion {
    /// What a suggestion replaces.
    pub span: Span,
    pub suggestions: Vec<Suggestion>,
    /// How many more of the author's things match, but less well.
    pub more: usize,
}

#[derive(Clone, Debug)]
pub struct Suggestion {
    pub label: String,
    pub text: String,
    /// How many letters before its end the cursor belongs.
    pub back: usize,
    pub detail: String,
    pub help: String,
    gives: Shape,
}

impl Suggestion {
    fn new(text: String, gives: Shape, detail: impl ToString, help: &str) -> Self {
        let label = text.replace('`', "");
        let help = help.replace('`', "");
        Self { label, text, back: 0, detail: detail.to_string(), help, gives }
    }

    /// A conversation's label, or a word that stands where one would.
    pub(crate) fn condition(name: &str, detail: &str, help: &str) -> Self {
        Self::new(name.into(), Shape::Is(Type::Condition), detail, help)
    }

    /// The same, followed by brackets. The cursor goes inside unless they take nothing.
    fn called(self, takes_values: bool) -> Self {
        Self { text: self.text + "()", back: usize::from(takes_values), ..self }
    }

    fn of(builtin: &Builtin) -> Self {
        let help = format!("{}\n{}", signature(builtin), builtin.help);
        let name = Self::new(builtin.name.into(), builtin.returns, builtin.returns, &help);
        match builtin.usage {
            Usage::Function => name.called(!builtin.parameters.is_empty()),
            _ => name,
        }
    }
}

/// The suggestions for the name that ends at a byte of a script, or would start there.
pub fn complete(
    program: &Program,
    scope: &Scope,
    source: &str,
    cursor: usize,
) -> Option<Completion> {
    let typed = source.get(..cursor)?;
    let start = match tokens(typed).last().filter(|token| token.span.end as usize == cursor) {
        Some(token) => match token.kind {
            TokenKind::Word | TokenKind::Keyword => token.span.start as usize,
            TokenKind::Unclosed if typed[token.span.range()].starts_with('`') => {
                token.span.start as usize
            }
            TokenKind::Symbol => cursor,
            _ => return None,
        },
        None => cursor,
    };
    let rest = tokens(&source[start..]).next().filter(|token| {
        start < cursor && matches!(token.kind, TokenKind::Word | TokenKind::Quoted)
    });
    let end = rest.map_or(cursor, |token| start + token.span.end as usize);

    let probe = format!("{}{STAND_IN}", &source[..start]);
    let (tree, analysis) = (parse(&probe).0, program.analyse_in(scope, &probe));
    let site = Site { program, analysis: &analysis, name: Span::new(start, probe.len()) };
    let mut scope = scope.clone();
    let found = tree.expr.as_ref().and_then(|expr| site.find(expr, &mut scope));
    let prefix = typed[start..].trim_start_matches('`').to_lowercase();
    let more = Cell::new(0);
    let mut suggestions = match found.map(|expr| &expr.kind) {
        Some(ExprKind::Member(owner, _)) => site.members(owner, &scope),
        Some(_) => names(program, &scope, &prefix, &more),
        None => after_a_value(),
    };
    let hint = analysis.wanted.iter().find(|(span, _)| Some(*span) == found.map(|it| it.span));
    let fits = |it: &Suggestion| match (hint.map(|it| it.1), it.gives) {
        (Some(wanted), Shape::Is(gives)) => wanted.admits(gives),
        (Some(wanted), Shape::Opinion) => wanted.admits(Type::Number),
        _ => false,
    };
    let mut ranked: Vec<_> = suggestions
        .drain(..)
        .filter_map(|it| Some((likeness(&it.label.to_lowercase(), &prefix)?, !fits(&it), it)))
        .collect();
    ranked.sort_by_key(|&(likeness, misfits, _)| (likeness, misfits));
    let mut suggestions: Vec<_> = ranked.into_iter().map(|(.., it)| it).collect();
    if source[end..].starts_with('(') {
        for it in suggestions.iter_mut().filter(|it| it.text.ends_with("()")) {
            it.text.truncate(it.text.len() - 2);
            it.back = 0;
        }
    }
    (!suggestions.is_empty()).then(|| Completion {
        span: Span::new(start, end),
        suggestions,
        more: more.get(),
    })
}

/// Lower is better: the name itself, its start, the start of a later word, any part, or its letters in order.
fn likeness(name: &str, typed: &str) -> Option<u8> {
    let mut letters = name.chars();
    Some(match () {
        () if name == typed => 0,
        () if name.starts_with(typed) => 1,
        () if name.split(['_', ' ', '.']).any(|word| word.starts_with(typed)) => 2,
        () if typed.len() > 2 && name.contains(typed) => 3,
        () if name.chars().next() == typed.chars().next()
            && typed.chars().all(|c| letters.any(|it| it == c)) =>
        {
            4
        }
        () => return None,
    })
}

struct Site<'s> {
    program: &'s Program,
    analysis: &'s Analysis,
    name: Span,
}

impl Site<'_> {
    /// The expression that ends in the name being typed. The searches around it go into the scope.
    fn find<'e>(&self, expr: &'e Expr, scope: &mut Scope) -> Option<&'e Expr> {
        match &expr.kind {
            ExprKind::Name(name) | ExprKind::Member(_, name) if name.span == self.name => {
                return Some(expr);
            }
            ExprKind::Search(search) if !search.list.span.contains(self.name) => {
                let holds = self.analysis.type_at(search.item.span);
                scope.items.extend(holds.map(|holds| (search.item.text.clone(), holds)));
            }
            _ => {}
        }
        self.find(expr.children().into_iter().find(|child| child.span.contains(self.name))?, scope)
    }

    fn members(&self, owner: &Expr, scope: &Scope) -> Vec<Suggestion> {
        let (ExprKind::Name(name) | ExprKind::Call(name, _) | ExprKind::Member(_, name)) =
            &owner.kind
        else {
            return self.members_of(self.analysis.type_at(owner.span), None);
        };
        let referent = self.analysis.references.iter().find(|it| it.span == name.span);
        let known = match (referent.map(|it| it.to), scope.this) {
            (Some(Referent::Builtin(it)), _) if it.returns == Shape::Opinion => {
                let about = owner.children().last().and_then(|it| self.analysis.type_at(it.span));
                return self
                    .traits(about)
                    .filter(|it| it.gives == Shape::Is(Type::Number))
                    .collect();
            }
            (Some(Referent::Context(Context::This)), This::Of(verb)) => Some((verb, usize::MAX)),
            (Some(Referent::Context(Context::Plan)), _) => scope.plan,
            _ => None,
        };
        let sockets = known.map(|(verb, filled)| {
            let sockets = &self.program.verb(verb).sockets;
            &sockets[..filled.min(sockets.len())]
        });
        self.members_of(self.analysis.type_at(owner.span), sockets)
    }

    /// `sockets` are those of an Event whose Verb is known.
    fn members_of(&self, owner: Option<Type>, sockets: Option<&[Socket]>) -> Vec<Suggestion> {
        let mut members: Vec<_> = self.traits(owner).collect();
        if owner == Some(Type::Event) {
            let any = || self.program.world().verbs.iter().flat_map(|verb| &verb.sockets).collect();
            let sockets: Vec<&Socket> = sockets.map_or_else(any, |known| known.iter().collect());
            let distinct: indexmap::IndexMap<_, _> =
                sockets.iter().map(|it| (it.name(), Type::from(it.kind()))).collect();
            members.extend(distinct.into_iter().map(|(name, gives)| {
                let text = word_of_this(name)["this.".len()..].into();
                Suggestion::new(text, Shape::Is(gives), gives, "The word in this socket.")
            }));
        }
        let belongs = |it: &&Builtin| {
            it.usage == Usage::Member && owner.is_some_and(|owner| it.parameters[0].1.admits(owner))
        };
        members.extend(builtins().filter(belongs).map(Suggestion::of));
        members
    }

    fn traits(&self, owner: Option<Type>) -> impl Iterator<Item = Suggestion> {
        let bearer = owner.and_then(Type::bearer);
        self.program.traits().filter(move |(_, it)| Some(it.of) == bearer).map(|(_, it)| {
            let gives = it.gives();
            Suggestion::new(
                quote_name(&it.name),
                Shape::Is(gives),
                trait_label(it),
                &it.description,
            )
        })
    }
}

fn names(program: &Program, scope: &Scope, prefix: &str, more: &Cell<usize>) -> Vec<Suggestion> {
    let likeliest = |kind| {
        let named = program.world().names(kind).enumerate();
        let alike =
            named.filter_map(|(at, name)| Some((likeness(&name.to_lowercase(), prefix)?, at)));
        let mut alike: Vec<_> = alike.collect();
        alike.sort_unstable();
        more.update(|more| more + alike.len().saturating_sub(MAX_PER_KIND));
        alike.into_iter().take(MAX_PER_KIND).map(|(_, at)| at).collect()
    };
    let mut names = Vec::new();
    if let (Some(_), This::Of(verb)) = (&scope.labels, scope.this) {
        let sockets = program.verb(verb).sockets.iter().map(|it| (it.name(), it.kind().into()));
        names.extend([("subject", Type::Actor)].into_iter().chain(sockets).map(|(name, gives)| {
            let text = word_of_this(name)["this.".len()..].into();
            Suggestion::new(text, Shape::Is(gives), gives, "A word of this Event.")
        }));
    }
    for word in Snippets::choosing(program, scope, Vec::new(), likeliest).words {
        let gives = Shape::Is(word.gives);
        names.push(match word.origin {
            Origin::Thing(item) => {
                let (kind, help) = about(program, item);
                Suggestion::new(word.text, gives, kind, help)
            }
            _ => Suggestion::new(word.text, gives, gives, &word.help),
        });
    }
    for function in &program.world().functions {
        let gives = Shape::Is(function.returns);
        let name = Suggestion::new(quote_name(&function.name), gives, gives, &function.notes);
        names.push(name.called(!function.parameters.is_empty()));
    }
    names.extend(builtins().filter(|it| it.usage == Usage::Function).map(Suggestion::of));
    names.extend(SearchKind::ALL.map(|search| {
        let help = format!("{}\n{}", search.usage(), search.help());
        Suggestion::new(search.word().into(), Shape::Same, "search", &help).called(true)
    }));
    names.extend(keywords(&["not", "if", "true", "false", "none"]));
    names
}

fn after_a_value() -> Vec<Suggestion> {
    keywords(&["and", "or", "in", "then", "else", "where", "by", "of", "do"]).collect()
}

fn keywords(words: &[&str]) -> impl Iterator<Item = Suggestion> {
    words.iter().map(|&word| Suggestion::new(word.into(), Shape::Same, "", ""))
}
