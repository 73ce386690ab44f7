//! A Trait over time, with the Event behind each change.

use std::sync::Arc;

use egui::{Color32, Ui};
use egui_plot::{HoverPosition, Points, VLine};
use greenroom_authoring::explanation::{StyledLine, Voice, number};
use greenroom_authoring::rehearsal::{Series, Snapshot};
use greenroom_engine::clock::Minute;
use greenroom_engine::ids::{ActorId, EventId};
use greenroom_engine::state::{Cell, Change};
use greenroom_engine::value::Value;

use super::line;
use crate::Cx;
use crate::ui::Theme;
use crate::ui::widgets::{self, Picker};

const MAX_CURVES: usize = 6;
/// A longer curve is thinned to about this many points.
const MAX_POINTS: usize = 600;
/// How many of the changes up to the selected moment are listed.
const MAX_CHANGES: usize = 8;

#[derive(Default)]
pub(super) struct TraitPlot {
    /// The snapshot and the open Actor that the rest was made for.
    of: Option<(Arc<Snapshot>, Option<ActorId>)>,
    curves: Vec<Curve>,
    changes: Vec<StyledLine>,
    changes_in_all: usize,
}

struct Curve {
    name: String,
    points: Vec<[f64; 2]>,
    /// The points where an Event changed the value.
    marks: Vec<([f64; 2], EventId)>,
    is_faint: bool,
}

impl TraitPlot {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx,
        snapshot: &Arc<Snapshot>,
        opened: Option<ActorId>,
    ) {
        picker(ui, cx, snapshot);
        if self.of.as_ref().is_none_or(|(of, actor)| !Arc::ptr_eq(of, snapshot) || *actor != opened)
        {
            *self = Self::new(snapshot, opened);
        }
        if self.curves.is_empty() {
            return;
        }
        ui.add_space(4.0);
        self.chart(ui, cx, snapshot);
        ui.horizontal_wrapped(|ui| {
            for (curve, colour) in self.curves.iter().zip(colours(cx.theme)) {
                ui.label(egui::RichText::new(format!("● {}", curve.name)).small().color(colour));
            }
            let count = snapshot.recording.plot().map_or(0, |it| it.series.len());
            widgets::and_more(ui, count, MAX_CURVES);
        });
        self.changes.iter().for_each(|it| drop(line::weak(ui, cx, it)));
        widgets::and_more(ui, self.changes_in_all, MAX_CHANGES);
    }

    fn new(snapshot: &Arc<Snapshot>, opened: Option<ActorId>) -> Self {
        let (story, of) = (snapshot.recording.story(), Some((snapshot.clone(), opened)));
        let Some(plot) = snapshot.recording.plot() else { return Self { of, ..Self::default() } };
        let is_opened = |series: &Series| series.bearer == Value::from(opened);
        let mut series: Vec<_> = plot.series.iter().collect();
        if series.len() > MAX_CURVES {
            series.sort_by_key(|it| (!is_opened(it), std::cmp::Reverse(it.points.len())));
            series.truncate(MAX_CURVES);
        }
        let focus = series.iter().any(|it| is_opened(it));
        let curves = series.iter().map(|it| Curve {
            is_faint: focus && !is_opened(it),
            ..Curve::new(it, story.program().name(it.bearer).into(), story.facts().minute)
        });

        let (voice, reached) = (Voice::new(story), snapshot.recording.event_at(snapshot.position));
        let mut changes = Vec::new();
        for it in series.iter().filter(|it| !focus || is_opened(it)) {
            let cell = Cell::Trait(it.thing, plot.trait_id);
            let steps = it.points.windows(2).rev().filter_map(|pair| {
                let change =
                    Change { cell, before: pair[0].value.into(), after: pair[1].value.into() };
                Some((pair[1].event.filter(|&event| Some(event) <= reached)?, it.bearer, change))
            });
            changes.extend(steps);
        }
        let changes_in_all = changes.len();
        changes.sort_by_key(|&(event, ..)| std::cmp::Reverse(event));
        let changes = changes.into_iter().take(MAX_CHANGES).map(|(event, bearer, change)| {
            let shift = voice.value(bearer).then(" ").then(voice.shift(change));
            shift.then(" at ").then(voice.event(event))
        });
        Self { of, curves: curves.collect(), changes: changes.collect(), changes_in_all }
    }

    fn chart(&self, ui: &mut Ui, cx: &mut Cx, snapshot: &Snapshot) {
        let (theme, story) = (cx.theme, snapshot.recording.story());
        let event_at = |name: &str, at: [f64; 2]| {
            let marks = self.curves.iter().filter(|it| it.name == name).flat_map(|it| &it.marks);
            marks.filter(|(mark, _)| *mark == at).map(|&(_, event)| event).next()
        };
        let clock = story.program().clock();
        let pointed = std::cell::Cell::new(None);
        let plot = widgets::chart("trait over time", theme)
            .height(150.0)
            .default_x_bounds(0.0, f64::from(story.facts().minute.max(1)) * 1.02)
            .x_axis_formatter(move |mark, _| match clock.start {
                Some(_) => clock.time_at(mark.value as Minute).to_string(),
                None => number(mark.value as f32),
            })
            .default_y_bounds(-1.08, 1.08)
            .label_formatter(|hover| {
                let HoverPosition::NearDataPoint { plot_name, position, .. } = hover else {
                    return None;
                };
                pointed.set(event_at(plot_name, [position.x, position.y]));
                let behind = pointed.get().map(|it| format!("\n{}", Voice::new(story).event(it)));
                let (value, time) = (number(position.y as f32), clock.word(position.x as Minute));
                Some(format!("{plot_name} {value} at {time}{}", behind.unwrap_or_default()))
            });
        let output = plot.show(ui, |plot| {
            let now = VLine::new("", snapshot.story.facts().minute);
            plot.vline(now.color(theme.weak).allow_hover(false));
            for (curve, colour) in self.curves.iter().zip(colours(theme)) {
                let colour = if curve.is_faint { colour.gamma_multiply(0.3) } else { colour };
                let marks: Vec<_> = curve.marks.iter().map(|&(at, _)| at).collect();
                let line = egui_plot::Line::new(&curve.name, curve.points.clone());
                plot.line(line.color(colour).width(1.6).allow_band(false));
                plot.points(Points::new(&curve.name, marks).color(colour).radius(2.6));
            }
        });
        let response = output.response.accessible_name("The Trait over time, in minutes");
        if let Some(event) = pointed.get().filter(|_| response.clicked()) {
            cx.rehearsal.go_to_event(event);
        }
    }
}

