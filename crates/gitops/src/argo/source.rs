//! From the sources of an Application to folders of this repository, and how each is rendered.

use std::path::{Component, Path};
use std::sync::Arc;

use cmgen_kustomize::clean_path;
use cmgen_yaml::Node;

use super::directory;
use crate::app::App;
use crate::gap::Gap;
use crate::json::{given, items, merged};
use crate::part::Part;
use crate::repository::{Repository, is_file, kustomization_in, read_text};
use crate::urls::{Urls, pinned};

/// How the names of the files start that override a source from within its folder.
pub(crate) const OVERRIDE_FILE_STEM: &str = ".argocd-source";

pub(crate) fn sources(application: &Node) -> &[Node] {
    let one = |path: &[&str]| given(application, path).map(std::slice::from_ref);
    let several = || given(application, &["spec", "sources"]).map(Node::items);
    one(&["spec", "sourceHydrator", "drySource"]).or_else(several).or_else(|| one(&["spec", "source"])).unwrap_or(&[])
}

/// One result for each source, except those that only lend their files to another.
pub(crate) fn parts(app: &App, repository: &Repository, urls: &Urls) -> Vec<Result<Part, Gap>> {
    let renders = |source: &&Node| {
        ["path", "chart"].iter().any(|it| given(source, &[it]).is_some()) || source.get("ref").is_none()
    };
    let parts: Vec<_> = sources(&app.object).iter().filter(renders).map(|it| part(it, app, repository, urls)).collect();
    if parts.is_empty() {
        return vec![Err(Gap::fault("this Application has no source", app.span()).help("add `spec.source`"))];
    }
    parts
}

/// Fails unless `repoURL` and the revision under `field` mean this working tree.
pub(super) fn require_here(source: &Node, field: &str, urls: &Urls) -> Result<(), Gap> {
    urls.require_here(given(source, &["repoURL"]).ok_or_else(|| Gap::fault("`repoURL` is missing", source.span()))?)?;
    match source.get(field).filter(|revision| is_tag_or_commit(revision.text())) {
        Some(revision) => Err(pinned(revision)),
        None => Ok(()),
    }
}

/// Argo CD does not say which a revision is, so a version or a hash is taken not to be a branch.
fn is_tag_or_commit(revision: &str) -> bool {
    let version = revision.trim_start_matches(['v', '>', '<', '=', '~', '^', ' ']);
    let is_version = version.starts_with(|first: char| first.is_ascii_digit()) && version.contains('.');
    let is_hash = revision.len() >= 7 && revision.chars().all(|digit| digit.is_ascii_hexdigit());
    is_version || is_hash || revision.starts_with("refs/tags/")
}

fn part(source: &Node, app: &App, repository: &Repository, urls: &Urls) -> Result<Part, Gap> {
    if let Some(chart) = given(source, &["chart"]) {
        return Err(Gap::elsewhere("its source is a chart in a Helm repository", chart.span()));
    }
    require_here(source, "targetRevision", urls)?;
    let path = given(source, &["path"]).cloned().unwrap_or_else(|| Node::string(".", source.span()));
    if path.text().contains('$') || path.text().contains("{{") {
        return Err(Gap::unsupported("its path has a placeholder whose value is not known", path.span()));
    }
    let relative = clean_path(Path::new(path.text()));
    if !relative.components().all(|step| matches!(step, Component::Normal(_))) {
        return Err(Gap::fault(
            "Argo CD refuses a path that is absolute or points outside the repository",
            path.span(),
        )
        .help("write it relative to the root of the repository"));
    }
    let named = clean_path(&repository.root.join(relative));
    let folder = repository.folder(&named).ok_or_else(|| repository.missing_folder(&path, named))?;
    let settings = with_overrides(source, &folder, &app.name, repository)?;
    let listing = match tool(&settings, &folder, repository)? {
        "kustomize" => None,
        "directory" => Some(directory::listing(&settings, &folder, repository)?),
        "helm" => return Err(Gap::unsupported("its source is a Helm chart", path.span())),
        _ => return Err(Gap::unsupported("its source needs a config management plugin", path.span())),
    };
    let components = items(&settings, &["kustomize", "components"]).iter();
    let components = components.map(|entry| clean_path(&folder.join(entry.text()))).collect();
    Ok(Part { folder, listing, components, settings, files: Arc::clone(&repository.file_system) })
}

fn with_overrides(source: &Node, folder: &Path, name: &str, repository: &Repository) -> Result<Node, Gap> {
    let files = &*repository.file_system;
    let mut settings = source.clone();
    let names = [format!("{OVERRIDE_FILE_STEM}.yaml"), format!("{OVERRIDE_FILE_STEM}-{name}.yaml")];
    for name in names.iter().filter(|name| is_file(files, folder, name)) {
        let Some(mut patch) = cmgen_yaml::parse_first(&read_text(files, &folder.join(name))?)?.filter(Node::is_map)
        else {
            continue;
        };
        for fixed in ["repoURL", "path", "chart", "targetRevision"] {
            patch.remove(fixed);
        }
        settings = merged(&settings, &patch.as_yaml11()?);
    }
    Ok(settings)
}

/// The name of the block that says how a source is rendered, written or not.
fn tool(settings: &Node, folder: &Path, repository: &Repository) -> Result<&'static str, Gap> {
    let is_set = |field: &&str| {
        settings.get(field).is_some_and(|block| has_content(block) || (*field == "plugin" && block.is_map()))
    };
    let named: Vec<_> = ["kustomize", "helm", "directory", "plugin"].into_iter().filter(is_set).collect();
    Ok(match named[..] {
        [one] => one,
        [one, other, ..] => {
            return Err(Gap::fault(format!("a source cannot have both `{one}` and `{other}`"), settings.span())
                .help("remove one of them"));
        }
        [] if kustomization_in(&*repository.file_system, folder).is_some() => "kustomize",
        [] if is_file(&*repository.file_system, folder, "Chart.yaml") => "helm",
        [] => "directory",
    })
}

/// Argo CD drops a block in which everything is empty or false.
fn has_content(block: &Node) -> bool {
    let mut members = block.entries().iter().map(|entry| &entry.value).chain(block.items());
    !matches!(block.text_or_empty(), "" | "false") || members.any(has_content)
}
