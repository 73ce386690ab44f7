//! Finds the entry for a whole sentence that was typed into a menu's search, with its words filled in.
//!
//! The names in the sentence become the likeliest arguments of every entry. Those entries whose
//! wording then holds all that was typed are the answer, so a new script word needs nothing here.

use greenroom_engine::prose::past_tense;
use greenroom_engine::script::{Scope, Shape};
use greenroom_engine::world::{ItemKind, Type};

use super::blocks::CONDITION;
use super::menu_items::{PendingItem, Slot, SlotKind, describe};
use super::snippets::{Origin, Snippet, Snippets};
use super::splice::{Splice, compose};
use super::{Form, Menu, MenuItem, moments};

const MAX_FOUND: usize = 8;
/// More names than this in one sentence are not tried in every order.
const MAX_NAMES: usize = 6;

impl Form {
    /// The entries that say what was typed, the closest first. [`Self::offers`] has each only with
    /// its likeliest words.
    pub fn offers_for(&self, menu: &Menu, typed: &str) -> Vec<MenuItem> {
        let Some(slot) = &menu.slot else { return Vec::new() };
        let (program, clock) = (&*self.program, self.program.clock());
        let meanings = moments::meanings(program, typed);
        if slot.kind == SlotKind::Moment && !meanings.is_empty() {
            return meanings.into_iter().map(|minute| slot.moment(program, minute)).collect();
        }
        // A time at the end of a sentence is spelt as its entry will spell it.
        let timed = typed.rsplit_once(" at ").and_then(|(rest, time)| {
            let minute = *moments::meanings(program, time).first()?;
            Some((rest, moments::label(clock, minute), moments::script(clock, minute)))
        });
        let mut wanted = words_of(timed.as_ref().map_or(typed, |it| it.0));
        if wanted.len() < 2 {
            return Vec::new();
        }
        let scope = Scope { items: slot.items.clone(), ..self.scope.clone() };
        let all = Snippets::new(&self.program, &scope, Vec::new());
        let mut named = self.named_in(&wanted, &all);
        if let Some((_, label, script)) = timed {
            wanted.extend(words_of(&label));
            named.push(Snippet::new(script, Type::Number, Origin::Operation));
        }
        let number = wanted.iter().rev().find(|word| is_number(word));
        let is_negated = wanted.iter().any(|word| word == "not" || word == "no");

        let mut found = self.idioms(slot, &all, &named);
        // "the key's carrier is Tom" and "Tom is among my grudges" name their words in opposite orders.
        let reversed = named.iter().rev().cloned().collect();
        for names in [named.clone(), reversed] {
            let unnamed = all.words.iter().filter(|it| !matches!(it.origin, Origin::Thing(_)));
            let words = names.iter().chain(unnamed).cloned().collect();
            let snippets = Snippets { reusable: names, words, ..all };
            let mut entries = comparisons(slot, &snippets.reusable);
            entries.extend(slot.drafts_from(self, &snippets).into_iter().filter_map(
                |it| match it {
                    PendingItem::Unworded(entry, edit) => Some((entry, edit)),
                    PendingItem::Worded(_) => None,
                },
            ));
            entries.retain(|(entry, _)| !self.is_of_unnamed_trait(entry, &wanted));
            for (entry, edit) in entries {
                let varied = variations(&entry, number, is_negated).into_iter().map(|text| {
                    let edit = match text == entry.text {
                        true => edit.clone(),
                        false => slot.edit.clone().followed_by(&text, slot.closing),
                    };
                    (Snippet { text, ..entry.clone() }, edit)
                });
                found.extend(
                    varied.filter_map(|(it, edit)| describe(&self.program, &scope, it, edit)),
                );
            }
        }
        let mut labels = rustc_hash::FxHashSet::default();
        found.retain(|it| says(&it.label, &wanted) && labels.insert(it.label.clone()));
        found.sort_by_cached_key(|it| words_of(&it.label).len());
        found.truncate(MAX_FOUND);
        found
    }

