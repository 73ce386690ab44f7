//! How the facts and Plans are saved.

use std::collections::BTreeSet;

use super::*;
use crate::ids::{LineId, PropId, StageId, TraitId, VariableId, VerbId};
use crate::saving::{
    By, Codec, InTable, Json, Loaded, OrFresh, Pruned, Reader, Restore, RestoreError, Saved, Table,
    Writer, entries, list, unless_deleted,
};
use crate::world::World;

saved_state!(State { history, facts, plans: By<ActorId, Pruned>, found_done: Pruned, ending });
// The Traits, Ties and opinions come from the world's start, and `save_changes` has the rest.
saved_state!(Facts {
    minute,
    protagonist,
    actors: By<ActorId>,
    props: By<PropId>,
    stages: By<StageId>,
    variables: By<VariableId, OrFresh>,
    layout: IfUsed;
    rebuilt: ties, traits, numbers, homey, homes, opinions
});
saved_state!(ActorState {
    stage: OrFresh,
    since,
    active,
    conscious,
    stays_put,
    occupied_until,
    target: OrFresh,
    sent_by,
    spying: OrFresh,
    journey,
});
saved_state!(PropState { stage: OrFresh, carrier: OrFresh, owner: OrFresh, visible, in_play });
saved_state!(StageState { open, owner: OrFresh, summons });
saved_state!(Layout {
    places: By<PropId, OrFresh>,
    seats: By<ActorId, OrFresh>,
    latches: By<PropId>,
    came_from: By<ActorId, OrFresh>,
    bound_for: By<ActorId, OrFresh>;
    rebuilt: fixtures, seen, links, exposure, changes
});

saved_ids!(Thing: Thing, SenseId: Sense);
saved_row!(Latch { open, locked });
saved_struct!(Journey { to, due, arrival });
saved_enum!(Spot { Stage(id), Outside(id), Prop(id), Actor(id) });
saved_row!(Event { sentence, stage, origin, hijacked });
saved_row!(Plan { id, sentence, origin });
saved_row!(Sentence { subject, verb, words, minute, cause } => |mut it: Sentence, from| {
    fit_to_sockets(it.verb, &mut it.words, from);
    it
});
saved_struct!(Alarm { trigger, actor, verb });
saved_enum!(Trigger { Minute(minute), Finds(word) });
saved_enum!(Ending { Named(name), Timeout, Stopped, Limit });
saved_enum!(Grasp { Vague, Anonymous, Whole });
saved_enum!(Learnt { Sensed(percept), Known, Told(teller, grasp) });
saved_row!(Percept { sense, level, grasp });

/// Puts saved words into the sockets that their Verb has now. A new socket is left empty.
pub(super) fn fit_to_sockets(verb: VerbId, words: &mut Words, from: &Reader) {
    if let Some(sources) = from.sockets.get(&verb) {
        let word = |source: &Option<usize>| source.and_then(|at| words.get(at).copied());
        *words = sources.iter().map(|source| word(source).unwrap_or_default()).collect();
    }
}

/// A line that has been said. If it is deleted, the start of its conversation stands in for it.
struct PastLine(LineId);

impl Saved for PastLine {
    fn save(&self, to: &mut Writer) -> Json {
        (self.0, LineId::new(self.0.verb(), 0)).save(to)
    }

    fn load(json: &Json, from: &Reader) -> Loaded<Self> {
        LineId::load(&json[0], from).or_else(|_| LineId::load(&json[1], from)).map(Self)
    }
}

impl Saved for Choice {
    fn save(&self, to: &mut Writer) -> Json {
        let Self { verb, words, line } = self;
        vec![verb.save(to), words.save(to), line.map(PastLine).save(to)].into()
    }

    fn load(json: &Json, from: &Reader) -> Loaded<Self> {
        let (verb, mut words, line): (Option<_>, _, Option<PastLine>) = Saved::load(json, from)?;
        if let Some(verb) = verb.filter(|_| line.is_none()) {
            fit_to_sockets(verb, &mut words, from);
        }
        Ok(Self { verb, words, line: line.map(|it| it.0) })
    }
}

