//! What one Actor can perceive from where she is, at the start or at a moment of the rehearsal.

use std::cell::OnceCell;
use std::sync::Arc;

use egui::{Frame, Label, Margin, RichText, ScrollArea, Ui, vec2};
use greenroom_authoring::rehearsal::Snapshot;
use greenroom_engine::ids::{ActorId, StageId};
use greenroom_engine::perception::{Impression, Outlook, SenseId};
use greenroom_engine::prose::called;
use greenroom_engine::value::Value;
use greenroom_engine::world::{ItemKind, Level, Size};
use greenroom_engine::{Detail, Luck, Story};

use super::Page;
use crate::Cx;
use crate::context::items;
use crate::document::{Cached, Revision};
use crate::task::Background;
use crate::ui::Icon;
use crate::ui::theme::{self, CONTROL_HEIGHT};
use crate::ui::widgets::{self, ListRow, Picker, toolbar};

const NAME_WIDTH: f32 = 190.0;

#[derive(Default)]
pub struct PerceptionView {
    viewer: String,
    in_rehearsal: bool,
    start: Background<Revision, (Revision, Story)>,
    report: Cached<(ShownState, ActorId), Perceptions>,
}

#[derive(Clone)]
enum ShownState {
    Start(Revision),
    Rehearsal(Arc<Snapshot>),
}

impl PartialEq for ShownState {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Start(mine), Self::Start(theirs)) => mine == theirs,
            (Self::Rehearsal(mine), Self::Rehearsal(theirs)) => Arc::ptr_eq(mine, theirs),
            _ => false,
        }
    }
}

struct Perceptions {
    situation: String,
    lines: Vec<PerceptionLine>,
}

enum PerceptionLine {
    Heading(&'static str),
    Thing(PerceivedThing),
}

struct PerceivedThing {
    word: Value,
    impressions: Vec<(SenseId, Impression)>,
    /// The obstacles in between. Finding them is slow, so it is done only for visible rows.
    path: OnceCell<String>,
}

impl Page for PerceptionView {
    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let (program, revision) = (cx.program(), cx.document.program_revision());
        let snapshot = cx.rehearsal.snapshot().filter(|_| self.in_rehearsal).cloned();
        let (moment, story) = match &snapshot {
            Some(snapshot) => (ShownState::Rehearsal(snapshot.clone()), &snapshot.story),
            None => {
                let begin = move || (revision, Story::new(program, Luck::Seed(0), Detail::Bare));
                let start = self.start.get(ui, cx.time_left(), revision, begin);
                let Some((revision, story)) = start else { return };
                (ShownState::Start(*revision), story)
            }
        };
        let name = |actor| story.program().name(actor);
        let cast = story.facts().cast();
        let chosen = cast.clone().find(|&actor| name(actor) == self.viewer);
        let Some(viewer) = chosen.or(story.facts().protagonist).or(cast.clone().next()) else {
            let advice = items::explain(ItemKind::Actor);
            return widgets::empty_state(ui, Icon::Senses, "No Actors yet", advice, |_| {});
        };
        toolbar(ui, "Who perceives what", |ui| {
            if let Some(picked) = Picker::new("Actor", &name(viewer)).pick(ui, cast, |&it| name(it))
            {
                self.viewer = name(picked).into_owned();
            }
            let moments = [(false, "at the start"), (true, "in the rehearsal")];
            widgets::choice(ui, "When", &mut self.in_rehearsal, &moments);
            if snapshot.is_some() {
                ui.weak(story.time());
            }
        });
        let report = self.report.get((moment, viewer), || Perceptions::new(story, viewer));
        Frame::new().inner_margin(Margin::symmetric(16, 0)).show(ui, |ui| {
            ui.add(Label::new(&report.situation).wrap());
            widgets::rows(
                ui,
                ScrollArea::both().auto_shrink(false),
                report.lines.len(),
                |ui, at| {
                    let id = match &report.lines[at] {
                        PerceptionLine::Heading(title) => ui.make_persistent_id(title),
                        PerceptionLine::Thing(it) => ui.make_persistent_id(story.name(it.word)),
                    };
                    let scope = egui::UiBuilder::new().scope_id(id);
                    ui.scope_builder(scope, |ui| line(ui, cx, story, viewer, &report.lines[at]));
                },
            );
        });
    }
}

impl Perceptions {
    fn new(story: &Story, viewer: ActorId) -> Self {
        let facts = story.facts();
        let outlook = facts.space().map(|scene| scene.outlook(viewer));
        let here = facts.actors[viewer].stage;
        let others = facts.cast().filter(|&actor| actor != viewer && facts.actors[actor].active);
        let people = others.map(|actor| (Value::from(actor), facts.actors[actor].stage));
        let things = facts.props_in_play().map(|prop| (prop.into(), facts.props[prop].stage));
        let mut groups =
            ["People", "Things", "Here, but unnoticed"].map(|it| vec![PerceptionLine::Heading(it)]);
        for (word, stage) in people.chain(things) {
            let impressions = match &outlook {
                Some(outlook) => impressions(story, outlook, word),
                None if facts.notices(viewer, word) => {
                    let clear = Impression { level: Level::Transparent, in_detail: true };
                    vec![(SenseId::SIGHT, clear)]
                }
                None => Vec::new(),
            };
            let group = match (impressions.is_empty(), word) {
                (false, Value::Actor(_)) => 0,
                (false, _) => 1,
                _ if stage == here && here != StageId::NOWHERE => 2,
                _ => continue,
            };
            let thing = PerceivedThing { word, impressions, path: OnceCell::new() };
            groups[group].push(PerceptionLine::Thing(thing));
        }
        let lines = groups.into_iter().filter(|group| group.len() > 1).flatten().collect();
        Self { situation: situation(story, viewer), lines }
    }
}

