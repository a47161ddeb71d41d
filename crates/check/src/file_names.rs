//! What the name of a file says about it.

use std::path::Path;

pub(crate) use cmgen_kustomize::config::is_kustomization;

pub(crate) fn is_yaml(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "yaml" || extension == "yml")
}
