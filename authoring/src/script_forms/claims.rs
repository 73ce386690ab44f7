//! Claims as clauses: "that the Steward pushed Hugh", "that I was in the pantry at midnight". An
//! `intend` spells out a sentence in the same way.

use greenroom_engine::prose::past_tense;
use greenroom_engine::script::{Referent, Shape, builtins, quote_name};
use greenroom_engine::syntax::{Expr, ExprKind};
use greenroom_engine::world::{ItemKind, Travel, Type, Verb, WordKind};

use super::builder::FormBuilder;
use super::phrases::Inflection;
use super::snippets::{Origin, Snippet, Snippets};
use super::splice::Splice;
use super::{Menu, MenuItem};
use crate::english::conjugate;

const ACTOR: Shape = Shape::Is(Type::Actor);
const STAGE: Shape = Shape::Is(Type::Stage);
const EVENT: Shape = Shape::Is(Type::Event);
/// A menu offers a claim of this many Verbs. Any other is picked from the claim's own Verb menu.
const MAX_CLAIMS_OFFERED: usize = 30;
/// A menu offers sentences about this many named accounts. Any other is picked in such a sentence.
const MAX_NAMED_OFFERED: usize = 8;

impl<'r> FormBuilder<'r> {
    /// The name and arguments of a call that makes a claim.
    fn claim_call(&self, expr: &'r Expr) -> Option<(&'r str, &'r [Expr])> {
        let ExprKind::Call(name, arguments) = &expr.kind else { return None };
        let is_built_in = matches!(self.referent(name.span)?, Referent::Builtin(_));
        is_built_in.then_some((&name.text, arguments))
    }

    /// Whether an expression reads as a clause that begins with "that".
    pub(super) fn is_clause(&self, expr: &'r Expr) -> bool {
        match self.claim_call(expr) {
            Some(("claim", [_, _, ..]) | ("was_at", [_, _, _])) => true,
            Some(("placed", [inner, _, _]) | ("denial", [inner])) => self.is_clause(inner),
            _ => false,
        }
    }

    /// Adds a clause to the present line, and gives the position of the menu that replaces it.
    pub(super) fn clause(&mut self, expr: &'r Expr, head: Menu) -> Option<usize> {
        match self.claim_call(expr)? {
            ("placed", [inner, stage, minute]) => {
                self.phrase(inner, EVENT);
                let at = self.menu(Menu { label: "in".into(), ..head });
                self.setting(stage, minute);
                at
            }
            ("denial", [inner]) => {
                self.words("that");
                let at = self.menu(Menu { label: "it is not true".into(), ..head });
                self.phrase(inner, EVENT);
                at
            }
            ("was_at", [actor, stage, minute]) => {
                let at = self.menu(Menu { label: "that".into(), ..head });
                self.inflected(actor, ACTOR, Inflection::SUBJECT);
                self.words("was in");
                self.setting(stage, minute);
                at
            }
            (_, [subject, verb, words @ ..]) => {
                let at = self.menu(Menu { label: "that".into(), ..head });
                let who = self.inflected(subject, ACTOR, Inflection::SUBJECT);
                self.allow_unsaid(who, subject, ACTOR);
                self.deed(expr, ("claim", past_tense), subject, verb, words);
                at
            }
            _ => None,
        }
    }

    /// The Actor, the Verb and the words of an `intend`.
    pub(super) fn intended(&self, expr: &'r Expr) -> Option<(&'r Expr, &'r Expr, &'r [Expr])> {
        match self.claim_call(expr)? {
            ("intend", [actor, verb, words @ ..]) => Some((actor, verb, words)),
            _ => None,
        }
    }

    /// Adds an `intend` to the present line, and gives the position of the menu that replaces it.
    pub(super) fn intention(&mut self, expr: &'r Expr, head: Menu) -> Option<usize> {
        let (actor, verb, words) = self.intended(expr)?;
        self.inflected(actor, ACTOR, Inflection::SUBJECT);
        let at =
            self.menu(Menu { label: conjugate("intends to", self.person(actor), false), ..head });
        self.deed(expr, ("intend", str::to_owned), actor, verb, words);
        at
    }

    fn setting(&mut self, stage: &'r Expr, minute: &'r Expr) {
        self.phrase(stage, STAGE);
        self.words("at");
        self.moment(minute);
    }

