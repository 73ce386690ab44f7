//! Printing the answers to an author's questions.

use std::io::{self, Write};

use greenroom_authoring::condition::Condition;
use greenroom_authoring::explanation::Goal;
use greenroom_authoring::search::Target;
use greenroom_authoring::survey::{Answer, Influence, Survey};
use greenroom_engine::Program;
use greenroom_engine::ids::VerbId;
use greenroom_engine::names::{normal_form, suggestion};
use serde_json::{Value, json};

use crate::cli::{Failure, Output};

pub struct Asked<'a> {
    /// Its name, if the world keeps it.
    pub name: Option<&'a str>,
    pub question: &'a Condition,
    pub answer: &'a Answer,
}

impl Asked<'_> {
    pub fn print(&self, survey: &Survey, program: &Program, out: &mut Output) -> io::Result<()> {
        let tally = &self.answer.tally;
        let seed = tally.example.map(|it| format!(" (seed {})", it.seed)).unwrap_or_default();
        writeln!(out, "\n{}", self.name.unwrap_or(&self.question.source))?;
        let share = 100.0 * survey.share(tally);
        let (stories, all) = (tally.stories, survey.stories);
        writeln!(out, "  True in {stories} of {all} stories: {share:.1}%{seed}")?;
        for (heading, influences) in
            ["Likelier", "Less likely"].iter().zip(self.answer.influences(program))
        {
            for Influence { what, with, without, .. } in influences {
                let (with, without) = (100.0 * with, 100.0 * without);
                writeln!(out, "  {heading} after {what}: {with:.0}% against {without:.0}%")?;
            }
        }
        Ok(())
    }

    pub fn as_json(&self, program: &Program) -> Value {
        let [more, less] = self.answer.influences(program).map(|influences| {
            Value::from_iter(influences.into_iter().map(|Influence { what, is_choice, with, without }| {
                json!({"what": what, "choice": is_choice, "with": with, "without": without})
            }))
        });
        let tally = &self.answer.tally;
        json!({
            "name": self.name,
            "condition": self.question.source,
            "stories": tally.stories,
            "example_seed": tally.example.map(|moment| moment.seed),
            "example_event": tally.example.map(|moment| moment.event),
            "more_likely": more,
            "less_likely": less,
        })
    }
}

/// The Verb, Role or Option that a finding would call by this name.
pub fn goal_named(program: &Program, name: &str) -> Result<Goal, Failure> {
    let verbs = VerbId::up_to(program.world().verbs.len()).map(Goal::Verb);
    let goals = verbs
        .chain(program.role_ids().map(Goal::Role))
        .chain(program.option_ids().map(Goal::Option));
    let titled: Vec<_> = goals.map(|goal| (Target::Goal(goal).title(program), goal)).collect();
    let wanted = name.split('>').map(str::trim).collect::<Vec<_>>().join(" > ");
    let found = titled.iter().find(|(title, _)| normal_form(title) == normal_form(&wanted));
    found.map(|it| it.1).ok_or_else(|| {
        let hint = suggestion(&wanted, titled.iter().map(|it| it.0.as_str()));
        Failure::Usage(format!("There is no Verb, Role or Option “{name}”.{hint}"))
    })
}
