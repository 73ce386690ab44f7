//! Code that reads or changes a cell.

use super::lower::Lowerer;
use super::{Code, Packed};
use crate::ids::{ActorId, PropId, StageId, TraitId};
use crate::script::node::CellNode;
use crate::script::{Failure, Machine, Node, Outcome, Value};
use crate::state::{Adjustment, Cell, Effect, Facts, Thing};
use crate::world::{Bearer, TraitKind};

/// What to do with a cell once it is found.
pub(crate) enum Access {
    Read,
    /// Read it, and note that for an explanation.
    Probe,
    Adjust(Adjustment, Code),
}

impl Access {
    /// Code for the cell that `locate` finds from the values of some parts.
    pub fn to<const N: usize>(
        self,
        parts: Vec<Code>,
        locate: impl Fn(&Machine<'_>, [Packed; N]) -> Outcome<Cell> + Copy + Send + Sync + 'static,
    ) -> Code {
        match self {
            Self::Read => Code::applying(
                parts,
                #[inline(always)]
                move |machine, values| Ok(machine.facts.get(locate(machine, values)?)),
            ),
            rare => rare.through_pointer(parts, Box::new(locate)),
        }
    }

    /// The same for what is done less often, without a copy of its own for each kind of cell.
    fn through_pointer<const N: usize>(self, parts: Vec<Code>, locate: Box<Locate<N>>) -> Code {
        Code::applying(parts, move |machine, values| {
            let cell = locate(machine, values)?;
            let Self::Adjust(how, value) = &self else {
                machine.note_read(cell);
                return Ok(machine.facts.get(cell));
            };
            let value = value.run(machine).ok_or(machine.failure)?.value();
            machine.effect(Effect::adjust(cell, *how, value)?)
        })
    }
}

type Locate<const N: usize> = dyn Fn(&Machine<'_>, [Packed; N]) -> Outcome<Cell> + Send + Sync;

impl Lowerer<'_> {
    pub(super) fn cell(&mut self, cell: &CellNode, access: Access) -> Code {
        match cell {
            &CellNode::Trait { ref bearer, quality } => {
                self.is_restless |= self.program.world().traits[quality].kind == TraitKind::Mood;
                let bearers = self.program.trait_bearers[quality];
                access.to(self.codes([bearer]), move |_, [bearer]| {
                    Ok(Cell::Trait(bearers.thing(bearer)?, quality))
                })
            }
            CellNode::ChosenTrait { bearer, quality } => {
                // It may turn out to be a Mood.
                self.is_restless = true;
                access.to(self.codes([bearer, quality]), |machine, [bearer, quality]| {
                    fitting(machine, bearer, quality)
                        .map(|(thing, quality)| Cell::Trait(thing, quality))
                })
            }
            CellNode::View { viewer, bearer, quality } => {
                self.opinion([viewer, bearer, quality], access, Cell::View)
            }
            CellNode::Confidence { viewer, bearer, quality } => {
                self.opinion([viewer, bearer, quality], access, Cell::Confidence)
            }
            &CellNode::Variable(variable) => {
                access.to(Vec::new(), move |_, []| Ok(Cell::Variable(variable)))
            }
            &CellNode::Actor(ref actor, field) => access
                .to(self.codes([actor]), move |_, [actor]| Ok(Cell::Actor(actor.actor()?, field))),
            CellNode::Builtin(locate, arguments) => locate(access, self.codes(arguments)),
        }
    }

    fn opinion(
        &mut self,
        parts @ [viewer, bearer, quality]: [&Node; 3],
        access: Access,
        cell: impl Fn(ActorId, Thing, TraitId) -> Cell + Copy + Send + Sync + 'static,
    ) -> Code {
        if let Some(Value::Trait(quality)) = quality.constant() {
            let bearers = self.program.trait_bearers[quality];
            return access.to(self.codes([viewer, bearer]), move |_, [viewer, bearer]| {
                Ok(cell(viewer.actor()?, bearers.thing(bearer)?, quality))
            });
        }
        access.to(self.codes(parts), move |machine, [viewer, bearer, quality]| {
            let (viewer, (thing, quality)) = (viewer.actor()?, fitting(machine, bearer, quality)?);
            Ok(cell(viewer, thing, quality))
        })
    }
}

/// A bearer and a Trait, if the Trait is one that its kind has.
#[inline(always)]
fn fitting(machine: &Machine<'_>, bearer: Packed, quality: Packed) -> Outcome<(Thing, TraitId)> {
    let quality = quality.value_like(TraitId::default().into()).trait_id()?;
    Ok((machine.program.trait_bearers[quality].thing(bearer)?, quality))
}

/// The Actors, the Props or the Stages, as the things that have a certain Trait.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bearers {
    first_word: Packed,
    first_thing: usize,
}

impl Bearers {
    pub fn new(of: Bearer, facts: &Facts) -> Self {
        let first: Value = match of {
            Bearer::Actor => ActorId::default().into(),
            Bearer::Prop => PropId::default().into(),
            Bearer::Stage => StageId::default().into(),
        };
        Self {
            first_word: Packed::new(first),
            first_thing: facts.thing(first).map_or(0, Thing::index),
        }
    }

    #[inline(always)]
    fn thing(self, word: Packed) -> Outcome<Thing> {
        match word.position_after(self.first_word) {
            Some(position) => Ok(Thing::new(self.first_thing + position)),
            None if word == Packed::NONE => Err(Failure::NoValue),
            None => Err(Failure::WrongTrait),
        }
    }
}