/// A Plan or an Event outlives the Option that it came from.
impl Saved for Origin {
    fn save(&self, to: &mut Writer) -> Json {
        match self {
            Self::Option(option) => option.save(to),
            Self::Travel(motive) => motive.save(to),
            Self::Line(line) => [("line", PastLine(*line).save(to))].into_iter().collect(),
            Self::Appointment(row) => [("row", row.save(to))].into_iter().collect(),
            Self::Intended => "Intended".into(),
            Self::Opening => "Opening".into(),
            Self::Ending => "Ending".into(),
            Self::Alarm => "Alarm".into(),
            Self::Journey => "Journey".into(),
            Self::Staged => "Staged".into(),
        }
    }

    fn load(json: &Json, from: &Reader) -> Loaded<Self> {
        Ok(match json.as_str() {
            Some("Opening") => Self::Opening,
            Some("Ending") => Self::Ending,
            Some("Alarm") => Self::Alarm,
            Some("Journey") => Self::Journey,
            Some("Staged") => Self::Staged,
            Some("Intended") => Self::Intended,
            _ if json.get("line").is_some() => Self::Line(PastLine::load(&json["line"], from)?.0),
            _ if json.get("row").is_some() => unless_deleted(Saved::load(&json["row"], from))?
                .map_or(Self::Staged, Self::Appointment),
            _ if json.is_array() => Self::Travel(Saved::load(json, from)?),
            _ => unless_deleted(Saved::load(json, from))?.map_or(Self::Staged, Self::Option),
        })
    }
}

/// State that only some worlds have. An edit may add it or take it away.
struct IfUsed;

impl<T: Restore> Codec<Option<Box<T>>> for IfUsed {
    fn store(value: &Option<Box<T>>, to: &mut Writer) -> Json {
        value.as_deref().map_or(Json::Null, |state| state.store(to))
    }

    fn restore(value: &mut Option<Box<T>>, json: &Json, from: &Reader) -> Loaded<()> {
        let state = value.as_deref_mut().filter(|_| !json.is_null());
        state.map_or(Ok(()), |state| state.restore(json, from))
    }
}

type Object = serde_json::Map<String, Json>;

/// The entries of a row of numbers that differ from the start, as positions and values in turn.
fn changed<Id: InTable>(
    count: usize,
    now_and_start: impl Fn(usize) -> [f32; 2],
    to: &mut Writer,
) -> Vec<Json> {
    let mut changes = Vec::new();
    for position in 0..count {
        let [now, start] = now_and_start(position);
        if now.to_bits() != start.to_bits() {
            changes.extend([to.position(Id::TABLE, position).into(), now.save(to)]);
        }
    }
    changes
}

fn load_changed<Id: Saved>(json: &Json, from: &Reader) -> Loaded<Vec<(Id, f32)>> {
    let mut changes = Vec::new();
    for [id, value] in list(json)?.as_chunks().0 {
        changes.extend(unless_deleted(Id::load(id, from))?.zip(Some(f32::load(value, from)?)));
    }
    Ok(changes)
}

impl Facts {
    fn things(&self) -> impl Iterator<Item = Thing> + use<> {
        (0..self.actors.len() + self.props.len() + self.stages.len()).map(Thing::new)
    }

    /// The Traits and opinions that the story has changed. The rest follow the author's edits.
    pub(crate) fn save_changes(&self, start: &Self, to: &mut Writer) -> Json {
        let mut traits = Object::new();
        for thing in self.things() {
            let both = |at| [self, start].map(|facts| facts.number(thing, TraitId::new(at)));
            let row = changed::<TraitId>(self.traits, both, to);
            if !row.is_empty() {
                traits.insert(thing.save(to).to_string(), row.into());
            }
        }
        let minds: Json = ActorId::up_to(self.actors.len())
            .map(|actor| (actor.save(to).to_string(), self.save_mind(actor, start, to)))
            .collect();
        let ties = self.save_ties(start, to);
        [("traits", traits.into()), ("minds", minds), ("ties", ties)].into_iter().collect()
    }

    /// All that each changed Tie holds, so that it cannot mix with a new start.
    fn save_ties(&self, start: &Self, to: &mut Writer) -> Json {
        let (now, start) = (&self.ties, &start.ties);
        let changed = now.all().chain(start.all()).filter(|&it| now.get(it) != start.get(it));
        let changed: BTreeSet<_> = changed.map(|link| (link.holder, link.trait_id)).collect();
        let save = |(holder, trait_id)| {
            let links = now.held(holder, trait_id).map(|to| Link { holder, trait_id, to });
            (holder, trait_id, Vec::from_iter(links.map(|it| (it.to, now.until(it))))).save(to)
        };
        changed.into_iter().map(save).collect()
    }

