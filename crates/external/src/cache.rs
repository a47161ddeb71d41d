//! Where the checkouts of pinned commits are kept between runs.
//!
//! A commit decides its files only together with git's settings, so those are a part of the folder's name. What a
//! filter such as Git LFS makes of a file cannot be told from any setting, so such a checkout serves only `--offline`.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use cmgen_source::hide_credentials;
use etcetera::BaseStrategy;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use crate::RepoUrl;
use crate::git_runner::Git;

/// The settings, and the user's own attributes, by which git changes the files that it checks out.
static CHECKOUT_SETTINGS: LazyLock<String> = LazyLock::new(|| {
    let listed = Git::in_other_repository(Path::new("/")).read(&["var", "-l"]).unwrap_or_default();
    let listed = String::from_utf8_lossy(&listed);
    let settings = listed.lines().filter_map(|line| match line.split_once('=').unwrap_or((line, "")) {
        ("core.autocrlf" | "core.eol" | "core.symlinks", _) => Some(line.to_owned()),
        ("GIT_ATTR_GLOBAL" | "GIT_ATTR_SYSTEM", file) => fs::read_to_string(file).ok(),
        _ => None,
    });
    settings.collect::<Vec<_>>().join("\n")
});

/// The two folders in which the cache may hold one commit.
pub(crate) struct CacheEntry {
    pub(crate) parent: PathBuf,
    /// Any run may use this checkout.
    reusable: String,
    /// This checkout was filtered, or was made with settings that are not known.
    offline_only: String,
}

impl CacheEntry {
    /// Returns `None` for a ref that can move. The names leave credentials out, so a new token finds the old checkout.
    pub(crate) fn of(url: &RepoUrl) -> Option<Self> {
        if !url.is_pinned() {
            return None;
        }
        let repository = hide_credentials(&url.repository).replacen("://***@", "://", 1);
        let name = format!("{}-{}", url.reference.to_lowercase(), digest(&format!("{repository}\n{}", url.submodules)));
        let parent = etcetera::choose_base_strategy().ok()?.cache_dir().join("cmgen").join("git");
        Some(Self { parent, reusable: format!("{name}-{}", digest(&CHECKOUT_SETTINGS)), offline_only: name })
    }

    /// Returns the cached checkout, free of symbolic links.
    pub(crate) fn find(&self, offline: bool) -> Option<PathBuf> {
        let mut names = [&self.reusable].into_iter().chain(offline.then_some(&self.offline_only));
        names.find_map(|name| dunce::canonicalize(self.parent.join(name)).ok())
    }

    /// Returns the lasting path of a fresh checkout, or `None` if an earlier filtered one has that path.
    pub(crate) fn destination(&self, checkout: &Path) -> Option<PathBuf> {
        if !names_filter(checkout) {
            return Some(checkout.with_file_name(&self.reusable));
        }
        Some(checkout.with_file_name(&self.offline_only)).filter(|path| !path.exists())
    }
}

/// Tells whether any attributes give a file to a filter, whether or not that filter is installed now.
fn names_filter(checkout: &Path) -> bool {
    let files = WalkDir::new(checkout).into_iter().flatten();
    let files = files.filter(|file| file.file_name() == ".gitattributes" && file.file_type().is_file());
    let attributes = files.filter_map(|file| fs::read(file.path()).ok());
    let mut texts =
        attributes.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).chain([CHECKOUT_SETTINGS.clone()]);
    texts.any(|text| text.contains("filter="))
}

fn digest(text: &str) -> String {
    Sha256::digest(text)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}
