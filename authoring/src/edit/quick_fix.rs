//! Applying the fix that a problem suggests.

use std::sync::Arc;

use greenroom_engine::program::Remedy;
use greenroom_engine::world::{Content, Edit, Onlookers, Role, Verb};
use greenroom_engine::{Problem, World};

use super::names::fresh_role_name;

/// Makes the change that a problem of this world suggests, if it suggests one.
pub fn apply_fix(world: &mut World, problem: &Problem) {
    if let Some(Remedy::AddRoleForTold(verb)) = &problem.remedy {
        add_role_for_told(world, verb);
    }
    let Some(fix) = &problem.fix else { return };
    world.rewrite(|site| {
        let is_script = site.content.is_code();
        let is_reference = matches!(site.content, Content::Reference(..) | Content::Socket);
        // A field may hold many names, and the message quotes the one at fault.
        let is_at_fault = || problem.message.contains(&format!("“{}”", site.text));
        match problem.span.map(|span| span.range()) {
            _ if site.place != problem.place => Edit::Keep,
            Some(range) if is_script && site.text.get(range.clone()).is_some() => {
                Edit::Replace([&site.text[..range.start], fix, &site.text[range.end..]].concat())
            }
            None if is_reference && is_at_fault() => Edit::Replace(fix.clone()),
            _ => Edit::Keep,
        }
    });
}

pub(crate) fn has_role_for_told(world: &World, verb: &Verb) -> bool {
    let mut roles = verb.roles.iter().filter_map(|role| world.role_body(role));
    roles.any(|role| matches!(role.open_to, Onlookers::Told | Onlookers::Any))
}

/// Gives a Verb a Role for those who are told of it, unless it has one.
pub(super) fn add_role_for_told(world: &mut World, verb: &str) {
    let Some(index) = world.verbs.iter().position(|it| it.name == verb) else { return };
    let verb = &world.verbs[index];
    if !has_role_for_told(world, verb) {
        let name = fresh_role_name(verb, "told of it");
        let role = Role { name, open_to: Onlookers::Told, ..Role::default() };
        Arc::make_mut(&mut world.verbs[index]).roles.push(role);
    }
}
