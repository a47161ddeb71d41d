//! The arguments that choose targets, and the first steps that commands share.

use std::path::{Path, PathBuf};

use cmgen_kustomize::Build;
use cmgen_source::Result;
use cmgen_workspace::{BuildFlags, LeftOut, Query, Selection, Target, Workspace};

use crate::{progress, terminal};

#[derive(clap::Args)]
#[command(next_help_heading = "Choosing overlays")]
pub(crate) struct SelectionFlags {
    /// A directory selects the overlays in it and its subdirectories; a file selects the overlays that it affects
    /// [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    filter: Filter,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Choosing overlays")]
pub(crate) struct Filter {
    /// Select only the overlays that the staged changes affect, and use the staged version of each file
    #[arg(long)]
    staged: bool,

    /// Select only the overlays that the changes since the merge base of REF and HEAD affect
    #[arg(long, value_name = "REF")]
    since: Option<String>,

    /// Skip the overlays that match this `.gitignore` pattern; can be repeated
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

/// The one overlay or app that a command was given.
#[derive(Clone, Copy)]
pub(crate) enum Given<'a> {
    Overlay(&'a Path),
    App(&'a str),
}

impl Given<'_> {
    /// The target, under its repository's settings.
    pub(crate) fn open(self, flags: &BuildFlags) -> Result<(Workspace, Target)> {
        match self {
            Self::Overlay(typed) => Workspace::around(typed, flags),
            Self::App(id) => {
                let workspace = Workspace::here(flags)?;
                workspace.app_named(id).map(|target| (workspace, target))
            }
        }
    }

    pub(crate) fn build(self, flags: &BuildFlags) -> Result<Build> {
        let (workspace, target) = self.open(flags)?;
        build_one(&workspace, &target)
    }

    /// As it was typed.
    pub(crate) fn name(self) -> String {
        match self {
            Self::Overlay(typed) => typed.display().to_string(),
            Self::App(id) => id.to_owned(),
        }
    }
}

/// Builds a single target, and says what the build of an app leaves open.
pub(crate) fn build_one(workspace: &Workspace, target: &Target) -> Result<Build> {
    let build = progress::show(workspace.progress(), || workspace.build(target))?;
    if let Some(app) = target.app() {
        crate::left_out::tell_each(&LeftOut::of(app));
        cmgen_gitops::notices(app, &build).iter().for_each(terminal::warning);
    }
    Ok(build)
}
