//! A Program's problems, indexed by where they lie.

use greenroom_engine::file::Assets;
use greenroom_engine::grammar::capitalised;
use greenroom_engine::program::{Problem, Severity};
use greenroom_engine::world::{FieldPath, Item};
use greenroom_engine::{Program, World};

/// A problem's message and hint, as sentences.
pub fn sentences(message: &str, hint: Option<&str>) -> String {
    let message = capitalised(message.trim_end_matches('.'));
    format!("{message}. {}", hint.unwrap_or_default()).trim_end().into()
}

/// A place as the editor writes it: `threaten › victim › Assume if`.
pub fn describe(world: &World, place: FieldPath) -> String {
    world.describe(place).replace(" > ", " › ")
}

/// A Program's problems, errors first, indexed for drawing.
pub struct Problems {
    all: Vec<Problem>,
    errors: usize,
    /// Their positions, in the order of the forms that they lie in.
    by_form: Vec<usize>,
}

impl Problems {
    pub(crate) fn of(program: &Program, assets: &Assets) -> Self {
        let all: Vec<_> =
            program.problems().iter().cloned().chain(assets.warnings(program.world())).collect();
        let mut by_form = Vec::from_iter(0..all.len());
        by_form.sort_by_key(|&index| form_of(all[index].place));
        let errors = all.partition_point(|problem| problem.severity == Severity::Error);
        Self { all, errors, by_form }
    }

    pub fn all(&self) -> &[Problem] {
        &self.all
    }

    pub fn errors(&self) -> usize {
        self.errors
    }

    pub fn warnings(&self) -> usize {
        self.all.len() - self.errors
    }

    pub fn at(&self, place: FieldPath) -> impl Iterator<Item = &Problem> {
        self.inside(place).filter(move |problem| problem.place == place)
    }

    /// The number of problems in the thing, Role or Option at a place, and the worst severity.
    pub fn within(&self, place: FieldPath) -> Option<(usize, Severity)> {
        let worst = self.inside(place).min_by_key(|problem| problem.severity)?;
        Some((self.inside(place).count(), worst.severity))
    }

    fn inside(&self, holder: FieldPath) -> impl Iterator<Item = &Problem> {
        let first =
            self.by_form.partition_point(|&it| form_of(self.all[it].place) < form_of(holder));
        let problems = self.by_form[first..].iter().map(|&index| &self.all[index]);
        problems.take_while(move |problem| problem.place.is_within(holder))
    }
}

fn form_of(place: FieldPath) -> (Item, Option<usize>, Option<usize>) {
    (place.item, place.role, place.option)
}
