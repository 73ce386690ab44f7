//! Drags on the chart. One is only previewed until the button is released, and is then one edit.

use std::sync::Arc;

use greenroom_authoring::edit::{EVERYONE, attendees, attendees_script};
use greenroom_engine::clock::{DAY, Minute};
use greenroom_engine::world::{Appointment, Field, ItemKind};

use super::lanes::{Bar, Lane, LaneOwner};
use crate::Cx;
use crate::ui::Tone;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Grip {
    /// Nothing: the drag makes a new appointment.
    New,
    Whole(Bar),
    Start(Bar),
    End(Bar),
}

/// A position on the chart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ChartPoint {
    pub lane: usize,
    pub minute: Minute,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Gesture {
    pub grip: Grip,
    pub from: ChartPoint,
    pub to: ChartPoint,
}

impl Gesture {
    /// The start and end that it would give.
    pub fn span(self) -> (Minute, Minute) {
        let (from, to) = (self.from.minute, self.to.minute);
        match self.grip {
            Grip::New if from == to => (from, from + Appointment::USUAL_LENGTH),
            Grip::New => (from.min(to), from.max(to).min(from.min(to) + DAY - 1)),
            Grip::Whole(bar) => (bar.at + to - from, bar.until + to - from),
            Grip::Start(bar) => (to.clamp(bar.until - DAY + 1, bar.until - 1), bar.until),
            Grip::End(bar) => (bar.at, to.clamp(bar.at + 1, bar.at + DAY - 1)),
        }
    }

    /// The first and last lane that it would be in.
    pub fn lanes(self) -> (usize, usize) {
        let (from, to) = (self.from.lane, self.to.lane);
        match self.grip {
            Grip::New => (from.min(to), from.max(to)),
            Grip::Whole(_) => (to, to),
            Grip::Start(_) | Grip::End(_) => (from, from),
        }
    }

    /// Makes the edit. A new appointment gets the script `stage`.
    pub fn apply(self, cx: &mut Cx, lanes: &[Lane], stage: &str) {
        let (clock, (at, until)) = (cx.document.world().settings.clock(), self.span());
        let (first, last) = self.lanes();
        let Some((old, covered)) = lanes.get(self.from.lane).zip(lanes.get(first..=last)) else {
            return;
        };
        let (Grip::Whole(bar) | Grip::Start(bar) | Grip::End(bar)) = self.grip else {
            let (who, stage) = (script_for(covered), stage.into());
            let mut row = Appointment { who, stage, ..Appointment::default() };
            row.set_span(clock, at, until);
            let index = cx.document.world().timetable.len();
            cx.document.edit("Add appointment", |world| world.timetable.push(row.into()));
            return cx.navigation.open(ItemKind::Appointment.at(index));
        };
        // The chart is drawn from the Program, which may be behind the world.
        let is_same =
            cx.document.is_compiled_at(ItemKind::Appointment.at(bar.row).field(Field::Name));
        let Some(row) = cx.document.world().timetable.get(bar.row).filter(|_| is_same) else {
            return;
        };
        let mut row = Appointment::clone(row);
        // The bar may be a later repeat of a daily row.
        let days_on = row.span(clock).map_or(0, |(first, _)| bar.at - first);
        row.set_span(clock, at - days_on, until - days_on);
        let new = &covered[0];
        let who = match (attendees(cx.document.world(), &row.who), new.owner) {
            _ if old.owner == new.owner => Ok(row.who.clone()),
            (_, LaneOwner::Undecided) => Err("Give it a script in its form.".to_owned()),
            (Some(_), LaneOwner::Everyone) => Ok(EVERYONE.into()),
            _ if old.owner == LaneOwner::Everyone => Ok(attendees_script(&[&new.name])),
            (Some(names), _) if names.contains(&new.name) => {
                Err(format!("{} is already due.", new.name))
            }
            (Some(mut names), _) => {
                names.retain(|name| *name != old.name);
                names.push(new.name.clone());
                Ok(attendees_script(&names))
            }
            (None, _) => Err("It does not go by names, so change Who in its form.".to_owned()),
        };
        let refusal = who.map(|who| row.who = who).err();
        let step = match self.grip {
            Grip::Whole(_) => "Move appointment",
            _ => "Stretch appointment",
        };
        cx.document.edit(step, |world| world.timetable[bar.row] = Arc::new(row));
        if let Some(why) = refusal {
            cx.notify(Tone::Warning, format!("Not handed over. {why}"));
        }
    }
}

/// The `who` of an appointment that is drawn across some lanes.
fn script_for(lanes: &[Lane]) -> String {
    if lanes.iter().any(|lane| lane.owner == LaneOwner::Everyone) {
        return EVERYONE.into();
    }
    let actors = lanes.iter().filter(|lane| lane.owner != LaneOwner::Undecided);
    attendees_script(&actors.map(|lane| &lane.name).collect::<Vec<_>>())
}
