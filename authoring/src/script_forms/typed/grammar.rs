//! The rules by which a typed sentence is read. Most are made from the wording that the forms use,
//! so a new script word needs nothing here.

use greenroom_engine::prose::past_tense;
use greenroom_engine::script::{Builtin, Scope, Shape, Usage, builtins, quote_name};
use greenroom_engine::syntax::BinaryOp;
use greenroom_engine::world::{ItemKind, Socket, TraitKind, Type, WordKind};
use indexmap::IndexSet;

use super::words::words_of;
use crate::edit::{named_lies, word_of_this};
use crate::english::{self, Phrase, PhrasePart};
use crate::script_forms::Form;
use crate::script_forms::blocks::{CONDITION, EFFECT};
use crate::script_forms::factors::NUMBER;
use crate::script_forms::snippets::{Origin, Snippets};
use crate::script_forms::splice::compose;

const ACTOR: Shape = Shape::Is(Type::Actor);

/// Everyday ways to say things, which no form is worded in. A capital starts the type of a blank,
/// `|` parts the wordings, and `$` in the script stands for the blanks in order, or `$2` for one.
const IDIOMS: &[(&str, &str)] = &[
    ("nobody|nothing|none", "none"),
    ("true", "true"),
    ("false", "false"),
    ("Condition is true", "$"),
    ("Condition is false", "not $"),
    ("Condition and Condition", "$ and $"),
    ("Condition or Condition", "$ or $"),
    ("Effect and Effect", "[$, $]"),
    ("if Condition then Effect|if Condition Effect", "if $ then $"),
    ("Effect if Condition|Effect only if Condition", "if $2 then $1"),
    ("if Condition then Any otherwise Any|if Condition then Any else Any", "if $ then $ else $"),
    ("make Effect", "$"),
    ("make it true that Condition", "set($, true)"),
    ("make it false that Condition", "set($, false)"),
    ("Bearer is in Stage", "$.stage == $"),
    ("Bearer is with Actor", "$.stage == $.stage"),
    ("Actor has Prop|Actor carries Prop", "$2.carrier == $1"),
    ("Actor is alone", "count(a in present($.stage)) == 1"),
    ("Actor is dead|Actor is inactive|Actor inactive", "not $.active"),
    ("Actor is asleep|Actor is unconscious|Actor unconscious", "not $.conscious"),
    ("it is after Number|the time is after Number|after Number", "now >= $"),
    ("it is past Number|it is Number|the time is Number", "now >= $"),
    ("Verb happened", "happened($)"),
    ("it is before Number|the time is before Number|before Number", "now < $"),
    ("Actor dies|kill Actor|Actor leaves the story", "set($.active, false)"),
    ("take Actor out of the story|remove Actor", "set($.active, false)"),
    ("move Bearer to Stage|put Bearer in Stage", "set($.stage, $)"),
    ("send Actor to Stage|Actor goes to Stage", "set($.target, $)"),
    ("increase Number by Number", "raise($, $)"),
    ("decrease Number by Number|reduce Number by Number", "lower($, $)"),
    ("add Number to Number", "raise($2, $1)"),
    ("end the story with Text|the story ends with Text", "end($)"),
    ("Actor tells everyone of Event", "tell_all($, $)"),
    ("Actor knows of Event|Actor has heard of Event", "knows_of($, $)"),
    ("it is not true that Event", "denial($)"),
    ("Actor knows Event is a lie|Actor knows Event is false", "knows_of($, denial($))"),
    ("Actor knows Event is a lie|Actor knows Event is false", "believes($, denial($))"),
    ("Actor believes Event is a lie|Actor believes Event is false", "believes($, denial($))"),
    ("someone at random|anyone at random|random actor", "best(a in cast by random)"),
    ("somewhere at random|random stage|random room", "best(s in stages by random)"),
    ("one of List|one of List at random", "best(it in $ by random)"),
];

