//! How the history is saved.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Event, History, Learnt};
use crate::ids::ActorId;
use crate::saving::{Codec, Json, Loaded, Pruned, Reader, RestoreError, Saved, Writer, list};

saved_state!(History {;
    by_hand(save_events, restore_events): events, knowledge, reached, track;
    rebuilt: claims, index, deeds
});

/// Many Events are known to the same Actors in the same ways, so each such row is saved once.
fn save_events(history: &History, to: &mut Writer) -> Json {
    let mut rows = IndexSet::<_, FxBuildHasher>::default();
    let by_event = history.knowledge.rows().map(|row| rows.insert_full(row).0);
    let by_event: Json = by_event.collect();
    let knowers = rows.iter().map(|row| {
        let knowers = ActorId::up_to(row.len()).filter_map(|it| Some((it, row[it.index()]?)));
        knowers.map(|knower| knower.save(to)).collect::<Json>()
    });
    let knowers = knowers.collect();
    let events = history.events.save(to);
    let mut reached = Vec::from_iter(history.reached.iter().copied());
    reached.sort_by_key(|&(subject, object, line)| (subject, object, line.packed()));
    let reached = reached.save(to);
    let track = history.save_track(to);
    [
        ("events", events),
        ("knowers", knowers),
        ("known_by", by_event),
        ("reached", reached),
        ("track", track),
    ]
    .into_iter()
    .collect()
}

fn restore_events(history: &mut History, json: &Json, from: &Reader) -> Loaded<()> {
    let mut rows = Vec::<Vec<(ActorId, Learnt)>>::new();
    for row in list(&json["knowers"])? {
        Pruned::restore(rows.push_mut(Vec::new()), row, from)?;
    }
    let known_by = Vec::<usize>::load(&json["known_by"], from)?;
    for (position, (event, row)) in list(&json["events"])?.iter().zip(known_by).enumerate() {
        let event = Event::load(event, from).map_err(|error| match error {
            RestoreError::Deleted { thing, .. } => {
                RestoreError::Deleted { thing, event: Some(position) }
            }
            RestoreError::Damaged => error,
        })?;
        let Event { sentence, stage, origin, hijacked } = event;
        let id = history.enter(sentence, stage, origin);
        history[id].hijacked = hijacked;
        history.learn(id, rows.get(row).ok_or(RestoreError::Damaged)?);
    }
    history.restore_track(&json["track"], from)?;
    Pruned::restore(&mut history.reached, &json["reached"], from)
}
