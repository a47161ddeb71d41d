//! Runs a credential plugin.
//!
//! `kube` can do so too, but it runs the plugin three times, drops a token that comes with a certificate, and tells the
//! plugin that it may ask questions when there is no terminal.

use std::io::{self, ErrorKind, IsTerminal};
use std::process::{Command, Stdio};

use cmgen_resource::base64;
use cmgen_source::{Diagnostic, Result, Source};
use cmgen_yaml::Node;
use jiff::Timestamp;
use kube::config::{AuthInfo, ExecConfig, ExecInteractiveMode};
use serde_json::json;

/// Puts the plugin's token and certificate into `user`, and gives the time at which they run out.
///
/// What the plugin prints on standard output is never shown, because that is where the credential goes.
pub(super) fn run(plugin: &ExecConfig, user: &mut AuthInfo) -> Result<Option<Timestamp>> {
    let name = plugin.command.as_deref().unwrap_or_default();
    let failed = |how: &str| Diagnostic::new(format!("the credential plugin `{name}` {how}"));
    let is_interactive = plugin.interactive_mode != Some(ExecInteractiveMode::Never) && io::stdin().is_terminal();
    if plugin.interactive_mode == Some(ExecInteractiveMode::Always) && !is_interactive {
        return Err(
            failed("needs a terminal").help("run cmgen in a terminal, or change the plugin's `interactiveMode`")
        );
    }
    let output = command(name, plugin, is_interactive).output().map_err(|cause| match cause.kind() {
        ErrorKind::NotFound => failed("is not installed")
            .help(plugin.install_hint.as_deref().unwrap_or("install it, or correct its command in the kubeconfig")),
        _ => failed(&format!("cannot be run: {cause}")),
    })?;
    if !output.status.success() {
        return Err(failed(&format!("failed ({})", output.status)));
    }

    let printed = Source::decode(name, &output.stdout).and_then(|source| cmgen_yaml::parse_first(&source));
    let printed = printed.ok().flatten();
    let field = |name| {
        let value = printed.as_ref()?.get_in(&["status", name]).map(Node::text_or_empty)?;
        Some(value.trim()).filter(|value| !value.is_empty())
    };
    let certificate = field("clientCertificateData").zip(field("clientKeyData"));
    if certificate.is_none() && field("token").is_none() {
        return Err(failed("did not print an ExecCredential with a token or a certificate"));
    }
    user.token = field("token").map(Into::into);
    if let Some((certificate, key)) = certificate {
        user.client_certificate_data = Some(base64::encode(certificate));
        user.client_key_data = Some(base64::encode(key).into());
    }
    let expiry = field("expirationTimestamp").map(str::parse).transpose();
    expiry.map_err(|_| failed("printed an `expirationTimestamp` that is not an RFC 3339 time"))
}

fn command(name: &str, plugin: &ExecConfig, is_interactive: bool) -> Command {
    let mut request =
        json!({"apiVersion": plugin.api_version, "kind": "ExecCredential", "spec": {"interactive": is_interactive}});
    if let Some(cluster) = &plugin.cluster {
        request["spec"]["cluster"] = json!(cluster);
    }
    let variables = plugin.env.iter().flatten();
    let mut command = Command::new(name);
    command
        .args(plugin.args.iter().flatten())
        .envs(variables.filter_map(|entry| Some((entry.get("name")?, entry.get("value").map_or("", String::as_str)))))
        .env("KUBERNETES_EXEC_INFO", request.to_string())
        .stdin(if is_interactive { Stdio::inherit() } else { Stdio::null() })
        .stderr(Stdio::inherit());
    command
}
