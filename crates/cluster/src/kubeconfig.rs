//! Chooses the cluster, the user and the namespace as kubectl does.

use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::{env, fs};

use cmgen_source::{Diagnostic, Result, display_path};
use http::HeaderValue;
use kube::Config;
use kube::config::{AuthInfo, Kubeconfig, KubeconfigError};
use secrecy::ExposeSecret;

/// kubectl's three flags that say where to connect.
#[derive(Clone, Debug, Default)]
pub struct ClusterChoice {
    pub kubeconfig: Option<PathBuf>,
    pub context: Option<String>,
    pub namespace: Option<String>,
}

/// The settings of the client, and words for where they came from.
pub(crate) fn load(choice: &ClusterChoice) -> Result<(Config, String)> {
    let (mut config, origin) = match files(choice)? {
        Some(files) => from_files(&files, choice.context.as_deref())?,
        None => in_cluster(choice)?,
    };
    if let Some(namespace) = choice.namespace.as_ref().filter(|name| !name.is_empty()) {
        config.default_namespace.clone_from(namespace);
    }
    if config.default_namespace.is_empty() {
        config.default_namespace = "default".into();
    }
    Ok((config, origin))
}

/// The files to merge. `None` only when none was asked for and the usual one does not exist.
fn files(choice: &ClusterChoice) -> Result<Option<Vec<PathBuf>>> {
    let is_there = |path: &PathBuf| path.try_exists().unwrap_or(true);
    if let Some(path) = &choice.kubeconfig {
        return Ok(Some(vec![path.clone()]));
    }
    let Some(list) = env::var_os("KUBECONFIG").filter(|list| !list.is_empty()) else {
        let usual = env::home_dir().map(|home| home.join(".kube").join("config"));
        return Ok(usual.filter(is_there).map(|path| vec![path]));
    };
    let files: Vec<_> = env::split_paths(&list).filter(is_there).collect();
    if files.is_empty() {
        return Err(Diagnostic::new(format!("KUBECONFIG names no file that exists: {}", list.display()))
            .help("correct the variable, or pass --kubeconfig"));
    }
    Ok(Some(files))
}

fn in_cluster(choice: &ClusterChoice) -> Result<(Config, String)> {
    if choice.context.is_some() || env::var_os("KUBERNETES_SERVICE_HOST").is_none() {
        return Err(Diagnostic::new("there is no kubeconfig, so no cluster is known")
            .help("pass --kubeconfig, set KUBECONFIG, or create ~/.kube/config"));
    }
    let config = Config::incluster()
        .map_err(|error| Diagnostic::new(format!("cannot use this Pod's service account: {error}")))?;
    Ok((config, "this Pod's service account".into()))
}

fn from_files(files: &[PathBuf], context: Option<&str>) -> Result<(Config, String)> {
    let mut merged = Kubeconfig::default();
    for path in files {
        let mut file = Kubeconfig::read_from(path).map_err(|error| unreadable(path, &error))?;
        file.current_context.take_if(|name| name.is_empty());
        merged = merged.merge(file).map_err(|error| unreadable(path, &error))?;
    }
    let name = choose_context(&merged, context)?;
    let unusable = |cause: String| Diagnostic::new(format!("cannot use context `{name}` of the kubeconfig: {cause}"));

    let context = merged.contexts.iter().find(|entry| entry.name == name).and_then(|entry| entry.context.as_ref());
    let context = context.ok_or_else(|| unusable("it is empty".into()))?;
    let cluster = merged.clusters.iter().find(|entry| entry.name == context.cluster);
    let cluster = cluster.ok_or_else(|| unusable(format!("there is no cluster `{}`", context.cluster)))?;
    let is_unknown = |user: &&String| !user.is_empty() && merged.auth_infos.iter().all(|entry| entry.name != **user);
    if let Some(user) = context.user.as_ref().filter(is_unknown) {
        return Err(unusable(format!("there is no user `{user}`")));
    }
    let names_proxy = cluster.cluster.as_ref().is_some_and(|cluster| cluster.proxy_url.is_some());

    // kubectl takes a bare `host:port`, on which `kube` would panic.
    let servers = merged.clusters.iter_mut().filter_map(|entry| entry.cluster.as_mut()?.server.as_mut());
    servers.filter(|url| !url.is_empty() && !url.contains("://")).for_each(|url| url.insert_str(0, "https://"));
    merged.current_context = Some(name.clone());
    let mut config = Config::try_from(merged).map_err(|error| unusable(error.to_string()))?;
    if !names_proxy && config.cluster_url.host().is_some_and(is_loopback) {
        config.proxy_url = None; // kubectl never sends a local cluster's traffic to HTTPS_PROXY.
    }
    prepare_token(&mut config.auth_info).map_err(unusable)?;
    Ok((config, format!("context {name}")))
}

fn choose_context(kubeconfig: &Kubeconfig, asked: Option<&str>) -> Result<String> {
    let known = || kubeconfig.contexts.iter().map(|entry| entry.name.as_str());
    let Some(name) = asked.filter(|name| !name.is_empty()).or(kubeconfig.current_context.as_deref()) else {
        return Err(Diagnostic::new("the kubeconfig has no current context")
            .help("pass --context, or run `kubectl config use-context NAME`"));
    };
    if known().any(|context| context == name) {
        return Ok(name.to_owned());
    }
    Err(Diagnostic::new(format!("the kubeconfig has no context `{name}`"))
        .help("`kubectl config get-contexts` lists them")
        .suggest(name, known()))
}

/// The parser's own message is left out: it quotes the file, which holds credentials.
fn unreadable(path: &Path, error: &KubeconfigError) -> Diagnostic {
    let path = display_path(path);
    match error {
        KubeconfigError::ReadConfig(cause, _) => Diagnostic::new(format!("cannot read the kubeconfig {path}: {cause}")),
        KubeconfigError::Parse(cause) => {
            let line = cause.location().map_or(String::new(), |place| format!(":{}", place.line()));
            Diagnostic::new(format!("{path}{line} is not a valid kubeconfig"))
                .help("`kubectl config view` tells what is wrong with it")
        }
        other => Diagnostic::new(format!("cannot use the kubeconfig {path}: {other}")),
    }
}

fn is_loopback(host: &str) -> bool {
    host == "localhost" || host.trim_matches(['[', ']']).parse().is_ok_and(|address: IpAddr| address.is_loopback())
}

/// `kube` takes a token file's final newline for part of the token, and panics on a token that fits no header.
fn prepare_token(user: &mut AuthInfo) -> Result<(), String> {
    user.token.take_if(|token| token.expose_secret().is_empty());
    if let (None, Some(path)) = (&user.token, &user.token_file)
        && let Ok(text) = fs::read_to_string(path)
        && text.trim() != text
    {
        user.token = Some(text.trim().into());
    }
    match &user.token {
        Some(token) if HeaderValue::from_str(token.expose_secret()).is_err() => {
            Err("its token holds a line break or another control character".into())
        }
        _ => Ok(()),
    }
}