/// The senses through which the viewer perceives a thing. An Actor's sound is her speech.
fn impressions(story: &Story, outlook: &Outlook, word: Value) -> Vec<(SenseId, Impression)> {
    let (is_actor, is_noticed) = (word.actor().is_ok(), outlook.notices(word));
    let senses = SenseId::all(story.program().world()).filter_map(|(sense, _)| {
        let impression = match sense {
            SenseId::TASTE => None,
            SenseId::SIGHT | SenseId::SMELL | SenseId::TOUCH => outlook.perceives(word, sense),
            _ if is_actor => Impression::of(Size::Medium, outlook.level(word, sense)),
            SenseId::SOUND => outlook.perceives(word, sense),
            _ => None,
        };
        Some((sense, impression?)).filter(|_| is_actor || is_noticed)
    });
    senses.collect()
}

/// "Victor is in the paper screen, in the parlour. Nobody notices Victor."
fn situation(story: &Story, viewer: ActorId) -> String {
    let (program, facts) = (story.program(), story.facts());
    let (name, state) = (program.name(viewer), &facts.actors[viewer]);
    let seat = facts.space().and_then(|scene| scene.spot_of(viewer).word().prop().ok());
    let seat = seat.map_or(String::new(), |seat| {
        let preposition = program.world().props[seat].kind.preposition();
        format!("{preposition} {}, ", called(program, seat.into()))
    });
    let place = match (facts.shut_out_of(viewer), state.journey) {
        (Some(stage), _) => format!("outside {}", called(program, stage.into())),
        (None, Some(journey)) => format!("on the way to {}", called(program, journey.to.into())),
        _ if state.stage == StageId::NOWHERE => "offstage".into(),
        _ => greenroom_engine::prose::located(program, state.stage),
    };
    let others = facts.cast().filter(|&actor| actor != viewer && facts.actors[actor].is_able());
    let watchers = others.filter(|&actor| facts.notices(actor, viewer.into()));
    let watchers: Vec<_> = watchers.map(|actor| program.name(actor)).collect();
    let watchers = if watchers.is_empty() { "nobody".into() } else { watchers.join(", ") };
    let asleep = if state.is_able() {
        ""
    } else {
        " Until active and conscious, none of this is perceived."
    };
    format!("{name} is {seat}{place}, and is noticed by {watchers}.{asleep}")
}

fn line(ui: &mut Ui, cx: &mut Cx, story: &Story, viewer: ActorId, line: &PerceptionLine) {
    let (program, size) = (story.program(), vec2(NAME_WIDTH, CONTROL_HEIGHT));
    let entry = match line {
        PerceptionLine::Thing(entry) => entry,
        PerceptionLine::Heading(title) => {
            return drop(ui.horizontal(|ui| {
                ui.set_height(CONTROL_HEIGHT);
                ui.label(widgets::caption(title));
            }));
        }
    };
    ui.horizontal(|ui| {
        let name = program.name(entry.word);
        let icon = entry.word.prop().map_or(Icon::Actor, |prop| {
            crate::ui::props::icon(story.facts(), prop, &program.world().props[prop])
        });
        let row = ui.allocate_ui(size, |ui| ListRow::new(&name).icon(icon).show(ui)).inner;
        let row = row.accessible_name(format!("Open {name}"));
        if let Some(item) = entry.word.item().filter(|_| row.clicked()) {
            cx.open_moved(program.world(), item);
        }
        ui.spacing_mut().item_spacing.x = 4.0;
        for &(sense, impression) in &entry.impressions {
            let words = wording(story, entry.word, sense, impression);
            let tint = if impression.in_detail { cx.theme.good } else { cx.theme.warning };
            widgets::chip(ui, &words, tint);
        }
        let path = entry.path.get_or_init(|| path(story, viewer, entry));
        if !path.is_empty() {
            ui.add(Label::new(RichText::new(path).size(theme::SMALL_SIZE).weak()).extend());
        }
    });
}

fn wording(story: &Story, word: Value, sense: SenseId, impression: Impression) -> String {
    let how = match sense {
        SenseId::SIGHT => "seen",
        SenseId::SOUND if word.actor().is_ok() => "within earshot",
        SenseId::SOUND => "heard",
        SenseId::SMELL => "smelt",
        SenseId::TOUCH => "can be touched",
        _ => sense.name(story.program().world()),
    };
    match (impression.level, impression.in_detail) {
        (Level::Transparent, _) => how.into(),
        (level, true) => format!("{how}, {}", level.label()),
        (level, false) => format!("{how}, {}: no detail", level.label()),
    }
}

fn path(story: &Story, viewer: ActorId, entry: &PerceivedThing) -> String {
    let (program, facts) = (story.program(), story.facts());
    let sense = entry.impressions.first().map(|&(sense, _)| sense);
    let scene = facts.space();
    let between = scene.map(|it| it.between(viewer, entry.word, sense.unwrap_or(SenseId::SIGHT)));
    let between = between.into_iter().flatten();
    let telling = between.filter(|&(_, level)| sense.is_some() || level != Level::Transparent);
    let names: Vec<_> = telling.map(|(prop, _)| called(program, prop.into())).collect();
    match (sense, names.is_empty(), entry.word) {
        (Some(_), false, _) => format!("through {}", names.join(" and ")),
        (None, false, _) => format!("hidden by {}", names.join(" and ")),
        (None, true, Value::Prop(prop)) if !facts.props[prop].visible => "concealed".into(),
        (None, true, Value::Actor(_)) => "spying".into(),
        _ => String::new(),
    }
}
