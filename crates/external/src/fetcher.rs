//! Everything that one run fetches: each thing once, and pinned commits once for all runs.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use cmgen_source::{Diagnostic, Requirement, Result, hide_credentials};
use etcetera::BaseStrategy;
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use crate::memo::Memo;
use crate::{RepoUrl, git, http, scratch};

/// Dropping it removes the checkouts that are not in the cache.
#[derive(Default)]
pub struct Fetcher {
    offline: bool,
    checkouts: Memo<(String, String, bool), Result<PathBuf>>,
    downloads: Memo<String, Result<Arc<[u8]>>>,
    temporary: Mutex<Vec<TempDir>>,
}

impl Fetcher {
    /// With `offline`, only the cache is used.
    pub fn new(offline: bool) -> Self {
        Self { offline, ..Self::default() }
    }

    /// The folder, free of symbolic links, that holds the top of the repository at the URL's ref.
    pub fn checkout(&self, url: &RepoUrl) -> Result<PathBuf> {
        self.checkouts.get((url.repository.clone(), url.reference.clone(), url.submodules), || {
            self.check_out(url).map_err(|error| match &*url.reference {
                "" => error.context(format!("cannot fetch `{}`", url.repository)),
                reference => error.context(format!("cannot fetch `{reference}` of `{}`", url.repository)),
            })
        })
    }

    pub fn is_cached(&self, url: &RepoUrl) -> bool {
        folder_in_cache(url).is_some_and(|folder| folder.is_dir())
    }

    pub fn download(&self, url: &str) -> Result<Arc<[u8]>> {
        self.downloads.get(url.to_owned(), || {
            let body = if self.offline { Err(needs_network("`--offline` allows no download")) } else { http::get(url) };
            body.map(Arc::from).map_err(|error| error.context(format!("cannot download `{url}`")))
        })
    }

    /// A new folder that lasts as long as the run.
    pub fn temporary_folder(&self) -> Result<PathBuf> {
        let folder = scratch::folder()?;
        let path = folder.path().to_owned();
        self.temporary.lock().unwrap_or_else(PoisonError::into_inner).push(folder);
        Ok(path)
    }

    fn check_out(&self, url: &RepoUrl) -> Result<PathBuf> {
        let destination = folder_in_cache(url);
        if let Some(cached) = destination.as_ref().and_then(|destination| dunce::canonicalize(destination).ok()) {
            return Ok(cached);
        }
        if self.offline {
            return Err(needs_network("it is not in the cache, and `--offline` allows no fetch")
                .note("a base is cached once it has been built with a full commit id as its `ref`"));
        }
        // A cache that cannot be written, as in a read-only container, only makes the run slower.
        let staged = destination.and_then(|destination| {
            let staging = scratch::folder_in(destination.parent()?).ok()?;
            Some((staging.path().with_file_name(destination.file_name()?), staging))
        });
        let Some((destination, staging)) = staged else {
            let folder = self.temporary_folder()?;
            return git::check_out(url, &folder).map(|()| folder);
        };
        git::check_out(url, staging.path())?;
        scratch::publish(staging.path(), &destination).map(|()| destination)
    }
}

pub(crate) fn needs_network(message: &str) -> Diagnostic {
    Diagnostic::new(message).help("run without `--offline`").requiring(Requirement::Network)
}

/// The name leaves credentials out, so that a new token finds the old checkout.
fn folder_in_cache(url: &RepoUrl) -> Option<PathBuf> {
    if !url.is_pinned() {
        return None;
    }
    let repository = hide_credentials(&url.repository).replacen("://***@", "://", 1);
    let digest = Sha256::digest(format!("{repository}\n{}", url.submodules));
    let digest: String = digest[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    let cache = etcetera::choose_base_strategy().ok()?.cache_dir();
    Some(cache.join("cmgen").join("git").join(format!("{}-{digest}", url.reference.to_lowercase())))
}