    /// In a claim, none is a word left unsaid: "someone", not "nobody".
    fn allow_unsaid(&mut self, at: Option<usize>, word: &Expr, shape: Shape) {
        let unsaid = match shape {
            ACTOR => "someone",
            STAGE => "somewhere",
            _ => "something",
        };
        let Some(menu) = self.menu_at(at) else { return };
        if matches!(word.kind, ExprKind::None) {
            menu.label = unsaid.into();
        } else {
            let item = MenuItem::new(unsaid, Splice::expression(word.span, &["none"]));
            menu.fixed.push(MenuItem { help: "Leaves it unsaid.".into(), ..item });
        }
    }

    /// A Verb in some tense, whose menu also refits the words after it, and then those words.
    fn deed(
        &mut self,
        claim: &Expr,
        (function, in_tense): (&str, fn(&str) -> String),
        subject: &Expr,
        verb: &'r Expr,
        words: &'r [Expr],
    ) {
        let world = self.program.world();
        let named = match &verb.kind {
            ExprKind::Name(name) => match self.referent(name.span) {
                Some(Referent::Item(it)) if it.kind == ItemKind::Verb => {
                    Some(&world.verbs[it.index])
                }
                _ => None,
            },
            _ => None,
        };
        let refitted = |other: &Verb| {
            let mut unused: Vec<_> = words.iter().collect();
            let mut text =
                format!("{function}({}, {}", self.text(subject), quote_name(&other.name));
            for socket in &other.sockets {
                let fits =
                    unused.iter().position(|it| self.type_of(it) == Some(socket.kind().into()));
                text.extend([", ", fits.map_or("none", |at| self.text(unused.remove(at)))]);
            }
            MenuItem::new(in_tense(&other.name), Splice::expression(claim.span, &[&(text + ")")]))
        };
        match named {
            Some(named) => {
                let fixed = world.verbs.iter().map(|other| refitted(other)).collect();
                let (label, is_wrong) = (in_tense(&named.name), named.sockets.len() != words.len());
                self.menu(Menu {
                    label,
                    names: Some(Type::Verb),
                    fixed,
                    is_wrong,
                    ..Menu::default()
                });
            }
            None => {
                self.words(if function == "claim" { "did" } else { "" });
                self.phrase(verb, Shape::Is(Type::Verb));
            }
        }
        for (position, word) in words.iter().enumerate() {
            let socket = named.and_then(|verb| verb.sockets.get(position));
            if position > 0 {
                self.words(&socket.map_or(",".into(), |it| format!(", {}:", it.name())));
            }
            let shape = socket.map_or(Shape::Word, |it| Shape::Is(it.kind().into()));
            let at = self.bracketed(word, shape);
            if function == "claim" {
                self.allow_unsaid(at, word, shape);
            }
        }
    }
}

/// Whether a snippet is a call that makes an account.
pub(super) fn is_account(snippet: &Snippet) -> bool {
    let name = snippet.text.split_once('(').map(|(name, _)| name);
    builtins().any(|it| Some(it.name) == name && it.is_about_belief())
}