#[derive(Clone)]
pub(super) enum Part {
    Word(String),
    /// Something of a shape, which becomes the argument at an index.
    Blank(usize, Shape),
    /// The same for the time of an account, which is likelier to be in the past.
    Moment(usize),
}

type Script = Box<dyn Fn(&[&str]) -> String>;

pub(super) struct Rule {
    pub parts: Vec<Part>,
    /// Makes its script from those of its arguments.
    pub script: Script,
    /// Of two readings, the one whose rules cost less in all is offered first.
    pub cost: usize,
}

/// The rules whose first word `is_typed` accepts.
pub(super) fn rules(
    snippets: &Snippets,
    form: &Form,
    is_typed: &dyn Fn(&str) -> bool,
) -> Vec<Rule> {
    let mut grammar = Grammar { rules: Vec::new(), is_typed };
    grammar.names(snippets, form);
    grammar.members(snippets);
    grammar.deeds(snippets);
    grammar.catching_lies(snippets);
    grammar.calls(snippets);
    grammar.operators();
    for (wordings, script) in IDIOMS {
        wordings.split('|').for_each(|wording| grammar.idiom(wording, script));
    }
    let is_named = |text: &&str| snippets.words.iter().any(|word| word.text == *text);
    if let Some(here) = ["there", "me", "this"].into_iter().find(is_named) {
        grammar.idiom("here", &if here == "there" { here.into() } else { format!("{here}.stage") });
    }
    let teller = if snippets.scope.me { "me" } else { "this.subject" };
    grammar.idiom("me", teller);
    grammar.idiom("tell Actor of Event", &format!("tell({teller}, $, $)"));
    grammar.rules
}

struct Grammar<'g> {
    rules: Vec<Rule>,
    is_typed: &'g dyn Fn(&str) -> bool,
}

fn words(text: &str) -> Vec<Part> {
    words_of(text).into_iter().map(Part::Word).collect()
}

fn blank(index: usize, shape: Shape) -> Vec<Part> {
    vec![Part::Blank(index, shape)]
}

