//! Resolves the paths that one kustomization names, under the load restrictor.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cmgen_generator::{File, Sources};
use cmgen_source::{Diagnostic, MAX_FILE_BYTES, Result, Source, display_path};

use crate::builder::Run;
use crate::files::is_within;
use crate::{EntryKind, LoadRestrictor, clean_path};

pub(crate) struct Loader<'a> {
    run: &'a Run<'a>,
    root: PathBuf,
    /// The loader of the kustomization that included this one.
    parent: Option<&'a Loader<'a>>,
}

/// What an entry of `resources` turned out to be.
pub(crate) enum Found<'a> {
    File(File),
    Folder(Loader<'a>),
}

impl<'a> Loader<'a> {
    /// The loader for the argument of `build`.
    pub(crate) fn top(run: &'a Run<'a>, target: &Path) -> Result<Self> {
        let shown = target.display();
        let cannot_open =
            |error: io::Error| Diagnostic::new(format!("cannot open the folder `{shown}`: {}", cause(&error)));
        let path = clean_path(&std::path::absolute(target).map_err(cannot_open)?);
        let top = path.ancestors().last().unwrap_or(&path);
        match run.builder.files.resolve(&path, top).map_err(cannot_open)? {
            (root, EntryKind::Folder) => Ok(Self { run, root, parent: None }),
            _ => Err(Diagnostic::new(format!("`{shown}` is not a folder"))
                .help("name the folder that holds the kustomization")),
        }
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    pub(crate) fn resolve(&self, entry: &str) -> io::Result<(PathBuf, EntryKind)> {
        self.run.builder.files.resolve(&clean_path(&self.root.join(entry)), &self.root)
    }

    pub(crate) fn find(&'a self, entry: &str) -> Result<Found<'a>> {
        match self.resolve(entry).map_err(|error| self.not_found(entry, &error))? {
            (folder, EntryKind::Folder) => self.enter(entry, folder).map(Found::Folder),
            (path, kind) => self.read_resolved(entry, path, kind).map(Found::File),
        }
    }

    /// The loader for an entry of `components`.
    pub(crate) fn folder(&'a self, entry: &str) -> Result<Loader<'a>> {
        match self.resolve(entry).map_err(|error| self.not_found(entry, &error))? {
            (folder, EntryKind::Folder) => self.enter(entry, folder),
            _ => {
                Err(Diagnostic::new(format!("`{entry}` is not a folder"))
                    .help("name the folder that holds the component"))
            }
        }
    }

    fn enter(&'a self, entry: &str, root: PathBuf) -> Result<Loader<'a>> {
        if entry.is_empty() {
            return Err(Diagnostic::new("this entry is empty").help("remove it, or write a path"));
        }
        if Path::new(entry).is_absolute() {
            return Err(Diagnostic::new(format!("the folder `{entry}` is named by an absolute path"))
                .help("write it relative to this kustomization"));
        }
        if let Some(visited) = self.visited_below(&root) {
            let relation = if visited == root { "is" } else { "holds" };
            return Err(Diagnostic::new(format!(
                "`{entry}` makes a cycle: it {relation} `{}`, which is being built",
                display_path(visited)
            ))
            .help("a kustomization cannot include itself or a folder above it; move what they share to a folder beside them"));
        }
        Ok(Loader { run: self.run, root, parent: Some(self) })
    }

    /// The folder in or below `folder` that is on the way to this one, which makes including it a cycle.
    pub(crate) fn visited_below(&self, folder: &Path) -> Option<&Path> {
        std::iter::successors(Some(self), |loader| loader.parent).map(Loader::root).find(|root| is_within(root, folder))
    }

    pub(crate) fn read_text(&self, entry: &str) -> Result<Arc<Source>> {
        let file = self.read(entry)?;
        Source::decode(file.path, &file.bytes)
    }

    pub(crate) fn read_resolved(&self, entry: &str, path: PathBuf, kind: EntryKind) -> Result<File> {
        match kind {
            EntryKind::Folder => {
                return Err(Diagnostic::new(format!("`{entry}` is a folder, not a file")).help("name a file in it"));
            }
            EntryKind::Special => {
                return Err(Diagnostic::new(format!("`{entry}` is a FIFO, a socket or a device, not a regular file"))
                    .help("write its content to a file first"));
            }
            EntryKind::File => {}
        }
        if self.run.builder.options.load_restrictor == LoadRestrictor::RootOnly && !is_within(&path, &self.root) {
            return Err(Diagnostic::new(format!("`{entry}` is outside this kustomization's folder"))
                .note(format!("`{}` is not in or below `{}`", display_path(&path), display_path(&self.root)))
                .help("include a base that owns the file, or pass `--load-restrictor LoadRestrictionsNone`"));
        }
        let bytes = self.run.builder.files.read(&path).map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => Diagnostic::new(format!(
                "`{entry}` is larger than the limit of {} MiB for a file",
                MAX_FILE_BYTES >> 20
            ))
            .help("split it into several files"),
            _ => Diagnostic::new(format!("cannot read `{entry}`: {}", cause(&error))),
        })?;
        self.run.ledger.borrow_mut().read(bytes.len())?;
        Ok(File { path, bytes })
    }

    fn not_found(&self, entry: &str, error: &io::Error) -> Diagnostic {
        if error.kind() != io::ErrorKind::NotFound {
            return Diagnostic::new(format!("cannot read `{entry}`: {}", cause(error)));
        }
        let (folder, name) = entry.trim_end_matches('/').rsplit_once('/').unwrap_or(("", entry));
        let files = &self.run.builder.files;
        let neighbours = self.resolve(folder).and_then(|(folder, _)| files.list(&folder)).unwrap_or_default();
        let help = match cmgen_source::nearest(name, neighbours.iter().map(String::as_str)) {
            Some(nearest) if folder.is_empty() => format!("did you mean `{nearest}`?"),
            Some(nearest) => format!("did you mean `{folder}/{nearest}`?"),
            None => format!("paths are relative to `{}`", display_path(&self.root)),
        };
        Diagnostic::new(format!("`{entry}` does not exist")).help(help)
    }
}

impl Sources for Loader<'_> {
    fn read(&self, entry: &str) -> Result<File> {
        let (path, kind) = self.resolve(entry).map_err(|error| self.not_found(entry, &error))?;
        self.read_resolved(entry, path, kind)
    }
}

/// An I/O error without its number.
fn cause(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or(&text).to_lowercase()
}