impl Snippets<'_> {
    /// An alibi, true or not, and a claim of each Verb that is likely to be told of.
    pub fn claims(&self) -> Vec<Snippet> {
        let true_alibi = self.likely(ACTOR, &[]).map(|actor| {
            let text = format!("recalls({actor}, {actor}, {})", self.likely_moment());
            account(text).help("Her true alibi: where she really was.")
        });
        let alibis = self.alibi().into_iter().chain(true_alibi);
        alibis.chain(self.deeds().take(MAX_CLAIMS_OFFERED)).collect()
    }

    fn alibi(&self) -> Option<Snippet> {
        let (actor, stage) = (self.likely(ACTOR, &[])?, self.likely(STAGE, &[])?);
        Some(account(format!("was_at({actor}, {stage}, {})", self.likely_moment())))
    }

    /// A claim of each Verb, the most important first.
    fn deeds(&self) -> impl Iterator<Item = Snippet> {
        let system = self.program.system_verbs().map(|verb| verb.map(|it| it.index()));
        let verbs = self.program.world().verbs.iter().enumerate().filter(|(index, verb)| {
            verb.travel == Travel::Stays && !system.contains(&Some(*index))
        });
        let mut verbs: Vec<_> = verbs.map(|(_, verb)| verb).collect();
        verbs.sort_by(|a, b| b.importance.total_cmp(&a.importance));
        // Few lies are about a telling.
        verbs.sort_by_key(|verb| verb.sockets.iter().any(|it| it.kind() == WordKind::Event));
        verbs.into_iter().filter_map(|verb| {
            let mut words = vec![self.likely(ACTOR, &[])?];
            for socket in &verb.sockets {
                let word = self.likely(Shape::Is(socket.kind().into()), &words);
                words.push(word.filter(|it| it != "plan").unwrap_or("none".into()));
            }
            words.insert(1, quote_name(&verb.name));
            Some(account(format!("claim({})", words.join(", "))))
        })
    }

    /// An alibi and the likeliest deed, each as the last argument of a call.
    fn with_claims(&self, function: &str, actors: &[String], gives: Type) -> Vec<Snippet> {
        let call = |claim: Snippet| {
            let text = format!("{function}({}, {})", actors.join(", "), claim.text);
            Snippet { text, gives, ..claim }
        };
        self.alibi().into_iter().chain(self.deeds().next()).map(call).collect()
    }

    /// "I tell the object that I was in the hall", "I tell everyone there that Ada robbed Bram".
    pub fn tellings_of_claims(&self) -> Vec<Snippet> {
        let Some(teller) = self.likely(ACTOR, &[]) else { return Vec::new() };
        let listener = self.words.iter().find(|it| it.text == "this.object");
        let teller = [teller];
        let listener = listener.map(|it| it.text.clone()).or_else(|| self.likely(ACTOR, &teller));
        let both: Vec<_> = teller.iter().cloned().chain(listener).collect();
        let mut tellings = Vec::new();
        for named in self.named_accounts() {
            let [one, other] = &both[..] else { break };
            for told in [named.clone(), format!("denial({named})")] {
                // In a conversation it is as often the object who tells.
                let pairs = [(one, other), (other, one)].into_iter();
                tellings.extend(pairs.map(|(by, to)| Snippet {
                    gives: Type::Effect,
                    ..account(format!("tell({by}, {to}, {told})"))
                }));
            }
        }
        tellings.extend(self.with_claims("tell", &both, Type::Effect));
        tellings.extend(self.with_claims("tell_all", &teller, Type::Effect));
        tellings
    }

    /// The variables that start as a claim, such as “Col's alibi”.
    fn named_accounts(&self) -> impl Iterator<Item = String> {
        let variables = self.program.world().variables.iter();
        let named = variables.filter(|it| it.holds == Type::Event && !it.initial.is_empty());
        named.take(MAX_NAMED_OFFERED).map(|it| quote_name(&it.name))
    }

    /// "I do not believe the news", "I believe that Ada robbed Bram".
    pub fn beliefs(&self) -> Vec<Snippet> {
        let Some(holder) = self.likely(ACTOR, &[]) else { return Vec::new() };
        let doubt = self.likely(EVENT, &[]).map(|news| {
            let text = format!("not believes({holder}, {news})");
            let help = "She knows better, or has as good word against it, or has not heard it.";
            Snippet { gives: Type::Condition, ..account(text).help(help) }
        });
        let object = self.words.iter().find(|it| it.text == "this.object").map(|it| &it.text);
        let mut tests = Vec::new();
        for named in self.named_accounts() {
            for holder in std::iter::once(&holder).chain(object) {
                tests.extend([
                    (format!("knows_of({holder}, {named})"), ""),
                    (format!("believes({holder}, {named})"), ""),
                    (format!("not believes({holder}, {named})"), ""),
                    (
                        format!("knows_of({holder}, denial({named}))"),
                        "The liar is caught: someone has contradicted it, if only one word against another.",
                    ),
                    (
                        format!("believes({holder}, denial({named}))"),
                        "The lie is disproved: she saw otherwise, or more is said against it than for it.",
                    ),
                ]);
            }
        }
        let named = tests
            .into_iter()
            .map(|(text, help)| Snippet::new(text, Type::Condition, Origin::Variable).help(help));
        named.chain(doubt).chain(self.with_claims("believes", &[holder], Type::Condition)).collect()
    }
}

fn account(text: String) -> Snippet {
    let snippet = Snippet::new(text, Type::Event, Origin::Story { is_settable: false });
    snippet.help("A claim, which need not have happened.")
}
