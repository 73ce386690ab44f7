//! Doors and connectors on the Stage map: drawn, chosen, and made by dragging from Stage to Stage.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Pos2, Rect, Role, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, vec2};
use greenroom_authoring::edit::{self, Joint, Target};
use greenroom_engine::Program;
use greenroom_engine::perception::Link;
use greenroom_engine::state::Facts;
use greenroom_engine::world::{Field, Item, ItemKind, PropKind, Stage};

use crate::Cx;
use crate::context::dialogs;
use crate::document::{Cached, Revision};
use crate::fields::{Form, containment, edit_thing};
use crate::ui::widgets::{self, Picker, PointMenu};
use crate::ui::{Icon, props, theme};

const BADGE: f32 = 24.0;
/// Links between the same two Stages lie this far apart.
const SPACING: f32 = 27.0;

#[derive(Default)]
pub struct StageLinks {
    /// The Prop whose form shows beside the map.
    pub selected: Option<Item>,
    /// Two Stages that wait for the author to say what joins them.
    asking: Option<([usize; 2], PointMenu)>,
    links: Cached<Revision, Arc<[Link]>>,
}

impl StageLinks {
    /// Draws the links between Stages, open or closed as in `facts`. Returns their badges'
    /// rectangles.
    pub fn show(
        &mut self,
        ui: &Ui,
        cx: &mut Cx,
        program: &Program,
        facts: &Facts,
        rects: &[Rect],
    ) -> Vec<Rect> {
        let mut badges = Vec::new();
        let revision = cx.document.program_revision();
        let links = self.links.get(revision, || program.start().links().into()).clone();
        let mut counts: HashMap<_, (f32, f32)> = HashMap::new();
        links.iter().for_each(|link| counts.entry(link.stages).or_default().0 += 1.0);
        for &link in links.iter() {
            let ends = link.stages.map(|stage| rects[stage.index() - 1]);
            let (count, drawn) = counts.entry(link.stages).or_default();
            let line = [ends[0].center(), bend(ends, *drawn, *count), ends[1].center()];
            *drawn += 1.0;
            if ui.clip_rect().intersects(Rect::from_points(&line).expand(BADGE)) {
                self.link(ui, cx, program, facts, link, line);
                badges.push(badge_at(line[1]));
            }
        }
        badges
    }

