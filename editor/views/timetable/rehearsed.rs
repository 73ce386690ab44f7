//! The rehearsal on the chart: where everyone really was, what she did, and when she was late.

use std::ops::Range;

use egui::{CursorIcon, Rect, Sense, Ui};
use greenroom_authoring::explanation::{Voice, attendance};
use greenroom_authoring::rehearsal::Snapshot;
use greenroom_engine::Story;
use greenroom_engine::clock::Minute;
use greenroom_engine::ids::{ActorId, EventId, StageId};
use greenroom_engine::record::{Attendance, Attended};
use greenroom_engine::world::Travel;

use super::axis::Axis;
use super::bars::RectBatch;
use crate::Cx;
use crate::ui::theme::Tint;
use crate::ui::widgets::hotspot;

/// The pointer picks an Event within this distance.
const REACH: f32 = 4.0;

/// A recorded story's deeds and broken appointments, by Actor and in order of time.
#[derive(Default)]
pub(super) struct Diaries {
    deeds: Vec<Vec<(Minute, EventId)>>,
    lapses: Vec<Vec<Attendance>>,
    /// How many Events and attendances have been read.
    read: (usize, usize),
}

impl Diaries {
    /// Whether a story has got at least as far as what has been read.
    pub fn is_start_of(&self, story: &Story) -> bool {
        self.read.0 <= story.history().len() && self.read.1 <= story.record().attendance.len()
    }

    /// Reads what a story has added since the last call. Another story needs new diaries.
    pub fn follow(&mut self, story: &Story) {
        let (history, attendance) = (story.history(), &story.record().attendance);
        self.deeds.resize(story.facts().actors.len(), Vec::new());
        self.lapses.resize(story.facts().actors.len(), Vec::new());
        for id in (self.read.0..history.len()).map(EventId::new) {
            let sentence = &history[id].sentence;
            if story.program().verb(sentence.verb).travel == Travel::Stays {
                self.deeds[sentence.subject].push((sentence.minute, id));
            }
        }
        let is_lapse = |it: &&Attendance| it.result != Attended::Kept || it.lateness() > 0;
        for lapse in attendance.iter().skip(self.read.1).filter(is_lapse) {
            let hers = &mut self.lapses[lapse.due.actor];
            hers.insert(hers.partition_point(|it| it.due.at <= lapse.due.at), *lapse);
        }
        self.read = (history.len(), attendance.len());
    }
}

/// The part of a list in order of time that is in view, with the entry before it.
fn in_view<T>(list: &[T], axis: Axis, minute: impl Fn(&T) -> Minute) -> Range<usize> {
    let (first, last) = axis.limits();
    list.partition_point(|it| minute(it) < first).saturating_sub(1)
        ..list.partition_point(|it| minute(it) <= last)
}

/// The strip under one Actor's appointments.
pub(super) struct Strip<'a> {
    pub snapshot: &'a Snapshot,
    pub diaries: &'a Diaries,
    pub tints: &'a [Tint],
    pub actor: ActorId,
    pub axis: Axis,
    pub rect: Rect,
}

