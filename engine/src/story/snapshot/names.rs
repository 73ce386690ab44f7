//! The names by which a snapshot finds its Actors, Verbs and so on in an edited world.

use std::collections::BTreeMap;
use std::mem::discriminant;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use serde_json::json;

use crate::ids::*;
use crate::program::Program;
use crate::saving::{Json, Loaded, Reader, RestoreError, Table, Writer};
use crate::state::{SenseId, Thing};
use crate::value::Value;
use crate::weave::{Step, StepKind};
use crate::world::{Item, ItemKind, WordKind};

/// Something for each saved position.
type BySaved<T> = BTreeMap<usize, T>;

fn positions(program: &Program, table: Table) -> Vec<usize> {
    let (world, start) = (program.world(), program.start());
    let count = match table {
        Table::Actor => start.actors.len(),
        Table::Prop => start.props.len(),
        Table::Stage => start.stages.len(),
        Table::Thing => start.actors.len() + start.props.len() + start.stages.len(),
        Table::Verb => world.verbs.len(),
        Table::Trait => world.traits.len(),
        Table::Quantifier => world.quantifiers.len(),
        Table::Variable => world.variables.len(),
        Table::Sense => SenseId::all(world).count(),
        Table::Habit => program.habits.len(),
        Table::Appointment => world.timetable.len(),
        Table::Role => program.roles.len(),
        Table::Option => program.options.len(),
        Table::Line => {
            let named = |verb| {
                let steps = program.conversation(verb).into_iter().flat_map(|it| &it.flow.steps);
                let named = steps.enumerate().filter(|(_, step)| step.name.is_some());
                named.map(move |(at, _)| LineId::new(verb, at).packed())
            };
            return VerbId::up_to(world.verbs.len()).flat_map(named).collect();
        }
    };
    (0..count).collect()
}

/// The names of an entry, best first. The first is also shown to the author.
fn names(program: &Program, table: Table, at: usize) -> Vec<String> {
    let world = program.world();
    vec![match table {
        Table::Actor => word_name(program, ActorId::new(at).into()),
        Table::Prop => word_name(program, PropId::new(at).into()),
        Table::Stage => word_name(program, StageId::new(at).into()),
        Table::Thing => word_name(program, program.start().word(Thing::new(at))),
        Table::Verb => word_name(program, VerbId::new(at).into()),
        Table::Trait if !world.traits[at].kind.is_number() => {
            format!("{} ({:?})", word_name(program, TraitId::new(at).into()), world.traits[at].kind)
        }
        Table::Trait => word_name(program, TraitId::new(at).into()),
        Table::Quantifier => word_name(program, QuantifierId::new(at).into()),
        // One that changes its type is another variable.
        Table::Variable => {
            let name = item_name(program, ItemKind::Variable.at(at));
            format!("{name} of {}", world.variables[at].holds)
        }
        Table::Sense => {
            format!("sense “{}”", world.saved_name(ItemKind::Sense, SenseId::new(at).name(world)))
        }
        Table::Habit => item_name(program, program.role_path(program.habits[at].role).item),
        Table::Line => return line_names(program, LineId::from_packed(at)),
        Table::Appointment => return appointment_names(program, at),
        Table::Role => return role_names(program, RoleId::new(at)),
        Table::Option => return option_names(program, OptionId::new(at)),
    }]
}

fn word_name(program: &Program, word: Value) -> String {
    word.item().map_or_else(|| "Nowhere".into(), |item| item_name(program, item))
}

fn item_name(program: &Program, item: Item) -> String {
    if item == Item::FATE {
        return "Fate".into();
    }
    let world = program.world();
    let name = world.name_of(item).unwrap_or_default();
    // Nothing refers to a Habit, so it may well share its name, or have none.
    let namesakes = match item.kind {
        ItemKind::Habit => world.names(item.kind).take(item.index).filter(|&it| it == name).count(),
        _ => 0,
    };
    numbered(format!("{} “{}”", item.kind.label(), world.saved_name(item.kind, name)), namesakes)
}

