//! Backstory: the rows of the Timetable that come before minute 0.

use std::collections::VecDeque;

use super::clock::Phase;
use super::{Step, StoryState};
use crate::clock::Minute;
use crate::ids::{ActorId, EventId, StageId};
use crate::program::Program;
use crate::record::{Attended, Due};
use crate::saving::{By, Json, Loaded, OrFresh, Pruned, Reader, Restore, Writer};
use crate::state::{ActorField, Cell, Origin, Plan, Sentence, Words};
use crate::value::Value;
use crate::world::Presence;

/// How far the backstory has got. It is over before anyone can choose, but a game may save during it.
#[derive(Clone, Debug)]
pub(super) struct Backstory {
    /// By Actor, where she will stand at minute 0.
    starts: Vec<StartingPlace>,
    /// The deeds of the present minute that are yet to be done, with their words if those are known.
    deeds: VecDeque<(Due, Option<Words>)>,
}

#[derive(Clone, Copy, Debug)]
struct StartingPlace {
    stage: StageId,
    /// The Prop that she is in or on, if any.
    seat: Value,
}

saved_state!(Backstory { starts: By<ActorId, OrFresh>, deeds: Pruned });
saved_row!(StartingPlace { stage, seat });

impl StoryState {
    pub(super) fn save_backstory(&self, to: &mut Writer) -> Json {
        self.backstory.as_deref().map_or(Json::Null, |it| it.store(to))
    }

    /// It runs while the facts are still fresh, which gives any new Actor her starting place.
    pub(super) fn restore_backstory(&mut self, json: &Json, from: &Reader) -> Loaded<()> {
        if json.is_null() {
            return Ok(());
        }
        let fresh = self.new_backstory();
        Backstory::restore(self.backstory.insert(fresh), json, from)
    }

    /// Turns the clock back to the first row, if that is in the past.
    pub(super) fn turn_back_clock(&mut self, program: &Program) {
        if let Some(first) = program.timetable.next_start(Minute::MIN).filter(|&it| it < 0) {
            self.state.facts.minute = first;
            self.phase = Phase::Backstory;
        }
    }

    pub(super) fn is_in_the_past(&self) -> bool {
        self.now() < 0
    }

    /// Performs the next deed of the backstory, or goes on to its next minute.
    #[inline(never)]
    pub(super) fn continue_backstory(&mut self, program: &Program) -> Step {
        if self.backstory.is_none() {
            self.clear_the_stages(program);
            self.place_people(program);
        }
        while let Some((due, words)) = self.backstory.as_mut().and_then(|it| it.deeds.pop_front()) {
            if let Some(event) = self.perform_past_deed(program, due, words) {
                return Step::Event(event);
            }
        }
        self.observe(program);
        let next = self.next_past_minute(program);
        self.state.facts.minute = next;
        self.draws.fill(0);
        self.record.begin_minute(next, &self.state.history);
        self.expire_ties();
        match next {
            0 => self.take_starting_places(program),
            _ => {
                self.wake_sleepers(program);
                self.state.facts.cast().for_each(|actor| _ = self.update_spying(actor));
                self.place_people(program);
            }
        }
        Step::Minute(next)
    }

    /// The next minute in which a row starts, a sleeper wakes or a spy leaves off, or else minute 0.
    fn next_past_minute(&self, program: &Program) -> Minute {
        let soonest = self.now() + 1;
        let wakings = self.agenda.rest.sleepers.iter().map(|&(_, minute)| minute);
        let spying = self.state.facts.actors[1..].iter().filter_map(|it| Some(it.spying?.1));
        let minutes = wakings.chain(spying).chain(program.timetable.next_start(soonest));
        minutes.fold(0, Minute::min).max(soonest)
    }

    /// This waits for the first step, since a rehearsal's set-up may change where people start.
    fn clear_the_stages(&mut self, program: &Program) {
        self.backstory = Some(self.new_backstory());
        for actor in ActorId::up_to(self.state.facts.actors.len()) {
            self.move_actor(program, actor, StageId::NOWHERE);
        }
    }

    fn new_backstory(&self) -> Box<Backstory> {
        let actors = ActorId::up_to(self.state.facts.actors.len());
        let starts = actors.map(|actor| self.present_place(actor)).collect();
        Box::new(Backstory { starts, deeds: VecDeque::new() })
    }