impl Strip<'_> {
    pub fn show(&self, ui: &Ui, cx: &mut Cx) {
        RectBatch::paint(ui, |batch| {
            self.paint_stays(batch);
            self.paint_lapses(batch, cx);
            self.paint_deeds(batch, cx);
        });
        self.interact(ui, cx);
    }

    fn paint_deeds(&self, batch: &mut RectBatch, cx: &Cx) {
        let (deeds, mut painted_to) = (&self.diaries.deeds[self.actor], f32::MIN);
        for &(minute, _) in &deeds[in_view(deeds, self.axis, |it| it.0)] {
            let x = self.axis.x(minute);
            if x >= painted_to {
                let tick = Rect::from_x_y_ranges(x..=x, self.rect.y_range());
                batch.add(tick.expand(1.0), cx.theme.text);
                painted_to = x + 4.0;
            }
        }
    }

    fn story(&self) -> &Story {
        self.snapshot.recording.story()
    }

    fn paint_stays(&self, batch: &mut RectBatch) {
        let (stays, end) =
            (self.story().history().whereabouts().stays(self.actor), self.story().facts().minute);
        let mut painted_to = f32::MIN;
        for index in in_view(stays, self.axis, |it| it.from) {
            let (stay, to) = (&stays[index], stays.get(index + 1).map_or(end, |next| next.from));
            let (left, right) = (self.axis.x(stay.from).max(painted_to), self.axis.x(to));
            if stay.position.stage != StageId::NOWHERE && right - left >= 0.5 {
                painted_to = right.max(left + 1.5);
                let colour = self.tints[stay.position.stage.index()];
                let rect = Rect::from_x_y_ranges(left..=painted_to, self.rect.y_range());
                batch.add(rect, colour.fill.lerp_to_gamma(colour.text, 0.2));
            }
        }
    }

    /// A red line runs for as long as she was late, or all through what she missed.
    fn paint_lapses(&self, batch: &mut RectBatch, cx: &Cx) {
        let (lapses, mut painted_to) = (&self.diaries.lapses[self.actor], f32::MIN);
        for lapse in &lapses[in_view(lapses, self.axis, |it| it.due.at)] {
            let (until, colour) = match lapse.result {
                Attended::Kept => (lapse.due.at + lapse.lateness(), cx.theme.bad.text),
                Attended::Excused => (lapse.due.until, cx.theme.weak),
                _ => (lapse.due.until, cx.theme.bad.text),
            };
            let left = self.axis.x(lapse.due.at);
            if left >= painted_to {
                painted_to = self.axis.x(until).max(left + 4.0);
                let top = self.rect.top();
                batch.add(Rect::from_x_y_ranges(left..=painted_to, top - 3.0..=top), colour);
            }
        }
    }

    fn interact(&self, ui: &Ui, cx: &mut Cx) {
        let (story, id) = (self.story(), ui.make_persistent_id(("rehearsed", self.actor)));
        let rect =
            self.rect.with_max_x(self.rect.right().min(self.axis.x(story.facts().minute) + REACH));
        if !rect.is_positive() {
            return;
        }
        let name = format!("{} in the rehearsal", story.program().name(self.actor));
        let response = hotspot(ui, rect.expand2(egui::vec2(0.0, 2.0)), id, Sense::click(), name);
        let Some(pointer) = response.hover_pos().or(response.interact_pointer_pos()) else {
            return;
        };
        let (minute, deeds) = (self.axis.minute(pointer.x), &self.diaries.deeds[self.actor]);
        let distance = |deed: &&(Minute, EventId)| (self.axis.x(deed.0) - pointer.x).abs();
        let near =
            deeds[in_view(deeds, self.axis, |it| it.0)].iter().filter(|it| distance(it) <= REACH);
        let event = near.min_by(|a, b| distance(a).total_cmp(&distance(b))).copied();
        if response.clicked() {
            match event {
                Some((_, event)) => cx.rehearsal.go_to_event(event),
                None => go_to_minute(cx, self.snapshot, minute),
            }
        }
        response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui_at_pointer(|ui| {
            self.tooltip(ui, event.map_or(minute, |it| it.0), event.map(|it| it.1))
        });
    }

    fn tooltip(&self, ui: &mut Ui, minute: Minute, event: Option<EventId>) {
        let (story, voice) = (self.story(), Voice::new(self.story()));
        let stays = story.history().whereabouts().stays(self.actor);
        let stay = stays[..stays.partition_point(|it| it.from <= minute)].last();
        let stage = stay.and_then(|it| story.program().stage(it.position.stage));
        let stage = stage.map_or("on the way or offstage", |it| &it.name);
        ui.weak(format!("{}, {stage}", voice.time(minute)));
        if let Some(event) = event {
            ui.label(voice.event(event).to_string());
        }
        let lapses = self.diaries.lapses[self.actor].iter();
        for lapse in lapses.filter(|it| (it.due.at..=it.due.until).contains(&minute)) {
            ui.label(attendance(voice, lapse).to_string());
        }
    }
}

pub(super) fn go_to_minute(cx: &mut Cx, snapshot: &Snapshot, minute: Minute) {
    let mark = snapshot.recording.mark_of_minute(minute);
    cx.rehearsal.travel(false, move |it| it.go_to(mark));
}
