//! Reads tokens into a tree, by precedence climbing.

use super::lexer::unescape;
use super::tree::Binding;
use super::{
    BinaryOp, Diagnostic, Expr, ExprKind, Name, Search, SearchKind, Span, Token, TokenKind, Tree,
    UnaryOp, tokens,
};

/// How deeply a script may nest. Each link in a chain such as `a + b + c` is a level.
pub const MAX_DEPTH: usize = 200;

/// How many bytes a script may have.
const MAX_LENGTH: usize = 1_000_000;

/// Reads a script. Only the first mistake is reported, as later ones mostly follow from it.
pub fn parse(source: &str) -> (Tree, Option<Diagnostic>) {
    if source.len() > MAX_LENGTH {
        let message = format!("the script is longer than the limit of {MAX_LENGTH} bytes");
        let tree = Tree { expr: Some(ExprKind::Error.into()), closing_comments: Vec::new() };
        return (tree, Some(Diagnostic::new(Span::default(), message)));
    }
    let mut parser = Parser {
        source,
        tokens: tokens(source).collect(),
        next: 0,
        previous: Span::default(),
        comments: Vec::new(),
        depth: 0,
        deepest: 0,
        open_brackets: 0,
        mistake: None,
    };
    parser.gather_comments();
    let expr = parser.peek().is_some().then(|| parser.expression(Binding::If));
    if parser.peek().is_some() {
        parser.unexpected("the end of the script");
    }
    (Tree { expr, closing_comments: parser.comments }, parser.mistake)
}

struct Parser<'s> {
    source: &'s str,
    tokens: Vec<Token>,
    next: usize,
    previous: Span,
    /// Comments to attach to the next expression.
    comments: Vec<String>,
    depth: usize,
    /// The depth of the lowest leaf in the expression being read.
    deepest: usize,
    /// These are limited apart from the levels, since printing a script may add some.
    open_brackets: usize,
    mistake: Option<Diagnostic>,
}

impl<'s> Parser<'s> {
    fn expression(&mut self, least: Binding) -> Expr {
        self.depth += 1;
        let deepest_beside = std::mem::replace(&mut self.deepest, self.depth - 1);
        self.add_level();
        let mut left = self.operand(least);
        let mut compared = false;
        while let Some(op) = BinaryOp::ALL.into_iter().find(|op| self.at(op.symbol())) {
            let (own, right) = op.bindings();
            if own < least {
                break;
            }
            let span = self.advance();
            if compared && own == Binding::Comparison {
                let chained = Diagnostic::new(span, "one comparison cannot follow another");
                self.report(chained.hint("Join the two with `and`."));
            }
            compared = own == Binding::Comparison;
            self.add_level();
            let (start, right) = (left.span, self.expression(right));
            left = self.node(start, ExprKind::Binary(op, left.into(), right.into()));
        }
        self.depth -= 1;
        self.deepest = self.deepest.max(deepest_beside);
        left
    }

    /// Adds a level above all that has been parsed of the current expression, and checks the limit.
    fn add_level(&mut self) {
        self.deepest += 1;
        if self.deepest.max(self.open_brackets) > MAX_DEPTH {
            let message = format!("the script is nested more than {MAX_DEPTH} levels deep");
            self.report(
                Diagnostic::new(self.previous, message).hint("Move a part into a function."),
            );
        }
    }

    fn operand(&mut self, least: Binding) -> Expr {
        if self.at("(") {
            let start = self.advance();
            (self.depth, self.open_brackets) = (self.depth - 1, self.open_brackets + 1);
            let mut inner = self.expression(Binding::If);
            (self.depth, self.open_brackets) = (self.depth + 1, self.open_brackets - 1);
            self.expect(")");
            inner.span = start.to(self.previous);
            return self.members(inner);
        }
        let comments = std::mem::take(&mut self.comments);
        let start = self.upcoming();
        let kind = if self.eat("not") {
            ExprKind::Unary(UnaryOp::Not, self.expression(least.max(Binding::Not)).into())
        } else if self.eat("-") || self.eat("−") {
            match self.peek() {
                Some(TokenKind::Number) => ExprKind::Number(-self.number()),
                _ => ExprKind::Unary(UnaryOp::Negate, self.expression(Binding::Negation).into()),
            }
        } else if self.eat("if") {
            self.conditional()
        } else {
            self.atom()
        };
        let expr = Expr { comments, ..self.node(start, kind) };
        self.members(expr)
    }

    fn conditional(&mut self) -> ExprKind {
        let test = self.expression(Binding::If);
        self.expect("then");
        let then = self.expression(Binding::If);
        let otherwise = self.eat("else").then(|| self.expression(Binding::If).into());
        ExprKind::If(test.into(), then.into(), otherwise)
    }

    fn atom(&mut self) -> ExprKind {
        match self.peek() {
            Some(TokenKind::Number) => ExprKind::Number(self.number()),
            Some(TokenKind::Text) => ExprKind::Text(unescape(self.take_text())),
            Some(TokenKind::Word | TokenKind::Quoted) => self.name_or_call(),
            _ if self.eat("true") => ExprKind::Bool(true),
            _ if self.eat("false") => ExprKind::Bool(false),
            _ if self.eat("none") => ExprKind::None,
            _ if self.eat("[") => ExprKind::List(self.items("]")),
            _ => {
                self.unexpected("a value");
                ExprKind::Error
            }
        }
    }

