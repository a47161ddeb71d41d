//! What one build has used so far, held against the limits that stop runaway input.

use std::path::Path;
use std::sync::Arc;

use cmgen_resource::ResourceSet;
use cmgen_source::{Diagnostic, Result};
use cmgen_yaml::{MAX_DEPTH, Node, Value};
use foldhash::HashSet;

use crate::Omission;
use crate::config::KustomizationFile;

/// How many kustomizations may stand on the way from the overlay to a base.
pub(crate) const MAX_LAYERS: usize = 500;
/// How often a build may include kustomizations that it has included before.
const MAX_REPEATS: usize = 20_000;
/// The objects that those repeats bring, each counted once for every name that it has had.
const MAX_REPEATED_NAMES: usize = 250_000;
/// The size of all files in a build, each counted as often as it is included.
const MAX_BYTES_READ: usize = 512 << 20;
/// The size of all that JSON `copy` and replacements duplicate.
const MAX_BYTES_COPIED: usize = 128 << 20;
/// The text that transformers, merge patches and generator options put onto objects, counted for each field.
const MAX_BYTES_SPREAD: usize = 256 << 20;
/// A name, a namespace or an image is also held in the ids of its object and in the indexes.
const COPIES_OF_A_NAME: usize = 4;
/// What a value counts for beside its text: about the memory and the output that it takes.
const BYTES_PER_NODE: usize = 64;

#[derive(Default)]
pub(crate) struct Ledger {
    pub usage: Usage,
    distinct: HashSet<Arc<Path>>,
}

/// Sums that only grow, so that a base's share is the difference of two checkpoints.
#[derive(Clone, Default)]
pub(crate) struct Usage {
    pub included: Vec<Arc<KustomizationFile>>,
    pub files: Vec<Arc<Path>>,
    pub omissions: Vec<Omission>,
    pub counts: Counts,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Counts {
    bytes_read: usize,
    bytes_copied: usize,
    bytes_spread: usize,
    repeated_names: usize,
    /// Steps after which kustomize has its built-in schema loaded, and keeps it beside a custom one.
    pub builtin_schema_uses: usize,
    /// Steps whose result depends on who included the kustomization, so that it cannot be shared.
    pub context_uses: usize,
}

/// The sums at one moment.
pub(crate) struct Checkpoint {
    included: usize,
    files: usize,
    omissions: usize,
    counts: Counts,
}

impl Ledger {
    pub(crate) fn include(&mut self, file: &Arc<KustomizationFile>) -> Result<()> {
        self.usage.included.push(Arc::clone(file));
        self.distinct.insert(Arc::clone(&file.folder));
        if self.usage.included.len() - self.distinct.len() <= MAX_REPEATS {
            return Ok(());
        }
        Err(Diagnostic::new(format!("bases and components are repeated more than the limit of {MAX_REPEATS} times"))
            .help("look for kustomizations that each include the same base several times"))
    }

    /// Accounts for the objects of a base that the build has included before.
    pub(crate) fn include_again(&mut self, objects: &ResourceSet) -> Result<()> {
        self.repeated_names(objects.iter().map(|(_, object)| 1 + object.state.earlier.len()).sum())
    }

    fn repeated_names(&mut self, count: usize) -> Result<()> {
        self.usage.counts.repeated_names += count;
        if self.usage.counts.repeated_names <= MAX_REPEATED_NAMES {
            return Ok(());
        }
        Err(Diagnostic::new(format!("repeated bases add more than the limit of {MAX_REPEATED_NAMES} objects"))
            .note("an object counts once for each name that it has had")
            .help("look for kustomizations that each include the same base several times"))
    }

    pub(crate) fn read(&mut self, bytes: usize) -> Result<()> {
        self.usage.counts.bytes_read += bytes;
        if self.usage.counts.bytes_read <= MAX_BYTES_READ {
            return Ok(());
        }
        Err(Diagnostic::new(format!("the files of this build exceed the limit of {} MiB", MAX_BYTES_READ >> 20))
            .note("a file counts each time that it is included")
            .help("split the overlay"))
    }

