//! The thread that runs the rehearsal, so that a slow story cannot block the window.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use greenroom_authoring::explanation::Goal;
use greenroom_authoring::rehearsal::{Rehearsal, Snapshot, WhatIfResult};

use crate::task::Panicked;

/// The least time between two snapshots of a running story.
const SLICE: Duration = Duration::from_millis(80);

/// A turn's index in a snapshot, and the Role or Option to ask "What would it take?" about.
pub type WhatIfQuery = (usize, Goal);

enum WorkerRequest {
    Change(Box<dyn FnOnce(&mut Rehearsal) + Send>),
    WhatIf(Arc<Snapshot>, WhatIfQuery),
}

pub enum WorkerReport {
    /// The state after this many changes.
    Snapshot(usize, Arc<Snapshot>),
    WhatIf(Arc<Snapshot>, WhatIfQuery, Option<Box<WhatIfResult>>),
}

pub struct Worker {
    requests: mpsc::Sender<WorkerRequest>,
    reports: mpsc::Receiver<WorkerReport>,
    /// How many changes have been sent. The thread abandons work that a newer change makes stale.
    changes: Arc<AtomicUsize>,
    ctx: egui::Context,
}

impl Worker {
    pub fn spawn(ctx: &egui::Context, start: impl FnOnce() -> Rehearsal + Send + 'static) -> Self {
        let ((requests, inbox), (outbox, reports)) = (mpsc::channel(), mpsc::channel());
        let changes = Arc::<AtomicUsize>::default();
        let (sent, window) = (changes.clone(), ctx.clone());
        crate::task::spawn(ctx, move || {
            serve(start(), &inbox, &sent, |report| {
                outbox.send(report).ok()?;
                window.request_repaint();
                Some(())
            });
        });
        Self { requests, reports, changes, ctx: ctx.clone() }
    }

    pub fn change(&self, change: impl FnOnce(&mut Rehearsal) + Send + 'static) {
        self.changes.fetch_add(1, Ordering::Relaxed);
        self.send(WorkerRequest::Change(Box::new(change)));
    }

    pub fn request_what_if(&self, snapshot: Arc<Snapshot>, query: WhatIfQuery) {
        self.send(WorkerRequest::WhatIf(snapshot, query));
    }

    fn send(&self, request: WorkerRequest) {
        _ = self.requests.send(request);
        self.ctx.request_repaint();
    }

    pub fn changes(&self) -> usize {
        self.changes.load(Ordering::Relaxed)
    }

    pub fn report(&self, timeout: Duration) -> Option<Result<WorkerReport, Panicked>> {
        match self.reports.recv_timeout(timeout) {
            Ok(report) => Some(Ok(report)),
            Err(mpsc::RecvTimeoutError::Timeout) => None,
            Err(mpsc::RecvTimeoutError::Disconnected) => Some(Err(Panicked)),
        }
    }
}

/// Handles requests until the editor drops its end of the channels.
fn serve(
    mut rehearsal: Rehearsal,
    inbox: &mpsc::Receiver<WorkerRequest>,
    sent: &AtomicUsize,
    report: impl Fn(WorkerReport) -> Option<()>,
) -> Option<()> {
    let (mut done, mut is_busy, mut changed_at) = (0, true, Instant::now());
    loop {
        let is_current = move || sent.load(Ordering::Relaxed) == done;
        if is_busy {
            // Each snapshot costs a copy of the story, so a long run sends them ever less often.
            let (started, slice) = (Instant::now(), SLICE.max(changed_at.elapsed() / 2));
            is_busy =
                !rehearsal.work(|| started.elapsed() < if is_current() { slice } else { SLICE });
            if is_current() || is_busy {
                report(WorkerReport::Snapshot(done, rehearsal.snapshot().into()))?;
            }
        }
        let mut next = if is_busy { inbox.try_recv().ok() } else { Some(inbox.recv().ok()?) };
        while let Some(request) = next {
            match request {
                WorkerRequest::Change(change) => {
                    change(&mut rehearsal);
                    (done, changed_at) = (done + 1, Instant::now());
                    // Changes are batched only while the story is still running.
                    if !std::mem::replace(&mut is_busy, true) {
                        break;
                    }
                }
                WorkerRequest::WhatIf(snapshot, query @ (turn, goal)) => {
                    let is_wanted = || sent.load(Ordering::Relaxed) == done;
                    let turn = snapshot.explanation.turns().nth(turn).filter(|_| is_wanted());
                    let change = turn
                        .and_then(|it| snapshot.recording.what_would_it_take(it, goal, is_wanted));
                    report(WorkerReport::WhatIf(snapshot, query, change.map(Box::new)))?;
                }
            }
            next = inbox.try_recv().ok();
        }
    }
}
