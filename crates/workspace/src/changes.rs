//! The changes that `--changed`, `--staged` and `--since` ask about.

use std::path::{Path, PathBuf};

use cmgen_source::Result;

use crate::git::{Repository, Status};
use crate::paths::real_file;
use crate::query::Query;

#[derive(Default)]
pub struct Changes {
    /// What changed, came or went. `None` if no flag asks for changes.
    pub paths: Option<Vec<PathBuf>>,
    /// Known under `--staged` and `--since`.
    pub repository: Option<Repository>,
    /// Known under `--staged`.
    pub status: Option<Status>,
    /// The merge base, under `--since`.
    pub base_commit: Option<String>,
}

impl Changes {
    pub(crate) fn asked_by(query: &Query, root: &Path) -> Result<Self> {
        let mut paths = query.changed.iter().map(|file| real_file(file)).collect::<Result<Vec<_>>>()?;
        if !query.staged && query.since.is_none() {
            return Ok(Self { paths: Some(paths).filter(|paths| !paths.is_empty()), ..Self::default() });
        }
        let repository = Repository::discover(root)?;
        let status = query.staged.then(|| repository.status()).transpose()?;
        paths.extend(status.iter().flat_map(|status| status.staged.iter().cloned()));
        let base_commit = query.since.as_ref().map(|reference| repository.merge_base(reference)).transpose()?;
        if let Some(commit) = &base_commit {
            paths.extend(repository.changed_since(commit)?);
        }
        Ok(Self { paths: Some(paths), repository: Some(repository), status, base_commit })
    }
}
