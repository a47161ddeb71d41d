//! What the name of a file says about it.

use std::path::Path;

use cmgen_kustomize::config::FILE_NAMES;

pub(crate) fn is_kustomization(file: &Path) -> bool {
    FILE_NAMES.iter().any(|name| file.ends_with(name))
}

pub(crate) fn is_yaml(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "yaml" || extension == "yml")
}
