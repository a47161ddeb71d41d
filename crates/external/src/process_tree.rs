//! Stops a program together with all that it has started.
//!
//! A program gets a process group of its own, and the group is stopped. On a terminal it stays in cmgen's group
//! instead, since only that one may ask for a passphrase, and its descendants are looked up.

#[cfg(unix)]
pub(crate) use unix::{isolate, stop};
#[cfg(windows)]
pub(crate) use windows::{isolate, stop};

#[cfg(unix)]
mod unix {
    use std::os::unix::process::CommandExt;
    use std::process::Command;
    use std::sync::LazyLock;
    use std::time::Duration;
    use std::{fs, thread};

    use rustix::process::{Pid, Signal, kill_process, kill_process_group};

    /// A program has this long to remove its own temporary files before it is killed.
    const GRACE: Duration = Duration::from_millis(100);

    static HAS_TERMINAL: LazyLock<bool> = LazyLock::new(|| fs::File::open("/dev/tty").is_ok());

    pub(crate) fn isolate(command: &mut Command) {
        if !*HAS_TERMINAL {
            command.process_group(0);
        }
    }

    pub(crate) fn stop(programs: &[u32]) {
        if programs.is_empty() {
            return;
        }
        let ids = if *HAS_TERMINAL { with_descendants(programs) } else { programs.to_vec() };
        let send = |signal| {
            for id in ids.iter().filter_map(|&id| Pid::from_raw(id.try_into().ok()?)) {
                _ = if *HAS_TERMINAL { kill_process(id, signal) } else { kill_process_group(id, signal) };
            }
        };
        send(Signal::TERM);
        thread::sleep(GRACE);
        send(Signal::KILL);
    }

    /// Asks `ps`, the one way that Linux and macOS share. Without it only the programs themselves are known.
    fn with_descendants(programs: &[u32]) -> Vec<u32> {
        let listed = Command::new("ps").args(["-A", "-o", "pid=", "-o", "ppid="]).output();
        let listed = listed.map(|listed| String::from_utf8_lossy(&listed.stdout).into_owned()).unwrap_or_default();
        let ids: Vec<u32> = listed.split_whitespace().filter_map(|id| id.parse().ok()).collect();
        let (child_and_parent, _) = ids.as_chunks::<2>();
        let mut tree = programs.to_vec();
        while let Some([child, _]) =
            child_and_parent.iter().find(|[child, parent]| tree.contains(parent) && !tree.contains(child))
        {
            tree.push(*child);
        }
        tree
    }
}

#[cfg(windows)]
mod windows {
    use std::process::Command;

    pub(crate) fn isolate(_: &mut Command) {}

    pub(crate) fn stop(programs: &[u32]) {
        for id in programs {
            _ = Command::new("taskkill").args(["/F", "/T", "/PID", &id.to_string()]).output();
        }
    }
}
