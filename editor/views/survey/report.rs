//! A finished survey and the Program that it ran on, so that it stays valid through edits.

use std::collections::HashMap;
use std::sync::Arc;

use greenroom_authoring::condition::kept_questions;
use greenroom_authoring::explanation::line_path;
use greenroom_authoring::survey::{
    Finding, FindingKind, Influence, Method, Progress, Sample, Survey, Tally,
};
use greenroom_engine::ids::VerbId;
use greenroom_engine::state::Ending;
use greenroom_engine::world::{Field, FieldPath, Item, ItemKind, Reply, Settings};
use greenroom_engine::{Program, StandIn};

use crate::Cx;
use crate::context::marks::FieldMark;
use crate::ui::Tone;
use crate::ui::widgets::plural;

/// How many stories are also read for slips of continuity.
const STORIES_TO_READ: u64 = 50;

pub(super) struct SurveyReport {
    pub program: Arc<Program>,
    pub survey: Arc<Survey>,
    pub findings: Vec<Finding>,
    /// For each of the survey's answers, its question's position and what makes it more and less likely.
    pub questions: Vec<(usize, [Vec<Influence>; 2])>,
}

impl SurveyReport {
    pub fn take(
        program: Arc<Program>,
        sample: Sample,
        stand_in: StandIn,
        progress: &Progress,
    ) -> Self {
        let (positions, questions): (Vec<_>, _) = kept_questions(&program).unzip();
        let method = Method { stand_in, questions, stories_to_read: STORIES_TO_READ };
        let survey = Survey::run_with(&program, sample, &method, progress);
        let influences = survey.answers.iter().map(|answer| answer.influences(&program));
        let questions = positions.into_iter().zip(influences).collect();
        Self { findings: survey.findings(&program), program, survey: survey.into(), questions }
    }

    /// The answer to a condition, if it was asked.
    pub fn answer(&self, condition: &str) -> Option<(&Tally, &[Vec<Influence>; 2])> {
        let asked = &self.program.world().questions;
        let mut answers = self.survey.answers.iter().zip(&self.questions);
        let (answer, (_, influences)) =
            answers.find(|(_, it)| asked[it.0].condition == condition)?;
        Some((&answer.tally, influences))
    }

    pub fn headline(&self, now: &Arc<Program>) -> String {
        let age = if Arc::ptr_eq(&self.program, now) { "" } else { ", before your last edit" };
        format!("{}{age}.", extent(&self.survey))
    }

    pub fn verb(&self, name: &str) -> Option<&Tally> {
        Some(&self.survey.verbs[self.program.find(ItemKind::Verb, name)?.index].performed)
    }

    /// Chips for the forms. After an edit only the Verbs and Endings can be found again, by name.
    pub fn marks(&self, now: &Arc<Program>) -> HashMap<FieldPath, FieldMark> {
        let verbs = now.world().verbs.iter().enumerate().filter_map(|(index, verb)| {
            let mark = match self.survey.share(self.verb(&verb.name)?) {
                0.0 if now.world().is_unused_travel(ItemKind::Verb.at(index)) => return None,
                share => share_mark(share),
            };
            Some((ItemKind::Verb.at(index).field(Field::Name), mark))
        });
        let findings = self.findings.iter().filter(|_| Arc::ptr_eq(&self.program, now));
        let unused = findings.filter_map(|finding| {
            let (field, text) = match finding.kind {
                FindingKind::RoleNeverAssumed => (Field::Name, "never assumed"),
                FindingKind::OptionNeverChosen => (Reply::verb, "never chosen"),
                _ => return None,
            };
            Some((finding.place.with(field), FieldMark::new(text, Tone::Warning)))
        });
        let share_of =
            |name: &str| self.survey.ending(name).map_or(0.0, |it| self.survey.share(it));
        let endings = now.world().endings.iter().enumerate().filter_map(|(index, ending)| {
            self.program.find(ItemKind::Ending, &ending.name)?;
            let mark = share_mark(share_of(&ending.name));
            Some((ItemKind::Ending.at(index).field(Field::Name), mark))
        });
        let timeout =
            FieldMark { tone: Tone::Neutral, ..share_mark(share_of(Ending::Timeout.name())) };
        let choices =
            VerbId::up_to(now.world().verbs.len()).flat_map(|verb| self.choice_marks(now, verb));
        let questions = now.world().questions.iter().enumerate().filter_map(|(index, question)| {
            let share = self.survey.share(self.answer(&question.condition)?.0);
            Some((ItemKind::Question.at(index).field(Field::Name), share_mark(share)))
        });
        unused
            .chain(choices)
            .chain(questions)
            .chain(verbs)
            .chain(endings)
            .chain(self.appointment_marks(now))
            .chain([(Item::WORLD.field(Settings::timeout), timeout)])
            .collect()
    }

