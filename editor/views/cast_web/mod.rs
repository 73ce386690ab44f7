//! The web of the cast: who is tied to whom, at the start or at the rehearsal's moment.

mod new_tie;
mod strands;

use std::f32::consts::TAU;

use egui::{FontId, Pos2, Rect, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2};
use greenroom_engine::Program;
use greenroom_engine::ids::ActorId;
use greenroom_engine::state::Facts;
use greenroom_engine::world::{Bearer, ItemKind, TraitKind};

use self::new_tie::NewTie;
use super::Page;
use crate::Cx;
use crate::context::items;
use crate::document::Tracked;
use crate::ui::Icon;
use crate::ui::camera::{Camera, Framing, canvas_ui};
use crate::ui::theme::{self, BODY_SIZE, SMALL_SIZE};
use crate::ui::widgets::{self, fitted, toolbar};

const ACTOR_SIZE: Vec2 = vec2(112.0, 30.0);
/// The length of the ring for each Actor on it.
const SPACING: f32 = 130.0;
const MIN_RADIUS: f32 = 220.0;
const CAPTION_HEIGHT: f32 = 16.0;
/// An Actor has this many lines of statuses, and of Ties to Props and Stages.
const MAX_CAPTIONS: usize = 4;

#[derive(Default)]
pub struct CastWeb {
    camera: Camera,
    shows_rehearsal: bool,
    selected: Option<Tracked>,
    new_tie: Option<NewTie>,
}

impl Page for CastWeb {
    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let count = cx.world().actors.len();
        if count == 0 {
            let advice = items::explain(ItemKind::Actor);
            return widgets::empty_state(ui, Icon::Web, "No Actors yet", advice, |_| {});
        }
        toolbar(ui, "Web of the cast", |ui| {
            let moments = [(false, "at the start"), (true, "in the rehearsal")];
            widgets::choice(ui, "When", &mut self.shows_rehearsal, &moments);
            self.camera.buttons(ui);
        });
        let radius = (count as f32 * SPACING / TAU).max(MIN_RADIUS);
        let bounds = Rect::from_center_size(Pos2::ZERO, Vec2::splat(2.0 * radius));
        let framing =
            Framing { bounds, margin: vec2(75.0, 90.0), zoom: 0.005..=4.0, natural_zoom: 1.2 };
        let (canvas, to_screen) = self.camera.show(ui, "Web of the cast", &framing);
        let mut ui = canvas_ui(ui, canvas.rect);
        let rects = (0..count).map(|index| {
            let direction = Vec2::angled(TAU * (index as f32 / count as f32 - 0.5));
            Rect::from_center_size(to_screen * (direction * radius).to_pos2(), ACTOR_SIZE)
        });
        let rects: Vec<_> = rects.collect();

        let (compiled, snapshot) = (cx.program(), cx.rehearsal.snapshot().cloned());
        let story = snapshot.as_ref().map(|it| &it.story).filter(|_| self.shows_rehearsal);
        let (program, facts) =
            story.map_or((&compiled, compiled.start()), |it| (it.program(), it.facts()));
        // After an edit, the Program and the rehearsal lag for a moment.
        let is_current = facts.cast().count() == count;
        let selected = self.selected.and_then(|it| cx.document.locate(it)).map(|it| it.index);
        let mut advice = "Drag from one Actor to another to tie them.".to_owned();
        if is_current {
            let web = strands::Web { program, facts, rects: &rects, is_editable: story.is_none() };
            if !web.show(&ui, cx, selected) {
                advice += " There are too many Ties to show at once: click an Actor for hers.";
            }
        }
        if story.is_some() {
            advice = format!("At {}. {advice}", program.clock().word(facts.minute));
        }
        for index in (0..count).filter(|&index| canvas.rect.intersects(rects[index])) {
            self.actor(&ui, cx, index, &rects, selected == Some(index));
            if is_current && to_screen.scaling * SPACING > ACTOR_SIZE.y {
                captions(&ui, cx, program, facts, ActorId::new(index + 1), rects[index]);
            }
        }
        if canvas.clicked() {
            self.selected = None;
        }
        let line = Rect::from_min_size(canvas.rect.min, vec2(canvas.rect.width(), 44.0));
        ui.scope_builder(egui::UiBuilder::new().max_rect(line.shrink(10.0)), |ui| ui.weak(advice));
        self.new_tie.take_if(|question| !question.ask(&ui, cx));
    }
}

