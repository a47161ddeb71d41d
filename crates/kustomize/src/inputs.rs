//! The paths and URLs that a kustomization or a plugin's configuration names, without building.
//!
//! It reads the bare tree, so that a kustomization with a misspelt field still has its inputs.

use std::sync::Arc;

use cmgen_source::{Source, Span};
use cmgen_yaml::{Node, Text, parse_documents, parse_first};

use crate::config::Ksops;

/// The annotations that make an object the configuration of a function.
pub const FUNCTION_ANNOTATIONS: [&str; 2] = ["config.kubernetes.io/function", "config.k8s.io/function"];

/// What a build does with a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A file of objects, or a base.
    Resource,
    Component,
    /// A file or a kustomization that holds plugins' configurations.
    Plugins,
    /// An entry of a generator's `files`: a file, a folder or a glob.
    Files,
    /// One file that is read.
    File,
    /// A folder of which helm or a function may read anything. It need not exist.
    Folder,
}

#[derive(Clone, Debug)]
pub struct Input {
    pub role: Role,
    /// A URL, or a path that is relative to the kustomization.
    pub path: Text,
    /// The entry that names it.
    pub at: Span,
}

impl Input {
    pub fn is_url(&self) -> bool {
        self.path.contains("://") && !self.path.starts_with("file://")
    }
}

#[derive(Default)]
pub struct Inputs {
    pub entries: Vec<Input>,
    pub is_component: bool,
    /// Whether it makes or fetches objects, or uses plugins: all signs that it is no mere collection of files.
    pub does_work: bool,
    /// Whether it may change any field of the objects that it includes.
    pub patches: bool,
}

impl Inputs {
    pub fn of_kustomization(root: &Node) -> Self {
        let mut inputs = Self::default();
        inputs.add_kustomization(root);
        inputs
    }

    /// For a kustomization's file. If that is not YAML, its words are guessed to be paths, so that its bases stay bases.
    pub fn of_file(source: &Arc<Source>) -> Self {
        match parse_first(source) {
            Ok(root) => root.as_ref().map(Self::of_kustomization).unwrap_or_default(),
            Err(_) => Self::guessed(source),
        }
    }

    /// The paths are relative to the kustomization that uses the configurations, wherever their file is.
    pub fn of_plugins(configs: &[Node]) -> Self {
        let mut inputs = Self::default();
        configs.iter().for_each(|config| inputs.add_plugin(config));
        inputs
    }

    fn guessed(source: &Arc<Source>) -> Self {
        let mut inputs = Self { does_work: true, ..Self::default() };
        let lines = source.text().lines().flat_map(|line| line.split('#').take(1));
        let words = lines.flat_map(|line| line.split([' ', ',', '[', ']']));
        for word in words.map(|word| word.trim_matches(['"', '\'', '\t'])) {
            inputs.is_component |= word == "Component";
            if word.contains(char::is_alphanumeric) && !word.ends_with(':') && !word.starts_with('/') {
                inputs.add(Role::Resource, word, &source.span(0..0));
            }
        }
        inputs
    }

    fn add_kustomization(&mut self, root: &Node) {
        self.is_component = text(root, "kind") == "Component";
        self.add_fields(Role::Resource, root, &["resources", "bases"]);
        self.add_fields(Role::Component, root, &["components"]);
        self.add_fields(Role::File, root, &["configurations", "crds", "patchesStrategicMerge"]);
        for entry in items(root, &["openapi", "patches", "patchesJson6902", "replacements"]) {
            self.add_fields(Role::File, entry, &["path"]);
        }
        items(root, &["configMapGenerator", "secretGenerator"]).for_each(|args| self.add_generator(args));
        let home = field(root, "helmGlobals").map_or("", |globals| text(globals, "chartHome"));
        items(root, &["helmCharts"]).for_each(|chart| self.add_chart(chart, home));
        self.add_old_charts(root, home);
        for entry in items(root, &["generators", "transformers", "validators"]) {
            if is_inline(entry.text()) {
                let configs = parse_documents(&Source::embedded(entry.span(), entry.text())).unwrap_or_default();
                configs.iter().for_each(|config| self.add_plugin(config));
            } else {
                self.add(Role::Plugins, entry.text_or_empty(), entry.span());
            }
        }
        let has = |names| items(root, names).next().is_some();
        self.does_work |= has(&["configMapGenerator", "secretGenerator", "helmCharts", "helmChartInflationGenerator"])
            || has(&["generators", "transformers", "validators"]);
        self.patches = has(&["patches", "patchesStrategicMerge", "patchesJson6902", "replacements", "transformers"]);
    }

