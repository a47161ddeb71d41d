//! Works through overlays on all cores. Results come in the overlays' order, however the threads ran.

use std::collections::HashMap;
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

use cmgen_kustomize::{Build, Builder, Options};
use cmgen_source::Result;

use crate::progress::Progress;
use crate::selection::Overlay;

/// Enough for the deepest input within the limits, in a debug build too.
const STACK_BYTES: usize = 16 << 20;

/// Builds each overlay and hands it to `work`, which should keep little of it, and must not print.
///
/// Only one build for each core is held at a time. Overlays with equal options share their bases.
pub(crate) fn build_each<R: Send>(overlays: &[Overlay], work: impl Fn(&Overlay, Result<Build>) -> R + Sync) -> Vec<R> {
    let progress = Progress::new(overlays.len());
    if let [only] = overlays {
        return vec![work(only, progress.builder(only.options.clone()).build_once(&only.folder))];
    }
    let mut builders: HashMap<&Options, Builder> = HashMap::new();
    for overlay in overlays {
        builders.entry(&overlay.options).or_insert_with(|| Builder::new(overlay.options.clone()));
    }
    map(overlays, &progress, |overlay| work(overlay, builders[&overlay.options].build(&overlay.folder)))
}

/// The result of `work` for each item. A single item starts no thread.
pub(crate) fn map<T: Sync, R: Send>(items: &[T], progress: &Progress, work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    if items.len() < 2 {
        return items.iter().map(work).collect();
    }
    let next = AtomicUsize::new(0);
    let work_through = || {
        let indexes = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let results = indexes.map_while(|index| Some((index, work(items.get(index)?))));
        results.inspect(|_| progress.advance()).collect::<Vec<_>>()
    };
    let mut results = thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work_through).ok();
        let others: Vec<_> = (1..cores().min(items.len())).map_while(spawn).collect();
        let mut results = work_through();
        for other in others {
            results.extend(other.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
        results
    });
    results.sort_unstable_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}
