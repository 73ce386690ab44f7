//! The Scenes tab: rehearsals that the author has kept, replayed as she works.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use egui::{Label, RichText, ScrollArea, Ui};
use greenroom_authoring::manuscript::Markup;
use greenroom_authoring::rehearsal::Bookmark;
use greenroom_authoring::scenes::{self, Divergence, SceneResult};
use greenroom_engine::world::Scene;

use super::Page;
use crate::Cx;
use crate::context::rehearsal;
use crate::document::Revision;
use crate::fields::NameField;
use crate::fields::prose_edit::ProseEdit;
use crate::task::Background;
use crate::ui::Icon;
use crate::ui::theme::{self, CONTROL_HEIGHT};
use crate::ui::widgets::{self, plural};

/// How many of a scene's lines are in view at once.
const MAX_ROWS: f32 = 12.5;

type SceneResults = Arc<HashMap<String, SceneResult>>;

#[derive(Default)]
pub(crate) struct Scenes {
    replays: Background<Revision, SceneResults>,
    /// The latest, by the scene's name.
    verdicts: SceneResults,
}

impl Page for Scenes {
    fn update(&mut self, cx: &mut Cx) {
        let program = cx.program();
        if program.world().scenes.is_empty() {
            return self.verdicts = SceneResults::default();
        }
        let replay = move || {
            let scenes = program.world().scenes.iter();
            Arc::new(
                scenes.map(|scene| (scene.name.clone(), scenes::replay(scene, &program))).collect(),
            )
        };
        let latest =
            self.replays.get(&cx.egui, Duration::ZERO, cx.document.program_revision(), replay);
        self.verdicts = latest.cloned().unwrap_or_default();
    }

    fn alerts(&self) -> usize {
        self.verdicts.values().filter(|verdict| verdict.departure.is_some()).count()
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let world = cx.world();
        if world.scenes.is_empty() {
            let advice = "Keep a rehearsal that goes the way you want. It is replayed as you \
                work, and you are told when an edit changes it.";
            return widgets::empty_state(ui, Icon::Check, "No scenes yet", advice, |ui| {
                keep_button(ui, cx);
            });
        }
        let standing = match self.alerts() {
            0 => plural(world.scenes.len(), "scene"),
            changed => format!("{changed} of {} changed", plural(world.scenes.len(), "scene")),
        };
        widgets::header(ui, cx, |ui, _| drop(ui.weak(standing)), keep_button);
        let is_current = self.replays.is_for(&cx.document.revision());
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (index, scene) in world.scenes.iter().enumerate() {
                let verdict = self.verdicts.get(&scene.name);
                let card = SceneCard { index, scene, verdict, is_current };
                widgets::virtualized(ui, cx.document.ids().scene(index), false, |ui| {
                    widgets::card(ui, false, |ui| card.show(ui, cx));
                });
            }
        });
    }
}

fn keep_button(ui: &mut Ui, cx: &mut Cx) {
    let Some(recording) = cx.rehearsal.snapshot().map(|snapshot| snapshot.recording.clone()) else {
        return;
    };
    let events = plural(recording.story().history().len(), "Event");
    let button = widgets::primary_button(ui, "Keep this rehearsal");
    if button.on_hover_text(format!("Saves its set-up, seed, choices and {events}.")).clicked() {
        cx.edit_later("Keep a scene", move |world| {
            let name = scenes::name_among(&world.scenes, recording.story());
            world.scenes.insert(0, scenes::of_take(name, &recording).into());
        });
    }
}

struct SceneCard<'s> {
    index: usize,
    scene: &'s Scene,
    verdict: Option<&'s SceneResult>,
    /// Whether the verdict is of the world exactly as it stands.
    is_current: bool,
}

