//! The Timetable as a chart, with a lane for each Actor. The selected row's form is under it.

mod axis;
mod bars;
mod gesture;
mod lanes;
mod rehearsed;

use std::sync::Arc;

use egui::{
    Align2, FontId, Key, Rangef, Rect, Response, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui,
    WidgetInfo, pos2, vec2,
};
use greenroom_authoring::rehearsal::{Recording, Snapshot};
use greenroom_engine::clock::{Clock, DAY, Minute};
use greenroom_engine::script::quote_name;
use greenroom_engine::world::{Bearer, Item, ItemKind, Scenario, TraitKind};
use greenroom_engine::{Program, World};

use self::axis::{Axis, TimeWindow};
use self::bars::{BarAction, LaneBars, tints};
use self::gesture::{ChartPoint, Gesture, Grip};
use self::lanes::{Lane, LaneOwner, lanes};
use self::rehearsed::{Diaries, Strip, go_to_minute};
use super::Page;
use crate::Cx;
use crate::context::items;
use crate::document::{Cached, Revision};
use crate::ui::theme::{BODY_SIZE, SMALL_SIZE, Tint};
use crate::ui::widgets::{self, Picker, fitted, toolbar};

const LEVEL_HEIGHT: f32 = 23.0;
/// Under its levels, a lane has this much space for its strip of the rehearsal.
const STRIP_SPACE: f32 = 14.0;
const RULER_HEIGHT: f32 = 22.0;
const NAME_WIDTH: f32 = 120.0;
/// With more Stages than this, the rest are in a list.
const MAX_SWATCHES: usize = 12;
/// Ties keep this many swatches, however many Stages there are.
const TIE_SWATCHES: usize = 3;
/// An empty chart shows this many minutes.
const USUAL_VIEW: Minute = 6 * 60;

#[derive(Default)]
pub struct TimetableChart {
    /// The minutes in view, and the clock that they were chosen by.
    window: Option<(TimeWindow, Clock)>,
    lanes: Cached<Revision, Arc<[Lane]>>,
    /// The script for the Stage of the next appointment to be drawn.
    brush: String,
    /// The drag under way, and the revision of the world that it began in.
    gesture: Option<(Gesture, Revision)>,
    /// The selected row and its start, as they were last brought into view.
    followed: Option<(Item, Minute)>,
    diaries: Diaries,
    /// What the diaries are of.
    rehearsed: Option<(Arc<Program>, Arc<Scenario>)>,
}

impl Page for TimetableChart {
    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let program = cx.program();
        let lanes =
            self.lanes.get(cx.document.program_revision(), || lanes(&program).into()).clone();
        // The ruler is a clock even before the world has one.
        let clock = Clock { start: Some(program.clock().time_at(0)) };
        let kept = self.window.filter(|&(_, of)| of == clock);
        let mut window = kept.map_or_else(|| fit(&program, &lanes, false), |(window, _)| window);
        self.toolbar(ui, cx, &lanes, &mut window);
        self.swatches(ui, cx);
        let followed = self.follow_selection(cx, clock, &mut window);

        let area = ui.available_rect_before_wrap();
        let across = Rangef::new(area.left() + NAME_WIDTH, area.right() - 12.0);
        pan_and_zoom(ui, area, across, &mut window);
        let snapshot = self.rehearsal(cx, &program);
        let (ruler, response) =
            ui.allocate_exact_size(vec2(area.width(), RULER_HEIGHT), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Times"));
        window.pan(response.drag_delta().x / across.span().max(1.0));
        let axis = Axis { window, across, clock };
        axis.paint_ruler(ui, cx.theme, ruler);
        let clicked = response.interact_pointer_pos().filter(|_| response.clicked());
        if let Some((pointer, snapshot)) = clicked.zip(snapshot.as_ref()) {
            go_to_minute(cx, snapshot, axis.minute(pointer.x));
        }
        response.on_hover_cursor(egui::CursorIcon::Grab);

        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            let mut edges = vec![0.0];
            for lane in lanes.iter() {
                edges
                    .push(edges[edges.len() - 1] + lane.levels as f32 * LEVEL_HEIGHT + STRIP_SPACE);
            }
            let rect = ui.allocate_space(vec2(ui.available_width(), edges[lanes.len()])).1;
            let chart = Chart { program: &program, lanes: &lanes, edges: &edges, axis, rect };
            followed.into_iter().for_each(|row| chart.scroll_to(ui, row));
            self.lanes(ui, cx, &chart, snapshot.as_deref());
        });
        self.window = Some((window, clock));
    }
}