fn numbered(name: String, namesakes_before: usize) -> String {
    if namesakes_before == 0 { name } else { format!("{name} ({})", namesakes_before + 1) }
}

/// Most rows have no name, and go by their time, or by their position if there are as many as before.
fn appointment_names(program: &Program, at: usize) -> Vec<String> {
    let (rows, name) =
        (&program.world().timetable, item_name(program, ItemKind::Appointment.at(at)));
    let row = &rows[at];
    let is_unnamed = row.name.is_empty();
    let namesakes =
        rows[..at].iter().filter(|it| it.name == row.name && (!is_unnamed || it.at == row.at));
    let name = if is_unnamed { format!("appointment at {}", row.at) } else { name };
    vec![numbered(name, namesakes.count()), format!("{at}/{}", rows.len())]
}

/// A Role that has been renamed is found by its position, if its Verb has as many as before.
fn role_names(program: &Program, role: RoleId) -> Vec<String> {
    let item = program.role_path(role).item;
    if item.kind == ItemKind::Appointment {
        return appointment_names(program, item.index);
    }
    let owner = item_name(program, item);
    if item.kind != ItemKind::Verb {
        return vec![owner];
    }
    let (roles, name) = (program.roles_of(VerbId::new(item.index)), program.role_name(role));
    let before = roles.iter().take_while(|&&it| it != role);
    let namesakes = before.clone().filter(|&&it| program.role_name(it) == name).count();
    vec![
        format!("{} of the {owner}", numbered(format!("Role “{name}”"), namesakes)),
        format!("{}/{} {owner}", before.count(), roles.len()),
    ]
}

fn option_names(program: &Program, option: OptionId) -> Vec<String> {
    let (role, verb) = (program.role_of(option), program.verb_of(option));
    let before = program.options_of(role).iter().take_while(|&&it| it != option);
    let namesakes = before.filter(|&&it| program.verb_of(it) == verb).count();
    let planned = verb.map_or_else(|| "nothing".into(), |verb| word_name(program, verb.into()));
    let name = numbered(format!("Option for {planned}"), namesakes);
    role_names(program, role).iter().map(|role| format!("{name} in the {role}")).collect()
}

/// A line is named by its label or its text. One that has been reworded is found between its old
/// neighbours, or else by its position if its page has as many of its kind as before.
fn line_names(program: &Program, line: LineId) -> Vec<String> {
    let (page, step) = program.step(line);
    let kind = match step.kind {
        StepKind::Choice { .. } => "choice",
        StepKind::Menu(_) => "menu",
        _ => "line",
    };
    let alike = |it: &&Step| discriminant(&it.kind) == discriminant(&step.kind);
    let (before, after) = page.flow.steps.split_at(line.step());
    let (before, after) = (before.iter().filter(alike), after[1..].iter().filter(alike));
    let neighbours = [before.clone().next_back(), after.clone().next()];
    let [previous, next] = neighbours.map(|it| it.and_then(|it| it.name.as_deref()).unwrap_or(""));
    let names = [
        format!("{kind} “{}”", program.line_name(line)),
        format!("{kind} between “{previous}” and “{next}”"),
        format!("{kind} {}+{}", before.count(), after.count()),
    ];
    let verb = word_name(program, line.verb().into());
    let names = names.into_iter().chain((line.step() == 0).then(|| "start".into()));
    names.map(|name| format!("{name} of the {verb}")).collect()
}

fn sockets(program: &Program, verb: VerbId) -> Vec<(String, WordKind)> {
    program.verb(verb).sockets.iter().map(|it| (it.name().into(), it.kind())).collect()
}

pub(super) fn save(program: &Program, writer: &Writer) -> Json {
    let tables = writer.used.iter().map(|(&table, used)| {
        (table, used.iter().map(|&at| (at, names(program, table, at))).collect::<BySaved<_>>())
    });
    json!(tables.collect::<BTreeMap<_, _>>())
}

pub(super) fn save_sockets(program: &Program, writer: &Writer) -> Json {
    let verbs = writer.used.get(&Table::Verb).into_iter().flatten();
    json!(verbs.map(|&at| (at, sockets(program, VerbId::new(at)))).collect::<BySaved<_>>())
}