    fn add_generator(&mut self, args: &Node) {
        self.add_fields(Role::File, args, &["env", "envs", "dotenvs"]);
        for (role, name) in [(Role::Files, "files"), (Role::File, "templates"), (Role::File, "sops")] {
            for entry in items(args, &[name]) {
                let source = entry.text_or_empty();
                self.add(role, source.split_once('=').map_or(source, |(_, path)| path), entry.span());
            }
        }
    }

    fn add_chart(&mut self, chart: &Node, home: &str) {
        self.add_chart_folder(chart, home, text(chart, "name"), text(chart, "version"));
        self.add_fields(Role::File, chart, &["valuesFile", "additionalValuesFiles"]);
    }

    /// In the old spelling, any entry may set the folder for all.
    fn add_old_charts(&mut self, root: &Node, home: &str) {
        let charts = || items(root, &["helmChartInflationGenerator"]);
        let shared_home = charts().map(|chart| text(chart, "chartHome")).filter(|home| !home.is_empty()).last();
        for home in [home].into_iter().chain(shared_home) {
            for chart in charts() {
                self.add_chart_folder(chart, home, text(chart, "chartName"), text(chart, "chartVersion"));
                self.add_fields(Role::File, chart, &["values"]);
            }
        }
        if let Some(home) = shared_home {
            items(root, &["helmCharts"]).for_each(|chart| self.add_chart(chart, home));
        }
    }

    fn add_chart_folder(&mut self, chart: &Node, home: &str, name: &str, version: &str) {
        let home = if home.is_empty() { "charts" } else { home };
        self.add(Role::Folder, &format!("{home}/{name}"), chart.span());
        if !version.is_empty() {
            self.add(Role::Folder, &format!("{home}/{name}-{version}"), chart.span());
        }
    }

    fn add_plugin(&mut self, config: &Node) {
        match text(config, "kind") {
            "" => {}
            kind if kind.ends_with("List") => items(config, &["items"]).for_each(|item| self.add_plugin(item)),
            _ if !is_builtin(config) => {
                // A program runs in the kustomization's folder, and may read anything there.
                self.add(Role::Folder, ".", config.span());
                self.add_fields(Role::File, config, &["argsFromFile"]);
                if Ksops::KINDS.contains(&text(config, "kind")) {
                    self.add_ksops(config);
                }
                if let Some(function) = function_of(config) {
                    self.add(Role::File, function.text_in(&["exec", "path"]), config.span());
                }
            }
            "ConfigMapGenerator" | "SecretGenerator" => self.add_generator(config),
            "HelmChartInflationGenerator" => self.add_chart(config, text(config, "chartHome")),
            _ => {
                self.add_fields(Role::File, config, &["path", "targetFilePath", "paths", "patches"]);
                items(config, &["replacements"]).for_each(|entry| self.add_fields(Role::File, entry, &["path"]));
            }
        }
    }

    fn add_ksops(&mut self, config: &Node) {
        self.add_fields(Role::File, config, &["files"]);
        for entry in items(config, &["secretFrom"]).flat_map(|secret| items(secret, &["files", "binaryFiles", "envs"]))
        {
            self.add(Role::File, entry.text_or_empty().rsplit('=').next().unwrap_or_default(), entry.span());
        }
    }

    fn add_fields(&mut self, role: Role, map: &Node, names: &[&str]) {
        items(map, names).for_each(|entry| self.add(role, entry.text_or_empty(), entry.span()));
    }

    fn add(&mut self, role: Role, path: &str, at: &Span) {
        if !path.is_empty() && !is_inline(path) {
            let input = Input { role, path: path.into(), at: at.clone() };
            self.does_work |= input.is_url();
            self.entries.push(input);
        }
    }
}

/// Whether an object configures a built-in plugin or a function, and so is never deployed.
pub fn configures_plugin(object: &Node) -> bool {
    is_builtin(object) || function_of(object).is_some()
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

/// The items of several fields. A value that is no list counts as the only item.
fn items<'a>(map: &'a Node, names: &[&str]) -> impl Iterator<Item = &'a Node> {
    let of_value = |value: &'a Node| if value.is_list() { value.items() } else { std::slice::from_ref(value) };
    names.iter().filter_map(|name| field(map, name)).flat_map(of_value)
}
