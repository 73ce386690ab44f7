//! What would it take? The smallest change to one Trait, Mood or view that turns a decision.
//!
//! Nothing is solved by algebra: each value is tried by taking the turn again.

use super::{Beat, Runner, Take};
use crate::account::{Aim, Line, Turn, Voice, say};
use crate::ids::ActorId;
use crate::record::{Fit, Note};
use crate::scenario::Tweak;
use crate::state::Cell;
use crate::{Detail, Story};

/// Values are tried in hundredths, first in strides of this many, and then within the last stride.
const STRIDE: usize = 4;
/// The furthest from 0 that a value is tried, in hundredths.
const FURTHEST: i32 = 99;
/// How many of the values that her scripts read are tried.
const MOST_CELLS: usize = 24;

/// A change that has been tried, and turned the decision.
#[derive(Clone, Debug, PartialEq)]
pub struct Flip {
    /// "She would choose confide in if her Timid_Bold were −0.15 or lower."
    pub sentence: Line,
    pub tweak: Tweak,
    /// The position just before her turn, at which the tweak is made.
    pub position: usize,
}

impl Take {
    /// The nearest value that has an Actor assume a Role or choose an Option on a turn of this take.
    /// It gives up, with none, as soon as `is_wanted` is false.
    pub fn what_would_it_take(
        &self,
        turn: &Turn,
        aim: Aim,
        is_wanted: impl Fn() -> bool,
    ) -> Option<Flip> {
        let (start, at) = (self.rewind(turn.position), self.moment(turn.position));
        let story = &start.story;
        let flips = |cell, hundredths: i32| {
            is_wanted() && is_met(start.clone(), turn.actor, aim, cell, hundredths as f32 / 100.0)
        };
        let mut best: Option<(f32, Cell, i32, i32)> = None;
        for cell in cells(story, turn, aim) {
            let now = story.facts().get(cell).number().ok()? * 100.0;
            for direction in [-1, 1] {
                let distance = |value: i32| (value as f32 - now) * direction as f32;
                let is_nearer = |value: &i32| best.is_none_or(|best| distance(*value) < best.0);
                let values = (-FURTHEST..=FURTHEST).map(|value| value * direction);
                let values: Vec<_> =
                    values.filter(|&it| distance(it) > 0.01).filter(is_nearer).collect();
                let stride =
                    values.chunks(STRIDE).find(|it| it.last().is_some_and(|&it| flips(cell, it)));
                if let Some(&value) = stride.into_iter().flatten().find(|&&it| flips(cell, it)) {
                    best = Some((distance(value), cell, value, direction));
                }
            }
        }
        let (_, cell, hundredths, direction) = best?;
        let mut further = (hundredths * direction + 1..=FURTHEST).rev().step_by(STRIDE);
        let is_open_ended =
            hundredths.abs() < FURTHEST && further.all(|it| flips(cell, it * direction));
        let beyond = if direction > 0 { " or higher" } else { " or lower" };
        let (voice, value) = (Voice::new(story).about(turn.actor), hundredths as f32 / 100.0);
        let would = match aim {
            Aim::Role(role) => say![" would assume ", voice.role(role)],
            Aim::Option(option) => say![" would choose ", voice.option(option, &[])],
            Aim::Verb(verb) => say![" would plan ", voice.value(verb)],
        };
        let were = say![
            voice.cell(cell),
            " were ",
            voice.value(value),
            is_open_ended.then(|| beyond.into())
        ];
        let sentence = say![voice.subject(turn.actor), would, " if ", were, "."].capitalised();
        let tweak = Tweak::of(story, cell, value, at).filter(|_| is_wanted())?;
        Some(Flip { sentence, tweak, position: turn.position })
    }
}

/// The Traits and views that a turn's scripts read, those of the aim's own scripts first.
fn cells(story: &Story, turn: &Turn, aim: Aim) -> Vec<Cell> {
    let own = match aim {
        Aim::Role(role) => Some(story.program().role_place(role)),
        Aim::Option(option) => Some(story.program().option_place(option)),
        Aim::Verb(_) => None,
    };
    let mut runs: Vec<_> = turn.workings.runs.iter().collect();
    runs.sort_by_key(|(place, _)| own.is_none_or(|own| own.with(place.field) != *place));
    let mut cells = Vec::new();
    for &(cell, _) in runs.into_iter().flat_map(|(_, run)| &run.reads) {
        let is_new = cells.len() < MOST_CELLS && !cells.contains(&cell);
        // A tweak goes by name, and so cannot reach a thing whose name an earlier one has too.
        let is_named =
            || Tweak::of(story, cell, 0.0, Default::default()).and_then(|it| it.cell(story));
        if is_new && is_named() == Some(cell) {
            cells.push(cell);
        }
    }
    cells
}

/// Takes an Actor's turn with one value changed, and says whether she then does what is aimed at.
fn is_met(mut runner: Runner, actor: ActorId, aim: Aim, cell: Cell, value: f32) -> bool {
    runner.story.set(cell, value.into());
    runner.story.set_detail(Detail::Explained);
    if runner.step() == Ok(Beat::Asked) {
        _ = runner.step();
    }
    let (mut whose, program) = (None, runner.story.program());
    runner.story.record().notes.iter().any(|note| match (note, aim) {
        (&(Note::Turn(next, _) | Note::Idle(next)), _) => {
            whose = Some(next);
            false
        }
        _ if whose != Some(actor) => false,
        (&Note::RoleTried(tried, fit), Aim::Role(role)) => (tried, fit) == (role, Fit::Assumed),
        (&Note::Chose { option, .. }, Aim::Option(wanted)) => option == Some(wanted),
        (&Note::Chose { option: Some(option), .. }, Aim::Verb(verb)) => {
            program.verb_of(option) == Some(verb)
        }
        _ => false,
    })
}