/// The lanes, as they lie on the screen.
struct Chart<'a> {
    program: &'a Program,
    lanes: &'a [Lane],
    /// How far down each lane begins, and then where the last ends.
    edges: &'a [f32],
    axis: Axis,
    rect: Rect,
}

impl Chart<'_> {
    /// A lane, without its name.
    fn lane(&self, lane: usize) -> Rect {
        let [top, bottom] = [lane, lane + 1].map(|edge| self.rect.top() + self.edges[edge]);
        Rect::from_x_y_ranges(self.axis.across, top..=bottom)
    }

    fn first_level(&self, lane: usize) -> Rect {
        let lane = self.lane(lane);
        lane.with_min_y(lane.top() + 3.0).with_max_y(lane.top() + 1.0 + LEVEL_HEIGHT)
    }

    fn strip(&self, lane: usize) -> Rect {
        let lane = self.lane(lane);
        lane.with_min_y(lane.bottom() - 10.0).with_max_y(lane.bottom() - 3.0)
    }

    /// Brings a lane that has a row into view, unless one is.
    fn scroll_to(&self, ui: &Ui, row: usize) {
        let has_row = |&lane: &usize| self.lanes[lane].bars.iter().any(|bar| bar.row == row);
        let mut lanes = (0..self.lanes.len()).filter(has_row).map(|lane| self.lane(lane));
        if !lanes.clone().any(|lane| ui.clip_rect().y_range().contains(lane.center().y))
            && let Some(first) = lanes.next()
        {
            ui.scroll_to_rect(first, None);
        }
    }

    fn lane_at(&self, y: f32) -> usize {
        self.edges[1..self.lanes.len()].partition_point(|&edge| edge <= y - self.rect.top())
    }

    fn spot(&self, point: egui::Pos2) -> ChartPoint {
        let minute = self.axis.snap(self.axis.across.clamp(point.x));
        ChartPoint { lane: self.lane_at(point.y), minute }
    }
}

impl TimetableChart {
    fn toolbar(&mut self, ui: &mut Ui, cx: &mut Cx, lanes: &[Lane], window: &mut TimeWindow) {
        toolbar(ui, "Timetable", |ui| {
            ui.label("Starts at");
            let mut start = cx.document.world().settings.starts_at.clone();
            widgets::optional_time_of_day(ui, "Starts at", &mut start, "no clock");
            if start != cx.document.world().settings.starts_at {
                cx.later(|cx| {
                    cx.document.edit("Change Starts at", |world| world.settings.starts_at = start)
                });
            }
            for (label, name, factor) in [("−", "Zoom out", 0.5), ("+", "Zoom in", 2.0)] {
                if ui.button(label).accessible_name(name).on_hover_text(name).clicked() {
                    window.zoom(factor, 0.5);
                }
            }
            for (label, help, is_past) in [
                ("Fit", "Show the story", false),
                ("Backstory", "Show what came before the start", true),
            ] {
                if widgets::quiet_button(ui, label).on_hover_text(help).clicked() {
                    *window = fit(cx.document.program(), lanes, is_past);
                }
            }
            if widgets::add_button(ui, "appointment").clicked() {
                cx.later(|cx| items::add(cx, ItemKind::Appointment));
            }
        });
    }

