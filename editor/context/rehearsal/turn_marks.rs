//! The selected turn's values, as marks for the forms to show beside their fields.

use std::collections::HashMap;

use greenroom_authoring::explanation::{ScriptTrace, Turn, Voice, number};
use greenroom_authoring::rehearsal::Snapshot;
use greenroom_engine::record::{Fit, Weighed};
use greenroom_engine::script::{Run, Shown};
use greenroom_engine::value::Value;
use greenroom_engine::world::{Audience, Field, FieldPath, ItemKind, Role, Verb};

use crate::context::marks::FieldMark;
use crate::ui::Tone;

/// A longer value is truncated.
const LONGEST: usize = 26;

#[derive(Default)]
struct Chips(HashMap<FieldPath, FieldMark>);

pub(crate) fn of(snapshot: &Snapshot, turn: Option<&Turn>) -> HashMap<FieldPath, FieldMark> {
    let (voice, mut chips) = (Voice::new(&snapshot.story), Chips::default());
    chips.scripts(voice, &snapshot.explanation.workings);
    if let Some(turn) = turn {
        chips.scripts(voice, &turn.workings);
        chips.cards(snapshot, turn);
    }
    chips.0
}

impl Chips {
    fn pin(&mut self, place: FieldPath, tone: Tone, text: impl ToString) {
        self.0.insert(place, FieldMark::new(text, tone));
    }

    fn cards(&mut self, Snapshot { story, .. }: &Snapshot, turn: &Turn) {
        let (program, name) = (story.program(), story.program().name(turn.actor));
        if let Some((event, _)) = turn.to {
            let verb = story.history()[event].sentence.verb;
            let heading = ItemKind::Verb.at(verb.index()).field(Verb::roles);
            let text = format!("values shown for {name}, {}", program.name(event));
            self.pin(heading, Tone::Neutral, text);
            for &role in program.roles_of(verb) {
                self.pin(program.role_path(role).with(Field::Name), Tone::Neutral, "not tried");
            }
        }
        for trial in &turn.roles {
            let (tone, text) = match trial.fit {
                Fit::Assumed => (Tone::Good, format!("assumed by {name}")),
                Fit::ConditionUnmet => (Tone::Bad, "false".into()),
                Fit::WrongPlayer | Fit::WrongOnlooker => (Tone::Neutral, format!("not for {name}")),
            };
            self.pin(program.role_path(trial.role).with(Field::Name), tone, text);
            for weighing in &trial.options {
                let (tone, text) = match weighing.weighed {
                    Weighed::Inclination(score) => {
                        (Tone::Neutral, format!("passed over at {}", number(score)))
                    }
                    Weighed::Closed => (Tone::Bad, "not open".into()),
                    Weighed::NoWord(_) => (Tone::Bad, "no word fits".into()),
                    Weighed::Failed => (Tone::Bad, "failed".into()),
                };
                self.pin(program.option_path(weighing.option), tone, text);
            }
            for &option in trial.hijacker.map_or(&[][..], |_| program.options_of(trial.role)) {
                self.pin(program.option_path(option), Tone::Neutral, "not tried");
            }
            if let Some(option) = trial.chosen {
                self.pin(program.option_path(option), Tone::Good, "chosen");
            }
        }
    }

    fn scripts(&mut self, voice: Voice<'_>, workings: &ScriptTrace) {
        let mut by_place: HashMap<FieldPath, Vec<&Run>> = HashMap::new();
        for (place, run) in &workings.runs {
            by_place.entry(*place).or_default().push(run);
        }
        for (place, runs) in by_place {
            let (tone, mut text) = value(voice, place, &runs, workings);
            if let Some((end, _)) = text.char_indices().nth(LONGEST) {
                text.replace_range(end.., "…");
            }
            self.pin(place, tone, text);
        }
    }
}

/// Summarises the results of one script's runs.
fn value(
    voice: Voice<'_>,
    place: FieldPath,
    runs: &[&Run],
    workings: &ScriptTrace,
) -> (Tone, String) {
    let held = runs.iter().filter(|run| run.result == Shown::Value(true.into()));
    let held: usize = held.map(|run| run.count).sum();
    let tried: usize = runs.iter().map(|run| run.count).sum();
    let scores = runs.iter().filter_map(|run| match run.result {
        Shown::Value(Value::Number(score)) => Some((score, run.candidate)),
        _ => None,
    });
    let best = scores.reduce(|best, next| if next.0 > best.0 { next } else { best });
    let changes: Vec<_> = workings.changes.iter().filter(|(at, _)| *at == place).collect();
    match (place.field, runs.last().map(|run| &run.result), best, &changes[..]) {
        (field, ..) if matches!(field, Field::Acceptable(_)) || field == Audience::witness_if => {
            (if held == 0 { Tone::Bad } else { Tone::Neutral }, format!("{held} of {tried}"))
        }
        (Field::Desirable(_), _, Some((score, word)), _) => {
            (Tone::Neutral, format!("{} {}", voice.value(word), number(score)))
        }
        (_, Some(Shown::Failed(_)) | None, ..) => (Tone::Bad, "failed".into()),
        (field, .., changes)
            if field.is_entry_of(Role::feels) || field.is_entry_of(Verb::consequences) =>
        {
            match changes {
                [] => (Tone::Neutral, "ran".into()),
                [(_, change)] => (Tone::Neutral, voice.shift(*change).to_string()),
                _ => (Tone::Neutral, format!("{} changes", changes.len())),
            }
        }
        (_, Some(Shown::Value(Value::Bool(truth))), ..) => {
            (if *truth { Tone::Good } else { Tone::Bad }, truth.to_string())
        }
        (_, Some(shown), ..) => (Tone::Neutral, voice.shown(shown).to_string()),
    }
}
