//! Terminal output that survives a closed pipe and escapes control characters.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::sync::mpsc;
use std::sync::mpsc::RecvTimeoutError::Timeout;
use std::time::Duration;

use indicatif::ProgressBar;
use serde::Serialize;

/// A stream for `write!`. Control characters are shown as symbols, so a terminal never obeys them.
pub struct Output(BufWriter<Box<dyn Write>>);

impl Output {
    pub fn stdout() -> Self {
        Self(BufWriter::new(Box::new(io::stdout())))
    }

    /// Prints one JSON value on a line of its own.
    pub fn json(&mut self, value: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut *self, value)?;
        writeln!(self)
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let is_control = |c: char| c.is_control() && c != '\n' && c != '\t';
        // `write!` and JSON both write whole characters.
        for run in String::from_utf8_lossy(bytes).split_inclusive(is_control) {
            let plain = run.strip_suffix(is_control).unwrap_or(run);
            ignore_broken_pipe(self.0.write_all(plain.as_bytes()))?;
            ignore_broken_pipe(match run[plain.len()..].chars().next() {
                None => Ok(()),
                // The UTF-8 of U+2400 onward, which are pictures of these characters.
                Some(c @ ..' ') => self.0.write_all(&[0xe2, 0x90, 0x80 + c as u8]),
                // JSON leaves the rest unescaped, and reads them back from this.
                Some(c) => write!(self.0, "\\u{:04x}", u32::from(c)),
            })?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        ignore_broken_pipe(self.0.flush())
    }
}

/// A reader such as `head` may leave early. The command still ends with its true status.
fn ignore_broken_pipe(result: io::Result<()>) -> io::Result<()> {
    result.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
    )
}

/// Prints a message on standard error.
pub fn eprint_line(message: impl Display) {
    // If this fails, there is nowhere left to say so.
    let _ = writeln!(Output(BufWriter::new(Box::new(io::stderr()))), "{message}");
}

/// Runs some work, and meanwhile keeps a progress bar up to date on the terminal.
pub fn with_progress<T>(
    bar: ProgressBar,
    update: impl Fn(&ProgressBar) + Send,
    work: impl FnOnce() -> T,
) -> T {
    std::thread::scope(|scope| {
        let (_running, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            while finished.recv_timeout(Duration::from_millis(200)) == Err(Timeout) {
                update(&bar);
            }
            bar.finish_and_clear();
        });
        work()
    })
}