    /// Unties and ties as an effect would, so that a mutual Tie is left the same on both sides
    /// however its start has been edited.
    fn restore_ties(&mut self, json: &Json, from: &Reader, world: &World) -> Loaded<()> {
        let mut saved = Vec::new();
        for json in list(json)? {
            let Some((holder, trait_id)) = unless_deleted(<(Thing, TraitId)>::load(json, from))?
            else {
                continue;
            };
            let tying = |to, holds, until| {
                Tying::until(Link { holder, trait_id, to }, holds, &world.traits[trait_id], until)
            };
            for to in Vec::from_iter(self.ties.held(holder, trait_id)) {
                self.ties.apply(tying(to, false, None), |_| {});
            }
            let mut held: Vec<(Thing, _)> = Vec::new();
            Pruned::restore(&mut held, &json[2], from)?;
            saved.extend(held.into_iter().map(|(to, until)| tying(to, true, until)));
        }
        saved.into_iter().for_each(|tying| self.ties.apply(tying, |_| {}));
        Ok(())
    }

    fn save_mind(&self, actor: ActorId, start: &Self, to: &mut Writer) -> Json {
        let (mut opinions, mut seen) = (Object::new(), Vec::new());
        for thing in self.things() {
            if self.space().is_some_and(|space| space.has_seen(actor, self.word(thing))) {
                seen.push(thing.save(to));
            }
            if self.opinions.is_untouched(&start.opinions, actor, thing) {
                continue;
            }
            let both = [&self.opinions, &start.opinions];
            let view = |at| both.map(|it| it.view(actor, thing, TraitId::new(at)));
            let confidence = |at| both.map(|it| it.confidence(actor, thing, TraitId::new(at)));
            let opinion: Vec<Json> = vec![
                self.opinions.knows(actor, thing).into(),
                changed::<TraitId>(self.traits, view, to).into(),
                changed::<TraitId>(self.traits, confidence, to).into(),
            ];
            opinions.insert(thing.save(to).to_string(), opinion.into());
        }
        let homey = |at| [self, start].map(|facts| facts.homey(actor, StageId::new(at)));
        let homey = changed::<StageId>(self.stages.len(), homey, to);
        vec![Json::from(opinions), seen.into(), homey.into()].into()
    }

    pub(crate) fn restore_changes(
        &mut self,
        json: &Json,
        from: &Reader,
        world: &World,
    ) -> Loaded<()> {
        for (thing, row) in entries(&json["traits"]) {
            let Some(thing) = from.key(Table::Thing, thing)?.map(Thing::new) else { continue };
            for (id, value) in load_changed(row, from)? {
                *self.number_mut(thing, id) = value;
            }
        }
        self.restore_ties(&json["ties"], from, world)?;
        for (actor, mind) in entries(&json["minds"]) {
            if let Some(actor) = from.key(Table::Actor, actor)? {
                self.restore_mind(ActorId::new(actor), mind, from)?;
            }
        }
        Ok(())
    }

    fn restore_mind(&mut self, actor: ActorId, json: &Json, from: &Reader) -> Loaded<()> {
        for (thing, opinion) in entries(&json[0]) {
            let Some(thing) = from.key(Table::Thing, thing)?.map(Thing::new) else { continue };
            self.opinions.set_knows(actor, thing, bool::load(&opinion[0], from)?);
            for (id, value) in load_changed(&opinion[1], from)? {
                self.opinions.set_view(actor, thing, id, value);
            }
            for (id, value) in load_changed(&opinion[2], from)? {
                self.opinions.set_confidence(actor, thing, id, value);
            }
        }
        for thing in list(&json[1])? {
            if let Some(thing) = unless_deleted(Thing::load(thing, from))? {
                self.set_seen(actor, self.word(thing));
            }
        }
        for (stage, value) in load_changed(&json[2], from)? {
            self.set(Cell::Homey(actor, stage), value.into()).or(Err(RestoreError::Damaged))?;
        }
        Ok(())
    }
}
