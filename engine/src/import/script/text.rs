//! A Verb's labels and suffixes, as one template.

use rustc_hash::FxHashSet;

use super::{Site, Translator, Use, comment_lines};
use crate::import::kind::Kind;
use crate::import::source::{DIR_OBJECT, OldSocket, Source};
use crate::import::usage::Usage;
use crate::import::xml::Token;
use crate::prose;

const PRONOUNS: [(&str, &str); 4] = [
    ("NominativePronoun", "they"),
    ("AccusativePronoun", "them"),
    ("GenitivePronoun", "their"),
    ("ReflexivePronoun", "themself"),
];
const OF_THE_SENTENCE: [&str; 4] =
    ["TheName", "IfSubjectIsNotProtagonist", "IfSubjectIsReactingActor", "ConjugatedVerb"];

/// How many tokens of custom operators one text may have written out in it.
const MAX_WRITTEN_OUT: usize = 1000;

/// How many texts an operator such as `CalculatedText5` picks from.
pub(super) fn grades(label: &str) -> Option<usize> {
    label.strip_prefix("CalculatedText")?.parse().ok().filter(|it| [3, 5, 7, 9, 11].contains(it))
}

/// The custom operators that no function can stand for, since one sees only what it is given.
pub(super) fn sentence_operators(source: &Source<'_>, usage: &Usage<'_>) -> FxHashSet<usize> {
    let mut found = FxHashSet::default();
    loop {
        let needs_sentence = |token: &Token<'_>| match usage.operators.get(token.label) {
            Some(callee) => found.contains(callee),
            None => {
                OF_THE_SENTENCE.contains(&token.label)
                    || PRONOUNS.iter().any(|it| it.0 == token.label)
            }
        };
        let operators = 0..source.operators.len();
        let more: FxHashSet<_> =
            operators.filter(|&it| source.operators[it].body.walk().any(needs_sentence)).collect();
        if more.len() == found.len() {
            return found;
        }
        found = more;
    }
}

/// One label or suffix, as it is put into words.
struct Piece<'p> {
    socket: &'p OldSocket<'p>,
    is_suffix: bool,
    room: usize,
}

