//! Code that reads or changes a cell.

use super::lower::{Lowerer, Operand};
use super::optimize::ExprKey;
use super::{Arguments, Packed, Register, StepFn, step};
use crate::ids::{ActorId, PropId, StageId, TraitId};
use crate::numbers::{Precision, snap};
use crate::script::builtins::Varies;
use crate::script::node::{CellNode, Op};
use crate::script::{Machine, Node};
use crate::state::{ActorField, Adjustment, Cell, Effect, Facts, Thing};
use crate::value::{Failure, Outcome, Value};
use crate::world::{Bearer, TraitKind};

/// What to do with a cell once it is found.
#[derive(Clone, Copy)]
pub(crate) enum Access {
    Read,
    /// Change it by the value in a register.
    Adjust(Adjustment, Register),
}

impl Access {
    /// The step for the cell that `locate` finds.
    pub fn to(
        self,
        locate: impl Fn(&mut Machine<'_>) -> Outcome<Cell> + Send + Sync + 'static,
    ) -> StepFn {
        match self {
            Self::Read => {
                step(move |machine| locate(machine).map(|it| machine.facts.get(it).into()))
            }
            Self::Adjust(how, value) => step(move |machine| {
                let cell = locate(machine)?;
                machine.adjust(cell, how, machine.register(value))
            }),
        }
    }
}

impl Machine<'_> {
    // Measured: inlined, the match on the cell is resolved at compile time.
    #[inline(always)]
    pub(in crate::script) fn adjust(
        &mut self,
        cell: Cell,
        how: Adjustment,
        value: Packed,
    ) -> Outcome<Packed> {
        // Many scripts set a value that is already set. Skip that, unless changes are being
        // recorded.
        let is_idle = how == Adjustment::Set
            && matches!(cell, Cell::Trait(..) | Cell::Knows(..) | Cell::Variable(_))
            && Packed::from(self.facts.get(cell)) == value
            && self.scratch.effects.is_empty()
            && !self.keeps_idle_effects;
        match value.number() {
            _ if is_idle => Ok(Packed::NONE),
            Ok(_) if how == Adjustment::Set && matches!(cell, Cell::Actor(..)) => {
                self.effect(Effect::Adjust(cell, how, self.whole(value)?.into()))
            }
            Ok(number) if matches!(cell, Cell::Variable(_)) => {
                let is_exact = self.env.precision() == Precision::Exact;
                let number = if is_exact { number + 0.0 } else { snap(number, 0.0) };
                self.effect(Effect::Adjust(cell, how, number.into()))
            }
            Ok(number) => self.effect(Effect::Adjust(cell, how, (number + 0.0).into())),
            Err(_) => self.adjust_by_word(cell, how, value),
        }
    }

    #[inline(never)]
    fn adjust_by_word(&mut self, cell: Cell, how: Adjustment, value: Packed) -> Outcome<Packed> {
        self.effect(Effect::adjust(cell, how, value.value())?)
    }

    /// A bearer and a Trait, if the Trait is one that its kind has.
    #[inline]
    pub(in crate::script) fn trait_of(
        &self,
        bearer: Packed,
        trait_id: Packed,
    ) -> Outcome<(Thing, TraitId)> {
        let trait_id = trait_id.trait_id()?;
        Ok((self.env.trait_bearers[trait_id].thing(bearer)?, trait_id))
    }
}

/// A cell whose operands have been evaluated.
struct Found<'n> {
    key: ExprKey,
    arguments: Arguments,
    work: Box<dyn Fn(Access, Arguments) -> StepFn + 'n>,
}