/// Where each saved entry is now, or its name if it is gone.
fn find(
    program: &Program,
    table: Table,
    saved: BySaved<Vec<String>>,
) -> BySaved<Result<usize, String>> {
    // In reverse, so that the first of two with one name is the one found.
    let present: FxHashMap<String, usize> = (positions(program, table).into_iter().rev())
        .flat_map(|at| names(program, table, at).into_iter().map(move |name| (name, at)))
        .collect();
    let by_first_name = |aliases: &[String]| present.get(aliases.first()?).copied();
    let taken: FxHashSet<_> = saved.values().filter_map(|it| by_first_name(it)).collect();
    let find = |aliases: Vec<String>| {
        let mut others = aliases.iter().filter_map(|name| present.get(name).copied());
        let found = by_first_name(&aliases).or_else(|| others.find(|at| !taken.contains(at)));
        found.ok_or_else(|| aliases.first().cloned().unwrap_or_default())
    };
    saved.into_iter().map(|(at, aliases)| (at, find(aliases))).collect()
}

pub(super) fn reader(program: &Program, saved: &Json, saved_sockets: &Json) -> Loaded<Reader> {
    let tables = BTreeMap::<Table, BySaved<Vec<String>>>::deserialize(saved);
    let mut reader = Reader::default();
    for (table, entries) in tables.or(Err(RestoreError::Damaged))? {
        let found = find(program, table, entries).into_iter();
        reader.positions.extend(found.map(|(saved, now)| ((table, saved), now)));
    }
    let verbs = BySaved::<Vec<(String, WordKind)>>::deserialize(saved_sockets);
    for (saved, old) in verbs.or(Err(RestoreError::Damaged))? {
        let Ok(verb) = reader.position(Table::Verb, saved).map(VerbId::new) else { continue };
        let new = sockets(program, verb);
        // A socket of a new name is a renamed one, if it has the place and kind of one that is gone.
        let source = |(at, socket): (usize, &(String, WordKind))| {
            let is_renamed = old.get(at).is_some_and(|it| it.1 == socket.1 && !new.contains(it));
            old.iter().position(|it| it == socket).or(is_renamed.then_some(at))
        };
        if new != old {
            reader.sockets.insert(verb, new.iter().enumerate().map(source).collect());
        }
    }
    Ok(reader)
}

/// Something that a saved story could name, and that a world no longer has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Loss {
    /// A story that needs it goes back to before it did.
    GoesBack(String),
    /// A story goes on without it.
    Dropped(String),
}

impl Program {
    /// What an earlier version of the world had that this one lacks, renames apart.
    pub fn losses_since(&self, earlier: &Self) -> Vec<Loss> {
        use Table::*;
        let mut losses = Vec::new();
        for table in [Actor, Stage, Prop, Verb, Quantifier, Role, Line, Trait, Variable] {
            let saved =
                positions(earlier, table).into_iter().map(|at| (at, names(earlier, table, at)));
            for (at, found) in find(self, table, saved.collect()) {
                let Err(thing) = found else { continue };
                let is_needed = match table {
                    // She may have saved while it was asking her something.
                    Role => match earlier.role_path(RoleId::new(at)).item.kind {
                        ItemKind::Verb if !earlier.options_of(RoleId::new(at)).is_empty() => true,
                        _ => continue,
                    },
                    Line => {
                        earlier.step(LineId::from_packed(at)).1.kind != StepKind::Gather
                            && !earlier.is_choice(LineId::from_packed(at))
                    }
                    Trait => earlier.verbs.iter().any(|it| it.sockets.contains(&WordKind::Trait)),
                    _ => table != Variable,
                };
                // What was part of a deleted Verb goes without saying.
                let is_part =
                    |loss: &Loss| matches!(loss, Loss::GoesBack(it) if thing.ends_with(it));
                let loss = if is_needed { Loss::GoesBack } else { Loss::Dropped };
                if !losses.iter().any(is_part) {
                    losses.push(loss(thing));
                }
            }
        }
        losses
    }
}
