//! A Verb's labels and suffixes, as one template.

use rustc_hash::FxHashSet;

use super::{Site, Translator, Use};
use crate::import::kind::Kind;
use crate::import::source::{DIR_OBJECT, OldSocket, Source};
use crate::import::usage::Usage;
use crate::import::xml::Token;
use crate::template;

/// Each operator, with the form that a template calls it by, and the player's word for herself.
const PRONOUNS: [(&str, &str, &str); 4] = [
    ("NominativePronoun", "they", "I"),
    ("AccusativePronoun", "them", "me"),
    ("GenitivePronoun", "their", "my"),
    ("ReflexivePronoun", "themself", "myself"),
];
const OF_THE_SENTENCE: [&str; 4] =
    ["TheName", "IfSubjectIsNotProtagonist", "IfSubjectIsReactingActor", "ConjugatedVerb"];

const IF_OWN_DEED: &str = "if me == subject";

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
struct Fragment<'p> {
    socket: &'p OldSocket<'p>,
    is_suffix: bool,
    /// Whether the player is putting the sentence together, and so is its Subject.
    is_menu: bool,
    room: usize,
}

impl Fragment<'_> {
    /// A passage that depends on a condition, unless a menu settles that.
    fn choice(&self, test: &str, branches: impl IntoIterator<Item = String>) -> String {
        match self.is_menu && test == IF_OWN_DEED {
            true => branches.into_iter().next().unwrap_or_default(),
            false => passage(test, branches),
        }
    }
}

/// A socket, one of its two scripts, and whether that is the suffix.
type Script<'s> = (&'s OldSocket<'s>, &'s Token<'s>, bool);

impl<'a> Translator<'a> {
    /// The template for a Verb's Events.
    pub fn text(&mut self, site: Site) -> String {
        let pieces = self.visible_pieces(site);
        let text = self.sentence(&pieces, false);
        match text.strip_prefix("{subject}") {
            Some(rest) => format!("{{subject: Who}}{rest}"),
            None if text.is_empty() => "{\"\"}".into(),
            None => text,
        }
    }

    /// The template for the player's menu, unless the Verb's name and its words say the same. It
    /// has no Subject, and stops at the last word.
    pub fn menu_text(&mut self, site: Site) -> String {
        let mut pieces = self.visible_pieces(site);
        pieces.retain(|(socket, ..)| socket.index > 0);
        pieces.pop();
        let is_plain = |(_, script, _): &(_, &Token<'_>, _)| {
            matches!((script.label, script.value), ("TheName", _) | ("TextConstant", ""))
        };
        let names_verb = pieces.first().is_some_and(|(socket, ..)| socket.index == 1);
        let hides_words =
            self.this_verb().is_some_and(|it| it.word_sockets().any(|it| !it.is_visible));
        if (hides_words && !pieces.is_empty()) || (names_verb && !pieces.iter().all(is_plain)) {
            crate::grammar::capitalised(&self.sentence(&pieces, true))
        } else {
            String::new()
        }
    }

    fn visible_pieces(&mut self, site: Site) -> Vec<Script<'a>> {
        self.site = site;
        let sockets = self.this_verb().into_iter().flat_map(|verb| &verb.sockets);
        let visible = sockets.filter(|socket| socket.is_visible);
        visible.flat_map(|it| [(it, &it.label, false), (it, &it.suffix, true)]).collect()
    }

    fn sentence(&mut self, pieces: &[Script<'_>], is_menu: bool) -> String {
        let mut text = String::new();
        for &(socket, script, is_suffix) in pieces {
            let mut piece = Fragment { socket, is_suffix, is_menu, room: MAX_WRITTEN_OUT };
            let words = self.words(script, &mut piece);
            if !text.ends_with(char::is_whitespace) && needs_space(script) {
                text.push(' ');
            }
            text.push_str(&words);
        }
        text.trim().into()
    }

    fn words(&mut self, token: &Token<'_>, piece: &mut Fragment<'_>) -> String {
        if let Some(&operator) = self.usage.operators.get(token.label) {
            return self.custom_words(token, operator, piece);
        }
        let pronoun = PRONOUNS.iter().find(|it| it.0 == token.label);
        match (token.label, &token.arguments[..]) {
            ("TextConstant", _) => template::quote(token.value),
            ("TheName", []) => self.own_name(piece.socket),
            ("Concat" | "Concat3" | "Concat4", parts) => {
                parts.iter().map(|part| self.words(part, piece)).collect()
            }
            ("PickUpperTextIf", [test, branches @ ..]) if branches.len() == 2 => {
                let test = format!("if {}", self.inline(test, Use::Test));
                let branches = branches.iter().map(|it| self.words(it, piece)).collect::<Vec<_>>();
                piece.choice(&test, branches)
            }
            ("IfSubjectIsNotProtagonist", [other]) => {
                let branches = [self.own_name(piece.socket), self.words(other, piece)];
                piece.choice(IF_OWN_DEED, branches)
            }
            ("IfSubjectIsReactingActor", branches @ [_, _]) => {
                let branches = branches.iter().map(|it| self.words(it, piece)).collect::<Vec<_>>();
                piece.choice(IF_OWN_DEED, branches)
            }
            ("ConjugatedVerb", [verb]) => {
                self.words(verb, piece) + if piece.is_menu { "" } else { "{if me != subject: s}" }
            }
            (label, [texts @ .., amount]) if grades(label) == Some(texts.len()) => {
                let amount = self.inline(amount, Use::Operand);
                let quantifier =
                    amount.strip_suffix(".value").filter(|it| !it.contains(['-', ' ']));
                passage(quantifier.unwrap_or(&amount), texts.iter().map(|it| self.words(it, piece)))
            }
            (_, [actor]) if let Some(&(_, form, own)) = pronoun => {
                let who = self.inline(actor, Use::Operand);
                match (piece.is_menu, &*who) {
                    (true, "subject" | "me") => own.into(),
                    _ => self.pronoun(who, form, piece),
                }
            }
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

    fn custom_words(
        &mut self,
        call: &Token<'_>,
        operator: usize,
        piece: &mut Fragment<'_>,
    ) -> String {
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
            (1, Some(verb)) => template::quote(self.source.name(Kind::Verb, verb)),
            _ if socket.kind == Kind::Quantifier => format!("{{{}}}", socket.name()),
            _ => format!("{{{}: name}}", spoken_name(socket)),
        }
    }

    /// Storytron gives a pronoun for the reader, and for an Actor whom the sentence has named.
    fn pronoun(&self, who: String, form: &str, piece: &Fragment<'_>) -> String {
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
            "their" | "themself" => {
                let name = format!("{{{who}}}{}", if form == "their" { "'s" } else { "" });
                passage(&format!("if {who} == me"), [pronoun.clone(), name])
            }
            _ => format!("{{{who}}}"),
        };
        // That an object might be the Subject herself is not worth a condition in every text.
        let is_plain_object = who == spoken_name(piece.socket) && named == ["subject"];
        match named.contains(&who) {
            true => pronoun,
            false if named.is_empty() || is_plain_object => name,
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
