//! Whole conditions and effects, ready to be chosen from a menu.

use greenroom_engine::script::{Shape, builtins, quote_name};
use greenroom_engine::syntax::SearchKind;
use greenroom_engine::world::{Trait, Type, WordKind};

use super::blocks::EFFECT;
use super::claims::is_account;
use super::factors::NUMBER;
use super::snippets::{Origin, Snippet, Snippets};
use super::splice::compose;

/// The built-ins that stories use most, which come before the rest in this order.
const COMMON_CONDITIONS: &[&str] =
    &["has_done(", "happened(", "chance(", "notices(", ".carrier ==", ".stage =="];
const COMMON_EFFECTS: &[&str] = &["tell(", "end(", "intend(", "take(", "give(", ".target,"];

/// Common built-ins, then what the author has made, and then the other built-ins.
fn rank(entry: &Snippet, common: &[&str]) -> usize {
    let is_builtin =
        matches!(entry.origin, Origin::Story { .. } | Origin::Search | Origin::Operation);
    let is_use =
        |it: &&str| entry.text.starts_with(it) || (it.starts_with('.') && entry.text.contains(it));
    common.iter().position(is_use).unwrap_or(common.len() + usize::from(is_builtin))
}

pub(super) fn likely_condition(snippets: &Snippets) -> String {
    let fresh = snippets.fresh();
    identities(&fresh).into_iter().next().map_or_else(|| "chance(0.5)".into(), |entry| entry.text)
}

/// "I am the object", and the like.
pub(super) fn identities(snippets: &Snippets) -> Vec<Snippet> {
    let mut near: Vec<_> = snippets.words.iter().filter(|it| it.origin == Origin::Local).collect();
    near.retain(|it| it.gives.word_kind().is_some() && it.gives != Type::Event);
    let mut entries = Vec::new();
    for (index, left) in near.iter().enumerate() {
        let others = near[index + 1..].iter().filter(|right| right.gives == left.gives);
        let is_named = |it: &&Snippet| it.gives == left.gives && it.origin != Origin::Local;
        // The object is asked about more often than the Subject.
        let mut rights: Vec<&Snippet> = others.copied().collect();
        rights.sort_by_key(|right| right.text == "this.subject");
        rights.extend(snippets.words.iter().find(is_named));
        for (right, op) in rights.iter().flat_map(|right| [(right, "=="), (right, "!=")]) {
            let text = format!("{} {op} {}", left.text, right.text);
            entries.push(Snippet::new(text, Type::Condition, Origin::Local));
        }
    }
    entries
}

pub(super) fn conditions(snippets: &Snippets) -> Vec<Snippet> {
    /// More than these would push the Traits out of sight.
    const LEADING: usize = 4;
    let mut entries = identities(snippets);
    let leading = LEADING.min(entries.len());
    let mut later = entries.split_off(leading);
    for entry in snippets.values(Shape::Same) {
        let is_word = || snippets.words.iter().any(|word| word.text == entry.text);
        if entry.origin == Origin::Tie {
            entries.extend(tie_conditions(snippets, &entry));
            continue;
        }
        let text = match (entry.gives, entry.origin) {
            (_, Origin::Operation | Origin::Thing(_)) | (Type::List(_), _) => continue,
            (Type::Condition, _) => entry.text.clone(),
            (Type::Number, _) if entry.text.starts_with("time(") => {
                let tests = [">=", "<"].map(|op| format!("now {op} {}", entry.text));
                entries.extend(tests.map(|text| Snippet {
                    text,
                    gives: Type::Condition,
                    ..entry.clone()
                }));
                continue;
            }
            (Type::Number, _) => format!("{} > 0", entry.text),
            (_, Origin::Search) => continue,
            // An account is believed or doubted, and seldom compared with another.
            (Type::Event, _) if is_account(&entry) => continue,
            (_, Origin::Local | Origin::Story { .. }) if is_word() => continue,
            (gives, _) => match snippets.likely(Shape::Is(gives), &entry.with_owner()) {
                Some(other) => compose(&["", &entry.text, " == ", &other]),
                None => continue,
            },
        };
        entries.push(Snippet { text, gives: Type::Condition, ..entry });
    }
    entries.extend(snippets.beliefs());
    entries.append(&mut later);
    entries[leading..].sort_by_key(|entry| rank(entry, COMMON_CONDITIONS));
    entries
        .extend(["true", "false"].map(|it| Snippet::new(it, Type::Condition, Origin::Operation)));
    entries
}

/// The likeliest word for a Tie to hold, other than its holder.
fn likely_held(snippets: &Snippets, tie: &Snippet) -> Option<String> {
    let held = if let Type::List(kind) = tie.gives { kind.into() } else { tie.gives };
    let is_holder = |word: &&Snippet| {
        tie.text.strip_prefix(&word.text).is_some_and(|rest| rest.starts_with('.'))
    };
    let holders = snippets.words.iter().chain(&snippets.reusable).filter(is_holder);
    let taken: Vec<_> = holders.chain([tie]).map(|it| it.text.clone()).collect();
    snippets.likely(Shape::Is(held), &taken)
}

