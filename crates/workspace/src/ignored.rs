//! What git ignores, told without starting git. Outside a repository, `.gitignore` files still count.

use std::path::Path;

use ignore::WalkBuilder;

use crate::git::enclosing_root;

/// Walks what is below `root` and not ignored.
pub(crate) fn walker(root: &Path) -> WalkBuilder {
    let mut walker = WalkBuilder::new(root);
    let is_in_git = enclosing_root(root).is_some();
    walker.hidden(false).ignore(false).require_git(is_in_git).parents(is_in_git).git_global(is_in_git);
    walker.filter_entry(|entry| entry.file_name() != ".git");
    walker
}

/// Whether a path below `root` would be ignored if it came to exist, as a file or as a folder.
pub fn would_be_ignored(root: &Path, path: &Path) -> bool {
    let Ok(relative) = path.strip_prefix(root) else { return false };
    let mut matchers = walker(root).build_matchers().into_iter();
    matchers.any(|mut matcher| [false, true].into_iter().any(|is_dir| matcher.matched(relative, is_dir).is_ignore()))
}
