//! The functions that an import writes into a world, each only if something calls it.

use super::searches::Family;
use super::{Translator, word, word_list};
use crate::import::kind::Kind;
use crate::import::source::DIR_OBJECT;
use crate::import::traits::extra_traits;
use crate::script::quote_name;
use crate::world::{Function, Parameter, Type, WordKind};

/// Each entry is a signature and perhaps its wording in forms, a line of notes, and a body. `$`
/// stands for the part of a body that depends on the world.
const LIBRARY: &str = include_str!("library.txt");

impl Translator<'_> {
    pub(super) fn library_function(&mut self, name: String) -> Function {
        let stem = name.trim_end_matches('_');
        let entry = match stem.strip_prefix("graded").and_then(|count| count.parse().ok()) {
            Some(count) => graded(count),
            None => {
                let start = LIBRARY.find(&format!("\n{stem}(")).map_or(0, |at| at + 1);
                let lines = LIBRARY[start..].lines().take_while(|line| !line.is_empty());
                lines.collect::<Vec<_>>().join("\n")
            }
        };
        let mut lines = entry.splitn(3, '\n');
        let [signature, notes, body] = [(); 3].map(|()| lines.next().unwrap_or_default());
        let (signature, reads) = signature.split_once(" | ").unwrap_or((signature, ""));
        let mut names = signature.split(|c: char| !c.is_alphanumeric() && c != '_');
        let returns = type_named(names.next_back().unwrap_or_default());
        let names: Vec<_> = names.filter(|name| !name.is_empty()).skip(1).collect();
        let parameter =
            |pair: &[&str]| Parameter { name: pair[0].into(), holds: type_named(pair[1]) };
        let body = body.replace('$', &self.world_specific_part(stem));
        Function {
            parameters: names.chunks_exact(2).map(parameter).collect(),
            returns,
            reads: reads.into(),
            notes: notes.trim().into(),
            body: self.own_script(&body),
            name,
        }
    }

    fn world_specific_part(&mut self, function: &str) -> String {
        let source = self.source;
        let all = |kind| word_list(source, kind, 0..source.words(kind).len()).to_string();
        match function {
            "own_actor_traits" => all(Kind::ActorTrait),
            "own_prop_traits" => all(Kind::PropTrait),
            "own_stage_traits" => all(Kind::StageTrait),
            "greatest_confidence" | "least_confidence" => {
                self.list_of(Kind::ActorTrait, Family::All).to_string()
            }
            "bring_props" => {
                word_list(source, Kind::Prop, 1..source.words(Kind::Prop).len()).to_string()
            }
            "unless_opening" => word(source, Kind::Verb, 0).to_string(),
            "scale_of" if self.usage.needs_how_much => " or quantifier == `how much?`".into(),
            "weight_of" => self.by_trait(|name| format!("{name}Weight")),
            "accord_of" => self.by_trait(|name| format!("accord{name}")),
            "time_to_prepare" => self.by_verb("timeToPrepare"),
            "time_to_execute" => self.by_verb("timeToExecute"),
            "errand" if self.usage.has_late_object => " and dir_object(p) != none".into(),
            "dir_object" if self.usage.has_late_object => {
                let is_late = |&verb: &usize| {
                    source.verbs[verb]
                        .actor_sockets()
                        .next()
                        .is_some_and(|it| it.index != DIR_OBJECT)
                };
                let late = word_list(source, Kind::Verb, (0..source.verbs.len()).filter(is_late));
                format!(" or event.verb in {late}")
            }
            "third_word_as_actor" => self.third_words(),
            _ => String::new(),
        }
    }

    /// A branch for each Actor Trait that has a companion Trait.
    fn by_trait(&self, companion: impl Fn(&str) -> String) -> String {
        let extras = extra_traits(self.source, self.usage);
        let names =
            self.source.words(Kind::ActorTrait).iter().map(|it| (&it.name, companion(&it.name)));
        (names.filter(|(_, companion)| extras.iter().any(|extra| extra.name == *companion)))
            .map(|(name, it)| {
                format!("if quality == {} then who.{} else ", quote_name(name), quote_name(&it))
            })
            .collect()
    }

    /// A branch for each number of minutes other than 1.
    fn by_verb(&self, field: &str) -> String {
        let mut verbs = std::collections::BTreeMap::<u32, Vec<usize>>::new();
        for (index, verb) in self.source.verbs.iter().enumerate() {
            let minutes = verb.element.value(field).and_then(|it| it.trim().parse().ok());
            verbs.entry(minutes.unwrap_or(1)).or_default().push(index);
        }
        verbs.remove(&1);
        let branch = |(minutes, verbs)| {
            format!("if deed in {} then {minutes} else ", word_list(self.source, Kind::Verb, verbs))
        };
        verbs.into_iter().map(branch).collect::<Vec<String>>().concat()
    }

    /// A branch for each word that can stand third, giving the Actor at the same position.
    fn third_words(&self) -> String {
        let source = self.source;
        let mut branches = String::new();
        for &kind in self.usage.third_word_kinds.iter().filter(|&&kind| kind != Kind::Actor) {
            let socket = format!("event.{}", kind.socket_name(DIR_OBJECT));
            let count = source.words(kind).len().min(source.words(Kind::Actor).len());
            let exists = |&index: &usize| match (kind, index) {
                (Kind::Prop, 0) => self.usage.needs_nothing,
                (Kind::Quantifier, crate::import::usage::HOW_MUCH) => self.usage.needs_how_much,
                _ => true,
            };
            for index in (0..count).filter(exists) {
                let [it, actor] = [kind, Kind::Actor].map(|kind| word(source, kind, index));
                branches += &format!("if {socket} == {it} then {actor} else ");
            }
        }
        if self.usage.third_word_kinds.contains(&Kind::Actor) {
            format!("otherwise(dir_object(event), {branches}none)")
        } else {
            branches + "none"
        }
    }
}

/// The entry for picking one of some texts by a number.
fn graded(count: usize) -> String {
    let parameters: String = (1..=count).map(|number| format!("text{number}: Text, ")).collect();
    let (mut body, mut cut) = (String::new(), 1.0_f32);
    for number in (1..=count).rev() {
        cut -= 2.0 * (1.0 / count as f32);
        body += &format!("if amount > {cut} then text{number} else ");
    }
    format!(
        "graded({parameters}amount: Number) -> Text\n\
         The text for an amount, with the first for the lowest.\n{body}\"???\""
    )
}

fn type_named(name: &str) -> Type {
    match name {
        "Condition" => Type::Condition,
        "Text" => Type::Text,
        "Effect" => Type::Effect,
        "Traits" => Type::List(WordKind::Trait),
        _ => {
            WordKind::ALL.into_iter().find(|it| it.label() == name).map_or(Type::Number, Type::from)
        }
    }
}
