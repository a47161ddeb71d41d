//! Where a chart's files are, or are to be pulled.

use std::path::{Path, PathBuf};

use cmgen_external::{ChartSource, Helm};
use cmgen_source::{Diagnostic, Result, display_path};

use crate::config::{Chart, HelmGlobals};
use crate::layer::Layer;
use crate::{EntryKind, clean_path};

pub(super) struct ChartLocation {
    /// The chart's folder, as seen from the kustomization.
    pub entry: String,
    /// The folder that helm is given.
    pub on_disk: PathBuf,
    /// The folder to pull it into, if it is missing.
    pull_into: Option<PathBuf>,
    /// Whether the kustomization cannot see the pulled files.
    is_pulled_aside: bool,
}

impl ChartLocation {
    pub(super) fn of(layer: &Layer<'_>, chart: &Chart, globals: &HelmGlobals) -> Result<Self> {
        let loader = &layer.loader;
        let mut home = globals.home().to_owned();
        if !chart.version.is_empty() && !chart.repo.is_empty() {
            home = format!("{home}/{}-{}", chart.name, chart.version);
        }
        let entry = format!("{home}/{}", chart.name);
        let is_in_working_tree = loader.is_on_disk() && !loader.is_remote();
        if let Ok((folder, EntryKind::Folder)) = loader.resolve(&entry) {
            loader.require_within_repository(&entry, &folder)?;
            let on_disk = if is_in_working_tree { folder } else { loader.copy_to_disk(&folder)? };
            return Ok(Self { entry, on_disk, pull_into: None, is_pulled_aside: false });
        }
        if chart.repo.is_empty() {
            let folder = loader.locate(&clean_path(&loader.root().join(entry)));
            return Err(Diagnostic::new(format!("the chart is not in `{}`, and has no `repo`", display_path(&folder)))
                .help(
                    "add the `repo` to pull it from, or specify the directory of your charts in \
                     `helmGlobals.chartHome`",
                ));
        }
        if clean_path(Path::new(&chart.name)).file_name() != Some(chart.name.as_ref()) {
            return Err(
                Diagnostic::new("the `name` of a chart to pull must not be a path").help("move the path to `repo`")
            );
        }
        // A clone may be in the cache, and a git revision has no folder, so nothing is written to those.
        // Pulled charts are seldom committed, so a revision may use the working tree's.
        let usual = clean_path(&loader.root().join(home));
        let is_usual = is_in_working_tree || (!loader.is_remote() && usual.join(&chart.name).is_dir());
        let home = if is_usual { usual } else { layer.run.builder.fetcher.temporary_folder()? };
        Ok(Self { entry, on_disk: home.join(&chart.name), pull_into: Some(home), is_pulled_aside: !is_in_working_tree })
    }

    pub(super) fn pull(&self, helm: &Helm, chart: &Chart, config_home: Option<&Path>) -> Result<()> {
        let source =
            ChartSource { repository: &chart.repo, name: &chart.name, version: &chart.version, devel: chart.devel };
        self.pull_into.as_ref().map_or(Ok(()), |home| helm.pull(&source, home, config_home))
    }

    /// Where a file that the kustomization names within the chart really is, if it was pulled aside.
    pub(super) fn relocated(&self, entry: &str) -> Option<PathBuf> {
        let entry = clean_path(Path::new(entry));
        let inside = entry.strip_prefix(clean_path(Path::new(&self.entry))).ok()?;
        self.is_pulled_aside.then(|| self.on_disk.join(inside))
    }
}
