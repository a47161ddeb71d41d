//! A line on the terminal for work that takes more than a second.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, Once, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use cmgen_kustomize::{Builder, Disk, EntryKind, FileSystem, Options};

const SHOWN_AFTER: Duration = Duration::from_secs(1);
const REDRAWN_EVERY: Duration = Duration::from_millis(100);
const ERASE_LINE: &str = "\r\x1b[K";

/// A build that has come this far is no small one, and is worth a thread.
const SMALL_BUILD_TIME: Duration = Duration::from_millis(20);
const SMALL_BUILD_BYTES: usize = 256 << 10;

/// Erases its line when it is dropped. Print nothing before that.
pub(crate) struct Progress(Option<Arc<Line>>);

struct Line {
    began: Instant,
    total: usize,
    done: AtomicUsize,
    bytes_read: AtomicUsize,
    ticker: Once,
    state: Mutex<State>,
}

#[derive(PartialEq)]
enum State {
    Hidden,
    Shown,
    Finished,
}

impl Progress {
    /// For work on `total` overlays. For a single one, the line appears only if [`Self::builder`] builds it.
    pub(crate) fn new(total: usize) -> Self {
        // pre-commit gives a hook a terminal, but stores what it prints.
        let is_stored = std::env::var_os("PRE_COMMIT").is_some_and(|value| value == "1");
        let is_dumb = std::env::var_os("TERM").is_some_and(|value| value == "dumb");
        if is_stored || is_dumb || !io::stderr().is_terminal() {
            return Self(None);
        }
        let (began, ticker, state) = (Instant::now(), Once::new(), Mutex::new(State::Hidden));
        let line = Arc::new(Line { began, total, done: 0.into(), bytes_read: 0.into(), ticker, state });
        if total > 1 {
            line.start_ticking();
        }
        Self(Some(line))
    }

    /// A builder for the working tree, which starts the clock's thread once a build turns out not to be small.
    pub(crate) fn builder(&self, options: Options) -> Builder {
        match &self.0 {
            Some(line) => Builder::with_files(options, Arc::new(Watched(Arc::clone(line)))),
            None => Builder::new(options),
        }
    }

    pub(crate) fn advance(&self) {
        if let Some(line) = &self.0 {
            line.done.fetch_add(1, Ordering::Relaxed);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        let Some(line) = &self.0 else { return };
        let mut state = line.state.lock().unwrap_or_else(PoisonError::into_inner);
        if std::mem::replace(&mut *state, State::Finished) == State::Shown {
            io::stderr().write_all(ERASE_LINE.as_bytes()).ok();
        }
    }
}

impl Line {
    fn start_ticking(self: &Arc<Self>) {
        self.ticker.call_once(|| {
            let line = Arc::clone(self);
            let tick = move || {
                thread::sleep(SHOWN_AFTER.saturating_sub(line.began.elapsed()));
                let mut drawn = String::new();
                while line.draw(&mut drawn) {
                    thread::sleep(REDRAWN_EVERY);
                }
            };
            // Without a thread the work goes on unseen.
            thread::Builder::new().spawn(tick).ok();
        });
    }

    /// Returns whether the work is still going on.
    fn draw(&self, drawn: &mut String) -> bool {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        if *state == State::Finished {
            return false;
        }
        let (done, seconds) = (self.done.load(Ordering::Relaxed), self.began.elapsed().as_secs());
        let text = match self.total {
            1 => format!("{ERASE_LINE}building, {seconds} s"),
            total => format!("{ERASE_LINE}building, {done} of {total} overlays done, {seconds} s"),
        };
        if text != *drawn {
            io::stderr().write_all(text.as_bytes()).ok();
            (*drawn, *state) = (text, State::Shown);
        }
        true
    }
}

/// The disk, with an eye on how much a build asks of it.
struct Watched(Arc<Line>);

impl FileSystem for Watched {
    fn resolve(&self, path: &Path, known: &Path) -> io::Result<(PathBuf, EntryKind)> {
        Disk.resolve(path, known)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let (line, bytes) = (&self.0, Disk.read(path)?);
        let bytes_read = line.bytes_read.fetch_add(bytes.len(), Ordering::Relaxed) + bytes.len();
        if bytes_read > SMALL_BUILD_BYTES || line.began.elapsed() > SMALL_BUILD_TIME {
            line.start_ticking();
        }
        Ok(bytes)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        Disk.list(folder)
    }

    fn is_disk(&self) -> bool {
        true
    }

    fn expect_wait(&self) {
        self.0.start_ticking();
    }
}
