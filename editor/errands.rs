//! Work that the author must wait for, such as opening a file or renaming, done on another thread.
//!
//! The window goes on drawing meanwhile, but its input waits, and so do deferred actions. So all
//! happens in the order in which it was asked for, as if the errand had taken no time.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use egui::{Event, Id, RawInput, ViewportId, vec2};
use greenroom_engine::Program;

use crate::task::Task;
use crate::theme::Theme;
use crate::{Cx, dialogs};

/// A wait that is shorter than this shows no sign.
const UNNOTICED: Duration = Duration::from_millis(300);

#[derive(Default)]
pub(crate) struct Errands {
    queue: VecDeque<Errand>,
    /// When the author began to wait, by the window's clock.
    since: Option<f64>,
}

struct Errand {
    /// "Opening castle.ron"
    title: String,
    /// Says whether it is done.
    carry_on: Box<dyn FnMut(&mut Cx) -> bool>,
}

impl Errands {
    pub fn are_under_way(&self) -> bool {
        !self.queue.is_empty()
    }
}

/// Asks `poll` in each frame until it has something to go on with.
fn wait<T>(
    cx: &mut Cx,
    title: String,
    mut poll: impl FnMut(&mut Cx) -> Option<T> + 'static,
    then: impl FnOnce(&mut Cx, T) + 'static,
) {
    let mut then = Some(then);
    let carry_on = move |cx: &mut Cx| {
        poll(cx).and_then(|result| then.take().map(|then| then(cx, result))).is_some()
    };
    cx.errands.queue.push_back(Errand { title, carry_on: Box::new(carry_on) });
    cx.egui.request_repaint();
}

/// Does some work, and then goes on with its result.
pub(crate) fn run<T: Send + 'static>(
    cx: &mut Cx,
    title: impl Into<String>,
    work: impl FnOnce() -> T + Send + 'static,
    then: impl FnOnce(&mut Cx, T) + 'static,
) {
    let task = Task::urgent(&cx.egui, work);
    wait(cx, title.into(), move |cx| task.take(cx.patience()), then);
}

/// Goes on once the Program is of the world exactly as it stands.
pub(crate) fn when_compiled(cx: &mut Cx, then: impl FnOnce(&mut Cx) + 'static) {
    let poll = |cx: &mut Cx| {
        cx.compile();
        cx.document.is_compiled().then_some(())
    };
    wait(cx, "Checking the world".into(), poll, |cx, ()| then(cx));
}

/// Like [`run`], for work on the world exactly as it stands when `then` is given the result.
pub(crate) fn with_program<T: Send + 'static>(
    cx: &mut Cx,
    title: impl Into<String>,
    work: impl Fn(&Program) -> T + Send + Sync + 'static,
    then: impl FnOnce(&mut Cx, T) + 'static,
) {
    let (work, mut attempt) = (Arc::new(work), None);
    let poll = move |cx: &mut Cx| {
        cx.compile();
        let revision = cx.document.is_compiled().then(|| cx.document.revision())?;
        // A drag that was under way can edit without further input.
        attempt.take_if(|(begun_at, _)| *begun_at != revision);
        let (_, task) = attempt.get_or_insert_with(|| {
            let (work, program) = (work.clone(), cx.program());
            (revision, Task::urgent(&cx.egui, move || work(&program)))
        });
        task.take(cx.patience())
    };
    wait(cx, title.into(), poll, then);
}

/// Finishes those that the frame can wait for, and says whether that was all of them.
pub(crate) fn finish(cx: &mut Cx) -> bool {
    while let Some(mut errand) = cx.errands.queue.pop_front() {
        if !(errand.carry_on)(cx) {
            cx.errands.queue.push_front(errand);
            return false;
        }
        cx.egui.request_repaint();
    }
    true
}

/// Runs last in each frame. It holds back the next one's input, and tells of a long wait.
pub(crate) fn keep_waiting(ctx: &egui::Context, cx: &mut Cx) {
    let Errands { queue, since } = &mut cx.errands;
    let now = ctx.input(|input| input.time);
    *since = queue.front().map(|_| since.unwrap_or(now));
    let waited = Duration::from_secs_f64(since.map_or(0.0, |since| (now - since).max(0.0)));
    let gate = match (queue.front(), UNNOTICED.checked_sub(waited)) {
        (None, _) => Gate::Open,
        (Some(_), Some(left)) => {
            ctx.request_repaint_after(left);
            Gate::Holding
        }
        (Some(errand), None) => {
            show_sign(ctx, &errand.title, waited);
            Gate::Shut
        }
    };
    ctx.plugin_or_default::<HeldInput>().lock().gate = gate;
}

/// Three dots that light in turn. A spinner would draw frames as fast as it could, and without a
/// graphics card that takes the cores from the work.
fn show_sign(ctx: &egui::Context, title: &str, waited: Duration) {
    const BEAT: Duration = Duration::from_millis(300);
    let lit = (waited.as_millis() / BEAT.as_millis() % 3) as u8;
    dialogs::modal(ctx, Id::unique("errand"), ctx.content_rect().height() * 0.4, |ui| {
        ui.horizontal(|ui| {
            let (theme, room) = (Theme::of(ui), ui.allocate_space(vec2(30.0, 6.0)).1);
            for dot in 0..3 {
                let centre = room.left_center() + vec2(3.0 + 10.0 * f32::from(dot), 0.0);
                let colour = if dot == lit { theme.accent } else { theme.border };
                ui.painter().circle_filled(centre, 3.0, colour);
            }
            ui.label(format!("{title}…"));
        });
    });
    ctx.request_repaint_after(BEAT);
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Gate {
    #[default]
    Open,
    /// The author cannot tell that the editor is busy, so all that she does must count.
    Holding,
    /// She can, and an impatient click must not land on whatever comes next.
    Shut,
}

#[derive(Default)]
struct HeldInput {
    gate: Gate,
    events: Vec<Event>,
}

impl egui::Plugin for HeldInput {
    fn debug_name(&self) -> &'static str {
        "held input"
    }

    fn input_hook(&mut self, _: &egui::Context, input: &mut RawInput) {
        if input.viewport_id != ViewportId::ROOT {
            return;
        }
        let counts = |event: &Event| self.gate != Gate::Shut || starts_nothing(event);
        self.events.extend(input.events.drain(..).filter(counts));
        if self.gate == Gate::Open {
            input.events.append(&mut self.events);
        }
    }
}

/// Without these, a key or a button would seem to stay down.
fn starts_nothing(event: &Event) -> bool {
    matches!(
        event,
        Event::Key { pressed: false, .. }
            | Event::PointerButton { pressed: false, .. }
            | Event::ModifiersChanged(_)
            | Event::PointerMoved(_)
            | Event::PointerGone
            | Event::WindowFocused(_)
    )
}
