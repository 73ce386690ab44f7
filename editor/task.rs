//! Work that is too slow for a frame.

use std::sync::mpsc;
use std::time::Duration;

/// The result of some work on another thread. The window is repainted when it is ready.
pub struct Task<T>(mpsc::Receiver<T>);

impl<T: Send + 'static> Task<T> {
    pub fn spawn(ctx: &egui::Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let ctx = ctx.clone();
        std::thread::spawn(move || {
            if sender.send(work()).is_ok() {
                ctx.request_repaint();
            }
        });
        Self(receiver)
    }

    /// The result, once, if it is ready within `patience`.
    pub fn take(&self, patience: Duration) -> Option<T> {
        self.0.recv_timeout(patience).ok()
    }
}