    fn name_or_call(&mut self) -> ExprKind {
        let name = self.name();
        if !self.eat("(") {
            return ExprKind::Name(name);
        }
        match SearchKind::ALL.into_iter().find(|kind| !name.quoted && kind.word() == name.text) {
            Some(kind) => ExprKind::Search(self.search(kind).into()),
            None => ExprKind::Call(name, self.items(")")),
        }
    }

    fn search(&mut self, kind: SearchKind) -> Search {
        let item = self.name();
        self.expect("in");
        let list = self.expression(Binding::If);
        let filter = self.eat("where").then(|| self.expression(Binding::If));
        let value = kind.value_word().map(|word| {
            self.expect(word);
            self.expression(Binding::If)
        });
        self.expect(")");
        Search { kind, item, list, filter, value }
    }

    fn items(&mut self, closing: &str) -> Vec<Expr> {
        let mut items = Vec::new();
        while self.peek().is_some() && !self.at(closing) {
            items.push(self.expression(Binding::If));
            if !self.eat(",") {
                break;
            }
        }
        self.expect(closing);
        items
    }

    fn members(&mut self, mut expr: Expr) -> Expr {
        loop {
            let start = expr.span;
            let kind = if self.eat(".") {
                self.add_level();
                ExprKind::Member(expr.into(), self.name())
            } else if self.eat("[") {
                self.add_level();
                let index = self.expression(Binding::If);
                self.expect("]");
                ExprKind::Index(expr.into(), index.into())
            } else {
                return expr;
            };
            expr = self.node(start, kind);
        }
    }

    fn name(&mut self) -> Name {
        let span = self.upcoming();
        match self.peek() {
            Some(TokenKind::Word) => Name { span, ..Name::bare(self.take_text()) },
            Some(TokenKind::Quoted) => {
                Name { text: unescape(self.take_text()), quoted: true, span }
            }
            _ => {
                self.unexpected("a name");
                Name { span: Span { end: span.start, ..span }, ..Name::bare("") }
            }
        }
    }

    fn number(&mut self) -> f32 {
        let text = self.take_text();
        text.parse().ok().filter(|number: &f32| number.is_finite()).unwrap_or_else(|| {
            self.report(Diagnostic::new(self.previous, format!("{text} is not a usable number")));
            0.0
        })
    }

    fn node(&self, start: Span, kind: ExprKind) -> Expr {
        let span = Span { start: start.start, end: self.previous.end.max(start.start) };
        Expr { kind, span, comments: Vec::new() }
    }

    /// The next token's kind. After a mistake there is none, which unwinds the parser.
    fn peek(&self) -> Option<TokenKind> {
        self.tokens.get(self.next).filter(|_| self.mistake.is_none()).map(|token| token.kind)
    }

    fn upcoming(&self) -> Span {
        let end = Span::new(self.source.len(), self.source.len());
        self.tokens.get(self.next).map_or(end, |token| token.span)
    }

    fn at(&self, text: &str) -> bool {
        matches!(self.peek(), Some(TokenKind::Symbol | TokenKind::Keyword))
            && &self.source[self.upcoming().range()] == text
    }

    fn advance(&mut self) -> Span {
        self.previous = self.upcoming();
        self.next += 1;
        self.gather_comments();
        self.previous
    }

    fn take_text(&mut self) -> &'s str {
        &self.source[self.advance().range()]
    }

    fn gather_comments(&mut self) {
        while self.peek() == Some(TokenKind::Comment) {
            self.comments.push(self.source[self.upcoming().range()][2..].trim().into());
            self.next += 1;
        }
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.at(text);
        if found {
            self.advance();
        }
        found
    }

    fn expect(&mut self, text: &str) {
        if !self.eat(text) {
            self.unexpected(&format!("`{text}`"));
        }
    }

    fn unexpected(&mut self, wanted: &str) {
        let span = self.upcoming();
        let found = &self.source[span.range()];
        let plain = Diagnostic::new(span, format!("expected {wanted}, found `{found}`"));
        let follows_word = Name::is_plain(&self.source[self.previous.range()]);
        let diagnostic = match (self.peek(), found) {
            (None, _) => Diagnostic::new(self.previous, format!("expected {wanted} after this")),
            (Some(TokenKind::Unclosed), _) => {
                Diagnostic::new(span, format!("the closing {} is missing", &found[..1]))
            }
            (_, "=" | "is") => plain.suggest(Some("==".into())),
            (_, "&" | "|" | "!") => plain.hint("Conditions are joined with `and`, `or` and `not`."),
            (_, "'" | "“" | "‘") => {
                plain.hint("Put a text in \"straight quotes\", and a name in `backticks`.")
            }
            (_, ",") => plain.hint("A decimal is written with a point, as in 0.5."),
            (Some(TokenKind::Word | TokenKind::Keyword), _) if follows_word => {
                plain.hint("A name of several words goes in backticks, as in `the letter`.")
            }
            _ => plain,
        };
        self.report(diagnostic);
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.mistake.get_or_insert(diagnostic);
    }
}
