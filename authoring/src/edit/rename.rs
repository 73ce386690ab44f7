//! Renaming a thing, a socket or a parameter, and every reference to it.

use std::collections::BTreeSet;
use std::sync::Arc;

use greenroom_engine::names::normal_form;
use greenroom_engine::script::{Referent, author_name};
use greenroom_engine::syntax::{self, Expr, ExprKind, Span};
use greenroom_engine::template::Form;
use greenroom_engine::value::Value;
use greenroom_engine::world::{
    Content, Edit, Function, Item, ItemKind, Scene, Site, Socket, WordKind,
};
use greenroom_engine::{Program, World};
use rustc_hash::FxHashMap;

use super::defaults::{fit_object_to_name, socket_in_script};
use super::items::{is_placeholder, set_name};
use super::names::{
    NameError, check, check_name, check_parameter_name, check_socket_name, items_named, same_name,
};
use super::references::{SocketMatch, name_spans, names_item, spans_of_item, spans_of_socket};
use super::uses::{Target, uses};

/// A text with the same replacement in each of some spans.
fn replace(text: &str, spans: impl IntoIterator<Item = Span>, replacement: &str) -> Edit {
    replace_each(text, spans.into_iter().map(|span| (span, replacement.into())).collect())
}

fn replace_each(text: &str, mut replacements: Vec<(Span, String)>) -> Edit {
    if replacements.is_empty() {
        return Edit::Keep;
    }
    replacements.sort_by_key(|(span, _)| span.start);
    let mut text = text.to_owned();
    for (span, replacement) in replacements.iter().rev() {
        text.replace_range(span.range(), replacement);
    }
    Edit::Replace(text)
}

/// The world with a thing renamed wherever it is named, players' saves included.
pub fn rename(program: &Program, item: Item, name: &str) -> Result<World, NameError> {
    check_name(program.world(), item, name)?;
    let mut world = rename_all(program, &[(item, name.into())]);
    // Naming something that has just been added is no change that a player's save can have missed.
    let old = program.world().name_of(item).filter(|old| !is_placeholder(item.kind, old));
    if let Some(old) = old.filter(|_| item.kind.is_in_saves()) {
        world.note_rename(item.kind, old, name);
    }
    // A new Verb starts with an object, and loses it if its first real name needs none.
    if item.kind == ItemKind::Verb
        && old.is_none()
        && world.verbs[item.index].sockets == [Socket::Actor("object".into())]
        && uses(program, Target::Socket(item, 0)).is_empty()
    {
        fit_object_to_name(Arc::make_mut(&mut world.verbs[item.index]));
    }
    Ok(world)
}

/// Renames things all at once, so that two can swap names or come to share one.
pub(crate) fn rename_all(program: &Program, names: &[(Item, String)]) -> World {
    let before = program.world();
    let mut world = World::clone(before);
    // A translation renames everything, so each text is tried only for names whose first word it has.
    let mut by_first_word = FxHashMap::<String, Vec<usize>>::default();
    for (index, (item, _)) in names.iter().enumerate() {
        let name = normal_form(before.name_of(*item).unwrap_or_default());
        let first_word = words(&name).next().unwrap_or_default();
        by_first_word.entry(first_word.into()).or_default().push(index);
    }
    world.rewrite(|site| {
        let (text, mut replacements) = (normal_form(site.text), Vec::new());
        let candidates: BTreeSet<_> = if by_first_word.len() == 1 {
            // A search for one word is several times as fast as splitting the text.
            let found = by_first_word.iter().filter(|(word, _)| text.contains(word.as_str()));
            found.flat_map(|(_, indices)| indices).collect()
        } else {
            let words = words(&text).filter(|word| !word.is_empty()).chain([""]);
            words.filter_map(|word| by_first_word.get(word)).flatten().collect()
        };
        for (item, name) in candidates.into_iter().map(|&index| &names[index]) {
            if names_item(before, site, *item) {
                return Edit::Replace(name.clone());
            }
            for span in spans_of_item(program, site, *item) {
                replacements.push((span, name_in_code(program, site, item.kind, name)));
            }
        }
        replace_each(site.text, replacements)
    });
    for (item, name) in names {
        set_name(&mut world, *item, name);
    }
    follow_reworded_choices(program, &mut world);
    for scene in &mut world.scenes {
        Arc::make_mut(scene).for_each_name(before, |kind, name| {
            let named = program.word(kind, name).and_then(Value::item);
            if let Some((_, new)) = names.iter().find(|(item, _)| Some(*item) == named) {
                name.clone_from(new);
            }
        });
    }
    world
}

/// The runs of letters and digits in a text. The first is empty if it begins with anything else.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric())
}

/// A scene names a conversation's choice by its text, in which a rename may have changed a name.
pub(super) fn follow_reworded_choices(before: &Program, world: &mut World) {
    let has_lines = |scene: &Scene| {
        scene.scenario.choices.iter().any(|it| it.line.is_some())
            || scene.lines.iter().any(|it| it.line.is_some())
    };
    if !world.scenes.iter().any(|scene| has_lines(scene)) {
        return;
    }
    let after = Program::new(world.clone());
    for scene in world.scenes.iter_mut().filter(|scene| has_lines(scene)).map(Arc::make_mut) {
        let choices = scene.scenario.choices.iter_mut();
        let choices = choices.filter_map(|it| Some((it.verb.as_ref()?, it.line.as_mut()?)));
        let lines = scene.lines.iter_mut().filter_map(|it| Some((&it.verb, it.line.as_mut()?)));
        for (verb, name) in choices.chain(lines) {
            // Renaming leaves each step where it was.
            let verb = before.word(WordKind::Verb, verb).and_then(|it| it.verb().ok());
            if let Some(line) = verb.and_then(|verb| before.find_line(verb, name)) {
                *name = after.line_name(line).into();
            }
        }
    }
}

