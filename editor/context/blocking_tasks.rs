//! Background work that blocks editing, such as opening a file or renaming.
//!
//! The window keeps drawing, but input and deferred actions are queued, so everything happens in
//! the order in which it was asked for.

use std::collections::VecDeque;
use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use egui::{Align2, Area, Color32, Frame, Id, LayerId, Order, vec2};
use greenroom_engine::{Program, World};

use super::held_input::{self, Gate};
use crate::Cx;
use crate::document::PreparedEdit;
use crate::document::history::WorldState;
use crate::task::{Panicked, Task};
use crate::ui::{Theme, Tone};

/// A shorter wait shows no busy indicator.
const INDICATOR_DELAY: Duration = Duration::from_millis(300);

#[derive(Default)]
pub(crate) struct BlockingTasks {
    queue: VecDeque<BlockingTask>,
    /// When the wait began, in egui's time.
    since: Option<f64>,
}

struct BlockingTask {
    /// "Opening castle.ron"
    title: String,
    /// Returns true when the task has finished.
    poll: Box<dyn FnMut(&mut Cx) -> bool>,
}

impl BlockingTasks {
    pub fn is_busy(&self) -> bool {
        !self.queue.is_empty()
    }
}

/// Calls `poll` each frame until it returns a result, then passes that to `then`.
fn wait<T>(
    cx: &mut Cx,
    title: String,
    mut poll: impl FnMut(&mut Cx) -> Option<Result<T, Panicked>> + 'static,
    then: impl FnOnce(&mut Cx, T) + 'static,
) {
    let (mut then, failure) = (Some(then), format!("{title} failed."));
    let poll = move |cx: &mut Cx| {
        let Some(outcome) = poll(cx) else { return false };
        match (outcome, then.take()) {
            (Ok(result), Some(then)) => then(cx, result),
            _ => cx.notify(Tone::Bad, format!("{failure} {Panicked}.")),
        }
        true
    };
    cx.blocking_tasks.queue.push_back(BlockingTask { title, poll: Box::new(poll) });
    cx.egui.request_repaint();
}

/// Runs `work` on another thread, then `then` on the UI thread.
pub fn run<T: Send + 'static>(
    cx: &mut Cx,
    title: impl Into<String>,
    work: impl FnOnce() -> T + Send + 'static,
    then: impl FnOnce(&mut Cx, T) + 'static,
) {
    let task = Task::urgent(&cx.egui, work);
    wait(cx, title.into(), move |cx| task.take(cx.time_left()), then);
}

/// Like [`run`], for work that can fail. Its error is reported under the heading `failure`.
pub(crate) fn try_run<T: Send + 'static, E: Display + Send + 'static>(
    cx: &mut Cx,
    title: &str,
    failure: &'static str,
    work: impl FnOnce() -> Result<T, E> + Send + 'static,
    then: impl FnOnce(&mut Cx, T) + 'static,
) {
    run(cx, title, work, move |cx, result| match result {
        Ok(value) => then(cx, value),
        Err(error) => super::dialogs::report(cx, failure, error),
    });
}

/// Runs `then` once the latest edit has been compiled.
pub(crate) fn when_compiled(cx: &mut Cx, then: impl FnOnce(&mut Cx) + 'static) {
    wait(cx, "Checking the world".into(), compile, |cx, ()| then(cx));
}

/// Runs `then` once no save is under way.
pub(crate) fn when_saved(cx: &mut Cx, then: impl FnOnce(&mut Cx) + 'static) {
    let poll = |cx: &mut Cx| (!cx.persistence.is_saving()).then_some(Ok(()));
    wait(cx, "Saving".into(), poll, |cx, ()| then(cx));
}

fn compile(cx: &mut Cx) -> Option<Result<(), Panicked>> {
    cx.compile();
    match cx.document.cannot_compile() {
        true => Some(Err(Panicked)),
        false => cx.document.is_compiled().then_some(Ok(())),
    }
}

/// Like [`run`], for work on the up-to-date Program. It starts again if the world changes.
pub(crate) fn with_program<T: Send + 'static>(
    cx: &mut Cx,
    title: impl Into<String>,
    work: impl Fn(&Program) -> T + Send + Sync + 'static,
    then: impl FnOnce(&mut Cx, T) + 'static,
) {
    with_compiled_state(cx, title.into(), move |program, _| work(program), then);
}

