//! Sleeping until a time, and going somewhere to stay.

use educe::Educe;

use super::StoryState;
use crate::clock::Minute;
use crate::ids::{ActorId, StageId};
use crate::program::Program;
use crate::state::{ActorField, Adjustment, Cell, Effect};
use crate::value::Value;

/// What `sleep` and `go_and_stay` have left to do.
#[derive(Educe, Debug, Default)]
#[educe(Clone)]
pub(super) struct Rest {
    /// Who is to wake, and when.
    pub sleepers: Vec<(ActorId, Minute)>,
    /// Who is to stay put on reaching which Stage.
    pub settlers: Vec<(ActorId, StageId)>,
}

impl Rest {
    pub fn is_empty(&self) -> bool {
        self.sleepers.is_empty() && self.settlers.is_empty()
    }

    /// Forgets what a later change to one of an Actor's fields overrides.
    pub fn override_by(&mut self, actor: ActorId, field: ActorField) {
        match field {
            ActorField::Conscious => self.sleepers.retain(|it| it.0 != actor),
            ActorField::Target | ActorField::StaysPut => self.settlers.retain(|it| it.0 != actor),
            _ => {}
        }
    }
}

impl StoryState {
    /// Wakes those whose time has come, as `wake` would.
    #[inline(never)]
    pub(super) fn wake_sleepers(&mut self, program: &Program) {
        let now = self.now();
        while let Some(&(actor, _)) = self.agenda.rest.sleepers.iter().find(|it| it.1 <= now) {
            self.set_field(program, actor, ActorField::Conscious, true.into());
            if self.state.facts.actors[actor].stays_put {
                self.set_field(program, actor, ActorField::StaysPut, false.into());
            }
        }
    }

    /// Before the Travel Cycle, holds those who have arrived, and keeps the rest on their way.
    #[inline(never)]
    pub(super) fn settle_arrivals(&mut self, program: &Program) {
        for (actor, stage) in self.agenda.rest.settlers.clone() {
            if self.state.facts.actors[actor].stage == stage {
                self.state.facts.actors[actor].target = StageId::NOWHERE;
                self.set_field(program, actor, ActorField::StaysPut, true.into());
            } else {
                self.state.facts.actors[actor].target = stage;
            }
        }
    }

    fn set_field(&mut self, program: &Program, actor: ActorId, field: ActorField, value: Value) {
        let effect = Effect::Adjust(Cell::Actor(actor, field), Adjustment::Set, value);
        self.apply(program, effect, None);
    }
}
