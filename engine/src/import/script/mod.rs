//! Translates Storytron's token trees into scripts that read as if they had been typed.

mod functions;
mod history;
mod layout;
mod library;
mod operators;
mod roles;
mod searches;
mod simplify;
mod sockets;
mod table;
mod text;
mod variables;

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Report;
use super::kind::Kind;
use super::source::{OldVerb, Source};
use super::unlisted::UnlistedWords;
use super::usage::Usage;
use super::xml::Token;
use crate::script::{author_name, builtins};
use crate::syntax::{self, Expr, ExprKind, Name};
use simplify::simplify;

/// The field that a script belongs to.
#[derive(Clone, Debug, Default)]
pub(super) struct Site {
    pub place: String,
    pub moment: RunsIn,
    /// The Verb of ThisEvent.
    pub verb: Option<usize>,
    pub option: Option<usize>,
    /// The socket that is being filled, or put into words.
    pub socket: Option<usize>,
    /// Whether the one who reacts can be Fate.
    pub by_fate: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum RunsIn {
    #[default]
    Reaction,
    Consequence,
    Abort,
    Text,
    /// The body of the custom operator at this position.
    Operator(usize),
}

impl Site {
    pub fn in_verb(verb: usize, moment: RunsIn, place: String) -> Self {
        Self { place, moment, verb: Some(verb), ..Self::default() }
    }

    pub fn at(&self, step: &str) -> Self {
        Self { place: format!("{} > {step}", self.place), ..*self }
    }
}

/// How a value is used. The fewer outcomes must be told apart, the simpler its translation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Use {
    Exact,
    /// Its consumer fails on none, so none may stand for failure.
    Operand,
    /// Failing counts as false, so false may stand for failing.
    Test,
}

/// The item of an enclosing search.
struct Candidate {
    kind: Kind,
    name: String,
    /// For an Event, the Verb that an earlier condition has made sure of.
    verb: Option<usize>,
}

pub(super) struct Translator<'a> {
    pub source: &'a Source<'a>,
    pub usage: &'a Usage<'a>,
    pub unlisted: UnlistedWords<'a>,
    pub report: &'a mut Report,
    site: Site,
    candidates: Vec<Candidate>,
    /// The names of the running custom operator's parameters.
    parameters: Vec<String>,
    /// The author's names, which a name that is made up must not hide.
    taken: FxHashSet<&'a str>,
    /// The patterns of the operators that depend on this world, by label.
    own_patterns: FxHashMap<String, String>,
    parsed_patterns: FxHashMap<String, Expr>,
    /// The library's functions that have been called so far.
    called: IndexSet<String>,
    /// The custom operators that speak of the sentence around them.
    sentence_operators: FxHashSet<usize>,
}

impl<'a> Translator<'a> {
    pub fn new(source: &'a Source<'a>, usage: &'a Usage<'a>, report: &'a mut Report) -> Self {
        Self {
            source,
            usage,
            unlisted: UnlistedWords::find(source, usage),
            report,
            site: Site::default(),
            candidates: Vec::new(),
            parameters: Vec::new(),
            taken: source.names().collect(),
            own_patterns: table::own_patterns(source, usage),
            parsed_patterns: FxHashMap::default(),
            called: IndexSet::new(),
            sentence_operators: text::sentence_operators(source, usage),
        }
    }

    /// A Consequence or an emotional reaction, unless it never did anything.
    pub fn effect(&mut self, site: Site, script: &Token<'_>) -> Option<String> {
        self.site = site;
        let why = match script.label {
            label if self.own_patterns.contains_key(label) => None,
            "StartEpilogue" => Some("StartEpilogue, which does nothing in Storytron"),
            "SetSpyingOn" => Some(
                "SetSpyingOn, which a fault in Storytron keeps from working. \
                 For real spying, write spy(who, target, minutes)",
            ),
            "SetOnThePhoneWith" => Some("SetOnThePhoneWith, whose value no script reads"),
            _ => None,
        };
        if let Some(why) = why {
            self.report.dropped(&self.site.place, why);
            return None;
        }
        let effect = self.expr(script, Use::Exact);
        Some(self.script(Some(effect), script))
    }

    pub fn abort_if(&mut self, site: Site, script: &Token<'_>) -> String {
        self.site = site;
        let condition = self.expr(script, Use::Test);
        self.script(Some(condition).filter(|it| it.kind != ExprKind::Bool(false)), script)
    }

    /// A script of the importer's own, which may call the library.
    pub fn own_script(&mut self, pattern: &str) -> String {
        let expr = self.fill_pattern(pattern, []);
        self.script(Some(expr), &Token::default())
    }

