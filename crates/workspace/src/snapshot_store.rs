//! Where snapshots are kept.

use std::path::{Path, PathBuf};

use ignore::{DirEntry, WalkBuilder};

use crate::graph::Graph;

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
    pub fn files_below(&self, folder: &Path, graph: &Graph) -> Vec<PathBuf> {
        match (self, self.file_of(folder)) {
            (Self::BesideOverlays, _) => graph.snapshots().to_vec(),
            (Self::Apart { .. }, own) => {
                let walks = own.map(|own| WalkBuilder::new(own.with_file_name("")).standard_filters(false).build());
                let files = walks.into_iter().flatten().flatten().map(DirEntry::into_path);
                files.filter(|file| file.ends_with(FILE_NAME)).collect()
            }
        }
    }
}
