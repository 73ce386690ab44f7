//! Passages, the two sides of a door, and the connectors that open and close with one.

use std::sync::Arc;

use super::builder::Builder;
use super::layout::field;
use crate::ids::{PropId, StageId};
use crate::state::{Facts, Fixtures, Latch, Layout, Passage, Spot};
use crate::world::{ItemKind, NOWHERE, Prop, PropKind, Stage};

impl Builder<'_> {
    pub(super) fn link_passages(
        &mut self,
        facts: &mut Arc<Facts>,
        fixtures: &mut Fixtures,
        layout: &mut Layout,
    ) {
        let world = self.world;
        let inner = world.stages.iter().map(|stage| stage.inner);
        fixtures.inner = std::iter::once(false).chain(inner).collect();
        fixtures.passages = vec![Vec::new(); facts.stages.len()];
        fixtures.own_doors = vec![None; facts.stages.len()];
        let partners = self.pair_sides(layout);
        for (id, prop) in PropId::up_to(world.props.len()).zip(&world.props) {
            let leads_to = self.stage(field(id, Prop::leads_to), prop.leads_to.as_deref());
            let partner = partners[id];
            let is_second = partner.is_some_and(|it| {
                (stage_of(layout, id).is_none(), id) > (stage_of(layout, it).is_none(), it)
            });
            if !prop.kind.is_passage() || is_second {
                continue;
            }
            let Some(here) = stage_of(layout, id) else {
                let message = format!("this {} is on no Stage", prop.kind.label());
                self.warn(field(id, Prop::stage), message);
                continue;
            };
            let there = partner.and_then(|partner| stage_of(layout, partner));
            let there = there.or(Some(leads_to).filter(|&stage| stage != StageId::NOWHERE));
            let Some(far) = self.far_end(id, here, there, fixtures) else { continue };
            let other_side = partner.unwrap_or(id);
            if prop.kind != PropKind::Enterable && !layout.places[other_side].contains(&far) {
                layout.places[other_side].push(far);
            }
            let mut parts = vec![id, other_side];
            for side in [Some(id), partner].into_iter().flatten() {
                parts.extend(self.connector_of(side, [Spot::Stage(here), far], fixtures, layout));
            }
            let sides = [layout.latches[id], layout.latches[other_side]];
            let is_shut = far == Spot::Outside(here) && !facts.stages[here].open;
            layout.latches[id] = Latch {
                open: sides.iter().all(|it| it.open) && !is_shut,
                locked: sides.iter().any(|it| it.locked),
            };
            parts.into_iter().for_each(|part| fixtures.props[part].latch = id);
            if let Spot::Stage(there) = far {
                fixtures.passages[here].push(Passage { side: id, to: there });
                fixtures.passages[there].push(Passage { side: other_side, to: here });
            } else {
                (fixtures.own_doors[here], fixtures.props[id].guards) = (Some(id), Some(here));
                Arc::make_mut(facts).stages[here].open = layout.latches[id].open;
            }
        }
        self.check_connectors(fixtures, layout);
        self.check_ways_in(fixtures);
    }

    /// By Prop, the door that is its other side. Either may name the other.
    fn pair_sides(&mut self, layout: &Layout) -> Vec<Option<PropId>> {
        let props = &self.world.props;
        let mut partners = vec![None; layout.places.len()];
        for (id, prop) in PropId::up_to(props.len()).zip(props) {
            let place = field(id, Prop::other_side);
            let Some(other) = self.prop(place, prop.other_side.as_deref()) else { continue };
            let is_free = |side: PropId, partner| partners[side].is_none_or(|it| it == partner);
            let message = match (prop.kind, props[other].kind) {
                _ if other == id => "a door cannot be its own other side".into(),
                (PropKind::Door, PropKind::Door) if is_free(id, other) && is_free(other, id) => {
                    (partners[id], partners[other]) = (Some(other), Some(id));
                    continue;
                }
                (PropKind::Door, PropKind::Door) => {
                    format!("this door or “{}” has another side already", props[other].name)
                }
                _ => format!("this and “{}” must both be doors", props[other].name),
            };
            self.error(place, message);
        }
        partners
    }

    /// Where a passage leads. A door that leads to no Stage is its Stage's own Door.
    fn far_end(
        &mut self,
        id: PropId,
        here: StageId,
        there: Option<StageId>,
        fixtures: &Fixtures,
    ) -> Option<Spot> {
        let prop = &self.world.props[id];
        let message = match (there, fixtures.own_doors[here]) {
            (Some(there), _) if there == here => "both its ends are on the same Stage".into(),
            (Some(there), _) => return Some(Spot::Stage(there)),
            // Its Stage does not exist, which is listed already.
            _ if prop.leads_to.as_deref().is_some_and(|name| name != NOWHERE) => return None,
            _ if prop.kind != PropKind::Door => format!("this {} leads nowhere", prop.kind.label()),
            (None, None) => return Some(Spot::Outside(here)),
            (None, Some(rival)) => {
                format!("“{}” is this Stage's own Door already", self.world.props[rival].name)
            }
        };
        self.error(field(id, Prop::leads_to), message).hint("Choose the Stage that it leads to.");
        None
    }

    /// The connector that a door names. It is put at the door's two ends.
    fn connector_of(
        &mut self,
        door: PropId,
        ends: [Spot; 2],
        fixtures: &Fixtures,
        layout: &mut Layout,
    ) -> Option<PropId> {
        let place = field(door, Prop::connector);
        let id = self.prop(place, self.world.props[door].connector.as_deref())?;
        let fixture = &fixtures.props[id];
        let fault = match fixture.kind {
            PropKind::Connector if fixture.latch != id => "belongs to another door",
            PropKind::Connector => {
                let places = &mut layout.places[id];
                if places.len() < 2 {
                    places.retain(|place| !ends.contains(place));
                    places.extend(ends);
                }
                return Some(id);
            }
            _ => "is not a connector",
        };
        self.error(place, format!("“{}” {fault}", fixture.prop.name));
        None
    }

    fn check_connectors(&mut self, fixtures: &Fixtures, layout: &Layout) {
        for &id in &fixtures.connectors {
            let prop = &fixtures.props[id].prop;
            if layout.places[id].len() < 2 && prop.wherever.is_empty() {
                self.warn(field(id, Prop::also_in), "this connector joins nothing")
                    .hint("Put it in a second place.");
            }
        }
    }

    fn check_ways_in(&mut self, fixtures: &Fixtures) {
        let stages = || StageId::up_to(fixtures.inner.len()).skip(1);
        let mut is_reached: Vec<_> = fixtures.inner.iter().map(|inner| !inner).collect();
        let mut pending: Vec<_> = stages().filter(|&stage| is_reached[stage]).collect();
        let has_outdoors = !pending.is_empty();
        while let Some(stage) = pending.pop() {
            for passage in &fixtures.passages[stage] {
                if !std::mem::replace(&mut is_reached[passage.to], true) {
                    pending.push(passage.to);
                }
            }
        }
        for stage in stages().filter(|&stage| !is_reached[stage]) {
            let place = ItemKind::Stage.at(stage.index() - 1).field(Stage::inner);
            let hint = "Add a door or a doorway that leads to it.";
            if fixtures.passages[stage].is_empty() {
                self.error(place, "this inner Stage has no way in").hint(hint);
            } else if has_outdoors {
                self.warn(place, "this inner Stage has no way in from the outer ones").hint(hint);
            }
        }
    }
}

/// The Stage that a Prop stands on directly.
fn stage_of(layout: &Layout, prop: PropId) -> Option<StageId> {
    match layout.places[prop].first()? {
        Spot::Stage(stage) => Some(*stage),
        _ => None,
    }
}