impl Grammar<'_> {
    fn add(
        &mut self,
        parts: &[Vec<Part>],
        cost: usize,
        script: impl Fn(&[&str]) -> String + 'static,
    ) {
        let parts = parts.concat();
        let first =
            parts.iter().find_map(|it| if let Part::Word(it) = it { Some(it) } else { None });
        if first.is_some_and(|word| (self.is_typed)(word)) {
            self.rules.push(Rule { parts, script: Box::new(script), cost });
        }
    }

    fn name(&mut self, name: &str, cost: usize, script: &str) {
        let script = script.to_owned();
        self.add(&[words(name)], cost, move |_| script.clone());
    }

    /// An argument, and then a member such as `.stage`.
    fn member(&mut self, parts: &[Vec<Part>], member: &str) {
        let member = member.to_owned();
        self.add(parts, 1, move |owner| compose(&["", owner[0], &member]));
    }

    fn call(&mut self, parts: &[Vec<Part>], name: String) {
        self.add(parts, 1, move |arguments| format!("{name}({})", arguments.join(", ")));
    }

    fn idiom(&mut self, wording: &str, script: &str) {
        let mut blanks = 0..;
        let parts = wording.split(' ').map(|word| {
            let shape = match word {
                "Any" => Shape::Same,
                "Bearer" => Shape::Bearer,
                "List" => Shape::ListOfSame,
                "Number" => NUMBER,
                "Condition" => CONDITION,
                "Effect" => EFFECT,
                "Text" => Shape::Is(Type::Text),
                _ => match WordKind::ALL.into_iter().find(|kind| kind.label() == word) {
                    Some(kind) => Shape::Is(kind.into()),
                    None => return words(word),
                },
            };
            blank(blanks.next().unwrap_or_default(), shape)
        });
        let script = script.to_owned();
        self.add(&parts.collect::<Vec<_>>(), 1, move |arguments| {
            let mut pieces = script.split('$');
            let mut parts = Vec::from_iter(pieces.next());
            for (index, piece) in pieces.enumerate() {
                let numbered = ["1", "2"].iter().position(|it| piece.starts_with(it));
                let text = &piece[usize::from(numbered.is_some())..];
                parts.extend([arguments[numbered.unwrap_or(index)], text]);
            }
            compose(&parts)
        });
    }

    /// The world's things, and the words of the script's own place.
    fn names(&mut self, snippets: &Snippets, form: &Form) {
        let world = snippets.program.world();
        for word in &snippets.words {
            match word.origin {
                Origin::Thing(item) => {
                    let name = world.name_of(item).unwrap_or_default();
                    self.name(name, 1, &word.text);
                    if let Some((_, surname)) = name.rsplit_once(' ')
                        && item.kind == ItemKind::Actor
                    {
                        self.name(surname, 2, &word.text);
                    }
                }
                Origin::Variable => self.name(&word.text, 1, &word.text),
                Origin::Local => {
                    let scope = Scope { gives: Some(word.gives), ..snippets.scope.clone() };
                    let label = Form::read_in(&form.program, scope, &word.text, None).summary();
                    self.name(&label, 0, &word.text);
                    self.name(&word.text, 1, &word.text);
                }
                _ => {}
            }
        }
        for text in snippets.endings().chain(snippets.senses()) {
            self.name(&text.text, 1, &text.text);
        }
    }

    /// Traits, Ties and statuses, and the sockets of any Event.
    fn members(&mut self, snippets: &Snippets) {
        for (_, definition) in snippets.program.traits() {
            let owner = blank(0, Shape::Is(WordKind::from(definition.of).into()));
            let (name, member) = (&definition.name, format!(".{}", quote_name(&definition.name)));
            self.member(&[owner.clone(), words(name)], &member);
            match definition.kind {
                TraitKind::Status => self.member(&[owner, words(&format!("is {name}"))], &member),
                TraitKind::Tie(_) if !definition.many => {
                    let has = [owner.clone(), words(&format!("has {name}"))];
                    self.member(&has, &format!("{member} != none"));
                    self.member(&[words(name), owner], &member);
                }
                _ => self.member(&[words(name), owner], &member),
            }
        }
        let sockets = snippets.program.world().verbs.iter().flat_map(|verb| &verb.sockets);
        for name in sockets.map(Socket::name).collect::<IndexSet<_>>() {
            let event = blank(0, Shape::Is(Type::Event));
            self.member(&[event, words(name)], &word_of_this(name)["this".len()..]);
        }
    }

    /// "Ada robbed Bram", and "Ada intends to rob Bram".
    fn deeds(&mut self, snippets: &Snippets) {
        for verb in &snippets.program.world().verbs {
            let sockets = verb.sockets.iter().enumerate();
            let sockets: Vec<_> =
                sockets.map(|(at, it)| Part::Blank(at + 1, Shape::Is(it.kind().into()))).collect();
            let wordings = [
                ("claim", past_tense(&verb.name)),
                ("claim", format!("did {}", verb.name)),
                ("intend", format!("intends {}", verb.name)),
            ];
            let count = sockets.len();
            for (function, wording) in wordings {
                // A claim may leave its last words unsaid.
                for said in if function == "claim" { 0..=count } else { count..=count } {
                    let name = quote_name(&verb.name);
                    let parts = [blank(0, ACTOR), words(&wording), sockets[..said].into()];
                    self.add(&parts, 1, move |given| {
                        let unsaid = vec!["none"; count - said];
                        let arguments = [&[given[0], &name], &given[1..], &unsaid].concat();
                        format!("{function}({})", arguments.join(", "))
                    });
                }
            }
        }
        // "…in the hall at noon" has no word of its own to be looked for.
        let event = blank(0, Shape::Is(Type::Event));
        let setting = [event, blank(1, Shape::Is(Type::Stage)), vec![Part::Moment(2)]];
        self.rules.push(Rule {
            parts: setting.concat(),
            script: Box::new(|given| format!("placed({})", given.join(", "))),
            cost: 3,
        });
    }

    /// "I have caught Bram lying", of each lie that he tells.
    fn catching_lies(&mut self, snippets: &Snippets) {
        for lie in named_lies(snippets.program.world()) {
            for wording in [
                "has caught _ lying",
                "has caught _ in a lie",
                "has caught _ out",
                "caught _ lying",
                "knows _ is lying",
                "knows _ lied",
            ] {
                let parts = [blank(0, ACTOR), words(&wording.replace('_', lie.teller))];
                // Hearing it contradicted comes first: one word against another is not yet belief.
                for (cost, test) in [(1, "knows_of"), (2, "believes")] {
                    let name = quote_name(lie.name);
                    self.add(&parts, cost, move |it| format!("{test}({}, denial({name}))", it[0]));
                }
            }
        }
    }

    fn calls(&mut self, snippets: &Snippets) {
        builtins().filter(|it| !it.takes_sentence()).for_each(|builtin| self.builtin(builtin));
        for function in &snippets.program.world().functions {
            let phrase =
                Phrase::of_function(function).unwrap_or_else(|| Phrase::from_signature(function));
            let part = |at: usize| Part::Blank(at, Shape::Is(function.parameters[at].holds));
            self.call(&parts_of(phrase.0, part), quote_name(&function.name));
        }
    }

    fn builtin(&mut self, builtin: &'static Builtin) {
        let (name, most) = (builtin.name, builtin.parameters.len());
        let part = |at: usize| match builtin.parameters[at] {
            ("minute", _) => Part::Moment(at),
            (_, shape) => Part::Blank(at, shape),
        };
        for given in most - builtin.optional..=most {
            let mut parts = parts_of(Phrase::of_builtin(builtin).inflect(given, None, false), part);
            match builtin.usage {
                Usage::Word => {
                    self.add(&parts, 1, move |_| name.into());
                    self.name(name, 2, name);
                }
                Usage::Member => {
                    let (owner, member) = (vec![part(0)], format!(".{name}"));
                    self.member(&parts, &member);
                    self.member(&[owner.clone(), words(name)], &member);
                    self.member(&[words(name), owner], &member);
                }
                Usage::Function if builtin.returns == Shape::Opinion => {
                    parts.push(blank(2, Shape::Is(Type::Trait)));
                    self.add(&parts, 1, move |it| {
                        format!("{name}({}, {}).{}", it[0], it[1], it[2])
                    });
                }
                Usage::Function => self.call(&parts, name.into()),
            }
        }
    }

    fn operators(&mut self) {
        let relations = BinaryOp::ALL.into_iter().flat_map(|op| {
            let wordings = english::relation(op).into_iter().chain(english::relation_in_time(op));
            wordings.filter(|(_, denies)| !denies).map(move |(wording, _)| (op, wording))
        });
        let synonyms = [(BinaryOp::Greater, "is more than"), (BinaryOp::Less, "is less than")];
        for (op, wording) in relations.chain(synonyms).chain(english::ARITHMETIC) {
            let (left, right) = match op {
                BinaryOp::Equal => ("Any", "Any"),
                BinaryOp::In => ("Any", "List"),
                _ => ("Number", "Number"),
            };
            self.idiom(&format!("{left} {wording} {right}"), &format!("$ {} $", op.symbol()));
        }
    }
}

fn parts_of(phrase: Vec<PhrasePart>, argument: impl Fn(usize) -> Part) -> Vec<Vec<Part>> {
    let part = |part| match part {
        PhrasePart::Words(text) | PhrasePart::Head(text) => words(&text),
        PhrasePart::Argument(at, _) => vec![argument(at)],
    };
    phrase.into_iter().map(part).collect()
}
