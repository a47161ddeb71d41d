//! Large inputs use all cores, and small ones start no thread.

use std::sync::LazyLock;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// From this much text on, threads save more time than it takes to start them.
pub const LARGE_BYTES: usize = 128 << 10;

/// Enough for the deepest input within the limits, in a debug build too.
const STACK_BYTES: usize = 16 << 20;

/// `None` where no thread can be started, or one core is all there is.
static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    ThreadPoolBuilder::new().stack_size(STACK_BYTES).build().ok().filter(|pool| pool.current_num_threads() > 1)
});

/// The result of `work` for each item, in the items' order however the threads ran.
pub fn map<'a, T: Sync, R: Send>(items: &'a [T], is_large: bool, work: impl Fn(&'a T) -> R + Sync + Send) -> Vec<R> {
    match (is_large && items.len() > 1).then(|| POOL.as_ref()).flatten() {
        Some(pool) => pool.install(|| items.par_iter().map(work).collect()),
        None => items.iter().map(work).collect(),
    }
}