    /// Accounts for a value that is duplicated to a place `depth` levels down.
    pub(crate) fn copy(&mut self, value: &Node, depth: usize) -> Result<()> {
        if depth > MAX_DEPTH {
            return Err(Diagnostic::new(format!(
                "the result would be nested deeper than the limit of {MAX_DEPTH} levels"
            )));
        }
        self.copied(BYTES_PER_NODE + value.text().len())?;
        match value.value() {
            Value::Scalar(_) => Ok(()),
            Value::List(items) => items.iter().try_for_each(|item| self.copy(item, depth + 1)),
            Value::Map(entries) => entries.iter().try_for_each(|entry| {
                self.copied(entry.name().len())?;
                self.copy(&entry.value, depth + 1)
            }),
        }
    }

    pub(crate) fn copied(&mut self, bytes: usize) -> Result<()> {
        self.usage.counts.bytes_copied += bytes;
        if self.usage.counts.bytes_copied <= MAX_BYTES_COPIED {
            return Ok(());
        }
        Err(Diagnostic::new(format!(
            "patches, replacements and vars copy more than the limit of {} MiB",
            MAX_BYTES_COPIED >> 20
        ))
        .help("look for a value that is copied into itself"))
    }

    /// Accounts for text that one entry of a kustomization puts into one more field.
    pub(crate) fn spread(&mut self, bytes: usize) -> Result<()> {
        self.usage.counts.bytes_spread += bytes;
        if self.usage.counts.bytes_spread <= MAX_BYTES_SPREAD {
            return Ok(());
        }
        Err(Diagnostic::new(format!(
            "labels, annotations, names and patches add more than the limit of {} MiB",
            MAX_BYTES_SPREAD >> 20
        ))
        .help("look for a large value that is added to many objects"))
    }

    pub(crate) fn spread_name(&mut self, name: &str) -> Result<()> {
        self.spread(COPIES_OF_A_NAME * name.len())
    }

    /// Accounts for a tree that is put onto several objects.
    pub(crate) fn spread_tree(&mut self, tree: &Node, objects: usize) -> Result<()> {
        fn size(node: &Node) -> usize {
            let entries = node.entries().iter().map(|entry| entry.name().len() + size(&entry.value));
            size_of::<Node>() + node.text().len() + entries.chain(node.items().iter().map(size)).sum::<usize>()
        }
        self.spread(size(tree).saturating_mul(objects)).map_err(|error| error.at(tree.span()))
    }

    pub(crate) fn checkpoint(&self) -> Checkpoint {
        let Usage { included, files, omissions, counts } = &self.usage;
        Checkpoint { included: included.len(), files: files.len(), omissions: omissions.len(), counts: *counts }
    }

    pub(crate) fn since(&self, Checkpoint { included, files, omissions, counts: before }: Checkpoint) -> Usage {
        let now = self.usage.counts;
        let counts = Counts {
            bytes_read: now.bytes_read - before.bytes_read,
            bytes_spread: now.bytes_spread - before.bytes_spread,
            bytes_copied: now.bytes_copied - before.bytes_copied,
            repeated_names: now.repeated_names - before.repeated_names,
            builtin_schema_uses: now.builtin_schema_uses - before.builtin_schema_uses,
            context_uses: now.context_uses - before.context_uses,
        };
        Usage {
            included: self.usage.included[included..].to_vec(),
            files: self.usage.files[files..].to_vec(),
            omissions: self.usage.omissions[omissions..].to_vec(),
            counts,
        }
    }

    /// Accounts for a base that is taken as it was built before.
    pub(crate) fn repeat(&mut self, usage: &Usage) -> Result<()> {
        usage.included.iter().try_for_each(|file| self.include(file))?;
        self.usage.files.extend_from_slice(&usage.files);
        self.usage.omissions.extend_from_slice(&usage.omissions);
        self.usage.counts.builtin_schema_uses += usage.counts.builtin_schema_uses;
        self.repeated_names(usage.counts.repeated_names)?;
        self.read(usage.counts.bytes_read)?;
        self.spread(usage.counts.bytes_spread)?;
        self.copied(usage.counts.bytes_copied)
    }

    pub(crate) fn bytes_read(&self) -> usize {
        self.usage.counts.bytes_read
    }

    /// Whether the build is worth threads. Finding and opening a kustomization costs as much as some text does.
    pub(crate) fn is_large(&self) -> bool {
        self.bytes_read() + self.usage.included.len() * 4096 >= cmgen_parallel::LARGE_BYTES
    }

    pub(crate) fn has_included(&self, folder: &Path) -> bool {
        self.distinct.contains(folder)
    }
}
