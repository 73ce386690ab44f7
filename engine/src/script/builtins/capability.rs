//! What a built-in's body can reach.
//!
//! A body gets a [`Cx`], and never the machine. The `Cx`'s level decides both which methods the body
//! can call and how long its result may be cached, so a body that reads more than it declares does
//! not compile.

use std::marker::PhantomData;

use crate::belief::Past;
use crate::clock::Minute;
use crate::ids::{ActorId, EventId, PropId, StageId};
use crate::perception::{Grasp, Space};
use crate::script::Environment;
use crate::script::{Context, Machine, Packed};
use crate::state::{
    ActorState, Effect, Ending, History, MAX_CLAIMS, Sentence, StageState, Thing, Ties,
};
use crate::value::{Failure, Outcome, Value};

/// What a result depends on, besides the arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Varies {
    /// With constant arguments it is a constant.
    Never,
    WithTheStory,
    WithTheClock,
    ByLuck,
    /// It is an effect.
    EveryTime,
}

pub(super) trait Level {
    const VARIES: Varies;
}
pub(super) trait SeesStory: Level {}
pub(super) trait SeesClock: SeesStory {}

macro_rules! levels {
    ($($level:ident: $varies:ident $(+ $sees:ident)*;)*) => {$(
        pub(super) struct $level;
        impl Level for $level {
            const VARIES: Varies = Varies::$varies;
        }
        $(impl $sees for $level {})*
    )*};
}

levels! {
    Fixed: Never;
    Story: WithTheStory + SeesStory;
    Clock: WithTheClock + SeesStory + SeesClock;
    Luck: ByLuck;
    Effects: EveryTime + SeesStory + SeesClock;
}

pub(super) struct Cx<'m, 'a, L>(&'m mut Machine<'a>, PhantomData<L>);

/// Calls a body with as many of the arguments as it takes.
#[inline]
pub(super) fn call<L, T, const N: usize>(
    machine: &mut Machine<'_>,
    argument: impl Fn(&Machine<'_>, usize) -> Packed,
    body: impl Fn(&mut Cx<'_, '_, L>, [Packed; N]) -> Outcome<T>,
) -> Outcome<T> {
    let arguments = std::array::from_fn(|index| argument(machine, index));
    body(&mut Cx(machine, PhantomData), arguments)
}

impl<'a, L> Cx<'_, 'a, L> {
    pub fn env(&self) -> &'a Environment {
        self.0.env
    }

    pub fn thing(&self, word: Packed) -> Outcome<Thing> {
        self.0.facts.thing(word.value())
    }

    /// The whole part of a number.
    pub fn whole(&self, number: Packed) -> Outcome<f32> {
        self.0.whole(number)
    }

    pub fn list(&self, list: Packed) -> Outcome<&[Packed]> {
        self.0.list(list)
    }

    pub fn text(&self, text: Packed) -> Outcome<&str> {
        self.0.text(text)
    }

    pub fn new_list(&mut self, items: impl IntoIterator<Item: Into<Packed>>) -> Outcome<Packed> {
        self.0.new_list(items)
    }

    pub fn join_lists(&mut self, lists: [Packed; 2]) -> Outcome<Packed> {
        self.0.join_lists(lists)
    }
}

