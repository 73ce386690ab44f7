//! Who has a turn in a Reaction Cycle, and in what order: Fate, the bystanders by Priority, the
//! object, and the Subject.

use educe::Educe;

use crate::ids::ActorId;
use crate::program::{Program, VerbRule};
use crate::state::{Deed, Learnt};
use crate::world::PlayedBy;

/// Whose turn it is, and how she learnt of the Event.
pub(super) type Turn = (ActorId, Learnt);

#[derive(Educe, Debug, Default)]
#[educe(Clone)]
pub(super) struct LineUp {
    pub turns: Vec<Turn>,
    /// By Role, those who may fit it.
    pub eligible: Vec<Suspects>,
    /// Those whose turns may come to anything.
    pub concerned: Suspects,
}

/// A line-up that is being filled in order of Priority.
pub(super) struct Filling<'l> {
    turns: &'l mut Vec<Turn>,
    /// The object and the Subject, and how each learnt of it. Fate stands for nobody.
    last: [(ActorId, Option<Learnt>); 2],
}

impl LineUp {
    #[inline(always)]
    pub fn begin(&mut self, program: &Program, deed: &Deed) -> Filling<'_> {
        let verb: &VerbRule = &program.verbs[deed.verb];
        let object = program.object(deed).unwrap_or(ActorId::FATE);
        let mut concerned = if verb.occupies_object { Suspects::only(object) } else { Suspects(0) };
        self.eligible.clear();
        self.eligible.extend(verb.roles.iter().map(|&role| {
            let role = &program.roles[role];
            let eligible = match role.gate.only_actor(deed) {
                Some(actor) => Suspects::only(actor),
                None if role.played_by == PlayedBy::Fate => Suspects::only(ActorId::FATE),
                None => Suspects::EVERYONE,
            };
            concerned.0 |= eligible.0;
            eligible
        }));
        self.concerned = concerned;
        self.turns.clear();
        Filling { turns: &mut self.turns, last: [(object, None), (deed.subject, None)] }
    }
}

impl Filling<'_> {
    #[inline(always)]
    pub fn add(&mut self, actor: ActorId, learnt: Learnt) {
        match &mut self.last {
            [_, (last, place)] | [(last, place), _] if *last == actor && actor != ActorId::FATE => {
                *place = Some(learnt)
            }
            _ => self.turns.push((actor, learnt)),
        }
    }

    #[inline(always)]
    pub fn finish(self) {
        for (actor, learnt) in self.last {
            if let Some(learnt) = learnt {
                self.turns.push((actor, learnt));
            }
        }
    }
}

/// A set of Actors in one word. In a large cast it may hold some who were not put in.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Suspects(u64);

impl Suspects {
    pub const EVERYONE: Self = Self(u64::MAX);

    #[inline(always)]
    fn only(actor: ActorId) -> Self {
        Self(1 << (actor.index() % 64))
    }

    #[inline(always)]
    pub fn may_hold(self, actor: ActorId) -> bool {
        self.0 & Self::only(actor).0 != 0
    }
}
