//! The same choice of targets, made in the repository as it was before the changes.

use std::sync::Arc;

use cmgen_source::Result;

use super::Selection;
use super::search::{Scope, Search};
use crate::changes::Changes;

impl Selection {
    /// What the changed files affected in the [earlier](Self::earlier) repository, so also the targets that are gone.
    ///
    /// It has nothing earlier itself.
    pub fn before_changes(&self) -> Result<Option<Self>> {
        let Some(earlier) = self.earlier() else { return Ok(None) };
        let changes = Arc::new(Changes { paths: self.changes.paths.clone(), ..Changes::default() });
        let found = Search::run(earlier, &self.query, &Scope::of(&self.query)?, changes.paths.as_deref())?;
        Ok(Some(Self { changes, asked: self.asked.clone(), ..Self::of_targets(earlier.clone(), found.targets) }))
    }
}
