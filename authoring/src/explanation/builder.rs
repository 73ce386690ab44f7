//! Groups a story's flat list of notes into an explanation.

use std::collections::HashMap;
use std::mem::take;

use greenroom_engine::Story;
use greenroom_engine::ids::{ActorId, EventId, PropId};
use greenroom_engine::record::{Note, Reason};
use greenroom_engine::script::{Run, Shown};
use greenroom_engine::state::Origin;
use greenroom_engine::world::FieldPath;

use super::line::{SpanStyle, StyledLine, say};
use super::turn::TurnNotes;
use super::{
    Belief, Cycle, Explanation, MissedTurn, ScriptTrace, Voice, appointments, conversation, reasons,
};

/// The most idle turns, other lines and waiting Plans to list. The rest are only counted.
const MAX_LISTED: usize = 100;

/// Collects notes step by step, and builds the explanation of them.
#[derive(Default)]
pub struct ExplanationBuilder {
    explanation: Explanation,
    turn: Option<TurnNotes>,
    /// Not yet put into words, since most are replaced by the same Actor's next idle turn.
    idle: Vec<TurnNotes>,
    /// The scripts that have run for the Plan being tried, or the Event that it became.
    workings: ScriptTrace,
    has_consequences: bool,
    /// How many lines and idle turns were left out, once there were too many.
    omitted: usize,
    departure: Option<Reason>,
    /// What each witness of the present cycle sensed its Event through.
    paths: HashMap<ActorId, Vec<PropId>>,
}

impl ExplanationBuilder {
    /// Takes the notes of the step that a story has just made. Turns remember `position`.
    pub fn read(&mut self, story: &mut Story, position: usize) {
        let mut first_new = self.turn.as_ref().map_or(0, |turn| turn.notes.len());
        for note in story.take_notes() {
            if let Some(turn) = self.turn.as_mut().filter(|_| ends_a_turn(&note)) {
                turn.note_what_is_not_on_offer(story, take(&mut first_new));
                self.end_turn(story, false);
            }
            match (&mut self.turn, note) {
                (Some(turn), note) => turn.notes.push(note),
                (None, note) => self.note(story, note, position),
            }
        }
        if let Some(turn) = &mut self.turn {
            turn.note_what_is_not_on_offer(story, first_new);
        }
    }

    /// The explanation of the notes so far, with the Plans that are waiting now.
    pub fn finish(mut self, story: &Story) -> Explanation {
        let is_asked_idle =
            story.is_asking() && self.turn.as_ref().is_some_and(|it| it.to.is_none());
        self.end_turn(story, story.is_asking());
        if self.omitted > 0 {
            self.explanation.meanwhile.push(format!("and {} more", self.omitted).into());
        }
        let last = self.idle.len();
        let idle =
            (1..).zip(self.idle).map(|(nth, turn)| turn.read(is_asked_idle && nth == last, story));
        let plans = ActorId::up_to(story.facts().actors.len())
            .flat_map(|actor| (0..story.state().plans[actor].len()).map(move |at| (actor, at)));
        let waiting = plans.clone().take(MAX_LISTED);
        Explanation {
            idle: idle.collect(),
            waiting: waiting.map(|(actor, at)| reasons::waiting_plan(story, actor, at)).collect(),
            more_waiting: plans.count().saturating_sub(MAX_LISTED),
            ..self.explanation
        }
    }

    fn note(&mut self, story: &Story, note: Note, position: usize) {
        let (voice, explanation) = (Voice::new(story), &mut self.explanation);
        let mut begin = |actor, to| {
            let through = self.paths.remove(&actor).unwrap_or_default();
            TurnNotes { actor, to, through, position, notes: Vec::new() }
        };
        match note {
            Note::Idle(actor) => self.turn = Some(begin(actor, None)),
            Note::Turn(actor, learnt) => {
                self.turn =
                    explanation.cycles.last().map(|it| begin(actor, Some((it.event, learnt))));
            }
            Note::Weighed(actor, account, weighing) => {
                if let Some(cycle) = explanation.cycles.last_mut() {
                    cycle.hearings.push(Belief::on_hearing(voice, actor, account, &weighing));
                }
            }
            Note::NoTurn(actor, kind) => {
                // How she weighed it says why already.
                let is_unsaid =
                    |it: &&mut Cycle| it.hearings.last().is_none_or(|it| it.actor != actor);
                if let Some(cycle) = explanation.cycles.last_mut().filter(is_unsaid) {
                    let why = reasons::no_turn(voice, cycle.event, actor, kind, &self.workings);
                    cycle.absences.push(MissedTurn { actor, kind, why });
                }
            }
            Note::PlanTried(..) | Note::Minute(_) | Note::AppointmentTried(_) => {
                self.workings = ScriptTrace::default()
            }
            Note::Sensed(actor, through) => drop(self.paths.insert(actor, through)),
            Note::Left(_, reason) => self.departure = Some(reason),
            Note::Performed(_, event) => {
                explanation.event = Some(event);
                explanation.why = reasons::origin(voice, event, self.departure.take());
                self.has_consequences = true;
            }
            Note::CycleBegan(event) => self.begin_cycle(event),
            note => {
                let line = self.workings.add_note(voice, note);
                if self.has_consequences {
                    explanation.consequences.extend(line);
                } else if let Some(line) = line.filter(|it| !explanation.meanwhile.contains(it)) {
                    match explanation.meanwhile.len() < MAX_LISTED {
                        true => explanation.meanwhile.push(line),
                        false => self.omitted += 1,
                    }
                }
            }
        }
    }

