//! Following something that never happens back to the first link that fails.

use std::collections::VecDeque;

use greenroom_engine::Program;
use greenroom_engine::world::{Field, FieldPath, ItemKind};
use rustc_hash::FxHashMap;

use crate::explanation::{Goal, SpanStyle, StyledLine, say, verb_of_role};

/// A Verb needs an Option that plans it, which needs its Role, which needs its Verb.
#[derive(Clone, Debug, PartialEq)]
pub struct Chain {
    /// From what was asked about back to the link that fails. None of them ever happens.
    pub links: Vec<Goal>,
    /// What does happen, and gives the failing link its chance.
    pub last_met: Option<Goal>,
}

impl Chain {
    /// The shortest chain back to something that happens, or to a Habit.
    pub fn of(program: &Program, goal: Goal, happens: impl Fn(Goal) -> bool) -> Self {
        let (mut queue, mut needed_by) = (VecDeque::from([goal]), FxHashMap::default());
        let (mut failing, mut last_met) = (goal, None);
        while let Some(link) = queue.pop_front() {
            let needs = needs(program, link);
            (failing, last_met) = (link, needs.iter().copied().find(|&it| happens(it)));
            if last_met.is_some() || (needs.is_empty() && matches!(link, Goal::Role(_))) {
                break;
            }
            for need in needs.into_iter().filter(|&it| it != goal) {
                needed_by.entry(need).or_insert_with(|| {
                    queue.push_back(need);
                    link
                });
            }
        }
        let mut links: Vec<_> =
            std::iter::successors(Some(failing), |it| needed_by.get(it).copied()).collect();
        links.reverse();
        Self { links, last_met }
    }

    pub fn failing(&self) -> Goal {
        self.links[self.links.len() - 1]
    }

    /// "duel needs the Role husband of kiss", unless the first link is the one that fails.
    pub(crate) fn describe(&self, program: &Program) -> Option<StyledLine> {
        let (first, failing) = (self.links[0], self.failing());
        // An Option goes by its Verb's name, so only the Verbs between add anything.
        let between = self.links.get(1..self.links.len() - 1)?.iter();
        let between = between.filter(|it| matches!(it, Goal::Verb(_))).chain([&failing]);
        let needs = StyledLine::joined(between.map(|&it| name(program, it)), ", which needs ");
        Some(say![name(program, first), " needs ", needs, "."].capitalised())
    }
}

/// Any one of these gives a link its chance.
fn needs(program: &Program, link: Goal) -> Vec<Goal> {
    match link {
        Goal::Verb(verb) => {
            program.options_planning(verb).iter().copied().map(Goal::Option).collect()
        }
        Goal::Option(option) => vec![Goal::Role(program.role_of(option))],
        Goal::Role(role) => Vec::from_iter(verb_of_role(program, role).map(Goal::Verb)),
    }
}

pub(crate) fn name(program: &Program, link: Goal) -> StyledLine {
    let place = place_of(program, link);
    let kind = match link {
        Goal::Verb(_) => "the Verb ",
        Goal::Role(_) if place.item.kind == ItemKind::Habit => "the Habit ",
        Goal::Role(_) => "the Role ",
        Goal::Option(_) => "the Option ",
    };
    say![kind, SpanStyle::Name.link(program.world().trail(place).join(" > "), place)]
}

pub(crate) fn place_of(program: &Program, goal: Goal) -> FieldPath {
    match goal {
        Goal::Verb(verb) => ItemKind::Verb.at(verb.index()).field(Field::Name),
        Goal::Role(role) => program.role_path(role).with(Field::Name),
        Goal::Option(option) => program.option_path(option),
    }
}
