//! The tree of what is in what at the start, arranged by dragging.

use std::sync::Arc;

use egui::{
    CursorIcon, DragAndDrop, Frame, Margin, Pos2, ScrollArea, Sense, Stroke, StrokeKind, Ui,
};
use greenroom_authoring::edit::{self, change_prop_kind};
use greenroom_engine::perception::{Nested, Spot};
use greenroom_engine::world::{Item, ItemKind, PropKind};
use greenroom_engine::{Detail, Luck, Story, World};

use super::Page;
use crate::Cx;
use crate::document::Revision;
use crate::task::Background;
use crate::ui::theme::{self, CONTROL_HEIGHT, RADIUS};
use crate::ui::widgets::{self, ListRow, PointMenu, toolbar};
use crate::ui::{Icon, Tone, props};

const INDENT: f32 = 20.0;
/// Indentation stops at this depth, so that names stay visible.
const MAX_INDENTS: usize = 14;
const MAX_WIDTH: f32 = 720.0;
/// Dragging within this distance of the list's top or bottom scrolls it.
const EDGE: f32 = 30.0;

#[derive(Default)]
pub struct Containment {
    start: Background<Revision, (Story, Vec<Nested>)>,
    /// A drop on a plain thing, which waits for the author to say what sort of holder that is.
    asking: Option<(Move, PointMenu)>,
}

/// A move between holders. `None` is Nowhere.
#[derive(Clone, Copy)]
struct Move {
    thing: Item,
    from: Option<Item>,
    to: Option<Item>,
}

impl Page for Containment {
    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        toolbar(ui, "What is in what", |ui| {
            ui.weak("Drag a thing onto what should hold it.");
        });
        let program = cx.program();
        let start = self.start.get(ui, cx.time_left(), cx.document.program_revision(), || {
            let story = Story::new(program, Luck::Seed(0), Detail::Bare);
            let lines = story.facts().containment();
            (story, lines)
        });
        let Some((story, lines)) = start else { return };
        let mut dropped = None;
        Frame::new().inner_margin(Margin::symmetric(12, 0)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let area = ScrollArea::vertical().auto_shrink(false);
            area.show_rows(ui, CONTROL_HEIGHT, lines.len(), |ui, visible| {
                ui.set_max_width(ui.available_width().min(MAX_WIDTH));
                for at in visible {
                    let name = |thing: Spot| story.program().name(thing.word());
                    let path = (lines[at].holder.map(name), name(lines[at].thing));
                    let scope = egui::UiBuilder::new().scope_id(ui.make_persistent_id(path));
                    let line = ui.scope_builder(scope, |ui| line(ui, cx, story, lines[at]));
                    dropped = dropped.or(line.inner);
                }
                follow_drag(ui, story.program().world());
            });
        });
        if let Some(step) = dropped {
            self.land(cx, step, ui.pointer_latest_pos().unwrap_or_default());
        }
        self.ask(ui, cx);
    }
}

impl Containment {
    fn land(&mut self, cx: &mut Cx, step: Move, at: Pos2) {
        let world = cx.world();
        // The tree may be a few edits behind the world.
        let kind_of = |prop: Item| world.props.get(prop.index).map(|it| it.kind);
        let is_bare = |to: Item| {
            let is_emanation = |thing: Item| {
                thing.kind == ItemKind::Prop && kind_of(thing).is_some_and(|it| it.is_emanation())
            };
            kind_of(to) == Some(PropKind::Plain) && !is_emanation(step.thing)
        };
        match step.to.map(|to| (to, edit::check_move(&world, step.thing, to))) {
            Some((_, Err(why))) => cx.notify(Tone::Bad, format!("Not moved. {why}")),
            Some((to, _)) if to.kind == ItemKind::Prop && is_bare(to) => {
                self.asking = Some((step, PointMenu::new(at)));
            }
            _ => carry_out(cx, step, None),
        }
    }

    fn ask(&mut self, ui: &Ui, cx: &mut Cx) {
        let Some((step, menu)) = &mut self.asking else { return };
        let (world, step) = (cx.world(), *step);
        let holder = step.to.and_then(|to| world.name_of(to)).unwrap_or_default();
        let title = format!("Where does “{}” go?", world.name_of(step.thing).unwrap_or_default());
        let is_open = menu.show(ui, cx.document.revision(), &title, |ui| {
            for (kind, words) in [
                (PropKind::Container, format!("In “{holder}”, as a container")),
                (PropKind::Surface, format!("On “{holder}”, as a surface")),
                (PropKind::Plain, format!("It is part of “{holder}”")),
            ] {
                let fits = kind != PropKind::Plain || step.thing.kind == ItemKind::Prop;
                if fits && widgets::menu_item(ui, true, &words) {
                    carry_out(cx, step, Some(kind));
                }
            }
        });
        self.asking.take_if(|_| !is_open);
    }
}