    fn begin_cycle(&mut self, event: EventId) {
        self.paths.clear();
        let is_news = !take(&mut self.has_consequences);
        if !is_news {
            self.explanation.workings = take(&mut self.workings);
        }
        self.explanation.cycles.push(Cycle { event, is_news, ..Cycle::default() });
    }

    fn end_turn(&mut self, story: &Story, is_asked: bool) {
        let Some(turn) = self.turn.take() else { return };
        if let Some(cycle) = self.explanation.cycles.last_mut().filter(|_| turn.to.is_some()) {
            return cycle.turns.push(turn.read(is_asked, story));
        }
        let keeps_all = self.idle.len() < MAX_LISTED;
        let has_planned = |it: &&TurnNotes| it.actor == turn.actor && it.has_planned();
        self.omitted += if keeps_all { 0 } else { self.idle.iter().filter(has_planned).count() };
        self.idle.retain(|it| it.actor != turn.actor || (keeps_all && it.has_planned()));
        self.idle.push(turn);
    }
}

fn ends_a_turn(note: &Note) -> bool {
    match note {
        Note::Planned(plan) => !matches!(plan.origin, Origin::Option(_) | Origin::Intended),
        Note::Minute(_) | Note::PlanTried(..) | Note::Performed(..) | Note::Left(..) => true,
        Note::CycleBegan(_) | Note::CycleEnded(_) | Note::Barred(..) => true,
        Note::Turn(..) | Note::NoTurn(..) | Note::Idle(_) => true,
        Note::AppointmentTried(_) | Note::Attended(_) => true,
        Note::PlanDropped(plan, _) => matches!(plan.origin, Origin::Appointment(_)),
        _ => false,
    }
}

impl ScriptTrace {
    /// Records a note about a script or its effects, and describes the result, if there is one.
    pub(super) fn add_note(&mut self, voice: Voice, note: Note) -> Option<StyledLine> {
        let last = self.runs.last();
        let last_run = last.map(|(_, run)| run);
        let line = match note {
            Note::Ran(run) => {
                let line = matches!(run.result, Shown::Failed(_)).then(|| voice.why(&run));
                self.runs.push((voice.place_of(run.script), run));
                return line;
            }
            Note::Changed(change) => {
                self.changes.extend(last.map(|&(place, _)| (place, change)));
                voice.change(change)
            }
            Note::RanOut(change) => return voice.ran_out(change),
            Note::EndingReached(ending) => {
                let condition = last.filter(|(place, _)| place.item == ending);
                return Some(reasons::ending_reached(voice, ending, condition.map(|(_, run)| run)));
            }
            Note::Effect(effect) => voice.effect(&effect)?,
            Note::Refused(refusal) => SpanStyle::Failure
                .write(format!("impossible: {}", refusal.explain(voice.program()))),
            Note::Barred(actor, to, refusal) => {
                let why = refusal.explain(voice.program());
                let actor = voice.value(actor);
                return Some(say![actor, " cannot go on to ", voice.value(to), ": ", why]);
            }
            Note::Attended(it) => return Some(appointments::settled(voice, &it, last_run)),
            Note::Planned(plan) => return reasons::planned_by_the_rules(voice, &plan),
            Note::PlanDropped(it, why) => return Some(reasons::dropped(voice, &it, why, last_run)),
            Note::LineWeighed(line, how) => {
                return Some(conversation::weighed(voice, line, how, last_run));
            }
            Note::ConversationCutShort(event, why) => {
                return Some(conversation::cut_short(voice, event, why));
            }
            Note::AlreadyPlanned(sentence) => {
                say!["“", voice.sentence(&sentence), "” was planned already"]
            }
            _ => return None,
        };
        Some(match last {
            Some(&(place, _)) => line.leading_to(place),
            None => line,
        })
    }

    pub fn runs_at(&self, place: FieldPath) -> impl Iterator<Item = &Run> {
        self.runs.iter().filter(move |(at, _)| *at == place).map(|(_, run)| run)
    }
}
