//! Reads kubeconfig files, and picks one context out of them.
//!
//! `kube` has a reader too, but it refuses files that kubectl accepts, and has other rules for proxies.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use cmgen_source::{Diagnostic, Result, Source, display_path};
use cmgen_yaml::{Node, Reading};
use kube::Config;
use kube::config::{AuthInfo, Cluster, ExecAuthCluster, NamedAuthInfo, NamedCluster};
use serde::Deserialize;

use super::transport;

/// A context, with its cluster and its user looked up.
pub(super) struct Context {
    pub(super) name: String,
    pub(super) config: Config,
    pub(super) user: AuthInfo,
    pub(super) user_file: Option<PathBuf>,
    pub(super) namespace: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct Kubeconfig {
    #[serde(skip)]
    path: PathBuf,
    current_context: Option<String>,
    contexts: Vec<NamedContext>,
    clusters: Vec<NamedCluster>,
    users: Vec<NamedAuthInfo>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct NamedContext {
    name: String,
    context: ContextFields,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ContextFields {
    cluster: String,
    user: Option<String>,
    namespace: Option<String>,
}

/// Lists the files to merge. Gives `None` only when none was asked for and the usual one does not exist.
pub(super) fn paths(flag: Option<&Path>) -> Result<Option<Vec<PathBuf>>> {
    let is_there = |path: &PathBuf| path.try_exists().unwrap_or(true);
    if let Some(path) = flag {
        return Ok(Some(vec![path.to_owned()]));
    }
    let Some(list) = env::var_os("KUBECONFIG").filter(|list| !list.is_empty()) else {
        let usual = env::home_dir().map(|home| home.join(".kube").join("config"));
        return Ok(usual.filter(is_there).map(|path| vec![path]));
    };
    let paths: Vec<_> = env::split_paths(&list).filter(is_there).collect();
    if paths.is_empty() {
        return Err(Diagnostic::new(format!("none of the files in KUBECONFIG exists: {}", list.display()))
            .help("correct the variable, or pass --kubeconfig"));
    }
    Ok(Some(paths))
}

/// The first file that has a context, a cluster or a user of some name decides what it is.
pub(super) fn read_context(paths: &[PathBuf], asked: Option<&str>) -> Result<Context> {
    let mut files = Vec::new();
    for path in paths {
        files.extend(read(path)?);
    }
    let NamedContext { name, context } = choose_context(&files, asked)?;
    let unusable = |error: Diagnostic| error.context(format!("cannot use context `{name}` of the kubeconfig"));
    let lacks = |what: &str, name: &str| unusable(Diagnostic::new(format!("there is no {what} `{name}`")));

    let cluster = files.iter().find_map(|file| file.cluster(&context.cluster));
    let cluster = cluster.ok_or_else(|| lacks("cluster", &context.cluster))?;
    let (mut user, user_file) = match &context.user {
        Some(name) => {
            let found = files.iter().find_map(|file| Some((file.user(name)?, Some(file.path.clone()))));
            found.ok_or_else(|| lacks("user", name))?
        }
        None => (AuthInfo::default(), None),
    };
    let loaded = ExecAuthCluster::try_from(&cluster).map_err(|error| unusable(Diagnostic::new(error.to_string())))?;
    let config = transport::config(&loaded).map_err(unusable)?;
    if let Some(plugin) = user.exec.as_mut().filter(|plugin| plugin.provide_cluster_info) {
        plugin.cluster = Some(loaded);
    }
    Ok(Context { name: name.clone(), config, user, user_file, namespace: context.namespace.clone() })
}

fn choose_context<'a>(files: &'a [Kubeconfig], asked: Option<&str>) -> Result<&'a NamedContext> {
    let contexts = || files.iter().flat_map(|file| &file.contexts);
    let Some(name) = asked.or_else(|| files.iter().find_map(|file| file.current_context.as_deref())) else {
        return Err(Diagnostic::new("the kubeconfig has no current context")
            .help("pass --context, or run `kubectl config use-context NAME`"));
    };
    contexts().find(|context| context.name == name).ok_or_else(|| {
        Diagnostic::new(format!("the kubeconfig has no context `{name}`"))
            .help("run `kubectl config get-contexts` to list the contexts")
            .suggest(name, contexts().map(|context| context.name.as_str()))
    })
}

impl Kubeconfig {
    fn cluster(&self, name: &str) -> Option<Cluster> {
        let mut cluster = self.clusters.iter().find(|entry| entry.name == name)?.cluster.clone().unwrap_or_default();
        self.resolve(cluster.certificate_authority.as_mut());
        Some(cluster)
    }

    fn user(&self, name: &str) -> Option<AuthInfo> {
        let mut user = self.users.iter().find(|entry| entry.name == name)?.auth_info.clone().unwrap_or_default();
        for path in [&mut user.client_certificate, &mut user.client_key, &mut user.token_file] {
            self.resolve(path.as_mut());
        }
        // A command without a directory is looked up on PATH.
        let command = user.exec.as_mut().and_then(|plugin| plugin.command.as_mut());
        self.resolve(command.filter(|command| command.contains(std::path::is_separator)));
        Some(user)
    }

    /// A relative path starts at the directory of the file that holds it.
    fn resolve(&self, path: Option<&mut String>) {
        if let (Some(path), Some(directory)) = (path, self.path.parent()) {
            *path = directory.join(&*path).display().to_string();
        }
    }
}

/// The parser's own message is left out: it quotes the file, which holds credentials.
fn read(path: &Path) -> Result<Vec<Kubeconfig>> {
    let shown = display_path(path);
    let bytes =
        fs::read(path).map_err(|cause| Diagnostic::new(format!("cannot read the kubeconfig {shown}: {cause}")))?;
    let invalid = |error: Diagnostic| {
        let line = error.span().line().map_or(String::new(), |line| format!(":{line}"));
        Diagnostic::new(format!("{shown}{line} is not a valid kubeconfig"))
            .help("run `kubectl config view` to see what is wrong with it")
    };
    let documents = Source::decode(path, &bytes).and_then(|source| cmgen_yaml::parse_documents(&source));
    let typed = |mut document: Node| {
        normalise(&mut document);
        Ok(Kubeconfig { path: path.to_owned(), ..cmgen_yaml::from_node(&document, Reading::Lenient)? })
    };
    documents.and_then(|documents| documents.into_iter().map(typed).collect()).map_err(invalid)
}

/// For kubectl the last of two equal keys wins, an empty field is unset, and base64 may have line breaks.
fn normalise(node: &mut Node) {
    for item in node.items_mut().into_iter().flatten() {
        normalise(item);
    }
    let Some(entries) = node.entries_mut() else { return };
    let mut later_names = HashSet::new();
    entries.reverse();
    entries.retain(|entry| later_names.insert(entry.name().to_owned()));
    entries.reverse();
    let is_empty = |value: &Node| value.is_scalar() && value.text_or_empty().is_empty();
    entries.retain(|entry| entry.name() == "name" || !is_empty(&entry.value));
    for entry in entries {
        match entry.name() {
            // What an extension holds goes to a plugin as it is.
            "extensions" => {}
            name if name.ends_with("-data") && entry.value.is_scalar() => {
                entry.value = Node::string(entry.value.text().replace(['\r', '\n'], ""), entry.value.span());
            }
            _ => normalise(&mut entry.value),
        }
    }
}
