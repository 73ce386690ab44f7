//! The syntax tree that a script's text and its form share.

use super::Span;

/// A whole script. A blank one has no expression.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tree {
    /// Its one expression.
    pub expr: Option<Expr>,
    /// Comments after the last value.
    pub closing_comments: Vec<String>,
}

/// An expression, with its place in the text.
#[derive(Clone, Debug)]
pub struct Expr {
    /// What it says.
    pub kind: ExprKind,
    /// Where it is, with any brackets around it.
    pub span: Span,
    /// The comment lines in front of it. Parsing gives them to the smallest expression that follows.
    pub comments: Vec<String>,
}

/// Trees are equal if they say the same, wherever in a text they stood.
impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind && self.comments == other.comments
    }
}

impl From<ExprKind> for Expr {
    fn from(kind: ExprKind) -> Self {
        Self { kind, span: Span::default(), comments: Vec::new() }
    }
}

/// The kinds of expression.
#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    /// `0.5`
    Number(f32),
    /// `true` or `false`
    Bool(bool),
    /// `"ruin"`
    Text(String),
    /// `none`
    None,
    /// `Tom`
    Name(Name),
    /// `me.Timid_Bold`
    Member(Box<Expr>, Name),
    /// `me[this.quality]`: a Trait that is chosen as the story runs.
    Index(Box<Expr>, Box<Expr>),
    /// `max(a, b)`
    Call(Name, Vec<Expr>),
    /// `[Tom, Edith]`
    List(Vec<Expr>),
    /// `not a`
    Unary(UnaryOp, Box<Expr>),
    /// `a + b`
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    /// `if a then b else c`. Only an effect may leave out the `else`.
    If(Box<Expr>, Box<Expr>, Option<Box<Expr>>),
    /// `any(a in cast where a != me)`
    Search(Box<Search>),
    /// What could not be read.
    Error,
}

impl Expr {
    /// The expressions directly inside this one, in the order in which they are written.
    pub fn children(&self) -> Vec<&Self> {
        match &self.kind {
            ExprKind::Member(inner, _) | ExprKind::Unary(_, inner) => vec![inner],
            ExprKind::Index(left, right) | ExprKind::Binary(_, left, right) => vec![left, right],
            ExprKind::Call(_, items) | ExprKind::List(items) => items.iter().collect(),
            ExprKind::If(test, then, otherwise) => {
                [&**test, then].into_iter().chain(otherwise.as_deref()).collect()
            }
            ExprKind::Search(search) => {
                [&search.list].into_iter().chain(&search.filter).chain(&search.value).collect()
            }
            _ => Vec::new(),
        }
    }

    /// This expression and all inside it, each before what it holds.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            waiting.extend(next.children().into_iter().rev());
            Some(next)
        })
    }

    /// Like [`Self::children`], to change them.
    pub fn children_mut(&mut self) -> Vec<&mut Self> {
        match &mut self.kind {
            ExprKind::Member(inner, _) | ExprKind::Unary(_, inner) => vec![inner],
            ExprKind::Index(left, right) | ExprKind::Binary(_, left, right) => vec![left, right],
            ExprKind::Call(_, items) | ExprKind::List(items) => items.iter_mut().collect(),
            ExprKind::If(test, then, otherwise) => {
                [&mut **test, then].into_iter().chain(otherwise.as_deref_mut()).collect()
            }
            ExprKind::Search(search) => {
                let Search { list, filter, value, .. } = &mut **search;
                [list].into_iter().chain(filter).chain(value).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// A name as a script writes it.
#[derive(Clone, Debug)]
pub struct Name {
    /// The name itself, without backticks or escapes.
    pub text: String,
    /// In backticks, a name can hold anything, and never means a built-in.
    pub quoted: bool,
    /// Where it is, with its backticks.
    pub span: Span,
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text && self.quoted == other.quoted
    }
}

impl Name {
    /// A name without backticks: a built-in, or what a search calls its item.
    pub fn bare(text: impl Into<String>) -> Self {
        Self { text: text.into(), quoted: false, span: Span::default() }
    }

    /// Whether a text can be written without backticks, as far as the grammar goes.
    pub fn is_plain(text: &str) -> bool {
        let mut tokens = super::tokens(text);
        tokens.next().is_some_and(|token| {
            token.kind == super::TokenKind::Word && token.span.range() == (0..text.len())
        })
    }
}

/// A prefix operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    /// `not`
    Not,
    /// `-`
    Negate,
}

labelled_enum! {
    /// An infix operator.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum BinaryOp {
        Or = "or",
        And = "and",
        Equal = "==",
        NotEqual = "!=",
        Less = "<",
        LessOrEqual = "<=",
        Greater = ">",
        GreaterOrEqual = ">=",
        In = "in",
        Add = "+",
        Subtract = "-",
        Multiply = "*",
        Divide = "/",
    }
    /// How a script writes it.
    fn symbol;
}

/// How tightly the operators bind, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Binding {
    If,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Negation,
    Atom,
}

impl BinaryOp {
    /// Its own binding, and the least that its right side must have to need no brackets.
    pub(super) fn bindings(self) -> (Binding, Binding) {
        match self {
            Self::Or => (Binding::Or, Binding::And),
            Self::And => (Binding::And, Binding::Not),
            Self::Add | Self::Subtract => (Binding::Sum, Binding::Product),
            Self::Multiply | Self::Divide => (Binding::Product, Binding::Negation),
            _ => (Binding::Comparison, Binding::Sum),
        }
    }
}

/// `best(a in cast where a != me by a.Timid_Bold)`
#[derive(Clone, Debug, PartialEq)]
pub struct Search {
    /// What it makes of the matches.
    pub kind: SearchKind,
    /// What it calls each item.
    pub item: Name,
    /// What it goes through.
    pub list: Expr,
    /// The test after `where`.
    pub filter: Option<Expr>,
    /// Present exactly when the kind has a [`SearchKind::value_word`].
    pub value: Option<Expr>,
}

labelled_enum! {
    /// What a search makes of the items that match. [`SearchKind::help`] describes each.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum SearchKind {
        Any = "any",
        Count = "count",
        All = "all",
        First = "first",
        Latest = "latest",
        Best = "best",
        Sum = "sum",
        Combine = "combine",
        Each = "each",
    }
    /// How a script writes it.
    fn word;
}

impl SearchKind {
    /// The word that brings in the value worked out for each item, if the search has one.
    pub fn value_word(self) -> Option<&'static str> {
        match self {
            Self::Best => Some("by"),
            Self::Sum | Self::Combine => Some("of"),
            Self::Each => Some("do"),
            _ => None,
        }
    }

    /// What it means, for the reference and for tooltips.
    pub fn help(self) -> &'static str {
        match self {
            Self::Any => "Whether anything in the list matches.",
            Self::Count => "How many in the list match.",
            Self::All => "The list of those that match.",
            Self::First => "The first that matches. It fails if none does.",
            Self::Latest => "The last that matches. It fails if none does.",
            Self::Best => {
                "The match with the greatest score, or the first of equals. It fails if none matches."
            }
            Self::Sum => "The plain sum of a number for each match.",
            Self::Combine => {
                "The bounded sum of a number for each match, which stays between -1 and 1."
            }
            Self::Each => "An effect for each match.",
        }
    }

    /// How it is written: `best(item in list where condition by number)`.
    pub fn usage(self) -> String {
        let value = if self == Self::Each { "effect" } else { "number" };
        let value = self.value_word().map(|word| format!(" {word} {value}")).unwrap_or_default();
        format!("{}(item in list where condition{value})", self.word())
    }
}