impl Lowerer<'_> {
    pub(super) fn read(&mut self, cell: &CellNode) -> Operand {
        let found = self.find(cell);
        self.step_or_reuse(found.key, found.arguments, &|arguments| {
            (found.work)(Access::Read, arguments)
        })
    }

    pub(super) fn adjust(&mut self, how: Adjustment, cell: &CellNode, value: &Node) -> Operand {
        let found = self.find(cell);
        let is_sure = matches!(found.key, ExprKey::Cell(_) | ExprKey::Variable(_));
        // If there is no such cell, that is the failure, and the value draws no luck.
        if !is_sure && !matches!(value.op, Op::Constant(_) | Op::Local(_)) {
            self.step_or_reuse(found.key, found.arguments, &|it| (found.work)(Access::Read, it));
        }
        let access = Access::Adjust(how, self.register_of(value));
        self.depend_on(Varies::EveryTime);
        self.write(Register::DISCARD, (found.work)(access, found.arguments));
        Operand::NONE
    }

    fn find<'n>(&mut self, cell: &'n CellNode) -> Found<'n> {
        self.depend_on(Varies::WithTheStory);
        match cell {
            &CellNode::Trait { ref bearer, trait_id } => {
                let bearer = self.value(bearer);
                self.number_trait(bearer, Operand::Constant(trait_id.into()))
            }
            CellNode::ChosenTrait { bearer, trait_id } => {
                let [bearer, trait_id] = [bearer, trait_id].map(|node| self.value(node));
                self.number_trait(bearer, trait_id)
            }
            CellNode::View { viewer, bearer, trait_id } => {
                self.opinion([viewer, bearer, trait_id], ExprKey::View, Cell::View)
            }
            CellNode::Confidence { viewer, bearer, trait_id } => {
                self.opinion([viewer, bearer, trait_id], ExprKey::Confidence, Cell::Confidence)
            }
            &CellNode::Variable(id) => {
                self.found(ExprKey::Variable(id), [], move |_, []| Ok(Cell::Variable(id)))
            }
            &CellNode::Actor(ref actor, field) => {
                let (key, actor) = (ExprKey::Actor(field), [self.value(actor)]);
                if field == ActorField::Stage {
                    // Fast path for `actor.stage`.
                    return self.found(key, actor, |_, [actor]| {
                        Ok(Cell::Actor(actor.actor()?, ActorField::Stage))
                    });
                }
                self.found(key, actor, move |_, [actor]| Ok(Cell::Actor(actor.actor()?, field)))
            }
            CellNode::Builtin(builtin, locate, arguments) => Found {
                key: ExprKey::Builtin(std::ptr::from_ref(*builtin)),
                arguments: self.arguments(arguments),
                work: Box::new(locate.lower),
            },
        }
    }

    fn found<const N: usize>(
        &mut self,
        key: ExprKey,
        parts: [Operand; N],
        locate: impl Fn(&Machine<'_>, [Packed; N]) -> Outcome<Cell> + Copy + Send + Sync + 'static,
    ) -> Found<'static> {
        let work = Box::new(move |access: Access, arguments: Arguments| {
            access.to(move |it| locate(it, std::array::from_fn(|at| it.register(arguments[at]))))
        });
        Found { key, arguments: self.registers(parts), work }
    }

    fn number_trait(&mut self, bearer: Operand, trait_id: Operand) -> Found<'static> {
        let Some(trait_id) = trait_id.constant().and_then(|it| it.trait_id().ok()) else {
            // It may turn out to be a Mood.
            self.is_time_dependent = true;
            return self.found(
                ExprKey::Trait(None),
                [bearer, trait_id],
                |machine, [bearer, it]| {
                    machine
                        .trait_of(bearer, it)
                        .map(|(thing, trait_id)| Cell::Trait(thing, trait_id))
                },
            );
        };
        self.is_time_dependent |= self.env.world().traits[trait_id].kind == TraitKind::Mood;
        let bearers = self.env.trait_bearers[trait_id];
        if let Some(Ok(thing)) = bearer.constant().map(|bearer| bearers.thing(bearer)) {
            let key = ExprKey::Cell(Cell::Trait(thing, trait_id));
            return self.found(key, [], move |_, []| Ok(Cell::Trait(thing, trait_id)));
        }
        self.found(ExprKey::Trait(Some(trait_id)), [bearer], move |_, [bearer]| {
            Ok(Cell::Trait(bearers.thing(bearer)?, trait_id))
        })
    }

    fn opinion(
        &mut self,
        [viewer, bearer, trait_id]: [&Node; 3],
        key: fn(Option<TraitId>) -> ExprKey,
        cell: impl Fn(ActorId, Thing, TraitId) -> Cell + Copy + Send + Sync + 'static,
    ) -> Found<'static> {
        let [viewer, bearer] = [viewer, bearer].map(|node| self.value(node));
        let named = trait_id.constant().map(|trait_id| Operand::Constant(trait_id.into()));
        let trait_id = named.unwrap_or_else(|| self.value(trait_id));
        if let Some(Ok(trait_id)) = trait_id.constant().map(Packed::trait_id) {
            let bearers = self.env.trait_bearers[trait_id];
            return self.found(key(Some(trait_id)), [viewer, bearer], move |_, [viewer, it]| {
                Ok(cell(viewer.actor()?, bearers.thing(it)?, trait_id))
            });
        }
        self.found(key(None), [viewer, bearer, trait_id], move |machine, [viewer, it, trait_id]| {
            let (viewer, (thing, trait_id)) = (viewer.actor()?, machine.trait_of(it, trait_id)?);
            Ok(cell(viewer, thing, trait_id))
        })
    }
}

/// Maps the Actors, the Props or the Stages, whichever have a Trait, to their [`Thing`]s.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ThingRange {
    first_word: Packed,
    first_thing: usize,
}

impl ThingRange {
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

    #[inline]
    fn thing(self, word: Packed) -> Outcome<Thing> {
        let Some(position) = word.position_after(self.first_word) else {
            std::hint::cold_path();
            return Err(if word == Packed::NONE { Failure::NoValue } else { Failure::WrongTrait });
        };
        Ok(Thing::new(self.first_thing + position))
    }
}
