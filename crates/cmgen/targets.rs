//! The arguments that choose targets, and the first steps that commands share.

use std::path::{Path, PathBuf};

use cmgen_kustomize::Build;
use cmgen_source::Result;
use cmgen_workspace::{BuildFlags, Query, Selection, Workspace};

use crate::{progress, terminal};

#[derive(clap::Args)]
#[command(next_help_heading = "Choosing overlays")]
pub(crate) struct SelectionFlags {
    /// A folder means the overlays in and below it; a file, those that it affects [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    filter: Filter,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Choosing overlays")]
pub(crate) struct Filter {
    /// Only the overlays that the changes in git's index affect, as they are staged
    #[arg(long)]
    staged: bool,

    /// Only the overlays that were affected since the merge base of REF and HEAD
    #[arg(long, value_name = "REF")]
    since: Option<String>,

    /// Leave out the overlays that match, as a line of `.gitignore` would; may repeat
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
}

impl SelectionFlags {
    pub(crate) fn query(&self) -> Query {
        self.filter.narrow(Query::of_paths(&self.paths))
    }
}

impl Filter {
    pub(crate) fn narrow(&self, query: Query) -> Query {
        Query { staged: self.staged, since: self.since.clone(), exclude: self.exclude.clone(), ..query }
    }
}

/// Chooses the targets, and prints the warnings about that choice.
pub(crate) fn select(query: &Query, flags: &BuildFlags) -> Result<Selection> {
    let selection = Selection::new(query, flags)?;
    selection.warnings.iter().for_each(terminal::warning);
    Ok(selection)
}

/// Builds the one overlay that a command was given, under its repository's settings.
pub(crate) fn build_one(typed: &Path, flags: &BuildFlags) -> Result<Build> {
    let (workspace, target) = Workspace::around(typed, flags)?;
    progress::show(workspace.progress(), || workspace.build(&target))
}
