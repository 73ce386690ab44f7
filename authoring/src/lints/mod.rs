//! Things that are allowed, but are probably not what the author meant.
//!
//! Each warning is certain: conditions are compared as they are written, and never guessed at.

mod tellings;

use std::collections::HashMap;
use std::sync::Arc;

use greenroom_engine::world::{
    Bearer, Field, FieldPath, Item, ItemKind, Reply, Role, Trait, TraitKind, WordChoice, WordKind,
};
use greenroom_engine::{Problem, Program, World};

use crate::conjuncts::{Conjunct, conjuncts};

/// Compiles a world, and adds these warnings to its problems.
pub fn compile(world: impl Into<Arc<World>>) -> Arc<Program> {
    Program::with_lints(&world.into(), None, warnings)
}

/// The same as [`compile`], but much sooner if the world is a Program's own with a small edit.
pub fn recompile(before_edit: &Program, world: &Arc<World>) -> Arc<Program> {
    Program::with_lints(world, Some(before_edit), warnings)
}

/// Roles hidden by an earlier one, Options that can never be valid, and unused Traits. Only
/// the Roles and Options of the wanted things are looked at.
fn warnings(program: &Program, is_wanted: &dyn Fn(Item) -> bool) -> Vec<Problem> {
    let world = program.world();
    let wanted: Vec<_> = world.roles().filter(|(place, _)| is_wanted(place.item)).collect();
    let hidden =
        wanted.chunk_by(|a, b| a.0.item == b.0.item).flat_map(|it| hidden_roles(world, it));
    let hidden = hidden.map(|(place, earlier)| {
        let message =
            format!("nobody can reach this Role: whoever fits it takes “{}” first", earlier.name);
        (place, message, "Move it above that Role, or make that Role's condition narrower.")
    });
    let options = wanted.iter().flat_map(|&(place, role)| world.options_of(place, role));
    // An idle Actor feels what all her Habits say before she weighs the Options of any.
    let mut habits = world.roles().filter(|(place, _)| place.item.kind == ItemKind::Habit);
    let habits_feel =
        habits.any(|(_, it)| world.role_body(it).is_some_and(|it| !it.feels.is_empty()));
    let invalid = options.filter_map(|(place, option)| {
        let role = world.role_body(world.role_at(place)?)?;
        let feels = !role.feels.is_empty() || (habits_feel && place.item.kind == ItemKind::Habit);
        let reason = obstacle(program, (!feels).then_some(role), world.option_body(option)?)?;
        let message = format!("this Option can never be valid: {reason}");
        Some((place, message, "Mend that, or delete the Option."))
    });
    let unused = unused_traits(program).into_iter().map(|index| {
        let place = ItemKind::Trait.at(index).field(Field::Name);
        (place, "no script or text uses this Trait".into(), "Use it in a script, or delete it.")
    });
    let all = hidden.chain(invalid).chain(unused);
    let all = all.map(|(place, message, hint)| Problem::warning(place, message).hint(hint));
    all.chain(crate::look::warnings(&world.presentation))
        .chain(tellings::warnings(program))
        .collect()
}

/// Avoids parsing most scripts: an impossible one has a constant, or two conjuncts.
fn may_be_impossible(script: &str) -> bool {
    ["true", "false", "and", "not"].iter().any(|word| script.contains(word))
}

fn is_impossible(conjuncts: &[Conjunct]) -> bool {
    let contradicts = |a: &Conjunct| {
        !a.is_lucky && conjuncts.iter().any(|b| a.test == b.test && a.truth != b.truth)
    };
    conjuncts.iter().any(|conjunct| conjunct.test.is_empty() || contradicts(conjunct))
}