    /// The text of a script, with all the comments of its original, even on parts that are gone.
    fn script(&mut self, expr: Option<Expr>, original: &Token<'_>) -> String {
        let text = expr.map(|expr| self.print(&expr)).unwrap_or_default();
        let lost: IndexSet<_> =
            original.walk().flat_map(comment_lines).filter(|line| !text.contains(line)).collect();
        let lost: String = lost.into_iter().map(|line| format!("// {line}\n")).collect();
        layout::lay_out(&(lost + &text))
    }

    fn print(&mut self, expr: &Expr) -> String {
        for part in expr.descendants() {
            if let ExprKind::Call(name, _) = &part.kind
                && is_library_call(name)
                && !self.usage.operators.contains_key(&*name.text)
            {
                self.called.insert(name.text.clone());
            }
        }
        expr.to_string()
    }

    fn expr(&mut self, token: &Token<'_>, purpose: Use) -> Expr {
        let mut expr = self.operator(token, purpose);
        if self.site.moment != RunsIn::Text {
            expr.comments.splice(..0, comment_lines(token).map(String::from));
        }
        expr
    }

    /// A pattern such as `_1 == _2` with its blanks filled in.
    fn fill_pattern<const N: usize>(&mut self, pattern: &str, parts: [Expr; N]) -> Expr {
        let mut expr = self.pattern(pattern);
        let mut parts = parts.map(Some);
        fill(&mut expr, &mut |position, _| {
            parts[position].take().unwrap_or(ExprKind::Error.into())
        });
        expr
    }

    fn pattern(&mut self, pattern: &str) -> Expr {
        if let Some(expr) = self.parsed_patterns.get(pattern) {
            return expr.clone();
        }
        let mut expr = syntax::parse(pattern).0.expr.unwrap_or(ExprKind::Error.into());
        self.rename_library_calls(&mut expr);
        self.parsed_patterns.insert(pattern.into(), expr.clone());
        expr
    }

    /// The author's operators keep their names, so the library gives way.
    fn rename_library_calls(&self, expr: &mut Expr) {
        if let ExprKind::Call(name, _) = &mut expr.kind {
            while is_library_call(name) && self.usage.operators.contains_key(&*name.text) {
                name.text.push('_');
            }
        }
        expr.children_mut().into_iter().for_each(|child| self.rename_library_calls(child));
    }

    fn this_verb(&self) -> Option<&'a OldVerb<'a>> {
        self.site.verb.map(|verb| &self.source.verbs[verb])
    }

    /// A script that fails as the original does, with a remark that says why.
    fn failure(&mut self, why: impl std::fmt::Display) -> Expr {
        let message = format!("{why}, so it fails here, as it does in Storytron");
        self.report.changed(&self.site.place, message);
        self.fill_pattern("fail()", [])
    }

    /// Keeps what cannot be translated as a call of a function that does not exist, which the
    /// editor then lists as a problem.
    fn mistake(&mut self, token: &Token<'_>, message: String) -> Expr {
        self.report.problem(&self.site.place, message);
        let arguments = token.arguments.iter().map(|it| self.expr(it, Use::Exact)).collect();
        let name = Name { quoted: true, ..Name::bare(token.label.trim_start_matches('\0')) };
        ExprKind::Call(name, arguments).into()
    }
}

fn is_library_call(name: &Name) -> bool {
    !name.quoted && builtins().all(|builtin| builtin.name != name.text)
}

fn comment_lines<'t>(token: &Token<'t>) -> impl Iterator<Item = &'t str> {
    let lines = token.comments.iter().flat_map(|comment| comment.lines());
    lines.map(str::trim).filter(|line| !line.is_empty())
}

/// A blank in a pattern: its position from 0, and the letter after its number.
fn blank(expr: &Expr) -> Option<(usize, &str)> {
    let ExprKind::Name(Name { text, quoted: false, .. }) = &expr.kind else { return None };
    let (number, letter) = text.strip_prefix('_')?.split_at_checked(1)?;
    Some((number.parse::<usize>().ok()?.checked_sub(1)?, letter))
}

fn fill(expr: &mut Expr, part: &mut dyn FnMut(usize, &str) -> Expr) {
    match blank(expr) {
        Some((position, letter)) => *expr = part(position, letter),
        None => {
            expr.children_mut().into_iter().for_each(|child| fill(child, part));
            simplify(expr);
        }
    }
}

fn named(name: &str) -> Expr {
    ExprKind::Name(author_name(name)).into()
}

/// A word as a script names it.
fn word(source: &Source<'_>, kind: Kind, index: usize) -> Expr {
    match (kind, index) {
        (Kind::Actor, 0) => ExprKind::Name(Name::bare("Fate")).into(),
        (Kind::Stage, 0) => ExprKind::Name(Name::bare("Nowhere")).into(),
        _ => named(source.name(kind, index)),
    }
}

/// Some words as a script lists them.
fn word_list(source: &Source<'_>, kind: Kind, indices: impl IntoIterator<Item = usize>) -> Expr {
    ExprKind::List(indices.into_iter().map(|index| word(source, kind, index)).collect()).into()
}
