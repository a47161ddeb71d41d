//! Chooses apps: those that concern a folder, and that a change affects.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cmgen_gitops::{App, Estate, Gap, GapKind};
use foldhash::HashSet;

use crate::estate;
use crate::target::{Target, TargetId};
use crate::workspace::Workspace;

/// An app, one of its sources or an ApplicationSet that is not among the targets.
#[derive(Clone)]
pub struct LeftOut {
    /// The id of the app, if it concerns one.
    pub app: Option<String>,
    pub gap: Gap,
}

/// What one folder of a query asks of the apps.
pub(crate) struct AppSearch<'a> {
    pub workspace: &'a Workspace,
    pub estate: &'a Arc<Estate>,
    pub folder: &'a Path,
    /// `None` for every app.
    pub affected: Option<&'a HashSet<TargetId>>,
}

impl AppSearch<'_> {
    /// The apps that are declared in the folder, that deploy something in it, or whose root is in it.
    pub(crate) fn targets(&self) -> Vec<Target> {
        let (estate, graph) = (self.estate, self.workspace.graph());
        let is_inside = |path: &Path| path.starts_with(self.folder);
        let kustomizations =
            graph.kustomizations().filter(|it| self.folder != self.workspace.root() && is_inside(&it.folder));
        let deployers: HashSet<usize> =
            kustomizations.flat_map(|it| estate::deployers(estate, graph, &it.folder)).collect();
        let concerns = |index, app: &App| {
            deployers.contains(&index)
                || app.entries().chain(app.folder()).chain(app.span().path()).chain([&*app.root]).any(is_inside)
        };
        let is_affected = |app: &App| self.affected.is_none_or(|it| it.contains(&TargetId::App(app.id.clone())));
        let chosen = estate.apps.iter().enumerate().filter(|(index, app)| is_affected(app) && concerns(*index, app));
        chosen.map(|(index, _)| self.workspace.app(estate, index)).collect()
    }

    /// What may hide further apps.
    pub(super) fn left_out(&self, changed: Option<&[PathBuf]>) -> impl Iterator<Item = LeftOut> {
        let concerns = move |gap: &&Gap| {
            gap.reason.span().path().is_none_or(|file| file.starts_with(self.folder))
                && changed.is_none_or(|changed| gap.may_come_from(changed))
        };
        self.estate.gaps.iter().filter(concerns).map(|gap| LeftOut { app: None, gap: gap.clone() })
    }
}

impl LeftOut {
    /// The sources of an app that a build leaves out without failing.
    pub fn of(app: &App) -> Vec<Self> {
        let gaps = app.gaps.iter().filter(|gap| gap.kind != GapKind::Fault);
        gaps.map(|gap| Self { app: Some(app.id.clone()), gap: gap.clone() }).collect()
    }
}