fn carry_out(cx: &mut Cx, Move { thing, from, to }: Move, kind: Option<PropKind>) {
    let world = cx.world();
    let Some(name) =
        world.name_of(thing).filter(|_| to.is_none_or(|to| world.name_of(to).is_some()))
    else {
        return;
    };
    cx.document.edit(format!("Move {name}"), |world| {
        edit::move_thing(world, thing, from, to);
        if let Some(to) = to.filter(|to| to.kind == ItemKind::Prop) {
            let holder = Arc::make_mut(&mut world.props[to.index]);
            change_prop_kind(holder, kind.unwrap_or(holder.kind));
            holder.openable |= kind == Some(PropKind::Container);
            holder.fits_actors |=
                thing.kind == ItemKind::Actor && holder.kind == PropKind::Container;
        }
    });
}

/// Draws one line, and returns the move if something was dropped on it.
fn line(ui: &mut Ui, cx: &mut Cx, story: &Story, nested: Nested) -> Option<Move> {
    let (program, item) = (story.program(), nested.thing.word().item());
    let (world, name) = (program.world(), program.name(nested.thing.word()));
    let relation = match nested.holder {
        Some(Spot::Prop(holder)) if world.props[holder].kind == PropKind::Surface => "on it",
        Some(Spot::Prop(holder)) if world.props[holder].kind != PropKind::Container => "part of it",
        _ => "",
    };
    let (icon, detail, is_loose) = match nested.thing {
        Spot::Prop(id) => {
            let prop = &world.props[id];
            let relation = if prop.kind.is_emanation() { "" } else { relation };
            let words = [relation, &props::summary(story.facts(), id, prop)].map(String::from);
            let words: Vec<_> = words.into_iter().filter(|it| !it.is_empty()).collect();
            (props::icon(story.facts(), id, prop), words.join(", "), prop.wherever.is_empty())
        }
        Spot::Actor(_) => (Icon::Actor, relation.into(), true),
        Spot::Stage(stage) | Spot::Outside(stage) => {
            let is_inner = program.stage(stage).is_some_and(|stage| stage.inner);
            (Icon::Stage, if is_inner { "inner" } else { "" }.into(), false)
        }
    };
    let top = ui.cursor().min;
    if nested.depth == 0 {
        let band = egui::Rect::from_min_size(top, egui::vec2(ui.available_width(), CONTROL_HEIGHT));
        ui.painter().rect_filled(band.shrink2(egui::vec2(0.0, 1.0)), RADIUS, cx.theme.stage.fill);
    }
    let row = ui.horizontal(|ui| {
        ui.add_space(nested.depth.min(MAX_INDENTS) as f32 * INDENT);
        let sense = if is_loose { Sense::click_and_drag() } else { Sense::click() };
        ListRow::new(&name).icon(icon).detail(&detail).sense(sense).show(ui)
    });
    let response = row.inner.accessible_name(format!("{name} in the tree"));
    for level in 0..nested.depth.min(MAX_INDENTS) {
        let x = top.x + level as f32 * INDENT + 17.0;
        ui.painter().vline(x, response.rect.y_range(), cx.theme.outline());
    }
    // Until an edit has been compiled, the rows' indices may be stale.
    if !cx.document.is_compiled() {
        return None;
    }
    if let Some(thing) = item {
        let from = nested.holder.and_then(|holder| holder.word().item());
        response.dnd_set_drag_payload(Move { thing, from, to: None });
        if response.clicked() {
            cx.navigation.open(thing);
        }
    }
    let is_move = |step: &Move| item != Some(step.thing) && item != step.from;
    let step = Move { to: item, ..*response.dnd_hover_payload::<Move>().filter(|it| is_move(it))? };
    let fits = item.is_none_or(|to| edit::check_move(world, step.thing, to).is_ok());
    let colour = if fits { cx.theme.accent } else { cx.theme.bad.text };
    ui.painter().rect_stroke(response.rect, RADIUS, Stroke::new(1.5, colour), StrokeKind::Inside);
    response.dnd_release_payload::<Move>().map(|_| step)
}

/// Names what is being dragged beside the pointer, and scrolls when that nears an edge.
fn follow_drag(ui: &Ui, world: &World) {
    let Some((step, at)) = DragAndDrop::payload::<Move>(ui).zip(ui.pointer_latest_pos()) else {
        return;
    };
    ui.set_cursor_icon(CursorIcon::Grabbing);
    let (id, theme) = (ui.make_persistent_id("dragged"), theme::Theme::of(ui));
    let painter = ui.layer_painter(egui::LayerId::new(egui::Order::Tooltip, id));
    let name = world.name_of(step.thing).unwrap_or_default();
    let tint = if step.thing.kind == ItemKind::Actor { theme.actor } else { theme.prop };
    let galley = painter.layout_no_wrap(name.into(), theme::semibold(theme::BODY_SIZE), tint.text);
    let rect = egui::Rect::from_min_size(at + egui::vec2(20.0, 8.0), galley.size());
    painter.rect_filled(rect.expand2(egui::vec2(8.0, 3.0)), RADIUS, tint.fill);
    painter.galley(rect.min, galley, tint.text);
    let calm = ui.clip_rect().shrink(EDGE).y_range();
    if ui.clip_rect().x_range().contains(at.x) && !calm.contains(at.y) {
        ui.scroll_with_delta(egui::vec2(0.0, (calm.clamp(at.y) - at.y) / 2.0));
    }
}
