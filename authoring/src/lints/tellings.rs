//! Warnings of tellings that no Role is there to hear.

use greenroom_engine::program::Remedy;
use greenroom_engine::script::This;
use greenroom_engine::syntax::{self, Expr, ExprKind};
use greenroom_engine::world::{FieldPath, ItemKind, Travel, Verb};
use greenroom_engine::{Problem, Program};

use crate::edit::has_role_for_told;

/// One warning for each Verb that is told or claimed, and has no Role for those who are told.
pub(super) fn warnings(program: &Program) -> Vec<Problem> {
    let world = program.world();
    let is_heard = |verb: &Verb| has_role_for_told(world, verb);
    let mut told = indexmap::IndexMap::<Option<usize>, FieldPath>::new();
    for (place, source) in program.scripts_that_tell() {
        let (mut verbs, tree) = (Vec::new(), syntax::parse(source).0);
        tree.expr.iter().for_each(|expr| collect(program, place, expr, &mut verbs));
        verbs.into_iter().for_each(|verb| _ = told.entry(verb).or_insert(place));
    }
    let warning = |(verb, place): (Option<usize>, FieldPath)| {
        let (index, message) = match verb {
            Some(index) if is_heard(&world.verbs[index]) => return None,
            Some(index) => {
                (index, format!("“{}” has no Role for those who are told", world.verbs[index].name))
            }
            // Whereabouts need no Role, and any Verb's Role may be the one that is meant.
            None if program.uses_belief() || world.verbs.iter().any(|it| is_heard(it)) => {
                return None;
            }
            None => (
                likeliest_news(program, place)?,
                "no Verb has a Role for those who are told".into(),
            ),
        };
        let problem =
            Problem::warning(place, format!("nobody will react to this telling: {message}"));
        let remedy = Some(Remedy::AddRoleForTold(world.verbs[index].name.clone()));
        Some(Problem { remedy, ..problem.hint("They will still know of it, and may believe it.") })
    };
    told.into_iter().filter_map(warning).collect()
}

/// Adds the Verb of each account that a script tells or claims, or none where that is not known.
fn collect(program: &Program, place: FieldPath, expr: &Expr, verbs: &mut Vec<Option<usize>>) {
    if let ExprKind::Call(name, arguments) = &expr.kind
        && program.builtin_called(name).is_some()
    {
        match (&*name.text, &arguments[..]) {
            // A denial has no Roles.
            ("denial", _) => return,
            ("claim", [_, Expr { kind: ExprKind::Name(verb), .. }, ..]) => {
                verbs.extend(program.find(ItemKind::Verb, &verb.text).map(|it| Some(it.index)));
            }
            ("tell" | "tell_all", [.., account]) => {
                verbs.push(match (&account.kind, program.scope(place).this) {
                    (ExprKind::Name(name), This::Of(verb)) if name.text == "this" => {
                        Some(verb.index())
                    }
                    _ => None,
                })
            }
            _ => {}
        }
    }
    expr.children().into_iter().for_each(|child| collect(program, place, child, verbs));
}

/// The Verb that is most worth gossiping about, other than the one that tells.
fn likeliest_news(program: &Program, place: FieldPath) -> Option<usize> {
    let verbs = program.world().verbs.iter().enumerate().rev();
    let others = verbs.filter(|&(index, verb)| {
        ItemKind::Verb.at(index) != place.item && verb.travel == Travel::Stays
    });
    let rank = |verb: &Verb| (verb.importance, verb.object().is_some(), !verb.roles.is_empty());
    let best = others
        .max_by(|a, b| rank(a.1).partial_cmp(&rank(b.1)).unwrap_or(std::cmp::Ordering::Equal));
    best.map(|(index, _)| index)
}
