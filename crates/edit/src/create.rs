//! A new kustomization.

use std::path::Path;

use cmgen_kustomize::config::FILE_NAMES;
use cmgen_source::{Diagnostic, Result, Source};
use walkdir::WalkDir;

use crate::draft::file_names_in;
use crate::{Draft, Metadata, Overwrite, PathList, paths};

/// An empty field is one that was not given.
pub struct NewKustomization<'a> {
    /// Patterns and git URLs.
    pub resources: &'a [String],
    pub detection: Detection,
    pub name_prefix: &'a str,
    pub name_suffix: &'a str,
    pub namespace: &'a str,
    pub labels: &'a [String],
    pub annotations: &'a [String],
}

/// Where to look for more resources.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detection {
    Nowhere,
    Folder,
    Recursive,
}

impl Draft {
    pub fn create(folder: &Path, new: &NewKustomization<'_>) -> Result<Self> {
        if let Some(name) = file_names_in(folder).first() {
            return Err(Diagnostic::new(format!("`{name}` already exists")).help("change it with `cmgen edit`"));
        }
        let name = FILE_NAMES[0];
        let mut draft = Self::new(folder, name, Source::new(folder.join(name), ""))?;
        draft.complete_type();
        draft.add_matches(PathList::Resources, new.resources)?;
        let warnings = draft.warnings.len();
        draft.add_paths(PathList::Resources, &detect_resources(folder, new.detection)?);
        // Finding a file that was also named is no mistake.
        draft.warnings.truncate(warnings);
        draft.set_text("namePrefix", new.name_prefix);
        draft.set_text("nameSuffix", new.name_suffix);
        draft.set_text("namespace", new.namespace);
        draft.add_metadata(Metadata::Labels, new.labels, Overwrite::Yes)?;
        draft.add_metadata(Metadata::Annotations, new.annotations, Overwrite::Yes)?;
        Ok(draft)
    }
}

/// Every file that reads as objects, whatever its name, and every folder with a kustomization.
fn detect_resources(folder: &Path, detection: Detection) -> Result<Vec<String>> {
    let depth = match detection {
        Detection::Nowhere => return Ok(Vec::new()),
        Detection::Folder => 1,
        Detection::Recursive => usize::MAX,
    };
    let mut found = Vec::new();
    let mut walk = WalkDir::new(folder).min_depth(1).max_depth(depth).sort_by_file_name().into_iter();
    while let Some(item) = walk.next() {
        let item = item.map_err(|error| Diagnostic::new(format!("cannot look for resources: {error}")))?;
        let entry = paths::as_entry(item.path(), folder);
        if item.file_type().is_dir() {
            if detection == Detection::Recursive && !file_names_in(item.path()).is_empty() {
                found.push(entry);
                walk.skip_current_dir();
            }
        } else if holds_objects(folder, &entry) {
            found.push(entry);
        }
    }
    Ok(found)
}

fn holds_objects(folder: &Path, entry: &str) -> bool {
    let source = paths::read(folder, entry).and_then(|bytes| Source::decode(entry, &bytes));
    source.and_then(|source| cmgen_resource::read_resources(&source)).is_ok()
}
