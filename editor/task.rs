//! Work that is too slow for a frame.

use std::sync::{LazyLock, mpsc};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// Starts a thread that gives way to the window's when cores are few.
pub fn spawn<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> JoinHandle<T> {
    thread::spawn(|| {
        // Only on Linux is this the thread's own. If it is refused, the work is merely less polite.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::nice(5);
        work()
    })
}

/// The result of some work on another thread. The window is repainted when it is ready.
pub struct Task<T>(mpsc::Receiver<T>);

impl<T: Send + 'static> Task<T> {
    pub fn spawn(ctx: &egui::Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (task, job) = Self::prepare(ctx, work);
        spawn(job);
        task
    }

    /// For work that the author is waiting for, which gives way to nothing.
    pub fn urgent(ctx: &egui::Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (task, job) = Self::prepare(ctx, work);
        thread::spawn(job);
        task
    }

    fn prepare<W: FnOnce() -> T>(
        ctx: &egui::Context,
        work: W,
    ) -> (Self, impl FnOnce() + use<T, W>) {
        let (sender, receiver) = mpsc::channel();
        let ctx = ctx.clone();
        let job = move || {
            if sender.send(work()).is_ok() {
                ctx.request_repaint();
            }
        };
        (Self(receiver), job)
    }

    /// The result, once, if it is ready within `patience`.
    pub fn take(&self, patience: Duration) -> Option<T> {
        self.0.recv_timeout(patience).ok()
    }
}

/// Drops something on another thread. Freeing a large world's parts takes longer than a frame.
pub fn discard(rubbish: impl Send + 'static) {
    static BIN: LazyLock<mpsc::Sender<Box<dyn Send>>> = LazyLock::new(|| {
        let (bin, contents) = mpsc::channel();
        spawn(move || contents.into_iter().for_each(drop));
        bin
    });
    drop(BIN.send(Box::new(rubbish)));
}

/// A value that is worked out again, on another thread, when its key changes.
pub struct Background<K, V> {
    latest: Option<(K, V)>,
    coming: Option<(K, Task<V>)>,
}

impl<K, V> Default for Background<K, V> {
    fn default() -> Self {
        Self { latest: None, coming: None }
    }
}

impl<K: PartialEq, V: Send + 'static> Background<K, V> {
    /// The value for a key if it comes within `patience`, or else the one before.
    pub fn get(
        &mut self,
        ctx: &egui::Context,
        patience: Duration,
        key: K,
        work: impl FnOnce() -> V + Send + 'static,
    ) -> Option<&V> {
        let started = Instant::now();
        // Work for an older key is seen through first, so that a drag cannot pile up threads.
        self.receive(patience);
        if self.coming.is_none() && self.latest.as_ref().is_none_or(|(old, _)| *old != key) {
            self.coming = Some((key, Task::spawn(ctx, work)));
            self.receive(patience.saturating_sub(started.elapsed()));
        }
        self.latest.as_ref().map(|(_, value)| value)
    }

    fn receive(&mut self, patience: Duration) {
        let Some(value) = self.coming.as_ref().and_then(|(_, task)| task.take(patience)) else {
            return;
        };
        let newer = self.coming.take().map(|(key, _)| (key, value));
        if let Some((_, old)) = std::mem::replace(&mut self.latest, newer) {
            discard(old);
        }
    }
}
