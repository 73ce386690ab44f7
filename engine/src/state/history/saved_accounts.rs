//! How claims, tellings and whereabouts are saved.
//!
//! A claim's id is a hash of the positions of its words, which an edit may change. So the claims that
//! a save names are listed in it, and get new ids as they are loaded.

use std::collections::BTreeMap;

use super::{History, Track};
use crate::ids::{ActorId, EventId, StageId};
use crate::saving::{
    By, Codec, Json, Loaded, Pruned, Reader, Restore, RestoreError, Saved, Writer, list,
    unless_deleted,
};
use crate::state::saved::fit_to_sockets;
use crate::state::{Claim, Position, Stay, Telling, Whereabouts};

saved_row!(Claim { is_denial, subject, verb, words, stage, minute } => |mut it: Claim, from| {
    it.verb.into_iter().for_each(|verb| fit_to_sockets(verb, &mut it.words, from));
    it
});
saved_row!(Telling {
    account,
    teller,
    listener,
    grasp,
    source,
    parent,
    is_sincere,
    minute,
    during
});
saved_row!(Stay { from, until, position, began, ended });
saved_state!(Whereabouts {
    stays: By<ActorId>,
    placings: By<ActorId>,
    changes,
    observed;
    rebuilt: latest, layout_changes
});

/// A deleted Stage becomes Nowhere, and a deleted Actor was never noticed.
impl Saved for Position {
    fn save(&self, to: &mut Writer) -> Json {
        let Self { stage, is_awake, is_noticeable, sees_floor, hears_floor, notices } = self;
        let flags = [*is_awake, *is_noticeable, *sees_floor, *hears_floor];
        vec![stage.save(to), flags.save(to), notices.save(to)].into()
    }

    fn load(json: &Json, from: &Reader) -> Loaded<Self> {
        let stage = unless_deleted(StageId::load(&json[0], from))?.unwrap_or(StageId::NOWHERE);
        let [is_awake, is_noticeable, sees_floor, hears_floor] = Saved::load(&json[1], from)?;
        let mut noticed = Vec::new();
        Pruned::restore(&mut noticed, &json[2], from)?;
        let notices = Some(noticed).filter(|_| !json[2].is_null());
        Ok(Self { stage, is_awake, is_noticeable, sees_floor, hears_floor, notices })
    }
}

impl History {
    /// The claims that have been saved by id so far, each after those inside it.
    pub(crate) fn save_claims(&self, to: &mut Writer) -> Json {
        let mut saved = BTreeMap::new();
        while let Some(id) = to.claims.pop_first() {
            let interned = self.claims.get(id);
            saved.entry((interned.size, id)).or_insert_with(|| interned.claim.save(to));
        }
        saved.into_iter().map(|((_, id), claim)| vec![id.index().into(), claim]).collect()
    }

    /// Interns the saved claims, and tells the reader their new ids.
    pub(crate) fn restore_claims(&mut self, json: &Json, from: &mut Reader) -> Loaded<()> {
        for entry in list(json)? {
            let id = Claim::load(&entry[1], from)
                .and_then(|claim| self.claims.intern(claim).or(Err(RestoreError::Damaged)));
            id.iter().for_each(|&id| self.claims.keep(id));
            from.claims.insert(usize::load(&entry[0], from)?, id);
        }
        Ok(())
    }

    pub(super) fn save_track(&self, to: &mut Writer) -> Json {
        let Some(Track { tellings, whereabouts }) = self.track.as_deref() else {
            return Json::Null;
        };
        [
            ("tellings", tellings.all.save(to)),
            ("claims_learnt", tellings.claims_learnt.save(to)),
            ("reacted", tellings.reacted.save(to)),
            ("perceived", tellings.perceived.save(to)),
            ("whereabouts", whereabouts.store(to)),
        ]
        .into_iter()
        .collect()
    }

    pub(super) fn restore_track(&mut self, json: &Json, from: &Reader) -> Loaded<()> {
        // By saved position, where each telling is now that some may have been dropped.
        let mut positions = Vec::new();
        for telling in list(&json["tellings"])? {
            let telling = unless_deleted(Telling::load(telling, from))?;
            positions.push(telling.map(|_| self.tellings().len() as u32));
            if let Some(telling) = telling {
                let parent = telling.parent.and_then(|at| *positions.get(at as usize)?);
                self.add_telling(Telling { parent, ..telling });
            }
        }
        let told = self.told_mut();
        told.claims_learnt = pruned_map(&json["claims_learnt"], from)?;
        told.reacted = pruned_map(&json["reacted"], from)?;
        told.perceived = pruned_map(&json["perceived"], from)?;
        self.whereabouts_mut().restore(&json["whereabouts"], from)
    }
}

fn pruned_map<V: Saved>(
    json: &Json,
    from: &Reader,
) -> Loaded<rustc_hash::FxHashMap<(EventId, ActorId), V>> {
    let mut entries = Vec::new();
    Pruned::restore(&mut entries, json, from)?;
    Ok(entries.into_iter().collect())
}
