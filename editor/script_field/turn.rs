//! What each part of a script came to in the turn that is selected in rehearsal.

use std::collections::HashMap;
use std::sync::Arc;

use greenroom_engine::Program;
use greenroom_engine::script::{Run, Shown, Value};
use greenroom_engine::syntax::Span;
use greenroom_engine::world::Place;

use super::ScriptFields;
use crate::theme::Tone;

pub(super) struct Turn {
    program: Arc<Program>,
    runs: HashMap<Place, Run>,
}

impl ScriptFields {
    /// Shows the values of a turn's runs beside their scripts.
    pub fn show_turn(&mut self, program: Arc<Program>, runs: Vec<Run>) {
        // Of a script that was tried on several candidates, the run that did best says most.
        let merit = |run: &Run| match run.result {
            Shown::Value(Value::Number(score)) => score,
            Shown::Value(Value::Bool(true)) => 1.0,
            _ => f32::NEG_INFINITY,
        };
        let mut best: HashMap<Place, Run> = HashMap::new();
        for run in runs {
            let place = program.script_place(run.script);
            if best.get(&place).is_none_or(|other| merit(&run) > merit(other)) {
                best.insert(place, run);
            }
        }
        self.turn = Some(Turn { program, runs: best });
    }

    pub fn clear_turn(&mut self) {
        self.turn = None;
    }
}

impl Turn {
    /// The values of a script, unless it has been edited since it ran.
    pub fn values(&self, place: Place, script: &str) -> Option<Values<'_>> {
        let run = self.runs.get(&place)?;
        let is_current = self.program.world().script_at(place) == Some(script);
        is_current.then_some(Values { program: &self.program, run })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Values<'t> {
    program: &'t Program,
    run: &'t Run,
}

impl Values<'_> {
    pub fn parts(&self) -> impl Iterator<Item = Span> {
        self.run.parts.iter().map(|(span, _)| *span)
    }

    /// Whether a part is the whole script, whose value stands beside the field.
    pub fn is_whole(&self, part: Span) -> bool {
        self.parts().last() == Some(part)
    }

    /// A part's value in a word or two, if the part was reached.
    pub fn of(&self, part: Span, is_subtracted: bool) -> Option<(String, Tone)> {
        let (_, shown) = self.run.parts.iter().find(|(span, _)| *span == part)?;
        Some(match shown {
            Shown::Value(Value::Bool(true)) => ("true".into(), Tone::Good),
            Shown::Value(Value::Bool(false)) => ("false".into(), Tone::Bad),
            Shown::Value(Value::Number(value)) => {
                (figure(if is_subtracted { -value } else { *value }), Tone::Neutral)
            }
            Shown::Value(word) => (self.program.name(*word).into(), Tone::Neutral),
            Shown::Text(text) => (format!("“{text}”"), Tone::Neutral),
            Shown::List(words) => (format!("{} in all", words.len()), Tone::Neutral),
            Shown::Failed(failure) => (format!("failed: {failure}"), Tone::Warning),
        })
    }
}

pub(super) fn figure(value: f32) -> String {
    format!("{value:.2}")
}
