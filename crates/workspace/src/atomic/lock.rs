//! Lets the runs that change one kustomization take turns.

use std::fs::File;
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

/// A script may hold the same lock around cmgen, and would wait for ever.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

/// The lock is on the folder, because a rename replaces the file. It ends when this is dropped.
pub struct FolderLock {
    _folder: Option<File>,
}

impl FolderLock {
    /// Goes on without the lock where folders cannot be locked, or after a long wait.
    /// [`commit_over`](super::Staged::commit_over) then notices another run's change.
    pub fn wait_for(folder: &Path) -> Self {
        let (folder, (sender, receiver)) = (File::open(folder), mpsc::channel());
        let lock = move || sender.send(folder.and_then(|folder| folder.lock().map(|()| folder)));
        drop(std::thread::Builder::new().spawn(lock));
        Self { _folder: receiver.recv_timeout(LONGEST_WAIT).ok().and_then(Result::ok) }
    }
}