/// None of these gives the present minute, nor the draft, which carries it.
impl<'a, L: SeesStory> Cx<'_, 'a, L> {
    /// A text lasts only for one run, and so is never a constant.
    pub fn new_text(&mut self, text: &str) -> Outcome<Packed> {
        self.0.new_text(text)
    }

    pub fn join_texts(&mut self, texts: [Packed; 2]) -> Outcome<Packed> {
        self.0.join_texts(texts)
    }

    pub fn history(&self) -> &'a History {
        &self.0.state.history
    }

    pub fn ending(&self) -> Option<&'a Ending> {
        self.0.state.ending.as_ref()
    }

    pub fn ties(&self) -> &'a Ties {
        &self.0.facts.ties
    }

    pub fn protagonist(&self) -> Option<ActorId> {
        self.0.facts.protagonist
    }

    pub fn actors(&self) -> &'a [ActorState] {
        &self.0.facts.actors
    }

    pub fn stage(&self, stage: StageId) -> &'a StageState {
        &self.0.facts.stages[stage]
    }

    pub fn props_in_play(&self) -> impl Iterator<Item = PropId> + use<'a, L> {
        self.0.facts.props_in_play()
    }

    pub fn present(&self, stage: StageId) -> impl Iterator<Item = ActorId> + use<'a, L> {
        let facts = self.0.facts;
        facts.cast().filter(move |&actor| facts.is_in_view(actor, stage))
    }

    pub fn notices(&self, actor: ActorId, word: Value) -> bool {
        self.0.facts.notices(actor, word)
    }

    pub fn space(&self) -> Outcome<Space<'a>> {
        self.0.facts.space().ok_or(Failure::NoSenses)
    }

    /// How much of an Event the script may read.
    pub fn grasp(&self, event: Packed) -> Grasp {
        self.0.grasp(event)
    }

    /// The id of an Event, or `None` for a Plan.
    pub fn event_id(&self, event: Packed) -> Outcome<Option<EventId>> {
        self.0.sentence(event).map(|_| event.event().ok())
    }

    /// The Subject and the words of an Event or a Plan.
    pub fn words(&self, event: Packed) -> Outcome<(ActorId, &[Value])> {
        self.0.sentence(event).map(|sentence| (sentence.subject, &sentence.words[..]))
    }

    pub fn repeats(&self, event: Packed, other: Packed) -> Outcome<bool> {
        let sentence = self.0.sentence(event)?;
        Ok(sentence.repeats(self.0.sentence(other)?) && sentence.verb().is_some())
    }
}

impl<'a, L: SeesClock> Cx<'_, 'a, L> {
    pub fn now(&self) -> Minute {
        self.0.facts.minute
    }

    pub fn sentence(&self, event: Packed) -> Outcome<&Sentence> {
        self.0.sentence(event)
    }

    pub fn past(&self) -> Outcome<Past<'a>> {
        let past = self.0.env.past(self.0.state);
        past.history.keeps_track().then_some(past).ok_or(Failure::NoBeliefs)
    }

    pub fn credence(&mut self, believer: ActorId, source: ActorId) -> f32 {
        self.0.credence(believer, source)
    }
}

impl Cx<'_, '_, Luck> {
    /// A number from 0 up to but not including 1.
    #[inline]
    pub fn draw(&mut self) -> f32 {
        self.0.draw()
    }
}

impl Cx<'_, '_, Effects> {
    pub fn effect(&mut self, effect: Effect) -> Outcome<Packed> {
        self.0.effect(effect)
    }

    pub fn this(&self) -> Packed {
        self.0.context(Context::This)
    }

    /// Anyone can tell a claim, but only someone who knows of an Event can tell that.
    pub fn tellable(&self, teller: ActorId, account: Packed) -> Outcome<EventId> {
        let (account, history) = (account.event()?, self.history());
        if !account.is_claim() {
            let learnt = history.learnt(account, teller);
            return learnt.map(|_| account).ok_or(Failure::TellerDoesNotKnow);
        }
        let told = &history.told().claims_told;
        let has_room = told.len() < MAX_CLAIMS || told.contains(&account);
        has_room.then_some(account).ok_or(Failure::TooManyClaims)
    }

    /// Cancels those of a list that are waiting Plans.
    pub fn cancel(&mut self, plans: Packed) -> Outcome<Packed> {
        for position in self.0.items(plans)? {
            if let Some(plan) = self.0.scratch.items[position].plan() {
                let id = self.0.state.plans[plan.actor()][plan.position()].id;
                self.effect(Effect::Cancel(plan.actor(), id))?;
            }
        }
        Ok(Packed::NONE)
    }
}
