//! The paths that a kustomization or a plugin's configuration names.
//!
//! It reads the bare tree, so that a kustomization with a misspelt field keeps its place in the graph.

use std::path::Path;

use cmgen_kustomize::{Disk, FileSystem};
use cmgen_source::Source;
use cmgen_yaml::{Node, Text, parse_documents, parse_first};

const FUNCTION_ANNOTATIONS: [&str; 2] = ["config.kubernetes.io/function", "config.k8s.io/function"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// A file of objects, a base or a component.
    Objects,
    /// A file or a kustomization that holds plugins' configurations.
    Plugins,
    /// An entry of a generator's `files`: a file, a folder or a glob.
    Files,
    /// A file, or a folder with all that is below it.
    Content,
}

#[derive(Default)]
pub(super) struct References {
    /// Relative to the kustomization.
    pub paths: Vec<(Role, Text)>,
    pub is_component: bool,
    /// Whether it makes or fetches objects, or uses plugins: all signs that it is no mere collection of files.
    pub does_work: bool,
    /// Whether it may change any field of the objects that it includes.
    pub patches: bool,
}

impl References {
    pub(super) fn of_kustomization(file: &Path) -> Self {
        let mut references = Self::default();
        let source = Disk.read(file).ok().and_then(|bytes| Source::decode(file, &bytes).ok());
        match source.as_ref().map(parse_first) {
            Some(Ok(root)) => root.iter().for_each(|root| references.add_kustomization(root)),
            _ => references.salvage(source.as_ref().map_or("", |source| source.text())),
        }
        references
    }

    /// Guesses from the lines of a file that is not YAML, so that its bases stay bases while it is being mended.
    fn salvage(&mut self, text: &str) {
        let words =
            text.lines().flat_map(|line| line.split('#').take(1)).flat_map(|line| line.split([' ', ',', '[', ']']));
        for word in words.map(|word| word.trim_matches(['"', '\'', '\t'])) {
            self.is_component |= word == "Component";
            if word.contains(char::is_alphanumeric) && !word.ends_with(':') && !word.starts_with('/') {
                self.add(Role::Objects, word);
            }
        }
        self.does_work = true;
    }

    fn add_kustomization(&mut self, root: &Node) {
        self.is_component = text(root, "kind") == "Component";
        self.add_lists(Role::Objects, root, &["resources", "bases", "components"]);
        self.add_lists(Role::Content, root, &["configurations", "crds", "patchesStrategicMerge"]);
        self.add(Role::Content, field(root, "openapi").map_or("", |openapi| text(openapi, "path")));
        for entry in lists(root, &["patches", "patchesJson6902", "replacements"]) {
            self.add(Role::Content, text(entry, "path"));
        }
        lists(root, &["configMapGenerator", "secretGenerator"]).for_each(|args| self.add_generator(args));
        let home = field(root, "helmGlobals").map_or("", |globals| text(globals, "chartHome"));
        lists(root, &["helmCharts"]).for_each(|chart| self.add_chart(chart, home));
        self.add_old_charts(root, home);
        for entry in lists(root, &["generators", "transformers", "validators"]) {
            if is_inline(entry.text()) {
                let configs = parse_documents(&Source::embedded(entry.span(), entry.text())).unwrap_or_default();
                configs.iter().for_each(|config| self.add_plugin(config));
            } else {
                self.add(Role::Plugins, entry.text_or_empty());
            }
        }
        let has = |names| lists(root, names).next().is_some();
        self.does_work |= has(&["configMapGenerator", "secretGenerator", "helmCharts", "helmChartInflationGenerator"])
            || has(&["generators", "transformers", "validators"]);
        self.patches = has(&["patches", "patchesStrategicMerge", "patchesJson6902", "replacements", "transformers"]);
    }

    fn add_generator(&mut self, args: &Node) {
        self.add(Role::Content, text(args, "env"));
        self.add_lists(Role::Content, args, &["envs", "dotenvs"]);
        for (role, name) in [(Role::Files, "files"), (Role::Content, "templates")] {
            for entry in lists(args, &[name]).map(Node::text_or_empty) {
                self.add(role, entry.split_once('=').map_or(entry, |(_, path)| path));
            }
        }
    }

    fn add_chart(&mut self, chart: &Node, home: &str) {
        self.add_chart_folder(home, text(chart, "name"), text(chart, "version"));
        self.add(Role::Content, text(chart, "valuesFile"));
        self.add_lists(Role::Content, chart, &["additionalValuesFiles"]);
    }

