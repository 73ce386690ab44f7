//! Running effect scripts, and applying what they ask for.

use super::{Backlog, StoryState};
use crate::ids::{ActorId, EventId};
use crate::program::Program;
use crate::record::Note;
use crate::script::{Packed, Script};
use crate::state::{ActorField, Cell, Change, Effect, Ending, Facts, Origin, Trigger};
use crate::value::Value;

impl StoryState {
    /// Runs scripts in order. Each sees what the last one did, and one that fails does nothing.
    pub(super) fn run_effects(
        &mut self,
        program: &Program,
        me: ActorId,
        this: Option<EventId>,
        scripts: &[Script],
    ) {
        if !scripts.is_empty() {
            self.run_effect_scripts(program, me, this, scripts);
        }
    }

    #[inline(never)]
    fn run_effect_scripts(
        &mut self,
        program: &Program,
        me: ActorId,
        this: Option<EventId>,
        scripts: &[Script],
    ) {
        let (word, mut scripts) = (Packed::from(this), scripts.iter());
        while scripts.len() > 0
            && let Some(script) =
                self.run_as(program, me, word, |it| it.first_with_effects(&mut scripts))
        {
            for position in 0..self.scratch.effects.len() {
                match self.scratch.effects[position] {
                    // Fast path for Traits, views and variables, which the senses cannot refuse.
                    Effect::Adjust(cell, how, value) if cell.is_private() => {
                        self.change(program, cell, this, |it| it.adjust(cell, how, value).is_ok());
                    }
                    Effect::Tie(tying) => self.apply_tying(tying, this),
                    ref other if self.state.facts.layout.is_some() => {
                        self.apply_if_possible(program, script.id, other.clone(), this)
                    }
                    ref other => self.apply(program, other.clone(), this),
                }
            }
            self.scratch.effects.clear();
        }
    }

    #[inline(never)]
    pub(super) fn apply(&mut self, program: &Program, effect: Effect, during: Option<EventId>) {
        if let Effect::Adjust(Cell::Actor(actor, ActorField::Stage), ..)
        | Effect::Adjust(Cell::Actor(actor, ActorField::Inside), _, Value::Prop(_)) = effect
        {
            self.abandon_journey(program, actor);
        }
        let change = |cell| self.change(program, cell, during, |facts| facts.apply(&effect));
        if !effect.cell().is_some_and(change) {
            return self.apply_to_agenda(program, effect, during);
        }
        if let Effect::Adjust(Cell::Actor(actor, field), ..) = effect {
            if !self.agenda.rest.is_empty() {
                self.agenda.rest.override_by(actor, field);
            }
            if matches!(field, ActorField::Stage | ActorField::Inside) && self.is_in_the_past() {
                self.start_from_here(actor);
            }
        }
        if let Effect::Adjust(Cell::Actor(actor, ActorField::Target), _, Value::Stage(stage)) =
            effect
        {
            let facts = &mut self.state.facts;
            facts.actors[actor].sent_by = during;
            facts.stages[stage].summons = during.or(facts.stages[stage].summons);
        }
    }

    /// Changes a cell with `make`, and records the change. Returns whether `make` succeeded.
    #[inline]
    fn change(
        &mut self,
        program: &Program,
        cell: Cell,
        during: Option<EventId>,
        make: impl FnOnce(&mut Facts) -> bool,
    ) -> bool {
        match cell {
            Cell::Trait(thing, trait_id) if program.rules.is_mood[trait_id] => {
                if let Value::Actor(actor) = self.state.facts.word(thing) {
                    self.fading.insert(actor);
                }
            }
            Cell::Actor(actor, _) => {
                self.busy.insert(actor);
                self.fading.insert(actor);
            }
            _ => {}
        }
        let before = self.record.narrates().then(|| self.value_for_the_record(cell));
        let is_made = make(&mut self.state.facts);
        if let Some(before) = before.filter(|_| is_made) {
            let change = Change { cell, before, after: self.value_for_the_record(cell) };
            self.record.changed(during, change, &self.state.history);
        }
        is_made
    }

    /// Keeps the large inlined `Facts::get` out of the unnarrated path.
    #[cold]
    fn value_for_the_record(&self, cell: Cell) -> Value {
        self.state.facts.get(cell)
    }

    /// Applies an effect that changes no cell: news, a Plan, cancelling, an alarm or an ending.
    fn apply_to_agenda(&mut self, program: &Program, effect: Effect, during: Option<EventId>) {
        let is_for_later = matches!(effect, Effect::Alarm(_) | Effect::End(_) | Effect::Intend(..));
        if is_for_later && self.is_in_the_past() {
            return;
        }
        self.record.note(|| Note::Effect(effect.clone()));
        match effect {
            Effect::WakeAt(actor, minute) => {
                self.agenda.activity.extend_to(minute);
                self.agenda.rest.sleepers.push((actor, minute));
            }
            Effect::Settle(ActorId::FATE, _) => {}
            Effect::Settle(actor, stage) => self.agenda.rest.settlers.push((actor, stage)),
            Effect::Adjust(..) | Effect::Spy { .. } | Effect::Handle(_) | Effect::Tie(_) => {}
            Effect::Tell { teller, listener, event } => {
                self.tell(program, (teller, event), &[listener], during)
            }
            Effect::TellAll { teller, event } => {
                if let Some(during) = during {
                    self.tell_all(program, (teller, event), during);
                }
            }
            Effect::Cancel(actor, plan) => {
                let is_arrival =
                    self.state.facts.actors[actor].journey.is_some_and(|it| it.arrival == plan);
                if let Some(position) = self.position_of(actor, plan).filter(|_| !is_arrival) {
                    self.cancel_plan(program, actor, position);
                }
            }
            Effect::Intend(mut sentence) => {
                (sentence.minute, sentence.cause) = (self.due(program, &sentence), during);
                self.add_plan(program, *sentence, Origin::Intended);
            }
            Effect::Alarm(alarm) => {
                if let Trigger::Minute(minute) = alarm.trigger {
                    self.agenda.activity.extend_to(minute);
                }
                self.agenda.alarms.push(alarm);
                self.limit_backlog(Backlog::Alarms, self.agenda.alarms.len());
            }
            // The ending Verb may give a name to a story that timed out.
            Effect::End(named @ Ending::Named(_)) if self.state.ending == Some(Ending::Timeout) => {
                self.state.ending = Some(named);
            }
            Effect::End(ending) => self.state.ending = self.state.ending.take().or(Some(ending)),
        }
    }
}
