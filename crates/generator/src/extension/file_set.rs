//! A folder or a glob under `files`.

use cmgen_resource::server::is_valid_key;
use cmgen_source::{Diagnostic, Result};
use globset::{GlobBuilder, GlobMatcher};

use crate::{PathKind, Sources};

/// How many files and folders one glob may look at. Links can make a tree endless.
const MAX_VISITS: usize = 100_000;

/// Whether a path that does not exist is to be taken for a glob.
pub fn is_glob(path: &str) -> bool {
    path.contains(['*', '?', '[', '{']) && !path.contains("://")
}

/// Whether a glob takes in a path, both written with `/` from the same folder.
pub fn glob_matches(glob: &str, path: &str) -> bool {
    matcher(glob).is_ok_and(|matcher| matcher.is_match(path))
}

fn matcher(glob: &str) -> Result<GlobMatcher> {
    let built = GlobBuilder::new(glob).literal_separator(true).backslash_escape(true).build();
    built
        .map(|glob| glob.compile_matcher())
        .map_err(|error| Diagnostic::new(format!("`{glob}` is not a valid glob: {}", error.kind())))
}

/// The files that a folder or glob stands for, sorted. `None` if `path` is neither.
pub(crate) fn expand(key: Option<&str>, path: &str, sources: &dyn Sources) -> Result<Option<Vec<String>>> {
    let mut walk = GlobWalk { sources, found: Vec::new(), visits: 0 };
    let what = match sources.kind_of(path) {
        Some(PathKind::Folder) => "directory",
        None if is_glob(path) => "glob",
        _ => return Ok(None),
    };
    if key.is_some() {
        return Err(Diagnostic::new(format!("the {what} `{path}` cannot have a key of its own"))
            .help("remove `KEY=`: each file's name is its key"));
    }
    match what {
        "directory" => walk.visit(format!("{}/", path.trim_end_matches('/')), &[Segment::Pattern(matcher("*")?)])?,
        _ => walk.visit(String::new(), &path.split('/').map(Segment::new).collect::<Result<Vec<_>>>()?)?,
    }
    let mut found = walk.found;
    found.sort_unstable();
    found.dedup();
    if found.is_empty() {
        return Err(Diagnostic::new(format!("the {what} `{path}` has no files"))
            .note("hidden files and directories are skipped"));
    }
    match found.iter().find(|path| !path.rsplit('/').next().is_some_and(is_valid_key)) {
        Some(path) => Err(Diagnostic::new(format!("the name of `{path}` is not a valid key"))
            .help("rename the file so that it has only letters, digits, `-`, `_` and `.`, or list it as `KEY=PATH`")),
        None => Ok(Some(found)),
    }
}

enum Segment<'a> {
    Literal(&'a str),
    Pattern(GlobMatcher),
    /// `**` matches any number of folders.
    AnyFolders,
}

impl<'a> Segment<'a> {
    fn new(text: &'a str) -> Result<Self> {
        match text {
            "**" => Ok(Self::AnyFolders),
            glob if is_glob(glob) => matcher(glob).map(Self::Pattern),
            literal => Ok(Self::Literal(literal)),
        }
    }
}

struct GlobWalk<'a> {
    sources: &'a dyn Sources,
    found: Vec<String>,
    visits: usize,
}

impl GlobWalk<'_> {
    /// `folder` is empty or ends in `/`.
    fn visit(&mut self, folder: String, segments: &[Segment<'_>]) -> Result<()> {
        let Some((segment, rest)) = segments.split_first() else { return Ok(()) };
        let visible =
            || self.sources.list(&folder).map(|names| names.into_iter().filter(|name| !name.starts_with('.')));
        let (names, below): (Vec<String>, _) = match segment {
            Segment::Literal(name) => (vec![(*name).to_owned()], rest),
            Segment::Pattern(matcher) => (visible()?.filter(|name| matcher.is_match(name)).collect(), rest),
            Segment::AnyFolders => (visible()?.collect(), segments),
        };
        if matches!(segment, Segment::AnyFolders) {
            self.visit(folder.clone(), rest)?;
        }
        for name in names {
            self.visits += 1;
            if self.visits > MAX_VISITS {
                return Err(Diagnostic::new(format!("a glob may search at most {MAX_VISITS} files and directories"))
                    .help("use a more specific pattern"));
            }
            let path = format!("{folder}{name}");
            match self.sources.kind_of(if path.is_empty() { "/" } else { &path }) {
                Some(PathKind::File) if rest.is_empty() && !name.starts_with('.') => self.found.push(path),
                Some(PathKind::Folder) => self.visit(path + "/", below)?,
                _ => {}
            }
        }
        Ok(())
    }
}
