//! The graph on a disk that ignores case.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use cmgen_kustomize::{Disk, EntryKind, FileSystem};

use super::Graph;
use crate::tree::{FileType, Tree};

/// The real disk, with each name looked up as macOS does by default.
struct CaseInsensitive;

fn as_stored(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |folder, name| {
        let mut stored = fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
        let found = stored.find(|it| it.eq_ignore_ascii_case(name));
        folder.join(found.as_deref().unwrap_or(name.as_os_str()))
    })
}

impl FileSystem for CaseInsensitive {
    fn resolve(&self, path: &Path, _: &Path) -> io::Result<(PathBuf, EntryKind)> {
        Ok((path.to_owned(), fs::metadata(as_stored(path))?.file_type().into()))
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        Disk.read(&as_stored(path))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        Disk.list(&as_stored(folder))
    }
}

impl Tree for CaseInsensitive {
    fn file_type(&self, path: &Path) -> io::Result<FileType> {
        Disk.file_type(&as_stored(path))
    }

    fn link_target(&self, link: &Path) -> io::Result<PathBuf> {
        Disk.link_target(&as_stored(link))
    }

    fn read_at_most(&self, file: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
        Disk.read_at_most(&as_stored(file), max_bytes)
    }

    fn children(&self, folder: &Path) -> io::Result<Vec<(OsString, FileType)>> {
        Disk.children(&as_stored(folder))
    }
}

#[test]
fn paths_match_in_any_case_only_where_the_disk_ignores_it() {
    let scratch = tempfile::tempdir().unwrap();
    let root = dunce::canonicalize(scratch.path()).unwrap();
    for (path, text) in [
        ("base/kustomization.yaml", "configMapGenerator: [{name: a, envs: [App.env, Gone.env], files: [SQL/*.SQL]}]"),
        ("base/app.env", "A=1"),
        ("base/sql/a.SQL", ""),
        ("dev/Kustomization.yaml", "resources: [../base]"),
        ("prod/kustomization.yaml", "resources: [../Base]"),
    ] {
        fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
        fs::write(root.join(path), text).unwrap();
    }
    let affected_overlays = |graph: &Graph, file: &str| {
        let overlays = graph.affected_by([root.join(file)]).into_iter().filter(|it| graph.is_overlay(it));
        let mut names: Vec<_> = overlays.map(|it| it.folder.strip_prefix(&root).unwrap().to_owned()).collect();
        names.sort();
        names
    };

    let graph = Graph::scan(&(Arc::new(CaseInsensitive) as _), &root);
    for file in ["base/app.env", "BASE/APP.ENV", "base/gone.env", "base/sql/a.SQL", "base/kustomization.yaml"] {
        assert_eq!(affected_overlays(&graph, file), ["dev", "prod"].map(Path::new), "{file}");
    }
    // cmgen matches a glob itself, in the same way on every disk.
    assert!(!graph.is_read(&root.join("base/sql/b.sql")));
    assert!(graph.is_named(&root.join("base/app.env")));

    if !root.join("BASE").exists() {
        // Two names that differ only in case must not make this disk look like one that ignores it.
        fs::create_dir(root.join("BASE")).unwrap();
        let graph = Graph::scan(&(Arc::new(Disk) as _), &root);
        assert!(!graph.is_read(&root.join("base/app.env")));
        assert_eq!(affected_overlays(&graph, "base/App.env"), [Path::new("base")]);
    }
}