impl Translator<'_> {
    /// The template, and the comments on the scripts that it is made from.
    pub fn text(&mut self, site: Site) -> (String, Vec<String>) {
        self.site = site;
        let sockets = self.this_verb().into_iter().flat_map(|verb| &verb.sockets);
        let (mut text, mut comments) = (String::new(), Vec::new());
        for socket in sockets.filter(|socket| socket.is_visible) {
            for (script, is_suffix) in [(&socket.label, false), (&socket.suffix, true)] {
                let words =
                    self.words(script, &mut Piece { socket, is_suffix, room: MAX_WRITTEN_OUT });
                if !text.ends_with(char::is_whitespace) && needs_space(script) {
                    text.push(' ');
                }
                text.push_str(&words);
                comments.extend(script.walk().flat_map(comment_lines).map(String::from));
            }
        }
        let text = if text.trim().is_empty() { "{\"\"}" } else { text.trim() };
        (text.into(), comments)
    }

    fn words(&mut self, token: &Token<'_>, piece: &mut Piece<'_>) -> String {
        if let Some(&operator) = self.usage.operators.get(token.label) {
            return self.custom_words(token, operator, piece);
        }
        let pronoun = PRONOUNS.iter().find(|(label, _)| *label == token.label);
        match (token.label, &token.arguments[..]) {
            ("TextConstant", _) => prose::quote(token.value),
            ("TheName", []) => self.own_name(piece.socket),
            ("Concat" | "Concat3" | "Concat4", parts) => {
                parts.iter().map(|part| self.words(part, piece)).collect()
            }
            ("PickUpperTextIf", [test, branches @ ..]) if branches.len() == 2 => {
                let test = format!("if {}", self.inline(test, Use::Test));
                passage(&test, branches.iter().map(|it| self.words(it, piece)))
            }
            ("IfSubjectIsNotProtagonist", [other]) => {
                passage("if subject == me", [self.own_name(piece.socket), self.words(other, piece)])
            }
            ("IfSubjectIsReactingActor", branches @ [_, _]) => {
                passage("if subject == me", branches.iter().map(|it| self.words(it, piece)))
            }
            ("ConjugatedVerb", [verb]) => self.words(verb, piece) + "{if subject != me: s}",
            (label, [texts @ .., amount]) if grades(label) == Some(texts.len()) => {
                let amount = self.inline(amount, Use::Operand);
                let quantifier =
                    amount.strip_suffix(".value").filter(|it| !it.contains(['-', ' ']));
                passage(quantifier.unwrap_or(&amount), texts.iter().map(|it| self.words(it, piece)))
            }
            (_, [actor]) if let Some((_, form)) = pronoun => self.pronoun(actor, form, piece),
            (label, [word]) if Kind::between(label, "", "Name").is_some() => {
                format!("{{{}: name}}", self.inline(word, Use::Operand))
            }
            _ => format!("{{{}}}", self.inline(token, Use::Operand)),
        }
    }

    fn inline(&mut self, token: &Token<'_>, purpose: Use) -> String {
        let expr = self.expr(token, purpose);
        self.print(&expr)
    }

    fn custom_words(&mut self, call: &Token<'_>, operator: usize, piece: &mut Piece<'_>) -> String {
        let is_plain = |it: &Token<'_>| self.usage.operators.get(it.label) != Some(&operator);
        let body = &self.source.operators[operator].body;
        if self.sentence_operators.contains(&operator) && body.walk().all(is_plain) {
            let body = with_arguments(body, &call.arguments);
            if let Some(room) = piece.room.checked_sub(body.walk().count()) {
                piece.room = room;
                return self.words(&body, piece);
            }
            self.report
                .problem(&self.site.place, format!("{} is too long to write out", call.label));
        }
        format!("{{{}}}", self.inline(call, Use::Operand))
    }

    fn own_name(&self, socket: &OldSocket<'_>) -> String {
        match (socket.index, self.site.verb) {
            (1, Some(verb)) => prose::quote(self.source.name(Kind::Verb, verb)),
            _ if socket.kind == Kind::Quantifier => format!("{{{}}}", socket.name()),
            _ => format!("{{{}: name}}", spoken_name(socket)),
        }
    }

    /// Storytron gives a pronoun for the reader, and for an Actor whom the sentence has named.
    fn pronoun(&mut self, actor: &Token<'_>, form: &str, piece: &Piece<'_>) -> String {
        let who = self.inline(actor, Use::Operand);
        let (verb, own) = (self.this_verb(), piece.socket.index);
        let first_actor = verb.and_then(|verb| verb.actor_sockets().next()).map(|it| it.index);
        let is_named = |socket: &&OldSocket<'_>| match socket.index {
            _ if socket.kind != Kind::Actor => false,
            0 => piece.is_suffix || own > 0,
            index if Some(index) == first_actor => piece.is_suffix || own > DIR_OBJECT,
            index => form == "they" && (piece.is_suffix || own > index),
        };
        let sockets = verb.into_iter().flat_map(|verb| &verb.sockets);
        let named: Vec<_> = sockets.filter(is_named).map(spoken_name).collect();
        let pronoun =
            if who == "subject" { format!("{{{form}}}") } else { format!("{{{who}: {form}}}") };
        let name = match form {
            "their" => format!("{{{who}}}'s"),
            "themself" => {
                passage(&format!("if {who} == me"), [pronoun.clone(), format!("{{{who}}}")])
            }
            _ => format!("{{{who}}}"),
        };
        match named.contains(&who) {
            true => pronoun,
            false if named.is_empty() || who == spoken_name(piece.socket) => name,
            false => passage(&format!("if {who} in [{}]", named.join(", ")), [pronoun, name]),
        }
    }
}

fn spoken_name(socket: &OldSocket<'_>) -> String {
    if socket.index == 0 { "subject".into() } else { socket.name() }
}

fn with_arguments<'t>(body: &Token<'t>, arguments: &[Token<'t>]) -> Token<'t> {
    let argument = body.value.parse().ok().and_then(|position: usize| arguments.get(position));
    match argument.filter(|_| body.label == Token::PARAMETER) {
        Some(argument) => argument.clone(),
        None => Token {
            arguments: body.arguments.iter().map(|it| with_arguments(it, arguments)).collect(),
            comments: Vec::new(),
            ..*body
        },
    }
}

/// Whether a piece can begin with a word, and so must be set apart from the one before.
fn needs_space(token: &Token<'_>) -> bool {
    match (token.label, &token.arguments[..]) {
        ("TextConstant", _) => token.value.starts_with(|c| !".,:; \n".contains(c)),
        ("Concat" | "Concat3" | "Concat4", parts) => {
            let is_empty = |it: &&Token<'_>| it.label == "TextConstant" && it.value.is_empty();
            parts
                .iter()
                .find(|it| !is_empty(it))
                .is_some_and(|first| needs_space(first) || first.label != "TextConstant")
        }
        ("PickUpperTextIf", [_, branches @ ..]) => branches.iter().any(needs_space),
        _ => true,
    }
}

fn passage(head: &str, branches: impl IntoIterator<Item = String>) -> String {
    let mut branches: Vec<_> = branches.into_iter().collect();
    if head.starts_with("if ") {
        branches.pop_if(|last| last.is_empty());
    }
    format!("{{{head}: {}}}", branches.join("|"))
}