impl SceneCard<'_> {
    fn show(&self, ui: &mut Ui, cx: &mut Cx) {
        widgets::header(ui, cx, |ui, cx| self.name(ui, cx), |ui, cx| self.actions(ui, cx));
        if let Some(SceneResult { run, departure: Some(departure) }) = self.verdict {
            self.departure(ui, cx, departure, run);
        }
        let Scene { lines, notes, .. } = self.scene;
        let title = match lines.iter().filter(|line| line.ticked).count() {
            0 => format!("The whole run of {} must happen", plural(lines.len(), "Event")),
            ticked => format!("{} must happen", plural(ticked, "ticked Event")),
        };
        widgets::fold(ui, ui.scope_id().with("lines"), &title, false, |ui| {
            ui.weak("Tick the Events that matter, and the rest are free to change.");
            self.lines(ui, cx);
            let mut notes = notes.clone();
            let field = ProseEdit::new(ui.make_persistent_id("notes"), Markup::Prose, "Notes");
            if field.show(ui, cx, &mut notes).accessible_name("Scene notes").changed() {
                self.edit(cx, "Edit the notes of", |scene| scene.notes = notes);
            }
        });
    }

    fn name(&self, ui: &mut Ui, cx: &mut Cx) {
        let font = theme::semibold(theme::BODY_SIZE);
        let field =
            NameField { label: "Scene name", current: &self.scene.name, font, framed: false };
        let check = |cx: &Cx, name: &str| match name {
            "" => Err("A name cannot be blank.".into()),
            _ if cx.document.world().scenes.iter().any(|it| it.name == name) => {
                Err(format!("“{name}” is taken by another scene."))
            }
            _ => Ok(()),
        };
        if let Some(name) = field.show(ui, cx, check) {
            self.edit(cx, "Rename", |scene| scene.name = name);
        }
    }

    fn actions(&self, ui: &mut Ui, cx: &mut Cx) {
        let name = &self.scene.name;
        if widgets::icon_button(ui, Icon::Close, &format!("Delete {name}")).clicked() {
            let (step, index) = (format!("Delete the scene {name}"), self.index);
            cx.edit_later(&step, move |world| world.scenes.remove(index));
        }
        if widgets::icon_button(ui, Icon::Play, &format!("Rehearse {name}")).clicked() {
            let lines = &self.scene.lines;
            self.rehearse(cx, lines.iter().position(|line| line.ticked).unwrap_or(0));
        }
        match self.verdict.map(|verdict| &verdict.departure) {
            Some(None) => drop(widgets::chip(ui, "holds", cx.theme.good)),
            Some(Some(_)) => drop(widgets::chip(ui, "changed", cx.theme.bad)),
            None => {}
        }
    }

    fn departure(&self, ui: &mut Ui, cx: &mut Cx, departure: &Divergence, run: &Scene) {
        let Divergence { line, event, expected, found } = departure;
        ui.add(Label::new(RichText::new(format!("Line {}: {expected}", line + 1)).weak()).wrap());
        ui.add(Label::new(RichText::new(format!("Now: {found}")).color(cx.theme.bad.text)).wrap());
        ui.horizontal_wrapped(|ui| {
            if ui.button("See why").clicked() {
                // The cause of an Event lies in the reactions to the one before.
                self.rehearse(cx, event.saturating_sub(1));
            }
            if ui.add_enabled(self.is_current, egui::Button::new("Accept the new run")).clicked() {
                self.edit(cx, "Accept the new run of", |scene| scene.clone_from(run));
            }
        });
    }

    fn lines(&self, ui: &mut Ui, cx: &mut Cx) {
        let lines = &self.scene.lines;
        let id = ui.make_persistent_id("only ticked");
        let mut only_ticked = false;
        if lines.iter().any(|line| line.ticked) {
            only_ticked = ui.data(|data| data.get_temp(id)).unwrap_or(false);
            widgets::check(ui, &mut only_ticked, "Leave out the rest");
        }
        ui.data_mut(|data| data.insert_temp(id, only_ticked));
        let shown = Vec::from_iter((0..lines.len()).filter(|&at| lines[at].ticked || !only_ticked));
        let height = (shown.len() as f32).min(MAX_ROWS) * CONTROL_HEIGHT;
        let area = ScrollArea::vertical().auto_shrink([false, true]);
        let area = area.max_height(height).min_scrolled_height(height);
        ui.scope(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            widgets::rows(ui, area, shown.len(), |ui, at| {
                let row = shown[at];
                let mut ticked = lines[row].ticked;
                if ui.checkbox(&mut ticked, format!("{}. {}", row + 1, lines[row])).changed() {
                    self.edit(cx, "Tick a line of", |scene| scene.lines[row].ticked = ticked);
                }
            });
        });
    }

    fn rehearse(&self, cx: &mut Cx, event: usize) {
        let Scene { name, scenario, lines, ends, .. } = self.scene;
        let reach =
            if *ends { Bookmark::End } else { Bookmark::Reacted(lines.len().max(event + 1)) };
        rehearsal::open(cx, name, scenario.clone(), reach, Bookmark::Reacted(event + 1));
    }

    fn edit(&self, cx: &mut Cx, doing: &str, change: impl FnOnce(&mut Scene)) {
        let step = format!("{doing} the scene {}", self.scene.name);
        cx.document.edit(step, |world| change(Arc::make_mut(&mut world.scenes[self.index])));
    }
}
