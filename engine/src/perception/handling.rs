//! Opening, locking, taking, putting and hiding: what each changes, or why it cannot be done.

use smallvec::{SmallVec, smallvec};

use super::paths::{Probe, TracedPath};
use super::{Act, Handling, Refusal, SenseId, Space, Spot};
use crate::ids::{ActorId, PropId};
use crate::state::{ActorField, Adjustment, Cell, Effect, Facts, Passes, PropField};
use crate::value::Value;
use crate::world::{Level, PropKind};

/// The cell changes that make up one action.
pub(crate) type Steps = SmallVec<[Effect; 3]>;

fn set(cell: Cell, value: impl Into<Value>) -> Effect {
    Effect::Adjust(cell, Adjustment::Set, value.into())
}

fn require(condition: bool, otherwise: Refusal) -> Result<(), Refusal> {
    condition.then_some(()).ok_or(otherwise)
}

impl Space<'_> {
    /// The cell changes that an effect would make now, or why it is impossible.
    pub(crate) fn steps(self, effect: &Effect) -> Result<Steps, Refusal> {
        match *effect {
            Effect::Handle(handling) => self.handle(handling),
            Effect::Adjust(cell, _, value) => {
                self.layout_change(cell, value).map(|_| smallvec![effect.clone()])
            }
            _ => Ok(smallvec![effect.clone()]),
        }
    }

    /// Why an Actor cannot do something now, if she cannot.
    pub fn refusal(self, handling: Handling) -> Option<Refusal> {
        self.handle(handling).err().map(|refusal| self.with_cause(refusal))
    }

    fn handle(self, Handling { actor, act }: Handling) -> Result<Steps, Refusal> {
        match act {
            Act::Open(prop) | Act::Close(prop) => {
                self.reach(actor, Spot::Prop(prop))?;
                self.open_or_close(prop, act == Act::Open(prop))
            }
            Act::Lock(prop) | Act::Unlock(prop) => {
                self.reach(actor, Spot::Prop(prop))?;
                self.turn_lock(actor, prop, act == Act::Lock(prop))
            }
            Act::Take(prop) => self.take(actor, prop),
            Act::Give(prop, to) => {
                require(to != actor, Refusal::CarriedBy(prop, actor))?;
                self.hand_over(actor, prop, Spot::Actor(to))
            }
            Act::PutIn(prop, holder) | Act::PutOn(prop, holder) => {
                let is_in = act == Act::PutIn(prop, holder);
                let kind = if is_in { PropKind::Container } else { PropKind::Surface };
                require(self.fixture(holder).kind == kind, Refusal::NotA(holder, kind))?;
                self.hand_over(actor, prop, Spot::Prop(holder))
            }
            Act::HideIn(container) => self.hide(actor, container),
            Act::ComeOut => self.come_out(actor),
        }
    }

    fn reach(self, actor: ActorId, thing: Spot) -> Result<(), Refusal> {
        // An open door lets every sense through, but her arms do not span the next Stage.
        let mut is_near = false;
        self.for_each_around(thing, |spot| is_near |= self.is_within(Spot::Actor(actor), spot));
        let touches = || self.outlook(actor).perceives(thing.word(), SenseId::TOUCH).is_some();
        require(is_near && touches(), Refusal::OutOfReach(actor, thing))
    }

    /// Names what keeps a thing out of reach. That takes a slower search, so conditions do not ask.
    pub(crate) fn with_cause(self, refusal: Refusal) -> Refusal {
        let Refusal::OutOfReach(actor, thing) = refusal else { return refusal };
        let spread = self.spread::<TracedPath>(Spot::Actor(actor), Probe::Sense(SenseId::TOUCH));
        let path = if let Spot::Prop(prop) = thing { spread.to(prop) } else { spread.at(thing) };
        match path.worst_obstacle() {
            Some((prop, Level::Opaque)) => Refusal::InTheWay(self.named_for(prop)),
            _ => refusal,
        }
    }

    fn open_or_close(self, prop: PropId, open: bool) -> Result<Steps, Refusal> {
        require(self.fixture(prop).prop.is_openable(), Refusal::NotOpenable(prop))?;
        match (self.is_open(prop), open) {
            (true, true) => Err(Refusal::StandsOpen(prop)),
            (false, false) => Err(Refusal::Closed(prop)),
            _ if self.is_locked(prop) => Err(Refusal::Locked(prop)),
            _ => Ok(smallvec![set(Cell::Prop(prop, PropField::Open), open)]),
        }
    }

    fn turn_lock(self, actor: ActorId, prop: PropId, lock: bool) -> Result<Steps, Refusal> {
        let fixture = self.fixture(prop);
        let has = |&key: &PropId| {
            self.facts.props[key].in_play && self.is_within(Spot::Prop(key), Spot::Actor(actor))
        };
        require(fixture.prop.is_lockable(), Refusal::NotLockable(prop))?;
        match (self.is_locked(prop), lock) {
            (true, true) => Err(Refusal::Locked(prop)),
            (false, false) => Err(Refusal::NotLocked(prop)),
            _ if self.is_open(prop) => Err(Refusal::StandsOpen(prop)),
            _ if fixture.prop.keys.is_empty() || fixture.keys.iter().any(has) => {
                Ok(smallvec![set(Cell::Prop(prop, PropField::Locked), lock)])
            }
            _ => Err(Refusal::NoKey(actor, prop)),
        }
    }

    /// What it takes for an Actor to get past a door or a lid: nothing, opening it, or unlocking it too.
    pub(crate) fn get_past(self, actor: ActorId, prop: PropId) -> Result<Steps, Refusal> {
        if self.is_open(prop) {
            return Ok(Steps::new());
        }
        require(self.fixture(prop).prop.is_openable(), Refusal::NotOpenable(prop))?;
        let mut steps = match self.is_locked(prop) {
            true => self.turn_lock(actor, prop, false).or(Err(Refusal::Locked(prop)))?,
            false => Steps::new(),
        };
        steps.push(set(Cell::Prop(prop, PropField::Open), true));
        Ok(steps)
    }

    /// The first of some places between which and an Actor a thing can pass.
    fn passable(self, actor: ActorId, thing: Spot, places: &[Spot]) -> Result<Spot, Refusal> {
        let bulk = thing.word().prop().map_or(u32::MAX, |prop| self.fixture(prop).prop.bulk);
        let spread = self.spread::<Passes>(Spot::Actor(actor), Probe::Bulk(bulk));
        let is_clear = |&place: &Spot| spread.at(place).level(SenseId::TOUCH) == Level::Transparent;
        places.iter().copied().find(is_clear).ok_or_else(|| {
            let spread = self.spread::<TracedPath>(Spot::Actor(actor), Probe::Bulk(bulk));
            let path = places.iter().map(|&place| spread.at(place)).min_by_key(TracedPath::rank);
            match path.and_then(|path| path.worst_obstacle()) {
                Some((prop, _)) if self.fixture(prop).kind == PropKind::Connector => {
                    Refusal::InTheWay(self.named_for(prop))
                }
                Some((prop, _)) if self.fixture(prop).gap == 0 => Refusal::Closed(prop),
                Some((prop, _)) => Refusal::TooBulky(thing, prop),
                None => Refusal::OutOfReach(actor, thing),
            }
        })
    }

    /// Moves a Prop out of all its places, or a connector out of just the one.
    fn relocate(self, prop: PropId, from: Spot, to: Spot) -> Result<Steps, Refusal> {
        let thing = Spot::Prop(prop);
        require(!self.is_within(to, thing), Refusal::InsideItself(thing, to))?;
        let [from, into] = [from, to].map(|place| self.facts.thing(place.word()));
        Ok(match (self.fixture(prop).kind, from, into, to) {
            (PropKind::Connector, Ok(from), Ok(into), _) if self.places(prop).len() > 1 => {
                smallvec![set(Cell::IsIn(prop, from), false), set(Cell::IsIn(prop, into), true)]
            }
            (.., Spot::Actor(actor)) => smallvec![set(Cell::Prop(prop, PropField::Carrier), actor)],
            _ => smallvec![set(Cell::Prop(prop, PropField::Inside), to.word())],
        })
    }

    /// Whether a Prop can leave where it is at all.
    fn check_movable(self, prop: PropId) -> Result<(), Refusal> {
        let fixture = self.fixture(prop);
        let holders = self.places(prop).iter().filter_map(|place| place.word().prop().ok());
        let mut wholes = holders.filter(|&it| {
            !matches!(self.fixture(it).kind, PropKind::Container | PropKind::Surface)
        });
        wholes.next().map_or(Ok(()), |whole| Err(Refusal::PartOf(prop, whole)))?;
        let is_built_in = fixture.kind.is_passage() || fixture.latch != prop;
        require(!(fixture.prop.fixed || fixture.prop.floats || is_built_in), Refusal::Fixed(prop))
    }

    fn take(self, actor: ActorId, prop: PropId) -> Result<Steps, Refusal> {
        let (thing, hands) = (Spot::Prop(prop), Spot::Actor(actor));
        self.reach(actor, thing)?;
        self.check_movable(prop)?;
        require(!self.places(prop).contains(&hands), Refusal::CarriedBy(prop, actor))?;
        require(!self.is_within(hands, thing), Refusal::InsideItself(thing, hands))?;
        let from = self.passable(actor, thing, self.places(prop))?;
        let mut keeper = None;
        self.for_each_around(from, |spot| {
            let other = spot.word().actor().ok().filter(|_| !self.is_within(hands, spot));
            keeper = keeper.or(other.filter(|&other| self.facts.actors[other].is_able()));
        });
        keeper.map_or(Ok(()), |keeper| Err(Refusal::CarriedBy(prop, keeper)))?;
        self.relocate(prop, from, hands)
    }

    fn hand_over(self, actor: ActorId, prop: PropId, to: Spot) -> Result<Steps, Refusal> {
        let thing = Spot::Prop(prop);
        let mut places = self.places(prop).iter().copied();
        let from = places.find(|&place| self.is_within(place, Spot::Actor(actor)));
        let from = from.ok_or(Refusal::NotCarried(actor, prop))?;
        self.reach(actor, thing)?;
        self.check_movable(prop)?;
        let steps = self.relocate(prop, from, to)?;
        self.reach(actor, to)?;
        self.passable(actor, thing, &[from])?;
        self.passable(actor, thing, &[to])?;
        Ok(steps)
    }

    fn hide(self, actor: ActorId, container: PropId) -> Result<Steps, Refusal> {
        let (fixture, body, room) =
            (self.fixture(container), Spot::Actor(actor), Spot::Prop(container));
        self.reach(actor, room)?;
        let kind = PropKind::Container;
        require(fixture.kind == kind, Refusal::NotA(container, kind))?;
        require(fixture.prop.fits_actors, Refusal::NoRoom(container))?;
        require(!self.is_within(body, room), Refusal::AlreadyInside(actor, container))?;
        require(!self.is_within(room, body), Refusal::InsideItself(body, room))?;
        self.passable(actor, body, self.places(container))?;
        let mut steps = self.get_past(actor, container)?;
        steps.push(set(Cell::Actor(actor, ActorField::Inside), container));
        if fixture.prop.is_openable() {
            steps.push(set(Cell::Prop(container, PropField::Open), false));
        }
        Ok(steps)
    }

    fn come_out(self, actor: ActorId) -> Result<Steps, Refusal> {
        let seat = self.layout.seats[actor].ok_or(Refusal::NotInside(actor))?;
        let mut steps = self.get_past(actor, seat)?;
        let mut next = None;
        self.for_each_around(Spot::Prop(seat), |spot| {
            let around = spot.word().prop().ok().filter(|&prop| prop != seat);
            next = next.or(around.filter(|&prop| self.fixture(prop).kind == PropKind::Container));
        });
        steps.push(set(Cell::Actor(actor, ActorField::Inside), next));
        Ok(steps)
    }
}

impl Facts {
    /// Applies effects in order for as long as they are possible, and says whether all were.
    pub(crate) fn try_effects(&mut self, effects: &[Effect]) -> bool {
        effects.iter().all(|effect| {
            let steps = self.space().map_or(Ok(smallvec![effect.clone()]), |it| it.steps(effect));
            steps.map(|steps| steps.iter().for_each(|step| _ = self.apply(step))).is_ok()
        })
    }

    /// Whether effects would all be possible, one after another.
    pub(crate) fn allows(&self, effects: &[Effect]) -> bool {
        match (self.space(), effects) {
            (None, _) => true,
            (Some(space), [effect]) => space.steps(effect).is_ok(),
            _ => self.clone().try_effects(effects),
        }
    }
}