/// A thing's name, as it must be written in a script or template.
fn name_in_code(program: &Program, site: &Site, kind: ItemKind, name: &str) -> String {
    if matches!(kind, ItemKind::Sense | ItemKind::Ending) {
        return syntax::quote_text(name);
    }
    // A search's item, a parameter or a socket of the same name would capture a bare one.
    let mut name_text = author_name(name);
    name_text.quoted |= is_captured(program, site, name);
    name_text.to_string()
}

fn is_captured(program: &Program, site: &Site, name: &str) -> bool {
    let world = program.world();
    let is_declared = if matches!(site.content, Content::Template | Content::Conversation) {
        let is_in_verb = site.place.item.kind == ItemKind::Verb;
        (is_in_verb && world.verbs[site.place.item.index].socket(name).is_some())
            || is_pronoun(name)
            || (site.content == Content::Conversation && site.text.contains(&format!("({name})")))
    } else {
        let parameters = || &world.functions[site.place.item.index].parameters;
        site.place.field == Function::body && parameters().iter().any(|it| it.name == name)
    };
    let packed: String = site.text.split_whitespace().collect();
    is_declared || packed.contains(&format!("({name}in"))
}

/// Whether a template would read this name as one of the Subject's pronouns.
fn is_pronoun(name: &str) -> bool {
    Form::named(name).is_some_and(|(form, _)| form.is_pronoun())
}

/// The world with a socket renamed.
///
/// A script that reads the socket of whichever Verb an Event has, or that several Verbs share, can
/// only use one name for it. If there is such a script, the socket is renamed in all that have it.
pub fn rename_socket(
    program: &Program,
    verb: Item,
    socket: usize,
    name: &str,
) -> Result<World, NameError> {
    let before = program.world();
    let mut world = World::clone(before);
    let Some(old) = Target::Socket(verb, socket).name(before) else { return Ok(world) };
    let stays_valid = old == "object" && before.verbs[verb.index].object() == Some(socket);
    if let Some(thing) = items_named(before, ItemKind::Actor, name).next()
        && uses(program, Target::Item(thing))
            .iter()
            .any(|it| it.place.item == verb && program.scope(it.place).in_template)
    {
        check(name, Some(format!("the {} that this Verb's text names", thing.kind.label())))?;
    }
    let mut everywhere = false;
    if !stays_valid {
        before.for_each_site(|site| {
            let spans = spans_of_socket(program, site, verb, old);
            everywhere |= spans.iter().any(|(_, scope)| *scope == SocketMatch::Any);
        });
    }
    world.rewrite(|site| {
        let spans = spans_of_socket(program, site, verb, old).into_iter();
        let spans = spans
            .filter(|(_, scope)| everywhere || *scope == SocketMatch::Own)
            .map(|(span, _)| span);
        match site.content {
            Content::Socket => replace(site.text, spans, name),
            Content::Template | Content::Conversation if is_pronoun(name) => {
                replace(site.text, spans, &format!("`{name}`"))
            }
            _ => replace(site.text, spans, &socket_in_script(name)),
        }
    });
    for (index, other) in world.verbs.iter_mut().enumerate() {
        let namesake = other.sockets.iter().position(|it| everywhere && same_name(it.name(), old));
        if let Some(at) = if index == verb.index { Some(socket) } else { namesake } {
            check_socket_name(before, ItemKind::Verb.at(index), at, name)?;
            let socket = &mut Arc::make_mut(other).sockets[at];
            *socket = Socket::new(socket.kind(), name);
        }
    }
    follow_reworded_choices(program, &mut world);
    Ok(world)
}

/// The world with one of a function's parameters renamed.
pub fn rename_parameter(
    program: &Program,
    function: Item,
    at: usize,
    name: &str,
) -> Result<World, NameError> {
    check_parameter_name(program.world(), function, at, name)?;
    let mut world = World::clone(program.world());
    let Some(target) = world.functions.get_mut(function.index).map(Arc::make_mut) else {
        return Ok(world);
    };
    let Some(parameter) = target.parameters.get_mut(at) else { return Ok(world) };
    let old = std::mem::replace(&mut parameter.name, name.into());
    let site = Site::new(function.field(Function::body), &target.body);
    let locals = name_spans(program, &site, &old)
        .into_iter()
        .filter(|(_, to)| matches!(to, None | Some(Referent::Local)));
    let mut spans: Vec<_> = locals.map(|(span, _)| span).collect();
    // A search that reuses the name is renamed with it, which leaves its meaning alone.
    let tree = syntax::parse(&target.body).0;
    spans.extend(tree.expr.iter().flat_map(Expr::descendants).filter_map(|it| match &it.kind {
        ExprKind::Search(search) if search.item.text == old => Some(search.item.span),
        _ => None,
    }));
    spans.sort_by_key(|span| span.start);
    spans.dedup();
    if let Edit::Replace(body) = replace(&target.body, spans, name) {
        target.body = body;
    }
    Ok(world)
}
