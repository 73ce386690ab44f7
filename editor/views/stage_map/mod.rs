//! The Stage map: where the Stages lie, their Doors, and who is on them.

mod links;

use std::sync::Arc;

use egui::emath::TSTransform;
use egui::{
    FontId, Frame, Panel, Pos2, Rect, Role, ScrollArea, Sense, Shape, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo, pos2, vec2,
};
use greenroom_engine::ids::StageId;
use greenroom_engine::state::{Facts, History};
use greenroom_engine::world::{Field, ItemKind, Stage};
use greenroom_engine::{Program, Story, World};

use self::links::{StageLinks, knob_beside};
use super::Page;
use crate::Cx;
use crate::context::items;
use crate::document::Tracked;
use crate::fields::{Form, distances, edit_thing};
use crate::ui::Icon;
use crate::ui::camera::{Camera, Framing, arrows, canvas_ui};
use crate::ui::theme::{self, BODY_SIZE, SMALL_SIZE};
use crate::ui::widgets::{self, fitted, hotspot, toolbar};

pub const STAGE_SIZE: Vec2 = vec2(136.0, 30.0);
const NAME_HEIGHT: f32 = 19.0;
/// A Stage lists this many of its Actors, and counts the rest.
const MAX_NAMES: usize = 5;
/// Dragging moves a Stage in steps of this many minutes.
const SNAP: f32 = 0.25;
/// With more Stages than this, lines to all of them would hide the map.
const MAX_LINES: usize = 16;
/// In less space than this, the table of distances goes under the map.
const ROOM_FOR_TABLE: f32 = 620.0;

#[derive(Default)]
pub struct StageMap {
    camera: Camera,
    selected: usize,
    links: StageLinks,
    /// The selected Stage and link as the last frame left them.
    tracked: [Option<Tracked>; 2],
    shows_start: bool,
    /// From the pointer to the middle of the Stage that is being dragged.
    grip: Vec2,
}

impl Page for StageMap {
    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        if cx.world().stages.is_empty() {
            let advice = items::explain(ItemKind::Stage);
            return widgets::empty_state(ui, Icon::Map, "No Stages yet", advice, |_| {});
        }
        let [stage, link] = self.tracked.map(|tracked| cx.document.locate(tracked?));
        (self.selected, self.links.selected) = (stage.map_or(0, |it| it.index), link);
        toolbar(ui, "Stage map", |ui| {
            let moments = [(false, "in the rehearsal"), (true, "at the start")];
            widgets::choice(ui, "When", &mut self.shows_start, &moments);
            self.camera.buttons(ui);
        });
        let table = match ui.available_width() < ROOM_FOR_TABLE {
            true => Panel::bottom("distances below").exact_size(ui.available_height() * 0.35),
            false => Panel::right("distances").exact_size(230.0),
        };
        table
            .resizable(false)
            .frame(Frame::new().inner_margin(12))
            .show(ui, |ui| self.table(ui, cx));

        let world = cx.world();
        let bounds = Rect::from_points(&Vec::from_iter(world.stages.iter().map(|it| position(it))));
        // On a low canvas, a full margin for the cast would squeeze the Stages over one another.
        let margin = vec2(90.0, (ui.available_height() / 8.0).min(110.0));
        let framing = Framing { bounds, margin, zoom: 0.01..=400.0, natural_zoom: 240.0 };
        let (canvas, to_screen) = self.camera.show(ui, "Stage map", &framing);
        let ui = canvas_ui(ui, canvas.rect);
        let rects = boxes(&world, to_screen);
        let program = cx.program();
        let is_current = program.world().stages.len() == rects.len();
        let (start, snapshot) = (program.start(), cx.rehearsal.snapshot().cloned());
        // After an edit the rehearsal lags for a moment, and may have other Stages and Props.
        let sizes = |facts: &Facts| (facts.stages.len(), facts.props.len());
        let story = snapshot.as_ref().map(|snapshot| &snapshot.story);
        let story = story.filter(|story| !self.shows_start && sizes(story.facts()) == sizes(start));
        let facts = story.map_or(start, Story::facts);
        let behind_links = ui.painter().add(Shape::Noop);
        let mut taken = vec![knob_beside(rects[self.selected])];
        taken.extend(rects.iter().filter(|rect| canvas.rect.intersects(**rect)));
        if is_current {
            taken.extend(self.links.show(&ui, cx, &program, facts, &rects));
        }
        for (index, &rect) in
            rects.iter().enumerate().filter(|(_, rect)| canvas.rect.intersects(**rect))
        {
            self.stage(&ui, cx, index, rect, to_screen);
        }
        if rects.len() > 1 {
            self.links.knob(&ui, cx, self.selected, &rects);
        }
        self.links.ask(&ui, cx);
        if is_current {
            let names = story.map_or(&program, Story::program);
            taken.extend(cast(&ui, cx, names, facts, story.map(Story::history), &rects, to_screen));
        }
        ui.painter().set(behind_links, self.lines(&ui, cx, &world, &rects, taken));
        let selected = [Some(ItemKind::Stage.at(self.selected)), self.links.selected];
        self.tracked = selected.map(|item| Some(cx.document.ids().track(item?)));
    }
}