impl Curve {
    fn new(Series { points, .. }: &Series, name: String, last_minute: Minute) -> Self {
        let stride = points.len().div_ceil(MAX_POINTS);
        let (mut drawn, mut marks) = (Vec::<[f64; 2]>::new(), Vec::new());
        for point in points.iter().step_by(stride).chain(points.last()) {
            let at = [point.minute.into(), point.value.into()];
            drawn.push(at);
            marks.extend(point.event.map(|event| (at, event)));
        }
        drawn.extend(points.last().map(|last| [last_minute.into(), last.value.into()]));
        Self { name, points: drawn, marks, is_faint: false }
    }
}

fn colours(theme: &Theme) -> [Color32; MAX_CURVES] {
    [theme.actor.text, theme.stage.text, theme.accent, theme.prop.text, theme.bad.text, theme.name]
}

fn picker(ui: &mut Ui, cx: &mut Cx, snapshot: &Snapshot) {
    const NONE: &str = "no Trait";
    let program = snapshot.story.program();
    let traits = program.traits().filter(|(_, it)| it.kind.is_number());
    let names = [None].into_iter().chain(traits.map(|(_, it)| Some(&*it.name)));
    let current = snapshot.recording.plot().map_or(NONE.into(), |plot| program.name(plot.trait_id));
    ui.horizontal(|ui| {
        ui.weak("Plot over time");
        let picker = Picker::new("Plot over time", &current);
        if let Some(name) = picker.pick(ui, names, |it| it.unwrap_or(NONE)) {
            let name = name.map(String::from);
            cx.rehearsal.ask(move |it| it.plot(name));
        }
    });
}
