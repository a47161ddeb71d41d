//! How far the work on many targets has come.

use std::sync::atomic::{AtomicUsize, Ordering};

/// Counts that another thread may read at any time.
#[derive(Default)]
pub struct Progress {
    done: AtomicUsize,
    total: AtomicUsize,
}

impl Progress {
    /// How many targets are done, and of how many.
    pub fn counts(&self) -> (usize, usize) {
        (self.done.load(Ordering::Relaxed), self.total.load(Ordering::Relaxed))
    }

    /// Does `work` for each item on all cores, and counts them. The results are in the items' order.
    pub fn map<'a, T: Sync, R: Send>(&self, items: &'a [T], work: impl Fn(&'a T) -> R + Sync) -> Vec<R> {
        self.done.store(0, Ordering::Relaxed);
        self.total.store(items.len(), Ordering::Relaxed);
        cmgen_parallel::map(items, |item| {
            let result = work(item);
            self.done.fetch_add(1, Ordering::Relaxed);
            result
        })
    }
}
