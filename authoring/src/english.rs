//! Scripts in English: the wording of built-ins, functions and operators, and how it is inflected.
//!
//! Script forms and explanations both take their words from here. A form adds menus to them, and
//! an explanation the values from a run.

use greenroom_engine::prose::plain_form;
use greenroom_engine::script::{Builtin, Context, Shape, Usage};
use greenroom_engine::syntax::{BinaryOp, SearchKind};
use greenroom_engine::world::{Function, Type, WordKind};

const CLAUSE_OPENERS: [&str; 8] =
    ["since", "that", "which", "when", "where", "whether", "what", "whom"];

/// Words after which "has" means owning, and is denied with "does not have".
const DETERMINERS: [&str; 9] =
    ["", "a", "an", "the", "some", "something", "someone", "any", "enough"];

/// How a call reads, as in "{0} knows of {1}".
#[derive(Clone)]
pub(crate) struct Phrase(pub Vec<PhrasePart>);

#[derive(Clone)]
pub(crate) enum PhrasePart {
    Words(String),
    /// The words that name the call: its verb, if it has one.
    Head(String),
    /// The argument at this index.
    Argument(usize, Case),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Case {
    Subject,
    Object,
    Possessive,
}

/// What a verb agrees with: "I", "she" or "they".
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Person {
    First,
    Third,
    Plural,
}

impl Phrase {
    pub fn of_builtin(builtin: &Builtin) -> Self {
        Self(parse_phrase(&builtin_wording(builtin)))
    }

    /// "{0} is drunk".
    pub fn of_status(name: &str) -> Self {
        Self(vec![argument(0, false), PhrasePart::Head(format!("is {}", name.replace('_', " ")))])
    }

    /// For `set` with a statement, and true or false: "make it true that I am drunk".
    pub fn of_setting_truth() -> Self {
        Self(parse_phrase("[make it] {1} that {0}"))
    }

    /// The phrase that an author gave a function, if it is a valid one.
    pub fn of_function(function: &Function) -> Option<Self> {
        fill_blanks(&function.reads, function.parameters.len()).map(Self)
    }

    /// A function's name, for its arguments. More than two are labelled with their parameters' names.
    pub fn from_signature(function: &Function) -> Self {
        let mut parts = vec![PhrasePart::Head(function.name.clone())];
        for (index, parameter) in function.parameters.iter().enumerate() {
            let words = match index {
                _ if function.parameters.len() > 2 => format!("{}:", parameter.name),
                0 => "for".into(),
                _ => "and".into(),
            };
            parts.extend([PhrasePart::Words(words), argument(index, false)]);
        }
        Self(parts)
    }

    /// The index of the argument that is its subject, if it is a subject followed by a verb.
    pub fn subject(&self) -> Option<usize> {
        match self.0[..] {
            [PhrasePart::Argument(index, Case::Object), PhrasePart::Head(_), ..] => Some(index),
            _ => None,
        }
    }

    /// Whether it has a subject of its own, even if that is only "it", and so can be denied.
    pub fn is_statement(&self) -> bool {
        self.subject().is_some()
            || matches!(self.0.first(), Some(PhrasePart::Head(words)) if words.starts_with("it is "))
    }

    /// Words it for an argument that has no subject, and so is a command: "it is possible to cancel my Plans".
    pub fn lead_into(&mut self, effect: &Self) {
        if let (Some(PhrasePart::Head(head)), None) = (self.0.first_mut(), effect.subject()) {
            *head = head.replace(" that", " to");
        }
    }

    /// The positions of the subjects of clauses within it, as in "the minutes since I last did".
    fn inner_subjects(&self) -> Vec<usize> {
        use PhrasePart::{Argument, Head, Words};
        let is_clause = |parts: &[PhrasePart]| match parts {
            [Head(before) | Words(before), Argument(_, Case::Object), Head(_) | Words(_)] => {
                before.rsplit(' ').next().is_some_and(|it| CLAUSE_OPENERS.contains(&it))
            }
            _ => false,
        };
        self.0.windows(3).enumerate().filter(|it| is_clause(it.1)).map(|it| it.0 + 1).collect()
    }

    /// Makes the verb of each clause within it agree with the argument that is its subject.
    pub fn agreeing(mut self, person_of: impl Fn(usize) -> Person) -> Self {
        use PhrasePart::{Argument, Head, Words};
        for at in self.inner_subjects() {
            if let [Argument(index, _), Head(verb) | Words(verb), ..] = &mut self.0[at..] {
                *verb = conjugate(verb, person_of(*index), false);
            }
        }
        self
    }

