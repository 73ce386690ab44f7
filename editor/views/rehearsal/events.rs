//! The story so far, one Event a row.

use std::sync::{Arc, Weak};

use egui::{Align2, ScrollArea, Sense, Ui, vec2};
use greenroom_authoring::explanation::{Voice, conclusion};
use greenroom_authoring::rehearsal::{Recording, Snapshot, StopReason};
use greenroom_engine::ids::EventId;
use greenroom_engine::state::Origin;
use greenroom_engine::world::{Motive, Travel};

use super::{beliefs, line};
use crate::Cx;
use crate::ui::theme::{CONTROL_HEIGHT, SMALL_SIZE};
use crate::ui::widgets::{self, ListRow, small_text};
use crate::views::opening_words;

/// No row has space for more of a text than this.
const MAX_WORDS: usize = 60;

#[derive(Default)]
pub(super) struct EventList {
    /// The branch and position that were last scrolled to.
    followed: Option<(usize, usize)>,
    has_just_moved: bool,
    offset: f32,
    hides_travel: bool,
    /// With travel left out, the Events that are listed, and the recording that they are from.
    deeds: Option<(Weak<Recording>, Vec<EventId>)>,
}

impl EventList {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx, snapshot: &Snapshot) {
        let count = snapshot.recording.story().history().len();
        if count == 0 {
            ui.take_available_space();
            ui.add_space(6.0);
            ui.weak(match snapshot.recording.halt() {
                Some(StopReason::Over) => {
                    "Nothing happens in this story. Give the world an opening Verb, or a Habit."
                }
                _ => "Nothing has happened yet. Step by turn, Event or minute, or run.",
            });
            return;
        }
        let conclusion = conclusion(snapshot.recording.story());
        self.filter(ui, snapshot);
        let deeds = self.deeds.as_ref().map(|(_, deeds)| deeds);
        let events = deeds.map_or(count, Vec::len);
        let count = events + usize::from(conclusion.is_some());
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        let now = (snapshot.branch, snapshot.position);
        let has_moved = self.followed.replace(now) != Some(now);
        // New rows can be scrolled to only in the next frame, so the scroll offset must not be
        // clamped yet.
        ui.spacing_mut().scroll.kinetic.rubber_band = false;
        if std::mem::replace(&mut self.has_just_moved, has_moved) || has_moved {
            ui.request_repaint();
            let reached = snapshot.recording.event_at(snapshot.position).unwrap_or_default();
            let row =
                deeds.map_or(reached.index(), |deeds| deeds.partition_point(|&it| it < reached));
            // A row to spare on each side shows what came before, and what follows.
            let [top, bottom] =
                [row.saturating_sub(1), (row + 2).min(count)].map(|it| it as f32 * CONTROL_HEIGHT);
            area = area
                .vertical_scroll_offset(self.offset.max(bottom - ui.available_height()).min(top));
        }
        let output = area.show_rows(ui, CONTROL_HEIGHT, count, |ui, rows| {
            for position in rows {
                let event = deeds
                    .and_then(|it| it.get(position).copied())
                    .unwrap_or(EventId::new(position));
                let line = |ui: &mut Ui| match &conclusion {
                    Some(conclusion) if position == events => {
                        ui.add_space(30.0);
                        line::weak(ui, cx, conclusion);
                    }
                    _ => row(ui, cx, snapshot, event),
                };
                ui.push_id((position < events).then_some(event), |ui| ui.horizontal(line));
            }
        });
        self.offset = output.state.clamped_offset().y;
    }

    /// Offers to leave out travel, in a world that has somewhere to go.
    fn filter(&mut self, ui: &mut Ui, Snapshot { recording, .. }: &Snapshot) {
        let story = recording.story();
        if story.program().world().stages.len() > 1 {
            let text = egui::RichText::new("Leave out travel").size(SMALL_SIZE).weak();
            if ui.checkbox(&mut self.hides_travel, text).changed() {
                self.followed = None;
            }
        }
        let is_current = |(of, _): &(Weak<Recording>, _)| of.as_ptr() == Arc::as_ptr(recording);
        if !self.hides_travel {
            self.deeds = None;
        } else if !self.deeds.as_ref().is_some_and(is_current) {
            let travel =
                |id: EventId| story.program().verb(story.history()[id].sentence.verb).travel;
            let deeds = story.history().ids().filter(|&id| travel(id) == Travel::Stays);
            self.deeds = Some((Arc::downgrade(recording), deeds.collect()));
        }
    }
}

