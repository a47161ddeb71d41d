//! Where snapshots are kept.

use std::path::{Path, PathBuf};

use crate::graph::Graph;
use crate::listing::all_below;
use crate::tree::Tree;

pub const FILE_NAME: &str = ".cmgen.snap";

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