    /// Its parts for a call with this many arguments. With a `person` it reads as a sentence, and
    /// without as a noun.
    pub fn inflect(
        mut self,
        arguments: usize,
        person: Option<Person>,
        is_negated: bool,
    ) -> Vec<PhrasePart> {
        use PhrasePart::{Argument, Head, Words};
        let agreement = person.filter(|_| self.subject().is_some());
        if let (Some(Argument(_, case @ Case::Object)), Some(_)) = (self.0.first_mut(), person) {
            *case = Case::Subject;
        }
        for at in self.inner_subjects() {
            if let Argument(_, case) = &mut self.0[at] {
                *case = Case::Subject;
            }
        }
        let mut parts = Vec::with_capacity(self.0.len());
        for part in self.0 {
            match (part, agreement) {
                // An optional argument that is left out takes the words before it along.
                (Argument(index, _), _) if index >= arguments => {
                    parts.pop_if(|last| matches!(last, Words(_)));
                }
                (Head(verb), Some(person)) => {
                    parts.push(Head(conjugate(&verb, person, is_negated)))
                }
                (Head(words), None) if is_negated => parts.push(Head(negate(&words))),
                (part, _) => parts.push(part),
            }
        }
        parts
    }
}

fn argument(index: usize, is_possessive: bool) -> PhrasePart {
    PhrasePart::Argument(index, if is_possessive { Case::Possessive } else { Case::Object })
}

/// A built-in's own phrase, or one made from its name and parameters.
pub fn builtin_wording(builtin: &Builtin) -> String {
    let name = builtin.name.replace('_', " ");
    let blank = |at| format!(" {} {{{at}}}", if at == 0 { "for" } else { "and" });
    match (builtin.usage, builtin.returns) {
        _ if !builtin.phrase.is_empty() => builtin.phrase.into(),
        (Usage::Member, Shape::Is(Type::Condition)) => format!("{{0}} [is {name}]"),
        (Usage::Member, _) => format!("{{0}}'s [{name}]"),
        _ => format!("[{name}]") + &(0..builtin.parameters.len()).map(blank).collect::<String>(),
    }
}

/// Whether a function's wording has some words, and a blank for each of its parameters.
pub fn is_wording_for(reads: &str, parameters: usize) -> bool {
    fill_blanks(reads, parameters).is_some()
}

fn fill_blanks(reads: &str, parameters: usize) -> Option<Vec<PhrasePart>> {
    let (mut parts, mut blanks) = (Vec::new(), 0);
    for word in reads.split_whitespace() {
        let has_head = parts.iter().any(|part| matches!(part, PhrasePart::Head(_)));
        match (word, parts.last_mut()) {
            ("_" | "_'s" | "_’s", _) => {
                parts.push(argument(blanks, word != "_"));
                blanks += 1;
            }
            (_, Some(PhrasePart::Head(words) | PhrasePart::Words(words))) => {
                words.extend([" ", word])
            }
            _ if has_head => parts.push(PhrasePart::Words(word.into())),
            _ => parts.push(PhrasePart::Head(word.into())),
        }
    }
    (blanks == parameters && parts.len() > blanks).then_some(parts)
}

fn parse_phrase(mut rest: &str) -> Vec<PhrasePart> {
    let mut parts = Vec::new();
    while !rest.is_empty() {
        if let Some((head, after)) = rest.strip_prefix('[').and_then(|it| it.split_once(']')) {
            parts.push(PhrasePart::Head(head.into()));
            rest = after;
        } else if let Some((index, after)) =
            rest.strip_prefix('{').and_then(|it| it.split_once('}'))
        {
            let owned = after.strip_prefix("'s");
            parts.push(argument(index.parse().unwrap_or_default(), owned.is_some()));
            rest = owned.unwrap_or(after);
        } else {
            let next = rest.match_indices(['[', '{']).map(|(at, _)| at).find(|&at| at > 0);
            let (words, after) = rest.split_at(next.unwrap_or(rest.len()));
            parts.push(PhrasePart::Words(words.trim().into()));
            rest = after;
        }
        rest = rest.trim_start();
    }
    parts
}

/// Makes words that start with a verb, written as for "she", agree with a subject, and negates them.
pub(crate) fn conjugate(words: &str, person: Person, is_negated: bool) -> String {
    let (verb, rest) = words.split_at(words.find(' ').unwrap_or(words.len()));
    let not = if is_negated { " not" } else { "" };
    let owns = || DETERMINERS.contains(&rest.split_whitespace().next().unwrap_or_default());
    match (verb, plain_form(verb), person) {
        ("has", _, Person::Third) if is_negated && owns() => format!("does not have{rest}"),
        ("has", ..) if is_negated && owns() => format!("do not have{rest}"),
        ("is", _, Person::First) => format!("am{not}{rest}"),
        ("is", _, Person::Plural) => format!("are{not}{rest}"),
        ("was", _, Person::Plural) => format!("were{not}{rest}"),
        ("has", _, Person::First | Person::Plural) => format!("have{not}{rest}"),
        ("is" | "has" | "was", ..) | (_, None, _) => format!("{verb}{not}{rest}"),
        (_, Some(stem), Person::Third) if is_negated => format!("does not {stem}{rest}"),
        (.., Person::Third) => words.into(),
        (_, Some(stem), _) if is_negated => format!("do not {stem}{rest}"),
        (_, Some(stem), _) => format!("{stem}{rest}"),
    }
}

/// The opposite of words that have no subject in front of them.
fn negate(words: &str) -> String {
    match words.strip_prefix("it is ") {
        Some(rest) => format!("it is not {rest}"),
        None => format!("not {words}"),
    }
}

/// The words for an operator that compares, and whether they deny it.
pub(crate) fn relation(op: BinaryOp) -> Option<(&'static str, bool)> {
    Some(match op {
        BinaryOp::Equal => ("is", false),
        BinaryOp::NotEqual => ("is", true),
        BinaryOp::Less => ("is below", false),
        BinaryOp::LessOrEqual => ("is at most", false),
        BinaryOp::Greater => ("is above", false),
        BinaryOp::GreaterOrEqual => ("is at least", false),
        BinaryOp::In => ("is among", false),
        _ => return None,
    })
}

/// The same, where two moments are put in order.
pub(crate) fn relation_in_time(op: BinaryOp) -> Option<(&'static str, bool)> {
    Some(match op {
        BinaryOp::Less => ("is before", false),
        BinaryOp::LessOrEqual => ("is at or before", false),
        BinaryOp::Greater => ("is after", false),
        BinaryOp::GreaterOrEqual => ("is at or after", false),
        _ => return None,
    })
}

pub(crate) const ARITHMETIC: [(BinaryOp, &str); 4] = [
    (BinaryOp::Add, "plus"),
    (BinaryOp::Subtract, "minus"),
    (BinaryOp::Multiply, "times"),
    (BinaryOp::Divide, "divided by"),
];

/// The head of a search, and the words before its value.
pub(crate) fn search(kind: SearchKind, of: WordKind, is_negated: bool) -> (String, &'static str) {
    let thing = of.label();
    match kind {
        SearchKind::Any if is_negated => (format!("there is no {thing}"), ""),
        SearchKind::Any => (format!("there is {}", Type::from(of)), ""),
        SearchKind::Count => (format!("the number of {thing}s"), ""),
        SearchKind::All => (format!("those {thing}s"), ""),
        SearchKind::First => (format!("the first {thing}"), ""),
        SearchKind::Latest => (format!("the latest {thing}"), ""),
        SearchKind::Best => (format!("the best {thing}"), "judged by"),
        SearchKind::Sum => (format!("a total over the {thing}s"), "of"),
        SearchKind::Combine => (format!("a bounded total over the {thing}s"), "of"),
        SearchKind::Each => (format!("for each {thing}"), ""),
    }
}

pub(crate) fn context(word: Context) -> &'static str {
    match word {
        Context::Me => "me",
        Context::This => "this Event",
        Context::Candidate => "the candidate",
        Context::There => "that place",
        Context::Plan => "the Plan",
    }
}

/// What `none` means where a type is wanted.
pub(crate) fn nothing(wanted: Shape) -> &'static str {
    if wanted == Shape::Is(Type::Actor) { "nobody" } else { "nothing" }
}

/// "the object" for `this.object`, and "the Plan's Subject" for `plan.subject`.
pub(crate) fn socket(event: Context, name: &str) -> Option<String> {
    let name = if name == "subject" { "Subject" } else { name };
    match event {
        Context::This => Some(format!("the {name}")),
        Context::Plan => Some(format!("{}'s {name}", context(event))),
        _ => None,
    }
}

/// Part of a script, on one line.
pub(crate) fn one_line(script: &str) -> String {
    script.split_whitespace().collect::<Vec<_>>().join(" ")
}
