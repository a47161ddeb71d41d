//! The kustomization that Argo CD builds: the folder's own, after `kustomize edit` for each override.

use cmgen_edit::{Draft, Metadata, Overwrite};
use cmgen_kustomize::clean_path;
use cmgen_kustomize::config::KustomizationFile;
use cmgen_source::{Diagnostic, Result, Span};
use cmgen_yaml::{Entry, Node, Reading, Value};

use crate::app::App;
use crate::json::{append, entries, given, is_true, items};
use crate::part::Part;
use crate::repository::{kustomization_in, read_text};

/// How the names of the variables start that hold the commit, which is not known before it is made.
pub(super) const REVISION: &str = "ARGOCD_APP_REVISION";

pub(super) fn edited(app: &App, part: &Part) -> Result<KustomizationFile> {
    let name = kustomization_in(&*part.files, &part.folder).ok_or_else(|| {
        Diagnostic::new("the source has `kustomize` settings, but its directory has no kustomization")
            .at(part.settings.span())
            .help("add a `kustomization.yaml`, or remove `kustomize`")
    })?;
    let source = read_text(&*part.files, &part.folder.join(name))?;
    let Some(overrides) = given(&part.settings, &["kustomize"]) else {
        return KustomizationFile::parse(&part.folder, name, source);
    };
    let mut editing = Editing { draft: Draft::new(&part.folder, name, source.clone())?, overrides, app, part };
    editing.run_commands()?;
    let mut root = editing.draft.root().clone();
    append(&mut root, "patches", items(overrides, &["patches"]).iter().cloned());
    let own: Vec<Node> = items(&root, &["components"]).to_vec();
    let is_added = |entry: &&Node| {
        let exists = || part.files.resolve(&clean_path(&part.folder.join(entry.text())), &part.folder).is_ok();
        own.iter().all(|it| it.text() != entry.text())
            && (!is_true(overrides, &["ignoreMissingComponents"]) || exists())
    };
    append(&mut root, "components", items(overrides, &["components"]).iter().filter(is_added).cloned());
    KustomizationFile::from_tree(&part.folder, name, source, root, Reading::Kustomization)
}

struct Editing<'a> {
    draft: Draft,
    /// The source's `kustomize` block.
    overrides: &'a Node,
    app: &'a App,
    part: &'a Part,
}

impl Editing<'_> {
    fn run_commands(&mut self) -> Result<()> {
        let overrides = self.overrides;
        let flag = |name| is_true(overrides, &[name]);
        let overwrite = |name| if flag(name) { Overwrite::Yes } else { Overwrite::No };
        for field in ["namePrefix", "nameSuffix", "namespace"] {
            if let Some(value) = given(overrides, &[field]) {
                self.run(value, |draft| {
                    draft.set_text(field, value.text());
                    Ok(())
                })?;
            }
        }
        for image in items(overrides, &["images"]) {
            let argument = self.expand(image.text());
            self.run(image, |draft| draft.set_images(&[argument]))?;
        }
        for entry in items(overrides, &["replicas"]) {
            let argument = format!("{}={}", entry.text_in(&["name"]), entry.text_in(&["count"]));
            self.run(entry, |draft| draft.set_replicas(&[argument]))?;
        }
        if let Some(labels) = given(overrides, &["commonLabels"]) {
            let (pairs, overwrite) = (self.pairs("commonLabels", true), overwrite("forceCommonLabels"));
            self.run(labels, |draft| match flag("labelWithoutSelector") {
                true => draft.add_labels_without_selector(&pairs, flag("labelIncludeTemplates"), overwrite),
                false => draft.add_metadata(Metadata::Labels, &pairs, overwrite),
            })
            .map_err(|error| error.help("remove one of the two, or set `forceCommonLabels: true`"))?;
        }
        if let Some(annotations) = given(overrides, &["commonAnnotations"]) {
            let pairs = self.pairs("commonAnnotations", flag("commonAnnotationsEnvsubst"));
            let overwrite = overwrite("forceCommonAnnotations");
            self.run(annotations, |draft| draft.add_metadata(Metadata::Annotations, &pairs, overwrite))
                .map_err(|error| error.help("remove one of the two, or set `forceCommonAnnotations: true`"))?;
        }
        Ok(())
    }

    /// Runs one command, and places what it adds at the override that asked for it.
    fn run(&mut self, cause: &Node, command: impl FnOnce(&mut Draft) -> Result<()>) -> Result<()> {
        command(&mut self.draft).map_err(|error| error.at(cause.span()).related(cause.span(), "the app sets this"))?;
        *self.draft.root_mut() = placed(self.draft.root(), cause.span());
        Ok(())
    }

    fn pairs(&self, field: &str, expands: bool) -> Vec<String> {
        let value = |text: &str| if expands { self.expand(text) } else { text.to_owned() };
        let pairs = entries(self.overrides, &[field]).iter();
        pairs.map(|entry| format!("{}:{}", entry.name(), value(entry.value.text_or_empty()))).collect()
    }

    /// Replaces `$NAME` and `${NAME}` by the variables of Argo CD's build environment.
    fn expand(&self, text: &str) -> String {
        let (mut result, mut rest) = (String::new(), text);
        while let Some((before, after)) = rest.split_once('$') {
            let bare = after.find(|sign: char| !sign.is_ascii_alphanumeric() && sign != '_').unwrap_or(after.len());
            let bare = if after.starts_with('$') { 1 } else { bare };
            let braced = after.strip_prefix('{').and_then(|inner| inner.split_once('}'));
            let name;
            (name, rest) = braced.unwrap_or_else(|| after.split_at(bare));
            result.extend([before, &self.variable(name)]);
        }
        result + rest
    }

    fn variable(&self, name: &str) -> String {
        let (object, source) = (&self.app.object, &self.part.settings);
        match name {
            "" | "$" => "$",
            "ARGOCD_APP_NAME" => &self.app.name,
            "ARGOCD_APP_NAMESPACE" => object.text_in(&["spec", "destination", "namespace"]),
            "ARGOCD_APP_PROJECT_NAME" => object.text_in(&["spec", "project"]),
            "ARGOCD_APP_SOURCE_REPO_URL" => source.text_in(&["repoURL"]),
            "ARGOCD_APP_SOURCE_PATH" => source.text_in(&["path"]),
            "ARGOCD_APP_SOURCE_TARGET_REVISION" => source.text_in(&["targetRevision"]),
            _ if name.starts_with(REVISION) => return format!("${{{name}}}"),
            _ => "",
        }
        .to_owned()
    }
}

/// Gives a place to each node that has none.
fn placed(node: &Node, at: &Span) -> Node {
    let entry = |entry: &Entry| Entry { key: placed(&entry.key, at), value: placed(&entry.value, at) };
    let value = match node.value() {
        Value::Scalar(_) if node.span().source().is_some() => return node.clone(),
        Value::Scalar(_) => node.value().clone(),
        Value::List(items) => Value::List(items.iter().map(|item| placed(item, at)).collect()),
        Value::Map(entries) => Value::Map(entries.iter().map(entry).collect()),
    };
    Node::with_layout(value, node.span().or(at).clone(), node.is_flow())
}
