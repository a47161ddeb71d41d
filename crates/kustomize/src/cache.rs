//! What builds share, by path. It forgets what has fallen out of use, so memory does not grow with the overlays.

use std::mem;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cmgen_source::Result;
use foldhash::HashMap;

pub(crate) struct Cache<T>(Mutex<Cached<T>>);

struct Cached<T> {
    young: HashMap<PathBuf, Arc<T>>,
    old: HashMap<PathBuf, Arc<T>>,
}

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(Mutex::new(Cached { young: HashMap::default(), old: HashMap::default() }))
    }
}

impl<T> Cache<T> {
    pub(crate) fn get(&self, path: &Path) -> Option<Arc<T>> {
        let Cached { young, old } = &mut *self.lock();
        young.extend(old.remove_entry(path));
        young.get(path).cloned()
    }

    pub(crate) fn insert(&self, path: &Path, value: Arc<T>) {
        self.lock().young.insert(path.to_owned(), value);
    }

    /// No lock is held while `make` runs, so two threads may both make a value. They make the same.
    pub(crate) fn get_or_make(&self, path: &Path, make: impl FnOnce() -> Result<T>) -> Result<Arc<T>> {
        if let Some(known) = self.get(path) {
            return Ok(known);
        }
        let value = Arc::new(make()?);
        self.insert(path, Arc::clone(&value));
        Ok(value)
    }

    /// Forgets what has not been used since the last call.
    pub(crate) fn age(&self) {
        let unused = {
            let Cached { young, old } = &mut *self.lock();
            mem::replace(old, mem::take(young))
        };
        // Freeing takes time, and other builds need the lock.
        drop(unused);
    }

    fn lock(&self) -> MutexGuard<'_, Cached<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_in_use_outlives_two_ages() {
        let (cache, used, unused) = (Cache::default(), Path::new("used"), Path::new("unused"));
        [used, unused].into_iter().for_each(|path| cache.insert(path, Arc::new(())));
        cache.age();
        cache.get(used);
        cache.age();
        assert!(cache.get(used).is_some() && cache.get(unused).is_none());
    }
}