    /// The key to the colours, which also picks the Stage of what is drawn next.
    fn swatches(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let brushes = brushes(cx.document.world(), cx);
        if brushes.iter().all(|it| it.script != self.brush) {
            self.brush = brushes.first().map(|it| it.script.clone()).unwrap_or_default();
        }
        egui::Frame::new().inner_margin(egui::Margin::symmetric(16, 0)).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = vec2(5.0, 3.0);
                ui.weak("Draw in");
                for (index, brush) in brushes.iter().enumerate() {
                    let is_chosen = brush.script == self.brush;
                    if index >= MAX_SWATCHES && !is_chosen {
                        continue;
                    }
                    let chip = widgets::chip_button(ui, &brush.label, brush.tint);
                    if is_chosen {
                        ui.painter().rect_stroke(
                            chip.rect,
                            9,
                            (1.5, cx.theme.text),
                            StrokeKind::Outside,
                        );
                    }
                    if chip.accessible_name(format!("Draw in {}", brush.label)).clicked() {
                        self.brush.clone_from(&brush.script);
                    }
                }
                if brushes.len() > MAX_SWATCHES
                    && let Some(it) =
                        Picker::new("Draw in", "more").pick(ui, &brushes, |it| &it.label)
                {
                    self.brush.clone_from(&it.script);
                }
            });
        });
    }

    /// Pans to the selected row when it, or its time, is new. Returns its position if so.
    fn follow_selection(
        &mut self,
        cx: &Cx,
        clock: Clock,
        window: &mut TimeWindow,
    ) -> Option<usize> {
        // The lanes are drawn from the Program, so a new row is waited for.
        let selected = cx.navigation.item().filter(|_| cx.document.is_compiled())?;
        let row = cx.document.world().timetable.get(selected.index)?;
        let (at, until) = row.span(clock).ok()?;
        if self.followed.replace((selected, at)) == Some((selected, at)) {
            return None;
        }
        let is_in_view = row.daily
            || window.contains(at)
            || window.contains(until)
            || (at..until).contains(&(window.from as Minute));
        if !is_in_view && self.window.is_some() {
            window.from = f64::from(at) - window.length / 3.0;
        }
        Some(selected.index)
    }

    /// The rehearsal, if it has the chart's cast and Stages, with its diaries brought up to date.
    fn rehearsal(&mut self, cx: &Cx, program: &Program) -> Option<Arc<Snapshot>> {
        let snapshot = cx.rehearsal.snapshot()?;
        let recording: &Recording = &snapshot.recording;
        let (story, scenario) = (recording.story(), recording.scenario());
        let is_same =
            |(was, of): &(_, _)| Arc::ptr_eq(was, story.program()) && Arc::ptr_eq(of, scenario);
        if !(self.rehearsed.as_ref().is_some_and(is_same) && self.diaries.is_start_of(story)) {
            (self.diaries, self.rehearsed) =
                (Diaries::default(), Some((story.program().clone(), scenario.clone())));
        }
        self.diaries.follow(story);
        let size = |it: &Program| (it.world().actors.len(), it.world().stages.len());
        (size(story.program()) == size(program)).then(|| snapshot.clone())
    }

    fn lanes(&mut self, ui: &mut Ui, cx: &mut Cx, chart: &Chart, snapshot: Option<&Snapshot>) {
        let Chart { program, lanes, axis, rect, .. } = *chart;
        let visible = chart.lane_at(ui.clip_rect().top())..=chart.lane_at(ui.clip_rect().bottom());
        for position in visible.clone() {
            let (Lane { name, owner, .. }, band) = (&lanes[position], chart.lane(position));
            let name = fitted(ui, name, FontId::proportional(BODY_SIZE), NAME_WIDTH - 22.0);
            let is_actor = matches!(owner, LaneOwner::Actor(_));
            let colour = if is_actor { cx.theme.text } else { cx.theme.weak };
            let start = pos2(rect.left() + 16.0, band.center().y);
            widgets::paint_galley(ui, start, Align2::LEFT_CENTER, name, colour);
            ui.painter().rect_filled(band.shrink2(vec2(0.0, 1.0)), 0, cx.theme.field);
        }
        let canvas = Rect::from_x_y_ranges(axis.across, rect.y_range());
        let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(canvas));
        ui.shrink_clip_rect(canvas);
        axis.paint_grid(&ui, cx.theme, rect.y_range());
        let (mut grip, tints) = (None, &tints(cx.theme, program));
        for position in visible {
            let lane = &lanes[position];
            let background = self.background(&ui, cx, chart, position);
            grip = grip.or(background.drag_started().then_some(Grip::New));
            if let (LaneOwner::Actor(actor), Some(snapshot)) = (lane.owner, snapshot) {
                let rect = chart.strip(position);
                Strip { snapshot, diaries: &self.diaries, tints, actor, axis, rect }.show(&ui, cx);
            }
            let rect = chart.first_level(position);
            let bars = LaneBars { program, tints, lane, position, axis, rect };
            match bars.show(&ui, cx) {
                Some(BarAction::Grabbed(grabbed)) => grip = Some(grabbed),
                Some(BarAction::Nudged(gesture)) => self.apply(cx, gesture),
                None => {}
            }
        }
        if let Some(snapshot) = snapshot.filter(|it| it.position > 0) {
            let now = axis.x(snapshot.story.facts().minute);
            ui.painter().vline(now, rect.y_range(), (1.5, cx.theme.accent));
        }
        self.drag(&ui, cx, chart, grip);
    }

    /// The empty part of a lane, where a drag or a double click makes an appointment.
    fn background(&self, ui: &Ui, cx: &mut Cx, chart: &Chart, position: usize) -> Response {
        let lane = &chart.lanes[position];
        let id = ui.make_persistent_id(("lane", lane.owner));
        let response = ui.interact(chart.lane(position), id, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Canvas, true, format!("Lane of {}", lane.name))
        });
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.double_clicked())
        {
            let spot = chart.spot(pointer);
            self.apply(cx, Gesture { grip: Grip::New, from: spot, to: spot });
        }
        if let Some(pointer) = response.hover_pos().filter(|_| self.gesture.is_none()) {
            let minute = chart.spot(pointer).minute;
            let (x, band) = (chart.axis.x(minute), chart.first_level(position));
            ui.painter().vline(x, band.y_range(), Stroke::new(1.0, cx.theme.weak));
            let (at, time) = (pos2(x - 5.0, band.center().y), chart.axis.clock.time_at(minute));
            widgets::small_text(ui, at, Align2::RIGHT_CENTER, time, cx.theme.weak);
        }
        response.on_hover_cursor(egui::CursorIcon::Crosshair)
    }

    /// Starts, previews or ends a drag.
    fn drag(&mut self, ui: &Ui, cx: &mut Cx, chart: &Chart, grip: Option<Grip>) {
        let (pressed, pointer) =
            (ui.input(|it| it.pointer.press_origin()), ui.pointer_latest_pos());
        let is_cancelled = ui.input(|input| input.key_pressed(Key::Escape));
        let revision = cx.document.revision();
        if let Some((grip, from)) = grip.zip(pressed.map(|it| chart.spot(it))) {
            self.gesture = Some((Gesture { grip, from, to: from }, revision));
        }
        // After an undo or a reload, its row and lanes could be others.
        let gesture = self.gesture.take().filter(|it| it.1 == revision && !is_cancelled);
        let Some((mut gesture, _)) = gesture else { return };
        gesture.to = pointer.map_or(gesture.to, |it| chart.spot(it));
        if ui.input(|input| input.pointer.primary_released()) {
            return self.apply(cx, gesture);
        }
        // The button may have been released while another view was showing.
        if !ui.input(|input| input.pointer.primary_down()) {
            return;
        }
        self.gesture = Some((gesture, revision));
        let (axis, (at, until), (first, last)) = (chart.axis, gesture.span(), gesture.lanes());
        let down = chart.first_level(first).top()..=chart.strip(last).top() - 3.0;
        let rect = Rect::from_x_y_ranges(axis.x(at)..=axis.x(until), down);
        let (painter, accent) = (ui.painter(), cx.theme.accent);
        painter.rect(rect, 4, accent.gamma_multiply(0.25), (1.5, accent), StrokeKind::Inside);
        let text = format!("{} to {}", axis.clock.word(at), axis.clock.time_at(until));
        let label = painter.layout_no_wrap(text, FontId::proportional(SMALL_SIZE), cx.theme.text);
        let has_room_after = rect.right() + label.size().x + 12.0 < axis.across.max;
        let x = if has_room_after {
            rect.right() + 6.0
        } else {
            (rect.left() - 6.0 - label.size().x).max(axis.across.min)
        };
        let at = pos2(x, rect.top() + 3.0);
        painter.rect_filled(Rect::from_min_size(at, label.size()).expand(3.0), 4, cx.theme.button);
        painter.galley(at, label, cx.theme.text);
    }

    /// The edit waits for the form below, which stores its draft after it is drawn.
    fn apply(&self, cx: &mut Cx, gesture: Gesture) {
        let (program, brush) = (cx.program(), self.brush.clone());
        cx.later(move |cx| gesture.apply(cx, &lanes(&program), &brush));
    }
}

