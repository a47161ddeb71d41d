//! Fetches URLs side by side, ahead of the build that will ask for them one by one.
//!
//! This starts only at the first URL, so a build without one does no extra work. Failures are passed
//! over: the fetcher remembers them, and the build reports them in its own order.

use std::collections::BTreeSet;
use std::path::PathBuf;

use cmgen_external::{Fetcher, RepoUrl, is_http_url};
use cmgen_generator::split_file_source;
use cmgen_yaml::Node;
use foldhash::HashSet;

use super::Loader;
use crate::config::KustomizationFile;
use crate::ledger::MAX_LAYERS;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Wanted {
    File,
    Repository,
    Either,
}

#[derive(Default)]
struct Survey {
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
        self.run.builder.files.expect_wait();
        let mut survey = Survey::default();
        survey.visit(start, 0);
        let fetcher = &self.run.builder.fetcher;
        cmgen_parallel::map_waiting(&Vec::from_iter(survey.urls), |(url, wanted)| fetch(fetcher, url, wanted));
    }
}

impl Survey {
    fn visit(&mut self, loader: &Loader<'_>, depth: usize) {
        if depth > MAX_LAYERS || !self.folders.insert(loader.root().to_owned()) {
            return;
        }
        let Ok(KustomizationFile { fields, .. }) = KustomizationFile::load(loader) else { return };
        let resources = fields.all_resources().map(|entry| (entry, Wanted::Either));
        for (entry, wanted) in resources.chain(fields.components.iter().map(|entry| (entry, Wanted::Repository))) {
            if is_http_url(entry) || (RepoUrl::parse(entry).is_some() && !loader.is_file(entry)) {
                self.urls.insert((entry.to_string(), wanted));
            } else if let Ok(below) = loader.local_folder(entry) {
                self.visit(&below, depth + 1);
            }
        }
        let generators = || fields.config_map_generator.iter().chain(&fields.secret_generator);
        let sources =
            |field| generators().filter_map(move |args| args.node.get(field)).flat_map(Node::items).map(Node::text);
        let files = sources("files").filter_map(|source| Some(split_file_source(source).ok()?.1));
        let patches = fields.patches.iter().filter_map(|patch| Some(patch.path.as_ref()?.as_str()));
        let urls =
            files.chain(sources("envs")).chain(sources("dotenvs")).chain(patches).filter(|path| is_http_url(path));
        self.urls.extend(urls.map(|url| (url.to_owned(), Wanted::File)));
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
