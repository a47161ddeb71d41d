//! Waits for several fetches or programs at once. That needs no cores, so it has threads of its own.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// Below the ten unauthenticated connections at which sshd starts to drop them.
const MOST_AT_ONCE: usize = 8;

/// The result of `work` for each item, in their order.
pub fn in_parallel<T: Sync, R: Send + Sync>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let jobs: Vec<_> = items.iter().map(|item| (item, OnceLock::new())).collect();
    let next = AtomicUsize::new(0);
    let work_through = || {
        while let Some((item, result)) = jobs.get(next.fetch_add(1, Ordering::Relaxed)) {
            result.get_or_init(|| work(item));
        }
    };
    thread::scope(|scope| {
        for _ in 1..items.len().min(MOST_AT_ONCE) {
            scope.spawn(work_through);
        }
        work_through();
    });
    jobs.into_iter().filter_map(|(_, result)| result.into_inner()).collect()
}
