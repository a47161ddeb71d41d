//! Where snapshots are kept.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use crate::graph::Graph;
use crate::listing::all_below;
use crate::target::TargetId;
use crate::tree::{FileType, Tree};

pub const FILE_NAME: &str = ".cmgen.snap";

/// Holds the snapshots of apps, which may share a folder and so have none of their own.
const APPS_FOLDER: &str = ".cmgen-apps";
const APP_SUFFIX: &str = ".snap";

pub enum Store {
    BesideOverlays,
    /// Below `folder`, in the layout that the overlays have below `root`.
    Apart {
        root: PathBuf,
        folder: PathBuf,
    },
}

impl Store {
    /// `None` for an overlay outside the root, which has no place.
    pub fn file_of(&self, overlay: &Path) -> Option<PathBuf> {
        match self {
            Self::BesideOverlays => Some(overlay.join(FILE_NAME)),
            Self::Apart { root, folder } => Some(folder.join(overlay.strip_prefix(root).ok()?).join(FILE_NAME)),
        }
    }

    /// The overlay that has, or had, this file as its snapshot.
    pub fn overlay_of(&self, file: &Path) -> Option<PathBuf> {
        let holder = file.parent().filter(|_| file.ends_with(FILE_NAME))?;
        match self {
            Self::BesideOverlays => Some(holder.to_owned()),
            Self::Apart { root, folder } => Some(root.iter().chain(holder.strip_prefix(folder).ok()?).collect()),
        }
    }

    fn apps_folder(&self, root: &Path) -> PathBuf {
        match self {
            Self::BesideOverlays => root.join(APPS_FOLDER),
            Self::Apart { folder, .. } => folder.join(APPS_FOLDER),
        }
    }

    /// Like [`file_of`](Self::file_of), for any target of the repository at `root`.
    pub fn file_of_target(&self, root: &Path, target: &TargetId) -> Option<PathBuf> {
        match target {
            TargetId::Overlay(folder) => self.file_of(folder),
            TargetId::App(id) => Some(self.apps_folder(root).join(format!("{id}{APP_SUFFIX}"))),
        }
    }

    /// The overlay or app that has, or had, this file as its snapshot.
    pub(crate) fn target_of(&self, root: &Path, file: &Path) -> Option<TargetId> {
        let Ok(relative) = file.strip_prefix(self.apps_folder(root)) else {
            return self.overlay_of(file).map(TargetId::Overlay);
        };
        Some(TargetId::App(relative.to_str()?.strip_suffix(APP_SUFFIX)?.replace(MAIN_SEPARATOR, "/")))
    }

    /// Every snapshot of an app, by the app, which may be gone.
    pub(crate) fn of_apps(&self, tree: &dyn Tree, root: &Path) -> impl Iterator<Item = (TargetId, PathBuf)> {
        let files =
            all_below(tree, &self.apps_folder(root)).into_iter().filter(|(_, found)| *found != FileType::FOLDER);
        files.filter_map(move |(file, _)| Some((self.target_of(root, &file)?, file)))
    }

    /// The snapshots of the overlays that are, or were, in and below the folder that `graph` is of.
    pub(crate) fn files_below(&self, tree: &dyn Tree, folder: &Path, graph: &Graph) -> Vec<PathBuf> {
        let is_snapshot = |file: &Path| file.file_name().is_some_and(|name| name == FILE_NAME);
        match (self, self.file_of(folder)) {
            (Self::BesideOverlays, _) => graph.files().filter(|file| is_snapshot(file)).map(Path::to_owned).collect(),
            (Self::Apart { .. }, Some(own)) => {
                let entries = all_below(tree, own.parent().unwrap_or(&own)).into_iter();
                entries.map(|(file, _)| file).filter(|file| is_snapshot(file)).collect()
            }
            (Self::Apart { .. }, None) => Vec::new(),
        }
    }
}
