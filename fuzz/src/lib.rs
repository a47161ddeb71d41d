//! Builds overlays that exist only in memory, for the fuzz targets.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cmgen_kustomize::{Builder, EntryKind, FileSystem, Options, OutputStyle};
use cmgen_source::Result;

/// Something for patches, paths and transformers to work on.
pub const OBJECTS: &str = "\
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {app: web}, finalizers: [a, b]}
spec:
  replicas: 1
  template:
    spec:
      containers:
      - name: web
        image: web:1
        args: [a, $(B)]
        env: [{name: A, value: '1'}, {name: B, valueFrom: {configMapKeyRef: {name: web, key: json}}}]
        ports: [{containerPort: 80}, {containerPort: 53, protocol: UDP}]
      volumes:
---
apiVersion: v1
kind: ConfigMap
metadata: {name: web}
data:
  json: '{\"a\": [1, {\"b\": null}]}'
  yaml: \"a: &x [1] # note\\nb: *x\\n\"
";

struct Memory(BTreeMap<PathBuf, Vec<u8>>);

impl FileSystem for Memory {
    fn resolve(&self, path: &Path, _: &Path) -> io::Result<(PathBuf, EntryKind)> {
        let file = self.0.keys().find(|file| file.starts_with(path)).ok_or(io::ErrorKind::NotFound)?;
        Ok((path.to_owned(), if file == path { EntryKind::File } else { EntryKind::Folder }))
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        Ok(self.0.get(path).ok_or(io::ErrorKind::NotFound)?.clone())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let names = self.0.keys().filter_map(|file| file.strip_prefix(folder).ok()?.iter().next());
        Ok(names.map(|name| name.to_string_lossy().into_owned()).collect())
    }
}

/// Builds and prints in both styles. Nothing may panic, and a message may hold no control character.
pub fn build(files: &[(&str, &[u8])]) {
    // A URL could start git even offline, if it names a local repository.
    if files.iter().any(|(_, content)| content.windows(3).any(|window| window == b"://")) {
        return;
    }
    let root = Path::new("/overlay");
    let files = Memory(files.iter().map(|&(name, content)| (root.join(name), content.to_vec())).collect());
    let options = Options { trace: true, offline: true, ..Options::default() };
    let print = || -> Result<()> {
        let build = Builder::with_files(options, Arc::new(files)).build_once(root)?;
        build.warnings.iter().for_each(|warning| assert_printable(&warning.to_string()));
        build.text(OutputStyle::Kustomize).and_then(|_| build.text(OutputStyle::Preserve)).map(drop)
    };
    if let Err(error) = print() {
        assert_printable(&error.to_string());
    }
}

pub fn assert_printable(message: &str) {
    assert!(!message.contains(|c: char| c.is_control() && !matches!(c, '\n' | '\t')), "{message:?}");
}