fn row(ui: &mut Ui, cx: &mut Cx, snapshot: &Snapshot, id: EventId) {
    let (story, theme) = (snapshot.recording.story(), cx.theme);
    let (event, reached) = (&story.history()[id], snapshot.recording.event_at(snapshot.position));
    ui.spacing_mut().item_spacing.x = 4.0;
    let digits = story.history().len().to_string().len().max(2);
    let (gutter, _) =
        ui.allocate_exact_size(vec2(digits as f32 * 7.5 + 4.0, CONTROL_HEIGHT), Sense::hover());
    let is_kin = snapshot.causes.binary_search_by(|cause| id.cmp(cause)).is_ok()
        || snapshot.results.binary_search(&id).is_ok();
    let colour = if is_kin { theme.accent } else { theme.weak };
    small_text(ui, gutter.right_center(), Align2::RIGHT_CENTER, id.index() + 1, colour);

    let clock = story.program().clock();
    let (time, width) = match clock.start {
        Some(_) => (clock.time_at(event.sentence.minute).to_string(), 54.0),
        None => (format!("{} min", event.sentence.minute), 46.0),
    };
    let (column, response) = ui.allocate_exact_size(vec2(width, CONTROL_HEIGHT), Sense::hover());
    let colour = if event.sentence.minute < 0 { theme.keyword } else { theme.weak };
    small_text(ui, column.right_center(), Align2::RIGHT_CENTER, time, colour);
    response.on_hover_ui(|ui| drop(ui.label(clock.word(event.sentence.minute))));

    let failures = story.record().failures.iter().filter(|it| it.events == id.index() + 1).count();
    let failed = widgets::plural(failures, "failure");
    let is_changed = snapshot.difference.as_ref().is_some_and(|it| it.event == id);
    let badge = match event.origin {
        _ if is_changed => Some(("changed", theme.warning)),
        _ if failures > 0 => Some((&*failed, theme.bad)),
        Origin::Travel(Motive::Boredom) => Some(("bored", theme.neutral)),
        Origin::Travel(Motive::Spying) => Some(("spying", theme.neutral)),
        Origin::Appointment(_) if event.sentence.minute < 0 => Some(("backstory", theme.neutral)),
        Origin::Staged => Some(("staged", theme.neutral)),
        Origin::Line(_) => beliefs::badge(cx, snapshot, id).or(Some(("talk", theme.neutral))),
        _ => beliefs::badge(cx, snapshot, id),
    };
    // A line of dialogue, truncated, would not say who did what.
    let text = Some(Voice::new(story).text(id))
        .filter(|it| it.starts_with(char::is_alphanumeric) || event.line().is_some());
    let text = text.or_else(|| beliefs::gist(story, id));
    let text = text.unwrap_or_else(|| Voice::new(story).sentence(&event.sentence) + ".");
    let text = opening_words(&text, MAX_WORDS);
    let stage = story.program().stage(event.stage).map_or("", |stage| &stage.name);
    if reached.is_none_or(|reached| id > reached) && !is_changed {
        ui.multiply_opacity(0.62);
    }
    let is_selected = snapshot.explanation.event == Some(id);
    let row = ListRow::new(&text).detail(stage).badge(badge).selected(is_selected);
    if row.show(ui).accessible_name(format!("Event {}: {text}", id.index() + 1)).clicked() {
        cx.rehearsal.go_to_event(id);
    }
}
