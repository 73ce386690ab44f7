//! What differs between two moments of a story.

use super::{ActorField, Cell, Facts, PropField, Thing};
use crate::ids::{ActorId, PropId, StageId, TraitId, VariableId};

impl Facts {
    /// Visits each cell whose value differs from an earlier one, leaving out confidences, how homey
    /// a Stage is and how long an Actor is occupied.
    #[doc(hidden)]
    pub fn for_each_difference(&self, earlier: &Self, mut visit: impl FnMut(Cell)) {
        let mut compare = |cell| {
            if self.get(cell) != earlier.get(cell) {
                visit(cell);
            }
        };
        VariableId::up_to(self.variables.len()).map(Cell::Variable).for_each(&mut compare);
        let numbers = self.numbers.iter().zip(&earlier.numbers).enumerate();
        for (at, _) in numbers.filter(|(_, (now, before))| now != before) {
            compare(Cell::Trait(Thing::new(at / self.traits), TraitId::new(at % self.traits)));
        }
        if self.ties != earlier.ties {
            self.ties.all().chain(earlier.ties.all()).map(Cell::Tie).for_each(&mut compare);
        }
        for stage in StageId::up_to(self.stages.len()) {
            [Cell::Door(stage), Cell::StageOwner(stage)].into_iter().for_each(&mut compare);
        }
        let has_layout = self.layout.is_some();
        for prop in PropId::up_to(self.props.len()) {
            use PropField::*;
            if has_layout || self.props[prop] != earlier.props[prop] {
                let fields = [Stage, Carrier, Owner, Visible, InPlay, Inside, Open, Locked];
                fields.into_iter().for_each(|field| compare(Cell::Prop(prop, field)));
            }
        }
        for actor in ActorId::up_to(self.actors.len()) {
            use ActorField::*;
            if has_layout || self.actors[actor] != earlier.actors[actor] {
                let fields = [Stage, Target, Active, Conscious, StaysPut, SpyingOn, Inside];
                fields.into_iter().for_each(|field| compare(Cell::Actor(actor, field)));
            }
            for thing in self.opinions.changed_since(&earlier.opinions, actor) {
                compare(Cell::Knows(actor, thing));
                TraitId::up_to(self.traits).for_each(|it| compare(Cell::View(actor, thing, it)));
            }
        }
    }

    /// Roughly the bytes that a clone takes.
    pub(crate) fn size_of_clone(&self) -> usize {
        /// A thing's state and its place in the layout, or a link with its expiry.
        const ENTRY: usize = 96;
        let entries = self.actors.len() + self.props.len() + self.stages.len();
        (entries + self.ties.count()) * ENTRY
            + size_of_val(&self.variables[..])
            + size_of_val(&self.numbers[..])
            + self.homey.size_of_clone()
            + self.opinions.size_of_clone()
            + self.layout.as_ref().map_or(0, |_| self.actors.len() * entries)
    }
}
