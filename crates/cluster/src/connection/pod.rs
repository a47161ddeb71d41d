//! What a process learns of its cluster by running inside a Pod.

use std::path::Path;
use std::{env, fs};

use cmgen_source::{Diagnostic, Result};
use kube::Config;

use super::transport;

const SERVICE_ACCOUNT: &str = "/var/run/secrets/kubernetes.io/serviceaccount";

pub(super) fn is_inside() -> bool {
    ["KUBERNETES_SERVICE_HOST", "KUBERNETES_SERVICE_PORT"].into_iter().all(|name| variable(name).is_some())
}

pub(super) fn config() -> Result<Config> {
    let mut config = Config::incluster()
        .map_err(|error| Diagnostic::new(format!("cannot use this Pod's service account: {error}")))?;
    config.proxy_url = transport::proxy(None, &config.cluster_url)?;
    Ok(config)
}

/// kubectl takes the Pod's namespace also when it uses a kubeconfig, if the context names none.
pub(super) fn namespace() -> Option<String> {
    is_inside().then(|| namespace_of(Path::new(SERVICE_ACCOUNT), variable("POD_NAMESPACE")))?
}

fn namespace_of(service_account: &Path, from_variable: Option<String>) -> Option<String> {
    let from_file = || Some(fs::read_to_string(service_account.join("namespace")).ok()?.trim().to_owned());
    service_account.join("token").is_file().then(|| from_variable.or_else(from_file))?.filter(|name| !name.is_empty())
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_variable_comes_before_the_file_and_both_need_a_token() {
        let account = tempfile::tempdir().unwrap();
        let namespace = |variable: Option<&str>| namespace_of(account.path(), variable.map(Into::into));
        fs::write(account.path().join("namespace"), "runners\n").unwrap();
        assert_eq!([namespace(None), namespace(Some("shop"))], [None, None]);
        fs::write(account.path().join("token"), "t").unwrap();
        assert_eq!([namespace(None), namespace(Some("shop"))], [Some("runners".into()), Some("shop".into())]);
    }
}