    fn present_place(&self, actor: ActorId) -> StartingPlace {
        let facts = &self.state.facts;
        let seat = facts.space().and_then(|space| space.layout.seats[actor]);
        StartingPlace { stage: facts.actors[actor].stage, seat: seat.into() }
    }

    /// An Actor whom an effect has moved in the past starts the story where it put her.
    pub(super) fn start_from_here(&mut self, actor: ActorId) {
        let start = self.present_place(actor);
        if let Some(backstory) = &mut self.backstory {
            backstory.starts[actor] = start;
        }
    }

    fn take_starting_places(&mut self, program: &Program) {
        let starts = self.backstory.take().into_iter().flat_map(|it| it.starts);
        for (index, StartingPlace { stage, seat }) in starts.enumerate() {
            let actor = ActorId::new(index);
            self.move_actor(program, actor, stage);
            if seat != Value::None {
                // It cannot fail, since the cell gave this value.
                _ = self.state.facts.set(Cell::Actor(actor, ActorField::Inside), seat);
            }
        }
        self.phase = Phase::MinuteStart;
    }

    /// Puts the Subjects of this minute's rows on their Stages, and then those whom their deeds need.
    fn place_people(&mut self, program: &Program) {
        let (at, mut dues) = (self.now(), Vec::new());
        for row in program.timetable.starting_at(at) {
            let rule = &program.timetable.rows[row];
            for actor in self.actors_due(program, rule) {
                let mut due = Due { row, actor, at, until: at + rule.length, stage: None };
                due.stage = self.stage_due(program, due);
                if self.is_called_for(program, due) {
                    due.stage.into_iter().for_each(|stage| self.appear(program, actor, stage));
                    dues.push(due);
                }
            }
        }
        let mut deeds = VecDeque::new();
        for due in dues {
            match program.timetable.rows[due.row].deed {
                Some(_) => deeds.push_back((due, self.cast_past_deed(program, due))),
                None => self.record_attendance(due, Some(at), Attended::Kept),
            }
        }
        if let Some(backstory) = &mut self.backstory {
            backstory.deeds = deeds;
        }
    }

    fn appear(&mut self, program: &Program, actor: ActorId, stage: StageId) {
        if actor != ActorId::FATE && self.state.facts.actors[actor].stage != stage {
            self.move_actor(program, actor, stage);
            if stage != StageId::NOWHERE {
                self.discover(program, actor, stage);
            }
        }
    }

    /// Picks a deed's words, and brings in those of them whom its audience needs.
    fn cast_past_deed(&mut self, program: &Program, due: Due) -> Option<Words> {
        let words = self.words_for(program, due.actor, program.timetable.rows[due.row].deed?)?;
        let sentence = self.past_sentence(program, due, words)?;
        let stage = self.past_venue(program, due, &sentence);
        for &(socket, presence) in &program.verbs[sentence.verb].audience.presences {
            let Ok(other) = sentence.word(socket).actor() else { continue };
            let space = self.state.facts.space();
            let hears = || space.is_some_and(|it| it.is_within_earshot(&sentence, stage, other));
            if presence == Presence::There || (presence == Presence::WithinEarshot && !hears()) {
                self.appear(program, other, stage);
            }
        }
        Some(sentence.words)
    }

    fn past_sentence(&self, program: &Program, due: Due, words: Words) -> Option<Sentence> {
        let verb = program.verb_of(program.timetable.rows[due.row].deed?)?;
        Some(Sentence { subject: due.actor, verb, words, minute: due.at, cause: None })
    }

    fn past_venue(&self, program: &Program, due: Due, sentence: &Sentence) -> StageId {
        let named = due.stage.filter(|_| due.actor == ActorId::FATE);
        named.unwrap_or_else(|| program.venue(&self.state.facts, sentence))
    }

    /// A word that was lacking at the start of the minute may have come from an earlier deed in it.
    fn perform_past_deed(
        &mut self,
        program: &Program,
        due: Due,
        words: Option<Words>,
    ) -> Option<EventId> {
        let words = words.or_else(|| self.cast_past_deed(program, due));
        let result = if words.is_some() { Attended::Kept } else { Attended::Undone };
        self.record_attendance(due, Some(due.at), result);
        let sentence = self.past_sentence(program, due, words?)?;
        let stage = self.past_venue(program, due, &sentence);
        let (id, origin) = (self.new_plan_id(due.actor), Origin::Appointment(due.row));
        Some(self.perform(program, Plan { id, sentence, origin }, stage))
    }
}