impl CastWeb {
    fn actor(&mut self, ui: &Ui, cx: &mut Cx, index: usize, rects: &[Rect], is_selected: bool) {
        let (world, item, rect) = (cx.world(), ItemKind::Actor.at(index), rects[index]);
        let (name, tint) = (&world.actors[index].name, cx.theme.actor);
        let id = ui.make_persistent_id(cx.document.ids().item(item));
        let response = ui.interact(rect, id, Sense::click_and_drag());
        let label = format!("{name} in the web");
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, &label));
        let is_target = ui.dragged_id().is_some() && ui.rect_contains_pointer(rect);
        let outline = if is_selected || is_target { tint.text } else { tint.fill };
        ui.painter().rect(rect, 15, tint.fill, Stroke::new(1.5, outline), StrokeKind::Inside);
        let text = fitted(ui, name, theme::semibold(BODY_SIZE), rect.width() - 16.0);
        ui.painter().galley(rect.center() - text.size() / 2.0, text, tint.text);

        if let Some(pointer) = response.interact_pointer_pos() {
            if response.dragged() && !rect.contains(pointer) {
                let from = rect.intersects_ray_from_center((pointer - rect.center()).normalized());
                ui.painter().line_segment([from, pointer], Stroke::new(2.0, cx.theme.accent));
            }
            let target =
                rects.iter().rposition(|it| it.contains(pointer)).filter(|&it| it != index);
            if let Some(to) = target.filter(|_| response.drag_stopped()) {
                self.new_tie = Some(NewTie::new(item, ItemKind::Actor.at(to), pointer));
                self.shows_rehearsal = false;
            }
        }
        if response.clicked() {
            self.selected = (!is_selected).then(|| cx.document.ids().track(item));
        }
        if response.double_clicked() {
            cx.navigation.open(item);
        }
        response.on_hover_cursor(egui::CursorIcon::Crosshair);
    }
}

/// An Actor's statuses, and her Ties to Props and Stages, under her name.
fn captions(ui: &Ui, cx: &Cx, program: &Program, facts: &Facts, actor: ActorId, rect: Rect) {
    let traits = &program.world().traits;
    let links = facts.ties.of(actor.into());
    let links = links.filter(|it| traits[it.trait_id].kind != TraitKind::Tie(Bearer::Actor));
    let links = Vec::from_iter(links);
    for (line, &link) in links.iter().take(MAX_CAPTIONS + 1).enumerate() {
        let (definition, held) = (&traits[link.trait_id], facts.word(link.to));
        let (text, colour) = match (definition.kind, held.word_kind()) {
            _ if line == MAX_CAPTIONS && links.len() > line + 1 => {
                (format!("and {} more", links.len() - line), cx.theme.weak)
            }
            (TraitKind::Tie(_), Some(kind)) => {
                (format!("{}: {}", definition.name, program.name(held)), cx.theme.word(kind).text)
            }
            _ => (definition.name.clone(), cx.theme.weak),
        };
        let galley = fitted(ui, &text, FontId::proportional(SMALL_SIZE), ACTOR_SIZE.x + 36.0);
        let centre = rect.center_bottom() + vec2(0.0, (line as f32 + 0.7) * CAPTION_HEIGHT);
        let area = Rect::from_center_size(centre, galley.size());
        widgets::hotspot(ui, area, ui.make_persistent_id(link), Sense::hover(), &text);
        ui.painter().rect_filled(area, 3, cx.theme.field);
        ui.painter().galley(area.min, galley, colour);
    }
}
