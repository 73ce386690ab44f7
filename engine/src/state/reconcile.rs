//! Making a restored story's places and doors agree with a world that has since been edited.

use smallvec::{SmallVec, smallvec};

use super::{Facts, Spot};
use crate::ids::PropId;

impl Facts {
    /// `start` is the edited world's, and `had_layout` says whether the saved one used senses.
    pub(crate) fn reconcile(&mut self, start: &Self, had_layout: bool) {
        let (Some(layout), Some(fresh)) = (&mut self.layout, &start.layout) else {
            for prop in &mut self.props {
                prop.stage = prop.carrier.map_or(prop.stage, |it| self.actors[it].stage);
            }
            return;
        };
        for id in PropId::up_to(self.props.len()) {
            let (prop, was, fixture) = (self.props[id], start.props[id], &fresh.fixtures.props[id]);
            if !had_layout && (prop.stage, prop.carrier) != (was.stage, was.carrier) {
                layout.places[id] =
                    smallvec![prop.carrier.map_or(Spot::Stage(prop.stage), Spot::Actor)];
            }
            // Nobody could open a closed door that has become a doorway.
            if !fixture.kind.closes() {
                layout.latches[id] = fresh.latches[id];
            }
            if let Some(stage) = fixture.guards {
                self.stages[stage].open = layout.latches[id].open;
            }
        }
        let places = std::mem::replace(&mut layout.places, vec![SmallVec::new(); self.props.len()]);
        self.place_without_cycles(places);
        self.update_derived();
    }

    /// Saved and fresh places together may put a Prop inside itself. It then lies on its Stage.
    fn place_without_cycles(&mut self, places: Vec<SmallVec<[Spot; 2]>>) {
        for (id, mut places) in PropId::up_to(places.len()).zip(places) {
            for place in &mut places {
                if self.space().is_some_and(|space| space.is_within(*place, Spot::Prop(id))) {
                    *place = Spot::Stage(self.props[id].stage);
                }
            }
            if let Some(layout) = &mut self.layout {
                layout.places[id] = places;
            }
        }
    }
}