/// "my spouse is the Subject", "the Subject is among my grudges", "my spouse is not nobody".
fn tie_conditions(snippets: &Snippets, tie: &Snippet) -> impl Iterator<Item = Snippet> {
    let (text, held) = (&tie.text, likely_held(snippets, tie));
    let tests = match tie.gives {
        Type::List(_) => [held.map(|held| compose(&["", &held, " in ", text])), None],
        _ => {
            [held.map(|held| compose(&["", text, " == ", &held])), Some(format!("{text} != none"))]
        }
    };
    let entry = |text| Snippet { text, gives: Type::Condition, ..tie.clone() };
    tests.into_iter().flatten().map(entry)
}

/// `tie` and `untie`, of each Tie.
fn tyings(snippets: &Snippets) -> Vec<Snippet> {
    let fresh = snippets.fresh();
    let mut entries = Vec::new();
    for tie in fresh.ties().into_iter().filter(|it| it.origin == Origin::Tie) {
        let Some(held) = likely_held(&fresh, &tie) else { continue };
        for changer in builtins().filter(|it| it.changes_tie()) {
            let text = format!("{}({}, {held})", changer.name, tie.text);
            entries.push(Snippet::new(text, Type::Effect, Origin::Tie).help(changer.help));
        }
    }
    entries
}

pub(super) fn effects(snippets: &Snippets) -> Vec<Snippet> {
    let mut entries = adjustments(snippets);
    entries.extend(tyings(snippets));
    entries.extend(snippets.endings().map(|name| {
        Snippet::new(format!("end({})", name.text), Type::Effect, name.origin).help(&name.help)
    }));
    entries.extend(
        builtins().filter(|it| it.returns == EFFECT).filter_map(|it| snippets.applied(it, EFFECT)),
    );
    entries.extend(snippets.tellings_of_claims());
    let sleep = entries.iter().find(|it| it.text.starts_with("sleep(")).cloned();
    entries.extend(sleep.and_then(|sleep| {
        let text = format!("{}, time(\"6:00 am\"))", sleep.text.strip_suffix(')')?);
        Some(Snippet { text, ..sleep })
    }));
    entries.extend(snippets.functions().filter(|it| it.gives == Type::Effect));
    for (kind, item, list) in snippets.searchable() {
        let of_kind = |it: &&Trait| WordKind::from(it.of) == kind && it.kind.is_number();
        let definition = snippets.program.traits().map(|(_, it)| it).find(of_kind);
        let effect = match definition {
            Some(definition) => {
                Some(format!("raise({item}.{}, 0.2)", quote_name(&definition.name)))
            }
            None => snippets.likely(EFFECT, &[]),
        };
        let text = effect.map(|effect| format!("each({item} in {list} do {effect})"));
        let entry = |text| Snippet::new(text, Type::Effect, Origin::Search);
        entries.extend(text.map(|text| entry(text).help(SearchKind::Each.help())));
    }
    let leading =
        entries.iter().take_while(|it| !matches!(it.origin, Origin::Story { .. })).count();
    entries[leading..].sort_by_key(|entry| rank(entry, COMMON_EFFECTS));
    entries
}

/// `raise`, `lower` and `set`, of all that each can change. What is being changed now comes first.
fn adjustments(snippets: &Snippets) -> Vec<Snippet> {
    let fresh = snippets.fresh();
    let mut changeable: Vec<_> =
        fresh.values(Shape::Same).into_iter().filter(Snippet::is_settable).collect();
    let kept = match &snippets.reusable[..] {
        [what, value, _] if what.gives == value.gives => Some((what, value)),
        _ => None,
    };
    changeable.splice(..0, kept.map(|(what, _)| what.clone()));
    let mut changers: Vec<_> =
        builtins().filter(|it| it.changes_first() && !it.changes_tie()).collect();
    changers.sort_by_key(|changer| changer.parameters[0].1 != NUMBER);
    let mut entries = Vec::new();
    for what in changeable {
        let value = kept.map(|(_, value)| value).filter(|value| value.gives == what.gives);
        let value = value.map(|it| it.text.clone());
        let Some(value) = value.or_else(|| fresh.likely(Shape::Is(what.gives), &what.with_owner()))
        else {
            continue;
        };
        for changer in changers.iter().filter(|it| it.parameters[0].1.admits(what.gives)) {
            let text = format!("{}({}, {value})", changer.name, what.text);
            entries.push(Snippet::new(text, Type::Effect, what.origin).help(changer.help));
        }
    }
    entries
}
