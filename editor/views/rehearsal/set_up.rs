//! Setting up a scene, which leaves the world's own starting state as it is.

use egui::Ui;
use greenroom_authoring::rehearsal::{Snapshot, after_staging, set_up_mistakes, tweaked_cell};
use greenroom_engine::world::{
    ItemKind, NOWHERE, Placement, Scenario, SetUp, StagedEvent, TieChange, TraitKind, Tweak,
    WordKind, same,
};
use greenroom_engine::{Story, World};

use crate::Cx;
use crate::ui::widgets::{self, Picker};
use crate::ui::{Icon, theme};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, snapshot: &Snapshot, is_open: &mut bool) {
    let (story, old) = (&snapshot.story, cx.rehearsal.scenario.clone());
    let (world, mut set_up) = (&**story.program().world(), old.set_up.clone());
    widgets::card(ui, false, |ui| {
        let title = |ui: &mut Ui, _: &mut SetUp| {
            ui.label(theme::strong("Set up a scene"));
            ui.weak("for this branch only");
        };
        widgets::header(ui, &mut set_up, title, |ui, set_up| {
            *is_open ^= widgets::icon_button(ui, Icon::Close, "Close the set-up").clicked();
            if !set_up.is_empty() && widgets::quiet_button(ui, "Clear").clicked() {
                *set_up = SetUp::default();
            }
        });
        for mistake in set_up_mistakes(&set_up, story.program()) {
            ui.colored_label(cx.theme.bad.text, mistake);
        }
        row(ui, "Play as", |ui| {
            optional(ui, world, "Play as", &mut set_up.play_as, "the Protagonist");
        });
        row(ui, "Places", |ui| places(ui, world, &mut set_up.places));
        row(ui, "Values", |ui| values(ui, story, &mut set_up.values));
        if !set_up.ties.is_empty() || world.traits.iter().any(|it| it.kind.is_tie_or_status()) {
            row(ui, "Ties", |ui| ties(ui, world, &mut set_up.ties));
        }
        row(ui, "Event", |ui| event(ui, world, &mut set_up.event));
    });
    if !same(&set_up, &old.set_up) {
        revise(cx, old, set_up);
    }
}

fn revise(cx: &mut Cx, old: Scenario, set_up: SetUp) {
    let is_restaged = set_up.event.is_some() && set_up.event != old.set_up.event;
    // The recorded choices were another Actor's, so they are dropped and the author chooses.
    cx.rehearsal.revise(match set_up.play_as != old.set_up.play_as {
        true => Scenario { set_up, choices: Vec::new(), stand_in: None, ..old },
        false => Scenario { set_up, ..old },
    });
    if is_restaged {
        let scenario = cx.rehearsal.scenario.clone();
        cx.rehearsal.travel(false, move |it| it.go_to(after_staging(it.program(), &scenario)));
    }
}

fn row(ui: &mut Ui, label: &str, add: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        let size = egui::vec2(52.0, theme::CONTROL_HEIGHT);
        ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.set_min_size(size);
            ui.weak(label);
        });
        ui.vertical(add);
    });
}

/// Picks one of some names, and returns whether it did.
fn name<'w>(
    ui: &mut Ui,
    label: &str,
    current: &mut String,
    names: impl Iterator<Item = &'w str>,
) -> bool {
    let shown = if current.is_empty() { "choose…" } else { &**current };
    let picked = Picker::new(label, shown).pick(ui, names, |it| *it);
    picked.map(|name| *current = name.into()).is_some()
}

/// Picks an Actor, or nobody.
fn optional(ui: &mut Ui, world: &World, label: &str, current: &mut Option<String>, none: &str) {
    let mut shown = current.clone().unwrap_or_else(|| none.into());
    if name(ui, label, &mut shown, [none].into_iter().chain(world.names(ItemKind::Actor))) {
        *current = Some(shown).filter(|it| it != none);
    }
}

/// Picks a name from under an "add" button.
fn add<'w>(ui: &mut Ui, noun: &str, names: impl Iterator<Item = &'w str>) -> Option<&'w str> {
    Picker::new(noun, "").pick_under(&widgets::add_button(ui, noun), names, |it| *it)
}

fn remove(ui: &mut Ui, what: &str) -> bool {
    widgets::icon_button(ui, Icon::Close, &format!("Remove {what}")).clicked()
}

fn words(world: &World, kind: WordKind) -> impl Iterator<Item = &str> {
    let extra = match kind {
        WordKind::Actor => Some(&*world.fate.name),
        WordKind::Stage => Some(NOWHERE),
        // Only the opening has happened by then.
        WordKind::Event => world.settings.opening.as_ref().map(|_| "Event 1"),
        _ => None,
    };
    kind.item_kind().into_iter().flat_map(|kind| world.names(kind)).chain(extra)
}

fn places(ui: &mut Ui, world: &World, places: &mut Vec<Placement>) {
    places.retain_mut(|Placement { actor, stage }| {
        let line = ui.horizontal_wrapped(|ui| {
            ui.label(format!("{actor} starts in"));
            name(ui, &format!("Where {actor} starts"), stage, words(world, WordKind::Stage));
            !remove(ui, &format!("the place of {actor}"))
        });
        line.inner
    });
    let unplaced =
        world.names(ItemKind::Actor).filter(|name| places.iter().all(|it| it.actor != *name));
    if let Some(actor) = add(ui, "place", unplaced) {
        let own =
            world.actors.iter().find(|it| it.name == actor).and_then(|it| it.stage.as_deref());
        places.push(Placement { actor: actor.into(), stage: own.unwrap_or(NOWHERE).into() });
    }
}