impl StageMap {
    fn table(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let item = ItemKind::Stage.at(self.selected);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let link = self.links.selected.map(|link| cx.document.ids().item(link));
            if ui.push_id(link, |ui| self.links.form(ui, cx)).inner.is_some() {
                return;
            }
            let name = cx.world().stages[self.selected].name.clone();
            if widgets::name_link(ui, &name) {
                cx.navigation.open(item);
            }
            if cx.world().stages.len() > 1 {
                self.links.button(ui, cx, self.selected);
            }
            ui.push_id(cx.document.ids().item(item), |ui| {
                edit_thing(&mut Form::new(ui, cx, item.field(Field::Name)), distances::distances)
            });
        });
    }

    /// The minutes from the selected Stage to each of the others, labelled clear of what is `taken`.
    fn lines(
        &self,
        ui: &Ui,
        cx: &Cx,
        world: &World,
        rects: &[Rect],
        mut taken: Vec<Rect>,
    ) -> Vec<Shape> {
        let (mut lines, mut labels) = (Vec::new(), Vec::new());
        let (from, start) = (&world.stages[self.selected], rects[self.selected].center());
        let mut others: Vec<_> =
            world.stages.iter().zip(rects).filter(|(to, _)| !Arc::ptr_eq(to, from)).collect();
        // There is no going straight to or from an inner Stage.
        others.retain(|(to, _)| !(from.inner || to.inner));
        others.sort_by_key(|(to, _)| from.minutes_to(to));
        for (to, rect) in others.into_iter().take(MAX_LINES) {
            let is_typed =
                from.distances.contains_key(&to.name) || to.distances.contains_key(&from.name);
            let colour = if is_typed { cx.theme.number } else { cx.theme.weak };
            let line = [start, rect.center()];
            lines.push(Shape::line_segment(line, Stroke::new(1.0, colour.gamma_multiply(0.4))));
            let minutes = format!("{} min", from.minutes_to(to));
            let text = fitted(ui, &minutes, FontId::proportional(SMALL_SIZE), 80.0);
            let label = clear_spot(line, text.size() + Vec2::splat(6.0), &taken);
            taken.push(label);
            let id = ui.make_persistent_id(("minutes", labels.len()));
            hotspot(ui, label, id, Sense::hover(), format_args!("{minutes} to {}", to.name));
            labels.push(Shape::rect_filled(label, 4, cx.theme.field));
            labels.push(Shape::galley(label.shrink(3.0).min, text, colour));
        }
        [lines, labels].concat()
    }

    fn stage(&mut self, ui: &Ui, cx: &mut Cx, index: usize, rect: Rect, to_screen: TSTransform) {
        let (stage, theme) = (cx.world().stages[index].clone(), cx.theme);
        let id = ui.make_persistent_id(cx.document.ids().item(ItemKind::Stage.at(index)));
        let response = ui.interact(rect, id, Sense::click_and_drag());
        let name = format!("{} on the map", stage.name);
        response.widget_info(|| {
            WidgetInfo::selected(Role::Button, true, self.selected == index, &name)
        });
        let mut moved = position(&stage) + arrows(ui, &response);
        if response.drag_started() {
            let origin = ui.input(|input| input.pointer.press_origin());
            self.grip = origin.map_or(Vec2::ZERO, |at| rect.center() - at);
            self.camera.hold();
        }
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
            moved = (to_screen.inverse() * (pointer + self.grip) / SNAP).round() * SNAP;
        }
        if moved != position(&stage) {
            cx.document.edit(format!("Move {}", stage.name), |world| {
                let stage = Arc::make_mut(&mut world.stages[index]);
                (stage.x, stage.y) = (moved.x, moved.y);
            });
        }
        if response.clicked() || response.drag_started() || response.gained_focus() {
            (self.selected, self.links.selected) = (index, None);
        }
        if response.double_clicked() {
            cx.navigation.open(ItemKind::Stage.at(index));
        }
        let outline = if self.selected == index { theme.stage.text } else { theme.stage.fill };
        ui.painter().rect(rect, 6, theme.stage.fill, Stroke::new(1.5, outline), StrokeKind::Inside);
        if stage.inner {
            let walls = Stroke::new(1.0, theme.stage.text.gamma_multiply(0.6));
            ui.painter().rect_stroke(rect.expand(3.0), 8, walls, StrokeKind::Inside);
        }
        let name = fitted(ui, &stage.name, theme::semibold(BODY_SIZE), rect.width() - 38.0);
        let is_cut = name.elided;
        let left = rect.left_center() + vec2(9.0, 0.0);
        widgets::paint_galley(ui, left, egui::Align2::LEFT_CENTER, name, theme.stage.text);
        let response = response.on_hover_cursor(egui::CursorIcon::Grab);
        if is_cut {
            response.on_hover_text(&stage.name);
        }
        door(ui, cx, index, rect.with_min_x(rect.right() - 28.0));
    }
}

