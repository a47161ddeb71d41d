//! What git says of the next commit.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Status {
    /// What the commit adds, changes or deletes. A rename gives both its names.
    pub staged: BTreeSet<PathBuf>,
    /// The tracked files that may be otherwise in the working tree than in the commit.
    pub unstaged: BTreeSet<PathBuf>,
    /// The files that are neither ignored nor in the commit, so that they are missing from every other checkout.
    pub untracked: BTreeSet<PathBuf>,
}

impl Status {
    /// Reads the records of `git status --porcelain` and of `git ls-files -v`.
    pub(super) fn parse<'a>(
        changes: impl Iterator<Item = &'a [u8]>,
        flags: impl Iterator<Item = &'a [u8]>,
        path: impl Fn(&[u8]) -> PathBuf,
    ) -> Self {
        let mut status = Self::default();
        for record in changes {
            let [in_index, in_working_tree, b' ', name @ ..] = record else { continue };
            match (in_index, in_working_tree) {
                // `git add --intent-to-add` puts nothing into the commit.
                (b'?', _) | (b' ', b'A') => status.untracked.extend([path(name)]),
                // A file in conflict has no staged content yet.
                (b'U', _) | (_, b'U') | (b'A', b'A') | (b'D', b'D') | (_, b' ') => status.staged.extend([path(name)]),
                (b' ', _) => status.unstaged.extend([path(name)]),
                _ => {
                    status.staged.insert(path(name));
                    status.unstaged.insert(path(name));
                }
            }
        }
        // `git status` does not look at a file under `--assume-unchanged` or `--skip-worktree`.
        status.unstaged.extend(flags.filter_map(|record| match record {
            [b'S' | b'a'..=b'z', b' ', name @ ..] => Some(path(name)),
            _ => None,
        }));
        status
    }

    pub fn has_staged_below(&self, folder: &Path) -> bool {
        self.staged.range(folder.to_owned()..).next().is_some_and(|file| file.starts_with(folder))
    }
}
