//! The one parallel map of cmgen. Results come in the order of the items, however the threads ran.
//!
//! Internal to cmgen: no stability is promised. There is no pool: a thread is started when an item is left and a
//! core is free, and it works for that one call. So calls may be nested, and the work may wait for a lock.

use std::num::NonZero;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicIsize, AtomicUsize};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread::{self, Scope};

/// From this much text on, threads save more time than it takes to start them.
pub const LARGE_BYTES: usize = 128 << 10;

/// This stack holds the deepest input within the limits, in a debug build too.
const STACK_BYTES: usize = 16 << 20;

/// This stays below the ten unauthenticated connections at which sshd starts to drop them.
const MAX_WAITING_THREADS: isize = 8;

/// All calls share the cores, so that nested ones start no more threads than there are cores.
static FREE_CORES: LazyLock<AtomicIsize> =
    LazyLock::new(|| AtomicIsize::new(thread::available_parallelism().map_or(1, NonZero::get) as isize - 1));

/// Runs `work` on a stack as large as that of the threads started here. It starts no thread for that.
///
/// The main thread has only 1 MiB on Windows, and a thread of a test has 2 MiB.
pub fn with_large_stack<R>(work: impl FnOnce() -> R) -> R {
    stacker::grow(STACK_BYTES, work)
}

/// Returns the result of `work` for each item, using every free core. A single item starts no thread.
pub fn map<'a, T: Sync, R: Send>(items: &'a [T], work: impl Fn(&'a T) -> R + Sync) -> Vec<R> {
    map_if(true, items, work)
}

/// Works like [`map`] if the input is large, and starts no thread otherwise.
pub fn map_if<'a, T: Sync, R: Send>(is_large: bool, items: &'a [T], work: impl Fn(&'a T) -> R + Sync) -> Vec<R> {
    if is_large && items.len() > 1 { map_within(&FREE_CORES, items, work) } else { items.iter().map(work).collect() }
}

/// Works like [`map`], for items that wait for the network or for a program and so need no core.
pub fn map_waiting<'a, T: Sync, R: Send>(items: &'a [T], work: impl Fn(&'a T) -> R + Sync) -> Vec<R> {
    map_within(&AtomicIsize::new(MAX_WAITING_THREADS - 1), items, work)
}

/// Runs two different jobs at the same time, of which at least one waits for a program.
pub fn join<A: Send, B: Send>(first: impl Fn() -> A + Sync, second: impl Fn() -> B + Sync) -> (A, B) {
    let run = |&is_first: &bool| if is_first { (Some(first()), None) } else { (None, Some(second())) };
    let mut results = map_waiting(&[true, false], run).into_iter();
    let (first, second) = (results.next().and_then(|it| it.0), results.next().and_then(|it| it.1));
    first.zip(second).expect("each job has a result")
}

fn map_within<'a, T: Sync, R: Send>(
    free_threads: &AtomicIsize,
    items: &'a [T],
    work: impl Fn(&'a T) -> R + Sync,
) -> Vec<R> {
    let work = |index: usize| work(&items[index]);
    let results = Mutex::new(std::iter::repeat_with(|| None).take(items.len()).collect());
    let queue = Queue { free_threads, length: items.len(), next: AtomicUsize::new(0), work: &work, results };
    // This thread gives its core back like any other when the queue is empty, and takes it again to go on.
    thread::scope(|scope| queue.work_through(scope));
    free_threads.fetch_sub(1, Relaxed);
    queue.results.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter().flatten().collect()
}

/// The items of one call, which its threads take by index.
struct Queue<'a, R> {
    free_threads: &'a AtomicIsize,
    length: usize,
    next: AtomicUsize,
    work: &'a (dyn Fn(usize) -> R + Sync),
    results: Mutex<Vec<Option<R>>>,
}

impl<R: Send> Queue<'_, R> {
    fn work_through<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        let mut finished = Vec::new();
        while let Some(index) = Some(self.next.fetch_add(1, Relaxed)).filter(|&index| index < self.length) {
            if index + 1 < self.length && self.take_free_thread() {
                // If the system refuses a thread, the count stays lowered, so that it is not asked again.
                _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || self.work_through(scope));
            }
            finished.push((index, (self.work)(index)));
        }
        self.free_threads.fetch_add(1, Relaxed);
        let mut results = self.results.lock().unwrap_or_else(PoisonError::into_inner);
        for (index, result) in finished {
            results[index] = Some(result);
        }
    }

    fn take_free_thread(&self) -> bool {
        let free = self.free_threads.load(Relaxed);
        free > 0 && self.free_threads.compare_exchange(free, free - 1, Relaxed, Relaxed).is_ok()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn nested_calls_keep_the_order() {
        let numbers: Vec<usize> = (0..100).collect();
        let products = map(&numbers, |row| map(&numbers, |column| row * 100 + column)).concat();
        assert_eq!(products, Vec::from_iter(0..10_000));
    }

    #[test]
    fn small_input_stays_on_the_calling_thread() {
        let thread_of = |_: &u8| thread::current().id();
        let threads = [map(&[0], thread_of), map_waiting(&[0], thread_of), map_if(false, &[0; 9], thread_of)].concat();
        assert_eq!(threads, [thread::current().id(); 11]);
    }

    #[test]
    fn waiting_items_run_at_once_however_few_cores_there_are() {
        let all_have_started = Barrier::new(4);
        let leaders = map_waiting(&[(); 4], |()| all_have_started.wait().is_leader());
        assert_eq!(leaders.iter().filter(|&&is_leader| is_leader).count(), 1);
    }

    #[test]
    fn every_thread_is_given_back() {
        let free_threads = AtomicIsize::new(3);
        map_within(&free_threads, &[(); 50], |()| map_within(&free_threads, &[(); 50], |()| ()));
        assert_eq!(free_threads.into_inner(), 3);
    }
}