/// Where a line's label goes: near its middle, or if there is no space on it, to one side.
fn clear_spot([from, to]: [Pos2; 2], size: Vec2, taken: &[Rect]) -> Rect {
    const ALONG: [f32; 7] = [0.55, 0.5, 0.62, 0.42, 0.7, 0.33, 0.78];
    let across = (to - from).normalized().rot90() * 7.0;
    let spot = |along: f32, steps: i8| {
        Rect::from_center_size(from.lerp(to, along) + across * f32::from(steps), size)
    };
    let reach = spot(0.3, -15).union(spot(0.3, 15)).union(spot(0.8, -15)).union(spot(0.8, 15));
    // On a map too crowded for any spot to be clear, the search must still be short.
    let taken: Vec<_> = taken.iter().filter(|it| it.intersects(reach)).take(100).collect();
    let sidesteps = (0..15).flat_map(|steps| [steps, -steps]);
    let mut spots = sidesteps.flat_map(|steps| ALONG.map(|along| spot(along, steps)));
    spots.find(|spot| taken.iter().all(|it| !it.intersects(*spot))).unwrap_or(spot(ALONG[0], 0))
}

fn door(ui: &Ui, cx: &mut Cx, index: usize, rect: Rect) {
    let stage = cx.world().stages[index].clone();
    let (action, icon, colour) = match stage.open {
        true => ("Close", Icon::DoorOpen, cx.theme.stage.text.gamma_multiply(0.7)),
        false => ("Open", Icon::DoorClosed, cx.theme.bad.text),
    };
    let step = format!("{action} the Door of {}", stage.name);
    let response = hotspot(ui, rect, ui.make_persistent_id(("door", index)), Sense::click(), &step);
    let colour = if response.hovered() { cx.theme.text } else { colour };
    icon.image(17.0, colour).paint_at(ui, Rect::from_center_size(rect.center(), Vec2::splat(17.0)));
    if response.on_hover_text(format!("{step} at the start")).clicked() {
        cx.document.edit(step, |world| Arc::make_mut(&mut world.stages[index]).open ^= true);
    }
}

fn position(stage: &Stage) -> Pos2 {
    Some(pos2(stage.x, stage.y)).filter(|point| point.is_finite()).unwrap_or_default()
}