    /// In the old spelling, any entry may set the folder for all.
    fn add_old_charts(&mut self, root: &Node, home: &str) {
        let charts = || lists(root, &["helmChartInflationGenerator"]);
        let shared_home = charts().map(|chart| text(chart, "chartHome")).filter(|home| !home.is_empty()).last();
        for home in [home].into_iter().chain(shared_home) {
            for chart in charts() {
                self.add_chart_folder(home, text(chart, "chartName"), text(chart, "chartVersion"));
                self.add(Role::Content, text(chart, "values"));
            }
            lists(root, &["helmCharts"])
                .filter(|_| shared_home.is_some())
                .for_each(|chart| self.add_chart(chart, home));
        }
    }

    fn add_chart_folder(&mut self, home: &str, name: &str, version: &str) {
        let home = if home.is_empty() { "charts" } else { home };
        self.add(Role::Content, &format!("{home}/{name}"));
        if !version.is_empty() {
            self.add(Role::Content, &format!("{home}/{name}-{version}"));
        }
    }

    /// Adds what a configuration names. That is relative to the kustomization that uses it, wherever its file is.
    pub(super) fn add_plugin(&mut self, config: &Node) {
        match text(config, "kind") {
            "" => {}
            kind if kind.ends_with("List") => lists(config, &["items"]).for_each(|item| self.add_plugin(item)),
            _ if !is_builtin(config) => {
                // A program runs in the kustomization's folder, and may read anything there.
                self.add(Role::Content, ".");
                self.add(Role::Content, text(config, "argsFromFile"));
                self.add(
                    Role::Content,
                    function_of(config).as_ref().map_or("", |spec| spec.text_in(&["exec", "path"])),
                );
            }
            "ConfigMapGenerator" | "SecretGenerator" => self.add_generator(config),
            "HelmChartInflationGenerator" => self.add_chart(config, text(config, "chartHome")),
            _ => {
                self.add(Role::Content, text(config, "path"));
                self.add(Role::Content, text(config, "targetFilePath"));
                self.add_lists(Role::Content, config, &["paths"]);
                self.add(Role::Content, text(config, "patches"));
                lists(config, &["replacements"]).for_each(|entry| self.add(Role::Content, text(entry, "path")));
            }
        }
    }

    fn add_lists(&mut self, role: Role, map: &Node, names: &[&str]) {
        lists(map, names).for_each(|entry| self.add(role, entry.text_or_empty()));
    }

    fn add(&mut self, role: Role, path: &str) {
        let is_url = path.contains("://") && !path.starts_with("file://");
        self.does_work |= is_url;
        if !path.is_empty() && !is_url && !is_inline(path) {
            self.paths.push((role, path.into()));
        }
    }
}

/// The documents in a file. One that cannot be read has none.
pub(super) fn documents_in(file: &Path) -> Vec<Node> {
    let source = Disk.read(file).ok().and_then(|bytes| Source::decode(file, &bytes).ok());
    source.and_then(|source| parse_documents(&source).ok()).unwrap_or_default()
}

/// Whether every object in a file configures a plugin. Most files are told without parsing them.
pub(super) fn holds_only_plugins(file: &Path) -> bool {
    let text = Disk.read(file).map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).unwrap_or_default();
    if !FUNCTION_ANNOTATIONS.iter().chain(&["builtin"]).any(|mark| text.contains(mark)) {
        return false;
    }
    let documents = documents_in(file);
    let is_plugin = |config: &Node| is_builtin(config) || function_of(config).is_some();
    documents.iter().any(is_plugin) && documents.iter().all(|document| document.is_empty() || is_plugin(document))
}

fn is_builtin(config: &Node) -> bool {
    text(config, "apiVersion") == "builtin"
}

fn function_of(config: &Node) -> Option<Node> {
    match FUNCTION_ANNOTATIONS.iter().find_map(|name| config.get_in(&["metadata", "annotations", name])) {
        Some(spec) => parse_first(&Source::embedded(spec.span(), spec.text())).ok()?,
        None => config.get_in(&["metadata", "configFn"]).cloned(),
    }
}

fn is_inline(entry: &str) -> bool {
    entry.trim().contains('\n') || (entry.starts_with('{') && entry.contains(':'))
}

/// As in a build, a field's name ignores case and the last of two wins.
fn field<'a>(map: &'a Node, name: &str) -> Option<&'a Node> {
    let mut entries = map.entries().iter().filter(|entry| !entry.value.is_null());
    entries.rfind(|entry| entry.name().eq_ignore_ascii_case(name)).map(|entry| &entry.value)
}

fn text<'a>(map: &'a Node, name: &str) -> &'a str {
    field(map, name).map_or("", Node::text)
}

/// The items of several fields. A value that should have been in a list counts as its only item.
fn lists<'a>(map: &'a Node, names: &[&str]) -> impl Iterator<Item = &'a Node> {
    let items = |value: &'a Node| if value.is_list() { value.items() } else { std::slice::from_ref(value) };
    names.iter().filter_map(|name| field(map, name)).flat_map(items)
}
