//! A line on the terminal for work that takes more than a second.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use cmgen_workspace::Progress;

const SHOWN_AFTER: Duration = Duration::from_secs(1);
const REDRAWN_EVERY: Duration = Duration::from_millis(100);
const ERASE_LINE: &str = "\r\x1b[K";

/// Does `work`, which must not print, and shows meanwhile how far it has come.
pub(crate) fn show<R>(progress: &Progress, work: impl FnOnce() -> R) -> R {
    // pre-commit gives a hook a terminal, but stores what it prints.
    let is_stored = std::env::var_os("PRE_COMMIT").is_some_and(|value| value == "1");
    let is_dumb = std::env::var_os("TERM").is_some_and(|value| value == "dumb");
    if is_stored || is_dumb || !io::stderr().is_terminal() {
        return work();
    }
    thread::scope(|scope| {
        let (_is_working, finished) = mpsc::channel();
        // Without a thread the work goes on unseen.
        thread::Builder::new().spawn_scoped(scope, move || draw_until(&finished, progress)).ok();
        work()
    })
}

/// Draws until the sender is dropped, and then erases the line.
fn draw_until(finished: &Receiver<()>, progress: &Progress) {
    let (began, mut drawn, mut pause) = (Instant::now(), String::new(), SHOWN_AFTER);
    while finished.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
        let seconds = began.elapsed().as_secs();
        let text = match progress.counts() {
            (done, total @ 2..) => format!("{ERASE_LINE}building, {done} of {total} overlays done, {seconds} s"),
            _ => format!("{ERASE_LINE}building, {seconds} s"),
        };
        if text != drawn {
            io::stderr().write_all(text.as_bytes()).ok();
        }
        (drawn, pause) = (text, REDRAWN_EVERY);
    }
    if !drawn.is_empty() {
        io::stderr().write_all(ERASE_LINE.as_bytes()).ok();
    }
}