/// Makes an edit that may touch the whole world, as the undo step `step`. All but recording it is
/// done on another thread.
pub(crate) fn edit<T: Send + 'static>(
    cx: &mut Cx,
    title: &str,
    step: String,
    change: impl Fn(&Program, &mut World) -> T + Send + Sync + 'static,
    then: impl FnOnce(&mut Cx, T) + 'static,
) {
    let prepare = move |program: &Program, before: &WorldState| {
        PreparedEdit::new(before, |world| change(program, world))
    };
    with_compiled_state(cx, title.into(), prepare, |cx, (edit, result)| {
        cx.document.commit(step, edit);
        then(cx, result);
    });
}

fn with_compiled_state<T: Send + 'static>(
    cx: &mut Cx,
    title: String,
    work: impl Fn(&Program, &WorldState) -> T + Send + Sync + 'static,
    then: impl FnOnce(&mut Cx, T) + 'static,
) {
    let (work, mut attempt) = (Arc::new(work), None);
    let poll = move |cx: &mut Cx| {
        if let Err(panicked) = compile(cx)? {
            return Some(Err(panicked));
        }
        let revision = cx.document.revision();
        // A drag that was under way can edit without further input.
        attempt.take_if(|(begun_at, _)| *begun_at != revision);
        let (_, task) = attempt.get_or_insert_with(|| {
            let (work, program) = (work.clone(), cx.program());
            let state = cx.document.history().state().clone();
            (revision, Task::urgent(&cx.egui, move || work(&program, &state)))
        });
        task.take(cx.time_left())
    };
    wait(cx, title, poll, then);
}

/// Polls the tasks in order. Returns true if none is left.
pub(crate) fn finish(cx: &mut Cx) -> bool {
    while let Some(mut task) = cx.blocking_tasks.queue.pop_front() {
        if !(task.poll)(cx) {
            cx.blocking_tasks.queue.push_front(task);
            return false;
        }
        cx.egui.request_repaint();
    }
    true
}

/// Call last in each frame. It queues the next frame's input, and shows the busy indicator.
pub(crate) fn end_frame(ctx: &egui::Context, cx: &mut Cx) {
    let BlockingTasks { queue, since } = &mut cx.blocking_tasks;
    let now = ctx.input(|input| input.time);
    *since = queue.front().map(|_| since.unwrap_or(now));
    let waited = Duration::from_secs_f64(since.map_or(0.0, |since| (now - since).max(0.0)));
    let gate = match (queue.front(), INDICATOR_DELAY.checked_sub(waited)) {
        (None, _) => Gate::Open,
        (Some(_), Some(left)) => {
            ctx.request_repaint_after(left);
            Gate::Holding
        }
        (Some(task), None) => {
            show_indicator(ctx, &task.title, waited);
            Gate::HoldingKeys
        }
    };
    held_input::set_gate(ctx, gate);
}

/// Three dots that light in turn. A spinner would draw frames as fast as it could, and without a
/// graphics card that takes the cores from the work.
fn show_indicator(ctx: &egui::Context, title: &str, waited: Duration) {
    const PERIOD: Duration = Duration::from_millis(300);
    let lit = (waited.as_millis() / PERIOD.as_millis() % 3) as u8;
    // A modal dialog would take the focus from the field that the held keys are meant for.
    let (id, window) = (Id::unique("busy indicator"), ctx.content_rect());
    let backdrop = ctx.layer_painter(LayerId::new(Order::Foreground, id.with("backdrop")));
    backdrop.rect_filled(window, 0, Color32::from_black_alpha(90));
    let area = Area::new(id).order(Order::Tooltip).interactable(false);
    area.anchor(Align2::CENTER_TOP, [0.0, window.height() * 0.4]).show(ctx, |ui| {
        Frame::window(ui.style()).show(ui, |ui| {
            ui.horizontal(|ui| {
                let (theme, room) = (Theme::of(ui), ui.allocate_space(vec2(30.0, 6.0)).1);
                for dot in 0..3 {
                    let centre = room.left_center() + vec2(3.0 + 10.0 * f32::from(dot), 0.0);
                    let colour = if dot == lit { theme.accent } else { theme.border };
                    ui.painter().circle_filled(centre, 3.0, colour);
                }
                ui.label(format!("{title}…"));
            })
        });
    });
    ctx.request_repaint_after(PERIOD);
}
