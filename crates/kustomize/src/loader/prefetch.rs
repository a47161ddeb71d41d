//! Fetches URLs side by side, ahead of the build that will ask for them one by one.
//!
//! This starts only at the first URL, so a build without one does no extra work. Failures are passed
//! over: the fetcher remembers them, and the build reports them in its own order.

use std::collections::BTreeSet;
use std::path::PathBuf;

use cmgen_external::{Fetcher, RepoUrl, is_http_url};
use foldhash::HashSet;

use super::Loader;
use crate::config::KustomizationFile;
use crate::inputs::{Input, Inputs, Role};
use crate::ledger::MAX_LAYERS;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Wanted {
    File,
    Repository,
    Either,
}

#[derive(Default)]
struct Urls {
    folders: HashSet<PathBuf>,
    urls: BTreeSet<(String, Wanted)>,
}

impl Loader<'_> {
    /// Covers all kustomizations that the overlay, or the remote base that this is in, reaches by paths.
    pub(super) fn prefetch(&self) {
        let start = self.within_repository().last().unwrap_or(self);
        if start.has_prefetched.replace(true) || self.run.builder.options.offline {
            return;
        }
        let mut found = Urls::default();
        found.visit(start, 0);
        let fetcher = &self.run.builder.fetcher;
        cmgen_parallel::map_waiting(&Vec::from_iter(found.urls), |(url, wanted)| fetch(fetcher, url, wanted));
    }
}

impl Urls {
    fn visit(&mut self, loader: &Loader<'_>, depth: usize) {
        if depth > MAX_LAYERS || !self.folders.insert(loader.root().to_owned()) {
            return;
        }
        let Ok(file) = KustomizationFile::load(loader) else { return };
        for Input { role, path, .. } in Inputs::of_kustomization(&file.root).entries {
            let wanted = match role {
                Role::Resource | Role::Plugins => Wanted::Either,
                Role::Component => Wanted::Repository,
                Role::Files | Role::File => Wanted::File,
                Role::Folder => continue,
            };
            let is_repository = || wanted != Wanted::File && RepoUrl::parse(&path).is_some() && !loader.is_file(&path);
            if is_http_url(&path) || is_repository() {
                self.urls.insert((path.to_string(), wanted));
            } else if wanted != Wanted::File
                && let Ok(below) = loader.local_folder(&path)
            {
                self.visit(&below, depth + 1);
            }
        }
    }
}

fn fetch(fetcher: &Fetcher, url: &str, wanted: &Wanted) {
    let repository = RepoUrl::parse(url).filter(|_| *wanted != Wanted::File);
    let may_be_file = *wanted != Wanted::Repository && is_http_url(url);
    // A forge answers with a web page where the URL is a repository's.
    let is_file = || fetcher.download(url).is_ok_and(|body| !body.trim_ascii_start().starts_with(b"<"));
    if repository.as_ref().is_some_and(|repository| fetcher.is_cached(repository)) || (may_be_file && is_file()) {
        return;
    }
    let _ = repository.map(|repository| fetcher.checkout(&repository));
}
