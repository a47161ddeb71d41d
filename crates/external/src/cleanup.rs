//! Stops the programs and removes the temporary folders of a run that a signal or a panic ends.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::process_tree;

/// What must not outlive cmgen.
pub(crate) enum Leftover {
    /// Holds the id of the process.
    Program(u32),
    Folder(PathBuf),
}

struct Registry {
    leftovers: BTreeMap<u64, Leftover>,
    next_key: u64,
    handles_signals: bool,
    is_listening: bool,
}

static REGISTRY: Mutex<Registry> =
    Mutex::new(Registry { leftovers: BTreeMap::new(), next_key: 0, handles_signals: false, is_listening: false });

/// After a signal the lock is never given back, so that nothing new starts while cmgen ends.
fn registry() -> MutexGuard<'static, Registry> {
    REGISTRY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Decides whether a signal that ends the process cleans up first. Only a program may decide that, not a library.
///
/// Nothing listens until there is something to clean up. A command that handles signals itself switches this off.
pub fn clean_up_on_signals(is_on: bool) {
    registry().handles_signals = is_on;
}

/// For a program whose panics abort, and so run no destructor.
pub fn clean_up_on_panic() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report(panic);
        // The thread that panics may be the one that holds the lock.
        if let Ok(registry) = REGISTRY.try_lock() {
            registry.clean_up();
        }
    }));
}

impl Registry {
    fn clean_up(&self) {
        let (mut programs, mut folders) = (Vec::new(), Vec::new());
        for leftover in self.leftovers.values() {
            match leftover {
                Leftover::Program(id) => programs.push(*id),
                Leftover::Folder(path) => folders.push(path),
            }
        }
        process_tree::stop(&programs);
        for folder in folders {
            _ = std::fs::remove_dir_all(folder);
        }
    }
}

/// Dropping it says that the leftover is gone.
pub(crate) struct Registration(u64);

impl Drop for Registration {
    fn drop(&mut self) {
        registry().leftovers.remove(&self.0);
    }
}

/// Makes something and registers it in one step, so that no signal comes between the two.
pub(crate) fn register<T>(
    make: impl FnOnce() -> io::Result<T>,
    leftover: impl FnOnce(&T) -> Leftover,
) -> io::Result<(T, Registration)> {
    let mut registry = registry();
    if registry.handles_signals && !std::mem::replace(&mut registry.is_listening, true) {
        #[cfg(unix)]
        signals::listen()?;
    }
    let (made, key) = (make()?, registry.next_key);
    registry.next_key += 1;
    registry.leftovers.insert(key, leftover(&made));
    Ok((made, Registration(key)))
}

/// Does some short work, which a cleanup waits for. If one has begun, this never returns.
pub(crate) fn unless_ending<T>(work: impl FnOnce() -> T) -> T {
    let _registry = registry();
    work()
}

#[cfg(unix)]
mod signals {
    use std::{fs, io, thread};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::iterator::Signals;

    use super::registry;

    pub(super) fn listen() -> io::Result<()> {
        let ignored = ignored_signals().unwrap_or(0);
        let is_heeded = |signal: &i32| ignored & (1 << (signal - 1)) == 0;
        let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().filter(is_heeded))?;
        thread::Builder::new().spawn(move || signals.forever().for_each(end)).map(drop)
    }

    /// Returns the mask of the signals that `nohup` or a shell told cmgen to ignore. Only Linux shows it.
    fn ignored_signals() -> Option<u64> {
        let status = fs::read_to_string("/proc/self/status").ok()?;
        u64::from_str_radix(status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?.trim(), 16).ok()
    }

    fn end(signal: i32) {
        let registry = registry();
        if !registry.handles_signals {
            return;
        }
        registry.clean_up();
        _ = signal_hook::low_level::emulate_default_handler(signal);
    }
}