/// Somewhere that an appointment can be drawn in.
struct Brush {
    label: String,
    script: String,
    tint: Tint,
}

fn brushes(world: &World, cx: &Cx) -> Vec<Brush> {
    let mut stages = world.names(ItemKind::Stage).enumerate().map(|(index, name)| Brush {
        label: name.into(),
        script: quote_name(name),
        tint: cx.theme.nth_stage(index),
    });
    let homes = world.traits.iter().filter(|it| {
        (it.of, it.kind, it.many) == (Bearer::Actor, TraitKind::Tie(Bearer::Stage), false)
    });
    let homes = homes.map(|tie| Brush {
        label: format!("own {}", tie.name),
        script: format!("me.{}", quote_name(&tie.name)),
        tint: cx.theme.neutral,
    });
    let homes: Vec<_> = homes.collect();
    let shown: Vec<_> =
        stages.by_ref().take(MAX_SWATCHES.saturating_sub(homes.len().min(TIE_SWATCHES))).collect();
    shown.into_iter().chain(homes).chain(stages).collect()
}

/// The view that holds the story's rows and timed Endings, or the rows of the backstory.
fn fit(program: &Program, lanes: &[Lane], is_past: bool) -> TimeWindow {
    let bars = lanes.iter().flat_map(|lane| &lane.bars);
    let first = bars.clone().map(|bar| bar.at).min().unwrap_or(0);
    if is_past {
        // It is at the story's own scale, unless the backstory needs more.
        let last = bars.filter(|bar| bar.at < 0).map(|bar| bar.until).max().unwrap_or(0) + 60;
        return TimeWindow::around((first - 30).min(last - USUAL_VIEW), last);
    }
    let ends = bars
        .map(|bar| if bar.daily { bar.until.rem_euclid(DAY).max(bar.until) } else { bar.until });
    let endings = program.world().endings.iter();
    let endings = endings.filter_map(|it| program.clock().minute_of(it.at.as_ref()?, it.day).ok());
    let last = ends.chain(endings).max().unwrap_or(0).max(USUAL_VIEW);
    // Recent backstory fits beside the story.
    TimeWindow::around(if (-last / 3..0).contains(&first) { first } else { 0 }, last)
}

/// Ctrl and the wheel, or a pinch, zoom about the pointer. Shift and the wheel pan.
fn pan_and_zoom(ui: &Ui, area: Rect, across: Rangef, window: &mut TimeWindow) {
    let Some(pointer) = ui.pointer_hover_pos().filter(|_| ui.rect_contains_pointer(area)) else {
        return;
    };
    let (zoom, scroll) = ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta().x));
    let width = across.span().max(1.0);
    window.zoom(zoom, ((pointer.x - across.min) / width).clamp(0.0, 1.0));
    window.pan(scroll / width);
}
