//! Moving a socket or a parameter, or deleting a socket, along with the words that are given for
//! it by position.

use std::ops::Range;
use std::sync::Arc;

use greenroom_engine::script::Referent;
use greenroom_engine::syntax::{self, Expr, ExprKind, Span, TokenKind};
use greenroom_engine::world::{Edit, Item};
use greenroom_engine::{Program, World};

use super::references::spans_of_item;

/// One entry's move within a list of `len`. `to` is its position afterwards, unless it is deleted.
#[derive(Clone, Copy)]
struct Move {
    from: usize,
    to: Option<usize>,
    len: usize,
}

impl Move {
    /// A list that is too long, or too short to hold the move, was already a mistake and is left alone.
    fn apply<T>(self, list: &mut Vec<T>) {
        match self.to {
            Some(to) if list.len() == self.len => {
                let entry = list.remove(self.from);
                list.insert(to, entry);
            }
            None if (self.from + 1..=self.len).contains(&list.len()) => {
                drop(list.remove(self.from))
            }
            _ => {}
        }
    }
}

/// The world with a function's parameter moved, and its argument in each call.
pub fn move_parameter(program: &Program, function: Item, from: usize, to: usize) -> World {
    let mut world = World::clone(program.world());
    let len = world.functions.get(function.index).map_or(0, |it| it.parameters.len());
    if from.max(to) >= len {
        return world;
    }
    let change = Move { from, to: Some(to), len };
    world.rewrite(|site| {
        move_arguments(site.text, spans_of_item(program, site, function), 0, change)
    });
    change.apply(&mut Arc::make_mut(&mut world.functions[function.index]).parameters);
    world
}

/// The world with a Verb's socket moved, and its word in each `claim`, `intend` and saved scene.
pub fn move_socket(program: &Program, verb: Item, from: usize, to: usize) -> World {
    let mut world = World::clone(program.world());
    let len = world.verbs.get(verb.index).map_or(0, |it| it.sockets.len());
    if from.max(to) < len {
        let change = Move { from, to: Some(to), len };
        move_words(program, &mut world, verb, change);
        change.apply(&mut Arc::make_mut(&mut world.verbs[verb.index]).sockets);
    }
    world
}

/// Takes a socket's word out of each `claim`, `intend` and saved scene.
pub(super) fn drop_words(program: &Program, world: &mut World, verb: Item, socket: usize) {
    let len = program.world().verbs[verb.index].sockets.len();
    move_words(program, world, verb, Move { from: socket, to: None, len });
}

fn move_words(program: &Program, world: &mut World, verb: Item, change: Move) {
    world.rewrite(|site| {
        let mentions = spans_of_item(program, site, verb);
        if mentions.is_empty() {
            return Edit::Keep;
        }
        let names_verb = |call: &Span| {
            let second = arguments(site.text, *call).and_then(|it| it.get(1).cloned());
            mentions.iter().any(|mention| Some(mention.range()) == second)
        };
        let references = program.analyse(site.place, site.text).references.into_iter();
        let calls = references.filter_map(|reference| match reference.to {
            Referent::Builtin(it) if it.takes_sentence() => Some(reference.span),
            _ => None,
        });
        move_arguments(site.text, calls.filter(names_verb).collect(), 2, change)
    });
    let name = &program.world().verbs[verb.index].name;
    for scene in world.scenes.iter_mut().map(Arc::make_mut) {
        let scenario = &mut scene.scenario;
        let staged = scenario.set_up.event.iter_mut().map(|it| (Some(&it.verb), &mut it.words));
        let chosen = scenario.choices.iter_mut().map(|it| (it.verb.as_ref(), &mut it.words));
        let lines = scene.lines.iter_mut().map(|it| (Some(&it.verb), &mut it.words));
        for (deed, words) in staged.chain(chosen).chain(lines) {
            if deed == Some(name) {
                change.apply(words);
            }
            for word in words {
                if let Edit::Replace(moved) = move_arguments(word, claims_of(name, word), 2, change)
                {
                    *word = moved;
                }
            }
        }
    }
}

/// The calls of `claim` with some Verb in a scene's word, which names a claim by its script.
fn claims_of(verb: &str, word: &str) -> Vec<Span> {
    let is_verb = |it: &Expr| matches!(&it.kind, ExprKind::Name(name) if name.text == verb);
    let tree = word.contains("claim(").then(|| syntax::parse(word).0.expr).flatten();
    let calls = tree.iter().flat_map(Expr::descendants).filter_map(|it| match &it.kind {
        ExprKind::Call(name, given)
            if name.text == "claim" && given.get(1).is_some_and(is_verb) =>
        {
            Some(name.span)
        }
        _ => None,
    });
    calls.collect()
}

/// Moves one of the arguments, after the first `skipped`, of the calls whose names are at some spans.
fn move_arguments(text: &str, mut calls: Vec<Span>, skipped: usize, change: Move) -> Edit {
    let mut edited = text.to_owned();
    // From the end backwards, so that each change leaves the earlier spans true.
    calls.sort_by_key(|call| std::cmp::Reverse(call.start));
    calls.dedup();
    for call in calls {
        let Some(all) = arguments(&edited, call) else { continue };
        let ranges = all.get(skipped..).unwrap_or_default();
        let mut words: Vec<_> = ranges.iter().map(|it| edited[it.clone()].to_owned()).collect();
        change.apply(&mut words);
        if let ([.., kept, last], true) = (&all[..], words.len() < ranges.len()) {
            edited.replace_range(kept.end..last.end, "");
        }
        for (range, word) in ranges.iter().zip(words).rev() {
            edited.replace_range(range.clone(), &word);
        }
    }
    if edited == text { Edit::Keep } else { Edit::Replace(edited) }
}

/// Where the arguments of a call are. It reads tokens, since a template does not parse as a script.
pub(crate) fn arguments(text: &str, name: Span) -> Option<Vec<Range<usize>>> {
    let start = name.range().end;
    let tokens = syntax::tokens(&text[start..]).filter(|it| it.kind != TokenKind::Comment);
    let mut ranges = tokens.map(|token| token.span.shifted(start).range());
    ranges.next().filter(|first| &text[first.clone()] == "(")?;
    let (mut found, mut argument, mut depth) = (Vec::new(), None::<Range<usize>>, 0_usize);
    for range in ranges {
        match &text[range.clone()] {
            ")" if depth == 0 => return Some(found.into_iter().chain(argument).collect()),
            "," if depth == 0 => found.push(argument.take()?),
            token => {
                depth += usize::from(matches!(token, "(" | "["));
                depth = depth.checked_sub(usize::from(matches!(token, ")" | "]")))?;
                argument = Some(argument.map_or(range.start, |it| it.start)..range.end);
            }
        }
    }
    None
}