    /// The things and the words of the Event that a sentence names, in its order.
    fn named_in(&self, wanted: &[String], all: &Snippets) -> Vec<Snippet> {
        let nameable =
            all.words.iter().filter(|it| matches!(it.origin, Origin::Thing(_) | Origin::Local));
        let labelled = nameable.flat_map(|it| {
            // A claim names its Verb in the past tense.
            let label = self.label_of(it, all);
            let past = (it.gives == Type::Verb).then(|| past_tense(&label));
            [Some(label), past].into_iter().flatten().map(move |label| (words_of(&label), it))
        });
        let labelled: Vec<_> = labelled.collect();
        let (mut named, mut rest) = (Vec::new(), wanted);
        while !rest.is_empty() && named.len() < MAX_NAMES {
            let whole = labelled
                .iter()
                .rev()
                .filter(|(words, _)| !words.is_empty() && rest.starts_with(words));
            // The last name may be half typed.
            let begun =
                || labelled.iter().find(|(words, _)| words.join(" ").starts_with(&rest.join(" ")));
            let longest = whole.max_by_key(|(words, _)| words.len()).or_else(begun);
            named.extend(longest.map(|(_, it)| (*it).clone()));
            rest = &rest[longest.map_or(1, |(words, _)| words.len().min(rest.len()))..];
        }
        named
    }

    fn label_of(&self, word: &Snippet, all: &Snippets) -> String {
        match word.origin {
            Origin::Thing(item) => self.program.world().name_of(item).unwrap_or_default().into(),
            _ => {
                let scope = Scope { gives: Some(word.gives), ..all.scope.clone() };
                Form::read_in(&self.program, scope, &word.text, None).summary()
            }
        }
    }

    /// A world may have hundreds of Traits, and wording an entry is the costly part.
    fn is_of_unnamed_trait(&self, entry: &Snippet, wanted: &[String]) -> bool {
        matches!(entry.origin, Origin::Trait(_) | Origin::View) && {
            let text = entry.text.to_lowercase();
            let is_owner = |word: &str| {
                word == "me"
                    || self
                        .program
                        .world()
                        .names(ItemKind::Actor)
                        .any(|it| it.eq_ignore_ascii_case(word))
            };
            !wanted.iter().any(|word| word.len() > 1 && text.contains(word) && !is_owner(word))
        }
    }

    /// Everyday ways to say where someone or something is, which no form is worded in.
    fn idioms(&self, slot: &Slot, all: &Snippets, named: &[Snippet]) -> Vec<MenuItem> {
        let of = |kind| named.iter().filter(move |it| it.gives == kind);
        let here = ["there", "me", "this"]
            .into_iter()
            .find(|it| all.words.iter().any(|word| word.text == *it));
        let here = here.map(|it| if it == "there" { it.into() } else { format!("{it}.stage") });
        let stage = |it: &Snippet| compose(&["", &it.text, ".stage"]);
        let mut items = Vec::new();
        for first in named
            .iter()
            .filter(|it| slot.wanted == CONDITION && matches!(it.gives, Type::Actor | Type::Prop))
        {
            let name = |it: &Snippet| self.label_of(it, all);
            let (who, is, has, lacks) = match &*first.text {
                "me" => ("I".into(), "am", "have", "do not have"),
                _ => (name(first), "is", "has", "does not have"),
            };
            let mut places: Vec<_> =
                here.iter().map(|it| ("here".to_owned(), it.clone())).collect();
            for place in of(Type::Stage) {
                places.extend(
                    ["in", "on", "at"]
                        .map(|it| (format!("{it} {}", name(place)), place.text.clone())),
                );
            }
            let others = of(Type::Actor).filter(|it| it.text != first.text);
            places.extend(others.map(|it| (format!("with {}", name(it)), stage(it))));
            let mut tests: Vec<_> = (places.into_iter())
                .map(|(words, place)| {
                    ([is.into(), format!("{is} not")], words, stage(first), place)
                })
                .collect();
            tests.extend(of(Type::Prop).filter(|_| first.gives == Type::Actor).map(|prop| {
                let carrier = compose(&["", &prop.text, ".carrier"]);
                ([has, lacks].map(Into::into), name(prop), carrier, first.text.clone())
            }));
            for (verbs, words, left, right) in tests.into_iter().filter(|it| it.2 != it.3) {
                for (verb, op) in verbs.iter().zip([" == ", " != "]) {
                    let text = compose(&["", &left, op, &right]);
                    let item =
                        MenuItem::new(format!("{who} {verb} {words}"), replacing(slot, &text));
                    items.push(MenuItem { help: format!("As text: {text}"), ..item });
                }
            }
        }
        items
    }
}