fn values(ui: &mut Ui, story: &Story, values: &mut Vec<Tweak>) {
    let (world, mut position) = (story.program().world(), 0);
    let standing = |tweak: &Tweak| {
        tweaked_cell(tweak, story).and_then(|it| story.facts().get(it).number().ok())
    };
    values.retain_mut(|tweak| {
        position += 1;
        let line = ui.push_id(position, |ui| {
            ui.horizontal_wrapped(|ui| {
                let before = (tweak.of.clone(), tweak.viewer.clone());
                ui.label(theme::strong(&tweak.trait_name));
                ui.weak("of");
                name(ui, "Whose value", &mut tweak.of, words(world, tweak.bearer.into()));
                if tweak.viewer.is_some() {
                    ui.weak("as seen by");
                }
                optional(ui, world, "Whose view", &mut tweak.viewer, "in truth");
                if before != (tweak.of.clone(), tweak.viewer.clone()) {
                    tweak.value = standing(tweak).unwrap_or(tweak.value);
                }
                if tweak.at.events > 0 {
                    ui.weak(format!("from Event {}", tweak.at.events));
                }
                !remove(ui, &format!("the value for {}", tweak.trait_name))
            })
        });
        let name = format!("{} of {}", tweak.trait_name, tweak.of);
        widgets::bounded_slider(ui, &name, &mut tweak.value);
        line.inner.inner
    });
    let numbers = || world.traits.iter().filter(|it| it.kind.is_number());
    let picked = add(ui, "value", numbers().map(|it| &*it.name));
    if let Some(definition) = numbers().find(|it| Some(&*it.name) == picked) {
        let of = words(world, definition.of.into()).next().unwrap_or_default().into();
        let (bearer, trait_name) = (definition.of, definition.name.clone());
        let tweak = Tweak { bearer, of, trait_name, ..Tweak::default() };
        values.push(Tweak { value: standing(&tweak).unwrap_or_default(), ..tweak });
    }
}

/// Each reads as "Ilse's spouse is Anton", or "Piet is not drunk".
fn ties(ui: &mut Ui, world: &World, changes: &mut Vec<TieChange>) {
    let definitions = || world.traits.iter().filter(|it| it.kind.is_tie_or_status());
    let mut position = 0;
    changes.retain_mut(|TieChange { of, trait_name, to, holds }| {
        position += 1;
        let definition = definitions().find(|it| it.name == *trait_name);
        let sentence = |ui: &mut Ui| {
            let bearers = definition.into_iter().flat_map(|it| words(world, it.of.into()));
            name(ui, &format!("Whose {trait_name}"), of, bearers);
            let mut whether = |ui: &mut Ui, [yes, no]: [&str; 2]| {
                let label = format!("Whether {trait_name}");
                widgets::choice(ui, &label, holds, &[(true, yes), (false, no)]);
            };
            if let Some((&TraitKind::Tie(held), many)) = definition.map(|it| (&it.kind, it.many)) {
                ui.label(theme::strong(format!("'s {trait_name}")));
                whether(ui, if many { ["include", "leave out"] } else { ["is", "is not"] });
                name(ui, &format!("Which {trait_name}"), to, words(world, held.into()));
            } else {
                whether(ui, ["is", "is not"]);
                ui.label(theme::strong(&*trait_name));
            }
            !remove(ui, &format!("the change to {trait_name}"))
        };
        ui.push_id(("tie", position), |ui| ui.horizontal_wrapped(sentence).inner).inner
    });
    let picked = add(ui, "Tie or status", definitions().map(|it| &*it.name));
    if let Some(definition) = definitions().find(|it| Some(&*it.name) == picked) {
        let of = words(world, definition.of.into()).next().unwrap_or_default().into();
        let trait_name = definition.name.clone();
        changes.push(TieChange { of, trait_name, to: String::new(), holds: true });
    }
}

fn event(ui: &mut Ui, world: &World, event: &mut Option<StagedEvent>) {
    let Some(staged) = event else {
        *event =
            add(ui, "staged Event", world.names(ItemKind::Verb)).map(|verb| filled(world, verb));
        return;
    };
    let line = ui.horizontal_wrapped(|ui| {
        name(ui, "Staged Subject", &mut staged.subject, words(world, WordKind::Actor));
        if name(ui, "Staged Verb", &mut staged.verb, world.names(ItemKind::Verb)) {
            *staged =
                StagedEvent { subject: staged.subject.clone(), ..filled(world, &staged.verb) };
        }
        for (position, socket) in
            world.verb(&staged.verb).iter().flat_map(|it| it.sockets.iter().enumerate())
        {
            let mut word = staged.words.get(position).cloned().unwrap_or_default();
            let label = format!("Staged {}", socket.name());
            if name(ui, &label, &mut word, words(world, socket.kind())) {
                staged.words.resize(staged.words.len().max(position + 1), String::new());
                staged.words[position] = word;
            }
        }
        remove(ui, "the staged Event")
    });
    event.take_if(|_| line.inner);
}

/// An Event of a Verb by the first of the cast, with a word in each socket, and no Actor twice.
pub(super) fn filled(world: &World, verb: &str) -> StagedEvent {
    let mut actors = words(world, WordKind::Actor);
    let subject = actors.next().unwrap_or_default().into();
    let sockets = world.verb(verb).into_iter().flat_map(|verb| &verb.sockets);
    let words = sockets.map(|socket| match socket.kind() {
        WordKind::Actor => actors.next(),
        kind => words(world, kind).next(),
    });
    let words = words.map(|it| it.unwrap_or_default().into()).collect();
    StagedEvent { subject, verb: verb.into(), words }
}
