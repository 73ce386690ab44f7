//! Why an Actor did something: what gave rise to her Plan, and what else she weighed.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Error, Host};
use crate::Story;
use crate::grammar::capitalised;
use crate::ids::{EventId, OptionId, PlanId};
use crate::record::{Note, Weighed};
use crate::script::{Read, Run};
use crate::state::{Cell, Origin, Words};
use crate::world::Motive;

/// Why an Event happened.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Why {
    /// The reason, in a plain English sentence.
    pub text: String,
    /// What gave rise to it: `reply`, `habit`, `timetable`, `travel`, `conversation`, `effect`,
    /// `alarm`, `opening`, `ending` or `game`.
    pub origin: &'static str,
    /// The id of the Event that led to it.
    pub cause: Option<usize>,
    /// The Role or the Habit in which she chose it.
    pub role: Option<String>,
    /// What her scripts weighed, if the story was being [explained](super::Start::explain) then.
    pub options: Vec<Alternative>,
}

/// An Option that an Actor weighed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Alternative {
    /// Its Verb. With none, it is to do nothing.
    pub verb: Option<String>,
    /// The words that she found for it.
    pub words: Vec<String>,
    /// How much she was inclined to it, unless it was not open to her.
    pub inclination: Option<f32>,
    /// Whether it is the one that she took.
    pub is_chosen: bool,
    /// The Traits, views and variables that its Inclination read, such as `Ben.Timid_Bold`.
    pub reads: IndexMap<String, f32>,
}

#[derive(Debug)]
struct OptionWeighing {
    option: OptionId,
    words: Words,
    weighed: Weighed,
    reads: Vec<Read>,
}

/// What is kept of the story's notes: the Options that were weighed for each Plan.
#[derive(Debug, Default)]
pub(super) struct Decisions {
    latest_run: Option<Run>,
    under_way: Vec<OptionWeighing>,
    by_plan: FxHashMap<PlanId, Vec<OptionWeighing>>,
    by_event: FxHashMap<EventId, Vec<OptionWeighing>>,
}

impl Decisions {
    pub fn read_notes(&mut self, story: &mut Story) {
        for note in story.take_notes() {
            match note {
                Note::Turn(..) | Note::Idle(_) | Note::RoleTried(..) => self.under_way.clear(),
                Note::Ran(run) => self.latest_run = Some(run),
                Note::OptionWeighed(option, words, weighed) => {
                    let inclination = story.program().options[option].inclination.as_ref();
                    let is_its = |run: &Run| inclination.is_some_and(|it| it.id == run.script);
                    let run = self.latest_run.take().filter(is_its);
                    let reads = run.map(|run| run.reads).unwrap_or_default();
                    self.under_way.push(OptionWeighing { option, words, weighed, reads });
                }
                Note::Planned(plan) if matches!(plan.origin, Origin::Option(_)) => {
                    self.by_plan.insert(plan.id, std::mem::take(&mut self.under_way));
                }
                Note::PlanDropped(plan, _) => _ = self.by_plan.remove(&plan.id),
                Note::Performed(plan, event) => {
                    self.by_event.extend(self.by_plan.remove(&plan).map(|it| (event, it)));
                }
                _ => {}
            }
        }
    }
}

impl Host {
    /// Why the Event with this id happened.
    pub fn why(&self, event: usize) -> Result<Why, Error> {
        let (story, program) = (&self.story, self.story.program());
        let happened = story.history().events().get(event).ok_or(Error::NoEvent(event))?;
        let (id, cause) = (EventId::new(event), happened.sentence.cause);
        let chosen = if let Origin::Option(option) = happened.origin { Some(option) } else { None };
        let role = chosen.map(|option| program.role_name(program.role_of(option)).to_owned());
        let named = |noun: &str| match role.as_deref() {
            Some("") | None => format!("a {noun}"),
            Some(name) => format!("the {noun} “{name}”"),
        };
        let (origin, reason) = match (happened.origin, cause) {
            (Origin::Option(_), Some(cause)) => (
                "reply",
                format!("{}, which called for {}", story.account_text(cause), named("Role")),
            ),
            (Origin::Option(_), None) => ("habit", format!("of {}", named("Habit"))),
            (Origin::Appointment(_), _) => ("timetable", "it was on the Timetable".into()),
            (Origin::Travel(Motive::Spying), _) => ("travel", "of someone to spy on".into()),
            (Origin::Travel(Motive::Target), _) => ("travel", "of somewhere to be".into()),
            (Origin::Travel(Motive::Plan), _) => ("travel", "a Plan needed its audience".into()),
            (Origin::Travel(Motive::Boredom), _) => ("travel", "of boredom".into()),
            (Origin::Journey, _) => ("travel", "the journey was over".into()),
            (Origin::Line(_), _) => ("conversation", "the conversation went on".into()),
            (Origin::Intended, _) => ("effect", "an effect made it a Plan".into()),
            (Origin::Alarm, _) => ("alarm", "an alarm rang".into()),
            (Origin::Opening, _) => ("opening", "the story began".into()),
            (Origin::Ending, _) => ("ending", "the story ended".into()),
            (Origin::Staged, _) => ("game", "the game said so".into()),
        };
        let weighings = self.decisions.by_event.get(&id).into_iter().flatten();
        Ok(Why {
            text: format!("{} because {reason}.", capitalised(&story.past_summary(id))),
            origin,
            cause: cause.filter(|cause| !cause.is_claim()).map(EventId::index),
            role,
            options: weighings.map(|it| self.alternative(it, chosen)).collect(),
        })
    }

    fn alternative(&self, weighing: &OptionWeighing, chosen: Option<OptionId>) -> Alternative {
        let (story, program) = (&self.story, self.story.program());
        let of = |thing| story.name(story.facts().word(thing));
        let reads = weighing.reads.iter().filter(|read| !read.is_expected).filter_map(|read| {
            let name = match read.cell {
                Cell::Trait(thing, id) => format!("{}.{}", of(thing), story.name(id)),
                Cell::View(viewer, thing, id) => {
                    format!("{}'s view of {}.{}", story.name(viewer), of(thing), story.name(id))
                }
                Cell::Variable(id) => program.world().variables[id].name.clone(),
                _ => return None,
            };
            Some((name, read.value))
        });
        Alternative {
            verb: program.verb_of(weighing.option).map(|verb| story.name(verb).into()),
            words: self.names(&weighing.words),
            inclination: match weighing.weighed {
                Weighed::Inclination(inclination) => Some(inclination),
                _ => None,
            },
            is_chosen: chosen == Some(weighing.option),
            reads: reads.collect(),
        }
    }
}