/// Each Stage's box on the screen. Those that share a spot stand side by side.
fn boxes(world: &World, to_screen: TSTransform) -> Vec<Rect> {
    let mut sharing = std::collections::HashMap::new();
    let rects = world.stages.iter().map(|stage| {
        let earlier: &mut u16 = sharing.entry([stage.x.to_bits(), stage.y.to_bits()]).or_default();
        let cell = vec2(f32::from(*earlier % 3), f32::from(*earlier / 3));
        let offset = cell * vec2(STAGE_SIZE.x + 8.0, 4.0 * STAGE_SIZE.y);
        *earlier = earlier.saturating_add(1);
        Rect::from_center_size(to_screen * position(stage) + offset, STAGE_SIZE)
    });
    rects.collect()
}

/// Draws each Actor's name under her Stage, or on her route. Returns the names' rectangles.
fn cast(
    ui: &Ui,
    cx: &Cx,
    program: &Program,
    facts: &Facts,
    history: Option<&History>,
    rects: &[Rect],
    to_screen: TSTransform,
) -> Vec<Rect> {
    let mut tags = Vec::new();
    let rect_of = |stage: StageId| rects.get(stage.index().checked_sub(1)?);
    let mut counts = vec![0; facts.stages.len()];
    for actor in facts.cast().filter(|&actor| facts.actors[actor].active) {
        let state = &facts.actors[actor];
        let mut under = |stage: StageId| {
            counts[stage] += 1;
            let line = (counts[stage] <= MAX_NAMES).then_some(counts[stage] as f32)?;
            Some(rect_of(stage)?.center_bottom() + vec2(0.0, (line - 0.4) * NAME_HEIGHT))
        };
        let (note, at) = match (facts.shut_out_of(actor), state.journey) {
            (Some(stage), _) => (", shut out", under(stage)),
            (None, Some(journey)) => {
                let departure = history.and_then(|it| {
                    it.events().iter().rfind(|event| {
                        event.sentence.subject == actor && event.sentence.minute == state.since
                    })
                });
                let progress = (facts.minute - state.since + 1) as f32
                    / (journey.due - state.since + 2) as f32;
                let from = departure.and_then(|it| rect_of(it.stage)).map(Rect::center);
                let to = rect_of(journey.to).map(Rect::center);
                (" →", to.map(|to| from.map_or(to, |from| from.lerp(to, progress))))
            }
            _ if facts.space().is_some_and(|scene| scene.hiding_place(actor).is_some()) => {
                (", hiding", under(state.stage))
            }
            _ => (if state.spying.is_some() { ", spying" } else { "" }, under(state.stage)),
        };
        if let Some(at) = at {
            let id = ui.make_persistent_id(("name", actor));
            // A name glides when its Actor moves, and not when the camera does.
            let glide = |axis: usize| {
                let (key, pan) =
                    (id.with((axis, to_screen.scaling.to_bits())), to_screen.translation[axis]);
                pan + ui.animate_value_with_time(key, (at[axis] - pan).round(), 0.25)
            };
            let text = format!("{}{note}", program.name(actor));
            tags.extend(name_tag(ui, cx, pos2(glide(0), glide(1)), &text, id));
        }
    }
    for stage in facts.places().filter(|&stage| counts[stage] > MAX_NAMES) {
        let at = rects[stage.index() - 1].center_bottom()
            + vec2(0.0, (MAX_NAMES as f32 + 0.6) * NAME_HEIGHT);
        let text = format!("and {} more", counts[stage] - MAX_NAMES);
        tags.extend(name_tag(ui, cx, at, &text, ui.make_persistent_id(("more", stage))));
    }
    tags
}

fn name_tag(ui: &Ui, cx: &Cx, centre: Pos2, text: &str, id: egui::Id) -> Option<Rect> {
    if !ui.clip_rect().contains(centre) {
        return None;
    }
    let galley = fitted(ui, text, FontId::proportional(SMALL_SIZE), STAGE_SIZE.x - 14.0);
    let rect = Rect::from_center_size(centre, vec2(galley.size().x + 14.0, NAME_HEIGHT - 2.0));
    hotspot(ui, rect, id, Sense::hover(), text);
    ui.painter().rect_filled(rect, 8, cx.theme.actor.fill);
    ui.painter().galley(centre - galley.size() / 2.0, galley, cx.theme.actor.text);
    Some(rect)
}
