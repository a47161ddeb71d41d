//! Keeps output from taking the place of a file that its build reads.

use std::fs;
use std::path::Path;

use cmgen_kustomize::Build;
use cmgen_source::{Diagnostic, Result, display_path};
use foldhash::HashSet;

use super::in_place::is_hard_link;

pub struct Sources<'a>(HashSet<&'a Path>);

impl<'a> Sources<'a> {
    pub fn of(build: &'a Build) -> Self {
        Self(build.files_read.iter().map(|file| &**file).collect())
    }

    /// Fails if `output` is one of the files, under whatever name.
    pub fn refuse(&self, output: &Path) -> Result<()> {
        let Ok(metadata) = fs::metadata(output) else { return Ok(()) };
        let Ok(real) = dunce::canonicalize(output) else { return Ok(()) };
        if self.0.contains(&*real) || self.0.iter().any(|source| is_hard_link(&metadata, source)) {
            return Err(overwrites_source(output));
        }
        Ok(())
    }
}

pub fn overwrites_source(output: &Path) -> Diagnostic {
    Diagnostic::new(format!("cannot write `{}`: a build reads this file", display_path(output)))
        .help("write to another path, so that the source is not lost")
}