    /// How often each row of the Timetable is kept, unless it has since been edited.
    fn appointment_marks(&self, now: &Program) -> impl Iterator<Item = (FieldPath, FieldMark)> {
        let rows = self.program.world().timetable.iter().zip(&now.world().timetable);
        let tallies = rows.zip(&self.survey.appointments).enumerate();
        tallies.filter(|(_, ((was, is), _))| was == is).map(|(index, (_, tally))| {
            let mark =
                tally.kept().map_or(FieldMark::new("never reached", Tone::Warning), |kept| {
                    let (share, late) = (percent(kept), tally.late.times);
                    let late =
                        (late > 0).then(|| late as f64 / (late + tally.on_time.times) as f64);
                    let late = late.map(|late| format!(", {} of it late", percent(late)));
                    let text = format!("kept {share} of the time{}", late.unwrap_or_default());
                    let tone = if kept == 0.0 { Tone::Warning } else { Tone::Neutral };
                    FieldMark { text, tone, share: Some(share) }
                });
            (ItemKind::Appointment.at(index).field(Field::Name), mark)
        })
    }

    /// The share of each of a conversation's choices that was surveyed, found again by its name.
    fn choice_marks(&self, now: &Program, verb: VerbId) -> Vec<(FieldPath, FieldMark)> {
        let then = now
            .conversation(verb)
            .and_then(|_| self.program.find(ItemKind::Verb, &now.verb(verb).name));
        let lines = then.into_iter().flat_map(|it| self.program.choices_of(VerbId::new(it.index)));
        let surveyed: HashMap<_, _> =
            lines.map(|line| (self.program.line_name(line), line)).collect();
        let marks = now.choices_of(verb).filter_map(|line| {
            let tally = self.survey.choices.get(surveyed.get(now.line_name(line))?);
            let share = percent(tally.map_or(0.0, |tally| self.survey.share(tally)));
            let text = format!("chosen in {share} of stories");
            let mark = FieldMark { text, tone: Tone::Neutral, share: Some(share) };
            Some((line_path(now, line), mark))
        });
        marks.collect()
    }

    /// Goes to the form of something surveyed, wherever edits have since moved it.
    pub fn go(&self, cx: &mut Cx, place: FieldPath) {
        cx.go_to_moved(self.program.world(), place);
    }
}

fn share_mark(share: f64) -> FieldMark {
    if share == 0.0 {
        return FieldMark::new("never", Tone::Warning);
    }
    let share = percent(share);
    FieldMark { text: format!("in {share} of stories"), tone: Tone::Neutral, share: Some(share) }
}

/// "200 stories, 5120 Events"
pub fn extent(survey: &Survey) -> String {
    let stories = plural(survey.stories as usize, "story");
    format!("{stories}, {}", plural(survey.events as usize, "Event"))
}

/// Formats a share. Only exactly 0 and 1 print as 0% and 100%.
pub(super) fn percent(share: f64) -> String {
    match 100.0 * share {
        0.0 => "0%".into(),
        ..1.0 => "<1%".into(),
        99.0..100.0 => "99%".into(),
        percent => format!("{percent:.0}%"),
    }
}