fn replacing(slot: &Slot, text: &str) -> Splice {
    slot.edit.clone().followed_by(text, slot.closing)
}

/// "I am Anton": each pair of names of one type.
fn comparisons(slot: &Slot, named: &[Snippet]) -> Vec<(Snippet, Splice)> {
    let pairs = named
        .iter()
        .enumerate()
        .flat_map(|(at, left)| named[at + 1..].iter().map(move |it| (left, it)));
    let alike = pairs.filter(|(left, right)| slot.wanted == CONDITION && left.gives == right.gives);
    let texts = alike.map(|(left, right)| compose(&["", &left.text, " == ", &right.text]));
    texts
        .map(|text| (Snippet::new(&text, Type::Condition, Origin::Local), replacing(slot, &text)))
        .collect()
}

/// An entry's text with the number that was typed, each way of comparing, and its negation.
fn variations(entry: &Snippet, number: Option<&String>, is_negated: bool) -> Vec<String> {
    let is_condition = Shape::Is(entry.gives) == CONDITION;
    let mut texts = match (entry.text.strip_suffix(" > 0"), number) {
        (Some(left), _) if is_condition => {
            let right = number.map_or("0", String::as_str);
            [">", "<", "==", ">=", "<=", "!="].map(|op| format!("{left} {op} {right}")).into()
        }
        (_, Some(number)) if is_condition || entry.gives == Type::Effect => {
            vec![entry.text.replace("0.2", number)]
        }
        _ => vec![entry.text.clone()],
    };
    if is_negated && is_condition && texts.len() == 1 {
        texts.push(match texts[0].split_once(" == ") {
            Some((left, right)) => format!("{left} != {right}"),
            None => compose(&["not ", &texts[0]]),
        });
    }
    texts
}

fn is_number(word: &str) -> bool {
    word.ends_with(|it: char| it.is_ascii_digit()) && word.parse::<f32>().is_ok_and(f32::is_finite)
}

/// The words that tell sentences apart, with contractions spelt out and one form for "I", "me" and "my".
fn words_of(sentence: &str) -> Vec<String> {
    let spelt = sentence
        .to_lowercase()
        .replace('’', "'")
        .replace("n't", " not")
        .replace("'m ", " am ")
        .replace("'ve ", " have ");
    let words = spelt.split(|it: char| it.is_whitespace() || ",():“”\"`".contains(it));
    let words = words.map(|word| match word.trim_end_matches(['.', '?']).trim_end_matches("'s") {
        "i" | "my" | "myself" => "me",
        word => word,
    });
    words.filter(|word| !matches!(*word, "" | "the" | "a" | "an")).map(Into::into).collect()
}

/// Whether a label has all the words in order, and denies nothing that they do not. The last may be half typed.
fn says(label: &str, wanted: &[String]) -> bool {
    let (words, last) = (words_of(label), wanted.len() - 1);
    let mut rest = words.iter();
    let is_denial = |words: &[String]| words.iter().any(|word| word == "not");
    (is_denial(wanted) || !is_denial(&words))
        && wanted.iter().enumerate().all(|(at, typed)| {
            let is_unfinished = at == last && !is_number(typed);
            rest.any(|word| word == typed || (is_unfinished && word.starts_with(typed)))
        })
}
