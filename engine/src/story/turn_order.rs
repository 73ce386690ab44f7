//! The order of turns in a Reaction Cycle: Fate, the bystanders by Priority, the object, the Subject.

use crate::ids::ActorId;
use crate::state::Learnt;

/// Whose turn it is, and how she learnt of the Event.
pub(super) type Turn = (ActorId, Learnt);

/// Takes turns in order of Priority, and holds back the object's and the Subject's.
pub(super) struct TurnOrder {
    turns: Vec<Turn>,
    /// The object and the Subject, and how each learnt of it. Fate stands for nobody.
    last: [(ActorId, Option<Learnt>); 2],
}

impl TurnOrder {
    /// Reuses the memory of an earlier list of turns.
    pub fn new(mut turns: Vec<Turn>, object: Option<ActorId>, subject: ActorId) -> Self {
        turns.clear();
        Self { turns, last: [(object.unwrap_or(ActorId::FATE), None), (subject, None)] }
    }

    #[inline]
    pub fn add(&mut self, actor: ActorId, learnt: Learnt) {
        match &mut self.last {
            [_, (last, slot)] | [(last, slot), _] if *last == actor && actor != ActorId::FATE => {
                *slot = Some(learnt)
            }
            _ => self.turns.push((actor, learnt)),
        }
    }

    #[inline]
    pub fn finish(mut self) -> Vec<Turn> {
        for (actor, learnt) in self.last {
            if let Some(learnt) = learnt {
                self.turns.push((actor, learnt));
            }
        }
        self.turns
    }
}
