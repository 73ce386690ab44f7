//! Background threads. A panic on one is caught, and queued for the window to report.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// Some work panicked, and so has no result.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("Greenroom met an internal error")]
pub struct Panicked;

/// The messages of the panics that have not been reported yet.
#[derive(Clone, Default)]
struct Panics(Vec<String>);

pub fn take_panics(ctx: &egui::Context) -> Vec<String> {
    ctx.data_mut(|data| data.remove_temp::<Panics>(egui::Id::NULL)).unwrap_or_default().0
}

fn catch_panic<T>(ctx: &egui::Context, work: impl FnOnce() -> T) -> Result<T, Panicked> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let message = text.or(payload.downcast_ref().copied()).unwrap_or_default().to_owned();
        ctx.data_mut(|data| data.get_temp_mut_or_default::<Panics>(egui::Id::NULL).0.push(message));
        ctx.request_repaint();
        Panicked
    })
}

/// Lowers this thread's priority, so that the UI thread wins when cores are few.
fn lower_priority() {
    // Only Linux applies `nice` to one thread. A failure is harmless.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(5);
}

/// Starts a thread of low priority.
pub fn spawn(ctx: &egui::Context, work: impl FnOnce() + Send + 'static) -> JoinHandle<()> {
    let ctx = ctx.clone();
    thread::spawn(move || {
        lower_priority();
        _ = catch_panic(&ctx, work);
    })
}

/// The result of some work on another thread. The window is repainted when it is ready.
pub struct Task<T>(mpsc::Receiver<Result<T, Panicked>>);

impl<T: Send + 'static> Task<T> {
    pub fn spawn(ctx: &egui::Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self::urgent(ctx, || {
            lower_priority();
            work()
        })
    }

    /// For work that the author is waiting for, at normal priority.
    pub fn urgent(ctx: &egui::Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let ctx = ctx.clone();
        thread::spawn(move || {
            if sender.send(catch_panic(&ctx, work)).is_ok() {
                ctx.request_repaint();
            }
        });
        Self(receiver)
    }

    /// Waits up to `timeout` for the result, which can be taken once.
    pub fn take(&self, timeout: Duration) -> Option<Result<T, Panicked>> {
        match self.0.recv_timeout(timeout) {
            Ok(outcome) => Some(outcome),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Err(Panicked)),
        }
    }

    /// Like [`Self::take`], and empties the slot once the work has ended.
    pub fn take_from(slot: &mut Option<Self>, timeout: Duration) -> Option<Result<T, Panicked>> {
        slot.as_ref()?.take(timeout).inspect(|_| *slot = None)
    }
}

/// Drops something on another thread. Freeing a large world's parts takes longer than a frame.
pub fn drop_in_background(value: impl Send + 'static) {
    static QUEUE: LazyLock<mpsc::Sender<Box<dyn Send>>> = LazyLock::new(|| {
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            lower_priority();
            receiver.into_iter().for_each(drop);
        });
        sender
    });
    drop(QUEUE.send(Box::new(value)));
}

/// A cached value that is recomputed on another thread when its key changes.
pub struct Background<K, V> {
    latest: Option<(K, V)>,
    pending: Option<(K, Task<V>)>,
    /// The key whose work panicked, which is not tried again.
    failed: Option<K>,
}

impl<K, V> Default for Background<K, V> {
    fn default() -> Self {
        Self { latest: None, pending: None, failed: None }
    }
}

impl<K: PartialEq, V: Send + 'static> Background<K, V> {
    /// Returns the value for a key if it is ready within `timeout`, and otherwise the previous
    /// value.
    pub fn get(
        &mut self,
        ctx: &egui::Context,
        timeout: Duration,
        key: K,
        work: impl FnOnce() -> V + Send + 'static,
    ) -> Option<&V> {
        let started = Instant::now();
        // Pending work finishes first, so that a drag cannot pile up threads.
        self.receive(timeout);
        if self.pending.is_none() && !self.is_for(&key) && self.failed.as_ref() != Some(&key) {
            self.pending = Some((key, Task::spawn(ctx, work)));
            if !timeout.is_zero() {
                self.receive(timeout.saturating_sub(started.elapsed()));
            }
        }
        self.latest()
    }

    pub fn latest(&self) -> Option<&V> {
        self.latest.as_ref().map(|(_, value)| value)
    }

    pub fn is_pending(&self) -> bool {
        self.pending.is_some()
    }

    /// Whether the latest value is the one for this key.
    pub fn is_for(&self, key: &K) -> bool {
        self.latest.as_ref().is_some_and(|(latest, _)| latest == key)
    }

    fn receive(&mut self, timeout: Duration) {
        let outcome = self.pending.as_ref().and_then(|(_, task)| task.take(timeout));
        let Some(outcome) = outcome else { return };
        let Some((key, _)) = self.pending.take() else { return };
        match outcome {
            Ok(value) => drop_in_background(self.latest.replace((key, value)).map(|(_, old)| old)),
            Err(Panicked) => self.failed = Some(key),
        }
    }
}

/// How long a frame may wait for other threads before it draws their previous results.
pub(crate) const FRAME_BUDGET: Duration = Duration::from_micros(2500);
