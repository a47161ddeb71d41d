//! A source that is a plain directory of manifests.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cmgen_kustomize::{Build, FileSystem};
use cmgen_resource::{Resource, objects_in};
use cmgen_source::{Result, Source, Span};
use cmgen_yaml::Node;
use globset::{Glob, GlobMatcher};

use crate::gap::Gap;
use crate::json::{given, is_true};
use crate::repository::{Repository, has_extension, read_text};

const SKIP_MARKER: &str = "+argocd:skip-file-rendering";

pub(super) fn listing(source: &Node, folder: &Path, repository: &Repository) -> Result<Vec<PathBuf>, Gap> {
    let recurses = is_true(source, &["directory", "recurse"]);
    let (include, exclude) = (glob(source, "include")?, glob(source, "exclude")?);
    let is_wanted = |file: &&PathBuf| {
        let relative = file.strip_prefix(folder).unwrap_or(file);
        (recurses || file.parent() == Some(folder))
            && has_extension(file, &["yaml", "yml", "json", "jsonnet"])
            && include.as_ref().is_none_or(|glob| glob.is_match(relative))
            && !exclude.as_ref().is_some_and(|glob| glob.is_match(relative))
    };
    let files: Vec<PathBuf> = repository.files_below(folder).iter().filter(is_wanted).cloned().collect();
    if files.iter().any(|file| has_extension(file, &["jsonnet"])) {
        return Err(Gap::unsupported("its directory has Jsonnet files", source.get("path").unwrap_or(source).span()));
    }
    Ok(files)
}

/// Here `*` matches `/` too, so `**` means nothing more.
fn glob(source: &Node, field: &str) -> Result<Option<GlobMatcher>, Gap> {
    let compile = |pattern: &Node| match Glob::new(&pattern.text().replace("**", "*")) {
        Ok(glob) => Ok(glob.compile_matcher()),
        Err(error) => Err(Gap::fault(format!("`{field}` is not a valid glob: {}", error.kind()), pattern.span())),
    };
    given(source, &["directory", field]).map(compile).transpose()
}

pub(super) fn build(listing: &[PathBuf], files: &dyn FileSystem, trace: bool, at: &Span) -> Result<Build> {
    let mut objects = Vec::new();
    for file in listing {
        let source = read_text(files, file)?;
        if source.text().contains(SKIP_MARKER) {
            continue;
        }
        let looks_like_manifest = match has_extension(file, &["json"]) {
            true => ["\"apiVersion\"", "\"kind\""].iter().all(|word| source.text().contains(word)),
            false => ["apiVersion:", "kind:", "metadata:"].iter().all(|word| source.text().contains(word)),
        };
        match objects_of(&source) {
            Ok(found) => objects.extend(found),
            Err(error) if looks_like_manifest => return Err(error),
            Err(_) => {}
        }
    }
    let mut build = Build::of_objects(objects, trace, at)?;
    build.files_read.extend(listing.iter().map(|file| Arc::from(file.as_path())));
    Ok(build)
}

/// Argo CD reads YAML 1.1, and takes hooks that have only a `generateName`.
fn objects_of(source: &Arc<Source>) -> Result<Vec<Resource>> {
    let mut objects = Vec::new();
    for document in cmgen_yaml::parse_documents(source)? {
        let mut document = document.as_yaml11()?;
        let stand_in = given(&document, &["metadata", "generateName"]).cloned();
        let stand_in = stand_in.filter(|_| given(&document, &["metadata", "name"]).is_none());
        if let Some((metadata, name)) = document.get_mut("metadata").zip(stand_in.clone()) {
            metadata.insert("name", name);
        }
        for mut object in objects_in(vec![document])? {
            if let Some(metadata) = object.root.get_mut("metadata").filter(|_| stand_in.is_some()) {
                metadata.remove("name");
            }
            objects.push(object);
        }
    }
    Ok(objects)
}