    fn link(
        &mut self,
        ui: &Ui,
        cx: &mut Cx,
        program: &Program,
        facts: &Facts,
        link: Link,
        line: [Pos2; 3],
    ) {
        let (prop, item) =
            (&program.world().props[link.prop], ItemKind::Prop.at(link.prop.index()));
        let is_selected = self.selected == Some(item);
        // The selected link shows its starting state, to match its form.
        let facts = if is_selected { program.start() } else { facts };
        let tint = if prop.kind.is_passage() { cx.theme.prop } else { cx.theme.abstract_word };
        let stroke =
            Stroke::new(if is_selected { 2.5 } else { 1.5 }, tint.text.gamma_multiply(0.8));
        match prop.kind.is_passage() {
            true => drop(ui.painter().line(line.into(), stroke)),
            false => ui.painter().extend(Shape::dashed_line(&line, stroke, 5.0, 4.0)),
        }
        let rect = badge_at(line[1]);
        let response =
            ui.interact(rect, ui.make_persistent_id((&prop.name, link.stages)), Sense::click());
        let name = format!("{} on the map", prop.name);
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, &name));
        let is_lit = is_selected || response.hovered() || response.has_focus();
        ui.painter().circle_filled(line[1], BADGE / 2.0, cx.theme.field);
        let outline = if is_lit { stroke } else { Stroke::NONE };
        ui.painter().circle(line[1], BADGE / 2.0, tint.fill, outline);
        props::icon(facts, link.prop, prop).image(16.0, tint.text).paint_at(ui, rect.shrink(4.0));
        if response.double_clicked() {
            cx.navigation.open(item);
        } else if response.clicked() {
            self.selected = Some(item);
        }
        response.on_hover_ui(|ui| {
            ui.label(theme::strong(&prop.name));
            ui.label(props::summary(facts, link.prop, prop));
        });
    }

    /// A knob on a Stage's box, to drag to another Stage.
    pub fn knob(&mut self, ui: &Ui, cx: &Cx, stage: usize, rects: &[Rect]) {
        let rect = knob_beside(rects[stage]);
        let centre = rect.center();
        let id = ui.make_persistent_id("knob");
        let response = widgets::hotspot(ui, rect, id, Sense::drag(), "Drag to join another Stage");
        let colour =
            if response.hovered() || response.dragged() { cx.theme.accent } else { cx.theme.weak };
        ui.painter().circle(centre, 7.5, cx.theme.field, Stroke::new(1.0, colour));
        Icon::Add.image(11.0, colour).paint_at(ui, rect.shrink(3.5));
        if let Some(at) = response.interact_pointer_pos() {
            let under = rects.iter().position(|rect| rect.contains(at)).filter(|&it| it != stage);
            let (end, stroke) =
                (under.map_or(at, |it| rects[it].center()), Stroke::new(2.0, colour));
            ui.painter().line_segment([centre, end], stroke);
            if let Some(other) = under.filter(|_| response.drag_stopped()) {
                self.asking = Some(([stage, other], PointMenu::new(at)));
            }
        }
        response.on_hover_text("Drag to another Stage, to add a door, a window or a thin wall");
    }

    /// A button beside the map that joins Stages without dragging.
    pub fn button(&mut self, ui: &mut Ui, cx: &Cx, stage: usize) {
        let (world, button) = (cx.world(), widgets::add_button(ui, "door or window to…"));
        let others = (0..world.stages.len()).filter(|&other| other != stage);
        let name = |&other: &usize| &world.stages[other].name;
        if let Some(other) = Picker::new("Stage to join", "").pick_under(&button, others, name) {
            self.asking = Some(([stage, other], PointMenu::new(button.rect.left_bottom())));
        }
    }

    pub fn ask(&mut self, ui: &Ui, cx: &mut Cx) {
        let Some((stages, menu)) = &mut self.asking else { return };
        let world = cx.world();
        let names =
            stages.map(|stage| world.name_of(ItemKind::Stage.at(stage)).unwrap_or_default());
        let question = format!("What joins {} and {}?", names[0], names[1]);
        let is_open = menu.show(ui, cx.document.revision(), &question, |ui| {
            for joint in Joint::ALL {
                let (name, help) = joint.words();
                if ui.button(name).on_hover_text(help).clicked() {
                    let step = format!("Add a {name}");
                    self.selected =
                        Some(cx.document.edit(step, |world| edit::join(world, names, joint)));
                    ui.close();
                }
            }
        });
        self.asking.take_if(|_| !is_open);
    }

    /// The form of the selected link, if there is one.
    pub fn form(&mut self, ui: &mut Ui, cx: &mut Cx) -> Option<()> {
        let world = cx.world();
        let item = self.selected?;
        let joins = |kind: PropKind| kind.is_passage() || kind == PropKind::Connector;
        let prop = world.props.get(item.index).filter(|prop| joins(prop.kind))?;
        ui.horizontal(|ui| {
            if widgets::name_link(ui, &prop.name) {
                cx.navigation.open(item);
            }
            if widgets::quiet_button(ui, "Delete").clicked() {
                self.selected = None;
                cx.later(move |cx| dialogs::uses::delete(cx, Target::Item(item)));
            }
        });
        let form = &mut Form::new(ui, cx, item.field(Field::Name));
        edit_thing(form, containment::essentials);
        let ends =
            [&prop.stage, &prop.leads_to].into_iter().flatten().filter(|_| prop.kind.is_passage());
        for (index, stage) in
            ends.filter_map(|end| world.stages.iter().enumerate().find(|it| it.1.name == *end))
        {
            let form = &mut Form::new(ui, cx, ItemKind::Stage.at(index).field(Field::Name));
            let help = "Travellers go round a door unless one of its Stages is inner.";
            edit_thing(form, |form, draft: &mut Stage| {
                let mut is_inner = draft.inner;
                let tick = form.ui.checkbox(&mut is_inner, format!("{} is inner", stage.name));
                if tick.on_hover_text(help).changed() {
                    draft.inner = is_inner;
                    form.cx.name_step("Change Inner");
                }
            });
        }
        Some(())
    }
}

pub fn knob_beside(stage: Rect) -> Rect {
    Rect::from_center_size(stage.right_center() + vec2(11.0, 0.0), Vec2::splat(18.0))
}

fn badge_at(centre: Pos2) -> Rect {
    Rect::from_center_size(centre, Vec2::splat(BADGE))
}

/// Where a link's badge goes: between the two boxes if it fits, or else above, as names go below.
fn bend(ends: [Rect; 2], position: f32, count: f32) -> Pos2 {
    let [from, to] = ends.map(|rect| rect.center());
    let (middle, across) = (from.lerp(to, 0.5), (to - from).normalized().rot90());
    let across = if across == Vec2::ZERO { Vec2::UP } else { across };
    let across = if across.y > 0.0 { -across } else { across };
    let is_free = |at: &Pos2| ends.iter().all(|rect| !rect.expand(BADGE / 2.0 + 2.0).contains(*at));
    if is_free(&middle) {
        return middle + across * SPACING * (position - (count - 1.0) / 2.0);
    }
    let clear = (1..40u8).map(|step| middle + across * 4.0 * f32::from(step)).find(is_free);
    clear.unwrap_or(middle) + across * SPACING * position
}