/// Those of a Verb's Roles that nobody can reach, each with the earlier Role that takes everyone who fits it.
fn hidden_roles<'w>(
    world: &'w World,
    roles: &[(FieldPath, &'w Role)],
) -> Vec<(FieldPath, &'w Role)> {
    // Each exclusive Role is indexed by one of its conjuncts, so that most pairs are never compared.
    let mut by_conjunct = HashMap::<Option<Conjunct>, Vec<(usize, &Role, Vec<Conjunct>)>>::new();
    let mut hidden = Vec::new();
    for (position, &(place, role)) in roles.iter().enumerate().filter(|_| roles.len() > 1) {
        let Some(body) = world.role_body(role) else { continue };
        if let Some(needs) = conjuncts(&body.assume_if) {
            let keys = needs.iter().cloned().map(Some).chain([None]);
            let takes_everyone = |(_, earlier, wider): &&(usize, &Role, Vec<Conjunct>)| {
                earlier.excludes(body) && wider.iter().all(|it| needs.contains(it))
            };
            let hiders = keys.filter_map(|key| by_conjunct.get(&key)?.iter().find(takes_everyone));
            if let Some(hider) = hiders.map(|it| it.0).min() {
                hidden.push((place, roles[hider].1));
                continue;
            }
            if !body.non_exclusive && needs.iter().all(|it| !it.is_lucky) {
                let bucket_size =
                    |it: &&Conjunct| by_conjunct.get(&Some((*it).clone())).map_or(0, Vec::len);
                let key = needs.iter().min_by_key(bucket_size).cloned();
                by_conjunct.entry(key).or_default().push((position, body, needs));
            }
        }
        // What she feels here can make a condition true that was false for an earlier Role.
        if body.non_exclusive && !body.feels.is_empty() {
            by_conjunct.retain(|key, _| key.is_none());
        }
    }
    hidden
}

/// Why an Option can never be valid. Its Role is given if nothing runs between their conditions.
fn obstacle(program: &Program, role: Option<&Role>, option: &Reply) -> Option<String> {
    let world = program.world();
    let is_never = |script: &str| {
        may_be_impossible(script) && conjuncts(script).is_some_and(|it| is_impossible(&it))
    };
    if is_never(&option.only_if) {
        return Some("its “Only if” is never true".into());
    }
    if !option.only_if.is_empty()
        && let Some(role) = role
        && is_never(&format!("({}\n) and ({}\n)", role.assume_if, option.only_if))
    {
        return Some("its “Only if” contradicts the Role's condition".into());
    }
    let planned = program.find(ItemKind::Verb, option.verb.as_ref()?)?;
    world.verbs[planned.index].sockets.iter().find_map(|socket| {
        let (name, kind) = (socket.name(), socket.kind());
        let has_none = match kind {
            WordKind::Prop => world.props.is_empty(),
            // A script can always name Nowhere.
            WordKind::Stage => world.stages.is_empty() && !option.words.contains_key(name),
            WordKind::Trait => world.traits.is_empty(),
            WordKind::Quantifier => world.quantifiers.is_empty(),
            WordKind::Actor | WordKind::Verb | WordKind::Event => false,
        };
        match option.words.get(name) {
            _ if has_none => {
                Some(format!("the world has no {} for its socket “{name}”", kind.label()))
            }
            Some(WordChoice::Is(script)) if script.trim() == "none" => {
                Some(format!("its socket “{name}” is left empty"))
            }
            Some(WordChoice::Choose { acceptable, .. }) if is_never(acceptable) => {
                Some(format!("no word is Acceptable for its socket “{name}”"))
            }
            _ => None,
        }
    })
}

fn unused_traits(program: &Program) -> Vec<usize> {
    let world = program.world();
    // A Trait socket can hold any Trait, without a script naming it.
    let mut sockets = world.verbs.iter().flat_map(|verb| &verb.sockets);
    if sockets.any(|socket| socket.kind() == WordKind::Trait) {
        return Vec::new();
    }
    let mut used = vec![false; world.traits.len()];
    let named = program.referenced_items().filter(|item| item.kind == ItemKind::Trait);
    for item in named.chain(program.find(ItemKind::Trait, &world.settings.volatility)) {
        used[item.index] = true;
    }
    // The player sees a Tie or a status that anyone starts with.
    program.start().ties.all().for_each(|link| used[link.trait_id] = true);
    let lists = [
        ("actor_traits", Bearer::Actor, TraitKind::Number),
        ("moods", Bearer::Actor, TraitKind::Mood),
        ("prop_traits", Bearer::Prop, TraitKind::Number),
        ("stage_traits", Bearer::Stage, TraitKind::Number),
    ];
    for (_, bearer, kind) in lists.into_iter().filter(|it| program.lists_traits_with(it.0)) {
        for (is_used, it) in used.iter_mut().zip(&world.traits) {
            *is_used |= (it.of, it.kind) == (bearer, kind);
        }
    }
    // Those that a new world comes with are only suggestions, until someone is given a value.
    let suggestions = World::starter().traits;
    let is_suggestion = |definition: &Arc<Trait>| {
        suggestions.contains(definition)
            && world.actors.iter().all(|actor| !actor.traits.contains_key(&definition.name))
    };
    (0..used.len()).filter(|&index| !used[index] && !is_suggestion(&world.traits[index])).collect()
}
